"""`sum`. From Python 3.12 on it keeps what adding floats rounds away (Neumaier's method), and adds that last."""

import sys
from typing import Any, Final

from ti92kit.compiler.stdlib.float_text import is_finite
from ti92kit.compiler.stdlib.intrinsics import is_basic, real
from ti92kit.compiler.stdlib.registry import stands_for

IS_COMPENSATED: Final = sys.version_info >= (3, 12)  # as under the Python that builds the program
_COUNTS_INTS: Final = sys.version_info >= (3, 14)


@stands_for(sum)
def total_of(values: Any, /, start: Any = 0) -> Any:
    if isinstance(start, str):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    total, lost = start, None
    for value in values:
        if IS_COMPENSATED:
            total, lost = added(total, lost, value)
        else:
            total = total + value
    return corrected(total, lost) if IS_COMPENSATED else total


def added(total: Any, lost: Any, value: Any) -> tuple[Any, Any]:
    """`lost` is None until two floats meet, so a sum of anything else has no code for it."""
    following = total + value
    if not is_basic() and isinstance(total, float):
        if isinstance(value, float) or (_COUNTS_INTS and isinstance(value, int)):
            error = _rounding_error(total, float(value), following)
            return following, error if lost is None else lost + error
    return following, lost


def _rounding_error(left: float, right: float, rounded: float) -> float:
    return left - rounded + right if real("fabs", left) >= real("fabs", right) else right - rounded + left


def corrected(total: Any, lost: Any) -> Any:
    return total + lost if lost is not None and isinstance(total, float) and lost and is_finite(lost) else total
