"""Replace calls by their callees' bodies.

def double(n):
    return n * 2        =>     n = price
cost = double(price)           cost = n * 2

In TI-BASIC a call costs two statements and a function some forty bytes. Calls are inlined where that
shrinks the program, and the busiest others within a budget.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ti92.errors import Location
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import estimate_frequencies
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, block_size, reads, statement_reads, statement_size
from ti92kit.compiler.analysis.range_values import as_number, declared
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_function
from ti92kit.compiler.ir.typing import widest
from ti92kit.compiler.ir.walk import blocks, edit_blocks, falls_through, jumps_out, statements
from ti92kit.compiler.optimise.algebra import promised

_FUNCTION = 36  # the bytes that a TI-BASIC program takes apart from its statements
_ALLOCATOR = 200  # and those that it takes to make objects at run time
_LARGEST_CALLER = 3000  # a text program needs room for its tokens beside it when it first runs
_LARGEST_CALLEE = 500  # beyond this a call is a small part of the cost, and copying slows the build
_LARGEST_BUSY_CALLEE = 160
_BUSY = 4  # estimated runs of a call
_TRIVIAL = 14
_LARGEST_SPECIALISED = 250
_RESULT = 8  # bytes, to hand one back and take it
_MOST_TESTS = 2  # of whether a callee has returned; more would take longer, and more bytes, than its call
Tidy = Callable[[ir.Function, Context], None]


class Inliner:
    """Call `inline_into` on callees before callers, tidying each before going on."""

    def __init__(self, context: Context, tidy: Tidy, budget: int = 0, is_last: bool = False) -> None:
        self.context = context
        self.tidy = tidy
        self.specialised: dict[tuple[ir.Function, tuple[ir.Expr | None, ...]], int] = {}
        self.is_last = is_last
        self.sizes: dict[ir.Function, int] = {}
        self.shrinks: dict[ir.Function, bool] = {}
        self.largest_busy = _LARGEST_BUSY_CALLEE if context.goal.basic else _LARGEST_CALLEE
        self.busiest = self.choose_busiest(budget) if budget else set()

    def size(self, function: ir.Function) -> int:
        if function not in self.sizes:
            self.sizes[function] = block_size(function.body)
        return self.sizes[function]

    def gains_when_busy(self, callee: ir.Function) -> bool:
        """The 68000 back end inlines for speed itself, but too late for the copies' objects to get fixed storage."""
        if not self.context.goal.basic:
            return _makes_object(callee) and len(self.context.callers[callee]) > 1
        return not (self.context.program.heap and _loops(callee)) or _takes_object(callee)

    def choose_busiest(self, budget: int) -> set[ir.Stmt]:
        runs = estimate_frequencies(self.context.program)
        offers = [
            (max(1, body - statement_size(call)), call)
            for callee, sites in self.context.callers.items()
            if (body := block_size(callee.body)) <= self.largest_busy
            if self.gains_when_busy(callee)
            for _, call in sites
            if runs[call] >= _BUSY
        ]
        chosen: set[ir.Stmt] = set()
        for growth, call in sorted(offers, key=lambda offer: offer[0] / runs[offer[1]]):
            if growth <= budget:
                budget -= growth
                chosen.add(call)
        return chosen

    def inline_into(self, caller: ir.Function) -> bool:
        if not any(isinstance(stmt, ir.Call) for stmt in statements(caller.body)):
            return False
        room = _LARGEST_CALLER - block_size(caller.body)
        if self.context.goal.basic and room > _LARGEST_CALLER - _FUNCTION:  # it is no more than a way in
            room = sys.maxsize

        last = caller.body[-1] if self.context.goal.basic and not caller.results else None

        def edit(stmt: ir.Stmt) -> ir.Block | None:
            nonlocal room
            if not isinstance(stmt, ir.Call) or not self.pays(stmt, room):
                return None
            room -= self.size(stmt.function)
            is_moved = self.context.goal.basic and len(self.context.callers[stmt.function]) == 1
            return _expand(stmt, is_last=stmt is last, may_flag=is_moved and self.is_last)

        return edit_blocks(caller.body, edit)

    def pays(self, call: ir.Call, room: int) -> bool:
        callee = call.function
        body = self.size(callee)
        is_moved = self.context.goal.basic and len(self.context.callers[callee]) == 1 and not callee.never_returns
        if callee.is_seldom and body > 2 * _TRIVIAL:
            return False
        if callee in self.context.recursive or body > max(
            room if is_moved else min(room, _LARGEST_CALLEE), 2 * _TRIVIAL
        ):
            return False
        if callee.never_returns and (self.context.program.heap or self.context.goal.basic):
            # Until the end, its one call may yet be copied.
            return self.is_last and len(self.context.callers[callee]) == 1
        if callee not in self.shrinks:
            sites = [site for _, site in self.context.callers[callee]]
            is_wrapper = len(callee.body) == 1 and isinstance(callee.body[0], ir.Primitive) and body <= 2 * _TRIVIAL
            saved = body + _FUNCTION + 2 * len(callee.parameters)
            saved += _ALLOCATOR * (self.context.goal.basic and body <= _LARGEST_BUSY_CALLEE and _makes_object(callee))
            self.shrinks[callee] = (
                body <= _TRIVIAL or is_wrapper or len(sites) == 1 or _growth(callee, sites, body) <= saved
            )
        return self.shrinks[callee] or (call in self.busiest and body <= self.largest_busy) or self.collapses(call)

    def collapses(self, call: ir.Call) -> bool:
        """Whether its constant arguments leave little of the callee, as they do of `randint(1, 6)`."""
        callee = call.function
        given = tuple(bare(arg) if isinstance(bare(arg), CONSTANTS) else None for arg in call.args)
        if (callee, given) not in self.specialised:
            known = {parameter for parameter, value in zip(callee.parameters, given, strict=True) if value}
            tests = (stmt for stmt in statements(callee.body) if isinstance(stmt, ir.If))
            if self.size(callee) > _LARGEST_SPECIALISED or all(known.isdisjoint(reads(s.condition)) for s in tests):
                return False
            copy = copy_function(callee)
            pairs = zip(copy.parameters, given, strict=True)
            copy.body[:0] = [ir.Assign(parameter, value, location=call.location) for parameter, value in pairs if value]
            self.context.untidy.add(copy)
            self.tidy(copy, self.context)
            self.specialised[callee, given] = block_size(copy.body)
        return self.specialised[callee, given] <= statement_size(call) + _TRIVIAL + _RESULT * len(call.results)


