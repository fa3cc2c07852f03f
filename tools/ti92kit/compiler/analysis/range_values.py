"""The range of an expression at one point of the program, and what a condition teaches.

Every value has a range: an int its own, a bool 0..1, a string that of its length, and a reference that
of its row, with -1 for None. A heap reference is -1 for `Null`, and otherwise in `OBJECT`. A float is in 0..1, and is
0 only while it has its initial value.
"""

from __future__ import annotations

from collections.abc import Callable

from ti92kit.compiler.analysis.measure import Place, bare, differing, reads
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import clamp, join
from ti92kit.compiler.ir.nodes import IntType as Range
from ti92kit.compiler.ir.nodes import Op, Relation, TextOp
from ti92kit.compiler.ir.typing import longest, type_of
from ti92kit.compiler.ir.walk import operands

NO, YES, MAYBE = Range(0, 0), Range(1, 1), Range(0, 1)
OBJECT = Range(0, 1)  # more than one value, so that two objects are never taken for the same
SLOTS = (heap.Field, heap.Item, heap.Length)
Slot = heap.Field | heap.Item | heap.Length
_ANY_LENGTH = Range(0, longest(ir.TEXT))
_MOST_FACTS = 24  # each store looks through them all


def declared(kind: ir.Type) -> Range:
    if isinstance(kind, Range):
        return intervals.declared(kind)
    if isinstance(kind, ir.HeapType):
        return Range(-1, OBJECT.high)
    if isinstance(kind, ir.StrType):
        return Range(0, longest(kind))
    return Range(-1, kind.table.rows) if isinstance(kind, ir.RefType) else MAYBE


def as_number(value: ir.Value) -> int:
    return -1 if value is None else len(value) if isinstance(value, bytes) else int(value)


class State:
    """The ranges of the locals, and of the globals and cells that were just tested or written."""

    __slots__ = ("facts", "locals")

    def __init__(self, ranges: dict[ir.Local, Range], facts: dict[ir.Expr, Range]) -> None:
        self.locals = ranges
        self.facts = facts

    def copy(self) -> State:
        return State(self.locals.copy(), self.facts.copy())

    def forget(self, written: set[Place]) -> None:
        if self.facts:
            newest = list(self.facts.items())[-_MOST_FACTS:]
            self.facts = {expr: known for expr, known in newest if written.isdisjoint(reads(expr))}


def merge(a: State | None, b: State | None) -> State | None:
    """Where two paths meet; None is a path that is never taken."""
    if a is None or b is None:
        return a or b
    ranges = b.locals.copy()
    for local in differing(a.locals, b.locals):
        mine = a.locals[local]
        ranges[local] = join(mine, ranges.get(local, mine))
    facts = {
        expr: mine if theirs is mine else join(mine, theirs)
        for expr, mine in a.facts.items()
        if (theirs := b.facts.get(expr))
    }
    return State(ranges, facts)


class Evaluator:
    def __init__(self, stored: Callable[[ir.Global | ir.Column], Range], in_slot: Callable[[Slot], Range]) -> None:
        self.stored = stored
        self.in_slot = in_slot

    def range(self, expr: ir.Expr, state: State) -> Range:
        if type(expr) is ir.Local:
            return state.locals.get(expr) or declared(expr.type)
        if type(expr) is ir.Int:
            return Range(expr.value, expr.value)
        if type(expr) is ir.Binary:
            return intervals.binary(expr.op, self.range(expr.left, state), self.range(expr.right, state), expr.wraps)
        if isinstance(expr, ir.Load | ir.Global):
            fact = state.facts.get(expr) if state.facts else None
            return fact or self.stored(expr.column if isinstance(expr, ir.Load) else expr)
        if isinstance(expr, SLOTS):
            return (state.facts.get(expr) if state.facts else None) or self.in_slot(expr)
        if isinstance(expr, ir.Select):
            sides = zip(self.split(expr.condition, state), (expr.if_true, expr.if_false), strict=True)
            found = [self.range(side, inner) for inner, side in sides if inner] or [declared(type_of(expr))]
            return join(found[0], found[-1])
        if isinstance(expr, ir.And | ir.Or):
            if_true, if_false = self.split(expr, state)
            return MAYBE if bool(if_true) == bool(if_false) else YES if if_true else NO
        return combine(expr, [self.range(part, state) for part in operands(expr)])

    def split(self, test: ir.Expr, state: State) -> tuple[State | None, State | None]:
        """Fresh states for when the test holds and for when it fails."""
        if isinstance(test, ir.Not):
            if_false, if_true = self.split(test.value, state)
            return if_true, if_false
        if isinstance(test, ir.And | ir.Or):
            if_true, if_false = self.split(test.left, state)
            undecided = if_true if isinstance(test, ir.And) else if_false
            then_true, then_false = self.split(test.right, undecided) if undecided else (None, None)
            if isinstance(test, ir.And):
                return then_true, merge(if_false, then_false)
            return merge(if_true, then_true), then_false
        if isinstance(test, ir.Compare) and not _is_opaque(test):
            relation, left, right = test.relation, test.left, test.right
        else:
            relation, left, right = Relation.NE, test, build.ZERO
        a, b = self.range(left, state), self.range(right, state)
        answer = intervals.decide(relation, a, b)
        outcomes: list[State | None] = []
        for truth, holds in ((True, relation), (False, build.NEGATED[relation])):
            outcome = None if answer is (not truth) else state.copy()
            if outcome and answer is None:
                _learn(outcome, left, _limited(a, holds, b))
                _learn(outcome, right, _limited(b, build.MIRRORED[holds], a))
            outcomes.append(outcome)
        return outcomes[0], outcomes[1]


