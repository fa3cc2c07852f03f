"""The orderings as functions."""

import operator
from typing import Any

from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(operator.lt)
def less(left: Any, right: Any, /) -> Any:
    return left < right


@stands_for(operator.le)
def at_most(left: Any, right: Any, /) -> Any:
    return left <= right


@stands_for(operator.gt)
def greater(left: Any, right: Any, /) -> Any:
    return left > right


@stands_for(operator.ge)
def at_least(left: Any, right: Any, /) -> Any:
    return left >= right


class OrderedByKey:
    """For a value class whose objects compare, and hash, as the tuples that their `_key` gives."""

    def _holds(self: Any, relation: Any, other: Any) -> Any:
        return relation(self._key(), other._key()) if type(other) is type(self) else NotImplemented

    def __eq__(self: Any, other: Any) -> Any:
        return self._key() == other._key() if type(other) is type(self) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._holds(less, other)

    def __le__(self, other: Any) -> Any:
        return self._holds(at_most, other)

    def __gt__(self, other: Any) -> Any:
        return self._holds(greater, other)

    def __ge__(self, other: Any) -> Any:
        return self._holds(at_least, other)

    def __hash__(self: Any) -> int:
        return self._key().__hash__()
