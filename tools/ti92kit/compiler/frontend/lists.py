"""Making lists, and their methods."""

import ast
from collections.abc import Callable
from typing import Final

from ti92kit.compiler.frontend import (
    assignment,
    calls,
    comparisons,
    conversions,
    expressions,
    faults,
    kinds,
    loops,
    sorting,
    strings,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import item_at, length_of, number, put_item, realise
from ti92kit.compiler.frontend.kinds import Kind, ListKind, ObjectKind, holds_objects
from ti92kit.compiler.frontend.objects import LENGTH, Capacity, Detach, Make, Purpose, Resize, Site, Swap, item_slots
from ti92kit.compiler.frontend.problems import Rejected, suggest
from ti92kit.compiler.frontend.values import NOTHING, Known, Operand, Value, int_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Int, Op, Relation

_LONGEST_WRITTEN_OUT: Final = 6


def expected_item(expected: Kind | None) -> Kind | None:
    return expected.item if isinstance(expected, ListKind) and not kinds.is_vague(expected.item) else None


def display(fb: Builder, node: ast.List, expected: Kind | None) -> Value:
    wanted = expected_item(expected)
    items = expressions.evaluate_all(fb, node.elts, [wanted] * len(node.elts))
    kind = ListKind(wanted or conversions.common_kind(fb, items))
    constants = [item.value for item in items if isinstance(item, Known) and not isinstance(item.value, bool)]
    if len(items) > _LONGEST_WRITTEN_OUT and len(constants) == len(items) and not holds_objects(kind.item):
        table = conversions.as_table(fb, Known(tuple(constants), ListKind(kind.item, frozen=True), fb.name_hint))
        return _filled(fb, kind, Int(len(items)), lambda i: item_at(table, i))
    return conversions.new_list(fb, items, kind)


def _filled(fb: Builder, kind: ListKind, count: Expr, item: Callable[[Expr], Operand]) -> Value:
    made, _ = fb.make(kind, count)
    with fb.counting(build.ZERO, count) as index:
        put_item(fb, made, index, item(index), Purpose.FILL)
    return made


def repeated(fb: Builder, node: ast.BinOp, expected: Kind | None) -> Value:
    """`[item] * count`, either way round."""
    pattern = node.left if isinstance(node.left, ast.List) else node.right
    assert isinstance(pattern, ast.List)
    wanted = expected_item(expected)
    if pattern is node.left:
        *items, times = expressions.evaluate_all(fb, [*pattern.elts, node.right], [wanted] * len(pattern.elts))
    else:
        times, *items = expressions.evaluate_all(fb, [node.left, *pattern.elts], [None] + [wanted] * len(pattern.elts))
    if any(holds_objects(conversions.kind_of(fb, item)) for item in items):
        hint = f"write `[{ast.unparse(pattern.elts[0])} for _ in range(n)]`, which makes a new one each time"
        raise Rejected("`*` would put one and the same object in every place", hint)
    kind = ListKind(wanted or conversions.common_kind(fb, items))
    values = [fb.keep_value(conversions.convert(fb, item, kind.item)) for item in items]
    count = fb.reuse(build.multiply(build.binary(Op.MAX, number(fb, times), build.ZERO), Int(len(items))))
    if not values:
        return fb.make(kind, count)[0]
    return _filled(fb, kind, count, lambda i: expressions.pick(values, build.binary(Op.MOD, i, Int(len(values)))))


def multiplied(fb: Builder, items: Value, times: Operand) -> Value:
    """`items * times`."""
    if holds_objects(item_at(items, build.ZERO).kind):
        raise Rejected("`*` would put each object in several places", "copy them, with a comprehension")
    items = fb.keep_value(conversions.present(fb, items))
    assert isinstance(items.kind, ListKind)
    count = fb.keep(build.multiply(build.binary(Op.MAX, number(fb, times), build.ZERO), length_of(items)))
    size = build.binary(Op.MAX, length_of(items), build.ONE)
    return _filled(fb, items.kind, count, lambda i: item_at(items, build.binary(Op.MOD, i, size)))


def joined(fb: Builder, first: Value, second: Value) -> Value:
    assert isinstance(first.kind, ListKind)
    first, second = (fb.keep_value(conversions.present(fb, side)) for side in (first, second))
    conversions.note_meeting(fb, first.kind, second.kind)
    kind = kinds.join(first.kind, second.kind)
    if not isinstance(kind, ListKind):
        raise Rejected(f"{first.kind} and {second.kind} cannot be joined", "give both the same type")
    made, _ = fb.make(kind, build.add(length_of(first), length_of(second)))
    for part, offset in ((first, build.ZERO), (second, length_of(first))):
        with fb.counting(build.ZERO, length_of(part)) as index:
            put_item(fb, made, build.add(index, offset), item_at(part, index), Purpose.FILL)
    return made


def sliced(fb: Builder, items: Value, start: Expr, stop: Expr, step: int) -> Value:
    assert isinstance(items.kind, ListKind)
    walk = loops.Walk(stop, lambda i: item_at(items, i), start, Int(step)).from_zero(fb)
    made, site = fb.make(items.kind, count := fb.keep(walk.count))
    site.room = [build.binary(Op.MIN, count, length_of(items))]
    with fb.counting(build.ZERO, count) as index:
        put_item(fb, made, index, walk.item(index), Purpose.FILL)
    return made


def collected(fb: Builder, node: ast.expr, expected: Kind | None) -> Value:
    """A comprehension, or `list(iterable)`."""
    if isinstance(node, ast.ListComp):
        node = ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)
    site = Site(fb.name_hint, ListKind(kinds.UNKNOWN), fb.location)
    made, filled = fb.variable(kinds.OBJECT), fb.variable(ir.IntType(0, 2**15))
    stream = loops.Stream(position=build.ZERO)

    def store(item: Operand) -> None:
        site.kind = ListKind(expected_item(expected) or kinds.widened(conversions.kind_of(fb, item)))
        put_item(fb, Value(site.kind, (made,)), stream.position or filled, item, Purpose.FILL)
        if stream.position is None:
            fb.emit(ir.Assign, filled, build.add(filled, build.ONE))

    with fb.nested() as work:
        loops.feed(fb, node, store, stream, expected_item(expected))
    site.room = stream.counts
    fb.block += work[:-1]  # all but the outer loop
    with fb.nested() as counting:
        fb.emit(Make, [made], site, build.ZERO if stream.position is None else stream.counts[0])
        if stream.position is None:
            fb.emit(ir.Assign, filled, build.ZERO)
    fb.block += counting + work[-1:]
    if stream.position is None:
        fb.emit(Resize, made, filled, Purpose.FILL)
    return fb.settled(Value(site.kind, (made,)))


