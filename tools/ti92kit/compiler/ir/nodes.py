"""The IR: structured statements over pure expressions, with all storage in static tables.

Lists and records are gone by this point. Objects that one reference can reach share a `Table`, and a
reference names one of its rows: a list index in TI-BASIC, an address on the 68000. A list is a run of
rows, and a record is one row.

Expressions have no effects, so they may be dropped, repeated or reordered. They are not all safe to
evaluate early, since a `Load` or a division may be valid only under the condition that guards it.
Breaking a promise that a node states is a bug in the user's program, and any result will do.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Final, TypeAlias

from ti92.errors import Location
from ti92.picture import Picture
from ti92kit.compiler.ir.shapes import Signature

MAX_DEPTH: Final = 64  # calls of recursive functions that may be open at once


@dataclass(frozen=True, slots=True)
class IntType:
    """Whatever is stored under this type is promised to lie in low..high, both included."""

    low: int
    high: int


@dataclass(frozen=True, slots=True)
class BoolType:
    """Not a number: `Select` and `Compare` convert."""


@dataclass(frozen=True, slots=True)
class StrType:
    """An immutable value of at most `capacity` characters, with the calculator's codes 1 to 255."""

    capacity: int


@dataclass(frozen=True, slots=True)
class RefType:
    table: Table


@dataclass(frozen=True, slots=True)
class ObjectType:
    """A list or record that has no table yet. It does not outlive the front end."""


@dataclass(frozen=True, slots=True)
class FloatType:
    """An IEEE double on the 68000, and the calculator's own float in TI-BASIC. See `floats.py`."""


@dataclass(frozen=True, slots=True)
class HeapType:
    """A reference to a record or a vector on the heap, or to nothing. See `heap.py`."""


Type: TypeAlias = IntType | BoolType | StrType | RefType | ObjectType | FloatType | HeapType

INT: Final = IntType(-(2**31), 2**31 - 1)
BOOL: Final = BoolType()
STR: Final = StrType(255)
TEXT: Final = StrType(32_000)  # every string of a program that has a `Heap`
FLOAT: Final = FloatType()
HEAP: Final = HeapType()

# A string is bytes in the calculator's character set. A reference is a row number from 0, or None.
Value: TypeAlias = int | bool | bytes | None


@dataclass(eq=False, slots=True)
class Table:
    name: str
    rows: int
    columns: list[Column] = field(default_factory=list, repr=False)
    transient: bool = False  # no module-level object lies in it


@dataclass(eq=False, slots=True)
class Column:
    """Two accesses can touch the same cell only if they name the same column."""

    table: Table
    name: str
    type: Type
    initial: list[Value] = field(repr=False)  # one per row, at every start


class Expr:
    """Base of all expressions. They are immutable, and compare and hash by structure."""

    __slots__ = ()


@dataclass(eq=False, slots=True)
class Local(Expr):
    """A parameter, variable or temporary. It is assigned before it is read, and compares by identity."""

    name: str
    type: Type


@dataclass(eq=False, slots=True)
class Global(Expr):
    name: str
    type: Type
    initial: Value  # at every start; a float starts as 0


Variable: TypeAlias = Local | Global


@dataclass(frozen=True, slots=True)
class Int(Expr):
    value: int


@dataclass(frozen=True, slots=True)
class Bool(Expr):
    value: bool


@dataclass(frozen=True, slots=True)
class Str(Expr):
    value: bytes


@dataclass(frozen=True, slots=True)
class Row(Expr):
    """A constant reference: to a row, to just past the last row, or (None) to nothing."""

    table: Table
    index: int | None


@dataclass(frozen=True, slots=True)
class Advance(Expr):
    """The reference `rows` rows after `ref`. The result is promised to stay in the table."""

    ref: Expr
    rows: Expr


@dataclass(frozen=True, slots=True)
class Load(Expr):
    ref: Expr
    column: Column


class Op(Enum):
    """Integer operations, with Python's meaning. Divisors are not 0 and shift counts not negative."""

    ADD = "+"
    SUB = "-"
    MUL = "*"
    FLOOR_DIV = "//"
    MOD = "%"
    SHIFT_LEFT = "<<"  # the count may be 32 or more
    SHIFT_RIGHT = ">>"  # likewise
    AND = "&"
    OR = "|"
    XOR = "^"
    MIN = "min"
    MAX = "max"
    INDEX = "index"  # left + right if left < 0 else left; promises -right <= left < right


