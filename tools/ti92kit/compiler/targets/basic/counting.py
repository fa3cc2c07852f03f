"""Give each `For` its last value in place of its stop, and keep its limits from changing under it.

for i in range(len(queue)):      =>      last = len(queue) - 1
    queue.pop()                          for i from 0 to last: ...

Whether the calculator evaluates the limits once or on every pass is not documented.
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import reads, size
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import edit_blocks, expressions
from ti92kit.compiler.targets.basic.nodes import Apply, Builtin, Sequence

_LARGEST_REPEATED = 24


def settle_limits(function: ir.Function, context: Context) -> None:
    def edit(loop: ir.Stmt) -> ir.Block | None:
        if not isinstance(loop, ir.For):
            return None
        written = context.deep_writes(loop)
        before: ir.Block = []

        def settled(limit: ir.Expr, name: str) -> ir.Expr:
            slow = size(limit) > _LARGEST_REPEATED or any(isinstance(e, Apply | Sequence) for e in expressions(limit))
            if written.isdisjoint(reads(limit)) and not slow:
                return limit
            kept = ir.Local(name, bounds(limit))
            before.append(ir.Assign(kept, limit, location=loop.location))
            return kept

        loop.step = settled(loop.step, "step")
        span = bounds(loop.step)
        sign = ir.Int(1 if span.low >= 0 else -1) if span.low >= 0 or span.high <= 0 else Builtin("sign", (loop.step,))
        loop.stop = settled(ir.Binary(ir.Op.SUB, loop.stop, sign), "last")
        return [*before, loop]

    edit_blocks(function.body, edit)
