"""What is known of a program's values removes code, and only code that cannot run."""

import random
import re

import pytest

from tests.ti92kit.compiler.targets.basic.test_scripts import compiled, under_cpython


def check(source, text, target="ti92plus"):
    path = source(text)
    outcome, listing = compiled(path, target)
    assert outcome == under_cpython(path)
    return listing


WORDS = """
def main():
    prices = {{"tea": 1.5}}
    for word in ["tea", {word!r}]:
        print(word.upper())
        print(int(prices[word]))
"""


@pytest.mark.parametrize(("word", "is_plain"), [("jam", True), ("it's\\é\n", False)])
def test_rare_characters_cost_only_where_they_occur(source, word, is_plain):
    listing = check(source, WORDS.format(word=word))
    assert [sign not in listing for sign in ("\\x0", "É", "inString(ti92u")].count(is_plain) >= 2 + is_plain


GROWTH = """
def main():
    text, product, seen = "", 1, []
    for n in range(1, {turns}):
        text += "ab"
        product *= 1000 - n
        seen.append(n / 2)
    print(text, len(seen), len(str(product)))
"""


def test_a_program_that_stays_small_has_no_code_for_growing(source):
    small, large = (check(source, GROWTH.format(turns=turns)) for turns in (9, 190))
    assert not any(sign in small for sign in ("While dim(", "1ᴇ600", "MemoryError"))
    assert "While dim(" in large
    outcome, listing = compiled(source(GROWTH.format(turns=1000)), "ti92plus")
    assert outcome == ("", (6, "OverflowError: over 600 digits")) and "MemoryError" in listing


def test_a_check_that_no_turn_changes_leaves_the_loop(source):
    listing = check(source, """
def main():
    for xs in ([1.5, 2.5], [], [4.0]):
        print(sum(x * x for x in xs))
    xs = [3.5, 1.25, 9.0, -13.75]
    print(max(xs), sum(x * x for x in xs))
    total = sum(xs)
    print([x / total for x in xs])
""")  # fmt: skip
    assert re.search(r"\w/\w→\w\n", listing)  # the whole list is divided at once


@pytest.mark.parametrize("turns", [3, 12])
def test_a_float_is_tested_for_overflow_only_if_it_can_get_there(source, turns):
    listing = check(source, f"""
def main():
    size = 2.5
    for _ in range({turns}):
        size = size * 1e15 + 1.0
    print(size**2 > 1.0)
""")  # fmt: skip
    assert ("OverflowError" in listing) == (turns > 3)


def test_only_a_print_that_may_continue_a_line_is_buffered(source):
    listing = check(source, """
def cell(n):
    print(n, end="|")
    if n == 2:
        return
    print("-", end="")
def main():
    print("head")
    for n in range(5):
        if n == 3:
            continue
        cell(n)
        cell(n + 1)
        if n % 2:
            print("odd")
    print("foot")
    print("end")
""", "ti92")  # fmt: skip
    assert 'Disp "head"' in listing and 'Disp "end"' in listing and 'Disp "foot"' not in listing


def test_a_function_with_one_call_is_inlined_though_it_returns_from_loops(source):
    listing = check(source, """
def pair(wanted):
    for a in range(2, 9):
        for b in range(a, 9):
            if a * b == wanted:
                return f"{a}x{b}"
    return str(wanted)
def main():
    for wanted in range(10, 17):
        print(pair(wanted))
""")  # fmt: skip
    assert "pair" not in listing


def test_an_item_may_be_added_to_a_list_as_it_is_copied(source):
    check(source, """
def main():
    for n in range(2):
        print(sorted({f"{row}:{n}" for row in [[n * 3]]}), [0, *[n, n]], [*[n], 0.5])
""")  # fmt: skip


def test_fixed_places_are_those_of_the_nearest_double(source):
    dice = random.Random(5)
    numbers = [round(dice.uniform(-3, 3) * 10 ** dice.randrange(-3, 9), dice.randrange(5)) for _ in range(30)]
    numbers += [0.0, 0.5, 1.5, 0.125, 2.675, 0.285, 1e23, 1e-300, 999.9995, -0.004]
    numbers = [number + 0.0 for number in numbers]
    check(source, f"def main():\n    for x in {numbers}:\n        print(f'{{x:.0f}} {{x:.2f}} {{x:.3f}} {{x:.20f}}')\n")


@pytest.mark.parametrize(("target", "mark", "size"), [("ti92", "", 1000), ("ti92plus", "@native", 9)])
def test_sorts_and_padding_are_spelt_out_where_there_is_no_command(source, target, mark, size):
    listing = check(source, f"""
from ti92 import native
xs = list(range({size}))
def label(falling: bool) -> str:
    xs.sort(reverse=falling)
    return f"{{xs[3]:4}}|{{xs[-1]:<2}}|"
{mark}
def run() -> str:
    xs[4] = -7
    return label(len(xs) < 10)
def main() -> None:
    print(run())
""", target)  # fmt: skip
    assert "Sort" not in listing


@pytest.mark.parametrize(
    ("start", "step", "test"),
    [("0", "x + 1", "x >= 6"), ("''", "x + 'abcde'", "len(x) >= 30"), ("0.5", "x * 1e40", "x * x > 1e308")],
)
def test_a_parameter_goes_on_growing_through_a_recursion(source, start, step, test):
    check(source, f"""
def walk(x, depth):
    x = {step}
    if depth:
        walk(x, depth - 1)
    print({test})
def main():
    print([walk({start}, depth) for depth in (0, 5)])
""")  # fmt: skip


