"""`math`. The target's functions take only finite numbers within their domains, so the rest is settled here."""

import math
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib.arguments import Index, Omittable
from ti92kit.compiler.stdlib.float_text import is_finite
from ti92kit.compiler.stdlib.floats import as_float, is_fraction, not_a_number, unchecked_power, with_sign
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    delete,
    has_shape,
    is_basic,
    item,
    length,
    plain,
    real,
    set_item,
    type_name,
)
from ti92kit.compiler.stdlib.registry import stands_for

_RADIANS_PER_DEGREE: Final = math.pi / 180
_DEGREES_PER_RADIAN: Final = 180 / math.pi
_QUARTER_TURN: Final = math.pi / 2


def _outside_domain() -> NoReturn:
    raise ValueError("math domain error")


def _only_nan(number: float) -> float:
    """For an argument outside the domain. A NaN passes through every function."""
    if is_basic() or number == number:
        _outside_domain()
    return number


def _in_range(result: float) -> float:
    if not is_finite(result):
        raise OverflowError("math range error")
    return result


@stands_for(math.floor)
def floor(x: Any, /) -> int:
    return x.__floor__() if hasattr(x, "__floor__") else as_float(x).__floor__()


@stands_for(math.ceil)
def ceil(x: Any, /) -> int:
    return x.__ceil__() if hasattr(x, "__ceil__") else as_float(x).__ceil__()


@stands_for(math.trunc)
def trunc(x: Any, /) -> int:
    if not hasattr(x, "__trunc__"):
        raise TypeError("type " + type_name(x) + " doesn't define __trunc__ method")
    return x.__trunc__()


@stands_for(math.fabs)
def fabs(x: Any, /) -> float:
    return real("fabs", as_float(x))


@stands_for(math.copysign)
def copysign(x: Any, y: Any, /) -> float:
    return with_sign(fabs(x), as_float(y))


@stands_for(math.isfinite)
def isfinite(x: Any, /) -> bool:
    return is_finite(as_float(x))


@stands_for(math.isinf)
def isinf(x: Any, /) -> bool:
    return fabs(x) == math.inf


@stands_for(math.isnan)
def isnan(x: Any, /) -> bool:
    return as_float(x) != as_float(x)


@stands_for(math.isclose)
def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    if a == b or not isfinite(a) or not isfinite(b):
        return a == b
    gap = fabs(as_float(a) - b)
    return gap <= rel_tol * fabs(a) or gap <= rel_tol * fabs(b) or gap <= abs_tol


@stands_for(math.sqrt)
def sqrt(x: Any, /) -> float:
    number = as_float(x)
    if number < 0.0:
        _outside_domain()
    return real("sqrt", number) if is_basic() or is_finite(number) else number


@stands_for(math.cbrt)
def cbrt(x: Any, /) -> float:
    number = as_float(x)
    if number == 0.0 or not is_finite(number):
        return number
    root = with_sign(real("pow", fabs(number), 1 / 3), number)
    return root + (number / (root * root) - root) / 3.0  # a step of Newton's, since 1 / 3 is not exact


@stands_for(math.pow)
def power(x: Any, y: Any, /) -> float:
    base = as_float(x)
    if not (is_finite(base) and isfinite(y)):
        return unchecked_power(base, y)
    if (base == 0.0 and y < 0) or (base < 0.0 and is_fraction(y)):
        _outside_domain()
    return _in_range(unchecked_power(base, y))


@stands_for(math.exp)
def exp(x: Any, /) -> float:
    number = as_float(x)
    if is_finite(number):
        return _in_range(real("exp", number))
    return 0.0 if number < 0.0 else number


@stands_for(math.exp2)
def exp2(x: Any, /) -> float:
    return power(2.0, x)


def _has_logarithm(number: float) -> bool:
    """False of what is its own logarithm: an infinity or a NaN."""
    if number <= 0.0:
        _outside_domain()
    return is_finite(number)


@stands_for(math.log)
def log(x: Any, base: Omittable = None, /) -> float:
    if base is not None:
        power = log(x) / log(base)
        if not is_basic():
            return power
        whole = real("floor", power + 0.5)  # or `int(log(8, 2))` would be 2
        return whole if abs(power - whole) < abs(whole) * 1e-13 else power
    number = as_float(x)
    return real("log", number) if _has_logarithm(number) else number


@stands_for(math.log2)
def log2(x: Any, /) -> float:
    number = as_float(x)
    return real("log2", number) if _has_logarithm(number) else number


@stands_for(math.log10)
def log10(x: Any, /) -> float:
    number = as_float(x)
    return real("log10", number) if _has_logarithm(number) else number


@stands_for(math.sin)
def sin(x: Any, /) -> float:
    number = as_float(x)
    return real("sin", number) if is_finite(number) else _only_nan(number)


@stands_for(math.cos)
def cos(x: Any, /) -> float:
    number = as_float(x)
    return real("cos", number) if is_finite(number) else _only_nan(number)


@stands_for(math.tan)
def tan(x: Any, /) -> float:
    number = as_float(x)
    return real("tan", number) if is_finite(number) else _only_nan(number)


@stands_for(math.asin)
def asin(x: Any, /) -> float:
    number = as_float(x)
    return real("asin", number) if fabs(number) <= 1.0 else _only_nan(number)


