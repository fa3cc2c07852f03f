"""Tell from a `For`'s counter how its loop ended. The calculator leaves that one step past the last value.

    0→at
    For i,1,9                     For at,1,9
      If t[i]=k Then                If t[at]=k
        i→at              =>          Exit
        Exit                      EndFor
      EndIf                       If at>9
    EndFor                          fail()
    If at≤0
      fail()

A search of a list for its own least or greatest item needs no such test. No other pass allows for a counter that is
read after its loop, so this one comes last.
"""

from collections.abc import Iterator
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import CONSTANTS, Place, bare, reads, size, statement_reads
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.typing import bounds, join
from ti92kit.compiler.ir.walk import all_blocks, assigned, blocks, jumps_out, replace_operands, rewrite, statements
from ti92kit.compiler.optimise.algebra import substitute
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.nodes import Builtin, Sequence

_LONGEST_LIMIT: Final = 18  # in size, as it is written again
_MOST_LOOKED_BACK: Final = 12  # statements


def read_counters(function: ir.Function, context: Context) -> None:
    """The loops' limits have been settled."""
    for block in all_blocks(function.body):
        for loop in [stmt for stmt in block if isinstance(stmt, ir.For)]:
            exits = list(_exits(loop.body))
            if exits and loop.step in (build.ONE, ir.Int(-1)) and size(loop.stop) <= _LONGEST_LIMIT:
                for variable in [target for stmt in exits[0] for target in assigned(stmt)]:
                    if isinstance(variable, ir.Local):
                        _Search(function, context, block, loop, exits, variable).shorten()


def _exits(body: ir.Block) -> Iterator[ir.Block]:
    """The blocks that end by leaving the loop."""
    if any(isinstance(stmt, ir.Break) for stmt in body):
        yield body
    for stmt in body:
        for side in blocks(stmt) if isinstance(stmt, ir.If) else ():
            yield from _exits(side)


def _mentions(stmt: ir.Stmt, variable: ir.Local) -> list[ir.Stmt]:
    return [each for each in statements([stmt]) if variable in assigned(each) or variable in statement_reads(each)]


def _in_normal_form(expr: ir.Expr) -> ir.Expr:
    return rewrite(expr, lambda part: linear(part).expression())


