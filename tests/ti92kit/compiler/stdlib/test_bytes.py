import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ti92kit.compiler.stdlib.oracle import bound, outcome, small
from ti92kit.compiler.stdlib.registry import class_for

CALLS = [
    *[f"text.{name}()" for name in dir(bytes) if name.startswith("is")],
    *[f"text.{name}()" for name in ("upper", "lower", "swapcase", "capitalize", "title", "expandtabs", "splitlines")],
    *[
        f"text.{name}({sought}{window})"
        for name in ("find", "rfind", "index", "rindex", "count", "startswith", "endswith")
        for sought in ("part", "(other, part)" if name.endswith("with") else "97")
        for window in ("", ", start, end")
    ],
    *[f"text.{name}(part)" for name in ("partition", "rpartition", "removeprefix", "removesuffix")],
    *[f"text.{name}({signs})" for name in ("strip", "lstrip", "rstrip") for signs in ("", "part")],
    *[f"text.{name}({rest})" for name in ("split", "rsplit") for rest in ("", "part", "None, number", "part, number")],
    *[f"text.{name}(number + 6{fill})" for name in ("ljust", "rjust", "center") for fill in ("", ", make(b'*')")],
    *["text.zfill(number + 6)", "text.expandtabs(number)", "text.splitlines(True)", "part.join([text, other, text])"],
    *["text.replace(part, other)", "text.replace(part, other, number)", "text.translate(None, part)"],
    *["text.translate(make.maketrans(part, other), delete=make(b'A'))", "text.translate(part)"],
    *["text.split('a')", "text.startswith('a')", "text.strip(1)", "text.replace(97, part)"],
]
CODE = {call: compile(call, call, "eval") for call in CALLS}
texts = st.lists(st.sampled_from(b"aaAb, \t\n\r\f-1\xe9"), max_size=10)
parts = st.lists(st.sampled_from(b"ab, "), max_size=2)


@pytest.mark.parametrize("kind", [bytes, bytearray])
@settings(max_examples=200)
@given(texts, parts, parts, bound, bound, small)
def test_methods_for_text(kind, text, part, other, start, end, number):
    numbers = {"start": start, "end": end, "number": number}
    real, ours = (
        {"make": make, "text": make(text), "part": make(part), "other": make(other), **numbers}
        for make in (kind, class_for(kind))
    )
    for call, code in CODE.items():
        assert outcome(eval, code, ours) == outcome(eval, code, real), call
