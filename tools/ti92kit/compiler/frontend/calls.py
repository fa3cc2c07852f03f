"""Calls of functions, methods and classes."""

import ast
import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from types import FunctionType, MethodDescriptorType, MethodType

from ti92kit.compiler.frontend import (
    annotations,
    assignment,
    attributes,
    builtin_calls,
    conversions,
    expressions,
    kinds,
    lists,
    prelude,
    printing,
    records,
    string_methods,
    subscripts,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.kinds import Kind
from ti92kit.compiler.frontend.problems import Rejected, quote, suggest
from ti92kit.compiler.frontend.scope import Scope
from ti92kit.compiler.frontend.values import Known, Operand, Value, tuple_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir

Argument = ast.expr | Operand


def call(fb: Builder, node: ast.Call, expected: Kind | None) -> Operand:
    if any(keyword.arg is None for keyword in node.keywords):
        raise Rejected("`**` cannot spread arguments with fixed storage", "name each one")
    if isinstance(node.func, ast.Attribute):
        owner = expressions.evaluate(fb, node.func.value)
        if not attributes.is_namespace(owner):
            owner = assignment.steady(fb, owner) if _has_star(node) else owner
            with _spread(fb, node) as plain:
                return _call_method(fb, owner, node.func.attr, plain)
        callee = attributes.attribute(fb, owner, node.func.attr)
    else:
        callee = expressions.evaluate(fb, node.func)
    if not isinstance(callee, Known) or not callable(callee.value):
        raise Rejected(f"{quote(node.func)} is not a function", "call a function, a method or a class")
    if callee.value is print:
        return printing.call_print(fb, node)
    with _spread(fb, node) as plain:
        return _call_known(fb, callee.value, plain, expected)


def _has_star(node: ast.Call) -> bool:
    return any(isinstance(argument, ast.Starred) for argument in node.args)


@contextmanager
def _spread(fb: Builder, node: ast.Call) -> Iterator[ast.Call]:
    """The call with a name for each item of a starred tuple, and for each argument that comes before one."""
    last = max((index for index, argument in enumerate(node.args) if isinstance(argument, ast.Starred)), default=-1)
    if last < 0:
        yield node
        return
    names: list[ast.Name] = []
    for argument in node.args[: last + 1]:
        operands = [expressions.evaluate(fb, argument.value if isinstance(argument, ast.Starred) else argument)]
        if isinstance(argument, ast.Starred):
            if not conversions.is_tuple(operands[0]):
                hint = "unpack the values into names, and pass those"
                raise Rejected("`*` spreads only a tuple whose length is known at build time", hint, argument)
            operands = conversions.tuple_items(operands[0])
        for operand in operands:
            names.append(ast.copy_location(ast.Name(f"<argument {fb.depth}.{len(names)}>"), argument))
            fb.scope.flow[names[-1].id] = assignment.steady(fb, operand)
    yield ast.copy_location(ast.Call(node.func, [*names, *node.args[last + 1 :]], node.keywords), node)
    for name in names:
        fb.scope.flow.pop(name.id, None)


def _call_known(fb: Builder, callee: object, node: ast.Call, expected: Kind | None) -> Operand:
    if handler := builtin_calls.handler_for(callee):
        return handler(fb, node, expected)
    if isinstance(callee, FunctionType):
        return call_with(fb, callee, list(node.args), node.keywords)
    if isinstance(callee, MethodDescriptorType) and callee.__objclass__ in (str, list, int) and node.args:
        receiver_node, rest = node.args[0], ast.copy_location(ast.Call(node.func, node.args[1:], node.keywords), node)
        owner = expressions.evaluate(fb, receiver_node)
        if not issubclass(builtin_calls.python_class(conversions.kind_of(fb, owner)), callee.__objclass__):
            message = f"`{callee.__qualname__}` does not apply to {conversions.kind_of(fb, owner)}"
            raise Rejected(message, f"pass a {callee.__objclass__.__name__} first", receiver_node)
        return _call_method(fb, owner, callee.__name__, rest)
    if isinstance(callee, MethodType) and isinstance(callee.__func__, FunctionType):
        receiver = [] if isinstance(callee.__self__, type) else [Known(callee.__self__)]
        return call_with(fb, callee.__func__, [*receiver, *node.args], node.keywords)
    if callable(callee) and type(callee).__module__ == "typing":  # u8(n), and NewType
        kind = annotations.resolve(callee, fb.namespace)
        if isinstance(kind, kinds.IntKind):
            number = conversions.number(fb, positional(fb, node, 1, 1)[0])
            return Value(kinds.INT, (conversions.computed(number, number),))
    if not isinstance(callee, type) or callee.__module__ == "builtins":
        raise builtin_calls.unavailable(callee)
    match annotations.class_kind(callee):
        case kinds.RecordKind():
            return records.construct(fb, callee, node)
        case kinds.TupleKind() as kind:
            return _named_tuple(fb, kind, callee, node)
        case kinds.IntKind(_, enum) if enum:
            return _member(fb, enum, node)
    raise Rejected(f"a {callee.__name__} can only be made at module level", "make it there, and use it by name")


def _member(fb: Builder, enum: type[IntEnum], node: ast.Call) -> Value:
    kind = kinds.enum_kind(enum)
    reason = f"ValueError: the number is not a valid {enum.__name__}"
    number = fb.in_range(conversions.number(fb, positional(fb, node, 1, 1)[0]), kind.range, reason)
    if fb.checked and len(enum) <= kind.range.high - kind.range.low:
        number = fb.reuse(number)
        missing: ir.Expr = build.TRUE
        for member in enum:
            missing = build.both(missing, build.compare(ir.Relation.NE, number, ir.Int(int(member))))
        fb.fail_if(missing, reason)
    return Value(kind, (conversions.computed(number, number),))


def _named_tuple(fb: Builder, kind: kinds.TupleKind, cls: type, node: ast.Call) -> Value:
    signature = inspect.signature(cls)
    wanted = dict(zip(signature.parameters, kind.items, strict=True))
    given = bind(fb, cls.__name__, signature, wanted, node.args, node.keywords)
    items = [given.get(name) or Known(parameter.default) for name, parameter in signature.parameters.items()]
    return tuple_value([conversions.convert(fb, *pair) for pair in zip(items, kind.items, strict=True)], cls)


def _call_method(fb: Builder, owner: Operand, name: str, node: ast.Call) -> Operand:
    if isinstance(owner, Known) and type(owner.value) in (tuple, bytes):
        return lists.call_method(fb, conversions.as_table(fb, owner), name, node)
    kind = conversions.kind_of(fb, owner)
    cls = attributes.class_of(kind)
    member = vars(cls).get(name) if cls else None
    if isinstance(member, FunctionType | staticmethod | classmethod):
        receiver = attributes.receiver(fb, owner, name)
        if isinstance(member, FunctionType):
            return call_with(fb, member, [receiver, *node.args], node.keywords)
        return _call_known(fb, getattr(cls, name), node, None)
    if isinstance(kind, kinds.StrKind):
        return string_methods.call_method(fb, owner, name, node)
    if kinds.is_number(kind) and name in ("bit_length", "bit_count"):
        return call_support(fb, getattr(prelude, name), *positional(fb, node, 0, 0, owner))
    if isinstance(kind, kinds.ListKind):
        return lists.call_method(fb, conversions.realise(fb, owner), name, node)
    if isinstance(kind, kinds.TupleKind) and name in ("index", "count"):
        return lists.call_method(fb, subscripts.as_sequence(fb, conversions.realise(fb, owner)), name, node)
    hint = suggest(name, vars(cls) if cls else (), "check the spelling and the type")
    raise Rejected(f"{kind} has no method `{name}` with fixed storage", hint)


def positional(
    fb: Builder,
    node: ast.Call,
    least: int,
    most: int,
    receiver: Operand | None = None,
    expected: Sequence[Kind | None] = (),
) -> list[Operand]:
    """The arguments of a built-in, after the `receiver` if there is one."""
    if node.keywords or not least <= len(node.args) <= most:
        count = f"{least} argument{'s' * (least != 1)}" if least == most else f"{least} to {most} arguments"
        raise Rejected(f"{quote(node.func)} takes {count} with fixed storage", "pass just those, without names")
    held = None if receiver is None else fb.hold(receiver)
    operands = expressions.evaluate_all(fb, node.args, expected)
    return operands if held is None else [fb.release(held), *operands]


def bind(
    fb: Builder,
    name: str,
    signature: inspect.Signature,
    wanted: Mapping[str, Kind | None],
    args: Sequence[Argument],
    keywords: Sequence[ast.keyword],
) -> dict[str, Operand]:
    """Evaluate the arguments in the order written, and give each to its parameter. Defaults are left out."""
    written = [*args, *(keyword.value for keyword in keywords)]
    numbers = {str(keyword.arg): len(args) + index for index, keyword in enumerate(keywords)}
    try:
        places = signature.bind(*range(len(args)), **numbers).arguments
    except TypeError as error:
        names = ", ".join(parameter for parameter in wanted if parameter != "self") or "none"
        raise Rejected(f"`{name}` is called wrongly: {error}", f"its parameters are: {names}") from None
    held = {}
    waiting: dict[str, tuple[ast.expr, Kind]] = {}  # a promise is checked once the later arguments' calls are made
    calls = [n for n, each in enumerate(written) if isinstance(each, ast.expr) and _makes_a_call(each)]
    for parameter, index in sorted(places.items(), key=lambda pair: pair[1]):
        argument, kind = written[index], wanted[parameter]
        if isinstance(argument, ast.expr):
            operand = expressions.evaluate(fb, argument, kind)
            if fb.checked and isinstance(kind, kinds.IntKind | kinds.StrKind) and calls and index < calls[-1]:
                waiting[parameter], kind = (argument, kind), None
            with expressions.placed(fb, argument):
                held[parameter] = fb.hold(operand if kind is None else conversions.convert(fb, operand, kind))
        else:
            held[parameter] = fb.hold(argument)
    given = dict(reversed([(parameter, fb.release(operand)) for parameter, operand in reversed(held.items())]))
    for parameter, (node, promised) in waiting.items():
        with expressions.placed(fb, node):
            given[parameter] = conversions.convert(fb, given[parameter], promised)
    return given


def _makes_a_call(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))


