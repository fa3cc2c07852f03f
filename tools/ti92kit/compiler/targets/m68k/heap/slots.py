"""The cells of objects on the heap. Families tell which accesses can meet, and which numbers need only a word."""

from collections import defaultdict
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.families import Families, Family
from ti92kit.compiler.analysis.goal import Goal
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import expressions
from ti92kit.compiler.targets.m68k.heap.support import MOST_SLOTS, SLOT
from ti92kit.compiler.targets.m68k.ssa.graph import Cell, bounds_of, fit, heap_cell

LENGTHS: Final = ir.IntType(0, MOST_SLOTS)
Access = heap.Field | heap.Item | heap.SetField | heap.SetItem | heap.Append
_NUMBERS: Final = (ir.IntType, ir.BoolType)
_ADDRESSES: Final = (ir.StrType, ir.HeapType, ir.RefType)


class Slots:
    """A number that every read takes to fit a word is read and changed in its slot's second word alone."""

    def __init__(self, program: ir.Program) -> None:
        context = Context(program, Goal.NATIVE)
        families = Families(context)
        self._families = families if families.is_complete else None
        self._cells: dict[tuple[object, ...], Cell] = {}
        self._wide: set[tuple[Family | None, int]] = set()
        self._item_widths: dict[Family | None, set[int]] = defaultdict(set)
        self._with_addresses: set[Family] = set()
        for _, stmt in context.everything():
            if isinstance(stmt, heap.NewVector):
                self._item_widths[self._family(stmt.target)].add(stmt.width)
            for owner, _, value in self._families.writes(stmt) if self._families else ():
                self._with_addresses.update([owner] * isinstance(type_of(value), ir.StrType | ir.HeapType))
            for expr in expressions(stmt):
                if isinstance(expr, heap.Field | heap.Item) and isinstance(expr.type, ir.IntType):
                    self._wide.update([(self._owner(expr), expr.slot)] * (fit(*bounds_of(expr.type)) > 2))

    def _family(self, reference: ir.Expr) -> Family | None:
        return self._families.of(reference) if self._families else None

    def _owner(self, access: Access) -> Family | None:
        return self._families.owner(access) if self._families else None

    def _cell(self, family: Family | None, name: str, kind: ir.Type, size: int) -> Cell:
        if (key := (family, name, kind, size)) not in self._cells:
            self._cells[key] = cell = heap_cell(name, kind, size, is_indexed=name == "item")
            cell.overlaid = self._cells.setdefault((family, name), cell)
        return self._cells[key]

    def item_width(self, vector: ir.Expr) -> int:
        """In slots, or 0 if that is not known."""
        widths = self._item_widths[family] if (family := self._family(vector)) else ()
        return max(widths) if len(widths) == 1 else 0

    def holds_addresses(self, vector: ir.Expr) -> bool:
        family = self._family(vector)
        return not family or family.items in self._with_addresses

    def start(self, vector: ir.Expr) -> Cell:
        return self._cell(self._family(vector), "slots", ir.HEAP, SLOT)

    def length(self, vector: ir.Expr) -> Cell:
        cell = self._cell(self._family(vector), "length", LENGTHS, 2)
        cell.grows_with = self.start(vector), self.capacity(vector)
        return cell

    def capacity(self, vector: ir.Expr) -> Cell:
        return self._cell(self._family(vector), "capacity", LENGTHS, 2)

    def accessed(self, access: Access, kind: type, word: int = 0, is_new: bool = False) -> Cell:
        """`word` counts the halves of a float. A new slot is written whole, lest what it held look like an address."""
        owner = self._owner(access)
        name = f"field {access.slot + word}" if isinstance(access, heap.Field | heap.SetField) else "item"
        is_narrow = bool(owner) and kind in _NUMBERS and (owner, access.slot) not in self._wide and not is_new
        return self._cell(owner, name, ir.HEAP if kind in _ADDRESSES else ir.INT, 2 if is_narrow else SLOT)
