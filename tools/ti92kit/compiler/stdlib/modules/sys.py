"""`sys`, with `print`, `input` and `exit`."""

import _sitebuiltins
import io
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from ti92 import _console
from ti92kit.compiler.stdlib import limits
from ti92kit.compiler.stdlib.arguments import MISSING, Missing
from ti92kit.compiler.stdlib.intrinsics import has_shape, is_object, length, type_name, write
from ti92kit.compiler.stdlib.registry import stands_for


class Output(NamedTuple):
    """`sys.stdout`."""

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError("write() argument must be str, not " + type_name(text))
        write(text)
        return length(text)

    def writelines(self, lines: Any, /) -> None:
        for line in lines:
            write(line)

    def flush(self) -> None:
        """Nothing is held back."""

    def reconfigure(self, **options: Any) -> None:
        """The console has one encoding."""

    def isatty(self) -> bool:
        """It knows none of a terminal's escape sequences."""
        return False


class Errors(NamedTuple):
    """`sys.stderr`. It shows on the console, and is no part of the program's output."""

    def write(self, text: str, /) -> int:
        for start in range(0, length(text), _console.MAX_LINE):
            _console.print_aside(text[start : start + _console.MAX_LINE])
        return length(text)

    def flush(self) -> None:
        pass

    def reconfigure(self, **options: Any) -> None:
        pass

    def isatty(self) -> bool:
        return False


class Input(NamedTuple):
    """`sys.stdin`."""

    def reconfigure(self, **options: Any) -> None:
        pass

    def isatty(self) -> bool:
        return False

    def readline(self) -> str:
        line = _console.read_line()
        return "" if _console.input_ended() else line + "\n"

    def __iter__(self) -> Iterator[str]:
        while line := self.readline():
            yield line

    def __next__(self) -> str:
        if line := self.readline():
            return line
        raise StopIteration

    def readlines(self) -> list[str]:
        return [line for line in self]

    def read(self) -> str:
        return "".join(self)


@stands_for(io.TextIOWrapper)
class Stream:
    @staticmethod
    def _from(original: Any) -> Any:
        if original in (sys.stdout, sys.__stdout__):
            return Output()
        if original in (sys.stdin, sys.__stdin__):
            return Input()
        if original in (sys.stderr, sys.__stderr__):
            return Errors()
        raise TypeError("the calculator has no files but the console's")


@stands_for(print)
def print_values(*values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False) -> None:
    if not (sep is None or isinstance(sep, str)):
        raise TypeError("sep must be None or a string, not " + type_name(sep))
    if not (end is None or isinstance(end, str)):
        raise TypeError("end must be None or a string, not " + type_name(end))
    between = " " if sep is None else sep
    if not (file is None or isinstance(file, (Output, Errors))):  # the program's own `write` sees each piece
        for n, value in enumerate(values):
            if n:
                file.write(between)
            file.write(str(value))
        text = ""
    elif has_shape(values):
        text = _joined("", values, between, file)
    else:
        text = gap = ""
        for value in values:
            text = _followed_by(text + gap, value, file)
            gap = between
    _write_to(file, text + ("\n" if end is None else end))
    if file is not None and flush:
        file.flush()


def _write_to(file: Any, text: str) -> None:
    if file is None:
        write(text)
    else:
        file.write(text)


def _followed_by(text: str, value: Any, file: Any) -> str:
    if is_object(value):  # whose `__str__` may print, or raise
        _write_to(file, text)
        return str(value)
    return text + str(value)


def _joined(text: str, values: Any, between: str, file: Any) -> str:
    if len(values) == 0:
        return text
    text = _followed_by(text, values[0], file)
    return text if len(values[1:]) == 0 else _joined(text + between, values[1:], between, file)


@stands_for(input)
def read_input(prompt: Any = MISSING, /) -> str:
    if not isinstance(prompt, Missing):
        write(str(prompt))
    line = _console.read_line()
    if _console.input_ended():
        raise EOFError("EOF when reading a line")
    return line


@stands_for(sys.exit)
def leave(status: Any = None, /) -> NoReturn:
    if status is None:
        raise SystemExit
    raise SystemExit(status)


@stands_for(_sitebuiltins.Quitter)
class Quitter(NamedTuple):
    """`exit` and `quit`."""

    @staticmethod
    def _from(original: Any) -> "Quitter":
        return Quitter()

    def __call__(self, code: Any = None) -> NoReturn:
        leave(code)


@stands_for(sys.setrecursionlimit)
def set_recursion_limit(limit: int, /) -> None:
    """It counts only in a program that catches RecursionError. In any other, memory sets the limit."""
    limits.limit_depth(limit)


@stands_for(sys.getrecursionlimit)
def get_recursion_limit() -> int:
    return limits.deepest
