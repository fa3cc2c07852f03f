"""The built-in functions that belong to no one type."""

from typing import Any

from ti92kit.compiler.stdlib.arguments import MISSING, Missing, as_index, cannot
from ti92kit.compiler.stdlib.comparisons import greater, less
from ti92kit.compiler.stdlib.failures import wrong_operands
from ti92kit.compiler.stdlib.integers import modular_power
from ti92kit.compiler.stdlib.intrinsics import has_shape, is_basic, is_object, plain, type_name
from ti92kit.compiler.stdlib.iteration import cursor
from ti92kit.compiler.stdlib.longs import Long, power_modulo
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(len)
def size_of(value: Any, /) -> int:
    if hasattr(value, "__len__"):
        return value.__len__()
    raise TypeError("object of type '" + type_name(value) + "' has no len()")


def checked_size_of(value: Any) -> int:
    """For the program's own `__len__`."""
    size = plain(size_of(value))
    if size < 0:
        raise ValueError("__len__() should return >= 0")
    return size


@stands_for(repr)
def representation(value: Any, /) -> str:
    return value.__repr__()


@stands_for(ascii)
def ascii_representation(value: Any, /) -> str:
    result = ""
    for sign in repr(value):
        result += sign if ord(sign) < 128 else "\\x" + hex(ord(sign))[2:]
    return result


@stands_for(hash)
def hash_of(value: Any, /) -> int:
    result = value.__hash__()
    if isinstance(value, Long) or isinstance(result, Long):
        cannot("give the hash of a large int")
    return -2 if result == -1 else result


@stands_for(abs)
def absolute(value: Any, /) -> Any:
    if hasattr(value, "__abs__"):
        return value.__abs__()
    raise TypeError("bad operand type for abs(): '" + type_name(value) + "'")


@stands_for(round)
def rounded(number: Any, ndigits: Any = None) -> Any:
    if not hasattr(number, "__round__"):
        raise TypeError("type " + type_name(number) + " doesn't define __round__ method")
    if ndigits is None:
        return number.__round__()
    return number.__round__(as_index(ndigits) if isinstance(number, (int, float, Long)) else ndigits)


@stands_for(divmod)
def quotient_and_remainder(left: Any, right: Any, /) -> Any:
    if hasattr(left, "__divmod__") and (result := left.__divmod__(right)) is not NotImplemented:
        return result
    if hasattr(right, "__rdivmod__") and type(left) is not type(right):
        if (result := right.__rdivmod__(left)) is not NotImplemented:
            return result
    if not (isinstance(left, (int, float, Long)) and isinstance(right, (int, float, Long))):
        wrong_operands("divmod()", type_name(left), type_name(right))
    left, right = plain(left), plain(right)
    if (isinstance(left, float) or isinstance(right, float)) and right == 0:
        raise ZeroDivisionError("float divmod()")
    return left // right, left % right


@stands_for(pow)
def raised(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    if isinstance(base, int) and isinstance(exp, int) and isinstance(mod, int):
        return modular_power(plain(base), plain(exp), plain(mod))
    if isinstance(base, (int, Long)) and isinstance(exp, (int, Long)) and isinstance(mod, (int, Long)):
        return power_modulo(base, exp, mod)
    if is_object(base) and hasattr(base, "__pow__"):
        return base.__pow__(exp, mod)
    raise TypeError("pow() 3rd argument not allowed unless all arguments are integers")


@stands_for(any)
def is_any(values: Any, /) -> bool:
    for value in values:
        if value:
            return True
    return False


@stands_for(all)
def are_all(values: Any, /) -> bool:
    for value in values:
        if not value:
            return False
    return True


@stands_for(min)
def minimum(*values: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _extreme(values, key, default, less, "min() arg is an empty sequence")


@stands_for(max)
def maximum(*values: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _extreme(values, key, default, greater, "max() arg is an empty sequence")


def _extreme(values: Any, key: Any, default: Any, beats: Any, complaint: str) -> Any:
    if not has_shape(values) or len(values) == 0:
        return _best_of_spread(values, key, default, beats, complaint)
    if len(values[1:]) == 0:
        return _best_of(values[0], key, default, beats, complaint)
    if not isinstance(default, Missing):
        raise TypeError("Cannot specify a default for " + complaint[:5] + " with multiple positional arguments")
    if key is None:
        return _best_argument(values[0], values[1:], beats)
    return _best_of(values, key, default, beats, complaint)


def _best_of_spread(values: Any, key: Any, default: Any, beats: Any, complaint: str) -> Any:
    if len(values) == 0:
        raise TypeError(complaint[:3] + " expected at least 1 argument, got 0")
    if len(values) == 1:
        return _best_of(values[0], key, default, beats, complaint)
    return _best_of(values, key, default, beats, complaint)


def _best_argument(best: Any, others: Any, beats: Any) -> Any:
    if len(others) == 0:
        return best
    return _best_argument(others[0] if beats(others[0], best) else best, others[1:], beats)


def _best_of(values: Any, key: Any, default: Any, beats: Any, complaint: str) -> Any:
    place = cursor(values)
    if not place._has(0):
        if isinstance(default, Missing):
            raise ValueError(complaint)
        return default
    best = place._at(0)
    best_rank = None if key is None else key(best)
    position = 1
    if is_basic() and key is None and isinstance(values, list) and type(best) in (int, float):
        position = 0  # the calculator's own function then takes the whole list
    while place._has(position):
        value = place._at(position)
        position += 1
        if key is None:
            if beats(value, best):
                best = value
        else:
            rank = key(value)
            if beats(rank, best_rank):
                best, best_rank = value, rank
    return best
