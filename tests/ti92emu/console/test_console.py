"""The console on every target: as a stream of lines, and on the screen."""

import subprocess
import sys
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from ti92cli.main import main
from ti92emu import Calculator, ProgramError
from ti92kit.compiler.product import FAILURE

TARGETS = ("python", "ti92", "ti92plus", "native")
COMPILED = TARGETS[1:]
HEAD = "from ti92 import keys, native, screen, ui\nfrom ti92._console import *\n\n"
ECHO = """
    while True:
        print("Say? ", end="")
        line = read_line()
        if input_ended():
            break
        if line == "quit":
            leave(len(line))
        print("[", line, "]", len(line), sep="")
    print("bye", end="")

def leave(status: int) -> None:
    print("leaving", end="")
    exit_program(status)
    print("too late")
"""
ROWS = """
    for row in range(30):
        print("row", row)
    print("Name? ", end="")
    print("Hello", read_line())
"""
PROSE = "You are in a maze of twisty little passages, all alike, and somewhere far below a dragon is waking up."


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    def program(body):
        path = tmp_path_factory.mktemp("console") / "talk.py"
        path.write_text(f"{HEAD}def main() -> None:{body}", "utf-8")
        return path

    return program


@pytest.fixture(scope="module", params=TARGETS)
def echo(request, write):
    with Calculator(request.param) as calc:
        calc.load(write(ECHO))
        yield calc


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("stdin", ['\n  "a" \n-1^2→\tθ\n' + "long " * 51 + "\n" + "7\n" * 25 + "last", "a\nquit\nb\n"])
def test_run_prints_what_cpython_prints_and_exits_as_it_does(write, target, stdin):
    path = write(ECHO)
    command = [sys.executable, "-X", "utf8", "-c", "import talk; talk.main()"]
    theirs = subprocess.run(command, input=stdin.encode(), cwd=path.parent, capture_output=True, check=False)
    ours = CliRunner().invoke(main, ["run", str(path), "--target", target], input=stdin.encode())
    assert (ours.stdout_bytes, ours.exit_code, ours.stderr) == (theirs.stdout, theirs.returncode, "")


@settings(max_examples=8)
@given(st.lists(st.text(" \t\"'ab-é", max_size=70), max_size=4))
def test_any_line_is_an_answer(echo, lines):
    assert echo.run(answers=lines) == "".join(f"Say? [{line}]{len(line)}\n" for line in lines) + "Say? bye"


def test_the_editor_takes_negate_backspace_clear_and_esc(echo):
    keys = '"no" clear backspace negate "12x" backspace up f1 enter "gone" esc enter esc'
    assert echo.run(keys=keys) == "Say? [-12]3\nSay? []0\nSay? bye"


def test_the_prompt_stays_beside_the_text_before_it(echo):
    echo.start()
    echo.answer("one")
    echo.type("tw")
    assert echo.screen.text.splitlines()[-2:] == ["[one]3", "Say? tw_"]
    echo.press("clear")
    echo.answer("quit")
    assert (echo.running, echo.exit_status) == (False, 4)
    assert FAILURE not in echo.variables
    assert "leaving" in echo.screen.text or echo.target == "python"
    with pytest.raises(ProgramError, match="not waiting for a line"):
        echo.answer("more")


@pytest.mark.parametrize("target", COMPILED[::2])
def test_no_row_leaves_the_screen_unseen(write, target):
    with Calculator(target) as calc:
        calc.start(write(ROWS))
        seen = []
        while "ENTER for more" in (text := calc.screen.text):
            seen += text.splitlines()
            calc.press("enter")
        assert {f"row {row}" for row in range(30)} <= {*seen, *text.splitlines()}
        assert text.splitlines()[-3:] == ["row 28", "row 29", "Name? _"]
        assert calc.run(keys='"Al" enter').endswith("row 29\nName? Hello Al\n")  # a script may leave the pauses out


@pytest.mark.parametrize("target", COMPILED[::2])
def test_a_program_that_only_prints_pauses_for_a_person_and_takes_no_key_from_a_script(write, target):
    body = f"\n    for row in range(25):\n        print(row, {PROSE[:45]!r})\n    print(keys.wait())\n"
    with Calculator(target) as calc:
        assert calc.run(write(body), keys="enter").endswith("\n13\n")
        calc.engine.is_watched = True
        calc.start()
        assert "ENTER for more" in calc.screen.text


@pytest.mark.parametrize("target", TARGETS)
def test_tabs_line_up(write, target):
    with Calculator(target) as calc:
        calc.start(write("\n    print('ab\\tcd\\tef')\n    read_line()\n"))
        assert calc.screen.text.splitlines()[0] == "ab      cd      ef"


