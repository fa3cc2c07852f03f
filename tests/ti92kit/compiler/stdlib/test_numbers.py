import math
import operator
import statistics

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.ti92kit.compiler.stdlib.oracle import agree, outcome, same_function, same_method, small
from ti92kit.compiler.stdlib import floats
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import methods, piece_for

ints = small | st.integers(-(2**31), 2**31 - 1)
EDGES = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 2.5, -3.0, math.inf, -math.inf, math.nan]
moderate = st.floats(-1e6, 1e6) | st.sampled_from(EDGES)
reals = st.floats() | moderate


def joined(*parts):
    return st.lists(st.sampled_from(parts), max_size=6).map("".join)


@settings(max_examples=400)
@given(joined("0", "1", "9", "_", "-", "+", " ", "0x", "0b", "0O", "f", "Z"), st.sampled_from([0, 1, 2, 8, 16, 36]))
def test_int_reads_text(text, base):
    same_function(int, text)
    same_function(int, text, base)


@settings(max_examples=600)
@given(joined("0", "1", "25", "_", "-", "+", " ", ".", "e", "E", "Inf", "nan", "inity") | reals.map(repr))
def test_float_reads_text(text):
    same_function(float, text)


@given(ints, small, small)
def test_int_methods(number, first, second):
    for function in (bin, oct, hex, abs, math.isqrt):
        same_function(function, number)
    for name in ("__repr__", "bit_length", "bit_count"):
        same_method(name, number)
    same_method("__round__", number, first)
    same_method("__pow__", first, abs(second))
    same_function(pow, number, first, second)
    same_function(math.factorial, first)
    for function in (math.gcd, math.lcm, math.comb, math.perm):
        same_function(function, first, second)
    for signed in (False, True):
        if first or number != -1:  # CPython 3.11 alone writes -1 in no bytes
            same_method("to_bytes", number, first, "little", signed=signed)
        agree(int.from_bytes, methods(int)["from_bytes"].__get__(0), number.to_bytes(4, signed=True), signed=signed)


@settings(max_examples=300)
@given(reals, reals | small, moderate, small)
def test_float_methods(left, right, number, places):
    for name in ("__repr__", "is_integer", "__abs__"):
        same_method(name, left)
    for name in ("__int__", "__floor__", "__ceil__", "__round__"):
        same_method(name, number)
    same_method("__round__", left, places)
    same_method("__mod__", left, right)
    same_method("__floordiv__", left, right)
    agree(lambda value: value**2, floats.square, number)
    expected = outcome(operator.pow, left, right)
    ours = outcome(methods(float)["__pow__"], left, right)
    is_complex = "j" in expected or "complex" in expected
    assert "cannot give a complex" in ours if is_complex else ours == expected


@given(ints)
def test_equal_numbers_hash_alike(either_target, number):
    assert methods(float)["__hash__"](float(number)) == methods(int)["__hash__"](number)


@settings(max_examples=200)
@given(reals | small, reals | small, st.lists(moderate, max_size=6), st.integers(-1200, 1200))
@example(0.0, 0.0, [0.0, 0.0, 0.0, 3.0, 0.65, -6.4e-174], 0)  # a mean just short of a tie
def test_math(x, y, values, exponent):
    for name in ("sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh"):
        same_function(getattr(math, name), x)
    for function in (
        math.tanh,
        math.radians,
        math.degrees,
        math.modf,
        math.isfinite,
        math.isinf,
        math.isnan,
        math.frexp,
    ):
        same_function(function, x)
    for function in (math.pow, math.atan2, math.hypot, math.fmod, math.copysign, math.isclose, math.log):
        same_function(function, x, y)
    same_function(math.ldexp, x, exponent)
    finite = [value for value in values if math.isfinite(value)]
    same_function(math.fsum, finite)
    same_function(statistics.median, finite)
    same_function(statistics.mode, finite)
    if finite:
        assert piece_for(statistics.mean)(finite) == statistics.mean(finite)


def test_a_float_past_32_bits_is_not_an_int():
    assert "OverflowError: the result does not fit" in outcome(floats.truncate, 2147483648.0)
    assert floats.truncate(-2147483648.5) == -(2**31)


def _as_long(number):
    return number if -(2**31) <= number < 2**31 else Long._from(number)


_any_size = st.sampled_from([0, 10**4, 2**31, 10**12, 2**64]).flatmap(
    lambda near: st.integers(near - 2, near + 2) | st.integers(-near, near) | st.just(-near)
)


@given(_any_size, _any_size.filter(lambda number: not -(2**31) <= number < 2**31))
def test_arithmetic_with_large_ints_is_exact(some, large):
    for name in ("add", "sub", "mul", "floordiv", "mod", "and_", "or_", "xor", "lt", "ge", "eq"):
        for pair in ((some, large), (large, some)) if some else ((some, large),):
            expected, found = getattr(operator, name)(*pair), getattr(operator, name)(*map(_as_long, pair))
            assert (repr(found), type(found)) == (repr(expected), type(_as_long(expected))), name
