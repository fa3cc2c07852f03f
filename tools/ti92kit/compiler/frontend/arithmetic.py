"""The operators on numbers, with the checks of a checked build."""

import ast
import enum
import operator
from collections.abc import Callable
from typing import Any, Final

from ti92kit.compiler.frontend import faults, kinds, prelude
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import computed, kind_of, number, realise
from ti92kit.compiler.frontend.objects import Note, noted
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import Computed, Known, Operand, Value, bool_value, int_value
from ti92kit.compiler.ir import build, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Int, Op, Relation
from ti92kit.compiler.ir.typing import bounds

_OPS: Final[dict[type[ast.operator], Op]] = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUB,
    ast.Mult: Op.MUL,
    ast.FloorDiv: Op.FLOOR_DIV,
    ast.Mod: Op.MOD,
    ast.LShift: Op.SHIFT_LEFT,
    ast.RShift: Op.SHIFT_RIGHT,
    ast.BitAnd: Op.AND,
    ast.BitOr: Op.OR,
    ast.BitXor: Op.XOR,
}
_BITWISE: Final = (Op.AND, Op.OR, Op.XOR)
_LONGEST_FOLD: Final = 4096  # bits
_NOT_NEGATIVE: Final = ir.IntType(0, ir.INT.high)


def masked_sides(op: ast.operator, masked: bool, modulus: Operand | None) -> tuple[bool, bool]:
    """For each operand, whether only its low 32 bits can matter."""
    if isinstance(op, ast.BitAnd):
        return True, True
    if isinstance(op, ast.Mod):
        return _is_mask(modulus), False
    if isinstance(op, ast.LShift | ast.Pow):
        return masked, False
    passes = masked and isinstance(op, ast.Add | ast.Sub | ast.Mult | ast.BitOr | ast.BitXor)
    return passes, passes


def _is_mask(modulus: Operand | None) -> bool:
    value = modulus.value if isinstance(modulus, Known) else None
    return isinstance(value, int) and 0 < value <= 2**32 and value.bit_count() == 1


def calculate(fb: Builder, op: ast.operator, left: Operand, right: Operand, masked: bool) -> Operand:
    if isinstance(op, ast.Div):
        raise Rejected("`/` gives a float, and code with fixed storage has none", "write `//`, which rounds down")
    if isinstance(op, ast.MatMult):
        raise Rejected("`@` is not available with fixed storage", "write the loops out")
    if isinstance(left, Known) and isinstance(right, Known) and (folded := _fold(op, left.value, right.value)):
        return folded
    if kind_of(fb, left) == kind_of(fb, right) == kinds.BOOL and _OPS.get(type(op)) in _BITWISE:
        p, q = realise(fb, left).expr, realise(fb, right).expr
        if isinstance(op, ast.BitXor):
            return bool_value(build.compare(Relation.NE, p, q))
        return bool_value((build.both if isinstance(op, ast.BitAnd) else build.either)(p, q))
    left_masked, right_masked = masked_sides(op, masked, right)
    if isinstance(op, ast.Mod) and isinstance(right, Known) and left_masked and (not fits(right) or wraps(left)):
        return calculate(fb, ast.BitAnd(), left, Known(right.value - 1), False)
    if isinstance(op, ast.BitAnd) and not masked and not (fits(left) and fits(right)):
        return _and_wide(fb, *((left, right) if fits(left) else (right, left)))
    if masked and not (fits(left) and fits(right)):
        _note_wrap(fb, build.TRUE)
    a = _operand(fb, left, left_masked)
    b = _operand(fb, right, right_masked)
    if isinstance(op, ast.Pow):
        return int_value(computed(_power(fb, a, b, masked), a, b))
    if _OPS[type(op)] in _BITWISE and kinds.BOOL in (kind_of(fb, left), kind_of(fb, right)):
        for side in (a, b):  # refused if the int may hold a bool too, since the result is then one
            fb.keep(noted(side, Note.PRINTED, bounds(side)))
        a, b = (computed(side, side) for side in (a, b))
    return int_value(computed(apply(fb, _OPS[type(op)], a, b, masked), a, b))


def _and_wide(fb: Builder, operand: Operand, mask: Operand) -> Operand:
    """The mask is a constant past 32 bits, and a negative number would bring its high bits into the result."""
    assert isinstance(mask, Known)
    value = fb.in_range(number(fb, operand), _NOT_NEGATIVE, faults.OVERFLOW)
    return int_value(computed(build.binary(Op.AND, value, Int(mask.value & ir.INT.high)), value))


def fits(operand: Operand) -> bool:
    return not isinstance(operand, Known) or not isinstance(operand.value, int) or -(2**31) <= operand.value < 2**31


def wraps(operand: Operand) -> bool:
    """Whether the operand is plainly cut to 32 bits."""
    parts = operand.parts if isinstance(operand, Value) else ()
    return any(isinstance(part, ir.Binary) and part.wraps for part in parts)


