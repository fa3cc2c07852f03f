"""Write a `Sequence` as arithmetic on lists, which is far faster than `seq`.

seq(2a[i]+b[i+1],i,1,9)      =>      2left(a,9)+mid(b,2,9)
"""

from ti92kit.compiler.analysis.measure import bare, reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build, floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import map_operands, rewrite
from ti92kit.compiler.targets.basic.bits import is_arithmetic
from ti92kit.compiler.targets.basic.linear import linear, offset_from
from ti92kit.compiler.targets.basic.nodes import Builtin, Contents, Rows, Sequence, index_of, length_of, settled_length
from ti92kit.compiler.targets.basic.safety import is_harmless

_ON_LISTS = frozenset(map(floats.FloatOp, ("add", "sub", "mul", "div", "negate", "fabs", "from_int", "sqrt")))


class _NotElementwise(Exception):
    pass


def _element(expr: ir.Expr) -> tuple[ir.Expr, ir.Expr] | None:
    """The list and the index, if this reads from a vector."""
    match expr:
        case Builtin("[]", (items, index)):
            return items, index
        case heap.Item(vector, index):
            return Contents(vector), index
    return None


def _works_on_lists(expr: ir.Expr) -> bool:
    if isinstance(expr, floats.Real):
        return expr.op in _ON_LISTS
    return isinstance(expr, ir.Abs) or (isinstance(expr, ir.Binary) and is_arithmetic(expr))


def _as_arithmetic(choice: ir.Select) -> ir.Expr | None:
    """Of a choice between ints by a comparison of ints. Both sides will be worked out for every element."""
    test, sides = choice.condition, (choice.if_true, choice.if_false)
    if not isinstance(test, ir.Compare) or not all(
        isinstance(type_of(part), ir.IntType) for part in (test.left, *sides)
    ):
        return None
    compared = set(map(bare, (test.left, test.right)))
    if not all(isinstance(side, ir.Int) or bare(side) in compared for side in sides):
        return None
    relation, left, right = test.relation, test.left, test.right
    if relation in (ir.Relation.LT, ir.Relation.LE):
        relation, left, right = build.MIRRORED[relation], right, left
    if relation in (ir.Relation.EQ, ir.Relation.GE):
        sides = sides[::-1]
        left, right = (right, left) if relation is ir.Relation.GE else (left, right)
    gap = linear(left).plus(linear(right), -1).expression()
    is_order = relation in (ir.Relation.GT, ir.Relation.GE)
    excess = build.binary(ir.Op.MAX, gap, build.ZERO) if is_order else build.absolute(gap)
    holds = build.binary(ir.Op.MIN, excess, build.ONE)
    difference = linear(rewrite(sides[0], bare)).plus(linear(rewrite(sides[1], bare)), -1).expression()
    return build.add(rewrite(sides[1], bare), build.multiply(holds, difference))


def _is_counted(items: ir.Expr, count: ir.Expr) -> bool:
    """If so the list exists, even where none of it is wanted."""
    return length_of(items) in linear(count).terms


def _run(items: ir.Expr, first: ir.Expr, count: ir.Expr) -> ir.Expr:
    if first != ir.Int(1):
        return Builtin("mid", (items, first, count))
    is_whole = linear(count) in (linear(length_of(items)), linear(settled_length(items)))
    return Builtin("()", (items,)) if is_whole else Builtin("left", (items, count))


def as_list_arithmetic(sequence: Sequence, longest: int) -> ir.Expr | None:
    counter, first = sequence.counter, linear(sequence.first)
    is_copy = (isinstance(sequence.value, ir.Load) or _element(sequence.value)) and counter in reads(sequence.value)
    is_float = sequence.type == ir.FLOAT and counter in reads(sequence.value)
    if not isinstance(sequence.type, ir.IntType) and not is_copy and not is_float:
        return None
    assert isinstance(counter, ir.Local)
    span = linear(sequence.last).plus(first, -1)
    if sequence.step != 1 and span.terms:
        return None
    count = Linear(span.terms, span.constant // sequence.step + 1).expression()

    def start(offset: Linear) -> ir.Expr:
        index = offset.plus(first)
        if sequence.may_be_empty and (index.terms or index.constant < 1):
            raise _NotElementwise
        return index.expression()

    def lift(expr: ir.Expr) -> ir.Expr:
        """A list if `expr` reads the counter, and otherwise `expr`."""
        if counter not in reads(expr):
            if sequence.may_be_empty and not is_harmless(expr, build.TRUE):
                raise _NotElementwise
            return expr
        form = linear(expr)
        if not any(counter in reads(term) for term in form.terms):
            raise _NotElementwise  # its lists cancel, and would leave a number
        if form != Linear({expr: 1}):
            return Linear({lift(term): factor for term, factor in form.terms.items()}, form.constant).expression()
        if isinstance(expr, ir.Load) and sequence.step == 1 and expr.column.table.rows <= longest:
            offset = offset_from(index_of(expr.ref), counter)
            if offset is not None:
                rows = Rows(start(offset), count, ir.RefType(expr.column.table))
                return ir.Load(rows, expr.column)
        elif (element := _element(expr)) and sequence.step == 1 and counter not in reads(element[0]):
            items, offset = element[0], offset_from(element[1], counter)
            if offset is not None and (not sequence.may_be_empty or _is_counted(items, count)):
                return _run(items, start(offset), count)
        elif isinstance(expr, ir.Select) and (arithmetic := _as_arithmetic(expr)):
            return lift(arithmetic)
        elif _works_on_lists(expr):
            return map_operands(expr, lift)
        raise _NotElementwise

    try:
        if counter not in reads(sequence.value):
            return ir.Binary(ir.Op.ADD, Builtin("newList", (count,)), lift(sequence.value))
        return lift(sequence.value)
    except _NotElementwise:
        return None
