"""Split a local that is reused for unrelated values, so that each has its own range and its own objects.

part = [1, 2]                part = [1, 2]
show(part)            =>     show(part)
part = ["a"]                 part.2 = ["a"]
show(part)                   show(part.2)

A web is a set of assignments that reach the same reads.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial, reduce

from ti92kit.compiler.analysis.measure import statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import rename_targets
from ti92kit.compiler.ir.liveness import Live, Liveness
from ti92kit.compiler.ir.walk import assigned, falls_through, replace_operands, statements
from ti92kit.compiler.optimise.algebra import substitute

Reaching = dict[ir.Local, ir.Local]  # for each reused local, a stand-in for the assignment that reaches here


@dataclass
class _Jumps:
    breaks: list[Reaching] = field(default_factory=list)
    continues: list[Reaching] = field(default_factory=list)


def split_webs(function: ir.Function) -> bool:
    targets = (target for stmt in statements(function.body) for target in assigned(stmt))
    counts = Counter([*function.parameters, *targets])
    reused = {local for local, count in counts.items() if count > 1 and isinstance(local, ir.Local)}
    return bool(reused) and _Splitter(function, reused).run()


class _Splitter:
    def __init__(self, function: ir.Function, reused: set[ir.Local]) -> None:
        self.function = function
        self.reused = reused
        self.liveness = Liveness(function)
        self.parents: dict[ir.Local, ir.Local] = {}
        self.reads: dict[ir.Stmt, Reaching] = {}
        self.writes: dict[ir.Stmt, Reaching] = {}

    def run(self) -> bool:
        self.block(self.function.body, {p: p for p in self.function.parameters if p in self.reused}, _Jumps())
        webs = {self.web(new) for renaming in self.writes.values() for new in renaming.values()}
        if len(webs.union(self.reused.intersection(self.function.parameters))) == len(self.reused):
            return False
        for stmt, reaching in self.reads.items():
            replace_operands(stmt, partial(substitute, values={old: self.web(new) for old, new in reaching.items()}))
        for stmt, renaming in self.writes.items():
            rename_targets(stmt, {old: self.web(new) for old, new in renaming.items()})
        return True

    def web(self, local: ir.Local) -> ir.Local:
        while local in self.parents:
            local = self.parents[local]
        return local

    def join(self, paths: list[Reaching], live: Live) -> Reaching | None:
        for local in self.reused & live if len(paths) > 1 else ():
            webs = list(dict.fromkeys(self.web(path[local]) for path in paths if local in path))
            kept = local if local in webs else webs[0] if webs else local
            self.parents.update((web, kept) for web in webs if web is not kept)
        return reduce(dict.__or__, paths) if paths else None

    def block(self, block: ir.Block, reaching: Reaching, jumps: _Jumps) -> list[Reaching]:
        """The path that runs off the end, if one does. `reaching` is changed."""
        for stmt in block:
            if read := self.reused.intersection(statement_reads(stmt)):
                self.reads[stmt] = {local: reaching[local] for local in read if local in reaching}
            if written := {old: ir.Local(old.name, old.type) for old in self.reused.intersection(assigned(stmt))}:
                self.writes[stmt] = written
                reaching.update(written)
            if isinstance(stmt, ir.If):
                ends = self.block(stmt.then, reaching.copy(), jumps) + self.block(stmt.otherwise, reaching, jumps)
            elif isinstance(stmt, ir.While | ir.For):
                inner = _Jumps()
                turned = self.block(stmt.body, reaching.copy(), inner) + inner.continues
                self.join([reaching, *turned], self.liveness.at_head[stmt])
                is_endless = isinstance(stmt, ir.While) and stmt.condition == ir.Bool(True)
                ends = inner.breaks + [reaching] * (not is_endless)
            else:
                if isinstance(stmt, ir.Break | ir.Continue):
                    (jumps.breaks if isinstance(stmt, ir.Break) else jumps.continues).append(reaching)
                ends = [reaching] * falls_through([stmt])
            if (following := self.join(ends, self.liveness.after[stmt])) is None:
                return []
            reaching = following
        return [reaching]
