"""Statements that change several items of a list at once: `items[a:b] = ...`, `del items[a:b]` and `items += ...`."""

import ast

from ti92kit.compiler.frontend import (
    annotations,
    assignment,
    conversions,
    expressions,
    faults,
    kinds,
    lists,
    strings,
    subscripts,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import item_at, length_of, put_item, realise
from ti92kit.compiler.frontend.kinds import ListKind
from ti92kit.compiler.frontend.objects import LENGTH, Capacity, Cell, Make, Purpose, Resize
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import Value
from ti92kit.compiler.ir import build, walk
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Op, Relation


def _run_of(fb: Builder, owner: ast.expr, span: ast.Slice) -> tuple[Value, Expr, Expr]:
    """The list, and where the slice starts and stops in it."""
    operand, lower, upper, step = subscripts.slice_operands(fb, owner, span)
    items = realise(fb, operand)
    if not isinstance(items.kind, ListKind) or items.kind.frozen:
        raise Rejected(f"the items of {items.kind} cannot be changed", "use a list, or build a new value")
    if step != 1:
        raise Rejected("a slice with a step cannot be changed with fixed storage", "write a loop over a `range`")
    items = fb.keep_value(conversions.present(fb, items))
    start, stop = map(fb.keep, strings.slice_bounds(length_of(items), lower, upper, 1))
    return items, start, stop if lower is None or upper is None else fb.keep(build.binary(Op.MAX, stop, start))


def _move(fb: Builder, items: Value, source: Expr, target: Expr) -> None:
    if kinds.holds_objects(item_at(items, source).kind):
        lists.swap(fb, items, target, items, source)  # so that each place keeps an object
    else:
        put_item(fb, items, target, item_at(items, source), Purpose.REPLACE)


def delete_slice(fb: Builder, owner: ast.expr, span: ast.Slice) -> None:
    items, start, stop = _run_of(fb, owner, span)
    count = fb.keep(build.subtract(stop, start))
    if span.upper is not None:
        with fb.counting(stop, length_of(items)) as index:
            _move(fb, items, index, build.subtract(index, count))
    fb.emit(Resize, items.expr, build.subtract(length_of(items), count), Purpose.REMOVE)


def assign_slice(fb: Builder, owner: ast.expr, span: ast.Slice, node: ast.expr) -> None:
    if isinstance(node, ast.List | ast.Tuple) and not node.elts:
        delete_slice(fb, owner, span)
        return
    kind = expressions.trial_kind(fb, owner)
    if isinstance(kind, ListKind) and kinds.holds_objects(kind.item) and not kind.frozen:
        _filter_objects(fb, owner, span, node)
        return
    with fb.nested() as work:
        new = lists.collected(fb, node, kind)
    if isinstance(node, ast.GeneratorExp):  # Python finds the slice before it runs a generator
        fb.program.require_pure(work, fb.locate(node))
    fb.block += work
    with fb.nested() as finding:
        items, start, stop = _run_of(fb, owner, span)
    if not isinstance(node, ast.List | ast.ListComp | ast.Tuple):  # Python reads the new items only now
        fb.program.require_pure(finding, fb.locate(span))
    fb.block += finding
    size, end = fb.keep(length_of(items)), fb.keep(build.add(start, length_of(new)))
    total = end if span.upper is None else fb.keep(build.add(end, build.subtract(size, stop)))
    fb.fail_if(build.compare(Relation.GT, total, Capacity(items.expr)), faults.LIST_FULL)
    if span.upper is not None:
        shift = fb.keep(build.subtract(end, stop))
        with fb.when(build.compare(Relation.LT, shift, build.ZERO)), fb.counting(stop, size) as index:
            _move(fb, items, index, build.add(index, shift))
        backwards = fb.counting(build.subtract(size, build.ONE), build.subtract(stop, build.ONE), ir.Int(-1))
        with fb.when(build.compare(Relation.GT, shift, build.ZERO)), backwards as index:
            _move(fb, items, index, build.add(index, shift))
    with fb.counting(build.ZERO, length_of(new)) as index:
        put_item(fb, items, build.add(start, index), item_at(new, index), Purpose.REPLACE)
    fb.emit(Resize, items.expr, total, Purpose.APPEND)


def _filter_objects(fb: Builder, owner: ast.expr, span: ast.Slice, node: ast.expr) -> None:
    """`items[:] = [item for item in items if ...]`, which moves the objects that stay and copies none."""
    match node, span:
        case (
            ast.ListComp(ast.Name(kept), [ast.comprehension(ast.Name(name) as item, source, [_, *_] as tests)]),
            ast.Slice(None, None, None),
        ) if kept == name and ast.dump(source) == ast.dump(owner):
            pass
        case _:
            hint = "`items[:] = [item for item in items if ...]` works; otherwise use `del`, `extend` or a loop"
            raise Rejected("lists and records cannot be stored through a slice", hint)
    passes = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]
    verdicts = ast.ListComp(ast.UnaryOp(ast.Not(), passes), [ast.comprehension(item, source, [], 0)])
    with fb.nested() as work:
        dropped = lists.collected(fb, ast.fix_missing_locations(ast.copy_location(verdicts, node)), None)
    if _looks_only_at_item(fb, work):
        _filter_in_one_pass(fb, _run_of(fb, owner, span)[0], item, tests)
        return
    if not isinstance(owner, ast.Name) or owner.id not in fb.scope.local_names:
        fb.program.require_pure(work, fb.locate(node))  # or the list that is changed might be another
    fb.block += work
    items, _, _ = _run_of(fb, owner, span)
    count = fb.variable(LENGTH, build.ZERO)
    with fb.counting(build.ZERO, length_of(dropped)) as index, fb.when(build.negate(item_at(dropped, index).expr)):
        _move(fb, items, index, count)
        fb.emit(ir.Assign, count, build.add(count, build.ONE))
    fb.emit(Resize, items.expr, count, Purpose.REMOVE)


