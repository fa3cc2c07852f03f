"""`%` and `str.format`, for templates that are known only at run time."""

from collections import deque
from typing import Any

from ti92kit.compiler.stdlib import fields
from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.fields import is_one_of
from ti92kit.compiler.stdlib.floats import as_float
from ti92kit.compiler.stdlib.intrinsics import decimal, find, length, plain, substring
from ti92kit.compiler.stdlib.registry import methods_of
from ti92kit.compiler.stdlib.specifications import Specification, format_float, format_integer, read_count
from ti92kit.compiler.stdlib.strings import search, tail


def convert(value: Any, flags: str, width: int, precision: int, kind: str) -> str:
    """One conversion of `%`."""
    is_left = find(flags, "-") >= 0
    if is_one_of(kind, 0, "srac"):
        if kind == "c":
            text = fields.percent_character(value)
        else:
            text = str(value) if kind == "s" else repr(value) if kind == "r" else ascii(value)
            if precision >= 0:
                text = fields.cut(text, precision)
        return fields.left(text, width) if is_left else fields.right(text, width)
    spec = Specification(" " if is_left else "", "<" if is_left else "", flags, width, "", precision, kind)
    if is_one_of(kind, 0, "diu"):
        return format_integer(fields.percent_integer(value), spec, precision)
    if is_one_of(kind, 0, "oxX"):
        return format_integer(fields.percent_index(value, kind), spec, precision)
    if is_one_of(kind, 0, "eEfFgG"):
        return format_float(as_float(value), spec)
    raise ValueError("unsupported format character '" + kind + "'" if kind else "incomplete format")


def _operand(operands: Any, number: int) -> Any:
    if number >= len(operands):
        raise TypeError("not enough arguments for format string")
    return operands[number]


def _star(operands: Any, number: int) -> int:
    value = _operand(operands, number)
    if isinstance(value, int):
        return plain(value)
    raise TypeError("* wants int")


def _may_be_mapping(values: Any) -> bool:
    return hasattr(values, "__getitem__") and not isinstance(values, (str, tuple)) and type(values) is not deque


def _percent(template: str, values: Any) -> str:
    operands = plain(values) if isinstance(values, tuple) else (values,)
    result = ""
    used = 0
    at = 0
    while True:
        start = search(template, "%", at)
        if start < 0:
            break
        result += substring(template, at, start - at)
        at = start + 1
        if is_one_of(template, at, "%"):
            result += "%"
            at += 1
            continue
        name = ""
        is_named = is_one_of(template, at, "(")
        if is_named:
            start = search(template, ")", at)
            if start < 0:
                raise ValueError("incomplete format key")
            name = substring(template, at + 1, start - at - 1)
            if find(name, "(") >= 0:
                cannot("read a format's key that has parentheses")
            at = start + 1
        start = at
        while is_one_of(template, at, "-+ #0"):
            at += 1
        flags = substring(template, start, at - start)
        width, at = read_count(template, at)
        if width == 0 and is_one_of(template, at, "*"):
            width = _star(operands, used)
            used += 1
            at += 1
            if width < 0:
                flags, width = flags + "-", -width
        precision = -1
        if is_one_of(template, at, "."):
            if is_one_of(template, at + 1, "*"):
                precision = max(_star(operands, used), 0)
                used += 1
                at += 2
            else:
                precision, at = read_count(template, at + 1)
        if is_one_of(template, at, "hlL"):
            at += 1
        if at == length(template):
            raise ValueError("incomplete format")
        kind = substring(template, at, 1)
        at += 1
        if not is_named:
            result += convert(_operand(operands, used), flags, width, precision, kind)
        elif _may_be_mapping(values):
            result += convert(values[name], flags, width, precision, kind)
        else:
            raise TypeError("format requires a mapping")
        used += 1
    if used < len(operands) and not _may_be_mapping(values):
        raise TypeError("not all arguments converted during string formatting")
    return result + tail(template, at)


def _end_of_field(template: str, at: int) -> int:
    depth = 1
    while at < length(template):
        if is_one_of(template, at, "{}"):
            depth += 1 if is_one_of(template, at, "{") else -1
            if depth == 0:
                return at
        at += 1
    raise ValueError("expected '}' before end of string")


def _converted(value: Any, conversion: str, spec: str) -> str:
    if conversion == "":
        return format(value, spec)
    if not is_one_of(conversion, 0, "rsa") or length(conversion) > 1:
        raise ValueError("Unknown conversion specifier " + conversion)
    return format(str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value), spec)


def _fill(template: str, values: Any, named: Any, unnumbered: int) -> tuple[str, int]:
    """`unnumbered` counts the fields without a number so far, or is -1 after one with a number."""
    result = ""
    at = 0
    while at < length(template):
        sign = substring(template, at, 1)
        at += 1
        if find("{}", sign) < 0:
            result += sign
            continue
        if is_one_of(template, at, sign):
            result += sign
            at += 1
            continue
        if sign == "}" or at == length(template):
            raise ValueError("Single '" + sign + "' encountered in format string")
        end = _end_of_field(template, at)
        head, _, spec = substring(template, at, end - at).partition(":")
        name, _, conversion = head.partition("!")
        at = end + 1
        if find(name, ".") >= 0 or find(name, "[") >= 0:
            cannot("follow . or [ in a template that is made at run time")
        number, end = read_count(name, 0)
        if end == length(name):
            if unnumbered > 0 if name else unnumbered < 0:
                raise ValueError("cannot switch between automatic field numbering and manual field specification")
            if name:
                unnumbered = -1
            else:
                number = unnumbered
                unnumbered += 1
        spec, unnumbered = _fill(spec, values, named, unnumbered)
        if end < length(name):
            if named is None:
                raise KeyError(name)
            result += _converted(named[name], conversion, spec)
        elif len(values) == 0 or number >= len(values):
            raise IndexError("Replacement index " + decimal(number) + " out of range for positional args tuple")
        else:
            result += _converted(values[number], conversion, spec)
    return result, unnumbered


@methods_of(str)
class TemplateMethods:
    def __mod__(self: Any, values: Any) -> str:
        return _percent(self, values)

    def format(self: Any, /, *values: Any, _keywords: Any = None) -> str:
        return _fill(self, values, _keywords, 0)[0]

    def format_map(self: Any, named: Any, /) -> str:
        return _fill(self, (), named, 0)[0]
