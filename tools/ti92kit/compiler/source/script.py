"""Sort a module's statements into those that a build may run and those that the calculator must."""

import ast
import gc
import random
import re
import time
from abc import ABCMeta
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum, EnumType
from types import CodeType, FrameType, FunctionType, GeneratorType, ModuleType
from typing import Final

from ti92kit.compiler.plain_names import PLAIN_NAME, PRIVATE_PREFIX
from ti92kit.compiler.source import names
from ti92kit.compiler.source.changing_state import ChangingState, cannot_change, worked_out_by
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.late_classes import split_class

_TYPE_MAKERS: Final = frozenset({"namedtuple", "NamedTuple", "TypeVar", "NewType", "Enum", "IntEnum"})
_PLAIN_CALLS: Final = frozenset({"range", "len", "frozenset", "ord", "chr", "float", "int"})
_OPERATIONS: Final = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.FormattedValue, ast.Subscript, ast.Call)
_CONSOLE_CALLS: Final = frozenset({"print", "input"})


def is_main_block(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(ast.Compare(left, [ast.Eq()], [right])):
            return {ast.unparse(left), ast.unparse(right)} == {"__name__", "'__main__'"}
    return False


def flattened(statements: list[ast.stmt], is_entry: bool) -> list[ast.stmt]:
    """With what runs of each `__main__` block in its place."""
    found: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.If) and is_main_block(statement):
            found += statement.body if is_entry else statement.orelse
        else:
            found.append(statement)
    return found


def calls_main(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("main"), [], [])):
            return True
    return False


def plainly_runs_later(statement: ast.stmt) -> bool:
    """Whether there is no need to try the statement to know that the program proper starts with it."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name), _, keywords)) | ast.Assign(_, ast.Call(ast.Name(name), _, keywords)):
            if name in _CONSOLE_CALLS and all(keyword.arg != "file" for keyword in keywords):
                return True
    return is_main_block(statement) or calls_main(statement)


def uses_console(source: Source, statement: ast.stmt) -> bool:
    return not _CONSOLE_CALLS.isdisjoint(names.Reach([source.tree]).of(statement))


def names_used(statements: list[ast.stmt], sources: Collection[Source], modules: Collection[ModuleType]) -> set[str]:
    """The globals and built-ins that these statements, and the functions and classes that they may reach, look up."""
    nodes = (node for source in sources for node in source.nodes)
    definitions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    reach = names.Reach(
        [ast.Module([*definitions], [])],
        lambda name: (held for module in modules for held in code_held_by(vars(module).get(name))),
    )
    reached = {name for statement in statements for name in reach.of(statement)}
    code = [node for node in definitions if node.name in reached]
    used = (names.read_by_methods(each) if isinstance(each, ast.ClassDef) else names.free_names(each) for each in code)
    return set[str]().union(*map(names.free_names, statements), *used)


def first_making_iterator(
    earlier: list[ast.stmt], later: list[ast.stmt], namespace: Mapping[str, object]
) -> int | None:
    """The first statement to make an iterator or a match that the program goes on to use. Neither can be stored."""
    definitions = [each for each in (*earlier, *later) if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    reach = names.Reach([ast.Module([*definitions], [])])
    used = {name for statement in (*later, ast.Name("main", ast.Load())) for name in reach.of(statement)}
    held = {name for name in used if _holds_iterator(namespace.get(name))}
    making = (n for n, each in enumerate(earlier) if each not in definitions and held & set(names.bindings([each])))
    return next(making, None) if held else None


def _holds_iterator(value: object) -> bool:
    return any(
        isinstance(part, re.Match)
        or (isinstance(part, Iterator) and type(part).__module__ in ("builtins", "itertools"))
        for part in _parts(value)
    )


def code_held_by(value: object) -> Iterator[str]:
    """The names of the classes and functions in a value, and those that the functions use."""
    for part in _parts(value, with_classes=True):
        if isinstance(part, type):
            yield part.__name__
        elif isinstance(part, FunctionType):
            if part is value and part.__code__.co_qualname.isidentifier():  # its `def` tells more exactly
                yield part.__code__.co_name
                continue
            codes = [part.__code__]
            for code in codes:
                yield from code.co_names
                codes += (inner for inner in code.co_consts if isinstance(inner, CodeType))


def _parts(value: object, with_classes: bool = False) -> Iterator[object]:
    pending, seen = [value], set()
    for part in pending:
        if type(part) not in (int, str, float) and id(part) not in seen:
            seen.add(id(part))
            yield part
            if isinstance(part, FunctionType):
                pending += (*(part.__closure__ or ()), part.__defaults__, part.__kwdefaults__, *vars(part).values())
            elif isinstance(part, type):
                if with_classes and _is_own(part):
                    pending += (*part.__bases__, *vars(part).values())
            elif not isinstance(part, ModuleType | FrameType | GeneratorType):
                pending += gc.get_referents(part)


def is_whole_program(source: Source, statements: list[ast.stmt]) -> bool:
    """Whether these are a plain script's, which leaves uncalled a `main` that it does not call."""
    return not imports_ti92(source) and any(uses_console(source, statement) for statement in statements)


