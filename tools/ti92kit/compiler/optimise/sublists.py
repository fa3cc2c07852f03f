"""Read a slice of a list where it lies, if that list's items do not change while the slice is needed.

part = []; splice(part, xs, a, n)               start = a; count = n
for i in range(slots(part)):            =>      for i in range(count):
    total += part[i]                                total += xs[start + i]
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ti92kit.compiler.analysis.drafts import Draft, find_drafts
from ti92kit.compiler.analysis.measure import statement_reads
from ti92kit.compiler.analysis.points_to import PointsTo
from ti92kit.compiler.analysis.vector_changes import VectorChanges
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.regions import ITEMS
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import assigned, edit_blocks, expressions, operands, replace_operands, rewrite, statements


class _View(NamedTuple):
    whole: ir.Local
    start: ir.Local
    size: ir.Local


def borrow_sublists(objects: PointsTo) -> None:
    context = objects.context
    slices: dict[ir.Function, dict[ir.Expr, tuple[heap.NewVector, heap.Splice]]] = {}
    for draft in find_drafts(context.program):
        if splice := _only_copy(draft):
            slices.setdefault(objects.homes[draft.site], {})[draft.site.target] = draft.site, splice
    if not slices:
        return
    changes = VectorChanges(objects, ITEMS)
    for function, found in slices.items():
        _keep_borrowable(found, function, changes)
    for function, found in slices.items():
        views = {local: _view(site, splice) for local, (site, splice) in found.items()}
        if views:
            edit_blocks(function.body, partial(_rewrite, views=views))
            context.untidy.add(function)


def _only_copy(draft: Draft) -> heap.Splice | None:
    match draft.growth:
        case [heap.Splice() as splice] if splice is draft.body[-1] and not draft.site.values and draft.site.width == 1:
            return splice
    return None


def _keep_borrowable(
    found: dict[ir.Expr, tuple[heap.NewVector, heap.Splice]], function: ir.Function, changes: VectorChanges
) -> None:
    after = Liveness(function).after
    slicing = {splice for _, splice in found.values()}
    for parameter in function.parameters:
        found.pop(parameter, None)
    for stmt in statements(function.body):
        refused = {*assigned(stmt), *_needed_whole(stmt, is_slice=stmt in slicing)}
        if changed := changes.by(stmt):
            needed = [local for local in (*after[stmt], *statement_reads(stmt)) if isinstance(local, ir.Local)]
            refused.update(x for x in needed if x in found and changes.objects.of(found[x][1].source) & changed)
        for local in refused:
            if local in found and stmt not in found[local]:
                del found[local]


def _needed_whole(stmt: ir.Stmt, is_slice: bool) -> list[ir.Expr]:
    """The operands, at any depth, apart from the vectors of which only items or the length are read."""
    own = operands(stmt)
    if isinstance(stmt, heap.Splice) and not is_slice:  # a slice of a slice might outlast it
        own = [stmt.vector, stmt.start, stmt.count, stmt.source_start, stmt.source_count]
    parts = (operands(expr)[isinstance(expr, heap.Item | heap.Length) :] for expr in expressions(stmt))
    return [part for each in (own, *parts) for part in each if isinstance(part, ir.Local)]


def _view(site: heap.NewVector, splice: heap.Splice) -> _View:
    start, count = ir.Local("start", bounds(splice.source_start)), ir.Local("count", bounds(splice.source_count))
    return _View(ir.Local(site.target.name, ir.HEAP), start, count)


def _rewrite(stmt: ir.Stmt, views: dict[ir.Expr, _View]) -> ir.Block | None:
    def substitute(expr: ir.Expr) -> ir.Expr:
        match expr:
            case heap.Length(ir.Local() as vector, lengths) if vector in views:
                return build.within(views[vector].size, lengths)
            case heap.Item(ir.Local() as vector, position) if vector in views:
                position = build.within(build.add(views[vector].start, position), heap.LENGTH)
                return replace(expr, vector=views[vector].whole, position=position)
        return expr

    block = [stmt]
    match stmt:
        case heap.NewVector(target) if target in views:
            return []
        case heap.Splice(ir.Local() as vector, _, _, source, start, count) if vector in views:
            pairs = zip(views[vector], (source, start, count), strict=True)
            block = [ir.Assign(local, value, location=stmt.location) for local, value in pairs]
        case heap.Splice(source=ir.Local() as source) if source in views:
            stmt.source = views[source].whole
            stmt.source_start = build.within(build.add(views[source].start, stmt.source_start), heap.LENGTH)
    for each in block:
        if not views.keys().isdisjoint(statement_reads(each)):
            replace_operands(each, lambda expr: rewrite(expr, substitute))
    return block
