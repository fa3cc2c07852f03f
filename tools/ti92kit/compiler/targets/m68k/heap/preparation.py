"""Copy a program with a heap into the form that lowering takes: each float variable is two ints.

    def area(r: float) -> float:                def area(r_high, r_low) -> (int, int):
        return r * r                    ->          high, low = Pair(r_high, r_low) * Pair(r_high, r_low)
                                                    return high, low

The copy's main also gives the string globals and columns their first values, and reports a full heap or stack.
"""

from __future__ import annotations

import struct
from dataclasses import dataclass, replace
from typing import Final

from ti92.errors import Location
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.goal import Goal
from ti92kit.compiler.analysis.points_to import PointsTo
from ti92kit.compiler.ir import build, calls, floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr
from ti92kit.compiler.ir.typing import class_of_type, type_of
from ti92kit.compiler.ir.walk import expressions, operands, replace_operands, rewrite, statements
from ti92kit.compiler.optimise.placement.storage import Unwritten
from ti92kit.compiler.targets.m68k.heap.appending import build_in_place
from ti92kit.compiler.targets.m68k.heap.constants import MOST_NEAR_LITERALS
from ti92kit.compiler.targets.m68k.heap.demand import arena_size
from ti92kit.compiler.targets.m68k.heap.presizing import presize_vectors
from ti92kit.compiler.targets.m68k.lowering.estimates import Estimates

_SWAPPED: Final = {ir.Relation.GT: ir.Relation.LT, ir.Relation.GE: ir.Relation.LE}


@dataclass(frozen=True, slots=True)
class Pair(ir.Expr):
    """The float with these two halves."""

    high: Expr
    low: Expr
    type: ir.Type = ir.FLOAT


@dataclass(eq=False, slots=True)
class Split(ir.Stmt):
    """Set two locals to the halves of a float."""

    results: list[ir.Local]
    value: Expr


def kind_of(expr: ir.Expr) -> type:
    """The class of the expression's type, without the work of finding an int's range."""
    while isinstance(expr, ir.Select):
        expr = expr.if_true
    return ir.IntType if isinstance(expr, ir.Binary | ir.Abs | ir.Within) else class_of_type(type_of(expr))


def prepare(program: ir.Program) -> tuple[ir.Program, int | None]:
    """Also returns the bytes that hold all that it allocates, or None if it needs the collector."""
    assert program.heap
    copier, solitary = _Copier(calls.reachable(program.roots)), _solitary_vectors(program)
    handlers = [copier.functions[handler] for handler in (program.heap.out_of_memory, program.heap.out_of_stack)]
    functions, main = list(copier.functions.values()), copier.functions[program.main]
    program = replace(
        program, main=main, functions=functions, heap=ir.Heap(handlers[0], handlers[1], line=program.heap.line)
    )
    recursive = calls.recursive_functions([main])
    estimates = Estimates(calls.call_groups(program.roots), recursive)
    build_in_place(functions, estimates, recursive)
    presize_vectors(program, estimates, {copier.sites[site] for site in solitary})
    arena, at = arena_size(program), main.location
    body: ir.Block = [ir.Call(main, [], [], location=at)]
    for variable, text in copier.texts.items():
        body.insert(0, ir.Assign(variable, ir.Str(text), location=at))
    for column, copy in reversed(copier.columns.items()):
        if copy.type != ir.HEAP and not all(isinstance(value, Unwritten) for value in column.initial):
            body[:0] = _storing(column, copy, at) if copier.is_wordy else [_filling(column, copy, at)]
    failure = ir.Local("failure", ir.IntType(0, 2))
    for number, (handler, may_fail) in enumerate(zip(handlers, (arena is None, bool(recursive)), strict=True), 1):
        if may_fail:
            test = ir.Compare(ir.Relation.EQ, failure, ir.Int(number))
            body = [ir.If(test, [ir.Call(handler, [], [], location=at)], body, location=at)]
    if arena is None or recursive:
        body.insert(0, ir.Primitive("__heap_failure", [], [failure], location=at))
    main = ir.Function(main.name, [], [], body, at)
    return replace(program, main=main, functions=[*functions, main]), arena


