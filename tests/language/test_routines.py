"""`@native` functions in a program with a heap."""

import pytest

import ti92emu
from tests.language.scripts import in_shared_words, on_target, under_cpython
from tests.language.support import read_cases
from ti92.errors import SourceError, Ti92Error
from ti92kit.compiler.driver import check
from ti92kit.files import VarType

SCRIPTS = read_cases("routines")


@pytest.mark.parametrize("title", SCRIPTS)
def test_does_what_cpython_does(tmp_path, title):
    path = tmp_path / "case.py"
    path.write_text(SCRIPTS[title])
    assert in_shared_words(on_target(path, "ti92plus")) == in_shared_words(under_cpython(path))


@pytest.mark.ti92(targets=["ti92plus"])
def test_a_test_can_call_one(calc, tmp_path):
    class Unit:
        health = 9

    (tmp_path / "case.py").write_text(
        "from ti92 import native\nclass Unit:\n    def __init__(self):\n        self.health = 5\nlog = ['start']\n"
        "@native\ndef hit(units, names, share):\n    log.append('hit')\n    units[0].health -= 2\n"
        "    units.append(Unit())\n    names['last'] = len(log)\n    print(log)\n    return 1 / share, log[-1]\n"
        "print(hit([Unit()], {}, 0.5))\n"
    )
    calc.load(tmp_path / "case.py")
    units, names = [Unit()], {}
    for _ in range(2):
        assert calc.call("hit", units, names, 8.0) == (0.125, "hit")
    assert ([unit.health for unit in units], type(units[2]), names) == ([5, 5, 5], Unit, {"last": 2})
    assert calc.output == "['start', 'hit']\n"
    with pytest.raises(ti92emu.ProgramError, match=r"case.py:13: ZeroDivisionError"):
        calc.call("hit", units, names, 0.0)
    with pytest.raises(Ti92Error, match="built for the types that the program gives it"):
        calc.call("hit", units, names, "half")


def test_an_int_that_is_too_large_for_it_stops_the_program_at_its_line(tmp_path):
    path = tmp_path / "case.py"
    path.write_text(
        "from ti92 import native\n@native\ndef half(xs):\n    return xs[0] // 2\n"
        "print('start')\nfor x in (-(2**30), 2**30):\n    print(half([x * 2]))\n"
    )
    failure = "case.py:3: OverflowError: an int that is passed in does not fit in 32 bits"
    assert on_target(path, "ti92plus") == (f"start\n{-(2**30)}\n", failure)


def test_a_result_that_is_too_large_is_an_overflow(tmp_path):
    path = tmp_path / "case.py"
    path.write_text("from ti92 import native\n@native\ndef low(x):\n    return x & 0xFFFFFFFF\nprint()\nprint(low(-1))")
    assert on_target(path, "ti92plus").failure == "case.py:3: OverflowError: the result does not fit in 32 bits"


@pytest.mark.ti92(targets=["ti92plus"])
def test_a_test_cannot_pass_a_longer_tuple(calc, tmp_path):
    (tmp_path / "case.py").write_text("from ti92 import native\n@native\ndef f(at):\n    return at\nprint(f((1, 2)))")
    calc.load(tmp_path / "case.py")
    assert calc.call("f", (3, 4)) == (3, 4)
    with pytest.raises(Ti92Error, match="built for the types that the program gives it"):
        calc.call("f", (3, 4, 5))


def test_the_work_is_done_in_68000_code(tmp_path):
    path = tmp_path / "case.py"
    work = "def area(n):\n    return sum((k / n) ** 2 for k in range(n)) / n\nprint(round(area(1000), 4))\n"
    path.write_text(f"from ti92 import native\n@native\n{work}")
    with ti92emu.Calculator("ti92plus") as calc:
        assert calc.run(path) == "0.3328\n"
        assert VarType.ASM in {variable.type for variable in calc.engine.machine.variables}
        assert calc.stats.seconds < 3


@pytest.mark.parametrize(
    ("body", "call", "words"),
    [
        ("yield x", "print(list(f(1)))", "is a generator"),
        ("return random.randint(1, x)", "print(f(6))", "uses the state of the module `random`"),
        ("return random.randint(1, x)", "random.seed(1); print(f(6))", "uses the state of the module `random`"),
        ("global y; y = x; del y", "f(1)", "deletes the global `y`"),
        ("return len(x)", "print(f(deque([1])))", "shares a deque"),
        ("x.hits = 1; return x.hits", "print(f(Side.LEFT))", "uses `hits` of a member of Side"),
    ],
)
def test_what_cannot_cross_is_a_located_error(tmp_path, body, call, words):
    path = tmp_path / "case.py"
    start = "import enum, random\nfrom collections import deque\nfrom ti92 import native\n"
    start += "Side = enum.Enum('Side', 'LEFT')\n"
    path.write_text(f"{start}@native\ndef f(x):\n    {body}\nprint()\n{call}\n")
    with pytest.raises(SourceError, match=f"case.py:6:1: error: @native f {words}"):
        check(path)
