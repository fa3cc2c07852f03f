"""Which objects each heap reference may lead to. An object is known by its site: the statement that makes it.

This is Andersen's analysis: it follows every copy, but not the order of statements. Sets of sites are bit masks.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import most_runs
from ti92kit.compiler.analysis.global_liveness import GlobalLiveness
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.typing import type_of, widest
from ti92kit.compiler.ir.walk import expressions, operands

Site = heap.NewRecord | heap.NewVector
ITEMS, LENGTH = -1, -2  # these stand for a slot's number, in a vector
Cell = tuple[int, int, ir.Type]  # a family of sites, a slot, and the kind of value
_KNOWN = (heap.Field, heap.Item, heap.Length, heap.Identity, heap.Null, ir.Compare, ir.Select, ir.Variable, ir.Load)


def members(mask: int) -> Iterator[int]:
    """The bits of a mask, one at a time."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def first_slots(values: list[ir.Expr], basic: bool) -> list[int]:
    """Where each value starts, and then where the last one ends."""
    if basic:
        return list(range(len(values) + 1))
    return list(accumulate((heap.float_slots(True) if type_of(v) == ir.FLOAT else 1 for v in values), initial=0))


def is_reference(expr: ir.Expr) -> bool:
    if isinstance(expr, ir.Select):
        return is_reference(expr.if_true)
    holder = expr.column if isinstance(expr, ir.Load) else expr
    return isinstance(expr, heap.Null) or getattr(holder, "type", None) == ir.HEAP


