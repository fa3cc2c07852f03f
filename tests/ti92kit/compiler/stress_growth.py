"""Random programs whose values grow in loops and recursions, against CPython.

Each compares its values with the very largest and smallest that they take, so a range that is too narrow shows.

python -m tests.ti92kit.compiler.stress_growth FIRST STOP
"""

import itertools
import random
import re
import textwrap
from collections import defaultdict
from typing import NamedTuple

from tests.language.scripts import on_target, under_cpython
from tests.ti92kit.compiler.seed_runner import run_seeds

PROBE = re.compile(r"PROBE\((.*)\)$", re.MULTILINE)


class Kind(NamedTuple):
    """`V` and `W` stand for holders of the kind."""

    name: str
    starts: list
    steps: list
    measure: str


INT_STEPS = [
    "V + 1",
    "V + 1",
    "V - 3",
    "V + W",
    "V * 2",
    "V // 10 * 10",
    "V // 2 + 40",
    "(V >> 2) * 4",
    "-V",
    "V % 7 - W",
]
INT_STEPS += [
    "abs(V) + 2",
    "max(V, W) + 1",
    "min(V + 9, 50)",
    "V // -3 * 3",
    "V ^ 5",
    "V | 16",
    "V & -8",
    "~V",
    "V << 1",
]
INT_STEPS += ["V // 1000 * 1000", "1 << abs(V)", "V * V", "V - V % 64"]
REAL_STEPS = ["V + 1.5", "V - 2.25", "V * 2", "V / 2 + 3", "V + W", "-V", "abs(V)", "V * -0.5", "V // 2 * 2", "V % -4"]
TEXT_STEPS = ["V + 'ab'", "V + W", "V[1:] + 'xyz'", "V * 2", "'<' + V + '>'", "V.rjust(12)", "V + str(len(W))", "V[:9]"]
KINDS = [
    *[Kind("int", ["0", "1", "-95", "7", "-1"], INT_STEPS, "V")] * 4,
    Kind("float", ["0.0", "1.5", "-3.0"], REAL_STEPS, "V"),
    Kind("float", ["0.0", "1.5", "-3.0"], REAL_STEPS, "int(V)"),
    Kind("str", ["''", "'a'", "'a longer one'"], TEXT_STEPS, "len(V)"),
    Kind("list[int]", ["[0]", "[1, 2, 3]"], ["V + [1]", "V + W", "V[1:] + [2, 3]", "V * 2", "list(V)"], "len(V)"),
]


def indented(lines):
    return textwrap.indent("".join(f"{line}\n" for line in lines), " ").rstrip("\n")


class Writer:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.pick = self.dice.choice
        self.kind = self.pick(KINDS)
        self.is_script = self.kind.name != "int" or self.dice.random() < 0.5
        shared = ["level", "box.held", "row[0]", "row[1]"]
        self.holders = ["a", "a", "b", *self.dice.sample(shared, self.dice.randint(0, 1))]
        self.steps = [self.pick(self.kind.steps[:3]), *self.dice.sample(self.kind.steps, self.dice.randint(0, 2))]
        self.mixing = self.pick([0, 0, 0.2])  # holders that do not feed each other get the narrowest ranges
        if not self.mixing:
            self.holders = self.holders[-1:] if len(self.holders) > 3 else ["a"]

    def start(self):
        return self.pick(self.kind.starts)

    def step(self, holder):
        source = self.pick(self.holders) if self.dice.random() < self.mixing else holder
        return f"STEP({self.pick(self.steps).replace('V', source).replace('W', self.pick(self.holders))})"

    def probe(self, holder):
        return f"PROBE({self.kind.measure.replace('V', holder)})"

    def call(self, callees):
        arguments = (self.pick([name, name, name, self.step(name), self.start()]) for name in "ab")
        call = f"{self.pick(callees)}({', '.join(arguments)}, depth - 1)"
        return "if depth > 0:\n " + self.pick([call, call, f"return {call}", *[f"a = {call}"] * bool(self.mixing)])

    def statement(self, callees, nesting):
        holder, roll = self.pick(self.holders), self.dice.random()
        if roll < 0.3 and nesting:
            turns = f"turns{nesting}"
            head = self.pick([
                f"for i{nesting} in range({self.pick(['2', '3', 'depth'])}):",
                f"{turns} = 0\nwhile {turns} < 3:\n {turns} += 1",
                f"{turns} = 9\nwhile {turns} > 0:\n {turns} //= 3",
                f"if {self.pick(['depth % 2', 'depth > 1', 'hits % 3'])}:",
            ])  # fmt: skip
            return f"{head}\n{indented(self.block(callees, nesting - 1))}"
        if roll < 0.4 and callees:
            return self.call(callees)
        if roll < 0.47:
            return f"{holder} = {self.start()}"
        return f"{holder} = {self.step(holder)}" + f"\n{self.probe(holder)}" * (self.dice.random() < 0.5)

    def block(self, callees, nesting):
        return [self.statement(callees, nesting) for _ in range(self.dice.randint(1, 2))]

    def function(self, name, callees):
        kind = self.kind.name
        body = [
            *self.block(callees, 2),
            self.probe(self.pick(self.holders)),
            *[self.call(callees or [""])] * bool(callees),
        ]
        body += [self.probe(self.pick(self.holders)), f"return {self.pick(['a', 'b', self.step('a')])}"]
        return f"def {name}(a: {kind}, b: {kind}, depth: int) -> {kind}:\n{indented(['global hits, level', *body])}"

    def program(self):
        first, second = self.pick(
            [(["f"], []), (["f"], []), (["g"], ["f"]), (["g"], []), (["f", "g"], ["g"]), ([], [])]
        )
        turn = [
            f"last = f({self.pick(['last', self.start(), self.start()])}, {self.start()}, {self.dice.randint(2, 7)})"
        ]
        run = [f"last = {self.start()}", f"for _ in range(2):\n{indented([*turn, self.probe('last')])}", "print(hits)"]
        lines = [
            "from dataclasses import dataclass",
            f"@dataclass\nclass Box:\n held: {self.kind.name}",
            f"hits = 0\nlevel = {self.start()}\nbox = Box({self.start()})\nrow = [{self.start()}, {self.start()}]",
            self.function("f", first),
            self.function("g", second),
            f"def main() -> None:\n{indented(['global hits', *run])}",
            "print()\nmain()" if self.is_script else "if __name__ == '__main__':\n main()",
        ]
        return "\n".join(lines) + "\n"


