"""Letters' cases, classes of characters, `ord` and `chr`. The tables are worked out by CPython at build time."""

from collections.abc import Callable
from typing import Any, Final

from ti92.charset import CHARACTERS
from ti92kit.compiler.stdlib.arguments import as_index, cannot
from ti92kit.compiler.stdlib.intrinsics import (
    character,
    code_at,
    decimal,
    find,
    has_escape,
    has_vertical_tab,
    is_basic,
    length,
    signs_in_latin_1,
    substring,
    type_name,
    unprintable_signs,
)
from ti92kit.compiler.stdlib.registry import methods_of, stands_for

_IS_SMALL, _IS_CAPITAL, _IS_LETTER, _IS_DIGIT = 1, 2, 4, 8
_ASCII: Final = "".join(sorted(filter(str.isascii, CHARACTERS[1:]), key=lambda sign: not sign.islower()))
_NOT_LATIN_1: Final = "".join(sign for code, sign in enumerate(CHARACTERS) if ord(sign) != code)

# These depend on the characters that the program borrows.
BY_CODE = CHARACTERS
ODD_SPACES: Any = None  # or those outside ASCII
BLANKS = _WHITESPACE = _LETTERS = _SMALL = _CAPITALS = _DECIMALS = _DIGITS = _LETTERS_AND_DIGITS = _NAME_SIGNS = ""
_KINDS = _RAISED_FROM = _RAISED_TO = _LOWERED_FROM = _LOWERED_TO = ""


def adopt(characters: str) -> None:
    """Work out the tables for a program, whose codes stand for these characters. Each build calls this."""
    global ODD_SPACES, BLANKS, _WHITESPACE, _LETTERS, _SMALL, _CAPITALS, _DECIMALS, _DIGITS, _LETTERS_AND_DIGITS
    global BY_CODE, _NAME_SIGNS, _KINDS, _RAISED_FROM, _RAISED_TO, _LOWERED_FROM, _LOWERED_TO

    def those(test: Callable[[str], bool]) -> str:
        """Small letters come first, since a search meets them most."""
        return "".join(sorted(filter(test, characters[1:]), key=lambda sign: not "a" <= sign <= "z"))

    def cases(convert: Callable[[str], str]) -> tuple[str, str]:
        """The letters outside ASCII that change, and what they become. Those whose other case is lacking come last."""
        changing = those(lambda sign: not sign.isascii() and convert(sign) != sign)
        # A capital sigma has two small forms, by its place in the word.
        known = [sign for sign in changing if convert(sign) in set(characters) and sign != "Σ"]
        return "".join(known + [sign for sign in changing if sign not in known]), "".join(map(convert, known))

    BY_CODE = characters
    _WHITESPACE, _LETTERS, _SMALL, _CAPITALS = map(those, (str.isspace, str.isalpha, str.islower, str.isupper))
    BLANKS = _WHITESPACE.replace(" ", "")
    ODD_SPACES = "".join(sign for sign in BLANKS if not sign.isascii()) or None
    _DECIMALS, _DIGITS = those(str.isdecimal), those(str.isdigit)
    _LETTERS_AND_DIGITS = _DIGITS + _LETTERS
    _NAME_SIGNS = those(lambda sign: ("a" + sign).isidentifier())
    _KINDS = "".join(  # by code: the `_IS_` bits, for native code, which looks one up faster than it searches
        chr(48 + sum(1 << bit for bit, kind in enumerate((_SMALL, _CAPITALS, _LETTERS, _DIGITS)) if sign in kind))
        for sign in characters
    )
    (_RAISED_FROM, _RAISED_TO), (_LOWERED_FROM, _LOWERED_TO) = cases(str.upper), cases(str.lower)


adopt(CHARACTERS)


def is_space(code: int) -> bool:
    if ODD_SPACES is not None and find(ODD_SPACES, character(code)) >= 0:
        return True
    return (is_basic() or code <= 32) and (code == 32 or (9 <= code <= 13 and (has_vertical_tab() or code != 11)))


def is_control(code: int) -> bool:
    unprintable = unprintable_signs()
    if unprintable is not None and find(unprintable, character(code)) >= 0:
        cannot("spell out this invisible character")
    return code <= (14 if has_escape() else 13) and (has_vertical_tab() or code != 11)


@stands_for(ord)
def code_point(text: Any, /) -> int:
    if not isinstance(text, (str, bytes, bytearray)):
        raise TypeError("ord() expected string of length 1, but " + type_name(text) + " found")
    if len(text) != 1:
        raise TypeError("ord() expected a character, but string of length " + decimal(len(text)) + " found")
    if not isinstance(text, str):
        return text[0]
    return _same_in_unicode(code_at(text, 0))


@stands_for(chr)
def from_code_point(number: Any, /) -> str:
    code = as_index(number)
    if not 0 <= code <= 0x10FFFF:
        raise ValueError("chr() arg not in range(0x110000)")
    return character(_same_in_unicode(code))


