"""Bound the length of vectors by all that is ever added to them, so that loops over them have an end.

seen = []
for _ in range(12):                 =>      ...and len(seen) is at most 12
    if ...: append(seen, word)
"""

import math
from collections import defaultdict
from dataclasses import replace

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import most_runs, most_runs_within
from ti92kit.compiler.analysis.measure import reads
from ti92kit.compiler.analysis.points_to import PointsTo, members
from ti92kit.compiler.ir import heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import LENGTHS
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import all_blocks, map_operands, operands, replace_operands
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.flows import Flows


def bound_vectors(flows: Flows) -> None:
    for _ in range(2):  # a loop over one vector often fills another
        _bound(flows.context, flows.objects)


def slots_added(stmt: ir.Stmt) -> int:
    """The most by which it lengthens a vector."""
    if isinstance(stmt, heap.Splice) and stmt.count != stmt.source_count:
        return min(bounds(stmt.source_count).high, heap.LENGTH.high)
    return int(isinstance(stmt, heap.Append))


def most_added(context: Context, objects: PointsTo) -> dict[int, float]:
    """By a site's bit: the slots that can have been added to all its living objects together."""
    runs = most_runs(context.program, context.recursive)
    since_made = _runs_since_made(context, objects)
    most: dict[int, float] = defaultdict(float)
    for _, stmt in context.everything():
        if slots := slots_added(stmt):
            for bit in members(objects.of(operands(stmt)[0])):
                most[bit] += slots * min(runs[stmt], since_made.get((bit, stmt), math.inf))
    return most


def _runs_since_made(context: Context, objects: PointsTo) -> dict[tuple[int, ir.Stmt], float]:
    """How often each statement that follows a solitary site in its block can run before the site runs again."""
    found: dict[tuple[int, ir.Stmt], float] = {}
    repeated = {site for site, bit in objects.bits.items() if objects.runs[site] > 1 and bit & objects.solitary}
    for function in context.program.functions:
        for block in all_blocks(function.body) if function not in context.recursive else ():
            for place, site in enumerate(block):
                if isinstance(site, heap.NewVector) and site in repeated:
                    for stmt, runs in most_runs_within(block[place + 1 :]):
                        if isinstance(stmt, heap.Append | heap.Splice):
                            found[objects.bits[site], stmt] = runs
    return found


def _bound(context: Context, objects: PointsTo) -> None:
    most = most_added(context, objects)
    for site, bit in objects.bits.items():
        most[bit] += len(site.values)

    def change(expr: ir.Expr) -> ir.Expr:
        if LENGTHS not in reads(expr):
            return expr
        new = map_operands(expr, change)
        if isinstance(new, heap.Length):
            longest = max((most[site] for site in members(objects.of(new.vector))), default=new.type.high)
            if longest < new.type.high:
                return replace(new, type=intervals.clamp(new.type, ir.IntType(0, int(longest))))
        return new if new is expr else simplify(new)

    for _, stmt in context.everything():
        replace_operands(stmt, change)
