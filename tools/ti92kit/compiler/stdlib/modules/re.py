"""`re`, by backtracking. The build compiles each pattern (`pattern_steps.py`), so none is parsed on the calculator."""

import re
from collections.abc import Iterator
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib import pattern_steps as steps
from ti92kit.compiler.stdlib.arguments import Index, cannot
from ti92kit.compiler.stdlib.intrinsics import append, find, item, length, set_item, substring, type_name
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.strings import tail

# Each function's parameters between the pattern and `flags`. The compiler turns a call into one of the method.
FUNCTIONS: Final[dict[Any, int]] = {
    re.compile: 0, re.search: 1, re.match: 1, re.fullmatch: 1, re.findall: 1, re.finditer: 1, re.split: 2, re.sub: 3,
    re.subn: 3,
}  # fmt: skip


def flags_came_late() -> NoReturn:
    raise ValueError("cannot process flags argument with a compiled pattern")


@stands_for(re.Match)
class Match:
    def __init__(self, pattern: "Pattern", string: str, slots: list[int]) -> None:
        self.re = pattern
        self.string = string
        self._slots = slots

    def span(self, group: Any = 0, /) -> tuple[int, int]:
        number = self.re.groupindex.get(group, -1) if isinstance(group, str) else group
        if not 0 <= number <= self.re.groups:
            raise IndexError("no such group")
        return item(self._slots, 2 * number), item(self._slots, 2 * number + 1)

    def start(self, group: Any = 0, /) -> int:
        return self.span(group)[0]

    def end(self, group: Any = 0, /) -> int:
        return self.span(group)[1]

    def _text(self, group: Any, default: Any) -> Any:
        start, end = self.span(group)
        return default if end < 0 else substring(self.string, start, end - start)

    def __getitem__(self, group: Any) -> Any:
        return self._text(group, None)

    def _cursor_(self) -> NoReturn:
        raise TypeError("'re.Match' object is not iterable")

    def group(self, *groups: Any) -> Any:
        if len(groups) == 0:
            return self._text(0, "")
        return self[groups[0]] if len(groups[1:]) == 0 else tuple([self[group] for group in groups])

    def groups(self, default: Any = None) -> Any:
        return tuple([self._text(number + 1, default) for number in range(self.re.groups)])

    def groupdict(self, default: Any = None) -> Any:
        return {name: self._text(name, default) for name in self.re.groupindex}

    def expand(self, template: str) -> str:
        result = ""
        while (at := find(template, "\\")) >= 0:
            sign, end = template[at + 1 : at + 2], at + 2
            result += substring(template, 0, at)
            if sign and find("123456789", sign) >= 0 and not template[end : end + 1].isdigit():
                result += self._text(int(sign), "")
            elif sign and find("nt\\", sign) >= 0:
                result += substring("\n\t\\", find("nt\\", sign), 1)
            elif template[at + 1 : end + 1] == "g<":
                end = template.index(">", end) + 1
                name = template[at + 3 : end - 1]
                result += self._text(int(name) if name.isdigit() else name, "")
            else:
                cannot("expand this escape in a replacement")
            template = tail(template, end)
        return result + template

    def __repr__(self) -> str:
        return "<re.Match object; span=" + repr(self.span()) + ", match=" + repr(self.group())[:50] + ">"


