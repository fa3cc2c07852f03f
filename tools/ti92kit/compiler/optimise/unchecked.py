"""Leave out the checks of an unchecked program with a heap. They stay until now for the ranges that they give.

if i >= slots(xs):
    abort(UNCHECKED)       =>       show(xs[i])
show(xs[i])
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import edit_blocks


def drop_checks(context: Context) -> None:
    for function in context.program.functions:
        if edit_blocks(function.body, _without_check):
            context.untidy.add(function)


def _without_check(stmt: ir.Stmt) -> ir.Block | None:
    if isinstance(stmt, ir.If) and _is_unreached(stmt.then):
        return stmt.otherwise
    return stmt.then if isinstance(stmt, ir.If) and _is_unreached(stmt.otherwise) else None


def _is_unreached(block: ir.Block) -> bool:
    """Anything that a failing run would show first, such as a `print`, keeps its branch."""
    first = next((stmt for stmt in block if not isinstance(stmt, ir.Assign)), None)
    return isinstance(first, ir.Primitive) and first.name == "abort" and first.args == [build.UNCHECKED]
