"""The program's present file and line as one number, for the reports of its failures.

Each file has an equal run of numbers, but for the longest, which comes last.
"""

from collections.abc import Iterable
from pathlib import Path

from ti92.errors import Location
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.source.files import Source


class Places:
    def __init__(self, sources: Iterable[Source]) -> None:
        *others, longest = sorted(sources, key=lambda source: (len(source.lines), source.name))
        self.line = ir.Global("line", ir.INT, 0)
        self._run = max((len(source.lines) for source in others), default=0) + 1
        self._files = {source.name: number for number, source in enumerate([*others, longest])}
        self._names = [Path(file).name.encode("ascii", "replace") + b":" for file in self._files]
        self.tables = [ir.Table("files", len(self._names))] if others else []
        for table in self.tables:
            table.columns.append(ir.Column(table, "name", ir.StrType(max(map(len, self._names))), [*self._names]))

    def number(self, at: Location) -> int:
        return self._files[at.file] * self._run + at.line

    def text(self) -> ir.Expr:
        """`FILE:LINE`."""
        name: ir.Expr = ir.Str(self._names[0])
        line: ir.Expr = self.line
        for table in self.tables:
            file = build.binary(
                ir.Op.MIN, build.binary(ir.Op.FLOOR_DIV, line, ir.Int(self._run)), ir.Int(table.rows - 1)
            )
            file = build.within(file, ir.IntType(0, table.rows - 1))
            name = ir.Load(build.advance(ir.Row(table, 0), file), table.columns[0])
            line = build.subtract(line, build.multiply(file, ir.Int(self._run)))
        return build.concatenate(name, build.text(ir.TextOp.DECIMAL, line))
