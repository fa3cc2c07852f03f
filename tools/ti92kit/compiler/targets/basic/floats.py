"""Floats as TI-BASIC text. An operation with one float operand gives a float, so most conversions are left out."""

from collections.abc import Callable

from ti92kit.compiler.ir.floats import Float, FloatOp, Real
from ti92kit.compiler.ir.nodes import Expr, Int
from ti92kit.compiler.ir.numbers import ARITHMETIC, Mixed, MixedOp
from ti92kit.compiler.ir.walk import operands
from ti92kit.compiler.targets.basic.code import Binding, Code
from ti92kit.compiler.targets.basic.literals import float_literal

# Each with the least binding of its left and right operands. Floats may not be regrouped.
_INFIX = {
    FloatOp.ADD: ("+", Binding.SUM, Binding.PRODUCT),
    FloatOp.SUB: ("-", Binding.SUM, Binding.PRODUCT),
    FloatOp.MUL: ("*", Binding.PRODUCT, Binding.JOIN),
    FloatOp.DIV: ("/", Binding.PRODUCT, Binding.JOIN),
}
_FORMS = {
    FloatOp.ABS: "abs({})", FloatOp.FLOOR: "int({})", FloatOp.FMOD: "remain({},{})", FloatOp.SQRT: "√({})",
    FloatOp.TO_INT: "exact(iPart({}))", FloatOp.EXP: "ℯ^({})", FloatOp.LOG: "ln({})", FloatOp.LOG10: "log({})",
    FloatOp.LOG2: "(ln({})/ln(2))", FloatOp.SIN: "sin({})", FloatOp.COS: "cos({})", FloatOp.TAN: "tan({})",
    FloatOp.ASIN: "sin⁻¹({})", FloatOp.ACOS: "cos⁻¹({})", FloatOp.ATAN: "tan⁻¹({})", FloatOp.ATAN2: "R►Pθ({1},{0})",
    FloatOp.SINH: "sinh({})", FloatOp.COSH: "cosh({})", FloatOp.TANH: "tanh({})", FloatOp.HYPOT: "R►Pr({},{})",
}  # fmt: skip


def float_code(expr: Float | Real | Mixed, code: Callable[[Expr], Code]) -> Code:
    if isinstance(expr, Mixed):
        return _mixed_code(expr, code)
    if isinstance(expr, Float):
        return Code(float_literal(expr.value), Binding.NEGATION if expr.value < 0 else Binding.ATOM)
    if expr.op is FloatOp.MUL and expr.args[0] == expr.args[1] and (side := code(expr.args[0])).binding < Binding.ATOM:
        return Code(f"({side.text})^2", Binding.POWER)
    if expr.op in _INFIX:
        sign, left_binding, right_binding = _INFIX[expr.op]
        left, right = expr.args
        if exact := _unconverted(right):
            right = exact
        else:
            left = _unconverted(left) or left
        return Code(code(left).at(left_binding) + sign + code(right).at(right_binding), left_binding)
    parts = [code(arg) for arg in expr.args]
    match expr.op:
        case FloatOp.FROM_INT:  # `approx` would evaluate all of its argument in floats
            return Code("1.*" + parts[0].at(Binding.JOIN), Binding.PRODUCT)
        case FloatOp.NEGATE:
            return Code("⁻" + parts[0].at(Binding.POWER), Binding.NEGATION)
        case FloatOp.POW:
            return Code(f"({parts[0].text})^{parts[1].at(Binding.ATOM)}", Binding.POWER)  # `2.^` is another operator
    text = _FORMS[expr.op].format(*(part.text for part in parts))
    return Code(text, Binding.POWER if expr.op is FloatOp.EXP else Binding.ATOM)


def _mixed_code(expr: Mixed, code: Callable[[Expr], Code]) -> Code:
    """A test of the kind has become a call by now. The other conversions are nothing to the calculator."""
    if expr.op is MixedOp.ADD and expr.args[0] == Mixed(MixedOp.OF_INT, (Int(0),)):
        return code(expr.args[1])
    if expr.op in ARITHMETIC:
        sign, left_binding, right_binding = _INFIX[FloatOp[expr.op.name]]
        return Code(code(expr.args[0]).at(left_binding) + sign + code(expr.args[1]).at(right_binding), left_binding)
    assert expr.op is not MixedOp.IS_INT
    return float_code(Real(FloatOp.FROM_INT, expr.args), code) if expr.op is MixedOp.TO_FLOAT else code(expr.args[0])


def _unconverted(expr: Expr) -> Expr | None:
    is_conversion = isinstance(expr, Real | Mixed) and expr.op in (FloatOp.FROM_INT, MixedOp.TO_FLOAT)
    return operands(expr)[0] if is_conversion else None
