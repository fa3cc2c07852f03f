"""Lay a value out as marks and numbers."""

from collections import defaultdict, deque
from typing import Any, Final

from ti92 import _forms as forms
from ti92._archive.marks import (
    AGAIN,
    APART,
    BY_NAME,
    PLAIN,
    RUN,
    SHARED,
    SIGNS,
    SIGNS_IN_A_NUMBER,
    STYLES,
    field_count,
    saved_name_of,
)
from ti92._primitives import save_put


class Writer:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.marks: list[int] = []
        self.values: list[int] = []
        self.seen: dict[int, int] = {}  # where each object's mark is

    def number_for(self, name: str) -> int:
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name)

    def mark(self, name: str, style: int) -> None:
        self.marks.append(self.number_for(name) * STYLES + style)

    def enter(self, name: str, identity: int, style: int) -> bool:
        """Mark an object. False if it has been saved already, and this only refers to it."""
        first = self.seen.get(identity, -1)
        if first < 0:
            self.seen[identity] = len(self.marks)
            self.mark(name, style)
            return True
        if self.marks[first] % STYLES < SHARED:
            self.marks[first] += SHARED
        self.mark(name, AGAIN)
        self.marks.append(first)
        return False

    def integer(self, name: str, number: int) -> None:
        if -(2**31) <= number <= 2**31 - 1:
            self.mark(name, PLAIN)
            self.values.append(number)
        else:
            self.mark(name, APART)
            self.digits(str(number))

    def text(self, text: str) -> None:
        self.values.append(len(text))
        for position in range(len(text)):
            self.values.append(forms.code_at(text, position))

    def digits(self, text: str) -> None:
        for start in range(0, len(text) + 1, SIGNS_IN_A_NUMBER):
            number = 0
            for position in range(min(start + SIGNS_IN_A_NUMBER, len(text)) - 1, start - 1, -1):
                number = number * (len(SIGNS) + 1) + SIGNS.find(text[position]) + 1
            self.values.append(number)


def write(value: Any) -> None:
    """Put the numbers of a save that follow its version."""
    out = Writer()
    root = dict(value) if isinstance(value, defaultdict) else value
    forms.relate(root)
    _put(root, out)
    body, out.values = out.values, [len(out.names)]
    for name in out.names:
        out.text(name)
    last = -1
    for mark in out.marks:
        if mark == last and out.values[-1] < RUN * 30_000:
            out.values[-1] += RUN
        else:
            out.values.append(mark)
        last = mark
    save_put(len(out.values))
    for number in out.values + body:
        save_put(number)


def _put(value: Any, out: Writer, later: Any = None) -> None:
    """A record's fields wait for those of its fellows, if `later` is a list."""
    forms.by_sort(_PUTTERS, value, out, later)


def _put_none(value: None, out: Writer, later: Any) -> None:
    out.mark(saved_name_of(value), PLAIN)


def _put_int(value: int, out: Writer, later: Any) -> None:
    out.integer(saved_name_of(value), value + 0)


def _put_numbered_member(value: Any, out: Writer, later: Any) -> None:
    out.integer(saved_name_of(value), value._value_)


def _put_float(value: float, out: Writer, later: Any) -> None:
    out.mark("float", PLAIN)
    out.digits(repr(value))


def _put_str(value: str, out: Writer, later: Any) -> None:
    out.mark("str", PLAIN)
    out.text(value)


def _put_flags(value: Any, out: Writer, later: Any) -> None:
    out.mark(saved_name_of(value), PLAIN)
    out.values.append(value._value_)


def _put_member(value: Any, out: Writer, later: Any) -> None:
    out.mark(saved_name_of(value), PLAIN)
    out.text(value._name_)


def _put_tuple(value: Any, out: Writer, later: Any) -> None:
    out.mark(saved_name_of(value), PLAIN)
    parts = forms.plain_tuple(value)
    out.marks.append(len(parts))
    for part in parts:
        _put(part, out)


def _put_items(value: Any, out: Writer, later: Any) -> None:
    if not forms.known(_can_change, type(value)):
        out.mark(saved_name_of(value), PLAIN)
    elif not out.enter(saved_name_of(value), id(value), PLAIN):
        return
    if isinstance(value, deque):
        limit = value.maxlen
        out.values.append(-1 if limit is None else limit)
    out.values.append(len(value))
    for item in value:
        _put(item, out)
        if isinstance(value, dict):
            _put(value[item], out)


def _can_change(cls: type) -> bool:
    return forms.sort_of(cls) != "copied"


def _put_list(value: list[Any], out: Writer, later: Any) -> None:
    if out.enter("list", id(value), PLAIN):
        out.values.append(len(value))
        records: list[Any] = []
        for item in value:
            _put(item, out, records)
        if records:
            _put_columns(records, out)


def _put_record(value: Any, out: Writer, later: Any) -> None:
    if not forms.has_just_its_fields(value):
        if out.enter(saved_name_of(value), id(value), PLAIN):
            out.marks.append(BY_NAME)
            _put_attributes(value, out)
        return
    waits = later is not None and forms.known(forms.goes_by_columns, type(value))
    waits = waits and (not later or type(later[0]) is type(value))
    if out.enter(saved_name_of(value), id(value), APART if waits else PLAIN):
        out.marks.append(forms.known(field_count, type(value)))
        if waits and later is not None:
            later.append(value)
        else:
            _put_columns([value], out)


def _put_columns(records: list[Any], out: Writer) -> None:
    forms.each_field(records[0], _put_column, records, out)


def _put_column(field: Any, records: list[Any], out: Writer) -> None:
    for record in records:
        _put(getattr(record, forms.name_of(field)), out)


def _put_object(value: Any, out: Writer, later: Any) -> None:
    if out.enter(saved_name_of(value), id(value), PLAIN):
        _put_attributes(value, out)


def _put_attributes(owner: Any, out: Writer) -> None:
    forms.each_attribute(owner, _put_attribute, owner, out)
    out.marks.append(0)


def _put_attribute(field: Any, owner: Any, out: Writer) -> None:
    out.marks.append(out.number_for(forms.name_of(field)) + 1)
    _put(getattr(owner, forms.name_of(field)), out)


_PUTTERS: Final[forms.Actions] = {
    "none": _put_none, "bool": _put_int, "int": _put_int, "numbered member": _put_numbered_member,
    "str": _put_str, "member": _put_member, "tuple": _put_tuple, "list": _put_list, "dict": _put_items,
    "set": _put_items, "deque": _put_items, "copied": _put_items, "record": _put_record, "object": _put_object,
    "flags": _put_flags, "float": _put_float,
}  # fmt: skip
