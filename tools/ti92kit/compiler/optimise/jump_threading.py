"""Send each arm of a branch straight to where the next branch would send it.

if empty:                    if empty:
    found = False                return
else:                 =>     else:
    take()                       take()
    found = True
if not found:
    return
"""

from functools import cached_property

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, Place, block_size, statement_reads, statement_size
from ti92kit.compiler.analysis.raising import Raising
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_block
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.walk import assigned, blocks, falls_through, replace_operands, statements
from ti92kit.compiler.optimise.algebra import substitute

Known = dict[Place, ir.Expr]
_FLAG = 4  # the size of an assignment, without its value
_LARGEST_COPIED = 40


def thread_branches(function: ir.Function, context: Context) -> bool:
    return _Threader(function, context).block(function.body)


def _arms(block: ir.Block, flag: ir.Local, value: ir.Expr | None) -> list[tuple[ir.Block, ir.Expr | None]]:
    """The innermost blocks from whose ends control leaves this one, each with the flag's value if known."""
    last = block[-1] if block else None
    before = block[:-1] if isinstance(last, ir.If) else block
    for stmt in statements(before):
        if flag in assigned(stmt):
            is_sure = isinstance(stmt, ir.Assign) and isinstance(stmt.value, CONSTANTS) and stmt in before
            value = stmt.value if isinstance(stmt, ir.Assign) and is_sure else None
    if isinstance(last, ir.If):
        taught = (True, False) if last.condition is flag else (False, True) if last.condition == ir.Not(flag) else ()
        values = [*map(ir.Bool, taught), value, value]
        return _arms(last.then, flag, values[0]) + _arms(last.otherwise, flag, values[1])
    return [(block, value)] if falls_through(block[-1:]) else []


def _settled(stmt: ir.Stmt, known: Known) -> ir.Block:
    """What is left of the statement where a flag's value is known. It shares the statement's blocks."""
    if isinstance(stmt, ir.If):
        test = substitute(stmt.condition, known)
        return [stmt] if not isinstance(test, ir.Bool) else stmt.then if test == build.TRUE else stmt.otherwise
    (copy,) = copy_block([stmt])
    replace_operands(copy, lambda expr: substitute(expr, known))
    return [copy]


class _Threader:
    def __init__(self, function: ir.Function, context: Context) -> None:
        self.context = context
        self.function = function
        self.error = context.program.heap.error if context.program.heap else None

    @cached_property
    def liveness(self) -> Liveness:
        """It only guides the estimates, so it may go stale."""
        return Liveness(self.function)

    @cached_property
    def raising(self) -> Raising:
        """Blocks are changed from their ends, so what is known before a statement stays true."""
        assert self.error
        return Raising(self.function, self.error, self.context)

    def block(self, block: ir.Block) -> bool:
        changed = False
        for position in range(len(block) - 1, -1, -1):
            stmt = block[position]
            for inner in blocks(stmt):
                changed |= self.block(inner)
            if self.error and isinstance(stmt, ir.If) and statement_reads(stmt) == {self.error}:
                state = self.raising.before.get(stmt)
                if state and (rest := _settled(stmt, {self.error: state})) != [stmt]:
                    block[position : position + 1], changed = rest, True
                    continue
            if position and isinstance(block[position - 1], ir.If) and self.thread(block[position - 1], stmt):
                del block[position]
                changed = True
        return changed

    def thread(self, branch: ir.Stmt, follower: ir.Stmt) -> bool:
        if isinstance(branch, ir.If) and isinstance(follower, ir.If) and self.asks_again(branch, follower):
            for arm, tail in zip(blocks(branch), blocks(follower), strict=True):
                arm += tail if falls_through(arm) else []
            return True
        read = statement_reads(follower) if isinstance(follower, ir.If | ir.Return | ir.Assign) else frozenset()
        flag = next(iter(read)) if len(read) == 1 else None
        if isinstance(flag, ir.Local):
            arms = _arms([branch], flag, None)
        elif flag and flag is self.error and isinstance(branch, ir.If) and isinstance(follower, ir.If):
            arms = self.raising.arms(branch)
        else:
            return False
        tails = [[follower] if value is None else _settled(follower, {flag: value}) for _, value in arms]
        sets_flag = [bool(arm) and isinstance(arm[-1], ir.Assign) and arm[-1].target is flag for arm, _ in arms]
        if not any(sets_flag) and all(value is None for _, value in arms):
            return False
        cost = sum(map(block_size, tails)) - block_size([follower])
        cost += sum(5 for (arm, _), tail in zip(arms, tails, strict=True) if tail and not arm)  # a new `Else`
        if 0 < cost <= _LARGEST_COPIED and isinstance(flag, ir.Local) and self.dies(flag, follower):
            for (arm, value), sets in zip(arms, sets_flag, strict=True):
                cost -= sets * (_FLAG if value is None else statement_size(arm[-1]) if arm else 0)
        if cost > 0:
            return False
        for (arm, _), tail in zip(arms, tails, strict=True):
            arm += copy_block(tail)
        return True

    def asks_again(self, branch: ir.If, follower: ir.If) -> bool:
        is_same = self.context.program.heap is not None and branch.condition == follower.condition
        return is_same and self.context.deep_writes(branch).isdisjoint(statement_reads(branch))

    def dies(self, flag: ir.Local, follower: ir.Stmt) -> bool:
        if flag in assigned(follower):
            return True
        starts = [self.liveness.before.get(side[0], ()) for side in blocks(follower) if side]
        return all(flag not in live for live in [*starts, self.liveness.after.get(follower, ())])
