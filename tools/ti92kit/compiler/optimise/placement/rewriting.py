"""Turn the heap operations of each family that has a plan into loads and stores.

                                       table marks[3]
marks = [0, 0, 0]                      marks = marks[0]
marks[i] = 1                  =>       marks[i].slot0 = 1
show(slots(marks))                     show(3)
"""

from collections.abc import Callable
from dataclasses import replace

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.drafts import Draft
from ti92kit.compiler.analysis.families import Families, Family, copies
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, statement_reads
from ti92kit.compiler.analysis.points_to import Site, is_reference
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import Region
from ti92kit.compiler.ir.typing import class_of_type, join, type_of
from ti92kit.compiler.ir.walk import blocks, expressions, jumps_out, map_operands, operands, replace_operands
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.holders import retype
from ti92kit.compiler.optimise.placement.plan import Key, Planner
from ti92kit.compiler.optimise.placement.storage import Storage, blank

_Item = Callable[[ir.Expr, Key, ir.Type], ir.Expr]  # reads a slot, by its item's index, its key and its type


def place_objects(context: Context) -> bool:
    families = Families(context)
    if not families.is_complete:
        return False
    planner = Planner(context, families)
    stores = {family: Storage(plan) for family, plan in planner.choose().items()}
    if not stores:
        return False
    rewriter = _Rewriter(context, families, stores, planner.drafts)
    for store in stores.values():
        for key, kind in store.plan.slots.items():
            store.add_column(key, rewriter.type_for(store.plan.uses.owner.slot(key[0])) if kind == ir.HEAP else kind)
        context.program.tables += dict.fromkeys([store.table, store.items])
    for function in context.program.functions:
        function.body = rewriter.block(function, function.body)
    for holder, family in families.holders.items():
        if store_of_holder := stores.get(family.root):
            retype(holder, store_of_holder.type, lambda _: None)
    context.survey()
    return True


def _quotient(slots: ir.Expr, width: int, slot: int = 0) -> ir.Expr:
    whole = simplify(ir.Binary(ir.Op.SUB, bare(slots), ir.Int(slot))) if slot else slots
    return simplify(ir.Binary(ir.Op.FLOOR_DIV, whole, ir.Int(width)))