@dataclass(frozen=True, slots=True)
class Binary(Expr):
    """The exact result is promised to fit in 32 signed bits, unless `wraps` cuts it to them.

    Only ADD, SUB, MUL and SHIFT_LEFT wrap. The front end sets `wraps` under a mask. Under
    `intervals.exact_integers` nothing is promised, and the back end stops at a result too large for the calculator.
    """

    op: Op
    left: Expr
    right: Expr
    wraps: bool = False


@dataclass(frozen=True, slots=True)
class Abs(Expr):
    value: Expr


@dataclass(frozen=True, slots=True)
class Within(Expr):
    """`value`, with the promise that it lies in `type`: what is left of a declared range after inlining."""

    value: Expr
    type: IntType


@dataclass(frozen=True, slots=True)
class Overflows(Expr):
    """Whether the exact result of ADD, SUB or MUL would leave 32 signed bits. Checked builds use it."""

    op: Op
    left: Expr
    right: Expr


class Relation(Enum):
    EQ = "=="
    NE = "!="
    LT = "<"
    LE = "<="
    GT = ">"
    GE = ">="


@dataclass(frozen=True, slots=True)
class Compare(Expr):
    """Two ints, floats or strings; for EQ and NE, also two bools, heap references or references into one table."""

    relation: Relation
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Not(Expr):
    value: Expr


@dataclass(frozen=True, slots=True)
class And(Expr):
    """Of two bools. `right` may be valid only when `left` is true."""

    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Or(Expr):
    """Of two bools. `right` may be valid only when `left` is false."""

    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Select(Expr):
    """Of any type. Only the chosen side need be valid."""

    condition: Expr
    if_true: Expr
    if_false: Expr


class TextOp(Enum):
    """String operations. Positions count from 0. Without a `Heap`, no result is longer than 255 characters."""

    CONCAT = "concat"  # (text, text, ...)
    LENGTH = "length"  # (text)
    SUBSTRING = "substring"  # (text, start, count), with 0 <= start <= start + count <= length
    CODE_AT = "code_at"  # (text, position), with 0 <= position < length
    PAIR_AT = "pair_at"  # (text, even position): 256 times that code, plus any next one. Only a native `Heap` has it
    CHARACTER = "character"  # (code), from 1 to 255
    DECIMAL = "decimal"  # (int): as Python's str(), with an ASCII minus sign
    FIND = "find"  # (text, part): as str.find, so 0 for an empty part and -1 for a missing one
    REPEAT = "repeat_text"  # (text, times), where times may be negative. It needs a `Heap`
    LJUST = "ljust"  # (text, width), with spaces and a constant width. Only TI-BASIC has it; see `lower/intents.py`
    RJUST = "rjust"  # likewise
    SEEK = "seek"  # FIND, of a part that is not empty. Only the optimiser makes it, for TI-BASIC


@dataclass(frozen=True, slots=True)
class Text(Expr):
    op: TextOp
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class EachPlace(Expr):
    """Every number below `count` at once. It stands only in a sort: see `SortedPlace`."""

    count: Expr
    type: IntType = IntType(0, 2**15)


@dataclass(frozen=True, slots=True)
class SortedPlace(Expr):
    """Where each item belongs. `items[SortedPlace(n, falling)] = items[EachPlace(n)]` sorts the first n ints of a list.

    To a pass that is a `Store` like any other, from some row of a column to some other. Only TI-BASIC has it.
    """

    count: Expr
    falling: Expr
    type: IntType = IntType(0, 2**15)


@dataclass(eq=False, slots=True)
class Stmt:
    """Base of all statements. Passes may change them in place."""

    location: Location = field(kw_only=True, repr=False)


Block: TypeAlias = list[Stmt]


@dataclass(eq=False, slots=True)
class Assign(Stmt):
    target: Variable
    value: Expr


@dataclass(eq=False, slots=True)
class Store(Stmt):
    ref: Expr
    column: Column
    value: Expr


@dataclass(eq=False, slots=True)
class Call(Stmt):
    """Arguments are passed by value, strings too. There is one of `results` for each result."""

    function: Function
    args: list[Expr]
    results: list[Local]


