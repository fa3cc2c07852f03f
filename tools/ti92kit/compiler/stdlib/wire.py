"""The wire between TI-BASIC and a `@native` routine: a list variable of ints and short strings. See `crossing/`."""

import math
from typing import Any, Final, NoReturn

from ti92._language import primitive
from ti92kit.compiler.stdlib.failures import stop
from ti92kit.compiler.stdlib.intrinsics import append, float_digits, float_from_digits, item, length, substring

_PIECE: Final = 250  # characters; a string ends with its first shorter piece
_DIGITS: Final = 14  # of the calculator's floats


@primitive
def begin_sending() -> None: ...


@primitive
def send_int(number: int) -> None: ...


@primitive
def send_piece(text: str) -> None: ...


@primitive
def end_sending() -> None:
    """In the routine: store what it has sent."""


@primitive
def call_routine(number: int) -> None:
    """In TI-BASIC: run a routine on what has been sent. What it sends is then received."""


@primitive
def receive_int() -> int:
    raise NotImplementedError


@primitive
def receive_piece() -> str:
    raise NotImplementedError


def raised_at() -> int:
    """An intrinsic, for a handler: the line of its exception."""
    raise NotImplementedError


def raise_at(error: BaseException, line: int) -> NoReturn:
    """An intrinsic."""
    raise error


def cannot_cross() -> NoReturn:
    stop("ValueError", "this value cannot cross between TI-BASIC and a @native function")


def send_text(text: str) -> None:
    while length(text) >= _PIECE:
        send_piece(substring(text, 0, _PIECE))
        text = substring(text, _PIECE, length(text) - _PIECE)
    send_piece(text)


def receive_text() -> str:
    text = piece = receive_piece()
    while length(piece) == _PIECE:
        piece = receive_piece()
        text += piece
    return text


def send_float(number: float) -> None:
    """Its sign, which is doubled for an infinity; and for any other but 0, its digits and their power of ten."""
    if number != number:
        cannot_cross()
    sign = 0 if number == 0 else 1 if number > 0 else -1
    if number == math.inf or number == -math.inf:
        sign *= 2
    send_int(sign)
    if sign == 1 or sign == -1:
        digits, point = float_digits(abs(number), 2, _DIGITS)
        send_piece(digits)
        send_int(point)


def receive_float() -> float:
    sign = receive_int()
    if sign == 0:
        return 0.0
    size = float_from_digits(receive_piece(), receive_int()) if sign == 1 or sign == -1 else math.inf
    return size if sign > 0 else -size


def key_changes(table: Any) -> int:
    """A dict or set is filled afresh when it comes back, which a loop over it must not take for a change."""
    changes: int = table._changes
    return changes


def set_key_changes(table: Any, changes: int) -> None:
    table._changes = changes


def number_among_few(value: Any, shelf: list[Any]) -> int:
    """Its place on the shelf, where it is put if it is new."""
    for number in range(length(shelf)):
        if item(shelf, number) is value:
            return number
    append(shelf, value)
    return length(shelf) - 1


def number_among_many(value: Any, shelf: list[Any], numbers: dict[int, int]) -> int:
    number = numbers.setdefault(id(value), length(shelf))
    if number == length(shelf):
        append(shelf, value)
    return number
