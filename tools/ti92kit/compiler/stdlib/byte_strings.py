"""`bytes` and `bytearray`, each a list of ints."""

from typing import Any, Final

from ti92kit.compiler.stdlib.arguments import MISSING, Index, Missing, as_index
from ti92kit.compiler.stdlib.byte_text import ByteText, as_byte, bytes_of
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
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.slices import span
from ti92kit.compiler.stdlib.text_codecs import decoded, encoded

_HEX: Final = "0123456789abcdef"


def _hex(byte: int) -> str:
    return substring(_HEX, byte // 16, 1) + substring(_HEX, byte % 16, 1)


def _unhexed(text: str) -> list[int]:
    result: list[int] = []
    at = 0
    while at < length(text):
        if not (text[at].isspace() and text[at].isascii()):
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


class AnyBytes(ByteText):
    @classmethod
    def fromhex(cls, text: str, /) -> Any:
        return cls(Bytes(_unhexed(text)))

    def __init__(self, source: Any = MISSING, encoding: Any = None, errors: Any = None) -> None:
        self._items = []
        if isinstance(source, str):
            if encoding is None:
                raise TypeError("string argument without an encoding")
            self._items.extend(encoded(source, encoding, errors))
        elif encoding is not None:
            raise TypeError("encoding without a string argument")
        elif isinstance(self, Bytes) and not isinstance(source, (AnyBytes, bytes)) and hasattr(source, "__bytes__"):
            given = source.__bytes__()
            if not isinstance(given, Bytes):
                raise TypeError("__bytes__ returned non-bytes (type " + type_name(given) + ")")
            self._items.extend(given._items)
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
                append(self._items, as_byte(value, ("bytes" if is_fixed else "byte") + " must be in range(0, 256)"))

    @classmethod
    def _from(cls, original: Any) -> Any:
        return cls(list(memoryview(original)))

    def _like(self, items: list[int]) -> Any:
        result = Bytes() if isinstance(self, Bytes) else ByteArray()
        result._items.extend(items)
        return result

    def _cursor_(self) -> Any:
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
        return as_byte(part) in self._items if isinstance(part, (int, Long)) else self.find(part) >= 0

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
        return text if isinstance(self, Bytes) else type_name(self) + "(" + text + ")"

    def hex(self, sep: str = "") -> str:
        return sep.join([_hex(byte) for byte in self._items])

    def decode(self, encoding: Any = None, errors: Any = None) -> str:
        return decoded(self._items, encoding, errors)

    @staticmethod
    def maketrans(old: Any, new: Any, /) -> "Bytes":
        if len(old) != len(new):
            raise ValueError("maketrans arguments must have same length")
        table = list(range(256))
        for byte, substitute in zip(bytes_of(old), bytes_of(new), strict=False):
            table[byte] = substitute
        return Bytes(table)


@stands_for(bytes)
class Bytes(AnyBytes):
    def _after_new(self, *_: Any) -> None:
        pass

    def __hash__(self) -> int:
        total = 0
        for byte in self._items:
            total = (total * 33 + byte) % 0x800000
        return total


@stands_for(bytearray)
class ByteArray(AnyBytes):
    _after_new = AnyBytes.__init__

    def __hash__(self) -> int:
        raise TypeError("unhashable type: 'bytearray'")

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            byte = as_byte(value)
            self._items[self._position(index)] = byte
        elif index.step is None or index.step == 1:
            first, count = span(index.start, index.stop, length(self._items))
            new = [as_byte(each) for each in value]
            splice(self._items, first, count, new, 0, length(new))
        else:
            new, size = [as_byte(each) for each in value], length(self._items[index])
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
        if other is self and self._items:
            raise BufferError("Existing exports of data: object cannot be re-sized")
        self._items.extend(other._items)
        return self

    def __imul__(self, times: Any) -> Any:
        self._items *= times
        return self

    def append(self, value: Any, /) -> None:
        append(self._items, as_byte(value))

    def extend(self, values: Any, /) -> None:
        self._items.extend([as_byte(value) for value in values])

    def insert(self, index: Any, value: Any, /) -> None:
        self._items.insert(index, as_byte(value))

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
