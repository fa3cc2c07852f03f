"""Each block in `cases/scripts/` is a plain script. It must print what CPython prints, and fail as CPython does."""

import gc
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from click.testing import CliRunner

import ti92emu
from tests.language.scripts import as_ir, in_shared_words, on_target, under_cpython
from tests.language.support import CASES, read_cases
from ti92cli.main import main
from ti92kit.compiler.driver import build
from ti92kit.compiler.product import Options, Target
from ti92kit.compiler.source import loader

SCRIPTS = {
    f"{file.stem}: {title}": text
    for file in sorted((CASES / "scripts").glob("*.txt"))
    for title, text in read_cases(f"scripts/{file.stem}").items()
}


@pytest.mark.parametrize("form", ["ir", "native", "ti92"])
@pytest.mark.parametrize("title", SCRIPTS)
def test_does_what_cpython_does(tmp_path, title, form):
    if form == "ti92" and "# doubles" in SCRIPTS[title]:
        form = "ir-ti92"  # the calculator's own floats have other last digits
    path = tmp_path / "case.py"
    path.write_text(SCRIPTS[title], encoding="utf-8")
    expected = under_cpython(path)
    assert expected.output
    found = as_ir(path, form[3:] or "native") if form.startswith("ir") else on_target(path, form)
    assert in_shared_words(found) == in_shared_words(expected)


@pytest.mark.parametrize("target", ["python", "native", "ti92"])
def test_an_annotated_program_has_deep_recursion_and_long_strings(tmp_path, target):
    path = tmp_path / "case.py"
    path.write_text(
        "def bars(n: int) -> str:\n    return bars(n - 1) + '||||' if n else ''\n"
        "def main() -> None:\n    print(len(bars(80)))\n"
    )
    assert on_target(path, target) == ("320\n", "")


@pytest.mark.parametrize("target", ["native", "ti92"])
def test_a_random_number_at_module_level_is_not_frozen_into_the_build(tmp_path, target):
    path = tmp_path / "case.py"
    path.write_text("import random\nsecret = random.randint(1, 100000)\ndef main() -> None:\n    print(secret)\n")
    first, second = (build(path, Options(Target(target))) for _ in range(2))
    assert first.variables == second.variables
    runs = (CliRunner().invoke(main, ["run", str(path), "--target", target]) for _ in range(9))
    assert any(one.output != other.output for one, other in pairwise(runs))


def test_a_script_that_can_only_fail_is_built(tmp_path):
    path = tmp_path / "case.py"
    path.write_text("for code in range(128):\n    print(repr(chr(code)))\n")
    assert on_target(path, "native").failure.startswith("case.py:2: NotImplementedError")


@pytest.mark.parametrize(
    "start",
    [
        "import timeit\nx = timeit.default_timer()",
        "import time\nx = time.process_time_ns()",
        "import os\nx = os.getpid()",
        "import os\nx = os.times()",
        "from os import urandom\nx = urandom(4)",
        "import statistics\nx = statistics.NormalDist().samples(1)",
        "import random\nx = list(map(random.getrandbits, [8, 8]))",
        "import collections, random\nx = collections.defaultdict(random.random)[0]",
    ],
)
def test_what_differs_from_run_to_run_is_not_frozen_by_the_build(tmp_path, start):
    path = tmp_path / "case.py"
    path.write_text(f"{start}\nprint(x)\n")
    assert [step.statement.lineno for step in loader.load(path).script] == [2, 3]


def test_a_clock_that_is_read_by_a_collection_does_not_start_the_script(tmp_path):
    path = tmp_path / "case.py"
    path.write_text("import random\nrows = [[] for _ in range(200_000)]\ndef main():\n    print(len(rows))\n")
    gc.callbacks.append(lambda *_: time.perf_counter())
    try:
        assert not loader.load(path).script
    finally:
        gc.callbacks.pop()
    assert gc.isenabled()


@pytest.mark.parametrize("start", ["", "print('first')\n"])
def test_a_name_can_be_imported_from_a_module_that_makes_it_as_the_program_runs(tmp_path, start):
    (tmp_path / "hero.py").write_text("LIVES = 3\nprint('Name?')\nname = input()\n")
    (tmp_path / "main.py").write_text(f"{start}from hero import LIVES, name  # input: Ada\nprint(name, LIVES)\n")
    for outcome in (as_ir(tmp_path / "main.py"), on_target(tmp_path / "main.py", "python")):
        assert outcome == ("first\n" * bool(start) + "Name?\nAda 3\n", "")


@pytest.mark.parametrize("target", ["native", "ti92"])
@pytest.mark.parametrize(("answer", "place"), [(0, "short.py:2"), (1, "long.py:12"), (2, "main.py:4")])
def test_a_failure_names_its_own_file(tmp_path, target, answer, place):
    (tmp_path / "short.py").write_text("def share(n):\n    return 6 // n\n")
    (tmp_path / "long.py").write_text("\n" * 10 + "def share(n):\n    return 6 // (n - 1)\n")
    (tmp_path / "unused.py").write_text("SIZE = 3\n")
    (tmp_path / "main.py").write_text(
        "import long, short, unused\nn = int(input())\nprint(short.share(n), long.share(n))\nprint(6 // (n - 2))\n"
    )
    outcome = ti92emu.run(tmp_path / "main.py", target, check=False, answers=[str(answer)])
    assert f"{place}: ZeroDivisionError" in str(outcome.error)


def test_a_recursion_limit_from_before_the_start_holds(tmp_path):
    (path := tmp_path / "case.py").write_text(
        "import sys\nfrom sys import setrecursionlimit\nsetrecursionlimit(50)\n"
        "def down(n):\n    try:\n        return down(n + 1)\n    except RecursionError:\n        return n\n"
        "print(down(0), sys.getrecursionlimit())\nsetrecursionlimit(20)\nprint(down(0))\n"
    )
    expected = subprocess.run([sys.executable, path], capture_output=True, text=True, check=True).stdout
    assert on_target(path, "native") == (expected, "")


def test_a_build_leaves_stdin_unread_and_a_tools_chatter_off_stdout(tmp_path):
    (path := tmp_path / "case.py").write_text(
        "import os, ti92\nos.system('echo chatter')\nREAD = os.read(0, 99).strip()\n"
        "def main():\n    print(len(READ), input())\n"
    )
    run = subprocess.run(
        [sys.executable, "-m", "ti92cli", "run", path], input="typed\n", capture_output=True, text=True, check=True
    )
    assert (run.stdout, "chatter" in run.stderr) == ("0 typed\n", True)


@pytest.mark.parametrize("target", ["native", "ti92"])
def test_the_builds_own_arguments_do_not_reach_the_program(tmp_path, target):
    (path := tmp_path / "case.py").write_text("import sys\ndef main():\n    print(len(sys.argv), sys.argv[0])\n")
    assert on_target(path, target) == ("1 case.py\n", "")


def test_nan_is_no_invalid_literal_in_ti_basic(tmp_path):
    (path := tmp_path / "case.py").write_text(
        "try:\n    print(float(input()))  # input: nan\nexcept ValueError:\n    print('no number')\n"
    )
    assert on_target(path, "ti92").failure.startswith("case.py:2: NotImplementedError")
