"""What looks at an object's fields as a whole: attributes whose names are known only at run time, and copies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from types import FunctionType

from ti92kit.compiler.stdlib import arguments, failures, intrinsics, syntax
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.classes import class_of, is_library_class, programs_field, python_class
from ti92kit.compiler.types.flow import NO_VALUE, Unsupported
from ti92kit.compiler.types.model import ITEMS, UNSET, Atom, Heap, Static
from ti92kit.compiler.types.objects import heap_of, type_name
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value

_NAME_THEM = "name the fields one by one, or use a dataclass and `asdict`"


class Reflection(Supplier):
    @supplies(hasattr)
    def _hasattr(self, owner: Value, name: Value) -> Value:
        def has(whole: Value, text: str) -> Value:
            if any(self._runs_code(atom, text) for atom in whole.type):
                return self.invoke(syntax.is_readable, self.constant(self._reader_of(text)), whole)
            return self.has_attribute(whole, text)

        return self._by_name(owner, name, has, lambda _: self.constant(False))

    def _runs_code(self, atom: Atom, name: str) -> bool:
        """Whether reading the attribute may run the program's own code, which may raise AttributeError."""
        if self.is_library or isinstance(atom, Static):
            return False
        is_cached = isinstance(getattr(self.member(atom, name), "value", None), cached_property)
        return bool(is_cached or self.own_getter(atom, name) or self.member(atom, "__getattr__"))

    def _reader_of(self, name: str) -> core.Definition:
        """A function that reads the attribute as the program's own code would."""
        if (key := (self.at, name)) not in self.inference.tokens:
            owner = core.Parameter("owner", core.Variable("owner"), core.Passing.POSITIONAL)
            read = core.Attribute(core.Name(owner.variable, at=self.at), name, at=self.at)
            self.inference.tokens[key] = core.Definition("getattr", self.at, [owner], [core.Return(read, at=self.at)])
        made: core.Definition = self.inference.tokens[key]
        return made

    @supplies(getattr)
    def _getattr(self, owner: Value, name: Value, default: Value | None = None) -> Value:
        if default is None:
            return self._by_name(
                owner, name, self.attribute, lambda one: self.invoke(failures.no_attribute, self._label(one), name)
            )
        fallback = self.hold(default)

        def get(whole: Value, text: str) -> Value:
            def each(one: Value) -> Value:
                if self._runs_code(one.type[0], text):
                    return self.invoke(syntax.read_or, self.constant(self._reader_of(text)), one, fallback)
                return self.choose(self.has_attribute(one, text), lambda: self.attribute(one, text), lambda: fallback)

            return self.split(self.hold(whole), each)

        return self._by_name(owner, name, get, lambda _: fallback)

    @supplies(setattr)
    def _setattr(self, owner: Value, name: Value, value: Value) -> Value:
        held = self.hold(value)

        def put(one: Value, text: str) -> Value:
            self.set_attribute(one, text, held)
            return self.constant(None)

        def refuse(one: Value) -> Value:
            return self.invoke(arguments.cannot, self.constant("make an attribute that the program does not name"))

        return self._by_name(owner, name, put, refuse, with_methods=False)

    @supplies(intrinsics.set_plainly)
    def _set_plainly(self, owner: Value, name: Value, value: Value) -> Value:
        """The library's code may assign what is frozen."""
        with self._acting_as(is_library=True):
            return self._setattr(owner, name, value)

    @contextmanager
    def _acting_as(self, is_library: bool) -> Iterator[None]:
        was_library, self.is_library = self.is_library, is_library
        try:
            yield
        finally:
            self.is_library = was_library

    @supplies(syntax.copy_of_fields)
    def _copy_of_fields(self, owner: Value) -> Value:
        def each(one: Value) -> Value:
            atom, classes = one.type[0], self.inference.classes
            order = classes.order_of_fields(atom.cls) if isinstance(atom, Heap) else None
            if order is None:
                raise Unsupported(f"`vars` and `__dict__` cannot be compiled for a {type_name(atom)}", _NAME_THEM)
            for name in (name for name in self.fields_of(atom) if name not in order):
                is_set = self.has_type(self.doubtful_field(one, name), lambda found: found is not UNSET)
                self.check(is_set, arguments.cannot, self.constant("list fields that `__init__` does not always set"))
            names = self.new_vector(list, [*map(self.constant, order)], (atom.cls, "names"))
            values = self.new_vector(list, [self.field(one, name) for name in order], (atom.cls, "values"))
            return self.invoke(syntax.dict_of, names, values)

        return self.split(self.hold(owner), each)

    def _label(self, owner: Value) -> Value:
        atom = owner.type[0]
        is_class = isinstance(atom, Static) and isinstance(atom.value, type)
        return self.constant(
            f"type object '{self.literal(owner).__name__}'" if is_class else f"'{type_name(atom)}' object"
        )

    def _by_name(
        self,
        owner: Value,
        name: Value,
        use: Callable[[Value, str], Value],
        otherwise: Callable[[Value], Value],
        with_methods: bool = True,
    ) -> Value:
        """Compare the name with each that such an object can have."""
        if not any(issubclass(python_class(atom), str) for atom in name.type):
            self.fail(failures.wrong_type, "attribute name must be string, not '", type_name(name.type[0]), "'")
        if isinstance(name, tree.Constant):
            return use(owner, name.value)
        held = self.hold(name)

        def search(one: Value, names: list[str]) -> Value:
            if not names:
                self.invoke(failures.check_plain_name, held)
                return otherwise(one)
            is_this = self.truth(self.operate("eq", [held, self.constant(names[0])]))
            return self.choose(is_this, lambda: use(one, names[0]), lambda: search(one, names[1:]))

        return self.split(self.hold(owner), lambda one: search(one, self._names_of(one.type[0], with_methods)))

    def _names_of(self, atom: Atom, with_methods: bool) -> list[str]:
        classes = self.inference.classes
        cls = atom.value if isinstance(atom, Static) and isinstance(atom.value, type) else class_of(atom)
        if atom.cls is type(None):
            return []
        if not classes.is_programs(cls):
            hint = "write it as a literal, or keep the choices in a dict"
            raise Unsupported(f"this name must be known when the program is built, for a {type_name(atom)}", hint)
        if hasattr(cls, "__getattr__") and not isinstance(atom, Static):
            raise Unsupported("this name must be a literal, for a class that has `__getattr__`", "call that method")
        names = [name for name in dir(cls) if with_methods or not callable(getattr(cls, name, None))]
        names += [*getattr(cls, "__members__", ()), *self.fields_of(atom)]
        names += [name for name in self.inference.class_variables(self.instance) if self.assigned_slots(atom, name)]
        if not with_methods and isinstance(atom, Heap):  # a field that the program reads, and only `setattr` gives
            written = self.inference.catalogue.facts.attribute_names
            names += [name for name in list(atom.root.fields) if name in written and not hasattr(cls, name)]
        return sorted({name for name in names if not name.startswith("__")})

    @supplies(intrinsics.is_any_assigned)
    def _is_any_assigned(self, classes: Value) -> Value:
        assert isinstance(classes, tree.Constant)
        slots = (
            self.inference.slot(cls, name)
            for name in self.inference.class_variables(self.instance)
            for cls in classes.value
        )
        return self.constant(any(slot.is_assigned for slot in slots))

    @supplies(intrinsics.is_hashable)
    def _is_hashable(self, value: Value) -> Value:
        return self.has_type(value, lambda atom: python_class(atom).__hash__ is not None)

    @supplies(intrinsics.blank)
    def _blank_object(self, cls: Value) -> Value:
        def each(one: Value) -> Value:
            if not isinstance(one.type[0], Static) or not isinstance(made := one.type[0].value, type):
                self.fail(
                    failures.wrong_type, "object.__new__(X): X is not a type object (", type_name(one.type[0]), ")"
                )
            bases = (base for base in made.__mro__[:-1] if base.__module__ not in ("abc", "typing"))
            is_crossing = self.is_library and issubclass(made, BaseException)
            if made is object or not (is_crossing or all(map(self.inference.classes.is_compiled, bases))):
                raise Unsupported(
                    f"`__new__` cannot be compiled for `{made.__name__}`", "use `__init__`, or a function"
                )
            return self.new_record(self.inference.constants.atom_for(made), {})

        return self.split(cls, each)

    @supplies(intrinsics.has_own)
    def _has_own_attribute(self, owner: Value, name: Value) -> Value:
        def each(one: Value) -> Value:
            atom, text = one.type[0], self.literal(name)
            if isinstance(atom, Static):
                slot = self.inference.slot(atom.value if isinstance(atom.value, type) else vars(atom.value), text)
                held = self.read_slot(slot, lambda: NO_VALUE)
            else:
                held = self.doubtful_field(one, text) if isinstance(atom, Heap) else NO_VALUE
            return self.has_type(held, lambda found: found is not UNSET)

        return self.split(self.hold(owner), each)

    @supplies(intrinsics.is_object)
    def _is_object(self, value: Value) -> Value:
        return self.has_type(value, lambda atom: isinstance(atom, Heap) and isinstance(atom.cls, type))

    @supplies(intrinsics.clone)
    def _clone(self, value: Value) -> Value:
        def each(one: Value) -> Value:
            made = self.fresh(one.type)
            self.body.append(tree.New(made, at=self.at))
            if heap_of(one).is_vector:
                zero = self.constant(0)
                self.lattice.cell(heap_of(one), ITEMS)
                self.effect("splice", made, zero, zero, one, zero, self.length(one))
            else:
                self.for_each_field(one, lambda name: self.set_field(made, name, self.field(one, name)))
            return made

        return self.split(self.hold(value), each)

    @supplies(intrinsics.change_fields)
    def _change_fields(self, value: Value, function: Value, extra: Value) -> Value:
        def each(one: Value) -> Value:
            self.for_each_field(
                one, lambda name: self.set_field(one, name, self.call(function, [self.field(one, name), extra], {}))
            )
            return self.constant(None)

        return self.split(self.hold(value), each)

    @supplies(intrinsics.copy_own_fields)
    def _copy_own_fields(self, source: Value, target: Value, function: Value, extra: Value) -> Value:
        def each(one: Value) -> Value:
            def copy(name: str) -> None:
                if programs_field(one.type[0].cls, name) == name:
                    self.set_field(held, name, self.call(function, [self.field(one, name), extra], {}))

            self.for_each_field(one, copy)
            return self.constant(None)

        held = self.hold(target)
        return self.split(self.hold(source), each)

    @supplies(intrinsics.copy_attributes)
    def _copy_attributes(self, source: Value, target: Value) -> Value:
        def each(one: Value) -> Value:
            def copy(name: str) -> Value:
                self.set_attribute(held, name, self.attribute(one, name))
                return self.constant(None)

            for name in self._given_names(one.type[0]):
                with self._acting_as(is_library=False):  # to which a private name is the library's own
                    self.choose(self.has_attribute(one, name), partial(copy, name), lambda: self.constant(None))
            return self.constant(None)

        held = self.hold(target)
        return self.split(self.hold(source), each)

    def _given_names(self, atom: Atom) -> list[str]:
        """Of the attributes that the program may have given a function or an object of its own."""
        is_ours = is_library_class(atom.cls)
        names = [name for name in self.fields_of(atom) if not (is_ours and self.is_sure_field(atom, name))]
        if isinstance(atom, Static) and isinstance(atom.value, FunctionType):
            written = {*filter(None, self.inference.catalogue.facts.assigned_on_others)} - {*dir(FunctionType)}
            names = sorted({*vars(atom.value), *(name for name in written if self.assigned_slots(atom, name))})
        return [name for name in names if name.isidentifier() and not name.startswith("__")]

    @supplies(intrinsics.retyped)
    def _retyped(self, value: Value, model: Value) -> Value:
        def each(one: Value) -> Value:
            return self.copy(tree.Operation(one.type, "freeze", [value]))

        return self.split(model, each)
