"""What Python's syntax is compiled to, beyond operators and loops."""

from collections.abc import Callable, Iterator
from types import TracebackType
from typing import Any, Final, NamedTuple, NoReturn

from ti92kit.compiler.stdlib.arguments import cannot, is_plain_int
from ti92kit.compiler.stdlib.failures import check_keywords
from ti92kit.compiler.stdlib.intrinsics import (
    append,
    decimal,
    freeze,
    holds_texts,
    is_basic,
    is_equal,
    is_hashable,
    item,
    length,
    repeat,
    set_item,
    splice,
    substring,
    type_name,
)
from ti92kit.compiler.stdlib.registry import per_call_site, stands_for

BOXED: Final = "value"


class Empty(NamedTuple):
    pass


class Box:
    """Holds a local that an inner function shares."""

    def __init__(self, value: Any = Empty()) -> None:  # noqa: B008
        if not isinstance(value, Empty):
            self.value = value


class Unpacked(NamedTuple):
    """The class of the values for the targets of an assignment, however many they are."""


@stands_for(TracebackType)
class Traceback(NamedTuple):
    def __repr__(self) -> str:
        return "<traceback object at 0x0>"


TRACEBACK: Final = Traceback()


def enter(manager: Any) -> Any:
    """For `with`."""
    if hasattr(manager, "__enter__") and hasattr(manager, "__exit__"):
        return manager.__enter__()
    lack = " (missed __exit__ method)" if hasattr(manager, "__enter__") else ""
    raise TypeError("'" + type_name(manager) + "' object does not support the context manager protocol" + lack)


def is_caught(error: Any, classes: Any) -> bool:
    """An intrinsic: `isinstance`, for `except`."""
    return isinstance(error, classes)


def negated_power(base: Any, exponent: Any) -> Any:
    """For `a ** -b`. Other powers of ints stay ints, so that they bring in no floats."""
    if isinstance(base, int) and isinstance(exponent, int) and exponent < 0:
        return (base * 1.0) ** exponent
    return base**exponent


def check_cause(cause: Any) -> None:
    """For `raise ... from`. The cause is not kept."""
    if cause is not None and not isinstance(cause, BaseException):
        if not isinstance(cause, type) or not issubclass(cause, BaseException):
            raise TypeError("exception causes must derive from BaseException")


def read_or(getter: Any, owner: Any, default: Any) -> Any:
    """A property, for `getattr` and `hasattr`."""
    try:
        return getter(owner)
    except AttributeError:
        return default


def is_readable(getter: Any, owner: Any) -> bool:
    return not isinstance(read_or(getter, owner, Empty()), Empty)


def read_or_ask(getter: Any, owner: Any, name: str) -> Any:
    """A property of a class that has `__getattr__`."""
    value = read_or(getter, owner, Empty())
    return owner.__getattr__(name) if isinstance(value, Empty) else value


def offer(items: list[Any], value: Any, beats: Any) -> None:
    """An intrinsic: put the value among those that `min` or `max` will choose from."""
    keep_better(items, value, beats)


def keep_better(items: list[Any], value: Any, beats: Any) -> None:
    if length(items) == 0:
        append(items, value)
    elif beats(value, item(items, 0)):
        set_item(items, 0, value)


def first_misfit(earlier: Any, position: int, part: Any) -> Any:
    return earlier or "sequence item " + decimal(position) + ": expected str instance, " + type_name(part) + " found"


def before_part(separator: str, count: int) -> str:
    """TI-BASIC saves a test by putting one before the first part too, which `joined` takes off."""
    return separator if is_basic() or count else ""


def joined(text: str, separator: Any, misfit: Any) -> str:
    if misfit is not None:
        raise TypeError(misfit)
    if separator is None or not is_basic() or text == "":
        return text
    return substring(text, length(separator), length(text) - length(separator))


def hashable(value: Any) -> Any:
    """What is sought in a set's literal."""
    if not is_hashable(value) and not isinstance(value, set):
        raise TypeError("unhashable type: '" + type_name(value) + "'")
    return value


def merge(table: Any, other: Any) -> None:
    """`{**other}`."""
    if not hasattr(other, "keys"):
        raise TypeError("'" + type_name(other) + "' object is not a mapping")
    table.update(other)


def without_keys(table: Any, keys: Any) -> Any:
    """What `**rest` matches."""
    return {key: value for key, value in table.items() if key not in keys}


def next_position(position: int) -> int:
    """An intrinsic: one more, with no check."""
    return position + 1


def write_all(*values: Any) -> None:
    """An intrinsic: write each value's `str`."""
    print(*values, sep="", end="")


def dict_of_keywords(named: Any) -> Any:
    """An intrinsic: what `**kwargs` gathered, as a dict."""
    return dict(named)


def copy_of_fields(owner: Any) -> Any:
    """An intrinsic: `vars(owner)`, where that is only read."""
    return dict(vars(owner))


def current_fields(owner: Any) -> Iterator[Any]:
    """For a loop over `vars(owner).items()`, whose body may assign a later field."""
    for name in copy_of_fields(owner):
        yield name, copy_of_fields(owner)[name]


def current_values(owner: Any) -> Iterator[Any]:
    for _, value in current_fields(owner):
        yield value


@per_call_site
def as_keywords(spread: Any) -> Any:
    """For `f(**spread)`."""
    if type(spread) is not dict:
        return copied_keywords(spread)
    check_names(spread)
    return spread


