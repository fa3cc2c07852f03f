"""Plain Python where TI-BASIC's own operations stand in for the library's, and its own checks for ours."""

import contextlib
import io
import re
import runpy
import traceback

import pytest

from ti92emu import Calculator
from ti92emu.failures import ProgramError
from ti92kit.compiler import driver
from ti92kit.compiler.product import FAILURE, Options, Target

TARGETS = pytest.mark.parametrize("target", ["ti92", "ti92plus"])


def under_cpython(path):
    """What it prints, and the line and the message of the exception that ends it."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            runpy.run_path(str(path))["main"]()
        except Exception as error:
            line = traceback.extract_tb(error.__traceback__)[-1].lineno
            return output.getvalue(), (line, f"{type(error).__name__}: {error}")
    return output.getvalue(), None


def compiled(path, target):
    """The same, and the listing. It must leave no variable behind."""
    build = driver.build(path, Options(Target(target)))
    failure = None
    with Calculator(target) as calc:
        try:
            calc.run(build)
        except ProgramError as error:
            failure = error.location.line, error.message
        left = {name.rpartition("\\")[2] for name in calc.engine.machine.variables.paths()}
        assert left - {FAILURE} == {variable.name for variable in build.variables}
        return (calc.output, failure), build.listings["basic"]


SCRIPTS = {
    "SortA": """
def main():
    for xs in ([], [4], [3, -1, 10**20, 3, 0]):
        print(sorted(xs), sorted(xs, reverse=len(xs) > 2))
    print(sorted([2.5, -1.0, 0.25]), sorted([True, False]), sorted([2, 0.5, 1]))
    words = "pear fig plum kiwi apple yam".split()
    print(sorted(words, key=len), sorted(words, key=lambda w: -len(w), reverse=True), sorted(words))
""",
    r'mid\("\*+",': """
def main():
    texts = ["", " ", "a  b ", "\\tx\\ny\\r\\nz\\f", ",a,,"]
    for n in range(-1, 4):
        text = texts[n]
        print("*" * n, text * n, len(text * 50), text.split(), text.split(","), f"{n:<3}|{text:>5}|")
""",
    r"1/4": """
def main():
    for x in [0.0, 0.125, 0.375, 2.675, 1.005, -0.001, 0.5, 1.5, 2.5, -99.996, 1e15, 1e-30, float("-inf")]:
        print(f"{x:.2f} {x:.0f} {x:8.1f}", "%.4f" % x)
""",
    r'inString\("<red>': """
COLOURS = {"red": 1, "green": 2, "": 3, "blue": 4}
SIGNS = {"+": 1, "-": 2, "*": 3}
def main():
    for key in ["red", "", "blue", "re", "red>..<green", ".", "+", "*", "+-", "greenish"]:
        print(COLOURS.get(key), SIGNS.get(key), key in ["a", "+", "+"])
""",
    r"gcd\(": """
import math
def main():
    for n in range(-2, 4):
        print(n ** (n + 2), (n - 5) ** 31, math.gcd(n * 6, 4 * n * n, 0), math.factorial(n * n * 3))
    for x in [0.0, -1.0, 0.1, 1e-4, 1.25e-5, 123456.789, 1e15, 1e16, -2.5e100, 1e-300, 0.5, 2.675, float("inf")]:
        print(x, abs(round(x, 2)), round(x, 0), round(x, 20))
    for row in [[], [0.5], [1.5, -2.25, 8.0]]:
        print(sum(row), sum(row, 2), max(row, default=0), min(row, default=0), row[::-1], "--".join(map(str, row)))
    print(sum([1, 0.5, True]), [[1, 2] == other for other in ([1, 2], [2, 1], [1], [])])
""",
    r": [\w.]+\.slot0": """
class Body:
    def __init__(self, mass, place, name):
        self.mass, self.place, self.name, self.partner = mass, place, name, None
