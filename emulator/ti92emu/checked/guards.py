"""The checks that rewritten code calls. Each returns the value that it was given."""

import copy
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, TypeAlias, get_args, get_origin

from ti92._language import BoundedList, IntRange, MaxLength
from ti92.charset import CHARACTERS
from ti92.host import current
from ti92kit.compiler.ir.nodes import INT
from ti92kit.compiler.source.promises import promise

Guard: TypeAlias = Callable[[Any], Any]
INT_RANGE: Final = IntRange(INT.low, INT.high)
FIELD_CHECKS: Final = "__ti92_fields__"  # in a class or a module: the check for each attribute with a promise


class RangeError(OverflowError):
    """A value left the range that its type promises. `blames_caller` is set for a bad argument."""

    def __init__(self, message: str, blames_caller: bool = False, shown_as: str = "OverflowError") -> None:
        super().__init__(message)
        self.shown_as = shown_as  # the exception that a calculator names
        self.blames_caller = blames_caller


def for_type(annotation: object, what: str, blames_caller: bool = False) -> Guard | None:
    """The check for storing into `what`, or None if its type promises nothing narrow."""
    limit = promise(annotation)
    if isinstance(limit, IntRange):
        return _for_range(limit, what, blames_caller)
    if isinstance(limit, MaxLength):
        return _for_length(limit.characters, what, blames_caller)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if not arguments:
        return None
    if origin is list or (origin is tuple and ... in arguments):
        each = for_type(arguments[0], f"an item of {what}", blames_caller)
        later = for_type(arguments[0], f"an item of {what}") if each and blames_caller else each
        return each and later and _for_items(arguments[0], each, later)
    if origin is tuple:
        parts = [for_type(part, what, blames_caller) for part in arguments]
        return for_parts(parts) if any(parts) else None
    return None


def _for_range(limit: IntRange, what: str, blames_caller: bool) -> Guard:
    low, high = limit.low, limit.high

    def check(value: Any) -> Any:
        if isinstance(value, int) and not low <= value <= high:
            raise RangeError(f"{what} takes {low} to {high}, not {_shown(value)}", blames_caller)
        return value

    return check


def _for_length(most: int, what: str, blames_caller: bool) -> Guard:
    def check(value: Any) -> Any:
        if isinstance(value, str) and len(value) > most:
            raise RangeError(f"{what} holds {most} characters, not {len(value)}", blames_caller)
        return value

    return check


class NarrowList:
    """Stands for a list whose items are promised something, while it is changed or copied."""

    __slots__ = ("each", "hint", "items")

    def __init__(self, items: list[Any], hint: Any, each: Guard) -> None:
        self.items = items
        self.hint = hint
        self.each = each

    def __getitem__(self, index: Any) -> Any:
        found = self.items[index]
        return _note(found, self.hint, self.each) if isinstance(index, slice) else found

    def __setitem__(self, index: Any, value: Any) -> None:
        self.items[index] = list(map(self.each, value)) if isinstance(index, slice) else self.each(value)

    def append(self, value: Any) -> None:
        self.items.append(self.each(value))

    def insert(self, index: int, value: Any) -> None:
        self.items.insert(index, self.each(value))

    def extend(self, more: Iterable[Any]) -> None:
        self.items.extend(map(self.each, list(more) if more is self.items else more))

    def copy(self) -> list[Any]:
        return _note(self.items.copy(), self.hint, self.each)


NARROW_LISTS: Final[dict[int, NarrowList]] = {}  # by the list's id: a list keeps its promise under any name
_sweep_at = 1000


def _note(items: list[Any], hint: Any, each: Guard) -> list[Any]:
    global _sweep_at
    NARROW_LISTS[id(items)] = NarrowList(items, hint, each)
    if len(NARROW_LISTS) >= _sweep_at:  # a list has no weak references, so drop those that only we hold
        for key in [key for key, known in NARROW_LISTS.items() if sys.getrefcount(known.items) <= 2]:
            del NARROW_LISTS[key]
        _sweep_at = 2 * len(NARROW_LISTS) + 1000
    return items


def guarded_list(items: Any) -> Any:
    return NARROW_LISTS.get(id(items), items)


