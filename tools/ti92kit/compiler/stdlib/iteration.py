"""Cursors, which are how compiled code iterates, and the built-in functions that give iterators.

`for x in e` becomes

    c = cursor(e)
    i = 0
    while c._has(i):
        x = c._at(i)
        i += 1

`_has` is called once for each position in turn. Most cursors are values, so a loop allocates nothing. An iterator that
a program can hold is a generator. In the library, a StopIteration from anything that a generator calls ends it.
"""

from collections import OrderedDict
from collections.abc import Iterator
from types import GeneratorType
from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, as_index, is_derived
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    freeze,
    has_shape,
    item,
    length,
    not_below,
    resume,
    substring,
    type_name,
    yielded,
)
from ti92kit.compiler.stdlib.registry import per_call_site, stands_for

NAMES: Final = {  # CPython's, for messages: by the generator here, or by the cursor that `relay` takes
    "_mapped": "map", "_filtered": "filter", "_Zipped": "zip", "_Numbered": "enumerate", "Backwards": "reversed",
    "list": "list_iterator",
}  # fmt: skip


def cursor(source: Any) -> Any:
    if isinstance(source, GeneratorType):
        return source
    if hasattr(source, "__iter__"):
        iterator = _own_iterator(source)
        return iterator if isinstance(iterator, GeneratorType) else _by_next(iterator)
    if hasattr(source, "_cursor_"):
        return source._cursor_()
    if hasattr(source, "__getitem__"):
        return _by_index(source)
    raise TypeError("'" + type_name(source) + "' object is not iterable")


def _own_iterator(source: Any) -> Any:
    iterator = source.__iter__()
    if not hasattr(iterator, "__next__"):
        raise TypeError("iter() returned non-iterator of type '" + type_name(iterator) + "'")
    return iterator


def _by_next(iterator: Any) -> Iterator[Any]:
    while True:
        yield iterator.__next__()


def _by_index(sequence: Any) -> Iterator[Any]:
    position = 0
    while True:
        try:
            value = sequence[position]
        except (IndexError, StopIteration):
            return
        yield value
        position += 1


def relay(place: Any) -> Iterator[Any]:
    """A cursor's items, as an iterator."""
    position = 0
    while place._has(position):
        yield place._at(position)
        position += 1


def generator_over(source: Any) -> Any:
    """Unlike what `iter` gives, it can be looped over again without another call of the program's `__iter__`."""
    place = cursor(source)
    return place if isinstance(place, GeneratorType) else relay(place)


class Started(NamedTuple):
    """Lets a generator loop over a cursor that was made at once, as CPython's iterators call `iter` at once."""

    place: Any

    def _cursor_(self) -> Any:
        return self.place


@stands_for(iter)
def make_iterator(source: Any, sentinel: Any = MISSING, /) -> Any:
    if not isinstance(sentinel, Missing):
        if not callable(source):
            raise TypeError("iter(v, w): v must be callable")
        return _until(source, sentinel)
    if hasattr(source, "__iter__"):
        return _own_iterator(source)
    return relay(cursor(source))


def _until(function: Any, sentinel: Any) -> Iterator[Any]:
    while True:
        try:
            value = function()
        except StopIteration:
            return
        if value == sentinel:
            return
        yield value


@stands_for(next)
def next_item(iterator: Any, default: Any = MISSING, /) -> Any:
    if not hasattr(iterator, "__next__"):
        raise TypeError("'" + type_name(iterator) + "' object is not an iterator")
    if isinstance(default, Missing):
        return iterator.__next__()
    if isinstance(iterator, GeneratorType):
        return yielded(iterator) if resume(iterator) else default
    try:
        return iterator.__next__()
    except StopIteration:
        return default


def has_own_order(table: Any) -> bool:
    """Whether CPython copies this dict through the methods of its derived class."""
    return hasattr(table, "__iter__") or (isinstance(table, OrderedDict) and is_derived(table, OrderedDict))


def looked_up(table: Any) -> Iterator[Any]:
    """Its pairs. This is not in `dicts.py`, whose code does not see a derived class's methods."""
    for key in list(table.keys()):
        yield key, table[key]


@per_call_site
def fromkeys(cls: Any, keys: Any, value: Any = None, /) -> Any:
    """`dict.fromkeys`, which likewise goes through them."""
    table = cls()
    for key in keys:
        table[key] = value
    return table


def plain_iterator(container: Any) -> Iterator[Any]:
    """A built-in container's `__iter__`, whatever a derived class has put in its place."""
    return relay(container._cursor_())


class _Numbered(NamedTuple):
    inner: Any
    start: int

    def _cursor_(self) -> Any:
        return self

    def _has(self, position: int) -> bool:
        return self.inner._has(position)

    def _at(self, position: int) -> Any:
        return self.start + position, self.inner._at(position)


def loop_enumerate(iterable: Any, start: Any = 0) -> Any:
    return _Numbered(cursor(iterable), as_index(start))


@stands_for(enumerate)
def make_enumerate(iterable: Any, start: Any = 0) -> Any:
    return relay(loop_enumerate(iterable, start))


class _Zipped(NamedTuple):
    """The first of several cursors, and a `_Zipped` of the others or None."""

    first: Any
    others: Any

    def _cursor_(self) -> Any:
        return self

    def _has(self, position: int) -> bool:
        others = self.others
        if others is None:
            return self.first._has(position)
        return self.first._has(position) and others._has(position)

    def _at(self, position: int) -> Any:
        others = self.others
        if others is None:
            return (self.first._at(position),)
        return (self.first._at(position),) + others._at(position)


