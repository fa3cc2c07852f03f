"""Choose instructions for a routine, over as many virtual registers as it likes.

Numbers are passed and returned in d0 to d4 and addresses in a0 to a2; any more go through `__arguments`.
"""

from collections.abc import Callable, Mapping
from typing import Final

from ti92kit.compiler.targets.m68k.layout import Layout
from ti92kit.compiler.targets.m68k.machine.arithmetic import MNEMONICS, UNSIGNED, Arithmetic, Value
from ti92kit.compiler.targets.m68k.machine.bits import CHANGING, tested_bit
from ti92kit.compiler.targets.m68k.machine.code import ARGUMENTS, Code, is_memory, number_in, registers_in, shifted
from ti92kit.compiler.targets.m68k.machine.early_exit import find_early_exit
from ti92kit.compiler.targets.m68k.machine.failures import Failures
from ti92kit.compiler.targets.m68k.machine.plan import split_address
from ti92kit.compiler.targets.m68k.passes.widths import bytes_for
from ti92kit.compiler.targets.m68k.ssa.graph import MIRRORED, Block, External, Node, Relation, Routine, const, returns
from ti92kit.m68k import instructions as m
from ti92kit.m68k.instructions import Address, Operand
from ti92kit.m68k.library import SCRATCH, Library

_MANY_TURNS: Final = 300  # more than a string of fixed storage has characters


def places_for(values: list[Node]) -> list[Operand]:
    free: dict[bool, list[Operand]] = {False: [m.D0, m.D1, m.D2, m.D3, m.D4], True: [m.A0, m.A1, m.A2]}
    return [
        free[value.is_address].pop(0) if free[value.is_address] else m.displaced(m.A5, 4 * place, ARGUMENTS)
        for place, value in enumerate(values)
    ]


def _mask(places: list[Operand]) -> int:
    return sum(1 << place for place in places if isinstance(place, int))


def select_instructions(routine: Routine, layout: Layout, library: Library, changes: Mapping[Routine, int]) -> Code:
    """`changes` has the registers that each routine compiled so far may change."""
    return _Selector(routine, layout, library, changes).select()


