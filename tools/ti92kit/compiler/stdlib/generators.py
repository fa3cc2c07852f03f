"""Generators' methods.

Each generator function has three mailboxes, which are globals. What is posted there is collected before any other code
runs, so all of the function's generators can share them.
"""

from types import GeneratorType
from typing import Any, Final, NoReturn

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.failures import stop
from ti92kit.compiler.stdlib.intrinsics import resume, unsupported, yielded
from ti92kit.compiler.stdlib.iteration import cursor
from ti92kit.compiler.stdlib.registry import methods_of

SENT: Final = "sent"
THROWN: Final = "thrown"
RETURNED: Final = "returned"


def post(generator: Any, mailbox: str, value: Any) -> None:
    """An intrinsic, as are the next four."""
    raise NotImplementedError


def collect(generator: Any, mailbox: str) -> Any:
    """What was posted, or None. It leaves the mailbox empty."""
    raise NotImplementedError


def received(mailbox: str) -> Any:
    """As `collect`, by the generator itself."""
    raise NotImplementedError


def is_programs(value: Any) -> bool:
    """Whether it is a generator of the program's, and not one that stands for a built-in iterator."""
    raise NotImplementedError


def must_be_closed(value: Any) -> bool:
    raise NotImplementedError


def sent_too_soon() -> NoReturn:
    stop("TypeError", "can't send non-None value to a just-started generator")


def delegate(source: Any) -> Any:
    """The cursor for `yield from`."""
    if not isinstance(source, GeneratorType) and (hasattr(source, "throw") or hasattr(source, "close")):
        unsupported("`yield from` on an object that has `throw` or `close`", "yield its items in a `for` loop")
    return cursor(source)


def result_of(place: Any) -> Any:
    """Of a cursor that has just ended."""
    return collect(place, RETURNED) if isinstance(place, GeneratorType) else None


def pass_on_value(place: Any, value: Any) -> None:
    """For `yield from`, as is the next."""
    if not is_programs(place):
        cannot("send a value to what is not a generator")
    post(place, SENT, value)


def pass_on_error(place: Any, error: Any) -> None:
    if is_programs(place):
        if not isinstance(error, GeneratorExit):
            post(place, THROWN, error)
            return
        place.close()
    raise error


def drop(value: Any) -> None:
    """What CPython does when the last reference goes."""
    if must_be_closed(value):
        try:  # noqa: SIM105
            value.close()
        except Exception:
            pass


def _following(generator: Any, has_yielded: bool) -> Any:
    if has_yielded:
        return yielded(generator)
    result = collect(generator, RETURNED)
    if result is None:
        raise StopIteration
    raise StopIteration(result)


def _exception_from(error: Any, value: Any) -> Any:
    if value is None:
        return error() if isinstance(error, type) else error
    if not isinstance(error, type):
        raise TypeError("instance exception may not have a separate value")
    if isinstance(value, error):
        return value
    return error(*value) if isinstance(value, tuple) else error(value)


def _check_is_programs(generator: Any) -> None:
    if not is_programs(generator):
        unsupported("a generator's method on a built-in iterator", "write a generator function")


@methods_of(GeneratorType)
class GeneratorMethods:
    def _cursor_(self: Any) -> Any:
        return self

    def _has(self: Any, position: int) -> bool:
        return resume(self)

    def _at(self: Any, position: int) -> Any:
        return yielded(self)

    def __iter__(self: Any) -> Any:
        return self

    def __next__(self: Any) -> Any:
        collect(self, RETURNED)
        return _following(self, resume(self))

    def __repr__(self: Any) -> str:
        cannot("show an iterator; make a list of it")

    def send(self: Any, value: Any, /) -> Any:
        _check_is_programs(self)
        collect(self, RETURNED)
        post(self, SENT, value)
        has_yielded = resume(self)
        collect(self, SENT)  # one that has ended does not
        return _following(self, has_yielded)

    def throw(self: Any, error: Any, value: Any = None, traceback: Any = None, /) -> Any:
        _check_is_programs(self)
        collect(self, RETURNED)
        post(self, THROWN, _exception_from(error, value))
        has_yielded = resume(self)
        unheard = collect(self, THROWN)
        if unheard is not None:
            raise unheard
        return _following(self, has_yielded)

    def close(self: Any) -> None:
        try:
            self.throw(GeneratorExit())
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")
