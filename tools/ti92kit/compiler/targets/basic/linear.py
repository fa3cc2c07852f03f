"""Sums in a normal form. TI-BASIC's integers never overflow, so their terms may be regrouped freely."""

from __future__ import annotations

from ti92kit.compiler.analysis.measure import may_be_empty, reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Op, TextOp
from ti92kit.compiler.targets.basic.nodes import Builtin, longest_shift


def linear(expr: ir.Expr) -> Linear:
    while isinstance(expr, ir.Within):
        expr = expr.value
    if isinstance(expr, ir.Int):
        return Linear({}, expr.value)
    if isinstance(expr, ir.Binary) and not expr.wraps:
        if expr.op is Op.ADD or expr.op is Op.SUB:
            return linear(expr.left).plus(linear(expr.right), 1 if expr.op is Op.ADD else -1)
        if expr.op is Op.MUL and isinstance(expr.left, ir.Int):
            return _scaled(expr.right, expr.left.value)
        if expr.op is Op.MUL and isinstance(expr.right, ir.Int):
            return _scaled(expr.left, expr.right.value)
        if expr.op is Op.SHIFT_LEFT and isinstance(expr.right, ir.Int):
            return _scaled(expr.left, 1 << max(0, min(expr.right.value, longest_shift())))
    if isinstance(expr, ir.Text) and (
        expr.op is TextOp.SEEK or (expr.op is TextOp.FIND and not may_be_empty(expr.args[1]))
    ):
        return Linear({Builtin("inString", expr.args, ir.IntType(0, ir.INT.high)): 1}, -1)
    return Linear({expr: 1})


def _scaled(expr: ir.Expr, factor: int) -> Linear:
    """Multiplying out a bracket of several terms would repeat the factor, so that stays one term."""
    inner = linear(expr)
    if len(inner.terms) > 1 and abs(factor) > 1:
        return Linear({Linear(inner.terms).expression(): factor}, inner.constant * factor)
    return Linear({}).plus(inner, factor)


def offset_from(expr: ir.Expr, variable: ir.Variable) -> Linear | None:
    """`expr - variable`, if that no longer depends on the variable."""
    offset = linear(expr).plus(Linear({variable: 1}), -1)
    return None if any(variable in reads(term) for term in offset.terms) else offset


def zero_at(form: Linear, variable: ir.Variable) -> ir.Expr | None:
    """The variable's value that makes the sum 0, if the sum only adds it or takes it away once."""
    sign = form.terms.get(variable, 0)
    value = linear(variable).plus(form, -sign).expression()
    return None if abs(sign) != 1 or variable in reads(value) else value


def alternatives(form: Linear) -> tuple[ir.Expr, ...]:
    """If the sum only adds a constant to a choice of two values, these: it could be added to each."""
    match list(form.terms.items()):
        case [(ir.Select(_, a, b) | ir.Binary(Op.MIN | Op.MAX, a, b), 1)]:
            return a, b
    return ()
