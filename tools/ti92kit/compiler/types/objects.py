"""Making tuples, lists and records, and reading and writing their parts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, NoReturn

from ti92kit.compiler import stdlib
from ti92kit.compiler.stdlib import arguments, failures, iteration, limits, longs, syntax
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.classes import PLAIN_BASES, VALUE, is_library_class, programs_field, python_class
from ti92kit.compiler.types.constants import fits_shape
from ti92kit.compiler.types.flow import Flow, Unsupported
from ti92kit.compiler.types.generated import is_named_tuple
from ti92kit.compiler.types.model import INT, ITEMS, UNSET, Atom, Bound, Heap, Shaped, depth, without
from ti92kit.compiler.types.tree import Value

_DEEPEST_VALUE: Final = 12  # of the library's value classes, such as a slice whose start is a slice
# The library's modules whose objects stay sound when an allocation raises.
_RECOVERING: Final = frozenset(
    {"lists", "sequences", "syntax", "strings", "byte_strings", "byte_text", "tables", "dicts", "sets"}
)


def has_plain_base(atom: Atom) -> bool:
    """Whether it is an object of the program's class that derives from a number, a string, a list or a tuple."""
    cls = atom.cls
    is_class = isinstance(atom, Heap) and isinstance(cls, type) and not atom.is_vector and not is_library_class(cls)
    return is_class and (issubclass(cls, PLAIN_BASES) or is_named_tuple(cls))


def is_built_in_method(atom: Atom) -> bool:
    """Whether it is a bound method of `str`, `list` or their like."""
    home = getattr(atom.cls.function.value, "__module__", None) if isinstance(atom.cls, Bound) else None
    return bool(home and home.rpartition(".")[0] == stdlib.__name__)


def _iterator_name(generator: tree.Instance) -> str:
    """Of one that stands for a built-in iterator. Many only relay a cursor, whose class then tells."""
    name = generator.definition.name
    if name == iteration.relay.__name__:
        name = next((getattr(atom.cls, "__name__", "") for atom in generator.parameters[0].type), "")
    return iteration.NAMES.get(name, "iterator")


def type_name(atom: Atom) -> str:
    if isinstance(atom.cls, tree.Instance) and atom.cls.definition.is_library:
        return _iterator_name(atom.cls)
    return "builtin_function_or_method" if is_built_in_method(atom) else python_class(atom).__name__


def heap_of(value: Value) -> Heap:
    """Any of its atoms, which share their cells."""
    atom = value.type[0]
    assert isinstance(atom, Heap), value
    return atom.root


def shape_of(value: Value) -> Shaped | None:
    atom = value.type[0]
    return atom if len(value.type) == 1 and isinstance(atom, Shaped) else None


