"""What lists and tuples share."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, as_index
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    holds_integers,
    is_basic,
    is_equal,
    item,
    length,
    plain,
    splice,
    type_name,
)
from ti92kit.compiler.stdlib.registry import methods_of
from ti92kit.compiler.stdlib.slices import bounds, span


@methods_of(list, tuple)
class SequenceMethods:
    def _cursor_(self: Any) -> Any:
        return self

    def _has(self: Any, position: int) -> bool:
        return position < length(self)

    def _at(self: Any, position: int) -> Any:
        return item(self, position)

    def __len__(self: Any) -> int:
        return length(self)

    def count(self: Any, value: Any, /) -> int:
        total = 0
        for own in self:
            if is_equal(own, value):
                total += 1
        return total


@methods_of(list)
class DerivedListMethods:
    def __init__(self: Any, source: Any = MISSING, /) -> None:
        self.clear()
        if not isinstance(source, Missing):
            self.extend(source)


def position_of(sequence: Any, value: Any, start: Any = None, stop: Any = None) -> int:
    """Where the value first stands within a slice, or -1."""
    first, count = span(start, stop, length(sequence))
    for position in range(first, first + count):
        if is_equal(item(sequence, position), value):
            return position
    return -1


def contains(sequence: Any, value: Any) -> bool:
    if is_basic() and isinstance(value, int):
        return SequenceMethods.count(sequence, value) > 0
    if is_basic() and isinstance(value, (float, str)):
        return sum_of_places(sequence, value) > 0
    return position_of(sequence, value) >= 0


def sum_of_places(sequence: Any, value: Any) -> int:
    """Of the items equal to the value, counting from 1. In TI-BASIC that is one statement, and faster than a search."""
    total = 0
    for position in range(length(sequence)):
        if is_equal(item(sequence, position), value):
            total += position + 1
    return total


def subscript(index: Any, kind: str) -> int:
    if isinstance(index, int):
        return plain(index)
    if hasattr(index, "__index__"):
        return as_index(index)
    raise TypeError(kind + " indices must be integers or slices, not " + type_name(index))


def sliced(sequence: Any, key: Any) -> list[Any]:
    result: list[Any] = []
    step = key.step
    if step is None:
        first, count = span(key.start, key.stop, length(sequence))
        splice(result, 0, 0, sequence, first, count)
    else:
        start, stop, step = bounds(key, length(sequence))
        for position in range(start, stop, step):
            append(result, item(sequence, position))
    return result


def joined(left: Any, right: Any) -> list[Any]:
    result: list[Any] = []
    splice(result, 0, 0, left, 0, length(left))
    splice(result, length(left), 0, right, 0, length(right))
    return result


def repeated(sequence: Any, times: int) -> list[Any]:
    result: list[Any] = []
    if is_basic():
        if length(sequence) == 1:
            value = item(sequence, 0)
            for _ in range(times):  # which becomes one `seq`
                append(result, value)
        elif length(sequence):
            for _ in range(times):
                splice(result, length(result), 0, sequence, 0, length(sequence))
    elif times > 0:
        size = length(sequence) * times
        splice(result, 0, 0, sequence, 0, length(sequence))
        have = length(result)
        while have < size:  # doubling takes few steps
            more = have if have < size - have else size - have
            splice(result, have, 0, result, 0, more)
            have += more
    return result


def shared_start(left: Any, right: Any) -> int:
    """How many items at the front of two sequences are equal."""
    position = 0
    while (
        position < length(left) and position < length(right) and is_equal(item(left, position), item(right, position))
    ):
        position += 1
    return position


def _distance(left: list[Any], right: list[Any]) -> int:
    """Between two lists of ints, of one length. In TI-BASIC that is one statement."""
    total = 0
    for position in range(length(left)):
        ours, theirs = item(left, position), item(right, position)
        if isinstance(ours, int) and isinstance(theirs, int):
            total += abs(ours - theirs)
    return total


def are_equal(left: Any, right: Any) -> bool:
    if is_basic() and isinstance(left, list) and isinstance(right, list) and length(left) == length(right):
        if holds_integers(left) and holds_integers(right):
            return _distance(left, right) == 0
    return length(left) == length(right) and shared_start(left, right) == length(left)


def compare(left: Any, right: Any, holds: Any) -> Any:
    """Apply a comparison to the first items that differ, or else to the lengths."""
    position = shared_start(left, right)
    if position < length(left) and position < length(right):
        return holds(item(left, position), item(right, position))
    return holds(length(left), length(right))


def listing(values: Any) -> str:
    """The items' reprs, with commas between them."""
    text = ""
    separator = ""
    for value in values:
        text += separator + repr(value)
        separator = ", "
    return text
