"""From Python's annotations to kinds."""

import dataclasses
import sys
import typing
from collections.abc import Sequence
from enum import IntEnum, IntFlag
from types import NoneType, UnionType
from typing import Annotated, Any, Final, ForwardRef, TypeVar

from ti92._language import IntRange, MaxLength
from ti92._language import is_frozen as is_frozen
from ti92.picture import Picture
from ti92kit.compiler.frontend import kinds
from ti92kit.compiler.frontend.kinds import Kind, ListKind, RecordKind, TupleKind
from ti92kit.compiler.frontend.plain_classes import refuse_hidden_code, refuse_own_operators
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.ir import intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.plain_names import PRIVATE_PREFIX
from ti92kit.compiler.source.hints import annotations_of

Namespace = dict[str, Any]
_MAX_NESTING: Final = 24
_SIMPLE: Final[dict[object, Kind]] = {
    int: kinds.INT,
    bool: kinds.BOOL,
    str: kinds.STR,
    NoneType: kinds.NONE,
    Picture: kinds.PICTURE,
    bytes: kinds.BYTES,
}
_INSTEAD: Final = {
    "float": "use whole numbers, scaled if need be: 1.25 becomes 125 hundredths",
    "complex": "use two ints",
    "dict": "use a list indexed by a number or an IntEnum, or a @dataclass",
    "set": "use a list of bools, or `in` on a tuple",
    "frozenset": "use a tuple",
    "bytearray": "use list[u8]",
    "deque": "use `bounded(n)`, with `append` and `pop(0)`",
    "function": "choose what to call with `match` or `if` on an IntEnum",
    "Callable": "choose what to call with `match` or `if` on an IntEnum",
    "Iterable": "write list[...] or tuple[..., ...]",
}


def unsupported(cls: object) -> Rejected:
    name = getattr(cls, "__name__", str(cls))
    usual = "use int, bool, str, an IntEnum, a tuple, a list or a @dataclass"
    return Rejected(f"`{name}` is not available with fixed storage", _INSTEAD.get(name, usual))


def namespace_of(cls: type) -> Namespace:
    module = sys.modules.get(cls.__module__)
    return (vars(module) if module else {}) | {cls.__name__: cls}


def resolve(annotation: object, namespace: Namespace, depth: int = 0) -> Kind | None:
    """The kind that an annotation names, or None for one that leaves it open, as a bare `Final` does."""
    if depth > _MAX_NESTING:
        raise Rejected("this type nests too deeply, or contains itself", "use a @dataclass for the inner part")
    if isinstance(annotation, str | ForwardRef):
        return resolve(_evaluate(annotation, namespace), namespace, depth + 1)
    if annotation is None:
        return kinds.NONE
    if annotation in (Final, typing.ClassVar, typing.TypeAlias):
        return None
    if isinstance(annotation, TypeVar):
        bound = annotation.__bound__
        is_sequence = typing.get_origin(bound) is Sequence
        return kinds.GenericKind(annotation, resolve(typing.get_args(bound)[0], namespace) if is_sequence else None)
    if annotation is typing.Self and "Self" in namespace:
        return class_kind(namespace["Self"])
    alias_of = getattr(annotation, "__supertype__", None) or getattr(annotation, "__value__", None)
    if alias_of is not None:
        return resolve(alias_of, namespace, depth + 1)
    origin, args = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is None:
        return class_kind(annotation)

    def inner(argument: object) -> Kind:
        return resolve(argument, namespace, depth + 1) or class_kind(argument)

    if origin in (Final, typing.ClassVar):
        return inner(args[0])
    if origin is Annotated:
        return _narrowed(inner(args[0]), args[1:])
    if origin is typing.Literal:
        return _union([class_kind(type(value)) for value in args])
    if origin is list and len(args) == 1:
        return ListKind(inner(args[0]))
    if origin is Sequence and len(args) == 1:
        return kinds.GenericKind(None, inner(args[0]))
    if origin is tuple:
        if len(args) == 2 and args[1] is ...:
            return ListKind(inner(args[0]), frozen=True)
        return TupleKind(tuple(map(inner, args)))
    if origin in (UnionType, typing.Union):
        return _union([inner(argument) for argument in args])
    raise unsupported(origin)


def _evaluate(annotation: str | ForwardRef, namespace: Namespace) -> object:
    text = annotation if isinstance(annotation, str) else annotation.__forward_arg__
    try:
        return eval(text, dict(namespace))
    except Exception as error:
        raise Rejected(f"the annotation `{text}` is not valid: {error}", "import or define its names") from None


def _union(options: list[Kind]) -> Kind:
    joined = kinds.join_all(options)
    if joined is None:
        raise Rejected(
            f"`{' | '.join(map(str, options))}` is not available with fixed storage",
            'only a record or a list may be None; mark a missing number with a value such as -1, and text with ""',
        )
    return joined


def _narrowed(kind: Kind, notes: tuple[object, ...]) -> Kind:
    for note in notes:
        if isinstance(note, IntRange) and isinstance(kind, kinds.IntKind):
            kind = kinds.IntKind(intervals.clamp(ir.IntType(note.low, note.high), ir.INT))
        elif isinstance(note, MaxLength) and isinstance(kind, kinds.StrKind):
            if not (isinstance(note.characters, int) and 0 <= note.characters <= ir.STR.capacity):
                raise Rejected(f"a string cannot hold {note.characters} characters", "give a length from 0 to 255")
            kind = kinds.StrKind(note.characters)
    return kind


def class_kind(cls: object) -> Kind:
    if not isinstance(cls, type):
        raise Rejected(
            f"`{cls}` is not a type that code with fixed storage can use", "write int, bool, str, list[int] or the like"
        )
    if cls in _SIMPLE:
        return _SIMPLE[cls]
    if issubclass(cls, IntEnum | tuple):
        refuse_own_operators(cls)
    if issubclass(cls, IntEnum):
        return kinds.enum_kind(cls)
    if cls in (list, tuple):
        raise Rejected(f"`{cls.__name__}` does not say what it holds", "write list[int], tuple[int, int] or the like")
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return TupleKind(tuple(field_kind(cls, name) for name in cls._fields), cls)
    if dataclasses.is_dataclass(cls):
        if cls.__bases__ != (object,):
            hint = "give one @dataclass an IntEnum field that says which sort it is, or hold the other as a field"
            raise Rejected(f"`{cls.__name__}` inherits, and code with fixed storage has no inheritance", hint)
        refuse_hidden_code(cls)
        return RecordKind(cls)
    if issubclass(cls, IntFlag) or hasattr(cls, "__members__"):
        raise Rejected(f"`{cls.__name__}` is not an IntEnum", "derive it from enum.IntEnum")
    if cls.__module__.startswith(PRIVATE_PREFIX):
        raise Rejected(f"`{cls.__name__}` is not a dataclass", "put @dataclass above it, and annotate its fields")
    raise unsupported(cls)


def field_kind(cls: type, name: str) -> Kind:
    try:
        kind = resolve(annotations_of(cls).get(name, Final), namespace_of(cls) | {"Self": cls})
    except Rejected as error:
        raise Rejected(f"in the field `{cls.__name__}.{name}`, {error.message}", error.hint) from None
    if kind is None:
        raise Rejected(f"the field `{cls.__name__}.{name}` has no type", "annotate it, as in `count: int`")
    return kind


def field_names(cls: type) -> list[str]:
    return [field.name for field in dataclasses.fields(cls)]
