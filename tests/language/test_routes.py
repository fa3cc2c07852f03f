"""Annotated programs that look fit for fixed storage, which must either get them right or leave them to the heap."""

import pytest

from tests.language.scripts import on_target, under_cpython
from tests.language.support import check_marked_errors, read_cases, write_program
from ti92kit.compiler.driver import check

PROGRAMS = read_cases("routes")


@pytest.mark.parametrize("title", PROGRAMS)
def test_does_what_cpython_does(tmp_path, title):
    path = write_program(tmp_path, PROGRAMS[title] + "if __name__ == '__main__':\n    main()\n")
    if "# error:" in PROGRAMS[title]:
        check_marked_errors(path, check)
    else:
        ours, theirs = on_target(path, "native"), under_cpython(path)
        assert ours.output == theirs.output
        assert ours.failure.partition(": ")[0] == theirs.failure.partition(": ")[0]
