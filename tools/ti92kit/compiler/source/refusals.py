"""Programs that would not do on the calculator what they do on a PC, as loading them shows."""

import ast
import gc
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from types import GeneratorType, ModuleType
from typing import Any, Final

from ti92.errors import SourceError
from ti92kit.compiler.source import names
from ti92kit.compiler.source.changing_state import cannot_change
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.imports import imports_of, names_imported_from
from ti92kit.compiler.source.script import imports_ti92, is_main_block, uses_console
from ti92kit.compiler.source.steps import Step

_WINDOW_MODULES: Final = frozenset({"pygame", "pyglet", "arcade", "tkinter", "turtle", "curses"})
_WAYS_ROUND_SYS: Final = frozenset(
    {"__stdin__", "__stdout__", "call", "fdopen", "open", "Popen", "read", "read_text", "run", "system", "write"}
)


def refuse_windows(source: Source, root: Path) -> None:
    """Before such a program opens a window on the PC, and waits there. One that imports `ti92` knows where it runs."""
    for statement in source.tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            modules = names_imported_from(statement)
            for name in _WINDOW_MODULES.intersection(module.partition(".")[0] for module in modules):
                bound = names.bindings([statement])
                is_used = "*" in bound or any(getattr(node, "id", None) in bound for node in source.nodes)
                if is_used and not (imports_ti92(source) or (root / f"{name}.py").exists()):
                    hint = "draw with `ti92.screen` and read keys with `ti92.keys`; docs/library.md has both"
                    raise source.error(statement.lineno, 1, f"`{name}` is not available on the calculator", hint)


def refuse_second_copy(entry: Source, module: ModuleType, script: list[Step], sources: Iterable[Source]) -> None:
    """Under `python main.py`, `import main` runs the file again, as a second module with data of its own."""
    blocks = [part for whole in entry.tree.body if is_main_block(whole) for part in ast.walk(whole)]
    lines = {part.lineno for part in blocks if isinstance(part, ast.stmt)}
    runs_again = any(step.source is entry and step.statement.lineno not in lines for step in script)
    data = (value for name, value in vars(module).items() if not name.startswith("__"))
    if runs_again or entry.assigned_globals or not all(map(cannot_change, data)):
        for source in sources:
            for node in imports_of(entry.path.stem, source):
                message = f"Python would run {entry.path.name} a second time here, with data of its own"
                hint = "move what the modules share into a file that they all import"
                raise source.error(node.lineno, node.col_offset + 1, message, hint)


def refuse_finalisers(sources: Collection[Source], modules: Iterable[ModuleType]) -> None:
    """The calculator would never call `__del__` for an object that the build made."""
    classes = [held for module in modules for held in vars(module).values() if isinstance(held, type)]
    for cls in classes if any("__del__" in source.text for source in sources) else ():
        code = getattr(getattr(cls, "__del__", None), "__code__", None)
        source = next((each for each in sources if code and str(each.path) == code.co_filename), None)
        if code and source and any(type(held) is cls for held in gc.get_referrers(cls)):
            cls.__del__ = lambda _: None  # type: ignore[attr-defined]
            message = f"`{cls.__name__}.__del__` cannot be compiled"
            raise source.error(code.co_firstlineno, 1, message, "use plain methods or properties")


def refuse_equal_classes(sources: Mapping[str, Source], package: str) -> None:
    """The compiler keeps classes in sets and dicts, so each must be equal to itself alone."""
    metaclasses: list[type] = [type]
    for metaclass in metaclasses:
        metaclasses += type.__subclasses__(metaclass)
        for name in ("__eq__", "__hash__"):
            code = getattr(vars(metaclass).get(name), "__code__", None)
            if code and (source := sources.get(code.co_filename)) and metaclass.__module__.startswith(f"{package}."):
                message = f"`{metaclass.__name__}.{name}` is a metaclass's, which cannot be compiled"
                raise source.error(code.co_firstlineno, 1, message, "compare the classes with a function")


