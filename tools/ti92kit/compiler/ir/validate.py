"""Check that a program keeps the IR's rules. A failure is a fault in the compiler."""

from collections.abc import Sequence

from ti92kit.compiler.ir import floats, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.numbers import Mixed, MixedOp
from ti92kit.compiler.ir.printer import format_expression
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned, blocks, expressions, falls_through, operands, statements

_WRAPPING = (ir.Op.ADD, ir.Op.SUB, ir.Op.MUL, ir.Op.SHIFT_LEFT)
_TEXT_PARAMETERS: dict[ir.TextOp, list[ir.Type]] = {
    ir.TextOp.LENGTH: [ir.STR],
    ir.TextOp.SUBSTRING: [ir.STR, ir.INT, ir.INT],
    ir.TextOp.CODE_AT: [ir.STR, ir.INT],
    ir.TextOp.PAIR_AT: [ir.STR, ir.INT],
    ir.TextOp.CHARACTER: [ir.INT],
    ir.TextOp.DECIMAL: [ir.INT],
    ir.TextOp.FIND: [ir.STR, ir.STR],
    ir.TextOp.REPEAT: [ir.STR, ir.INT],
    ir.TextOp.LJUST: [ir.STR, ir.INT],
    ir.TextOp.RJUST: [ir.STR, ir.INT],
    ir.TextOp.SEEK: [ir.STR, ir.STR],
}
_PAIRED = frozenset(map(floats.FloatOp, ("add", "sub", "mul", "div", "fmod", "pow", "atan2", "hypot", "copysign")))


class InvalidProgram(AssertionError):
    pass


def validate(program: ir.Program) -> None:
    _Validator(program).run()


def _same_kind(a: ir.Type, b: ir.Type) -> bool:
    return a == b if isinstance(a, ir.RefType) else type(a) is type(b)


def _holds(kind: ir.Type, value: ir.Value) -> bool:
    match kind:
        case ir.IntType():
            return type(value) is int and intervals.contains(intervals.declared(kind), ir.IntType(value, value))
        case ir.FloatType() | ir.HeapType():
            return not value
        case ir.StrType(capacity):
            return isinstance(value, bytes) and len(value) <= capacity and 0 not in value
        case ir.RefType(table):
            return value is None or (type(value) is int and 0 <= value <= table.rows)
    return kind == ir.BOOL and isinstance(value, bool)


