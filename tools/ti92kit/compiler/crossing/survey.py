"""What must cross to a `@native` function and back: its arguments and result, and the globals and objects it uses."""

import enum
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any, Final

from ti92.picture import Picture
from ti92kit.compiler.graphs import strong_components
from ti92kit.compiler.stdlib import calculator
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.classes import HOLDERS, holders_of, is_library_class, python_class
from ti92kit.compiler.types.generated import is_named_tuple
from ti92kit.compiler.types.model import ITEMS, UNSET, Atom, Cell, Heap, Shaped, Static, Type, canonical, vague, without
from ti92kit.compiler.types.program import TypedProgram

_MOST_ARGUMENTS: Final = 3  # of an exception whose number of them varies
_DRAWS: Final = (calculator.random_int.__name__, calculator.random_float.__name__)
_OWN_RANDOM: Final = "use a `ti92.Random`, and pass it in"
_CHANGING: Final = ("append", "splice", "delete", "repeat", "sort_numbers")


class CannotCross(Exception):
    def __init__(self, what: str, hint: str) -> None:
        self.what = what
        self.hint = hint


@dataclass
class Failure:
    """An exception that may come back."""

    cls: type
    args: list[Type]
    fields: dict[str, Type]


@dataclass
class Use:
    """What some functions do to storage."""

    reads: set[Cell] = field(default_factory=set)
    writes: set[Cell] = field(default_factory=set)
    made: set[Heap] = field(default_factory=set)
    slots: dict[tree.Slot, None] = field(default_factory=dict)
    constants: dict[int, tree.Constant] = field(default_factory=dict)  # those that hold objects, by id
    deleted: list[str] = field(default_factory=list)  # globals
    primitives: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, instances: Iterable[tree.Instance]) -> "Use":
        use = cls()
        for stmt in (stmt for instance in instances for stmt in tree.statements(instance.body)):
            use._note(stmt)
        return use

    def _note(self, stmt: tree.Stmt) -> None:
        match stmt:
            case tree.Load(_, place):
                self.reads.update(self._cells(place))
            case tree.Store(place, value):
                self.writes.update(self._cells(place))
                if isinstance(place, tree.Slot) and value.type == (UNSET,):
                    self.deleted.append(place.name)
            case tree.New(result):
                self.made.update(atom.root for atom in result.type if isinstance(atom, Heap))
            case tree.Effect(name, is_primitive=True):
                self.primitives.add(name)
            case tree.Effect(name, args) if name in _CHANGING:
                self.writes.update(_cells_of(args[0], ITEMS))
        for value in tree.values(stmt):
            if isinstance(value, tree.Constant) and any(isinstance(atom, Heap | Shaped) for atom in value.type):
                self.constants[id(value.value)] = value

    def _cells(self, place: tree.Slot | tree.Field | tree.Item | tree.Yielded) -> list[Cell]:
        match place:
            case tree.Slot() if not isinstance(place.owner, tree.Instance):  # no generator crosses
                self.slots[place] = None
                return [place.cell]
            case tree.Field(owner, name):
                return _cells_of(owner, name)
            case tree.Item(vector):
                return _cells_of(vector, ITEMS)
        return []


def _cells_of(value: tree.Value, name: str) -> list[Cell]:
    return [atom.root.fields.setdefault(name, Cell()) for atom in value.type if isinstance(atom, Heap)]


def type_in(cell: Cell) -> Type:
    return vague(without(canonical(cell.type), UNSET))


def place_of(atom: Atom) -> str | None:
    """Of a function that the running program makes, and that captures nothing. Both halves know it by this."""
    return atom.value.texts.get(core.PLACE) if isinstance(atom, Static) and atom.cls is core.Definition else None


def goes_by_value(atom: Atom) -> bool:
    """Whether nothing is lost by sending a copy."""
    cls = python_class(atom)
    return not isinstance(atom, Heap) or issubclass(cls, enum.Enum | tuple | Picture)


