"""A program with a heap saves any data, and each target reads what the others wrote."""

from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ti92 import bounded, host, store
from ti92.errors import SourceError
from ti92emu import Calculator, ProgramError
from ti92kit.compiler.driver import check

SAVE = "game\\save0"

WORLD = """
from collections import Counter, deque, namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from ti92 import Random, store

Spot = namedtuple("Spot", "x y")
Mood = Enum("Mood", "CALM CROSS")
Side = IntEnum("Side", "NORTH SOUTH")

class Room:
    def __init__(self, name):
        self.name = name
        self.exits = {}

@dataclass
class Unit:
    side: Side
    health: float

@dataclass
class Game:
    runs: int = 0
    here: Room = None
    scores: list = field(default_factory=list)
    units: list = field(default_factory=list)
    seen: set = field(default_factory=set)
    rest: tuple = ()
    dice: Random = field(default_factory=Random)

print("start")
game = Game()
if store.load(game) != store.Status.OK:
    hall, cellar = Room("hall"), Room("cellar")
    hall.exits["down"], cellar.exits["up"] = cellar, hall
    cellar.owner = game
    game.here = hall
    game.rest = (Spot(1, True), Mood.CROSS, deque([1, 2], maxlen=2), Counter("aab"), b"ok", None)
game.runs += 1
game.scores.append(("Zoë", game.dice.randrange(100)))
game.units += [Unit(Side.SOUTH, game.runs / 4)] * 2
game.units[0].health -= 1.5
game.seen.add(game.runs)
below = game.here.exits["down"]
print(game.scores, game.units, sorted(game.seen), game.rest)
print(below.name, below.exits["up"] is game.here, below.owner is game, hasattr(game.here, "owner"), store.save(game))
"""

SCORES = """
from dataclasses import dataclass
from ti92 import bounded, store

@dataclass
class Score:
    name: str
    points: int

table: list[Score] = {empty}

def main() -> None:
    print(int(store.load(table)))
    table.append(Score("Ada", 10 * len(table)))
    store.save(table)
    for score in table:
        print(score.name, score.points{more})
"""


def play(path, target, saved=None):
    with Calculator(target) as calc:
        calc.load(path)
        if saved:
            calc.variables[SAVE] = saved
        return calc.run(), calc.variables.get(SAVE)


def write(folder, text):
    (folder / "game.py").write_text(text, encoding="utf-8")
    return folder / "game.py"


def test_each_target_goes_on_from_the_last_as_cpython_does(tmp_path):
    path, ours, theirs = write(tmp_path, WORLD), None, None
    for target in ("native", "ti92plus", "python"):
        (output, ours), (expected, theirs) = play(path, target, ours), play(path, "python", theirs)
        assert (output, ours) == (expected, theirs)
    assert "Unit(side=<Side.SOUTH: 2>, health=-4.25), Unit(side=<Side.SOUTH: 2>, health=-4.25)" in output
    assert "[1, 2, 3] (Spot(x=1, y=True), <Mood.CROSS: 2>, deque([1, 2], maxlen=2)" in output
    assert output.endswith("cellar True True False True\n")


@pytest.mark.parametrize("target", ["python", "native"])
def test_a_save_outlasts_a_change_to_a_heap_and_back(tmp_path, target):
    saved, formats = None, []
    for more in ("", ", 0.5", ", 0.25", ""):
        output, saved = play(write(tmp_path, SCORES.format(empty="bounded(5)", more=more)), target, saved)
        formats.append(saved[0])
    assert formats == [1, 3, 3, 1]
    assert output.startswith("0\n") and output.endswith("Ada 0\nAda 10\nAda 20\nAda 30\n")


def test_a_bounded_lists_save_loads_into_one_that_grows(tmp_path):
    _, saved = play(write(tmp_path, SCORES.format(empty="bounded(5)", more="")), "python")
    path = write(tmp_path, SCORES.format(empty="[]", more=""))
    expected = "0\nAda 0\nAda 10\n"
    assert [play(path, target, saved)[0] for target in ("python", "native")] == [expected] * 2


