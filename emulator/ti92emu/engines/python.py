"""The `python` target's engine: the source under CPython, with this calculator as the library's host."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import FrameType

from ti92.errors import Location, Ti92Error
from ti92.host import Host, using
from ti92.keys import ENTER
from ti92emu.checked import RangeError, instrument
from ti92emu.engines.base import State
from ti92emu.engines.in_process import InProcessEngine
from ti92emu.engines.python_console import SCREENFUL, TERMINAL, Terminal, edit_line, skip_sleeps, switch_streams
from ti92emu.engines.python_usage import library_calls
from ti92emu.failures import Frame, ProgramError, Unavailable
from ti92emu.keyscript import ON
from ti92emu.machine import CalculatorError
from ti92emu.program import Program
from ti92emu.settings import Settings
from ti92kit.compiler.product import Notice, former_folder, save_format
from ti92kit.compiler.routes import needs_heap
from ti92kit.compiler.source.loader import LoadedProgram, load
from ti92kit.compiler.source.promises import may_promise
from ti92kit.files import FormatError, VarType, values


class PythonEngine(InProcessEngine):
    name = "python"
    patience = 0.05
    result: object = None  # of the last `start_function`

    def reset(self) -> None:
        super().reset()
        self._loaded: LoadedProgram | None = None
        self._whole_answer: str | None = None
        self._host = Host()
        self._calls: set[str] = set()

    def load(self, program: Program) -> None:
        super().load(program)
        if program.source:
            self.program = program

    def start(self, path: str, arguments: Sequence[values.Value] = ()) -> None:
        if self.program is None or path != self.program.entry:
            raise Unavailable(f"the python target runs only Python source, not {path}")
        self.start_function(None, arguments)

    def start_function(self, name: str | None, arguments: Sequence[object]) -> None:
        """Start a function, or `main`, from the program's first values."""
        assert self.program and self.program.source
        self.close()
        loaded = self._loaded = load(self.program.source)
        if self.program.checked and (may_promise(loaded.modules.values()) or not needs_heap(loaded)):
            instrument(loaded.modules.values(), loaded.runs)
        skip_sleeps(loaded.modules.values(), self._sleep, self._seconds_skipped)
        function = _find(loaded, name) if name else loaded.main
        host = self._host = _EngineHost(self, self.program.folder, loaded)
        host.save_format = save_format(self.program.folder)
        host.former_folder = former_folder(loaded.name, self.program.folder)
        self._calls = library_calls(loaded.sources)
        if "ti92.screen.show" in self._calls:
            host.surface.hide()
        self._transcript, self._transcribed = "", 0  # the output with its answers, up to the last prompt

        def body() -> None:
            TERMINAL.set(Terminal(self._print, self._read_line))
            try:
                with using(host):
                    self.result = function(*arguments)
            except SystemExit as stop:
                if not isinstance(stop.code, int | None):
                    raise self._failure(stop) from None
                self._notify(Notice.EXIT, (stop.code or 0) % 256)
            except Exception as error:
                raise self._failure(error) from None

        self._launch(body)

    def advance(self) -> State:
        switch_streams(on=True)  # each time, since pytest puts its own there between the phases of a test
        state = State.ENDED
        try:
            return (state := super().advance())
        finally:
            switch_streams(on=state is not State.ENDED)

    def close(self) -> None:
        super().close()
        switch_streams(on=False)

    def answer(self, line: str | None) -> None:
        """Any text can be an answer here, as under CPython."""
        self._whole_answer = line
        try:
            super().answer(line)
        except Ti92Error:
            self.press(ENTER)

    def screen(self) -> bytes:
        return self._host.surface.in_view()

    @property
    def reads_held_keys(self) -> bool:
        return "ti92.keys.held" in self._calls

    def stack(self) -> list[Frame]:
        frame = self._worker and self._worker.frame()
        return self._own_frames(reversed(list(traceback.walk_stack(frame)))) if frame else []

    def _read_line(self) -> str:
        self._whole_answer = None
        self._notify(Notice.LINE)
        printed = self.output()
        shown = self._transcript + printed[self._transcribed :]
        typed = edit_line(self._host.lcd, shown, lambda: _unless_break(self._look(blocking=True)))
        self._transcript, self._transcribed = (shown + typed)[-SCREENFUL:], len(printed)
        return self._whole_answer or typed

    def _seconds_skipped(self) -> float:
        return 0 if self.is_watched else self.machine.clock.idle_seconds

    def _own_frames(self, frames: Iterable[tuple[FrameType, int]]) -> list[Frame]:
        sources = self._loaded.sources if self._loaded else {}
        return [
            Frame(code.co_qualname, Location(sources[code.co_filename].name, line or code.co_firstlineno))
            for code, line in ((frame.f_code, line) for frame, line in frames)
            if code.co_filename in sources and not code.co_name.endswith(("comp>", "<genexpr>"))
        ]

    def _failure(self, error: BaseException) -> ProgramError:
        stack = self._own_frames(traceback.walk_tb(error.__traceback__))
        if isinstance(error, RangeError) and error.blames_caller:
            stack = stack[:-1] or stack
        if isinstance(error, Ti92Error):
            return ProgramError(str(error), stack)
        name = error.shown_as if isinstance(error, RangeError) else type(error).__name__
        return ProgramError(f"{name}: {error}" if str(error) else name, stack)


