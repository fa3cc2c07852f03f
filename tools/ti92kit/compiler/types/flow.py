"""The state of one walk over a function: the types of its variables, the tree so far, and branching."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from types import NoneType
from typing import Any, Final, Generic, NoReturn, TypeVar

from ti92.errors import Diagnostic, Location
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.classes import python_class
from ti92kit.compiler.types.inference import Inference
from ti92kit.compiler.types.model import (
    BOOL,
    FALSE,
    TRUE,
    UNSET,
    Atom,
    Cell,
    Heap,
    Scalar,
    Shaped,
    Static,
    Type,
    canonical,
)
from ti92kit.compiler.types.tree import Value

Env = dict[core.Variable, Type]
Result = TypeVar("Result")
BROKEN: Final = Static(object())  # the type of a variable whose assignment has an error
NO_VALUE: Final = tree.Constant((UNSET,), None)


class Dead(Exception):
    """Control does not get past what was just written down."""


class Unsupported(Exception):
    """Python that we cannot compile. Without a message, it only follows from an error that is known already."""

    def __init__(self, message: str = "", hint: str = "") -> None:
        self.message = message
        self.hint = hint
        self.at: Location | None = None


@dataclass
class Arm(Generic[Result]):
    """One way through a branch. `env` and `value` are None if control does not come out of it."""

    body: tree.Body
    env: Env | None
    value: Result | None


@dataclass
class Catcher:
    classes: tuple[type, ...]
    caught: dict[type, None] = field(default_factory=dict)
    env: Env | None = None  # joined over the places that may raise


class Flow(ABC):
    def __init__(self, inference: Inference, instance: tree.Instance) -> None:
        self.inference = inference
        self.lattice = inference.lattice
        self.instance = instance
        self.is_library = instance.definition.is_library
        self.env: Env = {}
        self.body: tree.Body = []
        self.at = instance.definition.at
        self.node: Hashable = None  # of the core, being walked
        self.catchers: list[Catcher] = []
        self.switches = 0  # around this place, on a value's type
        self.literals: dict[core.Variable, Any] = {}  # what those that are bound once were given, if that is known
        self.assigned_at: dict[core.Variable, Location] = {}  # most lately, for messages
        self.origins: dict[core.Variable, core.Variable] = {}  # of copies of volatile variables

    @abstractmethod
    def invoke(self, function: object, *args: Value) -> Value:
        """Call a function of the library."""

    def constant(self, value: Any) -> tree.Constant:
        kind = self.inference.constants.type_of(value)
        if isinstance(value, tuple) and isinstance(kind[0], Static):
            raise Unsupported("a class cannot derive from `tuple` on the calculator", "use a NamedTuple")
        return tree.Constant(kind, value)

    def fresh(self, kind: Type) -> tree.Read:
        return tree.Read(kind, core.Variable(""))

    def hold(self, value: Value) -> Value:
        """The value in a form that is cheap to use again."""
        inner = value
        while isinstance(inner, tree.Cast | tree.Part):
            inner = inner.value if isinstance(inner, tree.Cast) else inner.whole
        return value if isinstance(inner, tree.Read | tree.Constant) else self.copy(value)

    def copy(self, value: Value) -> tree.Read:
        held = self.fresh(value.type)
        self.body.append(tree.Assign(held.variable, value, at=self.at))
        return held

    def known(self, value: Value) -> Value:
        """A constant in its place, if its type allows one value only."""
        if len(value.type) == 1 and not isinstance(value, tree.Constant):
            (atom,) = value.type
            if isinstance(atom, Static):
                return tree.Constant(value.type, atom.value)
            if isinstance(atom, Scalar) and (atom.truth is not None or atom.cls is NoneType):
                return tree.Constant(value.type, atom.truth)
        return value

    def narrowed(self, value: Value, kind: Type) -> Value:
        if kind == value.type:
            return value
        if isinstance(value, tree.Read):
            return self.known(tree.Read(kind, value.variable))
        return self.known(tree.Cast(kind, value))

    def load(self, cell: Cell, place: tree.Slot | tree.Field | tree.Item | tree.Yielded) -> Value:
        result = self.fresh(cell.read(self.instance))
        if BROKEN in result.type:
            raise Unsupported
        if not result.type:
            self.unreachable()
        self.body.append(tree.Load(result, place, at=self.at))
        return self.known(result)

    def site(self, cls: Any, purpose: Hashable = None) -> Heap:
        """The type of the objects of this class that the present node makes."""
        return self._site((self.node, cls, purpose), cls)

    def site_of_closure(self, definition: core.Definition) -> Heap:
        return self._site(definition, definition)

    def _site(self, key: Hashable, cls: Any) -> Heap:
        atom: Heap = self.instance.sites.get(key) or self.instance.sites.setdefault(key, self.lattice.heap(cls))
        return atom.root

    def unreachable(self) -> NoReturn:
        self.body.append(tree.Unreachable(at=self.at))
        raise Dead

    def fail(self, function: object, *texts: str) -> NoReturn:
        """Raise an exception through a function of the library, since the types allow nothing else."""
        start, is_certain = len(self.body), not self.switches
        try:
            self.invoke(function, *map(self.constant, texts))
        finally:
            if is_certain and not self.is_library and not self.catchers and self.body[start:]:
                self.warn(function, texts)
        raise AssertionError(f"{function} returned")

    def warn(self, function: Any, texts: Sequence[str]) -> None:
        try:
            function(*texts)
        except Exception as error:
            message = f"this line raises {type(error).__name__} whenever it runs: {error}"
            self.instance.problems.append(Diagnostic(self.at, message, self._origins_of_operands(), severity="warning"))

    def _origins_of_operands(self) -> str:
        """Where each variable in the present operation got its type."""
        node, parts = self.node, []
        if isinstance(node, core.Call):
            node = node.function
        for operand in node.args if isinstance(node, core.Operator) else [getattr(node, "owner", node)]:
            if isinstance(operand, core.Name) and operand.variable.is_named:
                name, kind = operand.variable.name, self.env.get(operand.variable, ())
                origin = self.assigned_at.get(operand.variable) or self.instance.first_call
            elif isinstance(operand, core.Global):
                slot = self.inference.slot(operand.owner, operand.name)
                name, kind, origin = operand.name, slot.cell.type, slot.origin
            else:
                continue
            if len(classes := {python_class(atom).__name__ for atom in kind if atom is not UNSET}) == 1:
                place = f"line {origin.line}" if origin and origin.file == self.at.file else origin
                parts.append(f"`{name}` has the type {classes.pop()}, from {place or 'before the program starts'}")
        return "; ".join(dict.fromkeys(parts)).replace("NoneType", "None")

    def note_raise(self, cls: type) -> None:
        catcher = next((each for each in reversed(self.catchers) if issubclass(cls, each.classes)), None)
        if catcher:
            catcher.caught[cls] = None
            catcher.env = self.join_envs([catcher.env, self.env])
        elif cls not in self.instance.raises:
            self.instance.raises[cls] = None
            self.instance.result.disturb()

    def attempt(self, work: Callable[[], Result], env: Env | None = None) -> Arm[Result]:
        """Walk something into a body of its own, leaving the present state as it is."""
        outer = self.body, self.env, self.at, self.node
        self.body, self.env = [], dict(self.env if env is None else env)
        try:
            value = work()
            return Arm(self.body, self.env, value)
        except Dead:
            return Arm(self.body, None, None)
        finally:
            self.body, self.env, self.at, self.node = outer

    def go_on(self, *envs: Env | None) -> None:
        """Continue from wherever one of these ways comes out."""
        joined = self.join_envs(envs)
        if joined is None:
            raise Dead
        self.env = joined

    def join_envs(self, envs: Sequence[Env | None]) -> Env | None:
        live = [env for env in envs if env is not None]
        if not live:
            return None
        joined = dict(live[0])
        for env in live[1:]:
            for variable in joined.keys() ^ env.keys():
                if variable.is_named:
                    joined[variable] = self.lattice.join(joined.get(variable) or env[variable], (UNSET,))
                else:
                    joined.pop(variable, None)
            for variable, kind in env.items():
                mine = joined.get(variable, kind)
                if mine != kind:
                    joined[variable] = self._join_variable(variable, mine, kind)
        return joined

    def _join_variable(self, variable: core.Variable, left: Type, right: Type) -> Type:
        """A variable is not converted where ways meet. If its tuples must be, that is done where it is assigned."""
        joined = self.lattice.join(left, right)
        if _loses_shape(left, joined) or _loses_shape(right, joined):
            tuples = tuple(atom for atom in joined if isinstance(atom, Shaped) or atom.cls is tuple)
            widened = self.lattice.join(self.instance.sites.get(variable, ()), tuples)
            self.instance.is_stale |= widened != canonical(self.instance.sites.get(variable, ()))
            self.instance.sites[variable] = widened
        return joined

    def assign(self, variable: core.Variable, value: Value) -> None:
        if variable.is_bound_once and isinstance(value, tree.Constant) and not self.switches:
            self.literals[variable] = value.value
        else:
            self.literals.pop(variable, None)
        if variable.is_volatile:  # its earlier copies no longer tell its type
            self.origins = {copy: origin for copy, origin in self.origins.items() if origin is not variable}
        if variable in self.instance.sites and any(isinstance(atom, Shaped) for atom in value.type):
            value = tree.Cast(self.lattice.join(value.type, self.instance.sites[variable]), value)
        self.body.append(tree.Assign(variable, value, at=self.at))
        self.env[variable] = value.type
        self.assigned_at[variable] = self.at

    def with_type(self, value: Value, kind: Type) -> Env | None:
        """The variables' types, given that the value has this one."""
        if not kind:
            return None
        variable = self.origins.get(value.variable, value.variable) if isinstance(value, tree.Read) else None
        if variable in self.env and variable and canonical(self.env[variable]) == canonical(value.type):
            return self.env | {variable: kind}
        return self.env

    def has_type(self, value: Value, wanted: Callable[[Atom], object]) -> Value:
        atoms = tuple(filter(wanted, value.type))
        if len(atoms) in (0, len(value.type)):
            return self.constant(bool(atoms))
        return tree.HasType((BOOL,), value, atoms)

    def split(
        self, value: Value, each: Callable[[Value], Value], group: Callable[[Atom], Hashable] = lambda atom: atom
    ) -> Value:
        """Do something for each of the value's atoms, or each group of them, in a switch on its tag."""
        if len(value.type) == 1:
            return each(value)
        groups: dict[Hashable, list[Atom]] = {}
        for atom in value.type:
            groups.setdefault(group(atom), []).append(atom)
        if len(groups) == 1:
            return each(value)
        held = self.hold(value)
        arms: list[tuple[Type, Arm[Value]]] = []
        self.switches += 1
        try:
            for kind in map(tuple, groups.values()):
                arms.append((kind, self.attempt(lambda: each(self.narrowed(held, kind)), self.with_type(held, kind))))  # noqa: B023
        finally:
            self.switches -= 1
        arms.sort(key=lambda pair: (pair[1].env is not None, len(pair[0])))
        return self.branch([tree.HasType((BOOL,), held, kind) for kind, _ in arms[:-1]], [arm for _, arm in arms])

    def branch(self, conditions: Sequence[Value], arms: Sequence[Arm[Value]]) -> Value:
        """Write `if`, `elif` and `else` around the arms, and give the value of whichever ran."""
        values = [arm.value for arm in arms if arm.value]
        result = self.known(self.fresh(self.lattice.join_all(value.type for value in values)))
        is_direct = len(values) == 1 and arms[-1].value is not None
        for arm in arms:
            if arm.value and isinstance(result, tree.Read) and not is_direct:
                arm.body.append(tree.Assign(result.variable, tree.Cast(result.type, arm.value), at=self.at))
        rest = arms[-1].body
        for condition, arm in zip(conditions[::-1], arms[-2::-1], strict=True):
            if arm.env is None:
                rest = [tree.If(condition, arm.body, [], at=self.at), *rest]
            elif arm.body or rest:
                rest = [tree.If(condition, arm.body, rest, at=self.at)]
        self.body += rest
        self.go_on(*(arm.env for arm in arms))
        return values[0] if is_direct else result

    def choose(self, condition: Value, if_true: Callable[[], Value], if_false: Callable[[], Value]) -> Value:
        if condition.type != (BOOL,):
            return if_true() if condition.type == (TRUE,) else if_false()
        return self.branch([condition], [self.attempt(if_true), self.attempt(if_false)])

    def check(self, is_wrong: Value, function: object, *args: Value) -> None:
        """Call a function of the library that raises, if the condition holds."""
        self.choose(is_wrong, lambda: self.invoke(function, *args), lambda: self.constant(None))

    def negate(self, condition: Value) -> Value:
        if condition.type != (BOOL,):
            return self.constant(condition.type == (FALSE,))
        if isinstance(condition, tree.HasType):
            return self.has_type(condition.value, lambda atom: atom not in condition.atoms)
        return tree.Operation((BOOL,), "not", [condition])


def _loses_shape(kind: Type, joined: Type) -> bool:
    for atom in kind:
        if isinstance(atom, Shaped):
            same = next((other for other in joined if other.kind == atom.kind), None)
            if not isinstance(same, Shaped) or any(map(_loses_shape, atom.items, same.items)):
                return True
    return False
