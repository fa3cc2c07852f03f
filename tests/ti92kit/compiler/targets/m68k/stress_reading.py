"""Random scripts that loop over ragged grids, split and slice text, and compare literals, against CPython.

python -m tests.ti92kit.compiler.targets.m68k.stress_reading FIRST STOP
"""

import random
import textwrap

from tests.ti92kit.compiler.seed_runner import run_seeds
from tests.ti92kit.compiler.targets.m68k.script_rig import check_script

START = """
seed = 1
def roll(n):
    global seed
    seed = (seed * 75 + 74) % 65537
    return seed % n
def weigh(text):
    total = len(text)
    for sign in text: total = (total * 31 + ord(sign)) % 10007
    return total
"""
TEXTS = """
LINES = ["", " ", "to be  or", ",a,,12,", " 7 40\\tye\\n", "yoke, quay", "x"]
kept = []
def first_vowel(word):
    for at, sign in enumerate(word):
        if sign in "aeiouy": return word[at:]
    return word
def is_same(a, b): return a == b or len(a) > len(b) + 1
def passed_on(word): return weigh(word[1:]) + word.find("e")
def keep(word):
    if roll(8) == 0: kept.append(word)
    return len(word)
"""
SYMBOLS = """
WAYS = ["north", "south", "", "n", "up and away"]
last = "south"
class Room:
    def __init__(self, way): self.way = way
def turned(way): return "east" if way == "north" else "north" if way < "south" else way
def any_way(): return WAYS[roll(5)]
"""


def indented(lines):
    return textwrap.indent("".join(f"{line}\n" for line in lines), " ")


def on_grids(dice):
    pick = dice.choice
    is_risky = dice.random() < 0.4

    def cell():
        grid = pick("aab")
        rows = ["i", "i", "i - 1", "0", *["i + 1", "k", "j"] * is_risky]
        return f"{grid}[{pick(rows)}][{pick(['j', 'j', 'j - 1', '0', *['j + 1', 'k', 'm - j', 'j - k'] * is_risky])}]"

    def line(depth=2):
        if depth and dice.random() < 0.4:
            test = pick([f"{cell()} < {cell()}", f"{cell()} & 1", "j + 1 < m", "i > 1", "k <= j", "roll(2)", "b"])
            sides = [indented([line(depth - 1)]) for _ in range(2)]
            return f"if {test}:\n{sides[0]}" + pick(["", f"else:\n{sides[1]}", " continue\n"])
        return pick([f"{cell()} = ({cell()} + {cell()} + 1) % 97", f"n += {cell()}", f"{cell()} = max({cell()}, k)"] * 3
                    + ["a[i] = a[0]", "b = a", "k = roll(3)", *["a[i].pop()", "b = None"] * is_risky])  # fmt: skip

    size = pick(["roll(5) + 1", "len(str(7 ** roll(7)))", "4"])
    width = pick(["m", "m + 1", *["m + roll(2)", "m - (roll(9) == 0)"] * is_risky])
    span = pick(["range(m)", "range(1, m)", "range(m - 1, -1, -1)", *["range(m + 1)", "range(k, m)"] * is_risky])
    grid = pick([f"[[roll(9) for _ in range({width})] for _ in range(h)]", f"[[1] * ({width}) for _ in range(h)]"])
    inner = f"for j in {span}:\n{indented(line() for _ in range(dice.randint(1, 3)))}"
    body = [f"h, m, k, n = {size}, {size}, roll(3), 0", f"a = {grid}", f"b = {grid}"]
    return "", [*body, f"for i in range(h):\n{indented([inner])}", "print(n, a, b)"]


def on_texts(dice):
    pick = dice.choice
    uses = [
        "n += weigh(w)",
        "n += weigh(first_vowel(w))",
        "n += is_same(w, s[:2])",
        "n += passed_on(w)",
        "n += keep(w)",
    ]
    uses += ["n += int(w) if w.isdigit() else 1", "s = s[1:]", "w = w + 'e'", "n += w in ('be', 'a')", "t = w"]
    uses += ["n += weigh(w.upper())", "if roll(4) == 0: break", "n += ord(w[0])" if dice.random() < 0.1 else "n += 1"]

    def loop():
        parts = pick(["s.split()", "s.split(',')", "s.split(' ')", "(s + t).split()", "(s[2:], s[roll(3):5])"])
        head = pick([f"w in {parts}", f"at, w in enumerate({parts})", f"w, _ in zip({parts}, s.split())"])
        return f"for {head}:\n{indented(dice.choices(uses, k=dice.randint(1, 3)))}"

    turn = ["s = LINES[roll(7)]", *(loop() for _ in range(dice.randint(1, 2))), "n %= 9973"]
    return TEXTS, ["n, t = 0, 'o k'", f"for _ in range(12):\n{indented(turn)}", "print(n, t, kept)"]


def on_symbols(dice):
    pick = dice.choice
    is_pure = dice.random() < 0.7

    def way():
        ways = ["x", "y", "last", "any_way()", "turned(x)", "room.way", "trail[-1]", "'south'", "'west'"]
        return pick([*ways, "(x if roll(2) else 'down')", *["str(roll(3))", "y[:1]"] * (not is_pure)])

    def line():
        return pick([
            f"{pick(['x', 'y', 'last', 'room.way', 'trail[0]'])} = {way()}", f"trail.append({way()})",
            f"n += {way()} {pick(['==', '!=', '<', '>='])} {way()}",
            f"n += {way()} in {pick(['WAYS', 'trail', 'seen'])}",
            f"room = Room({way()})", f"seen[{way()}] = n", f"n += seen.pop({way()}, 1) % 5", f"n += weigh({way()})",
            "trail.sort()", f"n += trail.count({way()})",
        ])  # fmt: skip

    start = ["global last", "n, x, y, room, trail, seen = 0, 'north', any_way(), Room('n'), ['up'], {'': 0}"]
    turn = [line() for _ in range(dice.randint(3, 8))]
    return SYMBOLS, [*start, f"for _ in range(14):\n{indented(turn)}", "print(n, x, y, last, room.way, trail, seen)"]


def program(seed):
    definitions, body = (on_grids, on_texts, on_symbols)[seed % 3](random.Random(seed))
    return f"{START}{definitions}def step():\n{indented(body)}print()\nfor _ in range(3): step()\n"


def check(seed, folder):
    check_script(program(seed), folder)


if __name__ == "__main__":
    run_seeds(check, program)
