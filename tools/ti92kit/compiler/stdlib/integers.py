"""`int` and `bool`. The compiler has their arithmetic."""

import sys
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib import characters
from ti92kit.compiler.stdlib.arguments import MISSING, Missing, as_index, cannot, is_plain_int
from ti92kit.compiler.stdlib.calculator import exact_power
from ti92kit.compiler.stdlib.intrinsics import (
    code_at,
    decimal,
    find,
    is_basic,
    length,
    plain,
    substring,
    to_float,
    type_name,
    wrapping_add,
    wrapping_multiply,
)
from ti92kit.compiler.stdlib.longs import Long, as_whole
from ti92kit.compiler.stdlib.registry import methods_of, seldom, stands_for
from ti92kit.compiler.stdlib.strings import tail

_DIGITS: Final = "0123456789abcdefghijklmnopqrstuvwxyz"
_TAKES_TRUNC: Final = sys.version_info < (3, 14)  # as under the Python that builds the program
_SAFE_DIGITS: Final = 9  # so many fit in 32 bits

# A decimal int, as a state machine. Its states are: at the start, before a digit, after one, after the end, and wrong.
# Each has a row here, of its next states after a stray character, `_`, `+`, `-` and white space.
_NEXT_STATES: Final = "44110" + "44444" + "41443" + "44443" + "44444"


@stands_for(bool)
def make_bool(value: Any = False, /) -> bool:
    return True if value else False


@stands_for(int)
def make_int(value: Any = 0, /, base: Any = MISSING) -> int:
    if isinstance(base, Missing):
        if is_plain_int(value):
            return plain(value)
        if hasattr(value, "__int__"):
            return plain(value.__int__())
        if hasattr(value, "__index__"):
            return plain(value.__index__())
        if _TAKES_TRUNC and hasattr(value, "__trunc__"):
            return as_index(value.__trunc__())
    if isinstance(value, str):
        return _parse_decimal(plain(value)) if isinstance(base, Missing) else _parse(plain(value), as_index(base))
    if isinstance(value, (bytes, bytearray)):
        return make_int(value.decode(), base)
    if not isinstance(base, Missing):
        raise TypeError("int() can't convert non-string with explicit base")
    raise TypeError(
        "int() argument must be a string, a bytes-like object or a real number, not '" + type_name(value) + "'"
    )


def _parse_by_table(text: str) -> int:
    """For TI-BASIC, where each statement counts."""
    value = 0
    state = 0
    for sign in text:
        digit = find("0123456789", sign)
        if digit >= 0:
            value = value * 10 + digit
            state = 2 if state < 3 else 4
        else:
            state = code_at(_NEXT_STATES, state * 5 + min(find("_+- " + characters.BLANKS, sign), 3) + 1) - 48
    if state != 2 and state != 3:
        raise ValueError("invalid literal for int() with base 10: " + repr(text))
    return -value if find(text, "-") >= 0 else value


def _parse_decimal(text: str) -> int:
    if is_basic():
        return _parse_by_table(text)
    if length(text) == 1:  # the usual case in a loop over characters, where it leaves a known range
        code = code_at(text, 0)
        if not 48 <= code <= 57:
            _not_decimal(text)
        return code - 48
    value = 0
    if 0 < length(text) <= _SAFE_DIGITS:
        for at in range(length(text)):
            code = code_at(text, at)
            if not 48 <= code <= 57:
                break
            value = wrapping_add(wrapping_multiply(value, 10), code - 48)
        else:
            return value
    return _parse_any_decimal(text)


@seldom
def _parse_any_decimal(text: str) -> int:
    digits = text.strip()
    sign = 1
    value = 0
    is_after_digit = False
    for at in range(length(digits)):
        code = code_at(digits, at)
        if 48 <= code <= 57:
            value = value * 10 + sign * (code - 48)
            is_after_digit = True
        elif at == 0 and (code == 43 or code == 45):
            sign = 44 - code
        elif code == 95 and is_after_digit:
            is_after_digit = False
        else:
            is_after_digit = False
            break
    if not is_after_digit:
        _not_decimal(text)
    return value


def _not_decimal(text: str) -> NoReturn:
    raise ValueError("invalid literal for int() with base 10: " + repr(text))


