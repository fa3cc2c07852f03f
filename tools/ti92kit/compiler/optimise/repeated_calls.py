"""Make a call that changes nothing only once, while what it reads stays the same. Native code gains.

    at = find(key)                          at = find(key)
    count = values[at]            =>        count = values[at]
    store(key, count + 1)                   store(key, count + 1, at)

Here `store` began with `find(key)` too. Such a first call moves out to the callers, where one of them has its answer.
"""

from typing import NamedTuple

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, reads, statement_reads
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import blocks, edit_blocks, falls_through, statements
from ti92kit.compiler.optimise.algebra import substitute

_MOST_KNOWN = 8  # each statement looks through them all
_Question = tuple[ir.Function, tuple[ir.Expr, ...]]


class _Answer(NamedTuple):
    call: ir.Call  # which asked the question itself, or begins by asking it
    depends_on: set[Place]


def share_calls(context: Context) -> None:
    readers = _readers(context)
    repeats = _Repeats(context, readers).found
    openers = [call.function for pair in repeats.items() for call in pair if _opening(call.function, readers)]
    for function in dict.fromkeys(openers):
        _move_opening_out(function, context)
    if openers:
        context.survey()
        repeats = _Repeats(context, readers, sees_openings=False).found

    def reuse(call: ir.Stmt) -> ir.Block | None:
        if not isinstance(call, ir.Call) or call not in repeats:
            return None
        pairs = zip(call.results, repeats[call].results, strict=True)
        return [ir.Assign(result, known, location=call.location) for result, known in pairs]

    if repeats:
        context.untidy.update(function for function in context.program.functions if edit_blocks(function.body, reuse))
        context.survey()


def _readers(context: Context) -> dict[ir.Function, set[Place]]:
    """The functions that make and change nothing unless they fail, with the storage that each reads."""
    line = {context.program.heap.line} if context.program.heap else set()
    found: dict[ir.Function, set[Place]] = {}
    for function in context.program.functions:
        if not function.results or not context.written_by[function] <= line:
            continue
        read: set[Place] = set()
        for stmt in statements(function.body):
            read.update(place for place in statement_reads(stmt) if not isinstance(place, ir.Local))
            if isinstance(stmt, ir.Call) and stmt.function in found:
                read |= found[stmt.function]
            elif isinstance(stmt, ir.Call | ir.Primitive | heap.NewRecord | heap.NewVector) and falls_through([stmt]):
                break
        else:
            found[function] = read
    return found


def _opening(function: ir.Function, readers: dict[ir.Function, set[Place]]) -> ir.Call | None:
    """The call that it begins with, if that only passes on its parameters and the contents of objects."""
    first = function.body[0] if function.body else None
    if not isinstance(first, ir.Call) or first.function not in readers or function.native:
        return None
    is_plain = all(isinstance(arg, ir.Local | ir.Global | ir.Load | heap.Field) for arg in first.args)
    return first if is_plain and set(function.parameters).isdisjoint(first.results) else None


def _arguments(opening: ir.Call, call: ir.Call) -> list[ir.Expr]:
    given: dict[Place, ir.Expr] = dict(zip(call.function.parameters, call.args, strict=True))
    return [substitute(arg, given) for arg in opening.args]


def _move_opening_out(function: ir.Function, context: Context) -> None:
    opening = function.body[0]
    assert isinstance(opening, ir.Call)

    def ask_first(call: ir.Stmt) -> ir.Block | None:
        if not isinstance(call, ir.Call) or call.function is not function:
            return None
        answers = [ir.Local(result.name, result.type) for result in opening.results]
        question = ir.Call(opening.function, _arguments(opening, call), answers, location=call.location)
        call.args += answers
        return [question, call]

    del function.body[0]
    for caller in dict.fromkeys(caller for caller, _ in context.callers[function]):
        edit_blocks(caller.body, ask_first)
    function.parameters += opening.results


class _Repeats:
    """`found` has each call whose question an earlier one has asked, with that one."""

    def __init__(self, context: Context, readers: dict[ir.Function, set[Place]], sees_openings: bool = True) -> None:
        self.context = context
        self.readers = readers
        self.sees_openings = sees_openings
        self.found: dict[ir.Call, ir.Call] = {}
        for function in context.program.functions if readers else ():
            self._block(function.body, {})

    def _question(self, call: ir.Call) -> _Question | None:
        if self.sees_openings and (opening := _opening(call.function, self.readers)):
            return opening.function, tuple(_arguments(opening, call))
        return (call.function, tuple(call.args)) if call.function in self.readers else None

    def _block(self, block: ir.Block, known: dict[_Question, _Answer]) -> dict[_Question, _Answer]:
        for stmt in block:
            if isinstance(stmt, ir.If):
                ends = [(self._block(side, known), side) for side in blocks(stmt)]
                first, *others = [end for end, side in ends if falls_through(side)] or [{}]
                known = {q: answer for q, answer in first.items() if all(end.get(q) is answer for end in others)}
                continue
            question = self._question(stmt) if isinstance(stmt, ir.Call) else None
            if isinstance(stmt, ir.Call) and question in known:
                self.found[stmt], question = known[question].call, None
            written = self.context.deep_writes(stmt) if known or question else set()
            known = {q: answer for q, answer in known.items() if written.isdisjoint(answer.depends_on)}
            if isinstance(stmt, ir.Call) and question:
                read = self.readers[question[0]].union(*map(reads, question[1]))
                if written.isdisjoint(read):
                    known = dict(list(known.items())[1 - _MOST_KNOWN :])
                    known[question] = _Answer(stmt, read.union(stmt.results))
            for inner in blocks(stmt):
                self._block(inner, known)
        return known
