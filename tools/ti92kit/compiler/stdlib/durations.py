"""`datetime.timedelta`. No product of its parts passes 32 bits, unless the result does."""

import datetime
import math
import operator
from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import as_index, cannot
from ti92kit.compiler.stdlib.comparisons import OrderedByKey
from ti92kit.compiler.stdlib.intrinsics import type_name
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import stands_for

DAY: Final = 86_400  # seconds
_SECOND: Final = 1_000_000  # microseconds
_MOST_DAYS: Final = 999_999_999


def carried(days: int, seconds: int, microseconds: int) -> "Duration":
    seconds += microseconds // _SECOND
    days += seconds // DAY
    if abs(days) > _MOST_DAYS:
        raise OverflowError("days=" + str(days) + "; must have magnitude <= 999999999")
    return Duration(days, seconds % DAY, microseconds % _SECOND)


class _Parts(NamedTuple):
    days: int
    seconds: int
    microseconds: int


@stands_for(datetime.timedelta)
class Duration(OrderedByKey, _Parts):
    @staticmethod
    def _from(original: datetime.timedelta) -> "Duration":
        return Duration(original.days, original.seconds, original.microseconds)

    def _key(self) -> tuple[int, int, int]:
        return self.days, self.seconds, self.microseconds

    def __bool__(self) -> bool:
        return self._key() != (0, 0, 0)

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, Duration):
            return NotImplemented
        return carried(self.days + other.days, self.seconds + other.seconds, self.microseconds + other.microseconds)

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, Duration) else NotImplemented

    def __neg__(self) -> "Duration":
        return carried(-self.days, -self.seconds, -self.microseconds)

    def __pos__(self) -> "Duration":
        return self

    def __abs__(self) -> "Duration":
        return -self if self.days < 0 else self

    def __mul__(self, times: Any) -> Any:
        if isinstance(times, (float, Long)):
            cannot("multiply a timedelta by a float or a large int; use total_seconds()")
        if not isinstance(times, int):
            return NotImplemented
        total, doubled, rest = Duration(0, 0, 0), -self if times < 0 else self, abs(times)
        while rest:
            total, rest = total + doubled if rest % 2 else total, rest // 2
            doubled = doubled + doubled if rest else doubled
        return total

    __rmul__ = __mul__

    def _shared(self, count: int) -> tuple["Duration", int]:
        """A share, and the microseconds that are left. `count` is above 0."""
        quotient, rest = [self.days // count], self.days % count
        for part, unit in ((self.seconds, DAY), (self.microseconds, _SECOND)):
            more, rest = rest * unit // count, rest * unit % count + part
            quotient.append(more + rest // count)
            rest %= count
        return carried(quotient[0], quotient[1], quotient[2]), rest

    def __divmod__(self, other: Any) -> Any:
        if not isinstance(other, Duration):
            return NotImplemented
        if not other:
            raise ZeroDivisionError("integer division or modulo by zero")
        count = math.floor(self.total_seconds() / other.total_seconds())
        rest = self - other * count
        step = -1 if rest and (rest.days < 0) != (other.days < 0) else 1 if abs(rest) >= abs(other) else 0
        return count + step, rest - other * step

    def __mod__(self, other: Any) -> Any:
        return self.__divmod__(other)[1] if isinstance(other, Duration) else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, (int, Long)):
            divisor = as_index(other)
            return (-self if divisor < 0 else self)._shared(abs(divisor))[0]
        return self.__divmod__(other)[0] if isinstance(other, Duration) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, Duration):
            if not other:
                raise ZeroDivisionError("division by zero")
            return self._microseconds() / other._microseconds()
        if isinstance(other, (float, Long)):
            cannot("divide a timedelta by a float or a large int; use total_seconds()")
        if not isinstance(other, int):
            return NotImplemented
        share, rest = (-self if other < 0 else self)._shared(abs(other))
        lack = abs(other) - rest
        return share + Duration(0, 0, int(rest > lack or (rest == lack and share.microseconds % 2 == 1)))

    def _microseconds(self) -> float:
        if self.microseconds and abs(self.days) > 100_000:
            cannot("count so many microseconds")
        return (float(self.days) * DAY + self.seconds) * _SECOND + self.microseconds

    def total_seconds(self) -> float:
        return self._microseconds() / _SECOND if self.microseconds else float(self.days) * DAY + self.seconds

    def __str__(self) -> str:
        days = f"{self.days} day{'' if abs(self.days) == 1 else 's'}, " if self.days else ""
        text = f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}"
        return text + f".{self.microseconds:06}" if self.microseconds else text

    def __repr__(self) -> str:
        named = zip(("days=", "seconds=", "microseconds="), self._key(), strict=True)
        return "datetime.timedelta(" + (", ".join([name + str(count) for name, count in named if count]) or "0") + ")"


@stands_for(datetime.timedelta)
def make_duration(
    days: Any = 0,
    seconds: Any = 0,
    microseconds: Any = 0,
    milliseconds: Any = 0,
    minutes: Any = 0,
    hours: Any = 0,
    weeks: Any = 0,
) -> Duration:
    total, left = _with(Duration(0, 0, 0), 0, microseconds, 0, 1, "microseconds")
    total, left = _with(total, left, milliseconds, 0, 1000, "milliseconds")
    total, left = _with(total, left, seconds, 1, 0, "seconds")
    total, left = _with(total, left, minutes, 60, 0, "minutes")
    total, left = _with(total, left, hours, 3600, 0, "hours")
    total, left = _with(total, left, days, DAY, 0, "days")
    total, left = _with(total, left, weeks, 7 * DAY, 0, "weeks")
    odd = total.microseconds % 2  # a half goes to the even total
    return total if isinstance(left, int) else total + carried(0, 0, round(left + odd) - odd)


def _with(total: Any, left: Any, amount: Any, seconds: int, microseconds: int, name: str) -> Any:
    """Add so many of a unit. `left` is the fractions of a microsecond so far."""
    if not isinstance(amount, (int, float, Long)):
        raise TypeError("unsupported type for timedelta " + name + " component: " + type_name(amount))
    whole = operator.index(int(amount))
    total = total + carried(0, seconds, microseconds) * whole if whole else total
    if not isinstance(amount, float):
        return total, left
    fraction, rest = math.modf((amount - whole) * (float(seconds) * _SECOND + microseconds))
    return total + carried(0, int(rest // _SECOND), int(rest % _SECOND)), left + fraction
