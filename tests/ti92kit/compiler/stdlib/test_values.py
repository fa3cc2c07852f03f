"""Fractions, complex numbers, dates and durations."""

import calendar
import cmath
import math
import operator
import sys
from datetime import date, datetime, time, timedelta
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ti92kit.compiler.stdlib import days
from ti92kit.compiler.stdlib.registry import class_for, piece_for

COMPARISONS = [operator.eq, operator.lt, operator.le, operator.gt, operator.ge]
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
DIVISIONS = [operator.floordiv, operator.mod, divmod]
VALUE_CLASSES = (Fraction, complex, date, datetime, time, timedelta)


def ours(value):
    return class_for(type(value))._from(value) if type(value) in VALUE_CLASSES else value


def result(function, *arguments):
    """Newer Pythons word some errors differently. The calculator may decline."""
    try:
        return repr(function(*arguments))
    except NotImplementedError:
        return None
    except (ArithmeticError, ValueError) as error:
        return type(error), str(error) if sys.version_info < (3, 12) and type(error) is ValueError else ""


def check(function, *arguments, may_decline=False, piece=None):
    found = result(piece or function, *map(ours, arguments))
    assert found == result(function, *arguments) or (may_decline and found is None), (function, arguments)


fractions = st.builds(Fraction, st.integers(-60, 60), st.integers(1, 24))
eighths = st.integers(-40, 40).map(lambda n: n / 8)


@given(fractions, fractions | st.integers(-5, 5) | eighths, st.integers(-3, 3))
def test_fractions(left, right, count):
    for function in (*ARITHMETIC, *DIVISIONS, *COMPARISONS):
        check(function, left, right)
        check(function, right, left)
    for function in (str, bool, int, float, abs, round, math.floor, math.ceil, operator.neg):
        check(function, left)
    for function in (round, pow, lambda value, n: value.limit_denominator(3 * n), lambda value, n: n ** abs(value)):
        if count >= 0 or function in (round, pow):
            check(function, left, count)
    check(Fraction, left, count, piece=piece_for(Fraction))


@settings(max_examples=400)
@given(st.text("0125/._e- +", max_size=6))
def test_a_fraction_from_text(text):
    if "e" not in text[:-2]:  # a large power takes long
        check(Fraction, text, piece=piece_for(Fraction))


parts = eighths | st.sampled_from([-0.0, 0.1, 1e17, 1e-7])
complexes = st.builds(complex, parts, parts)


@settings(max_examples=200)
@given(complexes, complexes | parts | st.integers(-3, 3), st.integers(-4, 4))
def test_complex_numbers(left, right, count):
    for function in (*ARITHMETIC, operator.eq):
        check(function, left, right)
        check(function, right, left)
    check(pow, left, count)
    check(complex, left, right, piece=piece_for(complex))
    for spec in ("", ">14", ".2f", "+,.1e", "*<20g"):
        check(format, left, spec)
    for function in (cmath.sqrt, cmath.phase):
        expected, found = function(left), piece_for(function)(ours(left))
        assert (found.real, found.imag) == pytest.approx((expected.real, expected.imag), rel=3e-16, abs=0)


def test_every_day_of_four_centuries():
    for ordinal in (*range(730_000, 730_000 + 146_097, 7), *range(1, 800), days.LAST_ORDINAL):
        day = date.fromordinal(ordinal)
        assert days.date_of(ordinal) == (day.year, day.month, day.day)
        assert days.ordinal_of(day.year, day.month, day.day) == ordinal


spans = st.timedeltas(timedelta(-900), timedelta(900)) | st.integers(-50, 50).map(lambda n: timedelta(hours=n))
amounts = st.integers(-(10**6), 10**6) | eighths | st.floats(-99, 99)


@given(spans, spans, st.integers(-70, 70), st.lists(amounts, max_size=7))
def test_durations(left, right, count, given):
    for function in (operator.add, operator.sub, operator.truediv, *DIVISIONS, *COMPARISONS):
        check(function, left, right)
    for function in (operator.mul, operator.floordiv, operator.truediv):
        check(function, left, count)
    for function in (str, abs, bool, lambda span: span.total_seconds()):
        check(function, left)
    check(timedelta, *given, piece=piece_for(timedelta))


moments = st.datetimes(datetime(1000, 1, 1)) | st.datetimes(datetime(2024, 2, 27), datetime(2024, 3, 2))
moments = moments.map(lambda moment: moment.replace(fold=0))


@given(moments, moments, spans, st.lists(st.integers(-1, 32), min_size=3, max_size=6))
def test_dates(first, second, span, numbers):
    for left, right in ((first, second), (first.date(), second.date())):
        for function in (operator.sub, *COMPARISONS):
            check(function, left, right)
        check(operator.add, left, span)
        check(operator.sub, left, span)
        check(lambda day: (day.weekday(), day.replace(day=numbers[2]), str(day)), left)
    for value in (first, first.date(), first.time()):
        check(format, value, "%a %A %b %B %d %f %H %I %j %m %M %p %S %u %w %y %Y %F %T %x %%d")
        check(type(value).fromisoformat, value.isoformat(), piece=class_for(type(value)).fromisoformat)
    check(datetime, *numbers, piece=piece_for(datetime))


FORMS = ["%d%m%y", "%Y-%m-%d", "%d %b %y", "%H:%M", "%I%p %M", "%S.%f", "%a, %B%%"]
WORDS = [*"0123 -:.,%", "29", "12", "2024", "feb", "May", "PM", "am", "Mon"]


@settings(max_examples=300)
@given(st.sampled_from(FORMS), moments, st.lists(st.sampled_from(WORDS), max_size=6).map("".join), st.integers(0, 12))
def test_dates_from_text(form, moment, noise, cut):
    good = moment.strftime(form)
    for text in (good, noise, good[:cut] + noise[:1] + good[cut + 1 :], good[:cut] + good[cut + 1 :]):
        check(datetime.strptime, text, form, piece=class_for(datetime).strptime)
    iso = moment.date().isoformat()
    for text in (noise, iso[:cut] + noise[:2], iso[:cut] + noise[:1] + iso[cut + 1 :]):
        check(date.fromisoformat, text, may_decline=text[:8].isdecimal(), piece=class_for(date).fromisoformat)


@given(st.integers(-500, 12_000), st.integers(1, 12), st.integers(0, 32))
def test_calendars(year, month, day):
    for function in (calendar.month, calendar.monthcalendar, calendar.monthrange):
        check(function, year, month, piece=piece_for(function))
    check(calendar.weekday, year, month, day, piece=piece_for(calendar.weekday))
    check(calendar.leapdays, year, 100 * day, piece=piece_for(calendar.leapdays))
