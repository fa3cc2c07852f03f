"""Run a program under CPython and in compiled forms, and say how they differ.

A form is a way to run it, followed by options, as in `native-unchecked-paged100`:

    a target        unchecked, tokenized, exact or approximate; pagedN for pages of about N bytes
    ir              run by `ir_runner`: unchecked, basic for TI-BASIC's IR, and optimised
    bare            on a 68000 with junk in its memory and registers: unchecked, and direct to skip the shared passes
"""

import ast
import contextlib
import io
import logging
import re
import sys
import traceback
from dataclasses import dataclass, replace
from itertools import zip_longest

import ti92emu
from tests.ti92kit.compiler.ir_runner import Aborted, as_text, run_ir
from tests.ti92kit.compiler.targets.m68k import rig
from ti92.errors import SourceError, Ti92Error
from ti92kit.compiler import driver, routes
from ti92kit.compiler.ir.intervals import exact_integers
from ti92kit.compiler.ir.validate import validate
from ti92kit.compiler.optimise import Goal, optimise
from ti92kit.compiler.product import FAILURE, Options, Room, Target
from ti92kit.compiler.source import loader

_CALCULATOR_LIMITS = re.compile(r"past what any calculator holds|\d bytes|does not fit in the 32 bits")
_CROSSING_LIMITS = re.compile(
    r"@native \w+ shares a (bytes|bytearray|deque|Counter|\w+[Dd]ict|frozenset|range|Oops|Worse|\w+Error)"
)
_STATED_STOPS = re.compile(
    r"whose keys have changed|two \w+Error objects are the same one|this power is a float|as Unicode does"
    r"|for a format's width|a negative power gives a float|cannot give a complex number|chr\(\) arg is not available"
)
_UNREACHED_BUGS = re.compile(r"` is not defined|this function takes no|this function missing")
_PROMISES = re.compile(r"declared range|does not fit in [ui]\d|bounded list is full|string is too long")
_CROWDED = 30_000  # bytes of TI-BASIC, in the 68,000 of a TI-92
_MOST_LINES = 400_000  # that a program may run under CPython


@dataclass(frozen=True)
class Finding:
    """A fault of ours, or a build refused with reason: it is `too large`, has a bug that was `foreseen`, or has
    data that `cannot cross` to a `@native` function. Or a run that is `limited` as docs/language.md says, or that
    is `unjudged` since it went on past 32 bits.
    """

    form: str
    verdict: str
    detail: str

    @property
    def is_fault(self):
        return self.verdict in ("mismatch", "crash", "stopped", "rejected", "leak")

    def __str__(self):
        return f"{self.form}: {self.verdict}: {self.detail}"


@dataclass(frozen=True)
class Ending:
    output: str
    stopped_at: int | None = None  # the line of an uncaught exception
    exception: str | None = None
    message: str = ""
    raised_again_at: tuple = ()  # lines at which it may be reported just as well
    left: tuple = ()  # variables that outlived the run
    may_overflow: bool = False  # some int on the way has more than 32 bits


class _TooLong(BaseException):
    pass


def _is_misrun(source):
    """Early releases of Python 3.11 do `x, x = 1, 2` in the wrong order."""
    targets = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Tuple))
    names = (
        [part.id for part in node.elts if isinstance(part, ast.Name)]
        for node in targets
        if isinstance(node.ctx, ast.Store)
    )
    return sys.version_info < (3, 11, 4) and any(len(set(each)) < len(each) for each in names)


def under_cpython(path, most_lines=_MOST_LINES):
    """How the program ends under plain CPython, or None if it runs too long or this CPython is no judge."""
    namespace, name, source = {"__name__": "__main__"}, str(path), path.read_text(encoding="utf-8")

    if _is_misrun(source):
        return None

    def count_line(frame, event, arg):
        nonlocal most_lines
        if (most_lines := most_lines - 1) < 0:
            raise _TooLong
        return count_line if frame.f_code.co_filename == name else None

    tracer = sys.gettrace()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            code = compile(source, name, "exec")
            sys.settrace(count_line)
            exec(code, namespace)
            namespace.get("main", str)()
        except _TooLong:
            return None
        except Exception as error:
            origin = error.__cause__ if str(error) == "generator raised StopIteration" else error
            lines = [line for frame, line in traceback.walk_tb(origin.__traceback__) if frame.f_globals is namespace]
            again = tuple(line for line in lines if source.split("\n")[line - 1].lstrip().startswith("raise"))
            if origin is not error:
                again += ([line for _, line in traceback.walk_tb(error.__traceback__)][-1],)
            return Ending(output.getvalue(), lines[-1] if lines else 0, type(error).__name__, raised_again_at=again)
        finally:
            sys.settrace(tracer)
    return Ending(output.getvalue())


def reference(path, stops=False):
    """How the program ends under CPython; or None unless it leaves its ranges exactly if `stops`."""
    if _is_misrun(path.read_text(encoding="utf-8")):
        return None
    try:
        checked = ti92emu.run(path, "python", check=False, timeout=2)
    except Ti92Error:
        return None
    if not stops:
        return None if checked.error else under_cpython(path)
    is_located = checked.error and checked.error.location and not isinstance(checked.error, ti92emu.Timeout)
    return ending_of(checked.output, checked.error) if is_located else None


