"""`slice`, and the positions that one selects."""

from typing import Any, NamedTuple

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, as_index
from ti92kit.compiler.stdlib.longs import clamped
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(slice)
class Slice(NamedTuple):
    start: Any
    stop: Any
    step: Any

    @staticmethod
    def _from(original: slice) -> "Slice":
        return Slice(original.start, original.stop, original.step)

    def indices(self, size: int) -> tuple[int, int, int]:
        if as_index(size) < 0:
            raise ValueError("length should not be negative")
        return bounds(self, as_index(size))

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Slice):
            return self.start == other.start and self.stop == other.stop and self.step == other.step
        return NotImplemented

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'slice'")

    def __repr__(self) -> str:
        return "slice(" + repr(self.start) + ", " + repr(self.stop) + ", " + repr(self.step) + ")"


@stands_for(slice)
def make_slice(first: Any, stop: Any = MISSING, step: Any = None, /) -> Slice:
    if isinstance(stop, Missing):
        return Slice(None, first, None)
    return Slice(first, stop, step)


def clamp(index: int, size: int) -> int:
    """The place from 0 to `size` that one end of a slice means."""
    if index < 0:
        index += size
        return index if index > 0 else 0
    return index if index < size else size


def span(start: Any, stop: Any, size: int) -> tuple[int, int]:
    """The first position and the count of a slice without a step."""
    last = size if stop is None else clamp(as_index(clamped(stop)), size)
    if start is None:
        return 0, last
    first = clamp(as_index(clamped(start)), size)
    return first, last - first if last > first else 0


def bounds(key: Any, size: int) -> tuple[int, int, int]:
    """The arguments of the range of a slice's positions."""
    start, stop, step = key.start, key.stop, key.step
    stride = 1 if step is None else as_index(step)
    if stride == 0:
        raise ValueError("slice step cannot be zero")
    if stride > 0:
        return _end(start, size, 0, 0), _end(stop, size, 0, size), stride
    return _end(start, size, -1, size - 1), _end(stop, size, -1, -1), stride


def _end(index: Any, size: int, lowest: int, default: int) -> int:
    if index is None:
        return default
    at = as_index(clamped(index))
    if at < 0:
        at += size
        return at if at > lowest else lowest
    return at if at < size else size + lowest
