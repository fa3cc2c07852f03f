"""Hand the present line to the functions that report a failure, so that it need not be stored before each check.

@line = 7
if divisor == 0:          =>      if divisor == 0:
    divided_by_zero()                 divided_by_zero(7)

The stores stay, for the optimiser to drop where nothing reads them any more.
"""

from dataclasses import replace

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import call_groups, reachable
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import edit_blocks, expressions, statements
from ti92kit.compiler.targets.basic.nodes import Apply, Builtin


def pass_lines(program: ir.Program) -> None:
    if not program.heap or not (line := program.heap.line):
        return
    line.initial = 1  # while the constant data is made
    functions = reachable(program.roots)
    reporters = {function for function in functions if function.never_returns and function not in program.roots}
    for function in functions:
        for stmt in statements(function.body):
            if isinstance(stmt, ir.Call) and stmt.function in reporters:
                stmt.args.insert(0, line)
        if function in reporters:
            function.parameters.insert(0, given := ir.Local("line", ir.INT))
            function.body.insert(0, ir.Assign(line, given, location=function.location))


def note_line_before_recursion(context: Context) -> None:
    """A recursion that notes its line only for a RecursionError has its callers do so, and so may become a `Func`."""
    line = context.program.heap.line if context.program.heap else None
    for group in call_groups(context.program.roots) if line else ():
        if group[0] not in context.recursive or context.written_by[group[0]] != {line}:
            continue
        body = [stmt for function in group for stmt in statements(function.body)]
        notes = [stmt for stmt in body if isinstance(stmt, ir.Assign) and stmt.target is line]
        entries = [(caller, call) for each in group for caller, call in context.callers[each] if caller not in group]
        if not notes or any(_may_fail(stmt, group) for stmt in body) or any(_applies(call) for _, call in entries):
            continue
        changes: dict[ir.Stmt, ir.Block] = {note: [] for note in notes}
        changes |= {call: [replace(notes[0], location=call.location), call] for _, call in entries}
        for function in dict.fromkeys([*group, *(caller for caller, _ in entries)]):
            edit_blocks(function.body, changes.get)
            context.untidy.add(function)
    context.survey()


def _applies(stmt: ir.Stmt) -> bool:
    return any(isinstance(expr, Apply | Builtin) for expr in expressions(stmt))


def _may_fail(stmt: ir.Stmt, group: list[ir.Function]) -> bool:
    """Other than by going too deep."""
    if isinstance(stmt, ir.Call):
        return stmt.function not in group or _applies(stmt)
    is_joining = any(isinstance(expr, ir.Text) and type_of(expr) == ir.TEXT for expr in expressions(stmt))
    is_plain = isinstance(stmt, ir.Assign | ir.If | ir.While | ir.For | ir.Break | ir.Continue | ir.Return)
    return is_joining or not is_plain or _applies(stmt)
