"""Arithmetic whose result is bounded though its steps are not: `(a * b + c) & MASK`, `a * b % m` and their like."""

from abc import abstractmethod
from typing import Final

from ti92kit.compiler.stdlib import failures, longs, wide
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.mixed_numbers import MixedNumbers
from ti92kit.compiler.types.model import INT
from ti92kit.compiler.types.tree import Value

_WRAPPING: Final = {"add": "wrapping_add", "sub": "wrapping_sub", "mul": "wrapping_multiply"}
_EXACT: Final = {"add": longs.add, "sub": longs.subtract, "mul": longs.multiply, "lshift": longs.shift}
_SIGNS: Final = {"neg": 0, "invert": -1}  # what the operand is taken from
_COUNTED: Final = ("lshift", "pow")  # every bit of the right side matters
_LOW_BITS_FROM_LOW_BITS: Final = {*_WRAPPING, *_SIGNS, *_COUNTED, "and", "or", "xor", "pos"}
_SMALL_EXPONENT: Final = 20  # TI-BASIC takes such a power of 30 digits in one step
_SIGN_BIT: Final = 2**31
_WORD: Final = 2**32


class WideProducts(MixedNumbers):
    @abstractmethod
    def evaluate(self, expr: core.Expr) -> Value: ...

    def wide_product(self, expr: core.Operator) -> Value | None:
        """None if the expression is not of this kind, in which case none of it has been evaluated."""
        name = expr.name.removeprefix("i")
        if name not in ("and", "mod", "floordiv"):
            return None
        left, right = expr.args
        if self.inference.is_basic:
            return self._power_modulo(expr)
        limit = self._known_int(right)
        if name == "mod" and limit and 0 < limit <= _WORD and not limit & (limit - 1):
            return self._masked(left, limit - 1, expr.name, limit)
        if name == "and" and limit is not None and limit >= 0:
            return self._masked(left, limit, expr.name, limit)
        if expr.name == "and" and (mask := self._known_int(left)) is not None and mask >= 0:
            return self._masked(right, mask, name, mask, is_reflected=True)
        if name == "mod" and limit and limit >= _SIGN_BIT:
            whole = self._exact(left, self._leaves(left, may_grow=True), may_grow=True)
            return self.operate(expr.name, [whole, self.constant(limit)])
        match left:
            case core.Operator("mul", factors) if name != "and":
                return self._divided(expr, factors, None)
            case core.Operator("add", [core.Operator("mul", factors), term]) if name != "and":
                return self._divided(expr, factors, term)
        return self._power_modulo(expr)

    def _divided(self, expr: core.Operator, factors: list[core.Expr], term: core.Expr | None) -> Value:
        """Only steps on ints may wait for the later operands, since any other may run the program's code."""
        first, second = (self.hold(self.evaluate(part)) for part in factors)
        product = None if _is_int(first) and _is_int(second) else self.hold(self.operate("mul", [first, second]))
        added = term and self.hold(self.evaluate(term))

        def total() -> Value:
            whole = product or self.operate("mul", [first, second])
            return self.hold(self.operate("add", [whole, added]) if added else whole)

        ready = total() if product or (added and not _is_int(added)) else None
        divisor = self.hold(self.evaluate(expr.args[1]))
        if ready or not _is_int(divisor):
            return self.operate(expr.name, [ready or total(), divisor])
        terms = first, second, added or self.constant(0)
        if all(value.type == (INT,) for value in (*terms, divisor)):
            return self.invoke(
                wide.product_modulo if expr.name.endswith("mod") else wide.product_quotient, *terms, divisor
            )
        return self.operate(expr.name, [self.invoke(longs.product_and_sum, *terms), divisor])

    def _power_modulo(self, expr: core.Operator) -> Value | None:
        power, modulus = expr.args
        if expr.name != "mod" or not isinstance(power, core.Operator) or power.name != "pow":
            return None
        if is_negation(power.args[1]) or not isinstance(modulus, core.Constant | core.Name | core.Global):
            return None  # any other modulus must wait for the power, which may fail
        base, exponent, divisor = (self.hold(self.evaluate(part)) for part in (*power.args, modulus))
        known = exponent.value if isinstance(exponent, tree.Constant) else None
        if base.type == exponent.type == divisor.type == (INT,):
            if known == 2 and not self.inference.is_basic:
                return self.invoke(wide.product_modulo, base, base, self.constant(0), divisor)
            if known is None or known > (_SMALL_EXPONENT if self.inference.is_basic else 2):
                return self.invoke(wide.power_modulo, base, exponent, divisor)
        return self.operate("mod", [self.operate("pow", [base, exponent]), divisor])

    def _known_int(self, expr: core.Expr) -> int | None:
        if not isinstance(expr, core.Constant | core.Global | core.Operator):
            return None
        if isinstance(expr, core.Operator) and any(self._known_int(part) is None for part in expr.args):
            return None
        arm = self.attempt(lambda: self.evaluate(expr))
        is_known = not arm.body and arm.value and _is_int(arm.value)
        return arm.value.value if is_known and isinstance(arm.value, tree.Constant) else None

    def _masked(self, expr: core.Expr, mask: int, name: str, operand: int, is_reflected: bool = False) -> Value:
        leaves = self._leaves(expr, may_grow=mask >= _SIGN_BIT)
        if mask >= _WORD or not all(map(_is_int, leaves.values())):
            sides = [self._exact(expr, leaves, may_grow=mask >= _SIGN_BIT), self.constant(operand)]
            return self.operate(name, sides[::-1] if is_reflected else sides)
        result = tree.Operation((INT,), "and", [self._wrapped(expr, leaves), self._low_bits(self.constant(mask))])
        return result if mask < _SIGN_BIT else self.invoke(longs.unsigned, result)

    def _leaves(self, expr: core.Expr, may_grow: bool) -> dict[core.Expr, Value]:
        """A step on anything but ints is taken in its turn, and becomes a leaf."""
        found = None
        if isinstance(expr, core.Operator) and expr.name in _LOW_BITS_FROM_LOW_BITS and self._known_int(expr) is None:
            first, *others = expr.args
            if expr.name not in _COUNTED:
                found = {leaf: value for arg in expr.args for leaf, value in self._leaves(arg, may_grow).items()}
            elif expr.name != "pow" or not (is_negation(others[0]) or (self._known_int(others[0]) or 0) < 0):
                found = self._leaves(first, may_grow) | {others[0]: self.hold(self.evaluate(others[0]))}
        if found and all(map(_is_int, found.values())):
            return found
        return {expr: self.hold(self._exact(expr, found, may_grow) if found else self.evaluate(expr))}

    def _exact(self, expr: core.Expr, leaves: dict[core.Expr, Value], may_grow: bool) -> Value:
        if expr in leaves:
            return leaves[expr]
        assert isinstance(expr, core.Operator)
        sides = [self._exact(arg, leaves, may_grow) for arg in expr.args]
        if may_grow and expr.name in _EXACT and all(map(_is_int, sides)):
            return self.invoke(_EXACT[expr.name], *sides)
        return self.operate(expr.name, sides)

    def _wrapped(self, expr: core.Expr, leaves: dict[core.Expr, Value]) -> Value:
        if expr in leaves:
            return self._low_bits(leaves[expr])
        assert isinstance(expr, core.Operator)
        if expr.name in _COUNTED:
            sides = [self._wrapped(expr.args[0], leaves), self.hold(self.integer(leaves[expr.args[1]]))]
        else:
            sides = [self._wrapped(arg, leaves) for arg in expr.args]
        if expr.name == "lshift":
            self.check(self.operate("lt", [sides[1], self.constant(0)]), failures.negative_shift)
            return tree.Operation((INT,), "wrapping_shift", sides)
        if expr.name == "pow":
            if not isinstance(sides[1], tree.Constant) or sides[1].value > 2:
                return self.invoke(wide.wrapping_power, *sides)
            if sides[1].value == 2:
                return tree.Operation((INT,), _WRAPPING["mul"], [self.hold(sides[0])] * 2)
        if expr.name in _SIGNS:
            return tree.Operation((INT,), _WRAPPING["sub"], [self.constant(_SIGNS[expr.name]), *sides])
        if expr.name in _WRAPPING:
            return tree.Operation((INT,), _WRAPPING[expr.name], sides)
        return self.operate(expr.name, sides)

    def _low_bits(self, value: Value) -> Value:
        if isinstance(value, tree.Constant):
            return self.constant((value.value + _SIGN_BIT) % _WORD - _SIGN_BIT)
        return value if value.type == (INT,) else self.invoke(longs.low_word, value)


def is_negation(expr: core.Expr) -> bool:
    return isinstance(expr, core.Operator) and expr.name == "neg"


def _is_int(value: Value) -> bool:
    """Of any size."""
    return all(atom.cls in (int, longs.Long) for atom in value.type)
