"""What this back end adds to the IR, and how rows map to list indexes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ti92kit.compiler.analysis.measure import Constant, Places
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr
from ti92kit.compiler.ir.regions import ITEMS, LENGTHS, Region

MATRIX_WIDTH = 99
Hidden = Expr  # a field of this type is not an operand


@dataclass(frozen=True, slots=True)
class Builtin(Expr):
    """A call of one of the calculator's own functions."""

    name: str
    args: tuple[Expr, ...]
    type: ir.Type = ir.INT


@dataclass(frozen=True, slots=True)
class Apply(Expr):
    """A call of a `Func`. `reads` is the storage that it looks at."""

    function: ir.Function
    args: tuple[Expr, ...]
    type: ir.Type
    reads: Places


@dataclass(frozen=True, slots=True)
class Rows(Expr):
    """A reference to `count` rows, the first at list index `first`. What is loaded through it is a list."""

    first: Expr
    count: Expr
    type: ir.RefType

    @property
    def is_whole(self) -> bool:
        return self.first == build.ONE and self.count == ir.Int(self.type.table.rows)


@dataclass(frozen=True, slots=True)
class Sequence(Expr):
    """The list of `value` for each `counter` from `first` to `last`, which is at least `first` less 1."""

    value: Expr
    counter: Expr  # a local that only sequences use
    first: Expr
    last: Expr
    step: int
    type: ir.Type
    may_be_empty: bool = False
    repeats: ClassVar[bool] = True  # tells the optimiser not to move work into it


@dataclass(frozen=True, slots=True)
class ListType(ir.HeapType):
    """A variable that holds an object's slots, where others hold a reference."""

    length: int | None = None  # if it never changes
    settled: int | None = None  # if it is always the same by the time that an item is read


@dataclass(frozen=True, slots=True)
class Address(Constant):
    """The reference to the object in a variable of its own, or a `Fixed` one: its name, as a string."""

    variable: Expr
    type: ClassVar[ir.Type] = ir.HEAP


@dataclass(frozen=True, slots=True)
class Fixed(Expr):
    """The list of an object that never changes."""

    column: ir.Column
    type: ClassVar[ir.Type] = ListType()

    @property
    def reads(self) -> Places:
        return frozenset([self.column])


@dataclass(frozen=True, slots=True)
class Token(Constant):
    """A reference that is compared, and never followed."""

    number: int
    type: ClassVar[ir.Type] = ir.HEAP


@dataclass(frozen=True, slots=True)
class Contents(Expr):
    """The list that a reference leads to."""

    reference: Expr
    type: ClassVar[ir.Type] = ListType()
    regions: ClassVar[tuple[Region, ...]] = ITEMS, LENGTHS


@dataclass(frozen=True, slots=True)
class Updated(Expr):
    """A list with one element replaced. It stands only as the value of an `Assign`."""

    items: Expr
    index: Expr
    value: Expr
    type: ClassVar[ir.Type] = ListType()
    size: ClassVar[int] = 250  # so that no pass moves it into another expression


@dataclass(frozen=True, slots=True)
class Unchecked(Expr):
    """`value`, hidden from the passes: its variables need not have been set."""

    value: Hidden
    type: ir.Type


@dataclass(eq=False, slots=True)
class Refill(ir.Stmt):
    """Replace all the slots of an object."""

    reference: Expr
    items: Expr
    regions: tuple[Region, ...]


@dataclass(eq=False, slots=True)
class Replace(ir.Stmt):
    """Put a list in the place of `count` slots of a vector, after the first `start`."""

    reference: Expr
    start: Expr
    count: Expr
    items: Expr
    regions: ClassVar[tuple[Region, ...]] = ITEMS, LENGTHS


@dataclass(eq=False, slots=True)
class NewList(ir.Stmt):
    """Make a vector from a list. It lasts only until the allocator's calls are written."""

    target: ir.Variable
    items: Expr


def display(values: list[Expr]) -> Builtin:
    return Builtin("{}", tuple(values), ListType())


def length_of(items: Expr) -> Expr:
    if isinstance(items, Fixed):
        return ir.Int(items.column.table.rows)
    if isinstance(items, ir.Variable) and isinstance(items.type, ListType) and items.type.length is not None:
        return ir.Int(items.type.length)
    return heap.Length(items.reference) if isinstance(items, Contents) else Builtin("dim", (items,), heap.LENGTH)


def settled_length(items: Expr) -> Expr:
    """The length of a list that is being read, and so is no longer being filled."""
    if isinstance(items, ir.Variable) and isinstance(items.type, ListType) and items.type.settled is not None:
        return ir.Int(items.type.settled)
    return length_of(items)


def longest_list(is_plus: bool) -> int:
    """The Plus is limited by a variable's size. On the TI-92 a longer column is folded into a matrix."""
    return 32_000 if is_plus else 999


def longest_shift() -> int:
    return 32 if intervals.limits() is ir.INT else intervals.EXACT.high.bit_length() - 2


def whole(column: ir.Column) -> ir.Load:
    return ir.Load(Rows(build.ONE, ir.Int(column.table.rows), ir.RefType(column.table)), column)


def index_of(ref: Expr) -> Expr:
    """The list index of a reference that is not held in a variable. None is 0."""
    match ref:
        case ir.Row(_, row):
            return ir.Int(0 if row is None else row + 1)
        case ir.Advance(base, rows):
            return build.add(rows, index_of(base))
    raise AssertionError(ref)
