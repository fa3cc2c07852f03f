"""Turn rows into addresses, arranged so that loops can share and step them.

    v2 = add v1, 1                          v3 = mul v1, 2
    v3 = advance &scores[0], v2     ->      v4 = offset &scores, v3
    v4 = load item, v3                      v5 = load item, (displace 2, v4)

In `a[y * 30 + x]`, the part that an inner loop leaves alone is added first.
"""

from typing import Unpack

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.targets.m68k.layout import Area, Layout
from ti92kit.compiler.targets.m68k.passes.folding import simplify
from ti92kit.compiler.targets.m68k.passes.narrowing import multiply_kind
from ti92kit.compiler.targets.m68k.ssa import graph
from ti92kit.compiler.targets.m68k.ssa.flow import tidy
from ti92kit.compiler.targets.m68k.ssa.graph import (
    Block,
    Cell,
    Details,
    Loop,
    Node,
    Opcode,
    Routine,
    address,
    const,
    latest,
)

_WORD = 0x7FFF
_SMALL_SHIFT, _LARGEST_SHIFT = 16, 0x1000


def lower_addresses(routine: Routine, layout: Layout) -> None:
    indexes = _find_pure_indexes(routine)
    for block in routine.blocks:
        lowering = _Lowering(layout, block, indexes)
        nodes, block.nodes = block.nodes, []
        for node in nodes:
            lowering.lower(node)
        lowering.lower_constants(block.exit)
        for after in block.successors:
            for phi in after.phis:
                place = after.predecessors.index(block)
                phi.args[place] = lowering.constant(phi.args[place])
    tidy(routine)


def _find_pure_indexes(routine: Routine) -> set[Node]:
    """The sums and multiples that serve only to index, and so may be rearranged at no cost."""
    uses: dict[Node, int] = {}
    found = set()
    for block in reversed(routine.blocks):
        for node in reversed(block.nodes):
            is_linear = node.op in ("add", "sub") or (node.op in ("mul", "shl") and node.args[1].op == "const")
            if is_linear and uses.get(node) == node.uses:
                found.add(node)
            if node.op in ("advance", "offset") or node in found:
                for arg in node.args:
                    uses[arg] = uses.get(arg, 0) + 1
    return found


def _is_steady(node: Node, loop: Loop, depth: int = 4, any_load: bool = False) -> bool:
    """Whether the value lies outside the loop, or is likely to be hoisted out of it."""
    if loop.is_invariant(node):
        return True
    can_move = node.op not in ("phi", "result") and (node.op != "load" or any_load or node.cell.is_constant)
    return can_move and depth > 0 and all(_is_steady(latest(arg), loop, depth - 1, any_load) for arg in node.args)


def scaled(block: Block, value: Node, factor: int, site: graph.Site | None) -> Node:
    if factor == 1 or value.op == "const":
        return value if factor == 1 else const(value.low * factor)
    if factor == -1:
        return block.add(Node("neg", [value], site)).within(-value.high, -value.low)
    if field := _field_in_place(block, value, factor, site):
        return field
    factor = const(factor).low
    product = Node("mul", [value, const(factor)], site, method=multiply_kind((value.low, value.high), (factor, factor)))
    return block.add(product).within(*sorted((value.low * factor, value.high * factor)))


def _field_in_place(block: Block, value: Node, factor: int, site: graph.Site | None) -> Node | None:
    """`(x >> 8 & 7) * 4` is `x >> 6 & 28`."""
    if value.op != "and" or value.uses != 1 or value.block is not block or factor < 0 or factor.bit_count() != 1:
        return None
    (shift, mask), back = value.args, factor.bit_length() - 1
    if shift.op != "shr" or shift.uses != 1 or mask.op != "const" or mask.low < 0 or shift.args[1].op != "const":
        return None
    if not back <= (count := shift.args[1].low) < 16 or mask.low * factor > _WORD:
        return None
    shorter = shift.args[0]
    if count > back:
        shorter = block.add(Node("shr", [shorter, const(count - back)], site))
        shorter.within(shift.low * factor, (shift.high + 1) * factor - 1)
        shorter.width, shorter.signed = shift.width, shift.signed
    field = Node("and", [shorter, const(mask.low * factor)], site)
    return block.add(field).within(value.low * factor, value.high * factor)