@pytest.mark.parametrize("step", ["x // 1000 * 1000", "(x >> 10) << 10", "-(1 << -x)"])
def test_a_total_may_grow_by_rounding_or_as_a_shift_count(source, step):
    check(source, f"""
x = -1
def lower(n):
    global x
    x -= n
def change():
    global x
    x = {step}
    print("low" if x <= -500 else "high", x)
def main():
    for k in range(2):
        lower(k + 1)
        change()
    print({{x: 1}})
    lower(1)
""")  # fmt: skip


@pytest.mark.parametrize(("value", "is_tested"), [("x * x + 2.0", False), ("abs(x) / 3", False), ("x * x - 2.0", True)])
def test_a_float_is_tested_for_its_sign_only_if_it_can_be_negative(source, value, is_tested):
    listing = check(source, f"""
import math
def main():
    for x in [3.0, -7.5, 2.0]:
        square = {value}
        print(round(math.sqrt(square), 3))
""")  # fmt: skip
    assert ("domain" in listing) == is_tested


@pytest.mark.parametrize(("divisor", "is_tested"), [("4.5 * x", False), ("x * x + 1e-9", False), ("x - 0.5", True)])
def test_a_divisor_is_tested_only_if_it_can_be_zero(source, divisor, is_tested):
    listing = check(source, f"""
def main():
    for x in [0.75, 2.0]:
        print(3.0 / ({divisor}) > 1, (-x) ** float(int(x) + 1) < 0)
""")  # fmt: skip
    assert ("float division" in listing) == is_tested


@pytest.mark.parametrize(("last", "is_tested"), [("size", False), ("size + 1", True)])
def test_a_list_that_grows_with_its_loop_needs_no_check(source, last, is_tested):
    listing = check(source, f"""
def main():
    ways = [1]
    for size in range(1, 9):
        ways.append(ways[size - 1] * 2 % 7)
        print(ways[{last}] if ways[0] != size % 1 + {int(is_tested)} else 0)
    print(ways[8])
""")  # fmt: skip
    assert ("IndexError" in listing) == is_tested


def test_a_loop_that_runs_while_its_divisor_is_not_zero_needs_no_check(source):
    listing = check(source, """
def main():
    for a, b in [(84, -36), (-7, 0), (10**20, 9)]:
        while b != 0:
            a, b = b, a % b
        print(a)
""")  # fmt: skip
    assert "ZeroDivisionError" not in listing


@pytest.mark.parametrize(
    ("between", "sought", "is_tested"),
    [
        ("pass", "best", False),
        ("other = best + 1", "best", False),
        ("pass", "min(marks)", False),
        ("pass", "max(marks[1:])", True),
        ("marks[turn] = 0", "best", True),
        ("best += turn", "best", True),
    ],
)
def test_a_list_surely_holds_its_own_greatest_item(source, between, sought, is_tested):
    listing = check(source, f"""
def main():
    marks = [3, 1, 4, 9, 5]
    for turn in range(2):
        del marks[: turn + 1]
        best = max(marks)
        {between}
        print(marks.index({sought}))
""")  # fmt: skip
    assert ("is not in list" in listing) == is_tested


def test_a_flag_keeps_its_first_value_where_the_search_is_passed_over(source):
    check(source, """
def main():
    for words in (["a", "b"], [], ["c"], ["b"]):
        found = True
        for turn in range(2):
            found = False
            if len(words) == 1:
                break
            for word in words:
                if word == "b":
                    found = True
                    break
        print(found)
""")  # fmt: skip


def test_dice_are_the_calculators_own(source):
    path = source("""
import random
for turn in range(9):
    print(random.randint(1, 6), random.randint(1, 8), random.randint(0, turn), int(random.random() * 100))
""")  # fmt: skip
    _, listing = compiled(path, "ti92plus")
    assert "rand(6)" in listing and "rand(8)" in listing
    assert "Error" not in listing and '"-"' not in listing


PIECES = """
from enum import IntEnum
class Kind(IntEnum):
    PAWN = 1
    ROOK = 5
    QUEEN = 9
board = [{pawn}, 0, {rook}, 0, {queen}]
def main():
    for place in range(len(board)):
        board[place] = max(board[place], board[place - 1] - 1)
        print(f"{{board[place] / 2:.1f}}", board[place] == {rook})
"""


def test_an_enums_members_among_ints_cost_what_ints_do(source):
    members = check(source, PIECES.format(pawn="Kind.PAWN", rook="Kind.ROOK", queen="Kind.QUEEN"))
    assert len(members) <= 1.05 * len(check(source, PIECES.format(pawn=1, rook=5, queen=9)))


def test_a_function_that_comes_to_one_of_the_calculators_is_not_called(source):
    rounds = "".join(f"    laps = [{n}, 74, n]\n    print(sum(laps), min(laps))\n" for n in range(70, 75))
    listing = check(source, "def race(n):\n" + rounds + "def main():\n    race(60)\n    race(80)\n")
    assert listing.count("sum(") == 5


LINKED = """
class Town:
    def __init__(self, gold):
        self.gold, self.stock = gold, [gold, 1]
class Cart:
    def __init__(self, load):
        self.load = load
towns, carts = [Town(n) for n in range(9)], [Cart(n) for n in range(7)]
def pick(things, n):
    return things[n * n % len(things)]
def main():
    for n in range(40):
        pick(towns, n).gold += pick(carts, n + 1).load
        pick(carts, n).load += pick(towns, n + 2).stock[n % 2] % 3
        print(pick(towns, n + 3).gold - pick(carts, n + 4).load, min(n, 9, key=lambda m: pick(carts, m).load))
"""


def test_objects_get_tables_though_one_function_fetches_those_of_two_classes(source):
    assert "#" not in check(source, LINKED).partition("© tidy")[0].replace('#""', "")
