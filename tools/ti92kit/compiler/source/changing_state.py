"""What may have changed by a class's turn. The build makes it beforehand, even if the program has started by then."""

import ast
from collections.abc import Collection, Iterator
from enum import Enum
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Final

from ti92kit.compiler.source import names
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.imports import assigned_through

_ANY_CLASS: Final = frozenset({"cls", "type", "__class__"})
_NAMING: Final = (ast.Name, ast.Attribute)


class ChangingState:
    """Globals and attributes of classes, over all the program's files, by their bare names."""

    def __init__(
        self, sources: Collection[Source], modules: Collection[ModuleType], steps: list[ast.stmt], is_running: bool
    ) -> None:
        """`steps` are the module-level statements that run on the calculator. Unless `is_running`, no others have."""
        self._sources, self._modules, self._steps, self._is_running = sources, modules, steps, is_running

    def read_by(self, value: ast.expr) -> set[str]:
        """Those that `value` may read, and that the calculator may have changed."""
        parts = names.same_scope([value])
        read = {part.id if isinstance(part, ast.Name) else part.attr for part in parts if isinstance(part, _NAMING)}
        if not read:
            return read
        read = read.union(*(self._reach.of(part.func) for part in parts if isinstance(part, ast.Call)))
        is_reference = isinstance(value, _NAMING)  # which is the same object, whatever it holds by then
        found = read & (self._assigned if is_reference else self._assigned | self._mutable)
        if isinstance(value, ast.Attribute):
            found |= (read - {value.attr}) & self._mutable
        return found if self._is_running or not found else found & self._used_earlier

    @cached_property
    def _reach(self) -> names.Reach:
        return names.Reach(source.tree for source in self._sources)

    @cached_property
    def _used_earlier(self) -> set[str]:
        return {name for statement in self._steps for name in self._reach.of(statement)}

    @cached_property
    def _assigned(self) -> set[str]:
        nodes = [node for source in self._sources for node in source.nodes]
        classes = _ANY_CLASS.union(node.name for node in nodes if isinstance(node, ast.ClassDef))
        stores = (node for node in nodes if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
        return {node.attr for node in stores if _last_name(node.value) in classes}.union(
            names.bindings(step for step in self._steps if not isinstance(step, ast.FunctionDef | ast.ClassDef)),
            *(source.assigned_globals for source in self._sources),
            *(assigned_through(module, self._sources) for module in self._modules),
        )

    @cached_property
    def _mutable(self) -> set[str]:
        own = {module.__name__ for module in self._modules}
        values = [pair for module in self._modules for pair in vars(module).items()]
        classes = [value for _, value in values if isinstance(value, type) and value.__module__ in own]
        values += (pair for cls in classes for pair in vars(cls).items() if not hasattr(pair[1], "__get__"))
        return {name for name, value in values if not (name.endswith("_") or callable(value) or cannot_change(value))}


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


def _last_name(owner: ast.expr) -> str:
    owner = owner.func if isinstance(owner, ast.Call) else owner
    return ast.unparse(owner).rpartition(".")[2]


def cannot_change(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(cannot_change, value))
    if type(value).__module__ == "typing" or isinstance(value, type | ModuleType | FunctionType | Enum):
        return True
    return isinstance(value, int | float | str | bytes | range | None) or type(value).__name__.startswith("builtin")
