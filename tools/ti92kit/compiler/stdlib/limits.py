"""Raise MemoryError and RecursionError, in a program that has an `except` for them.

Any other program pays for no such checks, and the target stops it when memory is full.
"""

from typing import Any

from ti92kit.compiler.stdlib.intrinsics import has_room, length

_HUGE = 20_000  # items: more than a list can have
depth = 1  # of calls, with the script's own
deepest = 1000


def need_room(items: Any, count: int) -> None:
    """For so many more items in a list, or with None for a new object."""
    if not has_room(items, count if count < _HUGE else _HUGE):
        raise MemoryError


def need_room_to_repeat(items: Any, times: int) -> None:
    if times > 1:
        need_room(items, length(items) * (times - 1 if times < _HUGE else _HUGE))


def need_room_to_join(left: str, right: str) -> None:
    size = length(left) + length(right)
    need_room(None, size // 2 if size <= 32_000 else _HUGE)


def enter_call() -> None:
    global depth
    if depth >= deepest:
        raise RecursionError("maximum recursion depth exceeded")
    depth += 1


def leave_call() -> None:
    global depth
    depth -= 1


def limit_depth(limit: int) -> None:
    global deepest
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    deepest = limit
