"""What the functions of one program share while they are built."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, Final

from ti92.errors import Diagnostic
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.irbuild.callbacks import shortened_by_callbacks
from ti92kit.compiler.irbuild.data import Data
from ti92kit.compiler.irbuild.handlers import Classes, Handlers
from ti92kit.compiler.irbuild.layout import TAG, Key, Layouts, ir_type
from ti92kit.compiler.irbuild.members import members_by_value
from ti92kit.compiler.irbuild.nesting import busy_instances
from ti92kit.compiler.irbuild.places import Places
from ti92kit.compiler.lower.fusion import Generator
from ti92kit.compiler.stdlib import failures, promises
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.model import canonical
from ti92kit.compiler.types.program import TypedProgram
from ti92kit.compiler.types.tree import Instance

_INITIAL: Final[dict[type, ir.Value]] = {ir.StrType: b"", ir.BoolType: False, ir.HeapType: None}
_CHECKS: Final[list[Any]] = [  # where the program stops in one of these, an unchecked build need not
    failures.overflowed,
    failures.divided_by_zero,
    failures.float_divided_by_zero,
    failures.number_divided_by_zero,
    failures.floor_divided_by_zero,
    failures.modulo_zero,
    failures.check_range,
    promises.in_range,
    promises.no_longer_than,
]


class Unit:
    def __init__(self, typed: TypedProgram, checked: bool) -> None:
        inference = typed.inference
        self.typed = typed
        self.checked = checked
        self.checks = set() if checked else set(map(inference.catalogue.definition, _CHECKS))
        self.is_native = not inference.is_basic
        everything = [stmt for instance in typed.instances for stmt in tree.statements(instance.body)]
        places = [stmt.place for stmt in everything if isinstance(stmt, tree.Load)]
        read_cells = {place.owner.type[0].root.fields[place.name] for place in places if isinstance(place, tree.Field)}  # type: ignore[union-attr]
        self.read_slots = dict.fromkeys(place for place in places if isinstance(place, tree.Slot))
        self.reports = {stmt.value.type[0].kind: stmt.report for stmt in everything if isinstance(stmt, tree.Raise)}
        self.thrown = tuple(atom for atom in canonical(inference.thrown.type) if atom.kind in self.reports)
        self.layouts = Layouts(self.is_native, read_cells, members_by_value(inference.constants, everything))
        self.data = Data(inference.constants, self.layouts, self.is_native, inference.signs)
        self.handlers = Handlers(typed.main)
        self.busy = busy_instances(typed) if self.is_native else set()
        self.guarded = shortened_by_callbacks(typed) if checked else set()
        self.problems: list[Diagnostic] = []
        self.unbuilt: deque[Callable[[], None]] = deque()
        self.generators: dict[ir.Function, Generator] = {}  # by the function that starts each
        self.weights: dict[Instance, int] = {}
        self.slots: dict[tuple[tree.Slot | None, Key], ir.Global] = {}  # None stands for the exception in flight
        self._mixed: dict[Instance, dict[core.Variable, frozenset[Key]]] = {}
        self._functions: dict[Hashable, ir.Function] = {}
        files = {typed.main.definition.at.file, *(stmt.at.file for stmt in everything)}
        self.places = Places([each for each in inference.catalogue.loaded.sources.values() if each.name in files])
        self.line = self.places.line

    def storage(self, slot: tree.Slot | None, key: Key) -> ir.Global:
        if (slot, key) not in self.slots:
            kind = ir_type(key)
            name = slot.name if slot else "error"
            self.slots[slot, key] = ir.Global(name + "_tag" * (key == TAG), kind, _INITIAL.get(type(kind), 0))
        return self.slots[slot, key]

    def function(
        self, key: Hashable, declare: Callable[[], ir.Function], define: Callable[[ir.Function], None]
    ) -> ir.Function:
        """The function for this key. A new one gets its body later."""
        if key not in self._functions:
            made = self._functions[key] = declare()
            self.unbuilt.append(lambda: define(made))
        return self._functions[key]

    def mixed_variables(self, instance: Instance) -> dict[core.Variable, frozenset[Key]]:
        """Those that hold an int or a float at one time, in TI-BASIC, each with the places where it does."""
        if instance not in self._mixed:
            found = self._mixed[instance] = {}
            values = (each for stmt in tree.statements(instance.body) for each in tree.values(stmt))
            reads = [] if self.is_native else [(v.variable, v.type) for v in values if isinstance(v, tree.Read)]
            parameters = zip(instance.variables, (cell.type for cell in instance.parameters), strict=True)
            for variable, kind in (*parameters, *reads):
                if places := self.layouts.mixed_places(kind):
                    found[variable] = places.union(found.get(variable, ()))
        return self._mixed[instance]

    def escaping(self, callee: Instance, awaited: Classes) -> Classes:
        return self.handlers.escaping(callee, awaited)
