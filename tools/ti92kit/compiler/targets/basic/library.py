"""The support routines as functions of the IR, each made when it is first wanted."""

from collections.abc import Sequence

from ti92kit.compiler.analysis.frequency import estimate_frequencies
from ti92kit.compiler.analysis.measure import bare, size
from ti92kit.compiler.ir import build, floats
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import contains
from ti92kit.compiler.ir.numbers import ARITHMETIC, Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds, type_of, widest
from ti92kit.compiler.ir.walk import all_blocks, edit_blocks, expressions, replace_operands, rewrite, statements
from ti92kit.compiler.targets.basic.bits import LOGIC_WORDS, is_wide
from ti92kit.compiler.targets.basic.nodes import Apply, Builtin, whole
from ti92kit.compiler.targets.basic.runtime import routines
from ti92kit.compiler.targets.basic.runtime.routines import Routine
from ti92kit.compiler.targets.basic.shortcuts import written_run

_BUILTINS = {"exact_power": "^", "exact_gcd": "gcd", "exact_factorial": "!"}
_UNIT = ir.IntType(1, 10**250)
_SMALL = ir.IntType(-(2**1900), 2**1900)
_BUSY = 8  # estimated runs of a statement
_SHORT = 16


class Library:
    def __init__(self, program: ir.Program, is_plus: bool) -> None:
        self.program = program
        self.is_plus = is_plus
        self.location = program.main.location
        self.funcs: dict[Routine, ir.Function] = {}
        powers = ir.Column(ir.Table("powers", 32), "powers", ir.INT, [1 << bit for bit in range(32)])
        self.powers = whole(powers)

    def run(self, routine: Routine, args: Sequence[ir.Expr], *results: ir.Local) -> ir.Primitive:
        """The routine's text as a statement. `results` are its first locals; its arguments must be variables."""
        others = [ir.Local(name, ir.INT) for name in routine.locals.split()[len(results) :]]
        return ir.Primitive(routine.name, list(args), [*results, *others], location=self.location)

    def function(self, name: str, parameters: list[ir.Local], body: ir.Block, *results: ir.Local) -> ir.Function:
        ending = [ir.Return([*results], location=self.location)] if results else []
        return ir.Function(name, parameters, [result.type for result in results], [*body, *ending], self.location)

    def apply(self, routine: Routine, args: Sequence[ir.Expr], kind: ir.Type) -> Apply:
        if routine not in self.funcs:
            names = routine.parameters.split()
            parameters = [ir.Local(name, ir.INT) for name in names[: len(args)]]
            text = self.run(routine, [*parameters, self.powers][: len(names)])
            self.funcs[routine] = ir.Function(routine.name, parameters, [kind], [text], self.location)
        return Apply(self.funcs[routine], tuple(args), kind, frozenset())

    def link_float_digits(self) -> None:
        """Before results are lowered."""
        calls = [
            (block, place, stmt)
            for function in self.program.functions
            for block in all_blocks(function.body)
            for place, stmt in enumerate(block)
            if isinstance(stmt, ir.Primitive) and stmt.name == "float_digits"
        ]
        number, mode, count = ir.Local("number", ir.FLOAT), ir.Local("mode", ir.INT), ir.Local("count", ir.INT)
        scaled, rounded, places, point = (ir.Local(name, ir.INT) for name in ("whole", "whole", "places", "point"))
        digits = ir.Local("digits", ir.TEXT)
        rounds = any(stmt.args[1] != build.ZERO for _, _, stmt in calls)
        body: ir.Block = [self.run(routines.SCALE, [number], scaled, places)]
        body += [self.run(routines.ROUND, [number, mode, count, scaled, places], rounded)] * rounds
        body.append(self.run(routines.SPELL, [rounded if rounds else scaled, places], digits, point))
        function = self.function("float_digits", [number, mode, count] if rounds else [number], body, digits, point)
        for block, place, stmt in calls:
            block[place] = ir.Call(
                function, stmt.args[: len(function.parameters)], stmt.results, location=stmt.location
            )

    def link_operations(self) -> None:
        """Turn the primitives of `stdlib/calculator.py` into expressions, before integers' magnitudes are checked."""

        everything = (stmt for function in self.program.functions for stmt in statements(function.body))
        places = [stmt.args[1] for stmt in everything if isinstance(stmt, ir.Primitive) and stmt.name == "float_fixed"]
        fixed = routines.FIXED if all(bounds(count).low > 0 for count in places) else routines.FIXED_OR_WHOLE

        def edit(stmt: ir.Stmt) -> ir.Block | None:
            value: ir.Expr
            match stmt:
                case ir.Primitive("float_fixed", [number, count], [result]):
                    is_short = isinstance(count, ir.Int) and count.value < 5
                    unit = ir.Int(10 ** bounds(count).high) if is_short else Builtin("^", (ir.Int(10), count), _UNIT)
                    value = self.apply(fixed, [number, unit], result.type)
                case ir.Primitive("float_repr", args, [result]):
                    value = self.apply(routines.REPR, args, result.type)
                case ir.Primitive(name, args, [result]) if name in _BUILTINS:
                    value = Builtin(_BUILTINS[name], tuple(args), widest(result.type))
                case _:
                    return None
            return [ir.Assign(result, value, location=stmt.location)]

        for function in self.program.functions:
            edit_blocks(function.body, edit)
            for stmt in statements(function.body):
                if any(isinstance(expr, Mixed) for expr in expressions(stmt)):
                    replace_operands(stmt, lambda expr: rewrite(expr, self._mixed))

    def _mixed(self, expr: ir.Expr) -> ir.Expr:
        match expr:
            case Mixed(MixedOp.IS_INT, args):
                return self.apply(routines.IS_INT, args, ir.BOOL)
            case Mixed(op, args) if op in ARITHMETIC and (op is MixedOp.MUL or not any(map(_is_small_int, args))):
                return self.apply(routines.MIXED[op.value], args, ir.FLOAT)
        return expr

    @property
    def limits_digits(self) -> bool:
        return not self.funcs.keys().isdisjoint([routines.LIMIT, *routines.MIXED.values()])

    def link_functions(self) -> None:
        """Last of all, since the passes know the operations that these stand for."""
        runs = estimate_frequencies(self.program)
        for function in self.program.functions:
            for stmt in statements(function.body):
                replace_operands(stmt, lambda expr: rewrite(expr, self._applied))
                if runs[stmt] >= _BUSY and routines.LIMIT in self.funcs:
                    replace_operands(stmt, lambda expr: rewrite(expr, self._written_out))
        self.program.functions[:0] = self.funcs.values()

    def _written_out(self, expr: ir.Expr) -> ir.Expr:
        """Computing a short value twice takes less time than a call."""
        if isinstance(expr, Apply) and expr.function is self.funcs[routines.LIMIT] and _is_quick(expr.args[0]):
            return Builtin("limit", expr.args, expr.type)
        return expr

    def _applied(self, expr: ir.Expr) -> ir.Expr:
        match expr:
            case floats.Real(floats.FloatOp.TO_INT, (value,)) if not isinstance(bare(value), ir.Local | ir.Global):
                return self.apply(routines.TO_INT, [value], type_of(expr))
            case floats.Real(floats.FloatOp.LOG2, args):
                return self.apply(routines.LOG2, args, ir.FLOAT)
            case ir.Text(ir.TextOp.REPEAT, (ir.Str(unit), times)) if run := written_run(unit, times):
                return run
            case ir.Text(ir.TextOp.REPEAT, args):
                return self.apply(routines.REPEAT, args, type_of(expr))
            case ir.Binary(op, left, right) if is_wide(expr):
                return self.apply(routines.LOGIC[LOGIC_WORDS[op], self.is_plus], [left, right], type_of(expr))
        return expr


def _is_small_int(number: ir.Expr) -> bool:
    """No lifetime of adding it takes an int past the calculator's."""
    return isinstance(number, Mixed) and number.op is MixedOp.OF_INT and contains(_SMALL, bounds(number.args[0]))


def _is_quick(expr: ir.Expr) -> bool:
    checks = (part for part in expressions(expr) if isinstance(part, Apply | Builtin))
    return size(expr) <= _SHORT and not any(checks)
