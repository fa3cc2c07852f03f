"""How long each list can be, and so how much storage it needs."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from typing import Final

from ti92kit.compiler.frontend import kinds
from ti92kit.compiler.frontend.memory.graph import NULL, Node, Nodes
from ti92kit.compiler.frontend.memory.points_to import PointsTo
from ti92kit.compiler.frontend.objects import MAX_ITEMS, Capacity, Cell, Length, Make, Noted, Purpose, Put, Resize, Slot
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.ir import intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import bounds, type_of

_MAX_ROUNDS: Final = 40
_EMPTY: Final = ir.IntType(0, 0)


@dataclass(frozen=True)
class Extent:
    length: ir.IntType
    capacity: ir.IntType  # a fixed list's is its length
    fixed: bool  # whether some list here cannot be resized
    bounded: bool  # whether some can

    def join(self, other: "Extent") -> "Extent":
        return Extent(
            intervals.join(self.length, other.length),
            intervals.join(self.capacity, other.capacity),
            self.fixed or other.fixed,
            self.bounded or other.bounded,
        )


def _extent(size: ir.IntType, bounded: bool) -> Extent:
    return Extent(ir.IntType(0, size.high) if bounded else size, size, not bounded, bounded)


class _NotYet(Exception):
    """The size depends on a list whose own size has not been found."""


class Extents:
    def __init__(self, analysis: PointsTo) -> None:
        self._analysis = analysis
        self._found: dict[Node, Extent] = {}
        self._definitions: dict[ir.Expr | Slot, list[ir.Expr]] = defaultdict(list)
        self._bounds: dict[ir.Expr | Slot, ir.IntType | None] = {}
        self.problems: list[Rejected] = []
        self.assumed: dict[ir.Expr | Slot, ir.IntType] = {}  # of the variables and fields that sizes depend on
        self._collect_definitions()
        self._solve([node for node in analysis.graph.nodes if isinstance(node.kind, kinds.ListKind)])
        self._check_resizing()

    def of(self, nodes: Nodes | list[Node]) -> Extent:
        known = [self._found[node] for node in nodes if node in self._found]
        return reduce(Extent.join, known) if known else Extent(_EMPTY, _EMPTY, False, False)

    def _collect_definitions(self) -> None:
        outline = self._analysis.outline
        for stmt in outline.places:
            match stmt:
                case ir.Assign(target, value) | Put(slot=target, value=value):
                    self._definitions[target].append(value)
                case ir.For(counter, start, stop):
                    self._definitions[counter] += [start, stop]
                case ir.Call(callee, args, results):
                    for parameter, argument in zip(callee.parameters, args, strict=True):
                        self._definitions[parameter].append(argument)
                    for inner in outline.statements[callee] if results else ():
                        for result, value in zip(results, getattr(inner, "values", ()), strict=False):
                            self._definitions[result].append(value)

    def _solve(self, lists: list[Node]) -> None:
        for _ in range(_MAX_ROUNDS + len(lists)):
            self._bounds.clear()
            growing = [node for node in lists if self._update(node)]
            too_long = [node for node in growing if node.site and self._found[node].capacity.high > MAX_ITEMS]
            if too_long or not growing:
                break
        hint = "give it a constant length, declare the number as u8, or use `bounded(n)`; the limit is 32,767"
        for node in too_long or [node for node in growing if node.site][:1]:
            self.problems.append(Rejected("this list has no small enough limit to its length", hint, node.location))

    def _update(self, node: Node) -> bool:
        parts = [self._found[source] for source in (node, *node.sources) if source in self._found]
        for static in node.members if node not in self._found else ():
            size = static.length if static.capacity is None else static.capacity
            parts.append(_extent(ir.IntType(size, size), static.capacity is not None))
        if isinstance(made := self._analysis.creations.get(node), Make):
            try:
                parts.append(self._made(made))
            except _NotYet:
                self._bounds.clear()
        if not parts or (extent := reduce(Extent.join, parts)) == self._found.get(node):
            return False
        self._found[node] = extent
        return True

    def _made(self, make: Make) -> Extent:
        if make.site.copy_of is not None:
            return self._of_list(make.site.copy_of)
        sizes = [intervals.clamp(self._bound(count), ir.IntType(0, ir.INT.high)) for count in make.site.room]
        size = reduce(lambda a, b: intervals.binary(ir.Op.MUL, a, b), sizes)
        if make.site.room != [make.length]:
            size = ir.IntType(0, size.high)
        return _extent(size, make.site.bounded)

    def _of_list(self, ref: ir.Expr) -> Extent:
        nodes = self._analysis.of(ref, self._analysis.anywhere) - {NULL}
        if nodes and not any(node in self._found for node in nodes):
            raise _NotYet
        return self.of(nodes)

    def _bound(self, expr: ir.Expr) -> ir.IntType:
        """A range for a size, from every value that the program gives to the variables in it."""
        match expr:
            case Length(ref):
                return self._of_list(ref).length
            case Capacity(ref):
                return self._of_list(ref).capacity
            case ir.Binary(op, left, right, wraps):
                return intervals.binary(op, self._bound(left), self._bound(right), wraps)
            case ir.Select(_, if_true, if_false):
                return intervals.join(self._bound(if_true), self._bound(if_false))
            case Noted(value) | ir.Within(value):
                return self._bound(value)
            case ir.Local() | ir.Global() if isinstance(expr.type, ir.IntType):
                first = [ir.Int(expr.initial)] if isinstance(expr, ir.Global) and isinstance(expr.initial, int) else []
                return self._bound_of_values(expr, expr.type, [*first])
            case Cell(slot=slot) if slot.name != "item":
                statics = (static for node in self._analysis.graph.nodes for static in node.members)
                return self._bound_of_values(slot, bounds(expr), [c for s in statics for c in s.cells.get(slot, ())])
        return bounds(expr)

    def _bound_of_values(self, holder: ir.Expr | Slot, declared: ir.IntType, first: list[ir.Expr]) -> ir.IntType:
        if holder not in self._bounds:
            self._bounds[holder] = None  # a variable that depends on itself gets its declared range
            values = [v for v in first + self._definitions.get(holder, []) if isinstance(type_of(v), ir.IntType)]
            found = reduce(intervals.join, map(self._bound, values)) if values else declared
            self._bounds[holder] = self.assumed[holder] = intervals.clamp(found, declared)
        return self._bounds[holder] or declared

    def _keeps_length(self, resize: Resize, nodes: Nodes) -> bool:
        """Whether the lists can have only one length, and are given that, as by `row[:] = other_row`."""
        length = self.of(nodes).length
        try:
            return length.low == length.high and self._bound(resize.length) == length
        except _NotYet:
            self._bounds.clear()
            return False

    def _check_resizing(self) -> None:
        for stmt in self._analysis.outline.places:
            if isinstance(stmt, Resize) and stmt.purpose is not Purpose.FILL and not stmt.only_if_bounded:
                nodes = self._analysis.at(stmt, stmt.ref)
                fixed = next((node for node in nodes if self.of([node]).fixed), None)
                if fixed and not self._keeps_length(stmt, nodes):
                    hint = f"make `{fixed.name}` an empty `bounded(n)` from ti92, and `extend` it with its first items"
                    if self.of(nodes).bounded:
                        hint = (
                            "somewhere it is given a comprehension or another fixed list; to drop items in place, "
                            "write `items[:] = [item for item in items if ...]`"
                        )
                    self.problems.append(Rejected("the length of this list is fixed", hint, stmt.location))
