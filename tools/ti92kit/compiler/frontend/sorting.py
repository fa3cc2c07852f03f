"""`sort` and `sorted`."""

import ast
from collections.abc import Callable
from typing import Final

from ti92kit.compiler.frontend import assignment, comparisons, conversions, expressions, kinds, lists
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import item_at, length_of, put_item, realise
from ti92kit.compiler.frontend.objects import LENGTH, Capacity, KeyedSort, Purpose
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import Operand, Value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Int, Op, Relation

_LONGEST_PLAIN: Final = 48  # items; a longer list is worth a better sort
_LONGEST_MERGED: Final = 8000  # it takes up to 8 bytes of RAM for each
_PLACE: Final = kinds.IntKind(ir.IntType(0, _LONGEST_MERGED))


def sort(fb: Builder, items: Value, keywords: list[ast.keyword]) -> None:
    """A stable insertion sort. A long list gets Shell's if equal items are alike, and else natively a merge sort."""
    options = {keyword.arg: keyword.value for keyword in keywords}
    if not options.keys() <= {"key", "reverse"}:
        raise Rejected("sorting takes only `key` and `reverse` by name", "leave the others out")
    falling = fb.keep(expressions.condition(fb, options["reverse"])) if "reverse" in options else build.FALSE

    key_code: ir.Block = []

    def rank(item: Value) -> Operand:
        if "key" not in options:
            return item
        item = fb.keep_value(item)  # reading it is no part of the key
        with fb.nested() as work:
            found = fb.keep_value(realise(fb, assignment.apply_key(fb, options["key"], item)))
        key_code.extend(work)
        fb.block += work
        return found

    kind = item_at(items, build.ZERO).kind
    if isinstance(kind, kinds.IntKind) and "key" not in options and not fb.is_native:  # TI-BASIC has a command
        each = item_at(items, ir.EachPlace(length_of(items)))
        put_item(fb, items, ir.SortedPlace(length_of(items), falling), each, Purpose.REPLACE)
        return
    with fb.nested() as plain:
        _insert_each(fb, items, build.ONE, rank, falling)
    fb.program.keyed_sorts += [KeyedSort(plain[-1], items.expr, key_code)] if key_code else []
    if fb.is_native and ("key" in options or kinds.holds_objects(kind)):
        room = Capacity(items.expr, exact=False)
        with fb.nested() as merging:
            _MergeSort(fb, items, rank, falling).emit()
        is_long = ir.Compare(Relation.GT, room, Int(_LONGEST_PLAIN))
        fb.branch(ir.And(is_long, ir.Compare(Relation.LE, room, Int(_LONGEST_MERGED))), merging, plain)
        return
    if "key" in options or kinds.holds_objects(kind):
        fb.block += plain
        return
    with fb.nested() as shell:
        gap = fb.variable(LENGTH, length_of(items))
        with fb.nested() as one_pass:
            shorter = build.binary(Op.SHIFT_RIGHT, build.multiply(gap, Int(3)), Int(3))
            fb.emit(ir.Assign, gap, build.binary(Op.OR, shorter, build.ONE))
            _insert_each(fb, items, fb.keep(gap), rank, falling)
        fb.emit(ir.While, build.compare(Relation.GT, gap, build.ONE), one_pass)
    fb.branch(ir.Compare(Relation.GT, Capacity(items.expr, exact=False), Int(_LONGEST_PLAIN)), shell, plain)


def _comes_first(fb: Builder, later: Value, earlier: Value, falling: Expr) -> Expr:
    pair = conversions.choose(falling, earlier, later), conversions.choose(falling, later, earlier)
    with fb.nested() as comparing:  # Python compares other pairs, in another order
        found = comparisons.relate(fb, Relation.LT, *pair)
    fb.program.require_pure(comparing, fb.location)
    fb.block += comparing
    return found


