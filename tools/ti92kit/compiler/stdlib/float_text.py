"""Floats to text and back. The digits come from the target; this lays them out."""

import math
from typing import Any

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.calculator import float_fixed
from ti92kit.compiler.stdlib.intrinsics import (
    code_at,
    decimal,
    float_digits,
    float_from_digits,
    is_basic,
    length,
    real,
    substring,
)
from ti92kit.compiler.stdlib.strings import repeat, tail


def is_finite(number: float) -> bool:
    return real("fabs", number) < math.inf


def is_negative(number: float) -> bool:
    """True of -0.0 too."""
    if is_basic():
        return number < 0.0
    return real("copysign", 1.0, number) < 0.0 if number == 0.0 else number < 0.0


def _split(number: float, mode: int, count: int) -> tuple[str, str, int]:
    """The sign, the digits and the place of the point. What is not finite comes whole in place of the sign."""
    sign = "-" if is_negative(number) else ""
    if not is_finite(number):
        return sign + "inf" if is_basic() or number == number else "nan", "", 0
    if number != 0.0:
        digits, point = float_digits(real("fabs", number), mode, count)
        if digits:
            return sign, digits, point
    return sign, "0", 1


def _positional(digits: str, point: int, places: int) -> str:
    """With at least `places` digits after the point."""
    if point <= 0:
        digits = repeat("0", 1 - point) + digits
        point = 1
    digits += repeat("0", point + places - length(digits))
    return digits if length(digits) == point else substring(digits, 0, point) + "." + tail(digits, point)


def _exponential(digits: str, point: int, places: int) -> str:
    exponent = point - 1 if point > 0 else 1 - point
    mark = "e+" if point > 0 else "e-"
    return _positional(digits, 1, places) + mark + ("0" if exponent < 10 else "") + decimal(exponent)


def fixed(number: float, places: int) -> str:
    if is_basic() and places < 250:
        return float_fixed(number, places)
    sign, digits, point = _split(number, 3, places)
    return sign + _positional(digits, point, places) if digits else sign


def scientific(number: float, places: int) -> str:
    sign, digits, point = _split(number, 2, places + 1)
    return sign + _exponential(digits, point, places) if digits else sign


def general(number: float, count: int, least_places: int = 0, keeps_zeros: Any = False) -> str:
    """To `count` digits, as type "g" has it. A specification without a type has 1 for `least_places`."""
    if count == 0:
        count = 1
    sign, digits, point = _split(number, 2, count)
    if digits == "":
        return sign
    if keeps_zeros:
        digits += repeat("0", count - length(digits))
    if -4 < point <= count - least_places:
        return sign + _positional(digits, point, least_places)
    return sign + _exponential(digits, point, 0)


def parse(text: str) -> float:
    body = text.strip()
    digits = ""
    point = 0
    exponent = 0
    exponent_sign = 0  # until the "e"
    is_below_zero = is_fraction = has_digits = False
    previous = 101  # the last code read. A sign may come first, as it may after an "e"
    for at in range(length(body)):
        code = code_at(body, at)
        if 48 <= code <= 57:
            has_digits = True
            if exponent_sign:
                if exponent < 9999:
                    exponent = exponent * 10 + code - 48
            elif digits or code > 48:
                digits += substring(body, at, 1)
                if not is_fraction:
                    point += 1
            elif is_fraction:
                point -= 1
        elif previous == 95:
            previous = 0
        elif (code == 43 or code == 45) and (previous == 69 or previous == 101):
            if at:
                exponent_sign = 44 - code
            else:
                is_below_zero = code == 45
        elif code == 46 and not is_fraction:
            is_fraction = True
        elif (code == 69 or code == 101) and has_digits and not exponent_sign:
            exponent_sign = 1
            is_fraction = True
            has_digits = False
        elif code != 95 or not 48 <= previous <= 57:
            previous = 0
        if previous == 0:
            break
        previous = code
    if previous and previous != 95 and has_digits:
        size = float_from_digits(digits, point + exponent_sign * exponent) if digits else 0.0
    elif _spells(body, "inf") or _spells(body, "infinity"):
        size = math.inf
    elif _spells(body, "nan"):
        if is_basic():
            cannot("hold a NaN in TI-BASIC")
        size = math.nan
    else:
        raise ValueError("could not convert string to float: " + repr(text))
    return -size if is_below_zero else size


def _spells(text: str, word: str) -> bool:
    """Whether the text is the word, in either case, after any sign."""
    start = length(text) - length(word)
    if start != 0 and not (start == 1 and (code_at(text, 0) == 43 or code_at(text, 0) == 45)):
        return False
    for at in range(length(word)):
        difference = code_at(word, at) - code_at(text, start + at)
        if difference != 0 and difference != 32:
            return False
    return True
