"""Whether a checked program may meet the limits of fixed storage: a string's length, or the depth of calls."""

from collections.abc import Container
from dataclasses import replace
from typing import Final

from ti92.errors import Diagnostic, Location
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.range_analysis import RangeAnalysis
from ti92kit.compiler.analysis.range_values import State
from ti92kit.compiler.frontend.faults import TEXT_PAST_LIMIT, TOO_DEEP
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import expressions, statements
from ti92kit.compiler.optimise import Goal, optimise

_WARNINGS: Final = {
    TEXT_PAST_LIMIT.encode(): f"this string may pass the {ir.STR.capacity} characters that fixed storage holds",
    TOO_DEEP.encode(): f"this recursion may pass the {ir.MAX_DEPTH} calls that fixed storage holds",
}
_HINT: Final = "nothing stops an unchecked build there; a checked one has no such limit"


def first_limit(program: ir.Program, own_files: Container[str]) -> Diagnostic | None:
    """A check of a limit that range analysis cannot rule out, as a warning for a build that leaves it out."""
    stops = {function: text for function in program.functions if function.never_returns and (text := _limit(function))}
    if not stops:
        return None
    found: list[ir.Call] = []

    class Search(RangeAnalysis):
        def prepare(self, stmt: ir.Stmt, state: State) -> None:
            if self.solved and isinstance(stmt, ir.Call) and stmt.function in stops:
                found.append(stmt)

    context = Context(replace(program), Goal.NATIVE)
    search = Search(context)
    search.solve()
    for function in program.functions:
        if function in search.reached:
            search.visit(function)
    if not found:
        return None
    stop = found[-1]  # callers come last, and so the program's own lines
    return Diagnostic(_own_line(context, stop, own_files), stops[stop.function], _HINT, severity="warning")


def _own_line(context: Context, call: ir.Call, own_files: Container[str]) -> Location:
    """The nearest line of the program that leads to a call, which may stand in the library."""
    sites = [site for site in context.callers[call.function] if site[1] is call]
    for caller, each in sites:
        if each.location.file in own_files:
            return each.location
        sites += [site for site in context.callers[caller] if site not in sites]
    return call.location


def limits_outlast_optimiser(program: ir.Program) -> bool:
    """Slower than `first_limit`, and proves more. The program is used up."""
    optimise(program, Goal.BASIC)
    return any(map(_limit, program.functions))


def _limit(function: ir.Function) -> str | None:
    texts = (part.value for stmt in statements(function.body) for part in expressions(stmt) if isinstance(part, ir.Str))
    return next((warning for text in texts for reason, warning in _WARNINGS.items() if text.endswith(reason)), None)
