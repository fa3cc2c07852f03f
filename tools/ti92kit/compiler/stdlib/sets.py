"""`set` and `frozenset`. Small ints mostly come out in CPython's order, other items in the order of insertion."""

from typing import Any, Final

from ti92kit.compiler.stdlib.arguments import MISSING, Missing
from ti92kit.compiler.stdlib.intrinsics import is_basic, is_hashable, item, length, plain, set_item, type_name
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.sequences import listing
from ti92kit.compiler.stdlib.sorting import merge_sort
from ti92kit.compiler.stdlib.tables import Table

_MOST_PLACED: Final = 300  # a larger set of ints goes by their low bits alone, which needs no table


class AnySet(Table):
    _ordered_at: int  # the count of changes when the items were last put in order

    def __init__(self, source: Any = MISSING, /) -> None:
        self._start([], None)
        self._ordered_at = 0
        if not isinstance(source, Missing):
            self._take(source)

    @classmethod
    def _from(cls, original: Any) -> Any:
        table, base = cls(), set if isinstance(original, set) else frozenset
        keys = list(base.__iter__(original))  # past a derived class's methods
        if not all(isinstance(value, int | float) for value in keys):
            keys.sort(key=repr)  # the same at each build
        table._start_with(keys, None)
        return table

    def __contains__(self, value: Any) -> bool:
        return self._find(_sought(value)) >= 0

    def _empty(self) -> Any:
        return FrozenSet() if isinstance(self, FrozenSet) else Set()

    def _add(self, value: Any) -> None:
        if (at := self._find(value)) < 0:
            self._add_key(value, at)

    def _add_new(self, value: Any) -> None:
        self._add_key(value, -1 if is_basic() or self._links is None else -1 - self._bucket(value))

    def _take(self, source: Any) -> None:
        for value in _members(source):
            self._add(value)

    def _cursor_(self) -> Any:
        self._put_in_order()
        return self._walk(self._keys, "Set changed size during iteration")

    def _put_in_order(self) -> None:
        self._close_holes()
        keys = self._keys
        if keys:
            first = item(keys, 0)
            if isinstance(first, int) and self._ordered_at != self._changes:
                merge_sort(_cpythons_slots([plain(key) if isinstance(key, int) else 0 for key in keys]), keys, False)
                self._renew_index()
                self._ordered_at = self._changes

    def __repr__(self) -> str:
        if type_name(self) != "set":
            return type_name(self) + ("({" + listing(self) + "})" if len(self) else "()")
        return "{" + listing(self) + "}" if len(self) else "set()"

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.issubset(other) if isinstance(other, AnySet) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self.issubset(other) if isinstance(other, AnySet) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.issubset(other) if isinstance(other, AnySet) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return other.issubset(self) if isinstance(other, AnySet) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and other.issubset(self) if isinstance(other, AnySet) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return self.union(other) if isinstance(other, AnySet) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self._filtered(other, True) if isinstance(other, AnySet) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self._filtered(other, False) if isinstance(other, AnySet) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return self.symmetric_difference(other) if isinstance(other, AnySet) else NotImplemented

    def _filtered(self, other: Any, is_in_other: bool) -> Any:
        result = self._empty()
        for value in _members(self):
            if (value in other) == is_in_other:
                result._add_new(value)
        return result

    def copy(self) -> Any:
        result = self._empty()
        result._keys.extend(_members(self))
        result._renew_index()
        result._ordered_at = 0 if self._ordered_at == self._changes else -1
        return result

    def union(self, *others: Any) -> Any:
        result = self.copy()
        for other in others:
            result._take(other)
        return result

    def intersection(self, *others: Any) -> Any:
        result = self.copy()
        for other in others:
            result._keep(result._met_in(other), True)
        return result

    def difference(self, *others: Any) -> Any:
        result = self.copy()
        for other in others:
            result._keep(_as_set(other), False)
        return result

    def _met_in(self, other: Any) -> Any:
        """A set with at least those of its items that `other` has. An iterator is read only until all have come."""
        if not hasattr(other, "__next__"):
            return _as_set(other)
        met = Set()
        for value in other:
            if value in self:
                met._add(value)
                if len(met) == len(self):
                    break
        return met

    def _keep(self, other: Any, is_in_other: bool) -> None:
        kept = [value for value in _members(self) if (value in other) == is_in_other]
        if length(kept) < len(self):
            changes = self._changes
            Table.clear(self)
            self._keys.extend(kept)
            self._renew_index()
            if self._ordered_at == changes:  # taking items out leaves the others in their order
                self._ordered_at = self._changes

    def symmetric_difference(self, other: Any, /) -> Any:
        others = _as_set(other)
        result = self._filtered(others, False)
        for value in _members(others):
            if value not in self:
                result._add_new(value)
        return result

    def issubset(self, other: Any, /) -> bool:
        return _as_set(other).issuperset(self)

    def issuperset(self, other: Any, /) -> bool:
        for value in _members(other):
            if value not in self:
                return False
        return True

    def isdisjoint(self, other: Any, /) -> bool:
        for value in _members(other):
            if value in self:
                return False
        return True


