"""The hash table under dicts and sets.

Keys lie in a list, in the order of their insertion. A small table is searched from end to end. A larger one has an
index: a list that holds the first position of each bucket's chain, and then for each key the next position in its
chain. A key that is removed from an indexed table leaves a hole, until the table is next iterated or is half holes.

TI-BASIC brings the index up to date when a search needs it. Native code does so when a key is added, so that a search
changes nothing, and the optimiser can make one serve both halves of `counts[key] += 1`.

In TI-BASIC hashing a string takes a statement for each character. So a table of strings has its keys' tags in one
string instead, which the calculator searches in one statement.
"""

from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    concatenate,
    delete,
    find,
    has_shape,
    holds_texts,
    is_basic,
    is_equal,
    is_hashable,
    item,
    length,
    not_below,
    set_item,
    substring,
    type_name,
    wrapping_add,
)
from ti92kit.compiler.stdlib.registry import seldom
from ti92kit.compiler.stdlib.sequences import sum_of_places
from ti92kit.compiler.stdlib.strings import tail

_SMALL: Final = 8
_SMALL_IN_BASIC: Final = 32
_FEW_TEXTS: Final = 6
_TAG: Final = 8  # characters
_FEWEST_BUCKETS: Final = 32
_MANY_BUCKETS: Final = 512  # from here their number doubles, and until here it goes up fourfold
_MOST_BUCKETS: Final = 4096
_END: Final = -1  # of a chain
_HOLE: Final = -2


