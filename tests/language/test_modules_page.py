"""docs/modules.md lists exactly what the library has."""

import builtins
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

from ti92kit.compiler.stdlib import modules, registry
from ti92kit.compiler.types.supplied.prepared_calls import is_prepared

PAGE = (Path(__file__).parents[2] / "docs" / "modules.md").read_text(encoding="utf-8")


def table(heading):
    """The names in the second column, by the one in the first."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return {
        row[0]: set(re.findall(r"`(\w+)`", row[1])) for row in re.findall(r"^\| `([\w.]+)` \|(.*?)\|", section, re.M)
    }


def public(owner):
    return [name for name in getattr(owner, "__all__", dir(owner)) if not name.startswith("_")]


def compiled_names(module):
    found = {name: getattr(module, name) for name in public(module)}
    return {
        name for name, value in found.items() if callable(value) and (registry.piece_for(value) or is_prepared(value))
    }


@pytest.mark.parametrize("name", table("Modules"))
def test_a_modules_row_names_what_compiles(name):
    assert table("Modules")[name] == compiled_names(importlib.import_module(name))


def test_each_module_of_the_library_has_a_row():
    ours = {module.name for module in pkgutil.iter_modules(modules.__path__)}
    assert ours - {"deque", "math_integers", "twister"} <= table("Modules").keys()


def test_the_built_in_functions_that_are_missing_are_named():
    functions = {name for name in public(builtins) if name.islower()} - {"copyright", "credits", "license"}
    missing = functions - compiled_names(builtins) - {"exit", "quit"} - {"classmethod", "property", "staticmethod"}
    assert set(re.findall(r"`(\w+)`", re.search(r"Every built-in function.*?but (.*?)\.", PAGE, re.S)[1])) == missing


@pytest.mark.parametrize("name", table("Types"))
def test_a_types_row_names_the_methods_that_it_lacks(name):
    module, _, own = name.rpartition(".")
    kind = getattr(importlib.import_module(module or "builtins"), own)
    ours = {*registry.methods(kind), *dir(registry.class_for(kind))}
    lacking = {each for each in public(kind) if each not in ours and callable(getattr(kind, each))}
    assert table("Types")[name] == lacking - {"from_number", "resize"}  # the page says that it lacks 3.14's
