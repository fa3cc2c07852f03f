"""The methods that every object has, and those of None, exceptions, enums, classes and functions."""

import enum
import sys
from types import (
    BuiltinFunctionType,
    EllipsisType,
    FunctionType,
    GenericAlias,
    MethodType,
    NoneType,
    NotImplementedType,
    UnionType,
)
from typing import Any, Final

from ti92kit.compiler.plain_names import plain_name
from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.intrinsics import blank, identity, length, type_name
from ti92kit.compiler.stdlib.registry import methods_of, stands_for
from ti92kit.compiler.stdlib.syntax import at_build_time

MEMBER_TEXTS: Final = {"_str_": "__str__", "_repr_": "__repr__"}  # fields that the build gives each enum's member
_FINDS_VALUES: Final = sys.version_info >= (3, 12)  # `in` an enum, as under the Python that builds the program
_FINDS_BY_CALL: Final = sys.version_info[:2] == (3, 12)  # and so asks `_missing_`


@stands_for(object)
class Plain:
    """`object()`."""


def arguments_of(error: Any) -> Any:
    """An intrinsic: what the exception was made with."""
    return error.args


def shown_name(cls: Any) -> str:
    """Runs at build time."""
    module = plain_name(cls.__module__)
    return str(cls.__qualname__) if module == "builtins" else f"{module}.{cls.__qualname__}"


def members_of(cls: Any) -> list[Any]:
    """Runs at build time."""
    return list(cls)


def has_own_fallback(cls: Any) -> bool:
    """Runs at build time."""
    return bool(cls._missing_.__module__ != "enum")


def has_changing_values(cls: Any) -> bool:
    """Runs at build time."""

    def may_change(value: object) -> bool:
        if isinstance(value, tuple | frozenset):
            return any(map(may_change, value))
        return not isinstance(value, int | float | str | bytes | enum.Enum | None) and not callable(value)

    return cls._member_type_ is object and any(may_change(member.value) for member in cls)


def names_of(cls: Any) -> dict[str, Any]:
    """Runs at build time."""
    return dict(cls.__members__)


@methods_of(object)
class ObjectMethods:
    __new__ = staticmethod(blank)

    def __init__(self: Any) -> None:
        pass

    def __eq__(self: Any, other: Any) -> Any:
        return True if self is other else NotImplemented

    def __hash__(self: Any) -> int:
        return identity(self)

    def __str__(self: Any) -> str:
        return repr(self)

    def __repr__(self: Any) -> str:
        return "<" + at_build_time(shown_name, type(self)) + " object at " + hex(identity(self)) + ">"


@methods_of(NoneType)
class NoneMethods:
    def __repr__(self: Any) -> str:
        return "None"

    def __hash__(self: Any) -> int:
        return 0


@methods_of(type)
class ClassMethods:
    def __repr__(self: Any) -> str:
        return "<class '" + at_build_time(shown_name, self) + "'>"


@methods_of(FunctionType)
class FunctionMethods:
    def __call__(self: Any, *args: Any, **keywords: Any) -> Any:
        return self(*args, **keywords)

    def __repr__(self: Any) -> str:
        return "<function " + self.__qualname__ + " at " + hex(identity(self)) + ">"


@methods_of(MethodType)
class BoundMethods:
    def __repr__(self: Any) -> str:
        cannot("show a method; call it, with ()")


@methods_of(BuiltinFunctionType, EllipsisType, GenericAlias, NotImplementedType, UnionType)
class BuiltinMethods:
    def __repr__(self: Any) -> Any:
        return at_build_time(repr, self)


@methods_of(BaseException)
class ExceptionMethods:
    def __init__(self: Any, *args: Any) -> None:
        self.args = args

    @property
    def args(self: Any) -> Any:
        return arguments_of(self)

    def __str__(self: Any) -> str:
        args = self.args
        if length(args) == 0:
            return ""
        if length(args) == 1:
            return repr(args[0]) if isinstance(self, KeyError) else str(args[0])
        return repr(args)

    def __repr__(self: Any) -> str:
        args = self.args
        return type_name(self) + ("(" + repr(args[0]) + ")" if length(args) == 1 else repr(args))

    def with_traceback(self: Any, traceback: Any) -> Any:
        return self