def _is_opaque(test: ir.Compare) -> bool:
    """Whether the ranges of the two sides say nothing of the answer."""
    side = test.right
    if isinstance(side, ir.Str) and not side.value:
        return False
    return not isinstance(side, ir.Int | ir.Binary) and isinstance(type_of(side), ir.StrType | ir.FloatType)


def _limited(a: Range, relation: Relation, b: Range) -> Range:
    """The part of `a` that can stand in this relation to a value of `b`."""
    if relation is Relation.EQ:
        return clamp(a, b)
    if relation is Relation.NE:
        return a if b.low < b.high else Range(a.low + (a.low == b.low), a.high - (a.high == b.low))
    if relation is Relation.LT or relation is Relation.LE:
        return Range(a.low, min(a.high, b.high - (relation is Relation.LT)))
    return Range(max(a.low, b.low + (relation is Relation.GT)), a.high)


def _learn(state: State, expr: ir.Expr, known: Range) -> None:
    expr = bare(expr)
    if isinstance(expr, ir.Local):
        state.locals[expr] = known
    elif isinstance(expr, (ir.Global, ir.Load, *SLOTS)):
        state.facts[expr] = known
    elif isinstance(expr, ir.Binary) and isinstance(expr.right, ir.Int) and not expr.wraps:
        if expr.op is Op.ADD or expr.op is Op.SUB:
            shift = expr.right.value if expr.op is Op.SUB else -expr.right.value
            _learn(state, expr.left, Range(known.low + shift, known.high + shift))
        elif expr.op is Op.FLOOR_DIV and isinstance(expr.left, heap.Length) and (width := expr.right.value) > 0:
            _learn(state, expr.left, Range(known.low * width, known.high * width + width - 1))
    elif isinstance(expr, ir.Text) and expr.op is TextOp.LENGTH:
        _learn(state, expr.args[0], known)


def combine(expr: ir.Expr, parts: list[Range]) -> Range:
    """The range of a node that evaluates all its operands, from theirs."""
    match expr:
        case ir.Binary(op, _, _, wraps):
            return intervals.binary(op, parts[0], parts[1], wraps)
        case ir.Compare(relation):
            answer = None if _is_opaque(expr) else intervals.decide(relation, parts[0], parts[1])
            return MAYBE if answer is None else YES if answer else NO
        case ir.Row(_, value) | ir.Str(value) | ir.Bool(value):
            return Range(as_number(value), as_number(value))
        case heap.Null():
            return Range(-1, -1)
        case ir.Advance():
            return clamp(intervals.exact(Op.ADD, parts[0], parts[1]), Range(0, declared(type_of(expr)).high))
        case ir.Within(_, promise):
            return clamp(parts[0], declared(promise))
        case ir.Not():
            return Range(1 - parts[0].high, 1 - parts[0].low)
        case ir.Abs():
            return intervals.absolute(parts[0])
        case ir.Overflows(op):
            return NO if intervals.contains(ir.INT, intervals.exact(op, parts[0], parts[1])) else MAYBE
        case ir.Text(text_op):
            return _text(text_op, parts)
    return declared(type_of(expr))


def _text(op: TextOp, parts: list[Range]) -> Range:
    match op:
        case TextOp.CONCAT:
            return clamp(Range(sum(part.low for part in parts), sum(part.high for part in parts)), _ANY_LENGTH)
        case TextOp.LENGTH:
            return parts[0]
        case TextOp.SUBSTRING:
            return clamp(parts[2], Range(0, parts[0].high))
        case TextOp.REPEAT:
            return clamp(intervals.exact(Op.MUL, parts[0], parts[1]), _ANY_LENGTH)
        case TextOp.LJUST | TextOp.RJUST:
            return intervals.exact(Op.MAX, parts[0], parts[1])
        case TextOp.CODE_AT:
            return Range(1, 255)
        case TextOp.PAIR_AT:
            return Range(0, 0xFFFF)
        case TextOp.CHARACTER:
            return Range(1, 1)
        case TextOp.DECIMAL:
            low, high = parts[0].low, parts[0].high
            return Range(len(str(max(low, min(high, 0)))), max(len(str(low)), len(str(high))))
        case TextOp.FIND:
            return Range(-1, parts[0].high)
        case TextOp.SEEK:
            return Range(-1, parts[0].high - 1)
