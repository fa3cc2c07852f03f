"""Bound floats, so that those which cannot come near infinity are not tested for it, and are known to print short.

for mark in [7.5, 9.0]:                      for mark in [7.5, 9.0]:
    square = mark * mark            =>           total = total + mark * mark
    if square > 1.8e308: fail()
    total = total + square
"""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction

from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import Float, FloatOp, Real
from ti92kit.compiler.ir.nodes import Relation
from ti92kit.compiler.ir.numbers import ARITHMETIC, Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import map_operands, operands, replace_operands
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.flows import Bound, Flows, fixed, larger
from ti92kit.compiler.targets.basic.sizes.magnitudes import MOST_STEPS, magnitude_of

_HUGE = 10**300  # from here on a float may be any, or infinite
_GIVEN = {"random_float": 1}  # the most that a primitive gives
_SHORT_INT = 10**30
_ANGLES = (FloatOp.SIN, FloatOp.COS, FloatOp.TANH, FloatOp.ASIN, FloatOp.ACOS, FloatOp.ATAN, FloatOp.ATAN2)
_SIGN_AND_POINT = 3  # characters, with one for a digit that rounding adds


def bound_reals(flows: Flows) -> None:
    reals = _Reals(flows)
    groups = flows.groups(ir.FloatType, reals.inputs)
    for group in groups:
        reals.solve(group)
    for _, stmt in flows.context.everything() if groups else ():
        replace_operands(stmt, reals.settled)
        match stmt:
            case ir.Primitive("float_fixed", [number, places], [text]) if (most := reals.most(number)) < _HUGE:
                if text not in flows.into and text not in flows.results and len(flows.primitives[text]) == 1:
                    text.type = ir.StrType(len(str(most)) + bounds(places).high + _SIGN_AND_POINT)


def _scaled(bound: Bound, factor: Fraction) -> Bound:
    return Bound(bound.gain * factor, math.ceil(bound.rest * factor))


class _Reals:
    def __init__(self, flows: Flows) -> None:
        self.flows = flows
        self.solved: dict[Hashable, int] = {}
        self.solving: set[Hashable] = set()

    def inputs(self, expr: ir.Expr) -> Iterator[Hashable]:
        if (holder := self.flows.holder(expr)) is not None:
            yield holder
        else:
            for part in operands(expr):
                yield from self.inputs(part) if type_of(part) == ir.FLOAT or isinstance(part, Mixed) else ()

    def solve(self, group: list[Hashable]) -> None:
        flows, self.solving = self.flows, set(group)
        results = (result for holder in group for result in flows.results.get(holder, ()))
        starts = [self.solved.get(result, _HUGE) for result in results if result not in self.solving]
        starts += [_GIVEN.get(name, _HUGE) for holder in group for name in flows.primitives.get(holder, ())]
        is_given = any(holder in flows.context.pinned or isinstance(holder, ir.Column) for holder in group)
        most = None if is_given else flows.largest(group, starts, self.bound, MOST_STEPS)
        self.solved.update(dict.fromkeys(group, _HUGE if most is None else min(most, _HUGE)))
        self.solving = set()

    def most(self, expr: ir.Expr) -> int:
        return self.bound(expr).rest

    def bound(self, expr: ir.Expr) -> Bound:
        if type_of(expr) != ir.FLOAT:
            return fixed(_HUGE)
        if (holder := self.flows.holder(expr)) is not None:
            return Bound(Fraction(1), 0) if holder in self.solving else fixed(self.solved.get(holder, _HUGE))
        match expr:
            case Float(value) if abs(value) < _HUGE:
                return fixed(math.ceil(abs(value)))
            case ir.Select(_, if_true, if_false):
                return larger([self.bound(if_true), self.bound(if_false)])
            case Real(FloatOp.FROM_INT, (Mixed(MixedOp.AS_INT, (number,)),)) | Mixed(
                MixedOp.TO_FLOAT | MixedOp.COMPARED, (number,)
            ):
                return self.bound(number)
            case Mixed(op, args) if op in ARITHMETIC:
                return self.bound(Real(FloatOp(op.value), args))
            case Real(FloatOp.FROM_INT, (number,)) | Mixed(MixedOp.OF_INT, (number,)):
                return fixed(min(magnitude_of(number), _HUGE))
            case Real(op) if op in _ANGLES:
                return fixed(4)
            case Real(op, args):
                parts = [self.bound(arg) for arg in args]
                found = self.operation(op, args, parts) if all(part.rest < _HUGE for part in parts) else None
                return found if found and found.rest < _HUGE else fixed(_HUGE)
        return fixed(_HUGE)

    @staticmethod
    def operation(op: FloatOp, args: tuple[ir.Expr, ...], parts: list[Bound]) -> Bound | None:
        a, b = parts[0], parts[-1]
        match op, args:
            case FloatOp.ADD | FloatOp.SUB | FloatOp.HYPOT, _:
                return Bound(a.gain + b.gain, a.rest + b.rest)
            case FloatOp.MUL, _ if not (a.gain and b.gain):
                return Bound(a.gain * b.rest + b.gain * a.rest, a.rest * b.rest)
            case FloatOp.DIV, (_, Float(divisor)) if divisor:
                return _scaled(a, 1 / abs(Fraction(divisor)))
            case FloatOp.DIV, (_, Real(FloatOp.FROM_INT)):
                return a
            case FloatOp.SQRT, _ if not a.gain:
                return fixed(math.isqrt(a.rest) + 1)
            case FloatOp.NEGATE | FloatOp.ABS | FloatOp.FMOD | FloatOp.FLOOR | FloatOp.SQRT, _:
                return Bound(a.gain, a.rest + (op in (FloatOp.FLOOR, FloatOp.SQRT)))
        return None

    def settled(self, expr: ir.Expr) -> ir.Expr:
        new = map_operands(expr, self.settled)
        match new:
            case ir.Compare(relation, number, Float(limit)) if limit > 1e304 and self.most(number) < _HUGE:
                return ir.Bool(relation in (Relation.LT, Relation.LE, Relation.NE))
            case Real(FloatOp.TO_INT, (number,)) if (most := self.most(number)) < _SHORT_INT:
                return build.within(new, ir.IntType(-2 * most, 2 * most))  # with room for errors of rounding
        return new if new is expr else simplify(new)