def _solitary_vectors(program: ir.Program) -> list[ir.Stmt]:
    """The sites whose last vector is surely dead when they make the next."""
    context = Context(program, Goal.NATIVE)
    if not any(isinstance(stmt, heap.NewVector) for _, stmt in context.everything()):
        return []
    objects = PointsTo(context)
    sites = [site for site in objects.bits if isinstance(site, heap.NewVector) and objects.is_complete]
    return [site for site in sites if objects.bits[site] & objects.solitary]


def _filling(column: ir.Column, copy: ir.Column, at: Location) -> ir.Stmt:
    """The first values come from a table of literals."""
    rows, row = column.table.rows, ir.Local("row", ir.IntType(0, column.table.rows - 1))
    first = build.constant(column.initial[0], column.type)
    if len(set(column.initial)) > 1:
        table = ir.Table(column.table.name, rows)
        first = ir.Load(ir.Advance(ir.Row(table, 0), row), replace(column, table=table))
    store = ir.Store(ir.Advance(ir.Row(column.table, 0), row), copy, first, location=at)
    return ir.For(row, build.ZERO, ir.Int(rows), build.ONE, [store], location=at)


def _storing(column: ir.Column, copy: ir.Column, at: Location) -> ir.Block:
    """Row by row, since the literals may be too far from a5 for a table of their distances."""
    values = (build.constant(value, column.type) for value in column.initial)
    return [ir.Store(ir.Row(column.table, row), copy, value, location=at) for row, value in enumerate(values)]


def _literal_bytes(functions: list[ir.Function]) -> int:
    texts: set[ir.Value] = set()
    for stmt in (stmt for function in functions for stmt in statements(function.body)):
        for expr in (part for operand in operands(stmt) for part in expressions(operand)):
            if isinstance(expr, ir.Str):
                texts.add(expr.value)
            elif isinstance(expr, ir.Load) and isinstance(expr.column.type, ir.StrType):
                texts.update(expr.column.initial)
    return sum(len(text) + 3 for text in texts if isinstance(text, bytes))


