"""Truth, equality, order, identity and `in`."""

import ast
import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from types import FunctionType
from typing import Final

from ti92kit.compiler.frontend import calls, conversions, kinds, loops, records
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import item_at, kind_of, length_of, number, realise, tuple_items
from ti92kit.compiler.frontend.kinds import ListKind, ObjectKind, RecordKind, StrKind
from ti92kit.compiler.frontend.objects import Null
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import NOTHING, Known, Operand, Value, int_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Relation

_RELATIONS: Final[dict[type[ast.cmpop], Relation]] = {
    ast.Eq: Relation.EQ,
    ast.NotEq: Relation.NE,
    ast.Lt: Relation.LT,
    ast.LtE: Relation.LE,
    ast.Gt: Relation.GT,
    ast.GtE: Relation.GE,
}
_SPECIAL_METHODS: Final = {Relation.LT: "__lt__", Relation.LE: "__le__", Relation.GT: "__gt__", Relation.GE: "__ge__"}
_LONGEST_CHAIN: Final = 8
Test = Callable[[], Expr]


def all_of(fb: Builder, tests: Sequence[Test]) -> Expr:
    """Short-circuit `and`, over tests that may emit statements."""
    return _chain(fb, tests, build.TRUE)


def any_of(fb: Builder, tests: Sequence[Test]) -> Expr:
    return _chain(fb, tests, build.FALSE)


def _chain(fb: Builder, tests: Sequence[Test], neutral: ir.Bool) -> Expr:
    result: Expr = neutral
    for count, test in enumerate(tests):
        if result == neutral:
            result = test()
            continue
        if isinstance(result, ir.Bool):
            break
        before = fb.scope.snapshot()
        with fb.nested() as work:
            answer = test()
        fb.scope.resume(before + fb.scope.snapshot())
        if work or count % (4 * _LONGEST_CHAIN) == 0:
            result = fb.variable(ir.BOOL, result)
            with fb.when(result if neutral.value else build.negate(result)):
                fb.block += work
                fb.emit(ir.Assign, result, answer)
        else:
            result = (build.both if neutral.value else build.either)(result, answer)
    return result


def truth(fb: Builder, operand: Operand) -> Expr:
    if isinstance(operand, Known) and isinstance(operand.value, int | str | tuple | bytes | None):
        return ir.Bool(bool(operand.value))
    value = realise(fb, operand)
    match value.kind:
        case kinds.BOOL:
            return value.expr
        case kinds.IntKind():
            return build.compare(Relation.NE, value.expr, build.ZERO)
        case StrKind():
            return build.compare(Relation.NE, value.expr, ir.Str(b""))
        case ListKind(optional=True) | RecordKind(optional=True):
            inner = Value(kinds.required(value.kind), value.parts)
            return all_of(fb, [lambda: build.negate(_is_none(value)), lambda: truth(fb, inner)])
        case ListKind():
            return build.compare(Relation.NE, length_of(value), build.ZERO)
        case RecordKind(cls):
            if method := records.special_method(cls, "__bool__"):
                return _verdict(fb, method, value)
            method = records.special_method(cls, "__len__")
            return truth(fb, int_value(records.own_length(fb, method, value))) if method else build.TRUE
        case kinds.TupleKind(items):
            return ir.Bool(bool(items))
    return ir.Bool(value.kind != kinds.NONE)


def _verdict(fb: Builder, method: FunctionType, *operands: Value) -> Expr:
    """Python gives what a comparison's method returns as it is, and refuses anything but a bool from `__bool__`."""
    result = realise(fb, calls.call_with(fb, method, list(operands)))
    if result.kind != kinds.BOOL:
        raise Rejected(f"`{method.__qualname__}` returns {result.kind}", "make it return a bool")
    return result.expr


def _is_none(value: Value) -> Expr:
    if isinstance(value.kind, ObjectKind):
        return ir.Compare(Relation.EQ, value.expr, Null())
    return ir.Bool(value.kind == kinds.NONE)


def compare(fb: Builder, op: ast.cmpop, left: Operand, right: Operand) -> Expr:
    if isinstance(op, ast.In | ast.NotIn | ast.Is | ast.IsNot):
        found = contains(fb, right, left) if isinstance(op, ast.In | ast.NotIn) else _identical(fb, left, right)
        return build.negate(found) if isinstance(op, ast.NotIn | ast.IsNot) else found
    return relate(fb, _RELATIONS[type(op)], left, right)