NESTED = """
from dataclasses import dataclass, field
from ti92 import bounded, store

@dataclass
class Score:
    name: str
    points: int

@dataclass
class Game:
    best: Score = field(default_factory=lambda: Score("Ada", 0))
    table: list[Score] = field(default_factory=lambda: bounded(5))

def total(n: int) -> int:
    return n + total(n - 1) if n else 0

def main() -> None:
    game = Game()
    best = game.best
    print(int(store.load(game)){more})
    game.best.points += 1
    game.table.append(Score("Bea", total(len(game.table))))
    store.save(game)
    print(best.points, [score.points for score in game.table])
"""


@pytest.mark.parametrize("target", ["python", "native"])
def test_recursion_does_not_stop_load_from_filling_inner_objects_in_place(tmp_path, target):
    path = write(tmp_path, NESTED.format(more=""))
    assert play(path, target, play(path, target)[1])[0] == "0\n2 [0, 1]\n"


@pytest.mark.parametrize("first", ["", ", 0.5"], ids=["fixed", "heap"])
def test_a_bounded_list_inside_an_object_loads_with_a_heap(tmp_path, first):
    _, saved = play(write(tmp_path, NESTED.format(more=first)), "python")
    assert play(write(tmp_path, NESTED.format(more=", 0.5")), "native", saved)[0] == "0 0.5\n0 [0, 1]\n"


def test_a_value_that_the_program_never_keeps_stops_it(tmp_path):
    start = "from ti92 import store\nprint(end='')\nitems = []\nstore.load(items)\n"
    _, saved = play(write(tmp_path, start + "items.append('a')\nstore.save(items)"), "python")
    assert play(write(tmp_path, start + "print(items)"), "native", saved)[0] == "['a']\n"
    with pytest.raises(ProgramError, match="the save holds str where this program keeps none"):
        play(write(tmp_path, start + "items.append(1)\nstore.save(items)"), "native", saved)


@pytest.mark.parametrize(("value", "words"), [("[len]", "cannot save a builtin"), ("1.5", "class `float`")])
def test_what_is_not_data_is_a_located_error(tmp_path, value, words):
    with pytest.raises(SourceError, match=f"game.py:3:1: error: .*{words}"):
        check(write(tmp_path, f"from ti92 import store\nprint()\nstore.save({value})"))


KEYS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text("aé►\n ", max_size=5)
DATA = st.recursive(
    KEYS | st.frozensets(st.integers(0, 9)) | st.binary(max_size=3),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(DATA))
def test_any_data_comes_back(data):
    loaded = ["old"]
    with host.using(host.Host()):
        assert store.save(data) and store.load(loaded) == store.Status.OK
    assert loaded == data and list(map(type, loaded)) == list(map(type, data))


@dataclass
class Party:
    members: list

    def __post_init__(self):
        self.gold = 0


def test_a_record_with_a_bounded_list_keeps_its_other_attributes_under_plain_python():
    kept, loaded = Party(bounded(3)), Party(bounded(3))
    kept.gold = 5
    with host.using(host.Host()):
        assert store.save(kept) and store.load(loaded) == store.Status.OK
    assert loaded.gold == 5


def test_the_programs_own_class_is_loaded_and_not_the_librarys_namesake(tmp_path):
    text = "import ti92\nclass Random:\n    name = 'mine'\nprint(end='')\nitems = [Random()]\n"
    path = write(tmp_path, f"{text}ti92.store.save(items)\nti92.store.load(items)\nprint(items[0].name)")
    assert play(path, "python")[0] == "mine\n"


