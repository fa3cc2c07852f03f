"""The core language: what is left of Python once names are resolved and its conveniences are spelt out."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Final

from ti92.errors import Location


@dataclass(eq=False, slots=True)
class Variable:
    name: str
    is_named: bool = False  # in the source; any other is assigned before it is read
    is_bound_once: bool = False
    is_volatile: bool = False  # `:=` may change it in the middle of an expression
    hint: Any = None  # its annotation, if that promises something


@dataclass(eq=False, slots=True)
class Label:
    """Names a loop or a block, for a `Jump`."""


@dataclass(eq=False, slots=True)
class Expr:
    at: Location = field(kw_only=True, repr=False)


@dataclass(eq=False, slots=True)
class Stmt:
    at: Location = field(kw_only=True, repr=False)


Body = list[Stmt]


@dataclass(eq=False, slots=True)
class Constant(Expr):
    """Any object of the build."""

    value: Any


@dataclass(eq=False, slots=True)
class Name(Expr):
    variable: Variable
    is_free: bool = False  # to CPython, which shows only if it is unset


@dataclass(eq=False, slots=True)
class Global(Expr):
    """`owner` is a module's dictionary, or a cell of a closure that the build made."""

    owner: Any = field(repr=False)
    name: str


@dataclass(eq=False, slots=True)
class Attribute(Expr):
    owner: Expr
    name: str


@dataclass(eq=False, slots=True)
class Unboxed(Expr):
    """A variable that an inner function shares. If it is unset, `complaint` raises, and is given its name."""

    box: Name
    complaint: Any


@dataclass(eq=False, slots=True)
class Starred(Expr):
    value: Expr


@dataclass(eq=False, slots=True)
class Call(Expr):
    """A keyword of None stands for `**`."""

    function: Expr
    args: list[Expr]
    keywords: list[tuple[str | None, Expr]] = field(default_factory=list)
    is_closed: bool = False  # if it makes a generator, that is sure to be finished or closed


@dataclass(eq=False, slots=True)
class Operator(Expr):
    """`name` is that of its special method, as "add", "iadd", "lt" or "getitem"; or "is"."""

    name: str
    args: list[Expr]


@dataclass(eq=False, slots=True)
class Not(Expr):
    value: Expr


@dataclass(eq=False, slots=True)
class Logic(Expr):
    is_and: bool
    left: Expr
    right: Expr


@dataclass(eq=False, slots=True)
class Choice(Expr):
    condition: Expr
    if_true: Expr
    if_false: Expr


@dataclass(eq=False, slots=True)
class Tuple(Expr):
    items: list[Expr]


@dataclass(eq=False, slots=True)
class List(Expr):
    items: list[Expr]


@dataclass(eq=False, slots=True)
class Closure(Expr):
    """A function made at run time, with what it captures and its defaults, by the name of the field for each."""

    definition: Definition
    fields: dict[str, Expr]


@dataclass(eq=False, slots=True)
class Sequence(Expr):
    """Statements, and then a value."""

    body: Body
    value: Expr


@dataclass(eq=False, slots=True)
class Refused(Expr):
    """Python that we cannot compile. It is an error only if the types let control get here."""

    message: str
    hint: str


@dataclass(eq=False, slots=True)
class Assign(Stmt):
    """A value of None deletes the variable."""

    variable: Variable
    value: Expr | None


@dataclass(eq=False, slots=True)
class SetGlobal(Stmt):
    target: Global
    value: Expr | None


@dataclass(eq=False, slots=True)
class SetAttribute(Stmt):
    """The value is evaluated first. None deletes the attribute."""

    target: Attribute
    value: Expr | None


@dataclass(eq=False, slots=True)
class Unpack(Stmt):
    variables: list[Variable]
    star: int | None
    value: Expr


@dataclass(eq=False, slots=True)
class Evaluate(Stmt):
    value: Expr


@dataclass(eq=False, slots=True)
class If(Stmt):
    condition: Expr
    then: Body
    otherwise: Body


@dataclass(eq=False, slots=True)
class Loop(Stmt):
    """Runs until a jump leaves it. With `span`, `counter` takes the values of `range(*span)`, and it ends with them."""

    label: Label
    body: Body
    counter: Variable | None = None
    span: tuple[Expr, Expr, Expr] | None = None


@dataclass(eq=False, slots=True)
class Block(Stmt):
    label: Label
    body: Body


@dataclass(eq=False, slots=True)
class Jump(Stmt):
    """Leaves a block or a loop; or starts the loop's next turn."""

    label: Label
    repeats: bool = False


@dataclass(eq=False, slots=True)
class Return(Stmt):
    value: Expr


@dataclass(eq=False, slots=True)
class Yield(Stmt):
    value: Expr


@dataclass(eq=False, slots=True)
class Raise(Stmt):
    """`line` holds where the exception was first raised, if this raises it again."""

    value: Expr
    line: Variable | None = None


@dataclass(eq=False, slots=True)
class Try(Stmt):
    """`handler` runs, with the exception and its line in these variables, if it is of one of the classes."""

    body: Body
    classes: Expr
    exception: Variable
    line: Variable
    handler: Body


class Passing(Enum):
    POSITIONAL = auto()
    EITHER = auto()
    STAR = auto()
    KEYWORD = auto()
    DOUBLE_STAR = auto()


@dataclass(eq=False, slots=True)
class Parameter:
    name: str
    variable: Variable
    passing: Passing
    default: Constant | str | None = None  # a string names a field of the closure
    is_index: bool = False  # see `stdlib.arguments.Index`
    refuses_none: bool = False  # from the program; see `stdlib.arguments.Omittable`


PLACE: Final = "<place>"  # among the `texts` of a function that is made at run time: where it is written


@dataclass(eq=False, slots=True)
class Definition:
    name: str
    at: Location = field(repr=False)
    parameters: list[Parameter] = field(default_factory=list, repr=False)
    body: Body = field(default_factory=list, repr=False)
    closure: Variable | None = field(default=None, repr=False)  # a hidden first parameter
    is_generator: bool = False
    must_be_closed: bool = False  # a generator that has code to run if it is dropped half way
    is_library: bool = False  # its failures and its errors are placed at the program's call
    is_seldom: bool = False  # see `registry.seldom`
    size: int = 0  # nodes in its source
    texts: dict[str, str | None] = field(default_factory=dict, repr=False)  # its `__name__`, `__doc__` and the like
    result_hint: Any = None
