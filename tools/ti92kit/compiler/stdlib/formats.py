"""Turns constant format specifications into calls of small helpers. This file runs at build time only.

    f"{x:>6.2f} m"    becomes    right(as_fixed(x, 2), 6) + " m"

So a program links only the steps that its formats use, and parses nothing at run time.
"""

import ast
import re
from collections.abc import Callable, Sequence
from functools import reduce
from string import Formatter
from typing import Final, TypeAlias

from ti92kit.compiler.stdlib import fields, templates
from ti92kit.compiler.stdlib.specifications import Specification, format_value, parse

Refer: TypeAlias = Callable[[object], ast.expr]
Piece: TypeAlias = str | ast.expr  # of a specification: text, or a nested field's value

_CONVERSIONS: Final = {"s": str, "r": repr, "a": ascii}
_ALIGNERS: Final = {"<": fields.left, ">": fields.right, "^": fields.centred}
_FLOAT_KINDS: Final = {
    "f": fields.as_fixed,
    "e": fields.as_scientific,
    "g": fields.as_general,
    "%": fields.as_percentage,
}
_PERCENT: Final = re.compile(r"%(?:%|([-+ #0]*)(\d*)(\.\d*)?[hlL]?([sracdiuoxXeEfFgG]))")
_FIELD_NAME: Final = re.compile(r"(\w*)((?:\.[A-Za-z_]\w*|\[[^\]]+\])*)", re.ASCII)
_STAND_IN: Final = 987_654_320  # and up: what nested fields are replaced by, to learn which parts they are


def expand_fstring(node: ast.JoinedStr, refer: Refer, keeps_whole: bool = False) -> ast.expr:
    """With `keeps_whole`, specifications stay strings, as a class's own `__format__` needs them."""
    return _located(_Builder(refer, keeps_whole).fstring(node), node)


def expand_percent(template: str, right: ast.expr, refer: Refer) -> ast.expr | None:
    """`template % right`, or None if it needs the general `str.__mod__`."""
    matches = list(_PERCENT.finditer(template))
    count = sum(match[4] is not None for match in matches)
    if "%" in _PERCENT.sub("", template) or count == 0:
        return None
    builder = _Builder(refer)

    def fill(values: Sequence[ast.expr]) -> ast.expr:
        remaining = iter(values)
        parts: list[Piece] = []
        done = 0
        for match in matches:
            parts.append(template[done : match.start()])
            parts.append("%" if match[4] is None else builder.conversion(next(remaining), match))
            done = match.end()
        return _concatenated([*parts, template[done:]])

    if isinstance(right, ast.Tuple) and not any(isinstance(value, ast.Starred) for value in right.elts):
        if len(right.elts) != count:
            return None
        if all(match[4] is None or (match[4] in "sra" and match[0][-2] not in "hlL") for match in matches):
            return _located(fill(right.elts), right)  # CPython compiles it as an f-string, which formats each in turn
        return _located(_evaluating_first(right.elts, range(count), fill), right)
    if count == 1:
        return _located(fill([builder.call(fields.percent_operand, right)]), right)
    body = fill([ast.Subscript(_load("operands"), ast.Constant(number), ast.Load()) for number in range(count)])
    return _located(_applied(["operands"], body, [builder.call(fields.percent_operands, right, count)]), right)


def expand_format_call(template: str, call: ast.Call, refer: Refer) -> ast.expr | None:
    """`template.format(...)`, or None if it needs the general method."""
    if any(isinstance(value, ast.Starred) for value in call.args) or any(each.arg is None for each in call.keywords):
        return None
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    names = [*map(str, range(len(call.args))), *(keyword.arg or "" for keyword in call.keywords)]

    def fill(values: Sequence[ast.expr]) -> ast.expr:
        return _concatenated(_Template(_Builder(refer), names, values).pieces(template))

    trial = _Template(_Builder(refer), names, arguments)
    try:
        trial.pieces(template)
    except (ValueError, KeyError):
        return None
    return _located(_evaluating_first(arguments, trial.uses, fill), call)


def expand_format_builtin(call: ast.Call, refer: Refer) -> ast.expr | None:
    """`format(value, "constant")` or `format(value, f"...")`, or None if it needs the general function."""
    if call.keywords or not 1 <= len(call.args) <= 2 or isinstance(call.args[0], ast.Starred):
        return None
    builder = _Builder(refer)
    match call.args[1:]:
        case []:
            spec: list[Piece] = []
        case [ast.Constant(str() as text)]:
            spec = [text]
        case [ast.JoinedStr() as nested]:
            spec = builder.specification(nested)
        case _:
            return None
    return _located(builder.field(call.args[0], spec), call)


