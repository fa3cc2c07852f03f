"""Make a value again from the save that is open."""

from bisect import bisect_left
from collections import defaultdict, deque
from functools import partial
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
from ti92._language import BoundedList
from ti92._primitives import load_left, load_next, load_seek


class Misfit(Exception):
    """The save has another shape."""


class Reader:
    """Of the save that is open, from just after its version. One with fixed storage has no marks.

    Numbers and strings are read without exceptions, whose tests would take more room than the reading. On a misfit the
    reader goes past the end, where all values are 0, and whatever holds them calls `check`.
    """

    def __init__(self, has_marks: bool) -> None:
        self.has_marks = has_marks
        self.names: list[str] = []
        self.runs: list[int] = []
        self.run = 0
        self.taken = 0  # marks
        self.style = PLAIN  # of the last class's mark
        self.shelf: list[Any] = []
        self.shelves: list[int] = []  # the identities of those in use
        self.shelved: list[int] = []  # where each shared object's mark is, in order
        self.places: list[int] = []  # and where it is on its shelf
        self.postponed: list[Any] = []  # calls that hash objects, which may still lack their attributes

    def finish(self) -> None:
        for call in self.postponed:
            call()

    def check(self) -> None:
        if load_left() < 0:
            raise Misfit

    def count(self) -> int:
        """Of things that take at least a value each."""
        return min(load_next(), load_left() + 1)

    def mark(self) -> int:
        if self.run >= len(self.runs):
            load_seek(-1)
            return 0
        found = self.runs[self.run]
        self.runs[self.run] = found - RUN
        if found < RUN:
            self.run += 1
        self.taken += 1
        return found % RUN

    def name(self, number: int) -> str:
        if not 0 <= number < len(self.names) or load_left() < 0:
            load_seek(-1)
            return forms.NO_CLASS
        return self.names[number]

    def class_name(self) -> str:
        if not self.has_marks:
            return ""
        mark = self.mark()
        self.style = mark % STYLES
        return self.name(mark // STYLES)

    def expect(self, count: int) -> None:
        if (self.has_marks and self.mark() != count) or load_left() < 0:
            raise Misfit

    def text(self) -> str:
        text = ""
        for _ in range(self.count()):
            text += forms.character(max(1, load_next() % 256))
        return text

    def digits(self) -> str:
        text = ""
        while True:
            number = load_next()
            for _ in range(SIGNS_IN_A_NUMBER):
                if number % (len(SIGNS) + 1) == 0:
                    return text or "0"
                text += SIGNS[number % (len(SIGNS) + 1) - 1]
                number //= len(SIGNS) + 1

    def place_on(self, shelf: int, size: int, position: int) -> int:
        """For the object whose mark is at this position. What is on the shelf from there on is an earlier load's."""
        if shelf not in self.shelves:
            self.shelves.append(shelf)
            size = 0
        self.shelved.append(position)
        self.places.append(size)
        return size

    def earlier_place(self, size: int) -> int:
        """The value itself was shelved before the first object, and so stands for it."""
        position = self.mark()
        at = bisect_left(self.shelved, position)
        if at == len(self.shelved) or self.shelved[at] != position or self.places[at] >= size:
            raise Misfit
        return self.places[at]


def read(value: Any, has_marks: bool) -> bool:
    """Fill a value from the save that is open. False, with nothing changed, if it has another shape."""
    source = Reader(has_marks)
    root = dict(value) if isinstance(value, defaultdict) else value
    forms.relate(root)
    if has_marks:
        end = -load_next() + load_left()
        source.names = [source.text() for _ in range(source.count())]
        source.runs = [load_next() for _ in range(load_left() - max(end, 0))]
        if source.name(0) != saved_name_of(root):
            return False
    _shelve(forms.form_of(root), root, 0, source)
    try:
        loaded = _get(forms.place_of(forms.form_of([root]), "items"), source)
    except Misfit:
        return False
    if load_left() != 0 or (isinstance(value, BoundedList) and len(loaded) > value.capacity):
        return False
    if not isinstance(value, list | deque | dict | set):
        forms.take_attributes(value, loaded)
    source.finish()
    if isinstance(value, list | deque):
        value.clear()
        value.extend(loaded)
    elif isinstance(value, dict | set):
        value.clear()
        value.update(loaded)
    return True


def _get(place: Any, source: Reader, later: Any = None) -> Any:
    return forms.by_form(_GETTERS, place, source.class_name(), source, later)


def _get_item(place: Any, source: Reader, later: Any = None) -> Any:
    found = _get(place, source, later)
    source.check()
    return found


def _shelve(form: Any, made: Any, position: int, source: Reader) -> None:
    shelf = forms.shelf_for(form, source.shelf)
    if source.place_on(id(shelf), len(shelf), position) == 0:
        shelf.clear()
    shelf.append(made)


def _note(form: Any, made: Any, source: Reader) -> None:
    """Call this for a new object, straight after its mark."""
    if source.style >= SHARED:
        _shelve(form, made, source.taken - 1, source)


def _earlier(form: Any, source: Reader) -> Any:
    shelf = forms.shelf_for(form, source.shelf)
    return shelf[source.earlier_place(len(shelf))]


def _get_none(form: Any, source: Reader, later: Any) -> None:
    return None


def _get_bool(form: Any, source: Reader, later: Any) -> bool:
    return load_next() != 0


def _get_int(form: Any, source: Reader, later: Any) -> int:
    if source.style != APART:
        return load_next()
    text, number = source.digits(), 0
    for sign in text:
        if sign != "-":
            number = forms.with_digit(form, number, -SIGNS.find(sign) if text[0] == "-" else SIGNS.find(sign))
    return number


def _get_float(form: Any, source: Reader, later: Any) -> float:
    return float(source.digits())


def _get_str(form: Any, source: Reader, later: Any) -> str:
    return source.text()


def _get_flags(form: Any, source: Reader, later: Any) -> Any:
    bits = unknown = load_next()
    for member in forms.class_of(form).__members__.values():
        unknown &= ~member._value_
    if unknown and not issubclass(forms.class_of(form), int):
        raise Misfit
    return forms.class_of(form)(bits)


def _get_member(form: Any, source: Reader, later: Any) -> Any:
    key: Any = _get_int(form, source, None) if issubclass(forms.class_of(form), int) else source.text()
    for member in forms.class_of(form):
        if key == (member._value_ if issubclass(forms.class_of(form), int) else member._name_):
            return member
    raise Misfit


def _get_tuple(form: Any, source: Reader, later: Any) -> Any:
    if forms.length_of(form) >= 0:
        source.expect(forms.length_of(form))
        return forms.of_parts(form, _get, source)
    return tuple([_get_item(forms.place_of(form, "items"), source) for _ in range(source.mark())])


def _get_copied(form: Any, source: Reader, later: Any) -> Any:
    return forms.class_of(form)([_get_item(forms.place_of(form, "items"), source) for _ in range(load_next())])


def _get_list(form: Any, source: Reader, later: Any) -> Any:
    if source.style == AGAIN:
        return _earlier(form, source)
    made: list[Any] = []
    _note(form, made, source)
    records: list[Any] = []
    for _ in range(load_next()):
        made.append(_get_item(forms.place_of(form, "items"), source, records))
    if records:
        _get_columns(records, source)
    return made


def _get_items(form: Any, source: Reader, later: Any) -> Any:
    if source.style == AGAIN:
        return _earlier(form, source)
    if issubclass(forms.class_of(form), deque):
        limit = load_next()
        made: Any = deque(maxlen=None if limit < 0 else limit)
    else:
        made = forms.class_of(form)()
    _note(form, made, source)
    for _ in range(load_next()):
        item = _get_item(forms.place_of(form, "items"), source)
        if isinstance(made, deque):
            made.append(item)
            continue
        held = _get_item(forms.place_of(form, "values"), source) if isinstance(made, dict) else None
        if forms.has_keys_that_run_code(form):
            source.postponed.append(partial(_add, made, item, held))
        else:
            _add(made, item, held)
    return made


def _add(table: Any, key: Any, value: Any) -> None:
    if isinstance(table, dict):
        table[key] = value
    else:
        table.add(key)


def _get_record(form: Any, source: Reader, later: Any) -> Any:
    if source.style == AGAIN:
        return _earlier(form, source)
    made = forms.blank(form)
    _note(form, made, source)
    count = source.mark() if source.has_marks else forms.known(field_count, form)
    if forms.may_differ_from_its_fields(form) and count == BY_NAME:
        return _with_attributes(form, made, source)
    if count != forms.known(field_count, form) or load_left() < 0 or forms.needs_more_than_its_fields(form):
        raise Misfit
    waits = source.style % SHARED == APART if source.has_marks else forms.known(forms.goes_by_columns, form)
    if waits and later is not None:
        if later and type(later[0]) is not type(made):
            raise Misfit
        later.append(made)
    else:
        _get_columns([made], source)
    return made


def _get_columns(records: list[Any], source: Reader) -> None:
    forms.each_field(records[0], _get_column, records, source)


def _get_column(field: Any, records: list[Any], source: Reader) -> None:
    for record in records:
        _get_field(field, record, source)


def _get_field(field: Any, owner: Any, source: Reader) -> None:
    forms.set_field(owner, field, _get(forms.place_of(forms.form_of(owner), field), source))


def _get_object(form: Any, source: Reader, later: Any) -> Any:
    if source.style == AGAIN:
        return _earlier(form, source)
    made = forms.blank(form)
    _note(form, made, source)
    return _with_attributes(form, made, source)


def _with_attributes(form: Any, made: Any, source: Reader) -> Any:
    missing = forms.needed_count(form)
    while number := source.mark():
        name = source.name(number - 1)
        source.check()
        missing -= forms.with_field(made, name, _get_attribute, made, source)
    if missing or load_left() < 0:
        raise Misfit
    return made


def _get_attribute(field: Any, owner: Any, source: Reader) -> int:
    """Returns 1 if the object must have it, and otherwise 0."""
    _get_field(field, owner, source)
    return 1 if forms.is_needed(forms.form_of(owner), field) else 0


_GETTERS: Final[forms.Actions] = {
    "none": _get_none, "bool": _get_bool, "int": _get_int, "numbered member": _get_member, "float": _get_float,
    "str": _get_str, "member": _get_member, "tuple": _get_tuple, "list": _get_list, "dict": _get_items,
    "set": _get_items, "deque": _get_items, "copied": _get_copied, "record": _get_record, "object": _get_object,
    "flags": _get_flags,
}  # fmt: skip
