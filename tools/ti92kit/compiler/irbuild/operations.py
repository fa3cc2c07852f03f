"""The typed tree's operations on numbers, strings and references, as IR expressions."""

from collections.abc import Callable
from functools import partial
from typing import Final

from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import FloatOp
from ti92kit.compiler.ir.numbers import MixedOp


def _is_outside(number: ir.Expr, least: ir.Expr, relation: ir.Relation, limit: ir.Expr) -> ir.Expr:
    return build.either(build.compare(ir.Relation.LT, number, least), build.compare(relation, number, limit))


def _shift_overflows(number: ir.Expr, count: ir.Expr) -> ir.Expr:
    if isinstance(count, ir.Int) and count.value >= 0:
        most = ir.INT.high >> count.value
        return _is_outside(number, ir.Int(~most if count.value < 32 else 0), ir.Relation.GT, ir.Int(most))
    shifted = build.binary(ir.Op.SHIFT_LEFT, number, count, wraps=True)
    return build.compare(ir.Relation.NE, build.binary(ir.Op.SHIFT_RIGHT, shifted, count), number)


def _quotient_overflows(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    equal = partial(build.compare, ir.Relation.EQ)
    return build.both(equal(right, ir.Int(-1)), equal(left, ir.Int(ir.INT.low)))


_LARGEST_COUNT: Final = 2**20
_CHECKED: Final = {"add": ir.Op.ADD, "sub": ir.Op.SUB, "mul": ir.Op.MUL}
_INTEGER: Final = _CHECKED | {
    "floordiv": ir.Op.FLOOR_DIV, "mod": ir.Op.MOD, "lshift": ir.Op.SHIFT_LEFT, "rshift": ir.Op.SHIFT_RIGHT,
    "and": ir.Op.AND, "or": ir.Op.OR, "xor": ir.Op.XOR,
}  # fmt: skip
_WRAPPING: Final = {"add": ir.Op.ADD, "sub": ir.Op.SUB, "multiply": ir.Op.MUL, "shift": ir.Op.SHIFT_LEFT}

OPERATIONS: Final[dict[str, Callable[..., ir.Expr]]] = {
    **{name: partial(build.binary, op) for name, op in _INTEGER.items()},
    **{f"overflows_{name}": partial(build.overflows, op) for name, op in _CHECKED.items()},
    **{f"wrapping_{name}": partial(build.binary, op, wraps=True) for name, op in _WRAPPING.items()},
    **{relation.name.lower(): partial(build.compare, relation) for relation in ir.Relation},
    **{f"float_{op.value}": partial(build.real, op) for op in FloatOp},
    **{f"mixed_{op.value}": partial(build.mixed, op) for op in MixedOp},
    **{op.value: partial(build.text, op) for op in ir.TextOp},
    "concatenate": build.concatenate,
    "text_length": partial(build.text, ir.TextOp.LENGTH),
    "overflows_lshift": _shift_overflows,
    "overflows_floordiv": _quotient_overflows,
    "to_float": partial(build.real, FloatOp.FROM_INT),
    "to_int": partial(build.real, FloatOp.TO_INT),
    "from_bool": lambda truth: build.select(truth, build.ONE, build.ZERO),
    "not_below": lambda number, least: build.within(number, ir.IntType(least.value, _LARGEST_COUNT)),
    "next_position": lambda position: build.add(position, build.ONE),
    "is_bad_index": lambda at, size: _is_outside(at, build.subtract(build.ZERO, size), ir.Relation.GE, size),
    "position_at": partial(build.binary, ir.Op.INDEX),
    "not": build.negate,
    "both": build.both,
    "either": build.either,
    "identity": heap.Identity,
    "freeze": lambda reference: reference,
}
