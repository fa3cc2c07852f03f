"""`bytes` and `bytearray`, each a list of ints."""

from typing import Any, Final

from ti92kit.compiler.stdlib.arguments import MISSING, Index, Missing, as_index, cannot
from ti92kit.compiler.stdlib.characters import WHITESPACE
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    character,
    find,
    is_bad_index,
    item,
    length,
    position_at,
    splice,
    substring,
    type_name,
)
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.slices import clamp, span

_HEX: Final = "0123456789abcdef"


def _byte(value: Any, complaint: str = "byte must be in range(0, 256)") -> int:
    number = as_index(value)
    if not 0 <= number < 256:
        raise ValueError(complaint)
    return number


def _hex(byte: int) -> str:
    return substring(_HEX, byte // 16, 1) + substring(_HEX, byte % 16, 1)


def _run(part: Any) -> list[int]:
    """What a search looks for."""
    if isinstance(part, AnyBytes):
        return part._items
    if isinstance(part, int):
        return [_byte(part)]
    raise TypeError("a bytes-like object is required, not '" + type_name(part) + "'")


def encoding_limit(encoding: str) -> int:
    """The first code that the encoding does not write as one byte. Only UTF-8 goes further, and gives 0."""
    name = encoding.lower().replace("-", "").replace("_", "")
    if name == "utf8":
        return 0
    if name == "ascii":
        return 128
    if name != "latin1" and name != "iso88591":
        cannot("use the encoding " + encoding)
    return 256


def _is_blank(byte: int) -> bool:
    return byte == 32 or 9 <= byte <= 13


def _unhexed(text: str) -> list[int]:
    result: list[int] = []
    at = 0
    while at < length(text):
        if find(WHITESPACE, text[at]) < 0:
            byte = 0
            for place in range(at, at + 2):
                digit = find("0123456789abcdefABCDEF", text[place]) if place < length(text) else -1
                if digit < 0:
                    raise ValueError("non-hexadecimal number found in fromhex() arg at position " + str(place))
                byte = byte * 16 + (digit if digit < 16 else digit - 6)
            append(result, byte)
            at += 1
        at += 1
    return result


class AnyBytes:
    _items: list[int]

    def __init__(self, source: Any = MISSING, encoding: Any = None) -> None:
        self._items = []
        if isinstance(source, str):
            if encoding is None:
                raise TypeError("string argument without an encoding")
            self._items.extend(source.encode(encoding))
        elif encoding is not None:
            raise TypeError("encoding without a string argument")
        elif hasattr(source, "__index__"):
            source = as_index(source)
            if source < 0:
                raise ValueError("negative count")
            self._items.extend([0] * source)
        elif isinstance(source, AnyBytes):
            self._items.extend(source._items)
        elif not isinstance(source, Missing):
            for value in source:
                is_fixed = isinstance(self, Bytes)
                append(self._items, _byte(value, ("bytes" if is_fixed else "byte") + " must be in range(0, 256)"))

    @classmethod
    def _from(cls, original: Any) -> Any:
        return cls(list(original))

    def _like(self, items: list[int]) -> Any:
        result = Bytes() if isinstance(self, Bytes) else ByteArray()
        result._items.extend(items)
        return result

    def _cursor(self) -> Any:
        return self._items

    def __len__(self) -> int:
        return length(self._items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._like(self._items[index])
        return item(self._items, self._position(index))

    def _position(self, index: Any) -> int:
        at = as_index(index)
        size = length(self._items)
        if is_bad_index(at, size):
            raise IndexError("index out of range" if isinstance(self, Bytes) else "bytearray index out of range")
        return position_at(at, size)

    def __contains__(self, part: Any) -> bool:
        return _byte(part) in self._items if isinstance(part, int) else self.find(part) >= 0

    def __eq__(self, other: Any) -> Any:
        return self._items == other._items if isinstance(other, AnyBytes) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._items < other._items if isinstance(other, AnyBytes) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._items <= other._items if isinstance(other, AnyBytes) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._items > other._items if isinstance(other, AnyBytes) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._items >= other._items if isinstance(other, AnyBytes) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return self._like(self._items + other._items) if isinstance(other, AnyBytes) else NotImplemented

    def __mul__(self, times: Any) -> Any:
        return self._like(self._items * times) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __repr__(self) -> str:
        quote = 34 if 39 in self._items and 34 not in self._items else 39
        text = "b" + character(quote)
        for byte in self._items:
            if byte == 92 or byte == quote or (byte == 39 and isinstance(self, ByteArray)):
                text += "\\" + character(byte)
            elif 32 <= byte < 127:
                text += character(byte)
            else:
                text += "\\t" if byte == 9 else "\\n" if byte == 10 else "\\r" if byte == 13 else "\\x" + _hex(byte)
        text += character(quote)
        return text if isinstance(self, Bytes) else "bytearray(" + text + ")"

    def hex(self, sep: str = "") -> str:
        return sep.join([_hex(byte) for byte in self._items])

    def decode(self, encoding: Any = None) -> str:
        limit = 0 if encoding is None else encoding_limit(encoding)
        text = ""
        at = 0
        while at < length(self._items):
            code = item(self._items, at)
            at += 1
            if code >= (limit or 128):
                following = item(self._items, at) if at < length(self._items) else 0
                if limit or not (194 <= code < 245 and 128 <= following < 192):
                    raise UnicodeError("the bytes are not text in this encoding")
                if code > 195:
                    cannot("decode a character outside Latin-1")
                code = (code - 192) * 64 + following - 128
                at += 1
            text += chr(code)
        return text

    def _stands_at(self, run: list[int], start: int) -> bool:
        for offset in range(length(run)):
            if item(self._items, start + offset) != item(run, offset):
                return False
        return True

    def _places(self, run: list[int], start: Any, end: Any) -> range:
        """Where the run could start."""
        size = length(self._items)
        first = 0 if start is None else start if start > size else clamp(start, size)
        return range(first, (size if end is None else clamp(end, size)) - length(run) + 1)

    def find(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        run = _run(part)
        for at in self._places(run, start, end):
            if self._stands_at(run, at):
                return at
        return -1

    def rfind(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        run = _run(part)
        for at in reversed(self._places(run, start, end)):
            if self._stands_at(run, at):
                return at
        return -1

    def index(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        at = self.find(part, start, end)
        if at < 0:
            raise ValueError("subsection not found")
        return at

    def count(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        run = _run(part)
        total = free_from = 0
        for at in self._places(run, start, end):
            if at >= free_from and self._stands_at(run, at):
                total += 1
                free_from = at + length(run)
        return total

    def startswith(self, part: Any, /) -> bool:
        return len(part) <= len(self) and self._stands_at(part._items, 0)

    def endswith(self, part: Any, /) -> bool:
        return len(part) <= len(self) and self._stands_at(part._items, len(self) - len(part))

    def join(self, parts: Any, /) -> Any:
        result: list[int] = []
        for number, part in enumerate(parts):
            if number:
                result.extend(self._items)
            if not isinstance(part, AnyBytes):
                kind = type_name(part)
                raise TypeError("sequence item " + str(number) + ": expected a bytes-like object, " + kind + " found")
            result.extend(part._items)
        return self._like(result)

    def split(self, sep: Any = None, /) -> list[Any]:
        parts: list[Any] = []
        start = 0
        if sep is None:
            for at in range(len(self) + 1):
                if at == len(self) or _is_blank(item(self._items, at)):
                    if at > start:
                        append(parts, self[start:at])
                    start = at + 1
            return parts
        if len(sep) == 0:
            raise ValueError("empty separator")
        while (at := self.find(sep, start)) >= 0:
            append(parts, self[start:at])
            start = at + len(sep)
        append(parts, self[start:])
        return parts

    def replace(self, old: Any, new: Any, /) -> Any:
        if len(old) == 0:
            return self._like([]) + new.join([Bytes(), *[self[at : at + 1] for at in range(len(self))], Bytes()])
        return self._like(new.join(self.split(old))._items)

    def _is_stripped(self, at: int, signs: Any) -> bool:
        return _is_blank(item(self._items, at)) if signs is None else item(self._items, at) in signs

    def lstrip(self, signs: Any = None, /) -> Any:
        start = 0
        while start < len(self) and self._is_stripped(start, signs):
            start += 1
        return self[start:]

    def rstrip(self, signs: Any = None, /) -> Any:
        end = len(self)
        while end and self._is_stripped(end - 1, signs):
            end -= 1
        return self[:end]

    def strip(self, signs: Any = None, /) -> Any:
        return self.lstrip(signs).rstrip(signs)

    def upper(self) -> Any:
        return self._like([byte - 32 if 97 <= byte <= 122 else byte for byte in self._items])

    def lower(self) -> Any:
        return self._like([byte + 32 if 65 <= byte <= 90 else byte for byte in self._items])


@stands_for(bytes)
class Bytes(AnyBytes):
    def _after_new(self, *_: Any) -> None:
        pass

    def __hash__(self) -> int:
        total = 0
        for byte in self._items:
            total = (total * 33 + byte) % 0x800000
        return total

    @staticmethod
    def fromhex(text: str, /) -> "Bytes":
        return Bytes(_unhexed(text))


@stands_for(bytearray)
class ByteArray(AnyBytes):
    _after_new = AnyBytes.__init__

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'bytearray'")

    @staticmethod
    def fromhex(text: str, /) -> "ByteArray":
        return ByteArray(_unhexed(text))

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            byte = _byte(value)
            self._items[self._position(index)] = byte
        elif index.step is None or index.step == 1:
            first, count = span(index.start, index.stop, length(self._items))
            new = [_byte(each) for each in value]
            splice(self._items, first, count, new, 0, length(new))
        else:
            new, size = [_byte(each) for each in value], length(self._items[index])
            if not new:
                del self._items[index]
            elif length(new) == size:
                self._items[index] = new
            else:
                raise ValueError(f"attempt to assign bytes of size {length(new)} to extended slice of size {size}")

    def __delitem__(self, index: Any) -> None:
        del self._items[index if isinstance(index, slice) else self._position(index)]

    def __iadd__(self, other: Any) -> Any:
        if not isinstance(other, AnyBytes):
            return NotImplemented
        self._items.extend(other._items)
        return self

    def __imul__(self, times: Any) -> Any:
        self._items *= times
        return self

    def append(self, value: Any, /) -> None:
        append(self._items, _byte(value))

    def extend(self, values: Any, /) -> None:
        self._items.extend([_byte(value) for value in values])

    def insert(self, index: Any, value: Any, /) -> None:
        self._items.insert(index, _byte(value))

    def pop(self, index: Index = -1, /) -> int:
        if not self._items:
            raise IndexError("pop from empty bytearray")
        return self._items.pop(index)

    def remove(self, value: Any, /) -> None:
        if value not in self:
            raise ValueError("value not found in bytearray")
        self._items.remove(value)

    def reverse(self) -> None:
        self._items.reverse()

    def clear(self) -> None:
        self._items.clear()

    def copy(self) -> Any:
        return self._like(self._items)
