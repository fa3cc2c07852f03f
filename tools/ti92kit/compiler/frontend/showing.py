"""What `str` and `repr` give, written piece by piece to the screen or to a string."""

import dataclasses
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Final

from ti92kit.compiler.frontend import attributes, calls, conversions, kinds, prelude, records, strings
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.objects import Note, Null, noted
from ti92kit.compiler.frontend.plain_classes import is_written
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.statics import CHARACTERS, SHORT_TUPLE, encode_text
from ti92kit.compiler.frontend.values import Known, Operand, Value, str_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds

_UNPRINTABLE: Final = ir.Str(encode_text("".join(c for c in CHARACTERS if not c.isprintable())))


def text_of(fb: Builder, operand: Operand, as_repr: bool = False) -> ir.Expr:
    """What `str()` gives, or `repr()`."""
    text = fb.variable(ir.STR)
    flushed = False

    def append(parts: list[ir.Expr]) -> None:
        nonlocal flushed
        flushed = True
        fb.emit(ir.Assign, text, strings.join(fb, [text, *parts]))

    writer = Writer(fb, append)
    with fb.nested() as work:
        writer.show(operand, as_repr)
    if flushed:
        fb.emit(ir.Assign, text, ir.Str(b""))
    fb.block += work
    if not flushed:
        return writer.parts[0] if len(writer.parts) == 1 else strings.join(fb, writer.parts)
    writer.flush()
    return fb.settled(str_value(text)).expr


def own_method(cls: type | None, name: str) -> FunctionType | None:
    """A method that the class's author wrote, and not one that @dataclass or NamedTuple wrapped."""
    method = records.special_method(cls, name) if cls else None
    return method if cls and is_written(method, cls) else None