def _loops(function: ir.Function) -> bool:
    """If so, the call is a small part of its time. A loop of one statement may yet become an operation on lists."""
    loops = (stmt for stmt in statements(function.body) if isinstance(stmt, ir.While | ir.For))
    return any(isinstance(loop, ir.While) or len(loop.body) > 1 for loop in loops)


def _makes_object(function: ir.Function) -> bool:
    """If so, each copy's object may get a variable of its own."""
    made = {stmt.target for stmt in statements(function.body) if isinstance(stmt, heap.NewVector)}
    returned = (value for stmt in statements(function.body) if isinstance(stmt, ir.Return) for value in stmt.values)
    return any(value in made for value in returned)


def _takes_object(function: ir.Function) -> bool:
    """If so, a copy may know which object it has, and need not follow a reference."""
    return any(parameter.type == ir.HEAP for parameter in function.parameters)


def _growth(callee: ir.Function, sites: list[ir.Call], body: int) -> int:
    """About how much larger the callers get. An argument that is read twice must be stored."""
    read = Counter(place for stmt in statements(callee.body) for place in statement_reads(stmt))
    stored = sum(
        read[parameter] > 1 and not isinstance(bare(arg), (*CONSTANTS, ir.Local, ir.Global))
        for call in sites
        for parameter, arg in zip(callee.parameters, call.args, strict=True)
    )
    return 4 * stored + len(sites) * (body - 5 * bool(callee.results) - 4 - 2 * len(callee.parameters))


def _expand(call: ir.Call, is_last: bool, may_flag: bool) -> ir.Block | None:
    """If the call `is_last` in a function without results, a `return` may stay as it is."""
    callee = copy_function(call.function)
    body = callee.body if is_last and not callee.results else _Returns(call.results, callee.results).remove(callee.body)
    if body is None and may_flag:
        callee = copy_function(call.function)
        body = _Returns(call.results, callee.results).flagged(callee.body, call.location)
    if body is None:
        return None
    for stmt in statements(body):
        stmt.location = _called_from(stmt.location, call.location)
    arguments = zip(callee.parameters, call.args, strict=True)
    return [*(ir.Assign(parameter, arg, location=call.location) for parameter, arg in arguments), *body]


def _called_from(place: Location, call: Location) -> Location:
    return replace(place, inlined_at=_called_from(place.inlined_at, call) if place.inlined_at else call)


def _returns(block: ir.Block) -> bool:
    return any(isinstance(stmt, ir.Return) for stmt in statements(block))


