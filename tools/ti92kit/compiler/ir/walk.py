"""Visit and rewrite expressions and statements. The nodes' own field annotations say where the parts are."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any

from ti92kit.compiler.ir.heap import NewRecord, NewVector
from ti92kit.compiler.ir.nodes import (
    Assign,
    Block,
    Break,
    Call,
    Continue,
    Expr,
    For,
    Function,
    If,
    Local,
    Primitive,
    Return,
    Stmt,
    Variable,
    While,
)
from ti92kit.compiler.ir.nodes import Bool as BoolNode


class _OperandFields(dict[type, tuple[tuple[str, bool], ...]]):
    """For each class of node, the fields that hold expressions, each with whether it holds several."""

    def __missing__(self, kind: Any) -> tuple[tuple[str, bool], ...]:
        shapes = {"Expr": False, "tuple[Expr, ...]": True, "list[Expr]": True}
        self[kind] = tuple((f.name, shapes[str(f.type)]) for f in fields(kind) if f.type in shapes)
        return self[kind]


class _OperandReaders(dict[type, Callable[[Any], list[Expr]]]):
    """For each class of node, `operands` written out as one expression. No function is called more often."""

    def __missing__(self, kind: Any) -> Callable[[Any], list[Expr]]:
        parts = ", ".join(f"{'*' * several}node.{name}" for name, several in _OPERAND_FIELDS[kind])
        self[kind] = eval(f"lambda node: [{parts}]")
        return self[kind]


_OPERAND_FIELDS = _OperandFields()
_OPERAND_READERS = _OperandReaders()
_LOOPS = (While, For)
DEFINITIONS = (Assign, NewRecord, NewVector)  # each does nothing but set its `target`


def operands(node: Expr | Stmt) -> list[Expr]:
    """The expressions directly inside an expression, or that a statement itself evaluates."""
    return _OPERAND_READERS[type(node)](node)


def expressions(node: Expr | Stmt) -> Iterator[Expr]:
    """Every expression in `node` at any depth, itself included. Nested blocks are not entered."""
    pending = [node] if isinstance(node, Expr) else operands(node)
    while pending:
        expr = pending.pop()
        yield expr
        pending += _OPERAND_READERS[type(expr)](expr)


def map_operands(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Apply `change` to the direct operands. Returns `expr` itself if none changed."""
    changed: dict[str, Any] = {}
    for name, several in _OPERAND_FIELDS[type(expr)]:
        old = getattr(expr, name)
        if several:
            items = tuple(map(change, old))
            if any(a is not b for a, b in zip(items, old, strict=True)):
                changed[name] = items
        elif (new := change(old)) is not old:
            changed[name] = new
    return replace(expr, **changed) if changed else expr  # type: ignore[type-var]


def rewrite(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Apply `change` to every part of `expr`, innermost first."""
    return change(map_operands(expr, lambda part: rewrite(part, change)))


def replace_operands(stmt: Stmt, change: Callable[[Expr], Expr]) -> None:
    """Apply `change`, in place, to each whole expression that the statement itself evaluates."""
    for name, several in _OPERAND_FIELDS[type(stmt)]:
        old = getattr(stmt, name)
        setattr(stmt, name, [change(item) for item in old] if several else change(old))


def blocks(stmt: Stmt) -> tuple[Block, ...]:
    if isinstance(stmt, If):
        return stmt.then, stmt.otherwise
    return (stmt.body,) if isinstance(stmt, _LOOPS) else ()


def statements(block: Block) -> Iterator[Stmt]:
    """Every statement at any depth, in source order."""
    pending = block[::-1]
    while pending:
        stmt = pending.pop()
        yield stmt
        if type(stmt) is If:
            pending += stmt.otherwise[::-1]
            pending += stmt.then[::-1]
        elif isinstance(stmt, _LOOPS):
            pending += stmt.body[::-1]


def all_blocks(block: Block) -> list[Block]:
    """The block itself, and then every block at any depth in it."""
    return [block, *(inner for stmt in statements(block) for inner in blocks(stmt))]


def edit_blocks(block: Block, edit: Callable[[Stmt], Block | None]) -> bool:
    """Replace each statement, innermost first, by what `edit` gives for it; None keeps it."""
    changed = False
    result: Block = []
    for stmt in block:
        for inner in blocks(stmt):
            changed |= edit_blocks(inner, edit)
        replacement = edit(stmt)
        changed |= replacement is not None
        result += [stmt] if replacement is None else replacement
    block[:] = result
    return changed


def assigned(stmt: Stmt) -> list[Variable]:
    """The variables that the statement itself sets; a callee's own writes are not among them."""
    if isinstance(stmt, DEFINITIONS):
        return [stmt.target]
    return [stmt.counter] if isinstance(stmt, For) else list(getattr(stmt, "results", ()))


def locals_read(node: Expr | Stmt) -> set[Local]:
    found, pending = set(), [node] if isinstance(node, Expr) else operands(node)
    for expr in pending:
        if type(expr) is Local:
            found.add(expr)
        else:
            pending += _OPERAND_READERS[type(expr)](expr)
    return found


def jumps_out(body: Block, kind: type[Break] | type[Continue]) -> bool:
    """Whether a loop's body has a `kind` statement that belongs to that loop."""
    return any(
        isinstance(stmt, kind)
        or (isinstance(stmt, If) and (jumps_out(stmt.then, kind) or jumps_out(stmt.otherwise, kind)))
        for stmt in body
    )


def fails(block: Block) -> bool:
    """Whether the block ends by stopping the program."""
    last = block[-1] if block else None
    return (
        last.function.never_returns if isinstance(last, Call) else isinstance(last, Primitive) and last.name == "abort"
    )


def falls_through(block: Block) -> bool:
    """Whether control can run off the end of the block."""
    for stmt in block:
        if type(stmt) is Assign:
            continue
        match stmt:
            case If():
                if not falls_through(stmt.then) and not falls_through(stmt.otherwise):
                    return False
            case Return() | Break() | Continue() | Primitive("abort") | Call(Function(never_returns=True)):
                return False
            case While(BoolNode(True)) if not jumps_out(stmt.body, Break):
                return False
    return True
