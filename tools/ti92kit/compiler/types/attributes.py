"""Globals, attributes and methods."""

import enum
import functools
import io
import sys
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Final, NoReturn

from ti92kit.compiler import stdlib
from ti92kit.compiler.stdlib import arguments, failures, intrinsics, registry, syntax
from ti92kit.compiler.stdlib.modules import sys as streams
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.calls import RECEIVER, Arguments, Calls, Named
from ti92kit.compiler.types.classes import (
    class_gives,
    class_of,
    is_library_class,
    is_slot,
    programs_field,
    python_class,
)
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import NAMES, UNSET, Atom, Bound, Heap, Member, Shaped, Static, without
from ti92kit.compiler.types.objects import heap_of, is_built_in_method, type_name
from ti92kit.compiler.types.tree import Value

TEXTS: Final = ("__name__", "__qualname__", "__doc__")  # of classes and functions
_DATA: Final = (*TEXTS, "__wrapped__")  # any other name of this form is a special method, which only a class can give
_CONTAINERS: Final = ("tables", "dicts", "sets", "deque")  # the library's modules
_OVERRIDABLE: Final = ("__missing__", "__eq__", "__ne__", "__hash__", "__repr__")
_CACHE: Final = type(functools.cache(len))
_Use = Callable[[Value, Value | None], Value]  # takes the attribute, and its `self` if it is a method
_CHECKED_METHOD: Final = """\
def unbound(self, /, *args, **keywords):
    check(self, cls, name)
    return method(self, *args, **keywords)
"""


