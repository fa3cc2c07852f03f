"""Run a plain script under CPython, as IR, and on a target, and say how each run ended."""

import builtins
import contextlib
import io
import random
import re
import sys
import traceback
from typing import NamedTuple

import ti92emu
from tests.ti92kit.compiler.ir_runner import Aborted, as_text, run_ir
from ti92 import charset
from ti92kit.compiler.ir import intervals
from ti92kit.compiler.ir.validate import validate
from ti92kit.compiler.irbuild.program import build_program
from ti92kit.compiler.source import loader
from ti92kit.compiler.types.program import infer


class Outcome(NamedTuple):
    output: str
    failure: str = ""  # `FILE:LINE: Name: message`


REWORDED = (
    r"(integer|float)( floor)? (division|modulo)( or modulo)? by zero|, got \d+(?=\))|division by zero"
    r"|iterable argument is empty|arg is an empty sequence|(list\.index\(x\): x|\d+ is) not in list"
    r"|cannot use '\w+' as a [a-z ]+\(|(?<=')\)$"
)


def in_shared_words(outcome):
    """The calculator's messages are those of Python 3.11. Later ones word a few differently."""
    return Outcome(*(re.sub(REWORDED, "", text) for text in outcome)) if sys.version_info >= (3, 12) else outcome


def answers_in(path):
    """The lines that the script's `# input:` comments give it."""
    return re.findall(r"# input: ?(.*)", path.read_text(encoding="utf-8"))


def under_cpython(path):
    answers, output, state = iter(answers_in(path)), io.StringIO(), random.getstate()

    def read(prompt=""):
        output.write(str(prompt))
        line = next(answers, None)
        if line is None:
            raise EOFError("EOF when reading a line")
        return line

    namespace = {"__name__": "__main__", "__builtins__": vars(builtins) | {"input": read}}
    try:
        with contextlib.redirect_stdout(output):
            exec(compile(path.read_text(encoding="utf-8"), path, "exec"), namespace)
    except SystemExit:
        pass
    except Exception as error:
        line = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)][-1]
        return Outcome(output.getvalue(), f"{path.name}:{line}: {type(error).__name__}: {error}".removesuffix(": "))
    finally:
        random.setstate(state)
    return Outcome(output.getvalue())


def as_ir(path, target="native"):
    program = build_program(infer(loader.load(path, target), target))
    with intervals.exact_integers(target != "native"):
        validate(program)
    answers, ended = answers_in(path), []

    def read_line():
        ended[:] = [not answers]
        return [charset.encode(answers.pop(0)) if answers else b""]

    primitives = {"read_line": read_line, "input_ended": lambda: ended, "fresh_seed": lambda: [7]}
    try:
        return Outcome(as_text(run_ir(program, primitives | {"sleep": lambda _: []}, native=target == "native")))
    except Aborted as stop:
        return Outcome(as_text(stop.output), as_text(stop.args[0]))


def on_target(path, target):
    result = ti92emu.run(path, target, check=False, answers=answers_in(path))
    failure = re.search(rf"{re.escape(path.name)}:\d+: .*", str(result.error or ""))
    return Outcome(result.output, failure[0] if failure else str(result.error or ""))
