"""Calls, and the shorter ways for those whose function and arguments can be seen."""

import ast
from abc import abstractmethod
from collections import namedtuple
from collections.abc import Sequence
from typing import Any, Final

from ti92.errors import Location
from ti92kit.compiler.stdlib import formats, syntax
from ti92kit.compiler.stdlib.dicts import key_of_best
from ti92kit.compiler.stdlib.floats import half_power
from ti92kit.compiler.stdlib.lists import sorted_in_place
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar.loops import Loops, call
from ti92kit.compiler.types.desugar.scopes import UNKNOWN

_TAKE_EVERY_ITEM: Final = (min, max, sorted, list, tuple, set, frozenset, dict)


class Calls(Loops):
    @abstractmethod
    def closure(self, node: ast.Lambda | ast.GeneratorExp, is_short_lived: bool = False) -> core.Expr: ...

    @abstractmethod
    def _display(self, parts: list[ast.expr], is_list: bool, at: Location) -> core.Expr: ...

    @property
    def _has_own_formats(self) -> bool:
        return not self.scope.home.is_library and self.scope.program.facts.has_own_formats

    def _expanded(self, expanded: ast.expr, original: ast.expr) -> core.Expr:
        for part in ast.walk(expanded):
            if not hasattr(part, "lineno"):
                ast.copy_location(part, original)
        return self.expression(expanded)

    def _call(self, node: ast.Call, at: Location) -> core.Expr:
        function = self.scope.peek(node.func)
        name = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        if name == "format" and isinstance(node.func, ast.Attribute) and not self._has_own_formats:
            template = self.scope.peek(node.func.value)
            if isinstance(template, str) and (expanded := formats.expand_format_call(template, node, refer)):
                return self._expanded(expanded, node)
        if (
            function is format
            and not self._has_own_formats
            and (expanded := formats.expand_format_builtin(node, refer))
        ):
            return self._expanded(expanded, node)
        if function is super and not node.args:
            return self._plain_super(at)
        if function is pow and len(node.args) == 2 and is_half(node.args[1]) and not self.scope.home.is_library:
            if not node.keywords and not isinstance(node.args[0], ast.Starred):
                return call(half_power, self.expression(node.args[0]), at=at)
        if function is print and (printing := self._print(node, at)):
            return printing
        if _is_among(function, (min, max)) and (table := self._ranked_by_values(node)):
            return call(key_of_best, self.expression(node.func), self.expression(table), at=at)
        args: list[core.Expr] = []
        match node.args:
            case [title, ast.List(fields)] if self.scope.peek_through_modules(node.func) is namedtuple:
                args = [self.expression(title), self._display(fields, False, at)]  # a tuple can be a constant
            case [ast.GeneratorExp() as items, *more] if not node.keywords and _reduces(function, items, more):
                return self.reduce(function, items, more)
            case [ast.GeneratorExp() | ast.ListComp() as items] if self._separator(node) is not None:
                return self.join_in_turn(self._separator(node), items)
            case [ast.GeneratorExp() as items] if self._joins(node.func) or _takes_every_item(function, node):
                if _is_among(function, (set, dict, list)):
                    return self.collect(items, function)
                args = [self.collect(items, function)]
            case [ast.Call() as items] if self._joins(node.func) or (
                self.is_conversion(items) and _is_among(function, _TAKE_EVERY_ITEM)
            ):
                args = [self.iterable(items)]
            case [items] if _is_among(function, (sum, list, tuple, sorted)):
                args = [self.iterable(items) if isinstance(items, ast.Call) else self.expression(items)]
        is_lists_sort = name == "sort" and (
            self.scope.home.is_library or not self.scope.program.facts.defines_any({"sort"})
        )
        sorts = is_lists_sort or _is_among(function, (sorted, min, max))
        keywords = [
            (
                keyword.arg,
                self.closure(keyword.value, is_short_lived=True)
                if sorts and isinstance(keyword.value, ast.Lambda)
                else self.expression(keyword.value),
            )
            for keyword in node.keywords
        ]
        if _sorts_new_list(function, node):
            return core.Call(core.Constant(sorted_in_place, at=at), args, keywords, at=at)
        return core.Call(
            self.expression(node.func), args or [self.expression(arg) for arg in node.args], keywords, at=at
        )

    def _ranked_by_values(self, node: ast.Call) -> ast.expr | None:
        """The `d` of `max(d, key=d.get)`, where the program has no class that could give that another meaning."""
        match node.args, node.keywords:
            case [ast.Name(name) as table], [ast.keyword("key", ast.Attribute(ast.Name(owner), "get"))]:
                if name == owner and not self.scope.program.facts.defines_any({"get", "items", "__iter__"}):
                    return table
        return None

    def _separator(self, node: ast.Call) -> Any:
        """Of a `join` on a known string; else None."""
        is_join = isinstance(node.func, ast.Attribute) and node.func.attr == "join" and not node.keywords
        known = self.scope.peek(node.func.value) if is_join and isinstance(node.func, ast.Attribute) else None
        return known if type(known) is str else None

    def _joins(self, function: ast.expr) -> bool:
        if not isinstance(function, ast.Attribute) or function.attr != "join":
            return False
        return self.scope.home.is_library or isinstance(self.scope.peek(function.value), str | bytes)

    def _plain_super(self, at: Location) -> core.Expr:
        scope = self.scope
        while scope.parent:
            scope = scope.parent
        if scope.first_parameter and "__class__" in scope.home.cells:
            return call(super, self.scope.read("__class__", at), self.scope.read(scope.first_parameter, at), at=at)
        complaint = "__class__ cell not found" if self.scope.first_parameter else "no arguments"
        error = call(RuntimeError, core.Constant(f"super(): {complaint}", at=at), at=at)
        return core.Sequence([core.Raise(error, at=at)], core.Constant(None, at=at), at=at)

    def _print(self, node: ast.Call, at: Location) -> core.Expr | None:
        options: dict[str | None, Any] = {keyword.arg: self.scope.peek(keyword.value) for keyword in node.keywords}
        if options.get("flush") is not UNKNOWN:
            options.pop("flush", None)
        separator, end = options.pop("sep", " "), options.pop("end", "\n")
        if options or not isinstance(separator, str) or not isinstance(end, str):
            return None
        if any(isinstance(arg, ast.Starred) for arg in node.args):
            return None
        parts: list[core.Expr] = []
        for arg in node.args:
            parts += [core.Constant(separator, at=at), self.expression(arg)]
        return call(syntax.write_all, *parts[1:], core.Constant(end, at=at), at=at)


