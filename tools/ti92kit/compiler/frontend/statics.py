"""Turn the values that module-level code made into the program's data. Only what code uses is converted."""

import dataclasses
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, Final

from ti92._language import BoundedList
from ti92.errors import Location
from ti92.picture import Picture
from ti92kit.compiler.frontend import annotations, kinds
from ti92kit.compiler.frontend.kinds import Kind, ListKind, RecordKind, TupleKind
from ti92kit.compiler.frontend.objects import (
    MAX_ITEMS,
    Null,
    Slot,
    Static,
    StaticObject,
    as_plain_int,
    item_slots,
    slots,
)
from ti92kit.compiler.frontend.plain_classes import refuse_own_operators
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.plain_names import LEAKED_NAME, PRIVATE_PREFIX
from ti92kit.files import charset

SHORT_TUPLE: Final = 4  # a longer tuple of like items is stored as a list
_MAX_CELLS: Final = 400_000
_MAX_NESTING: Final = 24
CHARACTERS: Final = charset.decode(bytes(range(1, 256)))


def encode_text(text: str) -> bytes:
    for character in text:
        if character not in CHARACTERS:
            alike = charset.normalise(character)
            hint = (
                f"write {alike!r}" if alike in set(CHARACTERS) else "use another character, or draw it with a Picture"
            )
            raise Rejected(f"the calculator has no character {character!r} (U+{ord(character):04X})", hint)
    if PRIVATE_PREFIX in text:
        raise Rejected(*LEAKED_NAME)
    return charset.encode(text)


def _check_hides_nothing(name: str, own: set[str], cls: type) -> None:
    """Methods and constants are looked up in the class that a value is taken to have."""
    hidden = sorted(own.intersection(dir(cls)) - {"__doc__", "__module__"})
    if hidden:
        raise Rejected(f"`{name}` has its own `{hidden[0]}`", f"use the `{hidden[0]}` of a plain {cls.__name__}")


