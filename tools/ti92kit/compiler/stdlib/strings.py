"""`str`: indexing, searching, padding and `repr`. Cases and classes are in characters.py, splitting in splitting.py."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import MISSING, Index, MaybeIndex, Missing, Omittable, as_index, as_str
from ti92kit.compiler.stdlib.characters import is_control
from ti92kit.compiler.stdlib.intrinsics import (
    code_at,
    decimal,
    find,
    has_escape,
    has_vertical_tab,
    is_bad_index,
    is_basic,
    length,
    not_below,
    pair_at,
    plain,
    position_at,
    repeat_text,
    substring,
    type_name,
)
from ti92kit.compiler.stdlib.longs import clamped
from ti92kit.compiler.stdlib.registry import methods_of, stands_for
from ti92kit.compiler.stdlib.slices import bounds, clamp, span


@stands_for(str)
def make_str(value: Any = "", /, encoding: Any = None, errors: Any = None) -> str:
    if encoding is not None or errors is not None:
        if not isinstance(value, (bytes, bytearray)):
            raise TypeError("decoding to str: need a bytes-like object, " + type_name(value) + " found")
        return value.decode(encoding, errors)
    if hasattr(value, "__str__"):
        return value.__str__()
    return repr(value)


def tail(text: str, start: int) -> str:
    return substring(text, start, length(text) - start)


def search(text: str, part: str, start: int) -> int:
    """Where `part` next stands, or -1. The start is at most the text's length."""
    at = find(tail(text, start), part)
    return at if at < 0 else at + start


def search_back(text: str, part: str, end: int) -> int:
    """Where `part` last stands wholly before `end`, or -1."""
    at = end - length(part)
    while at >= 0:
        if substring(text, at, length(part)) == part:
            return at
        at -= 1
    return -1


def repeat(text: str, times: int) -> str:
    return repeat_text(text, times)


def zero_fill(text: str, width: int, prefix: int) -> str:
    """Put zeros after any sign and `prefix` more characters."""
    if not is_basic() and length(text) >= width:
        return text
    if text and find("+-", substring(text, 0, 1)) >= 0:
        prefix += 1
    return substring(text, 0, prefix) + repeat("0", width - length(text)) + tail(text, prefix)


def _window(text: str, start: Any, end: Any) -> tuple[str, int]:
    """The part that a method's `start` and `end` select, and where it starts: at -1 if past its end."""
    if start is None:
        return text if end is None else substring(text, 0, clamp(as_index(clamped(end)), length(text))), 0
    last = length(text) if end is None else clamp(as_index(clamped(end)), length(text))
    first = clamp(as_index(start), length(text))
    if first > last or start > last:
        return "", -1
    return substring(text, first, last - first), first


def _text(value: Any) -> str:
    if isinstance(value, str):
        return plain(value)
    raise TypeError("must be str, not " + type_name(value))


def _filling(fill: Any, count: int) -> str:
    if fill is None:
        return repeat(" ", count)
    if length(fill) != 1:
        raise TypeError("The fill character must be exactly one character long")
    return repeat(fill, count)


def _found(at: int) -> int:
    if at < 0:
        raise ValueError("substring not found")
    return at


def _has_at_edge(text: str, part: Any, is_at_end: bool) -> bool:
    if isinstance(part, tuple):
        for one in part:
            if _has_at_edge(text, one, is_at_end):
                return True
        return False
    spare = length(text) - length(_text(part))
    return spare >= 0 and substring(text, spare if is_at_end else 0, length(part)) == plain(part)


