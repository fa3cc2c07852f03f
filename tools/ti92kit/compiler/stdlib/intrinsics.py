"""What the compiler supplies to the library. The bodies run under CPython only, and define the meaning.

None of these checks its arguments: the library has done that. Positions count from 0 and lie within the sequence.
A "vector" is a list, or a tuple whose length is not part of its type.
"""

import copy
import math
from collections.abc import Iterator, Sequence
from types import MemberDescriptorType
from typing import Any, NoReturn, TypeVar

from ti92._forms import character as character
from ti92._forms import code_at as code_at
from ti92kit.compiler.stdlib.registry import original_of

T = TypeVar("T")


def is_basic() -> bool:
    """Whether the target is TI-BASIC. Only the branch that this chooses is compiled."""
    return False


def unsupported(what: str, advice: str) -> NoReturn:
    """A compile error at the user's line, if the types let control get here. Both arguments are literals."""
    raise NotImplementedError(what)


def type_name(value: object) -> str:
    return (original_of(type(value)) or type(value)).__name__


def identity(value: object) -> int:
    """Of an object that lives on the heap."""
    return id(value) >> 4 & 0x3FFFFFFF


def plain(value: Any) -> Any:
    """The number, string or tuple itself, without the methods of the program's derived class. An int for a bool."""
    if isinstance(value, tuple) and not type(value).__module__.startswith(__package__):
        return tuple(tuple.__iter__(value))
    base: Any = next((cls for cls in (int, float, str) if isinstance(value, cls)), None)
    return base.__getnewargs__(value)[0] if base else value


def is_equal(left: object, right: object) -> bool:
    """As containers compare their items: an object equals itself, whatever its `__eq__` would say."""
    return left is right or bool(left == right)


def is_hashable(value: object) -> bool:
    """By its class alone. Only the branch that this chooses is compiled."""
    return type(value).__hash__ is not None


def blank(cls: type) -> Any:
    """An object of one of the program's classes, with no fields yet."""
    return object.__new__(cls)


def set_plainly(owner: object, name: str, value: object) -> None:
    """Even in a frozen dataclass."""
    object.__setattr__(owner, name, value)


def has_own(owner: object, name: str) -> bool:
    """Whether an object, a class or a module itself has the attribute, whose name is a literal. No code runs."""
    is_slot = isinstance(getattr(type(owner), name, None), MemberDescriptorType)
    return hasattr(owner, name) if is_slot else name in getattr(owner, "__dict__", ())


def is_object(value: object) -> bool:
    """Whether it lives on the heap, and is no function or generator. Only the branch that this chooses is compiled."""
    return hasattr(value, "__dict__") or isinstance(value, list)


def clone(value: T) -> T:
    """A new object of the very same type, with the same fields or items."""
    return copy.copy(value)


def change_fields(value: object, function: Any, extra: object) -> None:
    for name, old in vars(value).items():
        setattr(value, name, function(old, extra))


def copy_own_fields(source: object, target: object, function: Any, extra: object) -> None:
    """Between containers of the program's class: all but the fields that hold their contents."""
    vars(target).update({name: function(old, extra) for name, old in vars(source).items()})


def copy_attributes(source: object, target: object) -> None:
    """Those that the program gave it."""
    vars(target).update(getattr(source, "__dict__", {}))


def is_any_assigned(classes: tuple[type, ...]) -> bool:
    """Whether compiled code assigns an attribute on one of these classes."""
    return False


def retyped(value: Any, model: T) -> T:
    """An object, taken on trust to have the type of another."""
    return value


def length(sequence: Sequence[object]) -> int:
    """Of a string, a list or any tuple."""
    return len(sequence)


def is_bad_index(index: int, size: int) -> bool:
    return not -size <= index < size


def position_at(index: int, size: int) -> int:
    """Of an index that is not bad, and may count from the end."""
    return index + size if index < 0 else index


def item(vector: Sequence[T], position: int) -> T:
    """Any tuple is taken too."""
    return vector[position]


def set_item(items: list[T], position: int, value: T) -> None:
    items[position] = value


def append(items: list[T], value: T) -> None:
    items.append(value)


def repeat(items: list[T], times: int) -> None:
    """Not for TI-BASIC."""
    items *= times


def has_room(items: list[T] | None, count: int) -> bool:
    """Whether the list can take so many more items, or with None whether a new object can have so many slots."""
    return True


def splice(items: list[T], start: int, count: int, source: Sequence[T], source_start: int, source_count: int) -> None:
    """Replace a run of a list by a run of a list, which may be the same one, or of any tuple."""
    items[start : start + count] = source[source_start : source_start + source_count]


def delete(items: list[T], start: int, count: int) -> None:
    del items[start : start + count]


def holds_integers(items: list[Any]) -> bool:
    """Whether its type lets it hold only ints. The optimiser drops the other branch."""
    return all(type(value) is int for value in items)


