"""Put a primitive's long template in a program of its own, when it is needed often.

save_put(a)                  put({a,b})
save_put(b)           =>     put(c)
save_put_list(c)
"""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import blocks, edit_blocks
from ti92kit.compiler.targets.basic.calls import Carriers
from ti92kit.compiler.targets.basic.nodes import Builtin, ListType
from ti92kit.compiler.targets.basic.templates import DRAWING, TEMPLATES, template_size

_PROGRAM = 46  # the bytes that a program takes apart from its statements
_CALL = 5


def share_templates(context: Context) -> None:
    carrier = Carriers(context)  # of their own: a call's result may be waiting in the others
    functions = list(context.program.functions)
    for function in functions:
        _gather_saved_values(function.body)
    primitives = [stmt for _, stmt in context.everything() if isinstance(stmt, ir.Primitive)]
    uses = Counter(stmt.name for stmt in primitives if _can_carry(stmt))
    shared = {
        name
        for name in uses.keys() & TEMPLATES.keys() - DRAWING
        if (uses[name] - 1) * template_size(name) > _PROGRAM + uses[name] * (_CALL + 2 * TEMPLATES[name].count("$0"))
    }
    helpers: dict[str, ir.Function] = {}

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if not isinstance(stmt, ir.Primitive) or stmt.name not in shared or not _can_carry(stmt):
            return None
        if stmt.name not in helpers:
            helper = helpers[stmt.name] = _helper(stmt, carrier)
            context.program.functions.insert(0, helper)
            context.waiting.update([helper] * context.may_wait(stmt))
            context.written_by[helper] = {*carrier.globals.values(), *(context.writes(stmt) - {*stmt.results})}
        fetch = [ir.Assign(result, carrier(result.type), location=stmt.location) for result in stmt.results]
        return [ir.Call(helpers[stmt.name], stmt.args, [], location=stmt.location), *fetch]

    context.untidy.update(function for function in functions if shared and edit_blocks(function.body, edit))


def _can_carry(stmt: ir.Primitive) -> bool:
    return len(stmt.results) <= 1 and not any(isinstance(result.type, ListType) for result in stmt.results)


def _helper(example: ir.Primitive, carrier: Carriers) -> ir.Function:
    parameters = [ir.Local("value", type_of(arg)) for arg in example.args]
    results = [ir.Local("result", result.type) for result in example.results]
    place = replace(example.location, inlined_at=None)  # it serves every line, and not only the example's
    body: ir.Block = [ir.Primitive(example.name, [*parameters], results, location=place)]
    body += [ir.Assign(carrier(result.type), result, location=place) for result in results]
    return ir.Function(example.name, parameters, [], body, place)


def _gather_saved_values(block: ir.Block) -> None:
    gathered: ir.Block = []
    for is_put, run in groupby(block, lambda stmt: isinstance(stmt, ir.Primitive) and stmt.name == "save_put"):
        stmts = list(run)
        if is_put:
            values = tuple(stmt.args[0] for stmt in stmts if isinstance(stmt, ir.Primitive))
            stmts = [ir.Primitive("save_put_list", [Builtin("{}", values)], [], location=stmts[0].location)]
        gathered += stmts
    block[:] = gathered
    for inner in (inner for stmt in block for inner in blocks(stmt)):
        _gather_saved_values(inner)
