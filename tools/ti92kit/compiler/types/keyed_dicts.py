"""A dict that is only used with literal keys is a record, with a field and a type for each key.

    hero = {"name": "Ann", "hp": 9}        hero = record(name="Ann", hp=9)
    hero["hp"] -= 1                 =>     hero.hp -= 1

Every display with such keys starts so. Any other use, such as a loop or a key in a variable, goes to the library's
`Dict`, whose code asks for its own fields. The type then has those, as it does on meeting an ordinary dict, and
whatever took it for a record is walked again.
"""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

from ti92kit.compiler.stdlib import syntax
from ti92kit.compiler.stdlib.dicts import Dict, with_distinct_keys
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.calls import Arguments, Named
from ti92kit.compiler.types.model import KEYS, NAMES, UNSET, Atom, Heap, Static, is_key_field, key_field
from ti92kit.compiler.types.objects import heap_of
from ti92kit.compiler.types.supplied import Supplied
from ti92kit.compiler.types.supplied.base import supplies
from ti92kit.compiler.types.tree import Value


def _literal(key: object) -> str | None:
    return key.value if isinstance(key, tree.Constant) and type(key.value) is str else None


def _started_as_record(atom: Atom) -> bool:
    return isinstance(atom, Heap) and KEYS in atom.root.fields


class KeyedDicts(Supplied):
    def _is_record(self, atom: Atom) -> bool:
        if not (isinstance(atom, Heap) and _started_as_record(atom) and atom.has_only_keys):
            return False
        self.lattice.cell(atom, NAMES).read(self.instance)
        return True

    @supplies(syntax.dict_with_keys)
    def _dict_with_keys(self, keys: Value, *values: Value) -> Value:
        atom, names = self.site(Dict), self.literal(keys)
        self.lattice.grow(self.lattice.cell(atom, KEYS), (self.inference.constants.key_set(names),))
        if self._is_record(atom):
            return self.new_record(atom, dict(zip(map(key_field, names), values, strict=True)))
        lists = self.new_vector(list, [*map(self.constant, names)], "keys"), self.new_vector(list, values, "values")
        made = self.invoke(with_distinct_keys, *lists)
        self.lattice.join((atom,), made.type)
        return made

    def _look_up(
        self, record: Value, key: str, if_found: Callable[[Value], Value], if_not: Callable[[], Value]
    ) -> Value:
        origins = self.lattice.cell(heap_of(record), KEYS).read(self.instance)
        if all(isinstance(origin, Static) and key in origin.value for origin in origins):
            return if_found(self.field(record, key_field(key)))
        return self.split(
            self.doubtful_field(record, key_field(key)),
            lambda one: if_not() if one.type == (UNSET,) else if_found(one),
            lambda atom: atom is UNSET,
        )

    def _subscript(self, name: str, owner: Value, args: list[Value]) -> Value:
        key = _literal(args[0])
        if key is None or name == "delitem" or not self._is_record(owner.type[0]):
            return super()._subscript(name, owner, args)
        if name == "getitem":
            return self._look_up(owner, key, lambda found: found, partial(self.invoke, syntax.missing_key, args[0]))
        self.set_field(owner, key_field(key), args[1])
        return self.constant(None)

    def _contains(self, container: Value, sought: Value) -> Value:
        key = _literal(sought)
        if key is None or not self._is_record(container.type[0]):
            return super()._contains(container, sought)
        return self._look_up(container, key, lambda _: self.constant(True), lambda: self.constant(False))

    def call_method(self, owner: Value, name: str, args: Arguments = (), keywords: Named | None = None) -> Value:
        usual = partial(super().call_method, name=name, args=args, keywords=keywords)
        key = _literal(args[0]) if name == "get" and len(args) in (1, 2) and not keywords else None
        if key is None or not isinstance(args[-1], Value) or not any(map(self._is_record, owner.type)):
            return usual(owner)
        default = self.hold(args[-1]) if len(args) == 2 else self.constant(None)

        def each(one: Value) -> Value:
            if not self._is_record(one.type[0]):
                return usual(one)
            return self._look_up(one, key, lambda found: found, lambda: default)

        return self.split(owner, each)

    def settled_truth(self, atom: Atom) -> bool | None:
        return True if self._is_record(atom) else super().settled_truth(atom)

    def has_field(self, atom: Atom, name: str) -> bool:
        if _started_as_record(atom) and (name == "get" or is_key_field(name)):
            return False
        return super().has_field(atom, name)

    def fields_of(self, atom: Atom) -> list[str]:
        if isinstance(atom, Heap) and _started_as_record(atom):
            self.lattice.cell(atom, "_keys")  # all of it is wanted, as an ordinary dict
        return super().fields_of(atom)

    def _lacks(self, atom: Atom, name: str) -> NoReturn:
        if self.is_library and _started_as_record(atom) and name.startswith("_"):
            self.inference.constants.fill_dicts()
            self.unreachable()  # until it is made again, as an ordinary dict
        super()._lacks(atom, name)
