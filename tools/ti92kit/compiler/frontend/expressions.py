"""Evaluate an expression: to a value that is known at build time, or to IR that computes it."""

import ast
import builtins
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Final

from ti92kit.compiler.frontend import (
    annotations,
    arithmetic,
    assignment,
    attributes,
    calls,
    comparisons,
    conversions,
    formats,
    kinds,
    lists,
    loops,
    masks,
    records,
    splitting,
    strings,
    subscripts,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import common_kind, convert, kind_of, realise
from ti92kit.compiler.frontend.kinds import Kind, ListKind, StrKind, TupleKind
from ti92kit.compiler.frontend.problems import AlreadyReported, Rejected, suggest
from ti92kit.compiler.frontend.scope import Flow
from ti92kit.compiler.frontend.values import Known, Operand, Value, bool_value, str_value, tuple_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir

_DEEPEST_TREE: Final = 12  # a deeper expression goes through variables, which the calculator parses safely
_MAX_DEPTH: Final = 2000
_OPERATOR_METHODS: Final[dict[type, str]] = {
    ast.Add: "__add__",
    ast.Sub: "__sub__",
    ast.Mult: "__mul__",
    ast.FloorDiv: "__floordiv__",
    ast.Mod: "__mod__",
}
_NO_GENERATORS: Final = ("generators are not available", "fill a `bounded` list and return it")
_UNAVAILABLE: Final[dict[type, tuple[str, str]]] = {
    ast.Lambda: ("a lambda is a closure, and those are not available", "define a function at module level"),
    ast.GeneratorExp: ("a generator cannot be kept", "pass it to sum, min, max, any or all, or write a list"),
    ast.Starred: ("`*` cannot spread values", "name each one"),
    ast.Yield: _NO_GENERATORS,
    ast.YieldFrom: _NO_GENERATORS,
}


@contextmanager
def placed(fb: Builder, node: ast.AST) -> Iterator[None]:
    """Give this node's place to what is emitted or rejected inside."""
    outer, fb.location = fb.location, fb.locate(node)
    fb.depth += 1
    try:
        if fb.depth > _MAX_DEPTH:
            raise Rejected("this nests too deeply", "split it into several statements")
        fb.spend()
        yield
    except Rejected as error:
        error.place = fb.locate(error.place) if isinstance(error.place, ast.AST) else error.place or fb.location
        raise
    finally:
        fb.location = outer
        fb.depth -= 1


def evaluate(fb: Builder, node: ast.expr, expected: Kind | None = None, masked: bool = False) -> Operand:
    """`expected` guides new lists. `masked` says that only the low 32 bits of the result matter."""
    with placed(fb, node):
        result = _evaluate(fb, node, expected, masked)
        if fb.depth % _DEEPEST_TREE == 0 and type(result) is Value:
            return Value(result.kind, tuple(map(fb.reuse, result.parts)))
        return result


def evaluate_all(fb: Builder, nodes: Sequence[ast.expr], expected: Sequence[Kind | None] = ()) -> list[Operand]:
    """Left to right: a call in a later one does not change what an earlier one gave."""
    held = [fb.hold(evaluate(fb, node, expected[i] if i < len(expected) else None)) for i, node in enumerate(nodes)]
    return [fb.release(operand) for operand in reversed(held)][::-1]


def peek(fb: Builder, node: ast.expr) -> Known | None:
    """The value of a plain constant expression. Nothing is emitted and nothing reported."""
    plain = (
        ast.Name,
        ast.Constant,
        ast.Attribute,
        ast.BinOp,
        ast.Load,
        ast.Pow,
        ast.LShift,
        ast.Mult,
        ast.Add,
        ast.Sub,
    )
    if not all(isinstance(part, plain) for part in ast.walk(node)):
        return None
    try:
        with fb.nested():
            found = evaluate(fb, node)
    except (Rejected, AlreadyReported):
        return None
    return found if isinstance(found, Known) else None


def trial_kind(fb: Builder, node: ast.expr) -> Kind | None:
    """The kind that an expression would have. Nothing is emitted and nothing reported."""
    flow = fb.scope.snapshot()
    try:
        with fb.nested():
            found = evaluate(fb, node)
            return found.kind if isinstance(found, Known) and found.kind else kind_of(fb, found)
    except (Rejected, AlreadyReported):
        return None
    finally:
        fb.scope.resume(flow)


def condition(fb: Builder, node: ast.expr) -> ir.Expr:
    with placed(fb, node):
        match node:
            case ast.BoolOp(op, values):
                chain = comparisons.all_of if isinstance(op, ast.And) else comparisons.any_of
                return chain(fb, [partial(condition, fb, value) for value in values])
            case ast.UnaryOp(ast.Not(), operand):
                return build.negate(condition(fb, operand))
        return comparisons.truth(fb, evaluate(fb, node))


def conjuncts(nodes: Sequence[ast.expr]) -> list[ast.expr]:
    """The tests that must all hold, with `and` taken apart."""
    return [
        part
        for node in nodes
        for part in (
            conjuncts(node.values) if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And) else [node]
        )
    ]


