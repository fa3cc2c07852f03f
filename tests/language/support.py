"""Read the case files, and run a program under CPython and in every compiled form."""

import contextlib
import io
import re
from pathlib import Path

import pytest

import ti92emu
from tests.ti92kit.compiler.ir_runner import run_ir
from ti92.errors import SourceError
from ti92kit.compiler.frontend import translate
from ti92kit.compiler.ir.validate import validate
from ti92kit.files import charset

CASES = Path(__file__).with_name("cases")
TARGETS = ("ti92", "ti92plus", "native")

HEADER = '''\
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import IntEnum
from math import gcd, isqrt
from typing import Annotated, ClassVar, Final, NamedTuple, Self, TypeVar
from ti92 import MaxLength, bounded, i16, native, u8, u16
def opaque(value: int) -> int:
    """The value, by a route that no optimiser follows."""
    n, steps = 4, -2
    while n != 1:
        n, steps = n // 2 if n % 2 == 0 else 3 * n + 1, steps + 1
    return value + steps
'''


def read_cases(name):
    """The blocks of a case file, by the title in brackets above each."""
    _, *parts = re.split(r"^\[([^][\n]+)\]\n", (CASES / f"{name}.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def write_program(folder, text):
    path = folder / "case.py"
    path.write_text(HEADER + text, encoding="utf-8")
    return path


def marked_lines(path, mark):
    """The text after `# mark:` on each line that has it, by line number."""
    lines = enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
    return {number: line.split(f"# {mark}: ")[1] for number, line in lines if f"# {mark}: " in line}


def cpython_output(path):
    """What plain CPython prints, with nothing of ours but the `ti92` library."""
    namespace = {"__name__": __name__}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(compile(path.read_text(encoding="utf-8"), path, "exec"), namespace)
        namespace["main"]()
    return output.getvalue()


def compiled_output(path, form):
    """`form` is a target, which may end in `-unchecked` or `-tokenized`; or `ir` or `ir-unchecked`."""
    target, _, option = form.partition("-")
    if target != "ir":
        return ti92emu.run(path, target, checked=option != "unchecked", tokenized=option == "tokenized").output
    program = translate(path, checked=option != "unchecked")
    validate(program)
    return charset.decode(run_ir(program).encode("latin-1"))


def check_marked_errors(path, build):
    """Each line marked `# error:` gets an error with those words and a hint, and no other line gets one."""
    expected = marked_lines(path, "error")
    with pytest.raises(SourceError) as raised:
        build(path)
    found = {problem.location.line: problem for problem in raised.value.diagnostics}
    assert found.keys() == expected.keys(), raised.value
    for line, words in expected.items():
        assert found[line].hint
        assert words in f"{found[line].message} {found[line].hint}", raised.value
