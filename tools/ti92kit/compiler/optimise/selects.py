"""Turn branches that only choose a value into expressions, which can then be folded and inlined.

if wounded:
    speed = 1                speed = 1 if wounded else 3
else:                 =>     health = min(health, 99)
    speed = 3
if health > 99:
    health = 99
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, bare, reads, size
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import blocks
from ti92kit.compiler.optimise.algebra import simplify, substitute

_LARGEST = 200


def form_selects(function: ir.Function, context: Context) -> bool:
    return _block(function.body, context.goal.basic, context.program.heap.error if context.program.heap else None)


def _block(block: ir.Block, basic: bool, error: ir.Global | None) -> bool:
    """Works backwards, so that a chain of early returns folds in one go. A test for an exception is left to merge."""
    changed = False
    done: ir.Block = []
    pending = list(block)
    while pending:
        stmt = pending.pop()
        for inner in blocks(stmt):
            changed |= _block(inner, basic, error)
        merged = None
        if (
            isinstance(stmt, ir.If)
            and len(stmt.then) == 1
            and len(stmt.otherwise) <= 1
            and error not in reads(stmt.condition)
        ):
            chosen = stmt.then[0]
            if stmt.otherwise:
                merged = _merge(stmt, chosen, stmt.otherwise[0], basic)
            elif isinstance(chosen, ir.Return) and done and (merged := _merge(stmt, chosen, done[-1], basic)):
                done.pop()
            elif pending and (merged := _with_default(pending[-1], stmt, chosen)):
                pending.pop()
            else:
                merged = _clamp(stmt, chosen)
        changed |= merged is not None
        done.append(merged or stmt)
    block[:] = reversed(done)
    return changed


def _select(condition: ir.Expr, if_true: ir.Expr, if_false: ir.Expr) -> ir.Expr | None:
    chosen = simplify(ir.Select(condition, if_true, if_false))
    return chosen if size(chosen) <= _LARGEST else None


def _merge(branch: ir.If, first: ir.Stmt, second: ir.Stmt, basic: bool) -> ir.Stmt | None:
    test, location = branch.condition, branch.location
    match first, second:
        case ir.Assign(target, a), ir.Assign(other, b) if target is other and (value := _select(test, a, b)):
            return ir.Assign(target, value, location=location)
        case ir.Return([a]), ir.Return([b]) if value := _select(test, a, b):
            return ir.Return([value], location=location)
        case ir.Store(ref, column, a), ir.Store(other_ref, other_column, b) if (
            column is other_column and ref == other_ref and (value := _select(test, a, b))
        ):
            return ir.Store(ref, column, value, location=location)
        case ir.Call(callee, args, results), ir.Call(other_callee, others, other_results) if (
            basic and callee is other_callee and results == other_results
        ):
            differing = [i for i, arg in enumerate(args) if arg != others[i]]
            if len(differing) == 1 and (value := _select(test, args[differing[0]], others[differing[0]])):
                merged = [value if i in differing else arg for i, arg in enumerate(args)]
                return ir.Call(callee, merged, results, location=location)
    return None


def _with_default(before: ir.Stmt, branch: ir.If, chosen: ir.Stmt) -> ir.Stmt | None:
    """Merge `x = a` and `if c: x = b`."""
    if not (isinstance(before, ir.Assign) and isinstance(chosen, ir.Assign) and before.target is chosen.target):
        return None
    target, default = before.target, before.value
    test, value = branch.condition, chosen.value
    if not isinstance(target, ir.Local):
        return None
    if isinstance(bare(default), (*CONSTANTS, ir.Local)) or (test is target and target not in reads(value)):
        merged = (
            _select(default, value, ir.Bool(False))
            if test is target and target not in reads(value)
            else _select(substitute(test, {target: default}), substitute(value, {target: default}), default)
        )
    elif test == ir.Not(target) and target not in reads(value):
        merged = _select(default, ir.Bool(True), value)
    elif target in reads(test) or target in reads(value):
        return None
    else:
        merged = _select(test, value, default)
    return None if merged is None else ir.Assign(target, merged, location=before.location)


def _clamp(branch: ir.If, chosen: ir.Stmt) -> ir.Stmt | None:
    """Recognise a minimum, a maximum or an absolute value written with `if`."""
    if isinstance(chosen, ir.Assign) and chosen.target in reads(branch.condition):
        value = simplify(ir.Select(branch.condition, chosen.value, chosen.target))
        if isinstance(value, ir.Binary | ir.Abs):
            return ir.Assign(chosen.target, value, location=branch.location)
    return None
