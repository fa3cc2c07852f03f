"""Whether a program with a heap takes only a little memory, whatever happens.

If so it fares as one with fixed storage does: it notes no line for a MemoryError, and has no code to report one.
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.points_to import PointsTo
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import expressions, fails
from ti92kit.compiler.targets.basic.sizes.vectors import most_added

_MOST_SLOTS = 900  # at once, so that no list outgrows the TI-92 either
_OBJECT = 6  # slots that a variable of its own takes the room of
_LONGEST = 2000  # characters in one string


def is_small(context: Context) -> bool:
    if context.recursive:
        return False
    for _, stmt in context.everything():
        texts = (type_of(e) for e in expressions(stmt) if isinstance(e, ir.Text) and not fails([stmt]))
        if any(isinstance(kind, ir.StrType) and kind.capacity > _LONGEST for kind in texts):
            return False
    objects = PointsTo(context)
    made = (
        (_OBJECT + len(site.values)) * (1 if bit & objects.solitary else objects.runs[site])
        for site, bit in objects.bits.items()
    )
    return sum(made) + sum(most_added(context, objects).values()) <= _MOST_SLOTS