class _MergeSort:
    """Sorts the items' places, and then moves each item once. A key that is a number is worked out only once."""

    def __init__(self, fb: Builder, items: Value, rank: Callable[[Value], Operand], falling: Expr) -> None:
        self.fb, self.items, self.rank, self.falling = fb, items, rank, falling
        self.size = fb.keep(build.binary(Op.MIN, length_of(items), Int(_LONGEST_MERGED)))
        self.order, self.spare = self._scratch(_PLACE), self._scratch(_PLACE)
        with fb.nested():
            kind = self._rank_of(build.ZERO).kind
        self.keys = self._scratch(kind) if isinstance(kind, kinds.IntKind) else None

    def _scratch(self, kind: kinds.Kind) -> Value:
        return self.fb.make(kinds.ListKind(kind), self.size)[0]

    def _rank_of(self, place: Expr) -> Value:
        return realise(self.fb, self.rank(self.fb.keep_value(item_at(self.items, place))))

    def _key(self, place: Expr) -> Value:
        return item_at(self.keys, place) if self.keys else self._rank_of(place)

    def _put(self, places: Value, index: Expr, place: Expr) -> None:
        put_item(self.fb, places, index, Value(_PLACE, (place,)), Purpose.FILL)

    def emit(self) -> None:
        fb, size = self.fb, self.size
        with fb.counting(build.ZERO, size) as index:
            self._put(self.order, index, index)
            if self.keys:
                put_item(fb, self.keys, index, self._rank_of(index), Purpose.FILL)
        width = fb.variable(LENGTH, build.ONE)
        with fb.nested() as one_pass:
            middle = fb.variable(LENGTH, width)
            with fb.nested() as one_pair:
                self._merge(width, middle, fb.keep(build.binary(Op.MIN, build.add(middle, width), size)))
                fb.emit(ir.Assign, middle, build.add(build.add(middle, width), width))
            fb.emit(ir.While, build.compare(Relation.LT, middle, size), one_pair)
            fb.emit(ir.Assign, width, build.add(width, width))
        fb.emit(ir.While, build.compare(Relation.LT, width, size), one_pass)
        self._rearrange()

    def _merge(self, width: Expr, middle: Expr, end: Expr) -> None:
        """Join the `width` sorted places before `middle` with those from there to `end`."""
        fb, order, spare = self.fb, self.order, self.spare
        right = fb.variable(LENGTH, item_at(order, middle).expr)
        right_key = self._variables(self._key(right))
        last_key = fb.keep_value(self._key(fb.keep(item_at(order, build.subtract(middle, build.ONE)).expr)))
        with fb.when(_comes_first(fb, right_key, last_key, self.falling)):
            start = fb.keep(build.within(build.subtract(middle, width), LENGTH))
            with fb.counting(build.ZERO, width) as index:
                self._put(spare, index, item_at(order, build.add(start, index)).expr)
            left = fb.variable(LENGTH, item_at(spare, build.ZERO).expr)
            left_key = self._variables(self._key(left))
            taken, following = fb.variable(LENGTH, build.ZERO), fb.variable(LENGTH, middle)
            with fb.counting(start, end) as index:
                is_right = _comes_first(fb, right_key, left_key, self.falling)
                with fb.nested() as take_right:
                    self._take(index, right, right_key, order, following, end)
                with fb.nested() as take_left:
                    self._take(index, left, left_key, spare, taken, width)
                fb.branch(is_right, take_right, take_left)
            with fb.counting(taken, width) as index:
                self._put(order, build.add(build.subtract(end, width), index), item_at(spare, index).expr)

    def _variables(self, value: Value) -> Value:
        self.fb.assign(variables := self.fb.variables(value.kind), value)
        return variables

    def _take(self, index: Expr, place: ir.Local, key: Value, source: Value, cursor: ir.Local, end: Expr) -> None:
        """Put one side's place at `index`, and fetch that side's next."""
        fb = self.fb
        self._put(self.order, index, place)
        fb.emit(ir.Assign, cursor, build.add(cursor, build.ONE))
        fb.break_if(build.compare(Relation.GE, cursor, end))
        fb.emit(ir.Assign, place, item_at(source, cursor).expr)
        fb.assign(key, self._key(place))

    def _rearrange(self) -> None:
        """Follow each cycle of the order, marking the places that are done."""
        fb = self.fb
        with fb.counting(build.ZERO, self.size) as first:
            place = fb.variable(LENGTH, first)
            with fb.nested() as step:
                source = fb.keep(item_at(self.order, place).expr)
                self._put(self.order, place, place)
                fb.break_if(build.compare(Relation.EQ, source, first))
                lists.swap(fb, self.items, place, self.items, source)
                fb.emit(ir.Assign, place, source)
            fb.emit(ir.While, build.TRUE, step)


def _insert_each(fb: Builder, items: Value, gap: Expr, rank: Callable[[Value], Operand], falling: Expr) -> None:
    """Sort each chain of items that lie `gap` apart."""
    with fb.counting(gap, length_of(items)) as unsorted:
        item = fb.keep_value(item_at(items, unsorted))
        mine = fb.keep_value(realise(fb, rank(item)))
        place = fb.variable(ir.IntType(0, 2**15), unsorted)
        with fb.nested() as body:
            before = build.subtract(place, gap)
            before = before if gap == build.ONE else build.within(before, LENGTH)
            theirs = fb.keep_value(realise(fb, rank(item_at(items, before))))
            fb.break_if(build.negate(_comes_first(fb, mine, theirs, falling)))
            if kinds.holds_objects(item.kind):
                lists.swap(fb, items, place, items, before)
            else:
                put_item(fb, items, place, item_at(items, before), Purpose.REPLACE)
            fb.emit(ir.Assign, place, before)
        fb.emit(ir.While, build.compare(Relation.GT, place, build.subtract(gap, build.ONE)), body)
        if not kinds.holds_objects(item.kind):
            put_item(fb, items, place, item, Purpose.REPLACE)
