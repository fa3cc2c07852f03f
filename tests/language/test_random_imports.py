"""Random programs of several files, which import each other at the top level, in branches and in functions."""

import itertools
import random
import subprocess
import sys

import pytest

from tests.language.scripts import as_ir
from tests.language.test_imports import write_files

MODULES = ("main", "first", "second", "package.third")  # each imports only later ones
START = """\
import shared
from shared import log
level, items = {}, [{}]
def get():
    return level
def put(value):
    global level
    level = value
"""
# Each way to import, with what it lets the program read and change.
IMPORTS = {
    "import {module}": ("{module}.level", "{module}.items", "{module}.put"),
    "import {module} as other": ("other.level", "other.items", "other.put"),
    "from {module} import level as theirs, items as kept": ("theirs", "kept", "put"),
    "from {module} import get, put, items": ("get()", "items", "put"),
    "from {module} import *": ("level", "items", "put"),
}


def import_and_use(chance, numbers, modules):
    way, module = chance.choice(list(IMPORTS)), chance.choice(modules)
    number, items, put = (part.format(module=module) for part in IMPORTS[way])
    uses = [
        f"log.append({number})",
        f"log.extend({items})",
        f"{items}.append({next(numbers)})",
        f"{put}({next(numbers)})",
    ]
    lines, name = [way.format(module=module), *chance.choices(uses, k=2)], f"use{next(numbers)}"
    head, tail = chance.choice(
        [
            ("if len(log) % 2:", "pass"),
            (f"def {name}():", f"{name}()"),
            (f"def {name}():", f"shared.later.append({name})"),
        ]
    )
    return lines if "*" in way or chance.random() < 0.5 else [head, *(f"    {line}" for line in lines), tail]


def program(seed):
    chance, numbers, files = random.Random(seed), itertools.count(1), []
    for place, name in enumerate(MODULES, 1):
        count = chance.randint(2, 5) if name == "main" else chance.randint(0, 2) * bool(MODULES[place:])
        parts = [import_and_use(chance, numbers, MODULES[place:]) for _ in range(count)]
        if name == "main" or chance.random() < 0.2:
            parts.insert(chance.randint(0, count), [f"print({name!r})"])
        lines = [line for part in parts for line in part]
        if name == "main":
            lines += ["for use in shared.later[:5]:", "    use()", "print(log, level, items, get())"]
        header = f"# file: {name.replace('.', '/')}.py\n" * (name != "main")
        files.append(header + START.format(next(numbers), next(numbers)) + "".join(f"{line}\n" for line in lines))
    return "".join(files) + "# file: package/__init__.py\n# file: shared.py\nlog, later = [], []\n"


@pytest.mark.parametrize("seed", range(200))
def test_prints_what_cpython_prints(tmp_path, seed):
    path = write_files(tmp_path, program(seed))
    expected = subprocess.run([sys.executable, "-BS", path], capture_output=True, text=True, check=True).stdout
    assert as_ir(path) == (expected, ""), program(seed)
