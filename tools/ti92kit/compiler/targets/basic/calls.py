"""Get results back from calls. A `Func` may not write globals or draw, and a `Prgm` has no result.

t = area(w, h)               show(area(w, h))
show(t)               =>     roll()
t = roll()                   show(result)
show(t)
"""

from collections.abc import Callable
from functools import partial
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import call_groups, effects
from ti92kit.compiler.ir.typing import widest
from ti92kit.compiler.ir.walk import edit_blocks, expressions, replace_operands, rewrite, statements
from ti92kit.compiler.optimise.algebra import promised, substitute
from ti92kit.compiler.targets.basic.nodes import Apply, ListType

_WORTH_A_CALL: Final = 4  # bytes


class Carriers:
    """The globals in which a `Prgm` hands results back: one for each kind of value and each position."""

    def __init__(self, context: Context) -> None:
        kinds = (ir.INT, ir.TEXT, ir.BOOL, ir.FLOAT, ir.HEAP, ListType())
        positions = range(max(1, *(len(function.results) for function in context.program.functions)))
        self.globals: dict[tuple[ir.Type, int], ir.Global] = {
            (kind, at): ir.Global("result", kind, None) for kind in kinds for at in positions
        }
        for written in context.written_by.values():
            written.update(self.globals.values())

    def __call__(self, kind: ir.Type, position: int = 0) -> ir.Global:
        return self.globals[ListType() if isinstance(kind, ListType) else widest(kind), position]


def lower_results(context: Context) -> None:
    """Afterwards only a `Func` has results, and no `Call` does."""
    program, carrier = context.program, Carriers(context)
    touched = effects(program.roots)
    pure: set[ir.Function] = set()
    for group in call_groups(program.roots):
        called = {s.function for f in group for s in statements(f.body) if isinstance(s, ir.Call)}
        quiet = not (touched[group[0]].writes or touched[group[0]].primitives or touched[group[0]].changes_objects)
        if quiet and all(len(f.results) == 1 for f in group) and called <= pure.union(group):
            pure.update(group)

    def edit_call(call: ir.Stmt) -> ir.Block | None:
        if not isinstance(call, ir.Call) or not call.results:
            return None
        callee, results, call.results = call.function, call.results, []
        if callee in pure:
            read = frozenset[Place](touched[callee].reads) | touched[callee].regions_read
            if program.heap and program.heap.line and callee in context.recursive:  # for a RecursionError
                read |= {program.heap.line}
            value = Apply(callee, tuple(call.args), callee.results[0], read)
            return [ir.Assign(results[0], value, location=call.location)]
        values = [promised(carrier(kind, i), kind) for i, kind in enumerate(callee.results)]
        return [call, *(ir.Assign(r, v, location=call.location) for r, v in zip(results, values, strict=True))]

    def edit_return(kinds: list[ir.Type], stmt: ir.Stmt) -> ir.Block | None:
        if not isinstance(stmt, ir.Return):
            return None
        values, stmt.values = stmt.values, []
        targets = [carrier(kind, i) for i, kind in enumerate(kinds)]
        return [*(ir.Assign(t, v, location=stmt.location) for t, v in zip(targets, values, strict=True)), stmt]

    for function in program.functions:
        if edit_blocks(function.body, edit_call):
            context.untidy.add(function)
        if function.results and function not in pure:
            edit_blocks(function.body, partial(edit_return, function.results))
            context.untidy.add(function)
    for function in set(program.functions) - pure:
        function.results = []


def inline_wrappers(program: ir.Program, length: Callable[[ir.Expr], int]) -> None:
    """Whole-list operations can leave as little of a `Func` as `sum(items)`. `length` counts bytes."""

    def change(expr: ir.Expr) -> ir.Expr:
        match expr:
            case Apply(ir.Function(body=[ir.Return([value])]) as callee, args):
                if all(isinstance(arg, ir.Local | ir.Global) for arg in args):
                    whole = substitute(value, dict(zip(callee.parameters, args, strict=True)))
                    return whole if length(whole) <= length(expr) + _WORTH_A_CALL else expr
        return expr

    for function in program.functions:
        for stmt in statements(function.body):
            if any(isinstance(expr, Apply) for expr in expressions(stmt)):
                replace_operands(stmt, lambda expr: rewrite(expr, change))


def drop_uncalled(program: ir.Program) -> None:
    """Tidying may remove the last call of a function. Unlike `Context.survey`, this sees calls in expressions."""
    reached = [program.main]
    for function in reached:
        reached += {callee: None for callee, _ in calls_in(function) if callee not in reached}
    program.functions = [function for function in program.functions if function in reached]


def calls_in(function: ir.Function) -> list[tuple[ir.Function, tuple[ir.Expr, ...]]]:
    """Each callee with its arguments, whether called as a statement or in an expression."""
    found = []
    for stmt in statements(function.body):
        if isinstance(stmt, ir.Call):
            found.append((stmt.function, tuple(stmt.args)))
        found += [(expr.function, expr.args) for expr in expressions(stmt) if isinstance(expr, Apply)]
    return found


def separate_parameters(function: ir.Function) -> None:
    """On the TI-92, an argument that names the callee's own parameter may be a circular definition."""
    passed = {e for callee, args in calls_in(function) if callee is function for a in args for e in expressions(a)}
    copies = {p: ir.Local(p.name, p.type) for p in function.parameters if p in passed}
    values: dict[Place, ir.Expr] = dict(copies.items())
    for stmt in statements(function.body) if copies else ():
        replace_operands(stmt, lambda expr: substitute(expr, values))
        if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local):
            stmt.target = copies.get(stmt.target, stmt.target)
    function.body[:0] = [ir.Assign(copy, original, location=function.location) for original, copy in copies.items()]
