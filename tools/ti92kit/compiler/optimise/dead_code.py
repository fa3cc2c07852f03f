"""Drop assignments that nothing reads.

total = 0                    total = price * count
total = price * count   =>   show(total)
spare = total + 1
show(total)
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, bare, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.walk import DEFINITIONS, edit_blocks, statements


def drop_dead_code(function: ir.Function, context: Context, liveness: Liveness | None = None) -> bool:
    after = (liveness or Liveness(function)).after
    needed = _needed(function)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if isinstance(stmt, DEFINITIONS):
            target = stmt.target
            unread = isinstance(target, ir.Local) and (target not in after[stmt] or target not in needed)
            if unread or (isinstance(stmt, ir.Assign) and bare(stmt.value) is target):
                return []
        elif isinstance(stmt, ir.Store):
            value = bare(stmt.value)
            if isinstance(value, ir.Load) and value.column is stmt.column and value.ref == stmt.ref:
                return []
        return None

    return edit_blocks(function.body, edit)


def _needed(function: ir.Function) -> set[Place]:
    """The locals that reach something other than assignments to locals, as a spare counter does not."""
    needed: set[Place] = set()
    sources: dict[Place, set[Place]] = {}
    for stmt in statements(function.body):
        if isinstance(stmt, DEFINITIONS) and isinstance(stmt.target, ir.Local):
            sources.setdefault(stmt.target, set()).update(statement_reads(stmt))
        else:
            needed |= statement_reads(stmt)
    pending = list(needed)
    while pending:
        more = sources.pop(pending.pop(), set()) - needed
        needed |= more
        pending += more
    return needed
