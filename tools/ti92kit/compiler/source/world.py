"""Notice when module-level code first reaches for the calculator's world: the console, keys, saves, time or chance."""

import atexit
import builtins
import codecs
import ctypes
import gc
import io
import os
import random
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from types import FrameType
from typing import Any, Final, NoReturn

from ti92.host import Host, using
from ti92kit.compiler.plain_names import PLAIN_NAME, PRIVATE_PREFIX
from ti92kit.compiler.source.descriptors import console_withheld

BUILD_SECONDS: Final = 60
_NO_CLOCKS: Final = frozenset({"get_clock_info", "mktime", "strptime", "tzset"})  # among the functions of `time`
_UNREPEATABLE: Final = frozenset({"now", "today", "utcnow", "urandom"})
_WATCHED_MODULES: Final = frozenset({
    "random", "statistics", "time", "timeit", "datetime", "secrets", "uuid", "atexit", "threading", "getpass",
    "weakref",
})  # fmt: skip
CLEARING_COMMANDS: Final = ("cls", "CLS", "clear")
_SYSTEM: Final = os.system
_SET_DEPTH: Final = sys.setrecursionlimit
_USUAL_DEPTH: Final = 1000
_STREAM_CALLS: Final = frozenset({"write", "writelines", "read", "readline", "readlines"})
_CONSOLE_FILES: Final = (0, 1, "/dev/stdin", "/dev/stdout")
_FINALISE: Final = weakref.finalize.__init__.__code__
_THREAD_STARTS: Final = ("start_new_thread", "start_joinable_thread")


class Touched(BaseException):
    """Unwinds the statement that did it."""


class TookTooLong(BaseException):
    pass


class World:
    """One run of the build-time part."""

    def __init__(self, program_name: str, shared_codes: frozenset[str]) -> None:
        """`shared_codes` names those of `hash` and `id` that the running program uses too."""
        self.shared_codes = shared_codes
        self.used_codes: set[str] = set()
        self.argv = [program_name]
        self.recursion_limit = _USUAL_DEPTH
        self.is_touched = False
        self.is_seeded = False  # the `random` module's own generator
        self.lost_stream = ""  # the name of one that the program has replaced, so that the build cannot follow it
        self.bypassed_streams: set[str] = set()  # that it has used other than through `sys`
        self._paused = 0
        self._chance: object = None  # the state of `random`, once the program has imported a module that may use it

    def touch(self) -> NoReturn:
        self.is_touched = True
        raise Touched

    def insist(self) -> None:
        """The program may have swallowed `Touched`, in a handler, an `__exit__`, a `finally` or a finaliser.

        And no profiler sees what one built-in function asks of another, as in `map(random.getrandbits, sizes)`.
        """
        if _CURRENT.get(None) is self:
            is_unseeded = self._chance and not (self.is_seeded or self._paused)
            if self.is_touched or (is_unseeded and self._chance != self.state_of_chance()):
                self.touch()

    @contextmanager
    def watched(self) -> Iterator[None]:
        token, streams, profiler = _CURRENT.set(self), (sys.stdin, sys.stdout), sys.getprofile()
        thread = ctypes.c_ulong(threading.get_ident())
        alarm = threading.Timer(
            BUILD_SECONDS, ctypes.pythonapi.PyThreadState_SetAsyncExc, (thread, ctypes.py_object(TookTooLong))
        )
        alarm.daemon = True
        was_collecting = gc.isenabled()
        sys.stdin, sys.stdout = STDIN, STDOUT
        outer, report = (sys.argv, sys.setrecursionlimit), sys.unraisablehook
        sys.argv, sys.setrecursionlimit = self.argv, set_recursion_limit
        in_os = {name: vars(os)[name] for name in _IN_OS}
        vars(os).update(_IN_OS)
        self._chance = self._chance and self.state_of_chance()
        sys.unraisablehook = lambda lost: None if lost.exc_type is Touched else report(lost)  # from a `__del__`
        alarm.start()
        try:
            with using(_WATCHED_HOST), console_withheld(self.bypassed_streams):
                yield
        finally:
            alarm.cancel()
            self.lost_stream = next((name for name in ("stdin", "stdout") if _is_lost(getattr(sys, name))), "")
            if was_collecting:
                gc.enable()
            if sys.getprofile() is not profiler:
                sys.setprofile(profiler)
            sys.stdin, sys.stdout = streams
            (sys.argv, sys.setrecursionlimit), sys.unraisablehook = outer, report
            vars(os).update(in_os)
            _CURRENT.reset(token)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._paused += 1
        try:
            yield
        finally:
            self._paused -= 1
            self._chance = self._chance and self.state_of_chance()

    def state_of_chance(self) -> object:
        self._paused += 1
        state = random.getstate()
        self._paused -= 1
        return state

    @contextmanager
    def importing(self, name: str) -> Iterator[None]:
        """What someone else's module does as it loads is not the program's doing."""
        with self.paused():
            yield
        if name in _WATCHED_MODULES and _CURRENT.get(None) is self:
            self._chance = self.state_of_chance()
            gc.disable()  # a collection runs other people's callbacks, which may read the clock
            sys.setprofile(self._watch_call)  # only now, since it slows every call

    def _watch_call(self, frame: FrameType, event: str, function: Any) -> None:
        if frame.f_code is _FINALISE and frame.f_back and PLAIN_NAME in frame.f_back.f_globals and not self._paused:
            self.touch()
        if event != "c_call" or self._paused:
            return
        owner = function.__self__
        is_clock = owner is time and function.__name__ not in _NO_CLOCKS
        if is_clock or function.__name__ in _UNREPEATABLE or frame.f_code.co_name.endswith("_getpass"):
            self.touch()
        elif function is atexit.register or function.__name__ in _THREAD_STARTS:
            caller = frame if function is atexit.register else frame.f_back
            if caller and PLAIN_NAME in caller.f_globals:  # its code would run alongside the program's
                self.touch()
        elif isinstance(owner, random.Random):
            is_shared = owner is random.random.__self__  # type: ignore[attr-defined]
            if function.__name__ in ("seed", "setstate"):
                if frame.f_locals.get("a", 0) is None:
                    self.touch()
                self.is_seeded |= is_shared
            elif is_shared and not self.is_seeded:
                self.touch()