class Attributes(Calls):
    def read_slot(self, slot: tree.Slot, if_unset: Callable[[], Value]) -> Value:
        if not slot.is_assigned:
            slot.cell.read(self.instance)
            return self.constant(slot.initial[0]) if slot.initial else if_unset()
        return self.unless_unset(self.load(slot.cell, slot), if_unset)

    def write_slot(self, slot: tree.Slot, value: Value) -> None:
        if not slot.is_assigned:
            slot.is_assigned, slot.origin = True, self.at
            slot.cell.disturb()
            if isinstance(slot.owner, type):
                self.inference.note_class_variable(slot.name)
        self.lattice.grow(slot.cell, value.type)
        self.body.append(tree.Store(slot, value, at=self.at))

    def unless_unset(self, value: Value, if_unset: Callable[[], Value]) -> Value:
        return self.split(value, lambda one: if_unset() if one.type == (UNSET,) else one, lambda atom: atom is UNSET)

    def attribute(self, owner: Value, name: str) -> Value:
        def bind(value: Value, receiver: Value | None) -> Value:
            if receiver is None:
                return value
            (function,) = value.type
            if not isinstance(function, Static):
                return self.pack([value, receiver], syntax.BoundObject)
            return self.new_record(self.site(Bound(function)), {RECEIVER: receiver})

        return self._use(owner, name, bind)

    def call_method(self, owner: Value, name: str, args: Arguments = (), keywords: Named | None = None) -> Value:
        if len(owner.type) > 1:
            args = [self.hold(arg) if isinstance(arg, Value) else arg for arg in args]
        result = self._use(owner, name, self._calling(args, keywords or {}))
        return self.demand_result(name, result) if self.is_library else result

    def call_special_method(self, owner: Value, name: str, args: Arguments, keywords: Named) -> Value:
        return self._use_member(owner, self.member(owner.type[0], name), name, self._calling(args, keywords))

    def _calling(self, args: Arguments, keywords: Named) -> _Use:
        return lambda function, receiver: self.call(function, [receiver, *args] if receiver else args, keywords)

    def look_up_early(self, owner: Value, name: str) -> tuple[Value, str]:
        """Do what must come before a call's arguments. Returns the owner and its method, or a function and ""."""

        def is_method(atom: Atom) -> bool:
            member = self.member(atom, name)
            is_function = bool(member and isinstance(member.value, FunctionType | classmethod | staticmethod))
            return isinstance(atom, Static) or atom.cls is super or (is_function and not self.has_field(atom, name))

        def may_have(atom: Atom) -> bool:
            return is_method(atom) or bool(self.member(atom, name)) or self.has_field(atom, name)

        def each(one: Value) -> Value:
            if not may_have(one.type[0]):
                self.attribute(one, name)  # for its failure
            return one

        if not any(map(is_method, owner.type)):
            return self.attribute(owner, name), ""
        return self.split(owner, each, may_have), name

    def member(self, atom: Atom, name: str) -> Member | None:
        """What the atom's class has by this name."""
        cls = class_of(atom)
        if self.inference.classes.is_programs(cls):
            is_clash = programs_field(cls, name) != name
            if is_clash and not self.is_library:
                found = self.inference.classes.lookup(cls, name)
                return found if found and not is_library_class(found.owner) else None
            if name not in _OVERRIDABLE if self._is_container_code else is_clash:
                base = next(filter(registry.class_for, cls.__mro__[:-1]), cls)
                cls = base if is_clash or self.inference.classes.lookup(base, name) else cls
        return self.inference.classes.lookup(cls, name)

    @functools.cached_property
    def _is_container_code(self) -> bool:
        """CPython's containers do their own work, whatever methods a derived class puts in place of theirs."""
        return self.is_library and Path(self.instance.definition.at.file).stem in _CONTAINERS

    def call_member(self, member: Member, owner: Value, *args: Value) -> Value:
        return self._use_member(owner, member, "", lambda value, me: self.call(value, [me, *args] if me else args, {}))

    def own_getter(self, atom: Atom, name: str) -> object:
        """Of a property, if the program wrote it."""
        member = None if self.is_library or isinstance(atom, Static) else self.member(atom, name)
        getter = member.value.fget if member and isinstance(member.value, property) else None
        return getter if self.inference.catalogue.is_written_by_user(getter) else None

    def fields_of(self, atom: Atom) -> list[str]:
        """Those that such objects may have."""
        if not isinstance(atom, Heap):
            return []
        self.lattice.cell(atom, NAMES).read(self.instance)
        return sorted(name for name in list(atom.root.fields) if self.has_field(atom, name))

    def for_each_field(self, owner: Value, work: Callable[[str], None]) -> None:
        """Of those that this one object has."""

        def do(name: str) -> Value:
            work(name)
            return self.constant(None)

        for name in self.fields_of(owner.type[0]):
            if self.is_sure_field(owner.type[0], name):
                work(name)
            else:
                is_set = self.has_type(self.doubtful_field(owner, name), lambda atom: atom is not UNSET)
                self.choose(is_set, functools.partial(do, name), lambda: self.constant(None))

    def has_field(self, atom: Atom, name: str) -> bool:
        """Whether any code, or the build, gives such objects this field."""
        if not isinstance(atom, Heap) or atom.is_vector:
            return False
        if self.is_library and name[:2] == name[-2:] == "__" and name not in _DATA:
            return False
        return bool(without(self.lattice.cell(atom, self.field_for(atom, name)).read(self.instance), UNSET))

    def is_sure_field(self, atom: Atom, name: str) -> bool:
        field = self.field_for(atom, name)
        return not isinstance(atom.cls, core.Definition) and self.inference.classes.surely_sets(atom.cls, field)

    def _refuse_descriptor(self, member: Member | None, name: str) -> None:
        value = member and member.value
        hooks = [getattr(type(value), hook, None) for hook in ("__set__", "__delete__", "__get__")]
        hooks.append(getattr(type(getattr(value, "__func__", None)), "__get__", None))  # inside a `classmethod`
        if any(map(self.inference.catalogue.is_written_by_user, hooks)):
            raise Unsupported(f"`{name}` is a descriptor, which cannot be compiled", "use a property")

    def doubtful_field(self, owner: Value, name: str) -> Value:
        name = self.field_for(owner.type[0], name)
        cell = self.lattice.cell(heap_of(owner), name)
        self.lattice.grow(cell, (UNSET,))
        return self.load(cell, tree.Field(owner, name))

    def _way(self, atom: Atom, name: str) -> Hashable:
        """Equal for atoms whose attribute is found by the same code."""
        if not isinstance(atom, Heap) or not isinstance(atom.cls, type) or name == "__class__":
            return atom
        member = self.member(atom, name)
        found = member and (member.owner, isinstance(member.value, FunctionType | property) or atom.cls)
        if self.has_field(atom, name):
            is_sure = self.is_sure_field(atom, name)
            field = id(atom.root.fields), self.field_for(atom, name)
            return field, is_sure or atom, isinstance(member and member.value, property) and found
        return (id(atom.root.fields), found) if member else atom

    def _use(self, owner: Value, name: str, use: _Use) -> Value:
        def each(one: Value) -> Value:
            atom = one.type[0]
            if name == "__class__":
                return use(self.invoke(type, one), None)
            if isinstance(atom, Static):
                return self._use_static(one, atom.value, name, use)
            if isinstance(atom, Shaped) and atom.cls is super:
                return self._use_inherited(one, name, use)
            if atom.cls is syntax.BoundObject and not self.is_library and name != "__call__":
                function, receiver = self.parts(one)
                return use(receiver, None) if name == "__self__" else self._use(function, name, use)
            if isinstance(atom, Shaped) and name in getattr(atom.cls, "_fields", ()):
                return use(self.parts(one)[atom.cls._fields.index(name)], None)
            member = self.member(atom, name)
            self._refuse_descriptor(member, name)
            if (
                member
                and isinstance(member.value, property)
                and (member.owner is not BaseException or isinstance(atom, Shaped))
            ):
                return self._use_member(one, member, name, use)
            if isinstance(atom.cls, core.Definition) and not name.isidentifier() and self.has_field(atom, name):
                return use(self.field(one, name), None)
            is_sure = isinstance(atom, Heap) and self.is_sure_field(atom, name)
            if self.has_field(atom, name) and is_sure:
                return use(self.field(one, self.field_for(atom, name)), None)
            if not self.has_field(atom, name):
                is_programs = isinstance(atom.cls, type) and not is_library_class(atom.cls)
                if is_sure and is_programs and not member and not class_gives(atom, name):
                    # No such object exists yet. An exception here would stay in the types once one does.
                    self.invoke(arguments.cannot, self.constant(f"find the attribute '{name}'"))
                return self._use_member(one, member, name, use)
            return self._use_field_or_member(self.hold(one), member, name, use)

        return self.split(owner, each, lambda atom: self._way(atom, name))

    def _use_field_or_member(self, owner: Value, member: Member | None, name: str, use: _Use) -> Value:
        return self.split(
            self.doubtful_field(owner, name),
            lambda value: self._use_member(owner, member, name, use) if value.type == (UNSET,) else use(value, None),
            lambda found: found is UNSET,
        )

    def _use_member(self, owner: Value, member: Member | None, name: str, use: _Use) -> Value:
        atom = owner.type[0]
        if isinstance(atom.cls, core.Definition) and name in atom.cls.texts:
            return use(self.constant(atom.cls.texts[name]), None)
        if isinstance(atom.cls, Bound) and name in ("__name__", "__qualname__", "__doc__", "__self__"):
            found = self.field(owner, RECEIVER) if name == "__self__" else None
            return use(found or self._text_of(atom.cls.function.value, name), None)
        if isinstance(atom.cls, Bound) and not self.is_library and not class_gives(atom, name):
            if is_built_in_method(atom):  # the library's function must not show through
                self._lacks(atom, name)
            return self._use(self.constant(atom.cls.function.value), name, use)
        if name == "__dict__":
            self._lacks(atom, name)
        is_text = name in ("__doc__", "__module__") and not isinstance(member and member.value, property)
        if is_text and is_library_class(class_of(atom)):  # ours would not be CPython's
            if not class_gives(atom, name) or (name == "__module__" and self.has_field(atom, "__wrapped__")):
                self._lacks(atom, name)
            return use(self.constant(getattr(python_class(atom), name)), None)
        if member is None and not self.is_library and (fallback := self.member(atom, "__getattr__")):
            return self._use_of_class(
                class_of(atom), name, use, lambda: self.call_member(fallback, owner, self.constant(name)), None
            )
        if member is None and not self.is_library and class_gives(atom, name):
            member = Member(python_class(atom), None, is_lacking=True)
        if member is None:  # the program may yet give the class this attribute
            return self._use_of_class(class_of(atom), name, use, lambda: self._lacks(atom, name), None)
        if member.is_lacking and (method := self.inference.classes.operator_method(member.owner, name)):
            return use(self.constant(method), self.plain(owner))
        if member.is_lacking:
            self._lacks(atom, name)
        value = member.value
        if member.owner in (int, float, str, list, tuple):
            if isinstance(atom, Static):
                raise self.unavailable(atom.value)
            owner = self.plain(owner)
        if isinstance(value, FunctionType):
            return use(self.constant(value), owner)
        if isinstance(value, property) and self.own_getter(atom, name) and self.member(atom, "__getattr__"):
            return use(self.invoke(syntax.read_or_ask, self.constant(value.fget), owner, self.constant(name)), None)
        if isinstance(value, property):
            return use(self.call(self.constant(value.fget), [owner], {}), None)
        if value is None and member.owner is not object and name == "__hash__":
            self.fail(failures.wrong_type, "unhashable type: '", type_name(atom), "'")
        if isinstance(value, functools.cached_property) and isinstance(atom, Heap):
            owner = self.hold(owner)
            result = self.hold(self.call_object(value.func, [owner], {}))
            self.set_field(owner, self.field_for(atom, name), result)
            return use(result, None)
        if isinstance(value, _CACHE):
            return use(self.pack([self.constant(value), owner], syntax.BoundObject), None)
        cls = class_of(atom)
        return self._use_of_class(cls, name, use, lambda: self._lacks(atom, name), member)

    def _use_of_class(
        self, cls: type, name: str, use: _Use, if_missing: Callable[[], Value], member: Member | None
    ) -> Value:
        """An attribute of a class that is no plain method of its objects. The program may assign it."""
        classes = self.inference.classes
        value = member and member.value
        self._refuse_descriptor(member, name)
        if isinstance(value, classmethod):
            inner: Any = value.__func__
            if isinstance(inner, property) and sys.version_info < (3, 13):  # which no longer chains the two
                return use(self.call(self.constant(inner.fget), [self.constant(cls)], {}), None)
            return use(self.constant(inner), self.constant(cls))
        if isinstance(value, (staticmethod, FunctionType, _CACHE)):
            return use(self.constant(getattr(value, "__func__", value)), None)
        if hasattr(type(value), "__get__") and not isinstance(value, property):
            raise Unsupported(f"`{name}` is a descriptor, which cannot be compiled", "use a property")
        if member and not classes.is_programs(member.owner):
            return use(self.constant(value), None)
        return use(self._read_of_classes(cls.__mro__, name, if_missing), None)

    def _read_of_classes(self, bases: Sequence[type], name: str, if_missing: Callable[[], Value]) -> Value:
        """The variable of the first of the program's classes among these that has it."""
        if not bases or is_slot(bases[0], name):
            return if_missing()
        in_the_rest = functools.partial(self._read_of_classes, bases[1:], name, if_missing)
        if not self.inference.classes.is_programs(bases[0]):
            return in_the_rest()
        return self.read_slot(self.inference.slot(bases[0], name), in_the_rest)

    def _lacks(self, atom: Atom, name: str) -> NoReturn:
        cls = class_of(atom)
        is_stream = cls.__module__ == streams.__name__ and hasattr(io.TextIOWrapper, name)
        if (class_gives(atom, name) and not self.has_field(atom, name)) or name == "__dict__" or is_stream:
            hint = "docs/modules.md lists what the calculator has; write this another way"
            raise Unsupported(f"`{type_name(atom)}.{name}` is not available on the calculator", hint)
        self.fail(failures.no_attribute, f"'{type_name(atom)}' object", name)

    def _use_static(self, owner: Value, value: Any, name: str, use: _Use) -> Value:
        classes = self.inference.classes
        if (value is NotImplemented or value is ...) and not hasattr(value, name):
            self._lacks(owner.type[0], name)
        if isinstance(value, ModuleType):
            if value is sys and name == "modules":
                raise Unsupported("`sys.modules` is not available on the calculator", "import modules by name")
            if name not in vars(value) and hasattr(value, name):
                return use(self.constant(getattr(value, name)), None)
            slot = self.inference.slot(vars(value), name)
            module = f"module '{value.__name__.removeprefix(self.inference.catalogue.loaded.package + '.')}'"
            found = self.read_slot(slot, lambda: self.fail(failures.no_attribute, module, name))
            return use(found, None)
        if isinstance(value, core.Definition) and name in value.texts:
            return use(self.constant(value.texts[name]), None)
        if name in TEXTS and hasattr(value, name):
            return use(self._text_of(value, name), None)
        if not isinstance(value, type):
            if self.member(owner.type[0], name) and not getattr(self.member(owner.type[0], name), "is_lacking", False):
                return self._use_member(owner, self.member(owner.type[0], name), name, use)
            if isinstance(value, FunctionType) and name not in dir(FunctionType):
                slot = self.inference.slot(vars(value), name)
                return use(self.read_slot(slot, lambda: self._lacks(owner.type[0], name)), None)
            if isinstance(value, property) and name in ("fget", "fset"):
                return use(self.constant(getattr(value, name)), None)
            if isinstance(value, FunctionType | core.Definition):
                self._lacks(owner.type[0], name)
            raise self.unavailable(value)
        if issubclass(value, enum.Enum) and name in value.__members__:
            return use(self.constant(value[name]), None)
        member, of_type = classes.lookup(value, name), self.member(owner.type[0], name)
        self._refuse_descriptor(of_type, name)
        comes_first = isinstance(of_type and of_type.value, property) or (self.is_library and name.startswith("_"))
        if of_type and not of_type.is_lacking and (not member or comes_first):
            return self._use_member(owner, of_type, name, use)
        if member and member.is_lacking and (method := classes.operator_method(member.owner, name)):
            return use(self.constant(self._with_checked_receiver(value, name, method)), None)
        if name in ("__bases__", "__base__", "__mro__") and not self.is_library:
            return use(self.constant(getattr(value, name)), None)
        if name == "mro" and not member:
            return use(self.constant(list), self.constant(value.__mro__))
        if value is object and name == "__setattr__":
            return use(self.constant(intrinsics.set_plainly), None)
        if (member and member.is_lacking) or (not member and hasattr(value, name)):
            raise Unsupported(f"`{value.__name__}.{name}` is not available on the calculator", "write this another way")
        if member and isinstance(member.value, FunctionType) and not (self.is_library or classes.is_compiled(value)):
            return use(self.constant(self._with_checked_receiver(value, name, member.value)), None)
        kind = f"type object '{value.__name__}'"
        return self._use_of_class(value, name, use, lambda: self.fail(failures.no_attribute, kind, name), member)

    def _text_of(self, owner: Any, name: str) -> Value:
        """The library's functions have CPython's plain names, and no more."""
        is_ours = isinstance(owner, FunctionType) and (owner.__module__ or "").startswith(stdlib.__name__)
        if is_ours and name != "__name__" and not self.is_library:
            raise Unsupported(f"the calculator does not keep a built-in method's `{name}`", "use its `__name__`")
        return self.constant(getattr(owner, name))

    def _with_checked_receiver(self, cls: type, name: str, method: FunctionType) -> Any:
        """For `str.upper` and its like, which may be given anything."""
        if (cls, name) not in self.inference.tokens:
            names = {"cls": cls, "method": method, "check": failures.check_receiver, "name": name}
            made = self.inference.tokens[cls, name] = self.inference.catalogue.generate(_CHECKED_METHOD, names)
            made.__name__, made.__qualname__, made.__doc__ = attrgetter(*TEXTS)(getattr(cls, name))
        return self.inference.tokens[cls, name]

    def _use_inherited(self, proxy: Value, name: str, use: _Use) -> Value:
        start, receiver = self.parts(proxy)
        assert isinstance(start, tree.Constant)

        def class_for(atom: Atom) -> Any:
            return atom.value if isinstance(atom, Static) else atom.cls

        def belongs(atom: Atom) -> bool:
            return start.value in getattr(class_for(atom), "__mro__", ())

        def find(atom: Atom) -> Member | None:
            return self.inference.classes.lookup(class_for(atom), name, start.value) if belongs(atom) else None

        def lacks() -> NoReturn:
            self.fail(failures.no_attribute, "'super' object", name)

        def each(one: Value) -> Value:
            member, atom = find(one.type[0]), one.type[0]
            if not belongs(atom):
                self.fail(failures.wrong_type, "super(type, obj): obj must be an instance or subtype of type", "", "")
            bases = class_for(atom).__mro__
            later = bases[bases.index(start.value) + 1 :]
            is_data = member and not member.is_lacking and not hasattr(type(member.value), "__get__")
            holders = (base for base in later if name in vars(base))
            if (is_data or not member) and all(map(self.inference.classes.is_programs, holders)):
                return use(self._read_of_classes(later, name, lacks), None)  # the program may assign it on any
            if member and (is_data or (isinstance(atom, Static) and isinstance(member.value, (FunctionType, _CACHE)))):
                return self._use_of_class(member.owner, name, use, lambda: self._lacks(atom, name), member)
            if member and isinstance(member.value, classmethod) and isinstance(atom, Static):
                return use(self.constant(member.value.__func__), one)
            if member and isinstance(member.value, property | functools.cached_property) and isinstance(atom, Static):
                return use(self.constant(member.value), None)
            if member and isinstance(member.value, functools.cached_property) and self.has_field(atom, name):
                return self._use_field_or_member(self.hold(one), member, name, use)
            return self._use_member(one, member, name, use)

        def way(atom: Atom) -> Hashable:
            member = find(atom)
            is_shared = member and not isinstance(atom, Static) and isinstance(member.value, FunctionType | property)
            return member.owner if member and is_shared else atom

        return self.split(receiver, each, way)
