"""`doctest.testmod()`. Its examples are text for CPython to run, so the build runs them, and keeps what they report."""

import ast
import contextlib
import doctest
import io
import random
import sys
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any, Final

from ti92.errors import Ti92Error
from ti92kit.compiler.plain_names import with_plain_names

OPTIONS: Final = frozenset({"name", "verbose", "optionflags"})


@dataclass
class Report:
    text: str
    attempted: int
    seeds_random: bool


def literal_options(statement: ast.stmt, namespace: dict[str, Any]) -> dict[str, Any] | None:
    """The arguments, if the statement is just a call of `doctest.testmod`."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(name), [], keywords)) if namespace.get(name) is doctest.testmod:
            pass
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "testmod"), [], keywords)):
            if namespace.get(name) is not doctest:
                return None
        case _:
            return None
    options = {each.arg or "": each.value.value for each in keywords if isinstance(each.value, ast.Constant)}
    return options if len(options) == len(keywords) and options.keys() <= OPTIONS else None


def run(module: ModuleType, name: str = "__main__", verbose: bool = False, optionflags: int = 0) -> Report:
    class Checker(doctest.OutputChecker):
        def check_output(self, want: str, got: str, flags: int) -> bool:
            as_main = with_plain_names(got.removeprefix(f"{module.__name__}."))  # a traceback leaves out `__main__`
            return super().check_output(want, as_main, flags)

    tests = doctest.DocTestFinder(exclude_empty=False).find(module, name)
    runner = doctest.DocTestRunner(Checker(), bool(verbose), optionflags)
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            failing = [test.name.removeprefix(f"{name}.") for test in tests if runner.run(test).failed]
            results = runner.summarize()
    finally:
        sys.stdin = stdin
    if failing:
        raise Ti92Error(f"the examples of `{failing[0]}` fail")
    seeds = any("seed(" in example.source for test in tests for example in test.examples)
    return Report(shown.getvalue(), results.attempted, seeds)


def state_of(modules: list[ModuleType], is_seeded: bool) -> list[object]:
    """Differs after anything has changed the modules' data."""
    found: list[object] = [random.getstate()] if is_seeded else []
    own = {module.__name__ for module in modules}
    pending: list[Any] = [value for module in modules for name, value in vars(module).items() if name[:2] != "__"]
    seen: dict[int, object] = {}
    while pending:
        value = pending.pop()
        if isinstance(value, int | float | str | bytes | None):
            found.append(repr(value))
        elif id(value) not in seen:
            seen[id(value)] = value
            parts = _parts(value, own)
            found.append((id(value), len(parts)))
            pending += parts
    return found


def _parts(value: Any, own: set[str]) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if type(value).__name__ in ("list", "tuple", "set", "deque", "bytearray"):
        return list(value)
    if getattr(value, "__module__", None) not in own:
        return []
    parts = list(getattr(value, "__dict__", {}).values())
    if isinstance(value, FunctionType):
        parts += [*(value.__defaults__ or ()), *(cell.cell_contents for cell in value.__closure__ or ())]
    return parts
