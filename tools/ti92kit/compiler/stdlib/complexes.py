"""`complex`."""

import math
import sys
from typing import Any, Final, NamedTuple

from ti92kit.compiler.stdlib.arguments import Omittable, cannot
from ti92kit.compiler.stdlib.floats import as_float
from ti92kit.compiler.stdlib.intrinsics import type_name, unsupported
from ti92kit.compiler.stdlib.longs import Long
from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.specifications import Specification, format_float, format_text, has, parse

_ASKS_FLOATS: Final = sys.version_info < (3, 14)  # for a derived class's `__float__`
_KEEPS_REALS: Final = sys.version_info >= (3, 14)  # there a real operand gets no imaginary zero, whose sign may show
_MOST_MULTIPLIED: Final = 100  # past this exponent, CPython goes by logarithms


def _is_real(value: Any) -> bool:
    return isinstance(value, (int, float, Long))


def as_complex(value: Any) -> Any:
    if isinstance(value, Complex):
        return value
    if not hasattr(value, "__complex__"):
        return Complex(float(value) if _ASKS_FLOATS and isinstance(value, float) else as_float(value), 0.0)
    if not isinstance(result := value.__complex__(), Complex):
        raise TypeError("__complex__ returned non-complex (type " + type_name(result) + ")")
    return result


class _Parts(NamedTuple):
    real: float
    imag: float


@stands_for(complex)
class Complex(_Parts):
    @staticmethod
    def _from(original: complex) -> "Complex":
        return Complex(original.real, original.imag)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Complex):
            return Complex(self.real + other.real, self.imag + other.imag)
        if not _is_real(other):
            return NotImplemented
        return Complex(self.real + as_float(other), self.imag if _KEEPS_REALS else self.imag + 0.0)

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Complex):
            return Complex(self.real - other.real, self.imag - other.imag)
        return Complex(self.real - as_float(other), self.imag) if _is_real(other) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        if not _is_real(other):
            return NotImplemented
        return Complex(as_float(other) - self.real, -self.imag if _KEEPS_REALS else 0.0 - self.imag)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Complex):
            a, b, c, d = self.real, self.imag, other.real, other.imag
            return Complex(a * c - b * d, a * d + b * c)
        if not _is_real(other):
            return NotImplemented
        return Complex(self.real * other, self.imag * other) if _KEEPS_REALS else self * as_complex(other)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Any:
        if not (isinstance(other, Complex) or _is_real(other)):
            return NotImplemented
        if not other:
            raise ZeroDivisionError("complex division by zero")
        if _KEEPS_REALS and _is_real(other):
            return Complex(self.real / other, self.imag / other)
        a, b, c, d = self.real, self.imag, as_complex(other).real, as_complex(other).imag
        if abs(c) >= abs(d):  # scaled by the larger part, against overflow
            ratio = d / c
            return Complex((a + b * ratio) / (c + d * ratio), (b - a * ratio) / (c + d * ratio))
        ratio = c / d
        return Complex((a * ratio + b) / (c * ratio + d), (b * ratio - a) / (c * ratio + d))

    def __rtruediv__(self, other: Any) -> Any:
        if not _is_real(other):
            return NotImplemented
        result = as_complex(other) / self
        if _KEEPS_REALS and (result.real == 0.0 or result.imag == 0.0):
            a, c, d = as_float(other), self.real, self.imag
            if abs(c) >= abs(d):
                return Complex(a / (c + d * (d / c)), -a * (d / c) / (c + d * (d / c)))
            return Complex(a * (c / d) / (c * (c / d) + d), -a / (c * (c / d) + d))
        return result

    def __pow__(self, exponent: Any) -> Any:
        if not (isinstance(exponent, Complex) or _is_real(exponent)):
            return NotImplemented
        if exponent.imag != 0 or abs(exponent.real) > _MOST_MULTIPLIED or exponent.real != int(exponent.real):
            cannot("raise a complex number to this power; cmath has sqrt and exp")
        result, square, times = Complex(1.0, 0.0), self, abs(int(exponent.real))
        while times:
            result = result * square if times % 2 else result
            square, times = square * square, times // 2
        if exponent.real < 0 and not result:
            raise ZeroDivisionError("0.0 to a negative or complex power")
        result = Complex(1.0, 0.0) / result if exponent.real < 0 else result
        if math.isinf(result.real) or math.isinf(result.imag):
            raise OverflowError("complex exponentiation")
        return result

    def __rpow__(self, base: Any) -> Any:
        return as_complex(base) ** self if _is_real(base) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Complex) or _is_real(other):
            return self.imag == (other.imag if isinstance(other, Complex) else 0.0) and self.real == (
                other.real if isinstance(other, Complex) else other
            )
        return NotImplemented

    def __lt__(self, other: Any) -> Any:
        return NotImplemented

    __le__ = __gt__ = __ge__ = __lt__

    def __hash__(self) -> int:
        own = self.real.__hash__()
        return own if self.imag == 0.0 else own % 0x8000 * 251 + self.imag.__hash__() % 0x8000

    def __bool__(self) -> bool:
        return self.real != 0.0 or self.imag != 0.0

    def __neg__(self) -> "Complex":
        return Complex(-self.real, -self.imag)

    def __pos__(self) -> "Complex":
        return self

    def __abs__(self) -> float:
        return math.hypot(self.real, self.imag)

    def conjugate(self) -> "Complex":
        return Complex(self.real, -self.imag)

    def __repr__(self) -> str:
        imag = repr(self.imag).removesuffix(".0") + "j"
        if self.real == 0.0 and math.copysign(1.0, self.real) > 0.0:
            return imag
        return "(" + repr(self.real).removesuffix(".0") + ("" if imag[0] == "-" else "+") + imag + ")"

    def __format__(self, spec: str) -> str:
        whole = parse(spec, "complex")
        if has(whole, "0") or whole.fill == "0" or whole.align == "=":
            raise ValueError("Zero padding and '=' alignment are not allowed in complex format specifier")
        if whole.kind not in "eEfFgGn":
            raise ValueError("Unknown format code '" + whole.kind + "' for object of type 'complex'")
        if not whole.kind and (whole.flags or whole.separator or whole.precision >= 0):
            cannot("format a complex number without a type, such as f")
        text = repr(self)
        if whole.kind:
            real = Specification("", "", whole.flags, 0, whole.separator, whole.precision, whole.kind)
            imag = Specification("", "", "+" + whole.flags, 0, whole.separator, whole.precision, whole.kind)
            text = format_float(self.real, real) + format_float(self.imag, imag) + "j"
        return format_text(text, Specification(whole.fill, whole.align or ">", "", whole.width, "", -1, ""))


@stands_for(complex)
def make_complex(real: Any = 0, imag: Omittable = None) -> Any:
    if isinstance(real, str):
        unsupported("`complex` of a string", "read its parts as floats")
    is_number = isinstance(real, Complex) or hasattr(real, "__float__") or hasattr(real, "__index__")
    if not (is_number or hasattr(real, "__complex__")):
        raise TypeError("complex() first argument must be a string or a number, not '" + type_name(real) + "'")
    first = as_complex(real)
    if imag is None:
        return first
    if isinstance(imag, Complex):
        return Complex(first.real - imag.imag, imag.real + first.imag if isinstance(real, Complex) else imag.real)
    return Complex(first.real, as_float(imag) + first.imag if isinstance(real, Complex) else as_float(imag))
