"""Random scripts that build, share and change small lists and records, of which many get fixed storage.

python -m tests.ti92kit.compiler.targets.m68k.stress_placement FIRST_SEED END_SEED
"""

import random

from tests.ti92kit.compiler.seed_runner import run_seeds
from tests.ti92kit.compiler.targets.m68k.script_rig import check_script

KINDS = ["int", "int", "str", "float", "pair", "Point", "row", "maybe"]
START = """
class Point:
    def __init__(self, x, name):
        self.x, self.name, self.next = x, name, None
def weigh(value):
    if value is None: return 1
    if isinstance(value, Point): return value.x + len(value.name) + (value.next.x if value.next else 0)
    if isinstance(value, (list, tuple)):
        total = len(value)
        for part in value: total = (total * 3 + weigh(part)) % 1009
        return total
    return len(value) + sum(map(ord, value)) if isinstance(value, str) else int(value * 2)
def roll(n):
    global seed
    seed = (seed * 75 + 74) % 65537
    return seed % n
seed = 1
"""


class Writer:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        kinds = self.dice.sample(KINDS, 2)
        self.lists = {f"{kind}s{n}": kind for kind in kinds for n in range(self.dice.randint(1, 3))}
        self.counters = []
        self.favourites = self.dice.sample(range(100), 5)  # with every form in it, a program would get few tables

    def number(self):
        return self.dice.choice(["0", "1", "3", "-2", "300", "roll(4)", "roll(9) - 4", *self.counters * 3])

    def size(self):
        return self.dice.choice(["0", "1", "2", "3", "5", "roll(4)", "roll(3) - 1", *self.counters])

    def item(self, kind):
        n, pick = self.number(), self.dice.choice
        forms = {
            "int": [n],
            "str": ["'a'", "''", "'word'", f"str({n})"],
            "float": ["0.0", "1.5", f"({n}) / 2"],
            "pair": [f"({n}, 'p', 0.5)", f"(7, str({n}), 2.0)"],
            "Point": [f"Point({n}, 'q')", f"Point(2, str({n}))"],
            "maybe": ["None", f"Point({n}, 'm')", f"Point({n}, 'm')"],
        }
        return pick(forms[kind]) if kind in forms else self.fresh("int")

    def fresh(self, kind):
        items = ", ".join(self.item(kind) for _ in range(self.dice.randint(1, 3)))
        test = self.dice.choice(["", "", " if roll(2)"])
        comprehension = f"[{self.item(kind)} for _ in range({self.size()}){test}]"
        return self.dice.choice([f"[{items}]", f"[{items}]", f"[{items}] * ({self.size()})", comprehension])

    def simple(self):
        name = self.dice.choice(list(self.lists))
        kind = self.lists[name]
        other = self.dice.choice([each for each in self.lists if self.lists[each] == kind])
        item, fresh, at, end = self.item(kind), self.fresh(kind), self.size(), self.size()
        inside = {"Point": f"{name}[0].x += 1; {name}[-1].next = {other}[0]", "row": f"{name}[0].append(4)"}
        forms = [
            *[f"{name} = {fresh}", f"if {name}: {name}[roll(len({name})) - len({name}) * roll(2)] = {item}"] * 3,
            *[f"print(weigh({name}), len({other}), {name} is {other})", f"print(weigh({name}))"],
            *[f"if len({name}) < 6: {name}.append({item})", f"{name}.append({item})", f"if {name}: {name}.pop()"],
            f"{name} = {other}",
            f"{name} = [x for x in {other}{self.dice.choice(['', ' if weigh(x) % 2'])}]",
            f"{name} = {other}{self.dice.choice(['.copy()', f'[{at}:]', f'[:4] + {fresh}'])}",
            f"{name}[{at}:{end}] = {fresh}",
            f"{name}[:] = {other}[:3]",
            f"{name}.extend({fresh})",
            f"{name}.insert({at}, {item})",
            f"del {name}[{at}:{end}]",
            f"{name}.clear()",
            f"if {name} and {other}: {name}[0] = {other}[-1]; {inside.get(kind, 'pass')}",
            f"if not roll(9): print(weigh({name}[{at}]))",
        ]
        return forms[self.dice.choice(self.favourites) % len(forms)]

    def block(self, depth, count):
        lines = []
        for _ in range(count):
            form = self.dice.randrange(12) if depth else 11
            if form < 2:
                self.counters.append(counter := f"i{depth}")
                jump = f"if not roll(4): {self.dice.choice(['break', 'continue'])}"
                body = self.block(depth - 1, 2) + [jump] * self.dice.randrange(2) + self.block(0, 1)
                self.counters.pop()
                lines += [f"for {counter} in range({self.size()}):", *indented(body)]
            elif form == 2:
                lines += ["if roll(2):", *indented(self.block(depth - 1, 2))]
            elif form == 3:
                name = self.dice.choice(list(self.lists))
                lines += [f"{name} = []", *self.block(0, self.dice.randrange(2))]
                lines += [f"for _ in range({self.size()}): {name}.append({self.item(self.lists[name])})"]
            else:
                lines.append(self.simple())
        return lines

    def program(self):
        names = ", ".join(self.lists)
        first = [f"{name} = {self.fresh(kind)}" for name, kind in self.lists.items()]
        first += ["print()"] * self.dice.randrange(2)  # what comes before this is made by the build
        report = [f"print(weigh({name}))" for name in self.lists]
        step = [f"global {names}"] if self.dice.randrange(3) else [line for line in first if line != "print()"]
        step += self.block(2, self.dice.randint(1, 5)) + report
        turns = self.dice.choice(["step()", "for _ in range(3): step()", "while roll(5): step()"])
        return "\n".join([START, *first, "def step():", *indented(step), "print()", turns, *report, ""])


def indented(lines):
    return ["    " + line for line in lines]


def check(seed, folder):
    """Returns the number of tables."""
    return len(check_script(Writer(seed).program(), folder).tables)


if __name__ == "__main__":
    run_seeds(check, lambda seed: Writer(seed).program())
