"""The program's functions as core definitions, with the library's, and facts that their text gives."""

import ast
import copy
import random
import sys
from collections.abc import Collection
from functools import cache, cached_property
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, Final

import ti92
from ti92._language import NATIVE_MARK
from ti92.errors import SourceError
from ti92kit.compiler import stdlib
from ti92kit.compiler.source import names, script
from ti92kit.compiler.source.changing_state import ChangingState
from ti92kit.compiler.source.facts import Facts
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.imports import assigned_through
from ti92kit.compiler.source.loader import LoadedProgram
from ti92kit.compiler.source.promises import may_promise, promises_something, resolve
from ti92kit.compiler.source.refusals import refuse_random_class
from ti92kit.compiler.source.steps import ImportPlan
from ti92kit.compiler.stdlib import registry
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar.functions import desugar_function, desugar_script
from ti92kit.compiler.types.desugar.scopes import Home

_LIBRARY_FOLDERS: Final = tuple(str(Path(package.__file__ or "").parent) for package in (stdlib, ti92))
_STANDARD: Final[dict[FunctionType, core.Definition]] = {}  # those of `stdlib/` are the same in every program
_IS_IMPORTED: Final = "__ti92_is_imported__"  # a global of each late module
_DEFINE: Final = "<locals>"  # the function around a class that stands in compiled code


class StaleFacts(BaseException):
    """Inference must start again: an import has loaded another of the program's files, or an object lacks a field."""


