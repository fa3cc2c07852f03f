"""Whether an exception is in flight, at each statement of a function. None is when a function is called."""

from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import falls_through

State = ir.Expr | None  # what is known of the tag's value
_SOME_CLASS: Final = ir.IntType(1, ir.INT.high)


class Raising:
    def __init__(self, function: ir.Function, tag: ir.Global, context: Context) -> None:
        self._tag = tag
        self._context = context
        self._raised = ir.Within(tag, _SOME_CLASS)
        self._jumps: dict[type, list[State]] = {ir.Break: [], ir.Continue: []}  # out of the present loop
        self.before: dict[ir.Stmt, State] = {}
        self._block(function.body, None if function.never_returns else build.ZERO)  # which may report one

    def arms(self, branch: ir.If) -> list[tuple[ir.Block, State]]:
        """The innermost blocks from whose ends control leaves the branch, each with the state there."""
        found = []
        for side, state in self._sides(branch, self.before.get(branch)):
            after = self._block(side, state)
            if side and isinstance(side[-1], ir.If):
                found += self.arms(side[-1])
            elif falls_through(side):
                found.append((side, after))
        return found

    def _sides(self, branch: ir.If, state: State) -> list[tuple[ir.Block, State]]:
        raised = state if state is not None and state != build.ZERO else self._raised
        match branch.condition:
            case ir.Compare(ir.Relation.NE, self._tag, build.ZERO):
                return [(branch.then, raised), (branch.otherwise, build.ZERO)]
            case ir.Compare(ir.Relation.EQ, self._tag, build.ZERO):
                return [(branch.then, build.ZERO), (branch.otherwise, raised)]
        return [(branch.then, state), (branch.otherwise, state)]

    def _join(self, states: list[State]) -> State:
        if len(distinct := set(states)) == 1:
            return states[0]
        return self._raised if distinct and distinct.isdisjoint((None, build.ZERO)) else None

    def _block(self, block: ir.Block, state: State) -> State:
        for stmt in block:
            self.before[stmt] = state
            if isinstance(stmt, ir.If):
                ends = [(side, self._block(side, start)) for side, start in self._sides(stmt, state)]
                state = self._join([end for side, end in ends if falls_through(side)])
            elif isinstance(stmt, ir.While | ir.For):
                state = self._loop(stmt.body, state)
            elif isinstance(stmt, ir.Break | ir.Continue):
                self._jumps[type(stmt)].append(state)
            elif self._tag in self._context.writes(stmt):
                state = stmt.value if isinstance(stmt, ir.Assign) and isinstance(stmt.value, ir.Int) else None
        return state

    def _loop(self, body: ir.Block, head: State) -> State:
        outer, self._jumps = self._jumps, {ir.Break: [], ir.Continue: []}
        end = self._block(body, head)
        jumps, self._jumps = self._jumps, outer
        if head is not None and self._join([head, *jumps[ir.Continue], *[end] * falls_through(body)]) != head:
            return self._loop(body, None)
        return self._join([head, *jumps[ir.Break]])
