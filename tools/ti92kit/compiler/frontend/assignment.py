"""Assignment, to names, fields, items and tuples of them."""

import ast
from types import FunctionType

from ti92kit.compiler.frontend import (
    annotations,
    attributes,
    calls,
    conversions,
    expressions,
    kinds,
    lists,
    masks,
    records,
    resizing,
    subscripts,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import convert, kind_of, realise
from ti92kit.compiler.frontend.kinds import Kind
from ti92kit.compiler.frontend.objects import Purpose
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import Operand, Value
from ti92kit.compiler.ir import nodes as ir

_IN_PLACE_METHODS = ("__iadd__", "__isub__", "__imul__", "__ifloordiv__", "__imod__")


def expected_by(fb: Builder, target: ast.expr) -> Kind | None:
    """The kind that a target wants, if it has one yet. Nothing is emitted."""
    match target:
        case ast.Name(name) if name in fb.scope.local_names:
            return fb.scope.expected(name)
        case ast.Tuple(parts) | ast.List(parts):
            return kinds.TupleKind(tuple(expected_by(fb, part) or kinds.UNKNOWN for part in parts))
    return expressions.trial_kind(fb, target)


def needs_guidance(value: ast.expr) -> bool:
    """Whether the value may make a list, whose items then take their kind from the target."""
    return any(isinstance(part, ast.List | ast.ListComp | ast.Call) for part in ast.walk(value))


def binds_names(node: ast.AST) -> bool:
    return any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))


def steady(fb: Builder, operand: Operand) -> Operand:
    return fb.keep_value(operand) if isinstance(operand, Value) else operand


def assign(fb: Builder, target: ast.expr, value: Operand) -> None:
    with expressions.placed(fb, target):
        match target:
            case ast.Name(name):
                assign_name(fb, name, value)
            case ast.Tuple(parts) | ast.List(parts):
                if any(isinstance(part, ast.Starred) for part in parts):
                    raise Rejected("`*` cannot gather values with fixed storage", "name each one")
                items = [steady(fb, item) for item in conversions.unpack(fb, value, len(parts))]
                for part, item in zip(parts, items, strict=True):
                    assign(fb, part, item)
            case ast.Attribute(owner, name):
                held = fb.hold(value)
                record = expressions.evaluate(fb, owner)
                attributes.set_attribute(fb, record, name, fb.release(held))
            case ast.Subscript(owner, key) if method := _item_method(fb, owner, "__setitem__"):
                held = fb.hold(value)
                place = expressions.evaluate_all(fb, [owner, key])
                calls.call_with(fb, method, [*place, fb.release(held)])
            case ast.Subscript():
                held = fb.hold(value)
                items_of, index = item_target(fb, target)
                conversions.put_item(fb, items_of, index, fb.release(held), Purpose.REPLACE)
            case _:
                raise Rejected("this cannot be assigned to", "assign to a name, a field or a list item")


def _item_method(fb: Builder, owner: ast.expr, name: str) -> FunctionType | None:
    kind = expressions.trial_kind(fb, owner)
    return records.special_method(kind.cls, name) if isinstance(kind, kinds.RecordKind) else None


def assign_name(fb: Builder, name: str, value: Operand) -> None:
    if name not in fb.scope.local_names:
        fb.program.globals.write(fb, fb.namespace, name, value)
        return
    variable = fb.scope.variable_for(name, kind_of(fb, value))
    converted = convert(fb, value, variable.kind)
    fb.assign(variable, fb.keep_value(converted) if len(variable.parts) > 1 else converted)
    fb.scope.flow[name] = variable


def item_target(fb: Builder, target: ast.Subscript) -> tuple[Value, ir.Expr]:
    return subscripts.list_place(fb, *_list_and_index(fb, target), is_store=True)


def _list_and_index(fb: Builder, target: ast.Subscript) -> tuple[Value, ir.Expr]:
    if isinstance(target.slice, ast.Slice):
        raise Rejected("a slice cannot be changed in this way with fixed storage", "write `items[a:b] = ...` by itself")
    owner, index = expressions.evaluate_all(fb, [target.value, target.slice])
    items = realise(fb, owner)
    if not isinstance(items.kind, kinds.ListKind) or items.kind.frozen:
        raise Rejected(f"the items of {items.kind} cannot be changed", "use a list, or build a new value")
    return items, conversions.number(fb, index)


def swap_items(fb: Builder, node: ast.Assign) -> bool:
    """Compile `a[i], a[j] = a[j], a[i]` on objects as one exchange, if that is what this is."""
    match node:
        case ast.Assign([ast.Tuple([ast.Subscript() as a, ast.Subscript() as b])], ast.Tuple([c, d])):
            kind = expected_by(fb, a)
            if kind is None or kind != expected_by(fb, b) or not kinds.holds_objects(kind):
                return False
            if (ast.unparse(a), ast.unparse(b)) != (ast.unparse(d), ast.unparse(c)):
                return False
            if any(_item_method(fb, side.value, "__setitem__") for side in (a, b)):
                return False
            if not all(_is_plain_place(fb, side, kind) for side in (a, b)):
                return False
            places = []
            for side in (a, b):
                with fb.nested() as work:
                    items, index = subscripts.list_place(fb, *_list_and_index(fb, side))
                    places.append((fb.keep_value(items), fb.keep(index)))
                # Python finds each place twice, the second time with the exchange half made.
                fb.program.require_pure(work, fb.locate(side), unread=kinds.leaves(kind))
                fb.block += work
            lists.swap(fb, *places[0], *places[1])
            return True
    return False


