"""Annotations mean nothing to inference. But before Python 3.14 they are evaluated, and that can fail."""

import ast
import warnings
from typing import Final

from ti92kit.compiler.source import names
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar.loops import call
from ti92kit.compiler.types.desugar.scopes import UNKNOWN, Scope

_PARTS_OF_TYPES: Final = (
    ast.Name, ast.Attribute, ast.Subscript, ast.Tuple, ast.List, ast.Constant, ast.BinOp, ast.BitOr, ast.Load,
)  # fmt: skip


def evaluation_of(node: ast.FunctionDef | ast.AnnAssign, scope: Scope) -> core.Body:
    """The failure that the statement's annotations would raise, and a read of each name that may be unset."""
    if scope.home.is_library or not scope.home.source.evaluates_annotations:
        return []
    if isinstance(node, ast.AnnAssign):
        return [] if scope.qualified_name else _evaluated(node.annotation, scope)  # a function's variable has none
    return [step for annotation in names.signature_of(node) for step in _evaluated(annotation, scope)]


def _evaluated(annotation: ast.expr, scope: Scope) -> core.Body:
    at = scope.home.source.locate(annotation)
    known = {part.id: scope.peek(part) for part in names.same_scope([annotation]) if isinstance(part, ast.Name)}
    if unknown := [name for name, value in known.items() if value is UNKNOWN]:
        return [core.Evaluate(scope.read(name, at), at=at) for name in unknown]
    parts = list(ast.walk(annotation))
    may_change = any(isinstance(part, ast.Attribute) and scope.peek_through_modules(part) is UNKNOWN for part in parts)
    if not may_change and all(isinstance(part, _PARTS_OF_TYPES) for part in parts):
        try:
            with warnings.catch_warnings(action="ignore"):
                eval(ast.unparse(annotation), known)
        except Exception as error:
            return [core.Raise(call(type(error), *(core.Constant(arg, at=at) for arg in error.args), at=at), at=at)]
    return []
