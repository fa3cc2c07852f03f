"""Turn a `while` that only counts into a `for`, which both back ends do better.

while i < n:                 for j in range(i, n, 2):
    show(i)           =>         show(j)
    i += 2
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import bare, reads
from ti92kit.compiler.analysis.vector_changes import VectorChanges
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_block
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.nodes import Op, Relation
from ti92kit.compiler.ir.regions import LENGTHS
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import assigned, edit_blocks, expressions, jumps_out, replace_operands, statements
from ti92kit.compiler.optimise.algebra import substitute

# For each test of the counter against its limit: the direction of counting, and the stop's distance from the limit.
_DIRECTIONS = {Relation.LT: (1, 0), Relation.LE: (1, 1), Relation.GT: (-1, 0), Relation.GE: (-1, -1)}


def form_counted_loops(function: ir.Function, context: Context, resizes: VectorChanges | None = None) -> bool:
    """With `resizes`, a loop over one list may add to another."""
    offers = {loop: offer for loop in statements(function.body) if (offer := _counting(loop, context, resizes))}
    if not offers:
        return False
    after = Liveness(function).after

    def edit(loop: ir.Stmt) -> ir.Block | None:
        if loop not in offers or not isinstance(loop, ir.While) or offers[loop][0] in after[loop]:
            return None
        old, stop, step = offers[loop]
        counter = ir.Local(old.name, old.type)
        place = next(place for place, stmt in enumerate(loop.body) if old in assigned(stmt))
        stepped = build.within(build.add(counter, ir.Int(step)), bounds(old))
        for stmt in statements(loop.body[place + 1 :]):
            replace_operands(stmt, lambda expr: substitute(expr, {old: stepped}))
        body = copy_block(loop.body[:place] + loop.body[place + 1 :], {old: counter})
        return [ir.For(counter, old, stop, ir.Int(step), body, location=loop.location)]

    return edit_blocks(function.body, edit)


def _one_comparison(test: ir.Expr) -> ir.Compare | None:
    """`i < len(a) and i < len(b)`, as in a loop over `zip`, is `i < min(len(a), len(b))`."""
    match (_one_comparison(test.left), test.right) if isinstance(test, ir.And) else ():
        case ir.Compare(Relation.LT, counter, first), ir.Compare(Relation.LT, same, second):
            if bare(counter) is bare(same) and _is_size(second):
                return ir.Compare(Relation.LT, counter, build.binary(Op.MIN, first, second))
    return test if isinstance(test, ir.Compare) else None


def _is_size(expr: ir.Expr) -> bool:
    """Such a value may be worked out though the test before it has failed."""
    match bare(expr):
        case ir.Binary(Op.FLOOR_DIV, slots, ir.Int()):
            return _is_size(slots)
        case heap.Length(whole) | ir.Text(ir.TextOp.LENGTH, (whole,)):
            return isinstance(whole, ir.Local | ir.Global)
    return isinstance(expr, ir.Int)


def _counting(loop: ir.Stmt, context: Context, resizes: VectorChanges | None) -> tuple[ir.Local, ir.Expr, int] | None:
    """The counter, the stop and the step."""
    if not isinstance(loop, ir.While) or not (test := _one_comparison(loop.condition)):
        return None
    relation, left, right, body = test.relation, test.left, test.right, loop.body
    sides = bare(left), bare(right)
    places = range(len(body)) if context.program.heap else range(len(body))[-1:]  # there, iterators step first
    for place in places:
        match body[place]:
            case ir.Assign(ir.Local() as counter, value) if counter in sides:
                break
    else:
        return None
    if bare(right) is counter:
        relation, left, right = build.MIRRORED[relation], right, left
    rest = body[:place] + body[place + 1 :]
    match bare(value):
        case ir.Binary(Op.ADD | Op.SUB as op, base, ir.Int(amount), False) if bare(base) is counter is bare(left):
            step = amount if op is Op.ADD else -amount
        case _:
            return None
    direction, beyond = _DIRECTIONS.get(relation, (0, 0))
    stops = ir.IntType(bounds(right).low + beyond, bounds(right).high + beyond)
    if step * direction <= 0 or (intervals.limits() is ir.INT and not intervals.contains(ir.INT, stops)):
        return None
    if jumps_out(body[:place], ir.Continue) or any(counter in assigned(stmt) for stmt in statements(rest)):
        return None
    moving = context.deep_writes(loop) & set(reads(right))
    if resizes and LENGTHS in moving:
        resized = resizes.within(body)
        if not any(isinstance(e, heap.Length) and resizes.objects.of(e.vector) & resized for e in expressions(right)):
            moving.remove(LENGTHS)
    if moving:
        return None
    return counter, build.add(right, ir.Int(beyond)), step
