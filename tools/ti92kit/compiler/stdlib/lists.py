"""`list`."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, Omittable, as_flag, as_index
from ti92kit.compiler.stdlib.comparisons import at_least, at_most, greater, less
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    decimal,
    delete,
    is_bad_index,
    is_basic,
    item,
    length,
    position_at,
    set_item,
    splice,
)
from ti92kit.compiler.stdlib.iteration import Backwards
from ti92kit.compiler.stdlib.registry import methods_of, per_call_site, stands_for
from ti92kit.compiler.stdlib.sequences import (
    are_equal,
    compare,
    contains,
    joined,
    listing,
    position_of,
    repeated,
    sliced,
    subscript,
)
from ti92kit.compiler.stdlib.slices import bounds, clamp, span
from ti92kit.compiler.stdlib.sorting import sort_list


@stands_for(list)
@per_call_site
def make_list(source: Any = MISSING, /) -> list[Any]:
    result: list[Any] = []
    if isinstance(source, Backwards) and isinstance(source.sequence, list):  # which nothing can shorten meanwhile
        for position in range(length(source.sequence) - 1, -1, -1):
            append(result, item(source.sequence, position))
    elif not isinstance(source, Missing):
        result.extend(source)
    return result


@stands_for(sorted)
@per_call_site
def make_sorted(source: Any, /, *, key: Any = None, reverse: bool = False) -> list[Any]:
    result: list[Any] = []
    result.extend(source)
    return sorted_in_place(result, key=key, reverse=reverse)


def sorted_in_place(items: list[Any], /, *, key: Any = None, reverse: bool = False) -> list[Any]:
    """`sorted` of a list that nothing else has."""
    items.sort(key=key, reverse=reverse)
    return items


@methods_of(list)
class ListMethods:
    def __getitem__(self: Any, index: Any) -> Any:
        if isinstance(index, slice):
            return sliced(self, index)
        at = subscript(index, "list")
        size = length(self)
        if is_bad_index(at, size):
            raise IndexError("list index out of range")
        at = position_at(at, size)
        return item(self, at)

    def __setitem__(self: Any, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            _assign_slice(
                self,
                index,
                value if isinstance(value, (list, tuple)) and not hasattr(value, "__iter__") else list(value),
            )
            return
        at = subscript(index, "list")
        size = length(self)
        if is_bad_index(at, size):
            raise IndexError("list assignment index out of range")
        at = position_at(at, size)
        set_item(self, at, value)

    def __delitem__(self: Any, index: Any) -> None:
        if isinstance(index, slice):
            _delete_slice(self, index)
            return
        at = subscript(index, "list")
        size = length(self)
        if is_bad_index(at, size):
            raise IndexError("list assignment index out of range")
        at = position_at(at, size)
        delete(self, at, 1)

    def __contains__(self: Any, value: Any) -> bool:
        return contains(self, value)

    def __eq__(self: Any, other: Any) -> Any:
        return are_equal(self, other) if isinstance(other, list) else NotImplemented

    def __lt__(self: Any, other: Any) -> Any:
        return compare(self, other, less) if isinstance(other, list) else NotImplemented

    def __le__(self: Any, other: Any) -> Any:
        return compare(self, other, at_most) if isinstance(other, list) else NotImplemented

    def __gt__(self: Any, other: Any) -> Any:
        return compare(self, other, greater) if isinstance(other, list) else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return compare(self, other, at_least) if isinstance(other, list) else NotImplemented

    def __hash__(self: Any) -> int:
        raise TypeError("unhashable type: 'list'")

    def __add__(self: Any, other: Any) -> Any:
        return joined(self, other) if isinstance(other, list) else NotImplemented

    def __iadd__(self: Any, other: Any) -> Any:
        self.extend(other)
        return self

    def __mul__(self: Any, times: Any) -> Any:
        return repeated(self, as_index(times)) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __imul__(self: Any, times: Any) -> Any:
        result = repeated(self, as_index(times))
        splice(self, 0, length(self), result, 0, length(result))
        return self

    def __repr__(self: Any) -> str:
        return "[" + listing(self) + "]"

    def append(self: Any, value: Any, /) -> None:
        append(self, value)

    def extend(self: Any, source: Any, /) -> None:
        if isinstance(source, (list, tuple)) and not hasattr(source, "__iter__"):  # a derived class may have one
            splice(self, length(self), 0, source, 0, length(source))
        else:
            for value in source:
                append(self, value)

    def insert(self: Any, index: Any, value: Any, /) -> None:
        at = clamp(as_index(index), length(self))
        if is_basic():
            splice(self, at, 0, [value], 0, 1)
            return
        append(self, value)
        for position in range(length(self) - 1, at, -1):
            set_item(self, position, item(self, position - 1))
        set_item(self, at, value)

    def pop(self: Any, index: Any = MISSING, /) -> Any:
        size = length(self)
        if size == 0:
            raise IndexError("pop from empty list")
        if isinstance(index, Missing):
            value = item(self, size - 1)
            delete(self, length(self) - 1, 1)
            return value
        at = as_index(index)
        if is_bad_index(at, size):
            raise IndexError("pop index out of range")
        at = position_at(at, size)
        value = item(self, at)
        delete(self, length(self) - 1 if isinstance(index, Missing) else at, 1)
        return value

    def remove(self: Any, value: Any, /) -> None:
        at = position_of(self, value)
        if at < 0:
            raise ValueError("list.remove(x): x not in list")
        delete(self, at, 1)

    def index(self: Any, value: Any, start: Omittable = None, stop: Omittable = None, /) -> int:
        at = position_of(self, value, start, stop)
        if at < 0:
            raise ValueError(repr(value) + " is not in list")
        return at

    def clear(self: Any) -> None:
        delete(self, 0, length(self))

    def copy(self: Any) -> list[Any]:
        result: list[Any] = []
        splice(result, 0, 0, self, 0, length(self))
        return result

    def reverse(self: Any) -> None:
        low = 0
        high = length(self) - 1
        while low < high:
            exchange(self, low, high)
            low += 1
            high -= 1

    def sort(self: Any, *, key: Any = None, reverse: bool = False) -> None:
        sort_list(self, key, as_flag(reverse))


def exchange(items: list[Any], first: int, second: int) -> None:
    value = item(items, first)
    set_item(items, first, item(items, second))
    set_item(items, second, value)


def _assign_slice(items: list[Any], key: Any, values: Any) -> None:
    step = key.step
    if step is None or step == 1:
        first, count = span(key.start, key.stop, length(items))
        splice(items, first, count, values, 0, length(values))
        return
    start, stop, step = bounds(key, length(items))
    size = len(range(start, stop, step))
    if size != length(values):
        sizes = decimal(length(values)) + " to extended slice of size " + decimal(size)
        raise ValueError("attempt to assign sequence of size " + sizes)
    for value in list(values):  # a copy, since it may be the list itself
        set_item(items, start, value)
        start += step


def _delete_slice(items: list[Any], key: Any) -> None:
    step = key.step
    if step is None:
        first, count = span(key.start, key.stop, length(items))
        delete(items, first, count)
        return
    start, stop, step = bounds(key, length(items))
    doomed = range(start, stop, step)
    kept = [item(items, at) for at in range(length(items)) if at not in doomed]
    splice(items, 0, length(items), kept, 0, length(kept))
