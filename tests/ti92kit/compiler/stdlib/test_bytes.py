import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ti92kit.compiler.stdlib.oracle import bound, outcome, small
from ti92kit.compiler.stdlib import text_codecs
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


def with_arguments(function, *arguments):
    try:
        return function(*arguments)
    except UnicodeError as error:
        return error.args, text_codecs.CodecErrorMethods.__str__(error) == str(error)


encodings = st.sampled_from(["utf-8", "ASCII", "latin_1"])


@settings(max_examples=400)
@given(st.lists(st.sampled_from(b"a\x80\x8f\x9f\xa0\xbf\xc1\xc3\xe0\xe2\xed\xf0\xf4\xf5"), max_size=6), encodings)
def test_decoding(codes, encoding):
    for errors in ("strict", "ignore"):
        expected = with_arguments(bytes(codes).decode, encoding, errors)
        assert with_arguments(text_codecs.decoded, codes, encoding, errors) == expected
        assert isinstance(expected, str) or expected[1]


@given(st.text("ab\xe9\xff", max_size=6), encodings, st.sampled_from(["strict", "ignore", "replace"]))
def test_encoding(text, encoding, errors):
    expected = with_arguments(lambda: list(text.encode(encoding, errors)))
    assert with_arguments(text_codecs.encoded, text, encoding, errors) == expected
    assert isinstance(expected, list) or expected[1]