class Survey:
    """`objects` are the types of the objects that cross, each with whether one may lie inside another."""

    def __init__(self, typed: TypedProgram, function: FunctionType, instance: tree.Instance, everywhere: Use) -> None:
        self.function = function
        self.instance = instance
        self.inference = typed.inference
        self.use = Use.of(each for group in strong_components([instance], lambda one: [*one.callees]) for each in group)
        self._everywhere = everywhere
        self.objects: dict[Heap, bool] = {}
        self.constants: list[tree.Constant] = []
        self.failures: list[Failure] = []

    def complete(self, awaited: Collection[type]) -> None:
        """`awaited` are the exceptions that it may raise for a `try` outside it."""
        definition = self.instance.definition
        if definition.is_generator:
            raise CannotCross("is a generator", "return a list instead")
        if not self.use.primitives.isdisjoint(_DRAWS):  # the routine's own generator would start afresh at each call
            raise CannotCross("uses the state of the module `random`", _OWN_RANDOM)
        if self.use.deleted:
            raise CannotCross(f"deletes the global `{self.use.deleted[0]}`", "set it to None")
        if any(each.passing in (core.Passing.STAR, core.Passing.DOUBLE_STAR) for each in definition.parameters):
            raise CannotCross("takes `*` or `**` parameters", "pass a list")
        for slot in self.use.slots:
            self.home_of(slot)
        for cell in (*self.instance.parameters, self.instance.result, *(slot.cell for slot in self.use.slots)):
            self._add(type_in(cell), is_inside=False, seen=set())
        self._add_failures(awaited)
        waiting = [*self.use.constants.values(), *self._held_by_members()]
        while shared := [constant for constant in waiting if self._is_shared(constant.type)]:
            self.constants += shared
            waiting = [constant for constant in waiting if constant not in shared]
            for constant in shared:
                self._add(canonical(constant.type), is_inside=False, seen=set())

    def _held_by_members(self) -> Iterator[tree.Constant]:
        """A member of an enum crosses as its number. Each half has its attributes as the build left them."""
        constants, used = self.inference.constants, self.use.reads | self.use.writes
        for member in [each for each in constants.everything() if isinstance(each.original, enum.Enum)]:
            cells = member.type[0].root.fields if isinstance(member.type[0], Heap) else {}
            for name in (name for name, cell in cells.items() if cell in used):
                if cells[name] in self._everywhere.writes:
                    what = f"uses `{name}` of a member of {type(member.original).__name__}, which the program changes"
                    raise CannotCross(what, "keep such values in a dict, by member")
                if name in member.fields:
                    yield tree.Constant(constants.type_of(member.fields[name]), member.fields[name])

    def _add_failures(self, awaited: Collection[type]) -> None:
        found: dict[tuple[type, int], Failure] = {}
        for atom in (atom for atom in canonical(self.inference.thrown.type) if atom.cls in awaited):
            cells = atom.fields if isinstance(atom, Heap) else {}
            fields = {name: type_in(cell) for name, cell in cells.items() if cell in self.use.writes and name != "args"}
            for args in _arguments_of(atom):
                if (known := found.get((atom.cls, len(args)))) is not None:
                    args = list(map(self.inference.lattice.join, known.args, args))
                found[atom.cls, len(args)] = Failure(atom.cls, args, fields)
        self.failures = list(found.values())
        for failure in self.failures:
            for kind in (*failure.args, *failure.fields.values()):
                self._add(kind, is_inside=False, seen=set())

    def home_of(self, slot: tree.Slot) -> ModuleType | type:
        modules = self.inference.catalogue.loaded.modules.values()
        home = next((module for module in modules if vars(module) is slot.owner), slot.owner)
        if isinstance(home, ModuleType | type):
            return home
        if isinstance(home, dict) and ".modules." in home.get("__name__", ""):
            module = home["__name__"].rpartition(".")[2]
            hint = _OWN_RANDOM if module == "random" else "call it outside, and pass the result"
            raise CannotCross(f"uses the state of the module `{module}`", hint)
        raise CannotCross(f"uses `{slot.name}`, a variable of an enclosing function", "make it a global, or a field")

    def cells(self, atom: Heap) -> dict[str, Cell]:
        """Where the object keeps what crosses of it: a container's items, or the fields that the function uses."""
        fields, cls = atom.root.fields, python_class(atom)
        if atom.is_vector:
            return {ITEMS: fields.setdefault(ITEMS, Cell())}
        if cls in (dict, set) or issubclass(cls, list):
            return {part: self.cells(held)[ITEMS] for part in HOLDERS for held in holders_of(atom, part)}
        if is_named_tuple(cls):
            return {name: fields[name] for name in cls._fields}  # type: ignore[attr-defined]
        if goes_by_value(atom):
            return {}
        used = self.use.reads | self.use.writes
        return {name: fields[name] for name in sorted(fields) if fields[name] in used}

    def is_changed(self, atom: Heap) -> bool:
        return not self.use.writes.isdisjoint(self.cells(atom).values())

    def _inner(self, atom: Atom) -> list[Type]:
        if isinstance(atom, Shaped):
            return list(atom.items)
        return [type_in(cell) for cell in self.cells(atom).values()] if isinstance(atom, Heap) else []

    def _add(self, kind: Type, is_inside: bool, seen: set[tuple[Atom, bool]]) -> None:
        places = [place for place in map(place_of, kind) if place]
        if len(set(places)) < len(places):
            raise CannotCross("shares functions that come from one `def` or `lambda`", "pass what differs as a value")
        for atom in kind:
            if (atom, is_inside) not in seen:
                seen.add((atom, is_inside))
                self._check(atom)
                if isinstance(atom, Heap) and not goes_by_value(atom):
                    self.objects[atom] = is_inside or self.objects.get(atom, False)
                for inner in self._inner(atom):
                    self._add(inner, is_inside or isinstance(atom, Heap), seen)

    def _check(self, atom: Atom) -> None:
        cls: Any = python_class(atom)
        if isinstance(atom, Heap | Shaped) and cls not in (list, tuple, dict, set):
            is_ours = isinstance(atom.cls, type) and not is_library_class(atom.cls)
            if not is_ours or not self._is_plain(cls):
                hint = "pass numbers, strings, tuples, lists, dicts, sets, enums and objects of plain classes"
                raise CannotCross(f"shares a {cls.__name__} with the rest of the program", hint)
        keys = self._inner(atom)[0] if cls in (dict, set) else ()
        if any(not goes_by_value(key) and _has_own_hash(key) for key in _parts(keys)):
            raise CannotCross(f"shares a {cls.__name__} whose keys are records", "use tuples for the keys")

    def _is_plain(self, cls: type) -> bool:
        if issubclass(cls, enum.Enum) or is_named_tuple(cls) or cls.__name__ == "BoundedList":
            return True
        bases = (base for base in cls.__mro__[:-1] if base.__module__ not in ("abc", "typing"))
        return all(map(self.inference.classes.is_compiled, bases))

    def _is_shared(self, kind: Type) -> bool:
        """Whether the routine cannot have a copy of its own: it may change, or be told from one that crosses."""
        pending, seen = list(canonical(kind)), set()
        while pending:
            atom = pending.pop()
            if isinstance(atom, Heap) and atom not in seen and not goes_by_value(atom):
                if atom in self.objects or not self._everywhere.writes.isdisjoint(self.cells(atom).values()):
                    return True
            if atom not in seen:
                seen.add(atom)
                pending += (each for inner in self._inner(atom) for each in inner)
        return False


def _arguments_of(error: Atom) -> Iterator[list[Type]]:
    """The types of its `args`, for each length that they may have."""
    for args in type_in(error.fields["args"]) if isinstance(error, Heap) else (error,):
        if isinstance(args, Shaped):
            yield [vague(item) for item in args.items]
        elif isinstance(args, Heap):
            items = type_in(args.fields.setdefault(ITEMS, Cell()))
            yield from ([items] * count for count in range(_MOST_ARGUMENTS + 1))


def _has_own_hash(atom: Atom) -> bool:
    return any("__hash__" in vars(base) for base in python_class(atom).__mro__[:-1])


def _parts(kind: Type) -> Iterator[Atom]:
    for atom in kind:
        yield atom
        for item in atom.items if isinstance(atom, Shaped) else ():
            yield from _parts(item)
