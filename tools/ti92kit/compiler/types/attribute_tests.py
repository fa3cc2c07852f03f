"""Whether an object has an attribute."""

from types import EllipsisType, FunctionType, ModuleType, NotImplementedType
from typing import Any

from ti92kit.compiler.stdlib import syntax
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.attributes import TEXTS, Attributes
from ti92kit.compiler.types.classes import class_gives, is_library_class
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import UNSET, Atom, Bound, Shaped, Static
from ti92kit.compiler.types.tree import Value


def _is_foreign(value: object) -> bool:
    """Whether it is data of a class that the library does not have, such as an open file."""
    return not (callable(value) or isinstance(value, ModuleType | core.Definition | EllipsisType | NotImplementedType))


class AttributeTests(Attributes):
    def assigned_slots(self, atom: Atom, name: str) -> list[tree.Slot]:
        """The variables of a class, function or module that may give the attribute, and that the program assigns."""
        if name in TEXTS:
            return []
        source = atom.value if isinstance(atom, Static) else atom.cls
        source = source.function.value if isinstance(source, Bound) else source
        homes: list[Any] = [vars(source)] if isinstance(source, FunctionType | ModuleType) else []
        if isinstance(source, type):
            homes = list(filter(self.inference.classes.is_programs, source.__mro__))
        slots = [self.inference.slot(home, name) for home in homes]
        for slot in slots:
            slot.cell.read(self.instance)  # to be walked again if an assignment turns up
        return [slot for slot in slots if slot.is_assigned]

    def has_attribute(self, owner: Value, name: str) -> Value:
        is_ours = self.is_library and name.startswith("_")
        if not self.is_library and any(atom.cls is syntax.BoundObject for atom in owner.type):
            return self.split(self.hold(owner), lambda one: self._has_through_binding(one, name))
        if is_ours or not any(self.assigned_slots(atom, name) for atom in owner.type):
            return self._has_member_or_field(owner, name)

        def search(one: Value, slots: list[tree.Slot]) -> Value:
            if not slots:
                return self._has_member_or_field(one, name)
            is_set = self.has_type(self.load(slots[0].cell, slots[0]), lambda atom: atom is not UNSET)
            if not isinstance(slots[0].owner, type):  # which has no other way to have it
                return is_set
            return self.choose(is_set, lambda: self.constant(True), lambda: search(one, slots[1:]))

        return self.split(self.hold(owner), lambda one: search(one, self.assigned_slots(one.type[0], name)))

    def _has_through_binding(self, owner: Value, name: str) -> Value:
        if owner.type[0].cls is not syntax.BoundObject:
            return self.has_attribute(owner, name)
        function, _ = self.parts(owner)
        return self.constant(True) if class_gives(owner.type[0], name) else self.has_attribute(function, name)

    def _has_member_or_field(self, owner: Value, name: str) -> Value:
        def is_sure(atom: Atom) -> bool | None:
            if atom.cls is super:
                raise Unsupported("`super()` can only be used for its attributes", "write `super().name`")
            definition = atom.value if isinstance(atom, Static) else atom.cls
            if isinstance(definition, core.Definition) and (name in definition.texts or not self.is_library):
                if name in dir(FunctionType) or name in definition.texts or isinstance(atom, Static):
                    return name in dir(FunctionType) or name in definition.texts
            if isinstance(atom.cls, Bound) and not self.is_library:
                return class_gives(atom, name) or hasattr(atom.cls.function.value, name)
            if isinstance(atom, Static):
                member = self.member(atom, name)
                if self.is_library and member and member.is_lacking and _is_foreign(atom.value):
                    raise self.unavailable(atom.value)
                is_ours = self.is_library and name.startswith("_") and name not in TEXTS
                return bool(member and not member.is_lacking) or (not is_ours and hasattr(atom.value, name))
            if is_library_class(atom.cls) and not self.is_library and (isinstance(atom, Shaped) or name[:2] == "__"):
                if class_gives(atom, name):
                    return True
                return (self.is_sure_field(atom, name) or None) if self.has_field(atom, name) else False
            if isinstance(atom, Shaped) and name in getattr(atom.cls, "_fields", ()):
                return True
            member = self.member(atom, name)
            self._refuse_descriptor(member, name)
            if member and not (self.is_library and member.is_lacking):
                return True
            if not self.has_field(atom, name):
                return not self.is_library and class_gives(atom, name)
            return self.is_sure_field(atom, name) or None

        def each(one: Value) -> Value:
            answer = is_sure(one.type[0])
            if answer is None:
                return self.has_type(self.doubtful_field(one, name), lambda atom: atom is not UNSET)
            return self.constant(answer)

        if all(is_sure(atom) is not None for atom in owner.type):
            return self.has_type(owner, is_sure)
        return self.split(owner, each)
