"""`float`. The compiler has its four operations and comparisons. TI-BASIC has no NaN, and no negative zero."""

import math
from typing import Any

from ti92kit.compiler.stdlib.arguments import as_index, cannot, is_plain_int
from ti92kit.compiler.stdlib.calculator import float_fixed, float_from_text, float_repr
from ti92kit.compiler.stdlib.failures import overflowed
from ti92kit.compiler.stdlib.float_text import is_finite, is_negative, parse
from ti92kit.compiler.stdlib.intrinsics import (
    float_digits,
    float_from_digits,
    is_basic,
    plain,
    real,
    to_float,
    to_int,
    type_name,
)
from ti92kit.compiler.stdlib.registry import methods_of, stands_for

_LARGEST = 1.7976931348623e308  # of CPython's floats, in the calculator's 14 digits. Its own go up to 1e999.


@stands_for(float)
def make_float(value: Any = 0.0, /) -> float:
    if isinstance(value, float) and type(value) is not float:
        return plain(value.__float__())
    if isinstance(value, (int, float)) or hasattr(value, "__float__") or hasattr(value, "__index__"):
        return as_float(value)
    if isinstance(value, str):
        return parse(plain(value))
    if isinstance(value, (bytes, bytearray)):
        return parse(value.decode())
    raise TypeError("float() argument must be a string or a real number, not '" + type_name(value) + "'")


def as_float(value: Any) -> float:
    if isinstance(value, float):
        return plain(value)
    if is_plain_int(value):
        return to_float(plain(value))
    if hasattr(value, "__float__"):
        return plain(value.__float__())
    if hasattr(value, "__index__"):
        return to_float(as_index(value))
    raise TypeError("must be real number, not " + type_name(value))


def truncate(number: float) -> int:
    if is_basic():
        if real("fabs", number) <= _LARGEST:  # past that, CPython would have had an infinity
            return to_int(number)
    elif -2147483649.0 < number < 2147483648.0:
        return to_int(number)
    elif number != number:
        raise ValueError("cannot convert float NaN to integer")
    elif is_finite(number):
        overflowed()
    raise OverflowError("cannot convert float infinity to integer")


def with_sign(magnitude: float, model: float) -> float:
    """`magnitude` is not negative."""
    return -magnitude if is_negative(model) else magnitude


def _truncated_remainder(left: float, right: float) -> float:
    if is_finite(left) and is_finite(right):
        return real("fmod", left, right)
    return left if is_finite(left) and right == right else not_a_number()


def not_a_number() -> float:
    if is_basic():
        cannot("hold a NaN in TI-BASIC")
    return math.nan


def _modulo(left: float, right: float) -> float:
    if right == 0.0:
        raise ZeroDivisionError("float modulo")
    rest = _truncated_remainder(left, right)
    if rest == 0.0:
        return with_sign(0.0, right)
    return rest + right if (rest < 0.0) != (right < 0.0) else rest


