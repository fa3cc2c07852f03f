"""Make a global a local of the one function that uses it, if no value is kept from call to call.

score = 0                    def main():
def main():           =>         score = 0
    score += bonus()             score += bonus()
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, statement_reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_function
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.walk import DEFINITIONS, assigned, replace_operands, statements
from ti92kit.compiler.optimise.algebra import substitute


def localise_globals(context: Context) -> None:
    users: dict[Place, set[ir.Function]] = {variable: set() for variable in context.program.globals}
    for function, stmt in context.everything():
        for place in (*statement_reads(stmt), *assigned(stmt)):
            if isinstance(place, ir.Global):
                users[place].add(function)
    private: dict[ir.Function, list[ir.Global]] = {}
    for variable in context.program.globals:
        if len(users[variable]) == 1 and variable not in context.pinned:
            private.setdefault(users[variable].pop(), []).append(variable)
    for function, variables in private.items():
        if function in context.recursive:
            continue
        if function is not context.program.main:
            trial = copy_function(function)
            stand_ins = _localise(trial, variables)
            kept = Liveness(trial).at_entry
            variables = [variable for variable in variables if stand_ins[variable] not in kept]
        if variables:
            stand_ins = _localise(function, variables)
            context.untidy.add(function)
            if function is context.program.main:
                function.body[:0] = [
                    ir.Assign(local, build.constant(old.initial, old.type), location=function.location)
                    for old, local in stand_ins.items()
                ]


def _localise(function: ir.Function, variables: list[ir.Global]) -> dict[ir.Global, ir.Local]:
    stand_ins = {variable: ir.Local(variable.name, variable.type) for variable in variables}
    values: dict[Place, ir.Expr] = dict(stand_ins.items())
    for stmt in statements(function.body):
        replace_operands(stmt, lambda expr: substitute(expr, values))
        if isinstance(stmt, DEFINITIONS) and isinstance(stmt.target, ir.Global):
            stmt.target = stand_ins.get(stmt.target, stmt.target)
    return stand_ins
