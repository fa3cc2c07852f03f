"""Merge the versions of a function that came out alike, as those of `append` for any two lists of objects do."""

from collections import Counter
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir import walk
from ti92kit.compiler.ir.calls import reachable


def merge_duplicates(
    roots: list[ir.Function], is_wanted: Callable[[ir.Function], bool] = lambda _: True, least_saving: int = 0
) -> None:
    """Start from the guess that all with the same text are alike, and split them by what they call.

    Nothing is merged unless that saves `least_saving` statements. A version that cannot return, such as one that reads
    a list that is always empty, may have the same text as one that does.
    """
    functions = reachable(roots)
    versions = Counter(function.location for function in functions)
    calls = {f: [stmt for stmt in walk.statements(f.body) if isinstance(stmt, ir.Call)] for f in functions}
    marks: dict[ir.Function, Any] = {
        f: (f.location, f.never_returns, _outline([f.parameters, f.results, f.body], {}))
        if versions[f.location] > 1 and f not in roots and is_wanted(f)
        else f
        for f in functions
    }
    count = 0
    while True:
        first: dict[Any, ir.Function] = {}
        kept = {function: first.setdefault(mark, function) for function, mark in marks.items()}
        if len(first) == count:
            break
        count = len(first)
        marks = {f: (kept[f], *(kept[call.function] for call in calls[f])) for f in functions}
    if sum(1 for f in functions if kept[f] is not f for _ in walk.statements(f.body)) < least_saving:
        return
    for function in first.values():
        for call in calls[function]:
            call.function = kept[call.function]


@cache
def _parts(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in ("location", "function")]


def _outline(node: Any, numbers: dict[ir.Local, int]) -> Any:
    """All but the names of its locals, and whom it calls."""
    if isinstance(node, ir.Local):
        return numbers.setdefault(node, len(numbers)), node.type
    if isinstance(node, list | tuple):
        return tuple(_outline(part, numbers) for part in node)
    if isinstance(node, ir.Stmt | ir.Expr) and is_dataclass(node) and not isinstance(node, ir.Global):
        kind: Any = type(node)
        return kind, *(_outline(getattr(node, name), numbers) for name in _parts(kind))
    return node
