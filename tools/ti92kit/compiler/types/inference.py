"""The state of the whole inference: which versions of each function exist, and the globals' cells."""

import builtins
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from types import CellType
from typing import Any, Final

from ti92.errors import Diagnostic, SourceError
from ti92kit.compiler.graphs import strong_components
from ti92kit.compiler.plain_names import PLAIN_NAME, with_plain_names
from ti92kit.compiler.source.loader import LoadedProgram
from ti92kit.compiler.types import core
from ti92kit.compiler.types.catalogue import Catalogue
from ti92kit.compiler.types.classes import Classes, is_slot
from ti92kit.compiler.types.constants import Constants
from ti92kit.compiler.types.model import TRUE, UNSET, Cell, Heap, Keywords, Lattice, Shaped, Type, canonical, vague
from ti92kit.compiler.types.signs import Signs
from ti92kit.compiler.types.tree import Instance, Slot, heap_atoms

_SMALL: Final = 70  # nodes of source; a larger function of the program's has one version, whatever it is given
_MOST_FOR_A_CALL: Final = 12  # versions that one call may ask for as its types grow, before it gets a catch-all
_WALKS, _WALKS_FOR_A_LINE = 50_000, 100
_DEEPEST_NESTING: Final = 10  # versions of a library function that may call each other, as for lists of lists


