"""`strftime` and `strptime`, in English. A moment is its year, month, day, hour, minute, second and microsecond."""

from typing import Final

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.days import MONTHS, WEEKDAYS, ordinal_of

Moment = tuple[int, int, int, int, int, int, int]
_PARTS: Final = "YmdHMSfyIp"  # the directives of a moment's parts, and of those that stand in for some
_LOWEST: Final = (0, 1, 1, 0, 0, 0, 0, 0, 1)
_HIGHEST: Final = (9999, 12, 31, 23, 59, 61, 999_999, 99, 12)
_WIDTHS: Final = (4, 2, 2, 2, 2, 2, 6, 2, 2)
_YEAR, _MONTH, _DAY, _HOUR, _FRACTION, _SHORT_YEAR, _CLOCK_HOUR, _HALF = 0, 1, 2, 3, 6, 7, 8, 9
_UNREAD: Final = -1


def _spelt_out(form: str) -> str:
    pieces = form.split("%%")
    for short, long in (("%F", "%Y-%m-%d"), ("%T", "%X"), ("%X", "%H:%M:%S"), ("%D", "%x"), ("%x", "%m/%d/%y")):
        pieces = [piece.replace(short, long) for piece in pieces]
    return "%%".join(pieces)


def written(moment: Moment, form: str) -> str:
    text, form = "", _spelt_out(form)
    while (at := form.find("%")) >= 0:
        text += form[:at] + _field(moment, form[at + 1 : at + 2])
        form = form[at + 2 :]
    return text + form


def _field(moment: Moment, directive: str) -> str:
    year, month, day, hour = moment[:4]
    ordinal = ordinal_of(year, month, day)
    if not directive or directive not in _PARTS + "aAbBjuw%" or (directive == "Y" and year < 1000):
        cannot("write %" + directive + " of this date")
    if directive in "aAbB":
        name = WEEKDAYS[(ordinal - 1) % 7] if directive in "aA" else MONTHS[month - 1]
        return name if directive.isupper() else name[:3]
    if directive in "uw":
        return str(ordinal % 7 or (7 if directive == "u" else 0))
    if directive == "j":
        return str(ordinal - ordinal_of(year, 1, 0)).zfill(3)
    if directive in "p%":
        return "%" if directive == "%" else "AM" if hour < 12 else "PM"
    part = _PARTS.find(directive)
    return str([*moment, year % 100, hour % 12 or 12][part]).zfill(_WIDTHS[part])


def read(text: str, form: str) -> Moment:
    parts = [1900, 1, 1, 0, 0, 0, 0, _UNREAD, _UNREAD, 0]
    end = _match(text.lower(), 0, form, parts)
    if end < 0:
        raise ValueError("time data " + repr(text) + " does not match format " + repr(form))
    if end < len(text):
        raise ValueError("unconverted data remains: " + text[end:])
    if parts[_SHORT_YEAR] != _UNREAD:
        parts[_YEAR] = parts[_SHORT_YEAR] + (2000 if parts[_SHORT_YEAR] < 69 else 1900)
    if parts[_CLOCK_HOUR] != _UNREAD:
        parts[_HOUR] = parts[_CLOCK_HOUR] % 12 + 12 * parts[_HALF]
    return parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]


def _match(text: str, at: int, form: str, parts: list[int]) -> int:
    """Where the text that fits the form ends, or -1. A number takes as many digits as leave a fit for the rest."""
    while form and (form[0] != "%" or form.startswith("%%")):
        if form[0].isspace() and text[at : at + 1].isspace():
            at, form = len(text) - len(text[at:].lstrip()), form.lstrip()
        elif text.startswith(form[0].lower(), at):
            at, form = at + 1, form[1 + (form[0] == "%") :]
        else:
            return -1
    if not form:
        return at
    directive, form = form[1:2], form[2:]
    if not directive or directive not in _PARTS + "aAbB" or "%" + directive in form.replace("%%", ""):
        cannot("read %" + directive + " in this format")
    if directive in "aAbBp":
        return _match_name(text, at, directive, form, parts)
    part = _PARTS.find(directive)
    if part == _DAY and text.startswith(" ", at) and "1" <= text[at + 1 : at + 2] <= "9":
        parts[part] = int(text[at + 1])
        return _match(text, at + 2, form, parts)
    for width in range(_WIDTHS[part], _WIDTHS[part] - 1 if directive in "Yy" else 0, -1):
        digits = text[at : at + width]
        if len(digits) == width and digits.isdecimal() and _LOWEST[part] <= int(digits) <= _HIGHEST[part]:
            parts[part] = int(digits.ljust(_WIDTHS[part], "0") if part == _FRACTION else digits)
            if (end := _match(text, at + width, form, parts)) >= 0:
                return end
    return -1


def _match_name(text: str, at: int, directive: str, form: str, parts: list[int]) -> int:
    names = ["am", "pm"] if directive == "p" else [*WEEKDAYS] if directive in "aA" else [*MONTHS]
    for number, name in enumerate(names):
        word = (name if directive.isupper() else name[:3]).lower()
        if text.startswith(word, at):
            if directive in "bBp":
                parts[_HALF if directive == "p" else _MONTH] = number + (directive != "p")
            return _match(text, at + len(word), form, parts)
    return -1
