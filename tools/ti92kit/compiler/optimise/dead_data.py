"""Drop the globals and columns that nothing reads, their writes, and the tables left without a use.

unit.kills += 1              unit.health -= 1
unit.health -= 1      =>     show(unit.health)
show(unit.health)
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import DEFINITIONS, assigned, edit_blocks, expressions


def _stored(stmt: ir.Stmt) -> Place | None:
    if isinstance(stmt, DEFINITIONS) and isinstance(stmt.target, ir.Global):
        return stmt.target
    return stmt.column if isinstance(stmt, ir.Store) else None


def drop_dead_data(context: Context) -> None:
    needed: set[Place] = set(context.pinned)
    sources: dict[Place, set[Place]] = {}
    for _, stmt in context.everything():
        place = _stored(stmt)
        (needed if place is None else sources.setdefault(place, set())).update(statement_reads(stmt))
    pending = list(needed)
    while pending:
        more = sources.pop(pending.pop(), set()) - needed
        needed |= more
        pending += more

    program = context.program
    for function in program.functions if sources else ():
        if edit_blocks(function.body, lambda stmt: [] if _stored(stmt) in sources else None):
            context.untidy.add(function)
    program.globals = [variable for variable in program.globals if variable in needed]
    for table in program.tables:
        table.columns = [column for column in table.columns if column in needed]


def drop_dead_tables(context: Context) -> None:
    """A table without columns stays while a reference into it does, since references can be compared."""
    program = context.program
    if all(table.columns for table in program.tables):
        return
    kinds = [variable.type for variable in program.globals]
    kinds += [column.type for table in program.tables for column in table.columns]
    for function in program.functions:
        kinds += function.results + [parameter.type for parameter in function.parameters]
    for _, stmt in context.everything():
        kinds += [variable.type for variable in assigned(stmt)]
        kinds += [ir.RefType(expr.table) for expr in expressions(stmt) if isinstance(expr, ir.Row)]
    named = {kind.table for kind in kinds if isinstance(kind, ir.RefType)}
    program.tables = [table for table in program.tables if table.columns or table in named]
