"""Find the sites that make one object on each turn of a loop, whose last batch is dead when the loop next starts.

grid = []
for y in range(8):                   the row of turn y always has the same place,
    grid.append([0] * 8)             and so `grid[y]` need not be stored
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.drafts import Draft
from ti92kit.compiler.analysis.frequency import most_turns
from ti92kit.compiler.analysis.measure import bare
from ti92kit.compiler.analysis.points_to import PointsTo, Site
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import assigned, jumps_out, statements


class Batch(NamedTuple):
    loop: ir.For
    size: int
    is_fresh: bool  # the loop runs only once
    collector: heap.Append | None  # which puts the object of each turn in that place of a new vector

    @property
    def turn(self) -> ir.Expr:
        return build.subtract(self.loop.counter, self.loop.start)


def find_batches(
    context: Context, drafts: Mapping[ir.Stmt, Draft], runs: Mapping[ir.Stmt, float], objects: Callable[[], PointsTo]
) -> dict[Site, Batch]:
    filled_by = {stmt: draft for draft in drafts.values() for stmt in draft.body}
    found = {}
    for function, loop in context.everything():
        if not isinstance(loop, ir.For) or function in context.recursive or most_turns(loop) == float("inf"):
            continue
        if loop.step != build.ONE or not isinstance(loop.start, ir.Int):
            continue
        draft, size = filled_by.get(loop), bounds(loop.counter).high - loop.start.value + 1
        for site in _own_sites(loop.body) if size > 1 and (draft or runs[loop] <= 1) else ():
            if runs[loop] <= 1 or (draft and _is_dead_at(site, draft.site, objects())):
                found[site] = Batch(loop, size, runs[loop] <= 1, _collector(site, loop, draft) if draft else None)
    return found


def _own_sites(block: ir.Block) -> Iterator[Site]:
    for stmt in block:
        if isinstance(stmt, ir.If):
            yield from _own_sites(stmt.then + stmt.otherwise)
        elif isinstance(stmt, Site):
            yield stmt


def _is_dead_at(site: Site, start: heap.NewVector, objects: PointsTo) -> bool:
    return objects.is_complete and not start.values and not objects.alive_at(start) & objects.bits[site]


def _collector(site: Site, loop: ir.For, draft: Draft) -> heap.Append | None:
    match draft.growth:
        case [heap.Append(_, value) as append] if append in loop.body and site in loop.body:
            is_own = bare(value) is site.target and sum(site.target in assigned(s) for s in statements(loop.body)) == 1
            is_sure = not jumps_out(loop.body, ir.Continue) and loop.body.index(site) < loop.body.index(append)
            return (
                append if is_own and is_sure and isinstance(site.target, ir.Local) and not draft.site.values else None
            )
    return None
