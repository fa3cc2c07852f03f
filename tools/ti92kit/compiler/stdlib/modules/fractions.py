"""`fractions`. Common factors are taken out before each product, so that native ints go as far as they can."""

import fractions
import math
import operator
import sys
from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import as_index, cannot
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import stands_for

_IS_NEWER: Final = sys.version_info >= (3, 12)  # the Python that builds the program


def _arithmetic(exact: Any, inexact: Any) -> tuple[Any, Any]:
    """An operator's method, and its reflection."""

    def forward(self: Any, other: Any) -> Any:
        if isinstance(other, (int, Long, Fraction)):
            return exact(self, _exactly(other))
        return inexact(float(self), other) if isinstance(other, (float, complex)) else NotImplemented

    def reflected(self: Any, other: Any) -> Any:
        if isinstance(other, (int, Long)):
            return exact(_exactly(other), self)
        return inexact(other, float(self)) if isinstance(other, (float, complex)) else NotImplemented

    return forward, reflected


def _comparison(holds: Any) -> Any:
    def compare(self: Any, other: Any) -> Any:
        if isinstance(other, (int, Long, Fraction)):
            return holds(_order(self, _exactly(other)), 0)
        if not isinstance(other, float):
            return NotImplemented
        if float(self) == other and not self._is_binary():
            cannot("order a fraction and the float that is nearest to it")
        return holds(float(self), other)

    return compare


def _exactly(number: Any) -> Any:
    return number if isinstance(number, Fraction) else Fraction(as_index(number), 1)