def measured(draft):
    """The values at each probe, or None if the program runs long or a value outgrows a calculator's."""
    seen, places, steps = defaultdict(list), itertools.count(), itertools.count()

    def small(value):
        is_large = len(value) > 150 if isinstance(value, str | list) else abs(value) > 2**20 or value * 64 % 1
        if is_large or next(steps) > 300:
            raise OverflowError
        return value

    source = PROBE.sub(lambda probe: f"seen[{next(places)}].append({probe[1]})", draft).replace("STEP(", "small(")
    try:
        exec(source, {"__name__": "__main__", "seen": seen, "small": small, "print": lambda *_: None})
    except OverflowError:
        return None
    return seen if sum(map(len, seen.values())) < 2000 else None


def filled_lists(seed):
    """Loops that add to lists and index them, now and then just past their ends."""
    dice = random.Random(seed)
    pick = dice.choice

    def line(counter):
        place = pick([counter, counter, f"{counter} - 1", f"{counter} + 1", "n", "n - 1", "0", "2"])
        usual = [f"{pick('aab')}.append(total % 9)", f"total += {pick('aab')}[{place}]"] * 4
        rare = [
            "a.pop()",
            "b = a",
            "a = [5]",
            "n += 1",
            "n -= 1",
            "a.append(1)",
            *["continue", "break"] * (counter == "i"),
        ]
        return pick([*usual, pick(rare), f"if total % 3: {pick(rare)}"])

    def loop():
        span = pick(["n", "1, n", "2, n + 1", "len(a)", "len(a), 6", "4", "0, n, 2", "n, 7"])
        turn = ["a.append(i)", *(line("i") for _ in range(dice.randint(1, 2)))]
        return f"for i in range({span}):\n{indented(dice.sample(turn, len(turn)))}"

    body = [f"a, b, total = {pick(['[]', '[1]', '[1, 2]'])}, [3, 4, 5], 1"]
    body += [step for _ in range(dice.randint(1, 2)) for step in (loop(), line("n"))]
    return f"print()\ndef f(n):\n{indented([*body, 'print(total, a, b)'])}\nfor n in range(5, -1, -1): f(n)\n"


def program(seed):
    if seed % 4 == 3:
        return filled_lists(seed)
    drafts = (Writer(f"{seed} {attempt}").program() for attempt in itertools.count())
    draft, seen = next((draft, seen) for draft in drafts if (seen := measured(draft)))
    places = itertools.count()

    def tests(probe):
        values, space = seen[next(places)] or [0], " " * (probe.start() - draft.rindex("\n", 0, probe.start()) - 1)
        return f"if {probe[1]} >= {max(values)}: hits += 1\n{space}if {probe[1]} <= {min(values)}: hits += 1000"

    return PROBE.sub(tests, draft).replace("STEP(", "(")


def check(seed, folder):
    (path := folder / "case.py").write_text(program(seed), "utf-8")
    expected = under_cpython(path)
    for target in ("ti92plus" if seed % 3 else "ti92", "native"):
        assert on_target(path, target) == expected, target


if __name__ == "__main__":
    run_seeds(check, program)
