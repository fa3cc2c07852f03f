"""How a value of each type is held: as a few IR values, each under a key.

    int                   (int)
    int | str             (tag) (int) (text)
    Node | None           (object), which is null for None
    (int, float | None)   (0, int) (1, tag) (1, float)
    int | Kind            (tag) (int), if `Kind` is an IntEnum: see `members.py`
    int | float           (tag) (int) (float); in TI-BASIC just (float), which holds either: see `ir/numbers.py`

A tag names an atom by one number throughout the program, so a value needs no change to go into a wider type.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Final, TypeAlias

from ti92kit.compiler.ir import build, floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.numbers import MixedOp
from ti92kit.compiler.types.model import (
    FLOAT,
    INT,
    ITEMS,
    NONE,
    NUMBER,
    UNSET,
    Atom,
    Cell,
    Heap,
    Scalar,
    Shaped,
    Type,
    canonical,
    without,
)

Key: TypeAlias = tuple[int | str, ...]
Held: TypeAlias = dict[Key, ir.Expr]  # a value in flight. It has a tag at each level, if only a constant one

TAG: Final[Key] = ("tag",)
OBJECT: Final[Key] = ("object",)
PAYLOADS: Final[dict[object, Key]] = {int: ("int",), bool: ("bool",), float: ("float",), str: ("text",)}
_FILLER: Final[Key] = ("filler",)  # so that a list of values that need no room still has a length
_IR_TYPES: Final[dict[object, ir.Type]] = {"bool": ir.BOOL, "float": ir.FLOAT, "text": ir.TEXT, "object": ir.HEAP}


def ir_type(key: Key) -> ir.Type:
    return _IR_TYPES.get(key[-1], ir.INT)


def blank(kind: ir.Type) -> ir.Expr:
    """What an unused slot holds. As a tag, or as a reference, it means "unset"."""
    if isinstance(kind, ir.StrType):
        return ir.Str(b"")
    blanks: dict[ir.Type, ir.Expr] = {ir.BOOL: build.FALSE, ir.FLOAT: floats.Float(0.0), ir.HEAP: build.NULL}
    return blanks.get(kind, build.ZERO)


def part(held: Held, index: int) -> Held:
    return {key[1:]: expr for key, expr in held.items() if key[0] == index}


def values_for(held: Held, keys: list[Key]) -> list[ir.Expr]:
    return [held.get(key) or blank(ir_type(key)) for key in keys]


class Layouts:
    def __init__(self, is_native: bool, read_cells: set[Cell], members: dict[type, dict[int, object]]) -> None:
        self.members = members
        self._mixes_numbers = not is_native
        self._float_slots = heap.float_slots(is_native)
        self._read_cells = read_cells
        self._tags: dict[Hashable, int] = {UNSET.kind: 0}
        self._keys: dict[Type, list[Key]] = {}
        self._mixed: dict[Type, frozenset[Key]] = {}
        self._records: dict[int, dict[str, int]] = {}

    def tag(self, atom: Atom) -> ir.Int:
        return ir.Int(self._tags.setdefault(atom.kind, len(self._tags)))

    def is_int(self, atom: Atom) -> bool:
        """Whether it is held as one."""
        return atom is INT or (isinstance(atom, Heap) and atom.cls in self.members)

    def _is_object(self, atom: Atom) -> bool:
        return isinstance(atom, Heap) and not self.is_int(atom)

    def _null_atom(self, kind: Type) -> Atom | None:
        """The atom that a null reference stands for, in a type that therefore needs no tag."""
        return kind[0] if len(kind) == 2 and kind[0] in (NONE, UNSET) and self._is_object(kind[1]) else None

    def is_mixed(self, kind: Type) -> bool:
        """Whether an int of this type is held where its float is."""
        return self._mixes_numbers and INT in kind and FLOAT in kind

    def mixed_places(self, kind: Type) -> frozenset[Key]:
        """The value itself, as (), and those of its parts that are mixed."""
        if kind not in self._mixed:
            shapes = (atom for atom in kind if isinstance(atom, Shaped))
            found = [(n, *at) for atom in shapes for n, item in enumerate(atom.items) for at in self.mixed_places(item)]
            self._mixed[kind] = frozenset(found + [()] * self.is_mixed(kind))
        return self._mixed[kind]

    def mix(self, held: Held, own: Type, places: Iterable[Key]) -> Held:
        """Put each plain int at one of these places where a mixed number is held."""
        for place in places:
            whole, real = (*place, *PAYLOADS[int]), (*place, *PAYLOADS[float])
            if whole in held:
                number = build.mixed(MixedOp.OF_INT, held[whole])
                is_plain = self._is_plain_int(held, own, place)
                held = held | {real: build.select(is_plain, number, held[real]) if real in held else number}
        return held

    def _is_plain_int(self, held: Held, own: Type, place: Key) -> ir.Expr:
        if not place:
            whole = () if self.is_mixed(own) else tuple(filter(self.is_int, own))
            return self.is_one_of(held, whole) if FLOAT in own else ir.Bool(bool(whole))
        found: ir.Expr = build.FALSE
        for atom in own:
            if isinstance(atom, Shaped) and isinstance(index := place[0], int) and index < len(atom.items):
                is_this = self.is_one_of(held, (atom,)) if len(own) > 1 else build.TRUE
                inner = self._is_plain_int(part(held, index), atom.items[index], place[1:])
                found = build.either(found, build.both(is_this, inner))
        return found

    def keys(self, kind: Type) -> list[Key]:
        """What must be stored of a value."""
        if kind not in self._keys:
            is_mixed = self.is_mixed(kind)
            found = [TAG] if len(kind) > 1 + is_mixed and not self._null_atom(kind) else []
            for atom in kind:
                if self.is_int(atom):
                    found += [] if is_mixed else [PAYLOADS[int]]
                elif isinstance(atom, Shaped):
                    found += [(index, *key) for index, item in enumerate(atom.items) for key in self.keys(item)]
                elif isinstance(atom, Heap):
                    found.append(OBJECT)
                elif isinstance(atom, Scalar) and atom.cls in PAYLOADS and atom.truth is None:
                    found.append(PAYLOADS[atom.cls])
            self._keys[kind] = list(dict.fromkeys(found))
        return self._keys[kind]

    def expand(self, kind: Type, stored: Callable[[Key], ir.Expr]) -> Held:
        """A value, from what is stored of it."""
        if empty := self._null_atom(kind):
            is_null = build.compare(ir.Relation.EQ, stored(OBJECT), build.NULL)
            return {TAG: build.select(is_null, self.tag(empty), self.tag(kind[1])), OBJECT: stored(OBJECT)}
        held: Held = {}
        if self.is_mixed(kind):
            held = self.number(stored(PAYLOADS[float]))
            kind = without(kind, *NUMBER)
            held[TAG] = stored(TAG) if kind else held[TAG]
        else:
            held[TAG] = stored(TAG) if len(kind) > 1 else self.tag(kind[0]) if kind else build.ZERO
        for atom in kind:
            if self.is_int(atom):
                held[PAYLOADS[int]] = held.get(PAYLOADS[int]) or stored(PAYLOADS[int])
            elif isinstance(atom, Heap):
                held[OBJECT] = stored(OBJECT)
            elif atom in (NONE, UNSET):
                held.setdefault(OBJECT, build.NULL)
            elif isinstance(atom, Scalar):
                key = PAYLOADS[atom.cls]
                held[key] = stored(key) if atom.truth is None else ir.Bool(atom.truth)
            elif isinstance(atom, Shaped):
                for index, item in enumerate(atom.items):
                    for key, expr in self.expand(item, lambda key, at=index: stored((at, *key))).items():  # type: ignore[misc]
                        other = held.get((index, *key), expr)
                        held[index, *key] = build.select(self.is_one_of(held, (atom,)), expr, other)
        return held

    def number(self, mixed: ir.Expr) -> Held:
        tag = build.select(build.mixed(MixedOp.IS_INT, mixed), self.tag(INT), self.tag(FLOAT))
        return {TAG: tag, PAYLOADS[int]: build.mixed(MixedOp.AS_INT, mixed), PAYLOADS[float]: mixed}

    def is_one_of(self, held: Held, atoms: Type) -> ir.Expr:
        found: ir.Expr = build.FALSE
        for atom in atoms:
            found = build.either(found, build.compare(ir.Relation.EQ, held[TAG], self.tag(atom)))
        return found

    def offsets(self, keys: list[Key], start: int = 0) -> tuple[dict[Key, int], int]:
        """The slot of each key on the heap, and the first slot after them."""
        found = {}
        for key in keys:
            found[key] = start
            start += self._float_slots if key[-1] == "float" else 1
        return found, start

    def item_type(self, vector: Heap) -> Type:
        cell = vector.root.fields.get(ITEMS)
        return canonical(cell.type) if cell else ()

    def item_keys(self, vector: Heap) -> list[Key]:
        return self.keys(self.item_type(vector)) or [_FILLER]

    def item_width(self, vector: Heap) -> int:
        return self.offsets(self.item_keys(vector))[1]

    def field_type(self, record: Heap, name: str) -> Type:
        return canonical(record.root.fields[name].type)

    def record(self, record: Heap) -> dict[str, int]:
        """The first slot of each field that the program reads. The others take no room."""
        fields = record.root.fields
        if id(fields) not in self._records:
            starts = self._records[id(fields)] = {}
            slot = 0
            for name in sorted(name for name, cell in fields.items() if cell in self._read_cells):
                starts[name] = slot
                slot = self.offsets(self.keys(self.field_type(record, name)), slot)[1]
        return self._records[id(fields)]


def counterpart(atom: Atom, kind: Type) -> Atom | None:
    """The atom of `kind` that stands for this one: one of its own kind, or for a tuple a vector."""
    same = next((other for other in kind if other.kind == atom.kind), None)
    return same or next((other for other in kind if atom.cls is tuple and other.kind is tuple), None)


def changes_form(atom: Atom, kind: Type) -> bool:
    """Whether a tuple in it must go on the heap, for it to become a value of `kind`."""
    other = counterpart(atom, kind) if isinstance(atom, Shaped) else None
    if isinstance(atom, Shaped) and isinstance(other, Shaped):
        pairs = zip(atom.items, other.items, strict=True)
        return any(changes_form(inner, wider) for item, wider in pairs for inner in item)
    return other is not None
