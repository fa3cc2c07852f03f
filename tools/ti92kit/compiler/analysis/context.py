"""What the passes share: the program, the goal, and what each statement may touch."""

from collections.abc import Callable, Iterator

from ti92kit.compiler.analysis.goal import Goal
from ti92kit.compiler.analysis.measure import Place, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import WAITS, call_groups, callees
from ti92kit.compiler.ir.regions import regions_written
from ti92kit.compiler.ir.walk import assigned, blocks, operands, replace_operands, statements


class Context:
    def __init__(self, program: ir.Program, goal: Goal) -> None:
        self.program = program
        self.goal = goal
        self.pinned = goal.pinned
        self.anchored: set[ir.Stmt] = set()  # assignments whose values must be computed where they stand
        self.untidy = set(program.functions)  # changed since the local passes last ran on them
        self.survey()

    def survey(self) -> None:
        """Drop the functions that nothing calls, order the rest callees first, and find what they touch."""
        groups = call_groups(self.program.roots)
        self.program.functions = [function for group in groups for function in group]
        self.recursive = {f for g in groups if len(g) > 1 or g[0] in callees(g[0]) for f in g}
        self.callers: dict[ir.Function, list[tuple[ir.Function, ir.Call]]] = {
            function: [] for function in self.program.functions
        }
        self.written_by: dict[ir.Function, set[Place]] = {}
        self.waiting: set[ir.Function] = set()
        for group in groups:
            written: set[Place] = set()
            self.written_by.update(dict.fromkeys(group, written))
            for function in group:
                for stmt in statements(function.body):
                    written.update(self.writes(stmt))
                    if self.may_wait(stmt):
                        self.waiting.update(group)
                    if isinstance(stmt, ir.Call):
                        self.callers[stmt.function].append((function, stmt))
            written -= {place for place in written if isinstance(place, ir.Local)}

    def may_wait(self, stmt: ir.Stmt) -> bool:
        """Whether it may wait for the player, so that it must keep its own line."""
        return (
            stmt.function in self.waiting
            if type(stmt) is ir.Call
            else type(stmt) is ir.Primitive and stmt.name in WAITS
        )

    def changing(self) -> set[Place]:
        """The storage that may ever be written."""
        return set().union(self.pinned, *self.written_by.values())

    def writes(self, stmt: ir.Stmt) -> set[Place]:
        """What the statement may change, through its callee too, but apart from its blocks."""
        if type(stmt) is ir.Assign:
            return {stmt.target}
        if type(stmt) is ir.Store:
            return {stmt.column}
        if type(stmt) is ir.Call and not stmt.function.never_returns:
            return self.written_by[stmt.function].union(stmt.results)
        if type(stmt) is ir.Primitive and stmt.name in self.goal.foreign:
            return {*self.goal.foreign[stmt.name].writes, *stmt.results}
        return {*assigned(stmt), *regions_written(stmt)}

    def deep_writes(self, stmt: ir.Stmt) -> set[Place]:
        if not blocks(stmt):
            return self.writes(stmt)
        return set().union(*map(self.writes, statements([stmt])))

    def everything(self) -> Iterator[tuple[ir.Function, ir.Stmt]]:
        for function in self.program.functions:
            for stmt in statements(function.body):
                yield function, stmt

    def change_readers(self, places: set[Place], change: Callable[[ir.Expr], ir.Expr]) -> None:
        """Apply `change` to the operands of each statement that reads one of `places`."""
        for function, stmt in self.everything() if places else ():
            if not places.isdisjoint(statement_reads(stmt)):
                before = operands(stmt)
                replace_operands(stmt, change)
                if any(old is not new for old, new in zip(before, operands(stmt), strict=True)):
                    self.untidy.add(function)
