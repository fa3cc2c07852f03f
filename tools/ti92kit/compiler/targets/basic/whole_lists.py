"""Do a loop's work on whole lists, which is many times faster and usually shorter.

for i in range(12):
    food[i] = max(0, food[i] - people[i])      =>      max(food-people,0)→food
    total += food[i]                                   total+sum(food)→total
"""

from dataclasses import replace
from functools import partial

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, reads, statement_reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build, floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.nodes import Op, TextOp
from ti92kit.compiler.ir.numbers import Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import assigned, edit_blocks, expressions, replace_operands, rewrite, statements
from ti92kit.compiler.lower.intents import insertion_sort, row_of, sort_in
from ti92kit.compiler.optimise.algebra import substitute
from ti92kit.compiler.targets.basic.elementwise import as_list_arithmetic
from ti92kit.compiler.targets.basic.linear import linear, offset_from, zero_at
from ti92kit.compiler.targets.basic.loop_bodies import without_temporaries
from ti92kit.compiler.targets.basic.nodes import Apply, Builtin, Rows, Sequence, index_of, length_of, settled_length
from ti92kit.compiler.targets.basic.safety import is_harmless
from ti92kit.compiler.targets.basic.shortcuts import written_run
from ti92kit.compiler.targets.basic.templates import SORTS

_SHORTEST_SEARCH = 3
_LONGEST_SEARCH = 100  # rows; in more, leaving the loop early may save more than whole lists do
_SHORTEST_SPLICE = 10  # rows; fewer are not worth the bytes of cutting a list apart


def use_whole_lists(function: ir.Function, context: Context, longest: int, thrifty: bool) -> bool:
    """`longest` is the most elements that a list may have."""
    if not any(isinstance(stmt, ir.For) for stmt in statements(function.body)):
        return False
    counter, liveness = ir.Local("i", ir.INT), Liveness(function)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if not isinstance(stmt, ir.For) or not isinstance(stmt.step, ir.Int):
            return None
        loop = replace(stmt, body=without_temporaries(stmt, liveness))
        return _Loop(loop, stmt.step.value, counter, context, longest, thrifty).convert()

    return edit_blocks(function.body, edit)


def use_sort_commands(function: ir.Function, longest: int) -> bool:
    """A column that has been folded into a matrix is sorted by a loop."""

    def edit(store: ir.Stmt) -> ir.Block | None:
        if not isinstance(store, ir.Store) or not (sort := sort_in(store)):
            return None
        column, at = store.column, store.location
        first, second = (linear(index_of(row_of(store, index))) for index in (build.ZERO, build.ONE))
        if column.table.rows > longest or second.plus(first, -1) != Linear({}, 1):
            return insertion_sort(store, sort)
        rows, result = Rows(first.expression(), sort.count, ir.RefType(column.table)), ir.Local("sorted", column.type)
        up, down = ([ir.Primitive(name, [ir.Load(rows, column)], [result], location=at)] for name in SORTS)
        work: ir.Block = [ir.If(sort.falling, [*down], [*up], location=at), ir.Store(rows, column, result, location=at)]
        return [ir.If(build.compare(ir.Relation.GT, sort.count, build.ONE), work, [], location=at)]

    return edit_blocks(function.body, edit)


def _is_plain(stmt: ir.Stmt) -> bool:
    if isinstance(stmt, ir.If):
        return len(stmt.then) == 1 and not stmt.otherwise and isinstance(stmt.then[0], ir.Assign)
    return isinstance(stmt, ir.Assign | ir.Store | ir.Primitive)


