"""Compute a repeated expression once, where that saves bytes.

If cost[mod(k,9)]>gold               cost[mod(k,9)]→t
  Return                      =>     If t>gold
gold-cost[mod(k,9)]→gold               Return
                                     gold-t→gold
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, Place, bare, reads, size
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import blocks, expressions, map_operands, operands, replace_operands
from ti92kit.compiler.targets.basic.nodes import Builtin, Contents, Fixed, ListType, Rows, Sequence, Updated
from ti92kit.compiler.targets.basic.text_functions import written_twice

_ASSIGNMENT = 6  # bytes, with the name in `Local`
_NEW_BLOCK = 11  # `Then` and `EndIf`, for an `If` that guarded a single statement
_SMALLEST = 5
_MOST_KNOWN = 64  # older expressions are forgotten, which keeps the pass linear
_SUMS = (ir.Op.ADD, ir.Op.SUB)  # these are regrouped with their neighbours, so naming them may add work
_PLAIN = (*CONSTANTS, ir.Local, ir.Global, ir.Within, ir.Advance, Contents, Fixed, Updated)


@dataclass(eq=False)
class _Repeat:
    expr: ir.Expr
    home: ir.Block
    overhead: int
    users: list[ir.Stmt] = field(default_factory=list)  # one for each use; the first surely evaluates it


def name_repeats(function: ir.Function, context: Context, length: Callable[[ir.Expr], int]) -> None:
    """`length` gives the bytes that an expression takes."""
    repeats: list[_Repeat] = []

    def visit(block: ir.Block, known: dict[ir.Expr, _Repeat], overhead: int) -> None:
        for stmt in block:
            # Nothing follows the last `If`, so a long `elif` chain is not searched again at each link.
            is_last_if = stmt is block[-1] and isinstance(stmt, ir.If)
            written = set() if is_last_if else context.deep_writes(stmt)
            if isinstance(stmt, ir.While):
                known = _without(known, written)
            for expr, surely in (
                pair for part in operands(stmt) for pair in _parts(part, not isinstance(stmt, ir.While))
            ):
                if surely and expr not in known:
                    known[expr] = _Repeat(expr, block, overhead)
                    repeats.append(known[expr])
                    if len(known) > _MOST_KNOWN:
                        del known[next(iter(known))]
                if repeat := known.get(expr):
                    repeat.users.append(stmt)
            before, known = known, _without(known, written)
            for inner in blocks(stmt):
                is_if = isinstance(stmt, ir.If)
                visit(inner, dict(before if is_if else known), _NEW_BLOCK * (is_if and len(inner) == 1))

    visit(function.body, {}, 0)
    taken: set[tuple[ir.Stmt, ir.Expr]] = set()  # parts of what has been named already
    for repeat in sorted((r for r in repeats if len(r.users) > 1), key=lambda r: -size(r.expr)):
        uses = 1 + sum((user, repeat.expr) not in taken for user in repeat.users[1:])
        if (repeat.users[0], repeat.expr) in taken or (uses - 1) * length(
            repeat.expr
        ) - uses <= _ASSIGNMENT + repeat.overhead:
            continue
        _name(repeat)
        taken.update((user, part) for user in repeat.users for part in expressions(repeat.expr))


def _without(known: dict[ir.Expr, _Repeat], written: set[Place]) -> dict[ir.Expr, _Repeat]:
    """`known`, less what the writes spoil. Copying a dict is much quicker than hashing its keys anew."""
    spoiled = [expr for expr in known if not written.isdisjoint(reads(expr))] if written else []
    kept = known.copy() if spoiled else known
    for expr in spoiled:
        del kept[expr]
    return kept


def _parts(expr: ir.Expr, surely: bool) -> Iterator[tuple[ir.Expr, bool]]:
    """The parts worth naming, each with whether it is evaluated whenever the statement is."""
    if size(expr) < _SMALLEST or isinstance(expr, Sequence | Rows):
        return
    is_list = isinstance(expr, Builtin) and isinstance(expr.type, ListType)  # which a store would copy
    if isinstance(expr, ir.Str):
        yield expr, True
    elif (
        not is_list
        and not isinstance(expr, _PLAIN)
        and not (isinstance(expr, ir.Binary) and (expr.op in _SUMS or expr.wraps))
    ):
        yield expr, surely
    if (twice := written_twice(expr)) and not isinstance(twice := bare(twice), _PLAIN):
        yield from [(twice, surely)] * (1 + (isinstance(twice, ir.Binary) and twice.op in _SUMS))
    is_choice = isinstance(expr, ir.Select | ir.And | ir.Or)
    for position, part in enumerate(operands(expr)):
        yield from _parts(part, surely and not (is_choice and position))


def _name(repeat: _Repeat) -> None:
    local, first, least = ir.Local("t", type_of(repeat.expr)), repeat.users[0], size(repeat.expr)

    def change(expr: ir.Expr) -> ir.Expr:
        if size(expr) < least or isinstance(expr, Sequence):
            return expr
        return local if expr == repeat.expr else map_operands(expr, change)

    for user in dict.fromkeys(repeat.users):
        replace_operands(user, change)
    repeat.home.insert(repeat.home.index(first), ir.Assign(local, repeat.expr, location=first.location))