class Catalogue:
    def __init__(self, loaded: LoadedProgram, has_routines: bool) -> None:
        self._has_routines = has_routines
        self.loaded = loaded
        self.facts = Facts(loaded.sources.values())
        self._definitions: dict[FunctionType, core.Definition | None] = {}
        self._made = loaded.made_later
        self.native_functions: dict[core.Definition, FunctionType] = {}
        self._generated: dict[str, Source] = {}
        self.has_promises = may_promise(loaded.modules.values())
        self._reassigned: dict[int, set[str]] = {}
        self._files = len(loaded.sources)
        self._plans: dict[ast.stmt, ImportPlan] = {}
        self._late = {late.start: module for module, late in loaded.late_modules.items()}
        for module in loaded.late_modules:
            vars(module)[_IS_IMPORTED] = False
            self._reassigned[id(vars(module))] = {_IS_IMPORTED}
        for module in loaded.modules.values():
            self._reassigned.setdefault(id(vars(module)), set()).update(
                assigned_through(module, loaded.sources.values())
            )
        for step in loaded.steps:
            self._reassigned.setdefault(id(vars(step.module)), set()).update(names.bindings([step.statement]))

    def may_be_record(self, keys: Collection[object]) -> bool:
        """Of a dict. What crosses to a `@native` function must be an ordinary one."""
        if self.facts.literal_keys.isdisjoint(keys) or not all(type(key) is str for key in keys):
            return False
        return not (self._has_routines and self.facts.mentions("native"))

    def is_routine(self, function: object) -> bool:
        """Whether it is `@native`, on the target where that counts."""
        return self._has_routines and hasattr(function, NATIVE_MARK)

    def source_of(self, function: object) -> Source | None:
        """None for a function that is neither the program's nor our library's."""
        return self._source_in(function.__code__.co_filename) if isinstance(function, FunctionType) else None

    def _source_in(self, file: str) -> Source | None:
        if file.startswith(_LIBRARY_FOLDERS) and file not in self.loaded.sources:
            return _library_source(file)
        return self.loaded.sources.get(file) or self._generated.get(file)

    def is_written_by_user(self, function: object) -> bool:
        return isinstance(function, FunctionType) and function.__code__.co_filename in self.loaded.sources

    def is_generated(self, function: object) -> bool:
        return isinstance(function, FunctionType) and function.__code__.co_filename in self._generated

    def syntax_of(self, function: FunctionType) -> ast.FunctionDef | ast.Lambda | None:
        source = self.source_of(function)
        return source.definition(function.__code__) if source else None

    def definition(self, function: FunctionType) -> core.Definition | None:
        if function in _STANDARD:
            return _STANDARD[function]
        if function in self._late and function not in self._definitions:
            self._definitions[function] = self._first_import(self._late[function])
        if function not in self._definitions:
            source, node = self.source_of(function), self.syntax_of(function)
            self._definitions[function] = None
            if source and node:
                code = function.__code__
                cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
                is_library = code.co_filename not in self.loaded.sources
                home = Home(source, function.__globals__, is_library, cells, enclosing_class(code))
                made = self._definitions[function] = desugar_function(self, home, function, node)
                made.is_seldom = registry.is_seldom(function)
                if self.is_routine(function):
                    made.size = sys.maxsize  # so that it has one version
                    self.native_functions[made] = function
                if code.co_filename.startswith(_LIBRARY_FOLDERS[0]) and "<locals>" not in code.co_qualname:
                    _STANDARD[function] = made
        return self._definitions[function]

    def _first_import(self, module: ModuleType) -> core.Definition:
        late = self.loaded.late_modules[module]
        at, home = late.source.at(1, 0), Home(late.source, vars(module), False)
        if not late.steps:
            return core.Definition("", at)
        made = desugar_script(self, [(home, step.statement) for step in late.steps], home, [])
        is_imported = core.Global(vars(module), _IS_IMPORTED, at=at)
        body = [core.SetGlobal(is_imported, core.Constant(True, at=at), at=at), *made.body]
        made.body = [core.If(is_imported, [], body, at=at)]
        return made

    def substitute(self, function: FunctionType, other: FunctionType) -> None:
        """Compile `other` in its place. Its parameters are given the names, defaults and promises of those."""
        original, made = self.definition(function), self.definition(other)
        assert original and made
        for theirs, ours in zip(original.parameters, made.parameters, strict=True):
            ours.name, ours.passing, ours.default = theirs.name, theirs.passing, theirs.default
            ours.variable.hint = theirs.variable.hint
        made.name, made.texts = original.name, original.texts
        self._definitions[function] = made

    def generate(self, text: str, namespace: dict[str, Any], owner: str = "") -> Any:
        """The function that `text` defines, which can then be compiled like any other."""
        file = f"<generated {len(self._generated)}>"
        source = self._generated[file] = Source(Path(file), text)
        made: dict[str, Any] = {}
        exec(source.compile(source.tree), namespace, made)
        name, function = made.popitem()
        if owner and isinstance(function, FunctionType):
            function.__qualname__ = f"{owner}.{name}"  # for messages
        return function

    def script(self) -> core.Definition:
        """What the calculator runs."""
        loaded = self.loaded
        if not loaded.script:
            assert isinstance(loaded.main, FunctionType)
            source = self.loaded.sources.get(loaded.main.__code__.co_filename)
            node = self.syntax_of(loaded.main)
            at = source.locate(node) if source and node else loaded.sources[str(loaded.entry)].at(1, 0)
            return core.Definition(
                "", at, body=[core.Evaluate(core.Call(core.Constant(loaded.main, at=at), [], at=at), at=at)]
            )
        modules = {loaded.entry_module: loaded.sources[str(loaded.entry)]} | {s.module: s.source for s in loaded.script}
        homes = {module: Home(source, vars(module), False) for module, source in modules.items()}
        steps = [(homes[step.module], step.statement) for step in loaded.script]
        return desugar_script(self, steps, homes[loaded.entry_module], self._unshared_names())

    def is_reassigned(self, namespace: dict[str, Any], name: str) -> bool:
        """Whether the text has the program assign this global when it runs."""
        if name in self._reassigned.get(id(namespace), ()):
            return True
        file = namespace.get("__file__") or ""
        source = self._source_in(file)
        return source is not None and name in source.assigned_globals

    @cached_property
    def changing_state(self) -> ChangingState:
        return self.loaded.changing_state()

    def hint(self, annotation: ast.expr | None, namespace: dict[str, Any]) -> Any:
        """The annotation's value, if it promises something."""
        is_users = self.has_promises and namespace.get("__file__") in self.loaded.sources
        if not annotation or not (is_users or namespace is vars(ti92.store)):
            return None
        found = resolve(annotation, namespace)
        return found if promises_something(found) else None

    def global_hint(self, namespace: dict[str, Any], name: str) -> Any:
        source = self.loaded.sources.get(namespace.get("__file__", "")) if self.has_promises else None
        return self.hint(source.annotations.get(name), namespace) if source else None

    def is_set_before_use(self, namespace: dict[str, Any], name: str) -> bool:
        """Whether the script is sure to assign this global before anything can read it."""
        return namespace is vars(self.loaded.entry_module) and name in self._surely_set

    def cell_for(self, node: ast.AST, name: str) -> CellType:
        """A global of the compiler's making, for a function's variable or a statement's own use."""
        return self.loaded.cells.setdefault((node, name), CellType())

    def failed_import(self, home: Home, statement: ast.stmt) -> ImportError | None:
        """What an import in compiled code raises, if its module is missing. A PC's program may expect that."""
        if isinstance(statement, ast.Import | ast.ImportFrom) and self.loaded.is_written_for_pc:
            try:
                self.run_definition(home, statement, {})
            except SourceError as error:
                if not isinstance(error.__context__, ModuleNotFoundError):
                    raise
                return error.__context__
        return None

    def plan_import(self, home: Home, statement: ast.stmt) -> ImportPlan | None:
        """None unless it is an import of the program's."""
        if home.is_library or not isinstance(statement, ast.Import | ast.ImportFrom):
            return None
        if statement not in self._plans:
            self._plans[statement] = self.loaded.plan_import(home.source, statement, home.namespace)
            if len(self.loaded.sources) > self._files:
                raise StaleFacts
        return self._plans[statement]

    def run_definition(self, home: Home, statement: ast.stmt, known: dict[str, Any]) -> dict[str, Any]:
        """Run an import or a class statement that stands in compiled code, and return what the build can bind."""
        if plan := self.plan_import(home, statement):
            statement = plan.fixed
            if not statement.names:
                return {}
        if statement not in self._made:
            bound = names.bindings([statement])
            used = names.free_names(statement) | names.in_signatures(names.every_node(statement))
            given = {name: known[name] for name in sorted(used) if name in known}
            cells = {name: cell for name, cell in home.cells.items() if name not in given and name != "__class__"}
            inner = f"def define({', '.join(given)}): return [{', '.join(bound)}]"
            outer: Any = ast.parse(f"def around({', '.join(cells)}):\n    {inner}").body[0]
            for node in ast.walk(outer):
                ast.copy_location(node, statement)
            outer.body[0].body.insert(0, copy.copy(statement))
            outer.body[0].name = _DEFINE
            code = _inner_code(_inner_code(home.source.compile(ast.Module([outer], []))))
            if isinstance(statement, ast.ClassDef):
                place = home.source.qualified_name(statement).removesuffix(statement.name)
                code = _moved(code, f"{code.co_qualname}.<locals>.", place)
            define = FunctionType(code, home.namespace, closure=tuple(cells[name] for name in code.co_freevars))
            state = random.getstate()
            values = self.loaded.run_now(lambda: define(**given))
            refuse_random_class(home.source, statement, state != random.getstate())
            self._made[statement] = dict(zip(bound, values, strict=True))
        return self._made[statement]

    def _unshared_names(self) -> list[str]:
        """The script's variables that only the script itself uses."""
        loaded = self.loaded
        source = loaded.sources[str(loaded.entry)]
        statements = [step.statement for step in loaded.script if step.module is loaded.entry_module]
        in_script = {node for statement in statements for node in names.every_node(statement)}
        shared = set(source.assigned_globals)
        for node in names.same_scope(source.tree.body):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) or (
                isinstance(node, ast.Lambda | ast.GeneratorExp) and node not in in_script
            ):
                shared |= names.free_names(node)
        if any(held is loaded.entry_module for module in loaded.modules.values() for held in vars(module).values()):
            return []
        return [name for name in dict.fromkeys(names.bindings(statements)) if name not in shared]

    @cached_property
    def _surely_set(self) -> set[str]:
        loaded = self.loaded
        statements = [step.statement for step in loaded.script if step.module is loaded.entry_module]
        namespaces = [vars(module) for module in loaded.modules.values()]
        reach = names.Reach(
            (source.tree for source in loaded.sources.values()),
            lambda name: (held for each in namespaces for held in script.code_held_by(each.get(name))),
        )
        doubtful: set[str] = set()
        names.follow_assignments(statements, set(), reach.of, doubtful)
        return set(names.bindings(statements)) - doubtful


@cache
def _library_source(file: str) -> Source:
    return Source(Path(file))


def _inner_code(code: CodeType) -> CodeType:
    return next(constant for constant in code.co_consts if isinstance(constant, CodeType))


def _moved(part: Any, old: str, new: str) -> Any:
    """With another start to each qualified name. A class's own is a constant of its body."""
    if isinstance(part, CodeType):
        constants = tuple(_moved(constant, old, new) for constant in part.co_consts)
        return part.replace(co_qualname=_moved(part.co_qualname, old, new), co_consts=constants)
    return new + part.removeprefix(old) if isinstance(part, str) and part.startswith(old) else part


def enclosing_class(code: CodeType) -> str:
    *outer, _ = code.co_qualname.split(".")
    while outer and outer[-1] == "<locals>":
        del outer[-2:]
    return outer[-1] if outer else ""
