"""The exceptions that compiled code raises by itself, and what becomes of one that nothing catches."""

import dataclasses
from typing import Any, NoReturn

from ti92 import _console
from ti92kit.compiler.stdlib.intrinsics import decimal, type_name


def place() -> str:
    """An intrinsic: the program's present line, as `FILE:LINE`."""
    return "?:0"


def abort(message: str) -> NoReturn:
    """A primitive: show the message, clean up and end."""
    raise NotImplementedError(message)


def stop(name: str, message: str) -> NoReturn:
    """End where CPython would have gone on. No handler sees this, since what it did next would be a wrong answer."""
    abort(place() + ": " + name + (": " + message if message else ""))


def uncaught(error: Any) -> NoReturn:
    if isinstance(error, SystemExit):
        code: Any = error.code
        if code is None or isinstance(code, int):
            _console.exit_program(code or 0)
    stop(type_name(error), str(error))


def out_of_memory() -> NoReturn:
    abort(place() + ": MemoryError")


def out_of_digits() -> NoReturn:
    abort(place() + ": OverflowError: over 600 digits")


def out_of_stack() -> NoReturn:
    abort(place() + ": RecursionError: maximum recursion depth exceeded")


def overflowed() -> NoReturn:
    stop("OverflowError", "the result does not fit in 32 bits")


def check_range(number: int, low: int, high: int) -> None:
    """For what a primitive is promised."""
    if not low <= number <= high:
        _out_of_range(number, low, high)


def _out_of_range(number: int, low: int, high: int) -> NoReturn:
    stop("ValueError", decimal(number) + " is outside the range " + decimal(low) + " to " + decimal(high))


def divided_by_zero() -> NoReturn:
    raise ZeroDivisionError("division by zero")


def float_divided_by_zero() -> NoReturn:
    raise ZeroDivisionError("float division by zero")


def number_divided_by_zero(left: Any, right: Any) -> NoReturn:
    if isinstance(left, int) and isinstance(right, int):
        divided_by_zero()
    float_divided_by_zero()


def floor_divided_by_zero() -> NoReturn:
    raise ZeroDivisionError("integer division or modulo by zero")


def modulo_zero() -> NoReturn:
    raise ZeroDivisionError("integer modulo by zero")


def negative_shift() -> NoReturn:
    raise ValueError("negative shift count")


def zero_step() -> NoReturn:
    raise ValueError("range() arg 3 must not be zero")


def wrong_type(start: str, middle: str, end: str) -> NoReturn:
    """The message comes in parts, which many places share."""
    raise TypeError(start + middle + end)


def check_receiver(value: Any, cls: Any, name: str) -> None:
    if not isinstance(value, cls):
        if type(value) is cls:  # a large int
            overflowed()
        kinds = "' for '" + cls.__name__ + "' objects doesn't apply to a '" + type_name(value)
        raise TypeError("descriptor '" + name + kinds + "' object")


def wrong_operands(sign: str, left: str, right: str) -> NoReturn:
    raise TypeError("unsupported operand type(s) for " + sign + ": '" + left + "' and '" + right + "'")


def cannot_order(sign: str, left: str, right: str) -> NoReturn:
    raise TypeError("'" + sign + "' not supported between instances of '" + left + "' and '" + right + "'")


def cannot_concatenate(left: str, right: str) -> NoReturn:
    raise TypeError("can only concatenate " + left + ' (not "' + right + '") to ' + left)


def no_attribute(owner: str, name: str) -> NoReturn:
    raise AttributeError(owner + " has no attribute '" + name + "'")


def read_only(message: str) -> NoReturn:
    raise AttributeError(message)


def frozen_field(name: str, verb: str = "assign to") -> NoReturn:
    raise dataclasses.FrozenInstanceError("cannot " + verb + " field '" + name + "'")


def unset_local(name: str) -> NoReturn:
    raise UnboundLocalError("cannot access local variable '" + name + "' where it is not associated with a value")


def unset_free_variable(name: str) -> NoReturn:
    where = "' where it is not associated with a value in enclosing scope"
    raise NameError("cannot access free variable '" + name + where)


def undefined_name(name: str) -> NoReturn:
    raise NameError("name '" + name + "' is not defined")


def check_count(count: int, needed: int, has_star: bool) -> None:
    """For unpacking."""
    if count < needed or (count > needed and not has_star):
        _wrong_count(count, needed, has_star)


def _wrong_count(count: int, needed: int, has_star: bool) -> NoReturn:
    if count > needed:
        raise ValueError("too many values to unpack (expected " + decimal(needed) + ")")
    expected = ("at least " if has_star else "") + decimal(needed)
    raise ValueError("not enough values to unpack (expected " + expected + ", got " + decimal(count) + ")")


def check_arguments(count: int, least: int, most: int) -> None:
    """`most` is -1 if any number will do."""
    if count < least or 0 <= most < count:
        needed = least if count < least else most
        raise TypeError("`*` gives " + decimal(count) + " arguments where " + decimal(needed) + " are needed")


def check_keywords(function: str, spread: Any, taken: list[str]) -> None:
    """For `**spread`, in a call that gives these parameters in another way."""
    for name in taken:
        if name in spread:
            raise TypeError(function + "() got multiple values for argument '" + name + "'")


def check_known(function: str, spread: Any, known: list[str]) -> None:
    for name in spread.keys():
        if name not in known:
            raise TypeError(function + "() got an unexpected keyword argument '" + name + "'")


def check_plain_name(name: str) -> None:
    """For an attribute's name that is known only at run time."""
    if name.startswith("__"):
        stop("NotImplementedError", "the calculator cannot look up " + name + " by its name")