class _Validator:
    def __init__(self, program: ir.Program) -> None:
        self.program = program
        self.known = {*program.functions, *program.globals, *program.tables}
        self.seen: set[ir.Stmt] = set()
        self.place = "data"

    def require(self, truth: object, rule: str) -> None:
        if not truth:
            raise InvalidProgram(f"{self.place}: {rule}")

    def run(self) -> None:
        for root in self.program.roots:
            self.require(root in self.known, f"{root.name} is not listed")
        for variable in self.program.globals:
            self.require(_holds(variable.type, variable.initial), f"{variable.name} starts outside its type")
        for table in self.program.tables:
            for column in table.columns:
                name = f"{table.name}.{column.name}"
                self.require(column.table is table and len(column.initial) == table.rows, f"{name} is misshapen")
                self.require(all(_holds(column.type, v) for v in column.initial), f"{name} starts outside its type")
        for function in self.program.functions:
            self.block(function, function.body, in_loop=False)
            self.place = function.name
            self.require(not (function.results and falls_through(function.body)), "a result is missing")
            unset = Liveness(function).at_entry.difference(function.parameters)
            self.require(not unset, f"{sorted(local.name for local in unset)} may be read while unset")

    def block(self, function: ir.Function, block: ir.Block, in_loop: bool) -> None:
        for stmt in block:
            self.place = f"{function.name} at {stmt.location}"
            self.require(stmt not in self.seen, "a statement stands in two places")
            self.seen.add(stmt)
            for expr in [*expressions(stmt), *assigned(stmt)]:
                self.expression(expr)
            self.statement(function, stmt, in_loop)
            for inner in blocks(stmt):
                self.block(function, inner, in_loop or not isinstance(stmt, ir.If))

    def match(self, exprs: Sequence[ir.Expr], kinds: Sequence[ir.Type]) -> None:
        self.require(len(exprs) == len(kinds), f"{len(kinds)} values are wanted, not {len(exprs)}")
        for expr, kind in zip(exprs, kinds, strict=True):
            if not _same_kind(type_of(expr), kind):
                self.require(False, f"{format_expression(expr)} is not of type {kind}")

    def cell(self, ref: ir.Expr, column: ir.Column) -> None:
        self.match([ref], [ir.RefType(column.table)])
        self.require(column.table in self.known and column in column.table.columns, f"{column.name} is not listed")

    def statement(self, function: ir.Function, stmt: ir.Stmt, in_loop: bool) -> None:
        match stmt:
            case ir.Assign(target, value):
                self.match([value], [target.type])
            case ir.Store(ref, column, value):
                self.cell(ref, column)
                self.match([value], [column.type])
            case ir.Call(callee, args, results):
                self.require(callee in self.known, f"{callee.name} is not listed")
                self.match(args, [parameter.type for parameter in callee.parameters])
                self.match(results, callee.results)
            case ir.If(condition) | ir.While(condition):
                self.match([condition], [ir.BOOL])
            case ir.For(counter):
                self.match([counter, *operands(stmt)], [ir.INT] * 4)
                changed = any(counter in assigned(inner) for inner in statements(stmt.body))
                self.require(not changed, "a loop assigns its counter")
            case ir.Break() | ir.Continue():
                self.require(in_loop, "a jump is outside any loop")
            case ir.Return(values):
                self.match(values, function.results)
            case heap.NewRecord(target, values) | heap.NewVector(target, values):
                self.match([target], [ir.HEAP])
                self.require(values or isinstance(stmt, heap.NewVector), "a record is empty")
            case heap.SetField(holder) | heap.Append(holder):
                self.match([holder], [ir.HEAP])
            case heap.SetItem(vector, position) | heap.Repeat(vector, position):
                self.match([vector, position], [ir.HEAP, ir.INT])
            case heap.Sort(vector):
                self.match([vector], [ir.HEAP])
            case heap.Splice():
                self.match(operands(stmt), [ir.HEAP, ir.INT, ir.INT] * 2)
            case _:
                self.require(isinstance(stmt, ir.Primitive), f"{type(stmt).__name__} was not lowered")

    def expression(self, expr: ir.Expr) -> None:
        parts = operands(expr)
        match expr:
            case ir.Local():
                self.require(not isinstance(expr.type, ir.ObjectType), f"{expr.name} has no table")
            case ir.Global():
                self.require(expr in self.known, f"{expr.name} is not listed")
            case ir.Int(value):
                self.require(_holds(ir.INT, value), f"{value!r} is no 32-bit int")
            case ir.Str(text):
                self.require(
                    _holds(ir.TEXT if self.program.heap else ir.STR, text), f"{text!r} is no calculator string"
                )
            case ir.Row(table, index):
                self.require(table in self.known and _holds(ir.RefType(table), index), "a row is not listed")
            case ir.Advance(ref, rows):
                self.require(isinstance(type_of(ref), ir.RefType), "only a reference can advance")
                self.match([rows], [ir.INT])
            case ir.Load(ref, column):
                self.cell(ref, column)
            case ir.Binary() | ir.Abs() | ir.Within() | ir.Overflows():
                self.match(parts, [ir.INT] * len(parts))
                self.require(not (isinstance(expr, ir.Binary) and expr.wraps) or expr.op in _WRAPPING, "bad wrap")
            case ir.Compare(relation, left, right):
                self.match([right], [type_of(left)])
                ordered = isinstance(type_of(left), ir.IntType | ir.StrType | ir.FloatType)
                self.require(ordered or relation in (ir.Relation.EQ, ir.Relation.NE), "the type has no order")
            case ir.Bool() | ir.Not() | ir.And() | ir.Or():
                self.match(parts, [ir.BOOL] * len(parts))
            case ir.Select(condition, if_true, if_false):
                self.match([condition, if_false], [ir.BOOL, type_of(if_true)])
            case ir.EachPlace() | ir.SortedPlace():
                self.match(parts, (ir.INT, ir.BOOL)[: len(parts)])
            case ir.Text(op):
                self.match(parts, _TEXT_PARAMETERS.get(op, [ir.STR] * len(parts)))
            case Mixed(mixed_op):
                self.match(parts, [ir.INT if mixed_op is MixedOp.OF_INT else ir.FLOAT] * len(parts))
            case floats.Real(float_op):
                kind: ir.Type = ir.INT if float_op is floats.FloatOp.FROM_INT else ir.FLOAT
                self.match(parts, [kind] * (2 if float_op in _PAIRED else 1))
            case floats.Float() | heap.Null() | heap.Field() | heap.Item() | heap.Length() | heap.Identity():
                self.match(parts, (ir.HEAP, ir.INT)[: len(parts)])
            case _:
                self.require(False, f"{type(expr).__name__} was not lowered")
