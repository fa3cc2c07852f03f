"""How a supplied function is found and called, and the calls of primitives."""

import typing
from collections.abc import Callable
from types import FunctionType
from typing import Any, Final, TypeVar

from ti92 import _console, _language
from ti92.picture import Picture
from ti92kit.compiler.stdlib import (
    calculator,
    failures,
    intrinsics,
    syntax,
    wide,
)
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.calls import Arguments, Named
from ti92kit.compiler.types.constants import PICTURE_NUMBER
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import BOOL, FLOAT, INT, STR, Type
from ti92kit.compiler.types.objects import type_name
from ti92kit.compiler.types.operators import Operators
from ti92kit.compiler.types.tree import Value

_Special = Callable[..., Value | None]
Method = TypeVar("Method", bound=_Special)
_SPECIALS: Final[dict[int, _Special]] = {}
_SCALARS: Final[dict[type, Type]] = {int: (INT,), float: (FLOAT,), str: (STR,), bool: (BOOL,)}
_PURE: Final = (
    intrinsics.concatenate, intrinsics.substring, intrinsics.code_at, intrinsics.character, intrinsics.decimal,
    intrinsics.find, intrinsics.wrapping_add, intrinsics.wrapping_multiply, intrinsics.wrapping_shift,
    intrinsics.to_float, intrinsics.to_int, syntax.next_position, failures.place, wide.overflows_add,
    wide.overflows_mul, intrinsics.is_bad_index, intrinsics.position_at, intrinsics.repeat_text, intrinsics.pair_at,
    intrinsics.not_below,
)  # fmt: skip
_TARGETS_OWN: Final = (intrinsics.float_digits, intrinsics.float_from_digits, failures.abort, *calculator.OPERATIONS)


def supplies(*functions: object) -> Callable[[Method], Method]:
    def register(method: Method) -> Method:
        _SPECIALS.update({id(function): method for function in functions})
        return method

    return register


def is_supplied(function: object) -> bool:
    return id(function) in _SPECIALS


class Supplier(Operators):
    def special(self, function: Any, args: Arguments, keywords: Named) -> Value | None:
        if isinstance(function, FunctionType):
            if function in _PURE or function in _TARGETS_OWN or hasattr(function, _language.PRIMITIVE_MARK):
                return self._by_signature(function, self.fixed(args), keywords)
        method = _SPECIALS.get(id(function))
        if method is None or keywords:
            return None
        code = method.__code__
        most = len(args) if code.co_flags & 4 else code.co_argcount - 1
        if not code.co_argcount - 1 - len(method.__defaults__ or ()) <= len(args) <= most:
            return None
        return method(self, *self.fixed(args)) if all(isinstance(arg, Value) for arg in args) else None

    def _by_signature(self, function: FunctionType, args: list[Value], keywords: Named) -> Value:
        self.refuse_spread_dict(keywords)
        hints = typing.get_type_hints(function, include_extras=True)
        result = hints.pop("return")
        given = dict(zip(hints, args, strict=False)) | dict(keywords)
        is_checked = hasattr(function, _language.PRIMITIVE_MARK)
        values = [self.argument(given[name], hint, name, is_checked) for name, hint in hints.items()]
        if function in _PURE:
            return tree.Operation(_SCALARS[result], function.__name__, values)
        kinds = typing.get_args(result) if typing.get_origin(result) is tuple else [result]
        results = [self.fresh(_SCALARS[_bare(kind)]) for kind in kinds if _bare(kind) in _SCALARS]
        self.body.append(
            tree.Effect(
                function.__name__, values, results, is_primitive=True, hints=[*hints.values(), *kinds], at=self.at
            )
        )
        if result is typing.NoReturn or function is _console.exit_program:
            self.unreachable()
        return self.pack(results) if len(results) > 1 else results[0] if results else self.constant(None)

    def argument(self, value: Value, hint: Any, name: str, is_checked: bool) -> Value:
        cls = _bare(hint)
        if cls is bool:
            return self.truth(value)
        if cls is int:
            value = self.hold(self.integer(value))
            for promise in getattr(hint, "__metadata__", ()):
                self.invoke(failures.check_range, value, *map(self.constant, (promise.low, promise.high)))
            return value

        def each(one: Value) -> Value:
            if one.type[0].cls is not cls:
                self.fail(failures.wrong_type, f"{name} must be {cls.__name__}, not ", type_name(one.type[0]), "")
            return self.field(one, PICTURE_NUMBER) if cls is Picture else one

        value = self.split(self.plain(value), each)
        if cls is str and is_checked:
            value = self.hold(value)
            longest = next((promise.characters for promise in getattr(hint, "__metadata__", ())), 255)
            self.invoke(failures.check_range, self.length(value), self.constant(0), self.constant(longest))
        return value

    def effect(self, name: str, *args: Value) -> Value:
        self.body.append(tree.Effect(name, list(args), at=self.at))
        return self.constant(None)

    def literal(self, value: Value) -> Any:
        if isinstance(value, tree.Read) and value.variable in self.literals and value.type == (STR,):
            return self.literals[value.variable]
        if not isinstance(value, tree.Constant):
            raise Unsupported("this argument must be known when the program is built", "write it as a literal")
        return value.value


def _bare(hint: Any) -> Any:
    return hint.__origin__ if typing.get_origin(hint) is typing.Annotated else hint
