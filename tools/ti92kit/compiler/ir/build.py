"""Constructors that fold as they build, so that `add(x, Int(0))` is just `x`."""

import decimal
import math
import operator
from collections.abc import Callable
from typing import Any, Final

from ti92kit.compiler.ir import heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import Float, FloatOp, Real
from ti92kit.compiler.ir.nodes import Bool, Expr, Int, Op, Relation, Str, TextOp
from ti92kit.compiler.ir.numbers import ARITHMETIC, Mixed, MixedOp
from ti92kit.compiler.ir.typing import bounds, type_of

TRUE: Final = Bool(True)
FALSE: Final = Bool(False)
ZERO: Final = Int(0)
ONE: Final = Int(1)
NULL: Final = heap.Null()
UNCHECKED: Final = Str(b"a check that was left out has failed")  # `abort` with this may be taken never to happen
_LARGEST_FOLDED = 10**40  # of an exact integer, whose digits would take more room than its formula
_LONGEST_REPEATED = 40  # characters
_FLOAT_DIGITS = 14  # that every target keeps

_DECIMAL_OPERATIONS: Final = {
    FloatOp.ADD: decimal.Context.add,
    FloatOp.SUB: decimal.Context.subtract,
    FloatOp.MUL: decimal.Context.multiply,
    FloatOp.DIV: decimal.Context.divide,
}

OPERATIONS: Final[dict[Op, Callable[[int, int], int]]] = {
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: operator.mul,
    Op.FLOOR_DIV: operator.floordiv,
    Op.MOD: operator.mod,
    Op.SHIFT_LEFT: lambda value, count: value << min(count, 2100),
    Op.SHIFT_RIGHT: operator.rshift,
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.MIN: min,
    Op.MAX: max,
    Op.INDEX: lambda index, length: index + length if index < 0 else index,
}
RELATIONS: Final[dict[Relation, Callable[[Any, Any], bool]]] = {
    Relation.EQ: operator.eq,
    Relation.NE: operator.ne,
    Relation.LT: operator.lt,
    Relation.LE: operator.le,
    Relation.GT: operator.gt,
    Relation.GE: operator.ge,
}
TEXT_OPERATIONS: Final[dict[TextOp, Callable[..., int | bytes]]] = {
    TextOp.CONCAT: lambda *parts: b"".join(parts),
    TextOp.LENGTH: len,
    TextOp.SUBSTRING: lambda text, start, count: text[start : start + count],
    TextOp.CODE_AT: operator.getitem,
    TextOp.PAIR_AT: lambda text, position: text[position] << 8 | sum(text[position + 1 : position + 2]),
    TextOp.CHARACTER: lambda code: bytes([code]),
    TextOp.DECIMAL: lambda number: str(number).encode(),
    TextOp.FIND: bytes.find,
    TextOp.SEEK: bytes.find,
    TextOp.REPEAT: operator.mul,
    TextOp.LJUST: bytes.ljust,
    TextOp.RJUST: bytes.rjust,
}
NEGATED: Final = {
    Relation.EQ: Relation.NE,
    Relation.NE: Relation.EQ,
    Relation.LT: Relation.GE,
    Relation.GE: Relation.LT,
    Relation.GT: Relation.LE,
    Relation.LE: Relation.GT,
}
MIRRORED: Final = {
    Relation.EQ: Relation.EQ,
    Relation.NE: Relation.NE,
    Relation.LT: Relation.GT,
    Relation.GT: Relation.LT,
    Relation.LE: Relation.GE,
    Relation.GE: Relation.LE,
}
COMMUTATIVE: Final = frozenset({Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.MIN, Op.MAX})
_NEUTRAL: Final = {Op.MUL: 1, Op.FLOOR_DIV: 1, Op.AND: -1} | dict.fromkeys(
    (Op.ADD, Op.SUB, Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.OR, Op.XOR), 0
)


def wrapped(value: int) -> int:
    """The low 32 bits, as a signed number."""
    return (value + 2**31) % 2**32 - 2**31


