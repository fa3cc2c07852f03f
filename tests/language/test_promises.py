"""A program with a heap is held to its promises, as one with fixed storage is."""

import pytest

import ti92emu
from tests.language.scripts import as_ir, on_target

START = """\
from dataclasses import dataclass
from typing import Annotated
from ti92 import MaxLength, bounded, u8
@dataclass
class Unit:
    health: u8
    marks: list[u8]
level: u8 = 0
grid: list[list[u8]] = [[0], [0]]
print(0.5)
def double(n: u8) -> u8: return n * 2
def main():
    global level
    unit, big = Unit(1, [2]), 256
    anything = [big]
    anything[0] += double(127)
"""
BREACHES = [
    "level = big",
    "small: u8 = big",
    "name: Annotated[str, MaxLength(2)] = str(big)",
    "double(big)",
    "Unit(big, [])",
    "unit.health -= 2",
    "unit.marks.append(big)",
    "row = grid[1]; row[0] += big",
    "for row in grid: row[0] = big",
    "items = bounded(1); items += [1, 2]",
]


@pytest.mark.parametrize("breach", BREACHES)
def test_a_breach_stops_at_its_line(tmp_path, breach):
    path = tmp_path / "case.py"
    path.write_text(f"{START}    {breach}\n    print(level)\nmain()\n")
    assert as_ir(path).failure.startswith("case.py:17: OverflowError")
    assert "case.py:17: OverflowError" in str(ti92emu.run(path, "python", check=False).error)


@pytest.mark.parametrize(("second", "failure"), [("unit.marks", "case.py:19: OverflowError"), ("anything", "")])
def test_a_parameter_has_the_promise_that_all_its_arguments_have(tmp_path, second, failure):
    path = tmp_path / "case.py"
    path.write_text(f"{START}    add(unit.marks, 1)\n    add({second}, big)\ndef add(xs, n): xs.append(n)\nmain()")
    assert as_ir(path).failure.partition(": the")[0] == failure


def test_the_python_target_sets_no_limits_that_the_calculator_lacks(tmp_path):
    path = tmp_path / "case.py"
    rest = "    print(len('ab' * big), big ** -1, down(99))\ndef down(n): return n and down(n - 1)\nmain()"
    path.write_text(START + rest)
    assert ti92emu.run(path, "python").output == as_ir(path).output == "0.5\n512 0.00390625 0\n"


OTHER_PLACES = [
    "level -= 1",
    "grid[0].append(256)",
    "def outer():\n    def inner(n: u8): pass\n    inner(256)\nouter()",
    "def outer():\n    n: u8 = 0\n    def inner():\n        nonlocal n\n        n -= 1\n    inner()\nouter()",
    "(lambda: grid[1].append(-1))()",
    "try:\n    double(256)\nexcept Exception:\n    pass",
    "from typing import NamedTuple\nclass Spot(NamedTuple):\n    x: u8\nprint(Spot(level - 1))",
]


@pytest.mark.parametrize("text", OTHER_PLACES)
def test_cpython_stops_where_a_script_does_on_the_calculator(tmp_path, text):
    path = tmp_path / "case.py"
    path.write_text(f"{START}main()\n{text}\nprint('went on')\n")
    checked, compiled = on_target(path, "python"), as_ir(path)
    assert checked.output == compiled.output == "0.5\n"
    assert checked.failure.split(": ")[:2] == compiled.failure.split(": ")[:2]
