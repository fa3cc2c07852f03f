"""Let a loop count the index that its body needs.

For k,0,3                    For k,b,b+3
  If hp[b+k]>0        =>       If hp[k]>0
    kind[b+k]→t                  kind[k]→t
"""

from collections.abc import Iterator

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import contains
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import map_operands, operands, replace_operands, statements
from ti92kit.compiler.optimise.references import row_at
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.nodes import index_of

_MODEST = ir.IntType(-(2**20), 2**20)  # sums of such terms can be regrouped without leaving 32 bits
_COPY = 5  # operations that a statement costs, which goes if it only copies the new counter
_LIMIT = 2  # operations that the new limit adds to each turn


def rebase_counters(context: Context) -> None:
    for function, loop in list(context.everything()):
        if isinstance(loop, ir.For) and (base := _best_base(loop, context)):
            _rebase(loop, base)
            context.untidy.add(function)


def _sums(expr: ir.Expr, counter: ir.Local) -> Iterator[Linear]:
    """The outermost sums that have the counter as a term."""
    if counter not in reads(expr):
        return
    form = linear(index_of(expr) if isinstance(expr, ir.Advance) else expr)
    if counter in form.terms:
        yield form
    for term in form.terms:
        for part in operands(term):
            yield from _sums(part, counter)


def _operations(form: Linear) -> int:
    return sum(2 + (abs(factor) != 1) for factor in form.terms.values()) + bool(form.constant)


def _moved(form: Linear, counter: ir.Local, base: Linear) -> Linear:
    return form.plus(base, -form.terms.get(counter, 0))


def _is_modest(form: Linear) -> bool:
    spans = [bounds(ir.Binary(ir.Op.MUL, term, ir.Int(factor))) for term, factor in form.terms.items()]
    return abs(form.constant) < _MODEST.high and all(contains(_MODEST, span) for span in spans)


def _best_base(loop: ir.For, context: Context) -> Linear | None:
    counter = loop.counter
    forms = [f for stmt in statements(loop.body) for part in operands(stmt) for f in _sums(part, counter)]
    offers = [form for form in forms if len(form.terms) > 1 and form.terms[counter] == 1]
    if not offers or not all(map(_is_modest, [*forms, linear(loop.start), linear(loop.stop)])):
        return None
    written = context.deep_writes(loop)
    best, least = None, sum(map(_operations, forms)) - _LIMIT
    stored = [linear(s.value) for s in loop.body if isinstance(s, ir.Assign) and isinstance(s.target, ir.Local)]
    for form in offers[:8]:
        steady = {t: n for t, n in form.terms.items() if isinstance(t, ir.Local | ir.Global) and t not in written}
        base = Linear(dict(steady.items()), form.constant)
        moved = [_moved(other, counter, base) for other in forms]
        cost = sum(map(_operations, moved)) - _COPY * (form in stored and len(steady) == len(form.terms) - 1)
        if steady and cost < least and all(map(_is_modest, moved)):
            best, least = base, cost
    return best


def _rebase(loop: ir.For, base: Linear) -> None:
    old, offset = loop.counter, base.expression()
    new = ir.Local(old.name, bounds(ir.Binary(ir.Op.ADD, old, offset)))

    def change(expr: ir.Expr) -> ir.Expr:
        if old not in reads(expr):
            return expr
        if isinstance(expr, ir.Advance) and isinstance(expr.ref, ir.Row):
            return row_at(expr.ref.table, change(index_of(expr)))
        form = linear(expr)
        if old not in form.terms:
            return map_operands(expr, change)
        moved = _moved(form, old, base)
        total = Linear({}, moved.constant)
        for term, factor in moved.terms.items():
            total = total.plus(Linear({new if term is old else change(term): factor}))
        return build.within(total.expression(), bounds(expr))

    for stmt in statements(loop.body):
        replace_operands(stmt, change)
    loop.counter = new
    loop.start, loop.stop = (linear(limit).plus(base).expression() for limit in (loop.start, loop.stop))
