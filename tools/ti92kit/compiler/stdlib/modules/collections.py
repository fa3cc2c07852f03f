"""The dicts of `collections`."""

import collections
import sys
from collections.abc import Iterator
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, is_derived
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
        return type_name(self) + "(" + repr(self.default_factory) + ", " + braced(self.items()) + ")"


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
        return _OrderedCursor(self, column, self._changes, len(self), complaint)

    def _take(self, source: Any) -> None:
        """Unlike a dict's, its methods go through a derived class's `__setitem__`."""
        if hasattr(source, "keys"):
            for key in source.keys():
                self[key] = source[key]
        else:
            for key, value in source:
                self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def move_to_end(self, key: Any, last: bool = True) -> None:
        if self._find(key) == (length(self._keys) - 1 if last else self._first()) and len(self):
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
        if len(self) == 0:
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
            return list(self.items()) == list(other.items())
        return super().__eq__(other)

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
        self.update(source, _keywords=_keywords)

    @staticmethod
    def fromkeys(iterable: Any, v: Any = None) -> NoReturn:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, 0)

    def _count(self, source: Any, sign: int) -> None:
        if isinstance(source, dict):
            for key, count in source.items():
                self[key] += sign * count
        elif source is not None and not isinstance(source, Missing):
            for key in source:
                self[key] += sign

    def update(self, source: Any = None, /, *, _keywords: Any = None) -> None:
        self._take_counts(source)
        self._take_counts(_keywords)

    def _take_counts(self, source: Any) -> None:
        if isinstance(source, dict) and not len(self):
            self._take(source)  # as they are, and past a derived class's `__setitem__`
        else:
            self._count(source, 1)

    def subtract(self, source: Any = None, /, *, _keywords: Any = None) -> None:
        self._count(source, -1)
        self._count(_keywords, -1)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: Any = None) -> list[Any]:
        pairs = sorted(self.items(), key=_count_of, reverse=True)
        return pairs if n is None else pairs[: max(n, 0)]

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
        return type_name(self) + "(" + (braced(pairs) if len(self) else "") + ")"

    def _is_within(self, other: Any) -> bool:
        return all(self[key] <= other[key] for key in self.keys()) and all(self[key] <= other[key] for key in other)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Counter):  # a missing key counts as 0
            return self._is_within(other) and other._is_within(self)
        return super().__eq__(other)

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'Counter'")

    def __le__(self, other: Any) -> Any:
        return self._is_within(other) if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._is_within(other) and not other._is_within(self) if isinstance(other, Counter) else NotImplemented

    def _combined(self, other: Any, combine: Any) -> Any:
        """The counts above 0, of the keys of both."""
        result = Counter()
        for key in list(self.keys()) + [key for key in other.keys() if key not in self]:
            count = combine(self[key], other[key])
            if count > 0:
                result[key] = count
        return result

    def _become(self, result: Any) -> Any:
        self.clear()
        self._take(result)
        return self

    def __add__(self, other: Any) -> Any:
        return self._combined(other, lambda own, theirs: own + theirs) if isinstance(other, Counter) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, lambda own, theirs: own - theirs) if isinstance(other, Counter) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return self._combined(other, max) if isinstance(other, Counter) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self._combined(other, min) if isinstance(other, Counter) else NotImplemented

    def __iadd__(self, other: Any) -> Any:
        return self._become(self + Counter(other))

    def __isub__(self, other: Any) -> Any:
        return self._become(self - Counter(other))

    def __ior__(self, other: Any) -> Any:
        return self._become(self | Counter(other))

    def __iand__(self, other: Any) -> Any:
        return self._become(self & Counter(other))

    def __pos__(self) -> Any:
        return self._combined(self, lambda own, _: own)

    def __neg__(self) -> Any:
        return self._combined(self, lambda own, _: -own)
