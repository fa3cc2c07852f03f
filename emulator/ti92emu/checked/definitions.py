"""What a function's text and its module say of a name: its annotation, the object, or the constant."""

import ast
import builtins
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any, Final

from ti92kit.compiler.source import names
from ti92kit.compiler.source.hints import module_annotations
from ti92kit.compiler.source.promises import hints_of, resolve

ASSIGNED: Final = (
    "__ti92_assigned__"  # in each of the program's modules: the globals that the running program may assign
)
_ANY_OPERAND: Final = range(-(2**256), 2**256)
_FOLDED: Final = {  # each operator, and the right operands that it is worked out for
    ast.Add: (operator.add, _ANY_OPERAND),
    ast.Sub: (operator.sub, _ANY_OPERAND),
    ast.Mult: (operator.mul, _ANY_OPERAND),
    ast.BitAnd: (operator.and_, _ANY_OPERAND),
    ast.BitOr: (operator.or_, _ANY_OPERAND),
    ast.BitXor: (operator.xor, _ANY_OPERAND),
    ast.FloorDiv: (operator.floordiv, range(1, 2**256)),
    ast.Mod: (operator.mod, range(1, 2**256)),
    ast.LShift: (operator.lshift, range(256)),
    ast.RShift: (operator.rshift, range(256)),
    ast.Pow: (operator.pow, range(256)),
}


def assigned_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            yield from node.names
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def parameters_of(node: ast.FunctionDef) -> list[ast.arg]:
    """Those that take one value."""
    return [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]


def global_hints(namespace: dict[str, Any]) -> dict[str, Any]:
    return {name: resolve(hint, namespace) for name, hint in module_annotations(namespace).items()}


@dataclass(eq=False)
class Definition:
    """A function, or a module's statements that run on the calculator."""

    namespace: dict[str, Any]
    node: ast.FunctionDef | ast.Lambda | ast.Module
    function: FunctionType | None = None  # if it exists already
    outer: "Definition | None" = None

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return names.same_scope([self.node.body] if isinstance(self.node, ast.Lambda) else self.node.body)

    @cached_property
    def declared(self) -> dict[str, Any]:
        """The annotations of the names that it may assign, and of the result under `return`."""
        written: dict[str, Any] = names.annotations(self._nodes)
        if isinstance(self.node, ast.FunctionDef):
            written |= {each.arg: each.annotation for each in parameters_of(self.node)} | {"return": self.node.returns}
        hints = {name: resolve(annotation, self.namespace) for name, annotation in written.items()}
        hints |= hints_of(self.function, self.namespace) if self.function else {}
        for name in names.declared(self._nodes, ast.Global):
            hints[name] = resolve(module_annotations(self.namespace).get(name), self.namespace)
        for name in names.declared(self._nodes, ast.Nonlocal):
            hints[name] = self._enclosing_hint(name)
        return hints

    def _enclosing_hint(self, name: str) -> Any:
        return self.outer and (self.outer.declared.get(name) or self.outer._enclosing_hint(name))

    @cached_property
    def _locals(self) -> set[str]:
        """With those of the functions around it, and those of its comprehensions."""
        if isinstance(self.node, ast.Module):
            own, scope = [], self._nodes
        else:
            own, scope = [*names.parameters(self.node.args), *names.bound_by(self._nodes)], [self.node]
        loops = (part for node in scope for part in ast.walk(node) if isinstance(part, ast.comprehension))
        own += (name for loop in loops for name in names.bindings([loop.target]))
        return {*own, *(self.outer._locals if self.outer else ())} - names.declared(self._nodes, ast.Global)

    def value_of(self, node: ast.expr) -> Any:
        """The module-level object that `node` names."""
        match node:
            case ast.Name(id=name) if name not in self._locals and name not in self.namespace[ASSIGNED]:
                return self.namespace.get(name, vars(builtins).get(name))
            case ast.Attribute(value=base, attr=name) if isinstance(holder := self.value_of(base), ModuleType | type):
                return getattr(holder, name, None)
        return None

    def constant(self, node: ast.expr) -> int | None:
        """The value of integer arithmetic on literals and on names that no function assigns."""
        match node:
            case ast.Constant(value=int(value)):
                return value
            case ast.Name(id=name) if name not in self._locals:
                return _constant_in(self.namespace, name)
            case ast.Attribute(value=base, attr=name) if isinstance(module := self.value_of(base), ModuleType):
                return _constant_in(vars(module), name)
            case ast.UnaryOp(ast.USub(), operand) if (positive := self.constant(operand)) is not None:
                return -positive
            case ast.BinOp(left, op, right) if type(op) in _FOLDED:
                first, second = self.constant(left), self.constant(right)
                operation, operands = _FOLDED[type(op)]
                if first is not None and second is not None and int(second) in operands:
                    return int(operation(first, second))
        return None


def _constant_in(namespace: dict[str, Any], name: str) -> int | None:
    value = namespace.get(name)
    return value if isinstance(value, int) and name not in namespace.get(ASSIGNED, ()) else None