def _parse(text: str, base: int) -> int:
    if base != 0 and not 2 <= base <= 36:
        raise ValueError("int() base must be >= 2 and <= 36, or 0")
    digits = text.strip()
    sign = -1 if digits.startswith("-") else 1
    if sign < 0 or digits.startswith("+"):
        digits = tail(digits, 1)
    radix = base or 10
    may_separate = False
    if length(digits) > 1 and code_at(digits, 0) == 48:
        mark = find("bBoOxX", substring(digits, 1, 1))
        marked = 2 if mark < 2 else 8 if mark < 4 else 16
        if mark >= 0 and base in (0, marked):
            radix, digits, may_separate = marked, tail(digits, 2), True
        elif base == 0:
            radix = 1  # only more zeros may follow a zero
    value = 0
    is_complete = False
    for at in range(length(digits)):
        code = code_at(digits, at)
        digit = code - 48 if 48 <= code <= 57 else code % 32 + 9 if 65 <= code <= 90 or 97 <= code <= 122 else 36
        is_complete = digit < radix
        if is_complete:
            value = value * radix + sign * digit
        elif code != 95 or not may_separate:
            break
        may_separate = is_complete
    if not is_complete:
        raise ValueError("invalid literal for int() with base " + decimal(base) + ": " + repr(text))
    return value


def in_base(number: Any, base: int, prefix: str) -> str:
    sign = "-" if number < 0 else ""
    digits = ""
    rest = number if number < 0 else -number  # the lowest int has no positive twin
    while True:
        digit = (base - rest % base) % base
        digits = substring(_DIGITS, digit, 1) + digits
        rest = (rest + digit) // base
        if rest == 0:
            return sign + prefix + digits


@stands_for(bin)
def binary(number: Any, /) -> str:
    return in_base(as_whole(number), 2, "0b")


@stands_for(oct)
def octal(number: Any, /) -> str:
    return in_base(as_whole(number), 8, "0o")


@stands_for(hex)
def hexadecimal(number: Any, /) -> str:
    return in_base(as_whole(number), 16, "0x")


def power(base: int, exponent: int) -> int:
    check_exponent(exponent)
    if is_basic():
        return exact_power(base, exponent) if exponent else 1
    result = 1
    while True:
        if exponent % 2:
            result *= base
        exponent //= 2
        if exponent == 0:
            return result
        base *= base


def check_exponent(exponent: int) -> None:
    if exponent < 0:
        cannot("tell that this power is a float; write float(x) ** n")


def modular_power(base: int, exponent: int, modulus: int) -> int:
    if modulus == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    base %= modulus
    if exponent < 0:
        base, exponent = _inverse(base, abs(modulus)), -exponent
    result = 1 % modulus
    while exponent:
        if exponent % 2:
            result = result * base % modulus
        exponent //= 2
        base = base * base % modulus
    return result


def _inverse(number: int, modulus: int) -> int:
    """By the extended Euclidean algorithm."""
    remainder, next_remainder = modulus, number % modulus
    factor, next_factor = 0, 1
    while next_remainder:
        quotient = remainder // next_remainder
        remainder, next_remainder = next_remainder, remainder % next_remainder
        factor, next_factor = next_factor, factor - quotient * next_factor
    if remainder != 1:
        raise ValueError("base is not invertible for the given modulus")
    return factor


@methods_of(int, bool)
class IntegerMethods:
    def __repr__(self: Any) -> str:
        if isinstance(self, bool):
            return "True" if self else "False"
        return decimal(self)

    def __index__(self: Any) -> int:
        return plain(self)

    __int__ = __hash__ = __pos__ = __floor__ = __ceil__ = __trunc__ = conjugate = __index__

    def __float__(self: Any) -> float:
        return to_float(plain(self))

    def __abs__(self: Any) -> int:
        return -self if self < 0 else plain(self)

    def __pow__(self: Any, exponent: Any) -> Any:
        return power(plain(self), plain(exponent)) if isinstance(exponent, int) else NotImplemented

    def __round__(self: Any, places: Any = None) -> int:
        if places is None or places >= 0:
            return plain(self)
        if -places > length(decimal(plain(self))):
            return 0
        unit = power(10, -places)
        count, rest = self // unit, self % unit
        if rest > unit - rest or (rest == unit - rest and count % 2):
            count += 1
        return count * unit

    if sys.version_info >= (3, 12):

        def is_integer(self: Any) -> bool:
            return True

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        return plain(self), 1

    @property
    def real(self: Any) -> int:
        return plain(self)

    numerator = real


@methods_of(int, bool, Long)
class AnySizeMethods:
    def bit_length(self: Any) -> int:
        count = 0
        rest = abs(self)
        while rest:
            rest //= 2
            count += 1
        return count

    def bit_count(self: Any) -> int:
        count = 0
        rest = abs(self)
        while rest:
            count += rest % 2
            rest //= 2
        return count

    @property
    def imag(self: Any) -> int:
        return 0

    @property
    def denominator(self: Any) -> int:
        return 1