def _cpythons_slots(numbers: list[int]) -> list[int]:
    """Where CPython keeps ints that are added in this order, in a table that grows fourfold when it is 3/5 full."""
    if length(numbers) > _MOST_PLACED:
        size = 8
        while length(numbers) * 5 >= (size - 1) * 3:
            size *= 4
        return [number % size for number in numbers]
    slots = [0] * length(numbers)
    table = [-1] * 8
    for added in range(length(numbers)):
        waiting = [added]
        while waiting:
            for at in waiting:
                if at >= 0:
                    set_item(slots, at, _free_slot(table, item(numbers, at)))
                    set_item(table, item(slots, at), at)
            waiting = []
            if (added + 1) * 5 >= (length(table) - 1) * 3:
                waiting, table = table, [-1] * (length(table) * 4)
    return slots


def _free_slot(table: list[int], number: int) -> int:
    size = length(table)
    rest = -2 if number == -1 else number
    first = rest % size
    rounds = 0
    while True:
        for slot in range(first, first + (10 if first + 9 < size else 1)):
            if item(table, slot) < 0:
                return slot
        rounds += 1
        rest = rest // 32 if rounds < 12 else 0  # CPython's has 64 bits, and no sign
        first = (first * 5 + 1 + rest % size) % size


def _members(source: Any) -> Any:
    """What to iterate where the order does not matter."""
    if isinstance(source, AnySet):
        source._close_holes()
        return source._keys
    return source


def _sought(value: Any) -> Any:
    """A set cannot be a member, but stands for the frozen one that it equals."""
    return FrozenSet(value) if isinstance(value, Set) and not is_hashable(value) else value


def _as_set(source: Any) -> Any:
    return source if isinstance(source, AnySet) else Set(source)


@stands_for(frozenset)
class FrozenSet(AnySet):
    def _after_new(self, *_: Any) -> None:
        pass

    def __hash__(self) -> int:
        total = 0
        for value in self._keys:
            part = value.__hash__() % 32749
            total = (total + part * (part + 7)) % 0x800000
        return total

    def clear(self) -> None:
        raise AttributeError("'frozenset' object has no attribute 'clear'")


@stands_for(set)
class Set(AnySet):
    def _after_new(self, source: Any = (), /) -> None:
        self.clear()
        self._take(source)

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'set'")

    def add(self, value: Any, /) -> None:
        self._add(value)

    def discard(self, value: Any, /) -> None:
        at = self._find(_sought(value))
        if at >= 0:
            self._remove_at(at)

    def remove(self, value: Any, /) -> None:
        at = self._find(_sought(value))
        if at < 0:
            raise KeyError(value)
        self._remove_at(at)

    def pop(self) -> Any:
        if len(self) == 0:
            raise KeyError("pop from an empty set")
        if self._ordered_at != self._changes:
            self._put_in_order()
        at = self._first()
        value = item(self._keys, at)
        self._remove_at(at)
        self._ordered_at = self._changes
        return value

    def update(self, *others: Any) -> None:
        for other in others:
            self._take(other)

    def intersection_update(self, *others: Any) -> None:
        for other in others:
            self._keep(self._met_in(other), True)

    def difference_update(self, *others: Any) -> None:
        for other in others:
            self._keep(_as_set(other), False)

    def symmetric_difference_update(self, other: Any, /) -> None:
        result = self.symmetric_difference(other)
        self.clear()
        self._take(result)

    def __ior__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self._take(other)
        return self

    def __iand__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self._keep(other, True)
        return self

    def __isub__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self._keep(other, False)
        return self

    def __ixor__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self.symmetric_difference_update(other)
        return self
