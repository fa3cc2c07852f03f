"""`format`, for specifications that are known only at run time. formats.py uses the same parser at build time."""

from enum import Enum
from typing import Any, NamedTuple

from ti92kit.compiler.stdlib import fields, float_text
from ti92kit.compiler.stdlib.fields import end_of_digits, is_one_of
from ti92kit.compiler.stdlib.floats import as_float
from ti92kit.compiler.stdlib.integers import in_base
from ti92kit.compiler.stdlib.intrinsics import code_at, find, length, plain, substring, type_name
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import methods_of, stands_for
from ti92kit.compiler.stdlib.strings import repeat, tail
from ti92kit.compiler.stdlib.syntax import at_build_time


class Specification(NamedTuple):
    """What is left out is "", or -1 for the precision."""

    fill: str
    align: str
    flags: str  # those of the sign, "z", "#" and "0"
    width: int
    separator: str
    precision: int
    kind: str


def read_count(text: str, start: int) -> tuple[int, int]:
    """The number that stands here, or 0, and where it ends."""
    end = end_of_digits(text, start)
    count = 0
    for at in range(start, end):
        count = count * 10 + code_at(text, at) - 48
    return count, end


def parse(spec: str, owner: str) -> Specification:
    fill = align = separator = ""
    at = 0
    if is_one_of(spec, 1, "<>^="):
        fill = substring(spec, 0, 1)
        at = 1
    if is_one_of(spec, at, "<>^="):
        align = substring(spec, at, 1)
        at += 1
    start = at
    if is_one_of(spec, at, "+- "):
        at += 1
    for flag in "z#0":
        if is_one_of(spec, at, flag):
            at += 1
    flags = substring(spec, start, at - start)
    width, at = read_count(spec, at)
    if is_one_of(spec, at, ",_"):
        separator = substring(spec, at, 1)
        at += 1
    precision = -1
    if is_one_of(spec, at, "."):
        start = at + 1
        precision, at = read_count(spec, start)
        if at == start:
            raise ValueError("Format specifier missing precision")
    if length(spec) > at + 1:
        raise ValueError("Invalid format specifier '" + spec + "' for object of type '" + owner + "'")
    kind = tail(spec, at)
    if separator and find("deEfFgG%" if separator == "," else "deEfFgG%boxX", kind) < 0:
        raise ValueError("Cannot specify '" + separator + "' with '" + kind + "'.")
    return Specification(fill, align, flags, width, separator, precision, kind)


def has(spec: Specification, flag: str) -> bool:
    return find(spec.flags, flag) >= 0


def _fill(spec: Specification) -> str:
    return spec.fill or ("0" if has(spec, "0") else " ")


def _aligned(text: str, align: str, spec: Specification) -> str:
    if align == "<":
        return fields.left(text, spec.width, _fill(spec))
    if align == "^":
        return fields.centred(text, spec.width, _fill(spec))
    return fields.right(text, spec.width, _fill(spec))


def format_text(text: str, spec: Specification) -> str:
    if spec.kind != "" and spec.kind != "s":
        fields.refuse(text, spec.kind)
    if spec.separator:
        raise ValueError("Cannot specify '" + spec.separator + "' with 's'.")
    if spec.flags != "" and spec.flags != "0":
        raise ValueError("Sign not allowed in string format specifier")
    if spec.align == "=":
        raise ValueError("'=' alignment not allowed in string format specifier")
    return _aligned(text if spec.precision < 0 else fields.cut(text, spec.precision), spec.align or "<", spec)


