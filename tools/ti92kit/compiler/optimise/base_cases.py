"""Test for a recursion's base case before each call, as half the calls or more end there.

def height(n):                       def height(n):
    if n < 0:                            a = 0 if left[n] < 0 else height(left[n])
        return 0               =>        ...
    a = height(left[n])
    ...
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import edit_blocks, expressions, statements
from ti92kit.compiler.optimise.algebra import promised, substitute

_MOST_GROWTH = 24  # operations added to the program, for each test
_MOST_TESTS = 3


def peel_base_cases(context: Context) -> None:
    for _ in range(_MOST_TESTS):
        _peel_first_tests(context)


def _peel_first_tests(context: Context) -> None:
    peeled: dict[ir.Function, tuple[ir.Expr, list[ir.Expr]]] = {}
    for function in context.program.functions:
        match function.body:
            case [ir.If(test, [ir.Return(values)], otherwise), *rest] if _pays(function, [test, *values], context):
                peeled[function], function.body = (test, values), [*otherwise, *rest]

    def guard(call: ir.Stmt) -> ir.Block | None:
        if not isinstance(call, ir.Call) or call.function not in peeled:
            return None
        (test, values), at = peeled[call.function], call.location
        copies = [ir.Local(parameter.name, parameter.type) for parameter in call.function.parameters]
        block: ir.Block = [ir.Assign(copy, arg, location=at) for copy, arg in zip(copies, call.args, strict=True)]
        names: dict[Place, ir.Expr] = dict(zip(call.function.parameters, copies, strict=True))
        call.args = list(copies)
        results: ir.Block = [
            ir.Assign(result, promised(substitute(value, names), kind), location=at)
            for result, value, kind in zip(call.results, values, call.function.results, strict=True)
        ]
        return [*block, ir.If(substitute(test, names), results, [call], location=at)]

    for caller in {caller for function in peeled for caller, _ in context.callers[function]}:
        edit_blocks(caller.body, guard)
        context.untidy.add(caller)


def _pays(function: ir.Function, copied: list[ir.Expr], context: Context) -> bool:
    if function not in context.recursive or function in context.program.roots:
        return False
    if any(isinstance(parameter.type, ir.StrType) for parameter in function.parameters):
        return False
    calls = context.callers[function]
    own = {call for caller, call in calls if caller is function}
    loops = (stmt for stmt in statements(function.body) if isinstance(stmt, ir.While | ir.For))
    branches = len(own) > 1 or any(not own.isdisjoint(statements([loop])) for loop in loops)
    size = sum(not isinstance(part, ir.Local | ir.Int) for expr in copied for part in expressions(expr)) + len(copied)
    return branches and size * (len(calls) - 1) <= _MOST_GROWTH
