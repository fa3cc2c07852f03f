"""Tidy control flow: settled conditions, unreachable code, needless jumps and loops in disguise.

while True:                  while count < 9:
    if count >= 9:               if ready and able:
        break           =>           act()
    if ready:
        if able:
            act()
    continue
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import size
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import same_statement
from ti92kit.compiler.ir.walk import blocks, falls_through, jumps_out
from ti92kit.compiler.optimise.algebra import simplify

_LARGEST_CONDITION = 200
Jump = type[ir.Return] | type[ir.Continue] | None


def simplify_branches(function: ir.Function, context: Context) -> bool:
    changed = _block(function.body, None if function.results else ir.Return, context)
    return (context.goal.basic and _merge_exits(function.body)) or changed


def _is_failure(block: ir.Block) -> bool:
    return len(block) == 1 and isinstance(block[0], ir.Call | ir.Primitive) and not falls_through(block)


def _merge_exits(block: ir.Block) -> bool:
    """A check stands alone, before what it guards. Two tests in a row that leave in the same way become one."""
    changed = False
    kept: ir.Block = []
    pending = block[::-1]
    while pending:
        stmt = pending.pop()
        if isinstance(stmt, ir.If) and stmt.otherwise:
            if _is_failure(stmt.otherwise):
                stmt.condition, stmt.then, stmt.otherwise = build.negate(stmt.condition), stmt.otherwise, stmt.then
            if _is_failure(stmt.then):
                pending += reversed(stmt.otherwise)
                stmt.otherwise, changed = [], True
        for inner in blocks(stmt):
            changed |= _merge_exits(inner)
        match kept[-1:], stmt:
            case [ir.If(first, [leave], []) as earlier], ir.If(second, [again], []) if (
                not falls_through([leave]) and same_statement(leave, again) and size(first) < _LARGEST_CONDITION
            ):
                earlier.condition, changed = build.either(first, second), True
            case _:
                kept.append(stmt)
    block[:] = kept
    return changed


def _block(block: ir.Block, implied: Jump, context: Context) -> bool:
    """`implied` is the jump that running off the end of this block amounts to."""
    changed = False
    done: ir.Block = []
    pending = block[::-1]
    while pending:
        stmt = pending.pop()
        if isinstance(stmt, ir.If):
            changed |= _absorb_rest(stmt, pending, implied)
            for side in blocks(stmt):
                changed |= _block(side, None if pending else implied, context)
            replacement = _conditional(stmt, context)
        elif isinstance(stmt, ir.While | ir.For):
            changed |= _block(stmt.body, ir.Continue, context)
            replacement = _while(stmt) if isinstance(stmt, ir.While) else _for(stmt)
        else:
            replacement = [] if type(stmt) is implied else None
            if replacement is not None:
                pending.clear()
        changed |= replacement is not None
        kept = [stmt] if replacement is None else replacement
        done += kept
        if pending and not falls_through(kept):
            pending.clear()
            changed = True
    block[:] = done
    return changed


def _absorb_rest(stmt: ir.If, pending: ir.Block, implied: Jump) -> bool:
    """Turn `if c: continue` and one last plain statement into `if not c:` that statement."""
    is_guard = len(stmt.then) == 1 and type(stmt.then[0]) is implied and not stmt.otherwise
    if not is_guard or len(pending) != 1 or blocks(pending[0]):
        return False
    stmt.condition, stmt.then = build.negate(stmt.condition), [pending.pop()]
    return True


def _conditional(stmt: ir.If, context: Context) -> ir.Block | None:
    """What should stand in the statement's place, or None if nothing changes."""
    if isinstance(stmt.condition, ir.Bool):
        return stmt.then if stmt.condition.value else stmt.otherwise
    shared: ir.Block = []
    while stmt.then and stmt.otherwise and same_statement(stmt.then[-1], stmt.otherwise[-1]):
        if context.may_wait(stmt.then[-1]):
            break
        shared.insert(0, stmt.then.pop())
        stmt.otherwise.pop()
    if not stmt.then and not stmt.otherwise:
        return shared
    changed = bool(shared)
    if not stmt.then or (stmt.otherwise and isinstance(stmt.condition, ir.Not)):
        stmt.condition, stmt.then, stmt.otherwise = build.negate(stmt.condition), stmt.otherwise, stmt.then
        changed = True
    match stmt.then, stmt.otherwise:
        case [ir.If(inner, then, [])], [] if size(stmt.condition) + size(inner) < _LARGEST_CONDITION:
            stmt.condition, stmt.then = build.both(stmt.condition, inner), then
            changed = True
    return [stmt, *shared] if changed else None


def _while(loop: ir.While) -> ir.Block | None:
    if loop.condition == build.FALSE:
        return []
    match loop.body:
        case [ir.If(test, [ir.Break()], rest), *more] if size(loop.condition) < _LARGEST_CONDITION:
            loop.condition, loop.body = build.both(loop.condition, build.negate(test)), rest + more
            return [loop]
        case [ir.If(test, rest, [ir.Break()]), *more] if size(loop.condition) < _LARGEST_CONDITION:
            loop.condition, loop.body = build.both(loop.condition, test), rest + more
            return [loop]
        case [*once, ir.Break()] if not _jumps(once):
            return once if loop.condition == build.TRUE else [ir.If(loop.condition, once, [], location=loop.location)]
    return None


def _for(loop: ir.For) -> ir.Block | None:
    if not loop.body or loop.start == loop.stop:
        return []
    match loop.start, loop.stop:
        case ir.Int(start), ir.Int(stop):
            span: ir.Expr = ir.Int(stop - start)
        case _:
            span = simplify(ir.Binary(ir.Op.SUB, loop.stop, loop.start))
    match span, loop.step:
        case ir.Int(distance), ir.Int(step) if step:
            turns = len(range(0, distance, step))
            if turns == 0:
                return []
            if turns == 1 and (body := _without_jumps(loop.body)) is not None:
                return [ir.Assign(loop.counter, loop.start, location=loop.location), *body]
    return None


def _without_jumps(block: ir.Block) -> ir.Block | None:
    """The last turn of a loop, with what a jump would pass over moved to the other side of its branch."""
    for place, stmt in enumerate(block):
        if isinstance(stmt, ir.Break | ir.Continue):
            return block[:place]
        if isinstance(stmt, ir.If) and _jumps([stmt]):
            rest = block[place + 1 :]
            if rest and all(map(falls_through, blocks(stmt))):
                return None
            then, otherwise = (_without_jumps(side + rest * falls_through(side)) for side in blocks(stmt))
            if then is None or otherwise is None:
                return None
            return [*block[:place], ir.If(stmt.condition, then, otherwise, location=stmt.location)]
    return block


def _jumps(body: ir.Block) -> bool:
    return jumps_out(body, ir.Break) or jumps_out(body, ir.Continue)
