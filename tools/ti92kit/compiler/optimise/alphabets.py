"""Find the characters that each string can hold, and settle the tests for others.

WORDS = ["left", "right"]
code = ord(WORDS[i][j])                     code: 101..116 = ord(WORDS[i][j])
if code == 92 or "'" in WORDS[i]:    =>     if False:

So a program that never meets an accent, a quote or a line end in a string has no code for one.
"""

from collections.abc import Hashable, Iterator
from functools import reduce
from operator import or_

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import may_be_empty, reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Relation, TextOp
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import map_operands, operands, replace_operands
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.flows import Flows, first_values

# A set of codes, or of an int's values, is a mask. This bit stands for all the numbers that are no code.
_OTHERS = 1 << 256
_ALL = 2 * _OTHERS - 1
_NEWLINE = 1 << 10
_PADDING = (TextOp.LJUST, TextOp.RJUST)
_PASSING = (TextOp.SUBSTRING, TextOp.REPEAT, TextOp.CODE_AT, TextOp.CHARACTER, *_PADDING)  # their first operand's codes


def _mask(value: ir.Value) -> int:
    if isinstance(value, bytes):
        return sum(1 << code for code in set(value))
    return 0 if value is None else 1 << value if 0 <= value < 256 else _OTHERS


def _span(kind: ir.Type) -> int:
    if not isinstance(kind, ir.IntType):
        return _ALL
    low, stop = max(kind.low, 0), min(kind.high + 1, 256)
    return ((1 << stop) - (1 << low) if low < stop else 0) | _OTHERS * (kind.low < 0 or kind.high > 255)


_NUMERALS = _mask(b"0123456789-")
_GIVEN = {"read_line": _ALL - _NEWLINE} | dict.fromkeys(("float_repr", "float_fixed"), _NUMERALS | _mask(b".+einfa"))
_GIVEN["float_digits"] = _ALL - _NEWLINE


def settle_characters(context: Context) -> None:
    if (flows := Flows(context)).objects.is_complete:
        Alphabets(flows).settle_tests()


