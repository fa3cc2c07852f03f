"""Which locals hold a value that may still be read."""

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import assigned, locals_read

Live = frozenset[ir.Local]
_NONE: Live = frozenset()


class Liveness:
    """`before[s]` and `after[s]` for each statement; `at_head[loop]` is what one turn hands to the next."""

    def __init__(self, function: ir.Function) -> None:
        self.before: dict[ir.Stmt, Live] = {}
        self.after: dict[ir.Stmt, Live] = {}
        self.at_head: dict[ir.Stmt, Live] = {}
        self._reads: dict[ir.Stmt, Live] = {}
        self.at_entry = self._block(function.body, _NONE, _NONE, _NONE)

    def _block(self, block: ir.Block, live: Live, on_break: Live, on_continue: Live) -> Live:
        for stmt in reversed(block):
            self.after[stmt] = live
            live = self.before[stmt] = self._statement(stmt, live, on_break, on_continue)
        return live

    def _statement(self, stmt: ir.Stmt, live: Live, on_break: Live, on_continue: Live) -> Live:
        if (reads := self._reads.get(stmt)) is None:
            reads = self._reads[stmt] = frozenset(locals_read(stmt))
        if type(stmt) is ir.Assign:
            return live.difference((stmt.target,)) | reads
        match stmt:
            case ir.If():
                then = self._block(stmt.then, live, on_break, on_continue)
                return reads.union(then, self._block(stmt.otherwise, live, on_break, on_continue))
            case ir.Return() | ir.Primitive("abort") | ir.Call(ir.Function(never_returns=True)):
                return reads
            case ir.Break():
                return on_break
            case ir.Continue():
                return on_continue
            case ir.While(condition, body):
                return self._loop(stmt, body, live, _NONE if condition == ir.Bool(True) else reads | live)
            case ir.For():
                return reads | self._loop(stmt, stmt.body, live, live).difference((stmt.counter,))
        return live.difference(assigned(stmt)) | reads

    def _loop(self, loop: ir.Stmt, body: ir.Block, after: Live, head: Live) -> Live:
        head |= self.at_head.get(loop, _NONE)  # starting from an outer loop's last answer avoids a blow-up
        while not (found := self._block(body, head, after, head).difference(assigned(loop))) <= head:
            head |= found
        self.at_head[loop] = head
        return head
