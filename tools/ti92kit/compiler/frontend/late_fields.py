"""Whether `__post_init__` sets a field that has no default before anything can read it."""

from __future__ import annotations

import ast
from types import FunctionType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ti92kit.compiler.frontend.translator import Translator


class LateField:
    def __init__(self, program: Translator, cls: type, name: str) -> None:
        self._program = program
        self._cls = cls
        self._name = name
        self._followed: set[str] = set()

    def is_set_by(self, method: FunctionType) -> bool:
        receiver, body = self._parts_of(method)
        for statement in body:
            parts = list(ast.walk(statement))
            if not self._keeps_away(parts, receiver) or ast.Return in map(type, parts):
                return False
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                if any(part.attr == self._name for part in _attributes(parts, receiver)):
                    return True
        return False

    def _parts_of(self, method: FunctionType) -> tuple[str, list[ast.stmt]]:
        """The name of its `self`, and its body."""
        _, definition = self._program.definition_of(method)
        first = [each.arg for each in (*definition.args.posonlyargs, *definition.args.args)][:1]
        return "".join(first), definition.body if isinstance(definition.body, list) else [ast.Expr(definition.body)]

    def _keeps_away(self, parts: list[ast.AST], receiver: str) -> bool:
        """Whether the code neither reads the field nor hands the record on, even in the methods that it calls."""
        own = _attributes(parts, receiver)
        updated = [part.target for part in parts if isinstance(part, ast.AugAssign)]
        if len(own) < sum(isinstance(part, ast.Name) and part.id == receiver for part in parts):
            return False
        if any(part.attr == self._name and (not isinstance(part.ctx, ast.Store) or part in updated) for part in own):
            return False
        return all(self._member_keeps_away(part.attr) for part in own)

    def _member_keeps_away(self, name: str) -> bool:
        if name in self._followed:
            return True
        self._followed.add(name)
        member = vars(self._cls).get(name)
        methods = (member.fget, member.fset) if isinstance(member, property) else (member,)
        bodies = (self._parts_of(method) for method in methods if isinstance(method, FunctionType))
        return all(self._keeps_away([*ast.walk(ast.Module(body, []))], receiver) for receiver, body in bodies)


def _attributes(parts: list[ast.AST], receiver: str) -> list[ast.Attribute]:
    found = (part for part in parts if isinstance(part, ast.Attribute))
    return [part for part in found if isinstance(part.value, ast.Name) and part.value.id == receiver]
