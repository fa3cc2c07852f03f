"""Test the indexes of a loop over a grid's rows once, and if they are good run a copy without their checks.

for j in range(n):                      if i < len(grid) and n <= len(grid[i]):
    if i >= len(grid): fail()               row = grid[i]
    if j >= len(grid[i]): fail()   =>       for j in range(n): total += row[j]
    total += grid[i][j]                 else:
                                            ...the loop as it was...

Native code gains. The test reads only what the first turn is sure to read, so it is as safe as the loop.
"""

from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import estimate_frequencies
from ti92kit.compiler.analysis.measure import Place, bare, reads
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_block
from ti92kit.compiler.ir.regions import ITEMS
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import assigned, edit_blocks, expressions, fails, operands, rewrite, statements
from ti92kit.compiler.optimise.algebra import promised, substitute

_LONGEST: Final = 80  # statements in the loop
_FEWEST_CHECKS: Final = 3
_LEAST_SHARE: Final = 0.1  # of the statements that the program runs
_READS: Final = (ir.Load, ir.Text, heap.Item, heap.Length, heap.Field)
_SUMS: Final = (ir.Op.ADD, ir.Op.SUB)


def version_loops(context: Context) -> None:
    runs = estimate_frequencies(context.program)
    least = _LEAST_SHARE * sum(runs.values())

    def edit(loop: ir.Stmt) -> ir.Block | None:
        if not isinstance(loop, ir.For) or loop.step not in (build.ONE, ir.Int(-1)):
            return None
        body = list(statements(loop.body))
        if len(body) > _LONGEST or sum(runs.get(stmt, 0) for stmt in body) < least:
            return None
        if any(isinstance(stmt, ir.While | ir.For | ir.Break | ir.Return) for stmt in body):
            return None  # its last turns may never come, and so say nothing
        return _Loop(loop, context).versions()

    for function in context.program.functions:
        if edit_blocks(function.body, edit):
            context.untidy.add(function)
    context.survey()


def _is_row(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Advance | heap.Item) and isinstance(type_of(expr), ir.RefType | ir.HeapType)


def _risks(expr: ir.Expr) -> set[ir.Expr]:
    return {part for part in expressions(expr) if isinstance(part, _READS)}


def _surely_read(expr: ir.Expr) -> set[ir.Expr]:
    parts = operands(expr)[:1] if isinstance(expr, ir.Select | ir.And | ir.Or) else operands(expr)
    return {expr}.union(*map(_surely_read, parts))


