"""Look a string up in a constant table with `inString`, which takes no longer for a long table.

sum(seq(when(names[i]=key,i,0),i,1,3))      =>      intDiv(inString("<red>  <green><blue> ","<"&key&">")+6,7)
"""

from collections.abc import Callable

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, may_be_empty, reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned, rewrite
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.nodes import Builtin, Sequence, index_of

_MARKS = b"<>.[]{}|~^`@"
_MOST_ADDED = 260  # bytes


def use_string_searches(context: Context) -> None:
    changing = context.changing()

    values: dict[ir.Expr, list[ir.Expr | None]] = {p: [None] for f in context.program.functions for p in f.parameters}
    for _, stmt in context.everything():
        for target in assigned(stmt):
            values.setdefault(target, []).append(stmt.value if isinstance(stmt, ir.Assign) else None)

    def is_one_character(text: ir.Expr) -> bool:
        sources = values.get(text, [None]) if isinstance(text, ir.Local) else [text]
        return all(value and type_of(value) == ir.StrType(1) and not may_be_empty(value) for value in sources)

    def change(expr: ir.Expr) -> ir.Expr:
        match expr:
            case Builtin("sum", (Sequence() as places,)):
                return _as_search(places, changing, is_one_character) or expr
        return expr

    columns = (column for table in context.program.tables for column in table.columns)
    context.change_readers({c for c in columns if isinstance(c.type, ir.StrType)}, lambda expr: rewrite(expr, change))


def _as_search(places: Sequence, changing: set[Place], is_one_character: Callable[[ir.Expr], bool]) -> ir.Expr | None:
    """The sum of the sequence, if it holds the place of the one row that equals a key, and zeros."""
    match places.value:
        case ir.Select(ir.Compare(ir.Relation.EQ, ir.Load(ref, column), key), place, ir.Int(0)):
            words = [word for word in column.initial if isinstance(word, bytes)]
        case _:
            return None
    first, last, index = linear(places.first), linear(places.last), linear(index_of(ref))
    offset = index.plus(linear(places.counter), -1)
    if column in changing or not words or len(set(words)) < column.table.rows or places.counter in reads(key):
        return None
    if offset.terms or first.terms or last.terms or linear(place) != index or places.step != 1:
        return None
    if (first.constant + offset.constant, last.constant + offset.constant) != (1, len(words)):
        return None
    longest = max(map(len, words))
    length = build.text(ir.TextOp.LENGTH, key)
    if {len(word) for word in words} == {1}:
        found: ir.Expr = Builtin("inString", (ir.Str(b"".join(words)), key), ir.IntType(0, max(len(words), 1)))
        if is_one_character(key):
            return found
        return build.select(build.compare(ir.Relation.EQ, length, build.ONE), found, build.ZERO)
    marks = [bytes([mark]) for mark in _MARKS if not any(mark in word for word in words)]
    width = longest + 2
    if len(marks) < 3 or width * len(words) > _MOST_ADDED:
        return None
    opening, closing, filler = marks[:3]
    table = ir.Str(b"".join((opening + word + closing).ljust(width, filler) for word in words))
    start = Builtin("inString", (table, build.concatenate(ir.Str(opening), key, ir.Str(closing))), ir.IntType(0, 999))
    found = ir.Binary(ir.Op.FLOOR_DIV, build.add(start, ir.Int(width - 1)), ir.Int(width))
    return build.select(
        build.compare(ir.Relation.LE, length, ir.Int(longest)), found, build.ZERO
    )  # or it might span two
