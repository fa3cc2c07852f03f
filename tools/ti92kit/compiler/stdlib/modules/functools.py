"""`functools`."""

import collections
import functools
import gc
from typing import Any, NamedTuple

from ti92kit.compiler.stdlib.arguments import MISSING, Missing
from ti92kit.compiler.stdlib.intrinsics import copy_attributes
from ti92kit.compiler.stdlib.iteration import cursor
from ti92kit.compiler.stdlib.modules.collections import OrderedDict
from ti92kit.compiler.stdlib.registry import per_call_site, stands_for

_DEFAULT_SIZE = 128


@stands_for(functools.reduce)
def reduce(function: Any, source: Any, initial: Any = MISSING, /) -> Any:
    place = cursor(source)
    position = 0
    if not isinstance(initial, Missing):
        total = initial
    elif place._has(0):
        total = place._at(0)
        position = 1
    else:
        raise TypeError("reduce() of empty iterable with no initial value")
    while place._has(position):
        total = function(total, place._at(position))
        position += 1
    return total


@stands_for(functools.partial)
class Partial:
    def __init__(self, func: Any, /, *args: Any, _keywords: Any = None) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func = func
        self.args = args
        self._keywords = _keywords

    @staticmethod
    def _from(original: Any) -> "Partial":
        return Partial(original.func, *original.args, _keywords=original.keywords or None)

    def __call__(self, *args: Any, _keywords: Any = None) -> Any:
        named = self._keywords
        if named is None:
            return self.func(*self.args, *args) if _keywords is None else self.func(*self.args, *args, **_keywords)
        return self.func(*self.args, *args, **(named if _keywords is None else named | _keywords))


class CacheInfo(NamedTuple):
    hits: int
    misses: int
    maxsize: Any
    currsize: int

    def __repr__(self) -> str:
        return f"CacheInfo(hits={self.hits}, misses={self.misses}, maxsize={self.maxsize}, currsize={self.currsize})"


def _key(arguments: Any, /, *, _keywords: Any = None) -> Any:
    """As in CPython, a lone int or string is its own key, so that `f(1)` and `f(1.0)` are kept apart."""
    if _keywords is not None:
        return ..., arguments, tuple(_keywords.items())
    if len(arguments) == 1 and isinstance(arguments[0], (int, str)) and not isinstance(arguments[0], bool):
        return arguments[0]
    return arguments


def _classes(arguments: Any, /, *, _keywords: Any = None) -> Any:
    return tuple([type(each) for each in (*arguments, *(() if _keywords is None else _keywords.values()))])


def _cached_calls(original: Any) -> list[tuple[tuple[Any, ...], dict[str, Any]]]:
    """Runs at build time. The arguments that CPython's cache has results for, the least recently used first."""
    parts = gc.get_referents(original)
    table = next(part for part in parts if type(part) is dict and part is not vars(original))
    places = {id(part): place for place, part in reversed(list(enumerate(parts)))}
    calls = []
    for key in sorted(table, key=lambda key: places.get(id(key), 0)):
        given = key if type(key) is tuple else (key,)
        mark = next((n for n, part in enumerate(given) if type(part) is object and id(part) in places), len(given))
        if original.cache_parameters()["typed"]:  # then the key ends with the class of each argument
            named = max(len(given) - 2 * mark - 1, 0) // 3
            given = given[: mark + 1 + 2 * named] if named else given[: len(given) // 2]
        calls.append((given[:mark], dict(zip(given[mark + 1 :: 2], given[mark + 2 :: 2], strict=True))))
    return calls


@stands_for(type(functools.cache(len)))
class Cached:
    def __init__(self, function: Any, maxsize: Any, typed: Any = False) -> None:
        self.__wrapped__ = function
        self._is_typed = True if typed else None  # so that its type decides the test
        self._maxsize = None if maxsize is None else max(maxsize, 0)
        self._results: Any = OrderedDict()
        self._hits = 0
        self._misses = 0
        update_wrapper(self, function)

    @staticmethod
    def _from(original: Any) -> "Cached":
        made = Cached(original.__wrapped__, original.cache_info().maxsize, original.cache_parameters()["typed"])
        # The calls below count too, and a program may be inferred more than once.
        made._hits, made._misses, *_ = vars(original).setdefault("_first_counts", original.cache_info())
        pairs = (
            (made._key_for(args, _keywords=named or None), original(*args, **named))
            for args, named in _cached_calls(original)
        )
        made._results = collections.OrderedDict(pairs)
        return made

    def _key_for(self, arguments: Any, /, **keywords: Any) -> Any:
        key = _key(arguments, **keywords)
        return key if self._is_typed is None else (key, _classes(arguments, **keywords))

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        results, limit = self._results, self._maxsize
        if limit is not None and limit == 0:  # so the arguments need no hash
            self._misses += 1
            return self.__wrapped__(*arguments, **keywords)
        key = self._key_for(arguments, **keywords)
        at = results._find(key)
        if at >= 0:
            self._hits += 1
            result = results._values[at]
            if limit is not None:
                results.move_to_end(key)
            return result
        self._misses += 1
        result = self.__wrapped__(*arguments, **keywords)
        results[key] = result
        if limit is not None and len(results) > limit:
            results.popitem(False)
        return result

    def cache_info(self) -> CacheInfo:
        return CacheInfo(self._hits, self._misses, self._maxsize, len(self._results))

    def cache_parameters(self) -> dict[str, Any]:
        return {"maxsize": self._maxsize, "typed": self._is_typed is not None}

    def cache_clear(self) -> None:
        self._results.clear()
        self._hits = self._misses = 0


@stands_for(functools.cache)
@per_call_site
def cache(user_function: Any, /) -> Cached:
    return Cached(user_function, None)


@stands_for(functools.lru_cache)
@per_call_site
def lru_cache(maxsize: Any = _DEFAULT_SIZE, typed: Any = False) -> Any:
    if callable(maxsize):
        return Cached(maxsize, _DEFAULT_SIZE, typed)
    return lambda function: Cached(function, maxsize, typed)


class _Ranked(NamedTuple):
    compare: Any
    obj: Any

    def __lt__(self, other: Any) -> bool:
        return self.compare(self.obj, other.obj) < 0

    def __le__(self, other: Any) -> bool:
        return self.compare(self.obj, other.obj) <= 0

    def __gt__(self, other: Any) -> bool:
        return self.compare(self.obj, other.obj) > 0

    def __ge__(self, other: Any) -> bool:
        return self.compare(self.obj, other.obj) >= 0

    def __eq__(self, other: Any) -> bool:
        return self.compare(self.obj, other.obj) == 0


@stands_for(functools.cmp_to_key, type(functools.cmp_to_key(max)))
class KeyMaker(NamedTuple):
    mycmp: Any

    @staticmethod
    def _from(original: Any) -> "KeyMaker":
        return KeyMaker(next(part for part in gc.get_referents(original) if not isinstance(part, type)))

    def __call__(self, obj: Any) -> _Ranked:
        return _Ranked(self.mycmp, obj)


@stands_for(functools.update_wrapper)
def update_wrapper(wrapper: Any, wrapped: Any) -> Any:
    if hasattr(wrapped, "__name__"):
        wrapper.__name__ = wrapped.__name__
    if hasattr(wrapped, "__qualname__"):
        wrapper.__qualname__ = wrapped.__qualname__
    wrapper.__doc__ = wrapped.__doc__
    copy_attributes(wrapped, wrapper)
    wrapper.__wrapped__ = wrapped
    return wrapper


@stands_for(functools.wraps)
@per_call_site
def wraps(wrapped: Any) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped)
