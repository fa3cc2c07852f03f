"""Programs of several files. Each must print what `python main.py` prints."""

import re
import subprocess
import sys

import pytest

from tests.language.scripts import on_target
from tests.language.support import read_cases
from ti92.errors import SourceError
from ti92kit.compiler.driver import build
from ti92kit.compiler.product import Options, Target

PROGRAMS = read_cases("imports")


def write_files(folder, text):
    """The text is main.py's, up to the first `# file:` line."""
    parts = re.split(r"(?m)^# file: (\S+)\n", "# file: main.py\n" + text)
    for name, source in zip(parts[1::2], parts[2::2], strict=True):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source)
    return folder / "main.py"


@pytest.mark.parametrize("target", ["python", "native", "ti92plus"])
@pytest.mark.parametrize("title", PROGRAMS)
def test_prints_what_cpython_prints(tmp_path, title, target):
    path = write_files(tmp_path, PROGRAMS[title])
    expected = subprocess.run([sys.executable, "-B", path], capture_output=True, text=True, check=True).stdout
    assert on_target(path, target) == (expected, "")


def test_a_second_copy_of_a_main_file_with_data_is_refused(tmp_path):
    path = write_files(
        tmp_path,
        "import helper\nbag = []\nif __name__ == '__main__':\n    bag.append(1)\n    print(helper.size())\n"
        "# file: helper.py\ndef size():\n    from main import bag\n    return len(bag)\n",
    )
    with pytest.raises(SourceError, match=r"helper\.py:2:5: error: Python would run main\.py a second time"):
        build(path, Options(Target.NATIVE))


def test_text_that_holds_the_builds_name_for_a_module_is_refused(tmp_path):
    path = write_files(tmp_path, "class Own: pass\nKIND = str(Own)\ndef main() -> None:\n    print(KIND)\n")
    with pytest.raises(SourceError, match=r"main\.py:4.*not as Python would"):
        build(path, Options(Target.NATIVE))