@per_call_site
def copied_keywords(spread: Any) -> Any:
    if not hasattr(spread, "keys"):
        raise TypeError("argument after ** must be a mapping, not " + type_name(spread))
    named = {**spread}
    check_names(named)
    return named


def check_names(named: Any) -> None:
    if not holds_texts(named._keys) and not all(isinstance(name, str) for name in named):
        raise TypeError("keywords must be strings")


def joined_keywords(first: Any, second: Any) -> Any:
    """For `f(**first, **second)`."""
    for name in second.keys():
        if name in first:
            raise TypeError("got multiple values for keyword argument '" + name + "'")
    return {**first, **second}


def at_build_time(function: Callable[[Any], Any], value: Any) -> Any:
    """An intrinsic: call any Python on a class or a function, while the program is built."""
    return function(value)


def repeated_display(items: list[Any], times: Any) -> Any:
    """`[a, b] * times`, where nothing else has the first list."""
    if is_basic() or not is_plain_int(times):
        return items * times
    repeat(items, times)
    return items


def repeated_item(items: list[Any], only: Any, times: Any) -> Any:
    """Likewise `[only] * times`. TI-BASIC then makes no first list, so the length of the second is plain to see."""
    if not is_basic() or not is_plain_int(times):
        return repeated_display(items, times)
    result: list[Any] = []
    for _ in range(times):
        append(result, only)
    return result


def floats_match(left: float, right: float) -> bool:
    """A container takes a NaN to be equal to that very object, and a float here is no object."""
    if left == right:
        return True
    if left != left and right != right:
        cannot("tell one NaN from another")
    return False


def unchanged(value: Any) -> Any:
    return value


class BoundObject(NamedTuple):
    """A method that a decorator has turned into an object, such as a cache. Its attributes are that object's."""

    function: Any
    receiver: Any

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.function(self.receiver, *args, **keywords)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, BoundObject) and self.function is other.function and self.receiver is other.receiver

    def __hash__(self) -> int:
        return 0


@per_call_site
def dict_of(keys: list[Any], values: list[Any]) -> Any:
    made = {}
    for position in range(length(keys)):
        made[item(keys, position)] = item(values, position)
    return made


def dict_with_keys(keys: tuple[str, ...], *values: Any) -> Any:
    """An intrinsic: a display whose keys are literals, and which may become a record."""
    return dict(zip(keys, values, strict=True))


def missing_key(key: str) -> NoReturn:
    raise KeyError(key)


def keyword(function: str, spread: Any, name: str, *default: Any) -> Any:
    """The argument that `**spread` gives a parameter."""
    if name in spread:
        return spread[name]
    if len(default) == 0:
        raise TypeError(function + "() missing 1 required positional argument: '" + name + "'")
    return default[0]


@per_call_site
def other_keywords(named: Any, spread: Any, known: list[str]) -> Any:
    for name in spread.keys():
        if name not in known:
            named[name] = spread[name]
    return named


def item_or(sequence: Any, position: int, default: Any) -> Any:
    return item(sequence, position) if position < length(sequence) else default


def item_or_keyword(sequence: Any, position: int, function: str, spread: Any, name: str, *default: Any) -> Any:
    """The argument that `*sequence` or `**spread` gives a parameter."""
    if position >= length(sequence):
        return keyword(function, spread, name, *default)
    check_keywords(function, spread, [name])
    return item(sequence, position)


def are_same(left: Any, right: Any) -> bool:
    """`is`, for values that have no identity here. CPython keeps one of each small int, and one empty string."""
    if isinstance(left, float):
        floats_match(left, right)
    if left != right:
        return False
    if (isinstance(left, int) and -5 <= left <= 256) or (isinstance(left, (str, tuple)) and length(left) == 0):
        return True
    cannot("tell two equal " + type_name(left) + " values apart with `is`; compare them with `==`")


def are_same_objects(left: Any, right: Any) -> bool:
    """`is`, for two of a class that is held by value and has no `==`, such as a built-in exception."""
    if isinstance(left, BaseException) and left.args != right.args:
        return False
    cannot("tell whether two " + type_name(left) + " objects are the same one")


def is_among(sought: Any, source: Any) -> bool:
    if not (hasattr(source, "_cursor_") or hasattr(source, "__iter__") or hasattr(source, "__getitem__")):
        raise TypeError("argument of type '" + type_name(source) + "' is not iterable")
    for value in source:
        if is_equal(value, sought):
            return True
    return False


def unpackable(source: Any, most: int) -> list[Any]:
    """The first `most` items, or with -1 all."""
    if not (hasattr(source, "_cursor_") or hasattr(source, "__iter__") or hasattr(source, "__getitem__")):
        raise TypeError("cannot unpack non-iterable " + type_name(source) + " object")
    taken: list[Any] = []
    for value in source:
        append(taken, value)
        if length(taken) == most:
            break
    return taken


@per_call_site
def middle(sequence: Any, before: int, after: int) -> list[Any]:
    rest: list[Any] = []
    if length(sequence) > before + after:
        splice(rest, 0, 0, sequence, before, length(sequence) - before - after)
    return rest


def gather(*sources: Any) -> Any:
    """The items of them all, as one tuple."""
    gathered: list[Any] = []
    _extend(gathered, sources)
    return freeze(gathered)


def _extend(gathered: list[Any], sources: Any) -> None:
    if len(sources) > 0:
        gathered.extend(sources[0])
        _extend(gathered, sources[1:])
