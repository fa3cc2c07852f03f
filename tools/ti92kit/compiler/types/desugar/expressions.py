"""Expressions."""

import ast
import enum
from abc import abstractmethod
from collections.abc import Sequence
from functools import reduce
from typing import Any, Final

from ti92.errors import Location
from ti92kit.compiler.stdlib import formats, intrinsics, syntax, tables
from ti92kit.compiler.stdlib.dicts import with_distinct_keys
from ti92kit.compiler.stdlib.floats import half_power
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar.calls import Calls, is_half, is_plain, refer
from ti92kit.compiler.types.desugar.loops import call, hold, method
from ti92kit.compiler.types.desugar.scopes import UNKNOWN

OPERATORS: Final[dict[type, str]] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.Mod: "mod",
    ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.MatMult: "matmul", ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Is: "is",
}  # fmt: skip
_MOST_COMPARED: Final = 5  # items after `in` that are tested one by one


class Expressions(Calls):
    @abstractmethod
    def yielding(self, node: ast.Yield | ast.YieldFrom) -> core.Expr: ...

    def expression(self, node: ast.expr) -> core.Expr:
        at = self.at(node)
        if (shown := self._dict_owner(node)) and node in self.scope.home.source.only_read:
            return call(syntax.copy_of_fields, self.expression(shown), at=at)
        match node:
            case ast.Constant(value):
                return core.Constant(value, at=at)
            case ast.Name(name):
                return self.scope.read(name, at)
            case ast.Attribute(owner, name):
                return core.Attribute(self.expression(owner), self.mangled(name), at=at)
            case ast.Call():
                return self._call(node, at)
            case ast.BinOp(
                ast.List([ast.Constant() | ast.Name() | ast.UnaryOp(_, ast.Constant()) as only]) as items,
                ast.Mult(),
                times,
            ):
                return call(syntax.repeated_item, *map(self.expression, (items, only, times)), at=at)
            case ast.BinOp(ast.List() as items, ast.Mult(), times):
                return call(syntax.repeated_display, self.expression(items), self.expression(times), at=at)
            case ast.BinOp(base, ast.Pow(), ast.UnaryOp(ast.USub(), n) as exponent) if not isinstance(n, ast.Constant):
                return call(syntax.negated_power, self.expression(base), self.expression(exponent), at=at)
            case ast.BinOp(base, ast.Pow(), exponent) if is_half(exponent):
                return call(half_power, self.expression(base), at=at)
            case ast.BinOp(left, op, right):
                template = self.scope.peek(left) if isinstance(op, ast.Mod) else None
                if isinstance(template, str) and (expanded := formats.expand_percent(template, right, refer)):
                    return self._expanded(expanded, node)
                return core.Operator(OPERATORS[type(op)], [self.expression(left), self.expression(right)], at=at)
            case ast.UnaryOp(ast.Not(), operand):
                return core.Not(self.expression(operand), at=at)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return core.Constant(-number, at=at)
            case ast.UnaryOp(op, operand):
                return core.Operator(OPERATORS[type(op)], [self.expression(operand)], at=at)
            case ast.BoolOp(op, values):
                return logic(isinstance(op, ast.And), [self.expression(value) for value in values])
            case ast.Compare(left, ops, rights):
                return self._chain(self.expression(left), list(zip(ops, rights, strict=True)), at)
            case ast.IfExp(test, if_true, if_false):
                return core.Choice(self.expression(test), self.expression(if_true), self.expression(if_false), at=at)
            case ast.Subscript(owner, index):
                return core.Operator("getitem", [self.expression(owner), self.expression(index)], at=at)
            case ast.Slice(lower, upper, step):
                bounds = (
                    self.expression(part) if part else core.Constant(None, at=at) for part in (lower, upper, step)
                )
                return call(slice, *bounds, at=at)
            case ast.Starred(value):
                return core.Starred(self.expression(value), at=at)
            case ast.Tuple(parts) | ast.List(parts):
                return self._display(parts, isinstance(node, ast.List), at)
            case ast.Dict() | ast.Set() if table := self._lookup_table(node):
                return core.Constant(table, at=at)
            case ast.Set(parts) if all(isinstance(part, ast.Constant) and type(part.value) is int for part in parts):
                # CPython lays out a literal in its own way, which is the order in which it comes out.
                literal = eval(compile(ast.fix_missing_locations(ast.Expression(node)), "<set>", "eval"))
                return method(core.Constant(literal, at=at), "copy")
            case ast.Set(parts):
                return call(set, self._display(parts, True, at), at=at)
            case ast.Dict(keys, values):
                return self._dict(keys, values, at)
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self.collect(node)
            case ast.Lambda() | ast.GeneratorExp():
                return self.closure(node)
            case ast.JoinedStr():
                return self._expanded(formats.expand_fstring(node, refer, self._has_own_formats), node)
            case ast.NamedExpr(ast.Name(name), value):
                given = self.expression(value)
                self.scope.nesting += 1  # it may stand in a branch of its expression
                store = self.scope.write(name, given, at)
                self.scope.nesting -= 1
                return core.Sequence([store], self.scope.read(name, at), at=at)
            case ast.Yield() | ast.YieldFrom():
                return self.yielding(node)
        return core.Refused("this kind of expression cannot be compiled", "write it with plain calls", at=at)

    def _chain(self, left: core.Expr, links: list[tuple[ast.cmpop, ast.expr]], at: Location) -> core.Expr:
        (op, node), *rest = links
        if not rest:
            return self._comparison(left, op, node, at)
        body: core.Body = []
        left = hold(left, body)
        middle = hold(self.expression(node), body)
        return core.Sequence(body, logic(True, [_compare(left, op, middle, at), self._chain(middle, rest, at)]), at=at)

    def _comparison(self, left: core.Expr, op: ast.cmpop, node: ast.expr, at: Location) -> core.Expr:
        if isinstance(op, ast.In | ast.NotIn) and isinstance(node, ast.Tuple | ast.List | ast.Set):
            if 0 < len(node.elts) <= _MOST_COMPARED and all(map(is_plain, node.elts)):
                body: core.Body = []
                sought = left if isinstance(left, core.Name) else hold(left, body)
                items = [self._evaluated(part, body) for part in node.elts]
                for key in (*items, sought) if isinstance(node, ast.Set) else ():
                    if not isinstance(key, core.Constant):
                        body.append(core.Evaluate(call(tables.check_hashable, key, at=at), at=at))
                tests = [call(intrinsics.is_equal, item, sought, at=at) for item in items]
                missing = core.Not(core.Sequence(body, logic(False, tests), at=at), at=at)
                return missing if isinstance(op, ast.NotIn) else core.Not(missing, at=at)
            if isinstance(node, ast.Set):
                left = call(syntax.hashable, left, at=at)
            return _compare(left, op, self._display(node.elts, False, at), at)
        return _compare(left, op, self.expression(node), at)

    def _evaluated(self, node: ast.expr, body: core.Body) -> core.Expr:
        """A plain expression, which has had its chance to fail by the end of `body`."""
        value = self.expression(node)
        if self.scope.home.is_library or self.scope.peek_through_modules(node) is not UNKNOWN:
            return value
        if isinstance(value, core.Name):
            body.append(core.Evaluate(value, at=value.at))
            return value
        return hold(value, body)

    def _display(self, parts: list[ast.expr], is_list: bool, at: Location) -> core.Expr:
        items = [self.expression(part) for part in parts]
        if any(isinstance(item, core.Starred) for item in items):
            body: core.Body = []
            result = hold(core.List([], at=at), body)
            for item in items:
                added = method(result, "extend", item.value) if isinstance(item, core.Starred) else None
                body.append(core.Evaluate(added or call(intrinsics.append, result, item, at=at), at=at))
            return core.Sequence(body, result if is_list else call(intrinsics.freeze, result, at=at), at=at)
        if is_list:
            return core.List(items, at=at)
        values = tuple(item.value for item in items if isinstance(item, core.Constant))
        return core.Constant(values, at=at) if len(values) == len(items) else core.Tuple(items, at=at)

    def _lookup_table(self, node: ast.Dict | ast.Set) -> object:
        """A display of constants that nothing changes is made once, at build time."""
        if self.scope.home.is_library or node not in self.scope.program.facts.lookup_tables:
            return None
        keys = [self._literal(key) for key in (node.keys if isinstance(node, ast.Dict) else node.elts)]
        values = [self._literal(value) for value in getattr(node, "values", ())]
        if any(value is UNKNOWN for value in values) or not all(map(_has_plain_hash, keys)):
            return None
        if isinstance(node, ast.Dict):
            return dict(zip(keys, values, strict=True))
        return None if all(type(key) is int for key in keys) else set(keys)  # ints keep a literal's order

    def _literal(self, node: ast.expr | None) -> Any:
        match node:
            case ast.Tuple(parts):
                items = tuple(map(self._literal, parts))
                return UNKNOWN if any(item is UNKNOWN for item in items) else items
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return -number
        return self.scope.peek_through_modules(node) if node else UNKNOWN

    def _dict(self, keys: list[ast.expr | None], values: list[ast.expr], at: Location) -> core.Expr:
        names = tuple(dict.fromkeys(key.value for key in keys if isinstance(key, ast.Constant)))
        if len(names) == len(keys) and not self.scope.home.is_library and self.scope.program.may_be_record(names):
            return call(syntax.dict_with_keys, core.Constant(names, at=at), *map(self.expression, values), at=at)
        plain_keys = [key for key in keys if key and is_plain(key)]
        may_change = any(self._literal(key) is UNKNOWN for key in keys) and any(map(formats.has_effects, values))
        if len(plain_keys) == len(keys) > 1 and not may_change:  # all the keys are read first
            literals = {key for key in map(self._literal, plain_keys) if type(key) in (int, str)}
            maker = with_distinct_keys if len(literals) == len(keys) else syntax.dict_of
            return call(maker, self._display(plain_keys, True, at), self._display(values, True, at), at=at)
        body: core.Body = []
        result = hold(call(dict, at=at), body)
        for key, value in zip(keys, values, strict=True):
            if key:
                store = core.Operator("setitem", [result, self.expression(key), self.expression(value)], at=at)
                body.append(core.Evaluate(store, at=at))
            else:
                body.append(core.Evaluate(call(syntax.merge, result, self.expression(value), at=at), at=at))
        return core.Sequence(body, result, at=at)


def logic(is_and: bool, parts: Sequence[core.Expr]) -> core.Expr:
    return reduce(lambda right, left: core.Logic(is_and, left, right, at=left.at), reversed(parts))


def _compare(left: core.Expr, op: ast.cmpop, right: core.Expr, at: Location) -> core.Expr:
    if isinstance(op, ast.IsNot | ast.NotIn):
        return core.Not(_compare(left, ast.Is() if isinstance(op, ast.IsNot) else ast.In(), right, at), at=at)
    return core.Operator("in" if isinstance(op, ast.In) else OPERATORS[type(op)], [left, right], at=at)


def _has_plain_hash(key: object) -> bool:
    """Whether none of the program's code runs to look it up."""
    if type(key) is tuple:
        return all(map(_has_plain_hash, key))
    is_member = isinstance(key, enum.Enum) and type(key).__hash__ in (enum.Enum.__hash__, int.__hash__, str.__hash__)
    return is_member or type(key) in (int, bool, float, str, type(None))