def guarded(fb: Builder, tests: Sequence[ast.expr], body: Callable[[], None]) -> list[Flow]:
    """Emit `body` under the tests, nesting where one needs statements. Returns the paths that skip it."""
    skipping: list[Flow] = []
    levels: list[tuple[ir.Block, ir.Expr]] = [(fb.block, build.TRUE)]
    for test in conjuncts(tests):
        with fb.nested() as work:
            holds = condition(fb, test)
        block, earlier = levels[-1]
        if work and earlier != build.TRUE:
            levels.append((work, holds))
        else:
            block += work
            levels[-1] = block, build.both(earlier, holds)
        skipping += fb.scope.snapshot() if holds != build.TRUE else []
        if holds == build.FALSE:
            break
    with fb.nested() as inner:
        if levels[-1][1] == build.FALSE:
            fb.scope.resume([])
        else:
            body()
    for block, holds in reversed(levels):
        with fb.nested(block):
            fb.branch(holds, inner, [])
        inner = block
    return skipping


def _evaluate(fb: Builder, node: ast.expr, expected: Kind | None, masked: bool) -> Operand:
    match node:
        case ast.Name(name):
            return _name(fb, name)
        case ast.Constant(value):
            if isinstance(value, float | complex):
                raise annotations.unsupported(type(value))
            return Known(value)
        case ast.Attribute(owner, name):
            return attributes.attribute(fb, evaluate(fb, owner), name)
        case ast.Subscript():
            return subscripts.subscript(fb, node)
        case ast.Call():
            return calls.call(fb, node, expected)
        case ast.BinOp(left, ast.Mult(), right) if isinstance(left, ast.List) or isinstance(right, ast.List):
            return lists.repeated(fb, node, expected)
        case ast.BinOp(left, op, right):
            divided = masks.divided_product(fb, node, expected)
            return divided or masks.binary(fb, op, partial(evaluate, fb, left, expected), right, masked, expected)
        case ast.UnaryOp(ast.Not()):
            return bool_value(condition(fb, node))
        case ast.UnaryOp(op, operand):
            found = evaluate(fb, operand, masked=masked)
            if isinstance(op, ast.USub) and (method := records.method_for(fb, found, "__neg__")):
                return calls.call_with(fb, method, [found])
            return arithmetic.unary(fb, op, found, masked)
        case ast.Compare(ast.Call() as left, [op], [other]) if nearness := _nearness(fb, left, op, other):
            return bool_value(nearness)
        case ast.Compare(left, ops, others):
            return bool_value(_compare(fb, evaluate(fb, left), ops, others))
        case ast.BoolOp(op, values):
            return _short_circuit(fb, op, values, expected)
        case ast.IfExp(test, body, orelse):
            sides_of = [partial(evaluate, fb, side, expected, masked) for side in (body, orelse)]
            return _either(fb, condition(fb, test), sides_of, expected)
        case ast.Tuple(items):
            return _tuple(fb, items, expected)
        case ast.List():
            return lists.display(fb, node, expected)
        case ast.ListComp():
            return lists.collected(fb, node, expected)
        case ast.JoinedStr():
            return str_value(strings.join(fb, formats.formatted_parts(fb, node)))
        case ast.NamedExpr(target, inner):
            assignment.assign(fb, target, evaluate(fb, inner, assignment.expected_by(fb, target)))
            return _name(fb, target.id)
        case ast.Dict() | ast.DictComp() | ast.Set() | ast.SetComp():
            raise annotations.unsupported(dict if isinstance(node, ast.Dict | ast.DictComp) else set)
    message, hint = _UNAVAILABLE.get(type(node), ("this expression is not available", "write it another way"))
    raise Rejected(f"{message} with fixed storage", hint)


