"""How the Python values that a `@native` function takes and returns are held, so that a test can call it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from ti92kit.compiler.ir.nodes import Column, IntType, Table


@dataclass(eq=False)
class ScalarShape:
    """One IR value."""

    python: type  # int, bool, str, an IntEnum or Picture


@dataclass(eq=False)
class TupleShape:
    """The IR values of its items, in order. None is a tuple of nothing, with `python` NoneType."""

    items: list[Shape]
    python: type = tuple


@dataclass(eq=False)
class RecordShape:
    """One reference. Fields that no compiled code uses are left out."""

    python: type
    table: Table
    fields: dict[str, tuple[Shape, list[Column]]] = field(default_factory=dict, repr=False)


@dataclass(eq=False)
class ListShape:
    """One reference: to the first item if `length` is a number, and otherwise to a row of `header`.

    Item i is at `stride * i` rows from the first. Its IR values are in `columns`; with no columns, it is an
    object that starts at that row.
    """

    python: type  # list or tuple
    table: Table
    length: int | None
    header: dict[str, Column]  # "length", "capacity" and "items"
    stride: int
    columns: list[Column]
    item: Shape = field(default_factory=lambda: TupleShape([]), repr=False)


Shape: TypeAlias = ScalarShape | TupleShape | RecordShape | ListShape


@dataclass
class Signature:
    """The IR parameters are those of `parameters` in order, and then one for each of `destinations`."""

    parameters: dict[str, Shape]
    result: Shape
    examples: dict[int, list[int]]  # by IR parameter that is a reference: rows of objects that it may be given
    destinations: list[int]  # rows to pass, where a fresh result is to be built
    ranges: dict[int | Column, IntType]  # by IR parameter or field that sizes a list: the values that there is room for
