"""Make an object with its final values, where it is made blank and then filled in.

point = record(0, 0)
point.0 = x                  =>      point = record(x, y)
point.1 = y
"""

from itertools import pairwise
from operator import itemgetter

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, reads, statement_reads
from ti92kit.compiler.analysis.points_to import Site, first_slots
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of, widest
from ti92kit.compiler.ir.walk import all_blocks, assigned, blocks, falls_through, statements

_FARTHEST = 12  # statements passed over between two stores, which keeps the pass linear
_MOST_HELD_NATIVELY = 12  # values, each of which needs a place on the stack meanwhile


def merge_initialisers(function: ir.Function, context: Context) -> bool:
    return _block(function.body, context.goal.basic)


def find_initialisers(context: Context) -> set[ir.Function]:
    """The functions that are only ever given a record that has just been made blank, as `__init__` is."""
    blanks: dict[ir.Stmt, list[ir.Expr]] = {}
    for function in context.program.functions:
        for site, call in (pair for block in all_blocks(function.body) for pair in pairwise(block)):
            if isinstance(site, heap.NewRecord) and isinstance(call, ir.Call) and call.args[:1] == [site.target]:
                is_apart = isinstance(site.target, ir.Local) and all(site.target not in reads(a) for a in call.args[1:])
                if is_apart and site.target not in call.results and all(isinstance(v, CONSTANTS) for v in site.values):
                    blanks[call] = site.values
    return {
        function
        for function, ((_, first), *others) in filter(itemgetter(1), context.callers.items())
        if first in blanks and all(blanks.get(call) == blanks[first] for _, call in others)
        if not any(function.parameters[0] in assigned(stmt) for stmt in statements(function.body))
    }


def make_in_initialiser(function: ir.Function, context: Context) -> None:
    """Have one of those make the record itself, and return it."""
    made = function.parameters.pop(0)
    for caller, call in context.callers[function]:
        (block,) = (block for block in all_blocks(caller.body) if call in block)
        site = block.pop(block.index(call) - 1)
        assert isinstance(site, heap.NewRecord) and isinstance(site.target, ir.Local)
        del call.args[0]
        call.results.append(site.target)
        blanks = site.values
    if falls_through(function.body):
        function.body.append(ir.Return([], location=function.location))
    for stmt in statements(function.body):
        if isinstance(stmt, ir.Return):
            stmt.values.append(made)
    function.body.insert(0, heap.NewRecord(made, blanks, location=function.location))
    function.results.append(ir.HEAP)
    merge_initialisers(function, context)
    context.untidy.add(function)


def _block(block: ir.Block, basic: bool) -> bool:
    changed = False
    for position in reversed(range(len(block))):
        stmt = block[position]
        for inner in blocks(stmt):
            changed |= _block(inner, basic)
        if isinstance(stmt, Site):
            changed |= _merge(stmt, block, position, basic)
    return changed


def _merge(site: Site, block: ir.Block, position: int, basic: bool) -> bool:
    indexes = {slot: index for index, slot in enumerate(first_slots(site.values, basic)[:-1])}
    stores: dict[int, tuple[int, ir.Expr]] = {}  # by position in the block: which value it replaces, and with what
    last = position
    for place in range(position + 1, len(block)):
        stmt = block[place]
        match stmt:
            case heap.SetField(base, slot, value) | heap.SetItem(base, ir.Int(slot), value) if base is site.target:
                index = indexes.get(slot)
                is_alike = index is not None and widest(type_of(value)) == widest(type_of(site.values[index]))
                if index is None or not is_alike or site.target in reads(value):
                    break
                stores[last := place] = index, value
            case _ if not _may_pass(stmt, site.target):
                break
        if place - last > _FARTHEST or (not basic and len(stores) == _MOST_HELD_NATIVELY):
            break
    if not stores:
        return False
    moved: ir.Block = []

    def held(value: ir.Expr, beside: ir.Stmt) -> ir.Expr:
        if isinstance(value, CONSTANTS):
            return value
        moved.append(ir.Assign(copy := ir.Local("t", type_of(value)), value, location=beside.location))
        return copy

    site.values = [held(value, site) for value in site.values]
    for place in range(position + 1, last + 1):
        if place in stores:
            site.values[stores[place][0]] = held(stores[place][1], block[place])
        else:
            moved.append(block[place])
    block[position : last + 1] = [*moved, site]
    return True


def _may_pass(stmt: ir.Stmt, target: ir.Variable) -> bool:
    """Whether the statement can do without the object."""
    return not any(
        isinstance(inner, ir.Break | ir.Continue | ir.Return)
        or (isinstance(inner, ir.Call) and isinstance(target, ir.Global))
        or target in statement_reads(inner)
        or target in assigned(inner)
        for inner in statements([stmt])
    )
