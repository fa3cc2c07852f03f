"""Guess, from the shape of the program alone, how large each function is and how often each statement runs."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from ti92kit.compiler.analysis.frequency import RARE, is_rare
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import expressions, fails

USUAL_TURNS: Final = 8
RECURSION_TURNS: Final = 30
PRICE: Final = 0.002  # the share of the program's time that an instruction added to the code must save
_NEVER: Final = 1e-6
_SELDOM: Final = 0.002
_LEAVING: Final = 0.2
_MOST_ARMS: Final = 12
_MOST_TURNS: Final = 10_000
_DIVISIONS: Final = (ir.Op.FLOOR_DIV, ir.Op.MOD)
_LONG_DIVISION: Final = 12  # instructions, with its fast path
_FREE: Final = frozenset({ir.Local, ir.Int, ir.Bool, ir.Row, ir.Str, ir.Within, ir.Not, ir.And, ir.Or})


def turns(loop: ir.While | ir.For) -> int:
    if not (isinstance(loop, ir.For) and isinstance(loop.step, ir.Int) and (step := loop.step.value)):
        return USUAL_TURNS
    start, stop = bounds(loop.start), bounds(loop.stop)
    most = len(range(start.low, stop.high, step) if step > 0 else range(start.high, stop.low, step))
    is_exact = start.low == start.high and stop.low == stop.high
    return max(1, min(most, _MOST_TURNS if is_exact else USUAL_TURNS if _is_search(loop) else 2 * USUAL_TURNS))


def _is_search(loop: ir.For) -> bool:
    return any(isinstance(stmt, ir.If) and _leaves(stmt.then) for stmt in loop.body)


def _leaves(block: ir.Block) -> bool:
    return bool(block) and isinstance(block[-1], ir.Break | ir.Return)


def chance(choice: ir.If, in_loop: bool) -> float:
    """That the condition holds. The arms of a chain are equally likely; a failed check or a loop's end is not."""
    if fails(choice.then) or fails(choice.otherwise):
        return _NEVER if fails(choice.then) else 1 - _NEVER
    if isinstance(choice.condition, ir.Overflows):
        return _SELDOM
    if is_rare(choice.then, choice) != is_rare(choice.otherwise, choice):
        return RARE if is_rare(choice.then, choice) else 1 - RARE
    if in_loop and _leaves(choice.then):
        return _LEAVING
    arms = 2
    while arms < _MOST_ARMS and len(choice.otherwise) == 1 and isinstance(inner := choice.otherwise[0], ir.If):
        arms, choice = arms + 1, inner
    return 1 / arms


def _weighted(block: ir.Block, weight: float) -> Iterator[tuple[ir.Stmt, float]]:
    pending = [(stmt, weight, False) for stmt in reversed(block)]
    while pending:
        stmt, weight, in_loop = pending.pop()
        yield stmt, weight
        if isinstance(stmt, ir.If):
            share = chance(stmt, in_loop)
            pending += [(inner, weight * (1 - share), in_loop) for inner in reversed(stmt.otherwise)]
            pending += [(inner, weight * share, in_loop) for inner in reversed(stmt.then)]
        elif isinstance(stmt, ir.While | ir.For):
            weight *= turns(stmt)
            pending += [(inner, weight, True) for inner in reversed(stmt.body)]


def _operation_size(expr: ir.Expr) -> int:
    if type(expr) is ir.Binary and expr.op in _DIVISIONS and not isinstance(expr.right, ir.Int):
        return _LONG_DIVISION if max(bounds(expr.left).high, bounds(expr.right).high) > 0xFFFF else 2
    return 3 if type(expr) is ir.Text else type(expr) not in _FREE


def _size(stmt: ir.Stmt) -> int:
    if isinstance(stmt, ir.If) and fails(stmt.then):
        return 1  # most checks are proved away
    if fails([stmt]) and isinstance(stmt, ir.Call):
        return 0
    size = sum(map(_operation_size, expressions(stmt)))
    if isinstance(stmt, ir.Call | ir.Primitive):
        return size + 1 + len(stmt.args)
    if isinstance(stmt, ir.Assign):
        return max(size, 1) + isinstance(stmt.target, ir.Global)
    return size + (4 if isinstance(stmt, ir.For) else not isinstance(stmt, ir.Return))


class Estimates:
    """Sizes and times count instructions, roughly."""

    def __init__(self, groups: list[list[ir.Function]], recursive: set[ir.Function]) -> None:
        """`groups` is the call graph, with callees first and main last."""
        self.sizes: dict[ir.Stmt, int] = {}  # without nested statements
        self.runs: dict[ir.Function, dict[ir.Stmt, float]] = {f: {} for group in groups for f in group}
        self.total_time = 1.0
        frequency = defaultdict(float, dict.fromkeys(groups[-1], 1.0))
        for group in reversed(groups):
            if group[0] in recursive:
                frequency.update(dict.fromkeys(group, RECURSION_TURNS * sum(frequency[f] for f in group)))
            for function in group:
                self.runs[function] = dict(_weighted(function.body, frequency[function]))
                for stmt, weight in self.runs[function].items():
                    self.sizes[stmt] = _size(stmt)
                    self.total_time += self.sizes[stmt] * weight
                    if isinstance(stmt, ir.Call) and stmt.function not in group:
                        frequency[stmt.function] += weight

    def pays(self, time_saved: float, growth: float) -> bool:
        return time_saved >= PRICE * growth * self.total_time
