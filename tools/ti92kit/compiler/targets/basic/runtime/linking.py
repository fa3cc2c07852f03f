"""Link the drawing and keyboard routines, which are IR written with Python's syntax.

Each construct stands for one node, and nothing is inferred or checked. A routine has ints, bools and strings; `if`,
`while` and `for ... in range`; its module's constants, tables and `global` variables; and calls of routines and
primitives, though not in the condition of a loop or after `and`, `or` or `if ... else`.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any, Final, get_args, get_origin, get_type_hints

from ti92._language import PRIMITIVE_MARK
from ti92.errors import Location
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Op, Relation, TextOp
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import edit_blocks

Routine = Callable[..., object]

_OPERATORS: Final = {ast.Add: Op.ADD, ast.Sub: Op.SUB, ast.Mult: Op.MUL, ast.FloorDiv: Op.FLOOR_DIV, ast.Mod: Op.MOD}
_RELATIONS: Final = dict(zip((ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE), Relation, strict=True))
_TYPES: Final[dict[type, ir.Type]] = {int: ir.INT, bool: ir.BOOL, str: ir.STR}
_OPERATIONS: Final[dict[str, Callable[..., ir.Expr]]] = {
    "abs": build.absolute,
    "min": lambda a, b: build.binary(Op.MIN, a, b),
    "max": lambda a, b: build.binary(Op.MAX, a, b),
    "len": lambda text: build.text(TextOp.LENGTH, text),
    "str": lambda number: build.text(TextOp.DECIMAL, number),
    "code_at": lambda *args: build.text(TextOp.CODE_AT, *args),
    "substring": lambda *args: build.text(TextOp.SUBSTRING, *args),
}


def link_routines(program: ir.Program, routines: Mapping[str, Routine]) -> None:
    """Call each routine in place of the primitive of its name."""
    linker = _Linker(program)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if not isinstance(stmt, ir.Primitive) or stmt.name not in routines:
            return None
        return [ir.Call(linker.function(routines[stmt.name]), stmt.args, stmt.results, location=stmt.location)]

    for function in list(program.functions):
        edit_blocks(function.body, edit)


@cache
def _definitions(module: str) -> tuple[dict[str, ast.FunctionDef], set[str]]:
    """A module's functions, and the names of its variables."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    variables = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}, variables


def _types(hint: Any) -> list[ir.Type]:
    if get_origin(hint) is tuple:
        return [kind for part in get_args(hint) for kind in _types(part)]
    if promises := getattr(hint, "__metadata__", ()):
        return [ir.IntType(promises[0].low, promises[0].high)]
    return [_TYPES[hint]] if hint in _TYPES else []


def _constant(value: Any) -> ir.Expr:
    return build.constant(value.encode() if isinstance(value, str) else value, _TYPES.get(type(value), ir.INT))


class _Linker:
    def __init__(self, program: ir.Program) -> None:
        self.program = program
        self.functions: dict[Routine, ir.Function] = {}
        self.variables: dict[tuple[str, str], ir.Global] = {}
        self.columns: dict[str, ir.Column] = {}

    def function(self, routine: Routine) -> ir.Function:
        if routine not in self.functions:
            self.functions[routine] = _Reader(self, routine).function()
            self.program.functions.append(self.functions[routine])
        return self.functions[routine]

    def variable(self, module: str, name: str) -> ir.Global:
        if (module, name) not in self.variables:
            value = getattr(sys.modules[module], name)
            self.variables[module, name] = ir.Global(name, _TYPES[type(value)], value)
            self.program.globals.append(self.variables[module, name])
        return self.variables[module, name]

    def column(self, name: str, values: Any) -> ir.Column:
        if name not in self.columns:
            table = ir.Table(name, len(values))
            self.columns[name] = ir.Column(table, "item", ir.IntType(min(values), max(values)), list(values))
            table.columns.append(self.columns[name])
            self.program.tables.append(table)
        return self.columns[name]


