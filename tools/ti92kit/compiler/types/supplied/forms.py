"""The compiler's own versions of `ti92._forms`, with which `store` takes values apart and makes them again.

A place, a form and a field are objects of the build that take no storage. So each function that is given one is
compiled for it, and the code that reads a save follows the types that the program keeps in it.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, Final

from ti92 import _blanks, _forms
from ti92kit.compiler.stdlib import longs, saves
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.classes import HOLDERS, holders_of, python_class
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import BOOL, ITEMS, NAMES, UNSET, Atom, Cell, Heap, Shaped, Type, vague, without
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value

_WITHOUT_MARKS: Final = ("int", "bool", "numbered member", "str", "tuple", "list", "record")  # in order of preference


@dataclass(frozen=True)
class _Place:
    type: Type


@dataclass(frozen=True)
class _Form:
    atom: Atom
    namesakes: tuple[Atom, ...] = ()  # which a save does not tell from it, as a bounded list from a list


@dataclass(frozen=True)
class _Field:
    name: str


class Forms(Supplier):
    def _token(self, token: Hashable) -> Value:
        return self.constant(self.inference.tokens.setdefault(token, token))

    def _with_token(self, value: Value, then: Callable[[Any], Value]) -> Value:
        return self.split(value, lambda one: then(self.literal(one)))

    def _about_form(self, form: Value, answer: Callable[[Atom], object]) -> Value:
        return self._with_token(form, lambda token: self.constant(answer(token.atom)))

    def _invoke_for(self, case: Hashable, function: object, *args: Value) -> Value:
        """As a call of its own, though many stand at one node."""
        outer, self.node = self.node, (self.node, case)
        try:
            return self.invoke(function, *args)
        finally:
            self.node = outer

    def _read(self, cell: Cell) -> Type:
        return vague(without(cell.read(self.instance), UNSET))

    @supplies(_blanks.has_heap)
    def _has_heap(self, value: Value) -> Value:
        for cls in map(python_class, value.type):
            if not _forms.can_be_filled(cls):
                raise Unsupported(*_forms.NOT_FILLABLE.format(cls.__name__).split(": "))
        return self.constant(True)

    @supplies(_forms.known)
    def _known(self, function: Value, thing: Value) -> Value:
        def each(token: Any) -> Value:
            return self.constant(self.literal(function)(python_class(token.atom) if type(token) is _Form else token))

        return self._with_token(thing, each)

    @supplies(_forms.name_of)
    def _name_of(self, field: Value) -> Value:
        return self._with_token(field, lambda token: self.constant(token.name))

    @supplies(_forms.by_sort)
    def _by_sort(self, actions: Value, value: Value, *rest: Value) -> Value:
        def each(one: Value) -> Value:
            cls = python_class(one.type[0])
            if (sort := _forms.sort_of(cls)) is None:
                raise Unsupported(f"store cannot save a {cls.__name__}", f"it takes {_forms.SAVED_KINDS}")
            return self._invoke_for(cls, self.literal(actions)[sort], one, *rest)

        return self.split(value, each)

    def _act_on(self, name: str, action: Value, rest: tuple[Value, ...]) -> None:
        self._invoke_for(name, self.literal(action), self._token(_Field(name)), *rest)

    @supplies(_forms.each_field)
    def _each_field(self, owner: Value, action: Value, *rest: Value) -> Value:
        def each(one: Value) -> Value:
            for name in _forms.field_names(one.type[0].cls):
                self._act_on(name, action, rest)
            return self.constant(None)

        return self.split(self.hold(owner), each)

    @supplies(_forms.each_attribute)
    def _each_attribute(self, owner: Value, action: Value, *rest: Value) -> Value:
        def each(one: Value) -> Value:
            self.for_each_field(one, lambda name: self._act_on(name, action, rest))
            return self.constant(None)

        return self.split(self.hold(owner), each)

    def _hashing_classes(self, kind: Type, seen: set[Atom]) -> Iterator[type]:
        """The program's, whose methods may run when a value of the type is hashed."""
        for atom in (atom for atom in kind if atom not in seen):
            seen.add(atom)
            cls = python_class(atom)
            if isinstance(atom, Shaped):
                yield from (each for item in atom.items for each in self._hashing_classes(item, seen))
            elif isinstance(atom, Heap) and _is_hashed_by_contents(cls):
                yield from [cls] * self.inference.classes.is_programs(cls)
                for name in [ITEMS] if atom.is_vector else self.fields_of(atom):
                    yield from self._hashing_classes(self._read(self.lattice.cell(atom, name)), seen)
            if isinstance(atom, Heap) and cls is frozenset:
                yield from self._hashing_classes(self._held_in(_Form(atom), "items"), seen)

    @supplies(_forms.has_keys_that_run_code)
    def _has_keys_that_run_code(self, form: Value) -> Value:
        return self._about_form(
            form, lambda atom: any(self._hashing_classes(self._held_in(_Form(atom), "items"), set()))
        )

    @supplies(_forms.plain_tuple)
    def _plain_tuple(self, value: Value) -> Value:
        return self.plain(value)

    @supplies(_forms.with_digit)
    def _with_digit(self, form: Value, number: Value, digit: Value) -> Value:
        def each(token: _Form) -> Value:
            if token.atom.cls is longs.Long:
                return self.invoke(longs.product_and_sum, number, self.constant(10), digit)
            return self.operate("add", [self.operate("mul", [number, self.constant(10)]), digit])

        return self._with_token(form, each)

    @supplies(_forms.with_field)
    def _with_field(self, owner: Value, name: Value, action: Value, *rest: Value) -> Value:
        def each(one: Value) -> Value:
            cases = [(text, (self.literal(action), self._token(_Field(text)))) for text in self.fields_of(one.type[0])]
            return self._case_named(name, cases, rest)

        return self.split(owner, each)

    def _case_named(
        self, name: Value, cases: list[tuple[str, tuple[Any, Value]]], rest: tuple[Value, ...], has_usual: bool = False
    ) -> Value:
        """With `has_usual`, an empty name stands for the last."""
        if not cases:
            return self.invoke(saves.foreign_save, name)
        (text, (action, token)), *others = cases
        name, act = self.hold(name), partial(self._invoke_for, text, action, token, *rest)
        if not others:
            self.invoke(saves.expect_name, name, self.constant(text), self.constant(has_usual))
            return act()
        is_this = tree.Operation((BOOL,), "eq", [name, self.constant(text)])
        return self.choose(is_this, act, lambda: self._case_named(name, others, rest, has_usual))

    @supplies(_forms.set_field)
    def _set_field(self, owner: Value, field: Value, value: Value) -> Value:
        def each(token: _Field) -> Value:
            self.set_attribute(owner, token.name, value)
            return self.constant(None)

        return self._with_token(field, each)

    @supplies(_forms.relate)
    def _relate(self, value: Value) -> Value:
        self.lattice.grow(self.inference.saved, value.type)
        return self.constant(None)

    @supplies(_forms.form_of)
    def _form_of(self, value: Value) -> Value:
        return self.split(value, lambda one: self._token(_Form(one.type[0])))

    def _held_in(self, token: _Form, part: str) -> Type:
        cells = []
        for container in (token.atom, *token.namesakes):
            assert isinstance(container, Heap)
            for name in () if container.is_vector else HOLDERS[part]:
                self.lattice.cell(container, name).read(self.instance)
            cells += [self.lattice.cell(holder, ITEMS) for holder in holders_of(container, part)]
        self.inference.loaded_cells.update(dict.fromkeys(cells))
        return self.lattice.join_all(map(self._read, cells))

    @supplies(_forms.place_of)
    def _place_of(self, form: Value, part: Value) -> Value:
        def each(token: _Form, which: Any) -> Value:
            atom = token.atom
            assert isinstance(atom, Heap)
            if isinstance(which, _Field):
                cells = [self.lattice.cell(atom, which.name)]
                if which.name in getattr(atom.cls, "__dataclass_fields__", ()):  # which may be saved from its class
                    holders = (base for base in atom.cls.__mro__ if self.inference.classes.is_programs(base))
                    is_left_out = not self.is_sure_field(atom, which.name) and self.member(atom, which.name)
                    cells += [self.inference.slot(base, which.name).cell for base in holders if is_left_out]
                return self._token(_Place(self.lattice.join_all(map(self._read, cells))))
            kind = self._held_in(token, which)
            if python_class(atom) is frozenset:  # it cannot wait until the items that it hashes have their attributes
                for cls in self._hashing_classes(kind, set()):
                    self.inference.classes.note_fields(cls, ())
            return self._token(_Place(kind))

        return self._with_token(form, lambda token: self._with_token(part, lambda which: each(token, which)))

    @supplies(_forms.by_form)
    def _by_form(self, actions: Value, place: Value, name: Value, *rest: Value) -> Value:
        def each(token: _Place) -> Value:
            forms = {_forms.saved_name(python_class(atom)): _Form(atom) for atom in token.type}
            if lists := [atom for atom in token.type if _forms.sort_of(python_class(atom)) == "list"]:
                forms["list"] = _Form(lists[0], tuple(lists[1:]))
            if large := [atom for atom in token.type if atom.cls is longs.Long]:
                forms["int"] = _Form(large[0])
            sorts = {text: sort for text, form in forms.items() if (sort := _forms.sort_of(python_class(form.atom)))}
            usual = next((text for sort in _WITHOUT_MARKS for text in sorts if sorts[text] == sort), None)
            ordered = sorted(sorts, key=lambda text: text == usual)
            cases = [(text, (self.literal(actions)[sorts[text]], self._token(forms[text]))) for text in ordered]
            return self._case_named(name, cases, rest, has_usual=usual is not None)

        return self._with_token(place, each)

    @supplies(_forms.class_of)
    def _class_of(self, form: Value) -> Value:
        return self._with_token(form, lambda token: self.constant(python_class(token.atom)))

    @supplies(_forms.blank)
    def _blank(self, form: Value) -> Value:
        return self._with_token(form, lambda token: self.new_record(token.atom.root, {}))

    @supplies(_forms.length_of)
    def _length_of(self, form: Value) -> Value:
        def each(token: _Form) -> Value:
            is_vector = isinstance(token.atom, Heap) and token.atom.is_vector
            return self.constant(-1 if is_vector else len(self._parts_of(token)))

        return self._with_token(form, each)

    def _parts_of(self, token: _Form) -> list[Type]:
        atom = token.atom
        if isinstance(atom, Shaped):
            return list(map(vague, atom.items))
        assert isinstance(atom, Heap)
        return [self._read(self.lattice.cell(atom, name)) for name in atom.cls._fields]

    @supplies(_forms.of_parts)
    def _of_parts(self, form: Value, action: Value, *rest: Value) -> Value:
        def each(token: _Form) -> Value:
            places = [self._token(_Place(kind)) for kind in self._parts_of(token)]
            parts = [self._invoke_for(n, self.literal(action), place, *rest) for n, place in enumerate(places)]
            return self.pack(parts) if token.atom.cls is tuple else self.invoke(token.atom.cls, *parts)

        return self._with_token(form, each)

    @supplies(_forms.shelf_for)
    def _shelf_for(self, form: Value, _: Value) -> Value:
        def each(token: _Form) -> Value:
            assert isinstance(token.atom, Heap)
            self.lattice.cell(token.atom, NAMES).read(self.instance)
            return self.constant(self.inference.tokens.setdefault(token.atom.root, []))

        return self._with_token(form, each)


def _is_hashed_by_contents(cls: Any) -> bool:
    is_by_identity = cls.__hash__ is object.__hash__ and cls.__eq__ is object.__eq__
    return cls.__hash__ is not None and not is_by_identity and not issubclass(cls, Enum)
