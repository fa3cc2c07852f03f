"""Say the same in fewer words, by what the calculator's own functions allow.

when(i=0,7,when(i=1,20,41))                  {7,20,41}[i+1]
when(t≠"",mid(t,2),"")                =>     mid(t,2)
left("    ",max(4-dim(t),0))                 mid("    ",dim(t)+1)
"""

from dataclasses import replace

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, may_be_empty, reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import Float, FloatOp, Real
from ti92kit.compiler.ir.intervals import progression
from ti92kit.compiler.ir.nodes import Expr, Relation, TextOp
from ti92kit.compiler.ir.typing import bounds, join, type_of
from ti92kit.compiler.ir.walk import edit_blocks, expressions, map_operands, replace_operands, rewrite, statements
from ti92kit.compiler.optimise.algebra import simplify, substitute
from ti92kit.compiler.targets.basic.elementwise import as_list_arithmetic
from ti92kit.compiler.targets.basic.linear import linear, zero_at
from ti92kit.compiler.targets.basic.nodes import Builtin, ListType, Sequence, Updated, display

_FEWEST_CHOICES = 3
_LONGEST_RUN = 40  # characters that are written out, for `left` or `mid` to cut, where a string is repeated
_MEANS_SOME = {Relation.GT: True, Relation.NE: True, Relation.LE: False, Relation.EQ: False}  # of a count and 0
_FEWEST_ELEMENTS = 999  # that a list may have, on any model
_EMPTY = ir.Str(b"")
_LARGEST_DOUBLE = Float(1.7976931348623e308)


def tabulate_choices(context: Context) -> None:
    """Before variables are counted from 1, which an index may ask for."""

    def change(expr: Expr) -> Expr:
        return (_tabulated(expr) if isinstance(expr, ir.Select) else None) or map_operands(expr, change)

    for _, stmt in context.everything():
        replace_operands(stmt, change)


def _tabulated(choice: ir.Select) -> Expr | None:
    match choice.condition:
        case ir.Compare(Relation.EQ, number, ir.Int(first)) if bounds(number).low == first:
            values: list[Expr] = []
        case _:
            return None
    rest: Expr = choice
    while isinstance(rest, ir.Select) and isinstance(test := rest.condition, ir.Compare):
        if (test.relation, bare(test.left), test.right) != (Relation.EQ, bare(number), ir.Int(first + len(values))):
            return None
        values.append(bare(rest.if_true))
        rest = bare(rest.if_false)
    values.append(rest)
    if len(values) < _FEWEST_CHOICES or bounds(number).high >= first + len(values):
        return None
    if line := progression([value.value if isinstance(value, ir.Int) else None for value in values]):
        return linear(ir.Int(line[0] - line[1] * first)).plus(linear(number), line[1]).expression()
    index = build.add(number, ir.Int(1 - first))
    are_constant = all(isinstance(value, CONSTANTS) for value in values)
    return Builtin("[]", (display(values), index), type_of(choice)) if are_constant else None


def written_run(unit: bytes, times: Expr) -> Expr | None:
    """`unit` repeated, if it is short enough to be cut from a literal. `times` may be negative."""
    span = bounds(times)
    if not 0 <= len(unit) * span.high <= _LONGEST_RUN:
        return None
    run, count = ir.Str(unit * span.high), build.multiply(times, ir.Int(len(unit)))
    if span.low >= 0:
        return Builtin("left", (run, count), type_of(run))
    start = Linear({}, len(run.value) + 1).plus(linear(count), -1).expression()
    return Builtin("mid", (run, start), type_of(run))


def take_shortcuts(function: ir.Function) -> None:
    for stmt in statements(function.body):
        replace_operands(stmt, lambda expr: rewrite(expr, _shorter))
    edit_blocks(function.body, _statement)


