"""Take fields off the heap: those that are constant, those that nothing reads, and those of a solitary record.

game = record(7, 0, name)            @turn = 0
game.1 = game.1 + game.0      =>     @turn = @turn + 7
show(game.1)                         show(@turn)
"""

from collections import defaultdict

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, size
from ti92kit.compiler.analysis.points_to import PointsTo, members
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of, widest
from ti92kit.compiler.ir.walk import edit_blocks, expressions, map_operands, operands, replace_operands
from ti92kit.compiler.optimise.algebra import simplify

_LARGEST_COPIED = 8
_BLANKS: dict[type, ir.Value] = {ir.StrType: b"", ir.HeapType: None, ir.BoolType: False}


def lift_fields(context: Context) -> None:
    points_to = PointsTo(context)
    if points_to.is_complete and points_to.bits:
        _Lifter(context, points_to).run()


def _blank(kind: ir.Type) -> ir.Value:
    return _BLANKS.get(type(kind), 0)


class _Lifter:
    def __init__(self, context: Context, points_to: PointsTo) -> None:
        self.context = context
        self.points_to = points_to
        self.first_values = {
            (bit, slot): value
            for site, bit in points_to.bits.items()
            if isinstance(site, heap.NewRecord)
            for slot, value in zip(points_to.slots(site), site.values, strict=True)
        }
        # Each of these is a mask of sites, by slot.
        self.written: dict[int, int] = defaultdict(int)
        self.read: dict[int, int] = defaultdict(int)
        self.shared: dict[int, int] = defaultdict(int)  # some access may reach another site's record too
        self.kept: dict[int, int] = defaultdict(int)  # some access stays
        self.variables: dict[tuple[int, int, ir.Type], ir.Global] = {}

    def run(self) -> None:
        of, statements = self.points_to.of, list(self.context.everything())
        stores = [(of(stmt.record), stmt.slot) for _, stmt in statements if isinstance(stmt, heap.SetField)]
        for sites, slot in stores:
            self.written[slot] |= sites
        fields = (expr for _, stmt in statements for expr in expressions(stmt) if isinstance(expr, heap.Field))
        loads = [(of(field.record), field.slot) for field in fields if not self.constant(field)]
        for sites, slot in loads:
            self.read[slot] |= sites
        accesses = loads + [(sites, slot) for sites, slot in stores if sites & self.read[slot]]
        for sites, slot in accesses:
            self.shared[slot] |= sites if sites.bit_count() > 1 else 0
        for sites, slot in accesses:
            self.kept[slot] |= 0 if self.is_lifted(sites, slot) else sites
        for function in self.context.program.functions:
            if edit_blocks(function.body, self.statement):
                self.context.untidy.add(function)
        self.context.program.globals += self.variables.values()
        self.context.survey()

    def constant(self, field: heap.Field) -> ir.Expr | None:
        sites = self.points_to.of(field.record)
        if sites & self.written[field.slot]:
            return None
        values = [self.first_values.get((bit, field.slot)) for bit in members(sites)]
        value = values[0] if values else None
        if not isinstance(value, CONSTANTS) or widest(type_of(value)) != widest(field.type):
            return None
        return value if size(value) <= _LARGEST_COPIED and all(other == value for other in values) else None

    def is_lifted(self, sites: int, slot: int) -> bool:
        return bool(sites & self.read[slot] & ~self.shared[slot] & self.points_to.solitary)

    def variable(self, bit: int, slot: int, kind: ir.Type) -> ir.Global:
        key = bit, slot, widest(kind)
        if key not in self.variables:
            name = f"{self.points_to.sites[bit].target.name}.{slot}"
            self.variables[key] = ir.Global(name, widest(kind), _blank(kind))
        return self.variables[key]

    def expression(self, expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, heap.Field):
            if value := self.constant(expr):
                return value
            if self.is_lifted(sites := self.points_to.of(expr.record), expr.slot):
                return self.variable(sites, expr.slot, expr.type)
        new = map_operands(expr, self.expression)
        return new if new is expr else simplify(new)

    def statement(self, stmt: ir.Stmt) -> ir.Block | None:
        sites = self.points_to.of(stmt.record) if isinstance(stmt, heap.SetField) else 0
        before = operands(stmt)
        replace_operands(stmt, self.expression)
        if isinstance(stmt, heap.NewRecord):
            return self.new_record(stmt)
        if isinstance(stmt, heap.SetField):
            if not sites & self.read[stmt.slot]:
                return []
            if self.is_lifted(sites, stmt.slot):
                variable = self.variable(sites, stmt.slot, type_of(stmt.value))
                return [ir.Assign(variable, stmt.value, location=stmt.location)]
        return [stmt] if any(old is not new for old, new in zip(before, operands(stmt), strict=True)) else None

    def new_record(self, site: heap.NewRecord) -> ir.Block:
        """The values may read the record that this one replaces, so all are computed before any is stored."""
        bit, at = self.points_to.bits[site], site.location
        computed: ir.Block = []
        stored: ir.Block = []
        values: list[ir.Expr] = []
        needed = 0
        for slot, value in zip(self.points_to.slots(site), site.values, strict=True):
            kind = type_of(value)
            if self.is_lifted(bit, slot):
                variable = self.variable(bit, slot, kind)
                computed.append(ir.Assign(copy := ir.Local(variable.name, variable.type), value, location=at))
                stored.append(ir.Assign(variable, copy, location=at))
            if bit & self.kept[slot]:
                needed = len(values) + 1
            values.append(value if bit & self.kept[slot] else build.constant(_blank(kind), kind))
        site.values = values[:needed] or [build.ZERO]
        return [*computed, site, *stored]
