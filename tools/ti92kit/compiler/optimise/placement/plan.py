"""Choose the families that get a table, and give each site its rows.

A site needs room for one object if its last is dead when it makes the next, or if they are constants. Otherwise it
needs a pool, with room for as many as it can ever make.
"""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import takewhile
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.drafts import GROWTH, Draft, find_drafts, is_at_end
from ti92kit.compiler.analysis.families import Families, Family
from ti92kit.compiler.analysis.frequency import most_runs, most_runs_within
from ti92kit.compiler.analysis.measure import CONSTANTS, statement_reads
from ti92kit.compiler.analysis.points_to import PointsTo, Site
from ti92kit.compiler.ir import heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import Region
from ti92kit.compiler.ir.typing import bounds, class_of_type, join, type_of
from ti92kit.compiler.ir.walk import assigned, blocks, expressions, operands, statements
from ti92kit.compiler.optimise.placement.batches import Batch, find_batches

_MOST_BYTES: Final = 60_000
_MOST_SPARE_BYTES: Final = 12_000  # that may never be used; the heap's first block is larger
_MOST_TRACED_BYTES: Final = 6_000  # in tables that the collector must read
_MOST_STORES: Final = 16  # of constants at one site, past which the heap's table of them is smaller
_MOST_ROWS_IN_BASIC: Final = 150  # in a longer list, indexing takes more time than following a name does
_MOST_ITEMS_IN_BASIC: Final = 300  # the rows of a grid, which would need two indexings besides
_MOST_SPLICES: Final = 8  # each is written out as loops
_SIZES: Final[dict[type, int]] = {ir.BoolType: 1, ir.FloatType: 8, ir.StrType: 4, ir.HeapType: 4, ir.RefType: 2}

Key = tuple[int, type]  # a slot, and the class of its type


@dataclass(eq=False)
class Uses:
    """What the program does with one family."""

    family: Family
    sites: list[Site] = field(default_factory=list)
    growth: list[heap.Append | heap.Splice | heap.Repeat] = field(default_factory=list)
    changes: list[ir.Stmt] = field(default_factory=list)
    splices: int = 0  # into it or out of it
    inserted_into: list[Family] = field(default_factory=list)  # other than at the end

    @property
    def is_vector(self) -> bool:
        return isinstance(self.sites[0], heap.NewVector)

    @property
    def owner(self) -> Family:
        return self.family.items if self.is_vector else self.family

    @property
    def width(self) -> int:
        return getattr(self.sites[0], "width", 1)


@dataclass(eq=False)
class Room:
    """A site's share of its family's table."""

    objects: int
    rows: int  # for each object
    is_fresh: bool  # no object is made where another has been
    is_made_once: bool
    batch: Batch | None = None


@dataclass(eq=False)
class Plan:
    uses: Uses
    slots: dict[Key, ir.Type]  # those that are read
    rooms: dict[Site, Room]
    length: int | None  # in items, if all have the same; 1 for a record
    least_rows: int  # that are sure to be used, if every site is reached

    @property
    def rows(self) -> int:
        return sum(room.objects * room.rows for room in self.rooms.values())


def _size(kind: ir.Type) -> int:
    if not isinstance(kind, ir.IntType):
        return _SIZES[class_of_type(kind)]
    low, high = min(kind.low, 0), max(kind.high, 0)
    return next((n for n in (1, 2) if low >= -(1 << 8 * n - 1) and high < 1 << 8 * n - (low < 0)), 4)


def _keeps_length(stmt: ir.Stmt) -> bool:
    return isinstance(stmt, heap.Splice) and stmt.count == stmt.source_count


def _until_assigned(local: ir.Local, block: ir.Block) -> ir.Block:
    return list(takewhile(lambda stmt: all(local not in assigned(inner) for inner in statements([stmt])), block))


