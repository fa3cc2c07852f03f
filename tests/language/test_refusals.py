"""What is outside the language is an error at each line marked `# error:`, which says what to write instead."""

import gc
import math

import pytest

import ti92emu
from tests.language.support import check_marked_errors, read_cases
from ti92.errors import SourceError
from ti92kit.compiler.driver import build
from ti92kit.compiler.source import loader
from ti92kit.compiler.types.program import infer

SCRIPTS = read_cases("refusals")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("title", SCRIPTS)
def test_each_marked_line_gets_its_error(tmp_path, title):
    path = tmp_path / "case.py"
    path.write_text(SCRIPTS[title], encoding="utf-8")
    check_marked_errors(path, build)


def test_types_that_do_not_settle_are_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("ti92kit.compiler.types.inference._WALKS", 0)
    monkeypatch.setattr("ti92kit.compiler.types.inference._WALKS_FOR_A_LINE", 1)
    (tmp_path / "case.py").write_text("def show(x):\n    print(sorted(x))\nshow({1: 2})\n")
    with pytest.raises(SourceError, match=r"case.py:\d:1: error: the types here keep growing"):
        build(tmp_path / "case.py")


def test_a_program_cannot_change_the_compilers_own_builtins(tmp_path):
    (tmp_path / "case.py").write_text("import builtins\nbuiltins.abs = lambda n: n + 1\nprint(abs(1))\n")
    with pytest.raises(SourceError, match=r"replaces `builtins\.abs`"):
        build(tmp_path / "case.py")
    assert abs(-1) == 1


@pytest.mark.parametrize("patch", ["math.sqrt = abs", "setattr(math, 'sqrt', abs)", "del math.sqrt"])
def test_a_program_cannot_change_a_standard_module_for_the_next_one(tmp_path, patch):
    (tmp_path / "case.py").write_text(f"import math\n{patch}\nprint(1)\n")
    with pytest.raises(SourceError, match=r"case.py:2:\d: error: the program replaces `math\.sqrt`"):
        build(tmp_path / "case.py")
    assert math.sqrt(4) == 2


def test_a_patch_that_ends_during_the_build_is_allowed(tmp_path):
    text = "import math\nreal, math.sqrt = math.sqrt, abs\nROOT = math.sqrt(4)\nmath.sqrt = real\nprint(ROOT)\n"
    (tmp_path / "case.py").write_text(text)
    assert ti92emu.run(tmp_path / "case.py", "native").output == "4\n"


def test_a_line_that_must_fail_says_where_its_types_came_from(tmp_path):
    (tmp_path / "case.py").write_text("def older(age):\n    step = 1\n    return age + step\nprint(older(input()))\n")
    (warning,) = infer(loader.load(tmp_path / "case.py"), "native").warnings
    assert (warning.location.line, "can only concatenate str" in warning.message) == (3, True)
    assert warning.hint == "`age` has the type str, from line 4; `step` has the type int, from line 2"


def test_a_refused_program_prints_nothing_from_its_finalisers(tmp_path, capsys):
    methods = "    def __init__(self): print('built')\n    def __del__(self): print('razed')\n"
    (tmp_path / "case.py").write_text(f"class House:\n{methods}house = House()\n")
    with pytest.raises(SourceError, match=r"`House\.__del__` cannot be compiled"):
        build(tmp_path / "case.py")
    gc.collect()
    assert "razed" not in capsys.readouterr().out


def test_a_global_enum_names_the_main_module(tmp_path):
    text = "import enum\n@enum.global_enum\nclass Ink(enum.IntEnum):\n    RED = 1\nprint(repr(RED))\n"
    (tmp_path / "case.py").write_text(text)
    assert ti92emu.run(tmp_path / "case.py", "native").output == "__main__.RED\n"
