"""`itertools`, as generators."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

from ti92kit.compiler.stdlib.arguments import MISSING, Index, Missing, OmittableIndex, as_index
from ti92kit.compiler.stdlib.intrinsics import append, freeze, has_shape, item, length, plain, set_item
from ti92kit.compiler.stdlib.iteration import Started, cursor, generator_over, zip_cursor
from ti92kit.compiler.stdlib.lists import exchange
from ti92kit.compiler.stdlib.longs import as_whole
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(itertools.count)
def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    if not (_is_number(start) and _is_number(step)):
        raise TypeError("a number is required")
    return _counted(plain(start) if isinstance(start, bool) and step == 1 else start, step)


def _is_number(value: Any) -> bool:
    return hasattr(value, "__float__") or hasattr(value, "__index__") or isinstance(value, complex)


def _counted(start: Any, step: Any) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


@stands_for(itertools.count)
class StoredCount:
    """One that the build made, such as a class's source of serial numbers."""

    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        self._next, self._step = start, step

    @staticmethod
    def _from(original: Any) -> "StoredCount":
        try:
            return StoredCount(*map(ast.literal_eval, repr(original).removeprefix("count(")[:-1].split(", ")))
        except (ValueError, SyntaxError):
            raise TypeError("it counts in something other than plain numbers") from None

    def __iter__(self) -> "StoredCount":
        return self

    def __next__(self) -> Any:
        number = self._next
        self._next = number + self._step
        return number


@stands_for(itertools.cycle)
def cycle(source: Any, /) -> Iterator[Any]:
    return _cycle(Started(cursor(source)))


def _cycle(source: Started) -> Iterator[Any]:
    saved: list[Any] = []
    for value in source:
        append(saved, value)
        yield value
    while saved:
        for value in saved:
            yield value


@stands_for(itertools.repeat)
def repeat(object: Any, times: OmittableIndex = None) -> Iterator[Any]:
    if times is None:
        while True:
            yield object
    else:
        for _ in range(times):
            yield object


@stands_for(itertools.accumulate)
def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    return _accumulate(cursor(iterable), func, initial)


def _accumulate(place: Any, func: Any, initial: Any) -> Iterator[Any]:
    position = 0
    if initial is not None:
        total = initial
    elif place._has(0):
        total = place._at(0)
        position = 1
    else:
        return
    yield total
    while place._has(position):
        total = total + place._at(position) if func is None else func(total, place._at(position))
        yield total
        position += 1


@stands_for(itertools.chain)
def chain(*sources: Any) -> Iterator[Any]:
    return _chain(sources)


@stands_for(itertools.chain)
class Chain:
    @staticmethod
    def from_iterable(sources: Any, /) -> Iterator[Any]:
        return _chain(Started(cursor(sources)))


def _chain(sources: Any) -> Iterator[Any]:
    for source in sources:
        for value in source:
            yield value


@stands_for(itertools.compress)
def compress(data: Any, selectors: Any) -> Iterator[Any]:
    return _compress(zip_cursor((data, selectors)))


def _compress(pairs: Any) -> Iterator[Any]:
    for value, is_wanted in pairs:
        if is_wanted:
            yield value


@stands_for(itertools.dropwhile)
def dropwhile(predicate: Any, source: Any, /) -> Iterator[Any]:
    return _dropwhile(predicate, Started(cursor(source)))


def _dropwhile(predicate: Any, source: Started) -> Iterator[Any]:
    is_dropping = True
    for value in source:
        if not (is_dropping and predicate(value)):
            is_dropping = False
            yield value


@stands_for(itertools.takewhile)
def takewhile(predicate: Any, source: Any, /) -> Iterator[Any]:
    return _takewhile(predicate, Started(cursor(source)))


def _takewhile(predicate: Any, source: Started) -> Iterator[Any]:
    for value in source:
        if not predicate(value):
            return
        yield value


@stands_for(itertools.filterfalse)
def filterfalse(predicate: Any, source: Any, /) -> Iterator[Any]:
    return _filterfalse(predicate, Started(cursor(source)))


