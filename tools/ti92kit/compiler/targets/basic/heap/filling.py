"""Append a whole `seq` in place of one item on each turn of a loop.

{}→squares
For i,1,n                            =>      seq(i*i,i,1,n)→squares
  i*i→squares[dim(squares)+1]
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, reads, statement_reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.regions import ITEMS, LENGTHS
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import blocks, edit_blocks, expressions
from ti92kit.compiler.optimise.algebra import substitute
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.loop_bodies import without_temporaries
from ti92kit.compiler.targets.basic.nodes import (
    Address,
    Builtin,
    Contents,
    ListType,
    NewList,
    Refill,
    Replace,
    Sequence,
    Updated,
    display,
)

_FARTHEST = 4  # statements between the making of an empty list and the loop that fills it


def fill_at_once(context: Context) -> None:
    for function in context.program.functions:
        edit_blocks(function.body, _receive_at_once)
        if _block(function.body, Liveness(function)):
            context.untidy.add(function)


def _receive_at_once(loop: ir.Stmt) -> ir.Block | None:
    """Take all the ints that a loop would take from a `@native` routine, and let it read them from a list."""
    match loop:
        case ir.For(counter, ir.Int(0), stop, ir.Int(1), [ir.Primitive("receive_int", _, [item]), other]):
            if not isinstance(other, ir.Assign | heap.Append):
                return None
            items, count, at = ir.Local("items", ListType()), build.binary(ir.Op.MAX, stop, build.ZERO), loop.location
            value = Builtin("[]", (items, build.add(counter, build.ONE)), item.type)
            loop.body[0] = ir.Assign(item, value, location=at)
            return [ir.Primitive("receive_list", [count], [items], location=at), loop]
    return None


def _block(block: ir.Block, liveness: Liveness) -> bool:
    changed = False
    pending, block[:] = block[::-1], []
    while pending:
        stmt = pending.pop()
        for inner in blocks(stmt):
            changed |= _block(inner, liveness)
        found = _appended(stmt, block, liveness)
        if not found or not isinstance(stmt, ir.For):
            block.append(stmt)
            continue
        changed, (vector, items), at = True, found, stmt.location
        filling: ir.Stmt
        if bounds(_turns(stmt)).low < 0:
            items = build.select(build.compare(ir.Relation.GT, _turns(stmt), build.ZERO), items, display([]))
        made = _take_making(block, vector, items)
        if isinstance(made, Refill):
            filling = Refill(vector, items, made.regions, location=at)
        elif made:
            is_own = isinstance(made, ir.Assign)
            filling = ir.Assign(made.target, items, location=at) if is_own else NewList(made.target, items, location=at)
        elif isinstance(vector, ir.Local | ir.Global) and isinstance(vector.type, ListType):
            filling = ir.Assign(vector, Builtin("augment", (vector, items), ListType()), location=at)
        elif isinstance(vector, Address):
            filling = Refill(vector, Builtin("augment", (Contents(vector), items), ListType()), (LENGTHS,), location=at)
        else:
            filling = Replace(vector, heap.Length(vector), build.ZERO, items, location=at)
        block.append(filling)
    return changed


def _appended(loop: ir.Stmt, before: ir.Block, liveness: Liveness) -> tuple[ir.Expr, ir.Expr] | None:
    """The list or the reference that the loop appends to, and all that it appends."""
    if not isinstance(loop, ir.For) or not isinstance(loop.step, ir.Int):
        return None
    vector: ir.Expr
    match body := without_temporaries(loop, liveness):
        case [heap.Append(vector, value)]:
            is_fresh = any(isinstance(stmt, heap.NewVector) and stmt.target is vector for stmt in before[-1:])
            if vector in reads(value) or not (is_fresh or reads(value).isdisjoint((ITEMS, LENGTHS))):
                return None  # it might read what it has appended
        case [ir.Assign(vector, Updated(items, index, value))] if items is vector and _is_next(index, vector):
            pass
        case [ir.Assign(vector, Builtin("augment", (items, Builtin("{}", (value,)))))] if items is vector:
            pass
        case _:
            return None
    is_own = isinstance(body[0], ir.Assign)
    if loop.counter in reads(vector) or any(isinstance(part, Sequence) for part in expressions(value)):
        return None
    if not is_own and not isinstance(vector, (ir.Local, ir.Global, *CONSTANTS)):
        return None
    if is_own and vector in reads(value):
        return None
    shift = int(any(linear(part) == Linear({loop.counter: 1}, 1) for part in expressions(value)))
    counter, span = ir.Local("i", ir.INT), bounds(loop.counter)
    element = substitute(value, {loop.counter: build.within(build.subtract(counter, ir.Int(shift)), span)})
    sign = 1 if loop.step.value > 0 else -1
    first, last = build.add(loop.start, ir.Int(shift)), build.subtract(loop.stop, ir.Int(sign - shift))
    if loop.step.value != sign and not (isinstance(first, ir.Int) and isinstance(last, ir.Int)):
        return None
    may_be_empty = bounds(_turns(loop)).low == 0
    return vector, Builtin(
        "()", (Sequence(element, counter, first, last, loop.step.value, type_of(value), may_be_empty),), ListType()
    )


def _is_next(index: ir.Expr, items: ir.Expr) -> bool:
    return linear(index) == Linear({Builtin("dim", (items,), heap.LENGTH): 1}, 1)


def _take_making(block: ir.Block, vector: ir.Expr, items: ir.Expr) -> ir.Assign | heap.NewVector | Refill | None:
    """Remove the statement that made the vector, if it is still empty and nothing has looked at it."""
    for stmt in block[: -_FARTHEST - 1 : -1]:
        match stmt:
            case ir.Assign(target, Builtin("{}", ())) | heap.NewVector(target, []) if target is vector:
                if target in reads(items):
                    return None
                block.remove(stmt)
                return stmt
            case Refill(reference, Builtin("{}", ())) if reference == vector and LENGTHS not in reads(items):
                block.remove(stmt)
                return stmt
            case ir.Assign(target) if target is not vector and statement_reads(stmt).isdisjoint((vector, LENGTHS)):
                pass
            case _:
                return None
    return None


def _turns(loop: ir.For) -> ir.Expr:
    """Above 0 if there are any. Their number, if the step is 1 or -1."""
    low, high = (loop.start, loop.stop) if bounds(loop.step).low > 0 else (loop.stop, loop.start)
    return linear(high).plus(linear(low), -1).expression()
