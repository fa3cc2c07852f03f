"""Each block in `cases/library/` is a script in the style of other people's. The back ends' own tests cover its IR."""

import pytest

import ti92emu
from tests.language.scripts import as_ir, in_shared_words, under_cpython
from tests.language.support import CASES, check_marked_errors, marked_lines, read_cases
from tests.ti92kit.compiler.ir_runner import run_ir
from ti92.errors import SourceError
from ti92kit.compiler.irbuild.program import build_program
from ti92kit.compiler.source import loader
from ti92kit.compiler.types.program import infer

SCRIPTS = {
    f"{file.stem}: {title}": text
    for file in sorted((CASES / "library").glob("*.txt"))
    for title, text in read_cases(f"library/{file.stem}").items()
}


def written(folder, text):
    path = folder / "case.py"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("title", [title for title, text in SCRIPTS.items() if "# error: " not in text])
def test_does_what_cpython_does_or_stops(tmp_path, title):
    path = written(tmp_path, SCRIPTS[title])
    expected, found = under_cpython(path), as_ir(path)
    assert expected.output
    if stops := marked_lines(path, "stops"):
        ((line, words),) = stops.items()
        assert found.failure.startswith(f"case.py:{line}: {words}")
        assert expected.output.startswith(found.output)
    else:
        assert in_shared_words(found) == in_shared_words(expected)


@pytest.mark.parametrize("title", [title for title, text in SCRIPTS.items() if "# error: " in text])
def test_is_refused_at_each_marked_line(tmp_path, title):
    check_marked_errors(written(tmp_path, SCRIPTS[title]), as_ir)


EXAMPLES = '''\
import doctest, random
random.seed(3)
class Bad(Exception):
    pass
calls = []
def half(n):
    """
    >>> half(4)
    %s
    >>> half(3)
    Traceback (most recent call last):
    Bad: odd
    """
    if n %% 2:
        raise Bad("odd")
    %s
    return n // 2
if __name__ == "__main__":
    %s
'''


@pytest.mark.parametrize(
    ("answer", "effect", "block", "output"),
    [
        (2, "pass", "doctest.testmod()", ""),
        (2, "calls.append(n)", "doctest.testmod(); print(calls)", "[4]\n"),
        (2, "random.random()", "doctest.testmod(); print(random.randrange(100))", "69\n"),
        (2, "pass", "print(half(8)); print(doctest.testmod())", "4\nTestResults(failed=0, attempted=2)\n"),
    ],
)
def test_doctest_runs_at_build_time(tmp_path, answer, effect, block, output):
    assert as_ir(written(tmp_path, EXAMPLES % (answer, effect, block))) == (output, "")


@pytest.mark.parametrize(
    ("answer", "effect", "block", "reason"),
    [
        (3, "pass", "doctest.testmod()", "the examples of `half` fail"),
        (2, "calls.append(n)", "print(1); doctest.testmod()", "the examples change the program's data"),
    ],
)
def test_doctest_is_refused_where_that_would_show(tmp_path, answer, effect, block, reason):
    with pytest.raises(SourceError, match=f"case.py:19:.*{reason}"):
        as_ir(written(tmp_path, EXAMPLES % (answer, effect, block)))


def test_a_program_has_no_arguments(tmp_path):
    text = "import sys\nCOUNT = len(sys.argv)\nprint(COUNT, sys.argv)\n"
    assert as_ir(written(tmp_path, text)).output == "1 ['case.py']\n"


@pytest.mark.ti92(targets="ti92 native")
def test_os_system_clears_the_console_and_stderr_only_shows(calc, tmp_path, capfd):
    text = (
        "import os, sys\nfrom ti92 import keys\ndef clear():\n    os.system('cls' if os.name == 'nt' else 'clear')\n"
        "clear()\nprint('secret\\nword')\nclear()\nprint('guess')\nprint('oops', file=sys.stderr)\nkeys.wait()\n"
    )
    calc.start(written(tmp_path, text))
    assert calc.screen.text.split() == ["guess", "oops"]
    assert calc.output == "secret\nword\nguess\n"
    assert capfd.readouterr() == ("", "")


def test_many_lists_of_one_type_share_the_librarys_code(tmp_path):
    path = written(tmp_path, "".join(f"print(sorted([3, {n}, 1]))\n" for n in range(8)))
    program = build_program(infer(loader.load(path, "native"), "native"))
    assert [function.name for function in program.functions].count("merge_sort") == 1


def test_an_undefined_name_in_a_pcs_program_is_a_warning(tmp_path):
    path = written(tmp_path, "score = 1\nfor n in range(2):\n    print(scor if n else 'fine')\n")
    (warning,) = infer(loader.load(path, "native"), "native").warnings
    assert (warning.location.line, warning.message) == (3, "`scor` is not defined")
    assert "`score`" in warning.hint
    assert as_ir(path) == under_cpython(path)


def test_a_main_block_that_does_not_call_main_leaves_it_uncalled(tmp_path):
    text = "def main():\n    print('never')\nif __name__ == '__main__':\n    import math\n"
    assert as_ir(written(tmp_path, text)) == ("", "")


def test_a_script_may_start_by_reading_the_clock(tmp_path):
    path = written(tmp_path, "import time\nstart = time.perf_counter()\nprint(start >= 0)\n")
    assert ti92emu.run(path, "native").output == "True\n"


def test_the_time_is_a_seed_that_differs_from_run_to_run(tmp_path):
    path = written(tmp_path, "import time\nprint(time.time(), time.time_ns(), time.monotonic_ns())\n")
    program = build_program(infer(loader.load(path, "native"), "native"))
    shown = [run_ir(program, {"fresh_seed": lambda n=n: [n], "clock_ms": lambda: [2500]}) for n in (0, 7)]
    assert shown == [f"170000000{n}.5 170000000{n}500001000 2500002000\n" for n in (2, 9)]


@pytest.mark.parametrize("target", ["ti92", "native"])
def test_no_two_readings_of_a_clock_are_equal(tmp_path, target):
    text = "import time\nprint(time.time() < time.time(), 1 / -(time.perf_counter() - time.perf_counter()) > 0)\n"
    assert ti92emu.run(written(tmp_path, text), target).output == "True True\n"


def test_a_derived_defaultdict_keeps_to_python_3_11_where_later_ones_differ(tmp_path):
    text = (
        "from collections import defaultdict\n"
        "class Logged(defaultdict):\n    def __setitem__(self, key, value):\n"
        "        print('set', value)\n        super().__setitem__(key, value)\n"
        "counts = Logged(int)\ncounts['q'] += 1\n"
    )
    assert as_ir(written(tmp_path, text)) == ("set 0\nset 1\n", "")
