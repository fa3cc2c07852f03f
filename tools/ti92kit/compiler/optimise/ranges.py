"""Use the ranges of values: drop fix-ups, masks and checks that cannot matter, and narrow types.

for i: int in range(8):                   for i: 0..7 in range(8):
    if i < 0: abort()             =>          marks[i] = i
    marks[index(i, 8)] = i & 255
"""

from dataclasses import replace
from typing import Any

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, reads
from ti92kit.compiler.analysis.range_analysis import Cell
from ti92kit.compiler.analysis.range_values import SLOTS, State, combine
from ti92kit.compiler.analysis.slot_ranges import SlotRangeAnalysis, length_cell
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import IntType as Range
from ti92kit.compiler.ir.nodes import Op
from ti92kit.compiler.ir.regions import Region
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import map_operands, replace_operands
from ti92kit.compiler.optimise.algebra import simplify

_DIGITS = Range(0, 9)


def narrow_ranges(context: Context) -> None:
    narrower = _Narrower(context)
    narrower.solve()
    narrower.apply()


def _narrowed(kind: ir.Type, seen: Range | None) -> ir.Type:
    if seen is not None and isinstance(kind, Range):
        return intervals.as_type(intervals.clamp(seen, intervals.declared(kind)))
    if seen is not None and isinstance(kind, ir.StrType):
        return ir.StrType(min(seen.high, kind.capacity))
    return kind


def _constant(expr: ir.Expr, number: int) -> ir.Expr:
    kind = type_of(expr)
    if isinstance(kind, ir.HeapType) and number >= 0:
        return expr
    if isinstance(kind, ir.StrType):
        return expr if number else ir.Str(b"")
    return build.constant(None if number < 0 and isinstance(kind, ir.RefType) else number, kind)


class _Narrower(SlotRangeAnalysis):
    """After solving, one more walk rewrites, and notes what is really written: often less than was assumed."""

    seen: dict[Cell, Range] | None = None

    def apply(self) -> None:
        program = self.context.program
        seen = self.seen = self.initial
        for function in program.functions:
            if function in self.reached:
                self.visit(function)
        for cell, values in seen.items():
            if isinstance(cell, ir.Local | ir.Global | ir.Column):
                cell.type = _narrowed(cell.type, values)
        for function in program.functions:
            if function is not program.main:
                function.results = [_narrowed(k, seen.get((function, i))) for i, k in enumerate(function.results)]
        for _, stmt in self.context.everything() if self.families else ():
            self.narrow_slots(stmt, seen)

    def narrow_slots(self, stmt: ir.Stmt, seen: dict[Cell, Range]) -> None:
        def change(expr: ir.Expr) -> ir.Expr:
            if not any(isinstance(place, Region) for place in reads(expr)):
                return expr
            new = map_operands(expr, change)
            if isinstance(new, SLOTS) and (cell := self.cell_read(new, stmt)):
                narrow: Any = _narrowed(new.type, seen.get(cell))
                return new if narrow == new.type else replace(new, type=narrow)
            return new

        replace_operands(stmt, change)
        if isinstance(stmt, heap.NewVector) and self.families:
            stmt.lengths = seen.get(length_cell(self.families.held_by(stmt.target)), stmt.lengths)

    def write(self, stmt: ir.Stmt, cell: Cell, value: Range, kind: ir.Type) -> bool:
        if self.seen is None:
            return super().write(stmt, cell, value, kind)
        self.seen[cell] = intervals.join(self.seen.get(cell, value), value)
        return False

    def set_local(self, state: State, local: ir.Local, value: Range) -> None:
        super().set_local(state, local, value)
        if self.seen is not None:
            value = state.locals[local]
            self.seen[local] = intervals.join(self.seen.get(local, value), value)

    def prepare(self, stmt: ir.Stmt, state: State) -> None:
        if self.seen is None:
            return

        def change(expr: ir.Expr) -> ir.Expr:
            new = self.improve(expr, state)[0]
            if new is not expr:
                self.context.untidy.add(self.open[-1])
            return new

        replace_operands(stmt, change)

    def improve(self, expr: ir.Expr, state: State) -> tuple[ir.Expr, Range]:
        if isinstance(expr, CONSTANTS):
            return expr, self.values.range(expr, state)
        new: ir.Expr
        if isinstance(expr, ir.Local | ir.Global):
            new, found = expr, self.values.range(expr, state)
        elif isinstance(expr, ir.Select | ir.And | ir.Or):
            return self.improve_choice(expr, state)
        else:
            parts: list[Range] = []

            def change(part: ir.Expr) -> ir.Expr:
                better, values = self.improve(part, state)
                parts.append(values)
                return better

            new = map_operands(expr, change)
            found = self.values.range(expr, state) if isinstance(expr, (ir.Load, *SLOTS)) else combine(expr, parts)
            new = self.reduce(new, parts, found)
            new = new if new is expr else simplify(new)
        return (_constant(new, found.low) if found.low == found.high else new), found

    def improve_choice(self, expr: ir.Select | ir.And | ir.Or, state: State) -> tuple[ir.Expr, Range]:
        if isinstance(expr, ir.Select):
            test, sides = expr.condition, (expr.if_true, expr.if_false)
        else:
            test = expr.left
            sides = (expr.right, build.FALSE) if isinstance(expr, ir.And) else (build.TRUE, expr.right)
        states = self.values.split(test, state)
        taken = [self.improve(side, inner) for side, inner in zip(sides, states, strict=True) if inner]
        if len(taken) < 2:
            return taken[0] if taken else (expr, self.values.range(expr, state))
        (if_true, a), (if_false, b) = taken
        better = self.improve(test, state)[0]
        if better is test and if_true is sides[0] and if_false is sides[1]:
            return expr, intervals.join(a, b)
        return simplify(ir.Select(better, if_true, if_false)), intervals.join(a, b)

    def reduce(self, expr: ir.Expr, parts: list[Range], result: Range) -> ir.Expr:
        """Drop an operation that leaves its operand as it is."""
        if isinstance(expr, ir.Abs) and parts[0].low >= 0:
            return build.within(expr.value, result)
        if isinstance(expr, ir.Within) and self.context.goal.basic and parts[0] == result:
            return expr.value
        if isinstance(expr, ir.Text) and expr.op is ir.TextOp.FIND and self.context.goal.basic and parts[1].low:
            return ir.Text(ir.TextOp.SEEK, expr.args)
        if isinstance(expr, ir.Text) and expr.op is ir.TextOp.DECIMAL and not self.context.goal.basic:
            if intervals.contains(_DIGITS, parts[0]):
                return build.text(
                    ir.TextOp.CHARACTER, build.add(build.within(expr.args[0], parts[0]), ir.Int(ord("0")))
                )
        if not isinstance(expr, ir.Binary):
            return expr
        op, (a, b) = expr.op, parts
        if expr.wraps and intervals.contains(ir.INT, intervals.exact(op, a, b)):
            return ir.Binary(op, expr.left, expr.right)
        is_mask = b.low == b.high and b.low & (b.low + 1) == 0
        if (
            (op is Op.INDEX and a.low >= 0)
            or (op is Op.MOD and a.low >= 0 and a.high < b.low)
            or (op is Op.AND and is_mask and a.low >= 0 and a.high <= b.low)
            or (op is Op.MIN and a.high <= b.low)
            or (op is Op.MAX and a.low >= b.high)
        ):
            return build.within(expr.left, result)
        if (op is Op.MIN and b.high <= a.low) or (op is Op.MAX and b.low >= a.high):
            return build.within(expr.right, result)
        return expr
