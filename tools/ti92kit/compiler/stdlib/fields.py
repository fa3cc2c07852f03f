"""The steps of formatting one value. formats.py chains those that a constant specification needs."""

from enum import Enum
from types import FunctionType
from typing import Any, NoReturn

from ti92kit.compiler.stdlib import float_text
from ti92kit.compiler.stdlib.arguments import cannot, is_plain_int
from ti92kit.compiler.stdlib.floats import as_float
from ti92kit.compiler.stdlib.integers import in_base
from ti92kit.compiler.stdlib.intrinsics import (
    character,
    code_at,
    decimal,
    find,
    length,
    plain,
    substring,
    type_name,
    unsupported,
)
from ti92kit.compiler.stdlib.longs import Long, as_whole
from ti92kit.compiler.stdlib.strings import repeat, tail, zero_fill
from ti92kit.compiler.stdlib.syntax import at_build_time


def formats_as_text(cls: Any) -> bool:
    """Runs at build time. Only such enums as IntEnum leave their format to the class that they mix in."""
    return cls.__format__ is Enum.__format__


def _has_own_format(cls: Any) -> bool:
    """Runs at build time."""
    return isinstance(cls.__format__, FunctionType) and not formats_as_text(cls)


def shown(value: Any) -> str:
    """`format(value)`."""
    if not isinstance(value, (str, int, float)) and hasattr(value, "__format__"):
        return value.__format__("")
    if isinstance(value, Enum) and hasattr(value, "__format__") and at_build_time(_has_own_format, type(value)):
        return value.__format__("")
    return str(value)


def refuse(value: Any, kind: str) -> NoReturn:
    if isinstance(value, (str, int, float, Long)):
        raise ValueError("Unknown format code '" + kind + "' for object of type '" + type_name(value) + "'")
    if isinstance(value, Enum):
        raise ValueError("Unknown format code '" + kind + "' for object of type 'str'")
    if hasattr(value, "__format__"):
        unsupported("this format for a class with its own __format__", "call the method: value.__format__(spec)")
    raise TypeError("unsupported format string passed to " + type_name(value) + ".__format__")


def as_text(value: Any) -> str:
    if isinstance(value, Enum) and isinstance(value, str) and not at_build_time(formats_as_text, type(value)):
        return value._value_
    if isinstance(value, (str, Enum)) and not isinstance(value, (int, float)):
        return str(value)
    refuse(value, "s")


def as_number(value: Any) -> str:
    """For a specification with a sign or separators, and no type."""
    if isinstance(value, int):
        return decimal(plain(value))
    if isinstance(value, (float, Long)):
        return repr(plain(value))
    if isinstance(value, (str, Enum)):
        raise ValueError("Cannot specify a sign or separators with 's'.")
    refuse(value, "")


def as_decimal(value: Any) -> str:
    if isinstance(value, int):
        return decimal(plain(value))
    if isinstance(value, Long):
        return repr(value)
    refuse(value, "d")


def as_digits(value: Any, kind: str, prefix: str) -> str:
    """Types "b", "o" and "x"."""
    if isinstance(value, (int, Long)):
        return in_base(plain(value), 2 if kind == "b" else 8 if kind == "o" else 16, prefix)
    refuse(value, kind)


def as_fixed(value: Any, places: int) -> str:
    if isinstance(value, int):
        return decimal(plain(value)) + ("." if places else "") + repeat("0", places)
    if isinstance(value, (float, Long)):
        return float_text.fixed(as_float(value), places)
    refuse(value, "f")


def as_percentage(value: Any, places: int) -> str:
    if isinstance(value, (int, float)):
        return as_fixed(plain(value) * 100, places) + "%"
    if isinstance(value, Long):
        return as_percentage(as_float(value), places)
    refuse(value, "%")


def as_scientific(value: Any, places: int) -> str:
    if isinstance(value, (int, float, Long)):
        return float_text.scientific(as_float(value), places)
    refuse(value, "e")


def as_general(value: Any, count: int) -> str:
    if isinstance(value, (int, float, Long)):
        return float_text.general(as_float(value), count)
    refuse(value, "g")