def _identical(fb: Builder, left: Operand, right: Operand) -> Expr:
    if isinstance(left, Known) and isinstance(right, Known) and None in (left.value, right.value):
        return ir.Bool(left.value is right.value)
    a, b = realise(fb, left), realise(fb, right)
    if kinds.NONE in (a.kind, b.kind):
        return _is_none(a if b.kind == kinds.NONE else b)
    if kinds.required(a.kind) == kinds.required(b.kind):
        match a.kind:
            case RecordKind(cls):
                return _same_record(fb, cls, a, b)
            case kinds.BOOL | kinds.IntKind(enum=type()) | ListKind(frozen=False):
                return build.compare(Relation.EQ, a.expr, b.expr)
    raise Rejected(f"`is` cannot compare {a.kind} with {b.kind}", "write `==`")


def _same_record(fb: Builder, cls: type, a: Value, b: Value) -> Expr:
    fb.program.value_records.distinct.add(cls)
    return build.compare(Relation.EQ, a.expr, b.expr)


def relate(fb: Builder, relation: Relation, left: Operand, right: Operand) -> Expr:
    if isinstance(left, Known) and isinstance(right, Known):
        if all(isinstance(side.value, int) for side in (left, right)) or type(left.value) is type(right.value) is str:
            return ir.Bool(build.RELATIONS[relation](left.value, right.value))
    if conversions.is_tuple(left) and conversions.is_tuple(right):
        if isinstance(getattr(left, "value", None), bytes) != isinstance(getattr(right, "value", None), bytes):
            raise Rejected("bytes are never equal to a tuple", "compare their items")
        return _relate_items(fb, relation, *map(tuple_items, records.before_methods(fb, [left, right])))
    a, b = realise(fb, left), realise(fb, right)
    conversions.note_meeting(fb, a.kind, b.kind)
    is_order = relation not in (Relation.EQ, Relation.NE)
    if a.kind == b.kind == kinds.BOOL and not is_order:
        return build.compare(relation, a.expr, b.expr)
    if kinds.is_number(a.kind) and kinds.is_number(b.kind):
        return build.compare(relation, number(fb, a), number(fb, b))
    if isinstance(a.kind, StrKind) and isinstance(b.kind, StrKind):
        return build.compare(relation, a.expr, b.expr)
    if not is_order and (answer := _ask_records(fb, relation, a, b)):
        return answer
    if not is_order:
        same = _equal(fb, a, b)
        return same if relation is Relation.EQ else build.negate(same)
    a, b = (fb.keep_value(conversions.present(fb, side)) for side in (a, b))
    if isinstance(a.kind, ListKind) and isinstance(b.kind, ListKind) and a.kind.frozen == b.kind.frozen:
        return _order_lists(fb, relation, a, b)
    if isinstance(a.kind, RecordKind) and a.kind == b.kind:
        for tried, pair in ((relation, [a, b]), (build.MIRRORED[relation], [b, a])):
            if method := records.special_method(a.kind.cls, _SPECIAL_METHODS[tried]):
                return _verdict(fb, method, *pair)
        if vars(a.kind.cls)["__dataclass_params__"].order:
            return _relate_items(fb, relation, _compared_fields(fb, a), _compared_fields(fb, b))
    raise Rejected(f"{a.kind} and {b.kind} have no order", "compare numbers, strings, or tuples or lists of them")


def _ask_records(fb: Builder, relation: Relation, a: Value, b: Value) -> Expr | None:
    """`==` or `!=` by a class's own method. The left side is asked, or the right if the left is None."""
    classes = {
        side.kind.cls if isinstance(side.kind, RecordKind) else None for side in (a, b) if side.kind != kinds.NONE
    }
    if len(classes) != 1 or (cls := classes.pop()) is None:
        return None
    direct = records.special_method(cls, "__eq__" if relation is Relation.EQ else "__ne__")
    method = direct or records.special_method(cls, "__eq__")
    if method is None:
        return None

    def ask(mine: Value, other: Value, otherwise: Test) -> Expr:
        if mine.kind == kinds.NONE:
            return otherwise()
        result = fb.variable(ir.BOOL)
        with fb.nested() as present:
            verdict = _verdict(fb, method, Value(kinds.required(mine.kind), mine.parts), other)
            fb.emit(ir.Assign, result, verdict if direct else build.negate(verdict))
        with fb.nested() as absent:
            fb.emit(ir.Assign, result, otherwise() if getattr(mine.kind, "optional", False) else build.FALSE)
        fb.branch(_is_none(mine) if getattr(mine.kind, "optional", False) else build.FALSE, absent, present)
        return result

    a, b = fb.keep_value(a), fb.keep_value(b)
    return ask(a, b, lambda: ask(b, NOTHING, lambda: ir.Bool(relation is Relation.EQ)))


