"""Give an operand the kind that its place needs."""

from functools import reduce

from ti92kit.compiler.frontend import faults, kinds
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.kinds import IntKind, Kind, ListKind, ObjectKind, RecordKind, StrKind, TupleKind
from ti92kit.compiler.frontend.objects import (
    Cell,
    Length,
    Note,
    Null,
    Purpose,
    Put,
    Slot,
    Static,
    as_plain_int,
    item_slots,
    noted,
)
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import Computed, Known, Operand, Value, str_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds, type_of

_MOST_APPENDED = 3  # parts, whose lengths are added up; a string of more is built first, and then measured


def kind_of(fb: Builder, operand: Operand) -> Kind:
    if isinstance(operand, Value):
        return operand.kind
    if operand.kind is None or isinstance(operand.value, int | str | None):
        return fb.statics.infer(operand.value)
    return kinds.required(operand.kind)


def realise(fb: Builder, operand: Operand) -> Value:
    """The operand as a value on the calculator, of its own kind."""
    if isinstance(operand, Value):
        return operand
    kind = kind_of(fb, operand)
    if fb.checked and isinstance(operand, Computed) and not ir.INT.low <= operand.value <= ir.INT.high:
        fb.fail_if(build.TRUE, faults.OVERFLOW)
        return Value(kind, (build.ZERO,))
    return Value(kind, tuple(fb.statics.constant(operand.value, kind, operand.name, fb.location)))


def convert(fb: Builder, operand: Operand, kind: Kind) -> Value:
    if isinstance(operand, Known) and type(operand.value) in (tuple, bytes):
        if isinstance(kind, TupleKind) and len(kind.items) == len(operand.value):
            return _convert_items(fb, tuple_items(operand), kind)
        if isinstance(kind, ListKind):
            return Value(kind, tuple(fb.statics.constant(operand.value, kind, operand.name, fb.location)))
    return _convert_value(fb, realise(fb, operand), kind)


def _convert_items(fb: Builder, items: list[Operand], kind: TupleKind) -> Value:
    converted = [convert(fb, item, inner) for item, inner in zip(items, kind.items, strict=True)]
    return Value(kind, tuple(part for item in converted for part in item.parts))


def _convert_value(fb: Builder, value: Value, kind: Kind) -> Value:
    source = value.kind
    match source, kind:
        case IntKind(), IntKind() if kind.enum in (None, source.enum):
            fitting = fb.in_range(value.expr, kind.range, f"OverflowError: the value does not fit in {kind}")
            if source.enum and not kind.enum:
                fitting = as_plain_int(fitting, source.enum, bounds(fitting))
            return Value(kind, (fitting,))
        case kinds.BOOL, IntKind(enum=None):
            return Value(kind, (as_plain_int(number(fb, value), bool, ir.IntType(0, 1)),))
        case StrKind(), StrKind(capacity):
            found = type_of(value.expr)
            if fb.checked and isinstance(found, ir.StrType) and min(found.capacity, ir.STR.capacity) > capacity:
                first, *others = build.joined_parts(value.expr) or [value.expr]
                may_append = not isinstance(first, ir.Str | ir.Text) and len(others) <= _MOST_APPENDED
                text, length = measured(fb, value.expr if may_append else fb.keep(value.expr))
                fb.in_range(length, ir.IntType(0, capacity), faults.TEXT_TOO_LONG)
                return Value(kind, (text,))
            return Value(kind, value.parts)
        case kinds.UNKNOWN, _:  # an item of a list that is always empty, so this never runs
            return Value(kind, tuple(blank(kinds.ir_type(leaf)) for leaf in kinds.leaves(kind)))
        case kinds.NONE, ListKind(optional=True) | RecordKind(optional=True):
            return Value(kind, (Null(),))
        case TupleKind(), TupleKind() if len(source.items) == len(kind.items) and kind.named in (None, source.named):
            fb.statics.note_tuple(source.named, kind)
            return _convert_items(fb, list(value.items()), kind)
        case TupleKind(), ListKind(frozen=True):
            fb.statics.note_tuple(source.named, kind)
            return Value(kind, new_list(fb, list(value.items()), ListKind(kind.item, frozen=True)).parts)
        case ListKind(frozen=True), TupleKind(named=None):
            return _convert_items(fb, unpack(fb, value, len(kind.items)), kind)
        case (ListKind(), ListKind()) | (RecordKind(), RecordKind()) if _accepts(fb, value, kind):
            assert isinstance(kind, ObjectKind)
            return Value(kind, value.parts if kind.optional else present(fb, value).parts)
    if source == kind:
        return value
    raise Rejected(f"this is {source}, and {kind} is needed", _hint(source, kind))