class _Builder:
    def __init__(self, refer: Refer, keeps_whole: bool = False) -> None:
        self.refer = refer
        self.keeps_whole = keeps_whole

    def call(self, function: object, *arguments: ast.expr | str | int) -> ast.expr:
        values = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
        return ast.Call(self.refer(function), values, [])

    def fstring(self, node: ast.JoinedStr) -> ast.expr:
        return _concatenated([self._part(part) for part in node.values])

    def _part(self, part: ast.expr) -> Piece:
        if not isinstance(part, ast.FormattedValue):
            return part.value if isinstance(part, ast.Constant) and isinstance(part.value, str) else part
        value = part.value if part.conversion < 0 else self.call(_CONVERSIONS[chr(part.conversion)], part.value)
        return self.field(value, self.specification(part.format_spec))

    def specification(self, node: ast.expr | None) -> list[Piece]:
        if not isinstance(node, ast.JoinedStr):
            return [] if node is None else [self._part(node)]
        return [
            part.value
            if isinstance(part, ast.FormattedValue) and part.conversion < 0 and part.format_spec is None
            else self._part(part)
            for part in node.values
        ]

    def field(self, value: ast.expr, spec: Sequence[Piece]) -> ast.expr:
        spec = [piece for piece in spec if piece != ""]
        if not spec:
            return self.call(fields.shown, value)
        if len(spec) == 1 and not isinstance(spec[0], str) and not self.keeps_whole:
            return self.call(fields.by_nested, value, spec[0])
        texts = [piece if isinstance(piece, str) else self.call(fields.shown, piece) for piece in spec]
        direct = None if self.keeps_whole else self._direct(value, spec)
        return direct or self.call(format_value, value, _concatenated(texts))

    def _direct(self, value: ast.expr, pieces: Sequence[Piece]) -> ast.expr | None:
        nested = {_STAND_IN + at: piece for at, piece in enumerate(pieces) if not isinstance(piece, str)}
        text = "".join(piece if isinstance(piece, str) else str(_STAND_IN + at) for at, piece in enumerate(pieces))
        try:
            spec = parse(text, "")
        except ValueError:
            return None
        if not nested.keys() <= {spec.width, spec.precision} or (spec.width in nested and not _is_width(spec)):
            return None
        # The precision is computed before the width, which only a call could notice.
        if len(nested) > 1 and any(map(has_effects, nested.values())):
            return None
        width, precision = (
            self.call(fields.nested_count, nested[count]) if count in nested else ast.Constant(count)
            for count in (spec.width, spec.precision)
        )
        return self._chain(value, spec, width, precision)

    def _chain(self, value: ast.expr, spec: Specification, width: ast.expr, precision: ast.expr) -> ast.expr | None:
        sign = spec.flags.strip("z#0")
        is_zero_filled = "0" in spec.flags and not spec.align
        if "z" in spec.flags or spec.align == "=" or (is_zero_filled and (spec.separator or "#" in spec.flags)):
            return None
        if not (spec.kind or sign or spec.separator or spec.align or "#" in spec.flags) and spec.precision < 0:
            return self.call(fields.zero_padded if is_zero_filled else fields.padded, value, width)
        text = self._body(value, spec, precision)
        if text is None:
            return None
        if sign in ("+", " "):
            text = self.call(fields.signed, text, sign)
        if spec.separator:
            text = self.call(fields.grouped, text, spec.separator)
        if not spec.width:
            return text
        if is_zero_filled and spec.kind != "s":
            return self.call(fields.zeros, text, width)
        fill = spec.fill or ("0" if "0" in spec.flags else " ")
        return self.call(_ALIGNERS[spec.align or ("<" if spec.kind == "s" else ">")], text, width, fill)

    def _body(self, value: ast.expr, spec: Specification, precision: ast.expr) -> ast.expr | None:
        kind = spec.kind.lower() if spec.kind in "EFGX" else spec.kind
        is_numeric = bool(spec.flags.strip("0") or spec.separator)
        if kind in ("b", "o", "x") and spec.precision < 0 and not spec.separator:
            text = self.call(fields.as_digits, value, spec.kind, "0" + kind if "#" in spec.flags else "")
        elif "#" in spec.flags:
            return None
        elif kind in _FLOAT_KINDS:
            text = self.call(_FLOAT_KINDS[kind], value, 6 if spec.precision < 0 else precision)
        elif kind == "s" and not is_numeric:
            text = self.call(fields.as_text, value)
            return text if spec.precision < 0 else self.call(fields.cut, text, precision)
        elif kind in ("", "d") and spec.precision < 0:
            text = self.call(fields.as_decimal if kind else fields.as_number if is_numeric else fields.untyped, value)
        else:
            return None
        return text if kind == spec.kind else self.call(fields.capitals, text)

    def conversion(self, value: ast.expr, match: re.Match[str]) -> ast.expr:
        """One conversion of `%`, as the same steps that `format` has."""
        flags, width, kind = match[1], int(match[2] or 0), match[4]
        precision = -1 if match[3] is None else int(match[3][1:] or 0)
        if kind in "srac":
            text = self.call(_CONVERSIONS.get(kind, fields.percent_character), value)
            if precision >= 0 and kind != "c":
                text = self.call(fields.cut, text, precision)
            return self.call(fields.left if "-" in flags else fields.right, text, width) if width else text
        if kind in "diu":
            operand = self.call(fields.percent_integer, value)
        elif kind in "oxX":
            operand = self.call(fields.percent_index, value, kind)
        else:
            operand = self.call(fields.percent_real, value)
        sign = "+" if "+" in flags else " " if " " in flags else ""
        kept = sign + ("#" if "#" in flags else "") + ("0" if "0" in flags and "-" not in flags else "")
        spec = Specification("", "<" if "-" in flags else "", kept, width, "", precision, "d" if kind in "iu" else kind)
        direct = self._chain(operand, spec, ast.Constant(width), ast.Constant(precision))
        return direct or self.call(templates.convert, value, flags, width, precision, kind)


