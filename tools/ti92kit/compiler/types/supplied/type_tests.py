"""Questions about a value's class or identity, which the types mostly answer."""

import typing
from collections.abc import Callable, Iterator
from types import FunctionType, UnionType
from typing import Any, Final

from ti92kit.compiler.stdlib import (
    failures,
    intrinsics,
    longs,
    registry,
    syntax,
)
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.classes import class_of, is_library_class, python_class
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import BOOL, FLOAT, INT, NONE, STR, Atom, Heap, Static
from ti92kit.compiler.types.objects import shape_of, type_name
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value

_COPIED_FREELY: Final = (bytes, frozenset, tuple, int)  # where CPython may keep one object


class TypeTests(Supplier):
    @supplies(intrinsics.type_name)
    def _type_name(self, value: Value) -> Value:
        return self.split(value, lambda one: self.constant(type_name(one.type[0])))

    @supplies(type)
    def _type(self, value: Value) -> Value:
        if not self.is_library and any(map(_is_built_in_iterator, value.type)):
            raise _no_iterator_classes()
        return self.split(value, lambda one: self.constant(python_class(one.type[0])))

    @supplies(intrinsics.identity, id)
    def _identity(self, value: Value) -> Value:
        def each(one: Value) -> Value:
            atom = one.type[0]
            if isinstance(atom, Heap) and (self.is_library or python_class(atom) not in _COPIED_FREELY):
                return tree.Operation((INT,), "identity", [one])
            if isinstance(atom, Static) and atom.cls is core.Definition and not self.is_library:
                self.inference.give_identity(atom.value)
            if isinstance(atom, Static) or atom.cls is type(None):
                return tree.Operation((INT,), "static_identity", [one])
            raise Unsupported(f"a {type_name(atom)} has no identity on the calculator", "use the value itself")

        return self.split(
            value, each, lambda atom: (isinstance(atom, Heap) and python_class(atom) not in _COPIED_FREELY) or atom
        )

    @supplies(intrinsics.plain)
    def _plain(self, value: Value) -> Value:
        if all(atom.cls in (int, bool) for atom in value.type):
            return self.integer(value)
        return self.split(self.plain(value), lambda one: self.integer(one) if one.type[0].cls is bool else one)

    @supplies(intrinsics.is_equal)
    def _is_equal(self, left: Value, right: Value) -> Value:
        def has_own_equality(atom: Atom) -> bool:
            member = isinstance(atom, Heap) and self.member(atom, "__eq__")
            is_own = member and self.inference.classes.is_programs(member.owner)
            return bool(is_own) and not self._surely_equals_itself(atom)

        def compare() -> Value:
            if left.type == right.type == (FLOAT,) and not self.inference.is_basic:
                return self.invoke(syntax.floats_match, left, right)
            return self.truth(self.operate("eq", [left, right]))

        def each(one: Value, other: Value) -> Value:
            is_possible = has_own_equality(one.type[0]) and has_own_equality(other.type[0])
            return tree.Operation((BOOL,), "same", [one, other]) if is_possible else self.constant(False)

        if not all(any(map(has_own_equality, value.type)) for value in (left, right)):
            return compare()
        left, right = self.hold(left), self.hold(right)
        is_same = self.split(
            left, lambda one: self.split(right, lambda other: each(one, other), has_own_equality), has_own_equality
        )
        return self.choose(is_same, lambda: self.constant(True), compare)

    def _surely_equals_itself(self, atom: Atom) -> bool:
        """As a dataclass of ints and strings does, so that its identity need not be asked."""
        member = self.member(atom, "__eq__")
        if not (isinstance(atom, Heap) and member and self.inference.catalogue.is_generated(member.value)):
            return False
        kinds = (self.lattice.cell(atom, name).read(self.instance) for name in self.fields_of(atom))
        return all(each in (INT, BOOL, STR, NONE) for kind in kinds for each in kind)

    def classes_in(self, value: Value) -> tuple[Any, ...]:
        """The classes that the second argument of `isinstance` names."""
        if shape_of(value) and not isinstance(value, tree.Constant):
            return tuple(cls for part in self.parts(value) for cls in self.classes_in(part))
        found = _flattened(self.literal(value))
        for cls in found:
            hooks = type(cls).__instancecheck__, type(cls).__subclasscheck__
            if any(map(self.inference.catalogue.is_written_by_user, hooks)):
                raise Unsupported(f"`{type(cls).__name__}` is a metaclass, which cannot be compiled", "use a function")
            try:
                issubclass(object, cls)
            except TypeError:  # a protocol, or a `TypedDict`
                raise Unsupported(f"a class cannot be tested against `{cls.__name__}`", "use `hasattr`") from None
        return found

    def _with_classes(self, classes: Value, then: Callable[[tuple[Any, ...]], Value]) -> Value:
        return self.split(classes, lambda one: then(self.classes_in(one)))

    @supplies(isinstance)
    def _isinstance(self, value: Value, classes: Value) -> Value:
        def is_instance(atom: Atom, wanted: tuple[Any, ...]) -> bool:
            own = tuple(cls for cls in wanted if is_library_class(cls))
            if atom.cls is longs.Long and self.is_library:  # there, an int is one that the target can hold
                return longs.Long in own
            if issubclass(python_class(atom), wanted) or (is_library_class(atom.cls) and issubclass(atom.cls, own)):
                return True
            return not is_library_class(atom.cls) and any(issubclass(piece, own) for piece in _pieces_of(atom))

        def test(wanted: tuple[Any, ...]) -> Value:
            if not self.is_library and any(map(_is_built_in_iterator, value.type)):
                if any(
                    issubclass(cls, Iterator) and cls is not Iterator and not self.inference.classes.is_compiled(cls)
                    for cls in wanted
                ):
                    raise _no_iterator_classes()
            return self.has_type(value, lambda atom: is_instance(atom, wanted))

        return self._with_classes(classes, test)

    @supplies(syntax.is_caught)
    def _is_caught(self, error: Value, classes: Value) -> Value:
        def each(one: Value) -> Value:
            shape = shape_of(one)
            atoms = [atom for item in shape.items for atom in item] if shape and shape.cls is tuple else one.type
            values = [atom.value if isinstance(atom, Static) else None for atom in atoms]
            if shape or one.type[0].cls is not tuple:
                if not all(isinstance(cls, type) and issubclass(cls, BaseException) for cls in values):
                    complaint = "catching classes that do not inherit from BaseException is not allowed"
                    self.fail(failures.wrong_type, complaint, "", "")
            return self._isinstance(error, one)

        return self.split(classes, each)

    @supplies(issubclass)
    def _issubclass(self, cls: Value, classes: Value) -> Value:
        def is_class(atom: Atom) -> bool:
            return isinstance(atom, Static) and isinstance(atom.value, type)

        def each(one: Value, wanted: tuple[Any, ...]) -> Value:
            if not is_class(one.type[0]):
                self.fail(failures.wrong_type, "issubclass() arg 1 must be a class", "", "")
            return self.has_type(one, lambda atom: isinstance(atom, Static) and issubclass(atom.value, wanted))

        return self._with_classes(classes, lambda wanted: self.split(cls, lambda one: each(one, wanted), is_class))

    @supplies(callable)
    def _callable(self, value: Value) -> Value:
        return self.has_type(
            value,
            lambda atom: (
                callable(atom.value) or class_of(atom) is FunctionType
                if isinstance(atom, Static)
                else self.member(atom, "__call__")
            ),
        )

    @supplies(super)
    def _super(self, cls: Value, receiver: Value) -> Value:
        start = self.literal(cls)
        for atom in receiver.type:
            own = atom.value if isinstance(atom, Static) and isinstance(atom.value, type) else python_class(atom)
            if (
                len(receiver.type) == 1
                and not self.is_library
                and not (isinstance(start, type) and issubclass(own, start))
            ):
                self.fail(failures.wrong_type, "super(type, obj): obj must be an instance or subtype of type", "", "")
        return self.pack([cls, receiver], super)


def _is_built_in_iterator(atom: Atom) -> bool:
    return isinstance(atom.cls, tree.Instance) and atom.cls.definition.is_library


def _no_iterator_classes() -> Unsupported:
    return Unsupported("the calculator does not keep the class of a built-in iterator", "make a list of it")


def _pieces_of(atom: Atom) -> list[type]:
    """The library's classes for those of CPython's that one of the program's derives from."""
    return [piece for base in class_of(atom).__mro__[:-1] if (piece := registry.class_for(base))]


def _flattened(classes: Any) -> tuple[Any, ...]:
    if typing.get_origin(classes) in (UnionType, typing.Union):
        classes = typing.get_args(classes)
    if isinstance(classes, tuple):
        return tuple(cls for part in classes for cls in _flattened(part))
    cls = typing.get_origin(classes) or classes
    if not isinstance(cls, type) or typing.get_args(classes) or cls is Any:
        raise Unsupported(f"`{classes!r}` is not a class", "name a class, or a tuple of classes")
    return (cls,)
