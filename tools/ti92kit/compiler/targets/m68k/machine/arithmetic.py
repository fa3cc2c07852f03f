"""Instructions for arithmetic. Each method returns the result's register, and how many of its bytes are right."""

from typing import Final

from ti92kit.compiler.targets.m68k.machine.bits import bit_number
from ti92kit.compiler.targets.m68k.machine.fast_paths import FastPaths, seldom_wraps
from ti92kit.compiler.targets.m68k.machine.operands import number
from ti92kit.compiler.targets.m68k.passes.widths import bytes_for, choice_size, demands
from ti92kit.compiler.targets.m68k.ssa.graph import COMMUTATIVE, Node
from ti92kit.m68k import instructions as m
from ti92kit.m68k.instructions import Operand

Value = tuple[int, int]
MNEMONICS: Final = {"add": "add", "sub": "sub", "and": "and", "or": "or", "xor": "eor", "difference": "sub"}
UNSIGNED: Final = {"lt": "cs", "le": "ls", "gt": "hi", "ge": "cc", "eq": "eq", "ne": "ne"}
_MOST_STEPS: Final = {"unsigned": 6, "signed": 6, "mixed": 9, "long": 14}  # of shifts and adds, where hot
_MULTIPLY_CYCLES: Final = {"unsigned": 48, "signed": 48, "mixed": 130, "long": 280}


def _size(node: Node) -> int:
    return min(node.size, bytes_for(node.demand))


def _shifts_and_adds(factor: int) -> list[tuple[int, int]]:
    """Horner's rule over the fewest signed binary digits: shift left by the first, then add the second times x."""
    steps: list[tuple[int, int]] = []
    while factor != 1:
        digit = 0 if factor % 2 == 0 else 1 if factor % 4 == 1 or factor == 3 else -1
        factor -= digit
        count = (factor & -factor).bit_length() - 1
        factor >>= count
        steps.append((count, digit))
    return steps[::-1]