def refer(value: Any) -> ast.expr:
    return ast.Constant(value)


def _is_among(function: object, functions: Sequence[object]) -> bool:
    return any(function is other for other in functions)


def _takes_every_item(function: object, call: ast.Call) -> bool:
    """Whether `collect` can do its work. A keyword's value is evaluated before any item is."""
    are_plain = all(isinstance(keyword.value, ast.Lambda) or is_plain(keyword.value) for keyword in call.keywords)
    match call.keywords:
        case [ast.keyword("default", ast.Constant() | ast.UnaryOp(_, ast.Constant()))]:
            return _is_among(function, (min, max))
    return are_plain if function is sorted else _is_among(function, _TAKE_EVERY_ITEM) and not call.keywords


def is_half(node: ast.expr) -> bool:
    match node:
        case ast.Constant(0.5) | ast.BinOp(ast.Constant(1), ast.Div(), ast.Constant(2)):
            return True
    return False


def _sorts_new_list(function: object, call: ast.Call) -> bool:
    is_new = [type(arg) for arg in call.args] in ([ast.ListComp], [ast.GeneratorExp])
    is_usual = all(keyword.arg in ("key", "reverse") for keyword in call.keywords)
    return function is sorted and is_new and is_usual and _takes_every_item(function, call)


def _reduces(function: object, items: ast.GeneratorExp, more: list[ast.expr]) -> bool:
    if function is next:  # `reduce` reads the default before what is looped over, which must not change it
        is_literal = not any(isinstance(part, ast.Name) for default in more for part in ast.walk(default))
        return len(more) <= 1 and all(map(is_plain, more)) and (is_literal or is_plain(items.generators[0].iter))
    return not more and _is_among(function, (sum, any, all))


def is_plain(node: ast.expr) -> bool:
    """Whether it does not matter when it is evaluated, or whether it is."""
    match node:
        case ast.UnaryOp(_, inner) | ast.Attribute(inner):
            return isinstance(inner, ast.Constant | ast.Name)
        case ast.Tuple(parts):
            return all(map(is_plain, parts))
    return isinstance(node, ast.Constant | ast.Name)
