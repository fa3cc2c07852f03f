"""`calendar`, in English."""

import calendar
import enum
import sys
from typing import Any, Final

from ti92kit.compiler.stdlib.arguments import Index, cannot
from ti92kit.compiler.stdlib.days import MONTHS, WEEKDAYS, days_in, is_leap, ordinal_of
from ti92kit.compiler.stdlib.modules.datetime import make_date
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.syntax import at_build_time


class _Named(enum.IntEnum):
    __module__ = "__main__"  # so that it is compiled as one of the program's

    def __repr__(self) -> str:
        return "calendar." + self.name


_Day: Any = _Named("Day", [name.upper() for name in WEEKDAYS], module="__main__", start=0)  # type: ignore[call-arg, arg-type]
_DAYS: Final = list(_Day if sys.version_info >= (3, 12) else range(7))  # as under the Python that builds the program
_WIDTH: Final = 20


@stands_for(type(calendar.day_name), type(calendar.month_name))
class Names:
    @staticmethod
    def _from(original: Any) -> list[str]:
        return list(original)


@stands_for(calendar.isleap)
def isleap(year: Any) -> bool:
    return is_leap(year)


@stands_for(calendar.leapdays)
def leapdays(y1: int, y2: int) -> int:
    return ordinal_of(y2, 1, 1) - ordinal_of(y1, 1, 1) - 365 * (y2 - y1)


@stands_for(calendar.weekday)
def weekday(year: Index, month: Index, day: Index) -> Any:
    return _DAYS[make_date(2000 + year % 400, month, day).weekday()]


@stands_for(calendar.monthrange)
def monthrange(year: Index, month: Index) -> tuple[Any, int]:
    if not 1 <= month <= 12:
        cannot("lay out the month " + str(month))
    return weekday(year, month, 1), days_in(year, month)


def _first_weekday(module: Any) -> int:
    return int(module.firstweekday())


@stands_for(calendar.monthcalendar)
def monthcalendar(year: Index, month: Index) -> list[list[int]]:
    start, count = monthrange(year, month)
    first = 1 - (start - at_build_time(_first_weekday, calendar)) % 7
    return [[day if 0 < day <= count else 0 for day in range(week, week + 7)] for week in range(first, count + 1, 7)]


@stands_for(calendar.month)
def month(theyear: Index, themonth: Index) -> str:
    weeks = monthcalendar(theyear, themonth)
    heads = [WEEKDAYS[(at_build_time(_first_weekday, calendar) + place) % 7][:2] for place in range(7)]
    lines = [(MONTHS[themonth - 1] + " " + str(theyear)).center(_WIDTH), " ".join(heads)]
    lines += [" ".join([str(day or "").rjust(2) for day in week]) for week in weeks]
    return "".join([line.rstrip() + "\n" for line in lines])


@stands_for(calendar.prmonth)
def prmonth(theyear: Index, themonth: Index) -> None:
    print(month(theyear, themonth), end="")
