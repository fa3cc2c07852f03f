"""The type of an expression. An int's type bounds its value, and a string's its length."""

from ti92kit.compiler.ir import floats, heap, intervals
from ti92kit.compiler.ir import nodes as ir


def type_of(expr: ir.Expr) -> ir.Type:
    match expr:
        case ir.Local() | ir.Global():
            return intervals.declared(kind) if isinstance(kind := expr.type, ir.IntType) else kind
        case ir.Int(value):
            return ir.IntType(value, value)
        case ir.Binary(op, left, right, wraps):
            return intervals.binary(op, bounds(left), bounds(right), wraps)
        case ir.Load(_, column):
            return intervals.declared(kind) if isinstance(kind := column.type, ir.IntType) else kind
        case ir.Bool() | ir.Compare() | ir.Not() | ir.And() | ir.Or() | ir.Overflows():
            return ir.BOOL
        case ir.Str(text):
            return ir.StrType(len(text))
        case ir.Row(table):
            return ir.RefType(table)
        case ir.Advance(ref):
            return type_of(ref)
        case ir.Abs(inner):
            return intervals.absolute(bounds(inner))
        case ir.Within(inner, promise):
            return intervals.clamp(bounds(inner), intervals.declared(promise))
        case ir.Select(_, if_true, if_false):
            return join(type_of(if_true), type_of(if_false))
        case ir.Text(op, args):
            return text_type(op, [type_of(arg) for arg in args])
        case floats.Float():
            return ir.FLOAT
        case floats.Real(float_op):
            return intervals.limits() if float_op is floats.FloatOp.TO_INT else ir.FLOAT
        case heap.Null():
            return ir.HEAP
        case heap.Identity():
            return ir.IntType(0, ir.INT.high)
    declared: ir.Type = expr.type  # type: ignore[attr-defined]  # slots, and a stage's own nodes, carry theirs
    return intervals.declared(declared) if isinstance(declared, ir.IntType) else declared


def bounds(expr: ir.Expr) -> ir.IntType:
    """The range of an int expression."""
    found = type_of(expr)
    assert isinstance(found, ir.IntType), expr
    return found


def join(a: ir.Type, b: ir.Type) -> ir.Type:
    """The least type that holds the values of both, which are of one kind."""
    if isinstance(a, ir.IntType) and isinstance(b, ir.IntType):
        return intervals.join(a, b)
    if isinstance(a, ir.StrType) and isinstance(b, ir.StrType):
        return ir.StrType(max(a.capacity, b.capacity))
    return a


def class_of_type(kind: ir.Type) -> type:
    """One class for all ints, which `type` does not give."""
    return ir.IntType if isinstance(kind, ir.IntType) else type(kind)


def widest(kind: ir.Type) -> ir.Type:
    """The type that holds every value of this kind, in a program with a `Heap`."""
    return ir.INT if isinstance(kind, ir.IntType) else ir.TEXT if isinstance(kind, ir.StrType) else kind


def longest(kind: ir.StrType) -> int:
    """TI-BASIC does not hold a `TEXT` to its capacity, only to what fits in a variable."""
    return kind.capacity if kind.capacity < ir.TEXT.capacity else 2**16


def text_type(op: ir.TextOp, args: list[ir.Type]) -> ir.Type:
    """The type of a string operation's result, from the types of its arguments."""
    lengths = [longest(arg) for arg in args if isinstance(arg, ir.StrType)]
    numbers = [arg for arg in args if isinstance(arg, ir.IntType)]
    match op:
        case ir.TextOp.CONCAT:
            return ir.StrType(min(sum(lengths), ir.TEXT.capacity))
        case ir.TextOp.LENGTH:
            return ir.IntType(0, lengths[0])
        case ir.TextOp.SUBSTRING:
            return ir.StrType(max(0, min(lengths[0], numbers[1].high, ir.TEXT.capacity)))
        case ir.TextOp.REPEAT:
            return ir.StrType(max(0, min(lengths[0] * numbers[0].high, ir.TEXT.capacity)))
        case ir.TextOp.LJUST | ir.TextOp.RJUST:
            return ir.StrType(min(max(lengths[0], numbers[0].high), ir.TEXT.capacity))
        case ir.TextOp.CODE_AT:
            return ir.IntType(1, 255)
        case ir.TextOp.PAIR_AT:
            return ir.IntType(0, 0xFFFF)
        case ir.TextOp.CHARACTER:
            return ir.StrType(1)
        case ir.TextOp.DECIMAL:
            return ir.StrType(max(len(str(numbers[0].low)), len(str(numbers[0].high))))
        case ir.TextOp.FIND | ir.TextOp.SEEK:
            return ir.IntType(-1, lengths[0])
