"""The dicts of `collections`."""

import collections
import operator
import sys
from collections.abc import Iterator, Mapping
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib.arguments import MISSING, as_index, is_derived
from ti92kit.compiler.stdlib.dicts import Dict, Items, Keys, Values, braced
from ti92kit.compiler.stdlib.intrinsics import length, type_name
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.sequences import listing
from ti92kit.compiler.stdlib.tables import TableCursor

_SHOWS_AS_DICT: Final = sys.version_info >= (3, 12)  # an OrderedDict, as under the Python that builds the program


@stands_for(collections.defaultdict)
class DefaultDict(Dict):
    def __init__(self, default_factory: Any = None, source: Any = MISSING, /, *, _keywords: Any = None) -> None:
        self._start([], [])
        DefaultDict._after_new(self, default_factory, source, _keywords=_keywords)

    def _after_new(self, default_factory: Any = None, source: Any = MISSING, /, *, _keywords: Any = None) -> None:
        if not (default_factory is None or callable(default_factory)):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        Dict.update(self, source, _keywords=_keywords)

    @classmethod
    def _from(cls, original: Any) -> Any:
        table = super()._from(original)
        table.default_factory = original.default_factory
        return table

    def __missing__(self, key: Any) -> Any:
        factory = self.default_factory
        if factory is None:
            raise KeyError(key)
        value = factory()
        self[key] = value
        return value

    def copy(self) -> Any:
        if is_derived(self, collections.defaultdict):
            return type(self)(self.default_factory, self)
        return self._copy_to(DefaultDict(self.default_factory))

    def __repr__(self) -> str:
        return type_name(self) + "(" + repr(self.default_factory) + ", " + braced(Dict.items(self)) + ")"


@stands_for(type(collections.OrderedDict().keys()))
class OrderedKeys(Keys):
    __slots__ = ()


@stands_for(type(collections.OrderedDict().values()))
class OrderedValues(Values):
    __slots__ = ()


@stands_for(type(collections.OrderedDict().items()))
class OrderedItems(Items):
    __slots__ = ()


class _OrderedCursor(TableCursor):
    __slots__ = ()

    def _has(self, position: int) -> bool:
        """CPython's knows its last key beforehand, and so overlooks a change in the last round."""
        if position < self.size and self.table._changes != self.changes:
            raise RuntimeError("OrderedDict mutated during iteration")
        return position < self.size


@stands_for(collections.OrderedDict)
class OrderedDict(Dict):
    def keys(self) -> Keys:
        return OrderedKeys(self)

    def values(self) -> Values:
        return OrderedValues(self)

    def items(self) -> Items:
        return OrderedItems(self)

    def _walk(self, column: Any, complaint: str) -> TableCursor:
        self._close_holes()
        return _OrderedCursor(self, column, self._changes, Dict.__len__(self), complaint)

    def _take(self, source: Any) -> None:
        """Unlike a dict's, its methods go through a derived class's `__setitem__`."""
        if hasattr(source, "keys"):
            for key in source.keys():
                self[key] = source[key]
        else:
            for key, value in source.items() if hasattr(source, "items") else source:
                self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def move_to_end(self, key: Any, last: bool = True) -> None:
        if self._find(key) == (length(self._keys) - 1 if last else self._first()) and Dict.__len__(self):
            return  # which is no change, for a loop over it
        value = Dict.pop(self, key)
        if last:
            self._store(key, value)
        else:
            self._close_holes()
            self._keys.insert(0, key)
            self._values.insert(0, value)
            self._renew_index()

    def popitem(self, last: bool = True) -> Any:
        if Dict.__len__(self) == 0:
            raise KeyError("dictionary is empty")
        return self._pop_at(length(self._keys) - 1 if last else self._first())

    def copy(self) -> Any:
        if not is_derived(self, collections.OrderedDict):
            return self._copy_to(OrderedDict())
        made = type(self)()
        made._take(self)
        return made

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, OrderedDict):
            return Dict._equals(self, other) and list(Dict.keys(self)) == list(Dict.keys(other))
        return Dict._equals(self, other)

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'collections.OrderedDict'")

    def __repr__(self) -> str:
        if not len(self):
            return type_name(self) + "()"
        return type_name(self) + "(" + (repr(dict(self)) if _SHOWS_AS_DICT else "[" + listing(self.items()) + "]") + ")"


