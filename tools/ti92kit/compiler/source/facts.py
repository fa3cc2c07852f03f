"""What the text of a whole program tells about it."""

import ast
from collections.abc import Collection
from functools import cached_property
from typing import Final

from ti92kit.compiler.source import names
from ti92kit.compiler.source.files import Source

_REPEATING: Final = (ast.For, ast.While, ast.Lambda, ast.ClassDef, ast.AsyncFunctionDef, *names.COMPREHENSIONS)


class Facts:
    def __init__(self, sources: Collection[Source]) -> None:
        self._sources = sources

    def _nodes_with(self, *words: str) -> list[ast.AST]:
        """Of the files that have any of these words."""
        sources = (source for source in self._sources if any(word in source.text for word in words))
        return [node for source in sources for node in source.nodes]

    def mentions(self, word: str) -> bool:
        return any(word in source.text for source in self._sources)

    @cached_property
    def literal_keys(self) -> set[str]:
        """The strings that are written as subscripts."""
        keys = (node.slice for node in self._nodes_with("[") if isinstance(node, ast.Subscript))
        return {key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)}

    @cached_property
    def lookup_tables(self) -> set[ast.AST]:
        """The dict and set displays that are only searched or looped over, on the spot or through a local."""
        nodes = self._nodes_with("{")
        searched = {part for node in nodes if (part := _searched_by(node))}
        found: set[ast.AST] = {node for node in searched if isinstance(node, ast.Dict | ast.Set)}
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
            stores = (node for node in names.same_scope(function.body) if isinstance(node, ast.Assign))
            for store in (store for store in stores if isinstance(store.value, ast.Dict | ast.Set)):
                if len(store.targets) == 1 and isinstance(target := store.targets[0], ast.Name):
                    uses = (node for node in names.every_node(function) if _mentions(node, target.id))
                    found |= {store.value} if all(use is target or use in searched for use in uses) else set()
        return found

    @cached_property
    def has_own_formats(self) -> bool:
        """Whether it may format a complex number, a member of an `(int, Enum)`, or an object with a `__format__`."""
        nodes = [node for source in self._sources for node in source.nodes]
        mixins = (base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases[:-1])
        return (
            self.mentions("__format__")
            or any(_mentions(base, "int") or _mentions(base, "float") for base in mixins)
            or self.mentions("cmath")
            or any(names.called_name(node) == "complex" or type(getattr(node, "value", 0)) is complex for node in nodes)
        )

    @cached_property
    def may_raise_stop_iteration(self) -> bool:
        words = ("StopIteration", "next", "__next__", "send", "throw")
        return any(names.name_in(node) in words for node in self._nodes_with(*words))

    def defines_any(self, members: set[str]) -> bool:
        """Whether a class, or an assignment to an attribute, may give an object one of these."""
        return any(map(self.mentions, members)) and not members.isdisjoint(self._members)

    @cached_property
    def _members(self) -> set[str]:
        nodes = self._nodes_with("")
        in_classes = (name for node in nodes if isinstance(node, ast.ClassDef) for name in names.bindings(node.body))
        stored = (node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
        return {*in_classes, *stored}

    def catches(self, error: type) -> bool:
        """Whether an `except` names this class."""
        return error.__name__ in self._caught_names

    @cached_property
    def _caught_names(self) -> set[str]:
        caught = (node.type for node in self._nodes_with("except") if isinstance(node, ast.ExceptHandler))
        return {part.id for classes in caught if classes for part in ast.walk(classes) if isinstance(part, ast.Name)}

    def may_be_missing(self, field: str) -> bool:
        """Whether an object may lack the field though its `__init__` sets it."""
        return self.mentions("__new__") or self.is_deleted(field)

    def is_deleted(self, field: str) -> bool:
        """A private name is written without its class's."""
        return any(field == name or (field.endswith(name) and name[:2] == "__") for name in self._deleted)

    @cached_property
    def attribute_names(self) -> set[str]:
        return {node.attr for node in self._nodes_with(".") if isinstance(node, ast.Attribute)}

    @cached_property
    def _deleted(self) -> set[str]:
        attributes = (node for node in self._nodes_with("del") if isinstance(node, ast.Attribute))
        return {node.attr for node in attributes if isinstance(node.ctx, ast.Del)}

    @cached_property
    def assigned_on_others(self) -> set[str | None]:
        """The attributes that are changed on anything but a method's object, and so perhaps on a class.

        None stands for those whose names are worked out.
        """
        nodes = self._nodes_with(".", "attr")
        members = (member for node in nodes if isinstance(node, ast.ClassDef) for member in node.body)
        methods = (each for each in members if isinstance(each, ast.FunctionDef) and _takes_object(each))
        objects = {node for method in methods for node in names.every_node(method) if getattr(node, "id", "") == "self"}
        return {name for owner, name in filter(None, map(names.attribute_set_by, nodes)) if owner not in objects}

    def hands_on_class(self, statement: ast.ClassDef) -> bool:
        """Whether the class itself is returned or stored, and so may meet the one that another run makes."""
        kept = (value for node in self._nodes_with(statement.name) for value in _kept_by(node))
        return any(_mentions(part, statement.name) for value in kept for part in getattr(value, "elts", [value]))

    @cached_property
    def closing_generators(self) -> set[ast.FunctionDef]:
        """Those that have code to run when they are dropped half way."""
        functions = [node for node in self._nodes_with("yield") if isinstance(node, ast.FunctionDef)]
        scopes = {function: names.same_scope(function.body) for function in functions if _yields(function.body)}
        found: set[ast.FunctionDef] = set()
        while True:
            known = {function.name for function in found}
            fresh = {function for function, nodes in scopes.items() if any(_cleans_up(each, known) for each in nodes)}
            if fresh == found:
                return found
            found = fresh

    @cached_property
    def _closing_names(self) -> set[str]:
        return {function.name for function in self.closing_generators}

    def may_start_closing_generator(self, node: ast.expr) -> bool:
        return names.called_name(node) in self._closing_names

    def runs_once(self, function: ast.AST) -> bool:
        """Whether it is a top-level function with at most one call, which itself runs once."""
        is_top = any(function in source.tree.body for source in self._sources)
        if not is_top or not isinstance(function, ast.FunctionDef) or function.decorator_list:
            return False
        nodes = self._nodes_with(function.name)
        mentions = [node for node in nodes if node is not function and names.name_in(node) == function.name]
        if len(mentions) != 1:
            return not mentions
        parents = {part: node for node in nodes for part in ast.iter_child_nodes(node)}
        node = parents[mentions[0]]
        if not isinstance(node, ast.Call) or node.func is not mentions[0]:
            return False
        while not isinstance(node, (ast.Module, ast.FunctionDef, *_REPEATING)):
            node = parents[node]
        return isinstance(node, ast.Module) or (node is not function and self.runs_once(node))


def _takes_object(method: ast.FunctionDef) -> bool:
    is_of_class = any(names.name_in(each) in ("classmethod", "staticmethod") for each in method.decorator_list)
    return not is_of_class and method.name not in ("__new__", "__init_subclass__", "__class_getitem__")


def _mentions(node: ast.AST, name: str) -> bool:
    return name in node.names if isinstance(node, ast.Global | ast.Nonlocal) else getattr(node, "id", None) == name


def _kept_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Return(ast.expr() as value) | ast.Yield(ast.expr() as value) | ast.Assign(_, value):
            return [value]
        case ast.Call(ast.Attribute(_, "append" | "add"), args):
            return args
    return []


def _searched_by(node: ast.AST) -> ast.expr | None:
    """The container that this only reads."""
    match node:
        case ast.Subscript(whole, _, ast.Load()) | ast.Attribute(whole, "get" | "keys" | "values" | "items"):
            return whole
        case ast.Compare(_, [ast.In() | ast.NotIn()], [whole]) | ast.For(iter=whole) | ast.comprehension(iter=whole):
            return whole
    return None


def _yields(body: list[ast.stmt] | list[ast.AST]) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in names.same_scope(body))


def _cleans_up(node: ast.AST, closing: set[str]) -> bool:
    match node:
        case ast.With():
            return _yields(node.body)
        case ast.Try(body, handlers, otherwise, final):
            caught = [ast.unparse(handler.type) if handler.type else "BaseException" for handler in handlers]
            sees_exit = any("BaseException" in text or "GeneratorExit" in text for text in caught)
            return _yields([*body, *handlers, *otherwise]) if final else sees_exit and _yields(body)
        case ast.For():
            calls = (part for part in ast.walk(node.iter) if isinstance(part, ast.Call))
            return any(names.called_name(call) in closing for call in calls) and _yields(node.body)
        case ast.YieldFrom(source):
            return names.called_name(source) in closing
    return False
