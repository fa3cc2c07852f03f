"""Run a loop or a call at build time, where all that it reads is constant.

indent = repeat(" ", 4)      =>      indent = "    "
"""

from collections.abc import Mapping
from typing import Any

from ti92kit.compiler.analysis.measure import CONSTANTS, Place, bare, size
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import fails, map_operands, operands
from ti92kit.compiler.optimise.algebra import substitute

Known = dict[Place, ir.Expr]
_MOST_STEPS = 200
_LARGEST_RESULT = 50
_LARGEST_VALUE = 255


class NotConstant(Exception):
    pass


def evaluated(stmt: ir.While | ir.For | ir.Call, known: Known) -> ir.Block | None:
    """The assignments that the statement comes to. `known` has the values of some variables."""
    values = known.copy()
    try:
        if _Machine().statement(stmt, values) is not None:
            return None
    except NotConstant:
        return None
    changed = {v: value for v, value in values.items() if isinstance(v, ir.Variable) and value is not known.get(v)}
    given = max([_LARGEST_RESULT, *map(size, [*operands(stmt), *(known[v] for v in changed if v in known)])])
    if any(size(value) > given for value in changed.values()):
        return None
    return [ir.Assign(variable, value, location=stmt.location) for variable, value in changed.items()]


class _Machine:
    def __init__(self) -> None:
        self.steps = _MOST_STEPS

    def value(self, expr: ir.Expr, values: Known) -> ir.Expr:
        found = bare(substitute(expr, values))
        if not isinstance(found, CONSTANTS) or size(found) > _LARGEST_VALUE:
            raise NotConstant
        return found

    def number(self, expr: ir.Expr, values: Known) -> int:
        found = self.value(expr, values)
        assert isinstance(found, ir.Int | ir.Bool)
        return found.value

    def block(self, block: ir.Block, values: Known) -> ir.Stmt | None:
        """The jump that leaves the block, if one does."""
        self.steps -= len(block) + 1
        if self.steps < 0:
            raise NotConstant
        return next(filter(None, (self.statement(stmt, values) for stmt in block)), None)

    def statement(self, stmt: ir.Stmt, values: Known) -> ir.Stmt | None:
        match stmt:
            case ir.Assign(target, value):
                values[target] = self.value(value, values)
            case ir.If(condition, then, otherwise):
                return self.block(then if self.number(condition, values) else otherwise, values)
            case ir.While() | ir.For():
                return self.loop(stmt, values)
            case ir.Call(callee, args, results):
                inner: Known = {v: value for v, value in values.items() if isinstance(v, ir.Global)}
                inner.update(zip(callee.parameters, [self.value(arg, values) for arg in args], strict=True))
                end = self.block(callee.body, inner)
                returned = [self.value(value, inner) for value in end.values] if isinstance(end, ir.Return) else []
                values.update((v, value) for v, value in inner.items() if isinstance(v, ir.Global))
                values.update(zip(results, returned, strict=True))
            case ir.Break() | ir.Continue() | ir.Return():
                return stmt
            case _:
                raise NotConstant
        return None

    def loop(self, loop: ir.While | ir.For, values: Known) -> ir.Stmt | None:
        limits = (loop.start, loop.stop, loop.step) if isinstance(loop, ir.For) else ()
        numbers = [self.number(limit, values) for limit in limits] or [0, _MOST_STEPS + 1, 1]
        if not numbers[2]:
            raise NotConstant
        for number in range(*numbers):
            if isinstance(loop, ir.For):
                values[loop.counter] = ir.Int(number)
            elif not self.number(loop.condition, values):
                break
            if isinstance(jump := self.block(loop.body, values), ir.Break | ir.Return):
                return jump if isinstance(jump, ir.Return) else None
        return None


class Tabulator(_Machine):
    """For closed code, all of whose inputs are known. A read outside its table raises IndexError."""

    def run(self, block: ir.Block, inputs: Mapping[Any, ir.Expr], outputs: list[ir.Local]) -> list[ir.Expr]:
        self.block(block, values := dict(inputs))
        return [self.value(local, values) for local in outputs]

    def block(self, block: ir.Block, values: Known) -> ir.Stmt | None:
        if fails(block):
            raise NotConstant
        return super().block(block, values)

    def value(self, expr: ir.Expr, values: Known) -> ir.Expr:
        match expr:
            case ir.Local() if expr in values:
                return values[expr]
            case ir.Int() | ir.Bool() | ir.Str() | ir.Row():
                return expr
            case ir.Select(condition, if_true, if_false):
                return self.value(if_true if self.number(condition, values) else if_false, values)
            case ir.And(left, right) | ir.Or(left, right):
                is_decided = bool(self.number(left, values)) == isinstance(expr, ir.Or)
                return ir.Bool(isinstance(expr, ir.Or)) if is_decided else self.value(right, values)
            case ir.Advance(ref, rows):
                return ir.Row((start := self._row(ref, values)).table, (start.index or 0) + self.number(rows, values))
            case ir.Load(ref, column):
                if (index := self._row(ref, values).index) is None or index < 0:
                    raise IndexError
                return build.constant(column.initial[index], column.type)
        found = build.fold(map_operands(expr, lambda part: self.value(part, values)))
        if not isinstance(found, ir.Int | ir.Bool | ir.Str):
            raise NotConstant
        return found

    def _row(self, ref: ir.Expr, values: Known) -> ir.Row:
        row = self.value(ref, values)
        assert isinstance(row, ir.Row)
        return row