def lay_out(is_negative: bool, prefix: str, whole: str, rest: str, spec: Specification) -> str:
    """Put a number together from its parts. `whole` is the digits before any point."""
    lead = ("-" if is_negative else "+" if has(spec, "+") else " " if has(spec, " ") else "") + prefix
    align = spec.align or ("=" if has(spec, "0") else ">")
    room = spec.width - length(lead) - length(rest) if align == "=" else 0
    if spec.separator and whole:
        size = 4 if is_one_of(spec.kind, 0, "boxX") else 3
        while _fill(spec) == "0" and length(whole) + (length(whole) - 1) // size < room:
            whole = "0" + whole
        at = length(whole) - size
        while at > 0:
            whole = substring(whole, 0, at) + spec.separator + tail(whole, at)
            at -= size
    text = lead + repeat(_fill(spec), room - length(whole)) + whole + rest
    return _aligned(text, align, spec)


def format_integer(number: Any, spec: Specification, least_digits: int = 0) -> str:
    kind = spec.kind
    base = 2 if kind == "b" else 8 if kind == "o" else 16 if is_one_of(kind, 0, "xX") else 10
    digits = tail(in_base(number, base, ""), 1 if number < 0 else 0)
    digits = fields.right(fields.capitals(digits) if kind == "X" else digits, least_digits, "0")
    return lay_out(number < 0, "0" + kind if base != 10 and has(spec, "#") else "", digits, "", spec)


def format_float(number: float, spec: Specification) -> str:
    kind = spec.kind
    precision = 6 if spec.precision < 0 else spec.precision
    if kind == "":
        text = repr(number) if spec.precision < 0 else float_text.general(number, precision, 1, has(spec, "#"))
    elif kind == "%":
        text = fields.as_percentage(number, precision)
    elif is_one_of(kind, 0, "fF"):
        text = float_text.fixed(number, precision)
    elif is_one_of(kind, 0, "eE"):
        text = float_text.scientific(number, precision)
    elif is_one_of(kind, 0, "gGn"):
        text = float_text.general(number, precision, 0, has(spec, "#"))
    else:
        fields.refuse(number, kind)
    if is_one_of(kind, 0, "EFG"):
        text = fields.capitals(text)
    start = 1 if code_at(text, 0) == 45 else 0
    end = end_of_digits(text, start)
    rest = tail(text, end)
    if has(spec, "#") and end > start and not is_one_of(rest, 0, "."):
        rest = "." + rest
    is_negative = start == 1 and not (has(spec, "z") and text.strip("-+0.eE%") == "")
    return lay_out(is_negative, "", substring(text, start, end - start), rest, spec)


@methods_of(str)
class StringFormat:
    def __format__(self: Any, spec: str) -> str:
        return format_text(self, parse(spec, "str"))


@methods_of(float)
class FloatFormat:
    def __format__(self: Any, spec: str) -> str:
        return format_float(self, parse(spec, "float"))


@methods_of(int, bool)
class IntegerFormat:
    def __format__(self: Any, spec: str) -> str:
        return _format_whole(self, spec)


def _format_whole(number: Any, spec: str) -> str:
    if spec == "":
        return str(number)
    parsed = parse(spec, type_name(number))
    kind = parsed.kind
    if is_one_of(kind, 0, "eEfFgG%"):
        return format_float(as_float(number), parsed)
    if find("bcdnoxX", kind) < 0:
        fields.refuse(number, kind)
    if parsed.precision >= 0:
        raise ValueError("Precision not allowed in integer format specifier")
    if has(parsed, "z"):
        raise ValueError("Negative zero coercion (z) not allowed in integer format specifier")
    if kind != "c":
        return format_integer(plain(number), parsed)
    if parsed.flags != "" and parsed.flags != "0":
        raise ValueError("Sign not allowed with integer format specifier 'c'")
    return lay_out(False, "", "", chr(number), parsed)


@stands_for(format)
def format_value(value: Any, spec: str = "", /) -> str:
    if isinstance(value, Enum) and at_build_time(fields.formats_as_text, type(value)):
        return str(value).__format__(spec)
    if isinstance(value, Long):
        return _format_whole(value, spec)
    if hasattr(value, "__format__"):
        return value.__format__(spec)
    if spec:
        fields.refuse(value, spec)
    return str(value)
