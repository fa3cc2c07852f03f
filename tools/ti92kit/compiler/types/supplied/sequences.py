"""The intrinsics on lists and tuples."""

from ti92kit.compiler.stdlib import (
    functions,
    intrinsics,
    limits,
    syntax,
)
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.classes import class_of
from ti92kit.compiler.types.model import BOOL, ITEMS, Shaped, Type
from ti92kit.compiler.types.objects import heap_of
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value


class Sequences(Supplier):
    @supplies(intrinsics.length)
    def _length(self, sequence: Value) -> Value:
        return self.length(sequence)

    @supplies(len)
    def _len(self, value: Value) -> Value | None:
        members = [self.member(atom, "__len__") for atom in value.type]
        if any(m and self.inference.catalogue.is_written_by_user(m.value) for m in members):
            return self.invoke(functions.checked_size_of, value)
        if members != [self.inference.classes.lookup(class_of(atom), "__len__") for atom in value.type]:
            return self.call_method(value, "__len__")  # a container's own, past one that overrides it
        return self.length(value) if all(m and m.owner in (str, list, tuple) for m in members) else None

    @supplies(slice)
    def _slice(self, *bounds: Value) -> Value | None:
        values = [bound.value for bound in bounds if isinstance(bound, tree.Constant)]
        is_fixed = len(values) == len(bounds) == 3 and all(type(value) in (int, type(None)) for value in values)
        if not is_fixed:
            return None
        return self.constant(self.instance.sites.setdefault((self.node, *values), slice(*values)))

    @supplies(intrinsics.item)
    def _item(self, sequence: Value, position: Value) -> Value:
        return self.item(sequence, self.integer(position))

    @supplies(intrinsics.set_item)
    def _set_item(self, items: Value, position: Value, value: Value) -> Value:
        self.body.append(
            tree.Store(tree.Item(self._taking(items, value.type), self.integer(position)), value, at=self.at)
        )
        return self.constant(None)

    @supplies(intrinsics.append)
    def _append(self, items: Value, value: Value) -> Value:
        items = self._taking(items, value.type)
        self.check_memory(limits.need_room, items, self.constant(1))
        return self.effect("append", items, value)

    @supplies(intrinsics.has_room)
    def _has_room(self, items: Value, count: Value) -> Value:
        result = self.fresh((BOOL,))
        self.body.append(tree.Effect("has_room", [items, self.integer(count)], [result], at=self.at))
        return result

    @supplies(intrinsics.repeat)
    def _repeat(self, items: Value, times: Value) -> Value:
        items, times = self._taking(items, ()), self.integer(times)
        self.check_memory(limits.need_room_to_repeat, items, times)
        return self.effect("repeat", items, times)

    def _taking(self, items: Value, kind: Type) -> Value:
        """The list, which now holds items of this type too."""
        items = self.plain(items)
        items = self.narrowed(items, tuple(atom for atom in items.type if atom.cls is list) or self.misfit(items))
        self.lattice.grow(self.lattice.cell(heap_of(items), ITEMS), kind)
        return items

    @supplies(intrinsics.splice)
    def _splice(self, items: Value, start: Value, count: Value, source: Value, first: Value, size: Value) -> Value:
        numbers = [self.hold(self.integer(number)) for number in (start, count, first, size)]

        def each(one: Value) -> Value:
            one = self.vector(one)
            target = self._taking(items, self.lattice.cell(heap_of(one), ITEMS).read(self.instance))
            self.check_memory(limits.need_room, target, numbers[3])
            return self.effect("splice", target, *numbers[:2], one, *numbers[2:])

        return self.split(self.plain(source), each)

    @supplies(intrinsics.delete)
    def _delete(self, items: Value, start: Value, count: Value) -> Value:
        return self.effect("delete", self._taking(items, ()), self.integer(start), self.integer(count))

    @supplies(intrinsics.is_seen_by_callees)
    def _is_seen_by_callees(self, items: Value) -> Value:
        return self.constant(self.inference.is_seen_by_callees(heap_of(items), self.instance))

    @supplies(intrinsics.holds_integers)
    def _holds_integers(self, items: Value) -> Value:
        return self._asking("holds_integers", self._taking(items, ()))

    @supplies(intrinsics.holds_texts)
    def _holds_texts(self, items: Value) -> Value:
        return self._asking("holds_texts", self._taking(items, ()))

    @supplies(intrinsics.sort_numbers)
    def _sort_numbers(self, items: Value, reverse: Value) -> Value:
        return self._asking("sort_numbers", self._taking(items, ()), self.truth(reverse))

    def _asking(self, name: str, *args: Value) -> Value:
        """An effect whose answer depends on a list's final type, which is not known yet."""
        answer = self.fresh((BOOL,))
        self.body.append(tree.Effect(name, list(args), [answer], at=self.at))
        return answer

    @supplies(intrinsics.freeze)
    def _freeze(self, items: Value) -> Value:
        """The two types share one object, so their items must keep one layout."""
        atom = self.site(tuple)
        ours, theirs = (self.lattice.cell(each, ITEMS) for each in (atom, heap_of(items)))
        self.lattice.grow(ours, theirs.read(self.instance))
        self._taking(items, self.lattice.cell(atom, ITEMS).read(self.instance))
        return tree.Operation((atom.root,), "freeze", [items])

    @supplies(intrinsics.has_shape)
    def _has_shape(self, value: Value) -> Value:
        return self.has_type(value, lambda atom: isinstance(atom, Shaped) or hasattr(atom.cls, "_fields"))

    @supplies(syntax.offer)
    def _offer(self, items: Value, value: Value, beats: Value) -> Value:
        """Numbers, or strings, compare without fail or effect. They may as well all be compared at the end."""
        kind = self.lattice.cell(heap_of(self._taking(items, value.type)), ITEMS).read(self.instance)
        classes = {atom.cls for atom in kind}
        if classes <= {int, bool, float} or classes == {str}:
            return self._append(items, value)
        return self.invoke(syntax.keep_better, items, value, beats)
