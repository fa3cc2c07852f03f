"""What `_archive` needs to know about classes. These bodies run under CPython; the compiler supplies its own.

Compiled code can make only what its types allow. So a *place* stands for the type that is wanted next, and a *form*
for one class in it. Under CPython a place is None, and a form is a class.
"""

import collections
import dataclasses
import enum
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from ti92 import charset
from ti92._language import BoundedList, is_frozen
from ti92.errors import Ti92Error
from ti92.picture import Picture

Actions = Mapping[str, Callable[..., Any]]  # by what `sort_of` gives

NO_CLASS: Final = "?"  # for a value past the end of a save
SAVED_KINDS: Final = "numbers, strings, None, containers, enums and objects of the program's classes"
NOT_FILLABLE: Final = "store takes a list, a dict, a set or an object, and this is of the class `{}`: put it in one"
_BUILT_IN: Final[dict[type, str]] = {
    type(None): "none", bool: "bool", int: "int", float: "float", str: "str", tuple: "tuple", list: "list",
    BoundedList: "list", dict: "dict", collections.Counter: "dict", collections.OrderedDict: "dict", set: "set",
    collections.deque: "deque", frozenset: "copied", bytes: "copied", bytearray: "copied",
}  # fmt: skip


def sort_of(cls: type) -> str | None:
    """How values of the class are saved; None if they cannot be."""
    if cls in _BUILT_IN:
        return _BUILT_IN[cls]
    if issubclass(cls, enum.Flag):
        return "flags"
    if issubclass(cls, enum.Enum):
        return "numbered member" if issubclass(cls, int) else "member"
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return "tuple"
    homes = {base.__module__.partition(".")[0] for base in cls.__mro__[:-1]} - {"abc", "typing", "__main__"}
    if cls is object or cls is Picture or not homes.isdisjoint(sys.stdlib_module_names):
        return None
    return "record" if dataclasses.is_dataclass(cls) else "object"


def can_be_filled(cls: type) -> bool:
    return cls is collections.defaultdict or sort_of(cls) in ("list", "dict", "set", "deque", "record", "object")


def saved_name(cls: type) -> str:
    return "list" if cls is BoundedList else cls.__name__


def goes_by_columns(cls: type) -> bool:
    """Whether a list of such records is saved field by field, as in a save with fixed storage."""
    if not dataclasses.is_dataclass(cls):
        return False
    return not is_frozen(cls) or any("list" in str(field.type) for field in dataclasses.fields(cls))


def field_names(cls: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(cls)]


def code_at(text: str, position: int) -> int:
    """The calculator's code, from 1 to 255."""
    return charset.encode(text[position])[0]


def character(code: int) -> str:
    return charset.CHARACTERS[code]


def known(function: Callable[[Any], Any], thing: Any) -> Any:
    """What a function gives for a class, a form or a field. The compiler works it out."""
    return function(thing)


def name_of(field: Any) -> str:
    return str(field)


def by_sort(actions: Actions, value: Any, *rest: Any) -> None:
    sort = sort_of(type(value))
    if sort is None:
        raise Ti92Error(f"store cannot save a {type(value).__name__}: it takes {SAVED_KINDS}")
    actions[sort](value, *rest)


def each_field(owner: Any, action: Callable[..., None], *rest: Any) -> None:
    """A dataclass's, in their order."""
    for name in field_names(owner):
        action(name, *rest)


@lru_cache(64)
def _slots_of(cls: Any) -> tuple[str, ...]:
    return tuple(name for name, _ in inspect.getmembers(cls, inspect.ismemberdescriptor))


def _attributes(owner: Any) -> list[str]:
    cls: Any = type(owner)
    return sorted({*getattr(owner, "__dict__", ()), *(name for name in _slots_of(cls) if hasattr(owner, name))})


def each_attribute(owner: Any, action: Callable[..., None], *rest: Any) -> None:
    """Those that the object itself has, by name."""
    for name in _attributes(owner):
        action(name, *rest)


def has_just_its_fields(record: Any) -> bool:
    """False for a dataclass that has been given other attributes, or lacks one."""
    names = field_names(record)
    return set(_attributes(record)) <= set(names) and all(hasattr(record, name) for name in names)