class Table:
    _keys: list[Any]
    _values: Any  # a list, or None in a set
    _links: Any  # the index, or None
    _buckets: int
    _holes: Any  # their number. It is None until a key is removed, so most programs link no code for them
    _has_shrunk: Any  # None or True, for the same reason
    _changes: int
    _tags: str
    _is_ready_made: bool  # from literals; the TI-BASIC back end searches constant keys in its own way
    _awaits_index: bool  # a large table that was made at build time, and that `static_tables.py` could not index

    def _start(self, keys: list[Any], values: Any) -> None:
        self._keys = keys
        self._values = values
        self._links = None
        self._buckets = 1
        self._holes = None
        self._has_shrunk = None
        self._changes = 0
        self._tags = ""
        self._is_ready_made = False
        self._awaits_index = False

    def _start_distinct(self, keys: list[Any], values: Any) -> None:
        self._start(keys, values)
        self._is_ready_made = True
        if is_basic() or length(keys) > _SMALL:
            self._renew_index()

    def _start_with(self, keys: list[Any], values: Any) -> None:
        """At build time."""
        self._start(keys, values)
        self._awaits_index = len(keys) > _SMALL
        self._is_ready_made = len(keys) > 0
        self._tags = "".join(map(_tag_of, keys)) if holds_texts(keys) else ""

    def __len__(self) -> int:
        holes = self._holes
        return length(self._keys) if holes is None else length(self._keys) - holes

    def __contains__(self, key: Any) -> bool:
        return self._find(key) >= 0

    def _find(self, key: Any) -> int:
        """The key's position, or a negative number. In native code that is its bucket's complement."""
        check_hashable(key)
        keys = self._keys
        if is_basic():
            if holds_texts(keys):
                if isinstance(key, str):
                    is_small = length(keys) <= (_SMALL_IN_BASIC if self._is_ready_made else _FEW_TEXTS)
                    return sum_of_places(keys, key) - 1 if is_small else self._find_by_tag(key)
                return self._scan(key)
            if length(keys) <= _SMALL_IN_BASIC and self._links is None:
                return sum_of_places(keys, key) - 1 if isinstance(key, (int, str)) else self._scan(key)
            links = self._updated_index()
        else:
            if self._awaits_index:
                self._renew_index()
            links = self._links
            if links is None:
                return self._scan(key)
        bucket = self._bucket(key)
        at = item(links, bucket)
        while at >= 0 and not is_equal(item(keys, at), key):
            at = item(links, self._buckets + at)
        return at if is_basic() or at >= 0 else -1 - bucket

    def _find_by_tag(self, key: str) -> int:
        """A match may lie across two tags, or be that of another key which ends alike."""
        at = -1
        while (place := find(tail(self._tags, _TAG * (at + 1)), _tag_of(key))) >= 0:
            at += (place + _TAG - 1) // _TAG + 1
            if is_equal(item(self._keys, at), key):
                return at
        return -1

    def _add_tag(self, at: int) -> None:
        key = item(self._keys, at)
        if isinstance(key, str):
            self._tags = concatenate(self._tags, _tag_of(key))

    def _scan(self, key: Any) -> int:
        keys = self._keys
        if is_basic():
            for place in range(length(keys)):
                if is_equal(item(keys, place), key):
                    return place
            return -1
        for at in range(length(keys) - 1, -1, -1):
            if is_equal(item(keys, at), key):
                return at
        return -1

    def _bucket(self, key: Any) -> int:
        code = key.__hash__()
        if is_basic():
            return code % not_below(self._buckets, 1)
        code = (code ^ code >> 16) & 0xFFFF
        return (code + (code >> 8)) & (self._buckets - 1)

    def _updated_index(self) -> list[int]:
        """For TI-BASIC: the index, with any keys that were added since it was last used."""
        links = self._links
        if links is None or length(self._keys) > self._buckets:
            self._close_holes()
            self._buckets = length(self._keys) * 2 + 1
            links = [_END] * self._buckets
            self._links = links
        for at in range(length(links) - self._buckets, length(self._keys)):
            bucket = self._bucket(item(self._keys, at))
            append(links, item(links, bucket))
            set_item(links, bucket, at)
        return links

    @seldom
    def _renew_index(self) -> None:
        """After keys have moved. There are no holes."""
        self._links = None
        if is_basic():
            if holds_texts(self._keys):
                self._tags = ""
                for at in range(length(self._keys)):
                    self._add_tag(at)
            return
        self._awaits_index = False
        size = length(self._keys)
        if size > _SMALL:
            buckets = _FEWEST_BUCKETS
            while buckets - 2 < size and buckets < _MOST_BUCKETS:
                buckets = buckets * 4 if buckets < _MANY_BUCKETS else buckets * 2
            links = [_END] * (buckets + max(buckets - 2, size + size // 2))  # which fills whole pages
            self._buckets = buckets
            for at in range(size):
                self._link(links, at, self._bucket(item(self._keys, at)))
            self._links = links

    def _link(self, links: list[int], at: int, bucket: int) -> None:
        set_item(links, self._buckets + at, item(links, bucket))
        set_item(links, bucket, at)

    def _add_key(self, key: Any, miss: int) -> None:
        """`miss` is what `_find` has just given for it."""
        append(self._keys, key)
        self._note_last_key(miss)

    def _count_change(self) -> None:
        self._changes = self._changes + 1 if is_basic() else wrapping_add(self._changes, 1)  # unread, it then goes

    def _note_last_key(self, miss: int) -> None:
        self._count_change()
        if is_basic():
            if holds_texts(self._keys):
                self._add_tag(length(self._keys) - 1)
            return
        links = self._links
        at = length(self._keys) - 1
        if links is not None and self._buckets + at < length(links):
            self._link(links, at, (-1 - miss) & (self._buckets - 1))
        elif at >= _SMALL:
            self._pack()
            self._renew_index()

    def _remove_at(self, at: int) -> None:
        self._count_change()
        self._has_shrunk = True
        if self._links is None:
            self._cut(at, 1)
            return
        links = self._links
        buckets = self._buckets
        if is_basic() and buckets + at >= length(links):  # not indexed yet, so no chain leads past it
            self._cut(at, 1)
        else:
            link = self._bucket(item(self._keys, at))
            while item(links, link) != at:
                link = buckets + item(links, link)
            set_item(links, link, item(links, buckets + at))
            set_item(links, buckets + at, _HOLE)
            self._holes = (self._holes or 0) + 1
        last = length(self._keys) - 1
        while last >= 0 and self._is_hole(last):  # so the last position always holds a key
            self._cut(last, 1)
            if is_basic():
                delete(links, buckets + last, 1)
            self._holes = (self._holes or 0) - 1
            last -= 1
        if len(self) * 2 < last:
            self._close_holes()

    def _is_hole(self, at: int) -> bool:
        links = self._links
        return links is not None and self._buckets + at < length(links) and item(links, self._buckets + at) == _HOLE

    def _first(self) -> int:
        """The position of the oldest key. There is one."""
        at = 0
        while self._is_hole(at):
            at += 1
        return at

    def _cut(self, start: int, count: int) -> None:
        delete(self._keys, start, count)
        if is_basic() and holds_texts(self._keys):
            self._tags = concatenate(substring(self._tags, 0, _TAG * start), tail(self._tags, _TAG * (start + count)))
        values = self._values
        if values is not None:
            delete(values, start, count)

    def _close_holes(self) -> None:
        holes = self._holes
        if holes is not None and holes > 0:
            self._pack()
            self._renew_index()

    @seldom
    def _pack(self) -> None:
        """Close the holes, which leaves the index wrong."""
        holes = self._holes
        if holes is not None:
            keys, values = self._keys, self._values
            kept = 0
            for at in range(length(keys)):
                if not self._is_hole(at):
                    set_item(keys, kept, item(keys, at))
                    if values is not None:
                        set_item(values, kept, item(values, at))
                    kept += 1
            self._cut(kept, holes)
            self._holes = 0

    def clear(self) -> None:
        self._pack()
        self._has_shrunk = True
        self._changes += length(self._keys)
        self._cut(0, length(self._keys))
        self._links = None

    def _walk(self, column: Any, complaint: str) -> "TableCursor":
        self._close_holes()
        return TableCursor(self, column, self._changes, len(self), complaint)


class TableCursor(NamedTuple):
    table: Any
    column: Any  # the table's keys or its values, or None for pairs of both
    changes: int
    size: int
    complaint: str

    def _has(self, position: int) -> bool:
        if self.table._changes != self.changes:
            if len(self.table) == self.size:
                cannot("go on through a dict or set whose keys have changed")
            raise RuntimeError(self.complaint)
        return position < length(self.table._keys)

    def _at(self, position: int) -> Any:
        column = self.column
        if column is None:
            return item(self.table._keys, position), item(self.table._values, position)
        return item(column, position)


def _tag_of(key: str) -> str:
    """Its end, since numbered names differ there."""
    return substring(concatenate("        ", key), length(key), _TAG)


def check_hashable(key: Any) -> None:
    """A small table hashes nothing, and must refuse the same keys. For the others this compiles to no code."""
    if isinstance(key, slice) or not is_hashable(key):
        raise TypeError("unhashable type: '" + type_name(key) + "'")
    if isinstance(key, tuple):
        if not has_shape(key):
            for part in key:
                check_hashable(part)
        elif not len(key) == 0:
            check_hashable(key[0])
            check_hashable(key[1:])
    elif hasattr(key, "__hashed_fields__"):  # a dataclass's fields
        check_hashable(key.__hashed_fields__())
