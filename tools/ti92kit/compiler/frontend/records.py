"""Dataclass records: making them, and their fields."""

import ast
import dataclasses
import inspect
from types import FunctionType

from ti92kit.compiler.frontend import annotations, calls, conversions, faults, kinds
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.kinds import Kind, ListKind, RecordKind
from ti92kit.compiler.frontend.late_fields import LateField
from ti92kit.compiler.frontend.objects import Purpose
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.statics import Statics
from ti92kit.compiler.frontend.values import Known, Operand, Value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir

_HOOKS = ("__init__", "__new__", "__setattr__", "__getattr__", "__del__")


def special_method(cls: type, name: str) -> FunctionType | None:
    """A method that the class's author wrote, as opposed to one that @dataclass made."""
    method = vars(cls).get(name)
    written = isinstance(method, FunctionType) and not method.__code__.co_filename.startswith("<")
    return method if written else None


def method_for(fb: Builder, operand: Operand, name: str) -> FunctionType | None:
    """The special method by this name, if the operand is a record that has one."""
    kind = None if conversions.is_tuple(operand) else conversions.kind_of(fb, operand)
    return special_method(kind.cls, name) if isinstance(kind, RecordKind) else None


def own_length(fb: Builder, method: FunctionType, record: Value) -> ir.Expr:
    """What the record's `__len__` gives."""
    size = conversions.number(fb, calls.call_with(fb, method, [record]))
    size = fb.in_range(size, ir.IntType(0, ir.INT.high), "ValueError: __len__() should return >= 0")
    return conversions.computed(size, size)


def contains_itself(statics: Statics, kind: RecordKind) -> bool:
    """Whether the fields that are in use lead back to the record's own class."""
    seen: set[type] = set()
    pending: list[Kind] = [slot.kind for slot in statics.slots_of(kind)]
    while pending:
        for leaf in kinds.leaves(pending.pop()):
            if isinstance(leaf, ListKind):
                pending.append(leaf.item)
            elif isinstance(leaf, RecordKind) and leaf.cls not in seen:
                seen.add(leaf.cls)
                pending += [slot.kind for slot in statics.slots_of(leaf)]
    return kind.cls in seen


def _plain_class(cls: type) -> type:
    for hook in _HOOKS:
        if special_method(cls, hook):
            hint = "let @dataclass write `__init__`; use `__post_init__` or a @staticmethod for the rest"
            raise Rejected(f"`{cls.__name__}` defines `{hook}`, which code with fixed storage cannot honour", hint)
    return cls


def before_methods(fb: Builder, operands: list[Operand]) -> list[Operand]:
    """The operands as they are now, if showing or comparing one may run a method that changes the others."""
    if len(operands) > 1 and any(_has_methods(conversions.kind_of(fb, each)) for each in operands if _is_data(each)):
        return [fb.keep_value(each) if isinstance(each, Value) else each for each in operands]
    return operands


def _is_data(operand: Operand) -> bool:
    return isinstance(operand, Value) or not isinstance(operand.value, str)


def _has_methods(kind: Kind) -> bool:
    match kind:
        case ListKind(item):
            return _has_methods(item)
        case kinds.TupleKind(items, named):
            return any(map(_has_methods, items)) or _has_own_text(named)
        case kinds.IntKind(_, enum):
            return _has_own_text(enum)
    return isinstance(kind, RecordKind)


def _has_own_text(cls: type | None) -> bool:
    return cls is not None and any(special_method(cls, name) for name in ("__str__", "__repr__"))


def field_of(fb: Builder, record: Value, name: str) -> Value:
    assert isinstance(record.kind, RecordKind)
    fb.spend()
    cls = record.kind.cls
    ref = conversions.present(fb, record, faults.no_attribute(name)).expr
    return conversions.read(ref, build.ZERO, fb.statics.field_kind(cls, name), fb.statics.use_field(cls, name))


def set_field(fb: Builder, record: Value, name: str, value: Operand, purpose: Purpose = Purpose.REPLACE) -> None:
    assert isinstance(record.kind, RecordKind)
    cls = _plain_class(record.kind.cls)
    if purpose is Purpose.REPLACE and annotations.is_frozen(cls):
        raise Rejected(f"`{cls.__name__}` is frozen", "make a changed copy with `dataclasses.replace`")
    if purpose is Purpose.REPLACE:
        fb.program.value_records.distinct.add(cls)
    converted = conversions.convert(fb, value, fb.statics.field_kind(cls, name))
    ref = conversions.present(fb, record, faults.no_attribute(name)).expr
    conversions.write(fb, ref, build.ZERO, fb.statics.use_field(cls, name), converted, purpose)


