"""What is known when the program is built, and built-in functions that need no call for some arguments."""

import math
import sys
import typing
from typing import Final

from ti92 import _language
from ti92kit.compiler.stdlib import (
    intrinsics,
    objects,
    syntax,
)
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import FLOAT, INT, STR, Keywords
from ti92kit.compiler.types.objects import shape_of
from ti92kit.compiler.types.supplied.base import Supplier, supplies
from ti92kit.compiler.types.tree import Value

_AT_THE_TOP: Final = "define it at the top level, before the program first prints or reads"


class Folding(Supplier):
    @supplies(intrinsics.is_basic)
    def _is_basic(self) -> Value:
        return self.constant(self.inference.is_basic)

    @supplies(_language.interpreted)
    def _interpreted(self) -> Value:
        return self.constant(False)

    @supplies(_language.native)
    def _native(self, function: Value) -> Value:
        if self.inference.target == "ti92plus" and self.inference.is_basic:
            raise Unsupported("this function is made while the program runs, so it cannot be @native", _AT_THE_TOP)
        return function

    @supplies(_language.build_target)
    def _build_target(self) -> Value:
        return self.constant(self.inference.target)

    @supplies(intrinsics.unsupported)
    def _unsupported(self, what: Value, advice: Value) -> Value:
        raise Unsupported(f"{self.literal(what)} cannot be compiled", self.literal(advice))

    @supplies(str)
    def _str(self, value: Value) -> Value | None:
        if isinstance(value, tree.Constant) and type(value.value) in (int, bool, type(None)):
            return self.constant(str(value.value))
        if value.type == (INT,):
            return tree.Operation((STR,), "decimal", [value])
        return value if value.type == (STR,) else None

    @supplies(int)
    def _int(self, value: Value) -> Value | None:
        is_known = isinstance(value, tree.Constant) and type(value.value) is float and math.isfinite(value.value)
        return self.constant(int(self.literal(value))) if is_known else None

    @supplies(pow)
    def _pow(self, base: Value, exponent: Value) -> Value:
        return self.operate("pow", [base, exponent])

    @supplies(bool)
    def _bool(self, value: Value) -> Value:
        return self.truth(value)

    @supplies(typing.cast)
    def _cast(self, _: Value, value: Value) -> Value:
        return value

    @supplies(intrinsics.real)
    def _real(self, name: Value, *arguments: Value) -> Value:
        values = [self.split(self.plain(argument), self.real) for argument in arguments]
        return tree.Operation((FLOAT,), f"float_{self.literal(name)}", values)

    @supplies(chr)
    def _chr(self, code: Value) -> Value | None:
        is_known = isinstance(code, tree.Constant) and code.type == (INT,) and 0 < code.value <= sys.maxunicode
        return self.constant(chr(self.literal(code))) if is_known else None

    @supplies(ord)
    def _ord(self, sign: Value) -> Value | None:
        is_known = isinstance(sign, tree.Constant) and sign.type == (STR,) and len(sign.value) == 1
        return self.constant(ord(self.literal(sign))) if is_known else None

    @supplies(syntax.at_build_time)
    def _at_build_time(self, function: Value, value: Value) -> Value:
        def each(one: Value) -> Value:
            work, given = self.literal(function), self.literal(one)
            try:
                result = self.inference.constants.computed(work, given)
            except (AttributeError, TypeError, ValueError) as error:  # it may run the program's own code
                message = f"this needs what the build cannot work out: {type(error).__name__}: {error}"
                raise Unsupported(message, "check that the line works under CPython") from None
            return self.constant(result)

        return self.split(value, each)

    @supplies(objects.arguments_of)
    def _arguments_of(self, error: Value) -> Value:
        def each(one: Value) -> Value:
            return self.pack(self.parts(one)) if shape_of(one) else self.field(one, "args")

        return self.split(error, each)

    @supplies(syntax.dict_of_keywords)
    def _dict_of_keywords(self, named: Value) -> Value:
        return self.split(named, self._one_dict_of_keywords)

    def _one_dict_of_keywords(self, named: Value) -> Value:
        cls = named.type[0].cls
        if not isinstance(cls, Keywords):
            return named
        names = self.new_vector(list, [self.constant(name) for name in cls.names], "names")
        return self.invoke(syntax.dict_of, names, self.new_vector(list, self.parts(named), "values"))
