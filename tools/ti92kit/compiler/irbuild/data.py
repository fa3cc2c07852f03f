"""The objects that the build made, and the code that makes them again when the program starts."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Final

from ti92 import charset
from ti92.errors import Location
from ti92kit.compiler.ir import build, floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.irbuild.layout import OBJECT, PAYLOADS, TAG, Held, Layouts, counterpart, values_for
from ti92kit.compiler.plain_names import LEAKED_NAME, PRIVATE_PREFIX
from ti92kit.compiler.types.constants import Constants
from ti92kit.compiler.types.model import INT, Heap, Scalar, Shaped, Type
from ti92kit.compiler.types.signs import Signs, complaint_about

_MOST_MADE_FIRST: Final = 4  # objects that one object holds; more are put in one at a time, to save variables
_LARGEST_EXACT: Final = 10**600  # in TI-BASIC
_FEWEST_INDEXED: Final = 3  # members of an enum
_MOST_PLACES_EACH: Final = 4
LONGEST_LIST: Final = 16_000  # slots


class BadConstant(Exception):
    def __init__(self, message: str, hint: str) -> None:
        self.message = message
        self.hint = hint


@dataclass(eq=False)
class _Object:
    name: ir.Global
    width: int  # of an item; 0 for a record
    slots: list[ir.Expr] = field(default_factory=list)


class Data:
    def __init__(self, constants: Constants, layouts: Layouts, is_native: bool, signs: Signs | None) -> None:
        self._borrowed = signs.borrowed if signs else {}
        self._constants = constants
        self._layouts = layouts
        self._is_native = is_native
        self._known: dict[tuple[int, Heap], _Object] = {}
        self._objects: dict[ir.Expr, _Object] = {}
        self._members: dict[type, _Object] = {}  # of an enum, by value

    def constant(self, value: Any, kind: Type) -> Held:
        """The object as a value of this type."""
        (own,) = self._constants.type_of(value)
        atom = counterpart(own, kind) or own
        held: Held = {TAG: self._layouts.tag(atom)}
        if self._layouts.is_int(atom):
            held[PAYLOADS[int]] = self._scalar(value if atom is INT else value._value_)
            held = self._layouts.mix(held, (atom,), [()] * self._layouts.is_mixed(kind))
        elif isinstance(atom, Heap):
            held[OBJECT] = self._object(value, atom.root).name
        elif isinstance(atom, Shaped):
            for index, (item, item_type) in enumerate(
                zip(self._constants.contents(value).items, atom.items, strict=True)
            ):
                held |= {(index, *key): expr for key, expr in self.constant(item, item_type).items()}
        elif value is None:
            held[OBJECT] = build.NULL
        elif isinstance(atom, Scalar):
            held[PAYLOADS[atom.cls]] = self._scalar(value)
        return held

    def member(self, atom: Heap, number: ir.Expr) -> ir.Expr:
        """The object with the attributes of the member that has this value."""
        objects = {value: self._object(each, atom.root).name for value, each in self._layouts.members[atom.cls].items()}
        values = range(min(objects), max(objects) + 1)
        if len(objects) < _FEWEST_INDEXED or values.stop - values.start > _MOST_PLACES_EACH * len(objects):
            found: ir.Expr = objects.popitem()[1]
            for value, name in objects.items():
                found = build.select(build.compare(ir.Relation.EQ, number, ir.Int(value)), name, found)
            return found
        if atom.cls not in self._members:
            slots: list[ir.Expr] = [objects.get(value, objects[values.start]) for value in values]
            made = self._members[atom.cls] = _Object(ir.Global("members", ir.HEAP, None), 1, slots)
            self._objects[made.name] = made
        position = build.within(build.subtract(number, ir.Int(values.start)), ir.IntType(0, len(values) - 1))
        return heap.Item(self._members[atom.cls].name, position, ir.HEAP)

    def _scalar(self, value: int | float | str) -> ir.Expr:
        if isinstance(value, bool):
            return ir.Bool(value)
        if isinstance(value, str):
            return ir.Str(_encoded(value.translate(self._borrowed)))
        if isinstance(value, float):
            if math.isnan(value) and not self._is_native:
                raise BadConstant("TI-BASIC has no NaN", "use None, or build for the `native` target")
            return floats.Float(value)
        if self._is_native and not ir.INT.low <= value <= ir.INT.high:
            shown = f"{value:,}" if abs(value) < 10**30 else "this number"
            hint = "use a float or a smaller number, or a TI-BASIC target, whose integers are exact"
            raise BadConstant(f"{shown} does not fit in the 32 bits of a native int", hint)
        if abs(value) > _LARGEST_EXACT:
            raise BadConstant("this number has more digits than the calculator can hold", "use a smaller one")
        return ir.Int(value)

    def _object(self, value: Any, atom: Heap) -> _Object:
        if (id(value), atom) not in self._known:
            width = self._layouts.item_width(atom) if atom.is_vector else 0
            made = self._known[id(value), atom] = _Object(ir.Global("data", ir.HEAP, None), width)
            self._objects[made.name] = made
            contents, layouts = self._constants.contents(value), self._layouts
            if atom.is_vector:
                if len(contents.items) * width > LONGEST_LIST:
                    raise BadConstant(
                        f"a list of {len(contents.items):,} items does not fit", "split it, or shorten it"
                    )
                kind, keys = layouts.item_type(atom), layouts.item_keys(atom)
                made.slots += [slot for item in contents.items for slot in values_for(self.constant(item, kind), keys)]
            for name in () if atom.is_vector else layouts.record(atom):
                kind = layouts.field_type(atom, name)
                held = self.constant(contents.fields[name], kind) if name in contents.fields else {}
                made.slots += values_for(held, layouts.keys(kind))
        return self._known[id(value), atom]

    def finish(self, used: set[ir.Global], at: Location) -> ir.Block:
        """The statements that make the objects that these globals name."""
        wanted: list[ir.Expr] = [name for name in self._objects if name in used]
        reached, holders = set(wanted), Counter[ir.Expr]()
        pending = list(wanted)
        while pending:
            inner = [slot for slot in self._objects[pending.pop()].slots if slot in self._objects]
            holders.update(inner)
            pending += [slot for slot in dict.fromkeys(inner) if slot not in reached]
            reached.update(inner)
        shared = {name for name in reached if name in used or holders[name] > 1}
        maker = _Maker(self._objects, shared, heap.float_slots(self._is_native), at)
        for name in wanted:
            maker.make(name, 0)
        return maker.body


class _Maker:
    def __init__(self, objects: dict[ir.Expr, _Object], shared: set[ir.Expr], float_slots: int, at: Location) -> None:
        self._objects = objects
        self._shared = shared
        self._float_slots = float_slots
        self._at = at
        self._made: set[ir.Expr] = set()
        self._scratch: dict[int, ir.Local] = {}
        self.body: ir.Block = []

    def make(self, name: ir.Expr, level: int) -> ir.Expr:
        """An object that only one other holds is made in a scratch variable, from `level` on."""
        if name in self._made:
            return name
        made = self._objects[name]
        target = made.name if name in self._shared else self._scratch.setdefault(level, ir.Local("part", ir.HEAP))
        inner = [n for n, slot in enumerate(made.slots) if slot in self._objects and slot not in self._made]
        slots = list(made.slots)
        if len(inner) <= _MOST_MADE_FIRST and not any(self._leads_back(slots[n], name) for n in inner):
            for offset, n in enumerate(inner):
                slots[n] = self.make(slots[n], level + offset)
            inner = []
        for n in inner:
            slots[n] = build.NULL
        if made.width:
            self.body.append(heap.NewVector(target, slots, made.width, location=self._at))
        else:
            self.body.append(heap.NewRecord(target, slots or [build.ZERO], location=self._at))
        self._made.add(name)
        places = [0, *accumulate(self._float_slots if isinstance(slot, floats.Float) else 1 for slot in slots)]
        for n in inner:
            value, place = self.make(made.slots[n], level + 1), places[n]
            store = (
                heap.SetItem(target, ir.Int(place), value, place % made.width, location=self._at)
                if made.width
                else heap.SetField(target, place, value, location=self._at)
            )
            self.body.append(store)
        return target

    def _leads_back(self, start: ir.Expr, goal: ir.Expr) -> bool:
        seen, pending = {start}, [start]
        while pending:
            for slot in self._objects[pending.pop()].slots:
                if slot in self._objects and slot not in seen and slot not in self._made:
                    seen.add(slot)
                    pending.append(slot)
        return goal in seen


def _encoded(text: str) -> bytes:
    if complaint := complaint_about(text):
        raise BadConstant(*complaint)
    if PRIVATE_PREFIX in text:
        raise BadConstant(*LEAKED_NAME)
    if len(text) > ir.TEXT.capacity:
        raise BadConstant(f"a string has at most {ir.TEXT.capacity:,} characters", "split it")
    return charset.encode(text)
