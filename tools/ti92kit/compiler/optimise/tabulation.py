"""Work out at build time what code gives for each value of its few small inputs, and index a table instead.

at = 6
while at >= 0 and keys[at] != code:       =>      at = places[code - 1]
    at -= 1

Native code gains. This is done where the table is no larger than the code, as for a choice among a tuple's items,
or where the time saved is worth its bytes.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from math import prod
from typing import Final, NamedTuple

from ti92kit.compiler.analysis.closed_code import ClosedCode, Inputs, cells_for
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import RARE, estimate_frequencies, is_past_ascii, most_runs
from ti92kit.compiler.analysis.measure import bare, reads, size
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned, blocks, map_operands, operands, replace_operands, statements
from ti92kit.compiler.optimise.evaluation import NotConstant, Tabulator

_MOST_CELLS: Final = 2048
_MOST_CELLS_FOR_STATEMENTS: Final = 512  # each takes far longer to work out
_MOST_OUTPUTS: Final = 2
_LONGEST_RUN: Final = 8  # statements on each side of a loop or call
_LOOKUP_TIME: Final = 4.0  # for each input
_TEST_WORTH: Final = 4.0  # a comparison teaches the range of what it compares, and a lookup does not
_LEAST_GAIN: Final = 4.0
_PRICE: Final = 0.0002  # the share of the program's time that each cell must save
_LEAST_SHARE: Final = 0.04  # and each table besides, since the estimates are rough
_USUAL_LENGTH: Final = 5
_TIMES: Final[dict[object, float]] = {ir.Op.MUL: 5, ir.Op.FLOOR_DIV: 10, ir.Op.MOD: 10, ir.Select: 1.5}
_FREE: Final = (ir.Local, ir.Int, ir.Bool, ir.Str, ir.Row, ir.Within, ir.Not)


class _Run(NamedTuple):
    start: int
    stop: int
    inputs: Inputs
    outputs: list[ir.Local]


def tabulate(context: Context) -> None:
    tabulation = _Tabulation(context)
    for function in context.program.functions:
        if any(map(tabulation.is_seed, statements(function.body))):
            tabulation.replace_runs(function, function.body, Liveness(function))
        for stmt in statements(function.body):
            tabulation.replace_expressions(function, stmt)
    context.survey()


def _shares(expr: ir.Expr) -> list[float]:
    """The chance that each operand is worked out."""
    match expr:
        case ir.Select():
            return [1, 0.5, 0.5]
        case ir.And(left) if is_past_ascii(left):
            return [1, RARE]
        case ir.And() | ir.Or():
            return [1, 0.5]
    return [1] * len(operands(expr))


def _time(expr: ir.Expr) -> float:
    """In instructions, roughly."""
    match expr:
        case ir.Text(ir.TextOp.FIND, (text, _)):
            own = 12.0 + 2 * (len(text.value) if isinstance(text, ir.Str) else _USUAL_LENGTH)
        case ir.Binary(_, _, ir.Int(number)) if number.bit_count() == 1:
            own = 1
        case _:
            own = 0 if isinstance(expr, _FREE) else _TIMES.get(getattr(expr, "op", type(expr)), 1)
    return own + sum(share * _time(part) for share, part in zip(_shares(expr), operands(expr), strict=True))


class _Tabulation:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.closed = ClosedCode(context)
        self.runs = estimate_frequencies(context.program)
        self.most_runs = most_runs(context.program, context.recursive)
        self.times: dict[ir.Stmt, float] = {}  # of one run, with its blocks and its callee
        for function in context.program.functions:
            self.time_of(function.body)
        own_times = (runs * (1 + sum(map(_time, operands(stmt)))) for stmt, runs in self.runs.items())
        self.total_time = sum(own_times) or 1
        self.columns: dict[tuple[object, ...], ir.Column] = {}

    def time_of(self, block: ir.Block) -> float:
        for stmt in block:
            if stmt not in self.times:
                self.times[stmt] = time = 1 + sum(map(_time, operands(stmt)))
                for inner in filter(None, blocks(stmt)):
                    share = self.runs.get(inner[0], 0) / (self.runs.get(stmt) or 1)
                    time += share * (self.time_of(inner) + self.times[stmt] * (not isinstance(stmt, ir.If)))
                self.times[stmt] = time + (self.time_of(stmt.function.body) if isinstance(stmt, ir.Call) else 0)
        return sum(self.times[stmt] for stmt in block)

    def pays(self, stmt: ir.Stmt, runs: float, time: float, inputs: Inputs, cells: int) -> bool:
        if self.most_runs.get(stmt, 0) <= cells_for(inputs):  # it would only be the program's work, done ahead
            return False
        gain = time - _LOOKUP_TIME * len(inputs)
        return gain >= _LEAST_GAIN and runs * gain >= (_LEAST_SHARE + _PRICE * cells) * self.total_time

    def is_seed(self, stmt: ir.Stmt) -> bool:
        """Whether it takes long enough, and runs often enough, for a run of statements around it to be tried."""
        is_dear = isinstance(stmt, ir.While | ir.For | ir.Call | ir.If)
        return is_dear and self.runs[stmt] > 1 and self.closed.is_closed(stmt)

    def replace_runs(self, function: ir.Function, block: ir.Block, liveness: Liveness) -> None:
        position = first_free = 0
        while position < len(block):
            run = self.best_run(block, position, first_free, liveness) if self.is_seed(block[position]) else None
            if run and (lookups := self.lookups_for(block, run)):
                block[run.start : run.stop] = lookups
                position = first_free = run.start + len(lookups)
                self.context.untidy.add(function)
            else:
                for inner in blocks(block[position]):
                    self.replace_runs(function, inner, liveness)
                position += 1

    def best_run(self, block: ir.Block, seed: int, first_free: int, liveness: Liveness) -> _Run | None:
        """Earlier statements may give the seed's inputs from fewer, and later ones may be all that read its outputs."""
        starts, stops = [seed], [seed + 1]
        while starts[-1] > max(first_free, seed - _LONGEST_RUN) and self.closed.is_closed(block[starts[-1] - 1]):
            starts.append(starts[-1] - 1)
        while stops[-1] < min(len(block), seed + _LONGEST_RUN) and self.closed.is_closed(block[stops[-1]]):
            stops.append(stops[-1] + 1)
        time = self.time_of(block[starts[-1] : stops[-1]])
        if self.runs[block[seed]] * time < _LEAST_SHARE * self.total_time:
            return None
        found = []
        for start, stop in product(starts, stops):
            body = block[start:stop]
            changed = dict.fromkeys(local for stmt in statements(body) for local in assigned(stmt))
            outputs = [local for local in changed if isinstance(local, ir.Local) and local in liveness.after[body[-1]]]
            if 0 < len(outputs) <= _MOST_OUTPUTS and (inputs := self.closed.inputs_of_run(body, outputs)):
                cells = cells_for(inputs) * len(outputs)
                time = self.time_of(body) - _TEST_WORTH * any(local.type == ir.BOOL for local in outputs)
                if cells <= _MOST_CELLS_FOR_STATEMENTS and self.pays(
                    block[seed], self.runs[block[seed]], time, inputs, cells
                ):
                    found.append((time / cells, _Run(start, stop, inputs, outputs)))
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def lookups_for(self, block: ir.Block, run: _Run) -> ir.Block | None:
        body, at = block[run.start : run.stop], block[run.start].location
        kinds = [local.type for local in run.outputs]
        found = self.tables(run.inputs, kinds, lambda machine, values: machine.run(body, values, run.outputs))
        if found is None:
            return None
        copies = [replace(local) for local in run.outputs]  # an output may be an input too
        pairs = [*zip(copies, found, strict=True), *zip(run.outputs, copies, strict=True)]
        return [ir.Assign(local, value, location=at) for local, value in pairs]

    def replace_expressions(self, function: ir.Function, stmt: ir.Stmt) -> None:
        def change(expr: ir.Expr, runs: float) -> ir.Expr:
            if _time(expr) < _LOOKUP_TIME:
                return expr
            if lookup := self.lookup_for(stmt, expr, runs):
                self.context.untidy.add(function)
                return lookup
            shares = iter(_shares(expr))
            return map_operands(expr, lambda part: change(part, runs * next(shares)))

        replace_operands(stmt, lambda expr: change(expr, self.runs.get(stmt, 0)))

    def lookup_for(self, stmt: ir.Stmt, expr: ir.Expr, runs: float) -> ir.Expr | None:
        if not isinstance(kind := type_of(expr), ir.IntType | ir.BoolType):
            return None
        if not (inputs := self.closed.inputs_of(expr)) or (cells := cells_for(inputs)) > _MOST_CELLS:
            return None
        named = {part: ir.Local("input", type_of(part)) for part in inputs}

        def name_inputs(part: ir.Expr) -> ir.Expr:
            return named.get(bare(part)) or map_operands(part, name_inputs)

        formula = map_operands(expr, name_inputs)
        spared = size(formula) + sum(place.table.rows for place in reads(formula) if isinstance(place, ir.Column))
        is_smaller = isinstance(bare(expr), ir.Select) and cells + _LOOKUP_TIME * 4 <= spared
        time = _time(formula) - _TEST_WORTH * (kind == ir.BOOL)
        if not (is_smaller and time > _LOOKUP_TIME) and not self.pays(stmt, runs, time, inputs, cells):
            return None

        def work_out(machine: Tabulator, values: dict[ir.Expr, ir.Expr]) -> list[ir.Expr]:
            return [machine.value(formula, {named[part]: value for part, value in values.items()})]

        found = self.tables(inputs, [kind], work_out)
        return found[0] if found else None

    def tables(
        self,
        inputs: Inputs,
        kinds: list[ir.Type],
        work_out: Callable[[Tabulator, dict[ir.Expr, ir.Expr]], list[ir.Expr]],
    ) -> list[ir.Expr] | None:
        """A lookup for each result. Where the inputs would break a promise they never occur, so any value will do."""
        if not all(isinstance(kind, ir.IntType | ir.BoolType) for kind in kinds):
            return None
        rows: list[list[ir.Expr] | None] = []
        for numbers in product(*(range(span.low, span.high + 1) for span in inputs.values())):
            values = {part: build.constant(n, type_of(part)) for part, n in zip(inputs, numbers, strict=True)}
            try:
                results = work_out(Tabulator(), values)
                rows.append(results if all(map(_fits, results, kinds)) else None)
            except IndexError:
                rows.append(None)
            except NotConstant:
                return None
        if not (usual := next(filter(None, rows), None)):
            return None
        columns = zip(*(row or usual for row in rows), strict=True)
        place = _place(inputs)
        return [self.lookup(cells, kind, place) for cells, kind in zip(columns, kinds, strict=True)]

    def lookup(self, cells: tuple[ir.Expr, ...], kind: ir.Type, place: ir.Expr) -> ir.Expr:
        if len(set(cells)) == 1:
            return cells[0]
        if cells not in self.columns:
            values = [cell.value for cell in cells if isinstance(cell, ir.Int | ir.Bool)]
            kind = ir.IntType(min(values), max(values)) if isinstance(kind, ir.IntType) else kind
            self.context.program.tables.append(table := ir.Table("results", len(values)))
            table.columns.append(ir.Column(table, "item", kind, list(values)))
            self.columns[cells] = table.columns[0]
        column = self.columns[cells]
        return ir.Load(build.advance(ir.Row(column.table, 0), place), column)


def _fits(value: ir.Expr, kind: ir.Type) -> bool:
    return not (isinstance(value, ir.Int) and isinstance(kind, ir.IntType)) or kind.low <= value.value <= kind.high


def _place(inputs: Inputs) -> ir.Expr:
    place: ir.Expr = build.ZERO
    for count, (part, span) in enumerate(inputs.items(), 1):
        number = build.select(part, build.ONE, build.ZERO) if type_of(part) == ir.BOOL else build.within(part, span)
        stride = prod(later.high - later.low + 1 for later in list(inputs.values())[count:])
        place = build.add(place, build.multiply(build.subtract(number, ir.Int(span.low)), ir.Int(stride)))
    return place
