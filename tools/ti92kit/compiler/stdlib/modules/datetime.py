"""`datetime`'s dates and times, without zones. The calculator may not know the date, so there is no `now`."""

import datetime
from typing import Any, NamedTuple, NoReturn

from ti92kit.compiler.stdlib import date_text
from ti92kit.compiler.stdlib.arguments import Index, MaybeIndex, as_str, cannot
from ti92kit.compiler.stdlib.comparisons import OrderedByKey
from ti92kit.compiler.stdlib.days import LAST_ORDINAL, date_of, days_in, ordinal_of
from ti92kit.compiler.stdlib.durations import Duration, carried
from ti92kit.compiler.stdlib.intrinsics import type_name, unsupported
from ti92kit.compiler.stdlib.registry import stands_for


def _or(given: Any, own: int) -> Any:
    return own if given is None else given


def _shown(name: str, parts: list[int], least: int) -> str:
    while len(parts) > least and parts[-1] == 0:
        parts.pop()
    return "datetime." + name + "(" + ", ".join([str(part) for part in parts]) + ")"


def _check_iso(text: str, forms: list[str], may_be_other: bool) -> None:
    """Only the forms that `isoformat` writes are read. `may_be_other` is whether CPython might read it even so."""
    if "".join(["0" if sign.isdecimal() else sign for sign in text]) not in forms:
        if may_be_other:
            cannot("read " + repr(text) + " as an ISO date or time")
        raise ValueError("Invalid isoformat string: " + repr(text))


class _Moment(OrderedByKey):
    def strftime(self: Any, format: str) -> str:
        return date_text.written(self._key(), format)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)


class _OnADay(_Moment):
    @staticmethod
    def today(tz: Any = None) -> NoReturn:
        unsupported("a call for today's date", "the calculator may have no clock; ask for the date, or use time.time()")

    def toordinal(self: Any) -> int:
        return ordinal_of(self.year, self.month, self.day)

    def weekday(self) -> int:
        return (self.toordinal() - 1) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1


class _DateParts(NamedTuple):
    year: int
    month: int
    day: int


