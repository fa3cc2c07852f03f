"""Copies of statements and functions, and their comparison."""

from copy import copy
from dataclasses import replace

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import DEFINITIONS, assigned, blocks, map_operands, operands, replace_operands, statements

Renaming = dict[ir.Local, ir.Local]


def copy_function(function: ir.Function) -> ir.Function:
    """A copy with locals of its own. It calls the same functions and uses the same storage."""
    defined = [*function.parameters, *(v for stmt in statements(function.body) for v in assigned(stmt))]
    fresh = {old: ir.Local(old.name, old.type) for old in defined if isinstance(old, ir.Local)}
    return replace(
        function,
        parameters=[fresh[parameter] for parameter in function.parameters],
        results=list(function.results),
        body=copy_block(function.body, fresh),
    )


def copy_block(block: ir.Block, renaming: Renaming | None = None) -> ir.Block:
    return [_copy_statement(stmt, renaming or {}) for stmt in block]


def _copy_statement(original: ir.Stmt, renaming: Renaming) -> ir.Stmt:
    def rename(expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, ir.Local):
            return renaming.get(expr, expr)
        return map_operands(expr, rename)

    stmt = copy(original)
    replace_operands(stmt, rename)
    rename_targets(stmt, renaming)
    if isinstance(stmt, ir.If):
        stmt.then, stmt.otherwise = copy_block(stmt.then, renaming), copy_block(stmt.otherwise, renaming)
    elif isinstance(stmt, ir.While | ir.For):
        stmt.body = copy_block(stmt.body, renaming)
    return stmt


def rename_targets(stmt: ir.Stmt, renaming: Renaming) -> None:
    if isinstance(stmt, DEFINITIONS) and isinstance(stmt.target, ir.Local):
        stmt.target = renaming.get(stmt.target, stmt.target)
    elif isinstance(stmt, ir.Call | ir.Primitive):
        stmt.results = [renaming.get(result, result) for result in stmt.results]
    elif isinstance(stmt, ir.For):
        stmt.counter = renaming.get(stmt.counter, stmt.counter)


def same_statement(a: ir.Stmt, b: ir.Stmt) -> bool:
    """Whether two statements without blocks do the same thing."""
    return (
        type(a) is type(b)
        and not blocks(a)
        and all(
            getattr(a, part, None) == getattr(b, part, None)
            for part in ("column", "function", "name", "slot", "reverse")
        )
        and assigned(a) == assigned(b)
        and operands(a) == operands(b)
    )
