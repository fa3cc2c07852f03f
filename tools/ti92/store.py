"""Saved games: a list, a dict, a set or an object, with all that it holds, in slots 0 to 9.

A save is a list variable, the same on every target: the format, the program's version, the values and a
checksum. A list or string starts with its length. Lists of records go field by field, which is how TI-BASIC holds them.
This file writes and reads the values for a program with fixed storage, and `_archive` for one with a heap.
"""

import dataclasses
from enum import IntEnum
from typing import Annotated, Any, Final, TypeAlias, TypeVar

from ti92 import _archive, _blanks, _primitives, charset
from ti92._language import IntRange, capacity, interpreted, is_immutable, map_parts, set_length
from ti92._primitives import READ_MISSING, READ_OK, load_left, load_next, load_seek, save_put
from ti92.errors import Ti92Error

__all__ = ["Status", "delete", "load", "save", "saved_version"]

Tree = TypeVar("Tree", bound=Any)
Slot: TypeAlias = Annotated[int, IntRange(0, 9)]
_NO_SAVE: Final = -1
_UNSOUND: Final = 0


class Status(IntEnum):
    OK = 0
    MISSING = 1
    DAMAGED = 2
    OTHER_VERSION = 3


def save(value: Tree, version: int = 1, slot: Slot = 0) -> bool:
    """Save a value. False means that the memory is full, or the old save locked or archived."""
    if interpreted():
        _blanks.check_value(value)
    slot = _numbered(slot)
    _primitives.save_begin()
    if _blanks.has_heap(value):
        save_put(_archive.FORMAT)
        save_put(version)
        _archive.write(value)
    else:
        save_put(_primitives.save_format())
        save_put(version)
        _put_tree(value)
    _primitives.save_seal()
    # The old save is not touched until a whole new one exists, which `load` falls back on.
    if not _primitives.save_write(f"spare{slot}") or not _primitives.save_write(f"save{slot}"):
        _drop_spare(slot)
        return False
    _primitives.save_delete(f"spare{slot}")
    return True


def load(value: Tree, version: int = 1, slot: Slot = 0) -> Status:
    """Fill a value from its save. Unless the result is OK, neither is changed."""
    if interpreted():
        _blanks.check_value(value)
    slot = _numbered(slot)
    found = _open(slot)
    if found <= 0:
        return Status.MISSING if found == _NO_SAVE else Status.DAMAGED
    if found > _archive.FORMAT or load_next() != version:
        return Status.OTHER_VERSION
    if _blanks.has_heap(value) and (not interpreted() or found == _archive.FORMAT):
        return Status.OK if _archive.read(value, found == _archive.FORMAT) else Status.DAMAGED
    return _fill(value, found)


def _fill(value: Tree, found: int) -> Status:
    """Read into the objects that the value has now."""
    if interpreted() and not _blanks.prepare(value):
        return Status.DAMAGED
    if found == _archive.FORMAT:
        _skip(load_next())
    count = load_left()
    if not _fits(value) or load_left() != 0:
        if interpreted():
            _blanks.refuse_guesses(value)
        return Status.DAMAGED
    load_seek(count)
    _get(value)
    _primitives.save_begin()  # which frees the memory that the save was read into
    return Status.OK


def saved_version(slot: Slot = 0) -> int:
    """The version that the slot was saved with, or 0 if it has no sound save."""
    return load_next() if 0 < _open(_numbered(slot)) <= _archive.FORMAT else 0


def delete(slot: Slot = 0) -> None:
    """Delete the slot's save, unless it is locked or archived."""
    slot = _numbered(slot)
    _primitives.save_delete(f"spare{slot}")
    _primitives.save_delete(f"save{slot}")
    if _primitives.former_folder() != "" and _read_former(slot):
        # The save in the former folder may be another program's too. An empty spare hides it from this one.
        _primitives.save_begin()
        _primitives.save_seal()
        _primitives.save_write(f"spare{slot}")


def _numbered(slot: Slot) -> Slot:
    """It becomes part of a variable's name, so it must be a plain digit."""
    if not isinstance(slot, int):
        raise TypeError("a save's slot must be an int")
    if interpreted() and slot not in range(10):
        raise Ti92Error(f"there is no save slot {slot}: they go from 0 to 9")
    return int(slot)


def _drop_spare(slot: Slot) -> None:
    if _primitives.load_read(f"save{slot}") == READ_OK:  # otherwise the spare may be all there is
        _primitives.save_delete(f"spare{slot}")


def _open(slot: Slot) -> int:
    """The format of the slot's save; or _NO_SAVE or _UNSOUND."""
    found = _primitives.load_read(f"save{slot}")
    if found != READ_OK:
        spare = _primitives.load_read(f"spare{slot}")
        if _primitives.former_folder() != "" and found == spare == READ_MISSING and _read_former(slot):
            return 1
        if spare != READ_OK:
            return _NO_SAVE if found == READ_MISSING else _UNSOUND
    return max(load_next(), _UNSOUND)


