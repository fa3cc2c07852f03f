"""The IR's extra nodes for lists and records. `memory` turns them all into tables.

A record is treated as a list of one item, so that the same nodes serve both.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final

from ti92.errors import Location
from ti92kit.compiler.frontend import kinds
from ti92kit.compiler.frontend.kinds import Kind, ObjectKind
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Local, Stmt

MAX_ITEMS: Final = 32767
LENGTH: Final = ir.IntType(0, MAX_ITEMS)


@dataclass(frozen=True)
class Slot:
    """Where an object keeps one IR value of a field, or of each item."""

    name: str
    leaf: int
    kind: Kind = field(compare=False)

    @property
    def holds_object(self) -> bool:
        return isinstance(self.kind, ObjectKind)


def slots(name: str, kind: Kind) -> list[Slot]:
    return [Slot(name, index, leaf) for index, leaf in enumerate(kinds.leaves(kind))]


def item_slots(kind: kinds.ListKind) -> list[Slot]:
    return slots("item", kind.item)


@dataclass(eq=False)
class StaticObject:
    """A list or record that module-level code made. `cells` has constants, one for each item."""

    name: str
    kind: ObjectKind
    location: Location
    length: int = 1
    capacity: int | None = None  # of a bounded list
    cells: dict[Slot, list[Expr]] = field(default_factory=dict, repr=False)


@dataclass(eq=False)
class Site:
    """A place in a function that makes an object. A list there has room for the product of `room`."""

    name: str
    kind: ObjectKind
    location: Location
    room: list[Expr] = field(default_factory=list)
    bounded: bool = False
    copy_of: Expr | None = None  # a copy is bounded if its original is


@dataclass(frozen=True)
class Static(Expr):
    target: StaticObject
    type: ir.Type = kinds.OBJECT


@dataclass(frozen=True)
class Null(Expr):
    type: ir.Type = kinds.OBJECT


@dataclass(frozen=True)
class Cell(Expr):
    ref: Expr
    index: Expr
    slot: Slot
    type: ir.Type


@dataclass(frozen=True)
class Length(Expr):
    ref: Expr
    type: ir.Type = LENGTH


@dataclass(frozen=True)
class Capacity(Expr):
    """The most items that the list may hold; or, unless `exact`, any number that is no less."""

    ref: Expr
    exact: bool = True
    type: ir.Type = LENGTH


@dataclass(eq=False)
class LoopBody:
    block: ir.Block = field(default_factory=list, repr=False)
    must_keep_length: bool = False


@dataclass(frozen=True)
class KeyedSort:
    loop: Stmt
    items: Expr
    key: ir.Block


@dataclass(frozen=True)
class Resized(Expr):
    """Whether the loop may change the list's length. It becomes a constant."""

    ref: Expr
    loop: LoopBody
    type: ir.Type = ir.BOOL


class Note(Enum):
    """Python prints a bool or an enum's member that sits in an int variable as a word, so such values are followed."""

    WAS_BOOL = auto()
    WAS_MEMBER = auto()  # only its `repr` differs from an int's
    WAS_NAMED_MEMBER = auto()  # its `str` does too
    COMPUTED = auto()
    PRINTED = auto()
    REPRESENTED = auto()


@dataclass(frozen=True)
class Noted(Expr):
    value: Expr
    note: Note
    type: ir.Type


@dataclass(eq=False)
class Make(Stmt):
    """Start a new object. `Put` statements then fill it. Of a bounded list, `length` is the capacity."""

    results: list[Local]
    site: Site
    length: Expr


class Purpose(Enum):
    FILL = auto()
    REPLACE = auto()
    APPEND = auto()
    REMOVE = auto()


@dataclass(eq=False)
class Put(Stmt):
    """If `value` is an object, it is a `Local`, a `Static` or `Null`."""

    ref: Expr
    index: Expr
    slot: Slot
    value: Expr
    purpose: Purpose


@dataclass(eq=False)
class Resize(Stmt):
    ref: Expr
    length: Expr
    purpose: Purpose
    only_if_bounded: bool = False


@dataclass(eq=False)
class Swap(Stmt):
    """Exchange two slots that hold objects, along with the storage that they own."""

    ref: Expr
    index: Expr
    other: Expr
    other_index: Expr
    slot: Slot


@dataclass(eq=False)
class Detach(Stmt):
    """Take the object in an item that is about to be removed: as a copy at `site`, if none can tell."""

    results: list[Local]
    cell: Expr
    site: Site


def noted(value: Expr, note: Note, bounds: ir.IntType) -> Expr:
    return value if isinstance(value, ir.Int) else Noted(value, note, bounds)


def as_plain_int(value: Expr, cls: type[int], bounds: ir.IntType) -> Expr:
    """A bool or an enum's member, on its way into something that holds any int."""
    member = Note.WAS_MEMBER if cls.__str__ is int.__repr__ else Note.WAS_NAMED_MEMBER
    return Noted(value, Note.WAS_BOOL if cls is bool else member, bounds)


def unnoted(value: Expr) -> Expr:
    return value.value if isinstance(value, Noted) else value
