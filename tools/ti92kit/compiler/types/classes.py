"""Classes: where a name is found, and which fields an object is sure to have."""

import dis
import enum
import inspect
from collections.abc import Collection
from functools import cache
from operator import attrgetter
from types import (
    DynamicClassAttribute,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any, Final

from ti92kit.compiler import stdlib
from ti92kit.compiler.stdlib import longs, objects, registry, syntax
from ti92kit.compiler.types import core
from ti92kit.compiler.types.catalogue import Catalogue, StaleFacts
from ti92kit.compiler.types.generated import generated_source, getter_source, is_named_tuple, operator_source
from ti92kit.compiler.types.initialisers import Initialiser
from ti92kit.compiler.types.model import Atom, Bound, Heap, Keywords, Member, Static, canonical
from ti92kit.compiler.types.tree import Instance

VALUE: Final = "_value_"  # the field of an enum's member, or of an object whose class derives from int, str or list
PLAIN_BASES: Final = (int, float, str, list)
# The fields in which the library's containers, and classes that derive from `list`, keep lists of their contents.
HOLDERS: Final = {"items": ("_keys", "_items", VALUE), "values": ("_values",)}
# CPython's containers are whole before their `__init__` runs, and it may run at any time or never. So the library's
# `__init__` stands for making one, and a method of this name for CPython's `__init__` alone.
AFTER_NEW: Final = "_after_new"
_ALWAYS_SET: Final[dict[str, tuple[type, ...]]] = {VALUE: (enum.Enum, *PLAIN_BASES), "args": (BaseException,)}
_PROGRAMS: Final = "'"  # ends the field of a program's attribute whose name the library uses too
BUILT_IN_METHODS: Final = (WrapperDescriptorType, MethodDescriptorType)
_METHOD_TYPES: Final = (FunctionType, type(cache(len)), *BUILT_IN_METHODS)
_NEVER_NONE: Final = frozenset({"__len__", "__bool__", "__ne__", "__repr__", "__str__", "__format__"})
_OPERATIONS: Final = frozenset(
    name
    for base in (int, list, set)
    for name, member in vars(base).items()
    if isinstance(member, WrapperDescriptorType)
) - {"__init__"} | {"__getitem__", "__contains__", "__str__", "__format__"}
_INHERITED_FROM_OBJECT: Final = frozenset({"__ne__", "__init__", "__str__", "__format__"})


def is_library_class(cls: object) -> bool:
    return isinstance(cls, type) and cls.__module__.startswith(stdlib.__name__)


def derives_from_value_class(cls: type) -> bool:
    """Such as `date`, whose objects the library holds as a few separate values."""
    pieces = (registry.class_for(base) for base in cls.__mro__[1:])
    return not registry.class_for(cls) and any(piece and issubclass(piece, tuple) for piece in pieces)


def _names_used_by(piece: type) -> set[str]:
    members = [member for base in piece.__mro__[:-1] for member in vars(base).items()]
    codes = (value.__code__ for _, value in members if isinstance(value, FunctionType))
    return {*dict(members), *(name for code in codes for name in code.co_names)}


@cache
def _fields_set_by_init(cls: type) -> frozenset[str]:
    functions = (value for base in cls.__mro__ if isinstance(value := vars(base).get("__init__"), FunctionType))
    steps = (step for function in functions for step in dis.get_instructions(function))
    return frozenset({step.argval for step in steps if step.opname == "STORE_ATTR"})


def fields_in_cpython(cls: type) -> frozenset[str]:
    """Those that the objects of a standard class have, if it is written in Python."""
    return _fields_set_by_init(cls) if registry.class_for(cls) else frozenset()


def is_ignored_by_library(atom: Atom, name: str) -> bool:
    """Whether CPython's methods heed this field, and those that stand for them do not."""
    bases = (base for base in python_class(atom).__mro__ if name in fields_in_cpython(base))
    return any(name not in _names_used_by(registry.class_for(base)) for base in bases)


def is_kept_by_library(atom: Atom, name: str) -> bool:
    """Whether the library's code, or CPython's, counts on such an object having this field."""
    bases = python_class(atom).__mro__
    pieces = filter(None, map(registry.class_for, bases))
    is_set = any(name in _fields_set_by_init(piece) for piece in pieces) and programs_field(atom.cls, name) == name
    is_args = name == "args" and BaseException in bases
    return is_set or is_args or any(name in fields_in_cpython(base) for base in bases)


def ignored_override(cls: type, base: type) -> str | None:
    """A private method that CPython's class would call, the library's does not, and the program has replaced."""
    if not (piece := registry.class_for(base)):
        return None
    private = (name for name, value in vars(base).items() if isinstance(value, FunctionType) and name[0] == "_")
    replaced = (name for name in private if name[-1] != "_" and getattr(cls, name) is not vars(base)[name])
    return next((name for name in replaced if not hasattr(piece, name)), None)


@cache
def _librarys_names(cls: Any) -> frozenset[str]:
    """The private attributes with which the library keeps such objects. A program may use the same names."""
    if not isinstance(cls, type):
        return frozenset()
    piece = cls if is_library_class(cls) else next(filter(None, map(registry.class_for, cls.__mro__[:-1])), object)
    found = {name for name in _names_used_by(piece) if name[0] == "_" and not name.startswith("__")}
    found -= {*dir(registry.original_of(piece))}  # which a derived class is meant to replace
    return frozenset(found | {VALUE} if issubclass(cls, list) else found)


def programs_field(cls: Any, name: str) -> str:
    """Where the program's own attribute of this name is kept."""
    return name + _PROGRAMS if name[:1] == "_" and name in _librarys_names(cls) else name


def holders_of(atom: Heap, part: str) -> list[Heap]:
    """The lists that hold a container's "items" or "values"."""
    if atom.is_vector:
        return [atom.root] if part == "items" else []
    cells = (atom.root.fields[name] for name in HOLDERS[part] if name in atom.root.fields)
    return [held for cell in cells for held in canonical(cell.type) if isinstance(held, Heap)]


def class_of(atom: Atom) -> type:
    """The class in which the atom's attributes are looked up."""
    cls = atom.value.__class__ if isinstance(atom, Static) else atom.cls
    if isinstance(cls, core.Definition) or cls is core.Definition:
        return FunctionType
    if isinstance(cls, Keywords):
        return Keywords
    found: type = GeneratorType if isinstance(cls, Instance) else MethodType if isinstance(cls, Bound) else cls
    return found


def python_class(atom: Atom) -> type:
    """What `type()` gives."""
    cls = class_of(atom)
    return _in_cpython(cls) if is_library_class(cls) else cls


@cache
def _in_cpython(cls: type) -> type:
    if cls is longs.Long:
        return int
    if cls is syntax.BoundObject:
        return MethodType
    originals = (registry.original_of(base) for base in cls.__mro__ if is_library_class(base))
    return next((original for original in originals if isinstance(original, type)), _disguise(cls))


def class_gives(atom: Atom, name: str) -> bool:
    """Whether CPython's class gives its objects this attribute. `hasattr` of the class would count its metaclass's."""
    bases = python_class(atom).__mro__
    holder = next((base for base in bases if name in vars(base) or name in fields_in_cpython(base)), None)
    return holder is not None and (name in fields_in_cpython(holder) or not is_slot(holder, name))


def holder_of(cls: type, name: str) -> type | None:
    """The first of its bases, or itself, to have the name."""
    return next((base for base in cls.__mro__ if name in vars(base)), None)


def is_slot(cls: type, name: str) -> bool:
    return "__slots__" in vars(cls) and isinstance(vars(cls).get(name), MemberDescriptorType)


def _disguise(cls: type) -> type:
    """For a library class that stands for none of CPython's. A value class must not pass for a tuple."""
    return type(cls.__name__, (), {"__module__": "builtins", "__slots__": ()})


class Classes:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._members: dict[tuple[type, str, type | None], Member | None] = {}
        self._odd_methods: dict[type, str | None] = {}
        self._generated: dict[tuple[type, str], Any] = {}
        self._initialisers: dict[type, Initialiser] = {}

    def is_compiled(self, cls: type) -> bool:
        """Whether its source is the program's or ours."""
        module = cls.__module__
        return module == "__main__" or module.startswith((self._catalogue.loaded.package, stdlib.__name__, "ti92."))

    def is_programs(self, cls: type) -> bool:
        return self.is_compiled(cls) and not is_library_class(cls)

    def odd_method(self, cls: type) -> str | None:
        """A special method that the program has made of something other than a function, such as a `partial`."""
        if cls not in self._odd_methods:
            found = (
                f"{base.__name__}.{name}"
                for base in filter(self.is_programs, cls.__mro__)
                for name, value in vars(base).items()
                if name in _OPERATIONS and not isinstance(value, _METHOD_TYPES)
                if value is not None or name in _NEVER_NONE
            )
            self._odd_methods[cls] = next(found, None)
        return self._odd_methods[cls]

    def has_hook(self, cls: type, name: str) -> bool:
        """Whether the program gave the class a method such as `__setattr__`, or put `dict.__setitem__` there."""
        hook = getattr(cls, name, None)
        is_borrowed = isinstance(hook, BUILT_IN_METHODS) and hook.__name__ != name
        return is_borrowed or self._catalogue.is_written_by_user(hook)

    def lookup(self, cls: type, name: str, after: type | None = None) -> Member | None:
        key = cls, name, after
        if key not in self._members:
            self._members[key] = self._search(cls, name, after)
        return self._members[key]

    def _search(self, cls: type, name: str, after: type | None) -> Member | None:
        bases = [base for base in cls.__mro__ if base is not tuple or not is_library_class(cls)]
        bases, lacking = bases[bases.index(after) + 1 if after else 0 :], None
        for base in self._for_enum(bases, name) if issubclass(cls, enum.Enum) else bases:
            if self.is_programs(base) and is_slot(base, name):
                return None
            if self.is_compiled(base):
                if member := self._own_member(base, name):
                    return member
                if name in registry.methods(base):
                    return Member(base, registry.methods(base)[name])
            elif base is not object and (piece := registry.class_for(base)) and (member := self._in_piece(piece, name)):
                return member
            elif name in registry.methods(base) and not (lacking and base is object):
                return Member(base, registry.methods(base)[name])
            elif name in vars(base) and not lacking and (base is object or name not in _INHERITED_FROM_OBJECT):
                lacking = Member(base, vars(base)[name], is_lacking=vars(base)[name] is not None)
                if name == "__hash__" and not lacking.is_lacking:
                    break
        return lacking

    def _for_enum(self, bases: list[type], name: str) -> list[type]:
        """`Enum` comes before `int` and `str`, whose texts it replaces. A mixin counts unless it is hidden."""
        holder = next((base for base in bases if name in vars(base)), None)
        seen = (base for base in bases if base is holder or issubclass(base, enum.Enum) or not self.is_programs(base))
        return sorted(seen, key=lambda base: not (self.is_programs(base) or issubclass(base, enum.Enum)))

    def _in_piece(self, piece: type, name: str) -> Member | None:
        member = self._search(piece, name, None)
        return member if member and member.owner is not object else None

    def _own_member(self, cls: type, name: str) -> Member | None:
        if name == "__init__" and is_library_class(cls) and hasattr(cls, AFTER_NEW):
            return Member(cls, getattr(cls, AFTER_NEW))
        value = vars(cls).get(name)
        if name == "__init__" and getattr(value, "__module__", "") == "typing":  # a Protocol's, which only passes on
            return None
        if isinstance(value, DynamicClassAttribute) and self._catalogue.is_written_by_user(value.fget):
            return Member(cls, property(*attrgetter("fget", "fset", "fdel")(value)))  # `enum.property`
        if isinstance(value, BUILT_IN_METHODS) and not issubclass(cls, enum.Enum):  # `__getattr__ = dict.get`
            return self.lookup(value.__objclass__, value.__name__)
        inner: Any = getattr(value, "__func__", value)
        is_wrapped = callable(inner) and self._catalogue.is_written_by_user(inspect.unwrap(inner))
        if not (is_wrapped or self._catalogue.source_of(inner)):
            lenders = (base for base in cls.__mro__[1:] if self.is_programs(base) and vars(base).get(name) is value)
            if isinstance(value, FunctionType) and (lender := next(lenders, None)):  # `__repr__ = Base.__repr__`
                return self.lookup(lender, name)
            if not is_library_class(cls) and (recipe := generated_source(cls, name)):
                if (cls, name) not in self._generated:
                    self._generated[cls, name] = self._catalogue.generate(*recipe, owner=cls.__qualname__)
                return Member(cls, self._generated[cls, name])
            is_machinery = issubclass(cls, enum.Enum | tuple) and not isinstance(value, property)
            if is_machinery and (hasattr(value, "__get__") or inspect.isroutine(value)):
                return None
        if name not in vars(cls) or isinstance(value, MemberDescriptorType):
            return None
        return Member(cls, value)

    def spelt_out(self, getter: Any) -> Any:
        """The function that does what an `operator.attrgetter` or `methodcaller` does."""
        if (getter, "") not in self._generated:
            self._generated[getter, ""] = self._catalogue.generate(*getter_source(getter))
        return self._generated[getter, ""]

    def operator_method(self, cls: type, name: str) -> Any:
        """For `int.__add__` and its like, whose work the target does itself; or None."""
        if (cls, name) not in self._generated:
            recipe = operator_source(cls, name)
            self._generated[cls, name] = recipe and self._catalogue.generate(*recipe)
        return self._generated[cls, name]

    def family(self, cls: type) -> type:
        """One class for all that inheritance connects. Their objects share one layout, so methods can be shared."""
        if not self.is_compiled(cls):
            return cls
        related, pending = {cls: None}, [cls]
        while pending:
            each = pending.pop()
            for other in (*each.__bases__, *type.__subclasses__(each)):
                if other not in related and self.is_compiled(other):
                    related[other] = None
                    pending.append(other)
        return min(related, key=lambda each: (len(each.__mro__), each.__module__, each.__qualname__, id(each)))

    def surely_sets(self, cls: Any, name: str) -> bool:
        """Whether nothing can see an object of the class before it has this field."""
        if not isinstance(cls, type):
            return True
        if is_library_class(cls):  # the program may give one of its objects attributes, if CPython's has a `__dict__`
            return cls is not syntax.Box and (not _in_cpython(cls).__dictoffset__ or name in _fields_set_by_init(cls))
        if issubclass(cls, _ALWAYS_SET.get(name, ())):
            return True
        if issubclass(cls, enum.Enum):
            members = [*cls, cls(0)] if issubclass(cls, enum.Flag) else cls
            is_part = is_named_tuple(cls) and name in cls._fields  # type: ignore[attr-defined]
            return is_part or name in objects.MEMBER_TEXTS or all(name in vars(member) for member in members)
        if is_named_tuple(cls):
            return name in cls._fields  # type: ignore[attr-defined]
        if self._catalogue.facts.may_be_missing(name) or (cls, name) in self._catalogue.loaded.lacking_fields:
            return False
        return name in self._initialiser(cls).fields

    def note_fields(self, cls: type, fields: Collection[str]) -> None:
        """Of an object that the build made, which any Python may have changed since its `__init__`."""
        if self.is_programs(cls):
            lacking = (name for name in self._initialiser(cls).fields if programs_field(cls, name) not in fields)
            if news := {(cls, name) for name in lacking} - self._catalogue.loaded.lacking_fields:
                self._catalogue.loaded.lacking_fields |= news
                raise StaleFacts

    def order_of_fields(self, cls: Any) -> list[str] | None:
        """Of those that an object of a plain class is sure to have, as its `__dict__` has them; None if that varies."""
        bases = [base for base in getattr(cls, "__mro__", ())[:-1] if base.__module__ not in ("abc", "typing")]
        if (
            not bases
            or is_library_class(cls)
            or not all(map(self.is_compiled, bases))
            or (hasattr(cls, "__slots__") and cls.__slots__)
        ):
            return None
        order = self._initialiser(cls).order()
        return order if order is not None and all(self.surely_sets(cls, name) for name in order) else None

    def _initialiser(self, cls: type) -> Initialiser:
        if cls not in self._initialisers:
            self._initialisers[cls] = Initialiser(self.lookup, self._catalogue, cls)
        return self._initialisers[cls]
