"""`print`."""

import ast
from contextlib import nullcontext
from functools import partial

from ti92kit.compiler.frontend import conversions, expressions, formats, kinds, lists, loops, records, showing, strings
from ti92kit.compiler.frontend.builder import Builder
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.values import NOTHING, Operand, Value, str_value, tuple_value
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir


def call_print(fb: Builder, node: ast.Call) -> Operand:
    for keyword in node.keywords:
        if keyword.arg not in ("sep", "end", "flush"):
            raise Rejected(f"`print` takes no `{keyword.arg}` with fixed storage", "it takes `sep` and `end`", keyword)
    nodes = [*node.args, *(keyword.value for keyword in node.keywords)]
    held = [fb.hold(_argument(fb, argument)) for argument in nodes]
    operands = records.before_methods(fb, [fb.release(argument) for argument in held])
    options = {keyword.arg: operands[len(node.args) + index] for index, keyword in enumerate(node.keywords)}
    separator, end = (_option(fb, options.get(name), usual) for name, usual in (("sep", b" "), ("end", b"\n")))
    output = showing.Writer(fb, partial(_emit_print, fb))
    arguments: list[tuple[ast.expr, Operand]] = []
    loops_over: set[ast.expr] = set()
    for argument, operand in zip(node.args, operands, strict=False):
        if isinstance(argument, ast.Starred) and conversions.is_tuple(operand):
            arguments += [(argument, item) for item in conversions.tuple_items(operand)]
        else:
            arguments.append((argument, operand))
            loops_over.update([argument] if isinstance(argument, ast.Starred) else [])
    gap = fb.variable(ir.STR, ir.Str(b"")) if loops_over else None  # a list may be empty
    for index, (argument, operand) in enumerate(arguments):
        each = loops.walking(fb, loops.walk_of(fb, operand)) if argument in loops_over else nullcontext(operand)
        with expressions.placed(fb, argument), each as item:
            output.parts += [gap] if gap else [separator] * bool(index)
            if isinstance(argument, ast.JoinedStr):
                output.parts += conversions.realise(fb, item).parts
            else:
                output.show(item)
            if gap:
                output.flush()
                fb.emit(ir.Assign, gap, separator)
    output.parts.append(end)
    output.flush()
    return NOTHING


def _argument(fb: Builder, node: ast.expr) -> Operand:
    """An f-string stays in pieces, since a printed line has no length limit."""
    if isinstance(node, ast.JoinedStr):
        with expressions.placed(fb, node):
            return tuple_value([str_value(part) for part in formats.formatted_parts(fb, node)])
    if isinstance(node, ast.Starred):
        if isinstance(expressions.trial_kind(fb, node.value), kinds.TupleKind):
            return expressions.evaluate(fb, node.value)
        with expressions.placed(fb, node):
            return lists.collected(fb, node.value, None)  # a copy, since a later argument may change the list
    return expressions.evaluate(fb, node)


def _option(fb: Builder, operand: Operand | None, usual: bytes) -> ir.Expr:
    if operand is None or conversions.kind_of(fb, operand) == kinds.NONE:
        return ir.Str(usual)
    if isinstance(operand, Value) and isinstance(operand.kind, kinds.TupleKind):
        return fb.reuse(strings.join(fb, [conversions.string(fb, item) for item in operand.items()]))
    return fb.reuse(conversions.string(fb, operand))


def _emit_print(fb: Builder, parts: list[ir.Expr]) -> None:
    pieces = [
        part.args[0] if isinstance(part, ir.Text) and part.op is ir.TextOp.DECIMAL else part
        for part in build.joined_parts(*parts)
    ]
    if pieces:
        fb.emit(ir.Primitive, "print", pieces, [])
