"""f-strings, `format`, `str.format` and `%` on strings."""

import ast
import re
import string as stdlib_string
from collections.abc import Iterator
from typing import Any, Final

from ti92kit.compiler.frontend import (
    assignment,
    attributes,
    calls,
    characters,
    conversions,
    expressions,
    faults,
    kinds,
    prelude,
    showing,
    strings,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import number, realise, string
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.statics import encode_text
from ti92kit.compiler.frontend.values import Known, Operand, Value, str_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Int, Op, Relation, Str, TextOp
from ti92kit.compiler.ir.typing import bounds, type_of

_SPEC: Final = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>^=]))?(?P<sign>[-+ ])?(?P<prefix>#)?(?P<zero>0)?"
    r"(?P<width>\d{1,9}|\0)?(?P<group>[,_])?(?P<type>[dsxXboc])?",
    re.DOTALL,
)
_PERCENT: Final = re.compile(r"%(?:(?P<flags>[-+ #0]*)(?P<width>\d{0,9})(?P<type>[disrxXo])|(?P<other>.?))", re.DOTALL)
_BASES: Final = {"x": 16, "X": 16, "b": 2, "o": 8}
_PADS: Final = {"<": prelude.pad_right, ">": prelude.pad_left, "^": prelude.pad_both}
_F_STRING: Final = 'write an f-string, as in f"{n:3}"'


def formatted_parts(fb: Builder, node: ast.JoinedStr) -> list[Expr]:
    """The pieces of an f-string, each as it was when its turn came."""
    held = []
    for piece in node.values:
        if isinstance(piece, ast.FormattedValue):
            with expressions.placed(fb, piece.value):
                parts = [_field(fb, piece)]
        else:
            assert isinstance(piece, ast.Constant)
            parts = strings.literal_parts(str(piece.value))
        held += [fb.hold(str_value(part)) for part in parts]
    return [string(fb, fb.release(piece)) for piece in held]


def _field(fb: Builder, node: ast.FormattedValue) -> Expr:
    conversion = chr(node.conversion) if node.conversion != -1 else None
    held = fb.hold(_converted(fb, expressions.evaluate(fb, node.value), conversion))
    spec, width = _read_spec(fb, node.format_spec)
    return apply(fb, fb.release(held), spec, width)


def _converted(fb: Builder, operand: Operand, conversion: str | None) -> Operand:
    if conversion not in (None, "s", "r"):
        raise Rejected(f"`!{conversion}` is not available with fixed storage", "write `!r` or `!s`")
    return str_value(showing.text_of(fb, operand, as_repr=conversion == "r")) if conversion else operand


def apply(fb: Builder, operand: Operand, spec: str, width: Expr | None = None) -> Expr:
    """`format(operand, spec)`. A zero byte in `spec` stands for `width`."""
    cls: Any = attributes.class_of(conversions.kind_of(fb, operand))
    if cls and cls.__format__ not in (int.__format__, object.__format__):
        raise Rejected("code with fixed storage does not call `__format__`", "define `__str__`, or call a plain method")
    if not spec:
        return showing.text_of(fb, operand)
    value = realise(fb, operand)
    is_text = isinstance(value.kind, kinds.StrKind)
    found = _SPEC.fullmatch(spec)
    shown = spec.replace("\0", "{}")
    if found is None or not (is_text or kinds.is_number(value.kind)):
        hint = "a format takes a fill, `<`, `>` or `^`, a sign, `#`, `0`, a width, `,`, and one of d, s, x, X, b, o, c"
        raise Rejected(f"the format `{shown}` is not available for {value.kind}", hint)
    letter = found["type"] or ("s" if is_text else "d")
    if (
        is_text != (letter == "s")
        or (letter in "sc" and (found["sign"] or found["prefix"] or found["group"]))
        or (is_text and found["align"] == "=")
        or (letter in _BASES and found["group"] == ",")
    ):
        raise Rejected(f"the format `{shown}` does not suit {value.kind}", "Python refuses it too")
    fill = Str(encode_text(found["fill"] or ("0" if found["zero"] else " ")))
    align = found["align"] or ("<" if is_text else "=" if found["zero"] else ">")
    size = width or Int(int(found["width"] or 0))
    if isinstance(size, Int) and size.value > ir.STR.capacity:
        raise Rejected(f"the width {size.value} is more than a string holds", f"use {ir.STR.capacity} or less")
    if is_text:
        return _pad(fb, value.expr, size, fill, align)
    prefix = b"0" + letter.encode() if found["prefix"] and letter in _BASES else b""
    if align == "=" and (found["group"] or (prefix and fill != Str(b"0"))):
        raise Rejected(f"the format `{shown}` pads inside a number that has marks", "pad with `>` instead")
    text = _number_text(fb, number(fb, value), letter, found["sign"])
    if found["group"]:
        mark = Str(found["group"].encode())
        text = fb.program.call_support(fb, prelude.grouped, text, mark, Int(4 if letter in _BASES else 3))
    if align == "=":
        inner = build.subtract(size, Int(len(prefix)))
        if letter != "c" and found["width"] and (found["sign"] or bounds(number(fb, value)).low < 0):
            text = strings.pad_after_sign(fb, text, inner, fill, b"+- ")
        else:
            text = _pad(fb, text, inner, fill, ">")
    if prefix:
        text = fb.program.call_support(fb, prelude.after_sign, text, Str(prefix))
    return text if align == "=" else _pad(fb, text, size, fill, align)


