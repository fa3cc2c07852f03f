"""Print a line in one piece, where nothing between its pieces can print, fail or wait.

print(name, end=" ")                 piece = name + " "
text = listing(scores)        =>     text = listing(scores)
print(text)                          print(piece + text)

A loop that only prints pieces gathers them in the same way. Each `print` costs from 30 to 150 ms.
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import effects
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import blocks, edit_blocks, statements

_MOST_TURNS = 255  # of a loop, whose text must fit in the memory, and not be long in coming
_FARTHEST = 8  # statements between two pieces


def join_prints(context: Context) -> None:
    touched = effects(context.program.roots)
    quiet = {function for function, used in touched.items() if not used.primitives}
    for function in context.program.functions:
        if _Joiner(quiet).block(function.body):
            context.untidy.add(function)


def text_of(stmt: ir.Primitive) -> list[ir.Expr]:
    texts = [arg if isinstance(type_of(arg), ir.StrType) else build.text(ir.TextOp.DECIMAL, arg) for arg in stmt.args]
    return build.joined_parts(*texts)


def _is_print(stmt: ir.Stmt) -> bool:
    return isinstance(stmt, ir.Primitive) and stmt.name == "print"


def _is_piece(stmt: ir.Stmt) -> bool:
    """Whether it prints no line end, as far as can be seen."""
    args = stmt.args if isinstance(stmt, ir.Primitive) else []
    return _is_print(stmt) and not any(isinstance(arg, ir.Str) and b"\n" in arg.value for arg in args)


class _Joiner:
    def __init__(self, quiet: set[ir.Function]) -> None:
        self.quiet = quiet

    def is_quiet(self, stmt: ir.Stmt) -> bool:
        """Apart from its blocks."""
        if isinstance(stmt, ir.Call):
            return stmt.function in self.quiet
        return not isinstance(stmt, ir.Primitive | ir.Return | ir.Break | ir.Continue)

    def block(self, block: ir.Block) -> bool:
        changed = False
        pending, block[:] = block[::-1], []
        while pending:
            stmt = pending.pop()
            for inner in blocks(stmt):
                changed |= self.block(inner)
            if gathered := self.gathered(stmt):
                block += gathered[:-1]
                stmt, changed = gathered[-1], True
            if isinstance(stmt, ir.Primitive) and _is_piece(stmt) and (later := self.next_print(pending)):
                piece = ir.Local("piece", type_of(text := build.concatenate(*text_of(stmt))))
                later.args.insert(0, piece)
                stmt, changed = ir.Assign(piece, text, location=stmt.location), True
            block.append(stmt)
        return changed

    def next_print(self, pending: ir.Block) -> ir.Primitive | None:
        for stmt in pending[: -_FARTHEST - 1 : -1]:
            if isinstance(stmt, ir.Primitive) and _is_print(stmt):
                return stmt
            if not all(map(self.is_quiet, statements([stmt]))):
                break
        return None

    def gathered(self, loop: ir.Stmt) -> ir.Block | None:
        if not isinstance(loop, ir.For) or bounds(loop.counter).high - bounds(loop.counter).low > _MOST_TURNS:
            return None
        inside = list(statements(loop.body))
        if any(isinstance(stmt, ir.While | ir.For) and any(map(_is_piece, statements(stmt.body))) for stmt in inside):
            return None
        if not any(map(_is_piece, inside)) or not all(_is_piece(stmt) or self.is_quiet(stmt) for stmt in inside):
            return None
        line, at = ir.Local("line", ir.TEXT), loop.location

        def edit(stmt: ir.Stmt) -> ir.Block | None:
            if not isinstance(stmt, ir.Primitive):
                return None
            return [ir.Assign(line, build.concatenate(line, *text_of(stmt)), location=stmt.location)]

        edit_blocks(loop.body, edit)
        return [ir.Assign(line, ir.Str(b""), location=at), loop, ir.Primitive("print", [line], [], location=at)]
