import pytest

from tests.emulated import require_tiemu
from tests.random_programs import in_tiemu
from tests.random_programs.aims import AIMS
from tests.random_programs.compare import Ending, examine, judge, reference
from tests.random_programs.run import try_seed
from tests.random_programs.scripts.grammar import topics
from tests.random_programs.scripts.monitor import Unusable, rehearse, watched
from tests.random_programs.shrink import shrink

SLICE = {
    "scripts": (0, 60),
    "values": range(8),
    "hazards": range(4),
    "stops": range(6),
    "passes": range(16),
    "paging": range(8),
    "widths": range(30),
    "edges": range(4),
    "mutants": range(8),
}


@pytest.mark.parametrize("aim", SLICE)
def test_random_programs_end_as_under_cpython(tmp_path, aim):
    trials = [(seed, trial) for seed in SLICE[aim] for trial in try_seed(seed, tmp_path, aim)]
    assert [f"seed {seed}: {fault}" for seed, trial in trials for fault in trial.faults] == []
    assert sum(trial.outcome == "agreed" for _, trial in trials) >= 0.7 * len(trials)


@pytest.mark.parametrize("number", range(len(topics()) - 1))
def test_a_script_on_each_topic_keeps_its_meaning_as_ir(tmp_path, number):
    (trial,) = try_seed(6 * (number + 20), tmp_path, "scripts", ["ir-optimised"])
    assert trial.findings == []


def test_programs_with_bugs_leave_tiemu_sound(tmp_path):
    require_tiemu()
    assert list(in_tiemu.faults(0, 2, tmp_path)) == []


@pytest.mark.parametrize("aim", ["scripts", "values"])
def test_a_seed_always_gives_the_same_program(aim):
    first, again, other = (next(AIMS[aim].cases(seed)) for seed in (7, 7, 16))
    assert first == again != other


@pytest.mark.parametrize(
    "source",
    ["a = [1]\nfor _ in a: a[:0] = a", "n = 65536\nn *= n", "n = 1\nx = n / 3", "while True: pass", "print(object())"],
)
def test_a_script_on_which_targets_may_differ_is_not_used(source):
    with pytest.raises(Unusable):
        rehearse([watched(source)])


def test_a_variable_that_is_left_behind_is_a_fault():
    assert judge("ti92", Ending("", left=("case\\a",)), Ending("")).is_fault


@pytest.mark.parametrize(
    ("body", "expected", "verdict"),
    [
        ("print(1)", Ending("2\n"), "mismatch"),
        ("print(1)", Ending("1\n", stopped_at=2), "mismatch"),
        ("assert len(str(1)) == 2", Ending(""), "stopped"),
        ("print(eval('1'))", Ending("1\n"), "rejected"),
    ],
)
@pytest.mark.parametrize("form", ["ir", "ti92-exact"])
def test_differences_are_faults(tmp_path, form, body, expected, verdict):
    path = tmp_path / "case.py"
    path.write_text(f"def main() -> None:\n    {body}\n")
    finding = examine(path, form, expected)
    assert (finding.verdict, finding.is_fault) == (verdict, True)


def test_a_program_that_leaves_its_ranges_is_compared_only_for_where_it_stops(tmp_path):
    path = tmp_path / "case.py"
    path.write_text("def main() -> None:\n    n = 65536\n    print(n)\n    print(n * n)\n")
    assert reference(path) is None
    ending = reference(path, stops=True)
    assert (ending.output, ending.stopped_at, ending.exception) == ("65536\n", 4, "OverflowError")


def test_shrinking_keeps_only_what_fails():
    source = "def main():\n    a = 5\n    for i in range(3):\n        if a:\n            print(a + (i >> 2), 8)\n"
    assert shrink(source, lambda text: ">>" in text) == "def main():\n    i >> 2\n"
