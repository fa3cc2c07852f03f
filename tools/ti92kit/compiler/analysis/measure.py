"""What an expression reads and how large it is, remembered, since every pass asks again."""

from collections.abc import Iterator, Mapping
from itertools import compress
from operator import is_not
from typing import TypeVar

from ti92kit.compiler.ir import floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import Region, regions_read
from ti92kit.compiler.ir.walk import operands, statements

Place = ir.Local | ir.Global | ir.Column | Region
Places = frozenset[Place]


class Constant(ir.Expr):
    """Base of a back end's own constants."""

    __slots__ = ()


CONSTANTS = (Constant, ir.Int, ir.Bool, ir.Str, ir.Row, floats.Float, heap.Null)

_Key = TypeVar("_Key")
_NOTHING: Places = frozenset()
_MOST_REMEMBERED = 60_000
_INFIX = (ir.Op.ADD, ir.Op.SUB, ir.Op.MUL)
# Sizes are roughly bytes of TI-BASIC, which rank machine code well enough too.
_EXPRESSION_SIZES = {ir.Within: 0, ir.Advance: 0, ir.Load: 3, ir.Compare: 1, ir.Select: 8, ir.Text: 7}
_STATEMENT_SIZES = {ir.Assign: 3, ir.Store: 6, ir.If: 9, ir.While: 14, ir.For: 14, ir.Primitive: 8}
_known: dict[int, tuple[ir.Expr, Places, int]] = {}  # holding the expression keeps its id unique


def reads(expr: ir.Expr) -> Places:
    return (_known.get(id(expr)) or _measure(expr))[1]


def size(expr: ir.Expr) -> int:
    return (_known.get(id(expr)) or _measure(expr))[2]


def differing(these: Mapping[_Key, object], those: Mapping[_Key, object]) -> Iterator[_Key]:
    """The keys of `these` whose very values `those` lacks. Each branch asks this of all locals, so no Python runs."""
    return compress(these, map(is_not, these.values(), map(those.get, these)))


def statement_reads(stmt: ir.Stmt) -> Places:
    """What the statement itself reads, apart from its blocks and its callee."""
    if type(stmt) is ir.Assign:
        return reads(stmt.value)
    if type(stmt) is ir.If:
        return reads(stmt.condition)
    return _NOTHING.union(*map(reads, operands(stmt)))


def statement_size(stmt: ir.Stmt) -> int:
    own = _STATEMENT_SIZES.get(type(stmt), 5)
    if isinstance(stmt, ir.Call):
        own += len(stmt.args) + 2 * len(stmt.results)
    return own + sum(map(size, operands(stmt)))


def block_size(block: ir.Block) -> int:
    return sum(map(statement_size, statements(block)))


def _measure(expr: ir.Expr) -> tuple[ir.Expr, Places, int]:
    found: Places = _NOTHING
    if isinstance(expr, ir.Local | ir.Global):
        found, total = frozenset((expr,)), 1
    elif isinstance(expr, ir.Int):
        total = len(str(expr.value))
    elif isinstance(expr, ir.Str):
        total = len(expr.value) + 2
    elif isinstance(expr, floats.Float):
        total = len(expr.spelling)
    elif isinstance(expr, ir.Row | heap.Null):
        total = 1
    else:
        infix = isinstance(expr, ir.Binary) and expr.op in _INFIX
        total = 1 if infix else _EXPRESSION_SIZES.get(type(expr), getattr(expr, "size", 5))
        # A back end's own nodes declare what they read beyond their operands.
        found = frozenset((expr.column,)) if isinstance(expr, ir.Load) else getattr(expr, "reads", _NOTHING)
        found = found.union(regions_read(expr))
        for part in operands(expr):
            _, more, part_size = _known.get(id(part)) or _measure(part)
            total += part_size
            if more:
                found = found | more if found else more
    if len(_known) > _MOST_REMEMBERED:
        _known.clear()
    entry = _known[id(expr)] = expr, found, total
    return entry


def bare(expr: ir.Expr) -> ir.Expr:
    while isinstance(expr, ir.Within):
        expr = expr.value
    return expr


def may_be_empty(text: ir.Expr) -> bool:
    match text:
        case ir.Str(characters):
            return not characters
        case ir.Text(ir.TextOp.CHARACTER) | ir.Text(ir.TextOp.SUBSTRING, (_, _, ir.Int(1))):
            return False
    return True
