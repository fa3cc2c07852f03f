"""Put the checks into a function's syntax tree.

With `hp: u8`, the statement `hp = hp - damage` becomes, in effect:

    hp = t if 0 <= (t := hp - damage) <= 255 else fail(t)
"""

import ast
import copy
import itertools
import math
from types import FunctionType
from typing import Any, Final, TypeGuard

from ti92._language import IntRange
from ti92emu.checked import guards
from ti92emu.checked.definitions import ASSIGNED, Definition, parameters_of
from ti92kit.compiler.source.promises import hints_of, promise

_MAY_OVERFLOW: Final = (ast.Add, ast.Sub, ast.Mult, ast.LShift, ast.FloorDiv)
_KEEPS_LOW_BITS: Final = (ast.Add, ast.Sub, ast.Mult, ast.LShift, ast.Pow, ast.BitAnd, ast.BitOr, ast.BitXor)
_CHECKED_BUILTINS: Final = (
    (sum, guards.total),
    (chr, guards.character),
    (divmod, guards.quotient_and_remainder),
    (enumerate, guards.numbered),
    (copy.copy, guards.copied),
)
_GROWING_FUNCTIONS: Final = (abs, len, pow, int, math.gcd)
_LIST_METHODS: Final = ("append", "insert", "extend", "copy")  # those of `guards.NarrowList`


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _is_small_mask(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value < 2**31


def _is_product(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)


def _is_power(node: ast.expr) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)


