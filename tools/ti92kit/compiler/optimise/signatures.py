"""Drop parameters that are unread or always the same, and results that no caller reads.

def scale(n, by):            def scale(n):
    return n * by     =>         by = 3
scale(a, 3)                      return n * by
scale(b, 3)                  scale(a)
                             scale(b)
"""

from collections.abc import Container
from itertools import compress

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import assigned, statements


def trim_signatures(context: Context, read: Container[object] | None = None) -> None:
    if read is None:
        read = {place for _, stmt in context.everything() for place in statement_reads(stmt)}
    for function in context.program.functions:
        if function is context.program.main:
            continue
        calls = [call for _, call in context.callers[function]]
        if _trim_parameters(function, calls, read) | _trim_results(function, calls, read):
            context.untidy.update([function], (caller for caller, _ in context.callers[function]))


def _trim_parameters(function: ir.Function, calls: list[ir.Call], read: Container[object]) -> bool:
    keep = []
    for position, parameter in enumerate(function.parameters):
        values = [call.args[position] for call in calls]
        if parameter in values and not any(parameter in assigned(s) for s in statements(function.body)):
            values = [value for value in values if value is not parameter]  # handed on by recursion
        fixed = bool(values) and isinstance(values[0], CONSTANTS) and all(v == values[0] for v in values)
        if fixed:
            function.body.insert(0, ir.Assign(parameter, values[0], location=function.location))
        keep.append(parameter in read and not fixed)
    if all(keep):
        return False
    function.parameters = list(compress(function.parameters, keep))
    for call in calls:
        call.args = list(compress(call.args, keep))
    return True


def _trim_results(function: ir.Function, calls: list[ir.Call], read: Container[object]) -> bool:
    keep = [any(call.results[i] in read for call in calls) for i in range(len(function.results))]
    if all(keep):
        return False
    function.results = list(compress(function.results, keep))
    for call in calls:
        call.results = list(compress(call.results, keep))
    for stmt in statements(function.body):
        if isinstance(stmt, ir.Return):
            stmt.values = list(compress(stmt.values, keep))
    return True
