"""Bound totals by how often they can be added to, so that they need no check, and are known to print short.

for year in range(10):                    for year in range(10):
    for land in range(12):                    for land in range(12):
        if overflows(gold + tax): ...   =>        gold = gold + tax
        gold = gold + tax

Where the loops set no limit, the calculator's speed does: `count += 1` would take half a year to overflow.
"""

from collections.abc import Hashable

from ti92kit.compiler.ir import intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.optimise.flows import Flows
from ti92kit.compiler.targets.basic.sizes.magnitudes import MOST_STEPS, Magnitudes

_MOST_UNCHECKED = 2**27  # at 8 ms each, twelve days without a pause; past that TI-BASIC's sums are still exact
_LARGEST_EXACT = 10**39  # that is worth knowing of: a longer number fills a line of the screen


def bound_totals(flows: Flows) -> None:
    program = flows.context.program
    if not program.checked and not program.heap:
        return
    totals = _Totals(flows)
    for group in totals.groups():
        totals.solve(group)

    def narrower(holder: Hashable, kind: ir.Type) -> ir.Type:
        most = totals.solved.get(holder, _LARGEST_EXACT)
        if not isinstance(kind, ir.IntType) or most >= (_LARGEST_EXACT if program.heap else ir.INT.high):
            return kind
        return intervals.as_type(intervals.clamp(intervals.declared(kind), ir.IntType(-most, most)))

    flows.narrow(narrower)


class _Totals(Magnitudes):
    narrow = 2**22

    def solve(self, group: list[Hashable]) -> None:
        flows, context = self.flows, self.flows.context
        most = None
        if not any(h in flows.primitives or h in context.pinned or h in context.program.main.parameters for h in group):
            steps = MOST_STEPS if context.program.heap else _MOST_UNCHECKED
            most = flows.largest(group, self.starts(group), self.bound, steps)
        for holder in group:
            kind = getattr(holder, "type", ir.INT)
            span = intervals.declared(kind if isinstance(kind, ir.IntType) else ir.INT)
            self.solved[holder] = min(-intervals.limits().low if most is None else most, max(span.high, -span.low))