def _is_plain_place(fb: Builder, place: ast.Subscript, kind: Kind) -> bool:
    """Whether finding the place, its calls aside, has no effect and does not read an item of the sort being swapped."""
    for part in (inner for side in (place.value, place.slice) for inner in ast.walk(side)):
        if isinstance(part, ast.NamedExpr | ast.Slice) or (
            isinstance(part, ast.Subscript) and expected_by(fb, part) == kind
        ):
            return False
    return True


def update(fb: Builder, node: ast.AugAssign) -> None:
    """`target += value`: the target's own parts are evaluated once."""
    target = node.target
    if resizing.extend_in_place(fb, node):
        return
    match target:
        case ast.Name(name):
            assign_name(fb, name, _updated(fb, node, expressions.evaluate(fb, target)))
        case ast.Attribute(owner, name):
            record = _fixed(fb, expressions.evaluate(fb, owner), node)
            attributes.set_attribute(fb, record, name, _updated(fb, node, attributes.attribute(fb, record, name)))
        case ast.Subscript(owner, key) if (getter := _item_method(fb, owner, "__getitem__")) and (
            setter := _item_method(fb, owner, "__setitem__")
        ):
            place = [steady(fb, part) for part in expressions.evaluate_all(fb, [owner, key])]
            calls.call_with(fb, setter, [*place, _updated(fb, node, calls.call_with(fb, getter, place))])
        case ast.Subscript():
            items, written = _list_and_index(fb, target)
            items, written = realise(fb, _fixed(fb, items, node)), fb.keep(written)
            items, index = subscripts.list_place(fb, items, written)
            may_resize = any(isinstance(part, ast.Call) for part in ast.walk(node.value))
            index = index if may_resize else fb.keep(index)
            new = _updated(fb, node, conversions.item_at(items, index))
            if may_resize and fb.checked:
                items, index = subscripts.list_place(fb, items, written, is_store=True)
            conversions.put_item(fb, items, index, new, Purpose.REPLACE)


def _fixed(fb: Builder, owner: Operand, node: ast.AugAssign) -> Operand:
    if not isinstance(owner, Value):
        return owner
    return Value(owner.kind, tuple(map(fb.keep if binds_names(node) else fb.reuse, owner.parts)))


def _updated(fb: Builder, node: ast.AugAssign, old: Operand) -> Operand:
    kind = kind_of(fb, old)
    if isinstance(kind, kinds.ListKind) and not kind.frozen:
        raise Rejected("this would change the length of a list in place", "call `extend` on a `bounded(n)` list")
    if isinstance(kind, kinds.RecordKind) and any(name in vars(kind.cls) for name in _IN_PLACE_METHODS):
        raise Rejected(
            f"{kind} has in-place operators, and code with fixed storage does not call those", "use a plain method"
        )
    return masks.binary(fb, node.op, lambda _: old, node.value, False, None)


def bind_temporarily(fb: Builder, target: ast.expr, value: Operand) -> None:
    """Name the item of a comprehension or a lambda. The caller restores the scope afterwards."""
    with expressions.placed(fb, target):
        match target:
            case ast.Name(name):
                fb.scope.flow[name] = steady(fb, value)
            case ast.Tuple(parts) | ast.List(parts):
                for part, item in zip(parts, conversions.unpack(fb, value, len(parts)), strict=True):
                    bind_temporarily(fb, part, item)
            case _:
                raise Rejected("a comprehension can only assign to names", "use a plain name here")


def apply_key(fb: Builder, key: ast.expr, item: Value) -> Operand:
    """The function of `map`, or a `key=`. It may run more or less often than in Python, so it must change nothing."""
    with fb.nested() as work, expressions.placed(fb, key):
        outer = fb.scope.snapshot()
        try:
            rank = _rank(fb, key, item)
        finally:
            fb.scope.resume(outer)
        fb.program.require_pure(work, fb.location)
    fb.block += work
    return rank


def _rank(fb: Builder, key: ast.expr, item: Value) -> Operand:
    if isinstance(key, ast.Lambda) and len(key.args.args) == 1 and not binds_names(key):
        fb.scope.flow[key.args.args[0].arg] = fb.keep_value(item)
        return expressions.evaluate(fb, key.body)
    fb.scope.flow["<item>"] = fb.keep_value(item)
    return calls.call(fb, ast.copy_location(ast.Call(key, [ast.copy_location(ast.Name("<item>"), key)], []), key), None)


def declare(fb: Builder, node: ast.AnnAssign) -> None:
    with expressions.placed(fb, node.annotation):
        kind = annotations.resolve(ast.unparse(node.annotation), fb.namespace)
        if kind is not None and isinstance(node.target, ast.Name):
            fb.scope.declare(node.target.id, kind)
