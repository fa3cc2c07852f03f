"""`statistics`: averages and spreads."""

import fractions
import math
import statistics
from typing import Any

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.intrinsics import unsupported
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.modules.collections import Counter
from ti92kit.compiler.stdlib.registry import stands_for

_SPLITTER = 134217729.0  # 2**27 + 1, which cuts a float into two halves whose products with a count are exact


@stands_for(statistics.mean)
def mean(data: Any) -> Any:
    values = list(data)
    count = len(values)
    if count == 0:
        raise statistics.StatisticsError("mean requires at least one data point")
    total = sum(values)
    if isinstance(total, (int, Long)):
        return total // count if total % count == 0 else total / count
    if isinstance(total, fractions.Fraction):
        return total / count
    if not math.isfinite(total * _SPLITTER):
        if all(map(math.isfinite, values)):
            cannot("give the mean of numbers so large")
        return total / count
    # CPython divides the exact sum. So divide each exact remainder again: the third quotient breaks a tie.
    remainder = [float(value) for value in values]
    quotients = []
    for _ in range(3):
        guess = math.fsum(remainder) / count
        high = guess * _SPLITTER - (guess * _SPLITTER - guess)
        remainder += [-high * count, (high - guess) * count]
        quotients.append(guess)
    return math.fsum(quotients)


@stands_for(statistics.fmean)
def fmean(data: Any) -> float:
    values = list(data)
    if not values:
        raise statistics.StatisticsError("fmean requires at least one data point")
    return math.fsum(values) / len(values)


@stands_for(statistics.median)
def median(data: Any) -> Any:
    values = sorted(data)
    if not values:
        raise statistics.StatisticsError("no median for empty data")
    middle = len(values) // 2
    return values[middle] if len(values) % 2 else (values[middle - 1] + values[middle]) / 2


@stands_for(statistics.mode)
def mode(data: Any) -> Any:
    commonest = Counter(iter(data)).most_common(1)
    if not commonest:
        raise statistics.StatisticsError("no mode for empty data")
    return commonest[0][0]


def _product(left: float, right: float) -> list[float]:
    """Four floats whose sum is exact."""
    left_high = left * _SPLITTER - (left * _SPLITTER - left)
    right_high = right * _SPLITTER - (right * _SPLITTER - right)
    left_low, right_low = left - left_high, right - right_high
    return [left_high * right_high, left_high * right_low, left_low * right_high, left_low * right_low]


def _excess(terms: list[float], left: float, right: float) -> float:
    """Of the sum of the terms over a product."""
    return math.fsum(terms + _product(-left, right))


def _spread(values: list[Any], divisor: int) -> tuple[float, float]:
    """The sum of the squared distances from the mean, over the divisor: a float, and what it lacks.

    CPython works in fractions. Twice a float's digits are enough to round as it does.
    """
    centre = math.fsum(values) / len(values)
    if not math.isfinite(centre * centre * _SPLITTER):
        cannot("give the spread of numbers so large")
    squares: list[float] = []
    distances: list[float] = []
    for value in values:
        high = value - centre
        low = math.fsum([float(value), -centre, -high])
        squares += [*_product(high, high), 2 * high * low]
        distances += [high, low]
    drift = math.fsum(distances)
    squares.append(-drift * drift / len(values))
    quotient = math.fsum(squares) / divisor
    return quotient, _excess(squares, quotient, float(divisor)) / divisor


def _variance(values: list[Any], divisor: int) -> Any:
    """Ints give an int where they can."""
    count, first = len(values), values[0]
    total = sum(value - first for value in values)
    if isinstance(total, (int, Long)):
        top = count * sum((value - first) ** 2 for value in values) - total * total
        return top // (count * divisor) if top % (count * divisor) == 0 else top / (count * divisor)
    if isinstance(total, fractions.Fraction):
        return (sum((value - first) ** 2 for value in values) - total * total / count) / divisor
    high, low = _spread(values, divisor)
    return high + low


def _deviation(values: list[Any], divisor: int) -> float:
    for value in values:
        if isinstance(value, fractions.Fraction):
            unsupported("the deviation of fractions", "take the square root of their variance")
    high, low = _spread(values, divisor)
    if high + low <= 0.0:
        return 0.0
    root = math.sqrt(high + low)
    return root + _excess([high, low], root, root) / (2 * root)


def _at_least(count: int, data: Any, complaint: str) -> list[Any]:
    values = list(data)
    if len(values) < count:
        raise statistics.StatisticsError(complaint)
    return values


@stands_for(statistics.variance)
def variance(data: Any) -> Any:
    values = _at_least(2, data, "variance requires at least two data points")
    return _variance(values, len(values) - 1)


@stands_for(statistics.pvariance)
def pvariance(data: Any) -> Any:
    values = _at_least(1, data, "pvariance requires at least one data point")
    return _variance(values, len(values))


@stands_for(statistics.stdev)
def stdev(data: Any) -> float:
    values = _at_least(2, data, "stdev requires at least two data points")
    return _deviation(values, len(values) - 1)


@stands_for(statistics.pstdev)
def pstdev(data: Any) -> float:
    values = _at_least(1, data, "pstdev requires at least one data point")
    return _deviation(values, len(values))
