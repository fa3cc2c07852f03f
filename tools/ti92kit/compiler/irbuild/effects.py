"""Operations that change lists, print, or call a target's primitive."""

from typing import Any

from ti92.picture import Picture
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.irbuild.layout import PAYLOADS, Held, changes_form, values_for
from ti92kit.compiler.irbuild.values import Values
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.model import FLOAT, INT, STR, Heap
from ti92kit.compiler.types.objects import heap_of

_ONLY_HELD = {"holds_integers": (INT,), "holds_texts": (STR,)}


class Effects(Values):
    def effect(self, stmt: tree.Effect) -> None:
        args = stmt.args
        if stmt.is_primitive:
            self._primitive(stmt)
        elif stmt.name == "print":
            self._print([self.single(arg) for arg in args])
        elif stmt.name == "length":
            width = ir.Int(self.layouts.item_width(heap_of(args[0])))
            size = build.binary(ir.Op.FLOOR_DIV, heap.Length(self.single(args[0])), width)
            self.write(stmt.results[0].variable, {PAYLOADS[int]: size})
        elif stmt.name == "append":
            atom = heap_of(args[0])
            self._append(atom, self.single(args[0]), self.value(args[1], self.layouts.item_type(atom)))
        elif stmt.name == "has_room":
            self._has_room(args[0], self.single(args[1]), stmt.results[0])
        elif stmt.name == "repeat":
            self.mark_line()
            self.emit(heap.Repeat, *map(self.single, args))
        elif stmt.name in _ONLY_HELD:
            holds_only = self.layouts.item_type(heap_of(args[0])) == _ONLY_HELD[stmt.name]
            self.write(stmt.results[0].variable, {PAYLOADS[bool]: ir.Bool(holds_only)})
        elif stmt.name == "sort_numbers":
            self.write(stmt.results[0].variable, {PAYLOADS[bool]: ir.Bool(self._sort_numbers(args))})
        else:
            self._splice(args)

    def _sort_numbers(self, args: list[tree.Value]) -> bool:
        if self.layouts.item_type(heap_of(args[0])) not in ((INT,), (FLOAT,)):
            return False
        vector, reverse = map(self.single, args)
        rising, falling = (heap.Sort(vector, is_falling, location=self.at) for is_falling in (False, True))
        self.emit(ir.If, reverse, [falling], [rising])
        return True

    def _has_room(self, items: tree.Value, count: ir.Expr, result: tree.Read) -> None:
        given = [build.ZERO, count]
        if isinstance(items.type[0], Heap):
            width = ir.Int(self.layouts.item_width(heap_of(items)))
            given = [heap.Identity(self.single(items)), build.multiply(count, width)]
        self.emit(ir.Primitive, "__has_room", given, [self.frame.local(result.variable, PAYLOADS[bool])])

    def _append(self, atom: Heap, vector: ir.Expr, item: Held) -> None:
        self.mark_line()
        keys = self.layouts.item_keys(atom)
        for value, slot in zip(values_for(item, keys), self.layouts.offsets(keys)[0].values(), strict=True):
            self.emit(heap.Append, vector, value, slot)

    def _splice(self, args: list[tree.Value]) -> None:
        atom = heap_of(args[0])
        vector, start, count, *rest = map(self.single, args)
        source, first, size = rest or (build.NULL, build.ZERO, build.ZERO)
        if rest:
            self.mark_line()
            other = heap_of(args[3])
            own, wanted = self.layouts.item_type(other), self.layouts.item_type(atom)
            if not own:
                source, first, size = build.NULL, build.ZERO, build.ZERO
            elif self.layouts.item_keys(other) != self.layouts.item_keys(atom) or any(
                changes_form(a, wanted) for a in own
            ):
                copy, position = self.new_vector(atom, []), ir.Local("i", ir.INT)
                with self.inside() as copying:
                    self._append(atom, copy, self.convert(self.load_item(other, source, position), own, wanted))
                self.emit(ir.For, position, first, build.add(first, size), build.ONE, copying)
                source, first = copy, build.ZERO
        width = ir.Int(self.layouts.item_width(atom))
        start, count, first, size = (build.multiply(number, width) for number in (start, count, first, size))
        self.emit(heap.Splice, vector, start, count, source, first, size)

    def _print(self, texts: list[ir.Expr]) -> None:
        last = self.body[-1] if self.body else None
        parts = [
            piece.args[0] if isinstance(piece, ir.Text) and piece.op is ir.TextOp.DECIMAL else piece
            for piece in build.joined_parts(*texts)
        ]
        if isinstance(last, ir.Primitive) and last.name == "print" and last.location == self.at:
            last.args = build.joined_parts(*last.args, *parts)
        elif parts:
            self.emit(ir.Primitive, "print", parts, [])

    def _primitive(self, stmt: tree.Effect) -> None:
        args = [self._promised(self.single(arg), hint) for arg, hint in zip(stmt.args, stmt.hints, strict=False)]
        results = []
        for result, hint in zip(stmt.results, stmt.hints[len(args) :], strict=False):
            key = PAYLOADS[result.type[0].cls]
            results.append(self.frame.local(result.variable, key))
            results[-1].type = _declared(hint) or results[-1].type
        if any(isinstance(result.type, ir.StrType) for result in results) or stmt.name.startswith("exact_"):
            self.mark_line()
        self.emit(ir.Primitive, stmt.name, args, results)

    def _promised(self, argument: ir.Expr, hint: Any) -> ir.Expr:
        pictures = len(self.unit.typed.inference.constants.pictures)
        promise = ir.IntType(0, pictures - 1) if hint is Picture else _declared(hint)
        return build.within(argument, promise) if promise else argument


def _declared(hint: Any) -> ir.IntType | None:
    ranges = (promise for promise in getattr(hint, "__metadata__", ()) if hasattr(promise, "low"))
    return next((ir.IntType(promise.low, promise.high) for promise in ranges), None)