def imports_ti92(source: Source) -> bool:
    imported = (
        name
        for node in source.nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (getattr(node, "module", None) or "", *(alias.name for alias in node.names))
    )
    return any(name.partition(".")[0] == "ti92" for name in imported)


class LaterStatements:
    """Tells which statements after the program's start still make only imports, definitions and constants."""

    def __init__(
        self,
        source: Source,
        earlier: list[ast.stmt],
        later: list[ast.stmt],
        namespace: Mapping[str, object],
        state: Callable[[], ChangingState],
    ) -> None:
        self._state = state
        self._times_bound = Counter(names.bindings([*earlier, *later]))
        self._reach = names.Reach([source.tree], lambda name: code_held_by(namespace.get(name)))
        self._source = source
        self._changing = set(source.assigned_globals)
        self._read_already: set[str] = set()
        self._bound_already: set[str] = set()
        self.classes_bound_later: set[str] = set()

    def note_run_time(self, statement: ast.stmt) -> None:
        self._bound_already.update(names.bindings([statement]))
        self._changing |= self._bound_already
        self._read_already |= self._reach.of(statement)
        if self._source.evaluates_annotations:
            self._read_already |= names.in_signatures(names.same_scope([statement]))

    def may_have_bound(self, name: str) -> bool:
        return (
            name in self._bound_already
            or name in self.classes_bound_later
            or (name in self._changing and bool(self._read_already))
        )

    def must_bind_later(self, statement: ast.ClassDef) -> bool:
        """Whether the name must get this class only in its turn, though the build makes the class."""
        return self._times_bound[statement.name] > 1 or self.may_have_read(statement.name, statement)

    def may_have_read(self, name: str, statement: ast.stmt) -> bool:
        """Before this statement, which binds it."""
        start = statement.lineno, statement.col_offset
        mentions = (node for node in self._source.nodes if isinstance(node, ast.Name) and node.id == name)
        return name in self._read_already and any((node.lineno, node.col_offset) < start for node in mentions)

    def is_static(self, statement: ast.stmt, namespace: Mapping[str, object]) -> bool:
        bound = names.bindings([statement])
        if isinstance(statement, ast.ClassDef) and statement.name not in self._changing:
            self._check_class(statement)
            return self._changing.isdisjoint(names.read_by_class(statement))
        if any(self._times_bound[name] > 1 or name in self._changing for name in bound):
            return False
        if any(self.may_have_read(name, statement) for name in bound):
            return False
        match statement:
            case ast.FunctionDef(decorator_list=decorators):
                if any(_is_own(namespace.get(names.name_in(each))) for each in decorators):
                    return False
                parts = list(names.same_scope([statement]))[1:]
            case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, ast.expr() as value):
                parts = list(ast.walk(value))
            case _:
                return False
        operands = (inner for part in parts if isinstance(part, _OPERATIONS) for inner in ast.walk(part))
        if any(_has_own_behaviour(namespace.get(part.id)) for part in operands if isinstance(part, ast.Name)):
            return False
        is_function = isinstance(statement, ast.FunctionDef)
        return all(self._is_constant(part, namespace, is_function) for part in parts)

    def in_parts(self, statement: ast.stmt, namespace: Mapping[str, object]) -> list[ast.stmt]:
        """A plain class, and after it those of its lines that the calculator must run. Anything else as it stands."""
        if not isinstance(statement, ast.ClassDef) or statement.decorator_list or statement.keywords:
            return [statement]
        bases = [({"object": object} | dict(namespace)).get(ast.unparse(base)) for base in statement.bases]
        if not all(type(base) in (type, ABCMeta) for base in bases):
            return [statement]

        state = self._state()

        def must_wait(value: ast.expr) -> bool:
            reached = self._reach.of(value) if any(isinstance(part, ast.Call) for part in ast.walk(value)) else set()
            is_worldly = any(name in _CONSOLE_CALLS or _is_chance_or_clock(namespace.get(name)) for name in reached)
            return is_worldly or bool(state.read_by(value))

        return split_class(statement, must_wait)

    def _check_class(self, statement: ast.ClassDef) -> None:
        """The build makes every class, so what its body works out must not depend on what the script has done."""
        own, state = set(names.bindings(statement.body)), self._state()
        for member, value in worked_out_by(statement):
            if stale := state.read_by(value) - own:
                at = self._source.locate(member)
                message = f"this class uses `{min(stale)}`, which may change once the program has started"
                hint = "set the attribute after the class, or move the class above the first statement that prints"
                raise self._source.error(at.line, at.column, message, hint)

    def _is_constant(self, node: ast.AST, namespace: Mapping[str, object], in_signature: bool) -> bool:
        match node:
            case ast.Name(name) if name in self._changing:
                return False
            case ast.Name(name):
                value = namespace.get(name)
                # Calling the program's own decorator may do anything.
                return not (in_signature and _is_own_function(value)) and cannot_change(value)
            case ast.Call(ast.Name(name)) if _is_own(namespace.get(name)):
                return False
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                return name in _TYPE_MAKERS or name in _PLAIN_CALLS or (in_signature and name == "lru_cache")
            case ast.Attribute(ast.Name(name), attribute):
                owner = namespace.get(name)
                is_foreign = isinstance(owner, ModuleType) and not _is_own(owner)
                return is_foreign or isinstance(getattr(owner, attribute, None), Enum)
        return not isinstance(node, (ast.Call, ast.Attribute, ast.NamedExpr, *names.COMPREHENSIONS))


def _is_own_function(value: object) -> bool:
    return isinstance(value, FunctionType) and PLAIN_NAME in value.__globals__


def _is_own(value: object) -> bool:
    """Whether it is a module, a class or a function of the program's."""
    if isinstance(value, ModuleType | type):
        return str(value.__name__ if isinstance(value, ModuleType) else value.__module__).startswith(PRIVATE_PREFIX)
    return _is_own_function(value)


def _has_own_behaviour(value: object) -> bool:
    """Whether an operation on this constant, or on a member of this enum, may see what the program has changed."""
    cls: type = value if isinstance(value, EnumType) else type(value)
    members = (member for base in cls.__mro__ if _is_own(base) for member in vars(base).items())
    if any(name.startswith("__") and _is_own_function(member) for name, member in members):
        return True
    if issubclass(cls, Enum):
        return not all(cannot_change(member.value) for member in cls)
    return isinstance(value, tuple | frozenset) and any(map(_has_own_behaviour, value))


def _is_chance_or_clock(value: object) -> bool:
    owner = getattr(value, "__self__", value) if callable(value) else value
    return owner is random or owner is time or isinstance(owner, random.Random)