def _reduced(top: int, bottom: int) -> "Fraction":
    if bottom == 0:
        raise ZeroDivisionError("Fraction(" + str(top) + ", 0)")
    common = math.gcd(top, bottom) * (1 if bottom > 0 else -1)
    return Fraction(top // common, bottom // common)


def _sum(left: Any, right: Any) -> Any:
    common = math.gcd(left.denominator, right.denominator)
    top = left.numerator * (right.denominator // common) + right.numerator * (left.denominator // common)
    shared = math.gcd(top, common)
    return Fraction(top // shared, left.denominator // common * (right.denominator // shared))


def _difference(left: Any, right: Any) -> Any:
    return _sum(left, -right)


def _product(left: Any, right: Any) -> Any:
    first, second = math.gcd(left.numerator, right.denominator), math.gcd(right.numerator, left.denominator)
    top = left.numerator // first * (right.numerator // second)
    return Fraction(top, left.denominator // second * (right.denominator // first))


def _quotient(left: Any, right: Any) -> Any:
    if right.numerator == 0:
        raise ZeroDivisionError("Fraction(" + str((left.numerator > 0) - (left.numerator < 0)) + ", 0)")
    return _product(left, _reduced(right.denominator, right.numerator))


def _floor_quotient(left: Any, right: Any) -> Any:
    return left.numerator * right.denominator // (left.denominator * right.numerator)


def _remainder(left: Any, right: Any) -> Any:
    top = left.numerator * right.denominator % (right.numerator * left.denominator)
    return _reduced(top, left.denominator * right.denominator)


def _quotient_and_remainder(left: Any, right: Any) -> Any:
    return _floor_quotient(left, right), _remainder(left, right)


def _order(left: Any, right: Any) -> int:
    """-1, 0 or 1. By continued fractions, which need no products."""
    a, b, c, d = left.numerator, left.denominator, right.numerator, right.denominator
    while a // b == c // d:
        a, c = a % b, c % d
        if a == 0 or c == 0:
            return int(a > 0) - int(c > 0)
        a, b, c, d = d, c, b, a
    return 1 if a // b > c // d else -1


class _Terms(NamedTuple):
    numerator: int
    denominator: int


@stands_for(fractions.Fraction)
class Fraction(_Terms):
    @staticmethod
    def _from(original: fractions.Fraction) -> "Fraction":
        return Fraction(original.numerator, original.denominator)

    __add__, __radd__ = _arithmetic(_sum, operator.add)
    __sub__, __rsub__ = _arithmetic(_difference, operator.sub)
    __mul__, __rmul__ = _arithmetic(_product, operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(_quotient, operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(_floor_quotient, operator.floordiv)
    __mod__, __rmod__ = _arithmetic(_remainder, operator.mod)
    __divmod__, __rdivmod__ = _arithmetic(_quotient_and_remainder, divmod)
    __lt__, __le__, __gt__, __ge__ = map(_comparison, (operator.lt, operator.le, operator.gt, operator.ge))

    def __pow__(self, exponent: Any) -> Any:
        if isinstance(exponent, Fraction):
            return self**exponent.numerator if exponent.denominator == 1 else float(self) ** float(exponent)
        if isinstance(exponent, (int, Long)):
            times = as_index(exponent)
            top, bottom = self.numerator ** abs(times), self.denominator ** abs(times)
            return Fraction(top, bottom) if times >= 0 else _reduced(bottom, top)
        return float(self) ** exponent if isinstance(exponent, (float, complex)) else NotImplemented

    def __rpow__(self, base: Any) -> Any:
        if self.denominator == 1 and self.numerator >= 0:
            return base**self.numerator
        if isinstance(base, (int, Long)):
            return _exactly(base) ** self
        return base**self.numerator if self.denominator == 1 else base ** float(self)

    def _is_binary(self) -> bool:
        """As every float is."""
        rest = self.denominator
        while rest % 2 == 0:
            rest //= 2
        return rest == 1

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, (int, Long, Fraction)):
            top, bottom = (other.numerator, other.denominator) if isinstance(other, Fraction) else (other, 1)
            return self.numerator == top and self.denominator == bottom
        return other == float(self) and self._is_binary() if isinstance(other, (float, complex)) else NotImplemented

    def __hash__(self) -> int:
        return self.numerator.__hash__() if self.denominator == 1 else float(self).__hash__()

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __neg__(self) -> "Fraction":
        return Fraction(-self.numerator, self.denominator)

    def __abs__(self) -> "Fraction":
        return Fraction(abs(self.numerator), self.denominator)

    def __pos__(self) -> "Fraction":
        return self

    conjugate = __copy__ = __pos__
    real = property(__pos__)
    imag = property(lambda self: 0)

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __floor__(self) -> int:
        return self.numerator // self.denominator

    def __ceil__(self) -> int:
        return -(-self.numerator // self.denominator)

    def __int__(self) -> int:
        return self.__ceil__() if self.numerator < 0 else self.__floor__()

    __trunc__ = __int__

    def __round__(self, places: Any = None) -> Any:
        if places is not None:
            scale = Fraction(10, 1) ** places
            return round(self * scale) / scale
        whole, rest = divmod(self.numerator, self.denominator)
        return whole + (rest > self.denominator - rest or (rest == self.denominator - rest and whole % 2 == 1))

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.numerator, self.denominator

    def limit_denominator(self, max_denominator: int = 1_000_000) -> "Fraction":
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self.denominator <= max_denominator:
            return self
        earlier, last, top, bottom = Fraction(0, 1), Fraction(1, 0), self.numerator, self.denominator
        while (below := earlier.denominator + top // bottom * last.denominator) <= max_denominator:
            earlier, last = last, Fraction(earlier.numerator + top // bottom * last.numerator, below)
            top, bottom = bottom, top % bottom
        steps = (max_denominator - earlier.denominator) // last.denominator
        other = Fraction(earlier.numerator + steps * last.numerator, earlier.denominator + steps * last.denominator)
        return last if bottom <= self.denominator // (2 * other.denominator) else other

    def __str__(self) -> str:
        return str(self.numerator) + ("" if self.denominator == 1 else "/" + str(self.denominator))

    def __repr__(self) -> str:
        return "Fraction(" + str(self.numerator) + ", " + str(self.denominator) + ")"

    def __format__(self, spec: str) -> str:
        if spec and _IS_NEWER:
            cannot("format a Fraction; format its str or its float")
        if spec:
            raise TypeError("unsupported format string passed to Fraction.__format__")
        return str(self)


@stands_for(fractions.Fraction)
def make_fraction(numerator: Any = 0, denominator: Any = None) -> Any:
    if denominator is not None:
        if isinstance(numerator, (int, Long)) and isinstance(denominator, (int, Long)):
            return _reduced(as_index(numerator), as_index(denominator))
        if not (isinstance(numerator, (int, Long, Fraction)) and isinstance(denominator, (int, Long, Fraction))):
            raise TypeError("both arguments should be Rational instances")
        return _exactly(numerator) / denominator
    if isinstance(numerator, float):
        top, bottom = numerator.as_integer_ratio()
        return Fraction(top, bottom)
    if isinstance(numerator, str):
        return _parsed(numerator)
    if not isinstance(numerator, (int, Long, Fraction)):
        raise TypeError("argument should be a string or a Rational instance")
    return _exactly(numerator)


def _is_number(text: str, signs: str = "") -> bool:
    digits = text[1:] if text and text[0] in signs else text
    return all(run.isdecimal() for run in digits.split("_"))


def _parsed(text: str) -> Any:
    top, slash, bottom = text.strip().partition("/")
    if _IS_NEWER:
        top, bottom = top.rstrip(), bottom.lstrip()
    if slash and _is_number(top, "+-") and _is_number(bottom):
        return _reduced(int(top), int(bottom))
    top, mark, exponent = top.replace("E", "e").partition("e")
    sign = -1 if top.startswith("-") else 1
    whole, _, places = (top[1:] if sign < 0 or top.startswith("+") else top).partition(".")
    is_decimal = all(_is_number(part) for part in (whole, places) if part) and whole + places != ""
    if slash or not is_decimal or (mark and not _is_number(exponent, "+-")):
        raise ValueError("Invalid literal for Fraction: " + repr(text))
    places = places.replace("_", "").rstrip("0")
    return sign * int("0" + whole + places) * Fraction(10, 1) ** (int(exponent or "0") - len(places))