@dataclass(frozen=True)
class Insisting:
    """Stands around each of the program's `with`s, and leaves its exceptions untouched."""

    world: World

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, *_: object) -> None:
        if kind is None:
            self.world.insist()


_CURRENT: Final[ContextVar[World]] = ContextVar("world")


@contextmanager
def builtins_kept() -> Iterator[list[str]]:
    """The compiler shares the `builtins` module with the program. Afterwards the list names what had to be put back."""
    before, replaced = dict(vars(builtins)), list[str]()
    try:
        yield replaced
    finally:
        for name, value in before.items():
            if name != "_" and builtins.__dict__.get(name, replaced) is not value:
                replaced.append(name)
                builtins.__dict__[name] = value


def system(command: Any) -> int:
    """Stands for `os.system` during the build. Clearing the console is the calculator's work."""
    if command in CLEARING_COMMANDS:
        _touch_if_watched()
    return _SYSTEM(command)


def set_recursion_limit(limit: int, /) -> None:
    """Stands for `sys.setrecursionlimit`. The build runs deep in our own stack, so there the limit only rises."""
    if world := _CURRENT.get(None):
        world.recursion_limit = limit
    _SET_DEPTH(max(limit, sys.getrecursionlimit()) if limit > 0 else limit)


def open_file(file: Any, *args: Any, **options: Any) -> Any:
    """Stands for `open`, which can reach the console too."""
    if file in _CONSOLE_FILES:
        _touch_if_watched()
    return open(file, *args, **options)


def _touch_if_watched() -> None:
    if (world := _CURRENT.get(None)) and not world._paused:
        world.touch()


@dataclass(frozen=True)
class WatchedCode:
    """Stands for `hash`, `id` or a function such as `os.urandom`, whose results the calculator would not match."""

    function: Callable[..., object]

    def __call__(self, *args: Any) -> object:
        world, name, caller = _CURRENT.get(None), self.function.__name__, sys._getframe(1)
        if name in _IN_OS:
            if PLAIN_NAME in caller.f_globals:
                _touch_if_watched()
        elif world and caller.f_code.co_name != "__hash__":  # the build's dicts and sets are indexed afresh
            world.used_codes.add(name)
            if name in world.shared_codes:
                _touch_if_watched()
        return self.function(*args)


class Stream:
    """Stands in `sys` during the build. A program that keeps it has the real stream when it runs."""

    def __init__(self, name: str) -> None:
        self.stream_name = name

    def __getattr__(self, name: str) -> Any:
        if name in ("buffer", "detach") and (world := _CURRENT.get(None)):
            return _ConsoleBytes(world) if name == "buffer" else lambda: _ConsoleBytes(world)
        return StreamMethod(self, name) if name in _STREAM_CALLS else getattr(self.real(), name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def __next__(self) -> str:
        return next(iter(self))

    def isatty(self) -> bool:
        """As on the calculator, wherever the build runs."""
        return False

    def real(self) -> Any:
        stream = getattr(sys, self.stream_name)
        return sys.stderr if stream is self else stream


@dataclass(frozen=True)
class StreamMethod:
    stream: Stream
    name: str

    def __call__(self, *args: object) -> Any:
        _touch_if_watched()
        return getattr(self.stream.real(), self.name)(*args)


class _ConsoleBytes(io.RawIOBase):
    """What programs wrap afresh, to choose the console's encoding. Closing it leaves the real one open."""

    def __init__(self, world: World) -> None:
        self._world = world

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, _: Any) -> int:
        if _CURRENT.get(None) is self._world:
            self._world.touch()
        raise io.UnsupportedOperation("the calculator's console has only text")

    def write(self, data: Any) -> int:
        if _CURRENT.get(None) is self._world:
            self._world.touch()
        return len(data)


def _is_lost(stream: Any) -> bool:
    """A new wrapper of the console does no harm, unless it has held back something that was printed."""
    if isinstance(stream, Stream):
        return False
    inner = stream.stream if isinstance(stream, codecs.StreamWriter) else getattr(stream, "buffer", None)
    if isinstance(inner, _ConsoleBytes):
        with suppress(Touched):
            stream.flush()
            return False
        return True
    is_console = stream in (sys.__stdin__, sys.__stdout__)
    return not is_console and (
        isinstance(stream, io.IOBase | None) or type(stream).__module__.startswith(PRIVATE_PREFIX)
    )


class _WatchedHost(Host):
    def __getattribute__(self, name: str) -> Any:
        if (world := _CURRENT.get(None)) and not name.startswith("__"):
            world.touch()
        return super().__getattribute__(name)


_IN_OS: Final = {"system": system} | {name: WatchedCode(vars(os)[name]) for name in ("urandom", "getpid", "times")}
STDIN: Final[Any] = Stream("stdin")
STDOUT: Final[Any] = Stream("stdout")
_WATCHED_HOST: Final = _WatchedHost()