@stands_for(datetime.date)
class Date(_OnADay, _DateParts):
    @staticmethod
    def _from(original: datetime.date) -> "Date":
        return Date(original.year, original.month, original.day)

    def _key(self) -> date_text.Moment:
        return self.year, self.month, self.day, 0, 0, 0, 0

    @staticmethod
    def fromordinal(ordinal: Index, /) -> "Date":
        if ordinal < 1:
            raise ValueError("ordinal must be >= 1")
        return make_date(*date_of(ordinal))

    @staticmethod
    def fromisoformat(text: str, /) -> "Date":
        _check_iso(text, ["0000-00-00"], "W" in text or (len(text) > 7 and text[:8].isdecimal()))
        return make_date(int(text[:4]), int(text[5:7]), int(text[8:]))

    def replace(self, year: MaybeIndex = None, month: MaybeIndex = None, day: MaybeIndex = None) -> "Date":
        return make_date(_or(year, self.year), _or(month, self.month), _or(day, self.day))

    def _later(self, days: int) -> "Date":
        if not 1 <= self.toordinal() + days <= LAST_ORDINAL:
            raise OverflowError("date value out of range")
        return Date(*date_of(self.toordinal() + days))

    def __add__(self, other: Any) -> Any:
        return self._later(other.days) if isinstance(other, Duration) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Date):
            return Duration(self.toordinal() - other.toordinal(), 0, 0)
        return self._later(-other.days) if isinstance(other, Duration) else NotImplemented

    def isoformat(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    __str__ = isoformat

    def __repr__(self) -> str:
        return _shown("date", [self.year, self.month, self.day], 3)


@stands_for(datetime.date)
def make_date(year: Index, month: Index, day: Index) -> Date:
    if not 1 <= year <= 9999:
        raise ValueError("year " + str(year) + " is out of range")
    if not 1 <= month <= 12:
        raise ValueError("month must be in 1..12")
    if not 1 <= day <= days_in(year, month):
        raise ValueError("day is out of range for month")
    return Date(year, month, day)


class _TimeParts(NamedTuple):
    hour: int
    minute: int
    second: int
    microsecond: int


@stands_for(datetime.time)
class Time(_Moment, _TimeParts):
    @staticmethod
    def _from(original: Any) -> "Time":
        if original.tzinfo or original.fold:
            raise TypeError("the calculator has no time zones")
        return Time(original.hour, original.minute, original.second, original.microsecond)

    def _key(self) -> date_text.Moment:
        return 1900, 1, 1, self.hour, self.minute, self.second, self.microsecond

    @staticmethod
    def fromisoformat(text: str, /) -> "Time":
        _check_iso(text, ["00", "00:00", "00:00:00", "00:00:00.000000"], text.removeprefix("T")[:2].isdecimal())
        return make_time(int(text[:2]), int(text[3:5] or "0"), int(text[6:8] or "0"), int(text[9:] or "0"))

    def isoformat(self) -> str:
        text = f"{self.hour:02}:{self.minute:02}:{self.second:02}"
        return text + f".{self.microsecond:06}" if self.microsecond else text

    __str__ = isoformat

    def __repr__(self) -> str:
        return _shown("time", [self.hour, self.minute, self.second, self.microsecond], 2)


@stands_for(datetime.time)
def make_time(hour: Index = 0, minute: Index = 0, second: Index = 0, microsecond: Index = 0) -> Time:
    limits = ("hour", hour, 23), ("minute", minute, 59), ("second", second, 59), ("microsecond", microsecond, 999_999)
    for name, value, most in limits:
        if not 0 <= value <= most:
            raise ValueError(name + " must be in 0.." + str(most))
    return Time(hour, minute, second, microsecond)


class _AllParts(NamedTuple):
    year: int
    month: int
    day: int
    hour: int
    minute: int
    second: int
    microsecond: int


@stands_for(datetime.datetime)
class DateTime(_OnADay, _AllParts):
    @staticmethod
    def _from(original: datetime.datetime) -> Any:
        return DateTime.combine(original, Time._from(original))

    now = utcnow = staticmethod(_OnADay.today)

    def _key(self) -> date_text.Moment:
        return self.year, self.month, self.day, self.hour, self.minute, self.second, self.microsecond

    @staticmethod
    def combine(date: Any, time: Any) -> Any:
        return DateTime(date.year, date.month, date.day, time.hour, time.minute, time.second, time.microsecond)

    @staticmethod
    def strptime(text: str, format: str, /) -> Any:
        if not isinstance(text, str):
            raise TypeError("strptime() argument 1 must be str, not " + type_name(text))
        return make_datetime(*date_text.read(text, as_str(format)))

    @staticmethod
    def fromordinal(ordinal: Index, /) -> Any:
        return DateTime.combine(Date.fromordinal(ordinal), Time(0, 0, 0, 0))

    @staticmethod
    def fromisoformat(text: str, /) -> Any:
        return DateTime.combine(Date.fromisoformat(text[:10]), Time.fromisoformat(text[11:] if text[10:] else "00"))

    def date(self) -> Date:
        return Date(self.year, self.month, self.day)

    def time(self) -> Time:
        return Time(self.hour, self.minute, self.second, self.microsecond)

    def replace(
        self,
        year: MaybeIndex = None,
        month: MaybeIndex = None,
        day: MaybeIndex = None,
        hour: MaybeIndex = None,
        minute: MaybeIndex = None,
        second: MaybeIndex = None,
        microsecond: MaybeIndex = None,
    ) -> Any:
        date, fraction = self.date().replace(year, month, day), _or(microsecond, self.microsecond)
        time = make_time(_or(hour, self.hour), _or(minute, self.minute), _or(second, self.second), fraction)
        return DateTime.combine(date, time)

    def _since_start(self) -> Duration:
        return carried(self.toordinal(), self.hour * 3600 + self.minute * 60 + self.second, self.microsecond)

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, Duration):
            return NotImplemented
        total = self._since_start() + other
        time = Time(total.seconds // 3600, total.seconds // 60 % 60, total.seconds % 60, total.microseconds)
        return DateTime.combine(Date(1, 1, 1)._later(total.days - 1), time)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, DateTime):
            return self._since_start() - other._since_start()
        return self + -other if isinstance(other, Duration) else NotImplemented

    def isoformat(self, sep: str = "T") -> str:
        return self.date().isoformat() + sep + self.time().isoformat()

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        return _shown("datetime", [*self._key()], 5)


@stands_for(datetime.datetime)
def make_datetime(
    year: Index, month: Index, day: Index, hour: Index = 0, minute: Index = 0, second: Index = 0, microsecond: Index = 0
) -> Any:
    return DateTime.combine(make_date(year, month, day), make_time(hour, minute, second, microsecond))
