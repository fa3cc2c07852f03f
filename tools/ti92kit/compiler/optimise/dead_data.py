"""Drop the variables and columns whose values make no difference, and the tables left without a use.

unit.kills += 1              unit.health -= 1
unit.health -= 1      =>     show(unit.health)
show(unit.health)
"""

from collections import defaultdict

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.families import copies
from ti92kit.compiler.analysis.measure import Place, reads, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import DEFINITIONS, assigned, edit_blocks, expressions
from ti92kit.compiler.optimise.signatures import trim_signatures

_Holder = Place | tuple[ir.Function, int]  # the last is one of a function's results


def _stored(stmt: ir.Stmt) -> Place | None:
    if isinstance(stmt, DEFINITIONS):
        return stmt.target
    return stmt.column if isinstance(stmt, ir.Store) else None


def _needed(context: Context) -> set[_Holder]:
    """Whatever reaches more than other such holders. A union's tag may only go round and round."""
    main = context.program.main
    needed: set[_Holder] = {*context.pinned, *((main, position) for position in range(len(main.results)))}
    sources: dict[_Holder, set[_Holder]] = defaultdict(set)
    for function, stmt in context.everything():
        if isinstance(stmt, ir.Call | ir.Return):
            for taker, value in copies(function, stmt):
                sources[taker].update(reads(value))
        if isinstance(stmt, ir.Call):
            for position, result in enumerate(stmt.results):
                sources[result].add((stmt.function, position))
        elif not isinstance(stmt, ir.Return):
            place = _stored(stmt)
            (needed if place is None else sources[place]).update(statement_reads(stmt))
    pending = [*needed, *main.parameters]
    while pending:
        more = sources.pop(holder := pending.pop(), set()) - needed
        needed |= {holder, *more}
        pending += more
    return needed


def drop_dead_data(context: Context) -> None:
    needed = _needed(context)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        return [] if (place := _stored(stmt)) and place not in needed else None

    program = context.program
    context.untidy.update(function for function in program.functions if edit_blocks(function.body, edit))
    trim_signatures(context, needed)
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