def _count_of(pair: Any) -> Any:
    return pair[1]


@stands_for(collections.Counter)
class Counter(Dict):
    def __init__(self, source: Any = None, /, *, _keywords: Any = None) -> None:
        self._start([], [])
        Counter.update(self, source, _keywords=_keywords)

    def _after_new(self, source: Any = None, /, *, _keywords: Any = None) -> None:
        if _keywords is None:
            self.update(source)
        else:
            self.update(source, **_keywords)

    @staticmethod
    def fromkeys(iterable: Any, v: Any = None) -> NoReturn:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        if key in self:
            Dict.pop(self, key)

    def _count(self, source: Any, change: Any) -> None:
        if isinstance(source, Mapping):
            for key, count in source.items():
                self[key] = change(self.get(key, 0), count)
        elif source is not None:
            for key in source:
                self[key] = change(self.get(key, 0), 1)

    def update(self, source: Any = None, /, *, _keywords: Any = None) -> None:
        self._take_counts(source)
        self._take_counts(_keywords)

    def _take_counts(self, source: Any) -> None:
        if isinstance(source, Mapping) and not self:
            self._take(source)  # as they are, and past a derived class's `__setitem__`
        else:
            self._count(source, operator.add)

    def subtract(self, source: Any = None, /, *, _keywords: Any = None) -> None:
        self._count(source, operator.sub)
        self._count(_keywords, operator.sub)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: Any = None) -> list[Any]:
        pairs = sorted(self.items(), key=_count_of, reverse=True)
        return pairs if n is None else pairs[: max(as_index(n), 0)]

    def elements(self) -> Iterator[Any]:
        for key, count in self.items():
            for _ in range(count):
                yield key

    def copy(self) -> Any:
        return type(self)(self) if is_derived(self, collections.Counter) else self._copy_to(Counter())

    def __repr__(self) -> str:
        try:
            pairs = self.most_common()
        except TypeError:  # the counts have no order
            pairs = list(self.items())
        return type_name(self) + "(" + (braced(pairs) if self else "") + ")"

    def _is_within(self: Any, other: Any) -> bool:
        return all(self[key] <= other[key] for key in self) and all(self[key] <= other[key] for key in other)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Counter):  # a missing key counts as 0
            return self._is_within(other) and other._is_within(self)
        return Dict._equals(self, other)

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'Counter'")

    def __le__(self, other: Any) -> Any:
        return self._is_within(other) if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return other._is_within(self) if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def _combined(self, other: Any, combine: Any) -> Any:
        """The counts above 0, of the keys of both."""
        result = Counter()
        for key, own in self.items():
            if (count := combine(own, other[key])) > 0:
                result[key] = count
        for key, theirs in other.items():
            if key not in self and (count := combine(0, theirs)) > 0:
                result[key] = count
        return result

    def _change(self, other: Any, combine: Any) -> Any:
        for key, count in other.items():
            self[key] = combine(self[key], count)
        return self._keep_positive()

    def _keep_positive(self) -> Any:
        for key in [key for key, count in self.items() if not count > 0]:
            del self[key]
        return self

    def __add__(self, other: Any) -> Any:
        return self._combined(other, operator.add) if isinstance(other, Counter) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, operator.sub) if isinstance(other, Counter) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return self._combined(other, max) if isinstance(other, Counter) else NotImplemented

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter({key: least for key, count in self.items() if (least := min(other[key], count)) > 0})

    def __iadd__(self, other: Any) -> Any:
        return self._change(other, operator.add)

    def __isub__(self, other: Any) -> Any:
        return self._change(other, operator.sub)

    def __ior__(self, other: Any) -> Any:
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        return self._keep_positive()

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            if (theirs := other[key]) < count:
                self[key] = theirs
        return self._keep_positive()

    def __pos__(self) -> Any:
        return Counter({key: count for key, count in self.items() if count > 0})

    def __neg__(self) -> Any:
        return Counter({key: 0 - count for key, count in self.items() if count < 0})
