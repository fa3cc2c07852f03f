"""Find the range of every variable, column and result, over the whole program.

Locals are followed statement by statement. Everything else is a cell, whose range starts from its initial
value and grows with each write until nothing changes. A write that keeps widening its cell jumps ahead.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ti92kit.compiler.analysis.accumulators import Additions, accumulators, increment
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.families import SlotCell
from ti92kit.compiler.analysis.measure import Place, bare, reads
from ti92kit.compiler.analysis.range_values import OBJECT, Evaluator, Slot, State, as_number, declared, merge
from ti92kit.compiler.ir import heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import clamp, join
from ti92kit.compiler.ir.nodes import IntType as Range
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned, statements

Result = tuple[ir.Function, int]
Cell = Place | Result | SlotCell | tuple[ir.Stmt, ir.Local]  # the last is a local at the head of a loop

_PATIENCE = 2  # exact growths before a write jumps ahead
_HIGHS = (0xFF, 0x7FFF, 0xFFFF, ir.INT.high)
_LOWS = (0, -1, -0x8000, ir.INT.low)
_DEEPEST = 24  # callees are visited on the spot only to this depth, for Python's stack


@dataclass
class Jumps:
    on_break: State | None = None
    on_continue: State | None = None


class RangeAnalysis:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.values = Evaluator(self.stored, self.in_slot)
        self.cells: dict[Cell, Range] = {}
        self.readers: dict[Cell, set[ir.Function]] = defaultdict(set)
        self.growths: Counter[tuple[ir.Stmt, Cell]] = Counter()
        self.loop_writes: dict[ir.Stmt, set[Place]] = {}
        self.accumulators: dict[ir.Stmt, dict[ir.Local, Additions]] = {}
        self.increments: dict[ir.Stmt, Range] = {}  # of each accumulating statement; these include 0
        self.solved = False
        self.reached: set[ir.Function] = set()
        self.stale: set[ir.Function] = set()
        self.open: list[ir.Function] = []
        program = context.program
        for variable in program.globals:
            first = 0 if variable.type == ir.FLOAT else as_number(variable.initial)
            self.cells[variable] = Range(first, first)
        for column in (column for table in program.tables for column in table.columns):
            numbers = [as_number(value) for value in set(column.initial)]
            self.cells[column] = Range(min(numbers), max(numbers)) if numbers else declared(column.type)
        self.cells.update((place, declared(place.type)) for place in context.pinned)
        self.divisors = {f: divisor for f in program.functions if (divisor := _divisor_of_result(f))}
        self.stale.update(program.roots)
        self.cells.update((parameter, declared(parameter.type)) for parameter in program.main.parameters)
        self.initial = self.cells.copy()

    def solve(self) -> None:
        while self.stale:
            for function in reversed(self.context.program.functions):
                if function in self.stale:
                    self.visit(function)
        self.solved = True

    def visit(self, function: ir.Function) -> None:
        self.stale.discard(function)
        self.reached.add(function)
        self.open.append(function)
        self.block(function.body, State({p: self.cells[p] for p in function.parameters}, {}), Jumps())
        self.open.pop()

    def stored(self, place: ir.Global | ir.Column) -> Range:
        self.readers[place].add(self.open[-1])
        return self.cells[place]

    def in_slot(self, expr: Slot) -> Range:
        return declared(type_of(expr))

    def write(self, stmt: ir.Stmt, cell: Cell, value: Range, kind: ir.Type) -> bool:
        """Let a cell hold `value` too, and say whether it grew."""
        old = self.cells.get(cell)
        if old is not None:
            if old.low <= value.low and value.high <= old.high:
                return False
            value = join(old, value)
            self.growths[stmt, cell] += 1
            if self.growths[stmt, cell] > _PATIENCE:
                value = _widened(old, value, declared(kind))
        self.cells[cell] = value
        self.stale.update(self.readers.get(cell, ()))
        return True

    def prepare(self, stmt: ir.Stmt, state: State) -> None:
        """A hook, called where the statement's operands are about to be evaluated."""

    def set_local(self, state: State, local: ir.Local, value: Range) -> None:
        state.locals[local] = clamp(value, declared(local.type))

    def block(self, block: ir.Block, state: State | None, jumps: Jumps) -> State | None:
        """Changes `state` in place."""
        for stmt in block:
            if state is None:
                break
            if not isinstance(stmt, ir.While):
                self.prepare(stmt, state)
            state = self.statement(stmt, state, jumps)
        return state

    def statement(self, stmt: ir.Stmt, state: State, jumps: Jumps) -> State | None:
        if isinstance(stmt, ir.Assign):
            value = self.values.range(stmt.value, state)
            if stmt in self.increments and not self.solved and (added := increment(stmt)):
                self.increments[stmt] = join(self.increments[stmt], self.values.range(added, state))
            self.assign(stmt, stmt.target, value, state)
        elif isinstance(stmt, heap.NewRecord | heap.NewVector):
            self.assign(stmt, stmt.target, OBJECT, state)
            if isinstance(stmt, heap.NewVector) and self.context.goal.basic:  # where each value takes one slot
                state.facts[heap.Length(stmt.target)] = Range(len(stmt.values), len(stmt.values))
        elif isinstance(stmt, heap.SetField | heap.SetItem | heap.Append | heap.Splice | heap.Repeat | heap.Sort):
            state.forget(self.context.writes(stmt))
        elif isinstance(stmt, ir.If):
            if_true, if_false = self.values.split(stmt.condition, state)
            return merge(self.block(stmt.then, if_true, jumps), self.block(stmt.otherwise, if_false, jumps))
        elif isinstance(stmt, ir.Store):
            value = clamp(self.values.range(stmt.value, state), declared(stmt.column.type))
            self.write(stmt, stmt.column, value, stmt.column.type)
            state.forget({stmt.column})
            if isinstance(stmt.ref, ir.Row | ir.Local) and stmt.column not in reads(stmt.ref):
                state.facts[ir.Load(stmt.ref, stmt.column)] = value
        elif isinstance(stmt, ir.Call):
            return self.call(stmt, state)
        elif isinstance(stmt, ir.Primitive):
            drawn = stmt.name == "random_int" and Range(1, max(1, self.values.range(stmt.args[0], state).high))
            state.forget(self.context.writes(stmt))
            for result in stmt.results:
                self.set_local(state, result, drawn or declared(result.type))
            return None if stmt.name == "abort" else state
        elif isinstance(stmt, ir.While | ir.For):
            return self.loop(stmt, state)
        else:
            self.jump(stmt, state, jumps)
            return None
        return state

    def assign(self, stmt: ir.Stmt, target: ir.Variable, value: Range, state: State) -> None:
        state.forget({target})
        if isinstance(target, ir.Local):
            self.set_local(state, target, value)
        else:
            state.facts[target] = value = clamp(value, declared(target.type))
            self.write(stmt, target, value, target.type)

    def jump(self, stmt: ir.Stmt, state: State, jumps: Jumps) -> None:
        if isinstance(stmt, ir.Return):
            function = self.open[-1]
            for position, (expr, kind) in enumerate(zip(stmt.values, function.results, strict=True)):
                self.write(stmt, (function, position), clamp(self.values.range(expr, state), declared(kind)), kind)
        elif isinstance(stmt, ir.Break):
            jumps.on_break = merge(jumps.on_break, state)
        else:
            jumps.on_continue = merge(jumps.on_continue, state)

    def call(self, call: ir.Call, state: State) -> State | None:
        callee = call.function
        grew = callee not in self.reached
        passed: dict[ir.Expr, Range] = {}
        for parameter, arg in zip(callee.parameters, call.args, strict=True):
            passed[parameter] = value = clamp(self.values.range(arg, state), declared(parameter.type))
            grew |= self.write(call, parameter, value, parameter.type)
        if grew:
            self.stale.add(callee)
            if callee.results and callee not in self.open and len(self.open) < _DEEPEST:
                self.visit(callee)
        if callee.never_returns:
            return None
        if state.facts:
            state.forget(self.context.writes(call))
        for position, result in enumerate(call.results):
            self.readers[callee, position].add(self.open[-1])
            if (callee, position) not in self.cells:
                return None  # not known to return, so far
            value = self.cells[callee, position]
            if divisor := self.divisors.get(callee):
                value = clamp(value, intervals.exact(ir.Op.MOD, intervals.limits(), passed[divisor]))
            self.set_local(state, result, value)
        return state

    def loop(self, loop: ir.While | ir.For, entry: State) -> State | None:
        if loop not in self.loop_writes:
            self.loop_writes[loop] = self.context.deep_writes(loop)
            self.accumulators[loop] = accumulators(loop) if isinstance(loop, ir.For) else {}
            for stmts in self.accumulators[loop].values():
                self.increments.update(dict.fromkeys(stmts, Range(0, 0)))
        written = self.loop_writes[loop]
        counted = self.counter_range(loop, entry) if isinstance(loop, ir.For) else None
        is_entered = isinstance(loop, ir.For) and self.is_entered(loop, entry)
        if isinstance(loop, ir.For):
            if counted is None:
                return entry
            entry.locals.pop(loop.counter, None)
        entry.forget(written)
        # A local without a value on entry cannot be carried from one turn to the next.
        carried = [place for place in written if isinstance(place, ir.Local) and place in entry.locals]
        for local in carried:
            self.write(loop, (loop, local), entry.locals[local], local.type)
        while True:
            head: State | None = entry.copy()
            assert head is not None
            head.locals.update((local, self.cells[loop, local]) for local in carried)
            if isinstance(loop, ir.While):
                self.prepare(loop, head)
                head = self.values.split(loop.condition, head)[0]
            elif counted:
                self.set_local(head, loop.counter, counted)
                if self.solved:  # until then the increments are not all known
                    self.limit_totals(loop, entry, head, counted.high - counted.low)
            jumps = Jumps()
            back = merge(self.block(loop.body, head, jumps), jumps.on_continue)
            turned = [(local, back.locals[local]) for local in carried if local in back.locals] if back else []
            if not sum(self.write(loop, (loop, local), value, local.type) for local, value in turned):
                break
        last = back if is_entered else merge(entry, back)
        if isinstance(loop, ir.While) and last:
            last = self.values.split(loop.condition, last)[1]
        last = merge(last, jumps.on_break)
        if last and counted:
            self.limit_totals(loop, entry, last, counted.high - counted.low + 1)
        return last

    def limit_totals(self, loop: ir.Stmt, entry: State, state: State, turns: int) -> None:
        for local, stmts in self.accumulators[loop].items():
            if (start := entry.locals.get(local)) and local in state.locals:
                low = start.low + turns * sum(self.increments[stmt].low * times for stmt, times in stmts.items())
                high = start.high + turns * sum(self.increments[stmt].high * times for stmt, times in stmts.items())
                state.locals[local] = clamp(state.locals[local], Range(low, high))

    def is_entered(self, loop: ir.For, state: State) -> bool:
        start, stop, step = (self.values.range(part, state) for part in (loop.start, loop.stop, loop.step))
        return (step.low > 0 and start.high < stop.low) or (step.high < 0 and start.low > stop.high)

    def counter_range(self, loop: ir.For, state: State) -> Range | None:
        start, stop, step = (self.values.range(part, state) for part in (loop.start, loop.stop, loop.step))
        low = start.low if step.low >= 0 else stop.low + 1 if step.high <= 0 else min(start.low, stop.low + 1)
        high = stop.high - 1 if step.low >= 0 else start.high if step.high <= 0 else max(start.high, stop.high - 1)
        if low <= high and start.low == start.high and step.low == step.high > 0:
            high -= (high - low) % step.low
        return Range(low, high) if low <= high else None


def _divisor_of_result(function: ir.Function) -> ir.Expr | None:
    """The `n` of a function that ends in `return x % n`, as dice do: each call then has its own range."""
    last = function.body[-1] if function.body else None
    if not isinstance(last, ir.Return) or len(last.values) != 1:
        return None
    value = bare(last.values[0])
    if not isinstance(value, ir.Binary) or value.op is not ir.Op.MOD or bare(value.right) not in function.parameters:
        return None
    earlier = statements(function.body[:-1])
    return (
        None
        if any(isinstance(s, ir.Return) or bare(value.right) in assigned(s) for s in earlier)
        else bare(value.right)
    )


def _widened(old: Range, new: Range, limit: Range) -> Range:
    low = new.low if new.low == old.low else next((n for n in _LOWS if n <= new.low), limit.low)
    high = new.high if new.high == old.high else next((n for n in _HIGHS if n >= new.high), limit.high)
    return Range(max(low, limit.low), min(high, limit.high))
