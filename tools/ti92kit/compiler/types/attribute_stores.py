"""Assigning and deleting attributes."""

import dataclasses
from collections import defaultdict
from collections.abc import Hashable
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib import failures, syntax
from ti92kit.compiler.types import core
from ti92kit.compiler.types.attribute_tests import AttributeTests
from ti92kit.compiler.types.classes import (
    class_of,
    holder_of,
    is_ignored_by_library,
    is_kept_by_library,
    is_slot,
    python_class,
)
from ti92kit.compiler.types.flow import NO_VALUE, Unsupported
from ti92kit.compiler.types.model import Atom, Heap, Static
from ti92kit.compiler.types.objects import type_name
from ti92kit.compiler.types.tree import Value

_WITH_WRITABLE_FIELDS: Final = (BaseException, defaultdict)  # of CPython's own classes


class AttributeStores(AttributeTests):
    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        def setter(atom: Atom) -> property | None:
            member = self.member(atom, name)
            is_own = member and isinstance(member.value, property) and member.owner is not BaseException
            return member.value if member and is_own else None

        def each(one: Value) -> Value:
            atom = one.type[0]
            self._refuse_descriptor(self.member(atom, name), name)
            if self.inference.classes.has_hook(class_of(atom), "__setattr__"):
                raise Unsupported(f"`{type_name(atom)}.__setattr__` cannot be compiled", "use a property")
            if name in ("__dict__", "__class__"):
                raise Unsupported(f"`{name}` cannot be replaced while the program runs", "make a new object instead")
            if not self.is_library and is_ignored_by_library(atom, name):
                self._lacks(atom, name)
            if isinstance(atom, Static):
                self._set_on_static(atom.value, name, value)
            elif found := setter(atom):
                if not found.fset:
                    self._refuse_without_setter(atom, name)
                self.call_object(found.fset, [one, value], {})
            elif complaint := self._refusal(atom, name):
                self.fail(*complaint)
            else:
                self.set_field(one, self.field_for(atom, name), value)
            return self.constant(None)

        def way(atom: Atom) -> Hashable:
            is_field = isinstance(atom, Heap) and not setter(atom) and not self._refusal(atom, name)
            return (id(atom.root.fields), self.field_for(atom, name)) if is_field and isinstance(atom, Heap) else atom

        if (
            name == "args"
            and not self.is_library
            and all(issubclass(python_class(a), BaseException) for a in owner.type)
        ):
            value = self.invoke(tuple, value)
        value = self.hold(value) if len(owner.type) > 1 else value
        self.split(owner, each, way)

    def _refuse_without_setter(self, atom: Atom, name: str) -> NoReturn:
        cls = python_class(atom)
        if issubclass(cls, BaseException) and isinstance(getattr(cls, name, None), MemberDescriptorType):  # CPython can
            raise Unsupported(f"`{name}` of an exception cannot be assigned", "pass it to `super().__init__`")
        self.fail(failures.read_only, f"property '{name}' of '{cls.__qualname__}' object has no setter")

    def delete_attribute(self, owner: Value, name: str) -> None:
        def each(one: Value) -> Value:
            atom, nothing = one.type[0], self.constant(None)
            member = self.member(atom, name)
            self._refuse_descriptor(member, name)
            is_builtin = name.startswith("__") and name in dir(python_class(atom))
            is_builtin |= not self.is_library and is_kept_by_library(atom, name)
            if isinstance(atom, Static) or is_builtin or self.inference.classes.has_hook(class_of(atom), "__delattr__"):
                raise Unsupported(f"this attribute of a {type_name(atom)} cannot be deleted", "set it to None")
            if member and isinstance(member.value, property):
                if not member.value.fdel:
                    label = python_class(atom).__qualname__
                    self.fail(failures.read_only, f"property '{name}' of '{label}' object has no deleter")
                self.call_object(member.value.fdel, [one], {})
                return nothing
            if complaint := self._refusal(atom, name):
                self.fail(*complaint, *["delete"] * (complaint[0] is failures.frozen_field))
            if atom.cls is not syntax.Box:
                label = f"'{type_name(atom)}' object"
                self.unless_unset(self.doubtful_field(one, name), lambda: self.fail(failures.no_attribute, label, name))
            self.set_field(one, self.field_for(atom, name), NO_VALUE)
            return nothing

        self.split(self.hold(owner), each)

    def _refusal(self, atom: Atom, name: str) -> tuple[Any, ...] | None:
        """The failure, if such an object cannot be given this field."""
        cls = atom.cls
        if isinstance(cls, core.Definition):
            if name in ("__defaults__", "__kwdefaults__", "__code__"):
                raise Unsupported(f"`{name}` cannot be replaced while the program runs", "define another function")
            return None
        if not isinstance(atom, Heap) or atom.is_vector or not isinstance(cls, type):
            if complaint := self._refusal_by_class(atom, name):
                return complaint
            raise Unsupported(f"a {type_name(atom)} cannot be given attributes", "use a class of your own")
        if self.is_library or cls is syntax.Box:
            return None
        for base in cls.__mro__:  # a frozen dataclass guards only its own fields in a class that derives from it
            if getattr(vars(base).get("__dataclass_params__"), "frozen", False):
                if base is cls or name in (field.name for field in dataclasses.fields(base)):
                    return failures.frozen_field, name
        if issubclass(cls, tuple) and name in getattr(cls, "_fields", ()):
            return failures.read_only, "can't set attribute"
        return self._refusal_by_class(atom, name)

    def _refusal_by_class(self, atom: Atom, name: str) -> tuple[Any, ...] | None:
        cls = python_class(atom)
        holder, kind = holder_of(cls, name), f"{cls.__module__}.{type_name(atom)}".removeprefix("builtins.")
        found = vars(holder)[name] if holder else None
        if not hasattr(found, "__set__"):
            if cls.__dictoffset__:
                return None
            if not holder:
                return failures.no_attribute, f"'{type_name(atom)}' object", name
            return failures.read_only, f"'{type_name(atom)}' object attribute '{name}' is read-only"
        if not holder or self.inference.classes.is_programs(holder) or issubclass(holder, _WITH_WRITABLE_FIELDS):
            return None
        if isinstance(found, GetSetDescriptorType):  # such as a deque's `maxlen`
            return failures.read_only, f"attribute '{name}' of '{kind}' objects is not writable"
        if isinstance(found, MemberDescriptorType) and not is_slot(holder, name):
            return failures.read_only, "readonly attribute"
        self._lacks(atom, name)

    def _binds(self, atom: Atom) -> bool:
        """Whether a class that holds such a value gives its objects something else."""
        return python_class(atom) is not MethodType and hasattr(python_class(atom), "__get__")

    def _set_on_static(self, owner: Any, name: str, value: Value) -> None:
        if isinstance(owner, core.Definition):
            self.inference.give_identity(owner)
            self.unreachable()
        package = self.inference.catalogue.loaded.package
        is_class = isinstance(owner, type) and self.inference.classes.is_compiled(owner)
        if is_class and any(issubclass(python_class(atom), FunctionType) for atom in value.type):
            raise Unsupported("a class cannot be given a method while the program runs", "define it in the class")
        if is_class and any(self._binds(atom) for atom in value.type):
            raise Unsupported(f"`{name}` is a descriptor, which cannot be compiled", "use a property")
        is_fixed = (
            hasattr(type(getattr(type(owner), name, None)), "__set__")
            or name.startswith("__")
            or name in getattr(owner, "__members__", ())
        )
        if is_class and not is_fixed and not _would_hide_method(owner, owner, name):
            self.write_slot(self.inference.slot(owner, name), value)
        elif (isinstance(owner, FunctionType) and name not in dir(FunctionType)) or (
            isinstance(owner, ModuleType) and owner.__name__.startswith(package)
        ):
            self.write_slot(self.inference.slot(vars(owner), name), value)
        else:
            raise Unsupported(f"`{name}` cannot be replaced while the program runs", "keep the value in a variable")


def _would_hide_method(owner: type, cls: type, name: str) -> bool:
    """Whether a variable of `owner` would take the place of a method or a property, for `cls` or a class beneath it."""
    bases, holder = cls.__mro__, holder_of(cls, name)
    if holder and bases.index(holder) >= bases.index(owner) and hasattr(type(vars(holder)[name]), "__get__"):
        return True
    derived: list[type] = type.__subclasses__(cls)
    return any(_would_hide_method(owner, each, name) for each in derived)
