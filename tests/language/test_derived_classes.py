"""Each line of `cases/derived_uses.txt` is given an object `x`, whose class derives from a built-in one and replaces
its methods, and a plain twin `p`. CPython calls some of those methods and goes past others; so must we.
"""

import random

import pytest

from tests.language.scripts import as_ir, under_cpython
from tests.language.support import CASES
from ti92.errors import SourceError

USES = (CASES / "derived_uses.txt").read_text(encoding="utf-8").splitlines()
ENUMS = {"IntEnum": "2", "float, Enum": "2.5", "StrEnum": "'ab'"}
CONTAINERS = {
    "list": "[1, 0]",
    "dict": "{1: 2}",
    "set": "{1}",
    "deque": "[1, 0]",
    "Counter": "[1, 1]",
    "OrderedDict": "{1: 2}",
    "defaultdict": "int, {1: 2}",
    "Pair": "1, 0",
}
SPECIAL = {
    "index": "1", "int": "7", "float": "7.5", "trunc": "12", "bool": "False", "len": "5", "iter": "iter([8, 9])",
    "getitem": "[6, 6][a[0]]", "contains": "True", "repr": "'R'", "eq": "False", "lt": "True", "gt": "False",
    "neg": "16", "add": "20", "radd": "21", "mul": "22", "rmul": "23", "rsub": "24", "rdivmod": "25", "setitem": "0",
}  # fmt: skip
METHODS = {f"__{name}__": result for name, result in SPECIAL.items()} | {"get": "40", "pop": "41", "append": "None"}
SCRIPT = """\
import copy, heapq, math, operator, random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from enum import Enum, IntEnum, StrEnum
Pair = namedtuple("Pair", "a b")
class X({base}):
    {body}
{methods}
{start}
x, p = {made}, {twin}
print("made")
try:
    print({use})
except Exception as error:
    print(type(error).__name__)
"""


def scripts_for(use, methods, start):
    text = "".join(f"    def {name}(self, *a):\n        return {METHODS[name]}\n" for name in methods)
    for base, value in ENUMS.items():
        yield SCRIPT.format(base=base, body=f"A = {value}", methods=text, made="X.A", twin=value, use=use, start=start)
    for base, args in CONTAINERS.items():
        yield SCRIPT.format(
            base=base,
            body="pass",
            methods=text,
            made=f"X({args})",
            twin=f"{base}({args})",
            use=use,
            start=start,
        )


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("use", USES)
def test_a_derived_object_is_used_as_cpython_uses_it(tmp_path, use):
    path = tmp_path / "case.py"
    some = random.Random(use).sample(list(METHODS), 6)
    for methods, start in ((METHODS, "print()"), (some, "print()"), ({"__iter__", *some}, "# `x` is the build's")):
        for text in scripts_for(use, methods, start):
            path.write_text(text, encoding="utf-8")
            expected = under_cpython(path)
            try:
                found = as_ir(path)
            except SourceError as error:
                assert expected.output.endswith("Error\n") or "not available" in str(error), text
                continue
            assert found == expected or "NotImplementedError" in found.failure, text
