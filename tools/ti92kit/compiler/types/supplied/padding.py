"""Padding with spaces to a literal width, which TI-BASIC has short forms for."""

from typing import Final

from ti92kit.compiler.stdlib import fields
from ti92kit.compiler.stdlib.strings import StringMethods
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.model import INT, STR
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value

_WIDEST: Final = 40  # the spaces are written out


class Padding(Supplier):
    @supplies(fields.left, StringMethods.ljust)
    def _on_the_left(self, text: Value, width: Value, fill: Value | None = None) -> Value | None:
        return self._justified("ljust", text, width, fill)

    @supplies(fields.right, StringMethods.rjust)
    def _on_the_right(self, text: Value, width: Value, fill: Value | None = None) -> Value | None:
        return self._justified("rjust", text, width, fill)

    @supplies(fields.padded)
    def _on_its_usual_side(self, value: Value, width: Value) -> Value | None:
        if value.type == (INT,):
            return self._justified("rjust", tree.Operation((STR,), "decimal", [value]), width, None)
        return self._justified("ljust", value, width, None)

    def _justified(self, name: str, text: Value, width: Value, fill: Value | None) -> Value | None:
        is_spaced = fill is None or (isinstance(fill, tree.Constant) and fill.value == " ")
        is_narrow = isinstance(width, tree.Constant) and width.type == (INT,) and 0 < width.value <= _WIDEST
        is_short_form = self.inference.is_basic and text.type == (STR,) and is_spaced and is_narrow
        return tree.Operation((STR,), name, [text, width]) if is_short_form else None
