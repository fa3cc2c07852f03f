"""Run a script under CPython, and refuse it if a target may rightly differ or would take too long."""

import ast
import math
import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from unittest.mock import patch

from ti92kit.compiler.source.names import same_scope

_MOST_VALUES = 2500
_LONGEST = 120
_MOST_PRINTED = 2500
_UNREPEATABLE = re.compile(
    r" at 0x|\d{11}|-0\.0\b|\de[-+]\d\d\d| positional argument"
)  # the last is worded otherwise after `*`


class Unusable(BaseException):
    pass


class _Watcher(ast.NodeTransformer):
    """Passes each computed value through `_seen`."""

    def visit_FormattedValue(self, node):
        if node.format_spec and ast.unparse(node.format_spec) == "f'.5f'":  # the way to print an inexact result
            node.value = self.generic_visit(node.value)
            return node
        return self.generic_visit(node)

    def visit_match_case(self, node):
        node.body = self.generic_visit(ast.Module(node.body, [])).body
        return node

    def visit_AugAssign(self, node):
        if not isinstance(node.target, ast.Name):
            return self.generic_visit(node)
        return [self.generic_visit(node), ast.Expr(self._seen(ast.Name(node.target.id, ast.Load())))]

    def visit(self, node):
        is_slice_store = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        if (is_slice_store and isinstance(node.slice, ast.Slice)) or getattr(node, "attr", "") == "extend":
            node = self.generic_visit(node)
            node.value = self._seen(node.value)  # a list that doubles in a loop may never be read
            return node
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "extend" and len(node.args) == 1:
            return self._extension(node)
        is_read = isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Load)
        is_computed = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Compare)
        return self._seen(self.generic_visit(node)) if is_read or is_computed else super().visit(node)

    def _extension(self, node):
        """`items.extend(iter(items))` has no end, and computes nothing on the way."""
        node = self.generic_visit(node)
        node.args = [ast.Call(ast.Name("_counted", ast.Load()), node.args, [])]
        return self._seen(node)

    def visit_For(self, node):
        node = self.generic_visit(node)
        node.body.insert(0, ast.Expr(self._seen(ast.Constant(0))))
        return node

    visit_While = visit_For

    def _seen(self, node):
        return ast.Call(ast.Name("_seen", ast.Load()), [node], [])


def yields_under_cleanup(source):
    """The compiler takes such a generator only where it can see it closed, as in the topics' own uses of theirs."""
    guards = (
        node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.With) or getattr(node, "finalbody", 0)
    )
    protected = ([*node.body, *getattr(node, "handlers", ()), *getattr(node, "orelse", ())] for node in guards)
    return any(isinstance(part, ast.Yield | ast.YieldFrom) for block in protected for part in same_scope(block))


def watched(source):
    with warnings.catch_warnings(action="error"):
        try:
            return compile(ast.fix_missing_locations(_Watcher().visit(ast.parse(source))), "script", "exec")
        except SyntaxError:
            raise Unusable from None


def _is_portable(value):
    """Floats must be exact both in binary and in TI-BASIC's 14 digits, which have no -0.0."""
    if isinstance(value, int):
        return -(2**31) < value < 2**31
    if isinstance(value, float):
        return abs(value) < 1e6 and value * 64 % 1 == 0 and (value or math.copysign(1, value) > 0)
    if isinstance(value, str | bytes | bytearray | list | tuple | dict | set):
        return len(value) <= _LONGEST and (not isinstance(value, tuple) or all(map(_is_portable, value)))
    return not isinstance(value, complex)


def rehearse(pieces):
    """Run pieces of watched code as one script. Its own exception passes on."""
    values = printed = 0

    def seen(value):
        nonlocal values
        values += 1
        if values > _MOST_VALUES or not _is_portable(value):
            values = _MOST_VALUES  # so that no `finally` carries on
            raise Unusable
        return value

    def quiet_print(*items, sep=" ", end="\n"):
        nonlocal printed, values
        text = sep.join(map(str, items))
        printed += len(text) + len(end)
        if printed > _MOST_PRINTED or _UNREPEATABLE.search(text):
            values = _MOST_VALUES
            raise Unusable

    def small_copy(value):
        """A tree that gains copies of itself doubles at each turn, with no long list in it."""
        copied = deepcopy(value, memo := {})
        seen(memo)
        return copied

    def counted(items):
        return map(seen, items) if isinstance(items, Iterator) else items

    namespace = {"__name__": "__main__", "_seen": seen, "_counted": counted, "print": quiet_print}
    try:
        with patch("copy.deepcopy", small_copy):
            for piece in pieces:
                exec(piece, namespace)
    except (RecursionError, MemoryError):
        raise Unusable from None
    finally:
        is_spoilt, values = values >= _MOST_VALUES, -_MOST_VALUES  # an unfinished generator may yet be closed
    if is_spoilt:
        raise Unusable
