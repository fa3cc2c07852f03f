"""How often each statement runs: a guess, and a sure limit."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from ti92kit.compiler.analysis.measure import bare
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import assigned, blocks, falls_through, jumps_out, operands, statements

_TURNS = 8  # of a loop that gives no better clue
RARE = 0.02  # the chance of a branch that is seldom taken
_CODES = ir.IntType(1, 255)


def estimate_frequencies(program: ir.Program) -> dict[ir.Stmt, float]:
    """`program.functions` must list callees before callers."""
    runs: dict[ir.Stmt, float] = {}
    calls: dict[ir.Function, float] = defaultdict(float, {program.main: 1.0})

    interactive: set[ir.Function] = set()

    def waits(block: ir.Block) -> bool:
        return any(
            (isinstance(stmt, ir.Primitive) and stmt.name in ("wait_key", "read_line"))
            or (isinstance(stmt, ir.Call) and stmt.function in interactive)
            for stmt in statements(block)
        )

    for function in program.functions:
        interactive.update([function] * waits(function.body))

    def visit(block: ir.Block, count: float) -> None:
        for stmt in block:
            runs[stmt] = count
            if isinstance(stmt, ir.Call):
                calls[stmt.function] = 1.0 if stmt.function in interactive else calls[stmt.function] + count
            elif isinstance(stmt, ir.If):
                shares = [0 if _is_cold(side) else RARE if is_rare(side, stmt) else 1 for side in blocks(stmt)]
                for side, share in zip(blocks(stmt), shares, strict=True):
                    visit(side, count * share / max(1, sum(shares)))
            elif isinstance(stmt, ir.While | ir.For) and interactive and waits(stmt.body):
                visit(stmt.body, count)  # only the time between two keys is felt
            elif isinstance(stmt, ir.While):
                visit(stmt.body, count * _TURNS)
            elif isinstance(stmt, ir.For):
                span = bounds(stmt.counter)
                visit(stmt.body, count * min(span.high - span.low + 1, 2 * _TURNS))

    for function in reversed(program.functions):
        visit(function.body, calls[function])
    return runs


def is_rare(side: ir.Block, branch: ir.If) -> bool:
    calls_seldom = any(isinstance(stmt, ir.Call) and stmt.function.is_seldom for stmt in side)
    return calls_seldom or (side is branch.then and is_past_ascii(branch.condition))


def is_past_ascii(test: ir.Expr) -> bool:
    """Whether it looks like a test for a character outside ASCII."""
    match test:
        case ir.Compare(ir.Relation.GT | ir.Relation.GE, code, ir.Int(least)):
            return least >= 127 and bounds(code) == _CODES
    return False


def _is_cold(block: ir.Block) -> bool:
    return bool(block) and isinstance(block[-1], ir.Call) and block[-1].function.never_returns


def most_runs(program: ir.Program, recursive: set[ir.Function]) -> dict[ir.Stmt, float]:
    """A limit, which may be infinite. `program.functions` must list callees before callers."""
    runs: dict[ir.Stmt, float] = {}
    calls: dict[ir.Function, float] = defaultdict(float, dict.fromkeys(program.roots, 1.0))

    def may_escape(stmt: ir.Stmt) -> bool:
        return (
            stmt.function in recursive
            if isinstance(stmt, ir.Call)
            else isinstance(stmt, ir.Break | ir.Continue | ir.Return)
        )

    def visit(block: ir.Block, count: float) -> None:
        if _is_cold(block) and not any(map(may_escape, statements(block))):
            count = min(count, 1)  # the program ends there
        for stmt in block:
            runs[stmt] = count
            if isinstance(stmt, ir.Call):
                calls[stmt.function] += count
            for inner in blocks(stmt):
                visit(inner, count * most_turns(stmt))

    for function in reversed(program.functions):
        entries = 1 if function.never_returns else max(1, calls[function])
        visit(function.body, math.inf if function in recursive else entries)
    return runs


def most_runs_within(block: ir.Block, count: float = 1) -> Iterator[tuple[ir.Stmt, float]]:
    """A limit for each statement, in one run of the block."""
    for stmt in block:
        yield stmt, count
        for inner in blocks(stmt):
            yield from most_runs_within(inner, count * most_turns(stmt))


def rising_counter(loop: ir.While) -> tuple[ir.Local, ir.Expr] | None:
    """The `i` and `n` of a loop `while i < n`, each turn of which adds 1 to `i`."""
    if not isinstance(test := loop.condition, ir.Compare) or test.relation is not ir.Relation.LT:
        return None
    counter = bare(test.left)
    steps = [stmt for stmt in statements(loop.body) if counter in assigned(stmt)]
    match counter, steps:
        case ir.Local(), [ir.Assign(_, value) as step] if step in loop.body:
            added = bare(value)
            is_step = isinstance(added, ir.Binary) and added == ir.Binary(ir.Op.ADD, added.left, ir.Int(1))
            if is_step and bare(operands(added)[0]) is counter:
                return None if jumps_out(loop.body[: loop.body.index(step)], ir.Continue) else (counter, test.right)
    return None


def most_turns(stmt: ir.Stmt) -> float:
    if isinstance(stmt, ir.For):
        span = bounds(stmt.counter)
        stride = bounds(stmt.step)
        turns = (span.high - span.low) // max(1, stride.low, -stride.high) + 1
    elif not isinstance(stmt, ir.While) or not (falls_through(stmt.body) or jumps_out(stmt.body, ir.Continue)):
        return 1
    elif found := rising_counter(stmt):
        turns = max(1, bounds(found[1]).high - bounds(found[0]).low)
    else:
        return _turns_while_shrinking(stmt)
    return turns if turns <= 2**16 else math.inf


def _least(number: ir.Expr, stmt: ir.Stmt, loop: ir.While) -> int:
    """Of an operand of one of the loop's own statements. It may add to the result of a search that has not failed."""
    if isinstance(total := bare(number), ir.Binary) and total.op is ir.Op.ADD and not total.wraps:
        failed = ir.Compare(ir.Relation.LT, found := bare(total.left), ir.Int(0))
        for earlier in reversed(loop.body[: loop.body.index(stmt)] if isinstance(found, ir.Local) else []):
            if any(found in assigned(inner) for inner in statements([earlier])):
                break
            if isinstance(earlier, ir.If) and earlier.condition == failed and not falls_through(earlier.then):
                return max(bounds(number).low, bounds(total.right).low)
    return bounds(number).low


def _turns_while_shrinking(loop: ir.While) -> float:
    """Of a loop that on each turn divides a number until it is 0, or cuts the start off a string."""
    sure = takewhile(lambda stmt: not jumps_out([stmt], ir.Continue), loop.body)
    for step in (stmt for stmt in sure if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local)):
        local, turns = step.target, math.inf
        match bare(step.value), loop.condition:
            case ir.Text(ir.TextOp.SUBSTRING, (text, start, _)), _ if text is local and _least(start, step, loop) > 0:
                turns = bounds(ir.Text(ir.TextOp.LENGTH, (text,))).high + 1
            case ir.Binary(ir.Op.FLOOR_DIV, number, by), ir.Compare(relation, tested, ir.Int(0)):
                is_positive = relation is ir.Relation.GT or (relation is ir.Relation.NE and bounds(tested).low >= 0)
                if is_positive and bare(number) is local and bare(tested) is local and bounds(by).low > 1:
                    turns = max(1, bounds(local).high.bit_length())
        if turns <= 2**16 and sum(local in assigned(stmt) for stmt in statements(loop.body)) == 1:
            return turns
    return math.inf
