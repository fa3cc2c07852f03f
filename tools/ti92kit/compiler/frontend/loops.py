"""What a `for` can walk over, in statements, comprehensions and generator expressions."""

import ast
import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum

from ti92kit.compiler.frontend import (
    annotations,
    arithmetic,
    assignment,
    calls,
    conversions,
    expressions,
    faults,
    kinds,
    splitting,
    strings,
)
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.conversions import item_at, length_of, number, realise
from ti92kit.compiler.frontend.objects import Capacity, LoopBody, Resized
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.scope import Unusable
from ti92kit.compiler.frontend.values import Known, Operand, Value, int_value, tuple_value
from ti92kit.compiler.ir import build, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Int, Op, Relation
from ti92kit.compiler.ir.typing import bounds


@dataclass(frozen=True)
class Range(Value):
    """A `range(...)` that is being searched or walked. It is a tuple of its three numbers."""

    @property
    def start(self) -> Expr:
        return self.parts[0]

    @property
    def stop(self) -> Expr:
        return self.parts[1]

    @property
    def step(self) -> Expr:
        return self.parts[2]


@dataclass
class Walk:
    """`item(counter)` for each counter in `range(start, stop, step)`.

    `limit` gives the stop to use when the loop may resize a list, and `ended` tells that it has run off one.
    """

    stop: Expr
    item: Callable[[Expr], Value]
    start: Expr = build.ZERO
    step: Expr = build.ONE
    limit: Callable[[LoopBody], Expr] | None = None
    ended: list[Callable[[Expr, LoopBody], Expr]] = field(default_factory=list)

    @property
    def count(self) -> Expr:
        if isinstance(self.start, Int) and isinstance(self.stop, Int) and isinstance(self.step, Int):
            return Int(min(len(range(self.start.value, self.stop.value, self.step.value)), ir.INT.high))
        return _count(self.start, self.stop, self.step)

    def checked_count(self, fb: Builder) -> Expr:
        """`count` stops at the largest int, which is right for a loop and wrong for `len`."""
        if not fb.checked or not _far_apart(self.start, self.stop):
            return self.count
        start, step, count = fb.reuse(self.start), fb.reuse(self.step), fb.keep(self.count)
        with fb.when(build.compare(Relation.EQ, count, Int(ir.INT.high))):
            last = _stepped(start, step, Int(ir.INT.high - 1), far=True)
            fb.fail_if(build.compare(Relation.GT, _count(last, self.stop, step), build.ONE), faults.OVERFLOW)
        return count

    def from_zero(self, fb: Builder) -> "Walk":
        """The same walk, with a counter that runs 0, 1, 2..."""
        if (self.start, self.step) == (build.ZERO, build.ONE):
            return self
        start, step = fb.keep(self.start), fb.keep(self.step)
        far = step not in (build.ONE, Int(-1)) and _far_apart(start, self.stop)
        return self._through(fb.keep(self.count), lambda i: _stepped(start, step, i, far))

    def backwards(self, fb: Builder) -> "Walk":
        if self.step == build.ONE and bounds(self.start).low > ir.INT.low:
            stop = self.stop if bounds(self.stop).low > ir.INT.low else build.binary(Op.MAX, self.stop, self.start)
            last, before = build.subtract(stop, build.ONE), build.subtract(self.start, build.ONE)
            return Walk(before, self.item, last, Int(-1), ended=self.ended)
        return self.from_zero(fb).backwards(fb)

    def _through(self, count: Expr, counter: Callable[[Expr], Expr]) -> "Walk":
        ended = [lambda i, loop, test=test: test(counter(i), loop) for test in self.ended]
        return Walk(count, lambda i: self.item(counter(i)), ended=list(ended))


def _far_apart(start: Expr, stop: Expr) -> bool:
    """Whether the distance between a range's ends may not fit in 32 bits."""
    distance = intervals.exact(Op.SUB, bounds(stop), bounds(start))
    return max(distance.high, -distance.low) > ir.INT.high