def position(fb: Builder, index: Expr, size: Expr, reason: str) -> Expr:
    """An index that may count from the end, as one that does not."""
    if fb.checked:
        index = fb.reuse(index)
        before = build.compare(Relation.LT, index, build.subtract(build.ZERO, size))
        fb.fail_if(build.either(before, build.compare(Relation.GE, index, size)), reason)
    return build.binary(Op.INDEX, index, size)


def swap(fb: Builder, items: Value, index: Expr, others: Value, other_index: Expr) -> None:
    assert isinstance(items.kind, ListKind)
    for slot, mine, theirs in zip(
        item_slots(items.kind), item_at(items, index).parts, item_at(others, other_index).parts, strict=True
    ):
        if slot.holds_object:
            fb.emit(Swap, items.expr, index, others.expr, other_index, slot)
        else:
            saved = Value(slot.kind, (fb.keep(mine),))
            conversions.write(fb, items.expr, index, [slot], Value(slot.kind, (theirs,)), Purpose.REPLACE)
            conversions.write(fb, others.expr, other_index, [slot], saved, Purpose.REPLACE)


def _shift(fb: Builder, items: Value, start: Expr, stop: Expr, step: int) -> None:
    """Move each item one place towards `start`. Objects are swapped, so that each place keeps one."""
    with fb.counting(start, stop, Int(step)) as index:
        source = build.add(index, build.ONE) if step > 0 else build.subtract(index, build.ONE)
        if holds_objects(item_at(items, index).kind):
            swap(fb, items, index, items, source)
        else:
            put_item(fb, items, index, item_at(items, source), Purpose.REPLACE)


