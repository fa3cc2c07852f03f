"""The checks of what annotations promise."""

from typing import Any

from ti92kit.compiler.stdlib.failures import stop
from ti92kit.compiler.stdlib.longs import Long


def in_range(value: Any, low: int, high: int) -> Any:
    if isinstance(value, Long) or (isinstance(value, int) and not low <= value <= high):
        stop("OverflowError", "the value is outside its declared range")
    return value


def no_longer_than(value: Any, most: int) -> Any:
    if isinstance(value, str) and len(value) > most:
        stop("OverflowError", "the string is too long")
    return value


def each_item(items: Any, check: Any, *limits: Any) -> Any:
    if isinstance(items, list):
        for item in items:
            check(item, *limits)
    return items