class Objects(Flow):
    def pack(self, items: Sequence[Value], cls: Any = tuple) -> Value:
        kinds = tuple(item.type for item in items)
        if cls is tuple and not fits_shape(kinds):
            classes = tuple(item.value for item in items if isinstance(item, tree.Constant))
            if len(classes) == len(items) and all(isinstance(each, type) for each in classes):  # for `isinstance`
                return self.constant(self.inference.tokens.setdefault((tuple, *classes), classes))
            return self.new_vector(tuple, items)
        if cls is not tuple and max(map(depth, kinds), default=0) >= _DEEPEST_VALUE:
            raise Unsupported("these values are nested in each other without end", "keep them in a list")
        return tree.Pack((Shaped(cls, kinds),), list(items))

    def parts(self, value: Value) -> list[Value]:
        """Of a value that has a shape."""
        shape = shape_of(value)
        assert shape
        if isinstance(value, tree.Pack):
            return value.items
        if isinstance(value, tree.Constant):
            return [self.constant(item) for item in self.inference.constants.contents(value.value).items]
        held = self.hold(value)
        return [self.known(tree.Part(kind, held, index)) for index, kind in enumerate(shape.items)]

    def check_memory(self, check: object, *args: Value) -> None:
        """Raise MemoryError before an allocation that would fail, if the program can catch that."""
        if self.inference.catalogue.facts.catches(MemoryError) and not self.inference.is_basic:
            if not self.is_library or Path(self.instance.definition.at.file).stem in _RECOVERING:
                self.invoke(check, *args)

    def new_vector(self, cls: type, items: Sequence[Value], purpose: object = None) -> Value:
        self.check_memory(limits.need_room, self.constant(None), self.constant(2 * len(items)))
        atom = self.site(cls, purpose)
        for item in items:
            self.lattice.grow(self.lattice.cell(atom, ITEMS), item.type)
        result = self.fresh((atom.root,))
        self.body.append(tree.New(result, items=list(items), at=self.at))
        return result

    def new_record(self, atom: Heap, fields: Mapping[str, Value]) -> Value:
        self.check_memory(limits.need_room, self.constant(None), self.constant(0))
        for name, value in fields.items():
            self.lattice.grow(self.lattice.cell(atom, name), value.type)
        result = self.fresh((atom.root,))
        self.body.append(tree.New(result, fields=dict(fields), at=self.at))
        return result

    def field_for(self, atom: Atom, name: str) -> str:
        """Of an attribute that the present code names."""
        return name if self.is_library else programs_field(atom.cls, name)

    def field(self, owner: Value, name: str) -> Value:
        """A field that is known to be set."""
        value = self.load(self.lattice.cell(heap_of(owner), name), tree.Field(owner, name))
        return self.narrowed(value, without(value.type, UNSET) or self.unreachable())

    def set_field(self, owner: Value, name: str, value: Value) -> None:
        self.lattice.grow(self.lattice.cell(heap_of(owner), name), value.type)
        self.body.append(tree.Store(tree.Field(owner, name), value, at=self.at))

    def plain(self, value: Value) -> Value:
        """The number, string, list or tuple that an object of a derived class is. Any other value as it stands."""
        if not any(map(has_plain_base, value.type)):
            return value

        def each(one: Value) -> Value:
            cls: Any = one.type[0].cls
            if not has_plain_base(one.type[0]):
                return one
            held = self.hold(one)
            return (
                self.pack([self.field(held, name) for name in cls._fields])
                if is_named_tuple(cls)
                else self.field(held, VALUE)
            )

        return self.split(value, each, lambda atom: atom if has_plain_base(atom) else None)

    def plain_items(self, value: Value) -> Value:
        """As `plain`, for what is to be iterated. A derived class may have its own way."""
        members = (self.inference.classes.lookup(atom.cls, "__iter__") for atom in value.type if has_plain_base(atom))
        is_number = any(issubclass(python_class(atom), int | float) for atom in value.type)
        return value if is_number or any(member and not member.is_lacking for member in members) else self.plain(value)

    def integer(self, value: Value) -> Value:
        """An int, from anything that Python takes as an index."""
        if value.type == (INT,):
            return value
        if isinstance(value, tree.Constant) and isinstance(value.value, int) and value.type[0].cls is not longs.Long:
            return self.constant(int(value.value))

        def each(one: Value) -> Value:
            if one.type[0].cls is bool:
                return tree.Operation((INT,), "from_bool", [one])
            if has_plain_base(one.type[0]) and issubclass(one.type[0].cls, int):
                return self.integer(self.plain(one))
            return one if one.type == (INT,) else self.invoke(arguments.as_index, one)

        return self.split(value, each)

    def misfit(self, value: Value) -> NoReturn:
        """A function of the library was given what it has no use for."""
        self.fail(failures.wrong_type, "'", type_name(value.type[0]), "' object cannot be used here")

    def length(self, sequence: Value) -> Value:
        def each(one: Value) -> Value:
            if shape := shape_of(one):
                return self.constant(len(shape.items))
            if isinstance(one, tree.Constant) and isinstance(one.value, str | tuple):
                return self.constant(len(one.value))
            if one.type[0].cls is str:
                return tree.Operation((INT,), "text_length", [one])
            if one.type[0].cls not in (list, tuple):
                self.misfit(one)
            result = self.fresh((INT,))
            self.body.append(tree.Effect("length", [one], [result], at=self.at))
            return result

        return self.split(self.plain(sequence), each)

    def item(self, sequence: Value, position: Value) -> Value:
        """The position is known to lie within it."""

        def each(one: Value) -> Value:
            if one.type[0].cls not in (list, tuple):
                self.misfit(one)
            if not shape_of(one):
                return self.load(self.lattice.cell(heap_of(one), ITEMS), tree.Item(one, position))
            parts = self.parts(one) or self.unreachable()
            if isinstance(position, tree.Constant):
                return parts[int(position.value)] if 0 <= position.value < len(parts) else self.unreachable()
            kind = self.lattice.join_all(part.type for part in parts)
            return self.known(
                self.copy(tree.Operation(kind, "pick", [position, *(tree.Cast(kind, part) for part in parts)]))
            )

        position = self.hold(position)
        return self.split(self.plain(sequence), each)

    def vector(self, sequence: Value) -> Value:
        """A list or tuple of one atom, on the heap."""
        shape = shape_of(sequence)
        return self.copy(tree.Cast((self.lattice.vector_for([shape]),), sequence)) if shape else sequence

    def unpack(self, value: Value, count: int, star: int | None) -> list[Value]:
        """The values for `count` targets, of which the one at `star` takes a list of the rest."""
        needed = count - (star is not None)
        after = count - 1 - (star or 0)

        def each(one: Value) -> Value:
            if (shape := shape_of(one)) and shape.cls is tuple:
                parts = self.parts(one)
                if len(parts) < needed or (len(parts) > needed and star is None):
                    self.invoke(failures.check_count, *map(self.constant, (len(parts), needed, star is not None)))
                    self.unreachable()
                if star is not None:
                    rest = self.new_vector(list, parts[star : len(parts) - after], "rest")
                    parts = [*parts[:star], rest, *parts[len(parts) - after :]]
            else:
                if one.type[0].cls not in (list, tuple):
                    one = self.invoke(syntax.unpackable, one, self.constant(-1 if star is not None else count + 1))
                one = self.hold(one)
                size = self.length(one)
                self.invoke(failures.check_count, size, self.constant(needed), self.constant(star is not None))
                parts = [self.item(one, self.constant(n)) for n in range(count if star is None else star)]
                if star is not None:
                    parts.append(self.invoke(syntax.middle, one, self.constant(star), self.constant(after)))
                    ends = (tree.Operation((INT,), "sub", [size, self.constant(n)]) for n in range(after, 0, -1))
                    parts += [self.item(one, end) for end in ends]
            return tree.Pack((Shaped(syntax.Unpacked, tuple(part.type for part in parts)),), parts)

        return self.parts(self.split(self.plain_items(value), each))
