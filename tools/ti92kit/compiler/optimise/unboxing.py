"""Hold small records that never change by their fields, as tuples are held, so that making one allocates nothing.

    def add(a, b):                           def add(a0, a1, b0, b1):
        return record(a.0 + b.0, a.1)   =>       return a0 + b0, a1
    ship.2 = add(ship.2, step)               ship.2, ship.3 = add(ship.2, ship.3, step0, step1)

Nothing can tell a copy from such a record, as long as none is compared by identity.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.families import Families, Family
from ti92kit.compiler.analysis.frequency import estimate_frequencies, most_runs
from ti92kit.compiler.analysis.measure import CONSTANTS
from ti92kit.compiler.analysis.points_to import Site, first_slots, is_reference
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds, class_of_type, type_of, widest
from ti92kit.compiler.ir.walk import edit_blocks, expressions, map_operands, replace_operands
from ti92kit.compiler.optimise.algebra import promised, simplify
from ti92kit.compiler.optimise.initialisers import find_initialisers, make_in_initialiser
from ti92kit.compiler.optimise.placement.storage import blank

_MOST_SLOTS: Final = 6
_MOST_IN_ITEM: Final = 4  # slots; a list of larger records would be slow to sort, and soon be full
_MOST_MOVES: Final = 1.5  # from list to list, for each record that is made
_SPLICED: Final = 4  # items that a splice is taken to move


@dataclass(eq=False)
class _Layout:
    kinds: list[ir.Type]  # of its parts. Where it may be null, the last says whether it is there
    places: list[int]  # the first slot of each part, and then the number of slots
    is_optional: bool


def unbox_records(context: Context) -> bool:
    families = Families(context)
    if not families.is_complete:
        return False
    survey = _Survey(context, families)
    layouts = survey.layouts()
    if initialisers := [function for family in layouts for function in survey.setters[family]]:
        for function in initialisers:
            make_in_initialiser(function, context)
        context.survey()
        survey = _Survey(context, families := Families(context))
        layouts = {family: layout for family, layout in survey.layouts().items() if not survey.setters[family]}
    if layouts:
        _Unboxer(context, families, layouts).run()
    return bool(layouts or initialisers)


class _Survey:
    def __init__(self, context: Context, families: Families) -> None:
        self.context = context
        self.families = families
        self.sites: dict[Family, list[Site]] = defaultdict(list)
        self.refused = {family.root for family in (*families.compared, *families.numbered)}
        self.refused.update(f.root for holder, f in families.holders.items() if isinstance(holder, ir.Column))
        self.optional: set[Family | None] = set()
        self.slots: dict[Family, set[tuple[int, type]]] = defaultdict(set)  # read or written, of records and items
        self.widths: dict[Family, set[int]] = defaultdict(set)  # of items
        self.moves: dict[Family, list[ir.Stmt]] = defaultdict(list)  # that put items in vectors
        self.rigid = {family.items for family in families.numbered}  # items whose width must stay
        self.setters: dict[Family, dict[ir.Function, None]] = defaultdict(dict)  # which may only be initialisers
        self.initialisers = find_initialisers(context)
        for function, stmt in context.everything():
            self._note(function, stmt)

    def _note(self, function: ir.Function, stmt: ir.Stmt) -> None:
        families = self.families
        if isinstance(stmt, Site):
            self.sites[families.held_by(stmt.target)].append(stmt)
        if isinstance(stmt, heap.NewVector):
            self.widths[families.held_by(stmt.target).items].add(stmt.width)
        elif isinstance(stmt, heap.SetField) and (changed := families.of(stmt.record)):
            self.setters[changed][function] = None
            if function not in self.initialisers or stmt.record is not function.parameters[0]:
                self.refused.add(changed)
        elif isinstance(stmt, heap.Repeat) and (vector := families.of(stmt.vector)):
            self.rigid.add(vector.items)  # many slots that share one record
        elif isinstance(stmt, heap.SetItem | heap.Append | heap.Splice) and (vector := families.of(stmt.vector)):
            self.moves[vector.items].append(stmt)
        for owner, slot, value in families.writes(stmt):
            self.slots[owner].add((slot, class_of_type(type_of(value))))
        for expr in expressions(stmt):
            if isinstance(expr, heap.Field | heap.Item) and (read := families.owner(expr)):
                self.slots[read].add((expr.slot, class_of_type(expr.type)))
            elif isinstance(expr, ir.Compare) and is_reference(expr.left):
                self.optional.add(families.of(expr.left) or families.of(expr.right))

    def layouts(self) -> dict[Family, _Layout]:
        """Of records that hold none of the others."""
        runs = most_runs(self.context.program, self.context.recursive)
        owners: dict[Family, list[tuple[Family, int]]] = defaultdict(list)
        for owner, slots in self.slots.items():
            for slot in {slot for slot, kind in slots if kind is ir.HeapType}:
                owners[owner.slot(slot)].append((owner, slot))
        found = {}
        for family, sites in self.sites.items():
            is_repeated = any(runs[site] > 1 for site in sites)
            if is_repeated and family not in self.refused and (layout := self._layout(family, sites)):
                if all(self._can_hold(owner, slot, layout, sites) for owner, slot in owners[family]):
                    found[family] = layout
        holding = {owner for family in found for owner, _ in owners[family]}
        return {family: layout for family, layout in found.items() if family not in holding}

    def _layout(self, family: Family, sites: list[Site]) -> _Layout | None:
        values = max((site.values for site in sites), key=len)
        kinds = [widest(type_of(value)) for value in values]
        keys = set(zip(self.families.places(replace(sites[0], values=values)), map(class_of_type, kinds), strict=False))
        if any(isinstance(site, heap.NewVector) for site in sites) or not self.slots[family] <= keys:
            return None
        is_optional = family in self.optional
        places = first_slots([*values, *[build.TRUE] * is_optional], self.context.goal.basic)
        return _Layout(kinds + [ir.BOOL] * is_optional, places, is_optional) if places[-1] <= _MOST_SLOTS else None

    def _can_hold(self, owner: Family, slot: int, layout: _Layout, sites: list[Site]) -> bool:
        """Objects of several classes may share a family, and have other things in that slot."""
        others = {key for key in self.slots[owner] if key[0] == slot or key == (slot - 1, ir.FloatType)}
        if len(others) > 1:
            return False
        if owner not in self.widths:
            return True
        if self.context.goal.basic:  # the TI-92's lists are short
            return False
        is_plain = len(self.widths[owner]) == 1 and owner not in self.rigid
        return is_plain and layout.places[-1] <= _MOST_IN_ITEM and self._seldom_move(owner, layout, sites)

    def _seldom_move(self, items: Family, layout: _Layout, sites: list[Site]) -> bool:
        """A reference is quicker to move than a record."""
        runs = self._estimates
        moves = sum(runs.get(stmt, 0) * _items_moved(stmt) for stmt in self.moves[items])
        return layout.places[-1] == 1 or moves <= _MOST_MOVES * sum(runs.get(site, 0) for site in sites)

    @cached_property
    def _estimates(self) -> dict[ir.Stmt, float]:
        return estimate_frequencies(self.context.program)


class _Unboxer:
    def __init__(self, context: Context, families: Families, layouts: dict[Family, _Layout]) -> None:
        self.context = context
        self.families = families
        self.layouts = layouts
        self.variables: dict[ir.Variable, list[ir.Variable]] = {}
        self.widths = {
            families.held_by(stmt.target).items: stmt.width
            for _, stmt in context.everything()
            if isinstance(stmt, heap.NewVector)
        }
        self.body: ir.Block = []
        self.function = context.program.main
        self.stmt = self.function.body[0]

    def run(self) -> None:
        functions = self.context.program.functions
        for self.function in functions:
            if edit_blocks(self.function.body, self.edit):
                self.context.untidy.add(self.function)
        for function in functions:
            function.parameters = [part for each in function.parameters for part in self.locals_for(each)]
            function.results = [
                part
                for position, kind in enumerate(function.results)
                for part in getattr(self.layout_held((function, position)), "kinds", [kind])
            ]
        self.context.survey()

    def layout_held(self, holder: ir.Variable | tuple[ir.Function, int]) -> _Layout | None:
        family = self.families.holders.get(holder)
        return self.layouts.get(family.root) if family else None

    def layout_of(self, reference: ir.Expr) -> _Layout | None:
        family = self.families.of(reference) if is_reference(reference) else None
        return self.layouts.get(family) if family else None

    def layout_in(self, owner: Family, slot: int) -> _Layout | None:
        inner = owner.root.slots.get(slot)
        return self.layouts.get(inner.root) if inner else None

    def moved(self, owner: Family | None, slot: int) -> int:
        """Where a slot of records or items now starts."""
        earlier = (self.layout_in(owner, each) for each in owner.root.slots if 0 <= each < slot) if owner else ()
        return slot + sum(layout.places[-1] - 1 for layout in earlier if layout)

    def scaled(self, vector: ir.Expr, slots: ir.Expr, is_back: bool = False) -> ir.Expr:
        """A number of slots that whole items took, as it is now; or the other way."""
        items = family.items if (family := self.families.of(vector)) else None
        old = self.widths.get(items, 1) if items else 1
        before, after = (old, self.moved(items, old))[:: -1 if is_back else 1]
        count = simplify(ir.Binary(ir.Op.FLOOR_DIV, slots, ir.Int(before)))
        return slots if before == after else simplify(ir.Binary(ir.Op.MUL, count, ir.Int(after)))

    def position(self, vector: ir.Expr, position: ir.Expr, slot: int) -> ir.Expr:
        """Of the item's first slot."""
        return self.scaled(vector, simplify(ir.Binary(ir.Op.SUB, self.value(position), ir.Int(slot))))

    def variables_for(self, variable: ir.Variable) -> list[ir.Variable]:
        if not (layout := self.layout_held(variable)):
            return [variable]
        if variable not in self.variables:
            named = [(f"{variable.name}.{number}", kind) for number, kind in enumerate(layout.kinds)]
            if isinstance(variable, ir.Local):
                self.variables[variable] = [ir.Local(name, kind) for name, kind in named]
            else:
                parts = [ir.Global(name, kind, b"" if kind == ir.TEXT else blank(kind)) for name, kind in named]
                self.context.program.globals += parts
                self.variables[variable] = [*parts]
        return self.variables[variable]

    def locals_for(self, local: ir.Local) -> list[ir.Local]:
        return [part for part in self.variables_for(local) if isinstance(part, ir.Local)]

    def parts(self, expr: ir.Expr, layout: _Layout | None) -> list[ir.Expr]:
        if not layout:
            return [self.value(expr)]
        if not self.families.of(expr):
            return list(map(_blank, layout.kinds))
        match expr:
            case ir.Select(condition, if_true, if_false):
                pairs = zip(self.parts(if_true, layout), self.parts(if_false, layout), strict=True)
                return [build.select(self.value(condition), *pair) for pair in pairs]
            case heap.Field() | heap.Item():
                return [self.read(expr, place, kind) for place, kind in zip(layout.places, layout.kinds, strict=False)]
        assert isinstance(expr, ir.Local | ir.Global)
        return [*self.variables_for(expr)]

    def read(self, access: heap.Field | heap.Item, offset: int, kind: ir.Type) -> ir.Expr:
        slot = self.moved(self.families.owner(access), access.slot) + offset
        if isinstance(access, heap.Field):
            return heap.Field(self.value(access.record), slot, kind)
        position = build.add(self.position(access.vector, access.position, access.slot), ir.Int(slot))
        return heap.Item(self.value(access.vector), position, kind, slot)

    def has_moved(self, owner: Family | None) -> bool:
        return bool(owner) and any(self.layout_in(owner, slot) for slot in owner.root.slots if owner)  # type: ignore[union-attr]

    def value(self, expr: ir.Expr) -> ir.Expr:
        match expr:
            case heap.Field(record, slot, kind) if layout := self.layout_of(record):
                return promised(self.parts(record, layout)[layout.places.index(slot)], kind)
            case heap.Field() | heap.Item() if self.has_moved(self.families.owner(expr)):
                return self.read(expr, 0, expr.type)
            case heap.Length(vector) if (family := self.families.of(vector)) and self.has_moved(family.items):
                return self.scaled(vector, heap.Length(self.value(vector)), is_back=True)
            case ir.Compare(relation, left, right) if layout := self.layout_of(left) or self.layout_of(right):
                is_there = self.parts(left if self.layout_of(left) else right, layout)[-1]
                return is_there if relation is ir.Relation.NE else build.negate(is_there)
        new = map_operands(expr, self.value)
        return new if new is expr else simplify(new)

    def emit(self, kind: Callable[..., ir.Stmt], *parts: object) -> None:
        self.body.append(kind(*parts, location=self.stmt.location))

    def named(self, values: list[ir.Expr]) -> list[ir.Expr]:
        """All are worked out before any is stored."""
        names: list[ir.Expr] = [
            value if isinstance(value, CONSTANTS) else ir.Local("t", widest(type_of(value))) for value in values
        ]
        for name, value in zip(names, values, strict=True):
            if name is not value:
                self.emit(ir.Assign, name, value)
        return names

    def stored(self) -> Iterator[ir.Expr]:
        """What the statement now puts in the slots of an object."""
        writes = list(self.families.writes(self.stmt))
        for owner, slot, value in writes:
            yield from self.parts(value, self.layout_in(owner, slot) if is_reference(value) else None)

    def edit(self, stmt: ir.Stmt) -> ir.Block | None:
        self.stmt, self.body = stmt, []
        match stmt:
            case ir.Assign(target, value) if layout := self.layout_held(target):
                self.assign(target, self.parts(value, layout))
            case heap.NewRecord(target) if layout := self.layout_held(target):
                values = list(self.stored())
                values += map(_blank, layout.kinds[len(values) : len(layout.kinds) - layout.is_optional])
                self.assign(target, values + [build.TRUE] * layout.is_optional)
            case heap.SetField() | heap.SetItem() | heap.Append() if self.has_moved(self.families.owner(stmt)):
                self.write(stmt)
            case _:
                self.change(stmt)
                self.body.append(stmt)
        return self.body

    def assign(self, target: ir.Variable, values: list[ir.Expr]) -> None:
        for variable, value in zip(self.variables_for(target), self.named(values), strict=True):
            self.emit(ir.Assign, variable, value)

    def write(self, stmt: heap.SetField | heap.SetItem | heap.Append) -> None:
        first, values = self.moved(self.families.owner(stmt), stmt.slot), self.named(list(self.stored()))
        (base,) = self.named([self.value(stmt.record if isinstance(stmt, heap.SetField) else stmt.vector)])
        if isinstance(stmt, heap.SetItem):
            (start,) = self.named([self.position(stmt.vector, stmt.position, stmt.slot)])
        for place, value in zip(first_slots(values, self.context.goal.basic), values, strict=False):
            if isinstance(stmt, heap.SetField):
                self.emit(heap.SetField, base, first + place, value)
            elif isinstance(stmt, heap.SetItem):
                self.emit(heap.SetItem, base, build.add(start, ir.Int(first + place)), value, first + place)
            else:
                self.emit(heap.Append, base, value, first + place)

    def change(self, stmt: ir.Stmt) -> None:
        match stmt:
            case heap.NewRecord():
                stmt.values = list(self.stored())
            case heap.NewVector(target):
                stmt.values = list(self.stored())
                if self.has_moved(items := self.families.held_by(target).items):
                    stmt.width, stmt.lengths = self.moved(items, stmt.width), heap.LENGTH
            case heap.Splice(vector, start, count, source, first, size):
                numbers = (self.scaled(vector, self.value(each)) for each in (start, count, first, size))
                stmt.start, stmt.count, stmt.source_start, stmt.source_count = numbers
                stmt.vector, stmt.source = self.value(vector), self.value(source)
            case ir.Call(callee, args, results):
                pairs = zip(args, map(self.layout_held, callee.parameters), strict=True)
                stmt.args = [part for pair in pairs for part in self.parts(*pair)]
                stmt.results = [part for result in results for part in self.locals_for(result)]
            case ir.Return(values):
                layouts = (self.layout_held((self.function, position)) for position in range(len(values)))
                stmt.values = [part for pair in zip(values, layouts, strict=True) for part in self.parts(*pair)]
            case _:
                replace_operands(stmt, self.value)


def _items_moved(stmt: ir.Stmt) -> int:
    if isinstance(stmt, heap.Splice):
        return min(max(bounds(stmt.source_count).high, 0), _SPLICED)
    return not getattr(stmt, "slot", 0)


def _blank(kind: ir.Type) -> ir.Expr:
    return build.constant(b"" if isinstance(kind, ir.StrType) else 0, kind)