def capitals(text: str) -> str:
    """Of a number's text, which is ASCII."""
    result = ""
    for at in range(length(text)):
        code = code_at(text, at)
        result += character(code - 32 if code >= 97 else code)
    return result


def cut(text: str, size: int) -> str:
    return text if length(text) <= size else substring(text, 0, size)


def signed(text: str, sign: str) -> str:
    return text if code_at(text, 0) == 45 else sign + text


def grouped(text: str, separator: str) -> str:
    """Separate the thousands of a number that has only a sign before it."""
    start = 1 if code_at(text, 0) < 48 else 0
    end = end_of_digits(text, start)
    while end > start + 3:
        end -= 3
        text = substring(text, 0, end) + separator + tail(text, end)
    return text


def end_of_digits(text: str, at: int) -> int:
    while at < length(text) and 48 <= code_at(text, at) <= 57:
        at += 1
    return at


def left(text: str, width: int, fill: str = " ") -> str:
    return text + repeat(fill, width - length(text))


def right(text: str, width: int, fill: str = " ") -> str:
    return repeat(fill, width - length(text)) + text


def centred(text: str, width: int, fill: str = " ") -> str:
    return left(repeat(fill, (width - length(text)) // 2) + text, width, fill)


def zeros(text: str, width: int) -> str:
    return zero_fill(text, width, 1 if code_at(text, 0) == 32 else 0)


def untyped(value: Any) -> str:
    """For a specification that only aligns."""
    return as_number(value) if isinstance(value, (int, float, Long)) else as_text(value)


def padded(value: Any, width: int) -> str:
    return right(as_number(value), width) if isinstance(value, (int, float, Long)) else left(as_text(value), width)


def zero_padded(value: Any, width: int) -> str:
    return zeros(as_number(value), width) if isinstance(value, (int, float, Long)) else left(as_text(value), width, "0")


def nested_count(value: Any) -> int:
    """A width or precision that a nested field gives."""
    if isinstance(value, int) and not isinstance(value, bool):
        if value >= 0:
            return plain(value)
    elif isinstance(value, str) and value.isdecimal() and (value == "0" or not value.startswith("0")):
        return int(value)
    cannot("take this for a format's width or precision")


def by_nested(value: Any, spec: Any) -> str:
    """`f"{value:{spec}}"`, where the specification is most often a width."""
    if isinstance(spec, int) and isinstance(value, (str, int, float)):
        return padded(value, nested_count(spec))
    return format(value, shown(spec))


def percent_integer(value: Any) -> int:
    """The operand of %d."""
    if isinstance(value, int):
        return plain(value)
    is_numeric_text = isinstance(value, str) and hasattr(value, "__float__")
    if isinstance(value, float) or hasattr(value, "__int__") or hasattr(value, "__index__") or is_numeric_text:
        return int(value)
    raise TypeError("%d format: a real number is required, not " + type_name(value))


def percent_index(value: Any, kind: str) -> Any:
    """The operand of %x and %o."""
    if isinstance(value, int) or hasattr(value, "__index__"):
        return as_whole(value)
    raise TypeError("%" + kind + " format: an integer is required, not " + type_name(value))


def percent_real(value: Any) -> Any:
    return value if is_plain_int(value) else as_float(value)


def percent_character(value: Any) -> str:
    if isinstance(value, int):
        return chr(value)
    if isinstance(value, str) and length(value) == 1:
        return value
    raise TypeError("%c requires int or char")


def percent_operands(values: Any, count: int) -> Any:
    """The right side of `%`, as a tuple of `count` values."""
    operands = plain(values) if isinstance(values, tuple) else (values,)
    if len(operands) < count:
        raise TypeError("not enough arguments for format string")
    if len(operands) > count:
        raise TypeError("not all arguments converted during string formatting")
    return operands


def percent_operand(values: Any) -> Any:
    return percent_operands(values, 1)[0] if isinstance(values, tuple) else values


def is_one_of(text: str, at: int, signs: str) -> bool:
    return at < length(text) and find(signs, substring(text, at, 1)) >= 0
