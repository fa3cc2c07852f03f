"""Fold a local into the expressions that read it, where that is cheaper than storing it.

half = width // 2
left = centre - half    =>    draw(centre - width // 2)
draw(left)
"""

from collections import Counter

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, reads, size, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import assigned, blocks, expressions, operands, replace_operands, statements
from ti92kit.compiler.optimise.algebra import promised, substitute

_FARTHEST = 60  # statements searched for readers, which keeps the pass linear
_LARGEST = 240  # of a folded expression, which keeps its depth within Python's stack and the calculator's
_TURNS = 8  # assumed of a back end's node that `repeats` its operands
_HUGE = 10**100
_ASSIGNMENT = 4  # the size of an assignment, without its value


def fold_temporaries(function: ir.Function, context: Context, liveness: Liveness | None = None) -> bool:
    definitions = Counter(target for stmt in statements(function.body) for target in assigned(stmt))
    return _fold_block(function.body, context, liveness or Liveness(function), definitions)


def _fold_block(block: ir.Block, context: Context, liveness: Liveness, definitions: Counter[ir.Variable]) -> bool:
    """Going forwards keeps `liveness` true enough: a fold only lengthens the lives of earlier values."""
    changed = False
    kept: ir.Block = []
    for position, stmt in enumerate(block):
        if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local) and stmt not in context.anchored:
            search = _Search(stmt.target, stmt.value, context, liveness)
            following = block[position + 1 : position + _FARTHEST]
            outlasts = following and definitions[stmt.target] == 1 and stmt.target in liveness.after[following[-1]]
            if not outlasts and search.finds_all(following, stmt) and search.pays():
                search.replace()
                changed = True
                continue
        if isinstance(stmt, ir.Assign) and kept and _redirect_result(kept[-1], stmt, liveness):
            changed = True
            continue
        for inner in blocks(stmt):
            changed |= _fold_block(inner, context, liveness, definitions)
        kept.append(stmt)
    block[:] = kept
    return changed


def _redirect_result(call: ir.Stmt, copy: ir.Assign, liveness: Liveness) -> bool:
    """Turn `t = f(); x = t` into `x = f()`."""
    source, target = bare(copy.value), copy.target
    if not (isinstance(call, ir.Call) and isinstance(source, ir.Local) and isinstance(target, ir.Local)):
        return False
    # A statement folded from between the two may have carried a read of either past the copy.
    if source not in call.results or target in call.results or liveness.after[call] is not liveness.before[copy]:
        return False
    if source in liveness.after[copy]:
        return False
    call.results = [target if result is source else result for result in call.results]
    return True


def _may_outgrow(expr: ir.Expr) -> bool:
    """Whether it is a product of which TI-BASIC may have to check each copy."""
    return isinstance(expr, ir.Binary) and expr.op is ir.Op.MUL and all(bounds(x).high > _HUGE for x in operands(expr))


def _count(expr: ir.Expr, local: ir.Local) -> int:
    if expr is local:
        return 1
    if local not in reads(expr):
        return 0
    return sum(_count(part, local) for part in operands(expr)) * (_TURNS if hasattr(expr, "repeats") else 1)


class _Search:
    """Finds every reader of one assignment, provided that no other assignment reaches them."""

    def __init__(self, local: ir.Local, value: ir.Expr, context: Context, liveness: Liveness) -> None:
        self.local = local
        self.value = value
        self.inputs = reads(value)
        self.context = context
        self.liveness = liveness
        self.readers: list[ir.Stmt] = []
        self.repeated = False  # a reader is in a loop
        self.steps = _FARTHEST

    def finds_all(self, following: ir.Block, start: ir.Stmt) -> bool:
        last = following[-1] if following else start
        return self.follow(following, self.local in self.liveness.after[last]) and bool(self.readers)

    def follow(self, block: ir.Block, live_at_end: bool) -> bool:
        """Whether the value dies inside the block, having stayed fresh for all its readers."""
        for stmt in block:
            if self.local not in self.liveness.before[stmt]:
                return True
            if isinstance(stmt, ir.Break | ir.Continue) or not self.step():
                return False
            self.note(stmt)
            outlives = self.local in self.liveness.after[stmt]
            if isinstance(stmt, ir.If) and not outlives:
                return all(self.follow(side, False) for side in blocks(stmt))
            if not blocks(stmt):
                if not outlives or self.local in assigned(stmt):
                    return True
            elif not self.enter(stmt):
                return False
            elif not outlives:
                return True
            if not self.inputs.isdisjoint(self.context.deep_writes(stmt)):
                return False
        return not live_at_end

    def step(self) -> bool:
        self.steps -= 1
        return self.steps > 0

    def note(self, stmt: ir.Stmt) -> None:
        if self.local in statement_reads(stmt):
            self.readers.append(stmt)

    def enter(self, stmt: ir.Stmt) -> bool:
        """Collect the readers inside a compound statement, which must leave the value as it is."""
        is_loop = not isinstance(stmt, ir.If)
        known = len(self.readers)
        for inner in statements([part for block in blocks(stmt) for part in block]):
            if not self.step() or self.local in assigned(inner):
                return False
            may_leave = isinstance(inner, ir.Break | ir.Continue) and not is_loop
            if may_leave and self.local in self.liveness.before[inner]:
                return False
            is_loop_inside = isinstance(inner, ir.While | ir.For)
            self.repeated |= is_loop_inside and self.local in self.liveness.at_head[inner]
            self.note(inner)
        if len(self.readers) == known and not (isinstance(stmt, ir.While) and stmt in self.readers):
            return self.local not in assigned(stmt)
        self.repeated |= is_loop
        written = self.context.deep_writes(stmt)
        return self.local not in written and self.inputs.isdisjoint(written)

    def pays(self) -> bool:
        value = bare(self.value)
        if isinstance(value, ir.Local) or (isinstance(value, ir.Global) and self.context.goal.basic):
            return True
        if self.repeated and not isinstance(value, CONSTANTS):
            return False
        used_in = [part for stmt in self.readers for part in operands(stmt) if self.local in reads(part)]
        uses = sum(_count(part, self.local) for part in used_in)
        if uses == 1:
            return size(value) + size(used_in[0]) <= _LARGEST
        if not self.context.goal.basic or hasattr(value, "reads") or any(map(_may_outgrow, expressions(value))):
            return False
        return uses * (size(value) - 1) <= size(value) + _ASSIGNMENT

    def replace(self) -> None:
        value = promised(self.value, self.local.type)
        for stmt in self.readers:
            replace_operands(stmt, lambda expr: substitute(expr, {self.local: value}))