def _same_in_unicode(code: int) -> int:
    if has_vertical_tab() and code == 11:
        return code
    if not 32 <= code < 127 and (not 0 < code < 256 or find(_NOT_LATIN_1, character(code)) >= 0):
        cannot("number this character as Unicode does")
    borrowers = signs_in_latin_1()
    if borrowers is not None and find(borrowers, character(code)) >= 0:
        cannot("number this character as Unicode does")
    return code


def _recase(text: str, first: int, shift: int, sources: str, targets: str) -> str:
    """Add `shift` to the 26 codes from `first`, and look up those outside ASCII."""
    if not is_basic() and length(text) == 1 and code_at(text, 0) < 128:
        code = code_at(text, 0)
        return character(code + shift if first <= code < first + 26 else code)
    result = ""
    for position in range(length(text)):
        code = code_at(text, position)
        if first <= code < first + 26:
            code += shift
        elif code > 127:
            at = find(sources, character(code))
            if at >= length(targets):
                cannot("change the case of " + character(code))
            if at >= 0:
                code = code_at(targets, at)
        result += character(code)
    return result


def _count_in(text: str, table: str) -> int:
    count = 0
    for sign in text:
        if find(table, sign) >= 0:
            count += 1
    return count


def _all_in(text: str, table: str) -> bool:
    for sign in text:
        if find(table, sign) < 0:
            return False
    return text != ""


def _kinds_at(text: str, position: int) -> int:
    return code_at(_KINDS, code_at(text, position))


def _all_have(text: str, kinds: int) -> bool:
    if length(text) == 1:
        return _kinds_at(text, 0) & kinds != 0
    for position in range(length(text)):
        if not _kinds_at(text, position) & kinds:
            return False
    return text != ""


def _cases_in(text: str) -> int:
    if length(text) == 1:
        return _kinds_at(text, 0) & (_IS_SMALL | _IS_CAPITAL)
    kinds = 0
    for position in range(length(text)):
        kinds |= _kinds_at(text, position)
    return kinds & (_IS_SMALL | _IS_CAPITAL)


def _is_cased(sign: str) -> bool:
    if not is_basic():
        return _kinds_at(sign, 0) & (_IS_SMALL | _IS_CAPITAL) != 0
    return find(_SMALL, sign) >= 0 or find(_CAPITALS, sign) >= 0


@methods_of(str)
class CharacterMethods:
    def upper(self: Any) -> str:
        return _recase(self, 97, -32, _RAISED_FROM, _RAISED_TO)

    def lower(self: Any) -> str:
        return _recase(self, 65, 32, _LOWERED_FROM, _LOWERED_TO)

    def casefold(self: Any) -> str:
        if _count_in(self, "ßµ"):
            cannot("fold the case of " + self)
        return self.lower()

    def capitalize(self: Any) -> str:
        return substring(self, 0, 1).upper() + substring(self, 1, length(self) - 1).lower() if self else self

    def swapcase(self: Any) -> str:
        result = ""
        for sign in self:
            lowered = sign.lower()
            result += sign.upper() if lowered == sign else lowered
        return result

    def title(self: Any) -> str:
        result = ""
        is_in_word = False
        for sign in self:
            result += sign.lower() if is_in_word else sign.upper()
            is_in_word = _is_cased(sign)
        return result

    def isalpha(self: Any) -> bool:
        return _all_in(self, _LETTERS) if is_basic() else _all_have(self, _IS_LETTER)

    def isalnum(self: Any) -> bool:
        return _all_in(self, _LETTERS_AND_DIGITS) if is_basic() else _all_have(self, _IS_LETTER | _IS_DIGIT)

    def isdecimal(self: Any) -> bool:
        return _all_in(self, _DECIMALS)

    def isdigit(self: Any) -> bool:
        return _all_in(self, _DIGITS)

    isnumeric = isdigit  # the calculator has no fractions such as ½

    def isspace(self: Any) -> bool:
        return _all_in(self, _WHITESPACE)

    def isascii(self: Any) -> bool:
        return self == "" or _all_in(self, _ASCII + character(11) if has_vertical_tab() else _ASCII)

    def isidentifier(self: Any) -> bool:
        return _all_in(self, _NAME_SIGNS) and find("0123456789·", substring(self, 0, 1)) < 0

    def isprintable(self: Any) -> bool:
        return not any(is_control(code_at(sign, 0)) for sign in self)

    def islower(self: Any) -> bool:
        if not is_basic():
            return _cases_in(self) == _IS_SMALL
        return _count_in(self, _SMALL) > 0 and _count_in(self, _CAPITALS) == 0

    def isupper(self: Any) -> bool:
        if not is_basic():
            return _cases_in(self) == _IS_CAPITAL
        return _count_in(self, _CAPITALS) > 0 and _count_in(self, _SMALL) == 0

    def istitle(self: Any) -> bool:
        is_in_word = False
        for sign in self:
            if find(_CAPITALS if is_in_word else _SMALL, sign) >= 0:
                return False
            is_in_word = _is_cased(sign)
        return _count_in(self, _CAPITALS) > 0