def _find(loaded: LoadedProgram, name: str) -> Callable[..., object]:
    for module_name, module in loaded.modules.items():
        function: object = vars(module).get(name.removeprefix(f"{module_name}."))
        if callable(function):
            return function
    raise Ti92Error(f"{loaded.name} has no function {name}")


class _EngineHost(Host):
    def __init__(self, engine: PythonEngine, folder: str, loaded: LoadedProgram) -> None:
        super().__init__()
        self._engine = engine
        self._store = engine.machine.variables
        self._folder = folder
        self._started = engine.elapsed
        self._clock_reads = 0
        self._needs_heap = cache(lambda: needs_heap(loaded))

    def has_heap(self) -> bool:
        return self._needs_heap()

    def clock_ms(self) -> int:
        """A PC's own work takes no time. Each reading does, so that a loop which waits for the clock ends."""
        self._clock_reads += 1
        return round((self._engine.elapsed - self._started) * 1000) + self._clock_reads

    def wait_key(self) -> int:
        return _unless_break(self._engine._look(blocking=True))

    def poll_key(self) -> int:
        return _unless_break(self._engine._look(blocking=False))

    def is_down(self, key: int) -> bool:
        return key in self._engine.machine.keys.down

    def sleep(self, seconds: float) -> None:
        self._engine._sleep(seconds)

    def fresh_seed(self) -> int:
        return self._engine._entropy()

    def read_list(self, name: str) -> list[int] | None:
        variable = self._store.get(name if "\\" in name else f"{self._folder}\\{name}")
        if variable is None:
            return None
        try:
            value = values.decode(variable.data)
        except FormatError:
            return []
        numbers = [item for item in value if type(item) is int] if isinstance(value, list) else []
        return numbers if numbers == value else []

    def write_list(self, name: str, numbers: list[int]) -> bool:
        if (held := self._store.get(f"{self._folder}\\{name}")) and held.type is not VarType.LIST:
            return False
        try:
            self._store.put(values.to_variable(self._folder, name, numbers))
        except CalculatorError:
            return False
        return True

    def delete_list(self, name: str) -> None:
        variable = self._store.get(f"{self._folder}\\{name}")
        if variable and variable.type is VarType.LIST and not variable.attribute:
            self._store.delete(variable.path)


def _unless_break(code: int) -> int:
    if code == ON:
        raise Ti92Error("break: the ON key was pressed")
    return code


def open_engine(settings: Settings) -> PythonEngine:
    return PythonEngine(settings)
