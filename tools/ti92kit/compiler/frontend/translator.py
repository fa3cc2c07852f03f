"""Compile every function that the entry points reach, and gather the errors."""

import ast
import linecache
import sysconfig
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Final

from ti92._language import NATIVE_MARK
from ti92.errors import Diagnostic, Location, SourceError
from ti92kit.compiler.frontend import (
    builtin_calls,
    calls,
    conversions,
    declarations,
    kinds,
    native_prelude,
    prelude,
    statements,
)
from ti92kit.compiler.frontend.annotations import Namespace
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.declarations import Declaration, Instance
from ti92kit.compiler.frontend.faults import PLACE, Faults
from ti92kit.compiler.frontend.kinds import Kind
from ti92kit.compiler.frontend.module_names import ModuleNames
from ti92kit.compiler.frontend.objects import Cell, KeyedSort, Null, Purpose, Put, Resize, Swap
from ti92kit.compiler.frontend.problems import AlreadyReported, Rejected
from ti92kit.compiler.frontend.scope import Scope
from ti92kit.compiler.frontend.statics import Statics
from ti92kit.compiler.frontend.value_records import ValueRecords
from ti92kit.compiler.frontend.values import Operand, Value, int_value, str_value
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir import walk
from ti92kit.compiler.ir.calls import reachable
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.source.files import Source

_WIDE: Final[dict[object, ir.Wide]] = {
    prelude.product_quotient: ir.Wide.QUOTIENT,
    prelude.product_remainder: ir.Wide.REMAINDER,
    prelude.long_division: ir.Wide.BOTH,
}
_PRELUDES: Final = (prelude.__name__, native_prelude.__name__)
_MAX_ERRORS: Final = 25
_MAX_ATTEMPTS: Final = 20
_MAX_GENERATIONS: Final = 16
_library_sources: dict[str, Source] = {}  # these do not change while the process runs


