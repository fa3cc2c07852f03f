"""The Gregorian calendar. A day's ordinal is 1 on the first of January of the year 1."""

from typing import Final

MONTHS: Final = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
)  # fmt: skip
WEEKDAYS: Final = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LAST_ORDINAL: Final = 3_652_059


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in(year: int, month: int) -> int:
    return 28 + is_leap(year) if month == 2 else 30 + (month + month // 8) % 2


def ordinal_of(year: int, month: int, day: int) -> int:
    """The years are counted from March, so that a leap day comes last."""
    years, months = year - (month < 3), (month - 3) % 12
    return years * 365 + years // 4 - years // 100 + years // 400 + (months * 153 + 2) // 5 + day - 306


def date_of(ordinal: int) -> tuple[int, int, int]:
    centuries, rest = divmod(4 * ordinal + 1223, 146_097)
    years, rest = divmod(rest // 4 * 4 + 3, 1461)
    months, rest = divmod(rest // 4 * 5 + 2, 153)
    return centuries * 100 + years + (months > 9), (months + 2) % 12 + 1, rest // 5 + 1