def refuse_random_class(source: Source, statement: ast.stmt, has_drawn: bool) -> None:
    """A class that the build makes out of turn would take the wrong random numbers."""
    if isinstance(statement, ast.ClassDef) and has_drawn:
        message = "this class draws random numbers as it is made, which the calculator cannot do"
        raise source.error(statement.lineno, statement.col_offset + 1, message, "draw them in a method")


def refuse_hooked_class(source: Source, statement: ast.ClassDef, cls: object, package: str) -> None:
    """The build makes the class before the script runs, which must make no difference."""
    bases = getattr(cls, "__mro__", ())[1:]
    makers = [type(cls), *(base for base in bases if "__init_subclass__" in vars(base))]
    if any(maker.__module__.startswith(package) for maker in makers) and isinstance(cls, type):
        message = "making this class runs the program's own code, which the calculator cannot do"
        hint = "move the class above the first statement that prints or reads"
        raise source.error(statement.lineno, statement.col_offset + 1, message, hint)


def refuse_unfinished_generators(sources: Mapping[str, Source], modules: Iterable[ModuleType]) -> None:
    """CPython closes them as the program ends, so a `finally` may print."""
    for held in (held for module in modules for held in vars(module).values() if type(held) is GeneratorType):
        if held.gi_frame and (source := sources.get(held.gi_code.co_filename)):
            for node in (node for node in source.nodes if isinstance(node, ast.Try)):
                is_waiting = node.finalbody and node.lineno < held.gi_frame.f_lineno < node.finalbody[0].lineno
                if is_waiting and any(uses_console(source, statement) for statement in node.finalbody):
                    message = f"`{held.__name__}` is left half way, and would print as the program ends"
                    raise source.error(node.lineno, node.col_offset + 1, message, "finish it, or call its `close`")


def undo_patches(modules: Mapping[ModuleType, dict[str, Any]], sources: Collection[Source]) -> None:
    """Refuse a change to a standard module, which the compiler and its library share with the program."""
    refusal = None
    for module, before in modules.items():
        changed = {name for name, value in before.items() if vars(module).get(name, before) is not value}
        for source in sources if changed else ():
            for node in (node for node in source.nodes if isinstance(node, ast.expr)):
                _, name = names.attribute_set_by(node) or (None, None)
                if name in changed and not isinstance(before[name], bool | None):
                    vars(module)[name] = before[name]
                    message = f"the program replaces `{module.__name__}.{name}`"
                    hint = "keep the new value in a variable of your own"
                    refusal = refusal or source.error(node.lineno, node.col_offset + 1, message, hint)
    if refusal:
        raise refusal


def refuse_printing_import(source: Source, root: Path) -> None:
    """What another's module prints as it loads is no part of the program, but this one has no other use."""
    for node in imports_of("this", source) if not (root / "this.py").exists() else ():
        raise source.error(
            node.lineno, node.col_offset + 1, "`this` is not available on the calculator", "print the text"
        )


def replaced_stream(name: str, sources: list[Source]) -> SourceError:
    source, line, column = _first_attribute(sources, lambda node: node.attr == name and isinstance(node.ctx, ast.Store))
    hint = "leave it as it is; the calculator has only its console"
    return source.error(line, column, f"the program replaces `sys.{name}`", hint)


def bypassed_stream(name: str, sources: list[Source]) -> SourceError:
    source, line, column = _first_attribute(sources, lambda node: node.attr in _WAYS_ROUND_SYS)
    hint = "use `print`, `input` or the streams in `sys`; the calculator has no files and runs no commands"
    return source.error(line, column, f"the program reaches {name} through a file or a command", hint)


def _first_attribute(sources: list[Source], is_wanted: Callable[[ast.Attribute], bool]) -> tuple[Source, int, int]:
    """The start of the program, if there is none."""
    found = (
        (source, node.lineno, node.col_offset + 1)
        for source in sources
        for node in source.nodes
        if isinstance(node, ast.Attribute) and is_wanted(node)
    )
    return next(found, (sources[0], 1, 1))
