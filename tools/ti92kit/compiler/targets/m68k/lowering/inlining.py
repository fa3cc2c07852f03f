"""Choose the calls to replace by the callee's body.

    def plot(x, y): pixels[y * 30 + x] = 1
    for x in range(240): plot(x, 5)           ->      for x in range(240): pixels[150 + x] = 1

A call is inlined when that saves bytes, or when it saves a share of the program's estimated time that is worth
the bytes. In a large program few calls do, so it stays tight.
"""

from collections import Counter
from typing import Final

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.targets.m68k.lowering.estimates import Estimates

_CALL_TIME: Final = 6
_LARGEST_MOVED: Final = 250  # larger bodies compete for their caller's registers, and lengthen its branches
_LARGEST_ROUTINE: Final = 1500


def choose_inlined_calls(estimates: Estimates, recursive: set[ir.Function]) -> set[ir.Stmt]:
    """The calls' sizes in `estimates` become those of the bodies that take their place."""
    callers = Counter(stmt.function for stmt in estimates.sizes if isinstance(stmt, ir.Call))
    sizes: dict[ir.Function, int] = {}
    chosen: set[ir.Stmt] = set()
    for function, runs in estimates.runs.items():
        sizes[function] = sum(map(estimates.sizes.__getitem__, runs))
        for call, weight in runs.items():
            if not isinstance(call, ir.Call) or call.function in recursive or call.function.never_returns:
                continue
            if call.function.is_seldom:
                continue
            size, overhead, count = sizes[call.function], 1 + len(call.args), callers[call.function]
            if size > overhead and (size > _LARGEST_MOVED or sizes[function] + size > _LARGEST_ROUTINE):
                continue
            known = sum(isinstance(arg, ir.Int | ir.Bool | ir.Row) for arg in call.args)
            growth = size - overhead - known - (size + 1) / count
            if estimates.pays(weight * (_CALL_TIME + len(call.args) + known), growth):
                chosen.add(call)
                sizes[function] += size - overhead
                estimates.sizes[call] += size - overhead
    return chosen
