"""`sum`, `min`, `max`, `any`, `all` and `next`."""

import ast
from abc import ABC, abstractmethod

from ti92kit.compiler.frontend import (
    arithmetic,
    assignment,
    comparisons,
    conversions,
    expressions,
    kinds,
    loops,
    records,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import convert, number, realise
from ti92kit.compiler.frontend.problems import Rejected, quote
from ti92kit.compiler.frontend.values import Known, Operand, Value, bool_value, int_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir


def _options(node: ast.Call, allowed: tuple[str, ...]) -> dict[str, ast.expr]:
    if not node.args or any(keyword.arg not in allowed for keyword in node.keywords):
        hint = f"pass the items, then by name: {', '.join(allowed)}" if allowed else "pass just the items"
        raise Rejected(f"{quote(node.func)} is called wrongly", hint)
    return {str(keyword.arg): keyword.value for keyword in node.keywords}


def _later_argument(fb: Builder, items: ast.expr, node: ast.expr) -> Operand:
    """An argument that Python evaluates after the items, or after a generator's source, and we before them."""
    with fb.nested() as work:
        operand = assignment.steady(fb, expressions.evaluate(fb, node))
    fb.program.require_pure(work, fb.locate(node))
    fb.block += work
    earlier = items.generators[0].iter if isinstance(items, ast.GeneratorExp) else items
    if isinstance(operand, Value) and (assignment.binds_names(earlier) or assignment.binds_names(node)):
        raise Rejected("`:=` cannot be used here with fixed storage", "assign the name beforehand")
    if isinstance(operand, Value) and not (isinstance(node, ast.Name) and node.id in fb.scope.local_names):
        with fb.nested() as trial:
            loops.walk_over(fb, earlier)
        fb.program.require_pure(trial, fb.locate(earlier))
    return operand


def total(fb: Builder, node: ast.Call) -> Operand:
    starts = [*node.args[1:], *_options(node, ("start",)).values()]
    result = fb.variable(ir.INT, number(fb, _later_argument(fb, node.args[0], starts[0])) if starts else build.ZERO)

    def add(item: Operand) -> None:
        if conversions.kind_of(fb, item) == kinds.BOOL:
            with fb.when(realise(fb, item).expr):
                fb.emit(ir.Assign, result, arithmetic.apply(fb, ir.Op.ADD, result, build.ONE))
        elif conversions.kind_of(fb, item) != kinds.UNKNOWN:
            fb.emit(ir.Assign, result, arithmetic.apply(fb, ir.Op.ADD, result, number(fb, item)))

    loops.feed(fb, node.args[0], add)
    return fb.settled(int_value(result))


def quantify(fb: Builder, node: ast.Call, sought: bool) -> Operand:
    """`any` looks for a true item, and `all` for a false one."""
    _options(node, ())
    result = fb.variable(ir.BOOL, ir.Bool(not sought))

    def test(item: Operand) -> None:
        holds = comparisons.truth(fb, item)
        with fb.when(holds if sought else build.negate(holds)):
            fb.emit(ir.Assign, result, ir.Bool(sought))
            fb.emit(ir.Break)

    loops.feed(fb, node.args[0], test, loops.Stream(done=result if sought else build.negate(result)))
    return fb.settled(bool_value(result))


def first(fb: Builder, node: ast.Call) -> Operand:
    _options(node, ())
    if not isinstance(node.args[0], ast.GeneratorExp) or len(node.args) > 2:
        raise Rejected(
            "`next` takes a generator expression and a default", "as in `next((u for u in army if u.hp), None)`"
        )
    return _First(fb, node.args[0], {"default": node.args[1]} if node.args[1:] else {}).result()


def extreme(fb: Builder, node: ast.Call, better: ir.Relation) -> Operand:
    options = _options(node, ("key", "default") if len(node.args) == 1 else ("key",))
    op = ir.Op.MIN if better is ir.Relation.LT else ir.Op.MAX
    if len(node.args) == 1 or options:
        items = node.args[0] if len(node.args) == 1 else ast.copy_location(ast.Tuple(node.args, ast.Load()), node)
        return _Extreme(fb, items, options, better, op).result()
    operands = records.before_methods(fb, expressions.evaluate_all(fb, node.args))
    if all(isinstance(operand, Known) and isinstance(operand.value, int) for operand in operands):
        return Known(
            (min if op is ir.Op.MIN else max)(operand.value for operand in operands if isinstance(operand, Known))
        )
    kind = conversions.common_kind(fb, operands)
    best, *others = (convert(fb, operand, kind) for operand in operands)
    for other in others:
        if isinstance(kind, kinds.IntKind):
            best = Value(kind, (build.binary(op, best.expr, other.expr),))
        else:
            best, other = fb.keep_value(best), fb.keep_value(other)
            best = conversions.choose(fb.keep(comparisons.relate(fb, better, other, best)), other, best)
    return best


class _Search(ABC):
    """A loop that picks one item. Its variables are made once the first item shows their kind."""

    when_empty = "StopIteration"

    def __init__(self, fb: Builder, items: ast.expr, options: dict[str, ast.expr]) -> None:
        self.fb = fb
        self.items = items
        self.stream = loops.Stream()
        self.default = _later_argument(fb, items, options["default"]) if "default" in options else None
        self.empty = fb.variable(ir.BOOL, build.TRUE)
        self.before = fb.block
        self.best: Value | None = None

    def result(self) -> Operand:
        fb = self.fb
        with fb.nested() as work:
            loops.feed(fb, self.items, self._consider, self.stream)
        fb.block += work
        if self.best is None:
            if self.default is None:
                raise Rejected("there are never any items here", "give a `default=`")
            return self.default
        if self.default is None:
            fb.fail_if(self.empty, self.when_empty)
            return fb.settled(self.best)
        kind = conversions.common_kind(fb, [self.best, self.default])
        return conversions.choose(self.empty, convert(fb, self.default, kind), convert(fb, self.best, kind))

    def _start(self, kind: kinds.Kind) -> Value:
        with self.fb.nested(self.before):
            types = map(kinds.ir_type, kinds.leaves(kind))
            return Value(kind, tuple(self.fb.variable(leaf, conversions.blank(leaf)) for leaf in types))

    @abstractmethod
    def _consider(self, operand: Operand) -> None: ...


class _First(_Search):
    def _consider(self, operand: Operand) -> None:
        item = realise(self.fb, operand)
        self.best = self._start(item.kind)
        self.fb.assign(self.best, item)
        self.fb.emit(ir.Assign, self.empty, build.FALSE)
        self.fb.emit(ir.Break)
        self.stream.done = build.negate(self.empty)


class _Extreme(_Search):
    def __init__(
        self, fb: Builder, items: ast.expr, options: dict[str, ast.expr], better: ir.Relation, op: ir.Op
    ) -> None:
        super().__init__(fb, items, options)
        self.key, self.better, self.op = options.get("key"), better, op
        self.when_empty = f"ValueError: {op.value}() arg is an empty sequence"

    def _consider(self, operand: Operand) -> None:
        fb, item = self.fb, realise(self.fb, operand)
        if isinstance(item.kind, kinds.IntKind) and self.key is None:
            limits = item.kind.range
            with fb.nested(self.before):
                best = fb.variable(limits, ir.Int(limits.high if self.op is ir.Op.MIN else limits.low))
            self.best = Value(item.kind, (best,))
            fb.emit(ir.Assign, best, build.binary(self.op, best, item.expr))
        else:
            item = fb.keep_value(item)
            rank = item if self.key is None else fb.keep_value(realise(fb, assignment.apply_key(fb, self.key, item)))
            self.best = self._start(item.kind)
            best_rank = self.best if self.key is None else self._start(rank.kind)
            tests = [lambda: self.empty, lambda: comparisons.relate(fb, self.better, rank, best_rank)]
            with fb.when(comparisons.any_of(fb, tests)):
                fb.assign(self.best, item)
                if self.key is not None:
                    fb.assign(best_rank, rank)
        fb.emit(ir.Assign, self.empty, build.FALSE)