def call_with(
    fb: Builder, function: FunctionType, args: Sequence[Argument], keywords: Sequence[ast.keyword] = ()
) -> Operand:
    declaration = fb.program.declaration_of(function)
    if None not in declaration.expected.values():
        fb.program.instance_of(declaration, {}, fb)  # its own errors are wanted even if this call has some
    given = bind(fb, function.__name__, declaration.signature, declaration.expected, args, keywords)
    for name, parameter in declaration.signature.parameters.items():
        given.setdefault(name, Known(parameter.default, declaration.expected[name], name))
    instance = fb.program.instance_of(declaration, {name: given[name] for name in declaration.expected}, fb)
    values = [conversions.convert(fb, given[name], kind) for name, kind in instance.parameters.items()]
    parts = [part for value in values for part in value.parts]
    results = fb.settled(fb.variables(instance.result))
    if declaration.is_primitive:
        fb.emit(ir.Primitive, function.__name__, parts, list(results.parts))
    else:
        fb.emit(ir.Call, instance.function, [*parts, fb.place] if instance.takes_place else parts, list(results.parts))
    return results


def call_support(fb: Builder, function: Callable[..., object], *args: Operand) -> Value:
    """Call a function of the prelude."""
    assert isinstance(function, FunctionType)
    return conversions.realise(fb, call_with(fb, function, args))


def call_factory(fb: Builder, factory: Callable[[], object], kind: Kind, name: str) -> Operand:
    """A dataclass field's `default_factory`."""
    if factory is list:
        return conversions.new_list(fb, [], kinds.ListKind(lists.expected_item(kind) or kinds.UNKNOWN))
    if factory in (int, str, bool, tuple):
        return Known(factory())
    if not (isinstance(factory, FunctionType) and factory.__name__ == "<lambda>"):
        return _call_known(fb, factory, ast.Call(ast.Name(name), [], []), kind)
    source, definition = fb.program.definition_of(factory)
    assert isinstance(definition, ast.Lambda)
    if fb.depth > 200 and dataclasses.is_dataclass(getattr(kind, "cls", None)):
        raise Rejected(f"the default of `{name}` makes records without end", "make it `None` instead")
    outer = fb.source, fb.namespace, fb.scope, fb.name_hint
    fb.source, fb.namespace, fb.scope, fb.name_hint = source, factory.__globals__, Scope(set(), {}), name
    try:
        return expressions.evaluate(fb, definition.body, kind)
    finally:
        fb.source, fb.namespace, fb.scope, fb.name_hint = outer