def _floor_divide(left: float, right: float) -> float:
    if right == 0.0:
        raise ZeroDivisionError("float floor division by zero")
    rest = _truncated_remainder(left, right)
    quotient = (left - rest) / right
    if rest != 0.0 and (rest < 0.0) != (right < 0.0):
        quotient -= 1.0
    if quotient == 0.0:
        return with_sign(0.0, left / right)
    if not is_finite(quotient):
        return quotient
    whole = real("floor", quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole


def square(number: Any) -> Any:
    """`number ** 2`, which needs no general power."""
    if isinstance(number, float):
        result = number * number
        if _LARGEST < result < math.inf if is_basic() else result == math.inf and is_finite(number):
            raise OverflowError("(34, 'Numerical result out of range')")
        return result
    if isinstance(number, int):
        return number * number
    return number**2


def cube(number: float) -> float:
    """For TI-BASIC, whose last digit may differ anyway."""
    result = number * number * number
    if _LARGEST < real("fabs", result) < math.inf:
        raise OverflowError("(34, 'Numerical result out of range')")
    return result


def is_odd(number: Any) -> bool:
    if isinstance(number, int):
        return number % 2 == 1
    half = number * 0.5
    return is_finite(half) and half - real("floor", half) == 0.5


def is_fraction(number: Any) -> bool:
    return isinstance(number, float) and is_finite(number) and real("floor", number) != number


def unchecked_power(base: float, exponent: Any) -> float:
    """C's `pow`, for a power that is real. The exponent is an int or a float."""
    size = real("fabs", base)
    times = as_float(exponent)
    if times == 0.0 or size == 1.0:
        result = not_a_number() if times != times and base != 1.0 else 1.0
    elif size > 0.0 and is_finite(size) and is_finite(times):
        result = real("pow", size, times)
    elif size != size or times != times:
        result = not_a_number()
    else:
        result = math.inf if (size > 1.0) == (times > 0.0) else 0.0
    return -result if is_negative(base) and is_odd(exponent) else result


def _power(base: float, exponent: Any) -> float:
    if is_basic() and 0.0 < base < 1e308 and is_finite(as_float(exponent)):  # the usual case, with few tests
        result = real("pow", base, as_float(exponent))
        if result > _LARGEST:
            raise OverflowError("(34, 'Numerical result out of range')")
        return result
    if base == 0.0 and exponent < 0 and is_finite(as_float(exponent)):
        raise ZeroDivisionError("0.0 cannot be raised to a negative power")
    if isinstance(exponent, float) and base < 0.0 and is_finite(base) and is_fraction(exponent):
        cannot("give a complex number")
    result = unchecked_power(base, exponent)
    if not is_finite(result) and is_finite(base) and is_finite(as_float(exponent)):
        raise OverflowError("(34, 'Numerical result out of range')")
    return result


def half_power(base: Any) -> Any:
    """For `a ** 0.5`, which then needs neither logarithms nor exponentials."""
    if not isinstance(base, (int, float)):
        return pow(base, 0.5)
    number = as_float(base)
    if number < 0.0 and is_finite(number):
        cannot("give a complex number")
    size = real("fabs", number)
    return real("sqrt", size) if is_basic() or is_finite(size) else size


def power_of_ints(base: int, exponent: int) -> Any:
    return _power(to_float(base), exponent) if exponent < 0 else base**exponent


@methods_of(float)
class FloatMethods:
    def __repr__(self: Any) -> str:
        return float_repr(self)

    def __hash__(self: Any) -> int:
        if is_finite(self) and (is_basic() or -2147483649.0 < self < 2147483648.0):
            whole = to_int(self)
            return whole if whole == self else whole % 0x8000 * 251 + to_int((self - whole) * 65521.0)
        return 0

    def __float__(self: Any) -> float:
        return self

    __pos__ = conjugate = __float__

    def __int__(self: Any) -> int:
        return truncate(self)

    __trunc__ = __int__

    def __floor__(self: Any) -> int:
        whole = truncate(self)
        return whole - 1 if whole > self else whole

    def __ceil__(self: Any) -> int:
        whole = truncate(self)
        return whole + 1 if whole < self else whole

    def __round__(self: Any, places: Any = None) -> Any:
        if places is None:
            whole = truncate(self)
            rest = real("fabs", self - whole)
            if rest > 0.5 or (rest == 0.5 and whole % 2):
                return whole - 1 if self < 0.0 else whole + 1
            return whole
        if is_basic() and 0 <= places < 250:
            size = real("fabs", self)
            return with_sign(float_from_text(float_fixed(size, as_index(places))), self) if size < 1e15 else self
        if self == 0.0 or not is_finite(self) or places > 330:
            return self
        digits, point = float_digits(real("fabs", self), 3, as_index(places) if places > -330 else -330)
        return with_sign(float_from_digits(digits, point) if digits else 0.0, self)

    def __abs__(self: Any) -> float:
        return real("fabs", self)

    def __mod__(self: Any, other: Any) -> Any:
        return _modulo(self, as_float(other)) if isinstance(other, (int, float)) else NotImplemented

    def __rmod__(self: Any, other: Any) -> Any:
        return _modulo(as_float(other), self) if isinstance(other, int) else NotImplemented

    def __floordiv__(self: Any, other: Any) -> Any:
        return _floor_divide(self, as_float(other)) if isinstance(other, (int, float)) else NotImplemented

    def __rfloordiv__(self: Any, other: Any) -> Any:
        return _floor_divide(as_float(other), self) if isinstance(other, int) else NotImplemented

    def __pow__(self: Any, other: Any) -> Any:
        return _power(self, other) if isinstance(other, (int, float)) else NotImplemented

    def __rpow__(self: Any, other: Any) -> Any:
        return _power(as_float(other), self) if isinstance(other, int) else NotImplemented

    def is_integer(self: Any) -> bool:
        return is_finite(self) and real("floor", self) == self

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        if is_basic():
            cannot("give a float's binary ratio in TI-BASIC")
        scaled = self
        denominator = 1
        while truncate(scaled) != scaled:
            scaled *= 2.0
            denominator *= 2
        return truncate(scaled), denominator

    @property
    def real(self: Any) -> float:
        return self

    @property
    def imag(self: Any) -> float:
        return 0.0
