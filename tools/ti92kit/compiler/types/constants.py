"""The types of the objects that the build made. Those that compiled code reads become the program's data."""

import enum
import inspect
import io
import sys
from collections import deque, namedtuple
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType, MemberDescriptorType
from typing import Any, Final

from ti92._language import BoundedList
from ti92.picture import Picture
from ti92kit.compiler.plain_names import plain_name
from ti92kit.compiler.source.world import Stream, StreamMethod, WatchedCode
from ti92kit.compiler.stdlib import characters, flags, longs, objects, registry
from ti92kit.compiler.stdlib.static_tables import index_now
from ti92kit.compiler.stdlib.tables import Table
from ti92kit.compiler.types.catalogue import Catalogue
from ti92kit.compiler.types.classes import (
    PLAIN_BASES,
    VALUE,
    Classes,
    derives_from_value_class,
    fields_in_cpython,
    is_library_class,
    programs_field,
)
from ti92kit.compiler.types.generated import is_named_tuple
from ti92kit.compiler.types.model import (
    FALSE,
    FLOAT,
    INT,
    ITEMS,
    KEYS,
    NONE,
    STR,
    TRUE,
    Cell,
    Heap,
    Lattice,
    Shaped,
    Static,
    Type,
    canonical,
    depth,
    key_field,
)

LONGEST_SHAPE: Final = 8  # a longer or deeper tuple goes on the heap
DEEPEST_SHAPE: Final = 3
PICTURE_NUMBER: Final = "_number_"
_SCALARS: Final[dict[type, Type]] = {int: (INT,), float: (FLOAT,), str: (STR,), type(None): (NONE,)}


@dataclass(eq=False)
class Contents:
    original: Any  # kept, so that its id stays its own
    type: Type
    items: list[Any] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)


def fits_shape(items: tuple[Type, ...]) -> bool:
    return len(items) <= LONGEST_SHAPE and max(map(depth, items), default=0) < DEEPEST_SHAPE


