"""`enum.Flag` and `IntFlag`. The build makes every combination of a class's members."""

import enum
import functools
import operator
from typing import Any, Final

from ti92kit.compiler.stdlib.arguments import as_index, cannot
from ti92kit.compiler.stdlib.intrinsics import unsupported
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.objects import has_own_fallback, member_with_value, members_of
from ti92kit.compiler.stdlib.registry import methods_of
from ti92kit.compiler.stdlib.syntax import at_build_time

_MOST_BITS: Final = 6


def has_few_bits(cls: Any) -> bool:
    """Runs at build time."""
    values = [member.value for member in cls.__members__.values()]
    return min(values, default=0) >= 0 and functools.reduce(operator.or_, values, 0).bit_count() <= _MOST_BITS


def combines_plainly(cls: Any) -> bool:
    """Runs at build time. A class's own `_missing_` decides what `|` gives."""
    try:
        return not has_own_fallback(cls) or all(cls(bits)._value_ == bits for bits in (0, cls._flag_mask_))
    except (TypeError, ValueError):
        return False


def combinations_of(cls: Any) -> list[Any]:
    """Runs at build time."""
    values = {0}
    for member in cls.__members__.values():
        values |= {value | member.value for value in values}
    return [cls(value) for value in sorted(values)]


def complements_of(cls: Any) -> list[Any]:
    """Runs at build time."""
    return [~flags for flags in combinations_of(cls)]


def _place(cls: Any, value: int) -> int:
    if not at_build_time(has_few_bits, cls):
        unsupported("combining flags, in a class with over 6,", "use a set of members, or plain ints")
    for place, flags in enumerate(at_build_time(combinations_of, cls)):
        if flags._value_ == value:
            return place
    cannot("make flags that are no combination of the class's members")


def _combined(cls: Any, value: int) -> Any:
    place = _place(cls, value)
    return at_build_time(combinations_of, cls)[place]


def flags_with_value(cls: Any, value: Any) -> Any:
    if isinstance(value, (int, Long)) and not isinstance(value, cls):
        return _combined(cls, as_index(value))
    return member_with_value(cls, value)


def _bits_of(flags: Any, other: Any) -> Any:
    """None if the two cannot be combined."""
    if isinstance(other, type(flags)):
        return other._value_
    return as_index(other) if isinstance(flags, int) and isinstance(other, (int, Long)) else None


@methods_of(enum.Flag, enum.IntFlag)
class FlagMethods:
    def __or__(self: Any, other: Any) -> Any:
        bits = _bits_of(self, other)
        return NotImplemented if bits is None else _combined(type(self), self._value_ | bits)

    def __and__(self: Any, other: Any) -> Any:
        bits = _bits_of(self, other)
        return NotImplemented if bits is None else _combined(type(self), self._value_ & bits)

    def __xor__(self: Any, other: Any) -> Any:
        bits = _bits_of(self, other)
        return NotImplemented if bits is None else _combined(type(self), self._value_ ^ bits)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self: Any) -> Any:
        place = _place(type(self), self._value_)
        return at_build_time(complements_of, type(self))[place]

    def __contains__(self: Any, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError("unsupported operand type(s) for 'in'")
        return bool(self._value_ & other._value_ == other._value_)

    def __iter__(self: Any) -> Any:
        return iter([member for member in at_build_time(members_of, type(self)) if member._value_ & self._value_])

    def __len__(self: Any) -> int:
        return int(self._value_.bit_count())

    def __bool__(self: Any) -> bool:
        return bool(self._value_)

    def __hash__(self: Any) -> int:
        return hash(self._value_)