class Translator:
    def __init__(
        self,
        modules: Iterable[ModuleType],
        sources: dict[str, Source],
        checked: bool,
        target: str,
        copied: frozenset[type] = frozenset(),
    ) -> None:
        self.value_records = ValueRecords(copied)
        self.checked = checked
        self.target: str = target
        self.faults = Faults(lambda file: len(self._sources_by_name()[file].lines))
        self.has_signs = ir.Global("signs", ir.BOOL, True)  # settled once all the strings are known
        self.makes_any_character = False
        self.character_classes: set[bytes] = set()
        self.shown_tuples: list[tuple[Kind, Location]] = []
        self.mixed_tuples: list[Location] = []  # where what may be bytes meets a tuple
        self._sources = sources
        self._problems: list[Rejected] = []
        self._declarations: dict[FunctionType, Declaration | None] = {}
        self._instances: dict[object, Instance] = {}
        self._pending: deque[Instance] = deque()
        self._generation = 0
        self._called_from: Location | None = None
        self._harmless: set[ir.Function] = set()
        self._must_be_pure: list[tuple[ir.Block, Location, Sequence[Kind]]] = []
        self.keyed_sorts: list[KeyedSort] = []
        self.globals = ModuleNames(modules, self._source_of_module)
        self.statics = Statics(self.globals.declared_kind)

    def _source_of_module(self, namespace: Namespace) -> Source | None:
        return self._source(namespace.get("__file__") or "")

    def _source(self, file: str) -> Source | None:
        """The source of one of the program's modules, or of a library's other than Python's own."""
        if file not in self._sources and file not in _library_sources:
            standard = file.startswith(sysconfig.get_path("stdlib")) and "-packages" not in file
            if standard or not file.endswith(".py") or not Path(file).is_file():
                return None
            _library_sources[file] = Source(Path(file))
        return self._sources.get(file) or _library_sources[file]

    def _sources_by_name(self) -> dict[str, Source]:
        return {source.name: source for source in (_library_sources | self._sources).values()}

    def definition_of(self, function: FunctionType) -> tuple[Source, ast.FunctionDef | ast.Lambda]:
        source = self._source(function.__code__.co_filename)
        if source is None:
            raise builtin_calls.unavailable(function)
        if function.__closure__:
            hint = "define it at module level, with no decorator that wraps it and no `super()`"
            raise Rejected(f"`{function.__name__}` is a closure, and code with fixed storage has none", hint)
        definition = source.definition(function.__code__)
        if definition is None:
            hint = "write it with a plain `def`, or put each lambda on a line of its own"
            raise Rejected(f"`{function.__name__}` cannot be compiled", hint)
        return source, definition

    def declaration_of(self, function: FunctionType) -> Declaration:
        if function not in self._declarations:
            source, definition = self.definition_of(function)
            if isinstance(definition, ast.Lambda):
                raise Rejected("a lambda has no annotations, so it cannot be compiled", "write it with `def`")
            found = declarations.declare(function, source, definition)
            self._problems += found if isinstance(found, list) else []
            self._declarations[function] = None if isinstance(found, list) else found
        declaration = self._declarations[function]
        if declaration is None:
            raise AlreadyReported
        return declaration

    def instance_of(self, declaration: Declaration, given: dict[str, Operand], caller: Builder | None) -> Instance:
        """The version of a function that serves this call."""
        found: declarations.Substitution = {}
        generic = [name for name, kind in declaration.expected.items() if kind is None]
        actual = {name: conversions.kind_of(caller, given[name]) for name in generic if caller}
        for name, kind in actual.items():
            declarations.infer(declaration.parameters[name], kind, found)
        parameters = {
            name: declarations.substitute(kind, found, actual.get(name))
            for name, kind in declaration.parameters.items()
        }
        is_support = declaration.function.__module__ in _PRELUDES
        # A version for each call keeps the objects that a generic function is given in tables of their own.
        apart = object() if any(kinds.holds_objects(kind) for kind in map(parameters.__getitem__, generic)) else None
        key = declaration, tuple(parameters.values()), apart
        if key not in self._instances:
            if generic and self._generation >= _MAX_GENERATIONS:
                raise Rejected("this generic function calls itself without end", "give it ordinary annotations")
            result = declarations.substitute(declaration.result, found)
            function = ir.Function(
                declaration.function.__qualname__,
                [],
                [kinds.ir_type(leaf) for leaf in kinds.leaves(result)],
                [],
                declaration.source.locate(declaration.definition),
                native=hasattr(declaration.function, NATIVE_MARK),
            )
            is_own = declaration.function.__code__.co_filename in self._sources
            called_from = None if is_own or not caller else self._called_from or caller.location
            generation = self._generation + 1 if generic else 0
            takes_place = self.checked and declaration.is_library and not (declaration.is_primitive or function.native)
            self._instances[key] = Instance(
                declaration, parameters, result, function, takes_place, called_from, generation
            )
            self._pending += [] if declaration.is_primitive else [self._instances[key]]
            self._harmless.update([function] if is_support else [])
        return self._instances[key]

    def instances(self) -> Iterable[Instance]:
        return self._instances.values()

    def call_support(self, fb: Builder, function: Callable[..., object], *args: ir.Expr) -> ir.Expr:
        """Call a function of the prelude, on ints and strings."""
        values = [(str_value if isinstance(type_of(arg), ir.StrType) else int_value)(arg) for arg in args]
        return calls.call_support(fb, function, *values).expr

    def is_harmless(self, stmt: ir.Stmt) -> bool:
        """Whether a call or a store leaves all that the program could read before it as it was."""
        if isinstance(stmt, Put | Resize):
            return stmt.purpose is Purpose.FILL
        return isinstance(stmt, ir.Call) and (stmt.function in self._harmless or stmt.function.never_returns)

    def require_pure(self, block: ir.Block, location: Location, unread: Sequence[Kind] = ()) -> None:
        """Once all is compiled, refuse the block if it has effects, or its calls read a list's `unread` objects."""
        self._must_be_pure.append((list(block), location, unread))

    def compile(self, entries: Iterable[FunctionType]) -> list[ir.Function]:
        """Return the IR of each entry, or raise a `SourceError`."""
        functions = []
        for entry in entries:
            try:
                functions.append(self.instance_of(self.declaration_of(entry), {}, None).function)
            except Rejected as error:
                source = self._source(entry.__code__.co_filename) or next(iter(self._sources.values()))
                self._problems.append(Rejected(error.message, error.hint, source.at(entry.__code__.co_firstlineno, 0)))
            except AlreadyReported:
                pass
        while self._pending and len(self._problems) < _MAX_ERRORS:
            self._compile(self._pending.popleft())
        self._problems += self.statics.fill_records()
        hint = "compute such values beforehand"
        for block, location, unread in self._must_be_pure:
            called = called_code(block)
            if _has_effects([*block, *called]):
                self._problems.append(Rejected("this must not change or print anything", hint, location))
            elif unread and _reads_items(called, unread):
                self._problems.append(Rejected("this must not read the items that are exchanged", hint, location))
        self.report(self._problems)
        return functions

    def _compile(self, instance: Instance) -> None:
        self._generation, self._called_from = instance.generation, instance.called_from
        definition = instance.declaration.definition
        shared = {name for node in ast.walk(definition) if isinstance(node, ast.Global) for name in node.names}
        names = (statements.assigned_names(definition.body) | instance.parameters.keys()) - shared
        learned: dict[str, list[Kind]] = {}
        for _ in range(_MAX_ATTEMPTS):
            fb = _compile_body(self, instance, Scope(names, learned))
            if not fb.scope.widened:
                break
        else:
            hint = "annotate its variables"
            fb.problems = [Rejected("the types in this function do not settle", hint, instance.function.location)]
        for problem in fb.problems:
            if isinstance(problem, Rejected) and instance.called_from:
                message = f"{problem.message} (in `{instance.function.name}`, at {problem.place})"
                self._problems.append(Rejected(message, problem.hint, instance.called_from))
            elif isinstance(problem, Rejected):
                self._problems.append(problem)

    def report(self, problems: list[Rejected]) -> None:
        """Raise the problems, if there are any, as one `SourceError`."""
        by_name = self._sources_by_name()
        found: dict[tuple[Location, str], Diagnostic] = {}
        for problem in problems:
            place = problem.place
            assert isinstance(place, Location)
            line = (
                by_name[place.file].line(place.line)
                if place.file in by_name
                else linecache.getline(place.file, place.line)
            )
            found[place, problem.message] = Diagnostic(place, problem.message, problem.hint, line)
        if found:
            raise SourceError([found[key] for key in sorted(found)][:_MAX_ERRORS])