def _shorter(expr: Expr) -> Expr:
    match expr:
        case ir.Select(
            ir.Compare(Relation.NE, text, ir.Str(b"")), ir.Text(TextOp.SUBSTRING, parts), ir.Str(b"")
        ) | ir.Select(ir.Compare(Relation.EQ, text, ir.Str(b"")), ir.Str(b""), ir.Text(TextOp.SUBSTRING, parts)):
            whole, start, count = parts
            to_the_end = linear(count).plus(linear(start)) == linear(build.text(TextOp.LENGTH, text))
            if whole == text and isinstance(start, ir.Int) and to_the_end:
                return Builtin("mid", (text, ir.Int(start.value + 1)), type_of(text)) if start.value else text
        case ir.Text(TextOp.SUBSTRING, (text, _, ir.Int(1))) if type_of(text) == ir.StrType(1):
            return text
        case ir.Compare(Relation.GE | Relation.LT as relation, ir.Text(TextOp.FIND, (_, part) as args), ir.Int(0)):
            if may_be_empty(part):
                is_in = ir.Or(ir.Compare(Relation.EQ, part, _EMPTY), _is_found(args))
                return is_in if relation is Relation.GE else ir.Not(is_in)
        case ir.Compare(Relation.EQ, ir.Text(TextOp.CODE_AT, (text, place)), ir.Int(code)) if (
            ord(" ") <= code <= ord("~")
        ):
            return ir.Compare(Relation.EQ, ir.Text(TextOp.SUBSTRING, (text, place, build.ONE)), ir.Str(bytes([code])))
        case ir.Select(ir.Overflows(ir.Op.MUL), wide, _):  # the way for a large product does for a small one too
            if any(isinstance(part, Builtin) and part.name == "*" for part in expressions(wide)):
                return wide
        case ir.Or(ir.Compare(Relation.LT, number, limit), above) if above == ir.Compare(Relation.GT, number, limit):
            return ir.Compare(Relation.NE, number, limit)
        case ir.Text(TextOp.SUBSTRING | TextOp.CODE_AT as op, (ir.Str(table), start, *count)):
            end = bounds(start).high + (bounds(count[0]).high if count else 1)
            return ir.Text(op, (ir.Str(table[:end]), start, *count)) if 0 < end < len(table) else expr
        case Real(FloatOp.ADD, (Float(0.0), number)) if not isinstance(number, Builtin):  # a sum of none is exact
            return number
        case ir.Compare(relation, number, limit) if limit == _LARGEST_DOUBLE:
            return ir.Compare(relation, number, Builtin("2^1024", (), ir.FLOAT))
        case Builtin("augment", (items, Builtin("{}", ()))) | Builtin("augment", (Builtin("{}", ()), items)):
            return items
        case Builtin("augment", (Builtin("{}", first), Builtin("{}", second))):
            return display([*first, *second])
        case Builtin("augment", (Builtin("augment", (items, Builtin("{}", first))), Builtin("{}", second))):
            return replace(expr, args=(items, display([*first, *second])))
        case ir.Binary(ir.Op.MIN | ir.Op.MAX, item, rest) | Builtin("min" | "max", (item, rest)):
            return (
                _from_the_first(expr.op.value if isinstance(expr, ir.Binary) else expr.name, item, bare(rest)) or expr
            )
        case ir.Compare(relation, count, ir.Int(0)) if relation in _MEANS_SOME and (found := _has_match(bare(count))):
            return found if _MEANS_SOME[relation] else build.negate(found)
        case Builtin("sum", (Sequence() as items,)):
            return _only_match(items) or expr
        case Builtin("dim", (Builtin("{}", values),)):
            return ir.Int(len(values))
    return expr


def _from_the_first(name: str, item: Expr, rest: Expr) -> Expr | None:
    """`max(t[1],max(mid(t,2,9)))` is `max(left(t,10))`."""
    match rest:
        case Builtin(inner, (Sequence(value, ir.Local() as counter, first, _, 1) as items,)) if inner == name:
            for start in (first, build.subtract(first, build.ONE)):
                if rewrite(item, bare) == substitute(rewrite(value, bare), {counter: start}):
                    whole = replace(items, value=rewrite(value, bare), first=start)
                    return Builtin(name, (whole,), join(type_of(item), rest.type))
    return None


def _has_match(count: Expr) -> Expr | None:
    """`sum(1-min(abs(t-k),1))>0` is `min(abs(t-k))=0`, which goes through the list three times and not five."""
    match count:
        case Builtin(
            "sum", (Sequence(ir.Select(ir.Compare(Relation.EQ, a, b), ir.Int(1), ir.Int(0)), step=1) as items,)
        ) if isinstance(type_of(a), ir.IntType):
            gaps = replace(items, value=ir.Abs(linear(a).plus(linear(b), -1).expression()), may_be_empty=False)
        case _:
            return None
    if as_list_arithmetic(gaps, _FEWEST_ELEMENTS) is None:
        return None
    found = ir.Compare(Relation.EQ, Builtin("min", (gaps,)), build.ZERO)
    return build.both(build.compare(Relation.GE, items.last, items.first), found) if items.may_be_empty else found


def _only_match(items: Sequence) -> Expr | None:
    """`sum(seq(when(i+2=k,i,0),i,1,9))` is `when(k≥3 and k≤11,k-2,0)`, as for a dict whose keys count up."""
    match items:
        case Sequence(ir.Select(ir.Compare(Relation.EQ, left, right), value, ir.Int(0)), ir.Local() as counter, step=1):
            if not isinstance(type_of(left), ir.IntType):
                return None
        case _:
            return None
    gap = linear(left).plus(linear(right), -1)
    place = zero_at(gap, counter)
    if place is None or not all(isinstance(term, ir.Local) for term in gap.terms):
        return None
    ends = build.compare(Relation.GE, place, items.first), build.compare(Relation.LE, place, items.last)
    return build.select(build.both(*map(simplify, ends)), substitute(value, {counter: place}), build.ZERO)


def _is_found(args: tuple[Expr, ...]) -> Expr:
    return ir.Compare(Relation.GE, ir.Text(TextOp.SEEK, args), build.ZERO)


def _statement(stmt: ir.Stmt) -> ir.Block | None:
    at = stmt.location
    match stmt:
        case ir.Assign(target, Updated(Builtin("{}", values), index, value)) if not (place := linear(index)).terms:
            if 1 <= place.constant <= len(values) + 1:
                whole = display([*values[: place.constant - 1], value, *values[place.constant :]])
                return [ir.Assign(target, whole, location=at)]
    match stmt:
        case ir.Assign(target, Updated(items, index, value)) if items is not target:
            copy = ir.Local(target.name, ListType()) if target in reads(index) | reads(value) else target
            steps: ir.Block = [ir.Assign(copy, part, location=at) for part in (items, Updated(copy, index, value))]
            return steps + [ir.Assign(target, copy, location=at)] * (copy is not target)
    return None
