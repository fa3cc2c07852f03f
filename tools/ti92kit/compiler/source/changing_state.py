"""What may have changed by a class's turn. The build makes it beforehand, even if the program has started by then."""

import ast
from collections.abc import Collection, Iterator
from enum import Enum
from types import FunctionType, ModuleType
from typing import Final

from ti92kit.compiler.source import names
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.imports import assigned_through

_ANY_CLASS: Final = frozenset({"cls", "type", "__class__"})
_NAMING: Final = (ast.Name, ast.Attribute)


class ChangingState:
    """Globals and attributes of classes, over all the program's files so far, by their bare names."""

    def __init__(self, sources: Collection[Source], modules: Collection[ModuleType]) -> None:
        self.files = len(sources)
        self._modules = modules
        self._reach = names.Reach(source.tree for source in sources)
        self._assigned = _assigned_on_classes(sources).union(
            *(source.assigned_globals for source in sources),
            *(assigned_through(module, sources) for module in modules),
        )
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
        read = {part.id if isinstance(part, ast.Name) else part.attr for part in parts if isinstance(part, _NAMING)}
        read = read.union(*(self._reach.of(part.func) for part in parts if isinstance(part, ast.Call)))
        read = read if self._used is None else read & self._used
        referred = getattr(value, "id", None) or getattr(value, "attr", None)  # the same object, whatever it holds
        return {name for name in read if name in self._assigned or (name != referred and self._is_mutable(name))}

    def _is_mutable(self, name: str) -> bool:
        own = {module.__name__ for module in self._modules}
        classes = (each for module in self._modules for each in vars(module).values() if isinstance(each, type))
        owners = (*self._modules, *(cls for cls in classes if cls.__module__ in own))
        values = (vars(owner)[name] for owner in owners if name in vars(owner) and not name.endswith("_"))
        return any(not (callable(value) or hasattr(value, "__get__") or cannot_change(value)) for value in values)


def _assigned_on_classes(sources: Collection[Source]) -> set[str]:
    nodes = [node for source in sources for node in source.nodes]
    classes = _ANY_CLASS.union(node.name for node in nodes if isinstance(node, ast.ClassDef))
    stores = (node for node in nodes if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load))
    return {node.attr for node in stores if _last_name(node.value) in classes}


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
