"""Identities beyond the IR's own folding, applied wherever a pass changes an expression.

(a + b) - b                  a
x + 3 < 10            =>     x < 7
a if a < b else b            min(a, b)
"""

from collections.abc import Mapping

from ti92kit.compiler.analysis.measure import Place, bare, reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import FloatOp, Real
from ti92kit.compiler.ir.intervals import clamp, declared, limits
from ti92kit.compiler.ir.nodes import Binary, Compare, Expr, Int, Op, Relation
from ti92kit.compiler.ir.numbers import Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import map_operands


def substitute(expr: Expr, values: Mapping[Place, Expr]) -> Expr:
    """Replace variables by their values, and simplify what that changes."""
    if isinstance(expr, ir.Local | ir.Global):
        return values.get(expr, expr)
    if values.keys().isdisjoint(reads(expr)):
        return expr
    return simplify(map_operands(expr, lambda part: substitute(part, values)))


def promised(value: Expr, kind: ir.Type) -> Expr:
    """`value` as it is once stored under `kind`, which keeps a declared range alive."""
    return simplify(ir.Within(value, kind)) if isinstance(kind, ir.IntType) and kind != ir.INT else value


def simplify(expr: Expr) -> Expr:
    """Simplify one node whose operands are simple already."""
    if isinstance(expr, ir.Load):
        return expr
    expr = build.fold(expr)
    if isinstance(expr, Binary):
        return expr if expr.wraps else _arithmetic(expr)
    if isinstance(expr, Compare):
        return _comparison(expr)
    if isinstance(expr, ir.Select):
        return _choice(expr)
    if isinstance(expr, ir.Within) and isinstance(expr.value, ir.Within):
        return ir.Within(expr.value.value, clamp(declared(expr.value.type), declared(expr.type)))
    return expr


def _fits(number: int) -> bool:
    return ir.INT.low <= number <= ir.INT.high


