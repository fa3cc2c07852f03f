"""How a program's `import` statements find its own modules, and what they take from them."""

import ast
import builtins
import importlib.util
import sys
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from ti92kit.compiler.source import names
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.world import World

Import = ast.Import | ast.ImportFrom


class Finder(MetaPathFinder):
    @abstractmethod
    def note_import(self, modules: list[ModuleType]) -> None:
        """The program has imported these, perhaps not for the first time."""


class Importer:
    """A program's `__import__`. Its own modules come first, and live in its private `package`."""

    def __init__(self, package: str, root: Path, world: World, finder: Callable[[], Finder | None]) -> None:
        self._package, self._root, self._world = package, root, world
        self._finder = finder  # a weak reference, since `sys.modules` leads here
        self.asked_for: set[str] = set()  # the program's own, by their full names
        self.standard_modules: dict[ModuleType, dict[str, Any]] = {}  # with their names as the program found them

    def __call__(
        self,
        name: str,
        scope: Mapping[str, object] | None = None,
        local_scope: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        first, dot, rest = name.partition(".")
        if level:
            return self._own(name, scope, fromlist, level)
        if self._is_in_root(first):
            whole = self._own(f"{self._package}.{name}", None, fromlist, 0)
            return whole if fromlist else importlib.import_module(f"{self._package}.{first}")
        if first == self._root.name and _is_own_package(self._root):  # `from game import rules`
            return self._own(f"{self._package}{dot}{rest}", None, fromlist, 0)
        with self._world.importing(first):
            module = builtins.__import__(name, scope, local_scope, fromlist or (), level)
            if first in sys.stdlib_module_names and module is not sys and module not in self.standard_modules:
                self.standard_modules[module] = dict(vars(module))
        return module

    def _own(self, name: str, scope: Any, fromlist: Sequence[str] | None, level: int) -> ModuleType:
        self.asked_for.add(name)
        with finding(self._finder()):
            module = builtins.__import__(name, scope, None, fromlist or (), level)
        if program := self._finder():
            home = importlib.util.resolve_name("." * level + name, scope["__package__"]) if level else name
            program.note_import(_with_packages([home, *(f"{home}.{part}" for part in fromlist or ())]))
        return module

    def has_inner_import(self, source: Source, outer: Collection[ast.stmt]) -> bool:
        """Whether a function or a branch imports one of the program's own modules."""
        inner = (node for node in source.nodes if isinstance(node, Import) and node not in outer)
        return any(getattr(node, "level", 0) or any(map(self._is_own, names_imported_from(node))) for node in inner)

    def _is_own(self, name: str) -> bool:
        first = name.partition(".")[0]
        return self._is_in_root(first) or first == self._root.name

    def _is_in_root(self, name: str) -> bool:
        return (self._root / f"{name}.py").is_file() or _is_own_package(self._root / name)

    def source_of(self, statement: ast.ImportFrom, namespace: dict[str, Any]) -> ModuleType:
        return self(statement.module or "", namespace, None, ["__name__"], statement.level)

    def modules_named(self, statement: Import, namespace: dict[str, Any]) -> list[ModuleType]:
        """Those that a statement which has run would load, in order: each comes after its packages."""
        if isinstance(statement, ast.Import):
            named = [self(alias.name, namespace, None, ["__name__"]).__name__ for alias in statement.names]
        else:
            home = self.source_of(statement, namespace).__name__
            named = [home, *(f"{home}.{alias.name}" for alias in statement.names)]
        return _with_packages(named)


def _with_packages(named: list[str]) -> list[ModuleType]:
    paths = (".".join(name.split(".")[: end + 1]) for name in named for end in range(name.count(".") + 1))
    return [sys.modules[path] for path in dict.fromkeys(paths) if path in sys.modules]


@contextmanager
def finding(finder: MetaPathFinder | None) -> Iterator[None]:
    sys.meta_path[:0] = [finder] if finder else []
    try:
        yield
    finally:
        if finder:
            sys.meta_path.remove(finder)


def _is_own_package(folder: Path) -> bool:
    if folder.name in sys.stdlib_module_names or folder.name == "ti92":
        return False
    return (folder / "__init__.py").is_file() or (folder.name not in sys.modules and any(folder.glob("*.py")))


def forget(package: str) -> None:
    for name in [name for name in list(sys.modules) if name.partition(".")[0] == package]:
        sys.modules.pop(name, None)


def assigned_through(module: ModuleType, sources: Collection[Source]) -> set[str]:
    """The module's globals that others assign, as in `settings.speed = 2`."""
    own = module.__name__.rpartition(".")[2]
    nodes = [node for source in sources if own in source.text or "modules" in source.text for node in source.nodes]
    aliases = {node.asname for node in nodes if isinstance(node, ast.alias) and node.name.rpartition(".")[2] == own}
    owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    is_passed_on = any(
        (isinstance(node, ast.Name) and node.id in {own, *aliases} and node not in owners)
        or (names.name_in(node) == "modules" and names.name_in(getattr(node, "value", node)) == "sys")
        for node in nodes
    )
    if is_passed_on:  # to a function in any file
        nodes = [node for source in sources for node in source.nodes]
    return {
        name
        for owner, name in filter(None, map(names.attribute_set_by, nodes))
        if name and name in vars(module) and (is_passed_on or names.name_in(owner) in {own, *aliases})
    }


def imports_of(name: str, source: Source) -> Iterator[Import]:
    return (node for node in source.nodes if isinstance(node, Import) and name in names_imported_from(node))


def names_imported_from(statement: Import) -> list[str]:
    """Of modules, as they are written."""
    if isinstance(statement, ast.ImportFrom):
        return [statement.module or ""]
    return [alias.name for alias in statement.names]