@methods_of(OSError, SyntaxError)
class PlacedErrorMethods:
    def __str__(self: Any) -> str:
        if length(self.args) > 1:
            cannot("show the code or the place of this " + type_name(self))
        if isinstance(self, SyntaxError):
            return str(_first_argument(self))
        return str(self.args[0]) if length(self.args) else ""


def skips_base_init(cls: Any) -> bool:
    """Runs at build time."""
    codes = (getattr(vars(base).get("__init__"), "__code__", None) for base in cls.__mro__)
    return any(code and "__init__" not in code.co_names for code in codes)


def _given_to_init(error: Any) -> Any:
    """Only the built-in `__init__` fills in `code`, `value` and a SyntaxError's message."""
    return () if at_build_time(skips_base_init, type(error)) else error.args


def _first_argument(error: Any) -> Any:
    args = _given_to_init(error)
    return None if length(args) == 0 else args[0]


@methods_of(SystemExit)
class ExitMethods:
    @property
    def code(self: Any) -> Any:
        return self.args if length(_given_to_init(self)) > 1 else _first_argument(self)


@methods_of(StopIteration)
class StopMethods:
    value = property(_first_argument)


@methods_of(enum.Enum)
class MemberMethods:
    @property
    def name(self: Any) -> Any:
        return self._name_

    @property
    def value(self: Any) -> Any:
        return self._value_

    def __str__(self: Any) -> Any:
        return self._str_

    def __repr__(self: Any) -> Any:
        if at_build_time(has_changing_values, type(self)):
            return "<" + type_name(self) + "." + self._name_ + ": " + repr(self._value_) + ">"
        return self._repr_

    def __hash__(self: Any) -> int:
        value = self._value_
        return hash(value) if isinstance(self, (int, str)) else self._sort_order_


@methods_of(enum.EnumType)
class EnumMethods:
    def _cursor_(self: Any) -> Any:
        return at_build_time(members_of, self)

    def __len__(self: Any) -> Any:
        return at_build_time(len, self)

    def __contains__(self: Any, value: Any) -> bool:
        if isinstance(value, self):
            return _FINDS_VALUES or not isinstance(value, enum.Flag) or value in self.__members__.values()
        if _FINDS_VALUES:
            return _has_value(self, value)
        if isinstance(value, enum.Enum):
            return False
        raise TypeError("unsupported operand type(s) for 'in': '" + type_name(value) + "' and 'EnumType'")

    def __getitem__(self: Any, name: str) -> Any:
        return at_build_time(names_of, self)[name]

    def __reversed__(self: Any) -> Any:
        return reversed(at_build_time(members_of, self))

    @property
    def __members__(self: Any) -> Any:
        return at_build_time(names_of, self)

    def __repr__(self: Any) -> Any:
        return at_build_time(repr, self)


def _has_value(cls: Any, value: Any) -> bool:
    if not (_FINDS_BY_CALL or issubclass(cls, enum.Flag)):
        return any(member._value_ == value for member in cls)
    try:
        cls(value)
    except ValueError:
        return False
    return True


def member_with_value(cls: Any, value: Any) -> Any:
    if isinstance(value, cls):
        return value
    for member in cls:
        if member._value_ == value:
            return member
    if at_build_time(has_own_fallback, cls):
        found = cls._missing_(value)
        if isinstance(found, cls):
            return found
        if found is not None:
            complaint = "._missing_: returned " + repr(found) + " instead of None or a valid member"
            raise TypeError("error in " + cls.__name__ + complaint)
    raise ValueError(repr(value) + " is not a valid " + cls.__qualname__)


@stands_for(NoneType)
def make_none(*args: Any) -> None:
    if len(args):
        raise TypeError("NoneType takes no arguments")
