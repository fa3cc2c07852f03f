"""Find the vectors that are filled before anything can see them. Only the length that they end with counts.

row = []
for x in range(8):            no read of `row` finds a length other than 8
    row.append(x)
grid.append(row)
"""

from dataclasses import dataclass

from ti92kit.compiler.analysis.measure import bare, reads, statement_reads
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import all_blocks, assigned, jumps_out, operands, statements

GROWTH = (heap.Append, heap.Splice, heap.Repeat)
_FARTHEST = 30  # statements passed over between two that add to the vector, which keeps the search linear


@dataclass(eq=False)
class Draft:
    site: heap.NewVector
    body: ir.Block  # what follows the site, up to the last statement that adds to the vector
    growth: list[ir.Stmt]  # those in it that do, at any depth. Only the first can be a `Repeat`


def find_drafts(program: ir.Program) -> list[Draft]:
    found = []
    for function in program.functions:
        for block in all_blocks(function.body):
            for position, stmt in enumerate(block):
                if isinstance(stmt, heap.NewVector) and isinstance(stmt.target, ir.Local):
                    found.append(_draft(stmt, block, position + 1))
    return [draft for draft in found if draft.growth]


def _draft(site: heap.NewVector, block: ir.Block, start: int) -> Draft:
    draft, end = Draft(site, [], []), start
    for position in range(start, len(block)):
        stmt = block[position]
        inner = statements([stmt])
        uses = [use for use in inner if site.target in statement_reads(use) or site.target in assigned(use)]
        is_first = uses == [stmt] and not draft.growth
        if uses == [stmt] and draft.growth == block[position - 1 : position] and _follows_first(stmt, draft):
            draft.growth.append(stmt)
            end += 1
            continue
        if position > end + _FARTHEST or not all(_only_adds(use, site, is_first) for use in uses):
            break
        if jumps_out([stmt], ir.Break) or jumps_out([stmt], ir.Continue):
            break
        if uses:
            draft.growth += uses
            end = position + 1
    draft.body = block[start:end]
    return draft


def is_at_end(splice: heap.Splice) -> bool:
    return splice.count == build.ZERO and bare(splice.start) == heap.Length(splice.vector)


def _follows_first(stmt: ir.Stmt, draft: Draft) -> bool:
    """Whether it is a splice at the place where the one just before it ended, as in `a + b`."""
    match draft.growth, stmt:
        case [heap.Splice(_, ir.Int(0), _, _, _, size)], heap.Splice(vector, start, ir.Int(0)) if not draft.site.values:
            is_apart = not any(vector in reads(part) for part in operands(stmt)[1:])
            return vector is draft.site.target and is_apart and bare(start) == bare(size)
    return False


def _only_adds(stmt: ir.Stmt, site: heap.NewVector, is_first: bool) -> bool:
    if not isinstance(stmt, GROWTH) or stmt.vector is not site.target:
        return False
    others = operands(stmt)[1:]
    if isinstance(stmt, heap.Splice):
        if not (is_at_end(stmt) or (is_first and not site.values and stmt.count == build.ZERO)):
            return False
        others = others[1:]
    return (is_first or not isinstance(stmt, heap.Repeat)) and not any(stmt.vector in reads(part) for part in others)
