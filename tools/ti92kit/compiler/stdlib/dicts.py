"""`dict` and its views."""

import collections
import gc
from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, is_derived
from ti92kit.compiler.stdlib.intrinsics import append, delete, is_equal, item, length, not_below, set_item, type_name
from ti92kit.compiler.stdlib.iteration import backwards, fromkeys, has_own_order, looked_up
from ti92kit.compiler.stdlib.registry import per_call_site, stands_for
from ti92kit.compiler.stdlib.sequences import listing
from ti92kit.compiler.stdlib.tables import Table

_CHANGED: Final = "dictionary changed size during iteration"
_KEEP_THEIR_CLASS: Final = (collections.OrderedDict, collections.defaultdict)  # on either side of `|`


class _Columns(NamedTuple):
    keys: list[Any]
    values: list[Any]


@per_call_site
def with_distinct_keys(keys: list[Any], values: list[Any]) -> Any:
    """For a display. The dict keeps both lists, so keys that never change are constants."""
    return Dict(_Columns(keys, values))


@stands_for(dict)
class Dict(Table):
    def __init__(self, source: Any = MISSING, /, *, _keywords: Any = None) -> None:
        if isinstance(source, _Columns):
            self._start_distinct(source.keys, source.values)
        else:
            self._start([], [])
            Dict.update(self, source, _keywords=_keywords)

    @classmethod
    def _from(cls, original: dict[Any, Any]) -> Any:
        table = cls.__new__(cls)
        base: Any = collections.OrderedDict if isinstance(original, collections.OrderedDict) else dict
        table._start_with(list(base.keys(original)), list(base.values(original)))  # past a derived class's methods
        return table

    fromkeys = classmethod(fromkeys)

    def _take(self, source: Any) -> None:
        if isinstance(source, Dict):
            for key, value in looked_up(source) if has_own_order(source) else source.items():
                self._store(key, value)
        elif hasattr(source, "keys"):
            for key, value in looked_up(source):
                self._store(key, value)
        else:
            for key, value in source:
                self._store(key, value)

    def _store(self, key: Any, value: Any) -> None:
        at = self._find(key)
        if at < 0:
            self._add(key, value, at)
        else:
            set_item(self._values, at, value)

    def _store_again(self, key: Any, value: Any) -> None:
        """The second half of `counts[key] += 1`, which adds a key only if it has just been removed."""
        at = self._find(key)
        if self._has_shrunk is not None and at < 0:
            self._add(key, value, at)
        else:
            set_item(self._values, not_below(at, 0), value)

    def _add(self, key: Any, value: Any, miss: int) -> None:
        append(self._keys, key)
        try:
            append(self._values, value)
        except MemoryError:
            delete(self._keys, length(self._values), 1)
            raise
        self._note_last_key(miss)

    __setitem__ = _store

    def _cursor_(self) -> Any:
        return self._walk(self._keys, _CHANGED)

    def __reversed__(self) -> Any:
        return self.keys().__reversed__()

    def __getitem__(self, key: Any) -> Any:
        at = self._find(key)
        if at >= 0:
            return item(self._values, at)
        if hasattr(self, "__missing__"):
            return self.__missing__(key)
        raise KeyError(key)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def _equals(self, other: Any) -> Any:
        if not isinstance(other, Dict):
            return NotImplemented
        if len(self) != len(other):
            return False
        for pair in self.items():
            if pair not in other.items():
                return False
        return True

    __eq__ = _equals

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'dict'")

    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Dict) or (not is_derived(self, dict) and isinstance(other, _KEEP_THEIR_CLASS)):
            return NotImplemented
        result = self.copy()
        result._take(other)
        return result

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, Dict):
            return NotImplemented
        result = self.copy() if isinstance(self, _KEEP_THEIR_CLASS) else Dict()
        result.clear()
        result._take(other)
        result._take(self)
        return result

    def __ior__(self, other: Any) -> Any:
        self._take(other)
        return self

    def __repr__(self) -> str:
        return braced(self.items())

    def get(self, key: Any, default: Any = None, /) -> Any:
        at = self._find(key)
        return item(self._values, at) if at >= 0 else default

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        at = self._find(key)
        if at >= 0:
            return item(self._values, at)
        self._add(key, default, at)
        return default

    def pop(self, key: Any, default: Any = MISSING, /) -> Any:
        at = self._find(key)
        if at < 0:
            if isinstance(default, Missing):
                raise KeyError(key)
            return default
        value = item(self._values, at)
        self._remove_at(at)
        return value

    def popitem(self) -> Any:
        if len(self) == 0:
            raise KeyError("popitem(): dictionary is empty")
        return self._pop_at(length(self._keys) - 1)

    def _pop_at(self, at: int) -> Any:
        pair = item(self._keys, at), item(self._values, at)
        self._remove_at(at)
        return pair

    def update(self, source: Any = MISSING, /, *, _keywords: Any = None) -> None:
        if not isinstance(source, Missing):
            self._take(source)
        if _keywords is not None:
            self._take(_keywords)

    _after_new: Any = update

    def copy(self) -> Any:
        return self._copy_to(Dict())

    def _copy_to(self, empty: Any) -> Any:
        self._close_holes()
        empty._keys.extend(self._keys)
        empty._values.extend(self._values)
        empty._renew_index()
        return empty

    def keys(self) -> "Keys":
        return Keys(self)

    def values(self) -> "Values":
        return Values(self)

    def items(self) -> "Items":
        return Items(self)