class Arithmetic(FastPaths):
    def _ordered(self, node: Node) -> tuple[Node, Node]:
        """The argument to overwrite, then the other."""
        a, b = node.args
        if node.op in COMMUTATIVE and b.block and not self.is_last_use(a, node):
            narrow_load = b not in self.values and b.op == "load" and b.cell.size < _size(node)
            extended = b in self.values and self.values[b][1] < _size(node) <= self.values.get(a, (0, 4))[1]
            if self.is_last_use(b, node) or narrow_load or extended:
                return b, a
        return a, b

    def simple(self, node: Node) -> Value:
        size, (a, b) = _size(node), self._ordered(node)
        if b.op == "const" and node.op != "add":
            bits = min(node.demand, 8 * size)
            affected = (~b.low if node.op == "and" else b.low) & (1 << bits) - 1
            if not affected:
                return self.temporary(size, self.operand(a, size)), size
            result = self.copy(a, size)
            if node.op == "xor" and affected == (1 << bits) - 1 and bits > 1:
                self.emit("not", size, None, result)
            elif size == 4 and affected <= 0xFFFF:
                self.emit(MNEMONICS[node.op], 2, number(b.low, 2), result)
            else:
                self.emit(MNEMONICS[node.op], size, number(b.low, size), result)
            return result, size
        result = self.temporary(size, self.operand(a, size))
        source = result if a is b else self.register(b, size) if node.op == "xor" else self.operand(b, size)
        is_word_too = size == 1 and b.op != "load" and node.op in ("add", "sub")  # which suits address registers
        self.emit(MNEMONICS[node.op], 2 if is_word_too else size, source, result)
        return result, size

    def negate(self, node: Node) -> Value:
        result = self.copy(node.args[0], size := _size(node))
        self.emit("neg", size, None, result)
        return result, size

    def conditional(self, node: Node) -> Value:
        size = choice_size(node)
        if node.op == "abs":
            result = self.copy(node.args[0], size)
            self.guarded("neg", size, None, result, "tst", "pl")
            return result, size
        a, b = self._ordered(node)
        source, result = self.operand(b, size), self.copy(a, size)
        if node.op == "distance":
            self.guarded("neg", size, source, result, "sub", "ge" if node.signed else "cc")
        elif node.op == "index":
            self.guarded("add", size, source, result, "tst", "pl")
        elif node.op == "reduce":
            self.guarded("sub", size, source, result, "cmp", "lt")
        else:
            keep = "le" if node.op == "min" else "ge"
            self.guarded("move", size, source, result, "cmp", keep if node.signed else UNSIGNED[keep])
        return result, size

    def shift_by(self, op: str, size: int, count: int, register: int) -> None:
        if size == 4 and count >= 16 and op == "lsl":
            self.shift_by(op, 2, count - 16, register)
            self.emit("swap", 0, None, register)
            self.emit("clr", 2, None, register).merging()
        elif op == "lsl" and 0 < count <= (2 if size < 4 and self.run.hot else 1):
            for _ in range(count):
                self.emit("add", max(size, 2), register, register)
        elif count > 16 or (count > 9 and self.run.hot):
            self.emit(op, size, self.temporary(2, m.immediate(count)), register)
        elif count > 8:
            self.shift_by(op, size, 8, register)
            self.shift_by(op, size, count - 8, register)
        elif count > 0:
            self.emit(op, size, m.immediate(count), register)

    def shift_left(self, node: Node) -> Value:
        (value, count), size = node.args, _size(node)
        if self.run.hot and bit_number(node, 32) and count.high > 7:
            position, result = self.register(count, 1), self.temporary(4, m.immediate(0))
            self.emit("bset", 0, position, result)
            return result, size
        read = bytes_for(demands(node, self.routine)[0])
        result = self.temporary(read, self.operand(value, read))
        if count.op == "const":
            self.shift_by("lsl", size, count.low, result)
        else:
            self.emit("lsl", size, self.register(count, 1), result)
        return result, size

    def shift_right(self, node: Node) -> Value:
        (value, count), bits = node.args, demands(node, self.routine)[0]
        size = bytes_for(bits)
        result, op = self.copy(value, size), "asr" if node.signed else "lsr"
        valid = size if bits == 8 * node.width else min(size, _size(node))
        if count.op != "const":
            self.emit(op, size, self.register(count, 1), result)
        elif size == 4 and count.low >= 16:
            self.emit("swap", 0, None, result)
            self.shift_by(op, 2, count.low - 16, result)
            valid = min(valid, 2)
        else:
            self.shift_by(op, size, count.low, result)
        return result, valid

    def multiply(self, node: Node) -> Value:
        size = max(2, _size(node))
        kind = node.method if size == 4 or node.method == "signed" else "unsigned"
        if node.args[1].op == "const" and (product := self._multiply_by_shifts(node, size, kind)) is not None:
            return product, size if size > 2 else _size(node)
        if kind == "long":
            return self.long_product(node), 4
        if kind == "mixed":
            factor, low = self.register(node.args[1], 2), self.copy(node.args[0], 4)
            high = self.temporary(4, low)
            self.emit("swap", 0, None, high)
            self.emit("mulu", 2, factor, high)
            self.shift_by("lsl", 4, 16, high)
            self.emit("mulu", 2, factor, low)
            self.emit("add", 4, high, low)
            return low, 4
        a, b = self._ordered(node)
        result = self.copy(a, 2)
        self.emit("mulu" if kind == "unsigned" else "muls", 2, result if a is b else self.operand(b, 2), result)
        return result, 4 if kind == node.method and node.demand >= 16 else _size(node)

    def _multiply_by_shifts(self, node: Node, size: int, kind: str) -> int | None:
        value, factor = node.args[0], number(node.args[1].low, size).offset
        if not factor:
            return self.temporary(4, m.immediate(0))
        steps = _shifts_and_adds(abs(factor))
        adds = sum(digit != 0 for _, digit in steps)
        must_extend = size == 4 and kind in ("unsigned", "signed")
        length = len(steps) + adds + (factor < 0) + (adds > 0) + must_extend
        shifting = sum(min(2 * size * count, 4 + size + 2 * count) for count, _ in steps)
        cycles = shifting + (2 * size * (adds + (factor < 0))) + 4 * (adds > 0) + 8 * must_extend
        shorter = length <= (2 if kind in ("unsigned", "signed") else 6)
        if not shorter and not (self.run.hot and length <= _MOST_STEPS[kind] and cycles < _MULTIPLY_CYCLES[kind]):
            return None
        if must_extend and not (value in self.values and self.values[value][1] == 4 and value.demand == 32):
            source = self.extend(self.operand(value, 2), 2, 4, (0, 0xFFFF) if kind == "unsigned" else (-1, 0))
        else:
            source = self.register(value, size)
        original = source
        if adds and value.op == "phi" and self.is_last_use(value, node):
            source = self.temporary(size, source)  # so that the product can stay in the variable's register
        result = self.temporary(size, original)
        stays_in_word = not adds and factor > 0 and value.low >= 0 and value.high * factor <= 0xFFFF
        for count, digit in steps:
            self.shift_by("lsl", 2 if stays_in_word else size, count, result)
            if digit:
                self.emit("add" if digit > 0 else "sub", size, source, result)
        if factor < 0:
            self.emit("neg", size, None, result)
        return result

    def divide(self, node: Node) -> Value:
        is_mod = node.op == "mod"
        is_word = node.method in ("unsigned", "signed") and (node.method, *node.args) not in self.divisions
        if is_mod and is_word and seldom_wraps(node):
            return self.short_remainder(node), 2
        registers = self._division(node)
        if node.method in ("long", "wide"):
            size = 2 if is_mod and node.method == "wide" else 4
            return self.temporary(size, registers[is_mod]), size
        both, divisor = registers
        result = self.temporary(4, both)
        if is_mod:
            self.emit("swap", 0, None, result)
        # divs rounds towards zero, which is one too high when the remainder and the divisor differ in sign.
        if node.method == "signed":
            fix = self.guarded("add", 2, divisor if is_mod else m.immediate(-1), result, "tst", "pl")
            fix.test = "tst", 2 if is_mod else 4
        elif node.method == "either":
            divisor = self.temporary(2, divisor)
            signs, fix_by = self.temporary(4, both), self.code.new_register()
            self.emit("swap", 0, None, signs)
            self.guarded("eor", 2, divisor, signs, "tst", "eq")
            self.emit("cmp", 2, m.immediate(0), signs)
            self.emit("set", 0, None, fix_by).condition = "lt"
            self.emit("ext", 2, None, fix_by)
            if is_mod:
                self.emit("and", 2, divisor, fix_by)
            self.emit("add", 2, fix_by, result)
        return result, 2

    def _division(self, node: Node) -> tuple[Operand, Operand]:
        """A helper's two results, or the instruction's and its divisor. `//` and `%` of one pair share them."""
        key = node.method, *node.args
        block, found = self.divisions.get(key, (None, None))
        if block and found and block.dominates(node.block):
            return found
        if node.method in ("long", "wide"):
            found = self.long_division(node)
        else:
            divisor, both = self.operand(node.args[1], 2), self.copy(node.args[0], 4)
            self.emit("divu" if node.method == "unsigned" else "divs", 2, divisor, both)
            found = both, divisor
        self.divisions[key] = node.block, found
        return found
