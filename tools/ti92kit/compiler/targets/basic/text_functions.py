"""Put a string operation that takes many words in a `Func`, where it is used often.

when(n<0,"-","")&string(abs(n))      =>      str(n)
t&mid("      ",dim(t)+1)                     ljust(t,6)
"""

from ti92kit.compiler.analysis.measure import size
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import TextOp
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import expressions, replace_operands, rewrite, statements
from ti92kit.compiler.targets.basic.nodes import Apply, Builtin

_SIGN, _SPACES, _CUT_SPACES = 24, 12, 6  # the bytes that a call saves, apart from those of operands and spaces
_FUNCTION = 70


def padded(op: TextOp, text: ir.Expr, width: ir.Expr) -> ir.Expr:
    columns, length = bounds(width).high, build.text(TextOp.LENGTH, text)
    spaces: ir.Expr = ir.Str(b" " * columns)
    is_cut = _fits(text, width)
    if not is_cut:
        spaces = Builtin("mid", (spaces, build.add(build.add(length, ir.Int(columns + 1)), _minus(width))), ir.STR)
    joined = build.concatenate(*((text, spaces) if op is TextOp.LJUST else (spaces, text)))
    return Builtin("left" if op is TextOp.LJUST else "right", (joined, width), ir.STR) if is_cut else joined


def written_twice(expr: ir.Expr) -> ir.Expr | None:
    """The operand that the text of a signed number, or of a padding that may not fit, has two copies of."""
    match expr:
        case ir.Text(TextOp.DECIMAL, (number,)) if bounds(number).low < 0:
            return number
        case ir.Text(TextOp.LJUST | TextOp.RJUST, (text, width)) if not _fits(text, width):
            return text
    return None


def _minus(number: ir.Expr) -> ir.Expr:
    return build.subtract(build.ZERO, number)


def _fits(text: ir.Expr, width: ir.Expr) -> bool:
    return bounds(build.text(TextOp.LENGTH, text)).high <= bounds(width).low


def share_text_functions(program: ir.Program) -> None:
    everything = [stmt for function in program.functions for stmt in statements(function.body)]
    uses = [(s, e) for s in everything for e in expressions(s) if isinstance(e, ir.Text) and _saving(e)]
    helpers: dict[TextOp, ir.Function] = {}
    for op in (TextOp.DECIMAL, TextOp.LJUST, TextOp.RJUST):
        own = [expr for _, expr in uses if expr.op is op]
        widest = max((bounds(expr.args[1]).high for expr in own if op is not TextOp.DECIMAL), default=0)
        if sum(map(_saving, own)) > _FUNCTION + widest:
            parameters = [ir.Local("text", ir.STR), ir.Local("width", ir.IntType(0, widest))]
            parameters = [ir.Local("number", ir.INT)] if op is TextOp.DECIMAL else parameters
            at = program.main.location
            body: ir.Block = [ir.Return([ir.Text(op, tuple(parameters))], location=at)]
            helpers[op] = ir.Function("str" if op is TextOp.DECIMAL else op.value, parameters, [ir.STR], body, at)

    def change(expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, ir.Text) and expr.op in helpers and _saving(expr):
            return Apply(helpers[expr.op], expr.args, type_of(expr), frozenset())
        return expr

    for stmt in {stmt for stmt, expr in uses if expr.op in helpers}:
        replace_operands(stmt, lambda expr: rewrite(expr, change))
    program.functions[:0] = helpers.values()


def _saving(expr: ir.Text) -> int:
    """The bytes that a call would save."""
    if expr.op is TextOp.DECIMAL:
        return (_SIGN + size(expr.args[0])) * (bounds(expr.args[0]).low < 0)
    if expr.op not in (TextOp.LJUST, TextOp.RJUST):
        return 0
    text, width = expr.args
    return bounds(width).high + (_CUT_SPACES if _fits(text, width) else _SPACES + size(text))
