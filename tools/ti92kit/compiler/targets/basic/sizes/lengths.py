"""Bound the strings of a program with a heap, so that a short line needs no wrapping and its loops have an end.

word: text = WORDS[i]                      word: str7 = WORDS[i]
line: text = ""                            line: str14 = ""
for letter in word:                =>      for letter in word:
    line = line + letter + " "                 line = line + letter + " "
"""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import TextOp
from ti92kit.compiler.ir.typing import bounds, longest, type_of
from ti92kit.compiler.ir.walk import operands
from ti92kit.compiler.optimise.flows import Bound, Flows, first_values, fixed, larger

_ANY = longest(ir.TEXT)
_GIVEN = {"float_repr": 24, "float_fixed": 561, "read_line": 255}  # the longest result of each primitive
_SHORT = 8  # a string with no more characters than this is bound enough


def bound_lengths(flows: Flows) -> None:
    lengths = _Lengths(flows)
    for group in flows.groups(ir.StrType, lengths.inputs):
        lengths.solve(group)

    def narrower(holder: Hashable, kind: ir.Type) -> ir.Type:
        is_text = isinstance(kind, ir.StrType)
        return ir.StrType(most) if is_text and (most := lengths.solved.get(holder, _ANY)) < _capacity(kind) else kind

    flows.narrow(narrower)


def _capacity(kind: ir.Type) -> int:
    return kind.capacity if isinstance(kind, ir.StrType) else 0


def _longest(expr: ir.Expr) -> int:
    kind = type_of(expr)
    return longest(kind) if isinstance(kind, ir.StrType) else 0


class _Lengths:
    def __init__(self, flows: Flows) -> None:
        self.flows = flows
        self.solved: dict[Hashable, int] = {}

    def inputs(self, expr: ir.Expr) -> Iterator[Hashable]:
        if _longest(expr) <= _SHORT:
            return
        if (holder := self.flows.holder(expr)) is not None:
            yield holder
        else:
            for part in operands(expr):
                yield from self.inputs(part)

    def solve(self, group: list[Hashable]) -> None:
        flows = self.flows
        starts = [len(value) for value in first_values(group) if isinstance(value, bytes)]
        starts += [self.solved.get(result, 0) for holder in group for result in flows.results.get(holder, ())]
        starts += [_GIVEN.get(name, _ANY) for holder in group for name in flows.primitives.get(holder, ())]
        starts += [_ANY for holder in group if holder in flows.context.pinned]
        most = flows.largest(group, starts, self.bound, math.inf)
        self.solved.update(dict.fromkeys(group, _ANY if most is None else min(most, _ANY)))

    def bound(self, expr: ir.Expr) -> Bound:
        most = _longest(expr)
        found = self.from_parts(expr) if most > _SHORT else None
        return found if found and (found.gain or found.rest < most) else fixed(most)

    def from_parts(self, expr: ir.Expr) -> Bound | None:
        if (holder := self.flows.holder(expr)) in self.flows.kinds:
            return fixed(self.solved[holder]) if holder in self.solved else Bound(Fraction(1), 0)
        match expr:
            case ir.Select(_, if_true, if_false):
                return larger([self.bound(if_true), self.bound(if_false)])
            case ir.Text(TextOp.CONCAT, parts):
                each = [self.bound(part) for part in parts]
                return Bound(sum((part.gain for part in each), Fraction(0)), sum(part.rest for part in each))
            case ir.Text(TextOp.SUBSTRING, (whole, _, _)):
                return self.bound(whole)
            case ir.Text(TextOp.REPEAT, (unit, times)):
                once, most = self.bound(unit), min(max(bounds(times).high, 0), _ANY)
                return Bound(once.gain * most, once.rest * most)
        return None