def _arguments(fb: Builder, cls: type, node: ast.Call, signature: inspect.Signature) -> dict[str, Value]:
    if unknown := signature.parameters.keys() - set(annotations.field_names(cls)):
        raise Rejected(f"`{cls.__name__}` has the InitVar `{min(unknown)}`", "use a @staticmethod that makes one")
    wanted = {name: fb.statics.field_kind(cls, name) for name in signature.parameters}
    given = calls.bind(fb, cls.__name__, signature, wanted, node.args, node.keywords)
    return {name: _steady(fb, operand, wanted[name]) for name, operand in given.items()}


def _steady(fb: Builder, operand: Operand, kind: Kind) -> Value:
    value = conversions.convert(fb, operand, kind)
    return Value(kind, tuple(map(fb.reuse, value.parts)))


def construct(fb: Builder, cls: type, node: ast.Call) -> Value:
    return _finish(fb, _plain_class(cls), _arguments(fb, cls, node, inspect.signature(cls)), initialise=True)


def copy(fb: Builder, original: Value, changes: ast.Call | None) -> Value:
    """`dataclasses.replace`, with its call; `copy.copy`, without. Both are shallow."""
    assert isinstance(original.kind, RecordKind)
    cls, original = _plain_class(original.kind.cls), fb.keep_value(conversions.present(fb, original))
    values: dict[str, Value] = {}
    if changes is not None:
        parameters = [p.replace(kind=p.KEYWORD_ONLY, default=None) for p in inspect.signature(cls).parameters.values()]
        values = _arguments(fb, cls, ast.Call(changes.func, [], changes.keywords), inspect.Signature(parameters))
    for field in dataclasses.fields(cls):
        if field.name not in values and (field.init or changes is None):
            values[field.name] = fb.keep_value(field_of(fb, original, field.name))
    return _finish(fb, cls, values, initialise=changes is not None)


def is_immutable(statics: Statics, kind: Kind, enclosing: tuple[type, ...] = ()) -> bool:
    if isinstance(kind, kinds.TupleKind):
        return all(is_immutable(statics, item, enclosing) for item in kind.items)
    if not isinstance(kind, RecordKind):
        return kind == kinds.BOOL or isinstance(kind, kinds.IntKind | kinds.StrKind)
    if kind.optional or kind.cls in enclosing or not annotations.is_frozen(kind.cls):
        return False
    fields = (statics.field_kind(kind.cls, name) for name in annotations.field_names(kind.cls))
    return all(is_immutable(statics, field, (*enclosing, kind.cls)) for field in fields)


def map_parts(fb: Builder, original: Value, change: FunctionType) -> Value:
    """A tuple or record of the same kind, made of what `change` gives for each part."""

    def changed(part: Value) -> Value:
        return fb.keep_value(conversions.convert(fb, calls.call_with(fb, change, [part]), part.kind))

    original = fb.keep_value(original)
    if isinstance(original.kind, kinds.TupleKind):
        return Value(original.kind, tuple(expr for item in original.items() for expr in changed(item).parts))
    assert isinstance(original.kind, RecordKind)
    cls = _plain_class(original.kind.cls)
    values = {name: changed(field_of(fb, original, name)) for name in annotations.field_names(cls)}
    return _finish(fb, cls, values, initialise=False)


def _finish(fb: Builder, cls: type, values: dict[str, Value], initialise: bool) -> Value:
    if initialise and "__init__" not in vars(cls):
        raise Rejected(f"`{cls.__name__}` has no `__init__`", "leave out `init=False`")
    is_called = initialise and "__post_init__" in vars(cls)["__init__"].__code__.co_names
    after = special_method(cls, "__post_init__") if is_called else None
    for field in dataclasses.fields(cls):
        if field.name in values:
            continue
        kind = fb.statics.field_kind(cls, field.name)
        if field.default_factory is not dataclasses.MISSING:
            values[field.name] = _steady(fb, calls.call_factory(fb, field.default_factory, kind, field.name), kind)
        elif field.default is not dataclasses.MISSING:
            values[field.name] = _steady(fb, Known(field.default, kind, field.name), kind)
        elif after is None or not LateField(fb.program, cls, field.name).is_set_by(after):
            hint = "give it a default, or set it at the start of `__post_init__`"
            raise Rejected(f"the field `{cls.__name__}.{field.name}` may be unset", hint)
    made, _ = fb.make(RecordKind(cls), build.ONE)
    for name, value in values.items():
        set_field(fb, made, name, value, Purpose.FILL)
    if after:
        calls.call_with(fb, after, [made])
    return made