def copied(value: Any, /) -> Any:
    """`copy.copy`."""
    return known.copy() if (known := NARROW_LISTS.get(id(value))) else copy.copy(value)


def for_field(value: Any, owner: Any, name: str) -> Any:
    """`owner` is an object or a module."""
    check = getattr(owner, FIELD_CHECKS, {}).get(name)
    return check(value) if check else value


def _for_items(hint: Any, each: Guard, later: Guard) -> Guard:
    """`each` checks the items that it has now, and `later` those that are stored in it."""

    def check(items: Any) -> Any:
        if (known := NARROW_LISTS.get(id(items))) and known.hint == hint:
            return items
        for item in items if isinstance(items, list | tuple) else ():
            each(item)
        return _note(items, hint, later) if isinstance(items, list) else items

    return check


def for_parts(parts: list[Guard | None]) -> Guard:
    def check(items: Any) -> Any:
        items = items if isinstance(items, tuple | list) else tuple(items)
        for part, item in zip(parts, items, strict=False):
            if part:
                part(item)
        return items

    return check


def _shown(number: int) -> str:
    return str(number) if number.bit_length() <= 128 else f"a number of {number.bit_length()} bits"


def result(value: Any) -> Any:
    """Check the result of an operation."""
    if isinstance(value, int) and not INT.low <= value <= INT.high:
        raise RangeError(f"{_shown(value)} does not fit in 32 bits")
    return value


def joined(value: Any, left: Any, right: Any) -> Any:
    """Check the result of `+` or `*`."""
    known = isinstance(value, list) and (NARROW_LISTS.get(id(left)) or NARROW_LISTS.get(id(right)))
    return _note(value, known.hint, known.each) if known else result(value)


def added(left: Any, right: Any) -> Any:
    return joined(left + right, left, right)


def multiplied(left: Any, right: Any) -> Any:
    return joined(left * right, left, right)


def updated(value: Any) -> Any:
    """Check the result of an operation in place, which may have added to a list."""
    if known := NARROW_LISTS.get(id(value)):
        for item in value:
            known.each(item)
    return result(value)


def power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int):
        if exponent < 0 and not current().has_heap():
            raise RangeError("a negative power gives a float", shown_as="ValueError")
        if exponent > 64 and abs(base) > 1:
            raise RangeError(f"{_shown(base)} ** {_shown(exponent)} does not fit in 32 bits")
    return result(base**exponent)


def power_modulo(base: Any, exponent: Any, modulus: Any) -> Any:
    """`base ** exponent % modulus`, of which only the result has to fit in a program with a heap."""
    are_ints = type(base) is type(exponent) is type(modulus) is int
    if are_ints and exponent >= 0 and modulus and current().has_heap():
        return pow(base, exponent, modulus)
    return power(base, exponent) % modulus


def total(items: Iterable[Any], /, start: Any = 0) -> Any:
    """`sum`, whose partial sums must fit too."""

    def watched(whole: Any) -> Iterator[Any]:
        for item in items:
            whole = result(whole + item) if isinstance(whole, int) and type(item) in (int, bool) else None
            yield item

    return sum(watched(start), start)


def character(code: int) -> str:
    if not (1 <= code <= 255 and CHARACTERS[code] == chr(code)) and not current().has_heap():
        raise RangeError("chr() arg is not available on the calculator", shown_as="ValueError")
    return chr(code)


def numbered(iterable: Iterable[Any], start: int = 0) -> Iterable[tuple[int, Any]]:
    """`enumerate`, whose numbers must fit."""
    pairs = enumerate(iterable, start)
    return pairs if start < INT.high // 2 else ((result(number), item) for number, item in pairs)


def quotient_and_remainder(dividend: Any, divisor: Any, /) -> Any:
    pair = divmod(dividend, divisor)
    if type(dividend) is type(divisor) is int:
        result(pair[0])
    return pair


class Slices:
    """Stands for a list while a slice of it is assigned."""

    def __init__(self, items: Any) -> None:
        self._items = items

    def __setitem__(self, span: slice, new: Iterable[Any]) -> None:
        guarded_list(self._items)[span] = new
        if isinstance(self._items, BoundedList) and len(self._items) > self._items.capacity:
            raise RangeError(f"the bounded list is full: it holds {self._items.capacity} items")
