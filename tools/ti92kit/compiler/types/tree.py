"""The typed tree: a function's body with every dispatch decided and every check spelt out.

Values have no effects. A variable has no one type: each assignment gives it one, and each read says which it has
there. A value that goes into a cell, a parameter or a result is converted to that place's final type.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from ti92.errors import Diagnostic, Location
from ti92kit.compiler.types.core import Definition, Label, Variable
from ti92kit.compiler.types.model import Cell, Heap, Type


@dataclass(eq=False, slots=True)
class Value:
    type: Type


@dataclass(eq=False, slots=True)
class Constant(Value):
    value: Any


@dataclass(eq=False, slots=True)
class Read(Value):
    variable: Variable


@dataclass(eq=False, slots=True)
class Cast(Value):
    """To a wider type, or to a narrower one that the value is known to have."""

    value: Value


@dataclass(eq=False, slots=True)
class Pack(Value):
    items: list[Value]


@dataclass(eq=False, slots=True)
class Part(Value):
    whole: Value
    index: int


@dataclass(eq=False, slots=True)
class HasType(Value):
    value: Value
    atoms: Type


@dataclass(eq=False, slots=True)
class Operation(Value):
    """Something that the target does itself; `irbuild/operations.py` lists the names."""

    name: str
    args: list[Value]


@dataclass(eq=False, slots=True)
class Slot:
    """A global or a class's attribute. `initial` is empty if it starts unset."""

    owner: Any = field(repr=False)
    name: str
    cell: Cell
    initial: list[Any]
    is_assigned: bool = False
    origin: Location | None = None  # of its first assignment
    hint: Any = None  # its annotation, if that promises something


@dataclass(eq=False, slots=True)
class Field:
    owner: Value
    name: str


@dataclass(eq=False, slots=True)
class Item:
    vector: Value
    position: Value


@dataclass(eq=False, slots=True)
class Yielded:
    generator: Value


@dataclass(eq=False, slots=True)
class Stmt:
    at: Location = field(kw_only=True, repr=False)


Body = list[Stmt]


@dataclass(eq=False, slots=True)
class Assign(Stmt):
    variable: Variable
    value: Value


@dataclass(eq=False, slots=True)
class Load(Stmt):
    result: Read
    place: Slot | Field | Item | Yielded


@dataclass(eq=False, slots=True)
class Store(Stmt):
    place: Slot | Field | Item
    value: Value


@dataclass(eq=False, slots=True)
class New(Stmt):
    """A vector of `items`, or a record with `fields` set."""

    result: Read
    items: list[Value] = field(default_factory=list)
    fields: dict[str, Value] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Effect(Stmt):
    """An operation that changes something, or whose result may change; or, if `is_primitive`, a target's primitive."""

    name: str
    args: list[Value]
    results: list[Read] = field(default_factory=list)
    is_primitive: bool = False
    hints: list[Any] = field(default_factory=list)  # a primitive's annotations, its results' last


@dataclass(eq=False, slots=True)
class Call(Stmt):
    """Calling a generator function only makes the generator."""

    result: Read
    instance: Instance
    args: list[Value]


@dataclass(eq=False, slots=True)
class Resume(Stmt):
    """The result is whether the generator yielded."""

    result: Read
    instance: Instance
    generator: Value


@dataclass(eq=False, slots=True)
class If(Stmt):
    condition: Value
    then: Body
    otherwise: Body


@dataclass(eq=False, slots=True)
class Loop(Stmt):
    label: Label
    body: Body
    counter: Variable | None = None
    span: tuple[Value, ...] = ()


@dataclass(eq=False, slots=True)
class Block(Stmt):
    label: Label
    body: Body


@dataclass(eq=False, slots=True)
class Jump(Stmt):
    label: Label
    repeats: bool = False


@dataclass(eq=False, slots=True)
class Return(Stmt):
    value: Value


@dataclass(eq=False, slots=True)
class Yield(Stmt):
    value: Value


@dataclass(eq=False, slots=True)
class Raise(Stmt):
    """The value has one atom. `report` takes it, and ends the program as an uncaught exception does."""

    value: Value
    report: Instance
    line: Value | None = None


@dataclass(eq=False, slots=True)
class Try(Stmt):
    """The handler takes exceptions of the classes in `exception`'s type."""

    body: Body
    exception: Read
    line: Variable
    handler: Body


@dataclass(eq=False, slots=True)
class Unreachable(Stmt):
    """What came before never returns."""


@dataclass(eq=False)
class Instance:
    """A function, for one set of argument types."""

    definition: Definition
    parameters: list[Cell]
    parent: Instance | None = field(repr=False)  # whose call first asked for it
    result: Cell = field(default_factory=Cell, repr=False)  # for a generator, what it yields
    generator: Heap | None = field(default=None, repr=False)
    body: Body = field(default_factory=list, repr=False)
    raises: dict[type, None] = field(default_factory=dict, repr=False)
    callees: dict[Instance, Location] = field(default_factory=dict, repr=False)
    problems: list[Diagnostic] = field(default_factory=list, repr=False)
    first_call: Location | None = field(default=None, repr=False)
    key: Any = field(default=None, repr=False)  # what `Inference` finds it by
    is_stale: bool = True
    is_open: bool = False  # being walked
    is_broken: bool = False  # it, or something that it calls, has an error
    sites: dict[Any, Any] = field(default_factory=dict, repr=False)  # what each of its nodes has made

    @property
    def variables(self) -> list[Variable]:
        """One for each of `parameters`."""
        closure = self.definition.closure
        return [closure] * bool(closure) + [parameter.variable for parameter in self.definition.parameters]  # type: ignore[return-value]


def bodies(stmt: Stmt) -> tuple[Body, ...]:
    match stmt:
        case If():
            return stmt.then, stmt.otherwise
        case Try():
            return stmt.body, stmt.handler
        case Loop() | Block():
            return (stmt.body,)
    return ()


def values(node: object) -> Iterator[Value]:
    """Those in a statement, but not in its bodies; or a value and those in it."""
    if isinstance(node, Value):
        yield node
    if isinstance(node, list | tuple | dict):
        for item in node.values() if isinstance(node, dict) else node:
            yield from () if isinstance(item, Stmt) else values(item)
    elif isinstance(node, Stmt | Value | Field | Item | Yielded) and not isinstance(node, Constant):
        for part in fields(node):
            yield from values(getattr(node, part.name)) if part.name not in ("type", "at", "hints") else ()


def heap_atoms(body: Body) -> Iterator[Heap]:
    """Of every value in it."""
    types = (value.type for stmt in statements(body) for value in values(stmt))
    return (atom.root for kind in types for atom in kind if isinstance(atom, Heap))


def statements(body: Body) -> Iterator[Stmt]:
    for stmt in body:
        yield stmt
        for inner in bodies(stmt):
            yield from statements(inner)
