"""Turn a generator's body into a function that runs it up to its next `yield`.

The generator is a record: where it stopped, the value that it yielded, and the locals that outlive a `yield`. On
resuming, each statement is skipped until the `yield` where it stopped comes round again. A loop with one `yield` is
instead entered afresh, after the rest of its last turn.

    a()                state = g.state
    yield x            if state == 0: a(); g.value = x; g.state = 1; return True
    b()                state = 0; b(); return False
"""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import accumulate, groupby
from typing import Final, NamedTuple

from ti92kit.compiler.ir import build, heap, walk
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.nodes import Relation
from ti92kit.compiler.lower.variables import in_order

YIELD: Final = "yield"  # a primitive, until this pass has run
_ENDED: Final = ir.Int(-1)
_RUNNING: Final = ir.Int(-2)


class Spoiling(NamedTuple):
    """A generator cannot be resumed while it runs, nor after it has ended with `at_end` true."""

    at_end: ir.Expr
    stop: ir.Block  # ends the program that tries


def lower_generator(
    resume: ir.Function,
    start: ir.Function,
    yielded: list[ir.Type],
    float_slots: int,
    blank: Callable[[ir.Type], ir.Expr],
    spoiling: Spoiling | None,
) -> None:
    """`resume` has the body, which reads the parameters of `start`. This gives `start` its own."""
    resume.body = _without_for(resume.body)
    liveness, at = Liveness(resume), resume.location
    stops = [stmt for stmt in walk.statements(resume.body) if is_yield(stmt)]
    saved = in_order(liveness.at_entry.union(*(liveness.after[stop] for stop in stops)), resume)
    changing = {variable for stmt in walk.statements(resume.body) for variable in walk.assigned(stmt)}
    busy = list(_busiest(resume.body)) or list(walk.statements(resume.body))
    seldom_set = changing.intersection(saved).difference(*map(walk.assigned, busy))
    counters = {stmt.counter for stmt in walk.statements(resume.body) if isinstance(stmt, ir.For)}
    seldom_read = set(saved).difference(counters, changing - seldom_set, *map(walk.locals_read, busy))
    seldom_set -= counters
    slots = slots_for([*yielded, *(local.type for local in saved)], float_slots)
    places = dict(zip(saved, slots[len(yielded) :], strict=True))
    (generator,) = resume.parameters
    state = ir.Local("state", ir.INT)
    fields: dict[ir.Expr, ir.Expr] = {local: heap.Field(generator, places[local], local.type) for local in seldom_read}

    def through_the_record(stmt: ir.Stmt) -> ir.Block:
        """What the busiest loop leaves alone is not copied in and out at each of its turns."""
        walk.replace_operands(stmt, lambda expr: walk.rewrite(expr, lambda part: fields.get(part, part)))
        stored = (local for local in walk.assigned(stmt) if isinstance(local, ir.Local) and local in seldom_set)
        return [stmt, *(heap.SetField(generator, places[local], local, location=stmt.location) for local in stored)]

    def suspend(stop: ir.Stmt) -> ir.Block:
        stores = [*zip(slots, walk.operands(stop), strict=False), (0, ir.Int(stops.index(stop) + 1))]
        stores += [(places[local], local) for local in saved if local in liveness.after[stop] & changing - seldom_set]
        body: ir.Block = [heap.SetField(generator, place, value, location=stop.location) for place, value in stores]
        return [*body, ir.Return([build.TRUE], location=stop.location)]

    walk.edit_blocks(resume.body, through_the_record)
    guard: ir.Block = []
    if spoiling:
        last_state = build.select(spoiling.at_end, _RUNNING, _ENDED)
        _before_returns(resume.body, lambda: heap.SetField(generator, 0, last_state, location=at))
        guard = [ir.If(build.compare(Relation.EQ, state, _RUNNING), spoiling.stop, [], location=at)]
    resume.body = [
        ir.Assign(state, heap.Field(generator, 0, ir.INT), location=at),
        *guard,
        ir.If(build.compare(Relation.LT, state, build.ZERO), [ir.Return([build.FALSE], location=at)], [], location=at),
        heap.SetField(generator, 0, _RUNNING if spoiling else _ENDED, location=at),  # unless it yields again
        *(ir.Assign(local, heap.Field(generator, place, local.type), location=at) for local, place in places.items()),
        *_Resumption(state, stops, suspend).block(resume.body),
    ]
    copies = {local: ir.Local(local.name, local.type) for local in start.parameters}
    first = [build.ZERO, *map(blank, yielded), *(copies.get(local) or blank(local.type) for local in saved)]
    made = ir.Local("generator", ir.HEAP)
    start.parameters = list(copies.values())
    start.body = [heap.NewRecord(made, first, location=at), ir.Return([made], location=at)]


def slots_for(kinds: list[ir.Type], float_slots: int) -> list[int]:
    """They follow the state."""
    return list(accumulate((float_slots if kind == ir.FLOAT else 1 for kind in kinds), initial=1))[:-1]


def _busiest(block: ir.Block) -> Iterator[ir.Stmt]:
    """The statements of the innermost loops that yield."""
    for loop in walk.statements(block):
        inner = list(walk.statements([loop]))
        if isinstance(loop, ir.While) and _yields(loop):
            if not any(isinstance(stmt, ir.While) and _yields(stmt) for stmt in inner[1:]):
                yield from inner


