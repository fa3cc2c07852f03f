"""What `store` needs under CPython only, to read a save without marks: what each empty list is a list of."""

import dataclasses
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from types import GenericAlias
from typing import Any, Final, TypeVar, cast, get_args, get_origin, get_type_hints

from ti92._forms import NOT_FILLABLE, callers_globals, can_be_filled, has_just_its_fields
from ti92._item_types import item_type
from ti92._language import BoundedList, is_immutable
from ti92._primitives import MAX_SAVE
from ti92.errors import Ti92Error
from ti92.host import current

Scalar = TypeVar("Scalar")
_DEEPEST: Final = 20  # past this, an object surely holds itself


@dataclass
class _Growing:
    items: list[Any]  # kept, so that its id stays its own
    capacity: int
    item_type: Any
    is_guessed: bool = False


_growing: Final[dict[int, _Growing]] = {}  # the lists that this load may resize, by id


def has_heap(value: Any) -> bool:
    """Whether the program has a heap. The compiler knows; a program that is run without it is judged by its value."""
    told = current().has_heap()
    return not (_is_fixable(value, 0) and _holds_bounded(value)) if told is None else told


def _is_fixable(value: Any, depth: int) -> bool:
    """Whether fixed storage could hold it."""
    if isinstance(value, list | tuple) or (dataclasses.is_dataclass(value) and has_just_its_fields(value)):
        return depth < _DEEPEST and all(_is_fixable(part, depth + 1) for part in _parts(value))
    return isinstance(value, int | str)


def _holds_bounded(value: Any) -> bool:
    return isinstance(value, BoundedList) or (not is_immutable(value) and any(map(_holds_bounded, _parts(value))))


def check_value(value: Any) -> None:
    if not can_be_filled(type(value)):
        raise Ti92Error(NOT_FILLABLE.format(type(value).__name__))


def prepare(value: Any) -> bool:
    """Note the item type of each list that can grow. False if only a save with marks could hold the value."""
    _growing.clear()
    if not _is_fixable(value, 0):
        return False
    _describe(value, _annotation_of(value), has_heap(value))
    return True


def _annotation_of(value: Any) -> Any:
    """Of a global that names the value, in the module that called `load`."""
    module = sys.modules.get(callers_globals()["__name__"])
    names = [name for name, held in vars(module).items() if held is value] if module else []
    return next((_hints(module).get(name) for name in names), None)


def resize(items: list[Any], length: int) -> None:
    """Bring a list that can grow as near to `length` as it can come, with blank items."""
    if growing := _growing.get(id(items)):
        del items[max(length, 0) :]
        while len(items) < min(length, growing.capacity):
            growing.is_guessed = growing.item_type is None and length <= growing.capacity
            items.append(_blank(growing.item_type or int, not isinstance(items, BoundedList)))


@contextmanager
def resized(items: list[Any], length: int) -> Iterator[None]:
    held = list(items)
    try:
        resize(items, length)
        yield
    finally:
        list.__setitem__(items, slice(None), held)


def refuse_guesses(value: Any) -> None:
    """A save is not called damaged, and then overwritten, just because a list was wrongly taken to hold ints."""
    if (growing := _growing.get(id(value))) and growing.is_guessed:
        if not isinstance(value, BoundedList):
            raise Ti92Error("this save does not say what its list holds: put one item in the list before `load`")
        if value.origin:
            raise Ti92Error(
                f"store cannot tell what the list made at {value.origin.file}:{value.origin.line} holds: "
                "annotate it, as in `names: list[str] = bounded(5)`"
            )
    if not is_immutable(value):
        for part in _parts(value):
            refuse_guesses(part)


def _parts(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    return [getattr(value, field.name) for field in dataclasses.fields(value)]


def like(old: Scalar, new: Any) -> Scalar:
    """`new` as a bool, IntEnum member, int or str: whichever `old` is."""
    kind: Any = type(old)
    with suppress(ValueError):  # no such member
        new = kind(new)
    return cast(Scalar, new)


@lru_cache(64)
def _hints(kind: Any) -> dict[str, Any]:
    try:
        return get_type_hints(kind)
    except NameError:  # a class inside a function, with postponed annotations
        return {}


def _describe(value: Any, hint: Any, lists_grow: bool) -> None:
    if isinstance(value, list):
        held = next(iter(get_args(hint)), None)
        if isinstance(value, BoundedList):
            held = held or (value.origin and item_type(value.origin))
        if lists_grow or isinstance(value, BoundedList):
            most = getattr(value, "capacity", MAX_SAVE)
            _growing[id(value)] = _Growing(value, most, held or (_type_like(value[0]) if value else None))
        for item in value:
            _describe(item, held, lists_grow)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            _describe(getattr(value, field.name), _hints(value.__class__).get(field.name), lists_grow)


def _type_like(item: Any) -> Any:
    if type(item) is list and item:
        return GenericAlias(list, _type_like(item[0]))
    return GenericAlias(tuple, tuple(map(_type_like, item))) if type(item) is tuple else type(item)


def _blank(kind: Any, lists_grow: bool) -> Any:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        record = object.__new__(kind)
        for field in dataclasses.fields(kind):
            usual = int if field.default is dataclasses.MISSING else _type_like(field.default)
            factory, hint = field.default_factory, _hints(kind).get(field.name, usual)
            made = _blank(hint, lists_grow) if factory is dataclasses.MISSING else factory()
            object.__setattr__(record, field.name, made)
        _describe(record, kind, lists_grow)
        return record
    if get_origin(kind) is tuple:
        return tuple(_blank(part, lists_grow) for part in get_args(kind))
    if hasattr(kind, "_fields"):  # a NamedTuple
        return kind(*(_blank(part, lists_grow) for part in _hints(kind).values()))
    if (get_origin(kind) or kind) in (list, BoundedList):
        if not lists_grow:
            raise Ti92Error("store cannot make the lists inside a bounded list: use a list of fixed length")
        items: list[Any] = []
        _describe(items, kind, lists_grow)
        return items
    return next(iter(kind)) if hasattr(kind, "__members__") else kind()
