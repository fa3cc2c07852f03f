"""`range`, where it is more than the header of a loop."""

from typing import Any, NamedTuple

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, as_index
from ti92kit.compiler.stdlib.intrinsics import decimal
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.slices import bounds


@stands_for(range)
class Range(NamedTuple):
    start: int
    stop: int
    step: int

    @staticmethod
    def _from(original: range) -> "Range":
        return Range(original.start, original.stop, original.step)

    def _cursor_(self) -> "_Counter":
        return _Counter(self.start, self.step, len(self))

    def __len__(self) -> int:
        size = -((self.start - self.stop) // self.step)
        return size if size > 0 else 0

    def __getitem__(self, index: Any) -> Any:
        size = len(self)
        if isinstance(index, slice):
            start, stop, step = bounds(index, size)
            return Range(self.start + start * self.step, self.start + stop * self.step, step * self.step)
        at = as_index(index)
        if at < 0:
            at += size
        if not 0 <= at < size:
            raise IndexError("range object index out of range")
        return self.start + at * self.step

    def __contains__(self, value: Any) -> bool:
        if isinstance(value, (int, float)):
            is_within = self.start <= value < self.stop if self.step > 0 else self.stop < value <= self.start
            return is_within and int(value) == value and (int(value) - self.start) % self.step == 0
        return not (value is None or isinstance(value, str)) and any(number == value for number in self)

    def count(self, value: Any) -> int:
        if isinstance(value, (int, float)):
            return 1 if value in self else 0
        return sum(1 for number in self if number == value)

    def index(self, value: Any) -> int:
        if not isinstance(value, (int, float)):
            for position, number in enumerate(self):
                if number == value:
                    return position
            raise ValueError("sequence.index(x): x not in sequence")
        if value not in self:
            raise ValueError(repr(value) + " is not in range")
        return (int(value) - self.start) // self.step

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Range):
            size = len(self)
            if size != len(other):
                return False
            return size == 0 or (self.start == other.start and (size == 1 or self.step == other.step))
        return NotImplemented

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        ends = "range(" + decimal(self.start) + ", " + decimal(self.stop)
        return ends + ")" if self.step == 1 else ends + ", " + decimal(self.step) + ")"


class _Counter(NamedTuple):
    start: int
    step: int
    size: int

    def _has(self, position: int) -> bool:
        return position < self.size

    def _at(self, position: int) -> int:
        return self.start + position * self.step


@stands_for(range)
def make_range(first: Any, stop: Any = MISSING, step: Any = MISSING, /) -> Range:
    if isinstance(stop, Missing):
        return Range(0, as_index(first), 1)
    if isinstance(step, Missing):
        return Range(as_index(first), as_index(stop), 1)
    if step == 0:
        raise ValueError("range() arg 3 must not be zero")
    return Range(as_index(first), as_index(stop), as_index(step))
