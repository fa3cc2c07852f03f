"""Write a generator out in the loop that alone takes its items, so that nothing is suspended.

for x, y in around(3, 4):               for dx in (-1, 1):
    total += x * y              =>          x, y = 3 + dx, 4
                                            total += x * y
"""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Final, NamedTuple

from ti92kit.compiler.ir import build, heap, walk
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_block, copy_function
from ti92kit.compiler.lower.generators import is_yield
from ti92kit.compiler.lower.jumps import Leave, resolve_leaves

_LONGEST_COPIED: Final = 70  # statements, in a generator that is made at several places


class Generator(NamedTuple):
    """As it was before it became a state machine."""

    source: ir.Function  # with the parameters of the function that starts it, and one `yield`
    resume: ir.Function
    slots: list[int]  # of the values that it yields


def fuse_generators(functions: list[ir.Function], generators: Mapping[ir.Function, Generator]) -> list[ir.Function]:
    """The generators are given by the functions that start them. Returns those of `functions` that changed."""
    if not generators:
        return []
    makers = {function: made for function in functions if (made := _made_by(function, generators))}
    calls = (stmt for function in functions for stmt in walk.statements(function.body) if isinstance(stmt, ir.Call))
    sites = Counter(call.function for call in calls)
    changed = []
    for function in [*(each.source for each in generators.values()), *functions]:
        for call in [stmt for stmt in walk.statements(function.body) if isinstance(stmt, ir.Call)]:
            start = makers[call.function].function if call.function in makers else call.function
            if (generator := generators.get(start)) and generator.source is not function:
                is_short = sum(1 for _ in walk.statements(generator.source.body)) <= _LONGEST_COPIED
                if is_short or sites[start] == sites[call.function] == 1:
                    changed += [function] * _fuse(function, call, generator, generators)
    return [function for function in dict.fromkeys(changed) if function in functions]


def _made_by(function: ir.Function, generators: Container[ir.Function]) -> ir.Call | None:
    """The call with which it ends by making a generator and returning that, as `combinations` does."""
    returns = [stmt for stmt in walk.statements(function.body) if isinstance(stmt, ir.Return)]
    if returns != function.body[-1:] or not returns or len(names := returns[0].values) != 1:
        return None
    for stmt in reversed(function.body[:-1]):
        if not isinstance(stmt, ir.Assign) or [stmt.target] != names or not isinstance(stmt.target, ir.Local):
            is_start = isinstance(stmt, ir.Call) and stmt.function in generators and stmt.results == names
            return stmt if is_start and isinstance(stmt, ir.Call) else None
        names = [stmt.value]
    return None


def _passing(call: ir.Call, source: ir.Function, generators: Container[ir.Function]) -> ir.Block:
    """What stands for the call: all that comes before the generator's body."""

    def passed(parameters: list[ir.Local], args: list[ir.Expr]) -> ir.Block:
        return [ir.Assign(*pair, location=call.location) for pair in zip(parameters, args, strict=True)]

    if call.function in generators:
        return passed(source.parameters, call.args)
    maker = copy_function(call.function)
    start = _made_by(maker, generators)
    assert start
    preparing = maker.body[: maker.body.index(start)]
    return [*passed(maker.parameters, call.args), *preparing, *passed(source.parameters, start.args)]