class _Loop:
    def __init__(self, loop: ir.For, context: Context) -> None:
        self.loop = loop
        self.written = context.deep_writes(loop)
        self.keeps_rows = all(
            isinstance(stmt, heap.SetItem) and type_of(stmt.value) != ir.HEAP
            for stmt in statements(loop.body)
            if ITEMS in context.writes(stmt)
        )
        self.spelt_out: dict[ir.Stmt, list[ir.Expr]] = {}  # each one's operands, without the loop's temporaries
        self.checks: dict[ir.Stmt, ir.Expr] = {}  # that the test can make
        self.spell_out(loop.body, {}, True)

    def is_steady(self, expr: ir.Expr, but: ir.Local | None = None) -> bool:
        """Whether it is the same in every turn, or else is a sum with `but` in it. Only its reads can fail."""
        match expr:
            case ir.Local() | ir.Global():
                return expr is but or expr not in self.written
            case ir.Binary(op, left, right, False) if op in _SUMS:
                fits = intervals.contains(ir.INT, intervals.exact(op, bounds(left), bounds(right)))
                return fits and self.is_steady(left, but) and self.is_steady(right, but)
            case ir.Binary(ir.Op.MUL | ir.Op.FLOOR_DIV, value, ir.Int(number)) if 0 < number < _LONGEST:
                return max(-bounds(value).low, bounds(value).high) <= heap.LENGTH.high and self.is_steady(value)
            case ir.Text(ir.TextOp.LENGTH, (text,)):
                return self.is_steady(text)
            case heap.Item(_, _, ir.HeapType()) if self.keeps_rows:
                return all(map(self.is_steady, operands(expr)))
            case ir.Int() | ir.Row() | ir.Advance() | ir.Load() | heap.Item() | heap.Length() | heap.Field():
                own: frozenset[Place] = reads(expr).difference(*map(reads, operands(expr)))
                return self.written.isdisjoint(own) and all(map(self.is_steady, operands(expr)))
        return False

    def is_settled_by_ends(self, test: ir.Expr) -> bool:
        """Whether it holds in no turn, if it holds in neither the first nor the last."""
        if isinstance(test, ir.Or):
            return all(map(self.is_settled_by_ends, operands(test)))
        is_order = isinstance(test, ir.Compare) and test.relation not in (ir.Relation.EQ, ir.Relation.NE)
        return is_order and all(self.is_steady(side, self.loop.counter) for side in operands(test))

    def spell_out(self, block: ir.Block, known: dict[Place, ir.Expr], is_usual: bool) -> None:
        """`is_usual` is False under a condition that may be there to keep an index within its list."""
        for stmt in block:
            parts = self.spelt_out[stmt] = [rewrite(part, lambda e: known.get(e, bare(e))) for part in operands(stmt)]  # type: ignore[call-overload]
            if isinstance(stmt, ir.If) and fails(stmt.then) and not stmt.otherwise:
                if is_usual and self.is_settled_by_ends(parts[0]):
                    self.checks[stmt] = parts[0]
                continue
            if isinstance(stmt, ir.If):
                on_data = not any(map(self.is_settled_by_ends, expressions(parts[0])))
                for side in (stmt.then, stmt.otherwise):
                    self.spell_out(side, dict(known), is_usual and on_data)
                is_usual &= on_data or not any(isinstance(inner, ir.Continue) for inner in statements([stmt]))
            for local in (each for inner in statements([stmt]) for each in assigned(inner)):
                known.pop(local, None)
            if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local):
                if self.is_steady(parts[0], self.loop.counter):
                    known[stmt.target] = parts[0]

    def first_reads(self, block: ir.Block) -> tuple[set[ir.Expr], bool]:
        """What a turn is sure to work out if it passes `checks`, and whether it is sure to get to the block's end."""
        found: set[ir.Expr] = set()
        for stmt in block:
            found.update(*map(_surely_read, self.spelt_out[stmt]))
            if stmt in self.checks:
                continue
            if not isinstance(stmt, ir.If):
                goes_on = isinstance(stmt, ir.Assign | ir.Store | heap.SetItem | heap.SetField)
            elif fails(stmt.then):
                goes_on = False
            else:
                (one, first_goes_on), (other, second_goes_on) = map(self.first_reads, (stmt.then, stmt.otherwise))
                found |= one & other
                goes_on = first_goes_on and second_goes_on
            if not goes_on:
                return found, False
        return found, True

    def versions(self) -> ir.Block | None:
        loop, at = self.loop, self.loop.location
        while True:
            sure = self.first_reads(loop.body)[0]
            if not (unsafe := [stmt for stmt, test in self.checks.items() if not _risks(test) <= sure]):
                break
            for stmt in unsafe:
                del self.checks[stmt]
        tests = sorted(dict.fromkeys(self.checks.values()), key=lambda test: len(_risks(test)))
        rows = {part: ir.Local("row", type_of(part)) for test in tests for part in expressions(test) if _is_row(part)}
        if not rows or len(tests) < _FEWEST_CHECKS:
            return None
        way = ir.Relation.LT if loop.step == build.ONE else ir.Relation.GT
        guard = build.compare(way, loop.start, loop.stop)
        ends = [promised(end, loop.counter.type) for end in (loop.start, build.subtract(loop.stop, loop.step))]
        for test in dict.fromkeys(substitute(test, {loop.counter: end}) for test in tests for end in ends):
            guard = build.both(guard, build.negate(test))
        seldom = ir.Function("seldom", [], [], [], at, is_seldom=True)
        slow = [
            ir.Call(seldom, [], [], location=at),
            *copy_block([loop], {loop.counter: ir.Local("i", loop.counter.type)}),
        ]

        def shorten(stmt: ir.Stmt) -> ir.Block | None:
            parts = self.spelt_out.get(stmt, ())
            if isinstance(stmt, ir.If) and fails(stmt.then) and not stmt.otherwise and parts and parts[0] in tests:
                return []
            if isinstance(stmt, ir.Assign) and parts and parts[0] in rows:
                stmt.value = rows[parts[0]]
            return None

        edit_blocks(loop.body, shorten)
        fast = [*(ir.Assign(local, row, location=at) for row, local in rows.items()), loop]
        return [ir.If(guard, fast, slow, location=at)]
