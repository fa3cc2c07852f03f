"""Check the integers that could outgrow the calculator's, which would silently turn into floats.

total = total + step                 total = total + step
product = product * n         =>     product = limit(product * n)

A check costs three statements' time, so each variable gets a bound on its magnitude, from the bounds of all that flows
into it. A variable that feeds itself without being multiplied grows by its increments, and only so many of those fit
in a lifetime.
"""

from collections.abc import Hashable

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import floats
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Op
from ti92kit.compiler.ir.numbers import Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import expressions, map_operands, operands, replace_operands
from ti92kit.compiler.optimise.flows import Flow, Flows, fixed
from ti92kit.compiler.targets.basic.library import Library
from ti92kit.compiler.targets.basic.runtime.routines import LIMIT
from ti92kit.compiler.targets.basic.sizes.magnitudes import (
    CHECKED,
    LARGEST,
    MOST_STEPS,
    Magnitudes,
    is_int,
    is_unbounded,
    magnitude_of,
)

_WORD = 2**32


def check_digits(context: Context, library: Library) -> None:
    checker = _Checker(Flows(context), library)
    for group in checker.groups():
        checker.solve(group)
    for _, stmt in context.everything():
        checker.rewrite(stmt)


class _Checker(Magnitudes):
    narrow = _WORD**8

    def __init__(self, flows: Flows, library: Library) -> None:
        super().__init__(flows)
        self.library = library
        self.checked: set[Flow] = set()

    def unknown(self, expr: ir.Expr) -> int:
        return _WORD

    def solve(self, group: list[Hashable]) -> None:
        starts, steps = [_WORD, *self.starts(group)], [0]
        most = self.flows.largest(group, starts, self.bound, MOST_STEPS)
        if most is None or most > LARGEST // 2:
            for flow in self.flows.feeding(group):
                gain, rest = self.bound(flow.value)
                if gain > 1 or (gain and rest * MOST_STEPS > LARGEST // 2) or rest > LARGEST // 2:
                    self.checked.add(flow)
                    gain, rest = fixed(CHECKED)
                (steps if gain else starts).append(rest)
            most = max(starts) + MOST_STEPS * max(steps)
        self.solved.update(dict.fromkeys(group, most))

    def rewrite(self, stmt: ir.Stmt) -> None:
        positions = iter(range(len(operands(stmt))))

        def change(expr: ir.Expr) -> ir.Expr:
            is_stored_with_check = Flow(stmt, next(positions)) in self.checked
            if not is_stored_with_check and not any(map(_may_grow, expressions(expr))):
                return expr
            return self.limited(expr, is_stored_with_check)

        replace_operands(stmt, change)

    def limited(self, expr: ir.Expr, surely: bool = False) -> ir.Expr:
        if surely and isinstance(expr, ir.Select):
            sides = (self.limited(side, self.bound(side).rest > CHECKED) for side in (expr.if_true, expr.if_false))
            return ir.Select(self.limited(expr.condition), *sides)
        new = map_operands(expr, self.limited)
        if isinstance(new, ir.Binary) and new.wraps and new.op is Op.MUL:
            return map_operands(new, _low_word)
        if isinstance(expr, Mixed) and expr.op is MixedOp.OF_INT and self.bound(expr.args[0]).rest > CHECKED:
            return map_operands(new, lambda value: self.library.apply(LIMIT, [value], bounds(value)))
        if surely or (_may_grow(expr) and is_int(expr) and self.unchecked_bound(expr).rest > LARGEST):
            value = floats.Float(float("inf")) if isinstance(new, ir.Int) else new
            return self.library.apply(LIMIT, [value], bounds(expr))
        return new


def _may_grow(expr: ir.Expr) -> bool:
    is_huge = isinstance(expr, ir.Int) and abs(expr.value) > LARGEST
    return isinstance(expr, ir.Binary | Mixed) or is_unbounded(expr) or is_huge


def _low_word(expr: ir.Expr) -> ir.Expr:
    return expr if magnitude_of(expr) < _Checker.narrow else ir.Binary(Op.MOD, expr, ir.Int(_WORD))
