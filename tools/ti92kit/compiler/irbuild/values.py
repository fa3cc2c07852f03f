"""Values, variables and objects, within one IR function."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ti92.errors import Diagnostic, Location
from ti92kit.compiler.ir import build, floats, heap, walk
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import progression
from ti92kit.compiler.ir.numbers import MixedOp
from ti92kit.compiler.irbuild.data import BadConstant
from ti92kit.compiler.irbuild.layout import (
    OBJECT,
    PAYLOADS,
    TAG,
    Held,
    Key,
    changes_form,
    counterpart,
    ir_type,
    part,
    values_for,
)
from ti92kit.compiler.irbuild.operations import OPERATIONS
from ti92kit.compiler.irbuild.unit import Unit
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.classes import VALUE
from ti92kit.compiler.types.model import NONE, NUMBER, UNSET, Atom, Heap, Shaped, Type, canonical
from ti92kit.compiler.types.objects import heap_of

CONSTANTS = (ir.Int, ir.Bool, ir.Str, floats.Float, heap.Null)


@dataclass
class Frame:
    """The variables of the function, or of a call that is written out inside it."""

    times_assigned: Counter[core.Variable]
    locals: dict[tuple[core.Variable, Key], ir.Local] = field(default_factory=dict)
    fixed: dict[tuple[core.Variable, Key], ir.Expr] = field(default_factory=dict)  # parts that need no variable
    mixed: dict[core.Variable, frozenset[Key]] = field(default_factory=dict)  # where each holds its ints as numbers

    @classmethod
    def of(cls, instance: tree.Instance, mixed: dict[core.Variable, frozenset[Key]]) -> "Frame":
        assigned = Counter(instance.variables)
        for stmt in tree.statements(instance.body):
            if isinstance(stmt, tree.Assign):
                assigned[stmt.variable] += 1 + stmt.variable.is_named  # a named one may be read while it is unset
        return cls(assigned, mixed=mixed)

    def local(self, variable: core.Variable, key: Key) -> ir.Local:
        if (variable, key) not in self.locals:
            name = (variable.name.strip(".") or "t") + "_tag" * (key[-1] == "tag")
            self.locals[variable, key] = ir.Local(name, ir_type(key))
        return self.locals[variable, key]


class Values:
    def __init__(self, unit: Unit, frame: Frame, at: Location, is_library: bool) -> None:
        self.unit = unit
        self.layouts = unit.layouts
        self.frame = frame
        self.at = at
        self.is_library = is_library
        self.body: ir.Block = []
        self.known_line: int | None = None

    def emit(self, kind: Callable[..., ir.Stmt], *parts: object) -> None:
        self.body.append(kind(*parts, location=self.at))

    @contextmanager
    def inside(self) -> Iterator[ir.Block]:
        """Write into a new block. What it does to the line is forgotten, unless the caller knows better."""
        outer, line = self.body, self.known_line
        self.body = []
        yield self.body
        self.body, self.known_line = outer, line if line == self.known_line else None

    def mark_line(self) -> None:
        """What comes next may fail, and must be able to say where."""
        if not self.is_library and self.known_line != (number := self.unit.places.number(self.at)):
            self.emit(ir.Assign, self.unit.line, ir.Int(number))
            self.known_line = number

    def named(self, expr: ir.Expr, kind: ir.Type) -> ir.Expr:
        """The expression in a form that is cheap to use again."""
        if isinstance(expr, (ir.Local, *CONSTANTS)):
            return expr
        local = ir.Local("t", kind)
        self.emit(ir.Assign, local, expr)
        return local

    def read(self, variable: core.Variable, kind: Type) -> Held:
        frame, mixed = self.frame, self.frame.mixed.get(variable, ())

        def stored(key: Key) -> ir.Expr:
            if key[-1:] == PAYLOADS[int] and key[:-1] in mixed:
                return build.mixed(MixedOp.AS_INT, stored((*key[:-1], *PAYLOADS[float])))
            return frame.fixed.get((variable, key)) or frame.local(variable, key)

        return self.layouts.expand(kind, stored)

    def write(self, variable: core.Variable, held: Held, own: Type = (), may_alias: bool = False) -> None:
        """`own` is the value's type, if the variable may be read as another.

        With `may_alias`, the locals in the value do not change while the variable lives.
        """
        if mixed := self.frame.mixed.get(variable):
            held = self.layouts.mix(held, own, mixed)
        moves: list[tuple[ir.Variable, ir.Expr]] = []
        for key, expr in held.items():
            is_steady = isinstance(expr, CONSTANTS) or (may_alias and isinstance(expr, ir.Local))
            if is_steady and self.frame.times_assigned[variable] <= 1:
                self.frame.fixed[variable, key] = expr
            else:
                moves.append((self.frame.local(variable, key), expr))
        self.move(moves)

    def move(self, moves: list[tuple[ir.Variable, ir.Expr]]) -> None:
        """Assign all at once."""
        moves = [(target, expr) for target, expr in moves if target is not expr]
        changed: set[ir.Expr] = set()
        for index, (target, expr) in enumerate(moves):
            if changed and not changed.isdisjoint(walk.expressions(expr)):
                copy = ir.Local("t", target.type)
                self.emit(ir.Assign, copy, expr)
                moves[index] = target, copy
            changed.add(target)
        for target, expr in moves:
            self.emit(ir.Assign, target, expr)

    def value(self, value: tree.Value, kind: Type | None = None) -> Held:
        """The value, as one of the type `kind` if that is given."""
        match value:
            case tree.Constant(type=(atom,)) if atom is UNSET:
                return self.layouts.expand(value.type, lambda _: build.NULL)
            case tree.Constant(_, constant):
                return self.constant(constant, kind or value.type)
            case tree.Cast(own, inner):
                held = self.value(inner, own)
            case tree.Read(own, variable):
                held = self.read(variable, own)
            case tree.Pack((atom,), items):
                held = {TAG: self.layouts.tag(atom)}
                held |= {(n, *key): expr for n, item in enumerate(items) for key, expr in self.value(item).items()}
            case tree.Part(own, whole, index):
                held = part(self.value(whole), index)
            case tree.HasType(own, inner, atoms):
                others = tuple(atom for atom in inner.type if atom not in atoms)
                test = self.layouts.is_one_of(self.value(inner), min(atoms, others, key=len))
                held = self._scalar(own, test if len(atoms) <= len(others) else build.negate(test))
            case tree.Operation():
                held = self._operation(value)
        return self.convert(held, value.type, kind) if kind else held

    def constant(self, constant: object, kind: Type) -> Held:
        try:
            return self.unit.data.constant(constant, canonical(kind))
        except BadConstant as error:
            self.unit.problems.append(Diagnostic(self.at, error.message, error.hint))
            return self.layouts.expand(kind, lambda key: values_for({}, [key])[0])

    def single(self, value: tree.Value) -> ir.Expr:
        """Of a number, a string or a reference."""
        if value.type == (NONE,):
            return build.NULL
        key = PAYLOADS.get(value.type[0].cls, OBJECT)
        return values_for(self.value(value), [key])[0]

    def _members_in(self, kind: Type) -> list[Heap]:
        """Those that are held as their values."""
        return [atom for atom in kind if isinstance(atom, Heap) and self.layouts.is_int(atom)]

    def _record(self, owner: tree.Value) -> ir.Expr:
        held = self.value(owner)
        found = held.get(OBJECT)
        for atom in self._members_in(owner.type):
            member = self.unit.data.member(atom, held[PAYLOADS[int]])
            found = build.select(self.layouts.is_one_of(held, (atom,)), member, found) if found else member
        return found or build.NULL

    def _same(self, left: tree.Value, right: tree.Value) -> ir.Expr:
        """Of objects, members and None."""
        members = self._members_in(left.type), self._members_in(right.type)
        if not any(members):
            return build.compare(ir.Relation.EQ, self.single(left), self.single(right))
        sides = self.value(left), self.value(right)

        def agree(key: Key) -> ir.Expr:
            return build.compare(ir.Relation.EQ, *(values_for(held, [key])[0] for held in sides))

        is_member = self.layouts.is_one_of(sides[0], tuple(members[0]))
        is_always = len(members[0]) == len(left.type)
        contents = agree(PAYLOADS[int]) if is_always else build.select(is_member, agree(PAYLOADS[int]), agree(OBJECT))
        return build.both(agree(TAG), contents)

    def _scalar(self, kind: Type, expr: ir.Expr) -> Held:
        return {TAG: self.layouts.tag(kind[0]), PAYLOADS.get(kind[0].cls, OBJECT): expr}

    def _operation(self, operation: tree.Operation) -> Held:
        name, args = operation.name, operation.args
        if name == "pick":
            position, held = self.single(args[0]), self.value(args[-1])
            if line := _progression(args[1:]):
                steps = build.multiply(build.within(position, ir.IntType(0, len(args) - 2)), ir.Int(line[1]))
                return self._scalar(operation.type, build.add(steps, ir.Int(line[0])))
            for index in reversed(range(len(args) - 2)):
                is_this = build.compare(ir.Relation.EQ, position, ir.Int(index))
                this = self.value(args[index + 1])
                held |= {key: build.select(is_this, expr, held.get(key, expr)) for key, expr in this.items()}
            return held
        if name == "same":
            return self._scalar(operation.type, self._same(*args))
        if name == "place":
            return self._scalar(operation.type, self.unit.places.text())
        if name == "static_identity":
            return self._scalar(operation.type, self.layouts.tag(args[0].type[0]))
        if name.startswith("mixed_"):
            given = [self.value(arg)[PAYLOADS[float]] for arg in args]
            if operation.type == NUMBER:
                self.mark_line()
                return self.layouts.number(OPERATIONS[name](*given))
            return self._scalar(operation.type, OPERATIONS[name](*given))
        if name in ("concatenate", "repeat_text", "ljust", "rjust", "mul", "lshift") and not self.unit.is_native:
            self.mark_line()
        return self._scalar(operation.type, OPERATIONS[name](*map(self.single, args)))

    def convert(self, held: Held, own: Type, kind: Type) -> Held:
        held = self.layouts.mix(held, own, self.layouts.mixed_places(kind))
        changing = [atom for atom in own if changes_form(atom, kind)]
        if not changing:
            return held | {TAG: self.layouts.tag(kind[0])} if len(kind) == 1 else held
        if len(own) == 1:
            return self._reshape(held, own[0], kind)
        result = core.Variable("")
        self.frame.times_assigned[result] = len(own)
        self.write(result, held)
        for atom in changing:
            with self.inside() as reshaping:
                self.write(result, self._reshape(held, atom, kind))
            self.emit(ir.If, self.layouts.is_one_of(held, (atom,)), reshaping, [])
        return self.read(result, kind)

    def _reshape(self, held: Held, atom: Atom, kind: Type) -> Held:
        wanted = counterpart(atom, kind)
        assert isinstance(atom, Shaped) and wanted
        found: Held = {TAG: self.layouts.tag(wanted)}
        if isinstance(wanted, Heap):
            item_type = self.layouts.item_type(wanted)
            items = [self.convert(part(held, n), own, item_type) for n, own in enumerate(atom.items)]
            return found | {OBJECT: self.new_vector(wanted, items)}
        assert isinstance(wanted, Shaped)
        for n, (own, wider) in enumerate(zip(atom.items, wanted.items, strict=True)):
            found |= {(n, *key): expr for key, expr in self.convert(part(held, n), own, wider).items()}
        return found

    def new_vector(self, atom: Heap, items: list[Held], target: ir.Local | None = None) -> ir.Local:
        target, keys = target or ir.Local("t", ir.HEAP), self.layouts.item_keys(atom)
        self.mark_line()
        slots = [slot for item in items for slot in values_for(item, keys)]
        self.emit(heap.NewVector, target, slots, self.layouts.item_width(atom))
        return target

    def new_record(self, atom: Heap, fields: dict[str, tree.Value], target: ir.Local) -> None:
        slots: list[ir.Expr] = []
        for name in self.layouts.record(atom):
            kind = self.layouts.field_type(atom, name)
            slots += values_for(self.value(fields[name], kind) if name in fields else {}, self.layouts.keys(kind))
        self.mark_line()
        self.emit(heap.NewRecord, target, slots or [build.ZERO])

    def item_slots(self, atom: Heap, position: ir.Expr) -> dict[Key, tuple[ir.Expr, int]]:
        """Each slot's position in the vector, and its number in the item."""
        offsets, width = self.layouts.offsets(self.layouts.item_keys(atom))
        position = self.named(position, ir.INT) if len(offsets) > 1 and not self.unit.is_native else position
        first = build.multiply(position, ir.Int(width))
        return {key: (build.add(first, ir.Int(offset)), offset) for key, offset in offsets.items()}

    def load(self, place: tree.Slot | tree.Field | tree.Item | tree.Yielded, kind: Type) -> Held:
        layouts = self.layouts
        if isinstance(place, tree.Slot):
            return layouts.expand(kind, lambda key: self.unit.storage(place, key))
        if isinstance(place, tree.Item):
            return self.load_item(heap_of(place.vector), self.single(place.vector), self.single(place.position))
        if isinstance(place, tree.Field) and place.name == VALUE and all(map(layouts.is_int, place.owner.type)):
            return layouts.expand(kind, self.value(place.owner).__getitem__)
        if isinstance(place, tree.Field):
            record, start = self._record(place.owner), layouts.record(heap_of(place.owner))[place.name]
        else:
            record, start = self.single(place.generator), 1
        offsets, _ = layouts.offsets(layouts.keys(kind), start)
        return layouts.expand(kind, lambda key: heap.Field(record, offsets[key], ir_type(key)))

    def load_item(self, atom: Heap, vector: ir.Expr, position: ir.Expr) -> Held:
        slots = self.item_slots(atom, position)
        return self.layouts.expand(
            self.layouts.item_type(atom), lambda key: heap.Item(vector, slots[key][0], ir_type(key), slots[key][1])
        )

    def store(self, place: tree.Slot | tree.Field | tree.Item, value: tree.Value) -> None:
        layouts = self.layouts
        if isinstance(place, tree.Slot):
            if place in self.unit.read_slots:
                keys = layouts.keys(kind := canonical(place.cell.type))
                targets = [self.unit.storage(place, key) for key in keys]
                held = self.value(value, kind)
                self.move([(target, held[key]) for target, key in zip(targets, keys, strict=True) if key in held])
        elif isinstance(place, tree.Item):
            atom, vector = heap_of(place.vector), self.single(place.vector)
            held = self.value(value, layouts.item_type(atom))
            for key, (position, slot) in self.item_slots(atom, self.single(place.position)).items():
                if key in held:
                    self.emit(heap.SetItem, vector, position, held[key], slot)
        elif (start := layouts.record(atom := heap_of(place.owner)).get(place.name)) is not None:
            kind = layouts.field_type(atom, place.name)
            record, held = self.single(place.owner), self.value(value, kind)
            for key, offset in layouts.offsets(layouts.keys(kind), start)[0].items():
                if key in held:
                    self.emit(heap.SetField, record, offset, held[key])


def _progression(choices: list[tree.Value]) -> tuple[int, int] | None:
    """The first value and the step, if they are three or more small ints in equal steps."""
    plain = [choice.value if isinstance(choice, tree.Cast) else choice for choice in choices]
    return progression([getattr(each, "value", None) for each in plain]) if len(choices) > 2 else None
