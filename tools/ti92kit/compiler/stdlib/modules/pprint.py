"""`pprint`, for lists, tuples, dicts and sets."""

import pprint
from typing import Any

from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.stdlib.intrinsics import type_name
from ti92kit.compiler.stdlib.registry import stands_for


@stands_for(pprint.pformat)
def pformat(object: Any, indent: int = 1, width: int = 80, *, sort_dicts: bool = True) -> str:
    return _laid_out(object, 0, width, (indent, width, sort_dicts))


@stands_for(pprint.pprint)
def show(object: Any, *, indent: int = 1, width: int = 80, sort_dicts: bool = True) -> None:
    print(pformat(object, indent, width, sort_dicts=sort_dicts))


@stands_for(pprint.pp)
def show_unsorted(object: Any, *, indent: int = 1, width: int = 80, sort_dicts: bool = False) -> None:
    print(pformat(object, indent, width, sort_dicts=sort_dicts))


def _rank(key: Any) -> Any:
    """Keys of different types go by the types' names."""
    return "int" if isinstance(key, (int, float)) else type_name(key), key


def _keys(table: Any, is_sorted: bool) -> Any:
    return sorted(table, key=_rank) if is_sorted else list(table)


def _one_line(value: Any, is_sorted: bool) -> str:
    if type(value) is dict:
        pairs = [_one_line(key, is_sorted) + ": " + _one_line(value[key], is_sorted) for key in _keys(value, is_sorted)]
        return "{" + ", ".join(pairs) + "}"
    if type(value) is list:
        return "[" + ", ".join([_one_line(part, is_sorted) for part in value]) + "]"
    if type(value) is tuple:
        return "(" + ", ".join([_one_line(part, is_sorted) for part in value]) + (",)" if len(value) == 1 else ")")
    return repr(value)


def _laid_out(value: Any, column: int, end: int, style: tuple[int, int, bool]) -> str:
    """The value starts at `column`, and should not pass `end`."""
    indent, width, is_sorted = style
    text = _one_line(value, is_sorted)
    if column + len(text) <= end:
        return text
    column += indent
    lines: list[str] = []
    closing = "," if type(value) is tuple and len(value) == 1 else ""
    if type(value) is dict:
        for key in _keys(value, is_sorted):
            label = _one_line(key, is_sorted) + ": "
            limit = end - 1 if len(lines) == len(value) - 1 else width - 1
            lines.append(label + _laid_out(value[key], column + len(label), limit, style))
    elif type(value) is list or type(value) is tuple or type(value) is set:
        for part in _keys(value, True) if type(value) is set else value:
            limit = end - 1 - len(closing) if len(lines) == len(value) - 1 else width - 1
            lines.append(_laid_out(part, column, limit, style))
    elif (
        isinstance(value, (dict, frozenset, bytes, bytearray))
        or hasattr(value, "__field_values__")
        or hasattr(value, "popleft")
    ):
        cannot("lay out a long " + type_name(value))
    elif isinstance(value, str) and (" " in value.strip() or "\n" in value):
        cannot("lay out a long str")
    if not lines:
        return text
    return text[0] + " " * (indent - 1) + (",\n" + " " * column).join(lines) + closing + text[-1]
