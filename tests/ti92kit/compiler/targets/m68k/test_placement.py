"""What range analysis proves of objects, and which of them get fixed storage."""

import pytest

from tests.ti92kit.compiler.targets.m68k import heap_rig as rig
from tests.ti92kit.compiler.targets.m68k import stress_building, stress_placement, stress_reading
from tests.ti92kit.compiler.targets.m68k.script_rig import check_script
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir.printer import format_program
from ti92kit.compiler.ir.walk import statements

POINT = "class Point:\n    def __init__(self, x, y):\n        self.x, self.y = x, y\n"
PLACED = {
    "a grid": """
grid = [[0] * 5 for _ in range(4)]
for n in range(20): grid[n // 5][n % 5] = n
print(sum(row[-1] for row in grid))
""",
    "a list for each call": """
def count(step):
    seen = [False] * 10
    for n in range(0, 10, step): seen[n] = True
    return sum(1 for mark in seen if mark)
step = 1
while count(step) > 2: step += step
print(step)
""",
    "a stack with a guard": """
stack, n = [], 27
while n > 1:
    if len(stack) < 8: stack.append((n, n / 2))
    else: del stack[2:5]
    n = n * 3 + 1 if n % 2 else n // 2
for whole, half in stack: print(whole, int(half))
""",
    "slices that grow and shrink": """
items, more = [(1, "a", 0.5), (2, "b", 1.5), (3, "c", 2.5)], [(7, "x", 3.5), (8, "y", 4.5), (9, "z", 5.5)]
for n in range(4):
    items[1:n] = more[: 3 - n]
    items.insert(n, (n, "i", n / 1))
    for whole, name, real in items: print(whole, name, int(real), end=",")
    print(items.pop(n - 2)[1])
""",
    "a pattern that is repeated": """
for n in range(-1, 3):
    marks = [n, 5, -n] * n
    print(len(marks), sum(marks))
""",
    "a pool": """
points = [Point(n, -n) for n in range(9)]
points[3] = points[4]
points[3].x = 40
for point in points: print(point.x + point.y)
""",
    "a record that replaces itself": """
def turned(point): return Point(point.y, point.x + point.y)
point = Point(0, 1)
while point.x < 99: point = turned(point)
print(point.x, point.y)
""",
    "a constant list in a function": """
def name(day):
    names = ["Mon", "Tue", "Wed"]
    return names[day % len(names)]
day = 1
while name(day) != "Mon": day += day + 2 - day % 2
print(day, name(day + 1))
""",
}
SHARED = {
    "the last is still held": """
old, n = [0, 0], 1
while n < 50:
    new = [n, n]
    new[1] += old[0]
    print(old[0], old[1])
    old, n = new, n * 2
""",
    "a draft that is left early": """
n = 1
while n < 9:
    row = []
    n += n
    if n == 16: break
    row.append(n)
print(len(row))
""",
    "each call has its own": """
def down(n):
    mine = [n]
    if n: down(n - 1)
    mine[0] += 1
    print(mine[0])
down(3)
""",
    "constants that are told apart": """
kept, n = [], 1
while n < 9:
    kept.append([1, 2])
    n += n
print(kept[0] is kept[1])
""",
    "strings in a table outlive collections": """
names = ["", "first", ""]
n = 1
while n < 3000:
    names[n % 2 * 2] = "number " + str(n)
    n += 1 + n % 2 * (n % 3)
print(names[0], names[1], names[2])
""",
    "a list on the heap takes items from a table": """
first, held, n = [(Point(1, 2), 0.5, "a"), (Point(3, 4), 1.5, "b")], [], 1
while n < 40:
    held.extend(first)
    held[-1][0].x += n
    n += n
print(len(held), held[3][0].x, held[3][1], held[4][2])
""",
    "a repeated list of any length": """
n = -1
while n < 5000:
    print(len([0] * n), sum([1, 2, 3] * n), sum([7] * n))
    n = n * 9 + 9
""",
}


def run(source, folder):
    return check_script(f"{POINT}print()\n{source}", folder)


@pytest.mark.parametrize("name", PLACED)
def test_bounded_objects_need_no_collector(name, tmp_path):
    program = run(PLACED[name], tmp_path)
    made = [s for f in program.functions for s in statements(f.body) if isinstance(s, heap.NewRecord | heap.NewVector)]
    assert not made
    assert "__collect" not in rig.build(program).sizes


@pytest.mark.parametrize("name", SHARED)
def test_objects_that_overlap_stay_apart(name, tmp_path):
    run(SHARED[name], tmp_path)


@pytest.mark.parametrize("seed", [56])
def test_random_builders_agree_with_cpython(seed, tmp_path):
    stress_building.check(seed, tmp_path)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_random_readers_agree_with_cpython(seed, tmp_path):
    stress_reading.check(seed, tmp_path)


def test_a_finished_list_needs_no_checks(tmp_path):
    assert "Error: list" not in format_program(run(PLACED["a grid"], tmp_path)).replace("', '", ": ")


def test_a_failure_keeps_its_line_where_nothing_else_sets_one(tmp_path):
    program = run("items = [1, 2]\nfor n in range(3):\n    print(items[n])\n", tmp_path)
    assert rig.expected(program)[1].startswith("case.py:7: IndexError")


@pytest.mark.parametrize("seed", range(2))
def test_random_scripts_agree_with_cpython(seed, tmp_path):
    stress_placement.check(seed, tmp_path)
