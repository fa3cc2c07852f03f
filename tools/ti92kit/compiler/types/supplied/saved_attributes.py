"""Which attributes a saved object has, and which a loaded one must have, since code reads them without a check."""

from functools import partial

from ti92 import _forms
from ti92kit.compiler.types.model import UNSET, Atom
from ti92kit.compiler.types.supplied.base import supplies
from ti92kit.compiler.types.supplied.forms import Forms
from ti92kit.compiler.types.tree import Value


class SavedAttributes(Forms):
    def _needed(self, atom: Atom) -> list[str]:
        return [name for name in self.fields_of(atom) if self.is_sure_field(atom, name)]

    def _extras(self, atom: Atom) -> list[str]:
        """The attributes that such a dataclass may have beside its fields."""
        return [name for name in self.fields_of(atom) if name not in _forms.field_names(atom.cls)]

    def _may_lack(self, atom: Atom) -> list[str]:
        names = _forms.field_names(atom.cls)
        return [name for name in names if not self.is_sure_field(atom, name) and not self.member(atom, name)]

    @supplies(_forms.has_just_its_fields)
    def _has_just_its_fields(self, record: Value) -> Value:
        def agrees(one: Value, names: list[str]) -> Value:
            if not names:
                return self.constant(True)
            is_field = names[0] not in self._extras(one.type[0])
            is_right = self.has_type(self.doubtful_field(one, names[0]), lambda atom: (atom is not UNSET) == is_field)
            return self.choose(is_right, lambda: agrees(one, names[1:]), lambda: self.constant(False))

        def each(one: Value) -> Value:
            extras = self._extras(atom := one.type[0])
            is_never = any(self.is_sure_field(atom, name) for name in extras)
            return self.constant(False) if is_never else agrees(one, extras + self._may_lack(atom))

        return self.split(self.hold(record), each)

    @supplies(_forms.may_differ_from_its_fields)
    def _may_differ_from_its_fields(self, form: Value) -> Value:
        return self._about_form(form, lambda atom: bool(self._extras(atom) or self._may_lack(atom)))

    @supplies(_forms.needs_more_than_its_fields)
    def _needs_more_than_its_fields(self, form: Value) -> Value:
        return self._about_form(form, lambda atom: any(self.is_sure_field(atom, name) for name in self._extras(atom)))

    @supplies(_forms.needed_count)
    def _needed_count(self, form: Value) -> Value:
        return self._about_form(form, lambda atom: len(self._needed(atom)))

    @supplies(_forms.is_needed)
    def _is_needed(self, form: Value, field: Value) -> Value:
        return self._with_token(field, lambda own: self._about_form(form, lambda atom: own.name in self._needed(atom)))

    @supplies(_forms.take_attributes)
    def _take_attributes(self, target: Value, source: Value) -> Value:
        def each(one: Value, other: Value) -> Value:
            atom = one.type[0]
            for name in self.fields_of(atom) if other.type[0].cls is atom.cls else ():
                read = self.field if self.is_sure_field(atom, name) else self.doubtful_field
                self.set_field(one, name, read(other, name))
            return self.constant(None)

        return self.split(self.hold(target), lambda one: self.split(self.hold(source), partial(each, one)))
