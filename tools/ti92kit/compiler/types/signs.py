"""Signs that the calculator lacks, such as `♥`, `═` and `ł`. Each borrows a character that the program does not use.

A letter can only if the calculator has its like to show, and a digit never can.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from ti92.charset import CHARACTERS

ESCAPE: Final = "\x1b"
VERTICAL_TAB: Final = "\x0b"  # it is in `string.whitespace`, and takes its own code
BORROWED_BY_ESCAPE: Final = "⚿"  # always this one, which `repr` therefore refuses
_SPARE: Final = "⤴✓◀▶⬆∪∩⊂∈∠∂∫∞√⁺⁻≠≤≥▲▼◄►↑↓←→…"  # those that are hardest to type come first
_SPARE_IN_LATIN_1: Final = "¤¦¯´¬¶§®©«»¢¥¡¿±÷×"  # `chr` could make these, so it must look out for them
_LOOK_ALIKES: Final = {  # each is one character at most
    "♥": "H", "♡": "H", "♠": "S", "♤": "S", "♣": "C", "♧": "C", "♦": "◆", "♢": "◆", "•": "·", "●": "O", "○": "o",
    "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "€": "E", "░": ".", "▒": ":", "▓": "#",
    "✔": "✓", "✅": "✓", "✗": "x", "❌": "x", "╱": "/", "╲": "\\",
    "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ı": "i", "œ": "æ", "Œ": "Æ",
    ESCAPE: "", VERTICAL_TAB: " ",
}  # fmt: skip
_NEVER_BORROWING: Final = ("Cc", "Cs", "Zl", "Zp")  # Unicode's control codes, surrogates and ends of lines
_BY_NAME: Final = (  # the first whose words are all in the sign's name
    ("BOX AND", "+"), ("BOX VERTICAL", "|"), ("BOX", "-"), ("BLOCK", "■"), ("SQUARE", "■"), ("VARIATION", ""),
    ("COMBINING", ""), ("MODIFIER", ""), ("ZERO WIDTH", ""), ("RIGHTWARDS", "→"), ("LEFTWARDS", "←"), ("UPWARDS", "↑"),
    ("DOWNWARDS", "↓"), ("CIRCLE", "o"), ("", "*"),
)  # fmt: skip


@dataclass(frozen=True)
class Signs:
    borrowed: dict[int, str]  # for `str.translate`
    arguments: tuple[object, ...]  # of `stdlib.signs.write`, after the text

    @property
    def characters(self) -> str:
        """What each code stands for."""
        return CHARACTERS.translate({ord(other): code for code, other in self.borrowed.items()})

    @property
    def changes_tables(self) -> bool:
        """Whether the methods of `str` must know of them."""
        return any(chr(code).isalpha() or chr(code).isspace() for code in self.borrowed)

    @property
    def in_latin_1(self) -> str:
        return "".join(chr(code) for code, other in self.borrowed.items() if other in _SPARE_IN_LATIN_1)

    @property
    def unprintable(self) -> str:
        """Those that `repr` would spell out, and that have no code of their own here."""
        signs = (chr(code) for code in self.borrowed if code > 127)
        return "".join(sign for sign in signs if not sign.isprintable())


def choose_signs(used: Iterable[str]) -> Signs | None:
    """For a program whose strings hold these characters."""
    characters = set(used)
    spare = [sign for sign in _SPARE + _SPARE_IN_LATIN_1 if sign not in characters]
    has_tab = VERTICAL_TAB in characters and CHARACTERS[11] in spare
    spare = spare[has_tab:]
    lacking = sorted(characters.difference(CHARACTERS))
    # Only codes past 127 have their case looked up.
    high = [sign for sign in spare if CHARACTERS.index(sign) > 127]
    borrowed = dict(zip(filter(_is_latin_letter, lacking), high, strict=False))
    free = (sign for sign in spare if sign not in borrowed.values())
    borrowed |= dict(zip(filter(_is_sign, lacking), free, strict=False))
    other_cases = {other for letter in borrowed for other in (letter.upper(), letter.lower())} - {
        *borrowed,
        *CHARACTERS,
    }
    free = (sign for sign in high if sign not in borrowed.values())
    borrowed |= dict(zip(filter(_is_latin_letter, sorted(other_cases)), free, strict=False))
    if ESCAPE in characters and BORROWED_BY_ESCAPE not in characters:
        borrowed[ESCAPE] = BORROWED_BY_ESCAPE
    if has_tab:
        borrowed[VERTICAL_TAB] = CHARACTERS[11]
    shown, meant = [_look_alike(sign) for sign in borrowed], [list(sign.encode()) for sign in borrowed]
    arguments = "".join(borrowed), shown, meant, ESCAPE * (ESCAPE in borrowed)
    return Signs({ord(sign): other for sign, other in borrowed.items()}, arguments) if borrowed else None


def complaint_about(text: str) -> tuple[str, str] | None:
    """A message and a hint, if the calculator cannot hold the text. Its signs have been replaced."""
    lacking = next((sign for sign in text if sign == "\0" or sign not in CHARACTERS), None)
    if lacking is None:
        return None
    hint = "use another character; docs/language.md says which it has, and which signs it can print"
    if unicodedata.category(lacking) == "Zs":
        hint = "it looks like a space; type an ordinary one in its place"
    return f"the calculator has no character {lacking!r} (U+{ord(lacking):04X})", hint


def _is_sign(sign: str) -> bool:
    return unicodedata.category(sign) not in _NEVER_BORROWING and not sign.isalnum() and sign.upper() == sign.lower()


def _is_latin_letter(sign: str) -> bool:
    """Such as `č`, whose cases are as simple as those of the calculator's own."""
    if len(sign) > 1 or not sign.isalpha() or sign.casefold() != sign.lower():
        return False
    return sign in _LOOK_ALIKES or (_without_accents(sign).isascii() and sign.title() == sign.upper())


def _without_accents(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _look_alike(sign: str) -> str:
    if sign not in _LOOK_ALIKES and (sign.isalpha() or sign.isspace()):
        return " " if sign.isspace() else _without_accents(sign)
    words = set(unicodedata.name(sign, "").split())
    return _LOOK_ALIKES.get(sign, next(shown for wanted, shown in _BY_NAME if words.issuperset(wanted.split())))