class _Search:
    """A loop, and a variable that may say no more than whether, or where, it was left."""

    def __init__(
        self,
        function: ir.Function,
        context: Context,
        block: ir.Block,
        loop: ir.For,
        exits: list[ir.Block],
        answer: ir.Local,
    ) -> None:
        self.function, self.context, self.block = function, context, block
        self.loop, self.exits, self.answer = loop, exits, answer
        self.before, self.after = block[: block.index(loop)], block[block.index(loop) + 1 :]
        self.ran_out = ir.Compare(ir.Relation.GT if loop.step == build.ONE else ir.Relation.LT, loop.counter, loop.stop)

    def shorten(self) -> None:
        default = next((stmt for stmt in reversed(self.before) if _mentions(stmt, self.answer)), None)
        hits = [self._hit(each) for each in self.exits]
        if not isinstance(default, ir.Assign) or not isinstance(default.value, CONSTANTS):
            return
        between = self.before[self.before.index(default) :]
        if jumps_out(between, ir.Break) or jumps_out(between, ir.Continue):
            return
        if set(hits) != set(_mentions(self.loop, self.answer)):
            return
        values = {bare(hit.value) for hit in hits if hit}
        if len(values) > 1:
            return
        (found,) = values
        if isinstance(found, CONSTANTS):
            is_done = self._replace_flag(default.value, found)
        else:
            is_done = found is self.loop.counter and self._replace_place(default.value)
        if is_done:
            self.block.remove(default)
            for each, hit in zip(self.exits, hits, strict=True):
                each[:] = [stmt for stmt in each if stmt is not hit]

    def _hit(self, exit_block: ir.Block) -> ir.Assign | None:
        """The assignment of the answer, if the loop is surely left after it."""
        for stmt in reversed(exit_block):
            if isinstance(stmt, ir.Assign) and stmt.target is self.answer:
                return stmt
            if blocks(stmt):
                break
        return None

    def _is_surely_left(self) -> bool:
        match self.loop.body:
            case [ir.If(ir.Compare(ir.Relation.EQ, item, sought), [*first, ir.Break()], [])]:
                is_plain = self.loop.step == build.ONE and not any(map(blocks, first))
                return is_plain and self._is_among(sought, item)
        return False

    def _is_among(self, sought: ir.Expr, item: ir.Expr) -> bool:
        """Whether it is the least or the greatest of the values that `item` has in the loop."""
        sought, item, start, stop = map(self._spelt_out, (sought, item, self.loop.start, self.loop.stop))
        match bare(sought):
            case Builtin("min" | "max", (Sequence(value, ir.Local() as counter, first, last, 1),)):
                shift = linear(first).plus(linear(start), -1)
                shifted = substitute(value, {counter: shift.plus(linear(self.loop.counter)).expression()})
                has_same_ends = shift == linear(last).plus(linear(stop), -1)
                return has_same_ends and _in_normal_form(shifted) == _in_normal_form(item)
        return False

    def _spelt_out(self, expr: ir.Expr) -> ir.Expr:
        """With what its numbers were lately worked out from, where that is still the same."""
        written: set[Place] = {self.loop.counter}
        for stmt in reversed(self.before[-_MOST_LOOKED_BACK:]):
            is_last_value = isinstance(stmt, ir.Assign) and stmt.target not in written
            written |= self.context.deep_writes(stmt)
            if is_last_value and isinstance(stmt, ir.Assign) and written.isdisjoint(reads(stmt.value)):
                if isinstance(stmt.target.type, ir.IntType | ir.FloatType):
                    expr = substitute(expr, {stmt.target: stmt.value})
        return expr

    def _replace_flag(self, default: ir.Expr, found: ir.Expr) -> bool:
        value = found if self._is_surely_left() else build.select(self.ran_out, default, found)
        reader = self.after[0] if self.after else None
        is_only_reader = (
            isinstance(reader, ir.If | ir.Assign | ir.Primitive)
            and _mentions(reader, self.answer) == [reader]
            and self.answer not in Liveness(self.function).after[reader]
        )
        if reader and is_only_reader:
            replace_operands(reader, lambda expr: substitute(expr, {self.answer: value}))
        elif value is found or isinstance(bare(self.loop.stop), ir.Int | ir.Local):
            self.block.insert(len(self.before) + 1, ir.Assign(self.answer, value, location=self.loop.location))
        else:
            return False  # working the limit out again takes longer than setting the answer did
        self._keep_counter()
        return True

    def _replace_place(self, default: ir.Expr) -> bool:
        loop, answer = self.loop, self.answer
        test = self.after[0] if self.after else None
        if not isinstance(test, ir.If) or any(loop.counter in statement_reads(s) for s in statements(self.after)):
            return False
        inside = ir.Local(answer.name, bounds(loop.counter))
        if_missing, if_found = (substitute(test.condition, {answer: value}) for value in (default, inside))
        if not isinstance(if_missing, ir.Bool) or if_found != build.negate(if_missing):
            return False
        missing, found = blocks(test)[:: 1 if if_missing.value else -1]
        liveness = Liveness(self.function)
        if self._is_surely_left():
            self.block[len(self.before) + 1 : len(self.before) + 2] = found
        elif answer in (liveness.before[missing[0]] if missing else liveness.after[test]):
            return False
        else:
            test.condition = self.ran_out if if_missing.value else build.negate(self.ran_out)
        self._keep_counter()
        answer.type = join(answer.type, loop.counter.type)
        for stmt in (*statements(loop.body), test):
            replace_operands(stmt, lambda expr: substitute(expr, {loop.counter: answer}))
        loop.counter = answer
        return True

    def _keep_counter(self) -> None:
        """Its type must allow for the value past the end."""
        start, last = bounds(self.loop.start), bounds(self.loop.stop)
        ends = ir.IntType(min(start.low, last.low - 1), max(start.high, last.high + 1))
        self.loop.counter.type = join(self.loop.counter.type, ends)