def _minus(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return simplify(ir.Binary(ir.Op.SUB, left, right))


def _plus(left: ir.Expr, right: ir.Expr) -> ir.Expr:
    return simplify(ir.Binary(ir.Op.ADD, left, right))


class _Rewriter:
    def __init__(
        self, context: Context, families: Families, stores: dict[Family, Storage], drafts: dict[ir.Stmt, Draft]
    ) -> None:
        self.context = context
        self.families = families
        self.stores = stores
        self.drafts = drafts
        self.counts: dict[Draft, ir.Local] = {}  # the items so far, in a vector that does not keep its length
        self.body: ir.Block = []
        self.stmt: ir.Stmt = context.program.main.body[0]

    def type_for(self, family: Family | None) -> ir.Type:
        store = self.stores.get(family.root) if family else None
        return store.type if store else ir.HEAP

    def store_of(self, reference: ir.Expr) -> Storage | None:
        family = self.families.of(reference)
        return self.stores.get(family) if family else None

    def emit(self, kind: Callable[..., ir.Stmt], *parts: object) -> None:
        self.body.append(kind(*parts, location=self.stmt.location))

    def named(self, value: ir.Expr, kind: ir.Type = ir.INT) -> ir.Expr:
        if isinstance(value, CONSTANTS):
            return value
        self.emit(ir.Assign, local := ir.Local("t", kind), value)
        return local

    def loop(self, start: ir.Expr, stop: ir.Expr, step: int, turn: Callable[[ir.Expr], None]) -> None:
        outer, self.body = self.body, []
        turn(counter := ir.Local("i", ir.IntType(0, heap.LENGTH.high)))
        inner, self.body = self.body, outer
        if inner and start != stop:
            self.emit(ir.For, counter, start, stop, ir.Int(step), inner)

    def value(self, expr: ir.Expr, wanted: Family | None = None) -> ir.Expr:
        """A null takes the type of the family that is `wanted`."""
        families = self.families
        if is_reference(expr):
            wanted = families.of(expr) or wanted
            if not families.of(expr):
                return build.constant(None, self.type_for(wanted))
        match expr:
            case ir.Select(condition, if_true, if_false):
                return build.select(self.value(condition), self.value(if_true, wanted), self.value(if_false, wanted))
            case ir.Compare(relation, left, right) if is_reference(left):
                family = families.of(left) or families.of(right)
                return build.compare(relation, self.value(left, family), self.value(right, family))
            case heap.Field(record, slot, kind) if store := self.store_of(record):
                return ir.Load(self.value(record), store.columns[slot, class_of_type(kind)])
            case heap.Item(vector, position, kind, slot) if store := self.store_of(vector):
                index = _quotient(self.value(position), store.width, slot)
                return ir.Load(store.row(self.value(vector), index), store.columns[slot, class_of_type(kind)])
            case heap.Length(vector) if store := self.store_of(vector):
                return build.multiply(self.length(store, vector), ir.Int(store.width))
        new = map_operands(expr, self.value)
        if isinstance(new, heap.Field | heap.Item) and new.type == ir.HEAP:
            return replace(new, type=self.type_for(wanted))
        return new if new is expr else simplify(new)

    def length(self, store: Storage, vector: ir.Expr) -> ir.Expr:
        draft = self.drafts.get(self.stmt)
        count = self.counts.get(draft) if draft and vector is draft.site.target else None
        return count or store.length(self.value(vector))

    def turn(self, append: heap.Append) -> ir.Expr | None:
        """The items so far, where a loop adds all of them, one on each turn."""
        if not (draft := self.drafts.get(append)) or draft.site.values:
            return None
        match draft.body[-1], [stmt for stmt in draft.growth if not (isinstance(stmt, heap.Append) and stmt.slot)]:
            case ir.For(counter, ir.Int() as start, _, ir.Int(1), body), [heap.Append()] if set(draft.growth) <= set(
                body
            ):
                return None if jumps_out(body, ir.Continue) else build.subtract(counter, start)
        return None

    def set_length(self, store: Storage, reference: ir.Expr, length: ir.Expr) -> None:
        if store.plan.length is None:
            self.emit(ir.Store, reference, store.lengths, length)
        elif draft := self.drafts.get(self.stmt):
            self.emit(ir.Assign, self.counts.setdefault(draft, ir.Local("count", heap.LENGTH)), length)

    def block(self, function: ir.Function, block: ir.Block) -> ir.Block:
        done: ir.Block = []
        for stmt in block:
            for inner in blocks(stmt):
                inner[:] = self.block(function, inner)
            self.stmt, self.body = stmt, done
            places = statement_reads(stmt)
            has_references = any(isinstance(place, Region) or place.type == ir.HEAP for place in places)
            if has_references or isinstance(stmt, Site) or build.NULL in expressions(stmt):
                self.context.untidy.add(function)
                self.statement(function, stmt)
            else:
                done.append(stmt)
        return done

    def statement(self, function: ir.Function, stmt: ir.Stmt) -> None:
        match stmt:
            case heap.NewRecord(target) | heap.NewVector(target) if store := self.store_of(target):
                self.new(stmt, store)
            case heap.SetField(record) if store := self.store_of(record):
                self.write(store, self.value(record))
            case heap.SetItem(vector, position, _, slot) if store := self.store_of(vector):
                self.write(store, store.row(self.value(vector), _quotient(self.value(position), store.width, slot)))
            case heap.Append(vector, value, slot) if store := self.store_of(vector):
                reference, length = self.value(vector), self.turn(stmt) or self.length(store, vector)
                if not self.is_written_already(stmt, store):
                    self.write(store, store.row(reference, length))
                if slot + self.families.width(value) >= store.width:
                    self.set_length(store, reference, build.add(length, build.ONE))
            case heap.Repeat(vector) if store := self.store_of(vector):
                self.repeat(stmt, store)
            case heap.Splice(vector) if store := self.store_of(vector):
                self.splice_into_table(stmt, store)
            case heap.Splice(_, _, _, source) if store := self.store_of(source):
                self.splice_from_table(stmt, store)
            case _:
                holders = [holder for holder, _ in copies(function, stmt)]
                wanted = [self.families.holders.get(holder) for holder in holders]
                wanted += [owner.slot(slot) for owner, slot, _ in self.families.writes(stmt)]
                each = iter([None] * (len(operands(stmt)) - len(wanted)) + wanted)
                replace_operands(stmt, lambda expr: self.value(expr, next(each)))
                self.body.append(stmt)

    def is_written_already(self, append: heap.Append, store: Storage) -> bool:
        """So it is if the item is a fresh row's blank, or is the same whenever its vector is made."""
        if not (draft := self.drafts.get(append)):
            return False
        room, ((column, value),) = store.plan.rooms[draft.site], self.slots_written(store)
        if not column or (room.is_fresh and _is_blank(value, column)):
            return True
        inner = self.store_of(append.value) if is_reference(append.value) else None
        is_alone = store.plan.rows == room.rows
        if not (inner and is_alone) or not (room.is_made_once or store.plan.uses.changes == [append]):
            return False
        for site, own in inner.plan.rooms.items():
            if own.batch and own.batch.collector is append:
                first = store.first_items[draft.site]
                for turn in range(min(own.objects, room.rows)):
                    column.initial[first + turn] = inner.first_objects[site] + turn * inner.step(site)
                return True
        return False

    def slots_written(self, store: Storage) -> list[tuple[ir.Column | None, ir.Expr]]:
        """A slot that nothing reads has no column."""
        return [
            (store.columns.get((slot, class_of_type(type_of(value)))), self.value(value, owner.slot(slot)))
            for owner, slot, value in self.families.writes(self.stmt)
        ]

    def write(self, store: Storage, row: ir.Expr) -> None:
        for column, value in self.slots_written(store):
            if column:
                self.emit(ir.Store, row, column, value)

    def new(self, site: Site, store: Storage) -> None:
        """The values may read the object that this one replaces, so all are computed before any is stored."""
        room, places = store.plan.rooms[site], self.families.places(site)
        indexes = [place // store.width if isinstance(site, heap.NewVector) else 0 for place in places]
        written = [
            (i, c, self.named(v, c.type)) for i, (c, v) in zip(indexes, self.slots_written(store), strict=False) if c
        ]
        reference: ir.Expr = ir.Row(store.table, store.first_objects[site])
        if room.batch:
            reference = self.named(
                build.advance(reference, build.multiply(room.batch.turn, ir.Int(store.step(site)))), store.type
            )
        elif room.objects > 1:
            unused = ir.Global(site.target.name + ".next", store.type, store.first_objects[site])
            self.context.program.globals.append(unused)
            reference = self.named(unused, store.type)
            self.emit(ir.Assign, unused, ir.Advance(reference, ir.Int(store.step(site))))
        for index, column, value in written:
            if room.is_made_once and isinstance(value, ir.Int | ir.Bool | ir.Str):
                column.initial[store.first_items[site] + index] = value.value
                column.type = join(column.type, type_of(value))  # a site that never runs may hold anything
            elif not (room.is_fresh and _is_blank(value, column)):
                row = ir.Row(store.items, store.first_items[site] + index)
                self.emit(ir.Store, store.row(reference, ir.Int(index)) if room.objects > 1 else row, column, value)
        if store.plan.length is None and room.is_made_once:
            store.lengths.initial[store.first_objects[site]] = indexes[-1]
        else:
            self.set_length(store, reference, ir.Int(indexes[-1]))
        self.emit(ir.Assign, site.target, reference)

    def repeat(self, stmt: heap.Repeat, store: Storage) -> None:
        """It comes first in a draft."""
        site, reference = self.drafts[stmt].site, self.value(stmt.vector)
        first = ir.Int(self.families.places(site)[-1] // store.width)
        times = self.named(build.binary(ir.Op.MAX, self.value(stmt.times), build.ZERO))
        length = self.named(build.within(build.multiply(times, first), ir.IntType(0, store.plan.rooms[site].rows)))
        start = self.named(store.row(reference), ir.RefType(store.items))
        is_zero = all(value in (build.ZERO, build.FALSE, build.NULL) for value in site.values)
        if first == build.ONE and not (is_zero and store.plan.rooms[site].is_fresh):
            values = {c: self.named(ir.Load(start, c), c.type) for c in store.columns.values()}
            self.loop(first, length, 1, lambda i: self.fill(build.advance(start, i), values))
        elif first.value > 1:
            self.loop(first, length, 1, lambda i: self.move(store, start, i, build.subtract(i, first)))
        self.set_length(store, reference, length)

    def fill(self, row: ir.Expr, values: dict[ir.Column, ir.Expr]) -> None:
        for column, value in values.items():
            self.emit(ir.Store, row, column, value)

    def move(self, store: Storage, start: ir.Expr, to: ir.Expr, source: ir.Expr) -> None:
        self.fill(
            build.advance(start, to), {c: ir.Load(build.advance(start, source), c) for c in store.columns.values()}
        )

    def reader(self, source: ir.Expr, first: ir.Expr, width: int) -> _Item:
        """Of the items from `first` on."""
        store = self.store_of(source)
        reference = self.named(self.value(source), store.type if store else ir.HEAP)

        def read(index: ir.Expr, key: Key, kind: ir.Type) -> ir.Expr:
            index, slot = build.add(first, index), key[0]
            if not store:
                position = build.add(build.multiply(index, ir.Int(width)), ir.Int(slot))
                return heap.Item(reference, position, kind, slot)
            return ir.Load(store.row(reference, index), store.columns[key])

        return read

    def splice_into_table(self, stmt: heap.Splice, store: Storage) -> None:
        numbers = stmt.start, stmt.count, stmt.source_start, stmt.source_count
        start, count, first, size = (_quotient(self.value(number), store.width) for number in numbers)
        length = self.length(store, stmt.vector)
        is_exchange = stmt.count == stmt.source_count
        has_tail = stmt not in self.drafts and _minus(length, count) != bare(start) and _plus(start, count) != length
        start, count, first, size, length = map(self.named, (start, count, first, size, length))
        reference = self.named(self.value(stmt.vector), store.type)
        rows = self.named(store.row(reference), ir.RefType(store.items))
        growth, tail = self.named(_minus(size, count)), self.named(build.add(start, count))

        def shift(index: ir.Expr) -> None:
            self.move(store, rows, build.add(index, growth), index)

        if has_tail and not is_exchange:
            outer, self.body = self.body, []
            self.loop(build.subtract(length, build.ONE), build.subtract(tail, build.ONE), -1, shift)
            self.loop(tail, length, 1, shift)
            up, down, self.body = self.body[:-1], self.body[-1:], outer
            grows = build.compare(ir.Relation.GT, growth, build.ZERO)
            self.emit(
                ir.If, build.FALSE if size == build.ZERO else build.TRUE if count == build.ZERO else grows, up, down
            )
        if size != build.ZERO and self.families.of(stmt.source):
            read = self.reader(stmt.source, first, store.width)

            def copy(index: ir.Expr) -> None:
                values = {column: read(index, key, column.type) for key, column in store.columns.items()}
                self.fill(build.advance(rows, build.add(start, index)), values)

            self.loop(build.ZERO, size, 1, copy)
        self.set_length(store, reference, build.add(length, growth) if has_tail else build.add(start, size))

    def splice_from_table(self, stmt: heap.Splice, store: Storage) -> None:
        """It adds to the end."""
        first, size = (
            self.named(_quotient(self.value(n), store.width)) for n in (stmt.source_start, stmt.source_count)
        )
        read, keys = self.reader(stmt.source, first, store.width), {key[0]: key for key in store.columns}
        vector = self.named(self.value(stmt.vector), ir.HEAP)

        def copy(index: ir.Expr) -> None:
            for slot in range(store.width):
                if keys.get(slot - 1) != (slot - 1, ir.FloatType):
                    value = read(index, keys[slot], store.columns[keys[slot]].type) if slot in keys else build.ZERO
                    self.emit(heap.Append, vector, value, slot)

        self.loop(build.ZERO, size, 1, copy)


def _is_blank(value: ir.Expr, column: ir.Column) -> bool:
    """-0.0 equals 0.0, and an empty string is not all zero bits."""
    is_plain = not isinstance(column.type, ir.FloatType | ir.StrType)
    return is_plain and value == build.constant(blank(column.type), column.type)
