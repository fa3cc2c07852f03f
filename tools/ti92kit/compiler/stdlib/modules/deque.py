"""`collections.deque`: a list with spare room at its front, which is trimmed when it is most of the list."""

import collections
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import MISSING, Index, MaybeIndex, Missing, as_index, is_derived
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    delete,
    is_basic,
    item,
    length,
    set_item,
    splice,
    type_name,
    wrapping_add,
)
from ti92kit.compiler.stdlib.iteration import backwards
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.sequences import position_of

_SLACK: Final = 12  # so that a short queue is not trimmed at every turn


@stands_for(collections.deque)
class Deque:
    _items: list[Any]
    _head: int  # the items before it are spare room
    _changes: int
    maxlen: Any

    def __init__(self, iterable: Any = MISSING, maxlen: MaybeIndex = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._items = []
        self._head = 0
        self._changes = 0
        self.maxlen = maxlen
        if not isinstance(iterable, Missing):
            for value in iterable:
                self._push(value)

    _after_new = __init__

    @classmethod
    def _from(cls, original: Any) -> Any:
        return cls(collections.deque.__iter__(original), original.maxlen)

    def _note_change(self) -> None:
        self._changes = self._changes + 1 if is_basic() else wrapping_add(self._changes, 1)

    def _cursor_(self) -> "_Cursor":
        return _Cursor(self, self._changes)

    def __reversed__(self) -> Iterator[Any]:
        return backwards(self._cursor_(), len(self), looks_at_end=False)

    def __len__(self) -> int:
        return length(self._items) - self._head

    def _is_too_long(self) -> bool:
        limit = self.maxlen
        return limit is not None and len(self) > limit

    def _push(self, value: Any, /) -> None:
        append(self._items, value)
        self._note_change()
        if self.maxlen is not None and self._is_too_long():
            self.popleft()

    append = _push

    def appendleft(self, value: Any, /) -> None:
        if self._head == 0:
            self._head = length(self._items) // 2 + 1
            splice(self._items, 0, 0, [value] * self._head, 0, self._head)
        self._head -= 1
        set_item(self._items, self._head, value)
        self._note_change()
        if self.maxlen is not None and self._is_too_long():
            self.pop()

    def pop(self) -> Any:
        last = length(self._items) - 1
        if last < self._head:
            raise IndexError("pop from an empty deque")
        value = item(self._items, last)
        delete(self._items, length(self._items) - 1, 1)
        self._note_change()
        return value

    def popleft(self) -> Any:
        if len(self) == 0:
            raise IndexError("pop from an empty deque")
        value = item(self._items, self._head)
        self._head += 1
        if self._head > len(self) + (0 if is_basic() else _SLACK):
            self._plain()
        self._note_change()
        return value

    def _plain(self) -> list[Any]:
        """The items' own list, without spare room."""
        delete(self._items, 0, self._head)
        self._head = 0
        return self._items

    def _position(self, index: Any) -> int:
        at = as_index(index)
        at += length(self._items) if at < 0 else self._head
        if not self._head <= at < length(self._items):
            raise IndexError("deque index out of range")
        return at

    def __getitem__(self, index: Any) -> Any:
        return item(self._items, self._position(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        set_item(self._items, self._position(index), value)

    def __delitem__(self, index: Any) -> None:
        delete(self._items, self._position(index), 1)
        self._note_change()

    def __contains__(self, value: Any) -> bool:
        return value in self._plain() if is_basic() else position_of(self._items, value, self._head) >= 0

    def __eq__(self, other: Any) -> Any:
        return _as_list(self) == _as_list(other) if isinstance(other, Deque) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return _as_list(self) < _as_list(other) if isinstance(other, Deque) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return _as_list(self) <= _as_list(other) if isinstance(other, Deque) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return _as_list(self) > _as_list(other) if isinstance(other, Deque) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _as_list(self) >= _as_list(other) if isinstance(other, Deque) else NotImplemented

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'collections.deque'")

    def __add__(self, other: Any) -> Any:
        return self._with(self._plain() + _as_list(other)) if isinstance(other, Deque) else NotImplemented

    def __mul__(self, times: Any) -> Any:
        return self._with(self._plain() * times) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        items = self._plain() * times
        self.clear()
        self.extend(items)
        return self

    def __iadd__(self, other: Any) -> Any:
        self.extend(other)
        return self

    def __repr__(self) -> str:
        limit = self.maxlen
        return type_name(self) + "(" + repr(_as_list(self)) + (")" if limit is None else ", maxlen=" + str(limit) + ")")

    def extend(self, values: Any, /) -> None:
        for value in _as_list(values).copy() if isinstance(values, Deque) else values:
            self._push(value)

    def extendleft(self, values: Any, /) -> None:
        for value in _as_list(values).copy() if isinstance(values, Deque) else values:
            self.appendleft(value)

    def insert(self, index: Any, value: Any, /) -> None:
        if len(self) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        self._plain().insert(index, value)
        self._note_change()

    def index(self, value: Any, /) -> int:
        if value not in self:
            raise ValueError(repr(value) + " is not in deque")
        return self._plain().index(value)

    def remove(self, value: Any, /) -> None:
        del self[self.index(value)]

    def count(self, value: Any, /) -> int:
        return self._plain().count(value)

    def rotate(self, steps: Index = 1, /) -> None:
        size = len(self)
        if size > 1:
            self._note_change()  # even after whole turns
            steps %= size
            if steps <= size // 2:
                for _ in range(steps):
                    self.appendleft(self.pop())
            else:
                for _ in range(size - steps):
                    self._push(self.popleft())

    def reverse(self) -> None:
        self._plain().reverse()

    def clear(self) -> None:
        self._plain().clear()
        self._note_change()

    def copy(self) -> Any:
        return self._with(self._plain())

    def _with(self, items: Any) -> Any:
        """Another of the same class."""
        if not is_derived(self, collections.deque):
            return Deque(items, self.maxlen)
        made = type(self)(self) if self.maxlen is None else type(self)(self, self.maxlen)
        made._items, made._head = Deque(items, self.maxlen)._items, 0
        return made


def _as_list(queue: Any) -> Any:
    """CPython compares and shows a deque by iterating it."""
    return list(queue) if is_derived(queue, collections.deque) else queue._plain()


class _Cursor(NamedTuple):
    deque: Any
    changes: int

    def _has(self, position: int) -> bool:
        if self.deque._changes != self.changes:
            raise RuntimeError("deque mutated during iteration")
        return position < len(self.deque)

    def _at(self, position: int) -> Any:
        return item(self.deque._items, self.deque._head + position)