@methods_of(str)
class StringMethods:
    def _cursor_(self: Any) -> Any:
        return self

    def _has(self: Any, position: int) -> bool:
        return position < length(self)

    def _at(self: Any, position: int) -> str:
        return substring(self, position, 1)

    def __len__(self: Any) -> int:
        return length(self)

    def __getitem__(self: Any, index: Any) -> str:
        if isinstance(index, slice):
            step = index.step
            if step is None:
                first, count = span(index.start, index.stop, length(self))
                return substring(self, first, count)
            start, stop, step = bounds(index, length(self))
            result = ""
            for at in range(start, stop, step):
                result += substring(self, at, 1)
            return result
        if not isinstance(index, int) and not hasattr(index, "__index__"):
            raise TypeError("string indices must be integers, not '" + type_name(index) + "'")
        at = as_index(index)
        size = length(self)
        if is_bad_index(at, size):
            raise IndexError("string index out of range")
        at = position_at(at, size)
        return substring(self, at, 1)

    def __contains__(self: Any, part: Any) -> bool:
        if isinstance(part, str):
            return find(self, part) >= 0
        raise TypeError("'in <string>' requires string as left operand, not " + type_name(part))

    def __mul__(self: Any, times: Any) -> Any:
        return repeat(self, as_index(times)) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __hash__(self: Any) -> int:
        total = 0
        if is_basic():
            for position in range(length(self)):
                total = (total * 33 + code_at(self, position)) % 0x800000
            return total
        if length(self) <= 1:
            return code_at(self, 0) if self else 0
        for word in range((length(self) + 1) >> 1):
            total = (total * 33 + pair_at(self, 2 * word)) & 0xFFFF
        return total ^ total >> 5  # or swapping two neighbours would keep a key's bucket

    def __str__(self: Any) -> str:
        return self

    def __repr__(self: Any) -> str:
        quote = '"' if find(self, "'") >= 0 and find(self, '"') < 0 else "'"
        result = quote
        for sign in self:
            code = code_at(sign, 0)
            if code == 92 or sign == quote:
                result += "\\" + sign
            elif not is_control(code):
                result += sign
            elif has_escape() and code == 14:
                result += "\\x1b"
            elif has_vertical_tab() and code == 11:
                result += "\\x0b"
            elif code < 9:
                result += "\\x0" + decimal(code)
            else:
                result += "\\x0c" if code == 12 else "\\" + substring("tn..r", code - 9, 1)
        return result + quote

    def find(self: Any, part: Any, start: Any = None, end: Any = None, /) -> int:
        if start is None and end is None:
            return find(self, _text(part))
        text, first = _window(self, start, end)
        at = find(text, _text(part))
        return at if at < 0 else at + first

    def rfind(self: Any, part: Any, start: Any = None, end: Any = None, /) -> int:
        text, first = _window(self, start, end)
        at = search_back(text, _text(part), length(text))
        return at if at < 0 else at + first

    def index(self: Any, part: Any, start: Any = None, end: Any = None, /) -> int:
        return _found(self.find(part, start, end))

    def rindex(self: Any, part: Any, start: Any = None, end: Any = None, /) -> int:
        return _found(self.rfind(part, start, end))

    def count(self: Any, part: Any, start: Any = None, end: Any = None, /) -> int:
        text, first = _window(self, start, end)
        part = _text(part)
        if part == "":
            return 0 if first < 0 else length(text) + 1
        total = 0
        if not is_basic() and length(part) == 1:
            for position in range(length(text)):
                if code_at(text, position) == code_at(part, 0):
                    total += 1
            return total
        at = search(text, part, 0)
        while at >= 0:
            total += 1
            at = search(text, part, at + length(part))
        return total

    def startswith(self: Any, part: Any, start: Any = None, end: Any = None, /) -> bool:
        text, first = _window(self, start, end)
        return first >= 0 and _has_at_edge(text, part, False)

    def endswith(self: Any, part: Any, start: Any = None, end: Any = None, /) -> bool:
        text, first = _window(self, start, end)
        return first >= 0 and _has_at_edge(text, part, True)

    def removeprefix(self: Any, part: str, /) -> str:
        return tail(self, length(part)) if self.startswith(part) else self

    def removesuffix(self: Any, part: str, /) -> str:
        return substring(self, 0, length(self) - length(part)) if self.endswith(part) else self

    def replace(self: Any, old: Any, new: Any, count: MaybeIndex = MISSING, /) -> str:
        result = ""
        done = 0
        old, new = _text(old), _text(new)
        if is_basic() and isinstance(count, Missing) and old != "":
            while (at := find(self, old)) >= 0:
                result += substring(self, 0, at) + new
                self = tail(self, not_below(at, 0) + not_below(length(old), 1))
            return result + self
        if not is_basic() and isinstance(count, Missing) and length(old) == 1:
            for sign in self:
                result += new if sign == old else sign
            return result
        at = search(self, old, 0)
        while at >= 0:
            if not isinstance(count, Missing):
                if count == 0:
                    break
                count -= 1
            result += substring(self, done, at - done) + new
            done = at + length(old)
            if old:
                at = search(self, old, done)
            else:
                at = at + 1 if at < length(self) else -1
        return result + tail(self, done)

    def ljust(self: Any, width: Any, fill: Omittable = None, /) -> str:
        return self + _filling(fill, as_index(width) - length(self))

    def rjust(self: Any, width: Any, fill: Omittable = None, /) -> str:
        return _filling(fill, as_index(width) - length(self)) + self

    def center(self: Any, width: Any, fill: Omittable = None, /) -> str:
        spare = as_index(width) - length(self)
        before = (spare + as_index(width) % 2) // 2
        return _filling(fill, before) + self + _filling(fill, spare - before)

    def zfill(self: Any, width: Any, /) -> str:
        return zero_fill(self, as_index(width), 0)

    def expandtabs(self: Any, tabsize: Index = 8) -> str:
        result = ""
        line_start = 0
        for sign in self:
            if sign != "\t":
                result += sign
                if find("\n\r", sign) >= 0:
                    line_start = length(result)
            elif tabsize > 0:
                result += repeat(" ", tabsize - (length(result) - line_start) % tabsize)
        return result

    def translate(self: Any, table: Any, /) -> str:
        result = ""
        for sign in self:
            new = table.get(ord(sign), sign) if type(table) is dict else _translation(table, sign)
            if isinstance(new, int):
                result += chr(new)
            elif new is not None:
                result += new
        return result

    @staticmethod
    @stands_for(str.maketrans)
    def maketrans(old: Any, new: Omittable = None, dropped: Omittable = None, /) -> Any:
        if new is None:
            return {ord(key) if isinstance(key, str) else key: value for key, value in old.items()}
        if length(as_str(old)) != length(as_str(new)):
            raise ValueError("the first two maketrans arguments must have equal length")
        table: dict[int, Any] = {ord(old[at]): ord(new[at]) for at in range(length(old))}
        if dropped is not None:
            for sign in as_str(dropped):
                table[ord(sign)] = None
        return table


def _translation(table: Any, sign: str) -> Any:
    try:
        return table[ord(sign)]
    except LookupError:
        return sign