def _arithmetic(expr: Binary) -> Expr:
    match expr.op, bare(expr.left), bare(expr.right):
        case Op.SUB | Op.XOR, a, b if a == b:
            return build.ZERO
        case Op.SUB, Binary(Op.ADD, a, b, False), c if c in (bare(a), bare(b)):
            return a if c == bare(b) else b
        case Op.ADD, Binary(Op.SUB, a, b, False), c if c == bare(b):
            return a
        case Op.ADD | Op.SUB, Binary(Op.ADD | Op.SUB, _, Int(), False) as inner, Int() as amount:
            return build.binary(expr.op, inner, amount)
        case Op.MUL, Binary(Op.MUL, a, Int(first), False), Int(second) if _fits(first * second):
            return build.multiply(a, Int(first * second))
        case Op.FLOOR_DIV, Binary(Op.MUL, a, Int(factor), False), Int(by) if by > 0 and factor % by == 0:
            return build.multiply(a, Int(factor // by))
        case Op.FLOOR_DIV, Binary(Op.FLOOR_DIV, a, Int(first)), Int(second) if (
            first > 0 and second > 0 and _fits(first * second)
        ):
            return build.binary(Op.FLOOR_DIV, a, Int(first * second))
        case Op.AND, Binary(Op.AND, a, Int(first)), Int(second):
            return build.binary(Op.AND, a, Int(first & second))
        case Op.MOD, _, Int(1):
            return build.ZERO
    return expr


def _comparison(expr: Compare) -> Expr:
    match bare(expr.left), bare(expr.right):
        case Binary(Op.ADD | Op.SUB as op, base, Int(offset), False), Int(limit):
            moved = limit - offset if op is Op.ADD else limit + offset
            if _fits(moved):
                return simplify(Compare(expr.relation, base, Int(moved)))
        case Binary(Op.SUB, Int(0), base, False), Int(limit) if _fits(-limit):
            return simplify(Compare(build.MIRRORED[expr.relation], base, Int(-limit)))
        case Binary(Op.FLOOR_DIV, base, Int(divisor)), Int(limit) if divisor > 0 and _fits((abs(limit) + 1) * divisor):
            if (relation := _as_order(expr, limit)) in (Relation.LT, Relation.GE):
                return build.compare(relation, base, Int(limit * divisor))
            if relation in (Relation.LE, Relation.GT):
                return build.compare(relation, base, Int(limit * divisor + divisor - 1))
        case Binary(Op.MUL, base, Int(factor), False), Int(limit) if factor > 0:
            if expr.relation in (Relation.LT, Relation.GE):
                return simplify(Compare(expr.relation, base, Int(-(-limit // factor))))
            if expr.relation in (Relation.LE, Relation.GT):
                return simplify(Compare(expr.relation, base, Int(limit // factor)))
        case ir.Text(ir.TextOp.CONCAT, parts), ir.Str(b"") if any(isinstance(p, ir.Str) and p.value for p in parts):
            return ir.Bool(build.RELATIONS[expr.relation](1, 0))
        case ir.Text(ir.TextOp.DECIMAL), ir.Str(b""):
            return ir.Bool(build.RELATIONS[expr.relation](1, 0))
        case a, b if a == b and (type_of(a) != ir.FLOAT or limits() is not ir.INT):  # TI-BASIC has no NaN
            return ir.Bool(build.RELATIONS[expr.relation](0, 0))
    return expr


def _as_order(test: Compare, limit: int) -> Relation:
    """To equal the least that it can be is to be no greater."""
    orders = {Relation.EQ: Relation.LE, Relation.NE: Relation.GT}
    return orders.get(test.relation, test.relation) if bounds(test.left).low == limit else test.relation


def _choice(expr: ir.Select) -> Expr:
    test = expr.condition
    match expr.if_true, expr.if_false:
        case Real(FloatOp.FROM_INT, (Mixed(MixedOp.AS_INT, (a,)),)), b if a == b and test == Mixed(
            MixedOp.IS_INT, (a,)
        ):
            return Mixed(MixedOp.TO_FLOAT, (a,))
        case Real(op, (a, b)), Real(same, (c, d)) if op is same and (a == c or b == d):  # as where an int meets a float
            return Real(op, (build.select(test, a, c), build.select(test, b, d)))
        case ir.Text(ir.TextOp.CONCAT, (total, *these)), ir.Text(ir.TextOp.CONCAT, (same_total, *those)):
            if total is same_total and isinstance(total, ir.Local | ir.Global):  # which can then grow in place
                return build.concatenate(
                    total, build.select(test, build.concatenate(*these), build.concatenate(*those))
                )
    if not isinstance(test, Compare) or not isinstance(type_of(test.left), ir.IntType):
        return expr
    if test.relation in (Relation.EQ, Relation.NE):
        return expr
    small, large = bare(test.left), bare(test.right)
    if test.relation in (Relation.GT, Relation.GE):
        small, large = large, small
    sides = bare(expr.if_true), bare(expr.if_false)
    if sides in ((small, large), (large, small)):
        return build.binary(Op.MIN if sides[0] == small else Op.MAX, test.left, test.right)
    if moved := _with_both_sides_moved(small, large, sides):
        return moved
    if large == build.ZERO and sides == (Binary(Op.SUB, build.ZERO, small), small):
        return build.absolute(small)
    if small == build.ZERO and sides == (large, Binary(Op.SUB, build.ZERO, large)):
        return build.absolute(large)
    return expr


def _with_both_sides_moved(small: Expr, large: Expr, sides: tuple[Expr, Expr]) -> Expr | None:
    """`x - 38 if x > 38 else 0` is a maximum, which a comparison that was simplified first has hidden."""
    for number, limit in (sides, sides[::-1]):
        match number, limit:
            case Binary(Op.ADD | Op.SUB as op, base, Int(offset), False), Int(value):
                tested = bare(base), Int(value - offset if op is Op.ADD else value + offset)
                if (small, large) in (tested, tested[::-1]) and limits() is not ir.INT:
                    return build.binary(Op.MAX if (large == tested[0]) == (number is sides[0]) else Op.MIN, *sides)
    return None