def _accepts(fb: Builder, value: Value, kind: Kind) -> bool:
    source = value.kind
    if isinstance(source, ListKind) and isinstance(kind, ListKind) and source.frozen == kind.frozen:
        if kinds.is_vague(source.item):
            fb.scope.refine(value, ListKind(kind.item, kind.frozen, source.optional))
        if source.frozen:
            return kinds.stored_alike(source, kind) and kinds.join(source.item, kind.item) == kind.item
    return kinds.required(source) == kinds.required(kind)


def _hint(source: Kind, kind: Kind) -> str:
    match source, kind:
        case IntKind(), IntKind():
            return f"write `{kind}(...)` around the number"
        case IntKind(), kinds.BOOL:
            return "compare it, as in `n != 0`"
        case IntKind() | kinds.BOOL, StrKind():
            return "write `str(n)` or an f-string"
        case kinds.NONE, ListKind() | RecordKind():
            return f"declare it as `{kind} | None`"
        case ListKind(), ListKind():
            return "lists are shared, not converted: give both the same annotation, or copy with a comprehension"
    return "change the value or the annotation so that they agree"


def present(fb: Builder, value: Value, reason: str = faults.IS_NONE) -> Value:
    """A reference that is about to be followed."""
    if not (isinstance(value.kind, ObjectKind) and value.kind.optional):
        return value
    ref = fb.reuse(value.expr) if fb.checked else value.expr
    fb.fail_if(ir.Compare(ir.Relation.EQ, ref, Null()), reason)
    return Value(kinds.required(value.kind), (ref,))


def number(fb: Builder, operand: Operand) -> ir.Expr:
    """An int or a bool, for arithmetic."""
    value = realise(fb, operand)
    if value.kind == kinds.BOOL:
        return build.select(value.expr, build.ONE, build.ZERO)
    if not isinstance(value.kind, IntKind):
        raise Rejected(f"this is {value.kind}, and a number is needed", "use an int here")
    return value.expr


def computed(expr: ir.Expr, *operands: ir.Expr) -> ir.Expr:
    """The result of arithmetic, which is a true int even where folding has left just an operand."""
    return noted(expr, Note.COMPUTED, bounds(expr)) if any(expr is operand for operand in operands) else expr