@stands_for(re.Pattern)
class Pattern:
    pattern: str
    groups: int
    groupindex: dict[str, int]
    _code: list[int]
    _sets: list[str]
    _slot_count: int
    _text: str
    _has_no_group: bool  # these two are known from the type, and decide that of what `findall` gives
    _has_one_group: bool

    @staticmethod
    def _from(original: re.Pattern[Any]) -> "Pattern":
        made, compiled = Pattern(), steps.Steps(original)
        made.pattern, made.groups, made.groupindex = original.pattern, original.groups, dict(original.groupindex)
        made._code, made._sets, made._slot_count = compiled.code, compiled.sets, compiled.slots
        made._has_no_group, made._has_one_group = original.groups == 0, original.groups == 1
        made._text = repr(original)
        return made

    def __repr__(self) -> str:
        return self._text

    def _is_in(self, members: int, text: str, at: int) -> bool:
        return 0 <= at < length(text) and find(item(self._sets, members), substring(text, at, 1)) >= 0

    def _is_edge(self, kind: int, word: int, text: str, at: int) -> bool:
        if kind >= 5:
            return text != "" and (self._is_in(word, text, at - 1) != self._is_in(word, text, at)) == (kind == 5)
        if kind == 0 or kind == 3:
            return at == 0 or (kind == 3 and substring(text, at - 1, 1) == "\n")
        if at == length(text):
            return True
        return kind > 1 and substring(text, at, 1) == "\n" and (kind == 4 or at + 1 == length(text))

    def _run(self, step: int, text: str, at: int, slots: list[int], least_end: int) -> int:
        """Where the match ends, or -1. The stack holds the ways not yet tried, and the slots' old values."""
        code = self._code
        stack: list[int] = []
        while True:
            kind, first, second = item(code, step), item(code, step + 1), item(code, step + 2)
            step += 3
            goes_on = True
            if kind == steps.TAKE:
                goes_on = at < length(text) and self._is_in(first, text, at) == (second == 0)
                at += 1
            elif kind == steps.FORK:
                append(stack, at)
                append(stack, second)
                step = first
            elif kind == steps.JUMP:
                step = first
            elif kind == steps.MARK:
                append(stack, item(slots, first))
                append(stack, -1 - first)
                set_item(slots, first, at)
            elif kind == steps.IF_STUCK:
                step = second if item(slots, first) == at else step
            elif kind == steps.EDGE:
                goes_on = self._is_edge(first, second, text, at)
            elif kind == steps.LOOK:
                for slot in range(length(slots)):
                    append(stack, item(slots, slot))
                    append(stack, -1 - slot)
                goes_on = (at >= first and self._run(step + 3, text, at - first, slots, 0) >= 0) == (second == 0)
            elif kind == steps.AGAIN:
                start, size = item(slots, first), item(slots, first + 1) - item(slots, first)
                goes_on = start >= 0 and size >= 0 and text[at : at + size] == substring(text, start, size)
                at += size
            elif at >= least_end:
                return at
            else:
                goes_on = False
            while not goes_on:
                if not stack:
                    return -1
                step, at = stack.pop(), stack.pop()
                goes_on = step >= 0
                if not goes_on:
                    set_item(slots, -1 - step, at)

    def _search(self, text: Any, first: int, last: int, least_end: int) -> Any:
        if not isinstance(text, str):
            raise TypeError("expected string or bytes-like object, got '" + type_name(text) + "'")
        slots = [-1] * self._slot_count
        for start in range(first, min(last, length(text)) + 1):
            end = self._run(0, text, start, slots, least_end)
            if end >= 0:
                set_item(slots, 0, start)
                set_item(slots, 1, end)
                return Match(self, text, slots)
        return None

    def search(self, string: str, pos: Index = 0) -> Any:
        return self._search(string, min(max(pos, 0), len(string)), len(string), 0)

    def match(self, string: str, pos: Index = 0) -> Any:
        start = min(max(pos, 0), len(string))
        return self._search(string, start, start, 0)

    def fullmatch(self, string: str) -> Any:
        return self._search(string, 0, 0, len(string))

    def _all(self, text: str, most: int) -> list[Any]:
        """With `most` of 0, every match. One that is empty is not found twice."""
        found: list[Any] = []
        start = least_end = 0
        while most == 0 or length(found) < most:
            match = self._search(text, start, len(text), least_end)
            if match is None:
                break
            append(found, match)
            start = match.end()
            least_end = start + (match.start() == start)
        return found

    def finditer(self, string: str) -> Iterator[Any]:
        return iter(self._all(string, 0))

    def findall(self, string: str) -> list[Any]:
        if self._has_no_group or self._has_one_group:
            return [match._text(self.groups, "") for match in self._all(string, 0)]
        return [match.groups("") for match in self._all(string, 0)]

    def split(self, string: str, maxsplit: Index = 0) -> list[Any]:
        pieces: list[Any] = []
        done = 0
        for match in self._all(string, maxsplit):
            append(pieces, string[done : match.start()])
            if not self._has_no_group:
                pieces += match.groups()
            done = match.end()
        append(pieces, tail(string, done))
        return pieces

    def subn(self, repl: Any, string: str, count: Index = 0) -> tuple[str, int]:
        matches = self._all(string, count)
        result = ""
        done = 0
        for match in matches:
            result += string[done : match.start()] + (match.expand(repl) if isinstance(repl, str) else repl(match))
            done = match.end()
        return result + tail(string, done), length(matches)

    def sub(self, repl: Any, string: str, count: Index = 0) -> str:
        return self.subn(repl, string, count)[0]