def constant(value: ir.Value, kind: ir.Type) -> Expr:
    if isinstance(kind, ir.RefType):
        assert not isinstance(value, bytes)
        return ir.Row(kind.table, value)
    if isinstance(kind, ir.HeapType):
        return NULL
    if isinstance(kind, ir.FloatType):
        return Float(0.0)
    if isinstance(value, bytes):
        return Str(value)
    assert value is not None
    return Bool(bool(value)) if isinstance(kind, ir.BoolType) else Int(int(value))


def binary(op: Op, left: Expr, right: Expr, wraps: bool = False) -> Expr:
    if isinstance(left, Int) and isinstance(right, Int):
        try:
            result = OPERATIONS[op](left.value, right.value)
        except (ZeroDivisionError, ValueError):
            return ZERO  # a broken promise, in code that a correct program never runs
        if wraps or intervals.limits() is ir.INT:
            return Int(wrapped(result))
        return Int(result) if abs(result) < _LARGEST_FOLDED else ir.Binary(op, left, right)
    if isinstance(left, Int) and op in COMMUTATIVE:
        left, right = right, left
    if isinstance(right, Int):
        if _NEUTRAL.get(op) == right.value and (not wraps or intervals.contains(ir.INT, bounds(left))):
            return left
        if right.value == 0 and op in (Op.MUL, Op.AND):
            return ZERO
        if op in (Op.ADD, Op.SUB) and not wraps and (merged := _merge_offsets(op, left, right.value)):
            return merged
    if op is Op.INDEX:
        index = bounds(left)
        if index.low >= 0 or index.high < 0:
            return left if index.low >= 0 else add(right, left)
    elif op in (Op.MIN, Op.MAX):
        if intervals.decide(Relation.LE, bounds(left), bounds(right)):
            return left if op is Op.MIN else right
        if intervals.decide(Relation.GE, bounds(left), bounds(right)):
            return right if op is Op.MIN else left
    if wraps and intervals.contains(ir.INT, intervals.exact(op, bounds(left), bounds(right))):
        wraps = False
    return ir.Binary(op, left, right, wraps)


def _merge_offsets(op: Op, left: Expr, amount: int) -> Expr | None:
    match left:
        case ir.Binary(Op.ADD | Op.SUB as inner, base, Int(first), False):
            total = (first if inner is Op.ADD else -first) + (amount if op is Op.ADD else -amount)
            if abs(total) <= ir.INT.high:
                return binary(Op.ADD if total >= 0 else Op.SUB, base, Int(abs(total)))
    return None


def add(left: Expr, right: Expr) -> Expr:
    return binary(Op.ADD, left, right)


def subtract(left: Expr, right: Expr) -> Expr:
    return binary(Op.SUB, left, right)


def multiply(left: Expr, right: Expr) -> Expr:
    return binary(Op.MUL, left, right)


def absolute(value: Expr) -> Expr:
    if isinstance(value, Int):
        return binary(Op.SUB, ZERO, value) if value.value < 0 else value
    return value if bounds(value).low >= 0 else ir.Abs(value)


def within(value: Expr, promise: ir.IntType) -> Expr:
    if isinstance(value, Int) or intervals.contains(intervals.declared(promise), bounds(value)):
        return value
    return ir.Within(value, promise)


def overflows(op: Op, left: Expr, right: Expr) -> Expr:
    if intervals.contains(ir.INT, intervals.exact(op, bounds(left), bounds(right))):
        return FALSE
    return TRUE if isinstance(left, Int) and isinstance(right, Int) else ir.Overflows(op, left, right)


def compare(relation: Relation, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Int | Str | Bool) and isinstance(right, Int | Str | Bool):
        return Bool(RELATIONS[relation](left.value, right.value))
    if isinstance(left, ir.Row) and isinstance(right, ir.Row):
        return Bool(RELATIONS[relation](left.index, right.index))
    if left == right == NULL:
        return Bool(relation is Relation.EQ)
    if isinstance(left, Float) and isinstance(right, Float) and (answer := _compare_floats(relation, left, right)):
        return answer
    if isinstance(left, Int | Str | Bool | ir.Row | Float | heap.Null):
        relation, left, right = MIRRORED[relation], right, left
    if isinstance(right, Bool):
        return left if right.value == (relation is Relation.EQ) else negate(left)
    match left, right:
        case ir.Select(condition, Int() as a, Int() as b), Int():
            return select(condition, compare(relation, a, right), compare(relation, b, right))
    kind = type_of(left)
    if isinstance(kind, ir.IntType) and (known := intervals.decide(relation, kind, bounds(right))) is not None:
        return Bool(known)
    return ir.Compare(relation, left, right)