def _count(start: Expr, stop: Expr, step: Expr) -> Expr:
    if step == build.ONE:
        return _distance(start, stop)
    if step == Int(-1):
        return _distance(stop, start)
    if not _far_apart(start, stop):
        behind = build.binary(Op.FLOOR_DIV, build.subtract(start, stop), step)
        return build.binary(Op.MAX, build.subtract(build.ZERO, behind), build.ZERO)
    first, last = (build.binary(Op.FLOOR_DIV, end, step) for end in (start, stop))
    first_rest, last_rest = (build.absolute(build.binary(Op.MOD, end, step)) for end in (start, stop))
    extra = build.select(build.compare(Relation.GT, last_rest, first_rest), build.ONE, build.ZERO)
    count = _distance(first, build.add(last, extra))
    for unit in (build.ONE, Int(-1)):
        count = build.select(build.compare(Relation.EQ, step, unit), _count(start, stop, unit), count)
    return count


def _distance(low: Expr, high: Expr) -> Expr:
    """`high - low`, held between 0 and the largest int."""
    difference = intervals.exact(Op.SUB, bounds(high), bounds(low))
    if difference.high > ir.INT.high:
        high = build.binary(Op.MIN, high, build.add(build.binary(Op.MIN, low, build.ZERO), Int(ir.INT.high)))
    if difference.low < ir.INT.low:
        high = build.binary(Op.MAX, high, low)
    return build.binary(Op.MAX, build.subtract(high, low), build.ZERO)


def _stepped(start: Expr, step: Expr, index: Expr, far: bool) -> Expr:
    if far:
        return build.binary(Op.ADD, start, build.binary(Op.MUL, index, step, wraps=True), wraps=True)
    if isinstance(step, Int) and ir.INT.low < step.value < 0:
        return build.subtract(start, build.multiply(index, Int(-step.value)))
    return build.add(start, build.multiply(index, step))


@contextmanager
def walking(fb: Builder, walk: Walk, name: str = "i", must_keep_length: bool = False) -> Iterator[Value]:
    """Emit a loop around the body of the `with`, which gets the item."""
    loop = LoopBody(must_keep_length=must_keep_length)
    with fb.counting(walk.start, walk.limit(loop) if walk.limit else walk.stop, walk.step, name) as counter:
        loop.block = fb.block
        for ended in walk.ended:
            fb.break_if(ended(counter, loop))
        yield walk.item(counter)


def builtin_called(fb: Builder, node: ast.expr) -> object:
    """The function that a call names, if that is known without running anything."""
    if isinstance(node, ast.Call) and (callee := expressions.peek(fb, node.func)):
        return callee.value
    return None


def range_of(fb: Builder, node: ast.Call) -> Range:
    numbers = [number(fb, argument) for argument in calls.positional(fb, node, 1, 3)]
    start, stop, step = [build.ZERO] * (len(numbers) == 1) + numbers + [build.ONE] * (len(numbers) < 3)
    if step == build.ZERO:
        raise Rejected("the step of a range cannot be 0", "use 1, or -1 to count down")
    if fb.checked:
        step = fb.reuse(step)
        fb.fail_if(build.compare(Relation.EQ, step, build.ZERO), "ValueError: range() arg 3 must not be zero")
    return Range(kinds.TupleKind((kinds.INT,) * 3), (start, stop, step))


def container_of(fb: Builder, node: ast.expr) -> Operand:
    """Something to search or walk. A list display is read as a tuple, which saves building it."""
    with expressions.placed(fb, node):
        if isinstance(node, ast.Call) and builtin_called(fb, node) is range:
            return range_of(fb, node)
        if isinstance(node, ast.List):
            return expressions.evaluate(fb, ast.copy_location(ast.Tuple(node.elts, ast.Load()), node))
        found = expressions.evaluate(fb, node)
        if isinstance(found, Known) and isinstance(found.value, range):
            parts = (number(fb, Known(part)) for part in (found.value.start, found.value.stop, found.value.step))
            return Range(kinds.TupleKind((kinds.INT,) * 3), tuple(parts))
        return found