class _Copier:
    def __init__(self, functions: list[ir.Function]) -> None:
        self.sites: dict[ir.Stmt, ir.Stmt] = {}  # the copy of each that makes a vector
        self.halves: dict[ir.Expr, Pair] = {}
        self.references: dict[ir.Global, ir.Global] = {}
        self.texts: dict[ir.Global, bytes] = {}  # the first values of the string globals
        self.columns: dict[ir.Column, ir.Column] = {}  # of references, and of strings other than literals
        self.column_halves: dict[ir.Column, list[ir.Column]] = {}
        stores = (stmt for function in functions for stmt in statements(function.body) if isinstance(stmt, ir.Store))
        self.is_wordy = _literal_bytes(functions) > MOST_NEAR_LITERALS
        self.not_literal = {store.column for store in stores if not isinstance(store.value, ir.Str)}
        self.functions = {
            function: replace(
                function,
                parameters=self._locals(function.parameters),
                results=[part for kind in function.results for part in ([ir.INT] * 2 if kind == ir.FLOAT else [kind])],
            )
            for function in functions
        }
        for copy in self.functions.values():
            copy.body = self._block(copy.body)

    def _pair(self, variable: ir.Variable) -> Pair:
        if variable not in self.halves:
            name = variable.name
            half = ir.Local(name, ir.INT) if isinstance(variable, ir.Local) else ir.Global(name, ir.INT, 0)
            self.halves[variable] = Pair(half, replace(half))
        return self.halves[variable]

    def _locals(self, variables: list[ir.Local]) -> list[ir.Local]:
        found: list[ir.Expr] = []
        for local in variables:
            found += [(pair := self._pair(local)).high, pair.low] if local.type == ir.FLOAT else [local]
        return [local for local in found if isinstance(local, ir.Local)]

    def _variable(self, variable: ir.Variable) -> ir.Variable:
        """A global reference gets a full address, and starts as null."""
        if not isinstance(variable, ir.Global) or not isinstance(variable.type, ir.StrType | ir.HeapType):
            return variable
        if variable not in self.references:
            self.references[variable] = copy = ir.Global(variable.name, variable.type, 0)
            if isinstance(variable.initial, bytes):
                self.texts[copy] = variable.initial
        return self.references[variable]

    def _column(self, column: ir.Column) -> ir.Column:
        """As for a global. A column that holds only literals keeps their distances from a5."""
        is_far_text = isinstance(column.type, ir.StrType) and (self.is_wordy or column in self.not_literal)
        if column.type != ir.HEAP and not is_far_text:
            return column
        if column not in self.columns:
            self.columns[column] = replace(column, initial=[0] * column.table.rows)
        return self.columns[column]

    def _halves(self, column: ir.Column) -> list[ir.Column]:
        if column not in self.column_halves:
            self.column_halves[column] = [replace(column, type=ir.INT) for _ in range(2)]
        return self.column_halves[column]

    def _part(self, expr: ir.Expr) -> ir.Expr:
        match expr:
            case ir.Local() | ir.Global():
                return self._pair(expr) if expr.type == ir.FLOAT else self._variable(expr)
            case ir.Load(ref, ir.Column(type=ir.FloatType()) as column):
                upper, lower = self._halves(column)
                return Pair(ir.Load(ref, upper), ir.Load(ref, lower))
            case ir.Load(ref, column):
                return ir.Load(ref, self._column(column))
            case floats.Float(number):
                high, low = struct.unpack(">ii", struct.pack(">d", number))
                return Pair(ir.Int(high), ir.Int(low))
            case ir.Compare(relation, left, right) if relation in _SWAPPED and kind_of(left) is ir.FloatType:
                return ir.Compare(_SWAPPED[relation], right, left)  # `float_compare` takes a NaN for the greater
        return expr

    def _block(self, block: ir.Block) -> ir.Block:
        copied: ir.Block = []
        for stmt in block:
            self._statement(copy := replace(stmt), copied)
            if isinstance(stmt, heap.NewVector):
                self.sites[stmt] = copy
        return copied

    def _words(self, values: list[ir.Expr], stmt: ir.Stmt, before: ir.Block) -> list[ir.Expr]:
        words = []
        for value in values:
            if isinstance(value, Pair):
                words += [value.high, value.low]
            elif kind_of(value) is ir.FloatType:
                halves = [ir.Local("high", ir.INT), ir.Local("low", ir.INT)]
                before.append(Split(halves, value, location=stmt.location))
                words += halves
            else:
                words.append(value)
        return words

    def _statement(self, stmt: ir.Stmt, copied: ir.Block) -> None:
        replace_operands(stmt, lambda expr: rewrite(expr, self._part))
        match stmt:
            case ir.Assign(ir.Local(_, ir.FloatType()) as local, value):
                stmt = Split(self._locals([local]), value, location=stmt.location)
            case ir.Assign(ir.Global(_, ir.FloatType()) as variable, value):
                pair = self._pair(variable)
                for half, word in zip((pair.high, pair.low), self._words([value], stmt, copied), strict=True):
                    assert isinstance(half, ir.Global)
                    copied.append(ir.Assign(half, word, location=stmt.location))
                return
            case ir.Store(ref, ir.Column(type=ir.FloatType()) as column, value):
                for part, word in zip(self._halves(column), self._words([value], stmt, copied), strict=True):
                    copied.append(ir.Store(ref, part, word, location=stmt.location))
                return
            case ir.Store():
                stmt.column = self._column(stmt.column)
            case ir.Assign() | heap.NewRecord() | heap.NewVector():
                stmt.target = self._variable(stmt.target)
            case ir.Primitive("print", args):
                last = copied[-1] if copied else None
                if isinstance(last, ir.Primitive) and last.name == "print":
                    last.args = build.joined_parts(*last.args, *args)
                    return
            case ir.Call() | ir.Primitive():
                stmt.args, stmt.results = self._words(stmt.args, stmt, copied), self._locals(stmt.results)
                if isinstance(stmt, ir.Call):
                    stmt.function = self.functions[stmt.function]
            case ir.Return(values):
                stmt.values = self._words(values, stmt, copied)
            case ir.If(_, then, otherwise):
                stmt.then, stmt.otherwise = self._block(then), self._block(otherwise)
            case ir.While() | ir.For():
                stmt.body = self._block(stmt.body)
        copied.append(stmt)