def _compile_body(program: Translator, instance: Instance, scope: Scope) -> Builder:
    declaration, function = instance.declaration, instance.function
    fb = Builder(program, declaration.source, declaration.function.__globals__, scope)
    fb.result, fb.is_library = instance.result, declaration.is_library
    fb.is_support = declaration.function.__module__ in _PRELUDES
    function.wide = _WIDE.get(declaration.function)
    fb.is_native = program.target == "native" or (program.target == "ti92plus" and function.native)
    fb.location = fb.locate(declaration.definition)
    scope.flow.update(declaration.implied)
    function.parameters = []
    for name, kind in instance.parameters.items():
        scope.declare(name, kind)
        variable: Value = scope.variable_for(name, kind)
        scope.flow[name] = variable
        function.parameters += [part for part in variable.parts if isinstance(part, ir.Local)]
    if instance.takes_place:
        fb.caller_place = ir.Local("place", PLACE)
        function.parameters.append(fb.caller_place)
    statements.compile_block(fb, declaration.definition.body)
    if scope.reachable and instance.result != kinds.NONE:
        if isinstance(instance.result, kinds.ObjectKind) and instance.result.optional:
            fb.emit(ir.Return, [Null()])
        elif not fb.problems:
            message = f"`{function.name}` may end without returning {instance.result}"
            fb.problems.append(Rejected(message, "end every path with a `return`", function.location))
    elif function.results and walk.falls_through(fb.block):
        fb.emit(ir.Return, [conversions.blank(kind) for kind in function.results])
    function.body = fb.block
    return fb


def called_code(block: ir.Block) -> ir.Block:
    called = reachable(stmt.function for stmt in walk.statements(block) if isinstance(stmt, ir.Call))
    return [stmt for function in called if not function.never_returns for stmt in function.body]


def _reads_items(block: ir.Block, wanted: Sequence[Kind]) -> bool:
    sought = [kinds.required(kind) for kind in wanted if isinstance(kind, kinds.ObjectKind)]
    cells = (expr for stmt in walk.statements(block) for expr in walk.expressions(stmt) if isinstance(expr, Cell))
    return any(cell.slot.name == "item" and kinds.required(cell.slot.kind) in sought for cell in cells)


def _has_effects(block: ir.Block) -> bool:
    for stmt in walk.statements(block):
        if isinstance(stmt, Put | Resize) and stmt.purpose is not Purpose.FILL:
            return True
        if isinstance(stmt, Swap | ir.Primitive) or any(isinstance(name, ir.Global) for name in walk.assigned(stmt)):
            return True
    return False
