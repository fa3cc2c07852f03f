"""The 68000's ints of more than 32 bits. One arises only from a large constant, such as `sys.maxsize` or `10**18`.

Arithmetic in which one takes part is exact, and gives a plain int whenever that fits. In the library, such a number
is not an instance of `int`.
"""

import operator
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib.arguments import as_index, cannot
from ti92kit.compiler.stdlib.failures import overflowed
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    decimal,
    delete,
    float_from_digits,
    item,
    length,
    plain,
    set_item,
    substring,
    wrapping_add,
    wrapping_multiply,
)

_BASE: Final = 10_000


class Long:
    def __init__(self, sign: int, digits: list[int]) -> None:
        self._sign = sign  # 1 or -1
        self._digits = digits  # the lowest first

    @staticmethod
    def _from(original: int) -> "Long":
        count = original.bit_length() // 13 + 1
        return Long(-1 if original < 0 else 1, _trimmed([abs(original) // _BASE**n % _BASE for n in range(count)]))

    def __repr__(self) -> str:
        text = ""
        for at in range(length(self._digits) - 1):
            text = substring(decimal(item(self._digits, at) + _BASE), 1, 4) + text
        return decimal(item(self._digits, length(self._digits) - 1) * self._sign) + text

    def __hash__(self) -> int:
        return 0  # as for a float of this size

    def __index__(self) -> NoReturn:
        overflowed()

    def __int__(self) -> Any:
        return self

    __pos__ = __floor__ = __ceil__ = __trunc__ = conjugate = __int__
    real = numerator = property(__int__)

    def as_integer_ratio(self) -> tuple[Any, int]:
        return self, 1

    def __round__(self, places: Any = None) -> Any:
        if places is None or places >= 0:
            return self
        unit = _power(10, -places)
        count, rest = _divided(self, unit)
        excess = subtract(add(rest, rest), unit)
        return multiply(add(count, 1) if excess > 0 or (excess == 0 and count % 2) else count, unit)

    def __float__(self) -> float:
        text = repr(Long(1, self._digits))
        size = float_from_digits(text, length(text))
        if size * 0.5 == size:
            raise OverflowError("int too large to convert to float")
        return size * self._sign

    def __neg__(self) -> Any:
        return _settled(-self._sign, self._digits)

    def __abs__(self) -> Any:
        return Long(1, self._digits)

    def __invert__(self) -> Any:
        return _sum(-1, self, -1)

    def _order(self, other: Any) -> Any:
        """Below, at or above 0, as this is to the other."""
        if isinstance(other, int):
            return self._sign
        if isinstance(other, Long):
            return self._sign * (_compare(self._digits, other._digits) if self._sign == other._sign else 1)
        gap = self.__float__() - other
        if gap == 0.0:
            _exactly(self)
        return gap

    def __eq__(self, other: Any) -> Any:
        return self._order(other) == 0 if isinstance(other, (int, float, Long)) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._order(other) < 0 if isinstance(other, (int, float, Long)) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._order(other) <= 0 if isinstance(other, (int, float, Long)) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._order(other) > 0 if isinstance(other, (int, float, Long)) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._order(other) >= 0 if isinstance(other, (int, float, Long)) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return _sum(self, other, 1) if isinstance(other, (int, Long)) else _mixed(operator.add, self, other)

    def __sub__(self, other: Any) -> Any:
        return _sum(self, other, -1) if isinstance(other, (int, Long)) else _mixed(operator.sub, self, other)

    def __rsub__(self, other: Any) -> Any:
        return _sum(other, self, -1) if isinstance(other, int) else _mixed(operator.sub, other, self)

    def __mul__(self, other: Any) -> Any:
        return multiply(self, other) if isinstance(other, (int, Long)) else _mixed(operator.mul, self, other)

    def __floordiv__(self, other: Any) -> Any:
        return _divided(self, other)[0] if isinstance(other, (int, Long)) else _mixed(operator.floordiv, self, other)

    def __rfloordiv__(self, other: Any) -> Any:
        return _divided(other, self)[0] if isinstance(other, int) else _mixed(operator.floordiv, other, self)

    def __mod__(self, other: Any) -> Any:
        if isinstance(other, int):
            if other == 0:
                raise ZeroDivisionError("integer modulo by zero")
            return _divided(self, other)[1].__index__()
        return _divided(self, other)[1] if isinstance(other, Long) else _mixed(operator.mod, self, other)

    def __rmod__(self, other: Any) -> Any:
        return _divided(other, self)[1] if isinstance(other, int) else _mixed(operator.mod, other, self)

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, (int, Long)):
            if other == 0:
                raise ZeroDivisionError("division by zero")
            return _exactly(self) / _exactly(other)
        return _mixed(operator.truediv, self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return other / _exactly(self) if isinstance(other, int) else _mixed(operator.truediv, other, self)

    def __pow__(self, other: Any) -> Any:
        if not isinstance(other, (int, Long)):
            return _mixed(operator.pow, self, other)
        if other < 0:
            cannot("tell that this power is a float; write float(x) ** n")
        return _power(self, other.__index__())

    def __rpow__(self, other: Any) -> Any:
        if isinstance(other, int):
            overflowed()
        return _mixed(operator.pow, other, self)

    def __lshift__(self, other: Any) -> Any:
        return shift(self, other) if isinstance(other, int) else NotImplemented

    def __rshift__(self, other: Any) -> Any:
        return _divided(self, _unit(other))[0] if isinstance(other, int) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return _bitwise(operator.and_, self, other) if isinstance(other, (int, Long)) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return _bitwise(operator.or_, self, other) if isinstance(other, (int, Long)) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return _bitwise(operator.xor, self, other) if isinstance(other, (int, Long)) else NotImplemented

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__


def as_whole(value: Any) -> Any:
    """As `as_index`, where a large int will do too."""
    return value if isinstance(value, Long) else as_index(value)


def clamped(end: Any) -> Any:
    """For the end of a slice, or of a loop that the program means to break, that is a number such as `sys.maxsize`."""
    return (0x7FFFFFFF if end._sign > 0 else -0x80000000) if isinstance(end, Long) else end


def check_progress(counter: int, step: int, end: Any) -> None:
    """Such a loop must stop the program before it comes to its clamped end."""
    if isinstance(end, Long) and (counter >= 0x7FFFFFFF - step if step > 0 else counter <= -0x80000000 - step):
        overflowed()


def add(left: Any, right: Any) -> Any:
    """Exact for two plain ints too, as are `subtract`, `multiply` and `shift`."""
    return _sum(left, right, 1)


def subtract(left: Any, right: Any) -> Any:
    return _sum(left, right, -1)


def shift(number: Any, count: Any) -> Any:
    return multiply(number, _unit(as_index(count)))


def low_word(number: Any) -> int:
    """Its lowest 32 bits, with a sign."""
    if not isinstance(number, Long):
        return wrapping_add(number, 0)
    word = 0
    for at in range(length(number._digits) - 1, -1, -1):
        word = wrapping_add(wrapping_multiply(word, _BASE), item(number._digits, at) * number._sign)
    return word


def unsigned(word: int) -> Any:
    return word if word >= 0 else _sum(word, 0x100000000, 1)


def product_and_sum(left: Any, right: Any, added: Any) -> Any:
    return _sum(multiply(left, right), added, 1)


def power_modulo(base: Any, exponent: Any, modulus: Any) -> Any:
    if exponent < 0 or modulus == 0:
        cannot("take this power of a large int")
    result = 1 % modulus
    while exponent:
        if exponent % 2:
            result = multiply(result, base) % modulus
        exponent //= 2
        base = multiply(base, base) % modulus
    return result


def _mixed(function: Any, left: Any, right: Any) -> Any:
    if isinstance(left, float) or isinstance(right, float):
        return function(left.__float__(), right.__float__())
    return NotImplemented


def _exactly(number: Any) -> float:
    size = number.__float__()
    if not -9007199254740992.0 < size < 9007199254740992.0:
        cannot("give this result of a large int exactly")
    return size


def _parts(number: Any) -> tuple[int, list[int]]:
    if isinstance(number, Long):
        return number._sign, number._digits
    digits: list[int] = []
    rest = plain(number) if number < 0 else -number  # the lowest int has no positive twin
    while rest:
        digit = (_BASE - rest % _BASE) % _BASE
        append(digits, digit)
        rest = (rest + digit) // _BASE
    return -1 if number < 0 else 1, digits


def _trimmed(digits: list[int]) -> list[int]:
    while digits and item(digits, length(digits) - 1) == 0:
        delete(digits, length(digits) - 1, 1)
    return digits


def _settled(sign: int, digits: list[int]) -> Any:
    if _compare(_trimmed(digits), [3647 + (sign < 0), 4748, 21]) > 0:
        return Long(sign, digits)
    total = 0
    for at in range(length(digits) - 1, -1, -1):
        total = total * _BASE + sign * item(digits, at)
    return total


def _compare(left: list[int], right: list[int]) -> int:
    gap = length(left) - length(right)
    at = length(left)
    while at and not gap:
        at -= 1
        gap = item(left, at) - item(right, at)
    return gap


def _add_to(total: list[int], digits: list[int], times: int, at: int) -> None:
    """Add a multiple of `digits`, from position `at` on. The result is not negative."""
    carry = taken = 0
    while carry or taken < length(digits):
        while at + taken >= length(total):
            append(total, 0)
        carry += item(total, at + taken) + (item(digits, taken) * times if taken < length(digits) else 0)
        set_item(total, at + taken, carry % _BASE)
        carry //= _BASE
        taken += 1


def _sum(left: Any, right: Any, times: int) -> Any:
    sign, larger = _parts(left)
    other_sign, smaller = _parts(right)
    other_sign *= times
    if _compare(larger, smaller) < 0:
        sign, larger, other_sign, smaller = other_sign, smaller, sign, larger
    total = larger.copy()
    _add_to(total, smaller, sign * other_sign, 0)
    return _settled(sign, total)


def multiply(left: Any, right: Any) -> Any:
    sign, digits = _parts(left)
    other_sign, others = _parts(right)
    total: list[int] = []
    for at in range(length(others)):
        _add_to(total, digits, item(others, at), at)
    return _settled(sign * other_sign, total)


def _power(base: Any, exponent: int) -> Any:
    result = 1
    for _ in range(exponent):
        result = multiply(result, base)
    return result


def _unit(count: int) -> Any:
    if count < 0:
        raise ValueError("negative shift count")
    return _power(2, count)


def _divided(left: Any, right: Any) -> tuple[Any, Any]:
    sign, digits = _parts(left)
    other_sign, divisor = _parts(right)
    if not divisor:
        raise ZeroDivisionError("integer division or modulo by zero")
    quotient = digits.copy()
    rest: list[int] = []
    top = length(divisor) - 1
    for at in range(length(digits) - 1, -1, -1):
        rest.insert(0, item(digits, at))
        digit = 0
        while _compare(_trimmed(rest), divisor) >= 0:
            lead = item(rest, top) + (item(rest, top + 1) * _BASE if length(rest) > top + 1 else 0)
            times = lead // (item(divisor, top) + 1) or 1  # never too many
            _add_to(rest, divisor, -times, 0)
            digit += times
        set_item(quotient, at, digit)
    whole, remainder = _settled(sign * other_sign, quotient), _settled(sign, rest)
    if rest and sign != other_sign:
        return _sum(whole, 1, -1), _sum(remainder, right, 1)
    return whole, remainder


def _bitwise(function: Any, left: Any, right: Any) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        return function(plain(left), plain(right))
    (left, left_bits), (right, right_bits) = _divided(left, 0x10000), _divided(right, 0x10000)
    low = function(left_bits.__index__(), right_bits.__index__())
    return product_and_sum(_bitwise(function, left, right), 0x10000, low)