class PointsTo:
    """Nothing may be concluded unless `is_complete`: a primitive or a back end's node can hide a reference."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.bits: dict[Site, int] = {}
        self.is_complete = not any(place.type == ir.HEAP for place in context.pinned)
        self.held: dict[Hashable, int] = defaultdict(int)  # by variable, (function, position) or (site's bit, slot)
        self.homes: dict[Site, ir.Function] = {}
        self._copies: list[tuple[Hashable, ir.Expr]] = []
        self._results: list[tuple[ir.Local, Hashable]] = []
        self._stores: list[tuple[ir.Expr, int, ir.Expr]] = []
        self._followed: list[list[ir.Expr]] = []  # the references of each access
        for function, stmt in context.everything():
            self._note(function, stmt)
        self.sites = {bit: site for site, bit in self.bits.items()}
        while self._spread():
            pass

    def slots(self, site: Site) -> list[int]:
        """Where each of the site's values goes."""
        if isinstance(site, heap.NewVector):
            return [ITEMS] * len(site.values)
        return first_slots(site.values, self.context.goal.basic)[:-1]

    def _note(self, function: ir.Function, stmt: ir.Stmt) -> None:
        copies: list[tuple[Hashable, ir.Expr]] = []
        match stmt:
            case heap.NewRecord(target, values) | heap.NewVector(target, values):
                bit = self.bits[stmt] = 1 << len(self.bits)
                self.homes[stmt] = function
                self.held[target] |= bit
                copies = [((bit, slot), value) for slot, value in zip(self.slots(stmt), values, strict=True)]
            case ir.Assign(target, value):
                copies = [(target, value)]
            case ir.Store(_, column, value):
                copies = [(column, value)]
            case ir.Call(callee, args, results):
                copies = list(zip(callee.parameters, args, strict=True))
                self._results += [(local, (callee, i)) for i, local in enumerate(results) if local.type == ir.HEAP]
            case ir.Return(values):
                copies = [((function, position), value) for position, value in enumerate(values)]
            case heap.SetField(record, slot, value) if is_reference(value):
                self._stores.append((record, slot, value))
            case heap.SetItem(vector, _, value) | heap.Append(vector, value) if is_reference(value):
                self._stores.append((vector, ITEMS, value))
            case heap.Splice(vector, _, _, source):
                self._stores.append((vector, ITEMS, heap.Item(source, ir.Int(0), ir.HEAP)))
            case ir.Primitive(_, args, results):
                self.is_complete &= not any(map(is_reference, [*args, *results]))
        self._copies += [(holder, value) for holder, value in copies if is_reference(value)]
        if isinstance(stmt, heap.SetField | heap.SetItem | heap.Append | heap.Splice):
            self._followed.append([stmt.vector, stmt.source] if isinstance(stmt, heap.Splice) else operands(stmt)[:1])
        for expr in expressions(stmt):
            if isinstance(expr, heap.Field | heap.Item | heap.Length):
                self._followed.append(operands(expr)[:1])
            elif not isinstance(expr, _KNOWN) and any(map(is_reference, [expr, *operands(expr)])):
                self.is_complete = False

    def _spread(self) -> bool:
        before = sum(mask.bit_count() for mask in self.held.values())
        for holder, value in self._copies:
            self.held[holder] |= self.of(value)
        for local, result in self._results:
            self.held[local] |= self.held[result]
        for base, slot, value in self._stores:
            if stored := self.of(value):
                for bit in members(self.of(base)):
                    self.held[bit, slot] |= stored
        return before != sum(mask.bit_count() for mask in self.held.values())

    def of(self, expr: ir.Expr) -> int:
        if isinstance(expr, ir.Local | ir.Global):
            return self.held.get(expr, 0)
        found = self.held.get(expr.column, 0) if isinstance(expr, ir.Load) else 0
        if isinstance(expr, ir.Select):
            found = self.of(expr.if_true) | self.of(expr.if_false)
        elif isinstance(expr, heap.Field | heap.Item):
            base, slot = (expr.record, expr.slot) if isinstance(expr, heap.Field) else (expr.vector, ITEMS)
            for bit in members(self.of(base)):
                found |= self.held.get((bit, slot), 0)
        return found

    @cached_property
    def _families(self) -> dict[int, int]:
        """By a site's bit, the mask of all the sites that it shares accesses with."""
        families = {bit: bit for bit in self.sites}
        for mask in {reduce(or_, map(self.of, references)) for references in self._followed}:
            family = reduce(or_, (families[bit] for bit in members(mask)), 0)
            families.update(dict.fromkeys(members(family), family))
        return families

    def cell(self, sites: int, slot: int, kind: ir.Type) -> Cell:
        """A name for the slot in these sites' objects, which every access that may touch it shares."""
        return self._families.get(sites & -sites, 0), slot, widest(kind)

    def cell_read(self, expr: heap.Field | heap.Item | heap.Length) -> Cell:
        if isinstance(expr, heap.Field):
            return self.cell(self.of(expr.record), expr.slot, expr.type)
        is_item = isinstance(expr, heap.Item)
        return self.cell(self.of(expr.vector), ITEMS if is_item else LENGTH, getattr(expr, "type", heap.LENGTH))

    def cells_written(self, stmt: ir.Stmt) -> list[tuple[Cell, ir.Expr]]:
        """Each with the value that it gets. A `Splice` only moves values within a cell."""
        match stmt:
            case heap.NewRecord(_, values) | heap.NewVector(_, values):
                sites, stores = self.bits[stmt], list(zip(self.slots(stmt), values, strict=True))
            case heap.SetField(record, slot, value):
                sites, stores = self.of(record), [(slot, value)]
            case heap.SetItem(vector, _, value) | heap.Append(vector, value):
                sites, stores = self.of(vector), [(ITEMS, value)]
            case _:
                return []
        return [(self.cell(sites, slot, type_of(value)), value) for slot, value in stores]

    @cached_property
    def contents(self) -> dict[int, int]:
        """By a site's bit, what its slots may hold."""
        found = dict.fromkeys(self.sites, 0)
        for holder, mask in self.held.items():
            if isinstance(holder, tuple) and isinstance(holder[0], int):
                found[holder[0]] |= mask
        return found

    def reachable(self, mask: int) -> int:
        fresh = mask
        while fresh:
            found = 0
            for bit in members(fresh):
                found |= self.contents[bit]
            fresh = found & ~mask
            mask |= found
        return mask

    @cached_property
    def runs(self) -> dict[ir.Stmt, float]:
        return most_runs(self.context.program, self.context.recursive)

    @cached_property
    def solitary(self) -> int:
        """The sites whose last object is surely dead when they make the next, so that one place can hold them all."""
        found = sum(bit for site, bit in self.bits.items() if self.runs[site] <= 1)
        if found.bit_count() == len(self.bits):
            return found
        return found | sum(
            bit
            for site, bit in self.bits.items()
            if not found & bit and not self.alive_at(site, self.contents[bit]) & bit
        )

    def alive_at(self, site: Site, more: int = 0) -> int:
        """The sites whose objects may still be in use when this one runs, or be reached from `more`."""
        return self.reachable(self._held_at[site] | more)

    @cached_property
    def _held_at(self) -> dict[Site, int]:
        live_globals = GlobalLiveness(self.context)
        shared = [(bit, mask) for variable, bit in live_globals.bits.items() if (mask := self.held.get(variable))]
        in_tables = reduce(or_, (mask for holder, mask in self.held.items() if isinstance(holder, ir.Column)), 0)
        found = self._held_by_locals()
        for site in found:
            live = live_globals.after[site] & ~live_globals.bits.get(site.target, 0)
            found[site] |= reduce(or_, (mask for bit, mask in shared if live & bit), in_tables)
        return found

    def _held_by_locals(self) -> dict[Site, int]:
        """At each site, what the locals of all open calls still need."""
        own: dict[ir.Stmt, int] = {}
        for function in self.context.program.functions:
            for stmt, live in Liveness(function).after.items():
                if isinstance(stmt, ir.Call | Site):
                    own[stmt] = 0
                    for local in live.difference(stmt.results if isinstance(stmt, ir.Call) else [stmt.target]):
                        own[stmt] |= self.held.get(local, 0)
        outer = dict.fromkeys(self.context.program.functions, 0)
        while True:
            before = outer.copy()
            for function in reversed(outer):
                for caller, call in self.context.callers[function]:
                    outer[function] |= outer[caller] | own[call]
            if before == outer:
                return {site: own[site] | outer[home] for site, home in self.homes.items()}
