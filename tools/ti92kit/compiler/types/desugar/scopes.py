"""Resolve names. A local that an inner function shares lives in a box, unless it can simply be copied."""

from __future__ import annotations

import ast
import builtins
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from types import CellType, ModuleType
from typing import Any, Final, Protocol

from ti92.errors import Location
from ti92kit.compiler.source import names
from ti92kit.compiler.source.changing_state import ChangingState, worked_out_by
from ti92kit.compiler.source.facts import Facts
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.steps import ImportPlan
from ti92kit.compiler.stdlib import failures, syntax
from ti92kit.compiler.types import core

UNKNOWN: Final = object()
_MADE_BY_THE_BUILD: Final = (ast.Import, ast.ImportFrom, ast.ClassDef)


class Program(Protocol):
    def is_reassigned(self, namespace: dict[str, Any], name: str) -> bool: ...

    def hint(self, annotation: ast.expr | None, namespace: dict[str, Any]) -> Any: ...

    @property
    def facts(self) -> Facts: ...

    @property
    def changing_state(self) -> ChangingState: ...

    def may_be_record(self, keys: Collection[object]) -> bool: ...

    def cell_for(self, node: ast.AST, name: str) -> CellType: ...

    def failed_import(self, home: Home, statement: ast.stmt) -> ImportError | None: ...

    def plan_import(self, home: Home, statement: ast.stmt) -> ImportPlan | None: ...

    def run_definition(self, home: Home, statement: ast.stmt, known: dict[str, Any]) -> dict[str, Any]: ...


@dataclass
class Home:
    """Where a piece of code stands."""

    source: Source
    namespace: dict[str, Any]
    is_library: bool
    cells: dict[str, CellType] = field(default_factory=dict)  # of a closure that the build made
    class_name: str = ""


@dataclass
class Binding:
    variable: core.Variable
    key: tuple[ast.AST, str]
    is_boxed: bool
    is_settled: bool  # it has a value, and will never have another
    times_bound: int = 1
    hint: Any = None  # of one that is boxed, whose variable holds the box


