"""Writing text, with the signs that a program borrows."""

from ti92kit.compiler.stdlib import (
    intrinsics,
    signs,
    syntax,
)
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.model import INT, STR, Heap, Shaped, Type
from ti92kit.compiler.types.signs import ESCAPE, VERTICAL_TAB, Signs
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value


class Printing(Supplier):
    @supplies(intrinsics.write)
    def _write(self, text: Value) -> Value:
        return self._write_all(text)

    @supplies(syntax.write_all)
    def _write_all(self, *values: Value) -> Value:
        texts: list[Value] = []
        for value in values:
            if texts and _holds_object(value.type):  # its text may take code that prints
                self._print(texts)
                texts = []
            texts.append(value if value.type == (INT,) else self.argument(self.invoke(str, value), str, "text", False))
        return self._print(texts)

    def _print(self, texts: list[Value]) -> Value:
        chosen = self.inference.signs_for(self.instance)
        if not chosen or all(_needs_no_sign(text, chosen) for text in texts):
            return self.effect("print", *texts)
        whole = tree.Operation((STR,), "concatenate", [self.invoke(str, text) for text in texts])
        return self.invoke(signs.write, whole, *map(self.constant, chosen.arguments))

    @supplies(intrinsics.write_plainly)
    def _write_plainly(self, text: Value) -> Value:
        return self.effect("print", text)

    @supplies(intrinsics.has_vertical_tab)
    def _has_vertical_tab(self) -> Value:
        chosen = self.inference.signs_for(self.instance)
        return self.constant(bool(chosen and ord(VERTICAL_TAB) in chosen.borrowed))

    @supplies(intrinsics.signs_in_latin_1)
    def _signs_in_latin_1(self) -> Value:
        chosen = self.inference.signs_for(self.instance)
        return self.constant(chosen.in_latin_1 or None if chosen else None)

    @supplies(intrinsics.unprintable_signs)
    def _unprintable_signs(self) -> Value:
        chosen = self.inference.signs_for(self.instance)
        return self.constant(chosen.unprintable or None if chosen else None)

    @supplies(intrinsics.has_escape)
    def _has_escape(self) -> Value:
        chosen = self.inference.signs_for(self.instance)
        return self.constant(bool(chosen and ord(ESCAPE) in chosen.borrowed))


def _holds_object(kind: Type) -> bool:
    return any(
        isinstance(atom, Heap) or (isinstance(atom, Shaped) and any(map(_holds_object, atom.items))) for atom in kind
    )


def _needs_no_sign(text: Value, chosen: Signs) -> bool:
    if text.type == (INT,):
        return True
    return isinstance(text, tree.Constant) and text.value.translate(chosen.borrowed) == text.value