def _fuse(function: ir.Function, start: ir.Call, generator: Generator, generators: Container[ir.Function]) -> bool:
    block = next((block for block in walk.all_blocks(function.body) if start in block), [])
    if not block or not start.results:
        return False
    names = {start.results[0]}
    naming: set[ir.Stmt] = {start}
    for loop in block[block.index(start) + 1 :]:
        if isinstance(loop, ir.Assign) and isinstance(loop.target, ir.Local) and loop.value in names:
            names.add(loop.target)
            naming.add(loop)
        elif any(names & walk.locals_read(stmt) for stmt in walk.statements([loop])):
            break
    else:
        return False
    if not (turn := _turn(loop, names, generator.resume)):
        return False
    source = copy_function(generator.source)
    (stop,) = filter(is_yield, walk.statements(source.body))
    items = dict(zip(generator.slots, (ir.Local("item", kind) for kind in source.results), strict=True))

    def taken(expr: ir.Expr) -> ir.Expr:
        is_item = isinstance(expr, heap.Field) and expr.record in names
        return items.get(getattr(expr, "slot", 0), expr) if is_item else walk.map_operands(expr, taken)

    for stmt in walk.statements(function.body):
        is_inside = stmt in turn.statements
        reads = (walk.locals_read(taken(part) if is_inside else part) for part in walk.operands(stmt))
        if stmt not in naming and stmt is not turn.resuming and names & set(walk.assigned(stmt)).union(*reads):
            return False
    for stmt in turn.statements:
        walk.replace_operands(stmt, taken)
    at, whole, ended, this_turn = loop.location, object(), object(), object()

    def leave(stmt: ir.Stmt) -> ir.Block | None:
        return [Leave(ended, location=stmt.location)] if isinstance(stmt, ir.Return) else None

    def answer(has_item: bool) -> ir.Block:
        return [ir.Assign(turn.resuming.results[0], ir.Bool(has_item), location=at), *copy_block(turn.after)]

    walk.edit_blocks(source.body, leave)
    given = [ir.Assign(*pair, location=stop.location) for pair in zip(items.values(), walk.operands(stop), strict=True)]
    body = resolve_leaves(_leaving(turn.body, whole, this_turn), this_turn)
    in_place = [*given, *answer(True), *body, *copy_block(turn.before)]
    walk.edit_blocks(source.body, lambda stmt: in_place if stmt is stop else None)
    fused = [*turn.before, *resolve_leaves(source.body, ended), *answer(False), *turn.ending]
    changes: dict[ir.Stmt, ir.Block] = {stmt: [] for stmt in naming}
    changes |= {start: _passing(start, source, generators), loop: resolve_leaves(fused, whole)}
    block[:] = [each for stmt in block for each in changes.get(stmt, [stmt])]
    return True


class _Turn(NamedTuple):
    """The parts of a loop over a generator."""

    before: ir.Block
    resuming: ir.Call
    after: ir.Block
    ending: ir.Block  # if there is no item
    body: ir.Block
    statements: set[ir.Stmt]  # of the body, at any depth


def _turn(loop: ir.Stmt, names: set[ir.Local], resume: ir.Function) -> _Turn | None:
    if not isinstance(loop, ir.While) or loop.condition != build.TRUE:
        return None
    others = [place for place, stmt in enumerate(loop.body) if not isinstance(stmt, ir.Assign)]
    match [loop.body[place] for place in others[:2]]:
        case [ir.Call(callee, [name], [answer]) as call, ir.If(ir.Not(tested), [*ending, ir.Break()], [])]:
            after, body = loop.body[others[0] + 1 : others[1]], loop.body[others[1] + 1 :]
        case _:
            return None
    answers: set[ir.Expr] = {answer}
    for stmt in after:
        if isinstance(stmt, ir.Assign) and stmt.value in answers:
            answers.add(stmt.target)
    if callee is not resume or name not in names or tested not in answers or any(map(walk.blocks, ending)):
        return None
    return _Turn(loop.body[: others[0]], call, after, ending, body, set(walk.statements(body)))


def _leaving(body: ir.Block, on_break: object, on_continue: object) -> ir.Block:
    """With labels in place of the jumps of its own loop."""
    for place, stmt in enumerate(body):
        if isinstance(stmt, ir.Break | ir.Continue):
            body[place] = Leave(on_break if isinstance(stmt, ir.Break) else on_continue, location=stmt.location)
        for side in walk.blocks(stmt) if isinstance(stmt, ir.If) else ():
            _leaving(side, on_break, on_continue)
    return body