def _zipped(sources: Any) -> Any:
    if len(sources) == 0:
        return None
    first = cursor(sources[0])
    if isinstance(first, GeneratorType):
        first = relay(first)  # in zip(it, it), each must keep the item that it was given
    return _Zipped(first, _zipped(sources[1:]))


def _zip_any_number(places: Any, strict: bool) -> Iterator[Any]:
    position = 0
    while places:
        row: list[Any] = []
        for place in places:
            if not place._has(position):
                if strict:
                    _check_all_ended(places, length(row), position)
                return
            append(row, place._at(position))
        yield freeze(row)
        position += 1


def _check_all_ended(places: Any, ended: int, position: int) -> None:
    if ended:
        raise _uneven(ended, "shorter")
    for number in range(1, length(places)):
        if item(places, number)._has(position):
            raise _uneven(number, "longer")


def _uneven(number: int, how: str) -> ValueError:
    others = " than argument 1" if number == 1 else " than arguments 1-" + str(number)
    return ValueError("zip() argument " + str(number + 1) + " is " + how + others)


class _StrictlyZipped(NamedTuple):
    zipped: Any

    def _cursor_(self) -> Any:
        return self

    def _has(self, position: int) -> bool:
        return _all_have(self.zipped, position, 0, True)

    def _at(self, position: int) -> Any:
        return self.zipped._at(position)


def _all_have(zipped: Any, position: int, number: int, expected: bool) -> bool:
    if zipped is None:
        return expected
    has = zipped.first._has(position)
    if number and has != expected:
        raise _uneven(number, "longer" if has else "shorter")
    return _all_have(zipped.others, position, number + 1, has)


def zip_cursor(sources: Any, strict: bool = False) -> Any:
    if not has_shape(sources):
        return _zip_any_number([cursor(source) for source in sources], strict)
    zipped = _zipped(sources)
    if zipped is None:
        return ()
    return _StrictlyZipped(zipped) if strict else zipped


def loop_zip(*sources: Any, strict: bool = False) -> Any:
    if strict:
        return zip_cursor(sources, True)
    return zip_cursor(sources)


@stands_for(zip)
def make_zip(*sources: Any, strict: bool = False) -> Any:
    if strict:
        return relay(zip_cursor(sources, True))
    return relay(zip_cursor(sources))


class Backwards(NamedTuple):
    sequence: Any
    last: int

    def _cursor_(self) -> Any:
        return self

    def _has(self, position: int) -> bool:
        if isinstance(self.sequence, list):  # the others cannot shrink
            return 0 <= self.last - position < length(self.sequence)
        return position <= self.last

    def _at(self, position: int) -> Any:
        sequence = self.sequence
        if isinstance(sequence, (list, tuple)):
            return item(sequence, self.last - position)
        if isinstance(sequence, str):
            return substring(sequence, not_below(self.last - position, 0), 1)
        return sequence[self.last - position]


def _by_falling_index(sequence: Any, last: int) -> Iterator[Any]:
    for position in range(last, -1, -1):
        try:
            value = sequence[position]
        except (IndexError, StopIteration):
            return
        yield value


def backwards(walk: Any, size: int, *, looks_at_end: bool) -> Iterator[Any]:
    """For a cursor whose `_has` notices a change to its container. A dict does so even after the last item."""
    for position in range(size - 1, -1, -1):
        if walk._has(position):
            yield walk._at(position)
    if looks_at_end:
        walk._has(0)


def loop_reversed(sequence: Any, /) -> Any:
    if hasattr(sequence, "__reversed__"):
        return sequence.__reversed__()
    if isinstance(sequence, list) or type(sequence) is str or type(sequence) is tuple:
        return Backwards(sequence, length(sequence) - 1)
    if type(sequence) is range:
        return Backwards(sequence, len(sequence) - 1)
    if hasattr(sequence, "__getitem__"):
        return _by_falling_index(sequence, len(sequence) - 1)
    raise TypeError("'" + type_name(sequence) + "' object is not reversible")


@stands_for(reversed)
def make_reversed(sequence: Any, /) -> Any:
    walk = loop_reversed(sequence)
    return relay(walk) if isinstance(walk, Backwards) else walk


class _Converted(NamedTuple):
    function: Any
    inner: Any

    def _cursor_(self) -> Any:
        return self

    def _has(self, position: int) -> bool:
        return self.inner._has(position)

    def _at(self, position: int) -> Any:
        return self.function(self.inner._at(position))


def loop_map(function: Any, source: Any) -> Any:
    return _Converted(function, cursor(source))


@stands_for(map)
def make_map(function: Any, first: Any, /, *others: Any) -> Any:
    if len(others) == 0:
        return _mapped(function, cursor(first), False)
    return _mapped(function, cursor(zip_cursor((first,) + others)), True)


def _mapped(function: Any, place: Any, spreads: bool) -> Iterator[Any]:
    position = 0
    while place._has(position):
        value = place._at(position)
        yield function(*value) if spreads else function(value)
        position += 1


@stands_for(filter)
def make_filter(function: Any, source: Any, /) -> Any:
    return _filtered(function, cursor(source))


def _filtered(function: Any, place: Any) -> Iterator[Any]:
    position = 0
    while place._has(position):
        value = place._at(position)
        if value if function is None else function(value):
            yield value
        position += 1
