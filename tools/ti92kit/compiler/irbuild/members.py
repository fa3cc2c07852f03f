"""Find the `IntEnum`s whose members are held as their values, so that `int | Kind` takes one number and a tag.

Arithmetic then needs no test of the tag, which goes too unless the program tells a member from an int. Only a
member's other attributes, such as its name, are looked up in an object.
"""

import enum
from collections.abc import Sequence
from typing import Final

from ti92kit.compiler.types import tree
from ti92kit.compiler.types.classes import VALUE
from ti92kit.compiler.types.constants import Constants
from ti92kit.compiler.types.model import INT, Heap

_SEE_NO_OBJECT: Final = ("same", "pick")


def members_by_value(constants: Constants, statements: Sequence[tree.Stmt]) -> dict[type, dict[int, object]]:
    """For each such class, the members that the program can reach."""
    found: dict[type, dict[int, object]] = {}
    for contents in constants.everything():
        member, atom = contents.original, contents.type[0]
        if isinstance(member, int) and isinstance(member, enum.Enum) and not isinstance(member, enum.Flag):
            if isinstance(atom, Heap) and atom.root.fields[VALUE].type == (INT,):
                found.setdefault(type(member), {})[member._value_] = member
    for stmt in statements if found else ():
        for value in _taken_as_objects(stmt):
            for atom in value.type:
                found.pop(atom.cls, None)
    return found


def _taken_as_objects(stmt: tree.Stmt) -> list[tree.Value]:
    if isinstance(stmt, tree.New):
        return [stmt.result]
    found = [stmt.place.owner] if isinstance(stmt, tree.Store) and isinstance(stmt.place, tree.Field) else []
    for value in tree.values(stmt):
        if isinstance(value, tree.Operation) and value.name not in _SEE_NO_OBJECT:
            found += [value, *value.args]
    return found