class Statics:
    def __init__(self, declared: Callable[[object], Kind | None]) -> None:
        self.pictures = ir.Table("pictures", 0)
        self.pictures.columns = [
            ir.Column(self.pictures, name, kinds.PICTURE_INDEX, []) for name in ("width", "height")
        ]
        self.bitmaps: dict[ir.Bitmap, int] = {}
        self.used_fields: dict[type, dict[str, list[Slot]]] = {}
        self.unnamed: dict[Kind, type] = {}  # the plain tuples that may really be named ones, bytes or ranges
        self._declared = declared
        self._objects: dict[tuple[int, Kind | None], tuple[object, StaticObject]] = {}
        self._tables: dict[object, StaticObject] = {}
        self._records: list[tuple[object, StaticObject]] = []
        self._inferred: dict[int, tuple[object, Kind]] = {}
        self._field_kinds: dict[tuple[type, str], Kind] = {}
        self._cells = 0

    def field_kind(self, cls: type, name: str) -> Kind:
        if (cls, name) not in self._field_kinds:
            self._field_kinds[cls, name] = annotations.field_kind(cls, name)
        return self._field_kinds[cls, name]

    def use_field(self, cls: type, name: str) -> list[Slot]:
        return self.used_fields.setdefault(cls, {}).setdefault(name, slots(name, self.field_kind(cls, name)))

    def slots_of(self, kind: kinds.ObjectKind) -> list[Slot]:
        if isinstance(kind, ListKind):
            return item_slots(kind)
        return [slot for group in self.used_fields.get(kind.cls, {}).values() for slot in group]

    def note_tuple(self, named: type | None, held_as: Kind) -> None:
        if named and not (isinstance(held_as, TupleKind) and held_as.named):
            refuse_own_operators(named)
            self.unnamed[held_as] = named

    def infer(self, value: object) -> Kind:
        if id(value) not in self._inferred:
            self._inferred[id(value)] = value, self.common_kind([value])
        return self._inferred[id(value)][1]

    def common_kind(self, values: Sequence[Any], depth: int = 0) -> Kind:
        """The kind of a list's items, from the items themselves."""
        if depth > _MAX_NESTING or len(values) > _MAX_CELLS:
            raise Rejected("this value is too large, nests too deeply or contains itself", "keep less in it")
        present = [value for value in values if value is not None]
        classes = list(dict.fromkeys(list if isinstance(value, list) else type(value) for value in present))
        found: Kind | None
        if classes == [list]:
            found = next(filter(None, map(self._declared, present)), None)
            items = [item for value in present for item in value]
            says_nothing = not items and all(isinstance(value, BoundedList) for value in present)
            found = found or ListKind(kinds.INT if says_nothing else self.common_kind(items, depth + 1))
        elif classes == [tuple]:
            found = self._common_tuple(present, depth)
        elif bool in classes and len(classes) > 1:
            found = None
        else:
            found = kinds.join_all([annotations.class_kind(cls) for cls in classes])
        if found and len(present) < len(values):
            found = kinds.join(found, kinds.NONE)
        if found is None:
            names = " and ".join(dict.fromkeys(type(value).__name__ for value in values)).replace("NoneType", "None")
            hint = "give the items one type, or make each row a tuple or a @dataclass"
            raise Rejected(f"this mixes {names}, and items must be of one type", hint)
        return found

    def _common_tuple(self, rows: list[tuple[Any, ...]], depth: int) -> Kind:
        same_length = len({len(row) for row in rows}) == 1
        items = [item for row in rows for item in row]
        if not same_length or (len(rows[0]) > SHORT_TUPLE and len({type(item) for item in items}) == 1):
            try:
                return ListKind(self.common_kind(items, depth + 1), frozen=True)
            except Rejected:
                if not same_length:
                    raise
        return TupleKind(tuple(self.common_kind(column, depth + 1) for column in zip(*rows, strict=True)))

    def constant(self, value: Any, kind: Kind, name: str, location: Location, nested: bool = False) -> list[ir.Expr]:
        """The IR values that make up `value`, taken as `kind`."""
        match kind:
            case kinds.IntKind(bounds, enum) if isinstance(value, enum or int) and not isinstance(value, bool):
                if not bounds.low <= value <= bounds.high:
                    shown = value if abs(value) < 10**20 else "this number"
                    hint = "use a wider type" if bounds != ir.INT else "ints are signed and have 32 bits; scale it down"
                    raise Rejected(f"{shown} does not fit in {kind} ({bounds.low} to {bounds.high})", hint)
                number = ir.Int(int(value))
                if enum or type(value) is int:
                    return [number]
                refuse_own_operators(type(value))
                return [as_plain_int(number, type(value), bounds)]
            case kinds.StrKind(capacity) if type(value) is str:
                if len(value) > capacity:
                    hint = "split it into a tuple of strings" if kind == kinds.STR else "allow a greater MaxLength"
                    raise Rejected(f"this text has {len(value)} characters, and the limit is {capacity}", hint)
                return [ir.Str(encode_text(value))]
            case kinds.BOOL if isinstance(value, bool):
                return [ir.Bool(value)]
            case kinds.NONE if value is None:
                return []
            case kinds.PICTURE if isinstance(value, Picture):
                return [ir.Int(self.add_picture(ir.Bitmap.of(value)))]
            case TupleKind(items, named) if issubclass(type(value), named or tuple) and len(value) == len(items):
                self.note_tuple(None if type(value) is tuple else type(value), kind)
                pairs = zip(value, items, strict=True)
                return [part for item, inner in pairs for part in self.constant(item, inner, name, location, nested)]
            case ListKind(optional=True) | RecordKind(optional=True) if value is None:
                return [Null()]
            case ListKind(frozen=True) if isinstance(value, tuple | bytes | range):
                self.note_tuple(None if type(value) is tuple else type(value), kind)
                return [Static(self._table(value, kind, name, location, nested))]
            case ListKind(frozen=False) if isinstance(value, list):
                return [Static(self._list(value, kind, name, location))]
            case RecordKind(cls) if type(value) is cls:
                return [Static(self._record(value, cls, name, location))]
        if not isinstance(value, int | str | tuple | list | None) and not dataclasses.is_dataclass(value):
            annotations.class_kind(type(value))
        found = repr(value) if isinstance(value, int | IntEnum | None) and abs(value or 0) < 10**20 else None
        place = "" if name == "table" else f" in `{name}`"
        raise Rejected(
            f"{found or 'a ' + type(value).__name__}{place} is not {kind}", "make the value and its type agree"
        )

    def add_picture(self, bitmap: ir.Bitmap) -> int:
        if bitmap not in self.bitmaps:
            self.bitmaps[bitmap] = self.pictures.rows
            self.pictures.rows += 1
            for column in self.pictures.columns:
                column.initial.append(getattr(bitmap, column.name))
        return self.bitmaps[bitmap]

    def picture_size(self, picture: ir.Expr, name: str) -> ir.Expr:
        column = next(column for column in self.pictures.columns if column.name == name)
        return ir.Load(build.advance(ir.Row(self.pictures, 0), picture), column)

    def _fill(self, values: Sequence[Any], kind: ListKind, name: str, location: Location) -> StaticObject:
        capacity = values.capacity if isinstance(values, BoundedList) else None
        self._cells += len(values)
        if max(len(values), capacity or 0) > MAX_ITEMS or self._cells > _MAX_CELLS:
            raise Rejected(f"`{name}` is too large for a calculator", f"a list holds at most {MAX_ITEMS:,} items")
        rows = [self.constant(item, kind.item, name, location, nested=True) for item in values]
        cells = {slot: [row[slot.leaf] for row in rows] for slot in item_slots(kind)}
        return StaticObject(name, ListKind(kind.item, kind.frozen), location, len(values), capacity, cells)

    def _table(
        self, values: Sequence[Any], kind: ListKind, name: str, location: Location, nested: bool
    ) -> StaticObject:
        if nested and len(values) <= 4 * SHORT_TUPLE:  # CPython shares equal rows, which would scatter the table
            return self._fill(values, kind, name, location)
        if (id(values), kind) not in self._objects:
            made = self._fill(values, kind, name, location)
            content = made.kind, made.length, tuple(map(tuple, made.cells.values()))
            self._objects[id(values), kind] = values, self._tables.setdefault(content, made)
        return self._objects[id(values), kind][1]

    def _list(self, values: list[Any], kind: ListKind, name: str, location: Location) -> StaticObject:
        own = (vars(cls) for cls in type(values).__mro__ if cls not in BoundedList.__mro__)
        _check_hides_nothing(name, {member for members in own for member in members} - {"__init__"}, list)
        if kinds.is_vague(kind.item):
            raise Rejected(f"nothing says what `{name}` holds", f"annotate it, as in `{name}: list[int] = ...`")
        if (id(values), None) not in self._objects:
            self._objects[id(values), None] = values, self._fill(values, kind, name, location)
        made = self._objects[id(values), None][1]
        if made.kind != kinds.required(kind):
            hint = "give every name for this list the same annotation"
            raise Rejected(f"`{name}` is used both as {made.kind} and as {kinds.required(kind)}", hint)
        return made

    def _record(self, value: object, cls: Any, name: str, location: Location) -> StaticObject:
        if (id(value), None) not in self._objects:
            _check_hides_nothing(name, getattr(value, "__dict__", {}).keys() - cls.__dataclass_fields__, cls)
            self._objects[id(value), None] = value, StaticObject(name, RecordKind(cls), location)
            self._records.append(self._objects[id(value), None])
        return self._objects[id(value), None][1]

    def fill_records(self) -> list[Rejected]:
        """Convert the fields that code uses, once all code is compiled. This may find more records."""
        problems = []
        for value, made in self._records:
            for name, group in self.used_fields.get(type(value), {}).items():
                kind = self.field_kind(type(value), name)
                try:
                    if not hasattr(value, name):
                        raise Rejected(f"`{made.name}.{name}` was never set", "give the field a default")
                    parts = self.constant(getattr(value, name), kind, f"{made.name}.{name}", made.location, True)
                    made.cells.update({slot: [parts[slot.leaf]] for slot in group})
                except Rejected as error:
                    problems.append(Rejected(error.message, error.hint, made.location))
        return problems