def _order_lists(fb: Builder, relation: Relation, a: Value, b: Value) -> Expr:
    """The first items that differ decide; failing those, the lengths do."""
    result = fb.variable(ir.BOOL, build.compare(relation, length_of(a), length_of(b)))
    if kinds.UNKNOWN not in (item_at(a, build.ZERO).kind, item_at(b, build.ZERO).kind):
        with fb.counting(build.ZERO, build.binary(ir.Op.MIN, length_of(a), length_of(b))) as index:
            with fb.when(build.negate(same_item(fb, item_at(a, index), item_at(b, index)))):
                fb.emit(ir.Assign, result, relate(fb, relation, item_at(a, index), item_at(b, index)))
                fb.emit(ir.Break)
    return result


def _relate_items(fb: Builder, relation: Relation, left: list[Operand], right: list[Operand]) -> Expr:
    pairs = list(zip(left, right, strict=False))
    if relation in (Relation.EQ, Relation.NE):
        tests = [partial(same_item, fb, a, b) for a, b in pairs]
        same = all_of(fb, tests) if len(left) == len(right) else build.FALSE
        return same if relation is Relation.EQ else build.negate(same)
    if not pairs:
        return ir.Bool(build.RELATIONS[relation](len(left), len(right)))
    if any(_has_own_equality(kind_of(fb, item)) for item in pairs[0]):  # which need not agree with its order
        same = fb.keep(same_item(fb, *pairs[0]))
        tied: list[Test] = [lambda: same, partial(_relate_items, fb, relation, left[1:], right[1:])]
        differing: list[Test] = [lambda: build.negate(same), partial(relate, fb, relation, *pairs[0])]
        return any_of(fb, [partial(all_of, fb, tied), partial(all_of, fb, differing)])
    if len(left) == len(right) == 1:
        return relate(fb, relation, *pairs[0])
    strict = Relation.LT if relation in (Relation.LT, Relation.LE) else Relation.GT
    tied = [partial(same_item, fb, *pairs[0]), partial(_relate_items, fb, relation, left[1:], right[1:])]
    return any_of(fb, [partial(relate, fb, strict, *pairs[0]), partial(all_of, fb, tied)])


def _has_own_equality(kind: kinds.Kind) -> bool:
    return any(
        isinstance(leaf, RecordKind) and records.special_method(leaf.cls, "__eq__") for leaf in kinds.leaves(kind)
    )


def _compared_fields(fb: Builder, record: Value) -> list[Operand]:
    assert isinstance(record.kind, RecordKind)
    return [records.field_of(fb, record, f.name) for f in dataclasses.fields(record.kind.cls) if f.compare]


