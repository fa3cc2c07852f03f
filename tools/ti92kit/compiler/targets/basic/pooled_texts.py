"""Keep the short constant lists of strings in one list, since each variable takes some 25 bytes of its own.

days[i], months[j]      =>      texts[i], texts[j+7]
"""

from collections import Counter

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import expressions, rewrite
from ti92kit.compiler.optimise.references import row_at
from ti92kit.compiler.targets.basic.nodes import Rows, index_of

_MOST_READS = 4  # each takes about four bytes more
_LONGEST_POOL = 250  # a subscript passes over all the items before its own


def pool_constant_texts(context: Context) -> None:
    changing = context.changing()
    loads = [expr for _, stmt in context.everything() for expr in expressions(stmt) if isinstance(expr, ir.Load)]
    uses = Counter(load.column for load in loads if isinstance(load.column.type, ir.StrType))
    unfit = changing | {load.column for load in loads if isinstance(load.ref, Rows)}
    table = ir.Table("texts", 0)
    pool = ir.Column(table, "item", ir.STR, [])
    starts: dict[Place, int] = {}
    for column in sorted(uses, key=lambda column: column.table.rows):
        if column not in unfit and uses[column] <= _MOST_READS and table.rows + column.table.rows <= _LONGEST_POOL:
            starts[column] = table.rows
            table.rows += column.table.rows
            pool.initial += column.initial
    if len(starts) < 2:
        return
    table.columns.append(pool)
    context.program.tables.append(table)

    def change(expr: ir.Expr) -> ir.Expr:
        if not isinstance(expr, ir.Load) or expr.column not in starts:
            return expr
        return ir.Load(row_at(table, build.add(index_of(expr.ref), ir.Int(starts[expr.column]))), pool)

    context.change_readers(set(starts), lambda expr: rewrite(expr, change))
