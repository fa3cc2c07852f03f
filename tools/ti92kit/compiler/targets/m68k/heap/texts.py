"""Lower strings of any length. Each is the address of its length word, on the heap or among the literals."""

from typing import Final

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.targets.m68k.heap.appending import EMPTY_IN_PLACE, EXTEND, ROOM
from ti92kit.compiler.targets.m68k.heap.constants import text_bytes
from ti92kit.compiler.targets.m68k.heap.floats import FloatBuilder
from ti92kit.compiler.targets.m68k.heap.preparation import kind_of
from ti92kit.compiler.targets.m68k.lowering.builder import Path
from ti92kit.compiler.targets.m68k.lowering.strings import only_code, parts_of
from ti92kit.compiler.targets.m68k.ssa import graph
from ti92kit.compiler.targets.m68k.ssa.graph import Cell, Node, const, heap_cell

LENGTH: Final = heap_cell("text length", ROOM, 2)
_START: Final = heap_cell("text start", ir.INT, 4)  # the length and two characters
_PAIR: Final = heap_cell("two characters", ir.IntType(0, 0xFFFF), 2, is_indexed=True)
_START.overlaid = _PAIR.overlaid = LENGTH  # which is written after any character is
CODE: Final = heap_cell("character", ir.IntType(1, 255), 1, is_indexed=True)
_POSITION: Final = ir.IntType(0, ir.TEXT.capacity - 1)
_EMPTY: Final = ir.Str(b"")
_USUAL_PART: Final = 4  # characters, of a part of a concatenation
_MOST_SPARE: Final = 127
_LONGEST_PRINTED: Final = 255  # by `print` itself


def _is_text(expr: ir.Expr) -> bool:
    return kind_of(expr) is ir.StrType


def _is_slice(text: ir.Expr) -> bool:
    return isinstance(text, ir.Text) and text.op is ir.TextOp.SUBSTRING and not only_code(text)


def is_decimal(text: ir.Expr) -> bool:
    return isinstance(text, ir.Text) and text.op is ir.TextOp.DECIMAL


def _likely_length(text: ir.Expr) -> int:
    kind = type_of(text)
    assert isinstance(kind, ir.StrType)
    return kind.capacity if isinstance(text, ir.Str) else min(kind.capacity, _USUAL_PART)