def _operand(fb: Builder, operand: Operand, masked: bool) -> Expr:
    if masked and isinstance(operand, Known) and isinstance(operand.value, int):
        return Int(build.wrapped(operand.value))
    return number(fb, operand)


def _fold(op: ast.operator, a: object, b: object) -> Known | None:
    """Python's own answer, which may pass 32 bits on the way to a constant that fits."""
    if not (isinstance(a, int) and isinstance(b, int)):
        return None
    if isinstance(op, ast.Pow | ast.LShift) and (b < 0 or b * max(1, a.bit_length()) > _LONGEST_FOLD):
        return None
    special: dict[type, Callable[[Any, Any], int]] = {ast.Pow: operator.pow, ast.LShift: operator.lshift}
    try:
        return Computed((special.get(type(op)) or build.OPERATIONS[_OPS[type(op)]])(a, b))
    except (ZeroDivisionError, ValueError):
        return None


def apply(fb: Builder, op: Op, a: Expr, b: Expr, masked: bool = False) -> Expr:
    may_wrap = op in (Op.ADD, Op.SUB, Op.MUL, Op.SHIFT_LEFT)
    if op in (Op.SHIFT_LEFT, Op.SHIFT_RIGHT):
        b = fb.in_range(b, _NOT_NEGATIVE, "ValueError: negative shift count")
    elif op in (Op.FLOOR_DIV, Op.MOD):
        b = divisor(fb, op, b)
    is_cut = masked and may_wrap
    is_watched = fb.wrapped is not None if is_cut else fb.checked
    if is_watched and not intervals.contains(ir.INT, intervals.exact(op, bounds(a), bounds(b))):
        a, b = fb.reuse(a), fb.reuse(b)
        if is_cut:
            _note_wrap(fb, _overflows(op, a, b))
        else:
            fb.fail_if(_overflows(op, a, b), faults.OVERFLOW)
    return build.binary(op, a, b, is_cut)


def divisor(fb: Builder, op: Op, value: Expr) -> Expr:
    if fb.checked:
        value = fb.reuse(value)
        reason = faults.ZERO_MODULUS if op is Op.MOD else faults.ZERO_DIVISOR
        fb.fail_if(build.compare(Relation.EQ, value, build.ZERO), reason)
    return value


def _note_wrap(fb: Builder, loses_bits: Expr) -> None:
    if fb.wrapped:
        fb.emit(ir.Assign, fb.wrapped, build.either(fb.wrapped, loses_bits))


def _overflows(op: Op, a: Expr, b: Expr) -> Expr:
    if op is Op.FLOOR_DIV:
        return build.both(build.compare(Relation.EQ, b, Int(-1)), build.compare(Relation.EQ, a, Int(ir.INT.low)))
    if op is Op.SHIFT_LEFT and isinstance(a, Int) and a.value > 0:
        return build.compare(Relation.GT, b, Int(31 - a.value.bit_length()))
    if op is Op.SHIFT_LEFT:
        return build.compare(Relation.NE, build.binary(Op.SHIFT_RIGHT, build.binary(op, a, b, wraps=True), b), a)
    return build.overflows(op, a, b)


def _power(fb: Builder, base: Expr, exponent: Expr, masked: bool) -> Expr:
    exponent = fb.in_range(exponent, _NOT_NEGATIVE, "ValueError: a negative power gives a float")
    if base == Int(2):
        return apply(fb, Op.SHIFT_LEFT, build.ONE, exponent, masked)
    if isinstance(exponent, Int) and 0 <= exponent.value <= 3:
        base = fb.reuse(base)
        result: Expr = build.ONE
        for _ in range(exponent.value):
            result = apply(fb, Op.MUL, result, base, masked)
        return result
    if masked and fb.wrapped:
        base, exponent = fb.reuse(base), fb.reuse(exponent)
        _note_wrap(fb, fb.program.call_support(fb, prelude.power_overflows, base, exponent))
    return fb.program.call_support(fb, prelude.masked_power if masked else prelude.power, base, exponent)


def unary(fb: Builder, op: ast.unaryop, operand: Operand, masked: bool) -> Operand:
    if isinstance(operand, Known) and isinstance(operand.value, enum.Flag) and isinstance(op, ast.Invert):
        return Known(~operand.value)
    if isinstance(operand, Known) and isinstance(operand.value, int):
        value = int(operand.value)
        return Known(-value if isinstance(op, ast.USub) else ~value if isinstance(op, ast.Invert) else value)
    a = number(fb, operand)
    if isinstance(op, ast.USub):
        return int_value(apply(fb, Op.SUB, build.ZERO, a, masked))
    return int_value(build.subtract(Int(-1), a) if isinstance(op, ast.Invert) else computed(a, a))


def absolute(fb: Builder, a: Expr) -> Expr:
    a = fb.in_range(a, ir.IntType(-ir.INT.high, ir.INT.high), faults.OVERFLOW)
    return computed(build.absolute(a), a)
