import os
import pkgutil
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.libtifiles import assert_same_as_libtifiles
from tests.support import ROOT
from ti92cli import commands
from ti92cli.main import main
from ti92emu.machine import Machine
from ti92kit.files import build_container, read_file, values

SOURCE = """\
from ti92 import native
@native
def double(n: int) -> int:
    return n * 2
def main() -> None:
    for n in range(3):
        print(double(n))
"""


@pytest.fixture
def ti92(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "twice.py").write_text(SOURCE)
    return lambda *args: CliRunner().invoke(main, args)


def test_build_writes_and_reports_every_target(ti92, tmp_path):
    result = ti92("build", "twice.py", "--target", "all", "-o", "out", "--verbose")
    assert result.exit_code == 0
    for name in ("ti92/run.92p", "ti92/twice.92g", "ti92plus/run.9xp", "ti92plus/twice.9xg", "native/run.9xz"):
        assert f"out/{name}" in result.stdout
    assert "starts on: TI-92, AMS 2.03" in result.stdout
    assert "PedroM (no TI-BASIC)" in result.stdout
    assert result.stdout.count("RAM: ") == 3
    for group in tmp_path.glob("out/*/twice.9?g"):
        assert ti92("run", str(group)).stdout == "0\n2\n4\n"


def test_a_rebuild_removes_its_own_outdated_files_only(ti92, tmp_path):
    ti92("build", "twice.py")
    folder = tmp_path / "dist" / "ti92plus"
    assert list(folder.glob("*.9xz"))
    (folder / "mine.9xz").write_bytes(b"mine")
    (tmp_path / "twice.py").write_text(SOURCE.replace("@native\n", ""))
    ti92("build", "twice.py")
    assert [path.name for path in folder.glob("*.9xz")] == ["mine.9xz"]


def test_a_build_prints_a_few_lines_and_counts_each_variables_overhead(ti92, tmp_path):
    lines = ti92("build", "twice.py").stdout.splitlines()
    variables = read_file(tmp_path / "dist/ti92plus/twice.9xg").variables
    machine = Machine("ams209")
    for variable in variables:
        machine.variables.put(variable)
    assert len(lines) <= 6 and "twice.9xg" in lines[0] and "twice\\run()" in lines[0]
    assert f"({machine.profile.free_ram - machine.variables.free_ram:,} stored" in lines[2]


def test_two_programs_share_a_folder_of_files(ti92, tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in (tmp_path / "dist/ti92plus").iterdir()}

    ti92("build", "twice.py")
    first = files()
    for text in (SOURCE, SOURCE.replace("@native\n", "")):
        (tmp_path / "other.py").write_text(text)
        assert "named other.NAME" in ti92("build", "other.py").stdout
        assert first.items() < files().items() and ("other.double.9xz" in files()) == (text == SOURCE)
    assert "other files" not in ti92("build", "twice.py").stdout


@pytest.mark.parametrize("name", ["twice.9xg", "twice.txt"])
def test_a_file_that_no_build_wrote_is_replaced_only_by_force(ti92, tmp_path, name):
    build = ("build", "twice.py", "--emit", "basic")
    ti92(*build)
    file = tmp_path / "dist/ti92plus" / name
    built = read_file(file.with_suffix(".9xg"))
    backup = build_container(built.model, [*built.variables, values.to_variable("twice", "save0", [1])])
    file.write_bytes(backup)
    assert "--force" in ti92(*build).stderr and file.read_bytes() == backup
    assert ti92(*build, "--force").exit_code == ti92(*build).exit_code == 0


@pytest.mark.parametrize(("listing", "words"), [("ir", "def main("), ("asm", "return n * 2"), ("basic", "EndFor")])
def test_emit(ti92, listing, words):
    result = ti92("build", "twice.py", "--emit", listing)
    assert words in result.stdout
    assert "RAM: " in result.stderr


def test_errors_are_located_and_nothing_is_written(ti92, tmp_path):
    (tmp_path / "twice.py").write_text("def main() -> None:\n    print(one)\n    print(two)\n")
    for command in ("check", "build"):
        result = ti92(command, "twice.py")
        assert result.exit_code == 1
        assert "twice.py:2:11: error:" in result.stderr
        assert "twice.py:3:11: error:" in result.stderr
    assert not (tmp_path / "dist").exists()


def test_exit_status(ti92):
    assert ti92("check", "twice.py", "--target", "all").exit_code == 0
    assert "did you mean 'build'?" in ti92("biuld").stderr
    assert ti92("check", "missing.py").exit_code == 1
    assert ti92("build", "twice.py", "--target", "ti92", "--emit", "asm").exit_code == 1
    assert ti92("build", "twice.py", "--target", "python").exit_code == 2


def test_a_fault_of_ours_is_reported_without_a_traceback(ti92, monkeypatch):
    monkeypatch.setattr("ti92kit.compiler.driver.build", lambda *_: [][0])
    result = ti92("build", "twice.py")
    assert result.exit_code == 1
    assert "fault in ti92kit" in result.stderr


def test_a_build_that_loops_over_a_set_of_strings_gives_the_same_bytes(tmp_path):
    (tmp_path / "words.py").write_text("WORDS = list(set('a b c d e f g h i j k l'.split()))\nprint(WORDS)\n")
    unseeded = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    for folder in ("1", "2"):
        command = [sys.executable, "-m", "ti92cli", "build", "words.py", "--target", "native", "-o", folder]
        subprocess.run(command, cwd=tmp_path, env=unseeded, check=True)
    first, second = ((tmp_path / folder / "native/words.9xg").read_bytes() for folder in ("1", "2"))
    assert first == second


@pytest.mark.parametrize("program", ["examples/life", "examples/skirmish", "examples/projectile", "rabble"])
def test_a_program_builds_to_the_same_bytes_and_libtifiles_agrees(tmp_path, program):
    for seed in ("1", "2"):
        command = [sys.executable, "-m", "ti92cli", "build", ROOT / "ti92src" / program, "--target", "all", "-o", seed]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    first, second = (
        {p.relative_to(top): p.read_bytes() for p in top.glob("*/*")} for top in (tmp_path / "1", tmp_path / "2")
    )
    assert first == second
    assert_same_as_libtifiles(*tmp_path.glob("1/*/*"))


def test_help_groups_every_command_and_cuts_no_description(ti92):
    text = ti92("--help").stdout
    assert "..." not in text.partition("\n")[2] and "\nUse a calculator on a cable:\n  backup " in text
    assert set(re.findall(r"^  ([a-z]+)  ", text, re.MULTILINE)) == {
        module.name for module in pkgutil.iter_modules(commands.__path__)
    }
