"""Which names a piece of Python binds and mentions."""

import ast
from collections.abc import Callable, Iterable
from functools import cache
from typing import Final

FUNCTIONS: Final = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS: Final = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES: Final = frozenset({*FUNCTIONS, ast.ClassDef, ast.comprehension})
_BINDERS: Final = frozenset({
    ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.alias, ast.ExceptHandler, ast.MatchAs, ast.MatchStar,
    ast.MatchMapping,
})  # fmt: skip


def same_scope(nodes: Iterable[ast.AST]) -> list[ast.AST]:
    """The nodes and their parts, but for the bodies of functions and classes, and comprehensions' variables."""
    found, pending = [], list(nodes)[::-1]
    while pending:
        node = pending.pop()
        found.append(node)
        kind = type(node)
        if kind is ast.Name or kind is ast.Constant:
            continue
        parts: list[ast.AST]
        if kind not in _SCOPES:
            parts = _children(node)
        elif isinstance(node, FUNCTIONS):
            defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            parts = [*getattr(node, "decorator_list", ()), *defaults]
        elif isinstance(node, ast.ClassDef):
            parts = [*node.decorator_list, *node.bases]
        elif isinstance(node, ast.comprehension):
            parts = [node.iter, *node.ifs]
        pending += reversed(parts)
    return found


