"""Keep the build-time part from the real console, which `os.read`, `sys.__stdout__` and child processes would reach."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def _standing_in(own: int, standard: int) -> Iterator[None]:
    with ExitStack() as undo:
        with suppress(OSError):  # a closed one needs no guard
            undo.callback(os.close, real := os.dup(standard))
            undo.callback(os.dup2, real, standard)
            os.dup2(own, standard)
        yield


def _flush() -> None:
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()


@contextmanager
def console_withheld(used: set[str]) -> Iterator[None]:
    """Afterwards `used` has "stdin" or "stdout", if something read or wrote it. What was written goes to stderr."""
    reading, writing = os.pipe()
    os.write(writing, b"\n")
    os.close(writing)
    with open(reading, "rb") as bait, tempfile.TemporaryFile() as caught:
        _flush()
        try:
            with _standing_in(reading, 0), _standing_in(caught.fileno(), 1):
                try:
                    yield
                finally:
                    _flush()
        finally:
            caught.seek(0)
            if written := caught.read():
                used.add("stdout")
                sys.stderr.write(written.decode(errors="replace"))
            if not bait.read():
                used.add("stdin")
