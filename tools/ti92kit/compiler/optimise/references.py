"""Hold references as numbers: a row's list index, or 0 for None.

unit: &units = units[i]      =>      unit: 0..9 = i + 1
unit.health = 0                      units[unit - 1].health = 0

TI-BASIC has no other way. Native code gains where constant objects are mostly told apart, as an enum's members are.
"""

from collections.abc import Container
from dataclasses import replace
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned, expressions, map_operands, replace_operands, statements

_MOST_MEMBERS: Final = 250  # so that a number fits a byte


def number_members(context: Context) -> bool:
    """The rows of each small table that never changes, if references to them are compared."""
    compared = {
        kind.table
        for _, stmt in context.everything()
        for test in expressions(stmt)
        if isinstance(test, ir.Compare) and isinstance(kind := type_of(test.left), ir.RefType)
        if ir.Row(kind.table, None) not in (test.left, test.right)
    }
    changing = context.changing()
    if tables := {table for table in compared if table.rows <= _MOST_MEMBERS and changing.isdisjoint(table.columns)}:
        number_references(context.program, tables)
        context.untidy.update(context.program.functions)
    return bool(tables)


def number_references(program: ir.Program, tables: Container[ir.Table] | None = None) -> None:
    """Into those tables, or into all."""

    def is_chosen(kind: ir.Type) -> bool:
        return isinstance(kind, ir.RefType) and (tables is None or kind.table in tables)

    def retyped(kind: ir.Type) -> ir.Type:
        return ir.IntType(0, kind.table.rows + 1) if isinstance(kind, ir.RefType) and is_chosen(kind) else kind

    def row(table: ir.Table, reference: ir.Expr) -> ir.Expr:
        return row_at(table, numbered(reference)) if is_chosen(ir.RefType(table)) else numbered(reference)

    def numbered(expr: ir.Expr) -> ir.Expr:
        match expr:
            case ir.Row(table, index) if is_chosen(ir.RefType(table)):
                return ir.Int(_index(index))
            case ir.Load(ref, column):
                return ir.Load(row(column.table, ref), column)
            case ir.Advance(ref, rows):
                start = numbered(ref)
                is_number = isinstance(type_of(start), ir.IntType)
                return build.add(start, numbered(rows)) if is_number else ir.Advance(start, numbered(rows))
            case heap.Field() | heap.Item() if is_chosen(expr.type):
                expr = replace(expr, type=retyped(expr.type))
        return map_operands(expr, numbered)

    for variable in program.globals:
        if is_chosen(variable.type):
            variable.initial, variable.type = _index(variable.initial), retyped(variable.type)
    for column in (column for table in program.tables for column in table.columns):
        if is_chosen(column.type):
            column.initial, column.type = [_index(row) for row in column.initial], retyped(column.type)
    for function in program.functions:
        function.results = [retyped(kind) for kind in function.results]
        for variable_of in [*function.parameters, *(v for s in statements(function.body) for v in assigned(s))]:
            variable_of.type = retyped(variable_of.type)
        for stmt in statements(function.body):
            replace_operands(stmt, numbered)
            if isinstance(stmt, ir.Store) and is_chosen(ir.RefType(stmt.column.table)):
                stmt.ref = row_at(stmt.column.table, stmt.ref)


def row_at(table: ir.Table, index: ir.Expr) -> ir.Expr:
    """The reference to the row that has this list index."""
    return build.advance(ir.Row(table, 0), build.subtract(index, build.ONE))


def _index(row: ir.Value) -> int:
    return row + 1 if isinstance(row, int) else 0
