"""Interval arithmetic: the range of a result, from the ranges of its operands.

An int has 32 bits, except in a heap program for TI-BASIC, which has the calculator's exact integers. All work on such
a program is done under `exact_integers`. There a variable or slot of type `INT` may hold any of them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Final

from ti92kit.compiler.ir.nodes import INT, IntType, Op, Relation

EXACT: Final = IntType(-(2**2040), 2**2040)  # the calculator keeps an integer in at most 255 bytes
_ENDLESS = 2**1900  # a bound this far out stands for none: a larger result stops the program only if it is computed


@dataclass(frozen=True, slots=True)
class _Word(IntType):
    """Unlike `INT`, this always means 32 bits."""


_limits = ContextVar("limits", default=INT)


@contextmanager
def exact_integers(wanted: bool = True) -> Iterator[None]:
    token = _limits.set(EXACT if wanted else INT)
    try:
        yield
    finally:
        _limits.reset(token)


def limits() -> IntType:
    """The range of all ints."""
    return _limits.get()


def declared(kind: IntType) -> IntType:
    """The values that something declared with this type may hold."""
    if kind.high != INT.high or kind.low != INT.low:
        return kind
    return INT if isinstance(kind, _Word) else limits()


def as_type(values: IntType) -> IntType:
    """The type to declare for a range: the opposite of `declared`."""
    return INT if values == limits() else _Word(INT.low, INT.high) if values == INT else values


def contains(outer: IntType, inner: IntType) -> bool:
    return outer.low <= inner.low and inner.high <= outer.high


def join(a: IntType, b: IntType) -> IntType:
    return IntType(min(a.low, b.low), max(a.high, b.high))


def clamp(value: IntType, promise: IntType) -> IntType:
    """The part of `value` that keeps the promise; the nearest end of `promise` if none does."""
    return IntType(min(max(value.low, promise.low), promise.high), max(min(value.high, promise.high), promise.low))


def absolute(a: IntType) -> IntType:
    return clamp(IntType(max(a.low, -a.high, 0), max(-a.low, a.high)), limits())


def binary(op: Op, a: IntType, b: IntType, wraps: bool = False) -> IntType:
    result = exact(op, a, b)
    if contains(INT, result) and (limits() is INT or op not in (Op.FLOOR_DIV, Op.SHIFT_RIGHT)):
        return result
    if wraps or limits() is INT:
        return INT if wraps else clamp(result, INT)
    if op in (Op.FLOOR_DIV, Op.SHIFT_RIGHT) and max(a.high, -a.low) >= _ENDLESS:
        result = join(result, a if b.low >= 0 else EXACT)
    low = EXACT.low if result.low <= -_ENDLESS else min(result.low, _ENDLESS)
    return IntType(low, EXACT.high if result.high >= _ENDLESS else max(result.high, -_ENDLESS))


def exact(op: Op, a: IntType, b: IntType) -> IntType:
    """The range before any cut. Beyond the `limits` it only shows that the result may overflow."""
    match op:
        case Op.ADD:
            return IntType(a.low + b.low, a.high + b.high)
        case Op.SUB:
            return IntType(a.low - b.high, a.high - b.low)
        case Op.MUL:
            return _span([x * y for x in (a.low, a.high) for y in (b.low, b.high)])
        case Op.FLOOR_DIV:
            divisors = [y for y in (b.low, b.high, -1, 1) if y and b.low <= y <= b.high] or [1]
            return _span([x // y for x in (a.low, a.high) for y in divisors])
        case Op.MOD:
            if a.low >= 0 and b.low >= 0:
                return a if a.high < b.low else IntType(0, max(0, min(a.high, b.high - 1)))
            return IntType(min(0, b.low + 1), max(0, b.high - 1))
        case Op.SHIFT_LEFT | Op.SHIFT_RIGHT:
            beyond = limits().high.bit_length() + 9  # any shift this long already leaves the limits
            counts = [min(max(count, 0), beyond) for count in (b.low, b.high)]
            return _span([x << n if op is Op.SHIFT_LEFT else x >> n for x in (a.low, a.high) for n in counts])
        case Op.MIN:
            return IntType(min(a.low, b.low), min(a.high, b.high))
        case Op.MAX:
            return IntType(max(a.low, b.low), max(a.high, b.high))
        case Op.INDEX:
            last = max(0, b.high - 1)
            return clamp(a, IntType(0, last)) if a.low >= 0 else IntType(0, last)
        case Op.AND if a.low >= 0 or b.low >= 0:
            return IntType(0, min(side.high for side in (a, b) if side.low >= 0))
        case _:
            bits = max((~n if n < 0 else n).bit_length() for n in (a.low, a.high, b.low, b.high))
            return IntType(0 if a.low >= 0 and b.low >= 0 else -(1 << bits), (1 << bits) - 1)


def decide(relation: Relation, a: IntType, b: IntType) -> bool | None:
    """The comparison's answer, if the ranges settle it."""
    match relation:
        case Relation.LT:
            return True if a.high < b.low else False if a.low >= b.high else None
        case Relation.LE:
            return True if a.high <= b.low else False if a.low > b.high else None
        case Relation.GT:
            return decide(Relation.LT, b, a)
        case Relation.GE:
            return decide(Relation.LE, b, a)
        case _:
            if a.high < b.low or b.high < a.low:
                return relation is Relation.NE
            return relation is Relation.EQ if a.low == a.high == b.low == b.high else None


def _span(values: list[int]) -> IntType:
    return IntType(min(values), max(values))


def progression(values: Sequence[object]) -> tuple[int, int] | None:
    """The first value and the step, if they are two or more ints in equal steps, too small for those to overflow."""
    numbers = [value for value in values if type(value) is int and abs(value) < 2**24]
    if len(numbers) < max(2, len(values)):
        return None
    first, step = numbers[0], numbers[1] - numbers[0]
    return (first, step) if numbers == [first + step * place for place in range(len(numbers))] else None
