"""Make CPython stop where a build would: on leaving 32 bits, or on breaking a promise such as `u8`.

`instrument` swaps the code of functions that are already imported, so the build-time part has run unchecked,
as it does in a build. No types are inferred: a name's promise is in its annotation, a field's is in the class of the
object that is stored into, and a list keeps the promise of the annotated place that it last passed through.
"""

import ast
import dataclasses
import functools
import inspect
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ti92emu.checked import guards
from ti92emu.checked.definitions import ASSIGNED, Definition, assigned_names, global_hints
from ti92emu.checked.guards import RangeError
from ti92emu.checked.rewrite import Rewriter
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.names import bindings
from ti92kit.compiler.source.promises import hints_of, may_promise
from ti92kit.compiler.source.steps import Step

__all__ = ["RangeError", "instrument", "instrument_imported"]

_DONE = "__ti92_checked__"


def instrument_imported(source: str | PathLike[str]) -> None:
    """Add the checks to every imported module that is the file `source`, or lies in that folder."""
    root = Path(source).resolve()
    files = ((module, getattr(module, "__file__", None)) for module in list(sys.modules.values()))
    instrument(module for module, file in files if file and Path(file).resolve().is_relative_to(root))


def instrument(modules: Iterable[ModuleType], scripts: Sequence[list[Step]] = ()) -> None:
    """Add the checks to these modules' functions and records, and to their steps. A breach raises `RangeError`."""
    trees = {m: _parse(m) for m in modules if _DONE not in vars(m) and getattr(m, "__file__", None)}
    assigned = {name for tree in trees.values() for name in assigned_names(tree)}
    assigned.update(bindings(step.statement for steps in scripts for step in steps))
    narrow_fields: dict[str, list[Any]] = {}
    for module in trees:
        vars(module)[ASSIGNED] = assigned
        classes = [
            each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__
        ]
        for owner in (module, *classes):
            hints = _field_hints(owner) if isinstance(owner, type) else global_hints(vars(owner))
            for name in _guard_fields(owner, hints):
                narrow_fields.setdefault(name, []).append(hints[name])
    has_promises = may_promise(trees)
    for module, tree in trees.items():
        rewriter = Rewriter(has_promises, narrow_fields)
        functions = dict(_functions(module, tree.body, module))
        for node, function in functions.items():
            rewriter.rewrite(Definition(vars(module), node, function))
        top_level = Definition(vars(module), tree)
        for steps in scripts:
            for index, step in enumerate(steps):
                if step.module is module:
                    steps[index] = dataclasses.replace(step, statement=rewriter.rewritten(step.statement, top_level))
        compiled = compile(ast.fix_missing_locations(tree), str(module.__file__), "exec", dont_inherit=True)
        codes = {(code.co_name, code.co_firstlineno): code for code in _nested_code(compiled)}
        vars(module).update(rewriter.helpers, **{_DONE: True})
        for function in functions.values():
            function.__code__ = codes[function.__code__.co_name, function.__code__.co_firstlineno]
    if has_promises:
        _note_lists(list(trees))


def _note_lists(modules: list[ModuleType]) -> None:
    """Find the narrow lists that module-level code made. A value that breaks its promise is for a build to report."""
    pending: list[object] = list(modules)
    seen: set[int] = set()
    while pending:
        value = pending.pop()
        if isinstance(value, int | str | type) or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, list | tuple | dict):
            pending += value.values() if isinstance(value, dict) else value
        elif (checks := inspect.getattr_static(value, guards.FIELD_CHECKS, None)) is not None:
            for name in checks:
                with suppress(RangeError, AttributeError):
                    checks[name](getattr(value, name))
            names = [name for name in getattr(value, "__dict__", ()) if not name.startswith("__")]
            pending += [getattr(value, name, None) for name in (*names, *getattr(type(value), "__slots__", ()))]


def _parse(module: ModuleType) -> ast.Module:
    return Source(Path(str(module.__file__))).parse()


def _functions(
    module: ModuleType, body: list[ast.stmt], owner: object
) -> Iterator[tuple[ast.FunctionDef, FunctionType]]:
    for node in body:
        if isinstance(node, ast.ClassDef) and isinstance(inner := vars(owner).get(node.name), type):
            yield from _functions(module, node.body, inner)
        elif isinstance(node, ast.If):
            yield from _functions(module, node.body + node.orelse, owner)
        elif isinstance(node, ast.FunctionDef):
            member: Any = vars(owner).get(node.name)
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            for function in (member.fget, member.fset) if isinstance(member, property) else (member,):
                function = inspect.unwrap(function) if callable(function) else function
                function = getattr(function, "__func__", function)
                if (
                    isinstance(function, FunctionType)
                    and function.__globals__ is vars(module)
                    and function.__code__.co_firstlineno == first_line
                ):
                    yield node, function


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)
            yield constant


def _field_hints(cls: type) -> dict[str, Any]:
    hints: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        hints |= hints_of(base, vars(sys.modules.get(base.__module__, sys)))
    return hints


def _guard_fields(owner: Any, hints: dict[str, Any]) -> dict[str, guards.Guard]:
    """Of a class or a module. A record's fields are checked when it is made, and other stores where they stand."""
    prefix = f"{owner.__name__}." if isinstance(owner, type) else ""
    checks = {name: check for name, hint in hints.items() if (check := guards.for_type(hint, prefix + name))}
    if guards.FIELD_CHECKS in vars(owner):
        return checks
    setattr(owner, guards.FIELD_CHECKS, checks)
    initialise = owner.__init__

    @functools.wraps(initialise)
    def checked_init(self: object, *args: object, **keywords: object) -> None:
        if not isinstance(self, tuple):
            initialise(self, *args, **keywords)
        for name, check in checks.items():
            check(getattr(self, name, None))

    if checks and (dataclasses.is_dataclass(owner) or hasattr(owner, "_fields")):
        owner.__init__ = checked_init
    return checks
