"""A stable merge sort, bottom up, and a way to use TI-BASIC's own sort, which is not stable."""

from typing import Any, Final

from ti92kit.compiler.stdlib.intrinsics import (
    append,
    clone,
    delete,
    holds_integers,
    is_basic,
    is_seen_by_callees,
    item,
    length,
    set_item,
    sort_numbers,
    splice,
)

_RUN: Final = 8  # items that native code sorts by insertion, before it merges
_FEW: Final = 20  # so many take longer to merge, since that needs more lists


def sort_list(items: list[Any], key: Any, reverse: bool) -> None:
    """CPython empties a list for as long as it sorts it. That takes a copy, so it is done only where it could show."""
    if not is_seen_by_callees(items):
        _sort(items, key, reverse)
        return
    aside = clone(items)
    delete(items, 0, length(items))
    try:
        _sort(aside, key, reverse)
        if length(items):
            raise ValueError("list modified during sort")
    finally:
        splice(items, 0, length(items), aside, 0, length(aside))


def _sort(items: list[Any], key: Any, reverse: bool) -> None:
    if key is None:
        if not (is_basic() and sort_numbers(items, reverse)):
            merge_sort(items, None, reverse)
        return
    keys: list[Any] = []
    for at in range(length(items)):
        append(keys, key(item(items, at)))
    if not (is_basic() and _sort_by_integers(keys, items, reverse)):
        merge_sort(keys, items, reverse)


def merge_sort(keys: list[Any], values: Any, reverse: bool) -> None:
    """Sort `keys`. Unless `values` is None, it is a list whose items move with them."""
    if is_basic():
        _insert_by_halving(keys, values, reverse)
        return
    size = length(keys)
    run = _FEW if size <= _FEW else _RUN
    for start in range(0, size, run):
        _insert_each(keys, values, reverse, start, min(start + run, size))
    if size <= _FEW:
        return
    spare_keys: list[Any] = []
    splice(spare_keys, 0, 0, keys, 0, size)
    spare_values: Any = None
    if values is not None:
        spare_values = []
        splice(spare_values, 0, 0, values, 0, size)
    width = _RUN
    while width < size:
        middle = width
        while middle < size:
            if _precedes(item(keys, middle), item(keys, middle - 1), reverse):
                _merge(keys, values, reverse, spare_keys, spare_values, width, middle, min(middle + width, size))
            middle += width + width
        width += width


def _precedes(key: Any, other: Any, reverse: bool) -> bool:
    return bool(other < key if reverse else key < other)


def _insert_each(keys: list[Any], values: Any, reverse: bool, start: int, end: int) -> None:
    for first in range(start + 1, end):
        key = item(keys, first)
        value = None if values is None else item(values, first)
        at = first
        try:
            while at > start:
                before = item(keys, at - 1)
                if not _precedes(key, before, reverse):
                    break
                set_item(keys, at, before)
                if values is not None:
                    set_item(values, at, item(values, at - 1))
                at -= 1
        finally:  # no item is lost if a comparison fails
            set_item(keys, at, key)
            if values is not None:
                set_item(values, at, value)


def _merge(
    keys: list[Any], values: Any, reverse: bool, spare_keys: Any, spare_values: Any, width: int, middle: int, end: int
) -> None:
    """The `width` items before `middle` with those from there to `end`."""
    start = middle - width
    for at in range(width):
        set_item(spare_keys, at, item(keys, start + at))
        if values is not None:
            set_item(spare_values, at, item(values, start + at))
    left = 0
    right = middle
    first = item(spare_keys, 0)
    second = item(keys, middle)
    try:
        for at in range(start, end):
            if _precedes(second, first, reverse):
                set_item(keys, at, second)
                if values is not None:
                    set_item(values, at, item(values, right))
                right += 1
                if right >= end:
                    break
                second = item(keys, right)
            else:
                set_item(keys, at, first)
                if values is not None:
                    set_item(values, at, item(spare_values, left))
                left += 1
                if left >= width:
                    break
                first = item(spare_keys, left)
    finally:
        start = right - width
        for at in range(left, width):
            set_item(keys, start + at, item(spare_keys, at))
            if values is not None:
                set_item(values, start + at, item(spare_values, at))


def _insert_by_halving(keys: list[Any], values: Any, reverse: bool) -> None:
    """In TI-BASIC, moving a whole run of items takes about as long as one comparison."""
    for at in range(1, length(keys)):
        key = item(keys, at)
        low = 0
        high = at
        while low < high:
            middle = (low + high) // 2
            if item(keys, middle) < key if reverse else key < item(keys, middle):
                high = middle
            else:
                low = middle + 1
        splice(keys, low + 1, at - low, keys, low, at - low)
        set_item(keys, low, key)
        if values is not None:
            value = item(values, at)
            splice(values, low + 1, at - low, values, low, at - low)
            set_item(values, low, value)


def _sort_by_integers(keys: list[Any], values: list[Any], reverse: bool) -> bool:
    """False if the keys may be anything else. Each key takes its position along, as its lowest digit."""
    if not holds_integers(keys):
        return False
    size = length(keys)
    ranks: list[int] = []
    for at in range(size):
        key = item(keys, at)
        append(ranks, ((-key if reverse else key) if isinstance(key, int) else 0) * size + at)
    sort_numbers(ranks, False)
    ordered: list[Any] = []
    for at in range(size):
        append(ordered, item(values, item(ranks, at) % size))
    splice(values, 0, length(values), ordered, 0, length(ordered))
    return True
