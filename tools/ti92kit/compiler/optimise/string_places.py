"""The places that hold strings and what flows into them, for the passes that hold some strings as numbers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.families import Families, Family, copies
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import operands, replace_operands
from ti92kit.compiler.optimise.holders import Holder, held_type
from ti92kit.compiler.optimise.placement.storage import Unwritten


class Slot(NamedTuple):
    """The strings in one slot of a family's records or items."""

    owner: Family
    number: int


Place = Holder | Slot


class StringPlaces:
    def __init__(self, context: Context) -> None:
        program, main = context.program, context.program.main
        self.context = context
        self.fixed: set[Place] = {*context.pinned, *main.parameters, *((main, n) for n in range(len(main.results)))}
        families = Families(context) if program.heap else None
        self._families = families if families and families.is_complete else None
        self._receivers = {stmt: self._receivers_of(stmt, function) for function, stmt in context.everything()}

    def _receivers_of(self, stmt: ir.Stmt, function: ir.Function) -> list[Place | None]:
        """Where each of the statement's operands is put, if it is a string."""
        found: list[Place | None] = [holder if _holds_text(holder) else None for holder, _ in copies(function, stmt)]
        for owner, slot, value in self._families.writes(stmt) if self._families else ():
            found.append(Slot(owner.root, slot) if isinstance(type_of(value), ir.StrType) else None)
        return [*[None] * (len(operands(stmt)) - len(found)), *found]

    def read_by(self, expr: ir.Expr) -> Place | None:
        if isinstance(expr, heap.Field | heap.Item):
            owner = self._families.owner(expr) if self._families and isinstance(expr.type, ir.StrType) else None
            return Slot(owner.root, expr.slot) if owner else None
        return expr.column if isinstance(expr, ir.Load) else expr if isinstance(expr, ir.Local | ir.Global) else None

    def sources(self, text: ir.Expr) -> Iterator[Place | ir.Expr]:
        """The places that it may be read from, and its other alternatives as they stand."""
        if isinstance(text, ir.Select):
            yield from self.sources(text.if_true)
            yield from self.sources(text.if_false)
        else:
            yield self.read_by(text) or text

    def flows(self) -> dict[Place, list[Place | ir.Expr]]:
        """The sources of each place. What a primitive gives makes its place `fixed`."""
        program = self.context.program
        flows: dict[Place, list[Place | ir.Expr]] = {}
        stored: list[ir.Global | ir.Column] = [column for table in program.tables for column in table.columns]
        for holder in stored + program.globals:
            if _holds_text(holder):
                firsts = holder.initial if isinstance(holder, ir.Column) else [holder.initial]
                flows[holder] = [ir.Str(v) for v in firsts if isinstance(v, bytes) and not isinstance(v, Unwritten)]
        for stmt, receivers in self._receivers.items():
            for place, value in zip(receivers, operands(stmt), strict=True):
                if place:
                    flows.setdefault(place, []).extend(self.sources(value))
            if isinstance(stmt, ir.Primitive):
                self.fixed.update(stmt.results)
            elif isinstance(stmt, ir.Call):
                for position, local in enumerate(stmt.results):
                    if _holds_text(local):
                        flows.setdefault((stmt.function, position), [])
                        flows.setdefault(local, []).append((stmt.function, position))
        return flows

    def received(self, stmt: ir.Stmt) -> Iterator[tuple[Place | None, ir.Expr]]:
        return zip(self._receivers[stmt], operands(stmt), strict=True)

    def rewrite(self, change: Callable[[Place | None, ir.Expr], ir.Expr]) -> None:
        """Replace each operand of each statement. `change` is told where it is put."""
        for function, stmt in self.context.everything():
            changed = [change(place, old) for place, old in self.received(stmt)]
            if any(new is not old for new, old in zip(changed, operands(stmt), strict=True)):
                self.context.untidy.add(function)
                following = iter(changed)
                replace_operands(stmt, lambda _: next(following))  # noqa: B023


def _holds_text(holder: Holder) -> bool:
    return isinstance(held_type(holder), ir.StrType)


def as_number(read: ir.Expr, kind: ir.IntType) -> ir.Expr:
    """A read of a place that now holds a number."""
    return replace(read, type=kind) if isinstance(read, heap.Field | heap.Item) else build.within(read, kind)