def key_of_best(extreme: Any, table: Any) -> Any:
    """`max(table, key=table.get)`, or `min`, with no search."""
    if isinstance(table, dict):
        return extreme(table.items(), key=_value_of)[0]
    return extreme(table, key=table.get)


def _value_of(pair: Any) -> Any:
    return pair[1]


def braced(pairs: Any) -> str:
    text = ""
    for key, value in pairs:
        text += (", " if text else "") + repr(key) + ": " + repr(value)
    return "{" + text + "}"


def _viewed(view: Any) -> Any:
    """At build time: the dict itself, which `view.mapping` hides."""
    return gc.get_referents(view)[0]


def _is_unordered(view: Any) -> bool:
    return not isinstance(view.table, collections.OrderedDict)


def _as_set(other: Any) -> Any:
    """A view of keys or items compares as a set does."""
    return set(other) if isinstance(other, (Keys, Items)) else other


class _SetLike(NamedTuple):
    table: Any

    def __and__(self, other: Any) -> Any:
        return set(self).intersection(other)

    def __or__(self, other: Any) -> Any:
        return set(self).union(other)

    def __xor__(self, other: Any) -> Any:
        return set(self).symmetric_difference(other)

    def __sub__(self, other: Any) -> Any:
        return set(self).difference(other)

    def __rsub__(self, other: Any) -> Any:
        return set(other).difference(self)

    def __rand__(self, other: Any) -> Any:
        return self & other

    def __ror__(self, other: Any) -> Any:
        return self | other

    def __rxor__(self, other: Any) -> Any:
        return self ^ other

    def isdisjoint(self, other: Any) -> bool:
        return not any(value in self for value in other)


@stands_for(type({}.keys()))
class Keys(_SetLike):
    __slots__ = ()

    @classmethod
    def _from(cls, original: Any) -> "Keys":
        return cls(_viewed(original))

    def _cursor_(self) -> Any:
        return self.table._cursor_()

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, key: Any) -> bool:
        return self.table._find(key) >= 0

    def __reversed__(self) -> Any:
        return backwards(self._cursor_(), len(self), looks_at_end=_is_unordered(self))

    def __repr__(self) -> str:
        return type_name(self) + "([" + listing(self) + "])"

    def __eq__(self, other: Any) -> Any:
        return set(self) == _as_set(other)

    def __le__(self, other: Any) -> Any:
        return set(self) <= _as_set(other)

    def __lt__(self, other: Any) -> Any:
        return set(self) < _as_set(other)

    def __ge__(self, other: Any) -> Any:
        return set(self) >= _as_set(other)

    def __gt__(self, other: Any) -> Any:
        return set(self) > _as_set(other)


@stands_for(type({}.values()))
class Values(NamedTuple):
    table: Any

    @classmethod
    def _from(cls, original: Any) -> "Values":
        return cls(_viewed(original))

    def _cursor_(self) -> Any:
        return self.table._walk(self.table._values, _CHANGED)

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, value: Any) -> bool:
        self.table._close_holes()
        return value in self.table._values

    def __reversed__(self) -> Any:
        return backwards(self._cursor_(), len(self), looks_at_end=_is_unordered(self))

    def __repr__(self) -> str:
        return type_name(self) + "([" + listing(self) + "])"


@stands_for(type({}.items()))
class Items(_SetLike):
    __slots__ = ()

    @classmethod
    def _from(cls, original: Any) -> "Items":
        return cls(_viewed(original))

    def _cursor_(self) -> Any:
        return self.table._walk(None, _CHANGED)

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, pair: Any) -> bool:
        if not isinstance(pair, tuple) or len(pair) != 2:
            return False
        at = self.table._find(pair[0])
        return at >= 0 and is_equal(item(self.table._values, at), pair[1])

    def __reversed__(self) -> Any:
        return backwards(self._cursor_(), len(self), looks_at_end=_is_unordered(self))

    def __repr__(self) -> str:
        return type_name(self) + "([" + listing(self) + "])"

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Items):
            return self.table == other.table
        return set(self) == _as_set(other)

    def __le__(self, other: Any) -> Any:
        return all(pair in other for pair in self)