def _push(fb: Builder, items: Value, item: Operand) -> None:
    value = conversions.convert(fb, item, conversions.item_kind(fb, items, item))
    fb.fail_if(build.compare(Relation.GE, length_of(items), Capacity(items.expr)), faults.LIST_FULL)
    put_item(fb, items, length_of(items), value, Purpose.APPEND)
    fb.emit(Resize, items.expr, build.add(length_of(items), build.ONE), Purpose.APPEND)


def _append(fb: Builder, items: Value, node: ast.Call) -> Operand:
    assert isinstance(items.kind, ListKind)
    (item,) = calls.positional(fb, node, 1, 1, expected=[expected_item(items.kind)])
    _push(fb, items, item)
    return NOTHING


def _extend(fb: Builder, items: Value, node: ast.Call) -> Operand:
    if len(node.args) != 1 or node.keywords:
        raise Rejected("`extend` takes 1 argument", "pass a list, a tuple, a range or a generator expression")
    extend(fb, items, node.args[0])
    return NOTHING


def extend(fb: Builder, items: Value, more: ast.expr) -> None:
    if isinstance(more, ast.GeneratorExp):
        loops.feed(fb, more, lambda item: _push(fb, items, item))
        return
    walk = loops.walk_over(fb, more)
    with fb.counting(walk.start, walk.stop, walk.step) as counter:  # a list may be extended by itself
        _push(fb, items, walk.item(counter))


def _insert(fb: Builder, items: Value, node: ast.Call) -> Operand:
    assert isinstance(items.kind, ListKind)
    where, item = calls.positional(fb, node, 2, 2, expected=[None, expected_item(items.kind)])
    size = fb.keep(length_of(items))
    place = fb.keep(strings.slice_bounds(size, fb.reuse(number(fb, where)), None, 1)[0])
    value = fb.keep_value(conversions.convert(fb, item, conversions.item_kind(fb, items, item)))
    _push(fb, items, value)
    _shift(fb, items, size, place, -1)
    if not holds_objects(value.kind):
        put_item(fb, items, place, value, Purpose.REPLACE)
    return NOTHING


def remove_at(fb: Builder, items: Value, place: Expr | None) -> None:
    last = build.subtract(length_of(items), build.ONE)
    if place is not None:
        _shift(fb, items, place, last, 1)
    fb.emit(Resize, items.expr, last, Purpose.REMOVE)


def _pop(fb: Builder, items: Value, node: ast.Call) -> Operand:
    where = calls.positional(fb, node, 0, 1)
    fb.fail_if(build.compare(Relation.EQ, length_of(items), build.ZERO), "IndexError: pop from empty list")
    place = fb.keep(position(fb, number(fb, where[0]), length_of(items), faults.bad_index("pop"))) if where else None
    item = item_at(items, build.subtract(length_of(items), build.ONE) if place is None else place)
    result = fb.settled(fb.variables(item.kind))
    for leaf, variable, cell in zip(kinds.leaves(item.kind), result.parts, item.parts, strict=True):
        if isinstance(leaf, ObjectKind):
            fb.emit(Detach, [variable], cell, Site("popped", leaf, fb.location))
        else:
            fb.emit(ir.Assign, variable, cell)
    remove_at(fb, items, place)
    return result


