"""Find the floats that cannot be negative, or zero, so that they are not tested for it.

square = x * x + 1.0                     square = x * x + 1.0
if square < 0.0: fail()          =>      pull = mass / sqrt(square)
if sqrt(square) == 0.0: fail()
pull = mass / sqrt(square)
"""

import math
from collections.abc import Hashable
from typing import Final

from ti92kit.compiler.analysis.measure import bare
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import Float, FloatOp, Real
from ti92kit.compiler.ir.nodes import Relation
from ti92kit.compiler.ir.numbers import Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import replace_operands, rewrite
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.flows import Flows

_SIGNED: Final = -1.0  # stands for the least value of whatever may be negative
_NEVER_NEGATIVE: Final = (FloatOp.ABS, FloatOp.SQRT, FloatOp.EXP, FloatOp.POW, FloatOp.HYPOT, FloatOp.COSH)
_EXACT_ROUNDS: Final = 6  # after these, a value that is still falling is taken to reach 0


def settle_signs(flows: Flows) -> None:
    signs = _Signs(flows)

    def settled(expr: ir.Expr) -> ir.Expr:
        match expr:
            case ir.Compare(Relation.LT | Relation.GE as relation, number, Float(0.0)) if signs.least(number) >= 0:
                return ir.Bool(relation is Relation.GE)
            case ir.Compare(Relation.EQ | Relation.NE as relation, number, Float(0.0)) if signs.least(number) > 0:
                return ir.Bool(relation is Relation.NE)
            case Real(FloatOp.ABS, (number,)) if signs.least(number) >= 0:
                return number
            case Real(FloatOp.TO_INT, (number,)) if signs.least(number) >= 0:
                return build.within(expr, ir.IntType(0, bounds(expr).high))
        return simplify(expr) if isinstance(expr, ir.And | ir.Or | ir.Not | ir.Select) else expr

    for _, stmt in flows.context.everything() if signs.held else ():
        replace_operands(stmt, lambda expr: rewrite(expr, settled))


class _Signs:
    """Every holder is taken for one that is large, until something less flows into it."""

    def __init__(self, flows: Flows) -> None:
        self.flows = flows
        self.held = {holder: self._given(holder) for holder, kind in flows.kinds.items() if kind == ir.FLOAT}
        rounds = 0
        while lower := {each: least for each in self.held if (least := self._entering(each)) < self.held[each]}:
            rounds += 1
            self.held |= lower if rounds < _EXACT_ROUNDS else {each: min(least, 0) for each, least in lower.items()}

    def _given(self, holder: Hashable) -> float:
        """What it may hold without a store."""
        primitives = set(self.flows.primitives.get(holder, ()))
        if primitives - {"random_float"} or holder in self.flows.context.pinned:
            return _SIGNED
        return 0 if primitives or isinstance(holder, ir.Global | ir.Column) else 1

    def _entering(self, holder: Hashable) -> float:
        results = (self.held.get(result, _SIGNED) for result in self.flows.results.get(holder, ()))
        return min([*results, *(self.least(flow.value) for flow in self.flows.into.get(holder, ()))], default=1)

    def least(self, expr: ir.Expr) -> float:
        match expr:
            case Float(value):
                return min(value, 1) if value >= 0 else _SIGNED
            case ir.Select(_, if_true, if_false):
                return min(self.least(if_true), self.least(if_false))
            case Real(FloatOp.FROM_INT, (number,)) | Mixed(MixedOp.OF_INT, (number,)):
                return max(_SIGNED, min(bounds(number).low, 1))
            case Real(FloatOp.MUL, (left, right)) | Mixed(MixedOp.MUL, (left, right)) if bare(left) == bare(right):
                return max(0, self.least(left)) ** 2
            case Real(op, args) | Mixed(op, args):
                parts = [self.least(arg) for arg in args]
                return max(_of_unsigned(op, parts) if min(parts) >= 0 else _SIGNED, (op in _NEVER_NEGATIVE) - 1)
        return self.held.get(self.flows.holder(expr), _SIGNED)


def _of_unsigned(op: FloatOp | MixedOp, parts: list[float]) -> float:
    """The least result, where no operand is negative. None counts for more than 1."""
    if op in (FloatOp.ADD, MixedOp.ADD, FloatOp.HYPOT, FloatOp.SQRT, FloatOp.ABS, MixedOp.TO_FLOAT, MixedOp.COMPARED):
        return max(parts)
    if op in (FloatOp.MUL, MixedOp.MUL):
        return math.prod(parts)
    return 0 if op in (FloatOp.DIV, FloatOp.FLOOR) else _SIGNED
