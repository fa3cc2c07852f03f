"""`(a * b + c) % m`, `(a * b + c) // m` and `a ** b % m` on the 68000, where the product may pass 32 bits."""

from ti92kit.compiler.stdlib.integers import check_exponent
from ti92kit.compiler.stdlib.intrinsics import wrapping_add, wrapping_multiply
from ti92kit.compiler.stdlib.registry import per_call_site


def overflows_mul(left: int, right: int) -> bool:
    """An intrinsic, as is the next."""
    return not -(2**31) <= left * right < 2**31


def overflows_add(left: int, right: int) -> bool:
    return not -(2**31) <= left + right < 2**31


@per_call_site  # so that each has the ranges of its own numbers
def product_modulo(left: int, right: int, added: int, modulus: int) -> int:
    total = _total(left, right, added)
    if modulus and (overflows_mul(left, right) or overflows_add(wrapping_multiply(left, right), added)):
        total = _long_modulo(left, right, added, modulus)
    return total % modulus  # on both ways, so that the result's range is plain


@per_call_site
def product_quotient(left: int, right: int, added: int, divisor: int) -> int:
    if divisor and (overflows_mul(left, right) or overflows_add(wrapping_multiply(left, right), added)):
        return _long_quotient(left, right, added, divisor)
    return _total(left, right, added) // divisor


def power_modulo(base: int, exponent: int, modulus: int) -> int:
    check_exponent(exponent)
    return pow(base, exponent, modulus) if modulus else base % modulus


def wrapping_power(base: int, exponent: int) -> int:
    check_exponent(exponent)
    result = 1
    while exponent > 0:
        if exponent % 2:
            result = wrapping_multiply(result, base)
        exponent //= 2
        base = wrapping_multiply(base, base)
    return result


def _total(left: int, right: int, added: int) -> int:
    return wrapping_add(wrapping_multiply(left, right), added)


def _sum_modulo(first: int, second: int, modulus: int) -> int:
    """Of two remainders."""
    return first - (modulus - second) if first >= modulus - second else first + second


def _long_modulo(left: int, right: int, added: int, modulus: int) -> int:
    size = -modulus if modulus < 0 else modulus
    total, doubled, bits = added % size, left % size, right % size
    while bits:
        if bits & 1:
            total = _sum_modulo(total, doubled, size)
        doubled = _sum_modulo(doubled, doubled, size)
        bits >>= 1
    return total - size if modulus < 0 and total else total


def _long_quotient(left: int, right: int, added: int, divisor: int) -> int:
    """Multiply from the top bit down, keeping the product as a quotient and a remainder."""
    if divisor < 0:
        left, added, divisor = -left, -added, -divisor
    if right < 0:
        left, right = -left, -right
    whole, part = left // divisor, left % divisor
    quotient = remainder = 0
    for bit in range(30, -1, -1):
        quotient = quotient + (remainder >= divisor - remainder) + quotient
        remainder = _sum_modulo(remainder, remainder, divisor)
        if right >> bit & 1:
            quotient += whole + (remainder >= divisor - part)
            remainder = _sum_modulo(remainder, part, divisor)
    return quotient + (added // divisor + (remainder >= divisor - added % divisor))
