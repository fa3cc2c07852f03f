"""Write the Python that carries a `@native` function's data through the wire, a list of numbers and strings.

A value goes as its type's `put` writes it: a tag if the type has several atoms, then the value. An object goes as its
number on its type's shelf, and each side puts a new one there when it meets a new number. The contents of the objects
follow, shelf by shelf, until none is left out. So sharing and cycles survive. On the way back, the contents of those
that the function may have changed are sent again, into the objects that TI-BASIC already has. An exception that a `try`
outside may catch comes back in place of the result.
"""

import enum
from types import FunctionType
from typing import Any

from ti92._language import BoundedList
from ti92.picture import Picture
from ti92kit.compiler.crossing.survey import Failure, Survey, goes_by_value, place_of, type_in
from ti92kit.compiler.stdlib import flags, intrinsics, wire
from ti92kit.compiler.stdlib.failures import overflowed
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.catalogue import Catalogue
from ti92kit.compiler.types.classes import python_class
from ti92kit.compiler.types.model import UNSET, Atom, Heap, Shaped, Static, Type, canonical, vague


class Marshal:
    """For one half. Each of `entry`'s functions is compiled in that half's `catalogue`."""

    def __init__(self, survey: Survey, catalogue: Catalogue, is_routine: bool) -> None:
        self._survey = survey
        self._catalogue = catalogue
        self._is_routine = is_routine
        self._names: dict[str, Any] = {**vars(wire), "__name__": "marshal", "__file__": "", "overflowed": overflowed}
        self._names |= {"blank": intrinsics.blank, "has_own": intrinsics.has_own, "plain": intrinsics.plain}
        self._written: dict[tuple[str, Type], str] = {}
        self._shelves = {atom: self._name([]) for atom in survey.objects}
        self._done = self._name([0] * len(self._shelves))  # how many of each shelf's objects have crossed whole
        self._numbers = self._name({})

    def caller(self, number: int) -> Any:
        """The function that stands for the `@native` one in TI-BASIC."""
        return self._define(self._parameters(), [*self._sending(), f"call_routine({number})", *self._receiving()])

    def _parameters(self) -> list[str]:
        """Not the function's own names, since one such as `range` would hide what this code calls."""
        return [f"argument{n}" for n in range(len(self._survey.instance.parameters))]

    def _sending(self) -> list[str]:
        pairs = zip(self._parameters(), self._survey.instance.parameters, strict=True)
        lines = ["begin_sending()", *self._keep_constants(), *(f"{self._put(type_in(c))}({name})" for name, c in pairs)]
        return [*lines, *self._globals(sends=True, all_of_them=True), *self._contents(sends=True)]

    def _receiving(self) -> list[str]:
        rest = [*self._globals(sends=False, all_of_them=False), *self._contents(sends=False)]
        rest += [f"{name}.clear()" for name in (*self._shelves.values(), *[self._numbers] * self._has_many())]
        rest += [f"{self._done}[{n}] = 0" for n in range(len(self._shelves))]
        lines = self._restart()
        if self._survey.failures:
            rest = [f"{self._name(self._define([], rest))}()"]
            lines.append("_ending_ = receive_int()")
        for tag, failure in enumerate(self._survey.failures, 1):
            steps = ["_line_ = receive_int()", *self._failure(failure, sends=False), *rest, "raise_at(_error_, _line_)"]
            lines += [f"if _ending_ == {tag}:", *_indented(steps)]
        return [*lines, f"_result_ = {self._result(sends=False)}", *rest, "return _result_"]

    def routine(self) -> Any:
        """The whole of the native half."""
        instance, failures = self._survey.instance, self._survey.failures
        names = self._parameters()
        passed = [
            f"{each.name}={name}" if each.passing is core.Passing.KEYWORD else name
            for each, name in zip(instance.definition.parameters, names, strict=True)
        ]
        lines = self._keep_constants()
        lines += [f"{name} = {self._get(type_in(c))}()" for name, c in zip(names, instance.parameters, strict=True)]
        lines += [*self._globals(sends=False, all_of_them=True), *self._contents(sends=False)]
        call = f"_result_ = {self._name(self._survey.function)}({', '.join(passed)})"
        start = ["begin_sending()", *self._restart()]
        if failures:
            classes = ", ".join(self._name(cls) for cls in dict.fromkeys(failure.cls for failure in failures))
            lines += ["try:", f"    {call}", f"except ({classes},) as _error_:", *_indented([*start, *self._failing()])]
            lines += ["else:", *_indented([*start, "send_int(0)", self._result(sends=True)])]
        else:
            lines += [call, *start, self._result(sends=True)]
        lines += [*self._globals(sends=True, all_of_them=False), *self._contents(sends=True), "end_sending()"]
        return self._define([], lines)

    def _failing(self) -> list[str]:
        lines = []
        for tag, failure in enumerate(self._survey.failures, 1):
            test = f"type(_error_) is {self._name(failure.cls)} and len(_error_.args) == {len(failure.args)}"
            steps = [f"send_int({tag})", "send_int(raised_at())", *self._failure(failure, sends=True)]
            lines += [f"{'el' * (tag > 1)}if {test}:", *_indented(steps)]
        return [*lines, "else: cannot_cross()"]

    def _failure(self, failure: Failure, sends: bool) -> list[str]:
        """An exception goes as a copy."""
        cls, classes = self._name(failure.cls), self._survey.inference.classes
        if sends:
            lines = [f"{self._put(kind)}(_error_.args[{n}])" for n, kind in enumerate(failure.args)]
        else:
            args = "".join(f"{self._get(kind)}(), " for kind in failure.args)
            is_own = classes.is_compiled(failure.cls)
            lines = [f"_error_ = blank({cls})", f"_error_.args = ({args})"] if is_own else [f"_error_ = {cls}({args})"]
        for name, kind in failure.fields.items():
            lines += self._place("_error_", name, kind, not classes.surely_sets(failure.cls, name), sends)
        return lines

    def _name(self, value: Any) -> str:
        name = f"_{len(self._names)}_"
        self._names[name] = value
        return name

    def _define(self, parameters: list[str], lines: list[str], name: str = "cross") -> Any:
        return self._catalogue.generate(self._source(parameters, lines, name), self._names)

    def _source(self, parameters: list[str], lines: list[str], name: str) -> str:
        return f"def {name}({', '.join(parameters)}):\n" + "".join(f"    {line}\n" for line in lines or ["pass"])

    def _home(self, slot: tree.Slot) -> str:
        return self._name(self._survey.home_of(slot))

    def _constant(self, value: Any) -> str:
        return self._name(value)

    def _has_many(self) -> bool:
        return any(self._survey.objects.values())

    def _result(self, sends: bool) -> str:
        kind = type_in(self._survey.instance.result)
        return f"{self._put(kind)}(_result_)" if sends else f"{self._get(kind)}()"

    def _keep_constants(self) -> list[str]:
        """Both halves have these already, so they only need the same places on the shelves."""
        found = []
        for constant in self._survey.constants:
            pending = [constant.value]
            while pending:
                value = pending.pop()
                (atom,) = self._survey.inference.constants.type_of(value)
                if atom in self._shelves:
                    found.append(self._numbering(atom, self._constant(value)))
                elif isinstance(value, tuple):
                    pending += value
        return found

    def _numbering(self, atom: Any, value: str) -> str:
        if self._survey.objects[atom]:
            return f"number_among_many({value}, {self._shelves[atom]}, {self._numbers})"
        return f"number_among_few({value}, {self._shelves[atom]})"

    def _restart(self) -> list[str]:
        return [f"{self._done}[{n}] = 0" for n, atom in enumerate(self._shelves) if self._survey.is_changed(atom)]

    def _globals(self, sends: bool, all_of_them: bool) -> list[str]:
        lines = []
        for slot in self._survey.use.slots:
            if all_of_them or slot.cell in self._survey.use.writes:
                lines += self._place(self._home(slot), slot.name, type_in(slot.cell), UNSET in slot.cell.type, sends)
        return lines

    def _assignment(self, owner: str, name: str, value: str) -> str:
        return f"{owner}.{name} = {value}"

    def _place(self, owner: str, name: str, kind: Type, may_be_unset: bool, sends: bool) -> list[str]:
        place = f"{owner}.{name}"
        if not sends:
            lines = ["if receive_int(): " * may_be_unset + self._assignment(owner, name, f"{self._get(kind)}()")]
            is_deleted = (
                may_be_unset and self._survey.inference.catalogue.facts.is_deleted(name) and not self._is_routine
            )
            return lines + [f"elif has_own({owner}, {name!r}): del {place}"] * (is_deleted and owner == "_owner_")
        if not may_be_unset:
            return [f"{self._put(kind)}({place})"]
        return [f"if has_own({owner}, {name!r}): send_int(1); {self._put(kind)}({place})", "else: send_int(0)"]

    def _contents(self, sends: bool) -> list[str]:
        lines = []
        for n, (atom, shelf) in enumerate(self._shelves.items()):
            inner = [f"_owner_ = {shelf}[{self._done}[{n}]]", f"{self._done}[{n}] += 1", "_is_busy_ = True"]
            lines += [f"while {self._done}[{n}] < len({shelf}):", *_indented([*inner, *self._fill(atom, sends)])]
        if not self._has_many():
            return lines
        return ["_is_busy_ = True", "while _is_busy_:", *_indented(["_is_busy_ = False", *lines])]

    def _fill(self, atom: Heap, sends: bool) -> list[str]:
        cls, cells = python_class(atom), self._survey.cells(atom)
        if not issubclass(cls, list | dict | set):
            is_sure = self._survey.inference.classes.surely_sets
            places = (("_owner_", name, type_in(cell), not is_sure(cls, name)) for name, cell in cells.items())
            return [line for place in places for line in self._place(*place, sends)]
        first, *others = map(type_in, cells.values())
        if sends:
            each = [f"{self._put(first)}(_item_)", *(f"{self._put(kind)}(_owner_[_item_])" for kind in others)]
            lines = ["send_int(len(_owner_))", "for _item_ in _owner_:", *_indented(each)]
        else:
            add = f"_owner_[_item_] = {self._get(others[0])}()" if others else f"_owner_.{_adder(cls)}(_item_)"
            each = [f"_item_ = {self._get(first)}()", add]
            lines = ["_owner_.clear()", "for _ in range(receive_int()):", *_indented(each)]
        if cls in (dict, set) and self._survey.is_changed(atom):
            lines.append("send_int(key_changes(_owner_))" if sends else "set_key_changes(_owner_, receive_int())")
        return lines

    def _put(self, kind: Type) -> str:
        """The name of a function that sends a value of the type."""
        if ("put", kind) not in self._written:
            name = self._written["put", kind] = self._name(None)
            lines = []
            for tag, atom in enumerate(_in_order(kind)):
                sending = [f"send_int({tag})"] * (len(kind) > 1) + self._send(atom)
                lines += [f"if {self._test(atom)}:", *_indented([*sending, "return"])]
            lines += ["if type(value) is int: overflowed()"] * self._is_routine  # there a large one is no `int`
            self._names[name] = self._define(["value"], [*lines, "cannot_cross()"], "put")
        return self._written["put", kind]

    def _get(self, kind: Type) -> str:
        if ("get", kind) not in self._written:
            name = self._written["get", kind] = self._name(None)
            lines = ["tag = receive_int()"] * (len(kind) > 1)
            for tag, atom in enumerate(_in_order(kind)):
                receiving = self._receive(atom)
                lines += [f"if tag == {tag}:", *_indented(receiving)] if tag < len(kind) - 1 else receiving
            self._names[name] = self._define([], lines or ["cannot_cross()"], "get")
        return self._written["get", kind]

    def _test(self, atom: Atom) -> str:
        if place := place_of(atom):
            return f"type(value) is {self._name(FunctionType)} and getattr(value, {core.PLACE!r}, None) == {place!r}"
        if isinstance(atom, Static):
            return f"value is {self._name(atom.value)}"
        test = f"isinstance(value, {self._name(python_class(atom))})"
        return f"{test} and len(value) == {len(atom.items)}" if isinstance(atom, Shaped) and atom.cls is tuple else test

    def _choices(self, cls: Any) -> str:
        if issubclass(cls, enum.Flag) and flags.has_few_bits(cls):
            return self._name(flags.combinations_of(cls))
        return self._name(list(self._survey.inference.constants.pictures if cls is Picture else cls))

    def _parts(self, atom: Atom) -> list[Type]:
        if isinstance(atom, Shaped):
            return [vague(canonical(item)) for item in atom.items]
        assert isinstance(atom, Heap)
        return [type_in(cell) for cell in self._survey.cells(atom).values()]

    def _send(self, atom: Atom) -> list[str]:
        cls = python_class(atom)
        if isinstance(atom, Static) or cls is type(None):
            return []
        if not isinstance(atom, Heap | Shaped):
            return [{float: "send_float(value)", str: "send_text(value)"}.get(cls, "send_int(value)")]
        if not goes_by_value(atom):
            return [f"send_int({self._numbering(atom, 'value')})", *["send_int(value.capacity)"] * (cls is BoundedList)]
        if issubclass(cls, enum.Enum | Picture):
            return [f"send_int(number_among_few(value, {self._choices(cls)}))"]
        if isinstance(atom, Heap) and atom.is_vector:
            return ["send_int(len(value))", f"for item in value: {self._put(self._parts(atom)[0])}(item)"]
        return [f"{self._put(kind)}(plain(value)[{n}])" for n, kind in enumerate(self._parts(atom))]

    def _receive(self, atom: Atom) -> list[str]:
        cls = python_class(atom)
        if isinstance(atom, Static):
            return [f"return {self._name(atom.value)}"]
        if not isinstance(atom, Heap | Shaped):
            readers = {
                bool: "receive_int() != 0",
                int: "receive_int()",
                float: "receive_float()",
                str: "receive_text()",
            }
            return [f"return {readers.get(cls)}"]
        if isinstance(atom, Heap) and not goes_by_value(atom):
            shelf = self._shelves[atom]
            lines = ["number = receive_int()", *["capacity = receive_int()"] * (cls is BoundedList)]
            if self._is_routine or atom in self._survey.use.made:
                made = f"{self._name(cls)}({'capacity' * (cls is BoundedList)})"
                made = made if issubclass(cls, list | dict | set) else f"blank({self._name(cls)})"
                lines.append(f"if number == len({shelf}): {self._numbering(atom, made)}")
            return [*lines, f"return {shelf}[number]"]
        if issubclass(cls, enum.Enum | Picture):
            return [f"return {self._choices(cls)}[receive_int()]"]
        if isinstance(atom, Heap) and atom.is_vector:
            return [f"return tuple([{self._get(self._parts(atom)[0])}() for _ in range(receive_int())])"]
        parts = "".join(f"{self._get(kind)}(), " for kind in self._parts(atom))
        return [f"return {'' if cls is tuple else self._name(cls)}({parts})"]


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _adder(cls: type) -> str:
    return "add" if cls is set else "append"


def _in_order(kind: Type) -> list[Atom]:
    """A class before those that it derives from, since `isinstance` tells them apart."""
    return sorted(kind, key=lambda atom: (not isinstance(atom, Static), -len(python_class(atom).__mro__)))
