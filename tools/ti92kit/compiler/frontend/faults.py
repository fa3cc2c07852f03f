"""How a checked build stops, with `FILE:LINE: Name: message`.

Each reason is a small function, so a check passes only its place, and a reason that is proved away takes no room.
A place is a line, counted on through the files in the order that they were first met.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from ti92.errors import Location
from ti92kit.compiler.frontend.emitter import Emitter
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir

OVERFLOW: Final = "OverflowError: the result does not fit in 32 bits"
LIST_FULL: Final = "OverflowError: the bounded list is full"
TEXT_TOO_LONG: Final = "OverflowError: the string is too long"
TEXT_PAST_LIMIT: Final = "OverflowError: more than 255 characters"
NEGATIVE_WIDTH: Final = "NotImplementedError: the calculator cannot take this for a format's width"
ZERO_DIVISOR: Final = "ZeroDivisionError: integer division or modulo by zero"
ZERO_MODULUS: Final = "ZeroDivisionError: integer modulo by zero"
TOO_DEEP: Final = "RecursionError: maximum recursion depth exceeded"
BAD_STORE: Final = "IndexError: list assignment index out of range"
IS_NONE: Final = "TypeError: the value is None"
NOT_ITERABLE: Final = "TypeError: 'NoneType' object is not iterable"
NOT_SUBSCRIPTABLE: Final = "TypeError: 'NoneType' object is not subscriptable"
PLACE: Final = ir.IntType(0, ir.INT.high)
_MAX_TEXT: Final = 100  # characters of a reason or a detail; a file's name gets 40
_HERE: Final = Location(__file__, 1)  # all checks share this code, so it belongs to no line of the program


def bad_index(container: str) -> str:
    return f"IndexError: {container} index out of range"


def no_attribute(name: str) -> str:
    return f"AttributeError: 'NoneType' object has no attribute '{name}'"


class Faults:
    def __init__(self, lines_in: Callable[[str], int]) -> None:
        parameters = [ir.Local("place", PLACE), ir.Local("reason", ir.StrType(2 * _MAX_TEXT))]
        self._report = ir.Function("stop", parameters, [], [], _HERE, never_returns=True)
        self._lines_in = lines_in
        self._first_places: dict[str, int] = {}
        self._places = 0
        self._stops: dict[str, ir.Function] = {}

    def place(self, location: Location) -> ir.Int:
        if location.file not in self._first_places:
            self._first_places[location.file] = self._places
            self._places += self._lines_in(location.file)
        return ir.Int(self._first_places[location.file] + location.line)

    def stop(self, location: Location, place: ir.Expr, reason: str, detail: ir.Expr | None = None) -> ir.Call:
        """`detail` is text to follow the reason, in a variable."""
        text: ir.Expr = ir.Str(_shown(reason[:_MAX_TEXT]))
        if detail is not None:
            count = build.binary(ir.Op.MIN, build.text(ir.TextOp.LENGTH, detail), ir.Int(_MAX_TEXT))
            text = build.concatenate(text, build.text(ir.TextOp.SUBSTRING, detail, build.ZERO, count))
            return ir.Call(self._report, [place, text], [], location=location)
        if reason not in self._stops:
            parameter = ir.Local("place", PLACE)
            body: ir.Block = [ir.Call(self._report, [parameter, text], [], location=_HERE)]
            self._stops[reason] = ir.Function(
                reason.partition(":")[0], [parameter], [], body, _HERE, never_returns=True
            )
        return ir.Call(self._stops[reason], [place], [], location=location)

    def finish(self) -> list[ir.Table]:
        """Write the reporting function, now that all the files are known."""
        line, reason = self._report.parameters
        names = [_shown(Path(file).name[:40]) for file in self._first_places] or [b""]
        out = Emitter(_HERE)
        table = ir.Table("files", len(names) * (len(names) > 1))
        file: ir.Expr = ir.Str(names[0])
        if table.rows:
            name = ir.Column(table, "name", ir.StrType(max(map(len, names))), list(names))
            lines = ir.Column(table, "lines", PLACE, list(map(self._lines_in, self._first_places)))
            table.columns = [name, lines]
            row = out.variable(ir.RefType(table), ir.Row(table, 0))
            with out.nested() as skip_file:
                out.emit(ir.Assign, line, build.subtract(line, ir.Load(row, lines)))
                out.emit(ir.Assign, row, ir.Advance(row, build.ONE))
            out.emit(ir.While, build.compare(ir.Relation.GT, line, ir.Load(row, lines)), skip_file)
            file = ir.Load(row, name)
        message = build.concatenate(file, ir.Str(b":"), build.text(ir.TextOp.DECIMAL, line), ir.Str(b": "), reason)
        out.emit(ir.Primitive, "abort", [message], [])
        self._report.body = out.block
        return [table]


def _shown(text: str) -> bytes:
    return bytes(ord(character if " " <= character <= "~" or "À" <= character <= "ÿ" else "?") for character in text)