def may_differ_from_its_fields(form: Any) -> bool:
    return True


def with_field(owner: Any, name: str, action: Callable[..., int], *rest: Any) -> int:
    """For the attribute that a save names."""
    return action(name, *rest)


def needed_count(form: Any) -> int:
    """Of the attributes that compiled code reads without a check, and that such an object must therefore have."""
    return 0


def is_needed(form: Any, field: Any) -> bool:
    return False


def needs_more_than_its_fields(form: Any) -> bool:
    return False


def take_attributes(target: Any, source: Any) -> None:
    """Give it those of another of its class, and no others."""
    names = _attributes(source)
    for name in set(_attributes(target)).difference(names):
        object.__delattr__(target, name)
    for name in names:
        set_field(target, name, getattr(source, name))


def has_keys_that_run_code(form: Any) -> bool:
    """Whether such a dict or set may call a method of the program's to hash or compare a key."""
    return True


def plain_tuple(value: Any) -> Any:
    """Without the methods of its class."""
    return tuple(tuple.__iter__(value))


def with_digit(form: Any, number: int, digit: int) -> int:
    """Natively it passes 32 bits only where the program keeps such numbers."""
    return number * 10 + digit


def set_field(owner: Any, field: Any, value: Any) -> None:
    object.__setattr__(owner, field, value)


def relate(value: Any) -> None:
    """Tell the compiler that what is saved here may be loaded there, and the other way round."""


def form_of(value: Any) -> Any:
    return type(value)


def place_of(form: Any, part: Any) -> Any:
    """`part` is a field, or "items" or a dict's "values"."""


def by_form(actions: Actions, place: Any, name: str, *rest: Any) -> Any:
    """Do the action for the class of this name. With "" the place says which; with NO_CLASS any will do."""
    if name == NO_CLASS:
        return None
    cls = next((cls for cls in _BUILT_IN if cls.__name__ == name), None) or _programs_class(name)
    if cls is None or (sort := sort_of(cls)) is None:
        raise Ti92Error(f"the save holds a {name}, which this program does not keep there; raise its `version`")
    return actions[sort](cls, *rest)


def class_of(form: Any) -> Any:
    return form


def blank(form: Any) -> Any:
    """An object with no attributes yet."""
    return object.__new__(form)


def length_of(form: Any) -> int:
    """Of such tuples; -1 if they may have any."""
    return len(form._fields) if hasattr(form, "_fields") else -1


def of_parts(form: Any, action: Callable[..., Any], *rest: Any) -> Any:
    """A tuple of fixed length. The action gives each part, for its place."""
    return tuple.__new__(form, [action(None, *rest) for _ in form._fields])


def shelf_for(form: Any, shared: list[Any]) -> list[Any]:
    """A list for objects of this form. In compiled code each form has its own."""
    return shared


def callers_globals() -> dict[str, Any]:
    """Of the code that called into this library."""
    frames = (frame.f_globals for frame, _ in traceback.walk_stack(sys._getframe()))
    return next(names for names in frames if names.get("__name__", __package__).partition(".")[0] != __package__)


@lru_cache(64)
def _class_near(package: str, folder: Path, name: str) -> type | None:
    def nearness(cls: type) -> int:
        home, file = cls.__module__.partition(".")[0], getattr(sys.modules.get(cls.__module__), "__file__", None)
        if home == package:
            return 3
        return 1 if home == __package__ else 2 if file and Path(file).is_relative_to(folder) else 0

    namesakes = [cls for cls in _subclasses(object, set()) if cls.__name__ == name and nearness(cls)]
    return max(reversed(namesakes), key=nearness, default=None)


def _programs_class(name: str) -> type | None:
    """Only a class of the program that called `load`, so a save cannot make any other."""
    caller = callers_globals()
    return _class_near(caller["__name__"].partition(".")[0], Path(caller.get("__file__", ".")).parent, name)


def _subclasses(cls: type, seen: set[int]) -> Iterator[type]:
    direct: list[type] = type.__subclasses__(cls)
    for inner in direct:
        if id(inner) not in seen:
            seen.add(id(inner))
            yield inner
            yield from _subclasses(inner, seen)
