"""Random families of classes, which give the same few names as data, methods, properties, slots and fields."""

import itertools
import random
import textwrap

import pytest

from tests.language.scripts import as_ir, under_cpython
from ti92.errors import SourceError

NAMES = ("a", "b", "_c")
MEMBERS = (
    *["{name} = {number}"] * 4,
    "def {name}(self): return {number}",
    "def {name}(self): return [{number}, shown(super().{name})]",
    "@property\ndef {name}(self): return super().{name}",
    "@property\ndef {name}(self): return self.held\n@{name}.setter\ndef {name}(self, value): self.held = [value]",
    "@classmethod\ndef {name}(cls): return cls.__name__",
    "@staticmethod\ndef {name}(): return {number}",
    "@functools.cached_property\ndef {name}(self): return print('once') or {number}",
)
INITIALISING = (*["self.{name} = {number}"] * 2, "if is_full: self.{name} = {number}", "super().__init__(is_full)")
USES = (
    *["print(shown(each.{name}))"] * 4,
    "each.{name} = {number}",
    "each.{name} += 1",
    "del each.{name}",
    "{cls}.{name} = {number}",
    "print(hasattr(each, '{name}'), hasattr({cls}, '{name}'))",
    "print([shown(getattr(each, name, 0)) for name in ('a', 'b')])",
    "print(shown(copy.deepcopy(each).{name}))",
    "print(shown(super({cls}, each).{name}))",
)
START = """\
import copy, functools
def shown(value): return value() if callable(value) else value
class Root:
    def __init__(self, is_full): pass
print("start")
"""


def program(seed):
    chance, numbers, classes, text = random.Random(seed), itertools.count(1), [], ""

    def filled(templates, name=None):
        values = {"name": name or chance.choice(NAMES), "number": next(numbers), "cls": chance.choice(classes)}
        return chance.choice(templates).format(**values) + "\n"

    def guarded(statement):
        return f"try: {statement}except (AttributeError, TypeError) as error: print(type(error).__name__)\n"

    for cls in "ABCD":
        bases = sorted(chance.sample(classes, min(len(classes), chance.choice([0, 1, 1, 2]))), reverse=True)
        classes.append(cls)
        given = [name for name in NAMES if chance.random() < 0.4]
        body = "".join(filled(MEMBERS, name) for name in given)
        if cls == "D" and chance.random() < 0.4:
            body += f"__slots__ = {[name for name in NAMES if name not in given][:1]}\n"
        body += "def __init__(self, is_full):\n" + textwrap.indent(filled(INITIALISING) + filled(INITIALISING), "    ")
        text += f"class {cls}({', '.join(bases) or 'Root'}):\n" + textwrap.indent(body, "    ")
    text += "made = []\n" + "".join(guarded(filled(["made.append({cls}({number} % 2))"])) for _ in range(3))
    uses = "".join(guarded(filled(USES)) for _ in range(4))
    return START + text + "for each in made:\n" + textwrap.indent(uses, "    ")


@pytest.mark.parametrize("seed", range(300))
def test_finds_each_attribute_where_cpython_does(tmp_path, seed):
    path = tmp_path / "case.py"
    path.write_text(program(seed), encoding="utf-8")
    try:
        found = as_ir(path)
    except SourceError as error:
        assert "cannot be replaced while the program runs" in str(error), program(seed)
    else:
        assert found == under_cpython(path), program(seed)
