"""Word the failures of a program in the fewest bytes: share the file's name and each cause, only where that pays.

overflowed(11)                                          stop("11: OverflowError: too large")
def overflowed(line): uncaught(line, "too large")  =>   def stop(text): abort("orbit.py:" + text)
def uncaught(line, message): ...
"""

import re
from collections import defaultdict
from collections.abc import Callable
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from ti92.errors import Location
from ti92kit.compiler.analysis.measure import Place
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import edit_blocks, operands, statements
from ti92kit.compiler.optimise.algebra import substitute

_LINE = ir.IntType(0, 99_999)
_HERE = Location(__file__, 1)  # shared code belongs to no line of the program
_DEEPEST = 6  # calls that are followed
_ABORT, _BLOCK = 16, 11  # bytes: to store the message and stop; and `Then` and `EndIf` around that
_DEFINED, _SHIPPED = (27, 3), (56, 8)  # the bytes of a function and of a call, inside the entry and outside it


class _Report(NamedTuple):
    file: bytes
    line: ir.Expr
    cause: bytes
    detail: ir.Expr


class _Stop(Enum):
    """What the function that knows the file's name is given."""

    NONE = auto()
    TEXT = auto()
    LINE_AND_TEXT = auto()


def share_reports(program: ir.Program, length: Callable[[ir.Expr], int]) -> None:
    """`length` gives the bytes that an expression takes. Functions that are no longer called are left to be dropped."""
    sites = {
        stmt: (function, message)
        for function in program.functions
        if function is program.main or not _is_wrapper(function)
        for stmt in statements(function.body)
        if (message := _message(stmt)) not in (None, ir.Str(b""))
    }
    reports = {stmt: report for stmt, (_, message) in sites.items() if message and (report := _parsed(message))}
    if len(reports) < len(sites) or len({report.file for report in reports.values()}) != 1:
        return
    homes = {stmt: function for stmt, (function, _) in sites.items()}
    plans = (_Plan(program.main, homes, reports, length, *choice) for choice in product(_Stop, (False, True)))
    best = min(plans, key=_Plan.size)
    for function in set(homes.values()):
        edit_blocks(function.body, lambda stmt: [best.replacements[stmt]] if stmt in reports else None)
    program.functions[:0] = [best.stop, *best.causes]


def _is_wrapper(function: ir.Function) -> bool:
    return len(function.body) == 1 and _message(function.body[0]) is not None


def _message(stmt: ir.Stmt, depth: int = _DEEPEST) -> ir.Expr | None:
    """What the statement stops the program with, if that is all that it does."""
    match stmt:
        case ir.Primitive("abort", [message]):
            return message
        case ir.Call(ir.Function(body=[only], never_returns=True) as callee, args) if depth:
            values: dict[Place, ir.Expr] = dict(zip(callee.parameters, args, strict=True))
            return (inner := _message(only, depth - 1)) and substitute(inner, values)
    return None


def _parsed(message: ir.Expr) -> _Report | None:
    match build.joined_parts(message):
        case [ir.Str(start), *rest] if found := re.fullmatch(rb"([^:]+):(\d+): (.*)", start, re.DOTALL):
            return _Report(found[1], ir.Int(int(found[2])), found[3], build.concatenate(*rest))
        case [ir.Str(start), ir.Text(ir.TextOp.DECIMAL, (line,)), ir.Str(cause), *rest]:
            if start.endswith(b":") and cause.startswith(b": "):
                return _Report(start[:-1], build.within(line, _LINE), cause[2:], build.concatenate(*rest))
    return None


def _numbered(line: ir.Expr, text: ir.Expr) -> ir.Expr:
    return build.concatenate(build.text(ir.TextOp.DECIMAL, line), ir.Str(b": "), text)


