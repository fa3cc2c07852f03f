"""Drop assignments to globals that are overwritten before anything can read them.

@line = 7
total = 0              =>      total = 0
@line = 8                      @line = 8
check(total)                   check(total)
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.global_liveness import GlobalLiveness
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import same_statement
from ti92kit.compiler.ir.walk import DEFINITIONS, edit_blocks, statements


def drop_dead_stores(context: Context) -> None:
    liveness = GlobalLiveness(context)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        bit = liveness.bits.get(stmt.target) if isinstance(stmt, DEFINITIONS) else None
        return [] if bit and not bit & liveness.after[stmt] else None

    context.untidy.update(function for function in context.program.functions if edit_blocks(function.body, edit))


def hoist_line(context: Context) -> None:
    """Store the line once before a loop that stays on it."""
    line = context.program.heap.line if context.program.heap else None
    liveness = GlobalLiveness(context)
    if line is None or line not in liveness.bits:
        return

    def edit(loop: ir.Stmt) -> ir.Block | None:
        if not isinstance(loop, ir.While | ir.For) or liveness.at_head[loop] & liveness.bits[line]:
            return None
        first, *others = [stmt for stmt in statements(loop.body) if line in context.writes(stmt)] or [loop]
        if not (isinstance(first, ir.Assign) and isinstance(first.value, ir.Int)):
            return None
        if not all(same_statement(first, other) for other in others):
            return None
        edit_blocks(loop.body, lambda stmt: [] if stmt is first or stmt in others else None)
        return [first, loop]

    context.untidy.update(function for function in context.program.functions if edit_blocks(function.body, edit))