def _pad(fb: Builder, text: Expr, width: Expr, fill: Str, align: str) -> Expr:
    if width == build.ZERO:
        return text
    if not (isinstance(width, Int) and 0 <= width.value <= 40 and align != "^"):
        return fb.program.call_support(fb, _PADS[align], text, width, fill)
    if fill == Str(b" ") and not fb.is_native:
        return build.text(TextOp.RJUST if align == ">" else TextOp.LJUST, text, width)
    kind = type_of(text)
    text = text if isinstance(kind, ir.StrType) and isinstance(text, ir.Local | Str) else fb.keep(text)
    missing = build.binary(Op.MAX, build.subtract(width, strings.length(text)), build.ZERO)
    padding = build.text(TextOp.SUBSTRING, Str(fill.value * width.value), build.ZERO, missing)
    return build.concatenate(padding, text) if align == ">" else build.concatenate(text, padding)


def _read_spec(fb: Builder, spec: ast.expr | None) -> tuple[str, Expr | None]:
    """The format's text, with a zero byte in place of a width that is computed, and that width."""
    text, width = "", None
    for piece in spec.values if isinstance(spec, ast.JoinedStr) else ():
        operand = expressions.evaluate(fb, piece.value if isinstance(piece, ast.FormattedValue) else piece)
        is_plain = not isinstance(piece, ast.FormattedValue) or (piece.conversion, piece.format_spec) == (-1, None)
        if not is_plain or conversions.kind_of(fb, operand) == kinds.BOOL:
            raise Rejected("only a plain number or text can be part of a format", "work the format out beforehand")
        if isinstance(operand, Known) and isinstance(operand.value, int | str):
            text += str(operand.value)
        else:
            text += "\0"
            width = fb.reuse(number(fb, operand))
            fb.fail_if(build.compare(Relation.LT, width, build.ZERO), faults.NEGATIVE_WIDTH)
            width = fb.in_range(width, ir.IntType(0, ir.STR.capacity), faults.TEXT_PAST_LIMIT)
    return text, width


def _number_text(fb: Builder, value: Expr, letter: str, sign: str | None) -> Expr:
    if letter == "c":
        return characters.character(fb, value)
    value = fb.reuse(value) if sign else value
    if letter in _BASES:
        tenth = Int(ord("A" if letter == "X" else "a") - 10)
        text = fb.program.call_support(fb, prelude.digits, value, Int(_BASES[letter]), tenth)
    else:
        text = build.text(TextOp.DECIMAL, value)
    if sign is None or sign == "-":
        return text
    mark = build.select(build.compare(Relation.GE, value, build.ZERO), Str(sign.encode()), Str(b""))
    return build.concatenate(mark, text)


