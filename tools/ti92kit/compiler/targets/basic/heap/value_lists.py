"""Find the variables that can hold their objects' lists themselves, since no copy could be told from the original.

row = [1]                                     {1}→row
for _ in range(5):                   =>       For i,1,5
    row = following(row)                        following(row)→row

Such objects need no name, no `#` and no collector. A copy is safe if its source is not used again, or if neither side
is changed from then on.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.drafts import find_drafts
from ti92kit.compiler.analysis.families import Copied, Families, Family, copies
from ti92kit.compiler.analysis.points_to import Site, is_reference
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import reachable
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.walk import assigned, expressions, operands, statements

CHANGES: Final = (heap.SetField, heap.SetItem, heap.Append, heap.Splice, heap.Sort)
_LONGEST_COPIED: Final = 400  # slots; a list known to reach more takes longer to copy than `#` does to follow
_LONGEST_IN_RECURSION: Final = 40  # each level has its own copy


class _Copy(NamedTuple):
    source: Copied
    target: Copied
    is_move: bool  # the source is not used again
    callee: ir.Function | None = None
    is_passed_down: bool = False  # by a recursion, from one level to the next


@dataclass
class ValueFamily:
    holders: list[Copied] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    copies: list[_Copy] = field(default_factory=list)
    changed: set[Copied] = field(default_factory=set)
    changers: set[ir.Function] = field(default_factory=set)
    is_excluded: bool = False

    @property
    def longest(self) -> int:
        return max(site.lengths.high if isinstance(site, heap.NewVector) else len(site.values) for site in self.sites)


def find_value_families(context: Context) -> list[ValueFamily]:
    families = Families(context)
    if not families.is_complete:
        return []
    survey = _Survey(context, families)
    for function in context.program.functions:
        survey.visit(function)
    for holder, family in families.holders.items():
        survey.found[family.root].holders.append(holder)
        survey.found[family.root].is_excluded |= isinstance(holder, ir.Column) or holder in context.pinned
    return [
        found
        for family, found in survey.found.items()
        if found.sites and not found.is_excluded and survey.with_references.isdisjoint((family, family.items))
        if _copies_safely(found)
    ]


def _sources(value: ir.Expr) -> Iterator[ir.Expr]:
    if isinstance(value, ir.Select):
        yield from _sources(value.if_true)
        yield from _sources(value.if_false)
    elif not isinstance(value, heap.Null):
        yield value


class _Survey:
    def __init__(self, context: Context, families: Families) -> None:
        self.context = context
        self.families = families
        self.found: dict[Family, ValueFamily] = defaultdict(ValueFamily)
        self.with_references: set[Family] = set()
        self.drafted = {stmt for draft in find_drafts(context.program) for stmt in draft.growth}

    def of(self, reference: ir.Expr) -> ValueFamily:
        return self.found[family] if (family := self.families.of(reference)) else ValueFamily()

    def visit(self, function: ir.Function) -> None:
        liveness = Liveness(function)
        for stmt in statements(function.body):
            self._note_copies(function, stmt, liveness)
            self._note_uses(function, stmt)

    def _note_copies(self, function: ir.Function, stmt: ir.Stmt, liveness: Liveness) -> None:
        given = [(value, target) for target, value in copies(function, stmt) if is_reference(value)]
        pairs = [(source, target) for value, target in given for source in _sources(value)]
        uses = Counter(source for source, _ in pairs)
        callee = stmt.function if isinstance(stmt, ir.Call) else None
        kept = frozenset() if isinstance(stmt, ir.Return) else liveness.after[stmt].difference(assigned(stmt))
        for source, target in pairs:
            if isinstance(source, ir.Local | ir.Global):
                is_move = isinstance(source, ir.Local) and source not in kept and uses[source] == 1
                is_own = is_move and source not in function.parameters
                is_passed_down = not is_own and {function, callee} <= self.context.recursive
                self.of(source).copies.append(_Copy(source, target, is_move, callee, is_passed_down))
        for position, result in enumerate(stmt.results if isinstance(stmt, ir.Call) else ()):
            if callee and result.type == ir.HEAP:
                self.of(result).copies.append(_Copy((callee, position), result, True))

    def _note_uses(self, function: ir.Function, stmt: ir.Stmt) -> None:
        followed = [operands(stmt)[0]] if isinstance(stmt, CHANGES) else []
        if isinstance(stmt, Site):
            self.of(stmt.target).sites.append(stmt)
        elif followed and stmt not in self.drafted and isinstance(changed := followed[0], ir.Local | ir.Global):
            self.of(changed).changed.add(changed)
            self.of(changed).changers.add(function)
        followed += [stmt.source] if isinstance(stmt, heap.Splice) else []
        for owner, _, value in self.families.writes(stmt):
            if is_reference(value):
                self.with_references.add(owner.root)
                self.of(value).is_excluded = True
        for expr in expressions(stmt):
            if isinstance(expr, heap.Field | heap.Item | heap.Length):
                followed.append(operands(expr)[0])
            if isinstance(expr, heap.Field | heap.Item) and is_reference(expr):
                self.of(expr).is_excluded = True
            elif isinstance(expr, heap.Identity | ir.Compare):
                for part in filter(is_reference, operands(expr)):
                    self.of(part).is_excluded = True
        for reference in followed:
            self.of(reference).is_excluded |= not isinstance(reference, ir.Local | ir.Global)


def _closure(start: Iterable[Copied], steps: list[tuple[Copied, Copied]]) -> set[Copied]:
    found = set(start)
    while more := {after for before, after in steps if before in found} - found:
        found |= more
    return found


def _copies_safely(family: ValueFamily) -> bool:
    changing = _closure(family.changed, [(copy.target, copy.source) for copy in family.copies])
    onwards = [(copy.source, copy.target) for copy in family.copies]
    for copy in family.copies:
        if copy.is_passed_down and family.longest > _LONGEST_IN_RECURSION:
            return False
        if copy.is_move:
            continue
        if copy.target in changing or _LONGEST_COPIED < family.longest < heap.LENGTH.high:
            return False
        if copy.source in changing:  # it may yet be lent to a call that keeps nothing, and changes none of its kind
            is_kept = not all(isinstance(holder, ir.Local) for holder in _closure([copy.target], onwards))
            if not copy.callee or is_kept or not family.changers.isdisjoint(reachable([copy.callee])):
                return False
    return True
