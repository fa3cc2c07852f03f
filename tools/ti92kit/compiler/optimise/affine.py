"""Compute a constant column whose values go up in equal steps, as the starts of a grid's rows do.

STARTS = (4, 12, 20, 28)
draw(STARTS[i])                 =>      draw(i * 8 + 4)
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import progression
from ti92kit.compiler.ir.walk import map_operands
from ti92kit.compiler.optimise.algebra import promised, simplify


def compute_affine_columns(context: Context) -> None:
    changing = context.changing()
    lines: dict[Place, tuple[int, int]] = {
        column: line
        for table in context.program.tables
        for column in table.columns
        if column not in changing and (line := _line(column))
    }

    def change(expr: ir.Expr) -> ir.Expr:
        if lines.keys().isdisjoint(reads(expr)):
            return expr
        new = map_operands(expr, change)
        match new:
            case ir.Load(ir.Advance(ir.Row(_, int(base)), index), column) if column in lines:
                first, step = lines[column]
                offset = build.multiply(index, ir.Int(step))
                value = build.add(offset, ir.Int(first + step * base))
                if isinstance(column.type, ir.RefType):
                    return build.advance(ir.Row(column.type.table, 0), value)
                return promised(value, column.type)
        return expr if new is expr else simplify(new)

    context.change_readers(set(lines), change)


def _line(column: ir.Column) -> tuple[int, int] | None:
    return progression(column.initial) if len(column.initial) >= column.table.rows else None