@pytest.mark.parametrize("target", ["python", "native", "ti92"])
def test_combined_flags_come_back(tmp_path, target):
    path = write(
        tmp_path,
        "import enum\nfrom ti92 import store\nWall = enum.Flag('Wall', 'N E')\nKey = enum.IntFlag('Key', 'A B')\n"
        "print(end='')\nkept, found = [Wall.N | Wall.E, Wall(0), Key.A | Key.B, Wall.E], []\n"
        "store.save(kept)\nstore.load(found)\nprint(found)",
    )
    assert play(path, target)[0] == "[<Wall.N|E: 3>, <Wall: 0>, <Key.A|B: 3>, <Wall.E: 2>]\n"


KEPT = """
import functools
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple
from ti92 import store

@dataclass
class Unit:
    health: int
    def __post_init__(self):
        self.wounds = [self.health]

@dataclass
class Flag:
    height: int = field(init=False, default=4)

@dataclass
class Spell:
    cost: int
    target: str = field(init=False)

class Curse(Spell):
    def __init__(self):
        self.cost, self.turns = 2, 5

class Room:
    def __init__(self, name):
        self.exits, self.name = {}, name
    def __hash__(self):
        return len(self.name)
    def __eq__(self, other):
        return self.name == other.name

class Turn(IntEnum):
    LEFT, RIGHT = 1, 2
    def __add__(self, other):
        return Turn.LEFT

class Span(NamedTuple):
    low: int
    high: int
    def __len__(self):
        return self.high - self.low

class Game:
    is_won = False
    def __init__(self):
        self.units, self.spells, self.here = [Unit(3), Unit(4)], [Spell(1), Curse(), Spell(3)], Room("hall")
        self.rest = Flag(), Turn.RIGHT, Span(2, 9), [7, 2**40 + 1, -(2**31) - 1]
    @functools.cached_property
    def strength(self):
        return sum(unit.health for unit in self.units)

print("start")
game, cellar = Game(), Room("cellar")
game.here.exits[cellar], cellar.exits[game.here] = "down", "up"
game.units[1].wounds.append(1)
game.spells[2].target = "bat"
store.save(game)
game.is_won, game.boss, game.units[0].health = True, "imp", 50
print(game.strength, store.load(game).name, game.strength, game.is_won, hasattr(game, "boss"), game.rest)
print([unit.wounds for unit in game.units], [getattr(spell, "target", None) for spell in game.spells])
print(game.spells[1].turns, [(room.name, room.exits[game.here]) for room in game.here.exits])
"""


def test_every_attribute_comes_back_and_no_other_stays(tmp_path):
    expected = (
        "start\n54 OK 7 False False (Flag(height=4), <Turn.RIGHT: 2>, Span(low=2, high=9), "
        "[7, 1099511627777, -2147483649])\n"
        "[[3], [4, 1]] [None, None, 'bat']\n5 [('cellar', 'up')]\n"
    )
    outputs, saves = zip(*(play(write(tmp_path, KEPT), target) for target in ("python", "native", "ti92")), strict=True)
    assert outputs == (expected,) * 3
    assert saves[0] == saves[1] == saves[2]


@pytest.mark.parametrize("target", ["python", "native"])
def test_a_frozen_set_that_hashes_an_unfinished_object_stops_the_load(tmp_path, target):
    text = KEPT.partition('print("start")')[0] + (
        "print()\nhall = Room('hall')\nhall.exits = frozenset([hall, Room('den')])\n"
        "store.save([hall])\nstore.load([hall])\n"
    )
    with pytest.raises(ProgramError, match="AttributeError: 'Room' object has no attribute 'name'"):
        play(write(tmp_path, text), target)


