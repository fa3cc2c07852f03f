"""How large an integer can get, from the magnitudes of all that flows into it."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import ceil

from ti92kit.compiler.ir import floats
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Op
from ti92kit.compiler.ir.numbers import Mixed
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import operands
from ti92kit.compiler.optimise.flows import Bound, Flows, first_values, fixed, larger
from ti92kit.compiler.targets.basic.nodes import Builtin
from ti92kit.compiler.targets.basic.runtime.routines import MOST_DIGITS

CHECKED = 10**MOST_DIGITS
LARGEST = 2**2039
MOST_STEPS = 2**32  # a year of the calculator's statements
_LARGEST_DOUBLE = 2**1025  # the library converts no larger float to an int
_STEEP = Fraction(2)  # any gain above 1 will do


def magnitude_of(expr: ir.Expr) -> int:
    span = bounds(expr)
    return max(span.high, -span.low)


def is_int(expr: ir.Expr) -> bool:
    return isinstance(type_of(expr), ir.IntType)


def is_unbounded(expr: ir.Expr) -> bool:
    return isinstance(expr, Builtin)


def _is_among_operands(expr: ir.Expr) -> bool:
    """Whether it is no larger than the largest of them."""
    return isinstance(expr, ir.Abs | ir.Within | ir.Select) or (isinstance(expr, Builtin) and expr.name == "gcd")


class Magnitudes:
    """A subclass solves each group in turn."""

    narrow: int  # a type with less than this is bound enough

    def __init__(self, flows: Flows) -> None:
        self.flows = flows
        self.solved: dict[Hashable, int] = {}

    def groups(self) -> list[list[Hashable]]:
        return self.flows.groups(ir.IntType, self.inputs)

    def starts(self, group: list[Hashable]) -> list[int]:
        results = [self.solved.get(result, 0) for holder in group for result in self.flows.results.get(holder, ())]
        return results + [abs(value) for value in first_values(group) if type(value) is int]

    def inputs(self, expr: ir.Expr) -> Iterator[Hashable]:
        """The holders on which the magnitude depends."""
        if not is_int(expr) or magnitude_of(expr) < self.narrow:
            return
        if (holder := self.flows.holder(expr)) is not None:
            yield holder
        elif isinstance(expr, ir.Binary) or _is_among_operands(expr):
            for part in operands(expr)[isinstance(expr, ir.Select) :]:
                yield from self.inputs(part)

    def unknown(self, expr: ir.Expr) -> int:
        """The magnitude of what nothing flows into."""
        return magnitude_of(expr)

    def bound(self, expr: ir.Expr) -> Bound:
        """Of the expression as it will be, once the checks inside it are made."""
        found = self.unchecked_bound(expr)
        return fixed(CHECKED) if not found.gain and found.rest > LARGEST else found

    def unchecked_bound(self, expr: ir.Expr) -> Bound:
        magnitude = magnitude_of(expr)
        if magnitude < self.narrow or isinstance(expr, ir.Int):
            return fixed(magnitude)
        if (holder := self.flows.holder(expr)) in self.flows.kinds:
            return fixed(self.solved[holder]) if holder in self.solved else Bound(Fraction(1), 0)
        if isinstance(expr, Mixed):  # an int is checked on becoming such a number, and then grows only by small steps
            return fixed(2 * CHECKED)
        if isinstance(expr, ir.Binary) and not expr.wraps:
            return self.binary(expr, self.bound(expr.left), self.bound(expr.right))
        if _is_among_operands(expr):
            return larger([self.bound(part) for part in operands(expr)[isinstance(expr, ir.Select) :]])
        if isinstance(expr, floats.Real):
            return fixed(_LARGEST_DOUBLE)
        return fixed(LARGEST + 1 if is_unbounded(expr) else self.unknown(expr))

    def binary(self, expr: ir.Binary, a: Bound, b: Bound) -> Bound:
        match expr.op:
            case Op.ADD | Op.SUB | Op.INDEX:
                return Bound(a.gain + b.gain, a.rest + b.rest)
            case Op.MUL | Op.SHIFT_LEFT:
                if b.gain and (a.gain or expr.op is Op.SHIFT_LEFT):
                    return Bound(_STEEP * LARGEST, 0)
                if expr.op is Op.SHIFT_LEFT:
                    b = fixed(1 << min(b.rest, LARGEST.bit_length()))
                return Bound(a.gain * b.rest + b.gain * max(1, a.rest), a.rest * b.rest)
            case Op.FLOOR_DIV | Op.SHIFT_RIGHT:
                least = max(0, bounds(expr.right).low)
                divisor = max(1, least) if expr.op is Op.FLOOR_DIV else 1 << min(least, 64)
                rounds_outward = a.gain > 0 and divisor > 1 and bounds(expr.left).low < 0
                return Bound(a.gain / divisor, ceil(Fraction(a.rest, divisor)) + rounds_outward)
            case Op.MOD:
                return b
            case Op.MIN | Op.MAX:
                return larger([a, b])
        return Bound(a.gain + b.gain, a.rest + b.rest + 1)
