"""What may have changed by a class's turn. The build makes it beforehand, even if the program has started by then."""

import ast
import dis
from collections.abc import Collection, Iterator
from enum import Enum
from functools import cached_property, partial
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType
from typing import Final

from ti92kit.compiler.source import names
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.imports import assigned_through

_ANY_CLASS: Final = frozenset({"cls", "type", "__class__"})
_MAKING: Final = frozenset({"__new__", "__init__", "__post_init__", "__call__"})
_READING_METHODS: Final = frozenset({"copy", "count", "get", "index", "items", "keys", "values"})
_READING_CALLS: Final = frozenset(
    {"dict", "enumerate", "len", "list", "max", "min", "print", "reversed", "set", "sorted", "sum", "tuple", "zip"}
)
_KEEPING_CALLS: Final = frozenset(
    {
        "cached_property",
        "classmethod",
        "defaultdict",
        "field",
        "isinstance",
        "partial",
        "property",
        "staticmethod",
        "wraps",
    }
)
_NAMING: Final = (ast.Name, ast.Attribute)


class ChangingState:
    """Globals and attributes of classes, over all the program's files so far, by their bare names."""

    def __init__(self, sources: Collection[Source], modules: Collection[ModuleType]) -> None:
        self.files = len(sources)
        self._modules = modules
        self._reach = names.Reach(source.tree for source in sources)
        nodes = [node for source in sources for node in source.nodes]
        self._assigned = _assigned_on_classes(nodes).union(
            *(source.assigned_globals for source in sources),
            *(assigned_through(module, sources) for module in modules),
        )
        self._definitions: dict[str, list[ast.FunctionDef | ast.ClassDef]] = {}
        for node in nodes:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                self._definitions.setdefault(node.name, []).append(node)
        only_read = {part for node in nodes for part in _only_read_by(node)}
        uses = (node for node in nodes if isinstance(node, _NAMING) and isinstance(node.ctx, ast.Load))
        self._handed_on = {names.last_name(node) for node in uses if node not in only_read}  # so they may be changed
        self._handed_on |= {names.last_name(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
        self._handed_on |= {
            name for node in nodes if isinstance(node, ast.alias) and node.asname for name in (node.name, node.asname)
        }
        self._steps_seen = 0
        self._used: set[str] | None = set()  # by what has run on the calculator; None if anything may have

    def follow(self, steps: list[ast.stmt], is_running: bool) -> None:
        """`steps` are all the module-level statements so far that run on the calculator."""
        self._used = None if is_running else self._used
        for step in steps if is_running else steps[self._steps_seen :]:
            if not isinstance(step, ast.FunctionDef | ast.ClassDef):
                self._assigned.update(names.bindings([step]))
            if self._used is not None:
                self._used |= self._reach.of(step)
        self._steps_seen = len(steps)

    def read_by(self, value: ast.expr) -> set[str]:
        """Those that `value` may read, and that the calculator may have changed."""
        parts = names.same_scope([value])
        read = {names.last_name(part) for part in self._with_code_called(parts) if isinstance(part, _NAMING)}
        read = read if self._used is None else read & self._used
        referred = getattr(value, "id", None) or getattr(value, "attr", None)  # the same object, whatever it holds
        return {name for name in read if name in self._assigned or (name != referred and self._is_mutable(name))}

    def _with_code_called(self, parts: list[ast.AST]) -> list[ast.AST]:
        """Not the inner functions that this code only makes, such as a decorator's wrapper."""
        found, seen = list(parts), set[ast.AST]()
        for part in found:
            if isinstance(part, ast.Call):
                defined = self._definitions.get(names.last_name(part.func), [])
                called: list[ast.AST] = [*defined]
                if names.last_name(part.func) not in _KEEPING_CALLS:  # it may call what it is given, as `map` does
                    for given in (*part.args, *(keyword.value for keyword in part.keywords)):
                        is_lambda = isinstance(given, ast.Lambda)
                        called += [given] if is_lambda else self._definitions.get(names.last_name(given), [])
                if isinstance(part.func, ast.Call):  # what a function returns is called in turn
                    called += (inner for outer in defined for inner in names.same_scope(outer.body))
                for each in (each for each in called if each not in seen):
                    seen.add(each)
                    found += _run_by_calling(each)
        return found

    def _is_mutable(self, name: str) -> bool:
        own = {module.__name__ for module in self._modules}
        classes = (each for module in self._modules for each in vars(module).values() if isinstance(each, type))
        owners = (*self._modules, *(cls for cls in classes if cls.__module__ in own))
        values = [vars(owner)[name] for owner in owners if name in vars(owner) and not name.endswith("_")]
        if any(_remembers_calls(value, own) for value in values):
            return True
        data = [value for value in values if not (callable(value) or hasattr(value, "__get__") or cannot_change(value))]
        return bool(data) and (name in self._handed_on or not all(map(_is_flat, data)))


def _remembers_calls(value: object, own_modules: Collection[str]) -> bool:
    """Whether it can be called, and keeps data that no name shows: in a default, a closure or an object's fields."""
    if isinstance(value, partial):
        return _remembers_calls(value.func, own_modules) or not cannot_change(value.args)
    if isinstance(value, MethodType | BuiltinMethodType):
        return not cannot_change(value.__self__)
    if not isinstance(value, FunctionType):
        return callable(value) and not isinstance(value, type) and type(value).__module__ in own_modules
    if value.__module__ not in own_modules:
        return False
    cells = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
    stored = {step.argval for step in dis.get_instructions(value) if step.opname == "STORE_DEREF"}
    held = (*cells, *(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values())
    return not stored.isdisjoint(value.__code__.co_freevars) or not cannot_change(held)


def _run_by_calling(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.ClassDef):
        special = (each for each in node.body if isinstance(each, ast.FunctionDef) and each.name in _MAKING)
        return [
            *(ast.Call(base, [], []) for base in node.bases),
            *(part for each in special for part in _run_by_calling(each)),
        ]
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        return []
    outer, body = names.free_names(node), node.body if isinstance(node, ast.FunctionDef) else [node.body]
    return [part for part in names.same_scope(body) if not _is_private(part, outer)]


def _is_private(part: ast.AST, outer_names: set[str]) -> bool:
    """A local, or a field that is being set. It has nothing to do with a global of the same name."""
    if isinstance(part, ast.Attribute):
        return names.last_name(part.value) == "self" and isinstance(part.ctx, ast.Store)
    return isinstance(part, ast.Name) and part.id not in outer_names


def _only_read_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Subscript(value, _, ast.Load()) | ast.FormattedValue(value) | ast.Starred(value):
            return [value]
        case ast.Attribute(value, name) if name in _READING_METHODS:
            return [value]
        case ast.For(iter=value) | ast.comprehension(iter=value):
            return [value]
        case ast.Call(ast.Name(name), args) if name in _READING_CALLS:
            return args
        case ast.Compare(left, _, others):
            return [left, *others]
    return []


def _is_flat(value: object) -> bool:
    if type(value) is dict:
        return all(map(cannot_change, value.items()))
    return type(value) in (list, set) and all(map(cannot_change, value))  # type: ignore[call-overload]


def _assigned_on_classes(nodes: list[ast.AST]) -> set[str]:
    classes = _ANY_CLASS.union(node.name for node in nodes if isinstance(node, ast.ClassDef))
    stores = (node for node in nodes if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
    return {node.attr for node in stores if names.last_name(node.value) in classes}


def worked_out_by(statement: ast.ClassDef) -> Iterator[tuple[ast.stmt, ast.expr]]:
    """What making the class evaluates, each with the statement that it is part of."""
    hooks = [ast.Name("__init_subclass__", ast.Load())] if statement.bases else []
    yield from ((statement, ast.Call(each, [], [])) for each in (*statement.decorator_list, *hooks))
    for member in (part for part in names.same_scope(statement.body) if isinstance(part, ast.stmt)):
        values: list[ast.AST | None] = [*ast.iter_child_nodes(member)]
        if isinstance(member, ast.FunctionDef):
            calls = [ast.Call(each, [], []) for each in member.decorator_list if isinstance(each, ast.Name | ast.Call)]
            values = [*member.args.defaults, *member.args.kw_defaults, *calls]
        elif isinstance(member, ast.Assign | ast.AnnAssign):
            values = [member.value]
        yield from ((member, value) for value in values if isinstance(value, ast.expr))


def made_by(statement: ast.ClassDef, cls: object) -> Iterator[tuple[ast.ClassDef, type]]:
    """The class, and those inside it."""
    if isinstance(cls, type):
        yield statement, cls
        for inner in statement.body:
            if isinstance(inner, ast.ClassDef):
                yield from made_by(inner, vars(cls).get(inner.name))


def has_changing_data(statement: ast.ClassDef, cls: type) -> bool:
    """Whether its body makes a list or the like: as an attribute, a default, a cache or a member's own data."""

    def may_change(name: str) -> bool:
        value = vars(cls).get(names.mangled(statement.name, name))
        value = getattr(value, "__func__", value)
        if isinstance(value, FunctionType):
            return _remembers_calls(value, [cls.__module__])
        if isinstance(value, Enum) and type(value) is cls:
            return not cannot_change(value.value) or any(own[-1] != "_" for own in vars(value))
        is_accessor = hasattr(value, "__set__") or isinstance(value, cached_property)
        return not (is_accessor or name.endswith("__") or cannot_change(value))

    return any(map(may_change, names.bindings(statement.body)))


def cannot_change(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(cannot_change, value))
    if type(value).__module__ == "typing" or isinstance(value, type | ModuleType | FunctionType | Enum):
        return True
    return isinstance(value, int | float | str | bytes | range | None) or type(value).__name__.startswith("builtin")