def walk_over(fb: Builder, node: ast.expr, in_order: bool = False) -> Walk:
    """With `in_order`, the caller takes each item once, by `walking`, and needs only a limit to their count."""
    with expressions.placed(fb, node):
        callee = builtin_called(fb, node)
        if isinstance(node, ast.Call) and callee in (enumerate, zip, reversed):
            if not node.args or (callee is not zip and len(node.args) > (2 if callee is enumerate else 1)):
                raise Rejected("this call has the wrong number of arguments", "Python refuses it too")
            if callee is reversed:
                if builtin_called(fb, node.args[0]) in (enumerate, zip, reversed, map):
                    raise Rejected("`reversed` needs a list, tuple, string or range", "count down with `range`")
                return walk_over(fb, node.args[0]).backwards(fb)
            return _enumerated(fb, node, in_order) if callee is enumerate else _zipped(fb, node)
        if isinstance(node, ast.Call) and callee is map:
            return _mapped(fb, node)
        if isinstance(node, ast.Call) and splitting.is_split(fb, node):
            return splitting.walk_parts(fb, node, in_order)
        if isinstance(node, ast.GeneratorExp):
            raise Rejected("a generator cannot be walked here", "move its loop and its `if` into this one")
        return walk_of(fb, container_of(fb, node))


def only_walked(fb: Builder, node: ast.expr) -> bool:
    """Whether the expression has items, but no value that could be kept."""
    return builtin_called(fb, node) in (range, enumerate, zip, reversed, map) or splitting.is_split(fb, node)


def unpacked(fb: Builder, node: ast.expr, count: int) -> Value:
    walk = _steady(fb, node)
    conversions.require_count(fb, walk.count, count)
    return tuple_value([fb.keep_value(walk.item(Int(index))) for index in range(count)])


def _mapped(fb: Builder, node: ast.Call) -> Walk:
    if len(node.args) != 2 or node.keywords:
        raise Rejected("`map` takes a function and one list with fixed storage", "write a comprehension over `zip`")
    inner = walk_over(fb, node.args[1])
    return dataclasses.replace(inner, item=lambda i: realise(fb, assignment.apply_key(fb, node.args[0], inner.item(i))))


def _steady(fb: Builder, node: ast.expr, in_order: bool = False) -> Walk:
    """A walk from zero that is not disturbed by the arguments after it."""
    walk = walk_over(fb, node, in_order).from_zero(fb)
    return walk if walk.limit else dataclasses.replace(walk, stop=fb.keep(walk.stop))


def _enumerated(fb: Builder, node: ast.Call, in_order: bool) -> Walk:
    inner = _steady(fb, node.args[0], in_order)
    if any(keyword.arg != "start" for keyword in node.keywords):
        raise Rejected("`enumerate` takes only `start` by name", "pass the items first, without a name")
    rest = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
    first = fb.keep(number(fb, expressions.evaluate(fb, rest[0]))) if rest else build.ZERO

    def item(index: Expr) -> Value:
        return tuple_value([int_value(arithmetic.apply(fb, Op.ADD, index, first)), inner.item(index)])

    return dataclasses.replace(inner, item=item)


def _zipped(fb: Builder, node: ast.Call) -> Walk:
    walks = [_steady(fb, argument) for argument in node.args]
    for keyword in node.keywords:
        strict = expressions.evaluate(fb, keyword.value)
        if keyword.arg != "strict" or not isinstance(strict, Known):
            raise Rejected("`zip` takes only `strict=True` or `strict=False` by name", "leave this out", keyword)
        for other in walks[1:] if strict.value else ():
            fb.fail_if(
                build.compare(Relation.NE, walks[0].count, other.count), "ValueError: zip() arguments differ in length"
            )

    def least(stops: list[Expr]) -> Expr:
        return stops[0] if len(stops) == 1 else build.binary(Op.MIN, stops[0], least(stops[1:]))

    return Walk(
        least([walk.stop for walk in walks]),
        lambda i: tuple_value([walk.item(i) for walk in walks]),
        limit=lambda loop: least([walk.limit(loop) if walk.limit else walk.stop for walk in walks]),
        ended=[test for walk in walks for test in walk.ended],
    )


def walk_of(fb: Builder, container: Operand) -> Walk:
    if isinstance(container, Range):
        return Walk(container.stop, int_value, container.start, container.step)
    if isinstance(container, Known):
        if isinstance(container.value, type) and issubclass(container.value, IntEnum):
            members, kind = tuple(container.value), annotations.class_kind(container.value)
            if members and members == tuple(range(members[0], members[0] + len(members))):
                return Walk(Int(members[-1] + 1), lambda i: Value(kind, (i,)), Int(int(members[0])))
            container = Known(members)
        if conversions.is_tuple(container) and (span := _as_range(container.value)):
            return Walk(Int(span.stop), int_value, Int(span.start), Int(span.step))
        if conversions.is_tuple(container):
            table = conversions.as_table(fb, container)
            return Walk(Int(len(container.value)), lambda i: item_at(table, i))
    value = fb.keep_value(conversions.present(fb, realise(fb, container), faults.NOT_ITERABLE))
    match value.kind:
        case kinds.StrKind():
            return Walk(strings.length(value.expr), lambda i: strings.character_at(value.expr, i))
        case kinds.TupleKind(items):
            choices = expressions.alike_items(fb, value)
            return Walk(Int(len(items)), lambda i: expressions.pick(choices, i))
        case kinds.ListKind():
            return _walk_list(value)
    raise Rejected(f"{value.kind} cannot be looped over", "loop over a range, a list, a tuple or a string")


