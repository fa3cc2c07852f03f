"""The standard streams, the clocks and the line editor of a program on the `python` target."""

import io
import sys
import textwrap
import time
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from types import ModuleType
from typing import Any, Final

from ti92 import charset, font, keys, raster
from ti92._console import MAX_LINE
from ti92kit.compiler.plain_names import with_plain_names

_CLOCKS: Final = ("time", "monotonic", "perf_counter")
_COLUMNS: Final = raster.LCD_WIDTH // font.WIDTH
_ROWS, _ROWS_UNDER_A_DRAWING = 16, 3
SCREENFUL: Final = _ROWS * _COLUMNS


class Terminal(io.TextIOBase):
    """One program's standard input and output."""

    encoding = "utf-8"

    def __init__(self, write: Callable[[str], None], read_line: Callable[[], str]) -> None:
        self._write, self._read_line = write, read_line

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._write(with_plain_names(text))
        return len(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._read_line()

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self._read_line, ""))

    def close(self) -> None:
        """The built-in `exit` calls this."""


TERMINAL: Final[ContextVar[Terminal]] = ContextVar("terminal")


class _Switch:
    """Stands in `sys`, and is the program's terminal in the program's thread alone."""

    def __init__(self, others: Any) -> None:
        self.others = others

    def __getattr__(self, name: str) -> Any:
        return getattr(TERMINAL.get(self.others), name)

    def __iter__(self) -> Any:
        return iter(TERMINAL.get(self.others))

    def __next__(self) -> Any:
        return next(TERMINAL.get(self.others))


def switch_streams(on: bool) -> None:
    for name in ("stdin", "stdout"):
        stream = getattr(sys, name)
        if isinstance(stream, _Switch) != on:
            setattr(sys, name, _Switch(stream) if on else stream.others)


def skip_sleeps(modules: Iterable[ModuleType], sleep: Callable[[float], None], skipped: Callable[[], float]) -> None:
    """Give these modules a `time` whose `sleep` is ours, and whose clocks are ahead by the seconds `skipped`."""

    def checked_sleep(seconds: float) -> None:
        if not 0 <= seconds < sys.maxsize:
            time.sleep(seconds)  # for its error
        sleep(seconds)

    def ahead(clock: Callable[[], Any], unit: int) -> Callable[[], Any]:
        return lambda: clock() + (skipped() if unit == 1 else round(skipped() * unit))

    ours: dict[str, object] = {"sleep": checked_sleep}
    for name in _CLOCKS:
        ours |= {name: ahead(getattr(time, name), 1), f"{name}_ns": ahead(getattr(time, f"{name}_ns"), 10**9)}
    own_time = ModuleType("time")
    vars(own_time).update(vars(time) | ours)
    stand_ins = {id(time): own_time} | {id(getattr(time, name)): function for name, function in ours.items()}
    namespaces = [vars(module) for module in modules]
    for namespace in namespaces:
        namespace.update({name: stand_ins[id(value)] for name, value in namespace.items() if id(value) in stand_ins})
    built_ins = namespaces[0]["__builtins__"]  # which they share
    importer = built_ins["__import__"]
    built_ins["__import__"] = lambda *args, **options: stand_ins.get(id(module := importer(*args, **options)), module)


def edit_line(lcd: bytearray, printed: str, wait_key: Callable[[], int]) -> str:
    """The line with its line end, or "" for ESC. Meanwhile the end of what was `printed` is on the screen."""
    before, text = bytes(lcd), ""
    canvas = raster.Canvas(lcd, raster.LCD_WIDTH, raster.LCD_HEIGHT)
    count = _ROWS_UNDER_A_DRAWING if any(before) else _ROWS
    top = raster.LCD_HEIGHT - count * font.HEIGHT
    while True:
        lines = f"{printed[-SCREENFUL:]}{text}_".split("\n")
        rows = [row for line in lines for row in textwrap.wrap(line, _COLUMNS) or [""]][-count:]
        canvas.fill(0, top, raster.LCD_WIDTH, count * font.HEIGHT, raster.WHITE)
        for number, row in enumerate(rows):
            known = "".join(letter if letter in charset.CHARACTERS else "?" for letter in row)
            canvas.text(0, top + number * font.HEIGHT, charset.encode(known), raster.NORMAL)
        key = wait_key()
        if key == keys.ENTER or (key == keys.ESC and not text):
            lcd[:] = before
            return f"{text}\n" if key == keys.ENTER else ""
        if key in (keys.BACKSPACE, keys.CLEAR, keys.ESC):
            text = text[:-1] if key == keys.BACKSPACE else ""
        elif key < len(charset.CHARACTERS) and len(text) < MAX_LINE:
            text += "-" if key == keys.NEGATE else charset.CHARACTERS[key]
