"""Lower `print` and the console's other primitives. In a program without the full console (console.py), `Disp` shows
one short line, and anything else goes through a buffer that breaks lines.
"""

from collections.abc import Callable

from ti92.errors import Location
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import edit_blocks
from ti92kit.compiler.optimise.alphabets import Alphabets
from ti92kit.compiler.optimise.flows import Flows
from ti92kit.compiler.product import Notice, Options, Target
from ti92kit.compiler.targets import console
from ti92kit.compiler.targets.basic.console import COLUMNS
from ti92kit.compiler.targets.basic.joined_prints import join_prints, text_of
from ti92kit.compiler.targets.basic.line_starts import prints_in_mid_line
from ti92kit.compiler.targets.basic.templates import DRAWING

_FEWEST_LINES = 12
_NEWLINE = b"\n"
_EMPTY = ir.Str(b"")


def prepare_console(program: ir.Program, options: Options) -> list[str]:
    """Before optimising. Returns the primitives that must run before `main`."""
    used = {stmt.name for stmt in console.primitives(program)}

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        match stmt:
            case ir.Primitive("exit_program", args):  # it leaves as a failed check does, but with no message
                return [_command("tell_exit", stmt, *args), _command("abort", stmt, ir.Str(b""))]
            case ir.Primitive("sleep" | "pace", args) if "clock_ms" in used:
                return [_command("pass_time", stmt, *args), stmt]
        return None

    for function in program.functions if used & {"exit_program", "clock_ms"} else ():
        edit_blocks(function.body, edit)
    may_pause = not (options.record_output or console.is_game(program))
    wanted = {
        "open_console": console.needs_full(program) or (may_pause and console.prints_long_lines(program)),
        "forget_key": "input_ended" in used,
        "open_clock": "clock_ms" in used,
        "find_timer": "clock_ms" in used and options.target is not Target.TI92,
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


def has_hidden_newlines(context: Context) -> bool:
    """Whether a line end is printed that is not written directly in a `print`."""
    prints = [stmt for _, stmt in context.everything() if isinstance(stmt, ir.Primitive) and stmt.name == "print"]
    parts = [part for stmt in prints for part in text_of(stmt) if not isinstance(part, ir.Str)]
    return bool(parts) and not _is_full(context) and any(map(Alphabets(Flows(context)).may_end_line, parts))


def _is_full(context: Context) -> bool:
    return any(stmt.name == "open_console" for stmt in console.primitives(context.program))


def lower_printing(context: Context, record: bool, hidden_newlines: bool) -> None:
    join_prints(context)
    if _is_full(context):
        _lower_to_full_console(context, record)
    else:
        _lower_to_disp(context, record, hidden_newlines)


def _lower_to_full_console(context: Context, record: bool) -> None:
    program = context.program
    at = ir.Return([], location=Location(__file__, 1))  # not the program's own, so that a report names the caller
    pause = ir.Int(Notice.PAUSE if console.reads_lines(program) else Notice.PASSING_PAUSE)
    shown, printed, answer = ir.Local("text", ir.STR), ir.Local("text", ir.STR), ir.Local("answer", ir.STR)
    place, is_crowded = ir.Local("place", ir.INT), ir.Local("is_crowded", ir.BOOL)
    body: ir.Block = [ir.Primitive("show_text", [shown, pause], [place], location=at.location)]
    shower = ir.Function("show", [shown], [], body, at.location)

    def show(text: ir.Expr) -> ir.Stmt:
        return ir.Call(shower, [text], [], location=at.location)

    body = [_command("tell_printed", at, printed), *[_command("record", at, printed)] * record, show(printed)]
    writer = ir.Function("print", [printed], [], body, at.location)
    body = [
        ir.Primitive("needs_new_row", [], [is_crowded], location=at.location),
        ir.If(is_crowded, [show(ir.Str(_NEWLINE))], [], location=at.location),
        show(ir.Str(b"_")),
        *[_command("publish", at)] * record,
        ir.Primitive("edit_line", [], [answer], location=at.location),
        show(ir.Text(ir.TextOp.CONCAT, (answer, ir.Str(_NEWLINE)))),
        ir.Return([answer], location=at.location),
    ]
    reader = ir.Function("input", [], [ir.STR], body, at.location)

    call_writer = _line_writing(context, writer)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        match stmt:
            case ir.Primitive("print"):
                return [call_writer(stmt)]
            case ir.Primitive("print_aside", args):
                return [ir.Call(shower, args, [], location=stmt.location)]
            case ir.Primitive("read_line", _, results):
                return [ir.Call(reader, [], results, location=stmt.location)]
            case ir.Primitive("wait_key"):
                return [_command("mark_read", stmt), *[_command("publish", stmt)] * record, stmt]
        return None

    for function in program.functions:
        edit_blocks(function.body, edit)
    context.survey()


def _line_writing(context: Context, writer: ir.Function) -> Callable[[ir.Primitive], ir.Call]:
    """`&char(10)` takes nine bytes, so where many prints end a line, a second program adds it."""
    prints = [s for _, s in context.everything() if isinstance(s, ir.Primitive) and s.name == "print"]
    ending = {stmt for stmt in prints if (parts := text_of(stmt)) and _ends_line(parts)}
    text = ir.Local("text", ir.STR)
    body: ir.Block = [ir.Call(writer, [build.concatenate(text, ir.Str(_NEWLINE))], [], location=writer.location)]
    line_writer = ir.Function("print_line", [text], [], body, writer.location)

    def call(stmt: ir.Primitive) -> ir.Call:
        parts = text_of(stmt)
        if stmt in ending and len(ending) >= _FEWEST_LINES and isinstance(last := parts.pop(), ir.Str):
            return ir.Call(
                line_writer, [build.concatenate(*parts, ir.Str(last.value[:-1]))], [], location=stmt.location
            )
        return ir.Call(writer, [build.concatenate(*parts)], [], location=stmt.location)

    return call


def _command(name: str, beside: ir.Stmt, *args: ir.Expr) -> ir.Primitive:
    return ir.Primitive(name, list(args), [], location=beside.location)


def _lower_to_disp(context: Context, record: bool, hidden_newlines: bool) -> None:
    program = context.program
    prints = {s: text_of(s) for _, s in context.everything() if isinstance(s, ir.Primitive) and s.name == "print"}
    unfinished = any(not _ends_line(parts) for parts in prints.values())
    midline = prints_in_mid_line(program, {stmt: _ends_line(parts) for stmt, parts in prints.items() if parts})
    buffered = record or (unfinished and hidden_newlines)
    writer = _writer(program.main, record)
    wrapped: list[ir.Call] = []
    text = ir.Local("text", ir.STR)
    wrapping: ir.Block = [ir.Primitive("write_line", [text], [text], location=writer.location)]
    wrapper = ir.Function("print_line", [text], [], wrapping, writer.location)
    # Showing an unfinished line would take the canvas out of view.
    draws = unfinished and any(isinstance(s, ir.Primitive) and s.name in DRAWING for _, s in context.everything())
    used = False

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        nonlocal used
        if not isinstance(stmt, ir.Primitive):
            return None
        if stmt.name == "wait_key":
            names = ["flush"] * (unfinished and not draws) + ["publish"] * record
            return [*(ir.Primitive(name, [], [], location=stmt.location) for name in names), stmt]
        if stmt not in prints:
            return None
        lines = None if buffered else _lines(prints[stmt], hidden_newlines)
        if lines is not None:
            *whole, rest = lines
            ends = [show(line, stmt.location) for line in whole[stmt in midline :]]
            if whole and stmt in midline:
                ends[:0] = [_command("write_piece", stmt, whole[0])] * (whole[0] != _EMPTY) + [
                    _command("end_line", stmt)
                ]
            return [*ends, *[_command("write_piece", stmt, rest)] * (rest != _EMPTY)]
        used = True
        return [ir.Call(writer, [build.concatenate(*prints[stmt])], [], location=stmt.location)]

    def show(line: ir.Expr, at: Location) -> ir.Stmt:
        kind = type_of(line)
        if isinstance(kind, ir.StrType) and kind.capacity <= COLUMNS:
            return ir.Primitive("display", [line], [], location=at)
        wrapped.append(ir.Call(wrapper, [line], [], location=at))
        return wrapped[-1]

    def write_out(call: ir.Stmt) -> ir.Block | None:
        return (
            [ir.Primitive("write_line", wrapped[0].args, [text], location=call.location)] if call in wrapped else None
        )

    for function in program.functions:
        edit_blocks(function.body, edit)
    for function in program.functions if len(wrapped) == 1 else ():
        edit_blocks(function.body, write_out)
    if used or wrapped:
        context.survey()


def _writer(main: ir.Function, record: bool) -> ir.Function:
    text, place = ir.Local("text", ir.STR), ir.Local("place", ir.INT)
    body: ir.Block = [ir.Primitive("write", [text], [place], location=main.location)]
    if record:
        body.append(ir.Primitive("record", [text], [], location=main.location))
    return ir.Function("print", [text], [], body, main.location)


def _ends_line(parts: list[ir.Expr]) -> bool:
    return not parts or (isinstance(parts[-1], ir.Str) and parts[-1].value.endswith(_NEWLINE))


def _lines(parts: list[ir.Expr], hidden_newlines: bool) -> list[ir.Expr] | None:
    """The lines that the parts make and then the unfinished one, if no other line end can be hidden in them."""
    lines: list[list[ir.Expr]] = [[]]
    for part in parts:
        if isinstance(part, ir.Str):
            first, *others = part.value.split(_NEWLINE)
            lines[-1].append(ir.Str(first))
            lines += [[ir.Str(other)] for other in others]
        elif hidden_newlines and not (isinstance(part, ir.Text) and part.op is ir.TextOp.DECIMAL):
            return None
        else:
            lines[-1].append(part)
    return [build.concatenate(*line) for line in lines]
