"""`textwrap`."""

import textwrap
from typing import Any

from ti92kit.compiler.stdlib import characters
from ti92kit.compiler.stdlib.arguments import as_str, cannot
from ti92kit.compiler.stdlib.characters import is_space
from ti92kit.compiler.stdlib.fields import is_one_of
from ti92kit.compiler.stdlib.intrinsics import append, code_at, length, substring
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.strings import tail


def _is_letter(text: str, at: int) -> bool:
    if not 0 <= at < length(text):
        return False
    sign = substring(text, at, 1)
    return sign == "_" or (sign.isalnum() and not "0" <= sign <= "9")


def _is_in_word(text: str, at: int) -> bool:
    return _is_letter(text, at) or is_one_of(text, at, "0123456789")


def _dash_end(text: str, at: int) -> int:
    """Where a dash of two or more hyphens between words ends, or 0 if none starts here."""
    end = at
    while is_one_of(text, end, "-"):
        end += 1
    if end - at < 2 or at == 0 or not _is_in_word(text, end):
        return 0
    return end if _is_in_word(text, at - 1) or is_one_of(text, at - 1, "!\"'&.,?") else 0


def _joins_words(text: str, at: int) -> bool:
    """Whether a hyphen stands here with two letters on each side, which may have a hyphen between them."""
    if not (is_one_of(text, at, "-") and _is_letter(text, at - 1) and _is_letter(text, at + 1)):
        return False
    before = at - 3 if at >= 2 and is_one_of(text, at - 2, "-") else at - 2
    after = at + 3 if is_one_of(text, at + 2, "-") else at + 2
    return _is_letter(text, before) and _is_letter(text, after)


def _chunk_end(text: str, start: int, break_on_hyphens: bool) -> int:
    """A chunk is a run of spaces, a dash, or a word up to a place where a line may end."""
    is_blank = code_at(text, start) == 32
    if break_on_hyphens and _dash_end(text, start):
        return _dash_end(text, start)
    for at in range(start + 1, length(text)):
        code = code_at(text, at)
        if (code == 32) != is_blank:
            return at
        if break_on_hyphens and code == 45:
            if _joins_words(text, at):
                return at + 1
            if _dash_end(text, at):
                return at
    return length(text)


def _chunks(text: str, break_on_hyphens: bool) -> list[str]:
    """The last comes first."""
    spaced = ""
    for sign in text.expandtabs():
        if characters.ODD_SPACES is not None and sign in characters.ODD_SPACES:
            cannot("wrap text that has a space from outside ASCII")
        spaced += " " if is_space(code_at(sign, 0)) else sign
    chunks: list[str] = []
    start = 0
    while start < length(spaced):
        end = _chunk_end(spaced, start, break_on_hyphens)
        append(chunks, substring(spaced, start, end - start))
        start = end
    chunks.reverse()
    return chunks


def _is_blank(chunk: str) -> bool:
    return chunk == "" or code_at(chunk, 0) == 32


@stands_for(textwrap.wrap)
def wrap(
    text: str,
    width: int = 70,
    *,
    initial_indent: str = "",
    subsequent_indent: str = "",
    break_long_words: bool = True,
    break_on_hyphens: bool = True,
) -> list[str]:
    if width <= 0:
        raise ValueError("invalid width " + str(width) + " (must be > 0)")
    chunks = _chunks(text, break_on_hyphens)
    lines: list[str] = []
    while chunks:
        indent = subsequent_indent if lines else initial_indent
        room = width - length(indent)
        if lines and _is_blank(chunks[-1]):
            chunks.pop()
        line = last = ""  # the line's last chunk is kept apart, since a blank one is dropped
        while chunks and length(line) + length(last) + length(chunks[-1]) <= room:
            line += last
            last = chunks.pop()
        if chunks and length(chunks[-1]) > room:
            if break_long_words:
                line += last
                word = chunks.pop()
                end = 1 if room < 1 else room - length(line)
                if break_on_hyphens and length(word) > end:
                    hyphen = word.rfind("-", 0, end)
                    if hyphen > 0 and substring(word, 0, hyphen).strip("-"):
                        end = hyphen + 1
                last = word[:end]
                append(chunks, word[end:])
            elif line + last == "":
                last = chunks.pop()
        if not _is_blank(last):
            line += last
        if line:
            append(lines, indent + line)
    return lines


@stands_for(textwrap.fill)
def fill(
    text: str,
    width: int = 70,
    *,
    initial_indent: str = "",
    subsequent_indent: str = "",
    break_long_words: bool = True,
    break_on_hyphens: bool = True,
) -> str:
    lines = wrap(
        text,
        width,
        initial_indent=initial_indent,
        subsequent_indent=subsequent_indent,
        break_long_words=break_long_words,
        break_on_hyphens=break_on_hyphens,
    )
    return "\n".join(lines)


@stands_for(textwrap.dedent)
def dedent(text: str) -> str:
    lines = as_str(text).split("\n")
    model = ""  # the first line with words
    margin = 0
    for line in lines:
        depth = length(line) - length(line.lstrip(" \t"))
        if depth < length(line):
            if model == "":
                model, margin = line, depth
            while depth < margin or substring(line, 0, margin) != substring(model, 0, margin):
                margin -= 1
    return "\n".join([tail(line, margin) if line.lstrip(" \t") else "" for line in lines])


@stands_for(textwrap.indent)
def indent(text: str, prefix: str, predicate: Any = None) -> str:
    result = ""
    for line in text.splitlines(True):
        if line.strip() if predicate is None else predicate(line):
            result += prefix
        result += line
    return result


@stands_for(textwrap.TextWrapper)
class TextWrapper:
    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        *,
        break_long_words: bool = True,
        break_on_hyphens: bool = True,
    ) -> None:
        self.width = width
        self.initial_indent = initial_indent
        self.subsequent_indent = subsequent_indent
        self.break_long_words = break_long_words
        self.break_on_hyphens = break_on_hyphens

    @classmethod
    def _from(cls, original: Any) -> Any:
        made = cls()
        vars(made).update({name: getattr(original, name) for name in vars(made)})
        if vars(textwrap.TextWrapper(**vars(made))) != vars(original):
            raise TypeError("it has an option that the calculator lacks")
        return made

    def wrap(self, text: str) -> list[str]:
        return wrap(
            text,
            self.width,
            initial_indent=self.initial_indent,
            subsequent_indent=self.subsequent_indent,
            break_long_words=self.break_long_words,
            break_on_hyphens=self.break_on_hyphens,
        )

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


@stands_for(textwrap.shorten)
def shorten(text: str, width: int, *, placeholder: str = " [...]") -> str:
    if length(placeholder.lstrip()) > width:
        raise ValueError("placeholder too large for max width")
    text = " ".join(text.split())
    if length(text) <= width:
        return text
    chunks = _chunks(wrap(text, width)[0], True)
    while chunks and (_is_blank(chunks[0]) or length("".join(chunks)) + length(placeholder) > width):
        chunks.pop(0)
    return "".join(chunks[::-1]) + placeholder if chunks else placeholder.lstrip()
