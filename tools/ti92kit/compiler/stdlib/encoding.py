"""Strings and ints as bytes."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import Omittable
from ti92kit.compiler.stdlib.byte_strings import Bytes
from ti92kit.compiler.stdlib.intrinsics import append, plain
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import methods_of
from ti92kit.compiler.stdlib.text_codecs import encoded


def _is_big(byteorder: str) -> bool:
    if byteorder != "big" and byteorder != "little":
        raise ValueError("byteorder must be either 'little' or 'big'")
    return byteorder == "big"


@methods_of(str)
class StringEncoding:
    def encode(self: Any, encoding: Omittable = None, errors: Omittable = None) -> Bytes:
        result = Bytes()
        result._items = encoded(self, encoding, errors)
        return result


@methods_of(int, bool, Long)
class IntegerEncoding:
    def to_bytes(self: Any, length: int = 1, byteorder: str = "big", *, signed: bool = False) -> Bytes:
        is_big = _is_big(byteorder)
        if length < 0:
            raise ValueError("length argument must be non-negative")
        if self < 0 and not signed:
            raise OverflowError("can't convert negative int to unsigned")
        result = Bytes()
        rest = plain(self)
        byte = 255 if self < 0 else 0
        for _ in range(length):
            byte = rest % 256
            append(result._items, byte)
            rest //= 256
        if rest != (-1 if signed and byte > 127 else 0):
            raise OverflowError("int too big to convert")
        if is_big:
            result._items.reverse()
        return result

    @classmethod
    def from_bytes(cls: Any, bytes: Any, byteorder: str = "big", *, signed: bool = False) -> Any:
        digits = list(Bytes(bytes)._items)
        if not _is_big(byteorder):
            digits.reverse()
        number = -1 if signed and digits and digits[0] > 127 else 0
        for byte in digits:
            number = number * 256 + byte
        return cls(number)
