"""A loop's body without its temporaries, as `seq` needs it. There a value costs less twice than stored once."""

from ti92kit.compiler.analysis.measure import Place, block_size
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_block
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.walk import assigned, expressions, replace_operands, statements
from ti92kit.compiler.optimise.algebra import promised, substitute
from ti92kit.compiler.targets.basic.nodes import Apply, ListType

_MOST_GROWTH = 20


def without_temporaries(loop: ir.For, liveness: Liveness) -> ir.Block:
    """The last statement alone, if the others only set locals for it. Otherwise the body as it is."""
    if len(loop.body) < 2 or loop not in liveness.at_head:
        return loop.body
    *leading, last = loop.body
    values: dict[Place, ir.Expr] = {}
    for stmt in leading:
        if not isinstance(stmt, ir.Assign) or not isinstance(stmt.target, ir.Local):
            return loop.body
        is_dear = any(isinstance(part, Apply) for part in expressions(stmt)) or isinstance(stmt.target.type, ListType)
        if is_dear or stmt.target in liveness.at_head[loop]:
            return loop.body
        values[stmt.target] = promised(substitute(stmt.value, values), stmt.target.type)
    inner = list(statements([last]))
    if len(inner) > 2 or any(target in values for stmt in inner for target in assigned(stmt)):
        return loop.body
    body = copy_block([last])
    for stmt in statements(body):
        replace_operands(stmt, lambda expr: substitute(expr, values))
    return body if block_size(body) <= block_size(loop.body) + _MOST_GROWTH else loop.body