class _Template:
    """One reading of a template of `str.format`. It raises ValueError or KeyError where that would fail."""

    def __init__(self, builder: _Builder, names: Sequence[str], values: Sequence[ast.expr]) -> None:
        self.builder = builder
        self.positions = {name: position for position, name in enumerate(names)}
        self.values = values
        self.uses: list[int] = []
        self.unnumbered = 0
        self.is_numbered = False

    def pieces(self, template: str, is_nested: bool = False) -> list[Piece]:
        pieces: list[Piece] = []
        for text, name, spec, conversion in Formatter().parse(template):
            pieces.append(text)
            if name is None:
                continue
            value = self._value(name)
            if conversion:
                value = self.builder.call(_CONVERSIONS[conversion], value)
            is_bare = is_nested and not spec
            pieces.append(value if is_bare else self.builder.field(value, self.pieces(spec or "", is_nested=True)))
        return pieces

    def _value(self, field: str) -> ast.expr:
        match = _FIELD_NAME.fullmatch(field)
        if match is None:
            raise ValueError(field)
        name = match[1]
        if name == "":
            name = str(self.unnumbered)
            self.unnumbered += 1
        elif name.isdigit():
            self.is_numbered = True
        if self.is_numbered and self.unnumbered:
            raise ValueError(field)
        self.uses.append(self.positions[name])
        value = self.values[self.positions[name]]
        for attribute, key in re.findall(r"\.(\w+)|\[([^\]]+)\]", match[2]):
            if attribute:
                value = ast.Attribute(value, attribute, ast.Load())
            else:
                value = ast.Subscript(value, ast.Constant(int(key) if key.isdigit() else key), ast.Load())
        return value


def _is_width(spec: Specification) -> bool:
    """Whether a nested field in the width's place can be nothing else, as the one in "{fill}{align}" could."""
    return bool(spec.align or spec.flags or spec.separator or spec.kind or spec.precision >= 0)


def has_effects(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Call | ast.NamedExpr | ast.Yield | ast.YieldFrom) for each in ast.walk(node))


def _evaluating_first(
    arguments: Sequence[ast.expr], uses: Sequence[int], fill: Callable[[Sequence[ast.expr]], ast.expr]
) -> ast.expr:
    """Python evaluates all arguments before it formats any. Where that could show, a lambda takes them."""
    if list(uses) == list(range(len(arguments))) and not any(map(has_effects, arguments[1:])):
        return fill(arguments)
    names = [f"field_{number}" for number in range(len(arguments))]
    return _applied(names, fill([_load(name) for name in names]), arguments)


def _applied(names: Sequence[str], body: ast.expr, arguments: Sequence[ast.expr]) -> ast.expr:
    parameters = ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])
    return ast.Call(ast.Lambda(parameters, body), list(arguments), [])


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _concatenated(pieces: Sequence[Piece]) -> ast.expr:
    merged: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        elif piece != "":
            merged.append(piece)
    nodes = [ast.Constant(piece) if isinstance(piece, str) else piece for piece in merged or [""]]
    return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), nodes)


def _located(result: ast.expr, source: ast.expr) -> ast.expr:
    """Give the new nodes the place of what they replace."""
    for node in ast.walk(result):
        if not hasattr(node, "lineno"):
            ast.copy_location(node, source)
    return result
