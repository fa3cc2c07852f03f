"""How a run goes wrong, told in terms of the Python source where that is known."""

import ast
import linecache
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Final

import ti92
import ti92kit
from ti92.errors import Location, Ti92Error

_FRAMES_SHOWN: Final = 12
_TOP_LEVEL: Final = "<module>"
_TOOLKIT: Final = [Path(package.__file__ or "").resolve().parent for package in (ti92, ti92kit)]


@dataclass(frozen=True)
class Frame:
    """A call in progress: a Python function and line, or a calculator program and a `place` in it."""

    function: str
    location: Location | None = None
    place: str = ""

    @property
    def is_own(self) -> bool:
        """Whether it is in the program's source, and not in the library or in support code."""
        return self.location is not None and _is_own(self.location.file)

    def __str__(self) -> str:
        where = f"{self.location.file}:{self.location.line}" if self.location else self.place
        return f"{self.function} ({where})" if where else self.function


@lru_cache
def _is_own(file: str) -> bool:
    return file.endswith(".py") and not any(map(Path(file).resolve().is_relative_to, _TOOLKIT))


def function_at(location: Location) -> str | None:
    """The name of the function or method that holds this line, or `<module>`, if its source can still be read."""
    linecache.checkcache(location.file)
    return _functions_by_line("".join(linecache.getlines(location.file))).get(location.line)


@lru_cache(maxsize=64)
def _functions_by_line(text: str) -> dict[int, str]:
    try:
        pending = [("", node) for node in ast.parse(text).body]
    except (SyntaxError, ValueError):
        return {}
    names: dict[int, str] = {}
    for prefix, node in pending:
        if isinstance(node, ast.ClassDef):
            pending += [(f"{prefix}{node.name}.", member) for member in node.body]
        elif isinstance(node, ast.FunctionDef):
            names |= dict.fromkeys(range(node.lineno, (node.end_lineno or node.lineno) + 1), prefix + node.name)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # a docstring, which is where support code is placed
        elif not prefix and not any(isinstance(inner, ast.FunctionDef) for inner in ast.walk(node)):
            names |= dict.fromkeys(range(node.lineno, (node.end_lineno or node.lineno) + 1), _TOP_LEVEL)
    return names


def without_glue(frames: Sequence[Frame]) -> list[Frame]:
    """Leave out start-up code, and the wrappers round a `@native` function, which stand at its `def` line."""
    kept: list[Frame] = []
    for frame in frames:
        if frame.is_own:
            while kept and (_is_wrapper(kept[-1], frame) or not kept[-1].location):
                kept.pop()
            kept = kept if kept and kept[0].is_own else []
        kept.append(frame)
    return kept


def _is_wrapper(caller: Frame, callee: Frame) -> bool:
    if not caller.location or caller.function != callee.function:
        return False
    if caller.function == _TOP_LEVEL:
        return callee.location is not None and callee.location.file == caller.location.file
    line = linecache.getline(caller.location.file, caller.location.line).strip()
    return line.startswith("def ") and line.endswith((":", "(", ","))


class Unavailable(Ti92Error):
    """This engine cannot run that target, or do that thing. Under pytest, the test is skipped."""


class ProgramError(Ti92Error):
    """The program stopped, or had to be stopped. `stack` holds the calls in progress, outermost first."""

    def __init__(self, message: str, stack: Sequence[Frame] = (), location: Location | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.stack = tuple(stack)
        self.location = location or next((frame.location for frame in reversed(stack) if frame.is_own), None)

    def __str__(self) -> str:
        lines = [self.message]
        if self.location:
            lines = [f"{self.location.file}:{self.location.line}: {self.message}"]
            linecache.checkcache(self.location.file)
            if source_line := linecache.getline(self.location.file, self.location.line).strip():
                lines.append(f"    {source_line}")
        runs = [(frame, len(list(same))) for frame, same in groupby(reversed(self.stack))]
        for depth, (frame, count) in enumerate(runs[:_FRAMES_SHOWN]):
            lines.append(f"  {'called from' if depth else 'in'} {frame}{f', {count} times' if count > 1 else ''}")
        if len(runs) > _FRAMES_SHOWN:
            lines.append(f"  and {sum(count for _, count in runs[_FRAMES_SHOWN:])} more calls")
        return "\n".join(lines)


class Timeout(ProgramError):
    """What was waited for did not happen in time."""


class OutOfKeys(ProgramError):
    """The program waits for a key, so what was waited for cannot happen."""
