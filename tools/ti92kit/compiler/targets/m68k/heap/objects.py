"""Lower records and vectors. A record is its slots; a vector is the address of its slots, and then its length."""

from itertools import accumulate
from typing import Final, NamedTuple

from ti92kit.compiler.analysis.measure import bare
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.targets.m68k.heap.building import InPlaceBuilder
from ti92kit.compiler.targets.m68k.heap.constants import MOST_CODED, encode_slots
from ti92kit.compiler.targets.m68k.heap.preparation import Pair, kind_of
from ti92kit.compiler.targets.m68k.heap.presizing import CopySlots, SetLength, SizedVector, SpareVector
from ti92kit.compiler.targets.m68k.heap.slots import LENGTHS, Slots
from ti92kit.compiler.targets.m68k.heap.support import (
    KEPT_FROM,
    MOST_SLOTS,
    PAGE_SLOTS,
    SLOT,
    VECTOR_CAPACITY,
    VECTOR_LENGTH,
    WIDENING,
)
from ti92kit.compiler.targets.m68k.lowering.context import Context
from ti92kit.compiler.targets.m68k.ssa import graph
from ti92kit.compiler.targets.m68k.ssa.graph import NULL, Node, Routine, const

_ADDRESS_BITS: Final = 0xFFFFFF
_APPEND_TIME, _APPEND_GROWTH = 8, 7  # instructions saved for each slot, and added for each item, without the call
_MOST_DROPPED: Final = 4  # slots, without a call
_SELDOM_FULL: Final = 0.02
_KEPT: Final = graph.heap_cell("kept vector", ir.HEAP, SLOT)
_FEWEST_CODED: Final = 3  # constants, for which a table beats a store each


def _constant_slots(expr: ir.Expr) -> list[int | bytes] | None:
    match expr:
        case ir.Int(value) | ir.Bool(value):
            return [int(value)]
        case ir.Str(text):
            return [text]
        case heap.Null():
            return [0]
        case Pair(ir.Int(high), ir.Int(low)):
            return [high, low]
    return None


def _split_position(position: Node) -> tuple[Node, int, int]:
    """An item's index, the slots in each item, and which of them is meant."""
    whole, slot = position, 0
    if position.op == "add" and position.args[1].op == "const" and not position.wraps:
        whole, slot = position.args[0], position.args[1].low
    if whole.op == "mul" and not whole.wraps and whole.args[1].op == "const":
        if 0 <= slot < (width := whole.args[1].low) <= PAGE_SLOTS:
            return whole.args[0], width, slot
    return position, 1, 0


def _is_last(vector: ir.Expr, position: ir.Expr, width: int) -> bool:
    """Whether the vector's last item, of so many slots, starts there."""
    match bare(position):
        case ir.Binary(ir.Op.SUB, length, ir.Int(1)) if width == 1:
            return bare(length) == heap.Length(vector)
        case ir.Binary(ir.Op.MUL, index, ir.Int(factor)) if factor == width <= _MOST_DROPPED:
            match bare(index):
                case ir.Binary(ir.Op.SUB, count, ir.Int(1)) if isinstance(items := bare(count), ir.Binary):
                    parts = items.op, bare(items.left), items.right
                    return parts == (ir.Op.FLOOR_DIV, heap.Length(vector), ir.Int(width))
    return False


def _width(expr: ir.Expr) -> int:
    return 2 if kind_of(expr) is ir.FloatType else 1


class _OpenItem(NamedTuple):
    """One whose first slots have just been appended."""

    vector: Node
    block: object
    place: Node
    length: Node  # of the vector, without the item
    filled: int