def _clear(fb: Builder, items: Value, node: ast.Call) -> Operand:
    calls.positional(fb, node, 0, 0)
    fb.emit(Resize, items.expr, build.ZERO, Purpose.REMOVE)
    return NOTHING


def copied(fb: Builder, items: Value) -> Value:
    assert isinstance(items.kind, ListKind)
    kind, items = ListKind(items.kind.item), fb.keep_value(items)
    made, site = fb.make(kind, length_of(items))
    site.copy_of = items.expr
    with fb.counting(build.ZERO, length_of(items)) as index:
        put_item(fb, made, index, item_at(items, index), Purpose.FILL)
    return made


def _copy(fb: Builder, items: Value, node: ast.Call) -> Operand:
    calls.positional(fb, node, 0, 0)
    return copied(fb, items)


def _sought(fb: Builder, node: ast.Call) -> Value:
    return fb.keep_value(realise(fb, calls.positional(fb, node, 1, 1)[0]))


def _index(fb: Builder, items: Value, node: ast.Call, method: str = "index") -> Value:
    sought = _sought(fb, node)
    found = fb.variable(ir.IntType(-1, 2**15), Int(-1))
    with fb.counting(build.ZERO, length_of(items)) as index:
        with fb.when(comparisons.same_item(fb, item_at(items, index), sought)):
            fb.emit(ir.Assign, found, index)
            fb.emit(ir.Break)
    name = "tuple" if getattr(items.kind, "frozen", False) else "list"
    fb.fail_if(build.compare(Relation.LT, found, build.ZERO), f"ValueError: {name}.{method}(x): x not in {name}")
    return int_value(build.within(found, LENGTH))


def _count(fb: Builder, items: Value, node: ast.Call) -> Operand:
    sought = _sought(fb, node)
    total = fb.variable(ir.IntType(0, 2**15), build.ZERO)
    with fb.counting(build.ZERO, length_of(items)) as index:
        with fb.when(comparisons.same_item(fb, item_at(items, index), sought)):
            fb.emit(ir.Assign, total, build.add(total, build.ONE))
    return int_value(total)


def _remove(fb: Builder, items: Value, node: ast.Call) -> Operand:
    remove_at(fb, items, _index(fb, items, node, "remove").expr)
    return NOTHING


def _reverse(fb: Builder, items: Value, node: ast.Call) -> Operand:
    calls.positional(fb, node, 0, 0)
    with fb.counting(build.ZERO, build.binary(Op.FLOOR_DIV, length_of(items), Int(2))) as index:
        swap(fb, items, index, items, fb.keep(build.subtract(build.subtract(length_of(items), build.ONE), index)))
    return NOTHING


def _sort(fb: Builder, items: Value, node: ast.Call) -> Operand:
    if node.args:
        raise Rejected("`sort` takes its arguments by name", "write `key=` or `reverse=`")
    sorting.sort(fb, items, node.keywords)
    return NOTHING


_READING: Final[dict[str, Callable[[Builder, Value, ast.Call], Operand]]] = {"index": _index, "count": _count}
_METHODS: Final = _READING | {
    "append": _append,
    "extend": _extend,
    "insert": _insert,
    "pop": _pop,
    "remove": _remove,
    "clear": _clear,
    "copy": _copy,
    "reverse": _reverse,
    "sort": _sort,
}


def call_method(fb: Builder, items: Value, name: str, node: ast.Call) -> Operand:
    assert isinstance(items.kind, ListKind)
    methods = _READING if items.kind.frozen else _METHODS
    if name not in methods:
        hint = suggest(name, methods, f"it has {', '.join(methods)}; write a loop for the rest")
        raise Rejected(f"{items.kind} has no method `{name}` with fixed storage", hint)
    items = conversions.present(fb, items, faults.no_attribute(name))
    held = fb.keep(items.expr) if assignment.binds_names(node) else fb.reuse(items.expr)
    return methods[name](fb, Value(items.kind, (held,)), node)