class Writer:
    """Gathers pieces of text, and hands them to `sink` before anything that branches, loops or calls."""

    def __init__(self, fb: Builder, sink: Callable[[list[ir.Expr]], None]) -> None:
        self.fb = fb
        self.parts: list[ir.Expr] = []
        self._sink = sink
        self._enclosing: list[type] = []

    def flush(self) -> None:
        if self.parts:
            self._sink(self.parts)
        self.parts = []

    def _literal(self, text: str) -> None:
        self.parts += strings.literal_parts(text)

    def show(self, operand: Operand, as_repr: bool = False) -> None:
        if isinstance(operand, Known) and type(operand.value) is str:
            self._literal(repr(operand.value) if as_repr else operand.value)
        elif isinstance(operand, Known) and type(operand.value) is tuple and len(operand.value) <= SHORT_TUPLE:
            self._tuple(conversions.tuple_items(operand))
        else:
            self._value(conversions.realise(self.fb, operand), as_repr)

    def _value(self, value: Value, as_repr: bool) -> None:
        kind, cls = value.kind, attributes.class_of(value.kind)
        if isinstance(kind, kinds.ObjectKind) and kind.optional:
            self._optional(value, as_repr)
            return
        is_enum = isinstance(kind, kinds.IntKind)  # its `__str__` is int's, and not its `__repr__`
        names = ["__repr__"] if as_repr else ["__str__"] if is_enum else ["__str__", "__repr__"]
        if method := next(filter(None, (own_method(cls, name) for name in names)), None):
            self.flush()  # it may print too
            self.parts.append(conversions.string(self.fb, calls.call_with(self.fb, method, [value])))
            return
        match kind:
            case kinds.StrKind() if as_repr:
                self._quoted(value)
            case kinds.StrKind():
                self.parts.append(value.expr)
            case kinds.IntKind(_, enum) if enum and as_repr and "__repr__" not in vars(enum):
                self._member(enum.__name__, self.fb.keep_value(value))
            case kinds.IntKind(_, enum) if enum is None or (not as_repr and enum.__str__ is int.__repr__):
                note = Note.REPRESENTED if as_repr else Note.PRINTED
                self.parts.append(build.text(ir.TextOp.DECIMAL, noted(value.expr, note, bounds(value.expr))))
            case kinds.BOOL:
                self.parts.append(build.select(value.expr, ir.Str(b"True"), ir.Str(b"False")))
            case kinds.NONE:
                self._literal("None")
            case kinds.TupleKind(_, None):
                self.fb.program.shown_tuples.append((kind, self.fb.location))
                self._tuple(list(value.items()))
            case kinds.TupleKind(_, type() as named):
                items = records.before_methods(self.fb, list(value.items()))
                self._fields(named.__name__, zip(vars(named)["_fields"], items, strict=True))
            case kinds.ListKind(frozen=False):
                self._items("[", self.fb.keep_value(value))
                self._literal("]")
            case kinds.ListKind():
                self.fb.program.shown_tuples.append((kind, self.fb.location))
                self._items("(", value := self.fb.keep_value(value))
                single = build.compare(ir.Relation.EQ, conversions.length_of(value), build.ONE)
                self.parts.append(build.select(single, ir.Str(b",)"), ir.Str(b")")))
            case kinds.RecordKind(record) if "__repr__" in vars(record):
                self._record(record, self.fb.keep_value(value))
            case _:
                raise Rejected(f"{kind} cannot be turned into text", "use its items or fields one by one")

    def _optional(self, value: Value, as_repr: bool) -> None:
        fb, ref = self.fb, self.fb.keep(value.expr)
        self.flush()
        with fb.nested() as absent:
            self._literal("None")
            self.flush()
        with fb.nested() as present:
            self._value(Value(kinds.required(value.kind), (ref,)), as_repr)
            self.flush()
        fb.branch(ir.Compare(ir.Relation.EQ, ref, Null()), absent, present)

    def _quoted(self, value: Value) -> None:
        fb, text = self.fb, self.fb.keep(value.expr)
        quote = fb.program.call_support(fb, prelude.quote_for, text)
        self.parts.append(quote)
        self.flush()
        with fb.counting(build.ZERO, strings.length(text)) as index:
            character = strings.character_at(text, index).expr
            self.parts.append(fb.program.call_support(fb, prelude.escaped, character, quote, _UNPRINTABLE))
            self.flush()
        self.parts.append(quote)

    def _member(self, enum: str, member: Value) -> None:
        self._literal(f"<{enum}.")
        self.show(attributes.attribute(self.fb, member, "name"))
        self._literal(": ")
        self.parts.append(build.text(ir.TextOp.DECIMAL, member.expr))
        self._literal(">")

    def _tuple(self, items: list[Operand]) -> None:
        self._literal("(")
        for index, item in enumerate(records.before_methods(self.fb, items)):
            self._literal(", " * bool(index))
            self.show(item, as_repr=True)
        self._literal(",)" if len(items) == 1 else ")")

    def _fields(self, name: str, fields: Iterable[tuple[str, Operand]]) -> None:
        self._literal(f"{name}(")
        for index, (field, value) in enumerate(fields):
            self._literal(f"{', ' * bool(index)}{field}=")
            self.show(value, as_repr=True)
        self._literal(")")

    def _record(self, cls: type, record: Value) -> None:
        if cls in self._enclosing:
            hint = "use its fields one by one, or give it a `__repr__`"
            raise Rejected(f"{cls.__name__} refers to its own type, so its text might not end", hint)
        self._enclosing.append(cls)
        names = [field.name for field in dataclasses.fields(cls) if field.repr]
        self._fields(cls.__qualname__, ((name, records.field_of(self.fb, record, name)) for name in names))
        self._enclosing.pop()

    def _items(self, opening: str, items: Value) -> None:
        self._literal(opening)
        self.flush()
        with self.fb.counting(build.ZERO, conversions.length_of(items)) as index:
            later = build.compare(ir.Relation.GT, index, build.ZERO)
            self.parts.append(build.select(later, ir.Str(b", "), ir.Str(b"")))
            if conversions.item_at(items, index).kind != kinds.UNKNOWN:
                self.show(conversions.item_at(items, index), as_repr=True)
            self.flush()