class Planner:
    def __init__(self, context: Context, families: Families) -> None:
        self.context = context
        self.families = families
        self.runs = most_runs(context.program, context.recursive)
        self.drafts: dict[ir.Stmt, Draft] = {
            stmt: draft for draft in find_drafts(context.program) for stmt in (draft.site, *draft.growth)
        }
        self._uses: dict[Family, Uses] = {}
        self._read: dict[Family, dict[Key, ir.Type]] = defaultdict(dict)
        self._compared = {family.root for family in families.compared}
        for _, stmt in context.everything():
            self._note(stmt)

    def _of(self, reference: ir.Expr) -> Uses:
        family = self.families.of(reference) or Family()
        return self._uses.get(family) or self._uses.setdefault(family, Uses(family))

    def _note(self, stmt: ir.Stmt) -> None:
        if isinstance(stmt, Site):
            self._of(stmt.target).sites.append(stmt)
        elif isinstance(stmt, (heap.SetField, heap.SetItem, heap.Sort, *GROWTH)):
            uses = self._of(operands(stmt)[0])
            uses.changes.append(stmt)
            uses.growth += [stmt] if isinstance(stmt, GROWTH) else []
            for side in {uses, self._of(stmt.source)} if isinstance(stmt, heap.Splice) else ():
                side.splices += 1
            if isinstance(stmt, heap.Splice) and stmt not in self.drafts and not is_at_end(stmt):
                self._of(stmt.source).inserted_into.append(uses.family)
        if any(isinstance(place, Region) for place in statement_reads(stmt)):
            for expr in expressions(stmt):
                if isinstance(expr, heap.Field | heap.Item) and (owner := self.families.owner(expr)):
                    slots, key = self._read[owner], (expr.slot, class_of_type(expr.type))
                    slots[key] = join(slots.get(key, type_of(expr)), type_of(expr))

    @cached_property
    def _objects(self) -> PointsTo:
        return PointsTo(self.context)

    @cached_property
    def _batches(self) -> dict[Site, Batch]:
        return find_batches(self.context, self.drafts, self.runs, lambda: self._objects)

    @cached_property
    def _solitary(self) -> set[Site]:
        objects = self._objects
        return {site for site, bit in objects.bits.items() if objects.is_complete and bit & objects.solitary}

    @cached_property
    def _makers(self) -> dict[ir.Stmt, tuple[Site, float]]:
        """The statements that can add only to the vector that one site has just made, and how often to each."""
        found: dict[ir.Stmt, tuple[Site, float]] = {}
        for function in self.context.program.functions if not self.context.goal.basic else ():
            body = list(statements(function.body))
            grown = {stmt.vector for stmt in body if isinstance(stmt, GROWTH)}
            for block in (function.body, *(inner for stmt in body for inner in blocks(stmt))):
                for place, site in enumerate(block):
                    if isinstance(site, heap.NewVector) and isinstance(site.target, ir.Local) and site.target in grown:
                        for stmt, runs in most_runs_within(_until_assigned(site.target, block[place + 1 :])):
                            if isinstance(stmt, GROWTH) and stmt.vector is site.target:
                                found[stmt] = site, runs
        return found

    def choose(self) -> dict[Family, Plan]:
        numbered = {family.root for family in self.families.numbered}
        offers = (self._plan(uses) for uses in list(self._uses.values()) if uses.sites and uses.family not in numbered)
        plans = {plan.uses.family: plan for plan in offers if plan}
        while refused := self._refused(plans):
            for plan in refused:
                del plans[plan.uses.family]
        return plans

    def _refused(self, plans: dict[Family, Plan]) -> list[Plan]:
        """The smallest come first. A pool would keep alive all that its dead objects refer to."""
        total = spare = traced = 0
        refused = []
        for plan in sorted(plans.values(), key=lambda plan: plan.rows):
            stride = sum(map(_size, plan.slots.values())) or 1
            texts = sum(kind.capacity for kind in plan.slots.values() if isinstance(kind, ir.StrType))
            inner = (plan.uses.owner.slot(slot) for slot, kind in plan.slots if kind is ir.HeapType)
            holds_objects = any(family not in plans for family in inner)
            is_pool = any(room.objects > 1 for room in plan.rooms.values())
            headers = 4 * sum(room.objects for room in plan.rooms.values()) * (plan.length is None)
            size = stride * plan.rows + headers
            more_spare = stride * (plan.rows - plan.least_rows) + headers + is_pool * texts * plan.rows
            more_traced = size if holds_objects or (texts and self._makes_texts(plan)) else 0
            fits = total + size <= _MOST_BYTES and spare + more_spare <= _MOST_SPARE_BYTES
            fits &= all(family in plans for family in plan.uses.inserted_into)
            if self.context.goal.basic:
                fits &= not holds_objects and self._suits_basic(plan)
            if fits and traced + more_traced <= _MOST_TRACED_BYTES and not (is_pool and holds_objects):
                total, spare, traced = total + size, spare + more_spare, traced + more_traced
            else:
                refused.append(plan)
        return refused

    def _suits_basic(self, plan: Plan) -> bool:
        """Other vectors do better in variables of their own, which the back end gives them."""
        uses = plan.uses
        if not uses.is_vector:
            return 1 < plan.rows <= _MOST_ROWS_IN_BASIC
        if plan.length is None or not 1 < plan.rows <= _MOST_ITEMS_IN_BASIC:
            return False
        if any(isinstance(stmt, heap.Sort) for stmt in uses.changes):
            return False
        if sum(room.objects for room in plan.rooms.values()) > 1:
            return uses.family in self._held_by_objects
        holds_rows = any(kind is ir.HeapType for _, kind in plan.slots)
        return holds_rows or any(isinstance(stmt, heap.SetItem) for stmt in uses.changes)

    @cached_property
    def _held_by_objects(self) -> set[Family]:
        slots = ((owner, key) for owner, read in self._read.items() for key in read)
        return {owner.slot(slot) for owner, (slot, kind) in slots if kind is ir.HeapType}

    def _makes_texts(self, plan: Plan) -> bool:
        values = (value for site in plan.rooms for value in site.values if isinstance(type_of(value), ir.StrType))
        return bool(plan.uses.changes) or not all(isinstance(value, ir.Str) for value in values)

    def _plan(self, uses: Uses) -> Plan | None:
        slots, width = self._read[uses.owner], uses.width
        if any(isinstance(site, heap.NewVector) != uses.is_vector for site in uses.sites):
            return None
        lengths = ir.IntType(1, 1)
        if uses.is_vector:
            if not self._has_plain_items(uses, slots) or uses.splices > _MOST_SPLICES:
                return None
            lengths = reduce(intervals.join, (s.lengths for s in uses.sites if isinstance(s, heap.NewVector)))
        is_settled = all(stmt in self.drafts or _keeps_length(stmt) for stmt in uses.growth)
        rooms, least_rows = {}, 0
        for site in uses.sites:
            first = self.families.places(site)[-1] if uses.is_vector else 1
            grows = site in self.drafts or not is_settled
            most = int(min(lengths.high, first + self._most_added(uses, site))) * grows
            rows = max(1, first // width, most // width)
            if most >= heap.LENGTH.high or not (room := self._room(site, uses, rows)):
                return None
            rooms[site] = room
            least_rows += min(rows, max(first, lengths.low) // width)
        is_fixed = lengths.low == lengths.high and is_settled
        return Plan(uses, slots, rooms, lengths.low // width if is_fixed else None, least_rows)

    def _has_plain_items(self, uses: Uses, slots: dict[Key, ir.Type]) -> bool:
        """Whether all have one layout, and no splice can move items within one vector."""
        taken = [slot + n for slot, kind in slots for n in range(2 if kind is ir.FloatType else 1)]
        if len(set(taken)) < len(taken) or max(taken, default=0) >= uses.width:
            return False
        if any(getattr(site, "width", 0) != uses.width for site in uses.sites):
            return False
        splices = (stmt for stmt in uses.growth if isinstance(stmt, heap.Splice) and stmt not in self.drafts)
        repeats = (stmt for stmt in uses.growth if isinstance(stmt, heap.Repeat) and stmt not in self.drafts)
        return not any(repeats) and all(self._of(stmt.source) is not uses for stmt in splices)

    def _most_added(self, uses: Uses, site: Site) -> float:
        """The slots that can be added to one of the site's vectors."""
        total = 0.0
        for stmt in uses.growth:
            if isinstance(stmt, heap.Repeat):
                return math.inf
            each = self.families.width(stmt.value) if isinstance(stmt, heap.Append) else bounds(stmt.source_count).high
            maker, runs = self._makers.get(stmt, (site, self.runs[stmt]))
            total += runs * min(each, heap.LENGTH.high) if each > 0 and maker is site else 0
        return total

    def _room(self, site: Site, uses: Uses, rows: int) -> Room | None:
        constants = [value for value in site.values if isinstance(value, CONSTANTS)]
        is_constant = len(constants) == len(site.values) and not uses.changes and uses.family not in self._compared
        if self.runs[site] <= 1 or is_constant:
            floats = sum(type_of(value) == ir.FLOAT for value in constants)
            return Room(1, rows, True, True) if floats <= _MOST_STORES else None
        if len(constants) > _MOST_STORES:
            return None
        if site in self._solitary:
            return Room(1, rows, False, False)
        if batch := self._batches.get(site):
            return Room(batch.size, rows, batch.is_fresh, False, batch)
        return Room(int(self.runs[site]), rows, True, False) if self.runs[site] <= _MOST_BYTES else None