def _name(fb: Builder, name: str) -> Operand:
    if found := fb.scope.lookup(name):
        return found
    if name in fb.namespace:
        return fb.program.globals.read(fb, fb.namespace, name)
    if hasattr(builtins, name):
        return Known(getattr(builtins, name), name=name)
    choices = [*fb.scope.local_names, *fb.namespace, *dir(builtins)]
    raise Rejected(f"`{name}` is not defined", suggest(name, choices, "define it, or import it"))


def operate(fb: Builder, op: ast.operator, left: Operand, right: Operand, masked: bool) -> Operand:
    if isinstance(left, Known) and isinstance(right, Known) and isinstance(op, ast.Add):
        if type(left.value) is type(right.value) and type(left.value) in (str, tuple):
            return Known(left.value + right.value)
    if conversions.is_tuple(left) and conversions.is_tuple(right) and isinstance(op, ast.Add):
        if any(isinstance(getattr(side, "value", None), bytes) for side in (left, right)):
            raise Rejected("bytes cannot be joined by code with fixed storage", "join them at module level")
        return tuple_value([realise(fb, item) for side in (left, right) for item in conversions.tuple_items(side)])
    if isinstance(op, ast.Mod) and isinstance(kind_of(fb, left), StrKind):
        return formats.percent(fb, left, right)
    a, b = kind_of(fb, left), kind_of(fb, right)
    if not (kinds.is_number(a) and kinds.is_number(b)) and any(map(arithmetic.wraps, (left, right))):
        raise Rejected("a mask cannot cover arithmetic that is not on numbers", "give this value a name first")
    match op, a, b:
        case ast.Add(), StrKind(), _:
            return str_value(strings.join(fb, [conversions.string(fb, left), conversions.string(fb, right)]))
        case (ast.Mult(), StrKind(), _) | (ast.Mult(), _, StrKind()):
            return strings.repeat(fb, *((left, right) if isinstance(a, StrKind) else (right, left)))
        case (ast.Mult(), ListKind(frozen=False), _) | (ast.Mult(), _, ListKind(frozen=False)):
            items, times = (left, right) if isinstance(a, ListKind) else (right, left)
            return lists.multiplied(fb, realise(fb, items), times)
        case _, kinds.RecordKind(cls), _ if method := records.special_method(cls, _OPERATOR_METHODS.get(type(op), "")):
            return calls.call_with(fb, method, [left, right])
        case ast.Mult(), kinds.IntKind(), kinds.RecordKind(cls) if method := records.special_method(cls, "__rmul__"):
            return calls.call_with(fb, method, [right, left])
        case ast.Add(), ListKind(), ListKind():
            return lists.joined(fb, realise(fb, left), realise(fb, right))
    if not (kinds.is_number(a) and kinds.is_number(b)):
        hint = "write `str(n)` or an f-string" if isinstance(b, StrKind) else "write a function or a loop for it"
        raise Rejected(f"this operator does not work on {a} and {b}", hint)
    return arithmetic.calculate(fb, op, left, right, masked)


def _nearness(fb: Builder, call: ast.Call, op: ast.cmpop, other: ast.expr) -> ir.Expr | None:
    """Natively, `abs(x) < 5` is `-5 < x < 5`, which takes one comparison and cannot overflow."""
    is_order = fb.is_native and isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
    if not (is_order and loops.builtin_called(fb, call) is abs and len(call.args) == 1 and not call.keywords):
        return None
    limit = peek(fb, other)
    if not (limit and type(limit.value) is int and 0 < limit.value < 2**30):
        return None
    if isinstance(call.args[0], ast.Starred) or not isinstance(trial_kind(fb, call.args[0]), kinds.IntKind):
        return None
    value = fb.reuse(conversions.number(fb, evaluate(fb, call.args[0])))
    most = limit.value - isinstance(op, ast.Lt | ast.GtE)
    ends = build.compare(ir.Relation.GE, value, ir.Int(-most)), build.compare(ir.Relation.LE, value, ir.Int(most))
    return build.both(*ends) if isinstance(op, ast.Lt | ast.LtE) else build.negate(build.both(*ends))