@stands_for(math.acos)
def acos(x: Any, /) -> float:
    number = as_float(x)
    return real("acos", number) if fabs(number) <= 1.0 else _only_nan(number)


@stands_for(math.atan)
def atan(x: Any, /) -> float:
    number = as_float(x)
    if is_finite(number):
        return real("atan", number)
    return with_sign(_QUARTER_TURN, number) if number == number else number


@stands_for(math.atan2)
def atan2(y: Any, x: Any, /) -> float:
    rise, run = as_float(y), as_float(x)
    if rise != rise or run != run:
        return not_a_number()
    if not (is_finite(rise) and is_finite(run)):  # only the infinite parts count
        rise = with_sign(0.0 if is_finite(rise) else 1.0, rise)
        run = with_sign(0.0 if is_finite(run) else 1.0, run)
    if rise == 0.0:
        return with_sign(math.pi if with_sign(1.0, run) < 0.0 else 0.0, rise)
    return real("atan2", rise, run)


@stands_for(math.sinh)
def sinh(x: Any, /) -> float:
    number = as_float(x)
    return _in_range(real("sinh", number)) if is_finite(number) else number


@stands_for(math.cosh)
def cosh(x: Any, /) -> float:
    number = fabs(x)
    return _in_range(real("cosh", number)) if is_finite(number) else number


@stands_for(math.tanh)
def tanh(x: Any, /) -> float:
    number = as_float(x)
    if is_finite(number):
        return real("tanh", number)
    return with_sign(1.0, number) if number == number else number


@stands_for(math.radians)
def radians(x: Any, /) -> float:
    return as_float(x) * _RADIANS_PER_DEGREE


@stands_for(math.degrees)
def degrees(x: Any, /) -> float:
    return as_float(x) * _DEGREES_PER_RADIAN


def _hypotenuse(left: float, right: float) -> float:
    if is_finite(left) and is_finite(right):
        return real("hypot", left, right)
    return math.inf if isinf(left) or isinf(right) else not_a_number()


@stands_for(math.hypot)
def hypot(*sides: Any) -> float:
    if is_basic() and has_shape(sides) and len(sides) == 2:  # its floats have room for the square of any double
        x, y = as_float(sides[0]), as_float(sides[1])
        return real("sqrt", x * x + y * y)
    total = 0.0
    for side in sides:
        total = _hypotenuse(total, as_float(side))
    return total


@stands_for(math.dist)
def dist(first: Any, second: Any, /) -> float:
    p = first if type(first) is list else plain(first) if isinstance(first, tuple) else list(first)
    q = second if type(second) is list else plain(second) if isinstance(second, tuple) else list(second)
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    total = 0.0
    for at in range(len(p)):
        total = _hypotenuse(total, as_float(p[at]) - as_float(q[at]))
    return total


@stands_for(math.fmod)
def fmod(x: Any, y: Any, /) -> float:
    left, right = as_float(x), as_float(y)
    if left != left or right != right:
        return not_a_number()
    if right == 0.0 or not is_finite(left):
        _outside_domain()
    return real("fmod", left, right) if is_finite(right) else left


@stands_for(math.modf)
def modf(x: Any, /) -> tuple[float, float]:
    number = as_float(x)
    if not is_finite(number):
        return with_sign(0.0, number) if number == number else number, number
    whole = real("floor", fabs(number))
    return with_sign(fabs(number) - whole, number), with_sign(whole, number)


@stands_for(math.frexp)
def frexp(x: Any, /) -> tuple[float, int]:
    number = as_float(x)
    exponent = 0
    if number != 0.0 and is_finite(number):
        while fabs(number) >= 1.0:
            number, exponent = number * 0.5, exponent + 1
        while fabs(number) < 0.5:
            number, exponent = number * 2.0, exponent - 1
    return number, exponent


@stands_for(math.ldexp)
def ldexp(x: Any, i: Index, /) -> float:
    number, exponent = frexp(x)
    if number == 0.0 or not is_finite(number):
        return number
    exponent = max(min(i, 4000), -4000) + exponent
    half = exponent // 2  # in two steps, so that neither factor overflows and only the last rounds
    return _in_range(number * unchecked_power(2.0, half) * unchecked_power(2.0, exponent - half))


@stands_for(math.fsum)
def fsum(values: Any, /) -> float:
    """Shewchuk's method: the exact sum is kept as floats whose digits do not overlap, smallest first."""
    parts: list[float] = []
    unbounded = 0.0
    for value in values:
        number = as_float(value)
        if not is_finite(number):
            if number == -unbounded:
                raise ValueError("-inf + inf in fsum")
            unbounded += number
            continue
        kept = 0
        for part in parts:
            total = _in_range(number + part)
            error = part - (total - number) if fabs(number) >= fabs(part) else number - (total - part)
            if error != 0.0:
                set_item(parts, kept, error)
                kept += 1
            number = total
        delete(parts, kept, length(parts) - kept)
        append(parts, number)
    return _rounded_sum(parts) if unbounded == 0.0 else unbounded


def _rounded_sum(parts: list[float]) -> float:
    total = error = 0.0
    at = length(parts)
    while at and error == 0.0:
        at -= 1
        before = total
        total += item(parts, at)
        error = item(parts, at) - (total - before)
    if at and error != 0.0 and (error < 0.0) == (item(parts, at - 1) < 0.0):  # a tie, which the next part breaks
        further = total + error * 2.0
        if further - total == error * 2.0:
            return further
    return total