def _children(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, which is several times slower, but without operators and contexts."""
    found = []
    for name in node._fields:
        part = getattr(node, name, None)
        if type(part) is list:
            found += [item for item in part if isinstance(item, ast.AST)]
        elif isinstance(part, ast.AST) and name != "ctx" and name != "op":
            found.append(part)
    return found


def name_in(node: ast.AST) -> str:
    """Of a name, an attribute, a definition or an import; otherwise ""."""
    return getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "name", None) or ""


def called_name(node: ast.AST) -> str:
    return name_in(node.func) if isinstance(node, ast.Call) else ""


def attribute_set_by(node: ast.AST) -> tuple[ast.expr, str | None] | None:
    """The owner and the name, if the node assigns or deletes an attribute. A name that is worked out is None."""
    match node:
        case ast.Attribute(owner, name, ast.Store() | ast.Del()):
            return owner, name
        case ast.Call(ast.Name("setattr" | "delattr"), [owner, given, *_]):
            return owner, given.value if isinstance(given, ast.Constant) and isinstance(given.value, str) else None
    return None


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`, and for `a.b.c()`."""
    return name_in(node) or called_name(node)


def every_node(root: ast.AST) -> list[ast.AST]:
    """Outer nodes come before those inside them."""
    found = [root]
    for node in found:
        if type(node) is not ast.Name and type(node) is not ast.Constant:
            found += _children(node)
    return found


def bindings(nodes: Iterable[ast.AST]) -> list[str]:
    """A name for each place where these statements bind or delete one in their own scope."""
    return bound_by(same_scope(nodes))


def bound_by(nodes: Iterable[ast.AST]) -> list[str]:
    """As `bindings`, given every node of the scope."""
    found: list[str] = []
    for node in nodes:
        if type(node) is ast.Name:
            if type(node.ctx) is not ast.Load:
                found.append(node.id)
        elif type(node) in _BINDERS:
            match node:
                case ast.alias(name, other):
                    found.append(other or name.partition(".")[0])
                case ast.MatchMapping(rest=str(name)):
                    found.append(name)
                case _ if name := getattr(node, "name", ""):
                    found.append(name)
    return found


def declared(nodes: Iterable[ast.AST], kind: type[ast.Global] | type[ast.Nonlocal]) -> set[str]:
    return {name for node in nodes if isinstance(node, kind) for name in node.names}


def parameters(arguments: ast.arguments) -> list[str]:
    every = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return [argument.arg for argument in every if argument]


def signature_of(node: ast.AST) -> list[ast.expr]:
    """The annotations of a `def`, which `same_scope` leaves out."""
    if not isinstance(node, ast.FunctionDef):
        return []
    given = (part.annotation for part in _children(node.args) if isinstance(part, ast.arg))
    return list(filter(None, [*given, node.returns]))


def in_signatures(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes for annotation in signature_of(node) for name in free_names(annotation)}


def mangled(class_name: str, name: str) -> str:
    owner = class_name.lstrip("_")
    return f"_{owner}{name}" if owner and name.startswith("__") and not name.endswith("__") else name


def follow_assignments(
    body: list[ast.stmt], known: set[str], reads: Callable[[ast.AST], set[str]], doubtful: set[str]
) -> set[str]:
    """The names that are surely set after `body`. Any that may be read while unset is added to `doubtful`."""
    for statement in body:
        match statement:
            case ast.If(test, then, otherwise):
                doubtful |= reads(test) - known
                sides = [follow_assignments(side, known, reads, doubtful) for side in (then, otherwise)]
                known = sides[0] & sides[1]
            case ast.While(head, inner, otherwise) | ast.For(_, head, inner, otherwise):
                doubtful |= reads(head) - known
                counters = bindings([statement.target]) if isinstance(statement, ast.For) else []
                follow_assignments(inner, known | set(counters), reads, doubtful)
                follow_assignments(otherwise, known, reads, doubtful)
            case ast.Try(inner, handlers, otherwise, final):
                doubtful |= {name for each in handlers if each.type for name in reads(each.type)} - known
                for part in (inner + otherwise, *(handler.body for handler in handlers), final):
                    follow_assignments(part, known, reads, doubtful)
            case ast.Assign(targets, value):
                parts = [
                    value,
                    *(part for part in same_scope(targets) if isinstance(part, ast.Subscript | ast.Attribute)),
                ]
                doubtful |= {name for part in parts for name in reads(part)} - known
                known = known | set(bindings(targets))
            case ast.AnnAssign(ast.Name(name), _, value):
                doubtful |= reads(value) - known if value else set()
                known = known | {name} if value else known
            case _:
                doubtful |= reads(statement) - known
                if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                    known = known | {statement.name}
    return known


def free_names(node: ast.AST) -> set[str]:
    """The names that the code in a function, class or expression may look up outside itself."""
    if isinstance(node, ast.Name):
        return {node.id}
    if not isinstance(node, FUNCTIONS):
        return {name for part in _children(node) for name in free_names(part)}
    body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
    inside = same_scope(body)
    own = {*parameters(node.args), *bound_by(inside)} - declared(inside, ast.Global) - declared(inside, ast.Nonlocal)
    outside = {part.id for part in same_scope([node]) if isinstance(part, ast.Name)}
    inner = {name for part in body for name in free_names(part)} | in_signatures(inside)
    return inner - (own - declared(every_node(node), ast.Global)) | outside  # an inner function may go past a local


def read_by_class(node: ast.ClassDef) -> set[str]:
    """The outer names that are read as the class is made."""
    parts = same_scope([node, *node.body])
    return {part.id for part in parts if isinstance(part, ast.Name)} - set(bindings(node.body))


def read_by_methods(node: ast.ClassDef) -> set[str]:
    """The outer names that its methods may look up."""
    inner = (part for part in same_scope(node.body) if isinstance(part, (*FUNCTIONS, ast.ClassDef)))
    return {name for part in inner for name in free_names(part)}


def outer_names(statement: ast.stmt) -> set[str]:
    """Those that an import or a class needs. A class's attributes hide nothing from its methods."""
    in_methods = read_by_methods(statement) if isinstance(statement, ast.ClassDef) else set()
    in_body = free_names(statement) - set(bindings(getattr(statement, "body", ())))
    return (in_body | in_methods) - set(bindings([statement]))


def comes_before_its_uses(statement: ast.stmt, body: list[ast.stmt], nodes: list[ast.AST]) -> bool:
    """Whether a function, which has this body and these nodes, reads what the statement binds only after it has run."""
    blocks = (getattr(node, part, None) for node in nodes for part in ("body", "orelse", "finalbody"))
    block = next(each for each in (body, *blocks) if isinstance(each, list) and statement in each)
    after, bound = set(same_scope(block[block.index(statement) + 1 :])), bindings([statement])
    return all(node in after for node in nodes if isinstance(node, ast.Name) and node.id in bound)


def is_read_outside_handlers(scope: ast.AST, name: str) -> bool:
    """Whether a function or module reads the name anywhere but directly in an `except` that binds it."""
    body = getattr(scope, "body", [])
    nodes = same_scope(body if isinstance(body, list) else [body])
    inside = set(same_scope(node for node in nodes if isinstance(node, ast.ExceptHandler) and node.name == name))
    if any(isinstance(node, ast.Name) and node.id == name and node not in inside for node in nodes):
        return True
    return any(name in free_names(node) for node in nodes if isinstance(node, (*FUNCTIONS, ast.ClassDef)))


class Reach:
    """The names that running a statement may read, through any function or method whose name it mentions."""

    def __init__(self, trees: Iterable[ast.Module], held_by: Callable[[str], Iterable[str]] = lambda _: ()) -> None:
        """`held_by` gives the names of the classes in a global's present value, and those that its functions use."""
        self._held_by = cache(lambda name: frozenset(held_by(name)))
        self._mentions: dict[str, set[str]] = {}
        for node in same_scope(trees):
            if isinstance(node, ast.FunctionDef):
                self._note(node.name, node)
            elif isinstance(node, ast.ClassDef):  # its special methods run without being named
                self._mentions.setdefault(node.name, set()).update(_mentioned(node))
                for member in node.body:
                    if isinstance(member, ast.FunctionDef):
                        self._note(member.name, member)
            elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
                for name in bindings([node]):  # it may hold a function, or an object that has methods
                    self._note(name, node)
            elif isinstance(node, ast.Expr):
                for part in same_scope([node]):  # `handlers.append(f)`
                    if isinstance(part, ast.Attribute) and isinstance(part.value, ast.Name):
                        self._note(part.value.id, node)
            elif isinstance(node, ast.alias) and node.asname:
                self._mentions.setdefault(node.asname, set()).add(node.name)

    def _note(self, name: str, node: ast.AST) -> None:
        self._mentions.setdefault(name, set()).update(_mentioned(node))

    def of(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.FunctionDef):
            pending = [part.id for part in same_scope([node]) if isinstance(part, ast.Name)]
        else:
            pending = list(_mentioned(node))
        found = set(pending)
        while pending:
            name = pending.pop()
            fresh = self._mentions.get(name, set()).union(self._held_by(name)) - found
            found |= fresh
            pending += fresh
        return found


def _mentioned(node: ast.AST) -> set[str]:
    return free_names(node) | {part.attr for part in every_node(node) if isinstance(part, ast.Attribute)}


def annotations(nodes: Iterable[ast.AST]) -> dict[str, ast.expr]:
    """Of the variables of one scope, given its every node."""
    annotated = (node for node in nodes if isinstance(node, ast.AnnAssign))
    return {node.target.id: node.annotation for node in annotated if isinstance(node.target, ast.Name)}
