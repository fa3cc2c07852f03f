"""Checks and defaults that many of the library's functions share."""

import sys
from typing import Any, Final, NamedTuple, NoReturn, TypeAlias

from ti92kit.compiler.stdlib.failures import stop
from ti92kit.compiler.stdlib.intrinsics import is_object, plain, type_name

_TAKES_ANY_FLAG: Final = sys.version_info >= (3, 12)  # as under the Python that builds the program


class Missing(NamedTuple):
    """The default of a parameter for which None is a value like any other."""


MISSING: Final = Missing()
# A parameter with either annotation takes what CPython takes as an index, and gets a plain int. The second leaves None.
Index: TypeAlias = int
MaybeIndex: TypeAlias = Any
# For a parameter whose default is None here, where CPython has none and refuses None.
Omittable: TypeAlias = Any
OmittableIndex: TypeAlias = Any


def as_index(value: Any) -> int:
    """A plain int for an int, a bool, an IntEnum or anything with `__index__`."""
    if isinstance(value, int):
        return plain(value)
    if hasattr(value, "__index__"):
        return plain(value.__index__())
    raise TypeError("'" + type_name(value) + "' object cannot be interpreted as an integer")


def is_plain_int(value: Any) -> bool:
    """An int or a bool, and not a member of an enum, whose class may have its own methods."""
    return isinstance(value, int) and not is_object(value)


def as_flag(value: Any) -> Any:
    """For `reverse=` and its like."""
    return value if _TAKES_ANY_FLAG or isinstance(value, int) else as_index(value)


def as_str(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError("argument must be str, not " + type_name(value))
    return plain(value)


def is_derived(value: Any, cls: Any) -> bool:
    """Whether this instance of one of CPython's classes is of a class of the program's."""
    return type(value) is not cls


def cannot(what: str) -> NoReturn:
    """Stop where CPython has an answer that the calculator cannot give."""
    stop("NotImplementedError", "the calculator cannot " + what)
