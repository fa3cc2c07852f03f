"""`heapq`. It moves items as CPython does, so a heap's list is the same."""

import heapq
from collections.abc import Iterator
from typing import Any

from ti92kit.compiler.stdlib.arguments import Index
from ti92kit.compiler.stdlib.intrinsics import append, item, length, set_item
from ti92kit.compiler.stdlib.iteration import generator_over
from ti92kit.compiler.stdlib.registry import stands_for


def _raise(heap: list[Any], top: int, at: int, value: Any) -> None:
    """Put the value in the gap at `at`, or above it, no higher than `top`."""
    while at > top:
        parent = (at - 1) // 2
        if not value < item(heap, parent):
            break
        set_item(heap, at, item(heap, parent))
        at = parent
    set_item(heap, at, value)


def _sink(heap: list[Any], top: int, value: Any) -> None:
    """Move the gap at `top` down to a leaf, then raise the value from there. That takes the fewest comparisons."""
    at = top
    child = 2 * at + 1
    while child < length(heap):
        if child + 1 < length(heap) and not item(heap, child) < item(heap, child + 1):
            child += 1
        set_item(heap, at, item(heap, child))
        at = child
        child = 2 * at + 1
    _raise(heap, top, at, value)


@stands_for(heapq.heappush)
def heappush(heap: list[Any], value: Any, /) -> None:
    append(heap, value)
    _raise(heap, 0, length(heap) - 1, value)


@stands_for(heapq.heappop)
def heappop(heap: list[Any], /) -> Any:
    _check_is_list(heap)
    if not length(heap):
        raise IndexError("index out of range")
    last = list.pop(heap)
    return heapreplace(heap, last) if length(heap) else last


@stands_for(heapq.heapreplace)
def heapreplace(heap: list[Any], value: Any, /) -> Any:
    if not length(heap):
        raise IndexError("index out of range")
    least = item(heap, 0)
    _sink(heap, 0, value)
    return least


@stands_for(heapq.heappushpop)
def heappushpop(heap: list[Any], value: Any, /) -> Any:
    return heapreplace(heap, value) if length(heap) and item(heap, 0) < value else value


@stands_for(heapq.heapify)
def heapify(heap: list[Any], /) -> None:
    _check_is_list(heap)
    for top in range(length(heap) // 2 - 1, -1, -1):
        _sink(heap, top, item(heap, top))


@stands_for(heapq.nsmallest)
def nsmallest(n: Index, iterable: Any, key: Any = None) -> list[Any]:
    return sorted(iterable, key=key)[:n] if n > 0 else []


@stands_for(heapq.nlargest)
def nlargest(n: Index, iterable: Any, key: Any = None) -> list[Any]:
    return sorted(iterable, key=key, reverse=True)[:n] if n > 0 else []


@stands_for(heapq.merge)
def merge(*sources: Any, key: Any = None, reverse: bool = False) -> Iterator[Any]:
    iterators: list[Any] = []
    fronts: list[Any] = []  # (number of the source, rank, item), in the order of the sources
    for source in sources:
        iterators.append(generator_over(source))
        _pull(iterators, length(iterators) - 1, key, fronts, length(fronts))
    while length(fronts) > 1:
        best = 0
        for at in range(1, length(fronts)):
            if fronts[best][1] < fronts[at][1] if reverse else fronts[at][1] < fronts[best][1]:
                best = at
        number, _, value = fronts.pop(best)
        yield value
        _pull(iterators, number, key, fronts, best)
    for number, _, value in fronts:  # the last source's items need no rank
        yield value
        yield from item(iterators, number)


def _pull(iterators: list[Any], number: int, key: Any, fronts: list[Any], at: int) -> None:
    for value in item(iterators, number):
        fronts.insert(at, (number, value if key is None else key(value), value))
        return


def _check_is_list(heap: Any) -> None:
    if not isinstance(heap, list):
        raise TypeError("heap argument must be a list")
