"""Merge a local with the one that it is copied from, where both are never needed at once.

left = x
if left < 0:          =>     if x < 0:
    left = 0                     x = 0
"""

from ti92kit.compiler.analysis.measure import bare
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_block
from ti92kit.compiler.ir.typing import join, widest
from ti92kit.compiler.ir.walk import statements
from ti92kit.compiler.targets.basic.interference import Interference
from ti92kit.compiler.targets.basic.templates import SORTS


def coalesce_copies(function: ir.Function) -> bool:
    counters = {stmt.counter for stmt in statements(function.body) if isinstance(stmt, ir.For)}
    copies = [
        (stmt.target, source)
        for stmt in statements(function.body)
        if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local)
        if isinstance(source := bare(stmt.value), ir.Local) and source not in counters and stmt.target not in counters
        if widest(source.type) == widest(stmt.target.type)
    ]
    sorts = [s for s in statements(function.body) if isinstance(s, ir.Primitive) and s.name in SORTS]
    copies += [(stmt.results[0], stmt.args[0]) for stmt in sorts if isinstance(stmt.args[0], ir.Local)]
    if not copies:
        return False
    rivals = Interference(function).rivals
    merged: dict[ir.Local, ir.Local] = {}

    def root(local: ir.Local) -> ir.Local:
        while local in merged:
            local = merged[local]
        return local

    for pair in copies:
        kept, dropped = sorted(map(root, pair), key=lambda local: local not in function.parameters)
        if kept is not dropped and all(root(rival) is not kept for rival in rivals[dropped]):
            merged[dropped] = kept
            rivals[kept] |= rivals[dropped]
            kept.type = join(kept.type, dropped.type)
    function.body = copy_block(function.body, {local: root(local) for local in merged})
    return bool(merged)
