"""Find the inputs of closed code: code that reads only locals and constant tables, and changes only locals."""

from math import prod
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, statement_reads
from ti92kit.compiler.ir import intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import blocks, expressions, fails, operands, statements

Inputs = dict[ir.Expr, ir.IntType]  # ints and bools, each with the range that it surely has
_MOST_VALUES: Final = 512  # of one input
_MOST_INPUTS: Final = 3
_COMPUTED: Final = (
    *(ir.Binary, ir.Abs, ir.Within, ir.Overflows, ir.Compare, ir.Not, ir.And, ir.Or, ir.Select),
    *(ir.Text, ir.Advance, ir.Load),
)


def cells_for(inputs: Inputs) -> int:
    return prod(span.high - span.low + 1 for span in inputs.values())


def _span(expr: ir.Expr) -> ir.IntType | None:
    kind = type_of(expr)
    return ir.IntType(0, 1) if kind == ir.BOOL else kind if isinstance(kind, ir.IntType) else None


def _is_small(span: ir.IntType | None) -> bool:
    return span is not None and span.high - span.low < _MOST_VALUES


def _sure_parts(expr: ir.Expr) -> Inputs:
    """The numbers that are worked out on every way through it, with what those ways promise of them."""
    if isinstance(expr, ir.Select):
        one, other = _sure_parts(expr.if_true), _sure_parts(expr.if_false)
        found = [
            _sure_parts(expr.condition),
            {p: intervals.join(span, other[p]) for p, span in one.items() if p in other},
        ]
    else:
        found = list(map(_sure_parts, [expr.left] if isinstance(expr, ir.And | ir.Or) else operands(expr)))
    if not isinstance(expr, CONSTANTS) and (span := _span(expr)):
        found.append({bare(expr): span})
    match expr:
        case ir.Load(ir.Advance(ir.Row(table, int(first)), rows)):
            found.append({bare(rows): ir.IntType(-first, table.rows - 1 - first)})
    sure: Inputs = {}
    for part, span in (pair for each in found for pair in each.items()):
        sure[part] = intervals.clamp(span, sure.get(part, span))
    return sure


class ClosedCode:
    def __init__(self, context: Context) -> None:
        self._changing = context.changing()
        self._functions: set[ir.Function] = set()
        self._known: dict[ir.Stmt, bool] = {}
        for function in context.program.functions:
            if function not in context.recursive and self._is_closed_block(function.body, (ir.Return,)):
                self._functions.add(function)

    def is_closed(self, stmt: ir.Stmt) -> bool:
        """It may yet fail, but jumps nowhere else."""
        if stmt not in self._known:
            self._known[stmt] = self._is_closed(stmt, ())
        return self._known[stmt]

    def _is_closed_block(self, block: ir.Block, jumps: tuple[type, ...]) -> bool:
        return all(self._is_closed(stmt, jumps) for stmt in block)

    def _is_closed(self, stmt: ir.Stmt, jumps: tuple[type, ...]) -> bool:
        if not all(isinstance(place, ir.Local) or self._is_constant(place) for place in statement_reads(stmt)):
            return False
        if not all(
            isinstance(part, (*_COMPUTED, ir.Local, ir.Int, ir.Bool, ir.Str, ir.Row)) for part in expressions(stmt)
        ):
            return False
        if isinstance(stmt, ir.If):
            return all((fails(side) and len(side) <= 2) or self._is_closed_block(side, jumps) for side in blocks(stmt))
        if isinstance(stmt, ir.While | ir.For):
            return self._is_closed_block(stmt.body, (*jumps, ir.Break, ir.Continue))
        if isinstance(stmt, ir.Call):
            return stmt.function in self._functions
        return isinstance(stmt.target, ir.Local) if isinstance(stmt, ir.Assign) else isinstance(stmt, jumps)

    def _is_constant(self, place: object) -> bool:
        if not isinstance(place, ir.Column) or place in self._changing:
            return False
        return not isinstance(place.type, ir.FloatType | ir.HeapType)

    def inputs_of_run(self, body: ir.Block, outputs: list[ir.Local]) -> Inputs | None:
        at = body[0].location
        whole = [*body, ir.Return(list(outputs), location=at)]
        needed = Liveness(ir.Function("", [], [], whole, at)).at_entry
        if len(needed) > _MOST_INPUTS or not all(_is_small(_span(local)) for local in needed):
            return None
        parts = (part for stmt in statements(whole) for part in expressions(stmt) if part in needed)
        return {local: span for local in parts if (span := _span(local))}

    def inputs_of(self, expr: ir.Expr) -> Inputs | None:
        """An input is any part that is a local, or is sure to be worked out."""
        sure = _sure_parts(expr)
        choices = (self._cut(expr, sure, is_eager) for is_eager in (False, True))
        return min(filter(None, choices), key=cells_for, default=None)

    def _cut(self, expr: ir.Expr, sure: Inputs, is_eager: bool) -> Inputs | None:
        """An eager cut takes each part that has fewer values than its inputs. That pays if nothing else reads them."""

        def cut(part: ir.Expr) -> Inputs | None:
            if isinstance(part := bare(part), ir.Int | ir.Bool | ir.Str | ir.Row):
                return {}
            span = sure.get(part) or (_span(part) if isinstance(part, ir.Local | ir.Global) else None)
            whole = {part: span} if span and _is_small(span) else None
            inner = within(part)
            return whole if inner is None or (is_eager and whole and cells_for(whole) < cells_for(inner)) else inner

        def within(part: ir.Expr) -> Inputs | None:
            if not isinstance(part, _COMPUTED) or (isinstance(part, ir.Load) and not self._is_constant(part.column)):
                return None
            found: Inputs = {}
            for operand in operands(part):
                if (more := cut(operand)) is None:
                    return None
                found |= more
            return found if len(found) <= _MOST_INPUTS else None

        return within(bare(expr))