def _compare_floats(relation: Relation, left: Float, right: Float) -> Bool | None:
    """The answer, if it is the same with TI-BASIC's digits."""
    rounded = (float(f"{side.value:.{_FLOAT_DIGITS}g}") for side in (left, right))
    answer = RELATIONS[relation](left.value, right.value)
    return Bool(answer) if answer == RELATIONS[relation](*rounded) else None


def real(op: FloatOp, *args: Expr) -> Expr:
    """Only what is exact on every target is folded."""
    match op, args:
        case FloatOp.FROM_INT, (Int(number),) if abs(number) < 10**_FLOAT_DIGITS:
            return Float(float(number))
        case FloatOp.TO_INT, (Float(value),) if abs(value) < 2**31 and value == int(value):
            return Int(int(value))
        case FloatOp.NEGATE | FloatOp.ABS, (Float(value),) if not math.isnan(value):
            return Float(-value if op is FloatOp.NEGATE else abs(value))
        case _, (Float(left), Float(right)) if op in _DECIMAL_OPERATIONS and intervals.limits() is not ir.INT:
            return _in_decimal(op, left, right) or Real(op, args)
    return Real(op, args)


def mixed(op: MixedOp, *args: Expr) -> Expr:
    match op, args:
        case (MixedOp.AS_INT, (Mixed(MixedOp.OF_INT, (inner,)),)) | (
            MixedOp.OF_INT,
            (Mixed(MixedOp.AS_INT, (inner,)),),
        ):
            return inner
        case MixedOp.IS_INT, (Mixed(MixedOp.OF_INT) | Float() | Real() as known,):
            return Bool(isinstance(known, Mixed))
        case MixedOp.TO_FLOAT, (Mixed(MixedOp.OF_INT, (inner,)),):
            return real(FloatOp.FROM_INT, inner)
        case MixedOp.TO_FLOAT, (Float() | Real() as known,):
            return known
        case _, (Mixed(MixedOp.OF_INT, (left,)), Mixed(MixedOp.OF_INT, (right,))) if op in ARITHMETIC:
            return Mixed(MixedOp.OF_INT, (binary(Op[op.name], left, right),))
    return Mixed(op, args)


def _in_decimal(op: FloatOp, left: float, right: float) -> Float | None:
    """TI-BASIC's result, if that needs no rounding."""
    context = decimal.Context(prec=_FLOAT_DIGITS, Emin=-300, Emax=300, traps=[])
    result = _DECIMAL_OPERATIONS[op](context, *(decimal.Decimal(f"{side:.{_FLOAT_DIGITS}g}") for side in (left, right)))
    return Float(float(result) + 0.0) if result.is_finite() and not any(context.flags.values()) else None


def negate(value: Expr) -> Expr:
    match value:
        case Bool(truth):
            return Bool(not truth)
        case ir.Not(inner):
            return inner
        case ir.Compare(relation, left, right) if relation in (Relation.EQ, Relation.NE) or type_of(left) != ir.FLOAT:
            return ir.Compare(NEGATED[relation], left, right)
    return ir.Not(value)  # a NaN is neither less than a float nor at least as large


def both(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Bool):
        return right if left.value else FALSE
    if isinstance(right, Bool):
        return left if right.value else FALSE
    return ir.And(left, right)


def either(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Bool):
        return TRUE if left.value else right
    if isinstance(right, Bool):
        return TRUE if right.value else left
    return left if left == right else ir.Or(left, right)