@dataclass(eq=False, slots=True)
class Primitive(Stmt):
    """A call of something that the back end supplies. It touches no variable or table of the program.

    The front end makes two of its own: `print`, which writes any number of strings and ints to the
    output stream (a line ends at a character 10), and `abort`, which stops the program with a message.
    Every other name is that of a `@primitive` function. A picture is its index in `Program.pictures`.
    """

    name: str
    args: list[Expr]
    results: list[Local]


@dataclass(eq=False, slots=True)
class If(Stmt):
    condition: Expr
    then: Block
    otherwise: Block


@dataclass(eq=False, slots=True)
class While(Stmt):
    condition: Expr
    body: Block


@dataclass(eq=False, slots=True)
class For(Stmt):
    """`for counter in range(start, stop, step)`, with the three evaluated once and `step` not 0.

    The body does not assign `counter`, and nothing reads it after the loop. Its type bounds the values
    that the body sees, not the one past the end.
    """

    counter: Local
    start: Expr
    stop: Expr
    step: Expr
    body: Block


@dataclass(eq=False, slots=True)
class Break(Stmt):
    pass


@dataclass(eq=False, slots=True)
class Continue(Stmt):
    pass


@dataclass(eq=False, slots=True)
class Return(Stmt):
    values: list[Expr]


class Wide(Enum):
    """What a function of `a`, `b` and `c` works out a bit at a time, since `a * b` may not fit in 32 bits."""

    QUOTIENT = "a * b // c"  # in a checked build it fails if that does not fit
    REMAINDER = "a * b % c"
    BOTH = "divmod(a * b, c)"


@dataclass(eq=False, slots=True)
class Function:
    """Control may run off the end of `body` only if there are no results."""

    name: str
    parameters: list[Local] = field(repr=False)
    results: list[Type] = field(repr=False)
    body: Block = field(repr=False)
    location: Location = field(repr=False)
    native: bool = False  # marked @native
    signature: Signature | None = field(default=None, repr=False)  # of a @native one, before any pass
    wide: Wide | None = None  # a back end with longer integers may give it a body of its own
    never_returns: bool = False  # it reports a failure, so a path that calls it is cold and ends there
    is_seldom: bool = False  # a path that calls it is rare, and so it is not inlined


@dataclass(frozen=True, slots=True)
class Bitmap:
    """Rows are padded to whole bytes. The leftmost pixel is the top bit, and 1 is dark."""

    width: int
    height: int
    rows: bytes
    light: bytes = b""  # these two are as in `Picture`
    opaque: bytes = b""

    @staticmethod
    def of(picture: Picture) -> Bitmap:
        return Bitmap(picture.width, picture.height, bytes(picture.rows), bytes(picture.light), bytes(picture.opaque))


@dataclass(eq=False, slots=True)
class Heap:
    """Marks a program that uses `heap.py` and `floats.py`, and whose strings have any length.

    Its recursion has no fixed limit: the back end watches the stack. The functions report a failure, take no
    arguments, allocate nothing but short strings, and do not return. Only the back end calls them.
    """

    out_of_memory: Function
    out_of_stack: Function
    out_of_digits: Function | None = None  # for TI-BASIC's exact integers; without it, that is a lack of memory
    line: Global | None = None  # where the program is, for their reports and others
    error: Global | None = None  # the tag of the exception in flight, or 0; it is 0 at each call that returns
    reason: str = ""  # why the program cannot do without, for its author


@dataclass(eq=False, slots=True)
class Program:
    """Names are Python's, as hints for readable output: they are neither unique nor safe."""

    name: str
    main: Function
    functions: list[Function]  # main among them
    globals: list[Global]
    tables: list[Table]
    pictures: list[Bitmap]
    checked: bool = False
    heap: Heap | None = None
    routines: list[Program] = field(default_factory=list)  # native, for the primitive `call_routine`; see `crossing/`
    caller: Any = None  # of such a routine: makes a `crossing.host.HostCall` from a test's arguments

    @property
    def roots(self) -> list[Function]:
        """The functions that run without a `Call`."""
        handlers = (self.heap.out_of_memory, self.heap.out_of_stack, self.heap.out_of_digits) if self.heap else ()
        return [*filter(None, handlers), self.main]
