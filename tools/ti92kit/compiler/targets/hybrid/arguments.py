"""Lay Python values out in a program's tables, and read them back, for a direct call of a routine."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import is_dataclass
from types import NoneType
from typing import Any, NamedTuple

from ti92 import charset
from ti92.errors import Ti92Error
from ti92.picture import Picture
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.shapes import ListShape, RecordShape, ScalarShape, Shape, Signature, TupleShape

ObjectShape = RecordShape | ListShape


class Snapshot(NamedTuple):
    """A column as the front end left it, since the back ends change columns in place."""

    type: ir.Type
    initial: tuple[ir.Value, ...]
    constant: bool  # it is built into the routine, so a caller's values must match it


class Misfit(Ti92Error):
    """A value that the compiled function has no place for."""


def shape_columns(signature: Signature) -> dict[ir.Column, bool]:
    """The columns that hold the arguments and the result, each with whether a caller may choose its values.

    The rest are the tables' structure, or a part of constants.
    """
    found: dict[ir.Column, bool] = {}
    shapes = [*signature.parameters.values(), signature.result]
    for shape in shapes:
        parts: list[Shape] = []
        if isinstance(shape, TupleShape):
            parts = shape.items
        elif isinstance(shape, RecordShape):
            for part, columns in shape.fields.values():
                found |= {c: not _is_frozen(shape) and _is_value(c, part) for c in columns}
                parts.append(part)
        elif isinstance(shape, ListShape):
            found |= {column: name == "length" for name, column in shape.header.items()}
            found |= {c: not _is_frozen(shape) and _is_value(c, shape.item) for c in shape.columns}
            parts = [shape.item]
        shapes += [part for part in parts if part not in shapes]
    return found


def _is_frozen(shape: Shape) -> bool:
    return shape.python is tuple or (is_dataclass(shape.python) and vars(shape.python)["__dataclass_params__"].frozen)


def _is_value(column: ir.Column, held: Shape) -> bool:
    return not isinstance(column.type, ir.RefType) or (isinstance(held, RecordShape) and _is_frozen(held))


def check_fit(value: ir.Value, kind: ir.Type) -> ir.Value:
    if isinstance(kind, ir.IntType) and isinstance(value, int) and not kind.low <= value <= kind.high:
        raise Misfit(f"{value} is outside the range {kind.low} to {kind.high} that it was compiled for")
    if isinstance(kind, ir.StrType) and isinstance(value, bytes) and (len(value) > kind.capacity or 0 in value):
        raise Misfit(f"a string there has at most {kind.capacity} characters, and none with the code 0")
    return value


class Memory:
    """The tables' contents during one call."""

    def __init__(self, columns: dict[ir.Column, Snapshot], pictures: Sequence[ir.Bitmap]) -> None:
        self.cells = {column: list(snapshot.initial) for column, snapshot in columns.items()}
        self._columns = columns
        self._pictures = [Picture(b.width, b.height, b.rows, b.light, b.opaque) for b in pictures]
        self._rows: dict[int, tuple[ObjectShape, int]] = {}  # by the id of an object that has been placed
        self._classes: dict[type, type] = {}  # the caller's, for the program's
        self._objects: dict[tuple[ObjectShape, int], Any] = {}

    def flatten(self, shape: Shape, value: Any, choices: Iterator[Sequence[int]]) -> list[ir.Value]:
        """The IR values for a Python one. For each of them, `choices` has the rows that an object may take."""
        if isinstance(shape, TupleShape):
            items = () if value is None else value
            if not isinstance(items, tuple) or len(items) != len(shape.items):
                raise Misfit(f"{value!r} is not a tuple of {len(shape.items)}")
            pairs = zip(shape.items, items, strict=True)
            return [leaf for part, item in pairs for leaf in self.flatten(part, item, choices)]
        rows = next(choices)
        return [self._scalar(shape, value) if isinstance(shape, ScalarShape) else self._place(shape, value, rows)]

    def build(self, shape: Shape, leaves: Iterator[ir.Value], done: set[int]) -> Any:
        """The Python value for IR ones. An object that was placed is updated, unless its id is in `done`."""
        if isinstance(shape, TupleShape):
            items = [self.build(part, leaves, done) for part in shape.items]
            return None if shape.python is NoneType else getattr(shape.python, "_make", tuple)(items)
        leaf = next(leaves)
        if isinstance(leaf, bytes):
            return charset.decode(leaf)
        if leaf is None:
            return None
        if isinstance(shape, ScalarShape):
            return self._pictures[leaf] if shape.python is Picture else shape.python(leaf)
        if shape.python is tuple and isinstance(shape, ListShape):
            return tuple(self._items(shape, leaf, done))
        if (shape, leaf) not in self._objects:
            kind = self._classes.get(shape.python, shape.python)
            self._objects[shape, leaf] = [] if isinstance(shape, ListShape) else object.__new__(kind)
        target = self._objects[shape, leaf]
        if id(target) not in done:
            done.add(id(target))
            if isinstance(shape, ListShape):
                target[:] = self._items(shape, leaf, done)
            else:
                for name, (part, columns) in shape.fields.items():
                    object.__setattr__(target, name, self._read(part, columns, leaf, done))
        return target

    def _scalar(self, shape: ScalarShape, value: Any) -> ir.Value:
        if shape.python is Picture:
            if value not in self._pictures:
                raise Misfit("the program has no such picture")
            return self._pictures.index(value)
        if not isinstance(value, shape.python if shape.python in (str, bool) else int):
            raise Misfit(f"{value!r} is no {shape.python.__name__}")
        return charset.encode(value) if isinstance(value, str) else value if shape.python is bool else int(value)

    def _place(self, shape: ObjectShape, value: Any, rows: Sequence[int]) -> int | None:
        if value is None:
            return None
        if all(kind.__name__ != shape.python.__name__ for kind in type(value).__mro__):  # each import has its own
            raise Misfit(f"{value!r} is no {shape.python.__name__}")
        self._classes[shape.python] = type(value)
        if id(value) in self._rows and self._rows[id(value)][0] is shape:
            return self._rows[id(value)][1]
        if id(value) in self._rows and shape.python is not tuple:
            raise Misfit("the program never has one object in both of these places")
        problem = Misfit(f"the program never has this many of {shape.table.name} there at once")
        free = [
            row for row in dict.fromkeys(rows) if (shape, row) not in self._objects or self._is_twin(shape, row, value)
        ]
        if isinstance(shape, ListShape) and shape.header:  # leave the roomy ones for the lists that need them
            free.sort(key=lambda row: self._number(shape.header["capacity"], row))
        for row in free:
            placed = len(self._rows)
            self._rows[id(value)], self._objects[shape, row] = (shape, row), value
            try:
                self._fill(shape, value, row, rows)
            except Misfit as misfit:
                problem = misfit
                while len(self._rows) > placed:
                    self._objects.pop(self._rows.popitem()[1], None)
            else:
                return row
        raise problem

    def _is_twin(self, shape: ObjectShape, row: int, value: Any) -> bool:
        """Whether the row holds an equal value, and neither can change."""
        return isinstance(value, Hashable) and self._objects[shape, row] == value

    def _fill(self, shape: ObjectShape, value: Any, row: int, others: Sequence[int]) -> None:
        if isinstance(shape, RecordShape):
            for name, (part, columns) in shape.fields.items():
                self._write(part, columns, row, getattr(value, name))
            return
        shortest = longest = shape.length or 0
        if shape.header:
            sizes = [[self._number(shape.header[name], other) for name in ("length", "capacity")] for other in others]
            shortest = min(length if length == capacity else 0 for length, capacity in sizes)
            longest = self._number(shape.header["capacity"], row)
        if not shortest <= len(value) <= longest:
            span = f"{shortest} to {longest}" if shortest < longest else longest
            raise Misfit(f"it was compiled for the program's own lists, of {span} items, and this has {len(value)}")
        if shape.header:
            self._set(shape.header["length"], row, len(value))
            row = self._number(shape.header["items"], row)
        for index, item in enumerate(value):
            place = row + index * shape.stride
            if shape.columns:
                self._write(shape.item, shape.columns, place, item)
            elif self.flatten(shape.item, item, iter([[place]])) != [place]:
                raise Misfit("the program's lists each hold their own items, and this one shares or lacks one")

    def _write(self, shape: Shape, columns: list[ir.Column], row: int, value: Any) -> None:
        leaves = self.flatten(shape, value, (self._targets(column, row, shape) for column in columns))
        for column, leaf in zip(columns, leaves, strict=True):
            self._set(column, row, leaf)

    def _targets(self, column: ir.Column, row: int, held: Shape) -> list[int]:
        """Where a field or item may point: where it does now, or else where any other could."""
        kind, _, constant = self._columns[column]
        if not isinstance(kind, ir.RefType):
            return []
        rows = [self.cells[column][row]]
        if not constant:
            rows += [*self.cells[column], *(range(kind.table.rows) if isinstance(held, RecordShape) else ())]
        return [target for target in rows if isinstance(target, int)]

    def _set(self, column: ir.Column, row: int, value: ir.Value) -> None:
        if self._columns[column].constant and self.cells[column][row] != value:
            raise Misfit(f"{column.table.name}.{column.name} is a constant of the program, and this differs from it")
        self.cells[column][row] = check_fit(value, self._columns[column].type)

    def _number(self, column: ir.Column, row: int) -> int:
        value = self.cells[column][row]
        assert isinstance(value, int)
        return value

    def _read(self, shape: Shape, columns: list[ir.Column], row: int, done: set[int]) -> Any:
        return self.build(shape, (self.cells[column][row] for column in columns), done)

    def _items(self, shape: ListShape, row: int, done: set[int]) -> list[Any]:
        length = shape.length or 0
        if shape.header:
            length, row = (self._number(shape.header[name], row) for name in ("length", "items"))
        places = range(row, row + length * shape.stride, shape.stride)
        if shape.columns:
            return [self._read(shape.item, shape.columns, place, done) for place in places]
        return [self.build(shape.item, iter([place]), done) for place in places]