def _equal(fb: Builder, a: Value, b: Value) -> Expr:
    if kinds.NONE in (a.kind, b.kind):
        return _is_none(a if b.kind == kinds.NONE else b)
    if a.kind == b.kind == kinds.PICTURE:
        return build.compare(Relation.EQ, a.expr, b.expr)
    a, b = fb.keep_value(a), fb.keep_value(b)
    for maybe, other in ((a, b), (b, a)):
        if isinstance(maybe.kind, ObjectKind) and maybe.kind.optional:
            result = fb.variable(ir.BOOL, _is_none(other))
            with fb.when(build.negate(_is_none(maybe))):
                fb.emit(ir.Assign, result, _equal(fb, Value(kinds.required(maybe.kind), maybe.parts), other))
            return result
    match a.kind, b.kind:
        case ListKind(frozen=x), ListKind(frozen=y) if x == y:
            same = fb.variable(ir.BOOL, build.compare(Relation.EQ, length_of(a), length_of(b)))
            if kinds.UNKNOWN in (a.kind.item, b.kind.item):
                return same
            with fb.when(same), fb.counting(build.ZERO, length_of(a)) as index:
                with fb.when(build.negate(same_item(fb, item_at(a, index), item_at(b, index)))):
                    fb.emit(ir.Assign, same, build.FALSE)
                    fb.emit(ir.Break)
            return same
        case (ListKind(frozen=True), kinds.TupleKind()) | (kinds.TupleKind(), ListKind(frozen=True)):
            table, items = (a, b.items()) if isinstance(a.kind, ListKind) else (b, a.items())
            tests = [partial(same_item, fb, item_at(table, ir.Int(i)), item) for i, item in enumerate(items)]
            return all_of(fb, [partial(build.compare, Relation.EQ, length_of(table), ir.Int(len(items))), *tests])
        case RecordKind(cls), RecordKind() if a.kind == b.kind:
            if "__eq__" not in vars(cls):
                return _same_record(fb, cls, a, b)
            fields = _compared_fields(fb, a), _compared_fields(fb, b)
            if records.contains_itself(fb.statics, a.kind):
                raise Rejected(
                    f"{a.kind} refers to its own type, so `==` might not end", "write `is`, or compare fields"
                )
            return _relate_items(fb, Relation.EQ, *fields)
    hint = "compare values of one type; `ord` gives a character's code, and `chr` the character"
    raise Rejected(f"{a.kind} is never equal to {b.kind}", hint)


def same_item(fb: Builder, item: Operand, sought: Operand) -> Expr:
    """As containers compare: an object counts as itself, whatever its `__eq__` says."""
    kind = kind_of(fb, item)
    if kind == kinds.UNKNOWN:  # of a list that is always empty
        return build.FALSE
    tests: list[Test] = [partial(relate, fb, Relation.EQ, item, sought)]
    if isinstance(kind, RecordKind) and records.special_method(kind.cls, "__eq__"):
        tests.insert(0, partial(_identical, fb, item, sought))
    return any_of(fb, tests)


def contains(fb: Builder, container: Operand, sought: Operand) -> Expr:
    if isinstance(container, loops.Range):
        return _in_range(fb, container, fb.reuse(number(fb, sought)))
    if method := records.method_for(fb, container, "__contains__"):
        return truth(fb, calls.call_with(fb, method, [container, sought]))
    if not conversions.is_tuple(container) and isinstance(kind_of(fb, container), StrKind):
        position = build.text(ir.TextOp.FIND, conversions.string(fb, container), conversions.string(fb, sought))
        return build.compare(Relation.GE, position, build.ZERO)
    wanted = realise(fb, sought)
    wanted = Value(wanted.kind, tuple(map(fb.reuse, wanted.parts)))
    if conversions.is_tuple(container):
        items = tuple_items(records.before_methods(fb, [container, wanted])[0])
        if len(items) <= _LONGEST_CHAIN or isinstance(container, Value):
            return any_of(fb, [partial(same_item, fb, item, wanted) for item in items])
    return walk_contains(fb, loops.walk_of(fb, container), wanted)


def walk_contains(fb: Builder, walk: "loops.Walk", wanted: Value) -> Expr:
    found = fb.variable(ir.BOOL, build.FALSE)
    with loops.walking(fb, walk) as item, fb.when(same_item(fb, item, wanted)):
        fb.emit(ir.Assign, found, build.TRUE)
        fb.emit(ir.Break)
    return found


def _in_range(fb: Builder, span: "loops.Range", value: Expr) -> Expr:
    if span.step == build.ONE:
        return build.both(build.compare(Relation.GE, value, span.start), build.compare(Relation.LT, value, span.stop))
    step = fb.reuse(span.step)
    rising = build.both(build.compare(Relation.GE, value, span.start), build.compare(Relation.LT, value, span.stop))
    falling = build.both(build.compare(Relation.LE, value, span.start), build.compare(Relation.GT, value, span.stop))
    inside = build.select(build.compare(Relation.GT, step, build.ZERO), rising, falling)
    remainders = (int_value(build.binary(ir.Op.MOD, side, step)) for side in (value, span.start))
    return build.both(inside, relate(fb, Relation.EQ, *remainders))
