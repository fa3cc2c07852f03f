"""`tuple`. One that has a shape is taken apart by recursion, so that each item keeps its own type."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, Omittable, as_index
from ti92kit.compiler.stdlib.comparisons import at_least, at_most, greater, less
from ti92kit.compiler.stdlib.intrinsics import (
    freeze,
    has_shape,
    is_bad_index,
    is_basic,
    is_equal,
    item,
    length,
    plain,
    position_at,
)
from ti92kit.compiler.stdlib.registry import methods_of, stands_for
from ti92kit.compiler.stdlib.sequences import (
    are_equal,
    compare,
    joined,
    listing,
    position_of,
    repeated,
    sliced,
    subscript,
)


@stands_for(tuple)
def make_tuple(source: Any = MISSING, /) -> Any:
    if isinstance(source, Missing):
        return ()
    if isinstance(source, tuple) and not hasattr(source, "__iter__"):  # a derived class may have one
        return plain(source)
    return freeze(list(source))


@methods_of(tuple)
class TupleMethods:
    def __getitem__(self: Any, index: Any) -> Any:
        if isinstance(index, slice):
            return freeze(sliced(self, index))
        at = subscript(index, "tuple")
        size = length(self)
        if is_bad_index(at, size):
            raise IndexError("tuple index out of range")
        at = position_at(at, size)
        return item(self, at)

    def __contains__(self: Any, value: Any) -> bool:
        return _holds(self, value) if has_shape(self) else position_of(self, value) >= 0

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, tuple):
            return NotImplemented
        if has_shape(self) and has_shape(other):
            return _are_equal(self, plain(other))
        return are_equal(self, other)

    def __lt__(self: Any, other: Any) -> Any:
        return _compare(self, plain(other), less) if isinstance(other, tuple) else NotImplemented

    def __le__(self: Any, other: Any) -> Any:
        return _compare(self, plain(other), at_most) if isinstance(other, tuple) else NotImplemented

    def __gt__(self: Any, other: Any) -> Any:
        return _compare(self, plain(other), greater) if isinstance(other, tuple) else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return _compare(self, plain(other), at_least) if isinstance(other, tuple) else NotImplemented

    def __hash__(self: Any) -> int:
        if has_shape(self):
            return _hash(self, 0)
        total = 0
        for value in self:
            total = mix(total, value.__hash__())
        return total

    def __add__(self: Any, other: Any) -> Any:
        return freeze(joined(self, other)) if isinstance(other, tuple) else NotImplemented

    def __mul__(self: Any, times: Any) -> Any:
        return freeze(repeated(self, as_index(times))) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __repr__(self: Any) -> str:
        text = _listing(self) if has_shape(self) else listing(self)
        return "(" + text + (",)" if length(self) == 1 else ")")

    def index(self: Any, value: Any, start: Omittable = None, stop: Omittable = None, /) -> int:
        at = position_of(self, value, start, stop)
        if at < 0:
            raise ValueError("tuple.index(x): x not in tuple")
        return at


def mix(total: int, part: int) -> int:
    """Add one more part to a hash, which stays below 2**23."""
    if is_basic():
        return (total * 251 + part % 0x800000) % 0x800000
    return (total * 33 + (part & 0xFFFF)) & 0xFFFF


def _hash(values: Any, total: int) -> int:
    if len(values) == 0:
        return total
    return _hash(values[1:], mix(total, values[0].__hash__()))


def _holds(values: Any, value: Any) -> bool:
    if len(values) == 0:
        return False
    return True if is_equal(values[0], value) else _holds(values[1:], value)


def _are_equal(left: Any, right: Any) -> bool:
    if len(left) == 0 or len(right) == 0:
        return len(left) == len(right)
    return _are_equal(left[1:], right[1:]) if is_equal(left[0], right[0]) else False


def _compare(left: Any, right: Any, holds: Any) -> Any:
    if not (has_shape(left) and has_shape(right)):
        return compare(left, right, holds)
    if len(left) == 0 or len(right) == 0:
        return holds(len(left), len(right))
    ours, theirs = left[0], right[0]
    if len(left[1:]) == 0 and len(right[1:]) == 0:  # these can be ordered even if they are equal
        if (isinstance(ours, int) and isinstance(theirs, int)) or (isinstance(ours, str) and isinstance(theirs, str)):
            return holds(ours, theirs)
    if is_equal(ours, theirs):
        return _compare(left[1:], right[1:], holds)
    return holds(ours, theirs)


def _listing(values: Any) -> str:
    if len(values) == 0:
        return ""
    if len(values[1:]) == 0:
        return repr(values[0])
    return repr(values[0]) + ", " + _listing(values[1:])