class _Selector(Failures):
    def __init__(self, routine: Routine, layout: Layout, library: Library, changes: Mapping[Routine, int]) -> None:
        super().__init__(routine, layout, library)
        self.changes = changes
        self.phis: dict[Node, int] = {}
        self.results: dict[Node, list[Node]] = {}  # of each call

    def select(self) -> Code:
        blocks = self.routine.blocks
        runs = {block: self.pieces[block][0] for block in blocks}
        for block in blocks:
            self.phis |= {phi: self.code.new_register(phi.is_address) for phi in block.phis}
            for node in block.nodes:
                if node.op == "result":
                    self.results.setdefault(node.args[0], []).append(node)
        self.run = runs[blocks[0]]
        parameters = self.routine.parameters
        self.site = parameters[0].site if parameters else self.site
        self._receive(parameters, places_for(parameters))
        quick, slow = find_early_exit(self.routine) or (None, None)
        for block in sorted(blocks, key=lambda block: block is not blocks[0] and block is not quick):
            self.block, self.run = block, runs[block]
            if block is slow:
                self._set_values_apart()
            self._block(block)
            if block is quick:
                self._return_from(block)
            else:
                self.run.successors = [runs[after] for after in block.successors]
                self._exit(block, block.exit)
        self.code.runs = [run for part in (self.pieces, self.detours) for runs in part.values() for run in runs]
        self.code.runs += self.stubs.values()
        self._note_deepest_line()
        for loop in self.routine.loops:
            if any(phi.args[1].op == "countdown" and phi.high >= _MANY_TURNS for phi in loop.header.phis):
                self.code.long_loops.add(runs[loop.header])
            if loop.innermost and loop.header.hot and not loop.calls:
                inside = [run for block in loop.blocks for run in self.pieces[block] + self.detours[block]]
                self.code.tight_loops.append((self.pieces[loop.preheader][-1], inside))
        return self.code

    def _note_deepest_line(self) -> None:
        line, number = self.layout.unit.line, self.routine.deepest_line
        if line and number is not None and (area := self.layout.areas.get(line.table)) and line in area.cells:
            place = m.displaced(m.A5, line.offset, area.symbol)
            self.code.before_deepening = [m.Instruction("move", line.size, (m.immediate(number), place))]

    def _define(self, node: Node, value: Value) -> None:
        register, valid = value
        if node.held > valid:
            value = self.extend(register, valid, node.held, (node.low, node.high)), node.held
        self.values[node] = value

    def _receive(self, nodes: list[Node], places: list[Operand]) -> None:
        registers = [self.temporary(n.size, place, n.is_address) for n, place in zip(nodes, places, strict=True)]
        for node, register in zip(nodes, registers, strict=True):
            self._define(node, (register, node.size))

    def _send(self, nodes: list[Node], places: list[Operand], sizes: list[int]) -> None:
        pending = []
        for node, place, size in zip(nodes, places, sizes, strict=True):
            fixed = node.op == "address" and isinstance(place, int)
            pending.append((size, node if fixed else self.operand(node, size), place))
        for size, source, place in sorted(pending, key=lambda move: not _frees_a_register(move[1])):
            self.move(size, self.operand(source, 4) if isinstance(source, Node) else source, place)

    def _block(self, block: Block) -> None:
        for phi in block.phis:
            self.site = phi.site
            self._define(phi, (self.phis[phi], _phi_size(phi)))
        for node in block.nodes:
            if node in self.absorbed or node.op in ("displace", "result"):
                continue
            self.site = node.site
            if node.op == "store":
                self._store(node)
            elif node.op == "call":
                self._call(node)
            elif node.op == "check":
                self._check(node)
            elif node.trap:
                self._define(node, self.trapping(node))
            else:
                self._define(node, self._value(node))
        self.site = block.exit.site

    def _set_values_apart(self) -> None:
        self.divisions.clear()
        self.tested.clear()
        for node, (register, valid) in self.values.items():
            if node.block is self.routine.blocks[0]:
                self.values[node] = self.temporary(valid, register, node.is_address), valid
                self.code.kept_apart.add(self.values[node][0])

    def _return_from(self, block: Block) -> None:
        """Return what the block's successor would."""
        end = block.successors[0]
        place = end.predecessors.index(block)
        self._return([arg.args[place] if arg in end.phis else arg for arg in end.exit.args])

    def _return(self, values: list[Node]) -> None:
        places = places_for(self.routine.results)
        self._send(values, places, [result.size for result in self.routine.results])
        self.emit("rts", 0, None, None).reads = _mask(places)

    def _load(self, node: Node) -> Value:
        return self.load(node, self.memory(node.args[0]), node.held)

    def _store(self, node: Node) -> None:
        value, size = node.args[1], node.cell.size
        if value.op in MNEMONICS and value in self.absorbed:
            op, other = MNEMONICS[value.op], value.args[1]
            if other.op == "shl" and other in self.absorbed:
                op, other = CHANGING[value.op], other.args[1]
            source = self.operand(other, size) if other.op == "const" else self.register(other, size)
            update = self.emit(op, size if op in MNEMONICS.values() else 0, source, self.memory(node.args[0]))
            if value.trap:
                update.flags = True
                self._leave_if(value.condition, self.failure(value.trap))
        else:
            source = self.operand(value, size)
            self.emit("move", size, source, self.memory(node.args[0]))

    def _check(self, node: Node) -> None:
        a, b = node.args[-2:]
        if node.relation in ("add", "sub", "mul"):
            self.overflow_test(node.relation, a, b, self.failure(node), self.block)
        elif node.relation == "word":
            self.word_test(a, self.failure(node))
        elif node.relation != "flags":
            test = Node("below", [a, b]) if node.relation == "below" else Node("branch", [a, b], relation=node.relation)
            test.width, test.signed, failure = node.width, node.signed, self.failure(node)
            self._leave_if(m.OPPOSITE[self._test(test)], failure)

    def _call(self, node: Node) -> None:
        callee, taken = node.callee, self.results.get(node, [])
        assert callee
        if isinstance(callee, External):
            arguments, results = callee.signature.arguments, callee.signature.results
            places: list[Operand] = [parameter.register for parameter in arguments]
            returned: list[Operand] = [result.register for result in results]
            sizes, changes = (
                [parameter.size for parameter in arguments],
                callee.signature.changes * callee.signature.returns,
            )
        else:
            places, returned = places_for(callee.parameters), places_for(callee.results)
            sizes = [parameter.size for parameter in callee.parameters]
            changes = self.changes.get(callee, SCRATCH) & SCRATCH | _mask(places) | _mask(returned)
            changes *= returns(node)
        self._send(node.args, places, sizes)
        self.call(callee, _mask(places), changes)
        self._receive(taken, [returned[result.position] for result in taken])

    def _offset(self, node: Node) -> Value:
        base, distance = node.args
        if base.op == "address" and not (base.symbol or base.distance) and node.width == 2:
            source, result = self.operand(distance, 2), self.code.new_register(is_address=True)
            if isinstance(source, int):
                self.emit("lea", 0, Address(m.INDEXED, m.A5, 0, "", source), result)
            else:
                self.emit("move", 2, source, result)
                self.emit("add", 4, m.A5, result)
        else:
            source = self.operand(distance, node.width)
            result = self.copy(base, 4)
            self.emit("add", node.width, source, result)
        return result, 4

    def _step(self, node: Node) -> Value:
        result = self.copy(node.args[0], 4)
        self.emit("add", 4, m.immediate(node.distance), result)
        return result, 4

    def _hold(self, node: Node) -> Value:
        register = self.pointer(node.args[0])
        if (made := self.run.ops[-1]).op == "lea" and isinstance(made.src, Address):
            self.code.constants[register] = made.src
        return register, 4

    def _countdown(self, node: Node) -> Value:
        result = self.copy(node.args[0], 2)
        self.emit("sub", 2, m.immediate(1), result).flags = True
        return result, 2

    def _compare(self, node: Node) -> Value:
        condition, result = self._test(node), self.code.new_register()
        self.emit("set", 0, None, result).condition = condition
        self.emit("neg", 1, None, result)
        return result, 1

    def _test(self, node: Node) -> str:
        """Set the flags, and return the condition that stands for the node's relation."""
        (a, b), size = node.args, node.width
        relation: Relation = node.relation or "lt"
        if a.op == "and" and a in self.absorbed:
            if bit := tested_bit(a):
                number = self.register(bit.number, 1)
                self.emit("btst", 0, number, self.register(bit.value, bytes_for(bit.highest + 1)))
                return relation
            return self._test_bit(a.args[0], a.args[1].low.bit_length() - 1, relation)
        if b.block and (a not in self.values or (b in self.values and _is_better_source(a, b))):
            a, b, relation = b, a, MIRRORED[relation]
        if size == 1 and node.op != "below" and all(self._is_exact(side, 2) for side in (a, b)):
            size = 2  # it may match the instruction that made the value, and suits address registers
        source = self.operand(b, size)
        compared = self.operand(a, size) if number_in(source) is not None and a.block else self.register(a, size)
        self.emit("cmp", size, source, compared)
        return relation if node.op != "below" and (node.signed or size > node.width) else UNSIGNED[relation]

    def _is_exact(self, node: Node, size: int) -> bool:
        return node.op == "const" or (node in self.values and self.values[node][1] >= size and node.demand >= 8 * size)

    def _test_bit(self, value: Node, bit: int, relation: str) -> str:
        size = bytes_for(bit + 1)
        source = self.operand(value, size)
        if bit == 8 * size - 1 and value.block:
            self.emit("cmp", size, m.immediate(0), source)
            return "ge" if relation == "eq" else "lt"
        if isinstance(source, Address) and is_memory(source) and (byte := shifted(source, size - 1 - bit // 8)):
            source, bit = byte, bit % 8
        elif not isinstance(source, int):
            source = self.temporary(size, source)
        self.emit("btst", 0, m.immediate(bit), source)
        return relation

    def _exit(self, block: Block, node: Node) -> None:
        if node.op in ("branch", "below"):
            self.run.condition = self._test(node)
        elif node.op == "counted":
            self.run.condition = "cc"
        elif node.op == "overflows":
            overflowed, fits = self.run.successors
            self.overflow_test(node.relation, node.args[0], node.args[1], overflowed, block.successors[1])
            self.run.successors = [fits]
        elif node.op == "return":
            self._return(node.args)
        elif node.op == "jump":
            self._fill_phis(block, block.successors[0])

    def _value(self, node: Node) -> Value:
        if self.tested and node.op in ("add", "sub", "mul", "neg"):
            key = ("sub", const(0), node.args[0]) if node.op == "neg" else (node.op, node.args[0], node.args[1])
            fits, result = self.tested.get(key, (None, 0))
            if fits and fits.dominates(node.block):
                return result, 4
        return _METHODS[node.op](self, node)

    def _fill_phis(self, block: Block, after: Block) -> None:
        place, moves = after.predecessors.index(block), []
        for phi in after.phis:
            arg, size = phi.args[place], _phi_size(phi)
            if arg is not phi:
                source = self.operand(arg, size)
                if arg.op in ("phi", "displace") and split_address(arg)[0] in after.phis:  # it may be overwritten
                    source = self.temporary(size, source, phi.is_address)
                moves.append((size, source, self.phis[phi]))
        for size, source, register in moves:
            self.move(size, source, register)


def _frees_a_register(source: Node | Operand) -> bool:
    return not isinstance(source, Node) and bool(registers_in(source) & ~(1 << m.A5))


def _phi_size(phi: Node) -> int:
    return 4 if phi.is_address else min(phi.size, bytes_for(phi.demand))


def _is_better_source(a: Node, b: Node) -> bool:
    """Whether `a` is the likelier to end up in memory or an address register, where it is best as the source."""
    fresh = [side.op == "load" and side.uses == 1 for side in (a, b)]
    if any(fresh):
        return not fresh[1]
    return bool(a.block and b.block and a.block.weight < b.block.weight)


_METHODS: Final[dict[str, Callable[[_Selector, Node], Value]]] = {
    **dict.fromkeys(MNEMONICS, Arithmetic.simple),
    **dict.fromkeys(("min", "max", "abs", "index", "reduce", "distance"), Arithmetic.conditional),
    **dict.fromkeys(("div", "mod"), Arithmetic.divide),
    "neg": Arithmetic.negate,
    "shl": Arithmetic.shift_left,
    "shr": Arithmetic.shift_right,
    "mul": Arithmetic.multiply,
    "load": _Selector._load,
    "offset": _Selector._offset,
    "step": _Selector._step,
    "hold": _Selector._hold,
    "countdown": _Selector._countdown,
    "compare": _Selector._compare,
}