def test_ti_basic_wraps_at_words(write):
    with Calculator("ti92") as calc:
        calc.start(write(f"\n    print({PROSE[:36]!r}, end='')\n    print({PROSE[36:]!r})\n    read_line()\n"))
        assert calc.screen.text.splitlines()[:3] == textwrap.wrap(PROSE, 39)


def test_native_code_wraps_long_lines_at_words_in_the_small_font(write):
    rows = [*textwrap.wrap(PROSE, 60), "x" * 60, "xx", "_"]
    drawn = "".join(f"\n    screen.text(0, {6 * n}, {row!r}, font=screen.SMALL)" for n, row in enumerate(rows))
    body = f"\n    print({PROSE[:57]!r}, end='')\n    print({PROSE[57:]!r})\n    print('x' * 62)\n    read_line()\n"
    with Calculator("native") as calc, Calculator("python") as model:
        calc.start(write(body))
        model.run(write(f"\n    screen.expand(){drawn}\n"))
        assert calc.screen == model.screen


@pytest.mark.parametrize("target", TARGETS)
def test_what_was_printed_survives_a_failure(write, target):
    path = write("\n    print('so far', end='')\n    print(1 // len(read_line()))\n")
    result = CliRunner().invoke(main, ["run", str(path), "--target", target], input="\n")
    assert (result.stdout, result.exit_code) == ("so far", 1)


@pytest.mark.parametrize(("target", "os"), [*((target, None) for target in TARGETS), ("ti92plus", "ams203")])
def test_the_clock_follows_sleeps_and_can_be_waited_for(write, target, os):
    body = """
    start = clock_ms()
    keys.sleep(3000)
    slept = clock_ms() - start
    while clock_ms() - start < slept + 200:
        pass
    print(2900 <= slept <= 4100)
"""
    with Calculator(target, os=os) as calc:
        assert calc.run(write(body)) == "True\n"


def test_a_native_function_may_read_and_exit(write):
    body = """
    ask()

@native
def ask() -> None:
    print(double(len(read_line())))
    exit_program(3)

@native
def double(number: int) -> int:
    return 2 * number
"""
    with Calculator("ti92plus") as calc:
        assert (calc.run(write(body), answers=["abc"]), calc.exit_status) == ("6\n", 3)
        assert list(calc.program.build.routines) == ["double"]


@pytest.mark.parametrize(("target", "opening"), [("ti92", "pass"), ("native", "pass"), ("native", "screen.expand()")])
def test_asking_leaves_the_drawing_alone(write, target, opening):
    drawing = f"\n    {opening}\n    screen.fill_rect(0, 0, 240, 128)\n"
    with Calculator(target) as calc:
        calc.run(write(drawing))
        drawn = calc.screen if opening != "pass" else calc.screen.canvas
        calc.start(write(f"{drawing}    print('Who? ', end='')\n    read_line()\n    keys.wait()\n"))
        assert "Who? _" in calc.screen.text
        calc.answer("me")
        assert (calc.screen if opening != "pass" else calc.screen.canvas) == drawn


@pytest.mark.parametrize("target", TARGETS)
def test_a_prompt_box_takes_the_negate_key(write, target):
    with Calculator(target) as calc:
        assert calc.run(write("\n    print(ui.prompt('x'))\n"), keys="negate 5 enter") == "-5\n"


@pytest.mark.parametrize(("line", "cause"), [("x" * 256, "256 characters"), ("🐍", "no character")])
def test_an_answer_that_cannot_be_typed_is_refused_except_under_cpython(write, line, cause):
    result = CliRunner().invoke(main, ["run", str(write(ECHO)), "--target", "native"], input=line)
    assert result.exit_code == 1
    assert cause in result.stderr
    with Calculator("python") as calc:
        assert calc.run(write("\n    print(input())\n"), answers=[line]) == f"{line}\n"


def test_the_python_target_has_the_standard_streams_and_does_not_really_sleep(write):
    body = """
    import pprint, sys, time
    start = time.monotonic()
    time.sleep(3600)
    sys.stdout.write(input("a? "))
    pprint.pprint([*sys.stdin, time.monotonic() - start >= 3600])
    sys.exit(7)
"""
    result = CliRunner().invoke(main, ["run", str(write(body)), "--target", "python"], input="1\n2\n3")
    assert (result.stdout, result.exit_code) == ("a? 1['2\\n', '3', True]\n", 7)


@pytest.mark.parametrize("target", ["native", "ti92"])
def test_a_build_leaves_standard_input_for_the_program(tmp_path, target):
    path = tmp_path / "lines.py"
    path.write_text(
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n"
        "input = sys.stdin.readline\nprint(int(input()) + 1)\nprint(next(sys.stdin), end='')\n"
        "print([line for line in sys.stdin], sys.stdout.isatty())\n"
    )
    result = CliRunner().invoke(main, ["run", str(path), "--target", target], input="1\n2\n3\n")
    assert (result.stdout, result.exit_code) == ("2\n2\n['3\\n'] False\n", 0)