def _looks_only_at_item(fb: Builder, work: ir.Block) -> bool:
    """Whether a filter's test changes nothing, and cannot tell that earlier items have moved."""
    body = list(walk.statements(work))
    cells = [part for stmt in body for part in walk.expressions(stmt) if isinstance(part, Cell)]
    plain = (ir.Assign, ir.If, ir.For, ir.Break, Make)
    is_pure = all(isinstance(stmt, plain) or fb.program.is_harmless(stmt) for stmt in body)
    sets_global = any(isinstance(name, ir.Global) for stmt in body for name in walk.assigned(stmt))
    return (
        is_pure and not sets_global and sum(cell.slot.name == "item" and cell.slot.holds_object for cell in cells) == 1
    )


def _filter_in_one_pass(fb: Builder, items: Value, name: ast.expr, tests: list[ast.expr]) -> None:
    count, outer = fb.variable(LENGTH, build.ZERO), fb.scope.snapshot()

    def keep() -> None:
        with fb.when(build.compare(Relation.NE, index, count)):
            _move(fb, items, index, count)
        fb.emit(ir.Assign, count, build.add(count, build.ONE))

    with fb.counting(build.ZERO, length_of(items)) as index:
        assignment.bind_temporarily(fb, name, item_at(items, index))
        expressions.guarded(fb, tests, keep)
    fb.scope.resume(outer)
    fb.emit(Resize, items.expr, count, Purpose.REMOVE)


def extend_in_place(fb: Builder, node: ast.AugAssign) -> bool:
    """Compile `items += more`, if that is what this is."""
    target = node.target
    if not isinstance(node.op, ast.Add) or isinstance(getattr(target, "slice", None), ast.Slice):
        return False
    kind = expressions.trial_kind(fb, target)
    if not isinstance(kind, ListKind) or kind.frozen or not _is_plain_variable(fb, target):
        return False
    is_local = isinstance(target, ast.Name) and target.id in fb.scope.local_names
    if not is_local and any(isinstance(part, ast.Call) for part in ast.walk(node.value)):
        with fb.nested() as trial:  # Python stores the list back, which shows only if this stores another
            lists.collected(fb, node.value, kind)
        fb.program.require_pure(trial, fb.locate(node.value))
    items = conversions.present(fb, realise(fb, expressions.evaluate(fb, target)))
    lists.extend(fb, fb.keep_value(items), node.value)
    return True


def _is_plain_variable(fb: Builder, target: ast.expr) -> bool:
    if isinstance(target, ast.Name):
        return True
    holder = expressions.trial_kind(fb, target.value) if isinstance(target, ast.Attribute | ast.Subscript) else None
    if isinstance(holder, kinds.RecordKind) and isinstance(target, ast.Attribute):
        return target.attr in annotations.field_names(holder.cls) and not annotations.is_frozen(holder.cls)
    return isinstance(holder, ListKind) and not holder.frozen
