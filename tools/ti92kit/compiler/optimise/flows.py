"""What flows into each holder: a variable, a column, a slot of some objects, or a function's result.

Holders that feed each other form a group. A measure of their values, such as a number's magnitude or a string's length,
is bounded by what enters the group, and by how often each statement that feeds it can run.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeGuard

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import most_runs, most_turns
from ti92kit.compiler.analysis.measure import reads
from ti92kit.compiler.analysis.points_to import PointsTo
from ti92kit.compiler.graphs import strong_components
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Live, Liveness
from ti92kit.compiler.ir.regions import Region
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned, blocks, map_operands, operands, replace_operands
from ti92kit.compiler.optimise.holders import held_type, retype

_MOST_BITS = 2100  # of any measure that is of use


class Bound(NamedTuple):
    """A measure is at most `gain` times that of the group being solved for, plus `rest`."""

    gain: Fraction
    rest: int


def fixed(measure: int) -> Bound:
    return Bound(Fraction(0), measure)


def larger(parts: Sequence[Bound]) -> Bound:
    return Bound(max(part.gain for part in parts), max(part.rest for part in parts))


class Flow(NamedTuple):
    """The operand at `position` of `stmt` is stored."""

    stmt: ir.Stmt
    position: int

    @property
    def value(self) -> ir.Expr:
        return operands(self.stmt)[self.position]


def first_values(holders: Iterable[Hashable]) -> list[ir.Value]:
    initials = (getattr(holder, "initial", []) for holder in holders)
    return [value for initial in initials for value in (initial if isinstance(initial, list) else [initial])]


def _is_result(holder: Hashable) -> TypeGuard[tuple[ir.Function, int]]:
    return isinstance(holder, tuple) and isinstance(holder[0], ir.Function)


def _summed(expr: ir.Expr, members: set[Hashable]) -> list[ir.Expr] | None:
    """The members whose magnitudes it adds up at most, or None if it may do more with one."""
    if members.isdisjoint(reads(expr)) or isinstance(expr, ir.Local):
        return [expr] * (expr in members)
    is_sum = isinstance(expr, ir.Binary) and expr.op in (ir.Op.ADD, ir.Op.SUB, ir.Op.MIN, ir.Op.MAX)
    if not is_sum and not isinstance(expr, ir.Within | ir.Abs | ir.Select):
        return None
    parts = [_summed(part, members) for part in operands(expr)[isinstance(expr, ir.Select) :]]
    return None if None in parts else [term for terms in parts for term in terms or ()]


class Flows:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.objects = PointsTo(context)
        self.into: dict[Hashable, list[Flow]] = defaultdict(list)
        self.results: dict[Hashable, list[Hashable]] = defaultdict(list)  # the functions' results that a local gets
        self.primitives: dict[Hashable, list[str]] = defaultdict(list)  # those that set a local
        self.kinds: dict[Hashable, ir.Type] = {}
        for function, stmt in context.everything():
            pairs = zip(self._receivers(function, stmt), operands(stmt), strict=False)
            for position, (holder, value) in enumerate(pairs):
                if holder is not None:
                    self.into[holder].append(Flow(stmt, position))
                    self.kinds[holder] = type_of(value)
            for position, result in enumerate(stmt.results if isinstance(stmt, ir.Call | ir.Primitive) else ()):
                self.kinds[result] = result.type
                if isinstance(stmt, ir.Call):
                    self.results[result].append((stmt.function, position))
                elif isinstance(stmt, ir.Primitive):
                    self.primitives[result].append(stmt.name)

    def holder(self, expr: ir.Expr) -> Hashable | None:
        if isinstance(expr, heap.Field | heap.Item):
            return self.objects.cell_read(expr)
        if isinstance(expr, ir.Load):
            return expr.column
        return expr if isinstance(expr, ir.Local | ir.Global) else None

    def _receivers(self, function: ir.Function, stmt: ir.Stmt) -> Sequence[Hashable | None]:
        """Where each of the statement's operands is put."""
        match stmt:
            case ir.Assign(target):
                return [target]
            case ir.Store(_, column):
                return [None, column]
            case ir.For(counter):
                return [counter, counter]
            case ir.Call(callee):
                return callee.parameters
            case ir.Return(values):
                return [(function, position) for position in range(len(values))]
        cells = [cell for cell, _ in self.objects.cells_written(stmt)]
        return [*[None] * (len(operands(stmt)) - len(cells)), *cells]

    def groups(
        self, kind: type | tuple[type, ...], inputs: Callable[[ir.Expr], Iterable[Hashable]]
    ) -> list[list[Hashable]]:
        """The holders of that kind of value, each group after those that flow into it."""

        def sources(holder: Hashable) -> list[Hashable]:
            found = [source for flow in self.into.get(holder, ()) for source in inputs(flow.value)]
            return [source for source in dict.fromkeys([*found, *self.results.get(holder, ())]) if source in self.kinds]

        return strong_components([holder for holder, held in self.kinds.items() if isinstance(held, kind)], sources)

    def feeding(self, group: list[Hashable]) -> list[Flow]:
        return [flow for holder in group for flow in self.into.get(holder, ())]

    def largest(
        self, group: list[Hashable], starts: list[int], bound: Callable[[ir.Expr], Bound], most_steps: float
    ) -> int | None:
        """The group's measure, if it has a bound. Those that only add are taken to run at most `most_steps` times."""
        if most_steps < math.inf and len(group) > 1 and self._only_gathers(group):
            return int(most_steps) * max([*starts, *(bound(flow.value).rest for flow in self.feeding(group))])
        starts, steps, factor = list(starts), [], 1
        for flow in self.feeding(group):
            gain, rest = bound(flow.value)
            if gain < 1:  # it lessens any measure above this one
                starts.append(math.ceil(rest / (1 - gain)))
                continue
            turns = self._turns(flow.stmt, group)
            if gain > 1:
                if turns * math.ceil(gain).bit_length() > _MOST_BITS:
                    return None
                factor *= math.ceil(gain) ** int(turns)
            steps += [(min(turns, most_steps), rest)] * bool(rest)
        if any(turns == math.inf for turns, _ in steps):
            return None
        added = sum(int(turns) * rest for turns, rest in steps)
        if most_steps < math.inf:
            added = min(added, int(most_steps) * max((rest for _, rest in steps), default=0))
        return (max(starts, default=0) + added) * factor

    def _only_gathers(self, group: list[Hashable]) -> bool:
        """Whether a recursion sums its calls' results, and uses each once. All together then gain only by its steps."""
        members = set(group)
        if not all(isinstance(each, ir.Local) or _is_result(each) for each in members):
            return False
        if not any(_is_result(each) for each in members):
            return False
        spent: dict[ir.Stmt, list[ir.Expr]] = defaultdict(list)
        for flow in self.feeding(group):
            if isinstance(flow.stmt, ir.For) or (terms := _summed(flow.value, members)) is None:
                return False
            spent[flow.stmt] += terms
        for stmt, terms in spent.items():
            kept = frozenset() if isinstance(stmt, ir.Return) else self._live_after[stmt].difference(assigned(stmt))
            if len(set(terms)) < len(terms) or not kept.isdisjoint(terms):
                return False
        return True

    @cached_property
    def _live_after(self) -> dict[ir.Stmt, Live]:
        return {s: live for f in self.context.program.functions for s, live in Liveness(f).after.items()}

    @cached_property
    def runs(self) -> dict[ir.Stmt, float]:
        return most_runs(self.context.program, self.context.recursive)

    @cached_property
    def _homes(self) -> dict[ir.Stmt, tuple[ir.Block, ir.Stmt | None]]:
        owned: list[tuple[ir.Block, ir.Stmt | None]] = [(f.body, None) for f in self.context.program.functions]
        owned += [(block, stmt) for _, stmt in self.context.everything() for block in blocks(stmt)]
        return {stmt: (block, owner) for block, owner in owned for stmt in block}

    def _turns(self, stmt: ir.Stmt, group: list[Hashable]) -> float:
        """How often the statement can run; for a lone local, since that was last set afresh."""
        if not isinstance(stmt, ir.Assign) or not isinstance(local := stmt.target, ir.Local) or len(group) > 1:
            return self.runs[stmt]
        inner: ir.Stmt = stmt
        turns = 1.0
        while True:
            block, owner = self._homes[inner]
            earlier = (s for s in block[: block.index(inner)] if isinstance(s, ir.Assign) and s.target is local)
            if any(local not in reads(reset.value) for reset in earlier):
                return min(turns, self.runs[stmt])
            if owner is None:  # a call sets it afresh, unless it is a parameter that a recursion hands on
                calls = (flow for flow in self.into[local] if isinstance(flow.stmt, ir.Call))
                handed_on = any(local in reads(flow.value) for flow in calls)
                return self.runs[stmt] if handed_on else min(turns, self.runs[stmt])
            turns *= most_turns(owner)
            inner = owner

    def narrow(self, narrower: Callable[[Hashable, ir.Type], ir.Type]) -> None:
        """Give each holder the type that `narrower` makes of its present one."""
        for holder in self.kinds:
            if isinstance(holder, ir.Local | ir.Global | ir.Column) or _is_result(holder):
                retype(holder, narrower(holder, held_type(holder)), lambda value: value)

        def change(expr: ir.Expr) -> ir.Expr:
            if not any(isinstance(place, Region) for place in reads(expr)):
                return expr
            new = map_operands(expr, change)
            if isinstance(new, heap.Field | heap.Item) and (kind := narrower(self.holder(expr), new.type)) != new.type:
                return replace(new, type=kind)
            return new

        for _, stmt in self.context.everything() if self.context.program.heap else ():
            replace_operands(stmt, change)