def main():
    bodies = [Body(10**20, 0.5, "sun")] + [Body(i, i / 4, f"b{i}") for i in range(4)]
    for turn in range(9):
        body, other = bodies[turn % 5], bodies[turn * 3 % 5]
        body.mass, body.place = body.mass * other.mass + 2**31, body.place - other.place
        body.partner = other.partner or body
    print([(b.mass // 2**32, b.place, b.partner and b.partner.name) for b in bodies])
""",
    r'inString\("0123456789"': """
def main():
    for text in ["7", " -1_000\\n", "+007", "", "-", "1_", "_1", "1__0", "1 2", "- 1", "1-", "+-1", "1.0", "9" * 30]:
        try:
            print(int(text))
        except ValueError as error:
            print(error)
""",
    r"seq\(": """
def main():
    rows = [[], [5], [1, 2, 3]]
    for row in rows:
        first = [row[0] + 0 * v for v in row]
        steps = [row[i] - row[i - 1] for i in range(1, len(row))]
        print(first, steps, sum(row), [7] * (len(row) - 1), row * 2, list(range(len(row), 2)), 2 in row)
        row.extend(i * i for i in range(len(row)))
        for i in range(len(row)):
            row.append(row[-1] + i)
        print(row, max(row, default=0))
""",
}


@TARGETS
@pytest.mark.parametrize("operation", SCRIPTS)
def test_the_calculators_operations_give_pythons_answers(source, operation, target):
    path = source(SCRIPTS[operation])
    outcome, listing = compiled(path, target)
    assert outcome == under_cpython(path)
    assert re.search(operation, listing)


INDEXES = """
flat = [4, 1, 7, {last}]
names = ("a", "b", "c")
def main() -> None:
    at = [0] * 7
    for i in range(16):
        at[({faulty} + 15 - i) % 7] = i // 15 * {bad}
        total = flat[at[0]]
        print(total)
        total += flat[at[1]] * flat[at[2]]
        flat[at[3]] += total % 7
        print(names[at[4]], total)
        print(names[at[5]] + names[at[6]])
"""


@pytest.mark.parametrize(("last", "bad"), [(2, 4), (10**10, -5)], ids=["static", "heap"])
@pytest.mark.parametrize("faulty", [0, 2, 3, 4, 6])
def test_a_bad_index_is_reported_at_its_line(source, last, bad, faulty):
    path = source(INDEXES.format(last=last, bad=bad, faulty=faulty))
    outcome, listing = compiled(path, "ti92plus")
    assert outcome == under_cpython(path) and outcome[1]
    assert re.search("errornum[=≠]230", listing)


@TARGETS
def test_short_lived_cycles_run_in_steady_memory(source, target):
    path = source("""
class Node:
    def __init__(self, label):
        self.label, self.links = label, []
def main():
    kept = Node("kept")
    for turn in range(800):
        a, b = Node("x" * 150), Node(str(turn))
        a.links.append(b)
        b.links.append(a)
        if turn % 200 == 0:
            kept.links.append(a)
    print([node.links[0].label for node in kept.links])
""")
    assert compiled(path, target)[0] == under_cpython(path)


@TARGETS
@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("kept.append([str(n) * 400])", "MemoryError"),
        ("text = str(7 ** (n * 99))[:3]", "OverflowError: over 600 digits"),
        ("text += text", "MemoryError"),
        ("kept.append([str(down(n * 99))])", "RecursionError: maximum recursion depth exceeded"),
    ],
)
def test_the_ends_of_memory_are_reported_at_their_lines(source, target, line, error):
    path = source(f"""\
def down(n): return n and down(n - 1) + 1
def main():
    kept, text = [["a"]], "b"
    for n in range(900):
        {line}
    print(kept[-1][0], text, 0.5)
""")
    assert compiled(path, target)[0] == ("", (1 if "down" in line else 5, error))


def test_a_total_is_checked_only_if_it_can_overflow(source):
    text = "def main() -> None:\n    total = 0\n    for i in range(300):\n        total += i * {}\n    print(total)\n"
    outcome, listing = compiled(source(text.format(9000)), "ti92")
    assert outcome == ("403650000\n", None) and "2^31" not in listing
    outcome, _ = compiled(source(text.format(90000)), "ti92")
    assert outcome == ("", (4, "OverflowError: the result does not fit in 32 bits"))


def test_a_long_product_is_divided_in_one_step(source):
    path = source("""
def main() -> None:
    seed = 12345
    for turn in range(-3, 4):
        seed = seed * 48271 % 2147483647
        print(seed, seed * turn // 7, seed * -turn % -1000003)
""")
    outcome, listing = compiled(path, "ti92")
    assert outcome == under_cpython(path) and listing.count("For ") == 2  # the other shows a failure


def test_words_are_walked_in_one_pass_and_pieces_of_lines_are_gathered(source):
    path = source("""
import ti92  # which keeps it from having a heap
TEXTS = ("", "  ", "one", " a  b\\tc stop d ", "x " * 30)
def main() -> None:
    for text in TEXTS:
        for word in text.split():
            if word == "stop":
                break
            print(word, end="|")
        else:
            print("all", len(text.split()), end="")
        print()
    print("unfinished", end="")
""")
    outcome, listing = compiled(path, "ti92")
    assert outcome == under_cpython(path) and "&char(10),char(10))" not in listing


def test_pieces_are_joined_unless_something_can_fail_between_them(source):
    path = source("""
def main():
    row = [3, 1, 2]
    for turn in range(3):
        print(turn, row, end=":")
        for i in range(4):
            row[0] += i
            print(row[0], end=",")
        print(12 // (2 - turn))
""")
    outcome, listing = compiled(path, "ti92plus")
    assert outcome == under_cpython(path)
    assert len(set(re.findall(r"^ *w\(", listing, re.M))) == 1  # none is left in the inner loop


def test_a_list_may_be_extended_by_a_slice_whose_bounds_could_be_any_int(source):
    path = source("""
def main():
    numbers = [3, 1, 2, 5, 4]
    for text in "2 4 9".split():
        count = int(text)
        turned = numbers[:count]
        turned.reverse()
        turned.extend(numbers[count:])
        numbers = turned
        print(numbers, 0.5)
""")
    assert compiled(path, "ti92plus")[0] == under_cpython(path)