def _compare(fb: Builder, left: Operand, ops: list[ast.cmpop], others: list[ast.expr]) -> ir.Expr:
    held = fb.hold(left)
    if isinstance(ops[0], ast.In | ast.NotIn) and len(ops) == 1 and splitting.is_split(fb, others[0]):
        walk = loops.walk_over(fb, others[0])
        found = comparisons.walk_contains(fb, walk, fb.keep_value(realise(fb, fb.release(held))))
        return found if isinstance(ops[0], ast.In) else build.negate(found)
    right = (loops.container_of if isinstance(ops[0], ast.In | ast.NotIn) else evaluate)(fb, others[0])
    left = fb.release(held)
    if len(ops) == 1:
        return comparisons.compare(fb, ops[0], left, right)
    rest = [part for other in others[1:] for part in ast.walk(other)]
    if type(right) is Value and any(isinstance(part, ast.Call | ast.NamedExpr | ast.Attribute) for part in rest):
        right = fb.keep_value(right) if not all(isinstance(part, ir.Local) for part in right.parts) else right
    tests = [partial(comparisons.compare, fb, ops[0], left, right), partial(_compare, fb, right, ops[1:], others[1:])]
    return comparisons.all_of(fb, tests)


def _short_circuit(fb: Builder, op: ast.boolop, nodes: list[ast.expr], expected: Kind | None) -> Operand:
    first = evaluate(fb, nodes[0], expected)
    if len(nodes) == 1:
        return first
    if isinstance(first, Value) and first.kind != kinds.BOOL:
        first = Value(first.kind, tuple(map(fb.reuse, first.parts)))
    holds = comparisons.truth(fb, first)
    if kind_of(fb, first) == kinds.BOOL:
        first = Known(isinstance(op, ast.Or))
    elif isinstance(first, Value) and isinstance(op, ast.Or):
        first = Value(kinds.required(first.kind), first.parts)
    sides: list[Callable[[], Operand]] = [lambda: first, partial(_short_circuit, fb, op, nodes[1:], expected)]
    return _either(fb, holds, sides if isinstance(op, ast.Or) else sides[::-1], expected)


def _either(fb: Builder, test: ir.Expr, sides: Sequence[Callable[[], Operand]], expected: Kind | None) -> Operand:
    """The first side if the test holds and the second if not. Only the chosen one is evaluated."""
    if isinstance(test, ir.Bool):
        return sides[0 if test.value else 1]()
    before, after = fb.scope.snapshot(), []
    blocks: list[ir.Block] = [[], []]
    operands = []
    for side, block in zip(sides, blocks, strict=True):
        fb.scope.resume(before)
        with fb.nested(block):
            operands.append(side())
        after += fb.scope.snapshot()
    fb.scope.resume(after)
    kind = common_kind(fb, operands, expected)
    values = []
    for operand, block in zip(operands, blocks, strict=True):
        with fb.nested(block):
            values.append(convert(fb, operand, kind))
    if not any(blocks):
        return conversions.choose(fb.reuse(test) if len(values[0].parts) > 1 else test, *values)
    result = fb.variables(kind)
    for value, block in zip(values, blocks, strict=True):
        with fb.nested(block):
            fb.assign(result, value)
    fb.branch(test, *blocks)
    return fb.settled(result)


def _tuple(fb: Builder, nodes: list[ast.expr], expected: Kind | None) -> Operand:
    wanted = expected.items if isinstance(expected, TupleKind) else [lists.expected_item(expected)] * len(nodes)
    items = evaluate_all(fb, nodes, wanted)
    known = [item for item in items if isinstance(item, Known)]
    if len(known) == len(items):
        declared = any(item.kind and not isinstance(item.value, int | str) for item in known)
        kind = TupleKind(tuple(kind_of(fb, item) for item in known)) if declared else None
        return Known(tuple(item.value for item in known), kind)
    return tuple_value([realise(fb, item) for item in items])


def alike_items(fb: Builder, value: Value) -> list[Value]:
    """The items of a tuple, all converted to one kind so that any of them can be picked."""
    items = conversions.tuple_items(value)
    kind = common_kind(fb, items)
    return [convert(fb, item, kind) for item in items] or [Value(kind, ())]


def pick(choices: list[Value], index: ir.Expr, first: int = 0) -> Value:
    """The choice at a valid index."""
    if len(choices) == 1:
        return choices[0]
    half = len(choices) // 2
    earlier = build.compare(ir.Relation.LT, index, ir.Int(first + half))
    return conversions.choose(earlier, pick(choices[:half], index, first), pick(choices[half:], index, first + half))
