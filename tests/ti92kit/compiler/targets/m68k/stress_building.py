"""Random scripts that build strings, lists and dicts in busy loops, and keep totals, against CPython.

python -m tests.ti92kit.compiler.targets.m68k.stress_building FIRST STOP
"""

import random
import textwrap

from tests.ti92kit.compiler.seed_runner import run_seeds
from tests.ti92kit.compiler.targets.m68k.script_rig import check_script

START = """
seed = 1
kept = []
def roll(n):
    global seed
    seed = (seed * 75 + 74) % 65537
    return seed % n
def weigh(text):
    total = len(text)
    for sign in text: total = (total * 31 + ord(sign)) % 10007
    return total
class Box:
    def __init__(self, n): self.n, self.sign = n, "k"
WORDS = ["", "a", "to", "ton", "tone", "a longer one", "tonf"]
"""
KEYS = ["roll({})", "roll({}) * 4096 - 9000", "str(roll({}))", "(roll({}), roll(2))", "chr(48 + roll({}) % 70)"]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.key = self.pick(KEYS).format(self.pick([5, 12, 90]))

    def part(self, plain=False):
        simple = [
            '"x"',
            '"ab"',
            '", and "',
            "chr(97 + roll(26))",
            "str(roll(12))",
            "str(roll(3000) - 900)",
            '"pq"[roll(2)]',
        ]
        others = ["WORDS[roll(7)]", "WORDS[5][roll(4):roll(9)]", '"-" * (roll(4) - 1)', f"{self.pick('st')}[:3]"]
        return self.pick(simple if plain else [*simple, *others, f'("y" if roll(2) else {self.pick(simple)})'])

    def on_text(self):
        text, other = self.random.sample("st", 2)
        afresh = self.pick([repr(""), self.part(), f"{text}[1:40]", f"{other}[-5:]", other + "[:9] + str(n % 7)"])
        return self.pick(
            [
                *[f"{text} += {self.part()}"] * 3,
                f"{text} += {self.part(True)} + {self.part()}",
                f"{text} = {self.part(True)} + {text}",
                f"{text} = {self.part(True)} + {text} + {self.part(True)}",
                f"{text} = {afresh}",
                f"n += weigh({text})",
                f"n += len({text}) + ({text} == {self.pick([other, repr('x'), repr('ab'), 'WORDS[roll(7)]'])})",
                f"n += ord({text}[-1]) if {text} else {other}.find('a')",
                f"if roll(9) == 0: {self.pick([f'kept.append({text})', f'{other} = {text}', 'n += 1', 'n += 2'])}",
                f"while {text} < 'b' and len({text}) < 4: {text} += 'a'",
            ]
        )

    def on_table(self):
        return f"k = {self.key}; " + self.pick(
            [
                "d[k] = d.get(k, 0) + 1",
                "d[k] = d.get(k, 0) % 999 + d.pop(k, 3) % 999",
                "n += d[k] if k in d else -1",
                "n += d.setdefault(k, 2) + len(d)",
                "n += d.pop(k, 0)",
                "n += k in seen; seen.add(k); n += k in seen",
                "seen.discard(k); n += len(seen)",
                "n += d.popitem()[1] if len(d) > 20 else 0",
                "d = d.copy() if roll(20) == 0 else d",
                "n += sum(d.values()) if roll(9) == 0 else 0",
            ]
        )

    def on_numbers(self):
        a, b = (self.pick(["xs[roll(len(xs))]", "xs[0]", "box.n", "m"]) for _ in range(2))
        step = self.pick([1, 7, 900, 40000])
        value = self.pick([f"{b} - {step}", f"-{b}", f"max({b}, 3) + roll({step})", f"{b} // 2", f"abs({b} - 5)"])
        return self.pick(
            [
                f"{a} += {step}",
                f"{a} = {value}",
                f"xs = {self.pick(['[m] * (roll(5) + 1)', '[x + 1 for x in xs]', 'xs[1:] + xs[:1]', 'xs[:7] + [m]'])}",
                "pairs = [(x, x / 2) for x in xs]; n += int(pairs[-1][1]) % 5",
                "xs.append(roll(99)); xs.sort(reverse=roll(2) == 0)",
                "xs.sort(key=lambda x: x % 3)",
                "boxes.append(box); box = Box(m); box.sign = 'uvw'[roll(3)]; n += boxes[-1].sign == 'v'",
            ]
        )

    def block(self, line, depth):
        lines = []
        for _ in range(self.random.randint(1, 4)):
            kind = self.random.random()
            if depth and kind < 0.4:
                head = self.pick(
                    ["for _ in range(5):", "for _ in range(roll(7)):", "for c in WORDS[roll(7)]:", "while roll(4):"]
                )
                ending = self.pick(["", "", "if roll(5) == 0: break\n", "if roll(3) == 0: continue\n"])
                lines.append(head + "\n" + textwrap.indent(ending + self.block(line, depth - 1), " "))
            elif depth and kind < 0.55:
                sides = (textwrap.indent(self.block(line, depth - 1), " ") for _ in range(2))
                lines.append("if roll(2):\n{}else:\n{}".format(*sides))
            else:
                lines.append(line() + "\n")
        return "".join(lines)

    def program(self):
        line = self.pick([self.on_text, self.on_text, self.on_table, self.on_numbers])
        body = (
            's, t, n, m, xs, box, boxes = "", "t", 0, 0, [1, 2, 3], Box(0), []\n'
            f"d, seen = {{{self.key}: 1}}, {{{self.key}}}\n"
            f"for _ in range({self.pick([3, 12, 25])}):\n{textwrap.indent(self.block(line, 2), ' ')}"
            "print(n, m, weigh(s), weigh(t), xs[:20], box.n, weigh(str(d)), len(seen))\n"
        )
        return (
            f"{START}def step():\n{textwrap.indent(body, ' ')}print()\nstep()\nstep()\nprint(sum(map(weigh, kept)))\n"
        )


def check(seed, folder):
    check_script(Writer(seed).program(), folder)


if __name__ == "__main__":
    run_seeds(check, lambda seed: Writer(seed).program())
