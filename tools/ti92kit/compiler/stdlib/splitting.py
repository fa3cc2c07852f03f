"""`str`: splitting, joining and stripping."""

from typing import Any, NamedTuple

from ti92kit.compiler.stdlib import characters
from ti92kit.compiler.stdlib.arguments import Index, OmittableIndex, as_flag
from ti92kit.compiler.stdlib.characters import is_space
from ti92kit.compiler.stdlib.failures import check_count
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    code_at,
    decimal,
    find,
    has_vertical_tab,
    is_basic,
    is_object,
    length,
    not_below,
    substring,
    type_name,
)
from ti92kit.compiler.stdlib.registry import methods_of
from ti92kit.compiler.stdlib.strings import search, search_back, tail
from ti92kit.compiler.stdlib.syntax import next_position


def _is_stripped(text: str, position: int, signs: Any) -> bool:
    if signs is None:
        return is_space(code_at(text, position))
    if not isinstance(signs, str):
        raise TypeError("strip arg must be None or str")
    return find(signs, substring(text, position, 1)) >= 0


def _separator(text: Any) -> str:
    if not isinstance(text, str):
        raise TypeError("must be str or None, not " + type_name(text))
    if text == "":
        raise ValueError("empty separator")
    return text


def _with_spaces(text: str) -> str:
    """TI-BASIC finds a space far faster than it looks at each character."""
    for sign in characters.BLANKS:
        while (at := find(text, sign)) >= 0:
            text = substring(text, 0, at) + " " + tail(text, at + 1)
    return text


def _spaced_words(text: str) -> list[str]:
    words: list[str] = []
    rest = text + " "
    while rest:
        at = find(rest, " ")
        if at > 0:
            append(words, substring(rest, 0, at))
        rest = tail(rest, not_below(at + 1, 1))
    return words


def _words(text: str, limit: Any) -> list[str]:
    if is_basic() and limit is None:
        return _spaced_words(_with_spaces(text))
    words: list[str] = []
    start = 0
    for at in range(length(text)):
        if is_space(code_at(text, at)):
            if at > start:
                if limit is not None and length(words) == limit:
                    break
                append(words, substring(text, start, at - start))
            start = at + 1
    if start < length(text):
        append(words, tail(text, start))
    return words


def loop_words(text: Any) -> Any:
    """For `text.split()` where it is only looped over, and so needs no list."""
    if not isinstance(text, str) or is_object(text):
        return text.split()
    return _Pieces(_Cutter(_with_spaces(text), None) if is_basic() else _Words(text), length(text))


def loop_parts(text: Any, sign: str) -> Any:
    """Likewise for `text.split(sign)`, with one character."""
    if not isinstance(text, str) or is_object(text):
        return text.split(sign)
    return _Pieces(_Cutter(text, sign) if is_basic() else _Parts(text, sign), length(text) + 1)


def unpacked_parts(text: Any, sign: str, targets: Any) -> Any:
    """Likewise, where it is assigned to as many targets as that tuple has items."""
    return (
        _cut(text, sign, targets, len(targets)) if isinstance(text, str) and not is_object(text) else text.split(sign)
    )


def _cut(text: str, sign: str, targets: Any, wanted: int) -> Any:
    at = find(text, sign)
    if len(targets[1:]) == 0:
        if at >= 0:
            check_count(wanted + 1, wanted, False)
        return (text,)
    if at < 0:
        check_count(wanted + 1 - len(targets), wanted, False)
    at = not_below(at, 0)
    return (substring(text, 0, at),) + _cut(tail(text, at + 1), sign, targets[1:], wanted)


class _Pieces(NamedTuple):
    finder: Any
    most: int  # which shows the optimiser that the loop ends

    def _cursor_(self) -> Any:
        return self

    def _has(self, position: int) -> Any:
        return position < self.most and self.finder.finds_next()

    def _at(self, position: int) -> Any:
        return self.finder.piece()


class _Words:
    def __init__(self, text: str) -> None:
        self.text = text
        self.start = self.end = 0

    def finds_next(self) -> bool:
        text, start = self.text, self.end
        while start < length(text) and is_space(code_at(text, start)):
            start = next_position(start)
        end = start
        while end < length(text) and not is_space(code_at(text, end)):
            end = next_position(end)
        self.start, self.end = start, end
        return end > start

    def piece(self) -> str:
        return substring(self.text, self.start, not_below(self.end - self.start, 1))