class Constants:
    def __init__(self, lattice: Lattice, classes: Classes, catalogue: Catalogue, is_basic: bool) -> None:
        self._is_basic = is_basic
        self._longs: dict[int, int] = {}
        self._lattice = lattice
        self._classes = classes
        self._catalogue = catalogue
        self._known: dict[int, Contents] = {}
        self._objects: dict[type, Heap] = {}
        self._layouts: dict[type, dict[str, Cell]] = {}
        self._unfilled: deque[tuple[Heap, str, Any]] = deque()
        self._computed: dict[tuple[object, int], Any] = {}
        self._key_sets: dict[frozenset[str], Static] = {}
        self._records: list[tuple[Heap, dict[str, Any]]] = []  # dicts, each with the fields that it does without
        self._depth = 0
        self.characters: set[str] = set()  # in the program's strings
        self.pictures: list[Picture] = []

    def atom_for(self, cls: type) -> Heap:
        """All the objects of one of the program's classes have one type."""
        if cls not in self._objects:
            self._objects[cls] = self._lattice.heap(cls, self._layouts.setdefault(self._classes.family(cls), {}))
        return self._objects[cls]

    def everything(self) -> Iterable[Contents]:
        return self._known.values()

    def computed(self, function: Callable[[Any], Any], argument: object) -> Any:
        """One result for each call, so that it is one object of the program's data."""
        if (function, id(argument)) not in self._computed:
            self._computed[function, id(argument)] = function(argument)
        return self._computed[function, id(argument)]

    def key_set(self, keys: Iterable[str]) -> Static:
        return self._key_sets.setdefault(found := frozenset(keys), Static(found))

    def fill_dicts(self) -> bool:
        """Give the dicts that can no longer be records their ordinary fields. Returns whether there were any."""
        ordinary = [(atom, fields) for atom, fields in self._records if not atom.has_only_keys]
        self._records = [(atom, fields) for atom, fields in self._records if atom.has_only_keys]
        for atom, fields in ordinary:
            for name, part in fields.items():
                kind = self.type_of(part)
                self._lattice.grow(self._lattice.cell(atom, name), kind)
        return bool(ordinary)

    @cached_property
    def _our_tables(self) -> dict[int, str]:
        return {id(table): table for table in vars(characters).values() if isinstance(table, str) and table[1:]}

    def type_of(self, value: Any) -> Type:
        if type(value) is str and id(value) not in self._our_tables:
            self.characters.update(value)
        if type(value) in _SCALARS and not self._is_long(value):
            return _SCALARS[type(value)]
        if isinstance(value, bool):
            return (TRUE,) if value else (FALSE,)
        return canonical(self.contents(value).type)

    def _is_long(self, value: Any) -> bool:
        return type(value) is int and not self._is_basic and not -(2**31) <= value < 2**31

    def contents(self, value: Any) -> Contents:
        value = self._longs.setdefault(value, value) if type(value) is int else value
        if id(value) not in self._known:
            self._depth += 1
            if isinstance(own := _stand_in(value), Table) and not self._is_basic:
                index_now(own)
            self._known[id(value)] = self._describe(value, own)
            while self._depth == 1 and self._unfilled:  # only now, since an object may hold itself
                atom, name, part = self._unfilled.popleft()
                kind = self.type_of(part)
                self._lattice.grow(self._lattice.cell(atom, name), kind)
            self._depth -= 1
        return self._known[id(value)]

    def _describe(self, original: Any, value: Any) -> Contents:
        cls = type(value)
        if cls is tuple or (isinstance(value, tuple) and is_library_class(cls)):
            parts = list(tuple.__iter__(value))  # the class's own `__iter__` is for the calculator
            items = tuple(map(self.type_of, parts))
            if cls is not tuple or fits_shape(items):
                return Contents(original, (Shaped(cls, items),), parts)
        if cls is list or cls is tuple:
            atom = self._lattice.heap(cls)
            self._unfilled += ((atom, ITEMS, item) for item in value)
            return Contents(original, (atom,), list(value))
        has_no_form = (isinstance(value, tuple) and not is_named_tuple(cls)) or derives_from_value_class(cls)
        has_no_form |= self._classes.odd_method(cls) is not None
        has_no_form = has_no_form or (isinstance(value, enum.Enum) and not self._is_usual_member(value))
        if not has_no_form and (
            (self._classes.is_compiled(cls) and not isinstance(value, type)) or isinstance(value, BaseException)
        ):
            atom = self._lattice.heap(cls) if is_library_class(cls) else self.atom_for(cls)
            fields = self._fields(value)
            if registry.class_for(type(original)) is cls:
                fields |= _given_attributes(original, cls)
            self._classes.note_fields(cls, fields)
            if type(original) is dict and self._catalogue.may_be_record(original):
                self._lattice.cell(atom, KEYS).type = (self.key_set(original),)
                self._records.append((atom, fields))
                self._unfilled += ((atom, key_field(key), part) for key, part in original.items())
                return Contents(original, (atom,), fields=fields | {key_field(k): v for k, v in original.items()})
            self._unfilled += ((atom, name, part) for name, part in fields.items())
            return Contents(original, (atom,), fields=fields)
        return Contents(original, (self._lattice.static(value),))

    def _fields(self, value: Any) -> dict[str, Any]:
        cls = type(value)
        fields = dict(getattr(value, "__dict__", {}))
        if not is_library_class(cls):
            fields = {programs_field(cls, name): part for name, part in fields.items()}
        for base in cls.__mro__:
            slots = (name for name, member in vars(base).items() if isinstance(member, MemberDescriptorType))
            if self._classes.is_compiled(base):
                fields |= {name: getattr(value, name) for name in slots if hasattr(value, name)}
        if isinstance(value, BoundedList):
            fields["origin"] = None  # which holds a whole module
        if is_named_tuple(cls):
            fields |= dict(zip(cls._fields, tuple.__iter__(value), strict=True))
        if isinstance(value, enum.Enum):
            fields |= {name: self._text_of(value, method) for name, method in objects.MEMBER_TEXTS.items()}
        elif base_class := next((base for base in PLAIN_BASES if isinstance(value, base)), None):
            fields[VALUE] = list.copy(value) if base_class is list else base_class(value)
        elif isinstance(value, BaseException):
            fields["args"] = value.args
        elif isinstance(value, Picture):
            if value not in self.pictures:
                self.pictures.append(value)
            fields[PICTURE_NUMBER] = self.pictures.index(value)
        elif real := next((base for base in cls.__mro__[:-1] if registry.class_for(base)), None):
            fields |= vars(registry.class_for(real)._from(value))
        return fields

    def _is_usual_member(self, member: enum.Enum) -> bool:
        mixed_in: Any = next((base for base in (int, float, str) if isinstance(member, base)), None)
        if mixed_in and mixed_in.__ne__(member, member._value_) is not False:  # one field stands for both
            return False
        try:
            self._text_of(member, "__repr__")
        except AttributeError:  # its mixed-in class was never initialised
            return False
        return not isinstance(member, enum.Flag) or flags.combines_plainly(type(member))

    def _text_of(self, member: enum.Enum, name: str) -> str:
        """What CPython's own method gives, whatever the program's class puts in its place."""
        own = getattr(type(member), name)
        if own is type(member)._value_repr_ and self._catalogue.is_written_by_user(own):  # type: ignore[attr-defined]
            return ""  # a mixin's, which CPython's own would apply to the bare value
        methods = (vars(base)[name] for base in type(member).__mro__ if name in vars(base))
        text: str = next(method for method in methods if not self._catalogue.source_of(inspect.unwrap(method)))(member)
        if type(member).__repr__ in (enum.global_enum_repr, enum.global_flag_repr):  # which name the module
            module = type(member).__module__
            return text.replace(f"{module.rpartition('.')[2]}.", f"{plain_name(module).rpartition('.')[2]}.")
        return text


def _given_attributes(original: object, piece: type) -> dict[str, Any]:
    """Those that the program has given an object of CPython's."""
    return {
        programs_field(piece, name): part
        for name, part in getattr(original, "__dict__", {}).items()
        if name not in fields_in_cpython(type(original)) and not isinstance(getattr(piece, name, None), FunctionType)
    }


def _stand_in(value: Any) -> Any:
    if value is sys.float_info or value is sys.version_info:
        cls: Any = namedtuple("Record", value.__match_args__, module="__main__")  # type: ignore[misc]
        cls.__name__ = f"sys.{type(value).__name__}"
        return cls(*value)
    if value is sys.stderr:
        value = sys.__stderr__
    if isinstance(value, WatchedCode):
        return value.function
    if isinstance(value, StreamMethod):
        return getattr(_stand_in(value.stream), value.name, value)
    if isinstance(value, Stream):
        return registry.class_for(io.TextIOWrapper)._from(getattr(sys, f"__{value.stream_name}__"))
    piece: Any = longs.Long if type(value) is int else registry.class_for(type(value))
    if type(value) is object:
        return piece()
    try:
        return piece._from(value) if hasattr(piece, "_from") else value
    except TypeError:  # one that it has no form for, such as an open file
        return value