class _Plan:
    def __init__(
        self,
        main: ir.Function,
        homes: dict[ir.Stmt, ir.Function],
        reports: dict[ir.Stmt, _Report],
        length: Callable[[ir.Expr], int],
        form: _Stop,
        causes_call_stop: bool,
    ) -> None:
        self.main, self.homes, self.length = main, homes, length
        self.file = ir.Str(next(iter(reports.values())).file + b":")
        line, text = ir.Local("line", _LINE), ir.Local("text", ir.TEXT)
        whole = _numbered(line, text) if form is _Stop.LINE_AND_TEXT else text
        parameters = [line, text] if form is _Stop.LINE_AND_TEXT else [text]
        self.stop = ir.Function("stop", parameters, [], [self.abort(whole, _HERE)], _HERE, never_returns=True)
        self.causes: list[ir.Function] = []
        self.replacements: dict[ir.Stmt, ir.Stmt] = {}
        groups: dict[tuple[bytes, bool], dict[ir.Stmt, _Report]] = defaultdict(dict)
        for stmt, report in reports.items():
            groups[report.cause, report.detail != ir.Str(b"")][stmt] = report
        for (cause, has_detail), group in groups.items():
            self.word(ir.Str(cause), has_detail, group, form, form if causes_call_stop else _Stop.NONE)

    def word(self, cause: ir.Str, has_detail: bool, group: dict[ir.Stmt, _Report], form: _Stop, inner: _Stop) -> None:
        """Give the reports of one cause a function, if that is shorter."""
        direct = {
            s: self.failure(form, r.line, build.concatenate(cause, r.detail), s.location) for s, r in group.items()
        }
        lines = {report.line for report in group.values()}
        fixed = next((line for line in lines if len(lines) == 1 and isinstance(line, ir.Int)), None)
        line, detail = ir.Local("line", _LINE), ir.Local("detail", ir.TEXT)
        body = [self.failure(inner, fixed or line, build.concatenate(cause, *[detail] * has_detail), _HERE)]
        parameters = [line] * (not fixed) + [detail] * has_detail
        function = ir.Function(cause.value.partition(b":")[0].decode("latin-1"), parameters, [], body, _HERE)
        function.never_returns = True
        calls: dict[ir.Stmt, ir.Stmt] = {
            stmt: ir.Call(function, [r.line] * (not fixed) + [r.detail] * has_detail, [], location=stmt.location)
            for stmt, r in group.items()
        }
        is_defined = all(self.homes[stmt] is self.main for stmt in group)
        shared = self.function_size(function, len(group), is_defined) + sum(map(self.site_size, calls.values()))
        if shared < sum(self.site_size(stmt) + _DEFINED[1] for stmt in direct.values()):
            self.causes.append(function)
            direct = calls
        self.replacements |= direct

    def abort(self, text: ir.Expr, at: Location) -> ir.Stmt:
        return ir.Primitive("abort", [build.concatenate(self.file, text)], [], location=at)

    def failure(self, form: _Stop, line: ir.Expr, text: ir.Expr, at: Location) -> ir.Stmt:
        if form is _Stop.NONE:
            return self.abort(_numbered(line, text), at)
        return ir.Call(self.stop, [_numbered(line, text)] if form is _Stop.TEXT else [line, text], [], location=at)

    def site_size(self, stmt: ir.Stmt) -> int:
        """Apart from the name of a callee."""
        return sum(self.length(arg) + 1 for arg in operands(stmt)) + (_ABORT + _BLOCK) * isinstance(stmt, ir.Primitive)

    def function_size(self, function: ir.Function, calls: int, is_defined: bool) -> int:
        own, call = _DEFINED if is_defined else _SHIPPED
        (only,) = function.body
        body = self.site_size(only) - _BLOCK * isinstance(only, ir.Primitive)
        return own + 2 * len(function.parameters) + body + calls * call if calls else 0

    def size(self) -> int:
        placed = [(self.homes[old], new) for old, new in self.replacements.items()]
        placed += [(function, function.body[0]) for function in self.causes]
        total = sum(map(self.site_size, self.replacements.values()))
        for function in (self.stop, *self.causes):
            callers = [home for home, stmt in placed if isinstance(stmt, ir.Call) and stmt.function is function]
            total += self.function_size(function, len(callers), all(home is self.main for home in callers))
        return total
