"""Find the floats that cannot be negative, so that they are not tested for it.

square = x * x + y * y                   square = x * x + y * y
if square < 0.0: fail()          =>      distance = sqrt(square)
distance = sqrt(square)
"""

from collections.abc import Hashable

from ti92kit.compiler.analysis.measure import bare
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import Float, FloatOp, Real
from ti92kit.compiler.ir.nodes import Relation
from ti92kit.compiler.ir.numbers import Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import replace_operands, rewrite
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.targets.basic.sizes.flows import Flows, first_values

_NEVER_NEGATIVE = (FloatOp.ABS, FloatOp.SQRT, FloatOp.EXP, FloatOp.POW, FloatOp.HYPOT, FloatOp.COSH)
_KEEPING = (FloatOp.ADD, FloatOp.MUL, FloatOp.DIV, FloatOp.FLOOR, MixedOp.ADD, MixedOp.MUL, MixedOp.TO_FLOAT)


def settle_signs(flows: Flows) -> None:
    """Every holder is taken for one that is never negative, until something that may be flows into it."""
    unsigned: set[Hashable] = {holder for holder, kind in flows.kinds.items() if kind == ir.FLOAT}
    unsigned -= {*flows.primitives, *flows.context.pinned, *(each for each in unsigned if any(first_values([each])))}

    def is_unsigned(expr: ir.Expr) -> bool:
        match expr:
            case Float(value):
                return value >= 0
            case ir.Select(_, if_true, if_false):
                return is_unsigned(if_true) and is_unsigned(if_false)
            case Real(FloatOp.FROM_INT, (number,)) | Mixed(MixedOp.OF_INT, (number,)):
                return bounds(number).low >= 0
            case Real(FloatOp.MUL, (left, right)) | Mixed(MixedOp.MUL, (left, right)) if bare(left) == bare(right):
                return True
            case Real(op, args) | Mixed(op, args):
                return op in _NEVER_NEGATIVE or (op in (*_KEEPING, MixedOp.COMPARED) and all(map(is_unsigned, args)))
        return flows.holder(expr) in unsigned

    def may_be_negative(holder: Hashable) -> bool:
        values = (flow.value for flow in flows.into.get(holder, ()))
        return not (unsigned.issuperset(flows.results.get(holder, ())) and all(map(is_unsigned, values)))

    while doubtful := set(filter(may_be_negative, unsigned)):
        unsigned -= doubtful

    def settled(expr: ir.Expr) -> ir.Expr:
        match expr:
            case ir.Compare(Relation.LT | Relation.GE as relation, number, Float(0.0)) if is_unsigned(number):
                return ir.Bool(relation is Relation.GE)
            case ir.Compare(Relation.EQ, Real(FloatOp.SQRT, (Float(value),)), Float(0.0)):
                return ir.Bool(value == 0)
            case Real(FloatOp.ABS, (number,)) if is_unsigned(number):
                return number
        return simplify(expr) if isinstance(expr, ir.And | ir.Or | ir.Not | ir.Select) else expr

    for _, stmt in flows.context.everything() if ir.FLOAT in flows.kinds.values() else ():
        replace_operands(stmt, lambda expr: rewrite(expr, settled))
