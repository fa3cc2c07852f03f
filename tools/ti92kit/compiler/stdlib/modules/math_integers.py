"""The functions of `math` that need no floats."""

import math
from typing import Any

from ti92kit.compiler.stdlib.arguments import MaybeIndex, as_index
from ti92kit.compiler.stdlib.calculator import exact_factorial, exact_gcd
from ti92kit.compiler.stdlib.intrinsics import has_shape, is_basic
from ti92kit.compiler.stdlib.longs import as_whole
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(math.prod)
def prod(values: Any, /, *, start: Any = 1) -> Any:
    total = start
    for value in values:
        total = total * value
    return total


@stands_for(math.gcd)
def gcd(*numbers: Any) -> int:
    if is_basic() and has_shape(numbers) and len(numbers) == 2:
        first, second = as_index(numbers[0]), as_index(numbers[1])
        return abs(exact_gcd(abs(first), abs(second)))
    common = 0
    for number in numbers:
        rest = abs(as_index(number))
        if is_basic():
            common = exact_gcd(common, rest)
        else:
            while rest:
                common, rest = rest, common % rest
    return common


@stands_for(math.lcm)
def lcm(*numbers: Any) -> int:
    common = 1
    for number in numbers:
        common = common // gcd(common, number) * abs(number) if as_whole(number) else 0
    return common


@stands_for(math.isqrt)
def isqrt(n: Any, /) -> int:
    number = as_index(n)
    if number < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = number if number < 2 else number // 2
    while root and number // root < root:
        root = (root + number // root) // 2
    return root


@stands_for(math.factorial)
def factorial(n: Any, /) -> int:
    if as_index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    if is_basic():
        return exact_factorial(as_index(n))
    product = 1
    for factor in range(2, as_index(n) + 1):
        product *= factor
    return product


def _check_counts(n: int, k: int) -> None:
    if n < 0 or k < 0:
        raise ValueError(("n" if n < 0 else "k") + " must be a non-negative integer")


@stands_for(math.perm)
def perm(n: MaybeIndex, k: MaybeIndex = None, /) -> int:
    if k is None:
        return factorial(n)
    _check_counts(as_index(n), as_index(k))
    if k > n:
        return 0
    product = 1
    for taken in range(k):
        product *= n - taken
    return product


@stands_for(math.comb)
def comb(n: MaybeIndex, k: MaybeIndex, /) -> int:
    _check_counts(as_index(n), as_index(k))
    if k > n:
        return 0
    ways = 1
    for taken in range(min(k, n - k)):
        ways = ways * (n - taken) // (taken + 1)
    return ways
