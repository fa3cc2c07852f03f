"""Random scripts in which lists, grids and records may or may not be shared, on every target.

python -m tests.ti92kit.compiler.stress_sharing FIRST_SEED END_SEED

Each has only a few kinds of statement, so that many keep their lists by value or in tables, and many must not.
"""

import random
import re

import ti92emu
from tests.ti92kit.compiler.seed_runner import run_seeds
from tests.ti92kit.compiler.targets.m68k.script_rig import under_cpython

START = """
class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y
def roll(n):
    global seed
    seed = (seed * 75 + 74) % 65537
    return seed % n
def weigh(xs):
    total = len(xs)
    for x in xs: total = (total * 3 + x) % 1009
    return total
def bumped(xs): return [x + 1 for x in xs]
def same(xs): return xs
def either(xs, ys): return xs if roll(2) else ys
def poke(xs): xs[roll(len(xs))] += 1
def poke_and_weigh(xs, ys):
    xs[0] += 5
    return weigh(ys)
def grown(xs):
    if len(xs) < 7: xs.append(roll(9))
    return xs
def keep(xs):
    global kept
    kept = xs
def weigh_after_poking(xs):
    kept[0] += 2
    return weigh(xs)
def halves(xs): return xs if len(xs) < 2 else halves(xs[len(xs) // 2 :]) + halves(xs[: len(xs) // 2])
def ways(n): return 1 if n < 2 else ways(n - 1) + ways(n - 2)
def moved(p): return Point(p.x + 1, p.y - p.x)
def blank(): return [[0] * 3 for _ in range(3)]
def rank(n):
    for at, limit in enumerate(LIMITS):
        if n < limit: return at
    return -1
seed, kept, LIMITS = 1, [4, 4, 4], [2, 3, 5, 8, 13]
WORDS = ["", "a", "a ", " a", "position1", "Position1", "position2", "1position", "on1posit", "n1", " " * 8, "b", "c"]
"""
LISTS = """
a = b
a, b = b, a
a = bumped(b)
a = same(b)
a = either(a, b)
a = b[:]
a = b[1:] + [roll(5)]
a = [roll(7) for _ in range(3)]
a = [0] * 3
a = grown(b)
a = halves(b)
a = kept
a = sorted(b)
a = b if roll(2) else [1, 2, 3]
poke(a)
a[0] += 1
a[-1] = ways(roll(6))
a = [x for x in b if x != 2] + [roll(3)]
a = [b[-1], a[0], roll(4)]
a = list(reversed(b))
for x in a[1:]: b[-1] += x
for x in a: b += [x] * (len(b) < 6)
print(sum(a[roll(3) :]), poke(b), min(a[:2]), sum(x for x in b[1:] if not poke(a)))
part = a[:2]; poke(b); b = same(a); print(part[0], part[-1], len(part))
a.sort()
a.reverse()
a[:2] = b[1:3]
keep(a)
print(poke_and_weigh(a, b), weigh_after_poking(a))
print(a.count(1), 2 in b, sum(x > 2 for x in a), sum(x for x in b if x <= 3), sum(1 for x in a if x != b[0]))
print(sum(rank(roll(16)) for _ in range(30)))
"""
GRIDS = """
a = b
a, b = b, a
a = blank()
a = [[0] * 3 for _ in range(3)]
a = [[x + y for x in range(3)] for y in range(3)]
a = [row[:] for row in b]
a = [[0] * 3] * 3
a = [bumped(row) for row in b]
a = [b[y] if roll(2) else [y] * 3 for y in range(3)]
a[roll(3)][roll(3)] += 1
a[roll(3)][-1] = b[1][roll(3)] + 2
a[0], a[2] = a[2], a[0]
a[roll(3)] = b[roll(3)]
a[roll(3)][:] = b[roll(3)]
a[1] = [7, 8, 9]
keep(a[roll(3)])
kept[1] += 1
poke(a[1])
a.reverse()
"""
POINTS = """
a = b
a, b = b, a
a = moved(b)
a = Point(roll(5), 2)
a = either(a, b)
a.x += 1
a.y = b.x
print(a is b)
a = [Point(n, b.x) for n in range(3)][roll(3)]
"""
DICTS = """
a = b
a = dict(b)
a = b.copy()
a = {word: roll(9) for word in WORDS[roll(4) :]}
a[WORDS[roll(13)]] = roll(9)
for word in WORDS: a[word] = a.get(word, 0) + 1
a.pop(WORDS[roll(13)], 0)
if a: a.popitem()
a.update(b)
if not roll(4): a.clear()
print([word for word in WORDS if word in a], a.get("position3"), a.get(3))
"""
TOPICS = [
    (LISTS, ["[1, 2, 3]", "[roll(5) for _ in range(4)]", "[0] * 3"], "weigh({})"),
    (LISTS, ["[1, 2, 3]", "[roll(5) for _ in range(3)]"], "weigh({})"),
    (
        GRIDS,
        ["blank()", "[[0] * 3 for _ in range(3)]", "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]"],
        "weigh([weigh(r) for r in {}])",
    ),
    (GRIDS, ["[[0] * 3 for _ in range(3)]"], "{0}[0][0], {0}[1][2], {0}[2][1], {0}[1][1]"),
    (POINTS, ["Point(1, 2)", "Point(roll(3), 0)"], "{0}.x, {0}.y"),
    (DICTS, ["{}", "{'a': 1, 'position1': 2}", "dict.fromkeys(WORDS, 1)"], "len({0}), weigh(list({0}.values()))"),
]


def program(seed):
    dice = random.Random(seed)
    forms, firsts, shown = dice.choice(TOPICS)
    forms = dice.sample(forms.strip().splitlines(), dice.randint(1, 4))

    def statement():
        names = dict(zip("ab", dice.choices("pqr", k=2), strict=True))
        return "".join(names.get(word, word) for word in re.split(r"(\b[ab]\b(?!['\"]))", dice.choice(forms)))

    first = [f"{name} = {dice.choice(firsts)}" for name in "pqr"]
    report = f"print({', '.join(map(shown.format, dice.sample('pqr', dice.randint(1, 3))))}, weigh(kept))"
    body = [
        dice.choice(["", "", "if roll(2): "]) * (":" not in line) + line for line in (statement() for _ in range(5))
    ]
    is_shared = dice.random() < 0.3
    step = ["global p, q, r"] if is_shared else first
    step += [dice.choice(["for _ in range(3):", "while roll(4):", "if roll(9):"]), *(f"    {line}" for line in body)]
    turns = dice.choice(["step()", "for _ in range(3): step()", "while roll(4): step()"])
    lines = [*first * is_shared, "def step():", *(f"    {line}" for line in [*step, report]), "print()", turns]
    return "\n".join([START, *lines, ""])


def check(seed, folder, targets=("ti92", "ti92plus", "native")):
    (path := folder / "case.py").write_text(source := program(seed), "utf-8")
    output, failure = under_cpython(source)
    for target in targets if failure is None else ():
        assert ti92emu.run(path, target).output == output, target


if __name__ == "__main__":
    run_seeds(check, lambda seed: program(seed).removeprefix(START))