class _Loop:
    def __init__(
        self, loop: ir.For, step: int, counter: ir.Local, context: Context, longest: int, thrifty: bool
    ) -> None:
        self.is_thrifty = thrifty
        self.loop = loop
        self.step = step
        self.counter = counter
        self.longest = longest
        self.written = context.deep_writes(loop)
        self.count = linear(loop.stop).plus(linear(loop.start), -1).expression()

    def convert(self) -> ir.Block | None:
        loop, span = self.loop, bounds(self.loop.counter)
        fits = span.high - span.low < self.longest * self.step or self.is_within_list()
        if not self.written.isdisjoint(statement_reads(loop)):
            return None
        if (joined := self.joined()) or not fits:
            return joined
        if filling := self.filling():
            return [filling]
        if not all(map(_is_plain, loop.body)):
            return self.search()
        if any(isinstance(expr, Sequence) for stmt in statements(loop.body) for expr in expressions(stmt)):
            return None
        if whole := self.primitive():
            some = build.compare(ir.Relation.GT, self.count, build.ZERO)
            return [ir.If(some, whole, [], location=loop.location)]
        if self.step != 1 or not self.is_independent():
            return None
        converted = [self.statement(stmt) for stmt in loop.body]
        if None in converted:
            return None
        whole = [stmt for stmt in converted if stmt]
        only_adds = all(
            isinstance(s, ir.Assign) and isinstance(s.value, ir.Binary) and s.value.op is Op.ADD for s in whole
        )
        if bounds(self.count).low >= 1 - only_adds:  # the sum of an empty `seq` is 0
            return whole
        some = build.compare(ir.Relation.GT, self.count, build.ZERO)
        return None if self.is_thrifty else [ir.If(some, whole, [], location=loop.location)]

    def filling(self) -> ir.Store | None:
        """A loop that gives one constant to runs of rows that follow each other, as a new grid does."""
        match self.loop.body, self.count:
            case [ir.Store(Rows(first, ir.Int(width)) as rows, column, Sequence() as run) as store], ir.Int(turns):
                place, counter = linear(first), self.loop.counter
                if (
                    place.terms == {counter: width}
                    and self.step == 1
                    and turns > 0
                    and isinstance(run.value, CONSTANTS)
                ):
                    start = Linear({}, place.constant).plus(linear(self.loop.start), width).expression()
                    total = ir.Int(width * turns)
                    filled = replace(run, first=build.ONE, last=total)
                    return ir.Store(replace(rows, first=start, count=total), column, filled, location=store.location)
        return None

    def joined(self) -> ir.Block | None:
        """A loop that only adds to a string: the characters of another in turn, or one piece again and again."""
        loop = self.loop
        match loop.body:
            case [ir.Assign(target, ir.Text(TextOp.CONCAT, (total, piece)))] if total is target and self.step == 1:
                count = build.binary(Op.MAX, self.count, build.ZERO)
            case _:
                return None
        added = None
        match piece:
            case ir.Str(unit):
                added = written_run(unit, self.count)
            case ir.Text(TextOp.SUBSTRING, (text, place, ir.Int(1))) if self.written.isdisjoint(reads(text)):
                if linear(place).terms == {loop.counter: 1} and bounds(self.count).low >= 0:
                    start = build.add(loop.start, ir.Int(linear(place).constant))
                    added = ir.Text(TextOp.SUBSTRING, (text, start, count)) if bounds(start).low >= 0 else None
        return [ir.Assign(target, build.concatenate(target, added), location=loop.location)] if added else None

    def is_within_list(self) -> bool:
        """Whether it has no more turns than some vector has items."""
        form = linear(self.count)
        is_length = all(isinstance(t, heap.Length) or (isinstance(t, Builtin) and t.name == "dim") for t in form.terms)
        return is_length and list(form.terms.values()) == [1] and form.constant <= 0

    def sequence(self, value: ir.Expr, may_be_empty: bool = False) -> Sequence:
        old = self.loop.counter
        element = substitute(value, {old: build.within(self.counter, bounds(old))})
        last = ir.Binary(Op.SUB, self.loop.stop, build.ONE)
        return Sequence(element, self.counter, self.loop.start, last, self.step, type_of(value), may_be_empty)

    def search(self) -> ir.Block | None:
        """A loop that only asks whether some row passes a test, as `in` and `any` do."""
        loop = self.loop
        match loop.body:
            case [ir.If(ir.Compare(relation, left, right) as test, [*found, ir.Break() | ir.Return() as end], [])]:
                found += [end] if isinstance(end, ir.Return) else []
            case _:
                return None
        if self.step != 1 or not isinstance(type_of(right), ir.IntType):
            return None
        if any(isinstance(stmt, ir.Break | ir.Continue) for stmt in statements(found)):
            return None
        gap = linear(left).plus(linear(right), -1)
        if relation is ir.Relation.EQ and is_harmless(test, build.TRUE) and (solved := self.solved(gap, found)):
            return solved
        if (
            not _SHORTEST_SEARCH <= bounds(self.count).high <= _LONGEST_SEARCH
            or not is_harmless(rewrite(test, self.without_own_elements), build.TRUE)
            or any(loop.counter in statement_reads(stmt) for stmt in statements(found))
        ):
            return None
        varying = Linear({term: factor for term, factor in gap.terms.items() if loop.counter in reads(term)})
        if relation in (ir.Relation.EQ, ir.Relation.NE):
            name = "min" if relation is ir.Relation.EQ else "max"
            each: ir.Expr = ir.Abs(gap.expression())
            limit = Linear({})
        else:
            name, each = "max" if relation in (ir.Relation.GT, ir.Relation.GE) else "min", varying.expression()
            limit = varying.plus(gap, -1)
        if not varying.terms or as_list_arithmetic(self.sequence(each), self.longest) is None:
            return None
        passes = ir.Compare(relation, Builtin(name, (self.sequence(each),)), limit.expression())
        some = build.compare(ir.Relation.GT, self.count, build.ZERO)
        return [ir.If(some, [ir.If(passes, found, [], location=loop.location)], [], location=loop.location)]

    def solved(self, gap: Linear, found: ir.Block) -> ir.Block | None:
        """A search for the turn at which a sum with the counter in it is 0, as for a member of an `Enum`."""
        loop = self.loop
        if (turn := zero_at(gap, loop.counter)) is None:
            return None
        hit, at = ir.Local(loop.counter.name, type_of(turn)), loop.location
        for stmt in statements(found):
            replace_operands(stmt, partial(substitute, values={loop.counter: build.within(hit, bounds(loop.counter))}))
        ends = build.compare(ir.Relation.GE, hit, loop.start), build.compare(ir.Relation.LT, hit, loop.stop)
        return [ir.Assign(hit, turn, location=at), ir.If(build.both(*ends), found, [], location=at)]

    def without_own_elements(self, expr: ir.Expr) -> ir.Expr:
        """For `is_harmless`: an element of the list that the loop goes through is there on every turn."""
        match expr:
            case Builtin("[]", (items, index)) if (offset := offset_from(index, self.loop.counter)) is not None:
                first, last = (offset.plus(linear(end)) for end in (self.loop.start, self.loop.stop))
                lengths = (linear(length).plus(Linear({}, 1)) for length in (length_of(items), settled_length(items)))
                if not first.terms and first.constant >= 1 and last in lengths:
                    return ir.Local("element", expr.type)
        return expr

    def rows(self, store: ir.Store) -> Rows | None:
        """The rows that the store visits in turn."""
        if isinstance(store.ref, Rows) or store.column.table.rows > self.longest or self.step != 1:
            return None
        offset = offset_from(index_of(store.ref), self.loop.counter)
        if offset is None or any(not self.written.isdisjoint(reads(term)) for term in offset.terms):
            return None
        return Rows(offset.plus(linear(self.loop.start)).expression(), self.count, ir.RefType(store.column.table))

    def primitive(self) -> ir.Block | None:
        location = self.loop.location
        match self.loop.body:
            case [ir.Primitive("save_put", [value])]:
                return [ir.Primitive("save_put_list", [self.sequence(value)], [], location=location)]
            case [ir.Primitive("send_int", [value])]:
                return [ir.Primitive("send_list", [self.sequence(value)], [], location=location)]
            case [ir.Primitive("pixel_on" | "pixel_off" as name, args)]:
                return [ir.Primitive(name, [self.sequence(arg) for arg in args], [], location=location)]
            case [ir.Primitive("load_next", _, [item]), ir.Store(_, column, value) as store]:
                are_flags = value == ir.Compare(ir.Relation.NE, item, build.ZERO)
                if (are_flags or linear(value).terms == {item: 1}) and (rows := self.rows(store)):
                    loader = "load_flags" if are_flags else "load_list"
                    return [
                        ir.Primitive(loader, [self.count], [item], location=location),
                        ir.Store(rows, column, item if are_flags else value, location=location),
                    ]
        return None

    def is_independent(self) -> bool:
        """Whether each turn touches only its own row of the columns that the loop writes."""
        own: dict[ir.Column, Linear] = {}
        for stmt in self.loop.body:
            if isinstance(stmt, ir.Store) and not isinstance(stmt.ref, Rows):
                index = linear(index_of(stmt.ref))
                if own.setdefault(stmt.column, index) != index:
                    return False
        for expr in (expr for stmt in statements(self.loop.body) for expr in expressions(stmt)):
            if isinstance(expr, Apply) and not self.written.isdisjoint(expr.reads):
                return False
            if not isinstance(expr, ir.Load) or expr.column not in self.written:
                continue
            if isinstance(expr.ref, Rows) or own.get(expr.column) != linear(index_of(expr.ref)):
                return False
        return True

    def statement(self, stmt: ir.Stmt) -> ir.Stmt | None:
        match stmt:
            case ir.Store(_, column, value) if self.is_steady(value) and (rows := self.rows(stmt)):
                if rows.is_whole or bounds(self.count).high >= (
                    _SHORTEST_SPLICE if self.is_thrifty else _SHORTEST_SEARCH
                ):
                    return ir.Store(rows, column, self.sequence(value), location=stmt.location)
            case ir.Assign(target, value) if isinstance(value, CONSTANTS) and self.is_set_once(target):
                return stmt
            case ir.Assign(target, floats.Real(floats.FloatOp.ADD, (total, item))) if total is target:
                if self.is_set_once(target) and self.is_steady(item):
                    added = Builtin("sum", (self.sequence(item),), ir.FLOAT)
                    return ir.Assign(target, floats.Real(floats.FloatOp.ADD, (total, added)), location=stmt.location)
            case ir.Assign(target, floats.Real(floats.FloatOp.ADD, (Mixed(MixedOp.TO_FLOAT, (total,)), item))):
                if total is target and self.is_set_once(target) and self.is_steady(item):
                    added = Builtin("sum", (self.sequence(item),), ir.FLOAT)  # of none it is the int 0, as it should be
                    return ir.Assign(target, Mixed(MixedOp.ADD, (total, added)), location=stmt.location)
            case ir.If(
                ir.Compare(ir.Relation.LT | ir.Relation.GT as relation, item, best), [ir.Assign(target, kept)], []
            ) if best is target and item == kept and target.type == ir.FLOAT:
                if self.is_set_once(target) and self.is_steady(item):
                    name = "min" if relation is ir.Relation.LT else "max"
                    found = Builtin(name, (target, Builtin(name, (self.sequence(item),), ir.FLOAT)), ir.FLOAT)
                    return ir.Assign(target, found, location=stmt.location)
            case ir.Assign(target, value):
                return self.reduction(stmt, target, value, build.TRUE)
            case ir.If(condition, [ir.Assign(target, value)], []):
                return self.reduction(stmt, target, value, condition)
        return None

    def is_set_once(self, target: ir.Variable) -> bool:
        return sum(target in assigned(stmt) for stmt in statements(self.loop.body)) == 1

    def is_steady(self, expr: ir.Expr) -> bool:
        """Whether it reads no variable that changes from turn to turn, apart from the counter."""
        return all(isinstance(place, ir.Column) or place is self.loop.counter for place in reads(expr) & self.written)

    def reduction(self, stmt: ir.Stmt, target: ir.Variable, value: ir.Expr, condition: ir.Expr) -> ir.Stmt | None:
        if not isinstance(target.type, ir.IntType) or not self.is_set_once(target):
            return None
        value = bare(value)
        if (added := offset_from(value, target)) is not None:
            op, name, item = Op.ADD, "sum", build.select(condition, added.expression(), build.ZERO)
        elif isinstance(value, ir.Binary) and value.op in (Op.MIN, Op.MAX) and condition == build.TRUE:
            op, name, item = value.op, value.op.value, value.right if bare(value.left) is target else value.left
            if target not in (bare(value.left), bare(value.right)):
                return None
        else:
            return None
        if not self.is_steady(item):
            return None
        total = Builtin(
            name,
            (self.sequence(item, op is Op.ADD and bounds(self.count).low == 0),),
            ir.INT if op is Op.ADD else bounds(item),
        )
        return ir.Assign(target, ir.Binary(op, target, total), location=stmt.location)
