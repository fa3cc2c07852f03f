"""The methods that treat `bytes` and `bytearray` as ASCII text: searching, splitting, padding and case."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import Index, as_index
from ti92kit.compiler.stdlib.intrinsics import append, item, length, type_name
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.slices import clamp


def as_byte(value: Any, complaint: str = "byte must be in range(0, 256)") -> int:
    number = as_index(value)
    if not 0 <= number < 256:
        raise ValueError(complaint)
    return number


def bytes_of(part: Any) -> list[int]:
    if not isinstance(part, ByteText):
        raise TypeError("a bytes-like object is required, not '" + type_name(part) + "'")
    return part._items


def _sought(part: Any) -> list[int]:
    return [as_byte(part)] if isinstance(part, (int, Long)) else bytes_of(part)


def _separator(part: Any) -> list[int]:
    run = bytes_of(part)
    if not run:
        raise ValueError("empty separator")
    return run


def _filling(method: str, fill: Any, count: int) -> list[int]:
    if fill is None:
        return [32] * count
    if not isinstance(fill, ByteText) or length(fill._items) != 1:
        raise TypeError(method + "() argument 2 must be a byte string of length 1, not " + type_name(fill))
    return fill._items * count


def _is_blank(byte: int) -> bool:
    return byte == 32 or 9 <= byte <= 13


def _is_digit(byte: int) -> bool:
    return 48 <= byte <= 57


def _is_upper(byte: int) -> bool:
    return 65 <= byte <= 90


def _is_lower(byte: int) -> bool:
    return 97 <= byte <= 122


def _is_letter(byte: int) -> bool:
    return _is_upper(byte) or _is_lower(byte)


def _upper(byte: int) -> int:
    return byte - 32 if _is_lower(byte) else byte


def _lower(byte: int) -> int:
    return byte + 32 if _is_upper(byte) else byte


def _stands_at(items: list[int], run: list[int], start: int) -> bool:
    for offset in range(length(run)):
        if item(items, start + offset) != item(run, offset):
            return False
    return True


def _places(items: list[int], run: list[int], start: Any, end: Any) -> range:
    """Where the run could start."""
    size = length(items)
    first = 0 if start is None else start if start > size else clamp(start, size)
    return range(first, (size if end is None else clamp(end, size)) - length(run) + 1)


def _first_of(items: list[int], run: list[int], places: Any) -> int:
    for at in places:
        if _stands_at(items, run, at):
            return int(at)
    return -1


def _found(at: int) -> int:
    if at < 0:
        raise ValueError("subsection not found")
    return at


def _words(items: list[int], limit: int) -> list[list[int]]:
    words: list[list[int]] = []
    start = 0
    for at in range(length(items)):
        if _is_blank(item(items, at)):
            if at > start:
                if length(words) == limit:
                    break
                append(words, items[start:at])
            start = at + 1
    if start < length(items):
        append(words, items[start:])
    return words


def _parts(items: list[int], run: list[int], limit: int) -> list[list[int]]:
    """An empty run is found before each byte, and after the last."""
    parts: list[list[int]] = []
    start = 0
    for at in _places(items, run, None, None):
        if at >= start and length(parts) != limit and _stands_at(items, run, at):
            append(parts, items[start:at])
            start = at + length(run)
    append(parts, items[start:])
    return parts


class ByteText:
    _items: list[int]

    def _like(self, items: list[int]) -> Any:
        """A new object of the same built-in class."""
        raise NotImplementedError

    def find(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        run = _sought(part)
        return _first_of(self._items, run, _places(self._items, run, start, end))

    def rfind(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        run = _sought(part)
        return _first_of(self._items, run, reversed(_places(self._items, run, start, end)))

    def index(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return _found(self.find(part, start, end))

    def rindex(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return _found(self.rfind(part, start, end))

    def count(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        run = _sought(part)
        total = free_from = 0
        for at in _places(self._items, run, start, end):
            if at >= free_from and _stands_at(self._items, run, at):
                total += 1
                free_from = at + length(run)
        return total

    def _has_at_edge(self, method: str, parts: Any, start: Any, end: Any, edge: int) -> bool:
        if not isinstance(parts, (tuple, ByteText)):
            raise TypeError(method + " first arg must be bytes or a tuple of bytes, not " + type_name(parts))
        for part in parts if isinstance(parts, tuple) else (parts,):
            run = bytes_of(part)
            places = _places(self._items, run, start, end)
            if places and _stands_at(self._items, run, places[edge]):
                return True
        return False

    def startswith(self, part: Any, start: Any = None, end: Any = None, /) -> bool:
        return self._has_at_edge("startswith", part, start, end, 0)

    def endswith(self, part: Any, start: Any = None, end: Any = None, /) -> bool:
        return self._has_at_edge("endswith", part, start, end, -1)

    def removeprefix(self, part: Any, /) -> Any:
        size = length(bytes_of(part))
        return self._like(self._items[size if self.startswith(part) else 0 :])

    def removesuffix(self, part: Any, /) -> Any:
        size = length(bytes_of(part))
        return self._like(self._items[: length(self._items) - (size if self.endswith(part) else 0)])

    def join(self, parts: Any, /) -> Any:
        result: list[int] = []
        for number, part in enumerate(parts):
            if number:
                result.extend(self._items)
            if not isinstance(part, ByteText):
                kind = type_name(part)
                raise TypeError("sequence item " + str(number) + ": expected a bytes-like object, " + kind + " found")
            result.extend(part._items)
        return self._like(result)

    def split(self, sep: Any = None, maxsplit: Index = -1) -> list[Any]:
        parts = _words(self._items, maxsplit) if sep is None else _parts(self._items, _separator(sep), maxsplit)
        return [self._like(part) for part in parts]

    def rsplit(self, sep: Any = None, maxsplit: Index = -1) -> list[Any]:
        items = self._items[::-1]
        parts = _words(items, maxsplit) if sep is None else _parts(items, _separator(sep)[::-1], maxsplit)
        return [self._like(part[::-1]) for part in reversed(parts)]

    def splitlines(self, keepends: bool = False) -> list[Any]:
        items = self._items
        lines: list[Any] = []
        start = 0
        for end in range(length(items)):
            if end >= start and item(items, end) in (10, 13):
                after = end + (2 if items[end : end + 2] == [13, 10] else 1)
                append(lines, self._like(items[start : after if keepends else end]))
                start = after
        if start < length(items):
            append(lines, self._like(items[start:]))
        return lines

    def _cut(self, start: int, end: int) -> tuple[Any, Any, Any]:
        return self._like(self._items[:start]), self._like(self._items[start:end]), self._like(self._items[end:])

    def partition(self, sep: Any, /) -> tuple[Any, Any, Any]:
        size, at = length(_separator(sep)), self.find(sep)
        return self._cut(length(self._items), length(self._items)) if at < 0 else self._cut(at, at + size)

    def rpartition(self, sep: Any, /) -> tuple[Any, Any, Any]:
        size, at = length(_separator(sep)), self.rfind(sep)
        return self._cut(0, 0) if at < 0 else self._cut(at, at + size)

    def replace(self, old: Any, new: Any, count: Index = -1, /) -> Any:
        run, substitute = bytes_of(old), bytes_of(new)
        result: list[int] = []
        for number, part in enumerate(_parts(self._items, run, count)):
            if number:
                result.extend(substitute)
            result.extend(part)
        return self._like(result)

    def translate(self, table: Any, /, delete: Any = None) -> Any:
        if table is not None and length(bytes_of(table)) != 256:
            raise ValueError("translation table must be 256 characters long")
        doomed = [] if delete is None else bytes_of(delete)
        kept = [byte for byte in self._items if byte not in doomed]
        return self._like(kept if table is None else [table._items[byte] for byte in kept])

    def _stripped(self, signs: Any, is_from_left: bool, is_from_right: bool) -> Any:
        doomed = [9, 10, 11, 12, 13, 32] if signs is None else bytes_of(signs)
        start, end = 0, length(self._items)
        while is_from_left and start < end and item(self._items, start) in doomed:
            start += 1
        while is_from_right and start < end and item(self._items, end - 1) in doomed:
            end -= 1
        return self._like(self._items[start:end])

    def lstrip(self, signs: Any = None, /) -> Any:
        return self._stripped(signs, True, False)

    def rstrip(self, signs: Any = None, /) -> Any:
        return self._stripped(signs, False, True)

    def strip(self, signs: Any = None, /) -> Any:
        return self._stripped(signs, True, True)

    def ljust(self, width: Index, fill: Any = None, /) -> Any:
        return self._like(self._items + _filling("ljust", fill, width - length(self._items)))

    def rjust(self, width: Index, fill: Any = None, /) -> Any:
        return self._like(_filling("rjust", fill, width - length(self._items)) + self._items)

    def center(self, width: Index, fill: Any = None, /) -> Any:
        spare = width - length(self._items)
        before = (spare + width % 2) // 2
        return self._like(_filling("center", fill, before) + self._items + _filling("center", fill, spare - before))

    def zfill(self, width: Index, /) -> Any:
        signs = 1 if self._items[:1] in ([43], [45]) else 0
        return self._like(self._items[:signs] + [48] * (width - length(self._items)) + self._items[signs:])

    def expandtabs(self, tabsize: Index = 8) -> Any:
        result: list[int] = []
        line_start = 0
        for byte in self._items:
            if byte != 9:
                append(result, byte)
                if byte in (10, 13):
                    line_start = length(result)
            elif tabsize > 0:
                result.extend([32] * (tabsize - (length(result) - line_start) % tabsize))
        return self._like(result)

    def upper(self) -> Any:
        return self._like([_upper(byte) for byte in self._items])

    def lower(self) -> Any:
        return self._like([_lower(byte) for byte in self._items])

    def swapcase(self) -> Any:
        return self._like([_lower(byte) if _is_upper(byte) else _upper(byte) for byte in self._items])

    def capitalize(self) -> Any:
        return self._like([_lower(byte) if at else _upper(byte) for at, byte in enumerate(self._items)])

    def _titled(self) -> list[int]:
        return [
            _lower(byte) if at and _is_letter(item(self._items, at - 1)) else _upper(byte)
            for at, byte in enumerate(self._items)
        ]

    def title(self) -> Any:
        return self._like(self._titled())

    def _has_only(self, is_wanted: Any) -> bool:
        return length(self._items) > 0 and all(map(is_wanted, self._items))

    def _has_some(self, is_wanted: Any) -> bool:
        return any(map(is_wanted, self._items))

    def isalpha(self) -> bool:
        return self._has_only(_is_letter)

    def isdigit(self) -> bool:
        return self._has_only(_is_digit)

    def isalnum(self) -> bool:
        return self._has_only(lambda byte: _is_letter(byte) or _is_digit(byte))

    def isspace(self) -> bool:
        return self._has_only(_is_blank)

    def isascii(self) -> bool:
        return all(byte < 128 for byte in self._items)

    def islower(self) -> bool:
        return self._has_some(_is_lower) and not self._has_some(_is_upper)

    def isupper(self) -> bool:
        return self._has_some(_is_upper) and not self._has_some(_is_lower)

    def istitle(self) -> bool:
        return self._has_some(_is_letter) and self._titled() == self._items