class Alphabets:
    def __init__(self, flows: Flows) -> None:
        self.flows = flows
        self.masks: dict[Hashable, int] = {}
        for group in flows.groups((ir.IntType, ir.StrType), self._inputs):
            self.masks.update((holder, self._given(holder)) for holder in group)
            before = None
            while before != (before := [self.masks[holder] for holder in group]):
                for holder in group:
                    entering = [self.of(flow.value) for flow in flows.into.get(holder, ())]
                    entering += (self.masks.get(result, 0) for result in flows.results.get(holder, ()))
                    self.masks[holder] = reduce(or_, entering, self.masks[holder])

    def _given(self, holder: Hashable) -> int:
        """What it may hold without a store."""
        context = self.flows.context
        is_counter = any(isinstance(flow.stmt, ir.For) for flow in self.flows.into.get(holder, ()))
        if is_counter or holder in context.pinned or holder in context.program.main.parameters:
            return _ALL
        is_text = isinstance(self.flows.kinds[holder], ir.StrType)
        given = [_GIVEN.get(name, _ALL) if is_text else _ALL for name in self.flows.primitives.get(holder, ())]
        return reduce(or_, [*given, *map(_mask, set(first_values([holder])))], 0)

    def _inputs(self, expr: ir.Expr) -> Iterator[Hashable]:
        if (holder := self.flows.holder(expr)) is not None:
            yield holder
        for part in _carriers(expr):
            yield from self._inputs(part)

    def of(self, expr: ir.Expr) -> int:
        if isinstance(expr, ir.Int | ir.Str):
            return _mask(expr.value)
        if isinstance(expr, ir.Text) and expr.op is TextOp.DECIMAL:
            return _NUMERALS if bounds(expr.args[0]).low < 0 else _NUMERALS - _mask(b"-")
        if isinstance(expr, ir.Text) and expr.op in _PADDING:
            return self.of(expr.args[0]) | _mask(b" ")
        if isinstance(expr, ir.Text) and expr.op is TextOp.CODE_AT and isinstance(table := expr.args[0], ir.Str):
            places = bounds(expr.args[1])
            return _mask(table.value[max(places.low, 0) : max(places.high + 1, 0)])
        found = reduce(or_, map(self.of, parts)) if (parts := _carriers(expr)) else _ALL
        if (holder := self.flows.holder(expr)) is not None:
            if holder not in self.masks:
                self.masks[holder] = self._constant(holder)
            found = self.masks[holder]
        return found & _span(type_of(expr))

    def _constant(self, holder: Hashable) -> int:
        """Of a holder that nothing is stored in."""
        is_known = isinstance(holder, ir.Global | ir.Column) and holder not in self.flows.context.pinned
        return reduce(or_, map(_mask, set(first_values([holder]))), 0) if is_known else _ALL

    def _may_be_empty(self, text: ir.Expr) -> bool:
        is_stored = isinstance(text, ir.Local) and text not in self.flows.results and text not in self.flows.primitives
        flows = self.flows.into.get(text) if is_stored else None
        return any(may_be_empty(flow.value) for flow in flows) if flows else may_be_empty(text)

    def may_end_line(self, text: ir.Expr) -> bool:
        return bool(self.of(text) & _NEWLINE)

    def settle_tests(self) -> None:
        context = self.flows.context
        for function, stmt in context.everything():
            before = operands(stmt)
            replace_operands(stmt, self._settled)
            if any(old is not new for old, new in zip(before, operands(stmt), strict=True)):
                context.untidy.add(function)

    def _settled(self, expr: ir.Expr) -> ir.Expr:
        if not reads(expr):
            return expr
        new = map_operands(expr, self._settled)
        new = new if new is expr else simplify(new)
        match new:
            case ir.Compare(Relation.EQ | Relation.NE as relation, left, ir.Int() | ir.Str() as right):
                if self.of(right) & ~self.of(left):
                    return ir.Bool(relation is Relation.NE)
            case ir.Text(TextOp.FIND | TextOp.SEEK, (text, ir.Str() as part)) if self.of(part) & ~self.of(text):
                return ir.Int(-1)
            case ir.Text(TextOp.FIND | TextOp.SEEK, (text, part)) if not self._may_be_empty(part):
                codes = self.of(part)
                if not codes & self.of(text):
                    return ir.Int(-1)
                if isinstance(text, ir.Str) and text.value != (table := _without_strangers(text.value, codes)):
                    new = ir.Text(new.op, (ir.Str(table), part))
                return _place_by_code(text, part, codes) or new
            case ir.Text(TextOp.CODE_AT) if codes := self.of(new):
                span = _hull(codes)
                return ir.Int(span.low) if span.low == span.high else build.within(new, span)
        return new


def _without_strangers(table: bytes, codes: int) -> bytes:
    """Less the characters at its end that nothing sought in it has."""
    return table.rstrip(bytes(code for code in set(table) if not codes >> code & 1))


def _hull(codes: int) -> ir.IntType:
    return ir.IntType((codes & -codes).bit_length() - 1, codes.bit_length() - 1)


def _place_by_code(table: ir.Expr, character: ir.Expr, codes: int) -> ir.Expr | None:
    """Where a character is found in a table that has all its codes in their order, as of digits or letters."""
    if not codes or not isinstance(table, ir.Str) or type_of(character) != ir.StrType(1) or codes & _OTHERS:
        return None
    span = _hull(codes)
    offset = span.low - table.value.find(span.low)
    if any(table.value.find(code) != code - offset or code < offset for code in range(span.low, span.high + 1)):
        return None
    return build.subtract(build.within(build.text(TextOp.CODE_AT, character, build.ZERO), span), ir.Int(offset))


def _carriers(expr: ir.Expr) -> list[ir.Expr]:
    """The operands whose codes are all that the value can have."""
    if isinstance(expr, ir.Select | ir.Within):
        return operands(expr)[isinstance(expr, ir.Select) :]
    if isinstance(expr, ir.Text):
        return list(expr.args if expr.op is TextOp.CONCAT else expr.args[: expr.op in _PASSING])
    return []