def _filterfalse(predicate: Any, source: Started) -> Iterator[Any]:
    for value in source:
        if not (value if predicate is None else predicate(value)):
            yield value


@stands_for(itertools.starmap)
def starmap(function: Any, source: Any, /) -> Iterator[Any]:
    return _starmap(function, Started(cursor(source)))


def _starmap(function: Any, source: Started) -> Iterator[Any]:
    for arguments in source:
        yield function(*arguments)


@stands_for(itertools.islice)
def islice(source: Any, first: Any, stop: Any = MISSING, step: Any = None, /) -> Iterator[Any]:
    start, end = (None, _bound(first)) if isinstance(stop, Missing) else (_bound(first), _bound(stop))
    step = _bound(step)
    if end is not None and end < 0:
        raise ValueError("Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    if start is not None and start < 0:
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    if step is not None and step < 1:
        raise ValueError("Step for islice() must be a positive integer or None.")
    return _selected(cursor(source), 0 if start is None else start, end, 1 if step is None else step)


def _selected(place: Any, start: int, end: Any, step: int) -> Iterator[Any]:
    wanted = start
    position = 0
    while (end is None or position < end or position < start) and place._has(position):
        if position == wanted:
            yield place._at(position)
            wanted += step
        position += 1


@stands_for(itertools.pairwise)
def pairwise(source: Any, /) -> Iterator[Any]:
    return _pairwise(cursor(source))


def _pairwise(place: Any) -> Iterator[Any]:
    if place._has(0):
        previous = place._at(0)
        position = 1
        while place._has(position):
            value = place._at(position)
            yield previous, value
            previous = value
            position += 1


class _Groups:
    """What `groupby` and its groups share: the item that was read last, and its key."""

    def __init__(self, place: Any, key: Any) -> None:
        self.place = place
        self.key = key
        self.position = 0
        self.group = 0  # the number of the only group that may still be read
        self.is_held = False

    def hold(self) -> bool:
        """Read an item, unless one is waiting. False at the end."""
        if not self.is_held and self.position >= 0:
            if self.place._has(self.position):
                function = self.key
                self.value = self.place._at(self.position)
                self.rank = self.value if function is None else function(self.value)
                self.position += 1
                self.is_held = True
            else:
                self.position = -1
        return self.is_held

    def members(self, group: int, rank: Any) -> Iterator[Any]:
        while self.group == group and self.hold() and self.rank == rank:
            self.is_held = False
            yield self.value


@stands_for(itertools.groupby)
def groupby(iterable: Any, key: Any = None) -> Iterator[Any]:
    return _groupby(_Groups(cursor(iterable), key))


def _groupby(groups: _Groups) -> Iterator[Any]:
    while groups.hold():
        rank = groups.rank
        yield rank, groups.members(groups.group, rank)
        groups.group += 1
        while groups.hold() and groups.rank == rank:
            groups.is_held = False


@stands_for(itertools.tee)
def tee(source: Any, n: Index = 2, /) -> Any:
    if n < 0:
        raise ValueError("n must be >= 0")
    iterator = generator_over(source)
    seen: list[Any] = []
    return freeze([_branch(iterator, seen) for _ in range(n)])


def _branch(iterator: Any, seen: list[Any]) -> Iterator[Any]:
    position = 0
    while True:
        if position == length(seen):
            for value in iterator:
                append(seen, value)
                break
            else:
                return
        yield item(seen, position)
        position += 1


@stands_for(itertools.zip_longest)
def zip_longest(*sources: Any, fillvalue: Any = None) -> Iterator[Any]:
    return _zip_longest(_each(sources, generator_over), fillvalue)


def _zip_longest(iterators: Any, fillvalue: Any) -> Iterator[Any]:
    while True:
        found, row = _next_row(iterators, fillvalue)
        if not found:
            return
        yield row


def _each(values: Any, function: Any) -> Any:
    """A tuple of the results, with a shape if the values have one."""
    if not has_shape(values):
        return freeze([function(value) for value in values])
    if len(values) == 0:
        return ()
    return (function(values[0]),) + _each(values[1:], function)


def _next_of(iterator: Any, filler: Any) -> tuple[int, Any]:
    for value in iterator:
        return 1, value
    return 0, filler


def _next_row(iterators: Any, filler: Any) -> tuple[int, Any]:
    """How many of the iterators had an item, and the row."""
    if not has_shape(iterators):
        pairs = [_next_of(iterator, filler) for iterator in iterators]
        return sum([pair[0] for pair in pairs]), freeze([pair[1] for pair in pairs])
    if len(iterators) == 0:
        return 0, ()
    found, value = _next_of(iterators[0], filler)
    more, others = _next_row(iterators[1:], filler)
    return found + more, (value,) + others


@stands_for(itertools.product)
def product(*sources: Any, repeat: OmittableIndex = None) -> Iterator[Any]:
    pools = _each(sources, list)
    if repeat is None:
        return _product(pools)
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    return _product(freeze([pool for _ in range(repeat) for pool in pools]))


def _product(pools: Any) -> Iterator[Any]:
    """Counts like an odometer, with the last pool turning fastest."""
    for pool in pools:
        if not pool:
            return
    places = [0] * len(pools)
    while True:
        yield _row(pools, places, 0)
        at = length(places) - 1
        while at >= 0 and item(places, at) == len(item(pools, at)) - 1:
            set_item(places, at, 0)
            at -= 1
        if at < 0:
            return
        set_item(places, at, item(places, at) + 1)


def _row(pools: Any, places: list[int], first: int) -> Any:
    if not has_shape(pools):
        return freeze([item(item(pools, at), item(places, at)) for at in range(length(pools))])
    if len(pools) == 0:
        return ()
    return (item(pools[0], item(places, first)),) + _row(pools[1:], places, first + 1)


def _picked(pool: list[Any], places: list[int], size: int) -> Any:
    return freeze([item(pool, item(places, at)) for at in range(size)])


def _size(r: int) -> int:
    if r < 0:
        raise ValueError("r must be non-negative")
    return r


@stands_for(itertools.permutations)
def permutations(iterable: Any, r: Any = None) -> Iterator[Any]:
    pool = list(iterable)
    return _permutations(pool, length(pool) if r is None else _size(as_index(r)))


def _permutations(pool: list[Any], size: int) -> Iterator[Any]:
    """Steps to the next order of all the places. With the unused ones reversed, that changes the used ones."""
    places = list(range(length(pool)))
    while size <= length(pool):
        yield _picked(pool, places, size)
        _reverse_from(places, size)
        at = length(places) - 2
        while at >= 0 and item(places, at) > item(places, at + 1):
            at -= 1
        if at < 0:
            return
        for larger in range(length(places) - 1, at, -1):
            if item(places, larger) > item(places, at):
                exchange(places, at, larger)
                break
        _reverse_from(places, at + 1)


def _reverse_from(places: list[int], low: int) -> None:
    high = length(places) - 1
    while low < high:
        exchange(places, low, high)
        low += 1
        high -= 1


@stands_for(itertools.combinations)
def combinations(iterable: Any, r: Index) -> Iterator[Any]:
    return _combinations(list(iterable), _size(r), 1)


@stands_for(itertools.combinations_with_replacement)
def combinations_with_replacement(iterable: Any, r: Index) -> Iterator[Any]:
    return _combinations(list(iterable), _size(r), 0)


def _combinations(pool: list[Any], size: int, gap: int) -> Iterator[Any]:
    """Each place is at least `gap` past the one before."""
    if size and (size - 1) * gap >= length(pool):
        return
    places = [at * gap for at in range(size)]
    while True:
        yield _picked(pool, places, size)
        at = size - 1
        while at >= 0 and item(places, at) + (size - 1 - at) * gap == length(pool) - 1:
            at -= 1
        if at < 0:
            return
        set_item(places, at, item(places, at) + 1)
        for later in range(at + 1, size):
            set_item(places, later, item(places, later - 1) + gap)


def _bound(value: Any) -> Any:
    """For `islice`, where what is no index gets the ValueError of a negative one."""
    if value is None:
        return None
    return as_whole(value) if hasattr(value, "__index__") else -1
