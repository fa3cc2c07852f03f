"""Drawn signatures, called in drawn ways, against CPython."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.language.scripts import as_ir, under_cpython

NAMES = st.sampled_from("abcde")
NUMBERS = st.lists(st.integers(10, 19), max_size=3)
POSITIONAL = st.one_of(
    st.integers(20, 29).map(str),
    NUMBERS.map(lambda items: f"*{tuple(items)}"),
    NUMBERS.map(lambda items: f"*{[0, *items]}[1:]"),
)
DICTS = st.dictionaries(NAMES, st.integers(30, 39), max_size=3)
NAMED = st.one_of(DICTS.map("**{}".format), DICTS.map(lambda named: f"**dict({[('', 0), *named.items()]}[1:])"))
HOMES = {
    "function": "def f({0}):\n    print({1})\n",
    "closure": "def make(n):\n    def f({0}):\n        print(n, {1})\n    return f\nf = make(len(str(1)))\n",
    "class": "class f:\n    def __init__(self, {0}):\n        print({1})\n",
    "forwarded": "def g({0}):\n    print({1})\ndef f(*args, **named):\n    g(*args, **named)\n",
    "added to": "def g({0}):\n    print({1})\ndef f(*args, **named):\n    g(0, *args, **named, d=9)\n",
}


@st.composite
def definitions(draw):
    count = draw(st.integers(0, 3))
    required, only_positional = draw(st.integers(0, count)), draw(st.integers(0, count))
    parts = [name if n < required else f"{name}={n}" for n, name in enumerate("abc"[:count])]
    if only_positional:
        parts.insert(only_positional, "/")
    parts += draw(st.sampled_from([[], ["*rest"], ["*", "d"], ["*", "d=4"], ["*rest", "d=4"]]))
    parts += draw(st.sampled_from([[], ["**others"]]))
    names = [name for part in parts if (name := part.split("=")[0].strip("*/"))]
    return HOMES[draw(st.sampled_from(list(HOMES)))].format(", ".join(parts), ", ".join(names))


@st.composite
def calls(draw):
    keywords = [f"{name}={value}" for name, value in draw(DICTS).items()][:2]
    named = draw(st.permutations([*keywords, *draw(st.lists(NAMED, max_size=2))]))
    parts = [*draw(st.lists(POSITIONAL, max_size=2)), *named]
    return f"try:\n    f({', '.join(parts)})\nexcept TypeError:\n    print('TypeError')\n"


@settings(max_examples=12)
@given(definitions(), st.lists(calls(), min_size=12, max_size=12))
def test_arguments_reach_the_parameters_that_cpython_gives_them(tmp_path_factory, definition, calls):
    path = tmp_path_factory.mktemp("calls") / "case.py"
    path.write_text(f"print('start')\n{definition}{''.join(calls)}", encoding="utf-8")
    assert as_ir(path) == under_cpython(path)