def constant_text(operand: Operand, what: str) -> str:
    if not (isinstance(operand, Known) and isinstance(operand.value, str)):
        raise Rejected(f"{what} must be known at build time", _F_STRING)
    encode_text(operand.value)
    return operand.value


def percent(fb: Builder, template: Operand, arguments: Operand) -> Value:
    """`template % arguments`."""
    text = constant_text(template, "the text before `%`")
    is_bytes = isinstance(arguments, Known) and isinstance(arguments.value, bytes)
    given = conversions.tuple_items(arguments) if conversions.is_tuple(arguments) and not is_bytes else [arguments]
    if isinstance(arguments, Value) and getattr(arguments.kind, "frozen", False):
        raise Rejected("the length of this tuple is not known at build time", _F_STRING)
    waiting = [assignment.steady(fb, item) for item in given]
    fields = list(_PERCENT.finditer(text))
    if unknown := next((field[0] for field in fields if field["other"] not in (None, "%")), None):
        raise Rejected(f"the format `{unknown}` is not available", f"use %d, %s, %r, %x or %o, or {_F_STRING}")
    if (wanted := sum(bool(field["type"]) for field in fields)) != len(waiting):
        raise Rejected(f"this text has {wanted} places for {len(waiting)} values", "give one value for each place")
    parts, end = [], 0
    for field in fields:
        parts += strings.literal_parts(text[end : field.start()])
        parts.append(fb.keep(_percent_field(fb, field, waiting.pop(0))) if field["type"] else Str(b"%"))
        end = field.end()
    return str_value(strings.join(fb, parts + strings.literal_parts(text[end:])))


def _percent_field(fb: Builder, field: re.Match[str], operand: Operand) -> Expr:
    flags, width, letter = field["flags"], field["width"], field["type"].replace("i", "d")
    if letter in "sr":
        return apply(fb, _converted(fb, operand, letter), ("<" if "-" in flags else ">") + width)
    sign = "+" if "+" in flags else " " if " " in flags else ""
    zero = "0" if "0" in flags and "-" not in flags else ""
    return apply(fb, operand, "<" * ("-" in flags) + sign + "#" * ("#" in flags) + zero + width + letter)


def call_format_method(fb: Builder, template: Operand, node: ast.Call) -> Value:
    """`template.format(...)`."""
    text = constant_text(template, "the text before `.format`")
    names = [*map(str, range(len(node.args))), *(keyword.arg for keyword in node.keywords)]
    operands = expressions.evaluate_all(fb, [*node.args, *(keyword.value for keyword in node.keywords)])
    kept = (assignment.steady(fb, operand) for operand in operands)
    given = dict(zip(names, kept, strict=True))
    parts = []
    for literal, name, spec, conversion in _template_pieces(text):
        parts += strings.literal_parts(literal)
        if name is not None:
            if name not in given or "{" in spec:
                raise Rejected(f"no argument is simply named `{name}`, with a constant format", _F_STRING)
            parts.append(fb.keep(apply(fb, _converted(fb, given[name], conversion), spec)))
    return str_value(strings.join(fb, parts))


def _template_pieces(text: str) -> Iterator[tuple[str, str | None, str, str | None]]:
    try:
        pieces = list(stdlib_string.Formatter().parse(text))
    except ValueError as error:
        raise Rejected(f"this format is not valid: {error}", "write `{{` and `}}` for the braces themselves") from None
    if any(piece[1] == "" for piece in pieces) and any(str(piece[1]).isdigit() for piece in pieces):
        raise Rejected("this format numbers only some of its fields", "Python refuses it too")
    automatic = 0
    for literal, name, spec, conversion in pieces:
        yield literal, str(automatic) if name == "" else name, spec or "", conversion
        automatic += name == ""


def call_format(fb: Builder, node: ast.Call) -> Value:
    operand, *spec = calls.positional(fb, node, 1, 2)
    return str_value(apply(fb, operand, constant_text(spec[0], "a format") if spec else ""))
