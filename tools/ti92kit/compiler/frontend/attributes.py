"""`thing.name`."""

import dataclasses
import sys
from enum import IntEnum
from types import FunctionType, MethodType, ModuleType

from ti92.picture import Picture
from ti92kit.compiler.frontend import annotations, calls, conversions, faults, kinds, records
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.plain_classes import refuse_computed
from ti92kit.compiler.frontend.problems import Rejected, suggest
from ti92kit.compiler.frontend.values import Known, Operand, Value, int_value, str_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.source.hints import annotations_of

_MISSING = object()


def class_of(kind: kinds.Kind) -> type | None:
    """The class that has the methods of a record, an enum or a named tuple."""
    match kind:
        case kinds.RecordKind(cls) | kinds.IntKind(_, cls) | kinds.TupleKind(_, cls):
            return cls
    return Picture if kind == kinds.PICTURE else None


def is_namespace(operand: Operand) -> bool:
    """Whether this is something whose attributes are looked up at build time."""
    return isinstance(operand, Known) and isinstance(operand.value, ModuleType | type | dataclasses.Field)


def receiver(fb: Builder, owner: Operand, name: str) -> Operand:
    """An object whose class is asked for `name`, after a check that it is not None."""
    return conversions.present(fb, owner, faults.no_attribute(name)) if isinstance(owner, Value) else owner


def attribute(fb: Builder, owner: Operand, name: str) -> Operand:
    if isinstance(owner, Known) and (found := _known_attribute(fb, owner, name)):
        return found
    kind = conversions.kind_of(fb, owner)
    cls = class_of(kind)
    match kind:
        case kinds.RecordKind(record) if name in annotations.field_names(record):
            return records.field_of(fb, conversions.realise(fb, owner), name)
        case kinds.TupleKind(_, named) if name in getattr(named, "_fields", ()):
            return conversions.realise(fb, owner).items()[int(vars(named)["_fields"].index(name))]
        case kinds.IntKind(_, enum) if enum and name in ("name", "value"):
            number = conversions.number(fb, owner)
            return int_value(number) if name == "value" else _member_name(fb, enum, number)
        case kinds.PICTURE if name in ("width", "height"):
            return int_value(fb.statics.picture_size(conversions.realise(fb, owner).expr, name))
    member = vars(cls).get(name, _MISSING) if cls else _MISSING
    if isinstance(member, property) and isinstance(member.fget, FunctionType):
        return calls.call_with(fb, member.fget, [receiver(fb, owner, name)])
    if isinstance(member, FunctionType | staticmethod | classmethod):
        raise Rejected(f"`{name}` is a method, and code with fixed storage can only call one", f"write `.{name}()`")
    if cls and member is not _MISSING and not hasattr(type(member), "__get__"):
        receiver(fb, owner, name)
        return attribute(fb, Known(cls), name)
    choices = [*vars(cls), *annotations_of(cls)] if cls else []
    raise Rejected(f"{kind} has no attribute `{name}`", suggest(name, choices, "check the spelling and the type"))


def _known_attribute(fb: Builder, owner: Known, name: str) -> Operand | None:
    value = owner.value
    if value is sys and not isinstance(getattr(sys, name, 0), int | str):  # they are the toolchain's own
        raise Rejected(f"`sys.{name}` cannot be read by code with fixed storage", "read it at module level")
    if isinstance(value, ModuleType) and name in vars(value):
        return fb.program.globals.read(fb, vars(value), name)
    if is_namespace(owner):
        refuse_computed(value, name)
        if not hasattr(value, name):
            shown = getattr(value, "__name__", "field").rpartition(".")[2]
            raise Rejected(f"`{shown}` has no attribute `{name}`", suggest(name, dir(value), "check the spelling"))
        found = getattr(value, name)
        annotation = annotations_of(value).get(name) if isinstance(value, type) else None
        declared = annotation and not isinstance(found, int | MethodType)
        return Known(
            found, annotations.resolve(annotation, annotations.namespace_of(value)) if declared else None, name
        )
    if isinstance(value, IntEnum) and name in ("name", "value"):
        return Known(getattr(value, name))
    unchanging = annotations.is_frozen(type(value)) and name in annotations.field_names(type(value))
    if unchanging or (isinstance(value, tuple) and name in getattr(value, "_fields", ())):
        return Known(getattr(value, name), fb.statics.field_kind(type(value), name), f"{owner.name}.{name}")
    return None


def _member_name(fb: Builder, enum: type[IntEnum], number: ir.Expr) -> Value:
    span = kinds.enum_kind(enum).range
    if span.high - span.low < 2 * len(enum):
        names = {member.value: member.name for member in enum}
        table = Known(tuple(names.get(value, "") for value in range(span.low, span.high + 1)), name=enum.__name__)
        return conversions.item_at(conversions.as_table(fb, table), build.subtract(number, ir.Int(span.low)))
    number = fb.reuse(number)
    text: ir.Expr = ir.Str(b"")
    for member in enum:
        name = conversions.string(fb, Known(member.name))
        text = build.select(build.compare(ir.Relation.EQ, number, ir.Int(member.value)), name, text)
    return str_value(text)


def set_attribute(fb: Builder, owner: Operand, name: str, value: Operand) -> None:
    if isinstance(owner, Known) and isinstance(owner.value, ModuleType):
        fb.program.globals.write(fb, vars(owner.value), name, value)
        return
    if is_namespace(owner):
        raise Rejected(
            "a class cannot be changed by code with fixed storage", "keep the value in a module-level variable"
        )
    record = conversions.realise(fb, owner)
    if not isinstance(record.kind, kinds.RecordKind):
        raise Rejected(f"the attributes of {record.kind} cannot be set", "use a @dataclass")
    member = vars(record.kind.cls).get(name)
    names = annotations.field_names(record.kind.cls)
    if isinstance(member, property) and isinstance(member.fset, FunctionType):
        calls.call_with(fb, member.fset, [record, value])
    elif name in names:
        records.set_field(fb, record, name, value)
    else:
        raise Rejected(f"{record.kind} has no field `{name}`", suggest(name, names, "declare it in the class"))