def select(condition: Expr, if_true: Expr, if_false: Expr) -> Expr:
    if isinstance(condition, Bool):
        return if_true if condition.value else if_false
    if if_true == if_false:
        return if_true
    if isinstance(if_true, Bool):
        return either(condition, if_false) if if_true.value else both(negate(condition), if_false)
    if isinstance(if_false, Bool):
        return either(negate(condition), if_true) if if_false.value else both(condition, if_true)
    if isinstance(condition, ir.Not):
        return ir.Select(condition.value, if_false, if_true)
    return ir.Select(condition, if_true, if_false)


def advance(ref: Expr, rows: Expr) -> Expr:
    if rows == ZERO:
        return ref
    if isinstance(rows, Int):
        match ref:
            case ir.Row(table, int(index)) if 0 <= index + rows.value <= table.rows:
                return ir.Row(table, index + rows.value)
            case ir.Advance(base, earlier):
                return advance(base, add(earlier, rows))
    return ir.Advance(ref, rows)


def text(op: TextOp, *args: Expr) -> Expr:
    if op is TextOp.CONCAT:
        return concatenate(*args)
    if all(isinstance(arg, Int | Str) for arg in args):
        if op is TextOp.REPEAT and bounds(ir.Text(TextOp.LENGTH, (ir.Text(op, args),))).high > _LONGEST_REPEATED:
            return ir.Text(op, args)
        try:
            result = TEXT_OPERATIONS[op](*(arg.value for arg in args if isinstance(arg, Int | Str)))
        except (IndexError, ValueError):
            result = 1 if op in (TextOp.CODE_AT, TextOp.PAIR_AT) else b"?"  # a broken promise
        return Int(result) if isinstance(result, int) else Str(result.replace(b"\0", b"?"))
    match op, args:
        case TextOp.CODE_AT, (ir.Text(TextOp.SUBSTRING, (whole, start, _)), position):
            return text(op, whole, add(start, position))
        case TextOp.CODE_AT, (ir.Text(TextOp.CHARACTER, (code,)), _):
            return within(code, ir.IntType(1, 255))
        case TextOp.LENGTH, (ir.Text(TextOp.SUBSTRING, (whole, _, count)),):
            return within(count, bounds(ir.Text(op, (whole,))))
        case TextOp.LENGTH, (ir.Text(TextOp.CHARACTER),):
            return ONE
    return ir.Text(op, args)


def joined_parts(*args: Expr) -> list[Expr]:
    """The pieces of a concatenation, flattened, with neighbouring constants merged where they fit."""
    parts: list[Expr] = []
    for arg in args:
        for part in arg.args if isinstance(arg, ir.Text) and arg.op is TextOp.CONCAT else (arg,):
            last = parts[-1] if parts else None
            if isinstance(part, Str) and isinstance(last, Str) and len(last.value + part.value) <= 255:
                parts[-1] = Str(last.value + part.value)
            elif part != Str(b""):
                parts.append(part)
    return parts


def concatenate(*args: Expr) -> Expr:
    parts = joined_parts(*args) or [Str(b"")]
    return parts[0] if len(parts) == 1 else ir.Text(TextOp.CONCAT, tuple(parts))


def fold(expr: Expr) -> Expr:
    """Fold one node whose operands are folded already: `rewrite(expr, fold)` folds a whole tree."""
    match expr:
        case ir.Binary(op, left, right, wraps):
            return binary(op, left, right, wraps)
        case ir.Compare(relation, left, right):
            return compare(relation, left, right)
        case ir.Advance(ref, rows):
            return advance(ref, rows)
        case ir.Abs(value):
            return absolute(value)
        case ir.Within(value, promise):
            return within(value, promise)
        case ir.Overflows(op, left, right):
            return overflows(op, left, right)
        case ir.Not(value):
            return negate(value)
        case ir.And(left, right):
            return both(left, right)
        case ir.Or(left, right):
            return either(left, right)
        case ir.Select(condition, if_true, if_false):
            return select(condition, if_true, if_false)
        case ir.Text(text_op, args):
            return text(text_op, *args)
        case Real(float_op, args):
            return real(float_op, *args)
        case Mixed(mixed_op, args):
            return mixed(mixed_op, *args)
    return expr