def _before_returns(block: ir.Block, make: Callable[[], ir.Stmt]) -> None:
    for stmt in block:
        for inner in walk.blocks(stmt):
            _before_returns(inner, make)
    block[:] = [each for stmt in block for each in ([make(), stmt] if isinstance(stmt, ir.Return) else [stmt])]


def is_yield(stmt: ir.Stmt) -> bool:
    return isinstance(stmt, ir.Primitive) and stmt.name == YIELD


def _yields(stmt: ir.Stmt) -> bool:
    return any(map(is_yield, walk.statements([stmt])))


def _without_for(block: ir.Block) -> ir.Block:
    """A `for` cannot be entered in the middle, so each that yields becomes a `while`."""
    done: ir.Block = []
    for stmt in block:
        for inner in walk.blocks(stmt):
            inner[:] = _without_for(inner)
        if isinstance(stmt, ir.For) and _yields(stmt):
            at = stmt.location
            position, stop, step = (ir.Local(name, ir.INT) for name in ("next", "stop", "step"))
            done += [ir.Assign(v, e, location=at) for v, e in ((position, stmt.start), (stop, stmt.stop))]
            stride = stmt.step if isinstance(stmt.step, ir.Int) else step
            done += [ir.Assign(step, stmt.step, location=at)] * (stride is step)
            is_rising = build.compare(Relation.GT, stride, build.ZERO)
            more = build.select(is_rising, *(build.compare(r, position, stop) for r in (Relation.LT, Relation.GT)))
            following = build.add(position, stride)
            if stride not in (build.ONE, ir.Int(-1)):
                following = build.select(build.overflows(ir.Op.ADD, position, stride), stop, following)
            first = [ir.Assign(stmt.counter, position, location=at), ir.Assign(position, following, location=at)]
            stmt = ir.While(more, [*first, *stmt.body], location=at)
        done.append(stmt)
    return done


def _rest_of_turn(body: ir.Block) -> tuple[ir.Block, int, ir.Block] | None:
    """Where a loop's only `yield` stands, and what follows it up to the next turn, if that can run before the loop."""
    position, *others = (position for position, stmt in enumerate(body) if _yields(stmt))
    stmt, rest = body[position], body[position + 1 :]
    if others or walk.jumps_out(rest, ir.Break) or walk.jumps_out(rest, ir.Continue):
        return None
    if is_yield(stmt):
        return body, position, rest
    sides = [side for side in walk.blocks(stmt) if any(map(_yields, side))]
    if not isinstance(stmt, ir.If) or len(sides) > 1 or not all(isinstance(each, ir.Assign) for each in rest):
        return None
    inner = _rest_of_turn(sides[0])
    return inner and (inner[0], inner[1], inner[2] + [copy(each) for each in rest])


class _Resumption:
    def __init__(self, state: ir.Local, stops: list[ir.Stmt], suspend: Callable[[ir.Stmt], ir.Block]) -> None:
        self._state = state
        self._numbers = {stop: number for number, stop in enumerate(stops, 1)}
        self._suspend = suspend
        self._is_running = build.compare(Relation.EQ, state, build.ZERO)

    def _last_in(self, block: ir.Block) -> int:
        return max((self._numbers.get(stmt, 0) for stmt in walk.statements(block)), default=0)

    def _is_at_most(self, number: int) -> ir.Expr:
        return build.compare(Relation.LE, self._state, ir.Int(number))

    def block(self, block: ir.Block) -> ir.Block:
        """On entry the state is 0, or the number of a `yield` in the block."""
        runs = [(has_yield, list(run)) for has_yield, run in groupby(block, _yields)]
        last = self._last_in(block)
        done: ir.Block = []
        for index, (has_yield, run) in enumerate(runs):
            at = run[0].location
            if not has_yield:
                done += [ir.If(self._is_running, run, [], location=at)] if index + 1 < len(runs) else run
                continue
            for stmt in run:
                number, entered = self._last_in([stmt]), self._statement(stmt)
                done += entered if number == last else [ir.If(self._is_at_most(number), entered, [], location=at)]
        return done

    def _statement(self, stmt: ir.Stmt) -> ir.Block:
        at = stmt.location
        if isinstance(stmt, ir.If):
            last = self._last_in(stmt.then)
            stmt.condition = build.select(
                self._is_running, stmt.condition, self._is_at_most(last) if last else build.FALSE
            )
            stmt.then, stmt.otherwise = self.block(stmt.then), self.block(stmt.otherwise)
        elif isinstance(stmt, ir.While) and (found := _rest_of_turn(stmt.body)):
            block, position, rest = found
            block[position:] = self._suspend(block[position])
            finish_turn = [ir.Assign(self._state, build.ZERO, location=at), *rest]
            return [ir.If(build.negate(self._is_running), finish_turn, [], location=at), stmt]
        elif isinstance(stmt, ir.While):
            stmt.condition = build.either(build.negate(self._is_running), stmt.condition)
            stmt.body = self.block(stmt.body)
        else:
            return [
                ir.If(self._is_running, self._suspend(stmt), [], location=at),
                ir.Assign(self._state, build.ZERO, location=at),
            ]
        return [stmt]
