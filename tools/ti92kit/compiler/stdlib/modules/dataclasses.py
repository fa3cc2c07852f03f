"""The functions of `dataclasses`. The compiler writes each class's `__replace_fields__` and `__field_values__`."""

import copy
import dataclasses
from collections import defaultdict
from typing import Any, NamedTuple

from ti92kit.compiler.stdlib.registry import stands_for
from ti92kit.compiler.stdlib.syntax import at_build_time


@stands_for(dataclasses.Field)
class Field(NamedTuple):
    name: str

    @staticmethod
    def _from(original: Any) -> "Field":
        return Field(original.name)


@stands_for(dataclasses.fields)
def fields(class_or_instance: Any) -> Any:
    is_class = isinstance(class_or_instance, type)
    return at_build_time(dataclasses.fields, class_or_instance if is_class else type(class_or_instance))


@stands_for(dataclasses.replace)
def replace(obj: Any, /, **changes: Any) -> Any:
    if not hasattr(obj, "__replace_fields__"):
        raise TypeError("replace() should be called on dataclass instances")
    return obj.__replace_fields__(**changes)


@stands_for(dataclasses.asdict)
def as_dict(obj: Any) -> Any:
    if not hasattr(obj, "__field_values__"):
        raise TypeError("asdict() should be called on dataclass instances")
    return _with_dicts(obj)


@stands_for(dataclasses.astuple)
def as_tuple(obj: Any) -> Any:
    if not hasattr(obj, "__field_values__"):
        raise TypeError("astuple() should be called on dataclass instances")
    return _with_tuples(obj)


def _with_dicts(value: Any) -> Any:
    if hasattr(value, "__field_values__"):
        return {field.name: part for field, part in zip(fields(value), value.__field_values__(_with_dicts))}  # noqa: B905
    return _inside(value, _with_dicts)


def _with_tuples(value: Any) -> Any:
    return value.__field_values__(_with_tuples) if hasattr(value, "__field_values__") else _inside(value, _with_tuples)


def _inside(value: Any, convert: Any) -> Any:
    if type(value) is list:
        return [convert(part) for part in value]
    if type(value) is dict:
        return {convert(key): convert(part) for key, part in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type(value)(*[convert(part) for part in value])
    if isinstance(value, (list, tuple)):
        return type(value)([convert(part) for part in value])
    if isinstance(value, dict):
        pairs = [(convert(key), convert(part)) for key, part in value.items()]
        return type(value)(value.default_factory, pairs) if isinstance(value, defaultdict) else type(value)(pairs)
    return copy.deepcopy(value)