def measured(fb: Builder, *texts: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    """The strings joined, and how long that is. It is not yet built, so that it can still be built in place."""
    parts = [fb.keep(part) if isinstance(part, ir.Text | ir.Select) else part for part in build.joined_parts(*texts)]
    lengths = [build.text(ir.TextOp.LENGTH, part) for part in parts]
    return build.concatenate(*parts), reduce(build.add, lengths or [build.ZERO])


def string(fb: Builder, operand: Operand) -> ir.Expr:
    return convert(fb, operand, kinds.STR).expr


def note_meeting(fb: Builder, a: Kind, b: Kind) -> None:
    """Of two sequences that are compared or joined, which Python does not do for bytes and a tuple."""
    if (kinds.required(a) == kinds.BYTES) != (kinds.required(b) == kinds.BYTES) and kinds.NONE not in (a, b):
        fb.program.mixed_tuples.append(fb.location)


def tuple_items(operand: Operand) -> list[Operand]:
    """The items of a tuple whose length is known at build time."""
    if isinstance(operand, Value):
        return list(operand.items())
    kind = operand.kind
    if isinstance(kind, TupleKind) and len(kind.items) == len(operand.value):
        return [Known(item, inner, operand.name) for item, inner in zip(operand.value, kind.items, strict=True)]
    return [Known(item, kind.item if isinstance(kind, ListKind) else None, operand.name) for item in operand.value]


def is_tuple(operand: Operand) -> bool:
    if isinstance(operand, Known):
        return isinstance(operand.value, tuple | bytes)
    return isinstance(operand.kind, TupleKind)


def as_table(fb: Builder, known: Known) -> Value:
    """A constant tuple, stored so that it can be indexed as the program runs."""
    kind = known.kind if isinstance(known.kind, ListKind) else None
    if isinstance(known.kind, TupleKind) and (item := kinds.join_all(list(known.kind.items))):
        kind = ListKind(item, frozen=True)
    kind = kind or ListKind(fb.statics.common_kind(known.value), frozen=True)
    return Value(kinds.required(kind), tuple(fb.statics.constant(known.value, kind, known.name, fb.location)))


def unpack(fb: Builder, operand: Operand, count: int) -> list[Operand]:
    if is_tuple(operand):
        items = tuple_items(operand)
        if len(items) != count:
            raise Rejected(f"this unpacks {len(items)} values into {count} names", "give one name for each value")
        return items
    value = present(fb, realise(fb, operand), "TypeError: cannot unpack non-iterable NoneType object")
    if not isinstance(value.kind, ListKind | StrKind):
        raise Rejected(f"{value.kind} cannot be unpacked", "unpack a tuple, a list or a string")
    value = Value(value.kind, (fb.reuse(value.expr),))
    is_text = isinstance(value.kind, StrKind)
    size = build.text(ir.TextOp.LENGTH, value.expr) if is_text else length_of(value)
    require_count(fb, size, count)
    if is_text:
        letters = (build.text(ir.TextOp.SUBSTRING, value.expr, ir.Int(index), build.ONE) for index in range(count))
        return list(map(str_value, letters))
    return [item_at(value, ir.Int(index)) for index in range(count)]


def require_count(fb: Builder, size: ir.Expr, count: int) -> None:
    """Check that there is one value to unpack for each name."""
    for relation, amount in ((ir.Relation.LT, "not enough"), (ir.Relation.GT, "too many")):
        broken = build.compare(relation, size, ir.Int(count))
        fb.fail_if(broken, f"ValueError: {amount} values to unpack (expected {count})")


def length_of(items: Value) -> ir.Expr:
    return Length(items.expr)


def read(ref: ir.Expr, index: ir.Expr, kind: Kind, slots: list[Slot]) -> Value:
    return Value(kind, tuple(Cell(ref, index, slot, kinds.ir_type(slot.kind)) for slot in slots))


def item_at(items: Value, index: ir.Expr) -> Value:
    """The item at a valid index that is not negative."""
    assert isinstance(items.kind, ListKind)
    return read(items.expr, index, items.kind.item, item_slots(items.kind))


def write(fb: Builder, ref: ir.Expr, index: ir.Expr, slots: list[Slot], value: Value, purpose: Purpose) -> None:
    """Store a value that has the slots' kind already."""
    parts = list(fb.program.value_records.unshared(fb, value).parts)
    if len(parts) > 1:
        ref, index, parts = fb.reuse(ref), fb.reuse(index), [fb.reuse(part) for part in parts]
    for slot, part in zip(slots, parts, strict=True):
        simple = not slot.holds_object or isinstance(part, Static | Null)
        fb.emit(Put, ref, index, slot, part if simple else fb.reuse(part), purpose)


def put_item(fb: Builder, items: Value, index: ir.Expr, item: Operand, purpose: Purpose) -> None:
    assert isinstance(items.kind, ListKind)
    write(fb, items.expr, index, item_slots(items.kind), convert(fb, item, item_kind(fb, items, item)), purpose)


def item_kind(fb: Builder, items: Value, newcomer: Operand) -> Kind:
    """What the list holds. One that started empty learns it from the first item that it is given."""
    assert isinstance(items.kind, ListKind)
    if kinds.is_vague(items.kind.item):
        joined = kinds.join(items.kind.item, kinds.widened(kind_of(fb, newcomer)))
        if joined and joined != items.kind.item:
            fb.scope.refine(items, ListKind(joined))
            raise Rejected("nothing says what this list holds", "annotate it, as in `items: list[int] = bounded(8)`")
    return items.kind.item


def new_list(fb: Builder, items: list[Operand], kind: ListKind) -> Value:
    values = [convert(fb, item, kind.item) for item in items]
    values = [Value(value.kind, tuple(map(fb.reuse, value.parts))) for value in values]
    made, _ = fb.make(kind, ir.Int(len(values)))
    for index, value in enumerate(values):
        write(fb, made.expr, ir.Int(index), item_slots(kind), value, Purpose.FILL)
    return made


def choose(condition: ir.Expr, if_true: Value, if_false: Value) -> Value:
    pairs = zip(if_true.parts, if_false.parts, strict=True)
    return Value(if_true.kind, tuple(build.select(condition, a, b) for a, b in pairs))


def common_kind(fb: Builder, operands: list[Operand], expected: Kind | None = None) -> Kind:
    """A kind that all the operands can take: the one their place expects, if that changes no number."""
    found = [kinds.widened(kind_of(fb, operand)) for operand in operands]
    if isinstance(expected, ObjectKind) and not (isinstance(expected, ListKind) and kinds.is_vague(expected.item)):
        joined = kinds.join_all([expected, *found])
        if joined and kinds.required(joined) == kinds.required(expected):
            return joined
    kind = kinds.join_all(found)
    if kind is None:
        raise Rejected(f"these have different types: {', '.join(dict.fromkeys(map(str, found)))}", "give them one type")
    return kind


def blank(kind: ir.Type) -> ir.Expr:
    """A value for a variable that must be set although it will not be read."""
    if isinstance(kind, ir.IntType):
        return ir.Int(min(max(0, kind.low), kind.high))
    return ir.Str(b"") if isinstance(kind, ir.StrType) else build.FALSE if kind == ir.BOOL else Null()
