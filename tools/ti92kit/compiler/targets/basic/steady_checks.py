"""Make a check before a loop if it fails on every turn or on none, so that the rest may become one operation on lists.

for i in range(8):                            if total == 0.0: fail()
    if total == 0.0: fail()          =>       for i in range(8):
    append(shares, x[i] / total)                  append(shares, x[i] / total)
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import statement_reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import edit_blocks, fails, statements


def lift_steady_checks(context: Context) -> None:
    def edit(loop: ir.Stmt) -> ir.Block | None:
        if not isinstance(loop, ir.For) or bounds(loop.step).low <= 0:
            return None
        if build.compare(ir.Relation.LT, loop.start, loop.stop) != build.TRUE:
            return None
        shows = (s for s in loop.body if not isinstance(s, ir.Assign) or not isinstance(s.target, ir.Local))
        check = next(shows, None)
        if not isinstance(check, ir.If) or len(check.then) != 1 or not fails(check.then) or check.otherwise:
            return None
        written = context.deep_writes(loop)
        if not all(written.isdisjoint(statement_reads(part)) for part in statements([check])):
            return None
        loop.body.remove(check)
        return [check, loop]

    context.untidy.update(function for function in context.program.functions if edit_blocks(function.body, edit))
