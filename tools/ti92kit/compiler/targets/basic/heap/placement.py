"""Give a variable of its own to each site that never has two living objects, and use it without `#`.

names = ["a", "b"]                   (shipped as the list names)
xs = []                              {}→xs
append(xs, names[i])          =>     augment(xs,{names[i+1]})→xs
show(xs)                             show("xs")

Afterwards a vector's positions count from 1.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import reduce

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.drafts import find_drafts
from ti92kit.compiler.analysis.families import Copied, copies
from ti92kit.compiler.analysis.points_to import PointsTo, Site, is_reference, members
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import ITEMS, LENGTHS, field_region
from ti92kit.compiler.ir.typing import join, type_of, widest
from ti92kit.compiler.ir.walk import (
    assigned,
    edit_blocks,
    expressions,
    map_operands,
    operands,
    replace_operands,
    statements,
)
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.holders import retype
from ti92kit.compiler.targets.basic.heap.value_lists import CHANGES, find_value_families
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.nodes import (
    Address,
    Builtin,
    Contents,
    Fixed,
    ListType,
    Refill,
    Replace,
    Token,
    Updated,
    display,
    length_of,
    longest_list,
    settled_length,
)

_FEWEST_COPIED = 40
_FEWEST_SHIPPED = 3  # slots; a shorter list takes less room in the code than as a variable


@dataclass
class Placement:
    addressed: list[ir.Global | ir.Column] = field(default_factory=list)  # reached by name, so never a `Local`
    roots: list[ir.Global] = field(default_factory=list)  # lists that may hold references to the other objects
    most_objects: float = 0  # that those other sites can make


def place_objects(context: Context, is_plus: bool) -> Placement:
    return _Placer(context, is_plus).run()


def spliced(items: ir.Expr, start: ir.Expr, count: ir.Expr, middle: ir.Expr) -> ir.Expr:
    rest = linear(length_of(items)).plus(linear(start), -1).plus(linear(count), -1).expression()
    parts = [
        *[items if start == length_of(items) else Builtin("left", (items, start), ListType())] * (start != build.ZERO),
        *[middle] * (middle != display([])),
        *[items if rest == length_of(items) else Builtin("right", (items, rest), ListType())] * (rest != build.ZERO),
    ]
    joined = parts[0] if parts else display([])
    for part in parts[1:]:
        joined = Builtin("augment", (joined, part), ListType())
    return joined


def _run_of(items: ir.Expr, start: ir.Expr, count: ir.Expr) -> ir.Expr:
    if count == build.ZERO:
        return display([])
    if start == build.ZERO:
        run = (
            items if count in (length_of(items), settled_length(items)) else Builtin("left", (items, count), ListType())
        )
    else:
        run = Builtin("mid", (items, build.add(start, build.ONE), count), ListType())
    return run


def _as_list(reference: ir.Expr) -> ir.Expr:
    """Null is never followed, so any list will do for it."""
    if isinstance(reference, ir.Select):
        return ir.Select(reference.condition, _as_list(reference.if_true), _as_list(reference.if_false))
    return display([]) if reference == build.NULL else reference


def _settled_length(sites: list[Site]) -> int | None:
    spans = [site.lengths if isinstance(site, heap.NewVector) else heap.LENGTH for site in sites]
    lengths = {length for span in spans for length in (span.low, span.high)}
    return lengths.pop() if len(lengths) == 1 else None


def _constant_column(site: Site) -> ir.Column | None:
    values: list[ir.Value] = [value.value for value in site.values if isinstance(value, ir.Int | ir.Bool | ir.Str)]
    table = ir.Table(site.target.name, len(values))
    return ir.Column(table, "item", ir.INT, values) if len(values) == len(site.values) else None


class _Placer:
    def __init__(self, context: Context, is_plus: bool) -> None:
        self.context = context
        self.is_plus = is_plus
        self.points_to = PointsTo(context)
        assert self.points_to.is_complete, "no primitive of TI-BASIC takes a reference"
        # Masks of sites.
        self.followed = self.shared = self.changed = self.resized = self.compared = self.identified = self.copied = 0
        self.homes: dict[int, ir.Expr] = {}  # by a site's bit: its variable, or `Fixed`
        self.names: dict[Site, ir.Expr] = {}  # the reference to each placed site's object
        self.constants: dict[ir.Variable, ir.Expr] = {}  # the locals of one function that hold nothing else
        self.values: dict[Copied | None, ListType] = {}  # the holders of lists, in place of references
        self.function = context.program.main
        self.drafts = {stmt: draft for draft in find_drafts(context.program) for stmt in draft.growth}
        self.result = Placement()

    def run(self) -> Placement:
        for _, stmt in self.context.everything():
            self.survey(stmt)
        varying = self.changed | sum(bit for site, bit in self.points_to.bits.items() if not _constant_column(site))
        for family in find_value_families(self.context):
            own = sum(self.points_to.bits[site] for site in family.sites)
            if own & (self.shared | varying & ~self.points_to.solitary) & self.followed:
                self.values |= dict.fromkeys(family.holders, ListType(None, _settled_length(family.sites)))
        dynamic = 0
        for site, bit in self.points_to.bits.items():
            if site.target in self.values:
                continue
            if not self.place(site, bit):
                dynamic |= bit
            elif bit & self.shared:
                self.names[site] = Address(self.homes[bit])
            else:
                self.names[site] = Token(bit.bit_length())
        for bit, home in self.homes.items():
            if isinstance(home, ir.Global) and self.points_to.contents[bit] & dynamic:
                self.result.roots.append(home)
        self.result.most_objects = sum(self.points_to.runs[self.points_to.sites[bit]] for bit in members(dynamic))
        for function in self.context.program.functions:
            self.function = function
            stores = Counter([*function.parameters, *(v for stmt in statements(function.body) for v in assigned(stmt))])
            sites = (stmt for stmt in statements(function.body) if isinstance(stmt, Site) and stores[stmt.target] == 1)
            self.constants = {site.target: name for site in sites if (name := self.names.get(site))}
            if edit_blocks(function.body, self.statement):
                self.context.untidy.add(function)
        for holder, kind in self.values.items():
            if holder is not None:
                retype(holder, kind, lambda _: None)
        return self.result

    def survey(self, stmt: ir.Stmt) -> None:
        of = self.points_to.of
        bases = [operands(stmt)[0]] if isinstance(stmt, CHANGES) else []
        self.changed |= of(bases[0]) if bases else 0
        self.resized |= of(bases[0]) if isinstance(stmt, heap.Append | heap.Splice) else 0
        if isinstance(stmt, heap.Splice):
            bases.append(stmt.source)
            self.copied |= of(stmt.source)
        for expr in expressions(stmt):
            if isinstance(expr, heap.Field | heap.Item | heap.Length):
                bases.append(operands(expr)[0])
            elif isinstance(expr, heap.Identity):
                self.identified |= of(expr.object)
            elif isinstance(expr, ir.Compare) and is_reference(expr.left):
                self.compared |= of(expr.left) & of(expr.right)
        for sites in map(of, bases):
            self.followed |= sites
            self.shared |= sites if sites.bit_count() > 1 else 0

    def place(self, site: Site, bit: int) -> bool:
        """Whether the site needs nothing made at run time."""
        if bit & self.identified:
            return False
        is_solitary = bool(bit & self.points_to.solitary)
        if not is_solitary and bit & self.compared:
            return False
        if not bit & self.followed:
            return True
        home: ir.Global | ir.Column
        if not bit & self.changed and (column := self.column(site, bit, is_solitary)):
            home = column
        elif is_solitary:
            kind = ListType(None if bit & self.resized else len(site.values), _settled_length([site]))
            home = ir.Global(site.target.name, kind, None)
            self.context.program.globals.append(home)
        else:
            return False
        self.homes[bit] = Fixed(home) if isinstance(home, ir.Column) else home
        self.result.addressed += [home] * bool(bit & self.shared)
        return True

    def column(self, site: Site, bit: int, is_solitary: bool) -> ir.Column | None:
        column = _constant_column(site)
        if not column or (is_solitary and column.table.rows < _FEWEST_SHIPPED):
            return None
        kinds = [type_of(value) for value in site.values]
        if not bit & (self.shared | self.copied) and len(set(map(widest, kinds))) == 1:
            column.type = reduce(join, kinds)
            column.table.columns.append(column)  # an ordinary table, which may be packed, or folded into a matrix
            self.context.program.tables.append(column.table)
        return column if column.table.columns or column.table.rows <= longest_list(self.is_plus) else None

    def first_list(self, site: Site) -> ir.Expr:
        """A long one is copied from a variable: there a number takes about half the room that it does in a program."""
        column = _constant_column(site)
        is_long = column and _FEWEST_COPIED <= column.table.rows <= longest_list(self.is_plus)
        return Fixed(column) if column and is_long else display(site.values)

    def unshared(self, reference: ir.Expr) -> ir.Expr | None:
        """The variable that the reference surely leads to, if nothing reaches that by name."""
        if isinstance(reference, ir.Local | ir.Global) and reference in self.values:
            return reference
        sites = self.points_to.of(reference)
        return None if sites & self.shared else self.homes.get(sites)

    def base(self, reference: ir.Expr) -> ir.Expr:
        home = self.homes.get(self.points_to.of(reference))
        return Address(home) if home else self.expression(reference)

    def expression(self, expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, ir.Local):
            return self.constants.get(expr, expr)
        if not isinstance(expr, heap.Field | heap.Item | heap.Length):
            new = map_operands(expr, self.expression)
            return new if new is expr else simplify(new)
        reference = operands(expr)[0]
        home = self.homes.get(self.points_to.of(reference))
        if isinstance(expr, heap.Length):
            if isinstance(home, Fixed):
                return ir.Int(home.column.table.rows)
            return length_of(self.unshared(reference) or Contents(self.base(reference)))
        position = ir.Int(expr.slot) if isinstance(expr, heap.Field) else self.expression(expr.position)
        if isinstance(home, Fixed) and home.column.table.columns:
            return ir.Load(build.advance(ir.Row(home.column.table, 0), position), home.column)
        index = simplify(build.add(position, build.ONE))
        if items := self.unshared(reference):
            return Builtin("[]", (items, index), expr.type)
        if isinstance(expr, heap.Field):
            return heap.Field(self.base(reference), expr.slot, expr.type)
        return heap.Item(self.base(reference), index, expr.type)

    def statement(self, stmt: ir.Stmt) -> ir.Block | None:
        if isinstance(stmt, heap.Sort):
            return self.sort(stmt)
        if isinstance(stmt, heap.SetField | heap.SetItem | heap.Append | heap.Splice):
            return [self.change(stmt)]
        before = operands(stmt)
        if holders := [holder for holder, _ in copies(self.function, stmt)]:
            each = iter([None] * (len(before) - len(holders)) + holders)
            replace_operands(stmt, lambda value: _as_list(value) if next(each) in self.values else value)
        replace_operands(stmt, self.expression)
        if isinstance(stmt, Site):
            return self.creation(stmt)
        return [stmt] if any(old is not new for old, new in zip(before, operands(stmt), strict=True)) else None

    def creation(self, site: Site) -> ir.Block:
        bit, at = self.points_to.bits[site], site.location
        home = self.homes.get(bit)
        if site.target in self.values:
            return [ir.Assign(site.target, self.first_list(site), location=at)]
        if not (reference := self.names.get(site)):
            return [site]
        filling: ir.Block = []
        if isinstance(home, ir.Global):
            regions = (ITEMS, LENGTHS, *map(field_region, range(len(site.values))))
            items = self.first_list(site)
            filling = [
                Refill(reference, items, regions, location=at)
                if bit & self.shared
                else ir.Assign(home, items, location=at)
            ]
        return [*filling, ir.Assign(site.target, reference, location=at)]

    def change(self, stmt: heap.SetField | heap.SetItem | heap.Append | heap.Splice) -> ir.Stmt:
        reference, at = operands(stmt)[0], stmt.location
        variable, base = self.unshared(reference), self.base(reference)
        if isinstance(stmt, heap.Splice):
            return self.splice(stmt, variable, base)
        value = self.expression(stmt.value)
        if isinstance(stmt, heap.Append):
            if not isinstance(variable, ir.Local | ir.Global):
                return heap.Append(base, value, location=at)
            if not self.is_plus:
                return ir.Assign(variable, Builtin("augment", (variable, display([value])), ListType()), location=at)
            position = length_of(variable)
        else:
            position = ir.Int(stmt.slot) if isinstance(stmt, heap.SetField) else self.expression(stmt.position)
        index = simplify(build.add(position, build.ONE))
        if isinstance(variable, ir.Local | ir.Global):
            return ir.Assign(variable, Updated(variable, index, value), location=at)
        if isinstance(stmt, heap.SetField):
            return heap.SetField(base, stmt.slot, value, location=at)
        return heap.SetItem(base, index, value, location=at)

    def sort(self, stmt: heap.Sort) -> ir.Block:
        variable, base, at = self.unshared(stmt.vector), self.base(stmt.vector), stmt.location
        items, ordered = variable or Contents(base), ir.Local("sorted", ListType())
        work: ir.Block = [
            ir.Primitive("sort_down" if stmt.reverse else "sort_up", [items], [ordered], location=at),
            ir.Assign(variable, ordered, location=at)
            if isinstance(variable, ir.Local | ir.Global)
            else Refill(base, ordered, (ITEMS,), location=at),
        ]
        return [ir.If(build.compare(ir.Relation.GT, settled_length(items), build.ONE), work, [], location=at)]

    def splice(self, stmt: heap.Splice, variable: ir.Expr | None, base: ir.Expr) -> ir.Stmt:
        start, count, _, first, taken = map(self.expression, operands(stmt)[1:])
        middle = _run_of(self.unshared(stmt.source) or Contents(self.base(stmt.source)), first, taken)
        if isinstance(variable, ir.Local | ir.Global) and (draft := self.drafts.get(stmt)):
            is_first = stmt is draft.growth[0] and stmt in draft.body and not draft.site.values
            longer = middle if is_first else Builtin("augment", (variable, middle), ListType())
            return ir.Assign(variable, longer, location=stmt.location)
        if isinstance(variable, ir.Local | ir.Global):
            return ir.Assign(variable, spliced(variable, start, count, middle), location=stmt.location)
        return Replace(base, start, count, middle, location=stmt.location)
