"""`cmath`, for finite numbers."""

import cmath
import math
from typing import Any

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.complexes import Complex, as_complex
from ti92kit.compiler.stdlib.registry import stands_for


def _finite(value: Any) -> Any:
    number = as_complex(value)
    if not (math.isfinite(number.real) and math.isfinite(number.imag)):
        cannot("give this function of an infinity or a NaN")
    return number


@stands_for(cmath.sqrt)
def sqrt(z: Any, /) -> Complex:
    number = _finite(z)
    if not number:
        return Complex(0.0, number.imag)
    eighth = abs(number.real) / 8.0  # against overflow
    larger = 2.0 * math.sqrt(eighth + math.hypot(eighth, number.imag / 8.0))
    smaller = abs(number.imag) / (2.0 * larger)
    real, imag = (larger, smaller) if number.real >= 0.0 else (smaller, larger)
    return Complex(real, math.copysign(imag, number.imag))


@stands_for(cmath.exp)
def exp(z: Any, /) -> Complex:
    number = _finite(z)
    return rect(math.exp(number.real), number.imag)


@stands_for(cmath.phase)
def phase(z: Any, /) -> float:
    number = as_complex(z)
    return math.atan2(number.imag, number.real)


@stands_for(cmath.polar)
def polar(z: Any, /) -> tuple[float, float]:
    return abs(as_complex(z)), phase(z)


@stands_for(cmath.rect)
def rect(r: Any, phi: Any, /) -> Complex:
    _finite(Complex(float(r), float(phi)))
    return Complex(r * math.cos(phi), r * math.sin(phi))


@stands_for(cmath.isclose)
def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    first, second = _finite(a), _finite(b)
    return bool(abs(first - second) <= max(rel_tol * max(abs(first), abs(second)), abs_tol))