def holds_texts(items: list[Any]) -> bool:
    """Likewise, only strings."""
    return all(type(value) is str for value in items)


def is_seen_by_callees(items: list[Any]) -> bool:
    """Whether the caller reaches code in another file that uses the list. Only that branch is compiled."""
    return True


def sort_numbers(items: list[Any], reverse: bool) -> bool:
    """For TI-BASIC. Sort a list whose type lets it hold only ints or only floats; for any other, give False."""
    is_plain = {type(value) for value in items} in ({int}, {float})
    if is_plain:
        items.sort(reverse=reverse)
    return is_plain


def freeze(items: list[T]) -> tuple[T, ...]:
    """The list as a tuple. Nothing is copied, so the list must not be changed afterwards."""
    return tuple(items)


def has_shape(value: tuple[Any, ...]) -> bool:
    """Whether the tuple's length is part of its type. Only the branch that this chooses is compiled.

    Such a tuple is held as separate values. `len(t) == 0`, `t[0]` and `t[1:]` are then worked out from the type,
    so a function can recurse over it and keep each item's own type.
    """
    return False


def concatenate(left: str, right: str) -> str:
    return left + right


def substring(text: str, start: int, count: int) -> str:
    return text[start : start + count]


def pair_at(text: str, position: int) -> int:
    """Two codes as one word, from an even position. Not for TI-BASIC."""
    return code_at(text, position) << 8 | (code_at(text, position + 1) if position + 1 < len(text) else 0)


def repeat_text(text: str, times: int) -> str:
    return text * times


def decimal(number: int) -> str:
    return str(number)


def find(text: str, part: str) -> int:
    return text.find(part)


def not_below(number: int, least: int) -> int:
    """A promise, for the optimiser, about a position or a count. `least` is a literal."""
    return number


def wrapping_add(left: int, right: int) -> int:
    """The low 32 bits of the result, with their sign, as for the next two."""
    return (left + right + 2**31) % 2**32 - 2**31


def wrapping_multiply(left: int, right: int) -> int:
    return (left * right + 2**31) % 2**32 - 2**31


def wrapping_shift(number: int, count: int) -> int:
    return ((number << count) + 2**31) % 2**32 - 2**31


def to_float(number: int) -> float:
    return float(number)


def to_int(number: float) -> int:
    """Towards 0. The result fits an int."""
    return int(number)


def real(name: str, *arguments: float) -> float:
    """The `ir.floats.FloatOp` whose value is the literal `name`: "fabs", "floor", "fmod", "sqrt", "pow" and so on."""
    try:
        result = float(getattr(math, name)(*arguments))
    except OverflowError:
        return -math.inf if name == "sinh" and arguments[0] < 0 else math.inf
    return math.copysign(result, arguments[0]) if name == "floor" else result


def float_digits(number: float, mode: int, count: int) -> tuple[str, int]:
    """The digits of a finite number above 0, without zeros at either end, and how many stand before the point.

    Mode 0 gives the fewest digits that read back as the number. Mode 2 rounds to `count` digits, at least 1, and mode 3
    to `count` places, which may be negative. Halves go to the even digit. What rounds to 0 gives ("", 0).
    """
    from decimal import Context, Decimal

    exact = Decimal(repr(number)) if mode == 0 else Decimal(number)
    if mode:
        last = exact.adjusted() + 1 - count if mode == 2 else -count
        exact = exact.quantize(Decimal(1).scaleb(last), context=Context(prec=2000))
    digits = "".join(map(str, exact.as_tuple().digits)).strip("0")
    return digits, exact.adjusted() + 1 if digits else 0


def float_from_digits(digits: str, point: int) -> float:
    """The float nearest to 0.DIGITS times 10 to the power `point`. The first digit is not 0."""
    return float(f"0.{digits}e{point}")


def write(text: str) -> None:
    """To the program's output."""
    print(text, end="")


def write_plainly(text: str) -> None:
    """As `write`, with each character shown as the calculator has it."""
    print(text, end="")


def has_escape() -> bool:
    """Whether the code 14 stands for ESC in this program. Only the branch that this chooses is compiled."""
    return False


def has_vertical_tab() -> bool:
    """Likewise, whether the code 11 stands for a vertical tab."""
    return False


def signs_in_latin_1() -> str | None:
    """The program's signs that have borrowed a character of Latin-1, if there are any."""
    return None


def unprintable_signs() -> str | None:
    """Likewise, those that have borrowed one and are not printable."""
    return None


def resume(generator: Iterator[T]) -> bool:
    """Run a generator to its next `yield`. False if it has ended."""
    raise NotImplementedError("only compiled generators are resumed")


def yielded(generator: Iterator[T]) -> T:
    """What the generator yielded last."""
    raise NotImplementedError("only compiled generators are resumed")