class _Lowering:
    def __init__(self, layout: Layout, block: Block, indexes: set[Node]) -> None:
        self.layout = layout
        self.block = block
        self.indexes = indexes
        self.site = block.exit.site
        self.single: set[Node] = set()  # rows of a grid that serve only to find one item

    def make(self, op: Opcode, *args: Node, width: int = 4, **details: Unpack[Details]) -> Node:
        node = Node(op, list(args), self.site, **details)
        node.width, node.is_address = width, op in ("offset", "displace")
        return simplify(node) or self.block.add(node)

    def anchor(self, area: Area | None) -> Node:
        """What None is, and what stored references count from."""
        if area is None or area.far is None:
            return address("")
        return self.make("load", address("", area.far.pointer.offset), cell=area.far.pointer).pointing()

    def row(self, area: Area, index: int) -> Node:
        if index == graph.NONE_ROW:
            return self.anchor(area)
        if area.far:
            return self.make("displace", self.anchor(area), distance=area.offset + index * area.stride)
        return address(area.symbol, index * area.stride)

    def constant(self, node: Node) -> Node:
        node = latest(node)
        if node.op == "address" and node.symbol in self.layout.far_literals:
            area, offset = self.layout.far_literals[node.symbol]
            return self.row(area, offset + node.distance)
        return self.row(self.layout.areas[node.table], node.low) if node.op == "row" and node.table else node

    def lower_constants(self, node: Node) -> None:
        self.site = node.site
        node.args = [self.constant(arg) if arg.is_address else arg for arg in node.args]

    def lower(self, node: Node) -> None:
        is_only_use = node.op == "advance" and node.args[0].uses == 1 and node.args[0].block is self.block
        self.lower_constants(node)
        if node.op == "advance" and node.table:
            self.single.update([node.args[0]] if is_only_use else [])
            node.replacement = self._advance(node.args[0], node.args[1], self.layout.areas[node.table])
        elif node.op == "offset" and (place := self._steady_part_first(*node.args)):
            node.replacement = place
        elif node.numbered:
            self._row_number(node, self.layout.areas[node.numbered])
        elif node.cell is not graph.NO_CELL and not node.cell.is_direct:
            self._access(node, node.cell)
        else:
            self.block.nodes.append(node)

    def _row_number(self, node: Node, area: Area) -> None:
        distance = self.make("difference", node.args[0], self.row(area, 0))
        if distance.block and distance.op == "difference":
            distance.within(0, area.size)
        node.become("div", [distance, const(area.stride)], method="unsigned")
        self.block.nodes.append(node)

    def _access(self, node: Node, cell: Cell) -> None:
        place = self.make("displace", node.args[0], distance=cell.offset)
        if node.op == "field":
            node.replacement = place
            return
        is_reference = isinstance(cell.type, ir.RefType | ir.StrType)
        area = self.layout.areas[cell.type.table] if isinstance(cell.type, ir.RefType) else None
        node.args[0] = place
        if is_reference and node.op == "load":
            is_far = bool(area and area.far)
            distance = self.make("load", place, cell=cell).within(*((0, 0xFFFF) if is_far else (~_WORD, _WORD)))
            node.become("offset", [self.anchor(area), distance])
            node.width = 4 if is_far else 2
        elif is_reference:
            node.args[1] = self._stored(node.args[1], area)
        self.block.nodes.append(node)

    def _stored(self, ref: Node, area: Area | None) -> Node:
        if ref.op == "address":
            return const(self.layout.offsets[ref.symbol] + ref.distance)
        return self.make("difference", ref, self.anchor(area))

    def _advance(self, base: Node, rows: Node, area: Area) -> Node:
        """An index fits a word because it stays in the table. A part of one does if the other parts are small."""
        extra = 0
        if base.op == "displace":
            base, extra = base.args[0], base.distance
        elif base.op == "address" and base.distance < _SMALL_SHIFT and self.block.loop:
            base, extra = address(base.symbol), base.distance  # so that one pointer can serve a[i] and a[i + 1]
        loop = self.block.loop if self.block.hot else None
        if (
            loop
            and rows.block
            and base.op == "offset"
            and not _is_steady(base, loop)
            and _is_steady(rows, loop)
            and _is_steady(base.args[0], loop)
        ):
            column = self._advance(base.args[0], rows, area)  # a[i][j], where only i changes
            return self.make("displace", self.make("offset", column, base.args[1], width=base.width), distance=extra)
        loop = loop if loop and _is_steady(base, loop) else None
        terms, shift = self._terms(rows, area.stride, loop)
        sizes = sorted(max(-term.low, term.high) * abs(factor) for term, factor in terms)
        if abs(shift) > _LARGEST_SHIFT or sum(sizes[:-1]) + abs(shift) + area.size > _WORD:
            terms, shift = [(rows, area.stride)], 0
        for term, factor in terms:
            distance = scaled(self.block, term, factor, self.site)
            short = area.size <= _WORD or graph.signed_fit(distance.low, distance.high) <= 2
            if base in self.single and area.size <= _WORD and self._is_found_afresh(base):
                base, before = base.args  # one index, which a5 or a held address can take
                low, high = before.low + distance.low, before.high + distance.high
                distance = self.block.add(Node("add", [before, distance], self.site, wraps=True)).within(low, high)
            base = self.make("offset", base, distance, width=2 if short else 4)
        return self.make("displace", base, distance=extra + shift)

    def _steady_part_first(self, base: Node, distance: Node) -> Node | None:
        """For a place in a string or a vector. What is hoisted must stay inside it, for the collector to see."""
        loop = self.block.loop if self.block.hot else None
        if not loop or not _is_steady(base, loop, any_load=True):
            return None
        terms, shift = self._terms(distance, 1, loop)
        if len(terms) < 2 or abs(shift) > _SMALL_SHIFT or (shift < 0 and loop.may_collect):
            return None
        if any(term.low < 0 or factor < 0 or term.high * factor > _WORD for term, factor in terms):
            return None
        for term, factor in terms:
            base = self.make("offset", base, scaled(self.block, term, factor, self.site), width=2)
        return self.make("displace", base, distance=shift)

    def _is_found_afresh(self, row: Node) -> bool:
        """Whether it is indexed from a table's start, in a way that no loop around will hoist."""
        if row.op != "offset" or row.width != 2 or row.args[0].op != "address" or not row.args[0].symbol:
            return False
        return not (self.block.loop and self.block.hot and _is_steady(row, self.block.loop, any_load=True))

    def _terms(self, value: Node, factor: int, loop: Loop | None) -> tuple[list[tuple[Node, int]], int]:
        """value * factor as a sum of multiples, those that the loop leaves alone first, and a constant."""
        if value not in self.indexes or not 0 < abs(factor) <= _WORD:
            return [(value, factor)], 0
        a, b = value.args
        if value.op in ("mul", "shl"):
            return self._terms(a, factor * b.low if value.op == "mul" else factor << max(b.low, 0), loop)
        parts = [(a, factor), (b, factor if value.op == "add" else -factor)]
        parts.sort(key=lambda part: bool(part[0].block) + bool(loop and not _is_steady(part[0], loop)))
        (first, first_factor), (second, second_factor) = parts
        terms, shift = self._terms(second, second_factor, loop)
        if first.op == "const" and (second_factor > 0 or loop):
            return terms, shift + first.low * first_factor
        if first.block and loop and _is_steady(first, loop) and not _is_steady(second, loop):
            outer, outer_shift = self._terms(first, first_factor, None)
            return outer + terms, outer_shift + shift
        return [(value, factor)], 0