class _Reader:
    def __init__(self, linker: _Linker, routine: Routine) -> None:
        self.linker = linker
        self.routine = routine
        self.names = vars(sys.modules[routine.__module__])
        definitions, self.global_names = _definitions(routine.__module__)
        self.definition = definitions[routine.__name__]
        self.at = Location(inspect.getfile(routine), self.definition.lineno)
        self.locals: dict[str, ir.Local] = {}
        self.out: ir.Block = []

    def function(self) -> ir.Function:
        hints, at = get_type_hints(self.routine, include_extras=True), self.at
        results = _types(hints.pop("return"))
        self.locals = {name: ir.Local(name, _types(hint)[0]) for name, hint in hints.items()}
        return ir.Function(
            self.routine.__name__, [*self.locals.values()], results, self.block(self.definition.body), at
        )

    def block(self, nodes: list[ast.stmt]) -> ir.Block:
        outer, self.out = self.out, []
        for node in nodes:
            self.at = Location(self.at.file, node.lineno)
            self.statement(node, self.at)
        block, self.out = self.out, outer
        return block

    def statement(self, node: ast.stmt, at: Location) -> None:
        match node:
            case ast.Assign([ast.Tuple(targets)], value):
                values = self.call(value) if isinstance(value, ast.Call) else self.held(value)
                for target, part in zip(targets, values, strict=True):
                    self.assign(target, part)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self.assign(target, self.expression(value))
            case ast.AugAssign(target, op, value):
                self.assign(target, self.expression(ast.BinOp(target, op, value)))
            case ast.If(test, then, otherwise):
                condition = self.expression(test)
                self.out.append(ir.If(condition, self.block(then), self.block(otherwise), location=at))
            case ast.While(test, body):
                self.out.append(ir.While(self.pure(test), self.block(body), location=at))
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), args), body):
                start, stop, step, *_ = [*map(self.expression, args), build.ONE]
                counter = self.locals[name] = ir.Local(name, ir.INT)
                self.out.append(ir.For(counter, start, stop, step, self.block(body), location=at))
                del self.locals[name]
            case ast.Return(returned):
                results = [self.expression(returned)] if returned else []
                self.out.append(ir.Return(results, location=at))
            case ast.Expr(ast.Call() as call):
                self.call(call)
            case _:
                assert isinstance(node, ast.Global) or isinstance(getattr(node, "value", None), ast.Constant), at

    def held(self, node: ast.expr) -> list[ir.Expr]:
        """A tuple's items, each in a local of its own."""
        assert isinstance(node, ast.Tuple)
        values = [self.expression(item) for item in node.elts]
        copies = [ir.Assign(ir.Local("t", type_of(value)), value, location=self.at) for value in values]
        self.out += copies
        return [copy.target for copy in copies]

    def assign(self, target: ast.expr, value: ir.Expr) -> None:
        assert isinstance(target, ast.Name)
        if target.id not in self.locals and target.id not in self.global_names:
            kind = next(kind for kind in _TYPES.values() if isinstance(type_of(value), type(kind)))
            self.locals[target.id] = ir.Local(target.id, kind)
        variable = self.locals.get(target.id) or self.linker.variable(self.routine.__module__, target.id)
        self.out.append(ir.Assign(variable, value, location=self.at))

    def pure(self, node: ast.expr) -> ir.Expr:
        count, value = len(self.out), self.expression(node)
        assert len(self.out) == count, f"{self.at}: this call needs a statement of its own"
        return value

    def expression(self, node: ast.expr) -> ir.Expr:
        match node:
            case ast.Name(name) if name in self.locals or name in self.global_names:
                return self.locals.get(name) or self.linker.variable(self.routine.__module__, name)
            case ast.BinOp(left, op, right):
                a, b = self.expression(left), self.expression(right)
                is_text = isinstance(type_of(a), ir.StrType)
                return build.concatenate(a, b) if is_text else build.binary(_OPERATORS[type(op)], a, b)
            case ast.UnaryOp(op, operand):
                value = self.expression(operand)
                return build.negate(value) if isinstance(op, ast.Not) else build.subtract(build.ZERO, value)
            case ast.Compare(left, [relation], [right]):
                return build.compare(_RELATIONS[type(relation)], self.expression(left), self.expression(right))
            case ast.BoolOp(word, parts):
                return reduce(build.both if isinstance(word, ast.And) else build.either, map(self.pure, parts))
            case ast.IfExp(test, if_true, if_false):
                return build.select(*map(self.pure, (test, if_true, if_false)))
            case ast.Subscript(ast.Name(name), index):
                column = self.linker.column(name, self.names[name])
                return ir.Load(build.advance(ir.Row(column.table, 0), self.expression(index)), column)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), args) if name in _OPERATIONS:
                return _OPERATIONS[name](*map(self.expression, args))
            case ast.Call():
                return self.call(node)[0]
        return _constant(self.known(node))

    def known(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Attribute):
            return getattr(self.known(node.value), node.attr)
        return self.names[node.id] if isinstance(node, ast.Name) else ast.literal_eval(node)

    def call(self, node: ast.Call) -> list[ir.Expr]:
        callee, args = self.known(node.func), [self.expression(arg) for arg in node.args]
        results = [ir.Local("t", kind) for kind in _types(get_type_hints(callee, include_extras=True)["return"])]
        if hasattr(callee, PRIMITIVE_MARK):
            self.out.append(ir.Primitive(callee.__name__, args, results, location=self.at))
        else:
            self.out.append(ir.Call(self.linker.function(callee), args, results, location=self.at))
        return [*results]