class HeapTextBuilder(FloatBuilder):
    def displaced(self, base: Node, distance: int) -> Node:
        return self.compute("displace", base, distance=distance).pointing()

    def load(self, place: Node, cell: Cell, kind: ir.Type | None = None) -> Node:
        return graph.typed(self.emit("load", place, cell=cell), kind or cell.type)

    def is_equality_of_texts(self, test: ir.Compare) -> bool:
        """Whether it is one for `test_equality`, which makes no new string and seldom needs a call."""
        sides = test.left, test.right
        is_trivial = _EMPTY in sides or all(map(only_code, sides))
        if test.relation not in (ir.Relation.EQ, ir.Relation.NE) or not _is_text(test.left) or is_trivial:
            return False
        is_short = any(isinstance(side, ir.Str) and len(side.value) <= 2 for side in sides)
        return any(map(_is_slice, sides)) or (not is_short and super().is_equality_of_texts(test))

    def test_equality(self, left: ir.Expr, right: ir.Expr) -> tuple[list[Path], list[Path]]:
        if _is_slice(left) or _is_slice(right):
            return super().test_equality(left, right)
        a, b = self.value(left), self.value(right)
        alike, unlike = self.fork("branch", self._length_of(left, a), self._length_of(right, b), "eq")
        if not self.enter(alike):
            return [], unlike
        pair = const(int.from_bytes(right.value[:2])) if isinstance(right, ir.Str) else self._pair(b)
        alike, different = self.fork("branch", self._pair(a), pair, "eq")
        if not isinstance(right, ir.Str) and self.enter(different):  # what follows an empty string means nothing
            empty, different = self.fork("branch", self._length_of(left, a), const(0), "eq")
            alike += empty
        unlike += different
        self.enter(alike)
        equal, different = self.fork("branch", self.helper("__texts_differ", a, b, result=ir.INT), const(0), "eq")
        return equal, unlike + different

    def _pair(self, text: Node) -> Node:
        return self.load(self.displaced(text, 2), _PAIR)

    def _length_of(self, text: ir.Expr, value: Node) -> Node:
        return const(len(text.value)) if isinstance(text, ir.Str) else self.load(value, LENGTH)

    def _span(self, text: ir.Expr) -> tuple[Node, Node]:
        if isinstance(text, ir.Text) and text.op is ir.TextOp.SUBSTRING:
            whole, start, count = map(self.value, text.args)
            return self.character_place(whole, self.promise(start, ROOM)), self.promise(count, ROOM)
        whole = self.value(text)
        return self.displaced(whole, 2), self._length_of(text, whole)

    def character_place(self, text: Node, position: Node) -> Node:
        return self.displaced(self.further(text, position), 2)

    def further(self, start: Node, distance: Node) -> Node:
        place = Node("offset", [start, distance], self.site)
        place.width = 2
        return self.add(place.pointing())

    def _code(self, place: Node) -> Node:
        return self.load(place, CODE)

    def _compared(self, expr: ir.Compare) -> tuple[Node, Node]:
        left, right = expr.left, expr.right
        if not _is_text(left):
            return super()._compared(expr)
        if (left_code := only_code(left)) and (right_code := only_code(right)):
            return self.value(left_code), self.value(right_code)
        if _EMPTY in (left, right):
            return self._length(left), self._length(right)
        if expr.relation not in (ir.Relation.EQ, ir.Relation.NE):
            return self.helper("__order_texts", self.value(left), self.value(right), result=ir.INT), const(0)
        if isinstance(left, ir.Str):
            left, right = right, left
        if isinstance(right, ir.Str) and len(right.value) <= 2:
            return self.load(self.value(left), _START), const(int.from_bytes(text_bytes(right.value)))
        return self.helper("__texts_differ", self.value(left), self.value(right), result=ir.INT), const(0)

    def _length(self, text: ir.Expr) -> Node:
        return const(len(text.value)) if isinstance(text, ir.Str) else self.load(self.value(text), LENGTH)

    def text_operation(self, expr: ir.Text) -> Node:
        match expr.op, expr.args:
            case ir.TextOp.LENGTH, (text,):
                return self._length(text)
            case ir.TextOp.CODE_AT, (text, position):
                return self._code(self.character_place(self.value(text), self.promise(self.value(position), _POSITION)))
            case ir.TextOp.PAIR_AT, (text, position):
                return self.load(
                    self.character_place(self.value(text), self.promise(self.value(position), _POSITION)), _PAIR
                )
            case ir.TextOp.FIND, (text, part) if code := only_code(part):
                return self.helper("__find_code", *self._span(text), self.value(code), result=ir.INT)
            case ir.TextOp.FIND, (text, part) if _is_slice(text):
                return self.helper("__find_in_span", *self._span(text), self.value(part), result=ir.INT)
            case ir.TextOp.FIND, (text, part):
                return self.helper("__find_text", self.value(text), self.value(part), result=ir.INT)
            case ir.TextOp.SUBSTRING, (text, start, ir.Int(1)):
                return self.helper("__character_at", self.value(text), self.value(start), result=ir.TEXT)
            case ir.TextOp.CONCAT, _:
                return self._concatenated(parts_of(expr))
        return self.helper(f"__{expr.op.value}", *map(self.value, expr.args), result=ir.TEXT)

    def _concatenated(self, parts: list[ir.Expr]) -> Node:
        if _is_slice(parts[0]) or is_decimal(parts[0]):  # it would be made only to be copied
            parts = [_EMPTY, *parts]
        text, room = self.value(parts[0]), const(min(sum(map(_likely_length, parts[2:])), _MOST_SPARE))
        for place, part in enumerate(parts[1:]):
            text, room = self._added(EXTEND if place else "__join", text, part, room)
        return text

    def _added(self, name: str, text: Node, part: ir.Expr, room: Node) -> list[Node]:
        """The longer text, and its room."""
        if name == EXTEND and (code := only_code(part)):
            name, args = f"{name}_character", [self.value(code)]
        elif _is_slice(part):
            name, args = f"{name}_span", [*self._span(part)]
        else:
            args = [self.fleeting(part)]
        return self.call(self.context.external(name), [text, *args, room], [ir.TEXT, ROOM])

    def fleeting(self, text: ir.Expr) -> Node:
        """A string that only the next routine will read."""
        if isinstance(text, ir.Text) and is_decimal(text):
            return self.helper("__fleeting_decimal", self.value(text.args[0]), result=ir.TEXT)
        return self.value(text)

    def _print(self, text: ir.Expr) -> None:
        kind = type_of(text)
        if isinstance(kind, ir.StrType) and kind.capacity > _LONGEST_PRINTED:
            self.helper("__print_text", self.fleeting(text))
        else:
            self.helper("print", self.displaced(self.fleeting(text), 1))

    def _say(self, parts: list[ir.Expr]) -> list[Node]:
        """Put a failure's message together without the heap. All that could fail in turn is done first."""
        ready = [None if is_decimal(part) else self.value(part) for part in parts]
        for part, text in zip(parts, ready, strict=True):
            self.helper("__say", text or self.fleeting(part))
        return []

    def _primitive(self, stmt: ir.Primitive) -> None:
        kinds = [result.type for result in stmt.results]
        match stmt.name, stmt.args:
            case "print", args:
                for arg in args:
                    for part in parts_of(arg if _is_text(arg) else ir.Text(ir.TextOp.DECIMAL, (arg,))):
                        self._print(part)
                return
            case "abort", [message]:
                name, values = "__abort_as_said", self._say(parts_of(message))
            case "float_from_digits", [digits, point]:
                text = self.value(digits)
                name, values = stmt.name, [self.displaced(text, 2), self.load(text, LENGTH), self.value(point)]
            case name, [own] if name == EMPTY_IN_PLACE:
                self.helper(name, self.value(own))
                return
            case name, [start, part, room] if name == EXTEND:
                self._take(stmt.results, self._added(name, self.value(start), part, self.value(room)))
                return
            case name, args:
                values = [self.displaced(self.value(arg), 1) if _is_text(arg) else self.value(arg) for arg in args]
        callee = self.context.external(name)
        results = self.call(callee, values, kinds)
        for place, kind in enumerate(kinds):
            if isinstance(kind, ir.StrType):
                copier = "__text_of_digits" if name == "float_digits" else "__text_from_string"
                results[place] = self.helper(copier, results[place], result=ir.TEXT)
        self._take(stmt.results, results)
        if not callee.signature.returns:
            self.close("stop")
