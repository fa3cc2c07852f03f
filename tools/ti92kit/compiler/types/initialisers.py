"""Find the fields that an object has before any code can read them, which need no check."""

import ast
from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any, NamedTuple

from ti92kit.compiler.source import names
from ti92kit.compiler.types.catalogue import Catalogue, enclosing_class
from ti92kit.compiler.types.generated import INITIALISER
from ti92kit.compiler.types.model import Member


class _Method(NamedTuple):
    function: Any
    receiver: str  # its `self`

    def mangled(self, name: str) -> str:
        return names.mangled(enclosing_class(self.function.__code__), name)


class Initialiser:
    """Follows `__init__`, and the methods that it calls on `self`, until the object may be seen from outside."""

    def __init__(self, lookup: Callable[..., Member | None], catalogue: Catalogue, cls: type) -> None:
        self._lookup = lookup
        self._catalogue = catalogue
        self._cls = cls
        self._doubtful: set[str] = set()
        self._when_seen: set[str] | None = None  # the fields that it had then
        self._open: list[object] = []
        self._stores: list[tuple[str, frozenset[str]]] = []  # each field that is assigned, with those that it follows
        found = self._method(self._lookup(self._cls, INITIALISER), set())
        self.fields = (found if self._when_seen is None else found & self._when_seen) - self._doubtful

    @property
    def _assigned(self) -> set[str]:
        return {name for name, _ in self._stores}

    def order(self) -> list[str] | None:
        """In which `fields` are first assigned, if every way through agrees."""
        order = list(dict.fromkeys(name for name, _ in self._stores if name in self.fields))
        agrees = all(
            name not in order or earlier.issuperset(order[: order.index(name)]) for name, earlier in self._stores
        )
        return order if agrees else None

    def _method(self, member: Member | None, known: set[str]) -> set[str]:
        function = member and (member.value.fget if isinstance(member.value, property) else member.value)
        node = self._catalogue.syntax_of(function) if isinstance(function, FunctionType) else None
        if (
            not member
            or member.is_lacking
            or isinstance(function, classmethod | staticmethod)
            or function in self._open
        ):
            return known
        is_copied = self._catalogue.is_routine(function)  # to the native code, with whatever fields it has so far
        if is_copied or not isinstance(node, ast.FunctionDef) or not _can_be_followed(node):
            self._note_seen(known)
            return known
        self._open.append(function)
        ends: list[set[str]] = []
        after = self._block(node.body, known, _Method(function, node.args.args[0].arg), ends)
        self._open.pop()
        return set.intersection(*ends, *([after] if after is not None else []) or [known])

    def _block(self, body: list[ast.stmt], known: set[str], method: _Method, ends: list[set[str]]) -> set[str] | None:
        """The fields that are set at its end; None if it does not get there."""
        known = set(known)
        for statement in body:
            inner = [getattr(statement, part, []) for part in ("body", "orelse", "finalbody")]
            inner += [each.body for each in (*getattr(statement, "handlers", ()), *getattr(statement, "cases", ()))]
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                inner = []
            heads = [part for part in ast.iter_child_nodes(statement) if not any(part in each for each in inner)]
            heads = [test for part in heads for test in _without_body(part)]
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                heads.sort(key=lambda part: part is not statement.value)
            for part in heads:
                known = self._expression(part, known, method, isinstance(statement, ast.Expr), statement)
            results = [self._block(each, known, method, ends) for each in inner]
            if isinstance(statement, ast.Return):
                ends.append(known)
            if isinstance(statement, ast.Return | ast.Raise):
                return None
            if isinstance(statement, ast.If):
                if not (sides := [side for side in results[:2] if side is not None]):
                    return None
                known = set.intersection(*sides)
        return known

    def _expression(
        self, node: ast.AST, known: set[str], method: _Method, is_whole: bool, statement: ast.stmt
    ) -> set[str]:
        me, member = method.receiver, None
        receiver = None  # among the arguments
        match node:
            case ast.Attribute(ast.Name(name), field, ast.Store()) if name == me:
                field = method.mangled(field)
                if isinstance(statement, ast.Assign) or (isinstance(statement, ast.AnnAssign) and statement.value):
                    found = self._lookup(self._cls, field)
                    if found and isinstance(found.value, property):
                        return self._method(Member(found.owner, found.value.fset), known)
                    self._stores.append((field, frozenset(known)))
                    return known | {field}
                return self._read(field, known, is_stored=True)
            case ast.Call(ast.Attribute(ast.Name(name), field)) if name == me and field not in self._assigned:
                member = self._lookup(self._cls, method.mangled(field))
            case ast.Call(ast.Attribute(ast.Call(ast.Name("super"), args), field)):
                given = [names.name_in(arg) for arg in args] or ["__class__", me]
                start = self._base_named(method, given[0]) if given[1:] == [me] else None
                member = self._lookup(self._cls, field, start) if start else None
            case ast.Call(ast.Attribute(ast.Name(base), field), [ast.Name(name) as first, *_]) if name == me:
                receiver = first if field == INITIALISER else None
                cls = self._base_named(method, base)
                member = self._lookup(cls, field) if cls else None
            case ast.Attribute(ast.Name(name), field, use) if name == me:
                return self._read(method.mangled(field), known, is_stored=isinstance(use, ast.Del))
            case ast.Name(name) if name in (me, "super"):
                self._note_seen(known)
        if member and isinstance(node, ast.Call):
            for part in (*node.args, *node.keywords):
                if part is not receiver:
                    self._expression(part, known, method, False, statement)
            after = self._method(member, known)
            return after if is_whole else known
        for inner in ast.iter_child_nodes(node):
            known = self._expression(inner, known, method, False, statement)
        return known

    def _base_named(self, method: _Method, name: str) -> type | None:
        """The class among the object's that a name in the method always stands for."""
        code, namespace = method.function.__code__, method.function.__globals__
        if name in code.co_freevars:
            cell = (method.function.__closure__ or ())[code.co_freevars.index(name)]
            found = None if cell == CellType() else cell.cell_contents
        else:
            is_fixed = name not in (*code.co_varnames, *code.co_cellvars)
            found = namespace.get(name) if is_fixed and not self._catalogue.is_reassigned(namespace, name) else None
        return next((base for base in self._cls.__mro__ if base is found), None)

    def _read(self, field: str, known: set[str], is_stored: bool = False) -> set[str]:
        """A descriptor, `__dict__` among them, or `__getattr__` may look at any other field."""
        found = self._lookup(self._cls, field)
        value = found.value if found else None
        is_descriptor = hasattr(type(value), "__get__") and not isinstance(value, classmethod | staticmethod)
        if isinstance(value, property) and not is_stored:
            self._method(found, known)
        elif (is_descriptor and field != "__class__") or (
            field not in known and self._lookup(self._cls, "__getattr__")
        ):
            self._note_seen(known)
        self._doubtful |= {field} - known
        return known

    def _note_seen(self, known: set[str]) -> None:
        self._when_seen = set(known) if self._when_seen is None else self._when_seen & known


def _without_body(part: ast.AST) -> list[ast.AST]:
    """Of an `except` or a `case`, only what decides whether it runs."""
    if isinstance(part, ast.ExceptHandler | ast.match_case):
        return [inner for inner in ast.iter_child_nodes(part) if not isinstance(inner, ast.stmt)]
    return [part]


def _can_be_followed(method: ast.FunctionDef) -> bool:
    """Whether a call runs its body, in which the first parameter is always the object."""
    nodes = names.same_scope(method.body)
    is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
    return bool(method.args.args) and not is_generator and method.args.args[0].arg not in names.bound_by(nodes)