class Rewriter(ast.NodeTransformer):
    """Rewrites the functions of one module. `helpers` must then be added to that module's globals."""

    def __init__(self, has_promises: bool, narrow_fields: dict[str, list[Any]]) -> None:
        self._has_promises = has_promises  # whether the program declares any narrow type
        self._narrow_fields = narrow_fields  # by name, the narrow types that classes and modules give it
        self.helpers: dict[str, object] = {}
        self._names: dict[int, str] = {}
        self._temporaries = itertools.count()
        self._comprehensions = 0  # `:=` is not allowed everywhere inside them

    def rewrite(self, definition: Definition) -> None:
        self._definition = definition
        node, declared = definition.node, definition.declared
        if isinstance(node, ast.Lambda):
            node.body = self.visit(node.body)
        elif isinstance(node, ast.FunctionDef):
            start = int(ast.get_docstring(node) is not None)
            entry = node.body[:start]
            for parameter in parameters_of(node):
                name = ast.copy_location(_load(parameter.arg), node)
                entry += self._check(name, declared.get(name.id), f"parameter {name.id}", blames_caller=True)
            node.body = entry + self._block(node.body[start:])

    def rewritten(self, statement: ast.stmt, module: Definition) -> ast.stmt:
        """Of a module-level statement. It may have become several."""
        self._definition = module
        steps = ast.If(ast.Constant(True), self._block([statement]), [])
        return ast.fix_missing_locations(ast.copy_location(steps, statement))

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(statements, [])
        self.generic_visit(holder)
        return holder.body

    def _helper(self, value: object) -> ast.Name:
        name = self._names.setdefault(id(value), f"__ti92_check{len(self._names)}__")
        self.helpers[name] = value
        return _load(name)

    def _call(self, helper: object, place: ast.expr, *arguments: ast.expr) -> ast.expr:
        return ast.copy_location(ast.Call(self._helper(helper), list(arguments), []), place)

    def _within(self, value: ast.expr, limit: IntRange, guard: object, *more: ast.expr) -> ast.expr:
        """`guard(value, *more)`, without the call in the usual case."""
        if self._comprehensions:
            return self._call(guard, value, value, *more)
        kept = _load("__ti92_value__")
        kind = ast.Attribute(ast.NamedExpr(ast.Name(kept.id, ast.Store()), value), "__class__", ast.Load())
        fits = ast.Compare(ast.Constant(limit.low), [ast.LtE(), ast.LtE()], [kept, ast.Constant(limit.high)])
        is_usual = ast.BoolOp(ast.And(), [ast.Compare(kind, [ast.Is()], [self._helper(int)]), fits])
        return ast.copy_location(ast.IfExp(is_usual, kept, self._call(guard, value, kept, *more)), value)

    def _result(self, value: ast.expr) -> ast.expr:
        return self._within(value, guards.INT_RANGE, guards.result)

    def _guarded(self, value: ast.expr, kind: Any, what: str, blames_caller: bool = False) -> ast.expr:
        guard, limit = guards.for_type(kind, what, blames_caller), promise(kind)
        if guard is None:
            return value
        if isinstance(limit, IntRange):
            return self._within(value, limit, guard)
        return self._call(guard, value, value)

    def _check(self, value: ast.expr, kind: Any, what: str, blames_caller: bool = False) -> list[ast.stmt]:
        guarded = self._guarded(value, kind, what, blames_caller)
        return [] if guarded is value else [ast.copy_location(ast.Expr(guarded), value)]

    def _temporary(self) -> str:
        return f"__ti92_kept{next(self._temporaries)}__"

    def _hold(self, value: ast.expr, steps: list[ast.stmt]) -> ast.expr:
        """Evaluate it now, to use it later."""
        if isinstance(value, ast.Constant) or (isinstance(value, ast.Name) and value.id.startswith("__ti92_kept")):
            return value
        name = self._temporary()
        steps.append(ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), value))
        return ast.copy_location(_load(name), value)

    def _store(self, target: ast.expr, value: ast.expr, steps: list[ast.stmt]) -> None:
        """Add the statements of `target = value`. Both have been visited."""
        match target:
            case ast.Name(name):
                value = self._guarded(value, self._definition.declared.get(name), name)
            case ast.Starred(inner):
                return self._store(inner, value, steps)
            case ast.Tuple(parts) | ast.List(parts) if self._has_promises:
                names = [self._temporary() for _ in parts]
                pieces: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names]
                for position, part in enumerate(parts):
                    if isinstance(part, ast.Starred):
                        pieces[position] = ast.Starred(pieces[position], ast.Store())
                steps.append(ast.copy_location(ast.Assign([ast.Tuple(pieces, ast.Store())], value), target))
                for part, name in zip(parts, names, strict=True):
                    self._store(part, ast.copy_location(_load(name), part), steps)
                return None
            case ast.Attribute(owner, name) if name in self._narrow_fields:
                value = self._hold(value, steps)
                target.value = self._hold(owner, steps)
                value = self._within(value, self._usual_range(name), guards.for_field, target.value, ast.Constant(name))
            case ast.Subscript(owner, ast.Slice()):
                target.value = self._call(guards.Slices, target, owner)
            case ast.Subscript(owner) if self._has_promises:
                value = self._hold(value, steps)
                target.value = self._hold(owner, steps)
                key = self._call(id, target, target.value)
                is_narrow = ast.Compare(key, [ast.In()], [self._helper(guards.NARROW_LISTS)])
                known = ast.Subscript(self._helper(guards.NARROW_LISTS), key, ast.Load())
                value = ast.IfExp(is_narrow, ast.Call(ast.Attribute(known, "each", ast.Load()), [value], []), value)
        steps.append(ast.copy_location(ast.Assign([target], value), target))
        return None

    def _usual_range(self, field: str) -> IntRange:
        """The ints that every field of this name takes."""
        limits = [limit for kind in self._narrow_fields[field] if isinstance(limit := promise(kind), IntRange)]
        limits.append(guards.INT_RANGE)
        return IntRange(max(limit.low for limit in limits), min(limit.high for limit in limits))

    def _assignment(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        steps: list[ast.stmt] = []
        value = self._hold(self.visit(value), steps) if len(targets) > 1 else self.visit(value)
        for target in targets:
            self._store(self.visit(target), value, steps)
        return steps

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        return self._assignment(node.targets, node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        declaration = ast.copy_location(ast.AnnAssign(node.target, node.annotation, None, node.simple), node)
        return self._assignment([node.target], node.value) + [declaration] * node.simple

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        node.value = self._guarded(
            self.visit(node.value), self._definition.declared.get(node.target.id), node.target.id
        )
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if self._has_promises and isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load):
            node.value = self._call(guards.guarded_list, node, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """`a[i] += x` is `t = a[i]; t += x; a[i] = t`, with `a` and `i` evaluated once."""
        target = self.visit(node.target)
        node.value = self._masked(node.value) if isinstance(node.op, ast.BitAnd) else self.visit(node.value)
        if isinstance(getattr(target, "slice", None), ast.Slice):
            return [node]
        steps: list[ast.stmt] = []
        if not isinstance(target, ast.Name):
            target.value = self._hold(target.value, steps)
        if isinstance(target, ast.Subscript):
            target.slice = self._hold(target.slice, steps)
        old, name = copy.copy(target), self._temporary()
        old.ctx, node.target = ast.Load(), ast.Name(name, ast.Store())
        steps += [ast.copy_location(ast.Assign([node.target], old), node), node]
        self._store(target, self._within(ast.copy_location(_load(name), node), guards.INT_RANGE, guards.updated), steps)
        return steps

    def visit_Return(self, node: ast.Return) -> ast.AST:
        kind, what = (
            self._definition.declared.get("return"),
            f"the result of {getattr(self._definition.node, 'name', '')}",
        )
        node.value = node.value and self._guarded(self.visit(node.value), kind, what)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        first: list[ast.stmt] = []
        if self._has_promises:
            target, name = node.target, self._temporary()
            node.target = ast.Name(name, ast.Store())
            self._store(self.visit(target), ast.copy_location(_load(name), target), first)
        node.iter = self.visit(node.iter)
        node.body, node.orelse = first + self._block(node.body), self._block(node.orelse)
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp) -> ast.AST:
        self._comprehensions += 1
        self.generic_visit(node)
        self._comprehensions -= 1
        return node

    visit_GeneratorExp = visit_SetComp = visit_DictComp = visit_ListComp

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.Lambda) -> ast.AST:
        outer = self._definition
        self.rewrite(Definition(outer.namespace, node, outer=outer))
        self._definition = outer
        return node

    visit_Lambda = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """Only its methods. The rest runs as part of a build."""
        for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
            self.visit(method)
        return node

    def visit_MatchValue(self, node: ast.AST) -> ast.AST:
        """A pattern takes no other expression."""
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        """On a calculator no handler sees a failed check."""
        self.generic_visit(node)
        passing = ast.ExceptHandler(self._helper(guards.RangeError), None, [ast.Raise()])
        node.handlers[:0] = [ast.copy_location(passing, node)] * bool(node.handlers)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        if self._is_folded(node):
            return node
        if isinstance(node.op, ast.BitAnd):
            small = any(map(_is_small_mask, (node.left, node.right)))
            return self._masked(node) if small else self._result(self._masked(node))
        if isinstance(node.op, ast.Mod) and self._is_power_of_two(node.right):
            node.left = self._masked(node.left)
            return self._result(node)
        if isinstance(node.op, ast.Mod | ast.FloorDiv) and _is_product(product := node.left):
            self.generic_visit(product)  # it may pass 32 bits
            node.right = self.visit(node.right)
            return self._result(node)
        if (
            isinstance(node.op, ast.Mod)
            and _is_power(power := node.left)
            and isinstance(node.right, ast.Name | ast.Constant)
        ):
            return self._call(guards.power_modulo, node, *map(self.visit, (power.left, power.right, node.right)))
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            return self._call(guards.power, node, node.left, node.right)
        if self._has_promises and isinstance(node.op, ast.Add | ast.Mult):
            return self._joined(node)
        return self._result(node) if isinstance(node.op, _MAY_OVERFLOW) else node

    def _joined(self, node: ast.BinOp) -> ast.expr:
        """A list made by `+` or `*` has the promise of those that it is made from."""
        if self._comprehensions:
            return self._call(
                guards.added if isinstance(node.op, ast.Add) else guards.multiplied, node, node.left, node.right
            )
        names = self._temporary(), self._temporary()
        node.left, node.right = (
            ast.NamedExpr(ast.Name(name, ast.Store()), side)
            for name, side in zip(names, (node.left, node.right), strict=True)
        )
        return self._within(node, guards.INT_RANGE, guards.joined, *map(_load, names))

    def _is_folded(self, node: ast.expr) -> bool:
        """A build works constants out exactly, so only their final value has to fit."""
        value = self._definition.constant(node)
        return value is not None and guards.INT_RANGE.low <= value <= guards.INT_RANGE.high

    def _is_power_of_two(self, node: ast.expr) -> bool:
        value = self._definition.constant(node)
        return isinstance(value, int) and value > 0 and value.bit_count() == 1

    def _masked(self, node: ast.expr) -> ast.expr:
        """Rewrite arithmetic whose high bits are about to be masked off, and so may overflow."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, _KEEPS_LOW_BITS):
            node.left = self._masked(node.left)
            is_count = isinstance(node.op, ast.LShift | ast.Pow)
            node.right = self.visit(node.right) if is_count else self._masked(node.right)
        elif isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not):
            node.operand = self._masked(node.operand)
        else:
            node = self.visit(node)
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        if self._is_folded(node):
            return node
        self.generic_visit(node)
        return self._result(node) if isinstance(node.op, ast.USub) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        callee = self._definition.value_of(node.func)
        is_constant = bool(node.args and self._definition.constant(node.args[0]))
        self.generic_visit(node)
        if isinstance(callee, FunctionType) and ASSIGNED not in callee.__globals__:
            self._guard_arguments(node, callee)
        if self._has_promises and isinstance(node.func, ast.Attribute) and node.func.attr in _LIST_METHODS:
            node.func.value = self._call(guards.guarded_list, node, node.func.value)
        for original, checked in _CHECKED_BUILTINS:
            if callee is original and not (callee is chr and is_constant):
                node.func = self._helper(checked)
        return self._result(node) if any(callee is function for function in _GROWING_FUNCTIONS) else node

    def _guard_arguments(self, node: ast.Call, callee: FunctionType) -> None:
        """The library's functions are not rewritten, so their callers check what they are given."""
        hints, what = hints_of(callee, callee.__globals__), f"this argument of {callee.__name__}"
        names = callee.__code__.co_varnames[: callee.__code__.co_argcount]
        if not any(isinstance(argument, ast.Starred) for argument in node.args):
            for position, (name, value) in enumerate(zip(names, node.args, strict=False)):
                node.args[position] = self._guarded(value, hints.get(name), what)
        for keyword in node.keywords:
            keyword.value = self._guarded(keyword.value, hints.get(keyword.arg or ""), what)