def _read_former(slot: Slot) -> bool:
    """Open a save of format 1 in the folder that the program's name shortens to."""
    folder = _primitives.former_folder()
    if _primitives.load_read(f"{folder}\\save{slot}") != READ_OK:
        return _primitives.load_read(f"{folder}\\spare{slot}") == READ_OK and load_next() == 1
    return load_next() == 1


def _put(value: Tree) -> None:
    if isinstance(value, bool):
        save_put(1 if value else 0)
    elif isinstance(value, int):
        save_put(value)
    elif isinstance(value, str):
        _put_text(value)
    elif isinstance(value, tuple) and is_immutable(value):
        map_parts(value, _put_part)
    else:
        _put_tree(value)


def _put_part(part: Tree) -> Tree:
    """`map_parts` is the one way to visit a mixed tuple's items, and wants a result for each."""
    _put(part)
    return part


def _put_tree(value: Tree) -> None:
    if isinstance(value, list):
        save_put(len(value))
        if len(value) > 0:
            _put_items(value)
    else:
        for field in dataclasses.fields(value):
            _put(getattr(value, field.name))


def _put_items(items: list[Tree]) -> None:
    if dataclasses.is_dataclass(items[0]) and not is_immutable(items[0]):
        for field in dataclasses.fields(items[0]):
            for record in items:
                _put(getattr(record, field.name))
    else:
        for item in items:
            _put(item)


def _put_text(text: str) -> None:
    if interpreted():
        text = charset.encode(text).decode("latin-1")
    save_put(len(text))
    for character in text:
        save_put(ord(character))


def _fits(value: Tree) -> bool:
    """Pass over the values for a list or record, or return False on finding that the save has another shape."""
    if isinstance(value, list):
        length, held = load_next(), len(value)
        if interpreted():
            with _blanks.resized(value, length):
                return len(value) == length and (length == 0 or _items_fit(value))
        set_length(value, min(max(length, 0), capacity(value)))  # only a bounded list changes
        fits = len(value) == length and (length == 0 or _items_fit(value))
        set_length(value, held)
        return fits
    for field in dataclasses.fields(value):  # noqa: SIM110 - the compiler unrolls only a loop over the fields
        if not _part_fits(getattr(value, field.name)):
            return False
    return True


def _items_fit(items: list[Tree]) -> bool:
    if isinstance(items[0], int):
        _skip(len(items))
    elif is_immutable(items[0]) or isinstance(items[0], list):
        for item in items:
            if not _part_fits(item):
                return False
    else:
        for field in dataclasses.fields(items[0]):
            if isinstance(getattr(items[0], field.name), int):
                _skip(len(items))
            else:
                for record in items:
                    if not _part_fits(getattr(record, field.name)):
                        return False
    return True


def _part_fits(part: Tree) -> bool:
    if is_immutable(part):
        _pass_over(part)
        return True
    return _fits(part)


def _pass_over(value: Tree) -> Tree:
    if isinstance(value, int):
        _skip(1)
    elif isinstance(value, str):
        _skip(load_next() & 255)
    else:
        map_parts(value, _pass_over)
    return value


def _skip(count: int) -> None:
    load_seek(load_left() - count)


def _get(value: Tree) -> None:
    """Fill a list or record from a save that fits it."""
    if isinstance(value, list):
        length = load_next()
        if interpreted():
            _blanks.resize(value, length)
        else:
            set_length(value, min(max(length, 0), capacity(value)))
        if len(value) > 0:
            _get_items(value)
    else:
        for field in dataclasses.fields(value):
            if is_immutable(getattr(value, field.name)):
                setattr(value, field.name, _get_like(getattr(value, field.name)))
            else:
                _get(getattr(value, field.name))


def _get_items(items: list[Tree]) -> None:
    if is_immutable(items[0]):
        for index in range(len(items)):
            items[index] = _get_like(items[index])
    elif isinstance(items[0], list):
        for item in items:
            _get(item)
    else:
        for field in dataclasses.fields(items[0]):
            if is_immutable(getattr(items[0], field.name)):
                for record in items:
                    setattr(record, field.name, _get_like(getattr(record, field.name)))
            else:
                for record in items:
                    _get(getattr(record, field.name))


def _get_like(old: Tree) -> Tree:
    """The next value, of the same kind as `old`."""
    if not isinstance(old, int | str):
        return map_parts(old, _get_like)  # type: ignore[no-any-return]
    if interpreted():
        return _blanks.like(old, _get_text() if isinstance(old, str) else load_next())
    if isinstance(old, bool):
        return load_next() != 0  # type: ignore[return-value]
    if isinstance(old, int):
        return type(old)(load_next())
    return _get_text()  # type: ignore[return-value]


def _get_text() -> str:
    text = ""
    for _ in range(load_next() & 255):
        text += chr(max(1, load_next() & 255))
    if interpreted():
        text = charset.decode(text.encode("latin-1"))
    return text
