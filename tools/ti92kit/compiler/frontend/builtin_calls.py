"""Python's built-in functions, and the few others that the compiler knows by identity."""

import ast
import copy
import dataclasses
import math
import typing
from collections.abc import Callable
from enum import IntEnum
from typing import Final

from ti92 import _blanks, _language
from ti92.picture import Picture
from ti92kit.compiler.frontend import (
    annotations,
    arithmetic,
    attributes,
    calls,
    characters,
    comparisons,
    conversions,
    expressions,
    formats,
    kinds,
    lists,
    loops,
    native_prelude,
    prelude,
    records,
    reductions,
    showing,
    sorting,
    splitting,
    string_methods,
    strings,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import kind_of, number, realise
from ti92kit.compiler.frontend.kinds import Kind, ListKind, RecordKind
from ti92kit.compiler.frontend.objects import Capacity, Note, Purpose, Resize, noted
from ti92kit.compiler.frontend.plain_classes import is_written
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import (
    NOTHING,
    Known,
    Operand,
    Value,
    bool_value,
    int_value,
    str_value,
    tuple_value,
)
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds

Handler = Callable[[Builder, ast.Call, Kind | None], Operand]
_COPYING_HOOKS: Final = ("__copy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__")
_ONLY_IN_LOOPS: Final = "use it directly in a `for`, or write `list(...)` around it"
_INSTEAD: Final = {
    "input": "use `ui.prompt` or `keys.wait` from ti92",
    "open": "read files in module-level code; keep saved games with `store` from ti92",
    "round": "to round `a / b`, write `(2 * a + b) // (2 * b)`",
    "sleep": "see `keys` in ti92 for pacing",
    "tuple": "write `list(...)`, or make the tuple at module level",
    "sqrt": "use `math.isqrt`",
    "filter": "use a comprehension with an `if`",
    "deepcopy": "copy each part, with `copy()`, a comprehension or `dataclasses.replace`",
    "exit": "return from `main`",
    "quit": "return from `main`",
} | dict.fromkeys(("range", "enumerate", "zip", "reversed", "map"), _ONLY_IN_LOOPS)


def unavailable(callee: object) -> Rejected:
    name = getattr(callee, "__name__", None) or getattr(callee, "name", type(callee).__name__)
    if isinstance(callee, type) and name not in _INSTEAD:
        return annotations.unsupported(callee)
    hint = _INSTEAD.get(name, "call it in module-level code, which runs at build time, or write your own")
    if "random" in f"{getattr(callee, '__module__', None)} {type(getattr(callee, '__self__', None))}":
        hint = "use `Random` from ti92, which gives the same numbers on every target"
    return Rejected(f"`{name}` cannot be called with fixed storage", hint)


def _only(fb: Builder, node: ast.Call) -> Operand:
    return calls.positional(fb, node, 1, 1)[0]


def _len(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    match node.args:
        case [items_node] if loops.builtin_called(fb, items_node) is range or splitting.is_split(fb, items_node):
            return int_value(loops.walk_over(fb, items_node).checked_count(fb))
    operand = _only(fb, node)
    if isinstance(operand, Known):
        value = operand.value
        if isinstance(value, str | tuple | bytes | range) or (isinstance(value, type) and issubclass(value, IntEnum)):
            return Known(len(value))
    items = conversions.present(fb, realise(fb, operand), "TypeError: object of type 'NoneType' has no len()")
    match items.kind:
        case kinds.StrKind():
            return int_value(strings.length(items.expr))
        case ListKind():
            return int_value(conversions.length_of(items))
        case kinds.TupleKind(parts):
            return Known(len(parts))
        case RecordKind(cls) if method := records.special_method(cls, "__len__"):
            return int_value(records.own_length(fb, method, items))
    raise Rejected(f"{items.kind} has no length", "pass a list, a tuple or a string")


def _abs(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    return int_value(arithmetic.absolute(fb, number(fb, _only(fb, node))))


def _divmod(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    a, b = (fb.reuse(number(fb, side)) for side in calls.positional(fb, node, 2, 2))
    quotient = conversions.computed(arithmetic.apply(fb, ir.Op.FLOOR_DIV, a, b), a)
    return tuple_value([int_value(quotient), int_value(build.binary(ir.Op.MOD, a, b))])


def _pow(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    base, exponent, *modulus = calls.positional(fb, node, 2, 3)
    if modulus:
        return calls.call_support(fb, prelude.modular_power, base, exponent, *modulus)
    return expressions.operate(fb, ast.Pow(), base, exponent, masked=False)


def _int(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    operand = _only(fb, node)
    if isinstance(kind_of(fb, operand), kinds.StrKind):
        spaces = string_methods.characters_that(fb, str.isspace)
        if fb.is_native:
            return calls.call_support(fb, native_prelude.parse_number, operand)
        return calls.call_support(fb, prelude.parse_number, operand, spaces)
    value = number(fb, operand)
    return Known(value.value) if isinstance(value, ir.Int) else int_value(conversions.computed(value, value))


def _bool(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    if len(node.args) == 1 and not node.keywords:
        return bool_value(expressions.condition(fb, node.args[0]))  # the sides of an `and` may then differ in type
    return _only(fb, node)


def _bounded(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    room = fb.in_range(
        number(fb, _only(fb, node)), ir.IntType(0, ir.INT.high), "ValueError: a capacity cannot be negative"
    )
    return fb.make(ListKind(lists.expected_item(expected) or kinds.UNKNOWN), fb.reuse(room), bounded=True)[0]


def _list(fb: Builder, node: ast.Call, expected: Kind | None) -> Value:
    if len(node.args) != 1:
        raise Rejected("a list cannot grow unless it has a capacity", "write `bounded(n)`, from ti92")
    return lists.collected(fb, node.args[0], expected)


def _sorted(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    items = _list(fb, node, expected)
    for option in (keyword.value for keyword in node.keywords if keyword.arg == "reverse"):
        with fb.nested() as trial:  # Python works this out before it copies the items
            expressions.condition(fb, option)
        fb.program.require_pure(trial, fb.locate(option))
    sorting.sort(fb, items, node.keywords)
    return items


def _copy(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    value = conversions.present(fb, realise(fb, _only(fb, node)))
    if isinstance(value.kind, RecordKind):
        cls = value.kind.cls
        if hook := next((name for name in _COPYING_HOOKS if is_written(vars(cls).get(name), cls)), None):
            raise Rejected(f"code with fixed storage does not call `{hook}`", "give it a plain name, and call that")
        return records.copy(fb, value, None)
    return lists.copied(fb, value) if isinstance(value.kind, ListKind) and not value.kind.frozen else value


def _replace(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    value = realise(fb, _only(fb, ast.Call(node.func, node.args, [])))
    if not isinstance(value.kind, RecordKind):
        raise Rejected(f"{value.kind} is not a record", "pass an instance of a @dataclass")
    return records.copy(fb, value, node)


def _list_argument(fb: Builder, operand: Operand) -> ir.Expr:
    items = conversions.present(fb, realise(fb, operand))
    if not isinstance(items.kind, ListKind):
        raise Rejected(f"{items.kind} is not a list", "pass a list")
    return items.expr


def _set_length(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    items, length = calls.positional(fb, node, 2, 2)
    fb.emit(Resize, _list_argument(fb, items), number(fb, length), Purpose.APPEND, True)
    return NOTHING


def _is_immutable(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    return Known(records.is_immutable(fb.statics, kind_of(fb, _only(fb, node))))


def _map_parts(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    value, change = calls.positional(fb, node, 2, 2)
    assert isinstance(change, Known)
    return records.map_parts(fb, realise(fb, value), change.value)


def python_class(kind: Kind) -> type:
    match kind:
        case ListKind(_, frozen):
            return tuple if frozen else list
        case kinds.PlainKind():
            return bool if kind == kinds.BOOL else Picture if kind == kinds.PICTURE else type(None)
    plain = {kinds.IntKind: int, kinds.StrKind: str}.get(type(kind), tuple)
    return attributes.class_of(kind) or plain


def _isinstance(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    if len(node.args) != 2:
        raise Rejected("`isinstance` takes a value and a class", "Python refuses this too")
    value = realise(fb, expressions.evaluate(fb, node.args[0]))
    parts = list(ast.walk(node.args[1]))
    makes_call = any(isinstance(part, ast.Call) and ast.unparse(part) != "type(None)" for part in parts)
    if makes_call or any(isinstance(part, ast.Name) and part.id in fb.scope.flow for part in parts):
        raise Rejected("this class must be known at build time", "name a class, such as int", node.args[1])
    try:
        classes = eval(ast.unparse(node.args[1]), dict(fb.namespace))
        matches = issubclass(python_class(value.kind), classes)
    except Exception:
        raise Rejected("this is not a class", "name a class, such as int", node.args[1]) from None
    if python_class(value.kind) is tuple and not fb.is_library:
        raise Rejected("code with fixed storage holds bytes and ranges as tuples", "leave out this test")
    if isinstance(value.kind, kinds.ObjectKind) and value.kind.optional and matches != isinstance(None, classes):
        return bool_value(comparisons.compare(fb, ast.IsNot() if matches else ast.Is(), value, NOTHING))
    if python_class(value.kind) is int and not matches and not fb.is_library:
        fb.keep(noted(value.expr, Note.REPRESENTED, bounds(value.expr)))  # refused if it may be a bool or a member
    return Known(matches)


def _type(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    """The program's own values may be held as another class: None as a record, a bool as an int, bytes as a tuple."""
    kind = kind_of(fb, _only(fb, node))
    if not fb.is_library and (python_class(kind) in (int, tuple) or getattr(kind, "optional", False)):
        raise Rejected("code with fixed storage cannot tell the class of this", "use `isinstance`")
    return Known(python_class(kind))


def _record_class(fb: Builder, node: ast.Call) -> type | None:
    operand = _only(fb, node)
    if isinstance(operand, Known) and isinstance(operand.value, type):
        return operand.value if dataclasses.is_dataclass(operand.value) else None
    kind = kind_of(fb, operand)
    return kind.cls if isinstance(kind, RecordKind) else None


def _fields(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    cls = _record_class(fb, node)
    if cls is None:
        raise Rejected(f"{kind_of(fb, _only(fb, node))} has no fields", "use a @dataclass in its place")
    return Known(dataclasses.fields(cls))


def _field_name(operand: Operand) -> str:
    if not (isinstance(operand, Known) and isinstance(operand.value, str)):
        raise Rejected("the name of a field must be known at build time", "use a list, or `match`")
    return operand.value


def _getattr(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    owner, name = calls.positional(fb, node, 2, 2)
    return attributes.attribute(fb, owner, _field_name(name))


def _setattr(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    owner, name, value = calls.positional(fb, node, 3, 3)
    attributes.set_attribute(fb, owner, _field_name(name), value)
    return NOTHING


def _cast(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    return _only(fb, ast.Call(node.func, node.args[1:], node.keywords))


_HANDLERS: Final[dict[object, Handler]] = {
    len: _len,
    abs: _abs,
    divmod: _divmod,
    pow: _pow,
    int: _int,
    bool: _bool,
    str: lambda fb, node, _: str_value(showing.text_of(fb, _only(fb, node))),
    repr: lambda fb, node, _: str_value(showing.text_of(fb, _only(fb, node), as_repr=True)),
    format: lambda fb, node, _: formats.call_format(fb, node),
    hex: lambda fb, node, _: str_value(formats.apply(fb, _only(fb, node), "#x")),
    oct: lambda fb, node, _: str_value(formats.apply(fb, _only(fb, node), "#o")),
    bin: lambda fb, node, _: str_value(formats.apply(fb, _only(fb, node), "#b")),
    math.gcd: lambda fb, node, _: calls.call_support(fb, prelude.gcd, *calls.positional(fb, node, 2, 2)),
    math.isqrt: lambda fb, node, _: calls.call_support(fb, prelude.isqrt, _only(fb, node)),
    ord: lambda fb, node, _: characters.code_point(fb, _only(fb, node)),
    chr: lambda fb, node, _: str_value(characters.character(fb, number(fb, _only(fb, node)))),
    sum: lambda fb, node, _: reductions.total(fb, node),
    min: lambda fb, node, _: reductions.extreme(fb, node, ir.Relation.LT),
    max: lambda fb, node, _: reductions.extreme(fb, node, ir.Relation.GT),
    any: lambda fb, node, _: reductions.quantify(fb, node, True),
    all: lambda fb, node, _: reductions.quantify(fb, node, False),
    next: lambda fb, node, _: reductions.first(fb, node),
    list: _list,
    sorted: _sorted,
    isinstance: _isinstance,
    type: _type,
    getattr: _getattr,
    setattr: _setattr,
    copy.copy: _copy,
    typing.cast: _cast,
    dataclasses.replace: _replace,
    dataclasses.fields: _fields,
    dataclasses.is_dataclass: lambda fb, node, _: Known(_record_class(fb, node) is not None),
    _language.interpreted: lambda fb, node, _: Known(False),
    _blanks.has_heap: lambda fb, node, _: Known(False),
    _language.bounded: _bounded,
    _language.capacity: lambda fb, node, _: int_value(Capacity(_list_argument(fb, _only(fb, node)))),
    _language.is_immutable: _is_immutable,
    _language.map_parts: _map_parts,
    _language.set_length: _set_length,
    _language.build_target: lambda fb, node, _: Known(fb.program.target),
}


def handler_for(callee: object) -> Handler | None:
    return next((handler for known, handler in _HANDLERS.items() if known is callee), None)