class Inference:
    def __init__(
        self, loaded: LoadedProgram, target: str, walk: Callable[["Inference", Instance], None], is_basic: bool = True
    ) -> None:
        self.target = target
        self.is_basic = is_basic and target.startswith("ti92")
        self.catalogue = Catalogue(loaded, has_routines=target == "ti92plus")
        self.lattice = Lattice()
        self.classes = Classes(self.catalogue)
        self.constants = Constants(self.lattice, self.classes, self.catalogue, self.is_basic)
        self.thrown = Cell()  # every exception that is raised anywhere
        self.saved = Cell()  # every value that `store` is given
        self.loaded_cells: dict[Cell, None] = {}  # of the containers that it fills
        self.tokens: dict[Hashable, Any] = {}  # objects of the build that the walk makes, one for each key
        self.passed_hints: dict[core.Variable, tuple[Cell, Any]] = {}  # of parameters, each with its readers
        self.signs: Signs | None = None
        self._printers = Cell()  # read by what depends on the signs
        self._identities: defaultdict[core.Definition, Cell] = defaultdict(Cell)  # each has a type once it is needed
        self._unseen: dict[Instance, Heap] = {}  # the list that each takes its callees to leave alone
        self._seen_through: set[Instance] = set()  # those for which that has proved wrong
        self._walk = walk
        self._walks_left = _WALKS + _WALKS_FOR_A_LINE * sum(len(source.lines) for source in loaded.sources.values())
        self._instances: dict[Hashable, Instance] = {}
        self._slots: dict[tuple[int, str], Slot] = {}
        self._class_variables: set[str] = set()
        self._class_variables_cell = Cell()

    def solve(self, roots: list[Instance]) -> list[Instance]:
        """Walk until nothing changes. Returns the instances that the roots reach, callers first."""
        while True:
            reached = dict.fromkeys(roots)
            pending, is_settled = list(roots), True
            while pending:
                instance = pending.pop()
                is_settled &= not instance.is_stale
                self.refresh(instance)
                fresh = [callee for callee in instance.callees if callee not in reached]
                reached.update(dict.fromkeys(fresh))
                pending += reversed(fresh)
            if not self.constants.fill_dicts() and is_settled and not self._find_seen_lists(reached):
                return list(reached)

    def spend(self, instance: Instance) -> None:
        """Count one walk of a function or a loop, so that types which grow without end are an error and not a hang."""
        self._walks_left -= 1
        if self._walks_left < 0:
            while instance.definition.is_library and instance.parent:
                instance = instance.parent
            hint = "give each list, field and result fewer kinds of value"
            raise SourceError(
                [Diagnostic(instance.definition.at, "the types here keep growing, and do not settle", hint)]
            )

    def signs_for(self, reader: Instance) -> Signs | None:
        self._printers.read(reader)
        return self.signs

    def borrow(self, signs: Signs) -> None:
        self.signs = signs
        self._printers.disturb()

    def has_identity(self, definition: core.Definition, reader: Instance) -> bool:
        """An inner function that captures nothing is no object, unless the program could tell."""
        return bool(self._identities[definition].read(reader))

    def give_identity(self, definition: core.Definition) -> None:
        self.lattice.grow(self._identities[definition], (TRUE,))

    def is_seen_by_callees(self, items: Heap, caller: Instance) -> bool:
        """No, until the settled types show otherwise."""
        self._unseen[caller] = items
        return caller in self._seen_through

    def _find_seen_lists(self, reached: Collection[Instance]) -> bool:
        asking = (caller for caller in self._unseen if caller in reached and caller not in self._seen_through)
        mistaken = [caller for caller in asking if _callees_use(caller, self._unseen[caller].root)]
        for caller in mistaken:
            caller.is_stale = True
        self._seen_through.update(mistaken)
        return bool(mistaken)

    def refresh(self, instance: Instance) -> None:
        while instance.is_stale and not instance.is_open:
            instance.is_stale, instance.is_open = False, True
            self.spend(instance)
            self._walk(self, instance)
            instance.is_open = False

    def instance(
        self, definition: core.Definition, arguments: list[Type], caller: Instance | None, site: Hashable, is_own: bool
    ) -> Instance:
        """The version for these arguments. With `is_own`, no other call shares it."""
        if not definition.is_library:
            arguments = [vague(kind) for kind in arguments]
        key = self._key(definition, arguments, caller, site, is_own)
        found = self._instances.get(key)
        if found is None:
            found = self._instances[key] = Instance(definition, [Cell() for _ in arguments], caller)
            found.first_call = getattr(site, "at", None)
            if definition.is_generator:
                found.generator = self.lattice.heap(found)
        found.key = found.key or key
        for cell, kind in zip(found.parameters, arguments, strict=True):
            self.lattice.grow(cell, kind)
        self.refresh(found)
        return found

    def _key(
        self, definition: core.Definition, arguments: list[Type], caller: Instance | None, site: Hashable, is_own: bool
    ) -> Hashable:
        # A tuple of `*args` keeps its length, and `**kwargs` its names, even where all else is merged.
        gathered = zip(definition.parameters, arguments[bool(definition.closure) :], strict=True)
        outline = tuple(_outline(kind) for parameter, kind in gathered if parameter.passing in _GATHERING)
        if not definition.is_library and definition.size > _SMALL:
            return definition, outline
        exact = (definition, outline, tuple(map(canonical, arguments)), (caller, site) if is_own else None)
        if exact in self._instances or caller is None:
            return exact
        namesakes = []
        ancestor: Instance | None = caller
        while ancestor:
            namesakes += [ancestor] if ancestor.definition is definition else []
            ancestor = ancestor.parent
        if len(namesakes) >= (_DEEPEST_NESTING if definition.is_library else 1):
            if same := next((each for each in namesakes if each.key[1] == outline), None):
                return tuple(same.key)
        asked = caller.sites[site, definition] = caller.sites.get((site, definition), 0) + 1
        return exact if asked <= _MOST_FOR_A_CALL else (definition, outline, caller, site)

    def slot(self, owner: Any, name: str) -> Slot:
        """`owner` is a module's dictionary, a closure's cell or a class; or for a mailbox, a generator function."""
        key = id(owner), name
        if key not in self._slots:
            initial = self._initial(owner, name)
            slot = self._slots[key] = Slot(owner, name, Cell(), initial)
            slot.hint = self.catalogue.global_hint(owner, name) if isinstance(owner, dict) else None
            if initial:
                self.lattice.grow(slot.cell, self.constants.type_of(initial[0]))
            elif not (isinstance(owner, dict) and self.catalogue.is_set_before_use(owner, name)):
                self.lattice.grow(slot.cell, (UNSET,))
        return self._slots[key]

    def note_class_variable(self, name: str) -> None:
        self._class_variables.add(name)
        self._class_variables_cell.disturb()

    def class_variables(self, reader: Instance) -> list[str]:
        """The names that the program assigns on any class. The reader is walked again if there are more."""
        self._class_variables_cell.read(reader)
        return sorted(self._class_variables)

    def _initial(self, owner: Any, name: str) -> list[Any]:
        if isinstance(owner, Instance):
            return [None]
        if isinstance(owner, CellType):
            try:
                return [owner.cell_contents]
            except ValueError:
                return []
        if isinstance(owner, type) and name == "__module__" and owner.__module__ in sys.modules:
            return self._initial(vars(sys.modules[owner.__module__]), "__name__")
        if isinstance(owner, type):
            return [vars(owner)[name]] if name in vars(owner) and not is_slot(owner, name) else []
        if owner is vars(sys) and name in ("argv", "stdin", "stdout", "stderr"):  # the toolchain's own may be anything
            return [self.catalogue.loaded.argv if name == "argv" else getattr(sys, f"__{name}__")]
        if name == "__name__":
            return [owner.get(PLAIN_NAME) or with_plain_names(owner[name])]
        places = (owner, vars(builtins)) if "__builtins__" in owner else (owner,)  # a function's attributes have none
        return next(([place[name]] for place in places if name in place), [])


_GATHERING: Final = (core.Passing.STAR, core.Passing.DOUBLE_STAR)


def _outline(kind: Type) -> Hashable:
    return tuple(
        atom.kind for atom in kind if isinstance(atom, Shaped) and (atom.cls is tuple or isinstance(atom.cls, Keywords))
    )


def _callees_use(caller: Instance, wanted: Heap) -> bool:
    return any(
        wanted in heap_atoms(instance.body)
        for group in strong_components([caller], lambda instance: list(instance.callees))
        for instance in group
        if instance.definition.at.file != caller.definition.at.file
    )
