"""Give a new vector all its room at once, where what comes next says how much that is.

    squares = []                            squares = [0] * n
    for i in range(n):            ->        for i in range(n):
        squares.append(i * i)                   squares[i] = i * i

So too for `[x] * n`, a slice, and a sum of lists. Where a busy loop adds an unknown number, the vector starts with
room for as many as the last one had, up to a limit, which on the whole wastes no more than doubling does.

Better still, a site whose last vector is always dead by then uses that one again, unless a collection has come between.
If its loop keeps only some items, it has room for them all.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile

from ti92kit.compiler.analysis.drafts import GROWTH, Draft, find_drafts
from ti92kit.compiler.analysis.measure import CONSTANTS, bare
from ti92kit.compiler.analysis.points_to import first_slots
from ti92kit.compiler.ir import build, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import all_blocks, assigned, blocks, edit_blocks, jumps_out, statements
from ti92kit.compiler.targets.m68k.heap.support import KEPT_VECTORS, MOST_SLOTS
from ti92kit.compiler.targets.m68k.lowering.estimates import Estimates

_GROWING_TIME, _GUESSING_GROWTH = 100, 5  # instructions saved and added
_COPYING_TIME = 5  # instructions that growing takes, for each slot that is added
_FARTHEST = 30  # statements after a new vector, among which its growth is looked for
_MOST_REFILLED, _MOST_SPARE = 4, 250  # slots
_Changes = dict[ir.Stmt, ir.Block]


@dataclass(eq=False, slots=True)
class SizedVector(heap.NewVector):
    """Its one value, `count` times. Without a value it is empty, and has room for so many slots."""

    count: Expr = build.ZERO
    site: heap.NewVector | None = None  # that it stands for
    kept_at: int | None = None  # which of the `KEPT_VECTORS` is the site's last


@dataclass(eq=False, slots=True)
class CopySlots(heap.Splice):
    """A splice at the end of a vector that has the room."""


@dataclass(eq=False, slots=True)
class SetLength(heap.Append):
    """To `value`: the slots up to there have been filled."""


@dataclass(eq=False, slots=True)
class SpareVector(SizedVector):
    """An empty one, whose room may not all be used."""


def presize_vectors(program: ir.Program, estimates: Estimates, solitary: set[ir.Stmt]) -> None:
    changes: _Changes = {}
    runs = {stmt: count for found in estimates.runs.values() for stmt, count in found.items()}
    sites = [stmt for stmt, count in runs.items() if isinstance(stmt, heap.NewVector) and count > 1]
    busy = {site for site in sites if estimates.pays(runs[site] * _GROWING_TIME, _GUESSING_GROWTH)}
    busiest = sorted((site for site in sites if site in solitary and site in busy), key=lambda site: -runs[site])
    kept = {site: place for place, site in enumerate(busiest[:KEPT_VECTORS])}
    for draft in find_drafts(program):
        if draft.site.values and isinstance(draft.growth[0], heap.Repeat):
            _repeat_at_once(draft, changes)
        elif _can_refill(draft.site):
            _fill_in_place(draft, draft.site in kept, changes)
            if not draft.site.values:
                _copy_at_once(draft, changes)
                if draft.site not in changes and draft.site in kept:
                    _filter_in_place(draft, changes)
    open_sites = {site for site in sites if site not in changes and site not in kept and _can_refill(site)}
    for block in (block for function in program.functions for block in all_blocks(function.body)):
        for at, site in enumerate(block):
            if isinstance(site, heap.NewVector) and site in open_sites:
                growth, end = _growth_in_loops(site, block[at + 1 : at + _FARTHEST])
                copying = _COPYING_TIME * sum(runs.get(stmt, 0) for stmt in growth)
                if end and (site in busy or estimates.pays(copying, _GUESSING_GROWTH)):
                    _guess_from_the_last(site, end, changes)
    made = {stmt.site: stmt for block in changes.values() for stmt in block if isinstance(stmt, SizedVector)}
    for site, place in kept.items():
        if site in made:
            made[site].kept_at = place
        elif _can_refill(site):
            emptied = SizedVector(site.target, [], site.width, site.lengths, kept_at=place, location=site.location)
            changes[site] = _refilling(site, emptied)
    for function in program.functions if changes else ():
        edit_blocks(function.body, changes.get)


def _can_refill(site: heap.NewVector) -> bool:
    return len(site.values) <= _MOST_REFILLED and all(type_of(value) != ir.FLOAT for value in site.values)


def _holding(site: heap.NewVector) -> list[ir.Assign]:
    """Its values come before the vector does, since they may be read from the last one."""
    return [ir.Assign(ir.Local("item", type_of(value)), value, location=site.location) for value in site.values]


def _refilling(site: heap.NewVector, empty: SizedVector) -> ir.Block:
    values, at = _holding(site), site.location
    appends = (
        heap.Append(site.target, each.target, slot % site.width, location=at) for slot, each in enumerate(values)
    )
    return [*values, empty, *appends]


def _make_before(stmt: ir.Stmt, draft: Draft, values: list[Expr], count: Expr, changes: _Changes) -> None:
    site = draft.site
    changes[site] = []
    made = SizedVector(site.target, values, site.width, site.lengths, count, site=site, location=stmt.location)
    changes.setdefault(stmt, [stmt]).insert(0, made)


def _growth_in_loops(site: heap.NewVector, following: ir.Block) -> tuple[ir.Block, ir.Stmt | None]:
    """What adds to the vector there, and the last statement that does, if some loop or branch is among them."""
    growth, end, is_uncertain = ir.Block(), None, False
    for stmt in following if isinstance(site.target, ir.Local) else ():
        inner = list(statements([stmt]))
        if any(site.target in assigned(each) for each in inner):
            break
        if adding := [each for each in inner if isinstance(each, GROWTH) and each.vector is site.target]:
            growth, end, is_uncertain = [*growth, *adding], stmt, is_uncertain or bool(blocks(stmt))
    return growth, end if is_uncertain else None


def _guess_from_the_last(site: heap.NewVector, end: ir.Stmt, changes: _Changes) -> None:
    last = ir.Global(site.target.name + ".last", ir.IntType(0, _MOST_SPARE), 0)
    changes[site] = _refilling(
        site, SpareVector(site.target, [], site.width, site.lengths, last, location=site.location)
    )
    guess = build.binary(ir.Op.MIN, heap.Length(site.target), ir.Int(_MOST_SPARE))
    changes.setdefault(end, [end]).append(ir.Assign(last, guess, location=end.location))


def _repeat_at_once(draft: Draft, changes: _Changes) -> None:
    first, values = draft.growth[0], draft.site.values
    if isinstance(first, heap.Repeat) and first_slots(values, basic=False)[-1] == 1:
        before = draft.body[: draft.body.index(first)]
        is_kept = isinstance(values[0], ir.Local) and all(values[0] not in assigned(s) for s in statements(before))
        if is_kept or not before or isinstance(values[0], CONSTANTS):
            changes[first] = []
            _make_before(first, draft, values, first.times, changes)


def _copy_at_once(draft: Draft, changes: _Changes) -> None:
    following = draft.body[draft.body.index(draft.growth[0]) :] if draft.growth[0] in draft.body else []
    adjacent = takewhile(lambda stmt: isinstance(stmt, heap.Splice) and stmt in draft.growth, following)
    if splices := [stmt for stmt in adjacent if isinstance(stmt, heap.Splice)]:
        for each in splices:
            parts = each.vector, each.start, each.count, each.source, each.source_start, each.source_count
            changes[each] = [CopySlots(*parts, location=each.location)] if each.source_count != build.ZERO else []
        _make_before(splices[0], draft, [], reduce(build.add, (each.source_count for each in splices)), changes)


def _fill_in_place(draft: Draft, is_kept: bool, changes: _Changes) -> None:
    site, loop = draft.site, draft.body[-1]
    if not isinstance(loop, ir.For) or not _turns_surely(loop):
        return
    appends = [stmt for stmt in draft.growth if isinstance(stmt, heap.Append) and stmt in loop.body]
    if appends != draft.growth:
        return
    at, leading = loop.location, _holding(site)
    *places, width = first_slots([append.value for append in appends], basic=False)
    turns = build.binary(ir.Op.MIN, build.binary(ir.Op.MAX, _turns(loop), build.ZERO), ir.Int(MOST_SLOTS + 1))
    count = build.add(build.multiply(turns, ir.Int(width)), ir.Int(len(leading)))
    _make_before(loop, draft, [] if is_kept else [build.ZERO], count, changes)
    changes[site] += leading
    starting: ir.Block = [SetLength(site.target, count, location=at)] * is_kept  # cleared once, which is enough
    for slot, each in enumerate(leading):
        starting.append(heap.SetItem(site.target, ir.Int(slot), each.target, slot % site.width, location=at))
    is_counted = loop.step == build.ONE and isinstance(loop.start, ir.Int)
    filled = ir.Local("filled", counts := ir.IntType(0, MOST_SLOTS // width))
    first = build.multiply(build.subtract(loop.counter, loop.start) if is_counted else filled, ir.Int(width))
    for append, place in zip(appends, places, strict=True):
        position = build.add(first, ir.Int(len(leading) + place))
        changes[append] = [heap.SetItem(append.vector, position, append.value, append.slot, location=append.location)]
    if not is_counted:
        starting.append(ir.Assign(filled, build.ZERO, location=at))
        changes[appends[-1]].append(ir.Assign(filled, build.within(build.add(filled, build.ONE), counts), location=at))
    changes[loop][1:1] = starting


def _turns(loop: ir.For) -> Expr:
    """Not positive, if it makes none."""
    assert isinstance(loop.step, ir.Int)
    low, high = (loop.start, loop.stop) if loop.step.value > 0 else (loop.stop, loop.start)
    stride = abs(loop.step.value)
    return build.binary(ir.Op.FLOOR_DIV, build.add(build.subtract(high, low), ir.Int(stride - 1)), ir.Int(stride))


def _filter_in_place(draft: Draft, changes: _Changes) -> None:
    """With room for an item from every turn. Only one vector lives at a time, so little is wasted."""
    site, loop = draft.site, draft.body[-1]
    if not isinstance(loop, ir.For) or loop.step != build.ONE or loop.start != build.ZERO:
        return
    each = site.width
    if _most_appended(loop.body, draft) != each or not set(draft.growth) <= set(statements(loop.body)):
        return
    if bounds(loop.stop).high * each > _MOST_SPARE and not (each == 1 and isinstance(bare(loop.stop), heap.Length)):
        return
    filled = ir.Local("filled", counts := ir.IntType(0, MOST_SLOTS // each))
    _make_before(loop, draft, [], build.multiply(build.binary(ir.Op.MAX, loop.stop, build.ZERO), ir.Int(each)), changes)
    changes[loop].insert(0, ir.Assign(filled, build.ZERO, location=loop.location))
    first = build.multiply(filled, ir.Int(each))
    changes[loop].append(SetLength(site.target, first, location=loop.location))
    for append in draft.growth:
        assert isinstance(append, heap.Append)
        at, position = append.location, build.add(first, ir.Int(append.slot))
        changes[append] = [heap.SetItem(append.vector, position, append.value, append.slot, location=at)]
        if append.slot + _slots(append) == each:
            changes[append].append(ir.Assign(filled, build.within(build.add(filled, build.ONE), counts), location=at))


def _slots(append: heap.Append) -> int:
    return first_slots([append.value], basic=False)[-1]


def _most_appended(block: ir.Block, draft: Draft) -> float:
    total = 0.0
    for stmt in block:
        if stmt in draft.growth:
            total += _slots(stmt) if isinstance(stmt, heap.Append) else math.inf
        elif inner := max((_most_appended(side, draft) for side in blocks(stmt)), default=0):
            total += inner if isinstance(stmt, ir.If) else math.inf
    return total


def _turns_surely(loop: ir.For) -> bool:
    """Whether it makes every turn that its range has, and there may be room for so many."""
    if not isinstance(loop.step, ir.Int):
        return False
    low, high = (loop.start, loop.stop) if loop.step.value > 0 else (loop.stop, loop.start)
    span = intervals.exact(ir.Op.SUB, bounds(high), bounds(low))
    leaves = jumps_out(loop.body, ir.Break) or jumps_out(loop.body, ir.Continue)
    leaves |= any(isinstance(stmt, ir.Return | ir.Primitive) for stmt in statements(loop.body))
    is_exact = intervals.contains(ir.INT, span) and span.high + abs(loop.step.value) - 1 <= ir.INT.high
    return not leaves and span.low <= MOST_SLOTS and is_exact