SHAPED = """
from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum
from ti92 import store
{classes}
def main() -> None:
    kept: list = {value}
    before = repr(kept)
    if store.saved_version() == 0:
        store.save(kept)
    print(store.load(kept).name, repr(kept) == before)
"""
POINT = "@dataclass(unsafe_hash=True)\nclass Point:\n    x: int = 1\n    name: str = 'a'\n"
WIDER = POINT + "    z: int = 3\n"
CHAIN = "Link = namedtuple('Link', 'value rest{}')"
HERO = "class Hero:\n    def __repr__(self): return str(vars(self))\n    def __init__(self):\n        self.hp = 3{}"
BAG = "\n        self.bag = [1]"
OTHER_SHAPES = {
    "a field more": ((POINT, "[Point(), Point(2)]"), (WIDER, "[Point(7)]")),
    "a field fewer, in a set": ((WIDER, "[{Point(2)}, {Point(3)}]"), (POINT, "[{Point(7)}]")),
    "a key with a field more": ((POINT, "[{Point(): 0.5}]"), (WIDER, "[{Point(): 1.5}]")),
    "a frozen set's item": ((POINT, "[frozenset([Point()])]"), (WIDER, "[frozenset([Point(5)])]")),
    "a longer tuple": (("", "[(1, 2.5, b'a')]"), ("", "[(1, 2.5, b'a', 4)]")),
    "a shorter link": (
        (CHAIN.format(" more"), "[Link(1, Link(2, None, 0), 0)]"),
        (CHAIN.format(""), "[Link(1, Link(2, None))]"),
    ),
    "a lost member": (("Mood = Enum('Mood', 'A B')", "[Mood.B]"), ("Mood = Enum('Mood', 'A C')", "[Mood.A]")),
    "a lost number": (("Side = IntEnum('Side', 'A B')", "[Side.B]"), ("Side = IntEnum('Side', 'A')", "[Side.A]")),
    "an attribute more": ((HERO.format(""), "[Hero()]"), (HERO.format(BAG), "[Hero()]")),
    "an attribute beside the fields": (
        (POINT, "[Point()]"),
        (f"{POINT}    def __post_init__(self):{BAG}", "[Point()]"),
    ),
    "another container": (("", "[1]"), ("", "deque([2])")),
}


@pytest.mark.parametrize("target", ["native", "ti92"])
@pytest.mark.parametrize("change", OTHER_SHAPES)
def test_a_save_of_another_shape_changes_nothing(tmp_path, change, target):
    old, new = (SHAPED.format(classes=classes, value=value) for classes, value in OTHER_SHAPES[change])
    output, saved = play(write(tmp_path, old), "python")
    assert output == "OK True\n"
    assert play(write(tmp_path, new), target, saved) == ("DAMAGED True\n", saved)


@pytest.mark.parametrize("target", ["native", "ti92"])
@pytest.mark.parametrize("value", ["[Point(), Point(2_000_000)]", "[[Point(9)]]", "[(1, 'a', 2, 'b')]"])
def test_a_save_without_marks_that_runs_out_changes_nothing(tmp_path, value, target):
    fixed = "from ti92 import store\nkept = [500, 2_000_000]\ndef main() -> None:\n    store.save(kept)\n"
    _, saved = play(write(tmp_path, fixed), "python")
    assert saved[0] == 1
    new = SHAPED.format(classes=POINT, value=value)
    assert play(write(tmp_path, new), target, saved) == ("DAMAGED True\n", saved)


SLOTS = """
from ti92 import store
print(store.save([1], slot=True), store.saved_version(1))
for slot in ("1", 1.0, None):
    for use in (lambda: store.save([2], 2, slot), lambda: store.load([], 1, slot), lambda: store.delete(slot)):
        try:
            use()
        except TypeError:
            print("no", end=" ")
print(store.saved_version(1))
store.saved_version(1.0)
"""


@pytest.mark.parametrize("target", ["python", "ti92", "native"])
def test_a_slot_is_an_int(tmp_path, target):
    with Calculator(target) as calc:
        with pytest.raises(ProgramError, match=r"game\.py:11: TypeError: a save's slot must be an int"):
            calc.run(write(tmp_path, SLOTS))
        assert calc.output == "True 1\n" + "no " * 9 + "1\n"
