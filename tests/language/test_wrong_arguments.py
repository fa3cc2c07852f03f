"""Each literal in each call of `cases/library_calls.txt` is replaced in turn by values of other classes.

The call must then give CPython's result or raise its class of exception, unless it is refused or stops the program.
"""

import ast

import pytest

from tests.language.scripts import as_ir, under_cpython
from tests.language.support import CASES
from ti92.errors import SourceError

CALLS = (CASES / "library_calls.txt").read_text(encoding="utf-8").splitlines()
OTHERS = ("'2'", "None", "2.0", "[2]", "2")
SCRIPT = """\
import bisect, calendar, collections, datetime, fractions, functools, heapq, itertools
import math, random, re, statistics, string, sys, textwrap
random.seed(1)
PATTERN = "a"
print("start")
text, items, pair, table, group = "banana", [1, 2], (1, 2), {1: 2}, {1}
try:
    print(%s)
except Exception as error:
    print(type(error).__name__)
"""


def literals_in(node):
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.Constant | ast.List | ast.Tuple | ast.Dict):
            yield part
        else:
            yield from literals_in(part)


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning")
@pytest.mark.parametrize("call", CALLS)
def test_a_call_with_another_argument_agrees_with_cpython(tmp_path, call):
    path = tmp_path / "case.py"
    path.write_text(SCRIPT % call, encoding="utf-8")
    assert as_ir(path) == under_cpython(path)
    for literal in literals_in(ast.parse(call)):
        for other in OTHERS:
            changed = call[: literal.col_offset] + other + call[literal.end_col_offset :]
            path.write_text(SCRIPT % changed, encoding="utf-8")
            try:
                found = as_ir(path)
            except SourceError:
                continue
            assert found.failure or found == under_cpython(path), changed
