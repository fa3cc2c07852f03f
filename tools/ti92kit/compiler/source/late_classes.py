"""The build makes every class, so the lines of a class's body that must wait for the calculator are moved after it.

class Orc:                     class Orc: speed = 2
    speed = 2                  Orc.health = Orc.speed * roll()
    health = speed * roll()
"""

import ast
import copy
from collections.abc import Callable

from ti92kit.compiler.source import names


def split_class(statement: ast.ClassDef, must_wait: Callable[[ast.expr], bool]) -> list[ast.stmt]:
    """The class as it stands, if moving its lines might change what they mean."""
    own = names.bindings(statement.body)
    kept: list[ast.stmt] = []
    moved: list[ast.stmt] = []
    bound: set[str] = set()
    waiting: set[str] = set()
    for member in statement.body:
        read = {part.id for part in names.same_scope([member]) if isinstance(part, ast.Name)}
        value = _movable_value(member)
        if value and (must_wait(value) or read & waiting):
            has_scope = any(isinstance(part, (ast.Lambda, *names.COMPREHENSIONS)) for part in ast.walk(value))
            targets = names.bindings([member])
            if (
                statement.name in read - bound
                or (has_scope and read & bound)
                or any(own.count(name) > 1 for name in read | {*targets})
            ):
                return [statement]
            line = copy.deepcopy(member)
            if isinstance(line, ast.AnnAssign):
                line = ast.copy_location(ast.Assign([line.target], copy.deepcopy(value)), member)
            moved.append(ast.fix_missing_locations(_Qualifier(statement.name, bound, targets).visit(line)))
            waiting |= {*targets} if targets else read & bound  # a call may change what it is given
        elif read & waiting:
            return [statement]
        else:
            kept.append(member)
        bound.update(names.bindings([member]))
    if not moved:
        return [statement]
    rest = copy.copy(statement)
    rest.body = kept or [ast.copy_location(ast.Pass(), statement)]
    return [rest, *moved]


def _movable_value(member: ast.stmt) -> ast.expr | None:
    match member:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            return None if name.startswith("__") else value
        case ast.Expr(value):
            return value
    return None


class _Qualifier(ast.NodeTransformer):
    def __init__(self, owner: str, bound: set[str], targets: list[str]) -> None:
        self._owner = owner
        self._bound = bound
        self._targets = targets

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in (self._targets if isinstance(node.ctx, ast.Store) else self._bound):
            return node
        return ast.copy_location(ast.Attribute(ast.Name(self._owner, ast.Load()), node.id, node.ctx), node)