class _Parts:
    def __init__(self, text: str, sign: str) -> None:
        self.text, self.code = text, code_at(sign, 0)
        self.start = self.following = 0

    def finds_next(self) -> bool:
        text = self.text
        self.start = end = self.following
        while end < length(text) and code_at(text, end) != self.code:
            end = next_position(end)
        self.following = next_position(end)
        return end <= length(text)

    def piece(self) -> str:
        return substring(self.text, self.start, not_below(self.following - 1 - self.start, 0))


class _Cutter:
    """For TI-BASIC, which cuts off each piece that it has found."""

    def __init__(self, text: str, sign: Any) -> None:
        self.rest, self.sign = text + (" " if sign is None else sign), sign
        self.count = 0

    def finds_next(self) -> bool:
        while self.sign is None and find(self.rest, " ") == 0:
            self.rest = tail(self.rest, 1)
        self.count = find(self.rest, " " if self.sign is None else self.sign)
        return self.count >= 0

    def piece(self) -> str:
        count = not_below(self.count, 1) if self.sign is None else not_below(self.count, 0)
        found, self.rest = substring(self.rest, 0, count), tail(self.rest, count + 1)
        return found


@methods_of(str)
class SplittingMethods:
    def split(self: Any, sep: Any = None, maxsplit: OmittableIndex = None) -> list[str]:
        if sep is None:
            return _words(self, maxsplit)
        parts: list[str] = []
        start = 0
        size = length(_separator(sep))
        if is_basic() and maxsplit is None:
            while (at := find(self, sep)) >= 0:
                append(parts, substring(self, 0, at))
                self = tail(self, not_below(at, 0) + not_below(size, 1))
            append(parts, self)
            return parts
        while maxsplit is None or length(parts) != maxsplit:
            at = search(self, sep, start)
            if at < 0:
                break
            append(parts, substring(self, start, at - start))
            start = at + size
        append(parts, tail(self, start))
        return parts

    def rsplit(self: Any, sep: Any = None, maxsplit: Index = -1) -> list[str]:
        parts = self[::-1].split(None if sep is None else sep[::-1], maxsplit)
        return [part[::-1] for part in reversed(parts)]

    def splitlines(self: Any, keepends: bool = False) -> list[str]:
        keepends = as_flag(keepends)
        lines: list[str] = []
        start = 0
        for end in range(length(self)):
            code = code_at(self, end)
            if code <= 13 and code >= 10 and end >= start and (has_vertical_tab() or code != 11):
                after = end + 1
                if code == 13 and after < length(self) and code_at(self, after) == 10:
                    after += 1
                append(lines, substring(self, start, (after if keepends else end) - start))
                start = after
        if start < length(self):
            append(lines, tail(self, start))
        return lines

    def partition(self: Any, sep: str, /) -> tuple[str, str, str]:
        at = find(self, _separator(sep))
        return (self, "", "") if at < 0 else (substring(self, 0, at), sep, tail(self, at + length(sep)))

    def rpartition(self: Any, sep: str, /) -> tuple[str, str, str]:
        at = search_back(self, _separator(sep), length(self))
        return ("", "", self) if at < 0 else (substring(self, 0, at), sep, tail(self, at + length(sep)))

    def join(self: Any, parts: Any, /) -> str:
        result = ""
        for number, part in enumerate(parts):
            if not isinstance(part, str):
                found = ": expected str instance, " + type_name(part) + " found"
                raise TypeError("sequence item " + decimal(number) + found)
            if is_basic():  # one statement for each part, and one more for the first's separator
                result += self + part
            else:
                if number:
                    result += self
                result += part
        return tail(result, length(self)) if is_basic() and result else result

    def strip(self: Any, signs: Any = None, /) -> str:
        start = 0
        end = length(self)
        while start < end and _is_stripped(self, start, signs):
            start += 1
        while start < end and _is_stripped(self, end - 1, signs):
            end -= 1
        return substring(self, start, end - start)

    def lstrip(self: Any, signs: Any = None, /) -> str:
        start = 0
        while start < length(self) and _is_stripped(self, start, signs):
            start += 1
        return tail(self, start)

    def rstrip(self: Any, signs: Any = None, /) -> str:
        end = length(self)
        while end and _is_stripped(self, end - 1, signs):
            end -= 1
        return substring(self, 0, end)