def _as_ir(path, options):
    target = "ti92" if "basic" in options else "native"
    program, _ = routes.translate(loader.load(path, target), "unchecked" not in options, target)
    if "optimised" in options:
        optimise(program, Goal.BASIC if "basic" in options else Goal.NATIVE)
    with exact_integers("basic" in options and program.heap is not None):
        validate(program)
    try:
        return Ending(as_text(run_ir(program, native=target == "native")))
    except Aborted as stop:
        _, line, name, *_ = str(stop).split(":")
        return Ending(as_text(stop.output), int(line), name.strip(), str(stop))


def _on_bare_68000(path, options):
    outcome = rig.execute(rig.build(path.read_text(), "unchecked" not in options, "direct" not in options))
    return Ending(outcome.output, 0 if outcome.failure else None, message=outcome.failure or "")


def _on_target(path, target, options):
    """`builtin` itself fails a native program that ends with memory still allocated."""
    modes = {"Exact/Approx": next((mode.upper() for mode in ("exact", "approximate") if mode in options), "AUTO")}
    buffer = next((int(option[5:]) for option in options if option.startswith("paged")), None)
    chosen = Options(Target(target), "unchecked" not in options, "tokenized" in options, room=Room(buffer=buffer))
    program = path if target == "python" else driver.build(path, chosen)
    result = ti92emu.run(program, target, check=False, timeout=60, modes=modes)
    size = 0 if target == "python" else sum(len(variable.data) for variable in program.variables)
    if target == "ti92" and size > _CROWDED and result.error and "MemoryError" in result.error.message:
        raise Ti92Error(f"its {size} bytes leave too little memory")
    left = [name for name in result.variables if not (result.error and name.endswith(FAILURE))]
    return replace(ending_of(result.output, result.error), left=tuple(left))


def ending_of(output, error):
    if error is None:
        return Ending(output)
    return Ending(output, error.location.line if error.location else 0, error.message.split(":")[0], str(error))


def examine(path, form, expected):
    """None if this form of the program ends as expected."""
    way, *options = form.split("-")
    options = [option for option in options if option != "unchecked" or expected.stopped_at is None]
    logging.disable(logging.WARNING)  # of the bugs that the programs are meant to have
    try:
        runner = {"ir": _as_ir, "bare": _on_bare_68000}.get(way)
        actual = runner(path, options) if runner else _on_target(path, way, options)
    except Ti92Error as error:
        return _refusal(form, error, expected)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        return Finding(form, "crash", f"{type(error).__name__} in {where.name}\n{traceback.format_exc(-4)}")
    finally:
        logging.disable(logging.NOTSET)
    if actual.stopped_at != expected.stopped_at and "does not fit in 32 bits" in expected.message:
        return _judge_past_32_bits(form, actual, expected, under_cpython(path))
    return judge(form, actual, expected)


def _judge_past_32_bits(form, actual, checked, plain):
    """A result past 32 bits may also be right. From there only plain CPython can judge, and it knows no promises."""
    if not actual.output.startswith(checked.output):
        return judge(form, actual, checked)
    if plain is None or (_PROMISES.search(actual.message) and plain.output.startswith(actual.output)):
        return Finding(form, "unjudged", actual.message)
    return judge(form, actual, plain)


def judge(form, actual, expected):
    if actual.stopped_at in expected.raised_again_at:
        expected = replace(expected, stopped_at=actual.stopped_at)
    if actual.message and expected.output.startswith(actual.output):
        is_stated = _STATED_STOPS.search(actual.message) or (expected.may_overflow and "32 bits" in actual.message)
        is_stated = is_stated or (expected.exception, actual.exception) == ("RecursionError", "MemoryError")
        if is_stated and _summary(actual) != _summary(expected):
            return Finding(form, "limited", actual.message)
        if actual.stopped_at != expected.stopped_at:
            return Finding(form, "stopped", actual.message)
    for number, (wanted, got) in enumerate(zip_longest(expected.output.split("\n"), actual.output.split("\n")), 1):
        if wanted != got:
            return Finding(form, "mismatch", f"line {number} is {got!r}, and CPython prints {wanted!r}")
    if actual.stopped_at != expected.stopped_at:
        return Finding(form, "mismatch", f"it runs past line {expected.stopped_at}, where CPython stops")
    if expected.exception and actual.exception != expected.exception:
        return Finding(form, "mismatch", f"CPython raises {expected.exception}, not {actual.message}")
    return Finding(form, "leak", f"it leaves {', '.join(actual.left)}") if actual.left else None


def _summary(ending):
    return ending.output, ending.stopped_at, ending.exception


def _refusal(form, error, expected):
    diagnostics = error.diagnostics if isinstance(error, SourceError) else ()
    if any(each.location.line == expected.stopped_at or _UNREACHED_BUGS.search(each.message) for each in diagnostics):
        return Finding(form, "foreseen", str(error))
    if diagnostics and all(_CROSSING_LIMITS.match(diagnostic.message) for diagnostic in diagnostics):
        return Finding(form, "cannot cross", str(error))
    return Finding(form, "too large" if _CALCULATOR_LIMITS.search(str(error)) else "rejected", str(error))