def _any_value(kind: ir.Type) -> ir.Expr:
    if isinstance(kind, ir.IntType):
        return ir.Int(min(max(0, kind.low), kind.high))
    return build.constant(b"" if isinstance(kind, ir.StrType) else 0, kind)


def _fitted(constant: ir.Expr, kind: ir.Type) -> ir.Expr:
    """A result's type may have been narrowed past a `return` that is never reached."""
    if not isinstance(constant, ir.Int | ir.Str) or kind == widest(kind):
        return constant
    return constant if declared(kind).low <= as_number(constant.value) <= declared(kind).high else _any_value(kind)


class _Returns:
    """Rewrites `return` as assignments to the call's results, where no flag is needed for that."""

    def __init__(self, results: list[ir.Local], kinds: list[ir.Type]) -> None:
        self.results = results
        self.kinds = kinds

    def assignments(self, stmt: ir.Return) -> ir.Block:
        triples = zip(self.results, stmt.values, self.kinds, strict=True)
        return [ir.Assign(to, promised(value, kind), location=stmt.location) for to, value, kind in triples]

    def remove(self, block: ir.Block) -> ir.Block | None:
        for position, stmt in enumerate(block):
            if not _returns([stmt]):
                continue
            rest = block[position + 1 :]
            if isinstance(stmt, ir.Return):
                tail: ir.Block | None = self.assignments(stmt)
            elif isinstance(stmt, ir.If):
                tail = self.from_branch(stmt, rest)
            else:
                tail = self.from_loop(stmt, rest)
            return None if tail is None else block[:position] + tail
        return block

    def flagged(self, body: ir.Block, at: Location) -> ir.Block | None:
        """With a flag that says whether it has returned, if few tests of that are needed."""
        is_running = ir.Local("is_running", ir.BOOL)
        tests = 0

        def visit(block: ir.Block, in_loop: bool, is_followed: bool) -> ir.Block:
            nonlocal tests
            position = next((place for place, stmt in enumerate(block) if _returns([stmt])), None)
            if position is None:
                return block
            stmt, rest = block[position], block[position + 1 :]
            if isinstance(stmt, ir.Return):
                stop = ir.Assign(is_running, ir.Bool(False), location=stmt.location)
                leave = [ir.Break(location=stmt.location)] * in_loop
                return [*block[:position], *self.assignments(stmt), *[stop] * is_followed, *leave]
            is_loop = not isinstance(stmt, ir.If)
            needs_test = is_loop if in_loop else bool(rest)
            for inner in blocks(stmt):
                inner[:] = visit(inner, in_loop or is_loop, is_followed or needs_test)
            tests += needs_test
            rest = visit(rest, in_loop, is_followed)
            if needs_test and in_loop:
                rest.insert(0, ir.If(ir.Not(is_running), [ir.Break(location=at)], [], location=at))
            elif needs_test:
                rest = [ir.If(is_running, rest, [], location=at)]
            return [*block[: position + 1], *rest]

        body = visit(body, False, False)
        unset = (
            ir.Assign(to, _any_value(kind), location=at) for to, kind in zip(self.results, self.kinds, strict=True)
        )
        return [*unset, ir.Assign(is_running, ir.Bool(True), location=at), *body] if tests <= _MOST_TESTS else None

    def from_branch(self, branch: ir.If, rest: ir.Block) -> ir.Block | None:
        open_sides = [side for side in blocks(branch) if falls_through(side)]
        if rest and len(open_sides) == 2:
            return None
        for side in open_sides:
            side += rest
        then, otherwise = self.remove(branch.then), self.remove(branch.otherwise)
        if then is None or otherwise is None:
            return None
        return [ir.If(branch.condition, then, otherwise, location=branch.location)]

    def from_loop(self, loop: ir.Stmt, rest: ir.Block) -> ir.Block | None:
        """A search: the answer for "not found" is set first, and a hit replaces it and breaks."""
        (body,) = blocks(loop)
        if any(isinstance(inner, ir.While | ir.For) and _returns([inner]) for inner in statements(body)):
            return None
        default: ir.Block = []
        match rest:
            case [ir.Return(values) as last] if all(isinstance(value, CONSTANTS) for value in values):
                default = self.assignments(replace(last, values=[*map(_fitted, values, self.kinds)]))
            case [] if not self.results or not jumps_out(body, ir.Break):
                pass
            case _:
                return None

        def edit(stmt: ir.Stmt) -> ir.Block | None:
            if isinstance(stmt, ir.Return):
                return [*self.assignments(stmt), ir.Break(location=stmt.location)]
            return None

        edit_blocks(body, edit)
        return [*default, loop]
