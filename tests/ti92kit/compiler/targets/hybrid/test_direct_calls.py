from dataclasses import dataclass
from pathlib import Path

import pytest

from ti92 import Random
from ti92.errors import Ti92Error
from ti92emu import Calculator
from ti92kit.compiler import driver


@pytest.fixture(scope="module")
def build():
    return driver.build(Path(__file__).parent / "programs" / "values.py")


@pytest.fixture
def call(build):
    with Calculator("ti92plus") as calc:
        calc.load(build)
        yield calc.call


@pytest.fixture(scope="module")
def source():
    from tests.ti92kit.compiler.targets.hybrid.programs import values

    return values


def test_scalars_and_tuples(call, source):
    assert call("scalars", -(2**31), True, "√", source.Side.SOUTH) == (2**31 - 1, False, '√é"√', 1)
    assert call("fibonacci", 15) == 610


def test_lists_change_in_place_and_may_be_one_and_the_same(call):
    first, second = [5, 6, 7], [1, 1, 2]
    assert call("add_into", first, second) is None
    assert (first, second) == ([5, 7, 8], [1, 1, 2])
    call("add_into", second, second)
    assert second == [1, 2, 4]
    grid = [[True, False], [False, True]]
    call("sleep", grid)
    assert grid == [[True, False], [True, True]]


def test_a_fresh_list_comes_back(call):
    assert call("squares", 4) == [0, 1, 4, 9]


def test_records_agree_with_python(call, source, monkeypatch):
    monkeypatch.setattr(source, "calls", 0)  # as at each start

    def fight(strike):
        attacker, victim, dice = source.Unit(source.KINDS[1], 9), source.Unit(source.KINDS[0], 5), Random(8)
        victim.wounds.append(1)
        return strike(attacker, victim, dice), attacker, victim, dice

    assert fight(lambda *arguments: call("strike", *arguments)) == fight(source.strike)


def test_a_result_can_be_one_of_the_arguments(call, source):
    units = [source.Unit(source.KINDS[kind], health) for kind, health in [(0, 3), (1, 9), (0, 2)]]
    assert call("weakest", units, 5) is units[2]
    assert call("weakest", units, 0) is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("fibonacci",), r"fibonacci\(n\) was given 0"),
        (("fibonacci", "1"), "`n`: '1' is no int"),
        (("fibonacci", 2**31), "outside the range"),
        (("add_into", [1], [1, 2, 3]), "`target`: .* of 3 items, and this has 1"),
        (("add_into", (1, 2, 3), [1, 2, 3]), "is no list"),
    ],
)
def test_arguments_that_do_not_fit_are_refused(call, arguments, message):
    with pytest.raises(Ti92Error, match=message):
        call(*arguments)


@pytest.mark.ti92(targets=["ti92plus"])
def test_a_size_that_there_is_no_room_for_is_refused(calc, tmp_path):
    @dataclass
    class Map:
        height: int

    (tmp_path / "case.py").write_text(
        "from dataclasses import dataclass\nfrom ti92 import native\n@dataclass\nclass Map:\n    height: int\n"
        "@native\ndef area(width: int, land: Map) -> int:\n    return sum([1] * width) * sum([1] * land.height)\n"
        "def main() -> None:\n    print(area(2, Map(3)), area(6, Map(7)))\n"
    )
    calc.load(tmp_path / "case.py")
    assert calc.call("area", 4, Map(5)) == 20
    with pytest.raises(Ti92Error, match="`width`: 500 is outside the range 2 to 6"):
        calc.call("area", 500, Map(5))
    with pytest.raises(Ti92Error, match="`land`: 500 is outside the range 3 to 7"):
        calc.call("area", 4, Map(500))
