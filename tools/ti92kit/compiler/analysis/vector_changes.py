"""Which vectors a statement may change, by their sites. Filling a draft changes none that anything can see."""

from functools import reduce
from operator import or_

from ti92kit.compiler.analysis.drafts import find_drafts
from ti92kit.compiler.analysis.points_to import PointsTo
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import Region, regions_written
from ti92kit.compiler.ir.walk import operands, statements

_CHANGES = (heap.SetItem, heap.Append, heap.Splice, heap.Repeat, heap.Sort)


class VectorChanges:
    """To one region: the items or the lengths."""

    def __init__(self, objects: PointsTo, region: Region) -> None:
        program = objects.context.program
        self.objects = objects
        self.region = region
        self.unseen = {stmt for draft in find_drafts(program) for stmt in draft.growth}
        self.by_function = dict.fromkeys(program.functions, 0)
        while True:
            before = self.by_function.copy()
            for function in program.functions:
                self.by_function[function] = self.within(function.body)
            if before == self.by_function or not objects.context.recursive:
                break

    def by(self, stmt: ir.Stmt) -> int:
        """Through its callee too, but apart from its blocks."""
        if isinstance(stmt, ir.Call):
            return self.by_function[stmt.function]
        is_change = isinstance(stmt, _CHANGES) and stmt not in self.unseen and self.region in regions_written(stmt)
        return self.objects.of(operands(stmt)[0]) if is_change else 0

    def within(self, block: ir.Block) -> int:
        return reduce(or_, map(self.by, statements(block)), 0)
