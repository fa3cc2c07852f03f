"""Leave a slice or a stored string where it lies, if that does not change while it is needed. Native code gains.

word = substring(text, a, n)            start = a; count = n
line += word                    =>      line += substring(text, start, count)
total += length(word)                   total += count
n = vowels(word)                        n = vowels(text, start, count)
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import estimate_frequencies
from ti92kit.compiler.analysis.measure import Place, reads, statement_reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.nodes import TextOp
from ti92kit.compiler.ir.typing import bounds
from ti92kit.compiler.ir.walk import assigned, edit_blocks, operands, replace_operands, rewrite, statements
from ti92kit.compiler.optimise.algebra import simplify

_ROUNDS = 3  # for slices of slices
_FEW_COPIES = 0.6  # for each slice that is made, below which it is copied only where it has to be
_READ_IN_PLACE = (TextOp.LENGTH, TextOp.CODE_AT, TextOp.SUBSTRING, TextOp.FIND)  # as their first argument


def borrow_strings(context: Context) -> None:
    changing = set() if context.program.heap else context.changing()  # on a heap, a whole string is never copied
    needs = _Needs(context)
    for function in reversed(context.program.functions):
        _take_slices(function, context, needs.readers)
        for _ in range(_ROUNDS):
            if not (views := _choose(function, context, changing, needs)):
                break
            edit_blocks(function.body, partial(_rewrite, views=views))
            context.untidy.add(function)


class _Needs:
    """How often each string local is wanted at an address of its own, for which a slice is copied after all."""

    def __init__(self, context: Context) -> None:
        self._has_heap = context.program.heap is not None
        self._runs = estimate_frequencies(context.program)
        self.readers: set[ir.Local] = set()  # the parameters that may as well be slices
        for function in context.program.functions:
            if function not in context.recursive and function not in context.program.roots and function.body:
                body = list(statements(function.body))
                changed = {local for stmt in body for local in assigned(stmt)}
                copies, calls = self.copies(body), self.runs(function.body[0])
                texts = (each for each in function.parameters if isinstance(each.type, ir.StrType))
                self.readers.update(p for p in texts if p not in changed and copies[p] < calls * _FEW_COPIES)

    def runs(self, stmt: ir.Stmt) -> float:
        return self._runs.get(stmt, 0)

    def copies(self, body: list[ir.Stmt]) -> dict[ir.Local, float]:
        counts: dict[ir.Local, float] = defaultdict(float)
        for stmt in body:
            for local in self._needed_whole(stmt):
                runs = self.runs(stmt) / (2 if isinstance(stmt, ir.Return) else 1)  # one of several, as a rule
                counts[local] += runs if self._has_heap else math.inf  # a frame has no room for it
        return counts

    def _needed_whole(self, stmt: ir.Stmt) -> Iterator[ir.Local]:
        pending = [(part, not self._has_heap and isinstance(stmt, ir.Assign | ir.Store)) for part in operands(stmt)]
        if isinstance(stmt, ir.Call):
            pending = [
                (arg, each in self.readers) for arg, each in zip(stmt.args, stmt.function.parameters, strict=True)
            ]
        for expr, in_place in pending:
            if isinstance(expr, ir.Local) and not in_place:
                yield expr
            is_equality = isinstance(expr, ir.Compare) and expr.relation in (ir.Relation.EQ, ir.Relation.NE)
            op = expr.op if isinstance(expr, ir.Text) else None
            for place, part in enumerate(operands(expr)):
                pending.append((part, is_equality or op is TextOp.CONCAT or (op in _READ_IN_PLACE and not place)))


def _take_slices(function: ir.Function, context: Context, readers: set[ir.Local]) -> None:
    """Where a caller passes a slice, pass its string, start and count, and let the function make it."""
    calls = [call for _, call in context.callers[function]]
    for place, parameter in reversed(list(enumerate(function.parameters))):
        if parameter in readers and any(_parts(call.args[place])[1] for call in calls):
            for call in calls:
                whole, span = _parts(call.args[place])
                call.args[place : place + 1] = [whole, *(span or [build.ZERO, build.text(TextOp.LENGTH, whole)])]
            longest = max(bounds(build.text(TextOp.LENGTH, call.args[place])).high for call in calls)
            whole = ir.Local(parameter.name, ir.StrType(min(longest, ir.TEXT.capacity)))
            view = _view(parameter, whole, True)
            function.parameters[place : place + 1] = [each for each in operands(view) if isinstance(each, ir.Local)]
            function.body.insert(0, ir.Assign(parameter, view, location=function.location))


def _parts(text: ir.Expr) -> tuple[ir.Expr, list[ir.Expr]]:
    """The whole string, and the start and count of a slice of it."""
    if isinstance(text, ir.Text) and text.op is TextOp.SUBSTRING:
        return text.args[0], list(text.args[1:])
    return text, []


def _source(text: ir.Expr) -> tuple[Place | None, bool]:
    """What holds the characters, and whether only some of them are taken."""
    whole, span = _parts(text)
    if isinstance(whole, ir.Load):
        return whole.column, bool(span)
    return whole if isinstance(whole, ir.Local | ir.Global) else None, bool(span)


def _choose(function: ir.Function, context: Context, changing: set[Place], needs: _Needs) -> dict[ir.Local, ir.Expr]:
    """For each local that can do without its own copy, the expression to stand for it."""
    body = list(statements(function.body))
    sources: dict[ir.Local, set[tuple[Place | None, bool]]] = defaultdict(set)
    for stmt in body:
        for local in assigned(stmt):
            if isinstance(local, ir.Local) and isinstance(local.type, ir.StrType):
                is_copy = isinstance(stmt, ir.Assign) and local not in reads(stmt.value)
                sources[local].add(_source(stmt.value) if isinstance(stmt, ir.Assign) and is_copy else (None, False))
    found = {
        local: (source, is_slice)
        for local, ((source, is_slice), *others) in sources.items()
        if source and not others and local not in function.parameters and (is_slice or source in changing)
    }
    if not found:
        return {}
    liveness = Liveness(function)
    copies = needs.copies(body)
    for stmt in body:
        written = context.writes(stmt)
        for local, (source, is_slice) in list(found.items()):
            is_live = local in liveness.after[stmt] or local in statement_reads(stmt)
            is_made = isinstance(stmt, ir.Assign) and stmt.target is local and local not in needs.readers
            is_copied = is_slice and is_made and local in copies and copies[local] >= needs.runs(stmt) * _FEW_COPIES
            if (source in written and is_live) or is_copied:
                del found[local]
    return {local: _view(local, *origin) for local, origin in found.items() if origin[0] not in found}


def _view(local: ir.Local, source: Place, is_slice: bool) -> ir.Expr:
    assert isinstance(source, ir.Column | ir.Expr) and isinstance(local.type, ir.StrType)
    whole = ir.Load(ir.Local(local.name, ir.RefType(source.table)), source) if isinstance(source, ir.Column) else source
    assert isinstance(source.type, ir.StrType)
    span = ir.Local("start", ir.IntType(0, source.type.capacity)), ir.Local("count", ir.IntType(0, local.type.capacity))
    return ir.Text(TextOp.SUBSTRING, (whole, *span)) if is_slice else whole


def _rewrite(stmt: ir.Stmt, views: dict[ir.Local, ir.Expr]) -> ir.Block:
    def substitute(expr: ir.Expr) -> ir.Expr:
        match expr:
            case ir.Local():
                return views.get(expr, expr)
            case ir.Text(TextOp.SUBSTRING, (ir.Text(TextOp.SUBSTRING, (whole, first, _)), start, count)):
                return ir.Text(TextOp.SUBSTRING, (whole, build.add(first, start), count))
        return simplify(expr)

    block = [stmt]
    if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local) and stmt.target in views:
        pairs = zip(_variables(views[stmt.target]), _variables(stmt.value), strict=True)
        block = [ir.Assign(part, value, location=stmt.location) for part, value in pairs if isinstance(part, ir.Local)]
    for each in block:
        if not views.keys().isdisjoint(statement_reads(each)):
            replace_operands(each, lambda expr: rewrite(expr, substitute))
    return block


def _variables(text: ir.Expr) -> list[ir.Expr]:
    whole, span = _parts(text)
    return [whole.ref, *span] if isinstance(whole, ir.Load) else span
