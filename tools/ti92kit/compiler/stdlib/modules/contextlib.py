"""`contextlib`."""

import contextlib
from typing import Any, Final, NamedTuple, NoReturn

from ti92kit.compiler.stdlib.intrinsics import is_object, resume, unsupported, yielded
from ti92kit.compiler.stdlib.registry import per_call_site, stands_for

MADE_BY_DECORATOR: Final = contextlib.contextmanager(iter).__code__


class Managed(NamedTuple):
    generator: Any

    def __call__(self, function: Any) -> NoReturn:
        unsupported("a context manager as a decorator", "use `with` inside the function")

    def __enter__(self) -> Any:
        if not resume(self.generator):
            raise RuntimeError("generator didn't yield")
        return yielded(self.generator)

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if error is None:
            if resume(self.generator):
                raise RuntimeError("generator didn't stop")
            return False
        try:
            self.generator.throw(error)
        except StopIteration:
            return True
        except BaseException as other:
            if _is_passed_on(error, other):
                return False
            raise
        raise RuntimeError("generator didn't stop after throw()")


def _is_passed_on(error: Any, other: Any) -> bool:
    """If so, the `with` raises it again, at its first line."""
    if isinstance(error, StopIteration) and isinstance(other, RuntimeError):
        return str(other) == "generator raised StopIteration"
    if is_object(error) or is_object(other):
        return error is other
    return type(error) is type(other) and error.args == other.args


def manage(function: Any, /, *args: Any, **keywords: Any) -> Managed:
    return Managed(function(*args, **keywords))


@stands_for(contextlib.contextmanager)
@per_call_site
def contextmanager(func: Any) -> Any:
    return lambda *args, **keywords: manage(func, *args, **keywords)


class Suppressing(NamedTuple):
    classes: Any

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        return error is not None and isinstance(error, self.classes)


@stands_for(contextlib.suppress)
def suppress(*exceptions: Any) -> Suppressing:
    return Suppressing(exceptions)


@stands_for(contextlib.nullcontext)
class Idle(NamedTuple):
    enter_result: Any = None

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        pass


@stands_for(contextlib.closing)
class Closing(NamedTuple):
    thing: Any

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self.thing.close()