def _as_range(items: Sequence[object]) -> range | None:
    """The range that has these items, as for `(-1, 0, 1)`. Counting is cheaper than reading a table."""
    numbers = [item for item in items if type(item) is int and abs(item) < 2**30]
    if len(numbers) != len(items) or len(numbers) < 2 or not (step := numbers[1] - numbers[0]):
        return None
    span = range(numbers[0], numbers[-1] + (1 if step > 0 else -1), step)
    return span if len(span) == len(numbers) and list(span) == numbers else None


def _walk_list(items: Value) -> Walk:
    size = length_of(items)
    return Walk(
        size,
        lambda i: item_at(items, i),
        limit=lambda loop: ir.Select(Resized(items.expr, loop), Capacity(items.expr, exact=False), size),
        ended=[lambda i, loop: ir.And(Resized(items.expr, loop), ir.Compare(Relation.GE, i, size))],
    )


@dataclass
class Stream:
    """What a consumer knows of the loops that feed it."""

    counts: list[Expr] = field(default_factory=list)  # their product is the most items that can come
    position: Expr | None = None  # the item's number, where every turn of one loop gives one
    done: Expr | None = None  # set by a consumer that breaks, to leave the outer loops too


def feed(
    fb: Builder,
    node: ast.expr,
    consume: Callable[[Operand], None],
    stream: Stream | None = None,
    expected: kinds.Kind | None = None,
) -> None:
    """Emit loops that hand each item of an iterable, generator or comprehension to `consume`."""
    stream = stream or Stream()
    if not isinstance(node, ast.GeneratorExp):
        walk = _numbered(fb, walk_over(fb, node, not stream.position), stream, numbered=bool(stream.position))
        with walking(fb, walk, must_keep_length=bool(stream.position)) as item:
            consume(item)
        return
    generator = node
    outer = fb.scope.snapshot()
    simple = len(node.generators) == 1 and not node.generators[0].ifs
    building = stream.position is not None
    stream.position = None

    def clause(number: int) -> None:
        if number == len(generator.generators):
            item = expressions.evaluate(fb, generator.elt, expected)
            with expressions.placed(fb, generator.elt):
                consume(item)
            return
        part = generator.generators[number]
        if part.is_async:
            raise Rejected("`async` is not available with fixed storage", "leave it out")
        walk = _numbered(fb, walk_over(fb, part.iter, not (building and simple)), stream, numbered=building and simple)
        if number == 0:  # from here on its names hide the function's, even before they are set
            fb.scope.flow.update(dict.fromkeys(_names_in(each.target for each in generator.generators), Unusable.MIXED))
        with walking(fb, walk, must_keep_length=building) as item:
            assignment.bind_temporarily(fb, part.target, item)
            expressions.guarded(fb, part.ifs, lambda: clause(number + 1))
            if stream.done is not None and number + 1 < len(generator.generators):
                fb.break_if(stream.done)

    try:
        clause(0)
        for name in _names_in(part.target for part in ast.walk(generator) if isinstance(part, ast.NamedExpr)):
            if any(name in flow and flow[name] is not fb.scope.flow.get(name) for flow in outer):
                raise Rejected(f"`{name}` changes its type within this loop", "use another name for each type")
    finally:
        fb.scope.resume(outer)


def _names_in(targets: Iterable[ast.expr]) -> list[str]:
    return [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]


def _numbered(fb: Builder, walk: Walk, stream: Stream, numbered: bool) -> Walk:
    stream.counts.append(walk.count)
    if not numbered:
        return walk
    inner = walk.from_zero(fb)

    def item(counter: Expr) -> Value:
        stream.position = counter
        return inner.item(counter)

    return dataclasses.replace(inner, item=item)
