"""`copy`. A copy has the very type of its original, so a deep one adds nothing to what the compiler must infer."""

import collections
import copy
import enum
import random
from types import FunctionType, GeneratorType, MethodType
from typing import Any, Final

from ti92.picture import Picture
from ti92kit.compiler.stdlib.intrinsics import (
    change_fields,
    clone,
    copy_own_fields,
    freeze,
    identity,
    is_object,
    item,
    length,
    retyped,
    set_item,
    unsupported,
)
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.syntax import at_build_time
from ti92kit.compiler.stdlib.tables import Table

_UNCHANGING: Final = (enum.Enum, Picture, Long, bytes)
_CONTAINERS: Final = (list, dict, set, frozenset, collections.deque)
_HIDDEN: Final = object()


@stands_for(copy.copy)
def shallow_copy(x: Any) -> Any:
    if hasattr(x, "__copy__"):
        return x.__copy__()
    _check_copiable(x)
    if not is_object(x) or isinstance(x, (_UNCHANGING, tuple)):
        return x
    if at_build_time(_is_refilled, type(x)):
        return _refilled(x, None)
    made = clone(x)
    if isinstance(made, Table):
        made._keys = clone(made._keys)
        made._values = _own(made._values, None)
        made._links = _own(made._links, None)
    elif isinstance(made, (collections.deque, bytearray)):
        change_fields(made, _own, None)
    elif isinstance(made, random.Random):
        return deep_copy(x)
    return made


def _own(part: Any, _: None) -> Any:
    return clone(part) if isinstance(part, list) else part


def _part_of_copy(part: Any, copies: Any) -> Any:
    """`copies` is None for a shallow one."""
    return part if copies is None else _deep(part, copies)


def _is_refilled(cls: Any) -> bool:
    """Runs at build time."""
    return issubclass(cls, _CONTAINERS) and cls.__module__ not in ("builtins", "collections")


def _refilled(value: Any, copies: Any) -> Any:
    """A container of the program's own class. CPython makes an empty one, and fills it through the class's methods."""
    if isinstance(value, collections.Counter):
        return type(value)(_part_of_copy(dict(value), copies))
    if copies is None and isinstance(value, collections.defaultdict):
        return collections.defaultdict.copy(value)
    if copies is None and isinstance(value, collections.deque):
        return collections.deque.copy(value)
    made = _started_like(value, copies)
    if copies is not None:
        copies[identity(value)] = retyped(made, _HIDDEN)
    copy_own_fields(value, made, _part_of_copy, copies)
    if isinstance(value, dict):
        for key, part in value.items():
            made[_part_of_copy(key, copies)] = _part_of_copy(part, copies)
    elif not isinstance(value, (set, frozenset)):
        for part in value:
            made.append(_part_of_copy(part, copies))
    return made


def _started_like(value: Any, copies: Any) -> Any:
    cls = type(value)
    if isinstance(value, (set, frozenset)):
        return cls(_part_of_copy(list(value), copies))
    if isinstance(value, collections.defaultdict):
        return cls() if value.default_factory is None else cls(value.default_factory)
    if isinstance(value, collections.deque):
        return cls() if value.maxlen is None else cls((), value.maxlen)
    if isinstance(value, collections.OrderedDict):
        return cls()
    made = clone(value)  # with no call of `__init__`
    if isinstance(made, Table):
        made._start([], [])
    else:
        made._value_ = []
    return made


def _has_own_init(cls: Any) -> bool:
    """Runs at build time. CPython calls it again for a copy, with `args`."""
    return isinstance(cls.__init__, FunctionType)


def _check_copiable(value: Any) -> None:
    if isinstance(value, GeneratorType):
        unsupported("a copy of an iterator", "copy a list of its items")
    if isinstance(value, BaseException) and at_build_time(_has_own_init, type(value)):
        unsupported("a copy of an exception that has its own `__init__`", "make another from the same arguments")
    if hasattr(value, "__getstate__") or hasattr(value, "__setstate__") or hasattr(value, "__reduce__"):
        unsupported("a copy of an object that has its own way of being pickled", "give it a method that copies it")


@stands_for(copy.deepcopy)
def deep_copy(x: Any) -> Any:
    return _deep(x, {})


def _deep(value: Any, copies: Any) -> Any:
    """`copies` has the copy of each object so far, by its identity, with their types hidden."""
    if hasattr(value, "__deepcopy__"):
        unsupported("`__deepcopy__`", "give the class a plain method that copies it")
    _check_copiable(value)
    if not (is_object(value) or isinstance(value, MethodType)):
        return _deep_parts(value, copies) if isinstance(value, tuple) else value
    if isinstance(value, _UNCHANGING):
        return value
    if type(value) is tuple:
        return freeze([_deep(part, copies) for part in value])
    if identity(value) in copies:
        return retyped(copies[identity(value)], value)
    if at_build_time(_is_refilled, type(value)):
        return _refilled(value, copies)
    if isinstance(value, Table):
        value._close_holes()
    made = clone(value)
    copies[identity(value)] = retyped(made, _HIDDEN)
    if type(made) is list:
        for at in range(length(made)):
            set_item(made, at, _deep(item(made, at), copies))
    else:
        change_fields(made, _deep, copies)
    if isinstance(made, Table):
        made._close_holes()
        made._renew_index()  # the copied keys may have other hashes
    return made


def _deep_parts(values: Any, copies: Any) -> Any:
    if len(values) == 0:
        return ()
    return (_deep(values[0], copies),) + _deep_parts(values[1:], copies)