class ObjectBuilder(InPlaceBuilder):
    def __init__(self, slots: Slots, context: Context, routine: Routine) -> None:
        super().__init__(context, routine)
        self.slots = slots
        self._open_item: _OpenItem | None = None

    def value(self, expr: ir.Expr) -> Node:
        match expr:
            case heap.Null():
                return NULL
            case heap.Field() | heap.Item():
                return self.words(expr)[0]
            case heap.Length(vector, kind):
                return self.load(self._length_place(vector), self.slots.length(vector), intervals.clamp(kind, LENGTHS))
            case heap.Identity(reference):
                number = self.compute("difference", self.value(reference), NULL)
                return self.compute("shr", self.compute("and", number, const(_ADDRESS_BITS)), const(2))
        return super().value(expr)

    def words(self, expr: ir.Expr) -> list[Node]:
        match expr:
            case heap.Field(record, slot):
                return self._read_slots(self.displaced(self.value(record), SLOT * slot), expr)
            case heap.Item(vector, position):
                return self._read_slots(self._slot(vector, self.value(position)), expr)
        return super().words(expr)

    def _length_place(self, vector: ir.Expr) -> Node:
        return self.displaced(self.value(vector), VECTOR_LENGTH + 2)

    def _capacity(self, value: Node, vector: ir.Expr) -> Node:
        return self.load(self.displaced(value, VECTOR_CAPACITY + 2), self.slots.capacity(vector))

    def _slot(self, vector: ir.Expr, position: Node) -> Node:
        index, width, slot = _split_position(position)
        self.promise(index, ir.IntType(0, MOST_SLOTS // width))
        distance = self.compute("mul", index, const(SLOT * width))
        start = self.compute("offset", self.load(self.value(vector), self.slots.start(vector)), distance).pointing()
        return self.displaced(start, SLOT * slot)

    def _read_slots(self, place: Node, access: heap.Field | heap.Item) -> list[Node]:
        words = []
        for word, kind in enumerate([ir.INT] * 2 if access.type == ir.FLOAT else [access.type]):
            cell = self.slots.accessed(access, kind_of(access), word)
            words.append(self.load(self.displaced(place, SLOT * (word + 1) - cell.size), cell, kind))
        return words

    def _write_slots(
        self, place: Node, access: heap.SetField | heap.SetItem | heap.Append, words: list[Node], is_new: bool = False
    ) -> None:
        for word, value in enumerate(words):
            cell = self.slots.accessed(access, kind_of(access.value), word, is_new)
            self.emit("store", self.displaced(place, SLOT * (word + 1) - cell.size), value, cell=cell)

    def _statement(self, stmt: ir.Stmt) -> None:
        match stmt:
            case heap.NewRecord(target):
                self._set(target, self._new_record(stmt))
            case SizedVector(target):
                self._set(target, self._sized_vector(stmt))
            case heap.NewVector(target):
                self._set(target, self._new_vector(stmt))
            case heap.SetField(record, slot, value):
                words = self.words(value)
                self._write_slots(self.displaced(self.value(record), SLOT * slot), stmt, words)
            case heap.SetItem(vector, position, value):
                words = self.words(value)
                self._write_slots(self._slot(vector, self.value(position)), stmt, words)
            case SetLength(vector, length):
                self.emit("store", self._length_place(vector), self.value(length), cell=self.slots.length(vector))
            case heap.Append(vector) if self._is_busy(vector):
                self._append_inline(stmt, self.words(stmt.value))
            case heap.Append(vector, value):
                for word in self.words(value):
                    self.helper("__append_slot", self.value(vector), word)
            case CopySlots(vector, _, _, source, source_start, source_count):
                self.helper("__copy_slots", *map(self.value, (vector, source, source_start, source_count)))
            case heap.Splice(vector, start, ir.Int(width), _, _, ir.Int(0)) if _is_last(vector, start, width):
                self._drop_last(stmt, self.value(start), width)
            case heap.Repeat(vector, times):
                self.helper("__repeat", self.value(vector), self.value(times))
            case heap.Splice(vector, start, count, _, _, ir.Int(0)):
                self.helper("__delete_slots", *map(self.value, (vector, start, count)))
            case heap.Splice(vector, start, count, source, source_start, source_count):
                self.helper("__splice", *map(self.value, (vector, start, count, source, source_start, source_count)))
            case _:
                super()._statement(stmt)

    def _sized_vector(self, site: SizedVector) -> Node:
        name = "__new_filled" if site.values else "__new_spare" if isinstance(site, SpareVector) else "__new_roomy"
        args = [self.value(arg) for arg in (site.count, *site.values)]
        if site.kept_at is None:
            return self.helper(name, *args, result=ir.HEAP)
        kept, weight, ends = ir.Local("kept", ir.HEAP), self.block.weight, []
        if not (site.values or self.slots.holds_addresses(site.target)):  # what its slots held can then stay there
            self.values[kept] = self.load(graph.address("__free_cells", KEPT_FROM + SLOT * site.kept_at), _KEPT)
            there, lacking = self.fork("branch", self.values[kept], NULL, "ne")
            if site.count != build.ZERO and self.enter(there, weight):
                there, small = self.fork("branch", args[0], self._capacity(self.values[kept], site.target), "le")
                lacking += small
            if self.enter(there, weight):
                place = self.displaced(self.values[kept], VECTOR_LENGTH + 2)
                self.emit("store", place, const(0), cell=self.slots.length(site.target))
                ends = self.leave()
            self.enter(lacking, weight * _SELDOM_FULL)
        self.values[kept] = self.helper(f"{name}_again", *args, const(SLOT * site.kept_at), result=ir.HEAP)
        self.enter(ends + self.leave(), weight)
        return self.values.pop(kept)

    def _is_busy(self, vector: ir.Expr) -> bool:
        saved = _APPEND_TIME * min(self.slots.item_width(vector), WIDENING)
        return self.context.estimates.pays(self.runs * saved, _APPEND_GROWTH)

    def _append_inline(self, stmt: heap.Append, words: list[Node]) -> None:
        vector, weight, item = stmt.vector, self.block.weight, self._open_item
        if item and (item.vector, item.block, item.filled) == (self.value(vector), self.block, stmt.slot):
            self._fill_item(stmt, item, words)
            return
        length = self.load(self._length_place(vector), self.slots.length(vector))
        width = self.slots.item_width(vector)
        is_whole = len(words) <= width <= WIDENING  # then an item's first slot makes room for the others
        if not (is_whole and stmt.slot):
            last = self.compute("add", length, const((width if is_whole else len(words)) - 1))
            fits, full = self.fork("branch", last, self._capacity(self.value(vector), vector), "lt")
            self.enter(fits, weight)
            fits = self.leave()
            self.enter(full, weight * _SELDOM_FULL)
            self.helper("__widen", self.value(vector))
            self.enter(fits + self.leave(), weight)
        self._fill_item(stmt, _OpenItem(self.value(vector), self.block, self._slot(vector, length), length, 0), words)
        if not is_whole or stmt.slot:
            self._open_item = None

    def _fill_item(self, stmt: heap.Append, item: _OpenItem, words: list[Node]) -> None:
        filled = item.filled + len(words)
        longer = self.compute("add", item.length, const(filled))
        self.emit("store", self._length_place(stmt.vector), longer, cell=self.slots.length(stmt.vector))
        self._write_slots(self.displaced(item.place, SLOT * item.filled), stmt, words)
        self._open_item = item._replace(filled=filled) if filled < self.slots.item_width(stmt.vector) else None

    def _drop_last(self, stmt: heap.Splice, position: Node, width: int) -> None:
        blank = heap.Append(stmt.vector, build.ZERO, location=stmt.location)
        self._write_slots(self._slot(stmt.vector, position), blank, [const(0)] * width, is_new=True)
        self.emit("store", self._length_place(stmt.vector), position, cell=self.slots.length(stmt.vector))

    def _set(self, target: ir.Variable, reference: Node) -> None:
        if isinstance(target, ir.Local):
            self.values[target] = reference
        else:
            cell = self.context.cell(target)
            self.emit("store", graph.row(cell.table, 0), reference, cell=cell)

    def _new_record(self, site: heap.NewRecord) -> Node:
        values = site.values
        if (size := sum(map(_width, values))) <= PAGE_SLOTS:
            record = self.helper(f"__new_{size}", result=ir.HEAP)
        else:
            record = self.helper("__new_slots", const(size), result=ir.HEAP)
        slot = 0
        for value in values:
            words = self.words(value)
            field = heap.SetField(site.target, slot, value, location=site.location)
            self._write_slots(self.displaced(record, SLOT * slot), field, words, is_new=True)
            slot += len(words)
        return record

    def _new_vector(self, site: heap.NewVector) -> Node:
        if not (values := site.values):
            return self.helper("__empty_vector", result=ir.HEAP)
        known = list(map(_constant_slots, values))
        sizes = accumulate(len(encode_slots(part or ())) for part in known)
        known = [part if size + 2 * len(values) < MOST_CODED else None for part, size in zip(known, sizes, strict=True)]
        slots = [slot for value, part in zip(values, known, strict=True) for slot in part or [0] * _width(value)]
        name, args = "__new_vector", [const(len(slots))]
        if is_coded := sum(slot != 0 for slot in slots) >= _FEWEST_CODED:
            name, args = "__constant_vector", [self.context.unit.literal(encode_slots(slots)), *args]
        vector, start = self.call(self.context.external(name), args, [ir.HEAP] * 2)
        position = 0
        for value, part in zip(values, known, strict=True):
            if part is None or not (is_coded or all(slot == 0 for slot in part)):
                item = heap.Append(site.target, value, position % site.width, location=site.location)
                self._write_slots(self.displaced(start, SLOT * position), item, self.words(value))
            position += _width(value)
        return vector
