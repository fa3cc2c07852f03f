"""The types of the source language. They are called kinds to keep them apart from the IR's types."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Final, TypeAlias, TypeVar

from ti92kit.compiler.ir import intervals
from ti92kit.compiler.ir import nodes as ir


@dataclass(frozen=True)
class IntKind:
    range: ir.IntType = ir.INT
    enum: type[IntEnum] | None = None

    def __str__(self) -> str:
        names = {(0, 0xFF): "u8", (0, 0xFFFF): "u16", (-0x8000, 0x7FFF): "i16"}
        return self.enum.__name__ if self.enum else names.get((self.range.low, self.range.high), "int")


@dataclass(frozen=True)
class StrKind:
    capacity: int = ir.STR.capacity

    def __str__(self) -> str:
        return "str" if self == STR else f"Annotated[str, MaxLength({self.capacity})]"


@dataclass(frozen=True)
class PlainKind:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class TupleKind:
    """A value made of values. It takes no storage of its own."""

    items: tuple[Kind, ...]
    named: type | None = None

    def __str__(self) -> str:
        return self.named.__name__ if self.named else f"tuple[{', '.join(map(str, self.items)) or '()'}]"


@dataclass(frozen=True)
class ListKind:
    """A list or, if `frozen`, a tuple that is stored like one."""

    item: Kind
    frozen: bool = False
    optional: bool = False

    def __str__(self) -> str:
        return (f"tuple[{self.item}, ...]" if self.frozen else f"list[{self.item}]") + " | None" * self.optional


@dataclass(frozen=True)
class RecordKind:
    cls: type
    optional: bool = False

    def __str__(self) -> str:
        return self.cls.__name__ + " | None" * self.optional


@dataclass(frozen=True)
class GenericKind:
    """A kind that the argument decides: a TypeVar, or with `item`, a Sequence, which is a list or a tuple."""

    variable: TypeVar | None
    item: Kind | None = None

    def __str__(self) -> str:
        return self.variable.__name__ if self.variable else f"Sequence[{self.item}]"


Kind: TypeAlias = IntKind | StrKind | PlainKind | TupleKind | ListKind | RecordKind | GenericKind
ObjectKind: TypeAlias = ListKind | RecordKind

INT: Final = IntKind()
STR: Final = StrKind()
BOOL: Final = PlainKind("bool")
NONE: Final = PlainKind("None")
PICTURE: Final = PlainKind("Picture")
UNKNOWN: Final = PlainKind("?")  # the items of an empty list, until something says more
OBJECT: Final = ir.ObjectType()
BYTES: Final = ListKind(IntKind(ir.IntType(0, 255)), frozen=True)  # and `tuple[u8, ...]`
PICTURE_INDEX: Final = ir.IntType(0, 0x7FFF)


def enum_kind(enum: type[IntEnum]) -> IntKind:
    values = [int(member) for member in enum] or [0]
    return IntKind(intervals.clamp(ir.IntType(min(values), max(values)), ir.INT), enum)


def leaves(kind: Kind) -> list[Kind]:
    """The kinds of the IR values that make up one value of this kind."""
    if isinstance(kind, TupleKind):
        return [leaf for item in kind.items for leaf in leaves(item)]
    return [] if kind in (NONE, UNKNOWN) else [kind]


def ir_type(leaf: Kind) -> ir.Type:
    match leaf:
        case IntKind(bounds):
            return bounds
        case StrKind(capacity):
            return ir.StrType(capacity)
        case ListKind() | RecordKind():
            return OBJECT
    return ir.BOOL if leaf == BOOL else PICTURE_INDEX


def holds_objects(kind: Kind) -> bool:
    return any(isinstance(leaf, ObjectKind) for leaf in leaves(kind))


def is_number(kind: Kind) -> bool:
    return isinstance(kind, IntKind) or kind == BOOL


def widened(kind: Kind) -> Kind:
    """The kind of an unannotated variable that is given such a value: declared ranges do not spread."""
    match kind:
        case IntKind(enum=None):
            return INT
        case StrKind():
            return STR
        case TupleKind(items, None):
            return TupleKind(tuple(map(widened, items)))
    return kind


def required(kind: Kind) -> Kind:
    return replace(kind, optional=False) if isinstance(kind, ObjectKind) else kind


def stored_alike(a: Kind, b: Kind) -> bool:
    """Whether values of the two kinds have the same parts, whatever their ranges."""
    match a, b:
        case (IntKind(), IntKind()) | (StrKind(), StrKind()):
            return True
        case TupleKind(), TupleKind():
            return len(a.items) == len(b.items) and all(map(stored_alike, a.items, b.items))
        case ListKind(frozen=True), ListKind(frozen=True):
            return stored_alike(a.item, b.item)
    return required(a) == required(b)


def join(a: Kind, b: Kind) -> Kind | None:
    """The least kind that can hold both, if there is one."""
    if a == b or b == UNKNOWN:
        return a
    if a == UNKNOWN:
        return b
    if is_number(a) and is_number(b):
        return INT
    if NONE in (a, b):
        other = b if a == NONE else a
        return replace(other, optional=True) if isinstance(other, ObjectKind) else None
    match a, b:
        case StrKind(), StrKind():
            return StrKind(max(a.capacity, b.capacity))
        case RecordKind(), RecordKind() if a.cls is b.cls:
            return replace(a, optional=True)
        case ListKind(), ListKind() if a.frozen == b.frozen:
            item = join(a.item, b.item)
            differ = a.item != b.item and not (is_vague(a.item) or is_vague(b.item))
            if item is None or (differ and not (a.frozen and stored_alike(a.item, b.item))):
                return None
            return ListKind(item, a.frozen, a.optional or b.optional)
        case TupleKind(), TupleKind() if len(a.items) == len(b.items):
            items = [kind for kind in map(join, a.items, b.items) if kind]
            return TupleKind(tuple(items)) if len(items) == len(a.items) else None
        case TupleKind(), TupleKind():
            item = join_all([*a.items, *b.items])
            return item and ListKind(item, frozen=True)
        case (TupleKind(parts), ListKind(frozen=True) as table) | (ListKind(frozen=True) as table, TupleKind(parts)):
            item = join_all([table.item, *parts])
            return replace(table, item=item) if item and stored_alike(item, table.item) else None
    return None


def join_all(kinds: list[Kind]) -> Kind | None:
    found: Kind | None = UNKNOWN
    for kind in kinds:
        found = found and join(found, kind)
    return found


def is_vague(kind: Kind) -> bool:
    """Whether this is the item kind of `[]` or `[None] * n`, which says nothing of what will be stored."""
    return kind in (UNKNOWN, NONE) or (isinstance(kind, ListKind) and is_vague(kind.item))
