"""Turn a column into variables when every access names its row, as all do in a table of one row.

game[0].turn = game[0].turn + 1      =>      turn = turn + 1
"""

from collections import defaultdict

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, reads, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import edit_blocks, expressions, map_operands

_MOST_ROWS = 8


def split_tables(context: Context) -> None:
    cells = {
        (column, row): ir.Global(f"{column.table.name}.{column.name}", column.type, column.initial[row])
        for column, rows in _named_rows(context).items()
        for row in sorted(rows)
    }
    if not cells:
        return
    columns: set[Place] = {column for column, _ in cells}
    context.program.globals += cells.values()

    def change(expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, ir.Load) and expr.column in columns:
            return cells[expr.column, _row(expr.ref, expr.column)]
        return expr if columns.isdisjoint(reads(expr)) else map_operands(expr, change)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if isinstance(stmt, ir.Store) and stmt.column in columns:
            target = cells[stmt.column, _row(stmt.ref, stmt.column)]
            return [ir.Assign(target, stmt.value, location=stmt.location)]
        return None

    context.untidy.update(f for f in context.program.functions if edit_blocks(f.body, edit))
    context.change_readers(columns, change)
    context.survey()


def _row(ref: ir.Expr, column: ir.Column) -> int:
    """The row that `ref` must name, or -1."""
    if column.table.rows == 1:
        return 0
    if isinstance(ref, ir.Row) and ref.index is not None and ref.index < column.table.rows:
        return ref.index
    return -1


def _named_rows(context: Context) -> dict[ir.Column, set[int]]:
    rows: dict[ir.Column, set[int]] = defaultdict(set)
    ruled_out: set[Place] = set(context.pinned)

    def note(ref: ir.Expr, column: ir.Column) -> None:
        rows[column].add(_row(ref, column))
        if -1 in rows[column] or len(rows[column]) > _MOST_ROWS:
            ruled_out.add(column)

    for _, stmt in context.everything():
        if isinstance(stmt, ir.Store):
            note(stmt.ref, stmt.column)
        if any(isinstance(place, ir.Column) for place in statement_reads(stmt) - ruled_out):
            for expr in expressions(stmt):
                if isinstance(expr, ir.Load):
                    note(expr.ref, expr.column)
    return {column: named for column, named in rows.items() if column not in ruled_out}