class Scope:
    """One function's names. `boxed` is shared by a nest of functions, which is desugared again if it grows."""

    def __init__(self, program: Program, home: Home, parent: Scope | None, boxed: set[tuple[ast.AST, str]]) -> None:
        self.program = program
        self.home = home
        self.parent = parent
        self.boxed = boxed
        self.constants: dict[str, Any] = {}  # classes and imports, which the build makes
        self.hoisted: set[ast.AST] = set()  # the statements that made them
        self.first_parameter = ""
        self.qualified_name = ""  # of its function
        self.runs_once = False
        self.globals: set[str] = set()
        self.captures: dict[str, tuple[Binding, Binding]] = {}  # outside, and inside
        self.is_short_lived = False  # it is called only while the expression that makes it runs
        self.nesting = 0  # of branches and loops
        self._layers: list[dict[str, Binding]] = [{}]
        self._first_own_layer = 0  # the names of those before it are free variables

    def declare(self, node: ast.AST, parameters: list[str], bound: list[str], at: Location) -> core.Body:
        """Make the innermost layer's variables. Returns the statements that make their boxes."""
        times = Counter([*parameters, *bound])
        prologue: core.Body = []
        for name, count in times.items():
            key = node, name
            is_settled = name in parameters and count == 1
            binding = self._layers[-1][name] = Binding(
                core.Variable(name, True, count == 1), key, key in self.boxed, is_settled, count
            )
            if binding.is_boxed:
                given = [core.Name(binding.variable, at=at)] if name in parameters else []
                box = core.Call(core.Constant(syntax.Box, at=at), [*given], at=at)
                prologue.append(core.Assign(binding.variable, box, at=at))
        return prologue

    def qualify(self, name: str) -> str:
        outer = self.parent.qualified_name if self.parent else ""
        return f"{outer}.<locals>.{name}" if outer else name

    def share_with_classes(self, function: ast.AST, nodes: list[ast.AST], own: list[str]) -> set[str]:
        """The build makes a function's classes, so the variables that their methods use become globals."""
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self.runs_once = bool(classes) and self.program.facts.runs_once(function)
        if not self.runs_once:
            return set()
        made = names.bindings(node for node in nodes if isinstance(node, _MADE_BY_THE_BUILD))
        used = {name for node in classes for name in names.read_by_methods(node)}
        shared = {name for name in used.intersection(own) if own.count(name) > 1 or name not in made}
        cells = {name: self.program.cell_for(function, name) for name in shared}
        self.home = replace(self.home, cells=self.home.cells | cells)
        return shared

    def hoist(self, body: list[ast.stmt], nodes: list[ast.AST], parameters: list[str], bound: list[str]) -> None:
        """Run now the imports and classes whose names mean nothing else, and that use no variable of a function."""
        for node in nodes:
            if isinstance(node, _MADE_BY_THE_BUILD):
                own = names.bindings([node])
                used = names.outer_names(node) - self.constants.keys()
                is_fixed = all(bound.count(name) == 1 and name not in parameters for name in own)
                is_fixed &= names.comes_before_its_uses(node, body, nodes)
                is_fixed &= not self.changing_in(node) and not self.program.failed_import(self.home, node)
                is_fixed = is_fixed and not getattr(self.program.plan_import(self.home, node), "changing", None)
                if is_fixed and not any(name in bound or name in parameters or self.is_local(name) for name in used):
                    self.constants |= self.program.run_definition(self.home, node, self.all_constants())
                    self.hoisted.add(node)

    def changing_in(self, node: ast.stmt) -> set[str]:
        """The globals that a class reads as it is made, and whose values the build therefore cannot know."""
        if not isinstance(node, ast.ClassDef) or self.home.is_library:
            return set()
        read, cells = names.read_by_class(node) - self.all_constants().keys(), self.home.cells
        state = {name for _, value in worked_out_by(node) for name in self.program.changing_state.read_by(value)}
        is_changing = partial(self.program.is_reassigned, self.home.namespace)
        rebound = {name for name in read if (_is_empty(cells[name]) if name in cells else is_changing(name))}
        return rebound | state - set(names.bindings(node.body))

    def annotate(self, annotations: Mapping[str, ast.expr | None]) -> None:
        for name, annotation in annotations.items():
            if binding := self.own(name):
                holder = binding if binding.is_boxed else binding.variable
                holder.hint = self.program.hint(annotation, self.home.namespace)

    def mark_volatile(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.NamedExpr) and (binding := self.own(node.target.id)):
                binding.variable.is_volatile = True

    @contextmanager
    def layer(self, is_function: bool) -> Iterator[None]:
        """For a comprehension, which is compiled in line but has variables of its own, as a function has."""
        outer = self._first_own_layer
        self._first_own_layer = len(self._layers) if is_function else outer
        self._layers.append({})
        self.nesting += 1
        yield
        self.nesting -= 1
        self._layers.pop()
        self._first_own_layer = outer

    def own(self, name: str) -> Binding | None:
        for layer in reversed(self._layers):
            if name in layer:
                return layer[name]
        return None

    def is_local(self, name: str) -> bool:
        return bool(self.own(name)) or (name not in self.globals and bool(self.parent and self.parent.is_local(name)))

    def all_constants(self) -> dict[str, Any]:
        if not self.parent:
            return self.constants
        outer = self.parent.all_constants()
        return {name: value for name, value in outer.items() if not self.own(name)} | self.constants

    def peek(self, node: ast.expr) -> Any:
        """The object that a name always stands for; or UNKNOWN."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.all_constants() and not self.own(name):
                return self.all_constants()[name]
            case ast.Name(name) if not self.is_local(name) and name not in self.home.cells:
                is_private = names.mangled(self.home.class_name, name) != name
                if not (is_private or self.program.is_reassigned(self.home.namespace, name)):
                    return self.home.namespace.get(name, vars(builtins).get(name, UNKNOWN))
        return UNKNOWN

    def peek_through_modules(self, node: ast.expr) -> Any:
        """As `peek`, and for a name in a module, or a class in a class, too."""
        if not isinstance(node, ast.Attribute):
            return self.peek(node)
        owner = self.peek_through_modules(node.value)
        is_module = isinstance(owner, ModuleType) and not self.program.is_reassigned(vars(owner), node.attr)
        if not (is_module or isinstance(owner, type)):
            return UNKNOWN
        value, assigned = getattr(owner, node.attr, UNKNOWN), self.program.facts.assigned_on_others
        may_change = node.attr in assigned or (None in assigned and not (callable(value) or isinstance(value, Enum)))
        return value if is_module or not may_change else UNKNOWN

    def node_of(self, name: str) -> ast.AST:
        """The function or module whose variable it is."""
        binding = self._find(name)
        return binding.key[0] if binding else self.home.source.tree

    def read(self, name: str, at: Location) -> core.Expr:
        if not self.own(name) and name in (constants := self.all_constants()):
            return core.Constant(constants[name], at=at)
        binding = self._find(name)
        if binding is None:
            return self._global(name, at)
        is_free = not any(name in layer for layer in self._layers[self._first_own_layer :])
        value = core.Name(binding.variable, is_free, at=at)
        if not binding.is_boxed:
            return value
        complaint = failures.unset_free_variable if is_free else failures.unset_local
        is_global = isinstance(binding.key[0], ast.Module)
        return core.Unboxed(value, failures.undefined_name if is_global else complaint, at=at)

    def write(self, name: str, value: core.Expr | None, at: Location) -> core.Stmt:
        """A value of None deletes."""
        binding = self._find(name)
        if binding is None:
            return core.SetGlobal(self._global(name, at), value, at=at)
        if not self.own(name):
            self.boxed.add(binding.key)
        binding.is_settled = binding.times_bound == 1 and not self.nesting
        if not binding.is_boxed:
            return core.Assign(binding.variable, value, at=at)
        if value and binding.hint:
            checked = core.Variable(name, hint=binding.hint)
            value = core.Sequence([core.Assign(checked, value, at=at)], core.Name(checked, at=at), at=at)
        return core.SetAttribute(core.Attribute(core.Name(binding.variable, at=at), syntax.BOXED, at=at), value, at=at)

    def delete(self, name: str, at: Location) -> core.Stmt:
        """A global gives way to the built-in that it hid."""
        is_global = isinstance(self.node_of(name), ast.Module) and name not in self.home.cells
        hidden = core.Constant(vars(builtins)[name], at=at) if is_global and name in vars(builtins) else None
        return self.write(name, hidden, at)

    def _global(self, name: str, at: Location) -> core.Global:
        is_free = name in self.home.cells and name not in self.globals
        if is_free:
            return core.Global(self.home.cells[name], name, at=at)
        return core.Global(self.home.namespace, names.mangled(self.home.class_name, name), at=at)

    def _find(self, name: str) -> Binding | None:
        if binding := self.own(name):
            return binding
        if name not in self.captures:
            outside = self.parent._find(name) if self.parent and name not in self.globals else None
            if outside is None:
                return None
            if not (outside.is_settled or self.is_short_lived):
                self.boxed.add(outside.key)
            self.captures[name] = (
                outside,
                Binding(core.Variable(name), outside.key, outside.is_boxed, outside.is_settled, hint=outside.hint),
            )
        return self.captures[name][1]


def _is_empty(cell: CellType) -> bool:
    return cell == CellType()
