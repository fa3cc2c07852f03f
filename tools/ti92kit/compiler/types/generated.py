"""The source of the functions that `dataclass`, `NamedTuple` and the like make, which CPython does not keep.

Where fields are parameters, all other names have the form `__name__`, so that a field such as `type` hides nothing.
"""

import dataclasses
import inspect
import operator
import re
import sys
from collections.abc import Collection
from functools import reduce
from keyword import iskeyword
from types import FunctionType
from typing import Any, Final

from ti92kit.compiler.stdlib.arguments import MISSING, Missing
from ti92kit.compiler.stdlib.intrinsics import is_equal
from ti92kit.compiler.stdlib.iteration import plain_iterator

_ORDER: Final = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}
_SIGNS: Final = _ORDER | {
    "__eq__": "==", "__ne__": "!=", "__add__": "+", "__sub__": "-", "__mul__": "*", "__truediv__": "/",
    "__floordiv__": "//", "__mod__": "%", "__pow__": "**", "__and__": "&", "__or__": "|", "__xor__": "^",
    "__lshift__": "<<", "__rshift__": ">>",
}  # fmt: skip
_UNARY: Final = {"__neg__": "-", "__pos__": "+", "__invert__": "~", "__bool__": "bool", "__reversed__": "reversed"}
_OPERANDS: Final[dict[type, Any]] = {int: int, float: (int, float), str: str}
_ORDERING: Final = re.compile(r"_([lg][te])_from_([lg][te])")
_HELPERS: Final = {
    "is_equal": is_equal, "__type__": type, "__isinstance__": isinstance, "__Missing__": Missing,
    "__omitted__": MISSING, "__error__": ValueError if sys.version_info < (3, 13) else TypeError,
}  # fmt: skip
INITIALISER: Final = "__init__"


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def generated_source(cls: Any, name: str) -> tuple[str, dict[str, Any]] | None:
    """The text of a method that `cls` itself was given, and the names that the text uses."""
    names: dict[str, Any] = _HELPERS | {"__Class__": cls}
    text = None
    if derived := _ORDERING.fullmatch(getattr(getattr(vars(cls).get(name), "__code__", None), "co_name", "")):
        text = _ordering_method(*derived.groups())
    elif hasattr(cls, "__dataclass_fields__") and name == "__replace_fields__":
        text = _dataclass_replacement(cls)
    elif hasattr(cls, "__dataclass_fields__") and name == "__field_values__":
        values = "".join(f"convert(self.{field.name}), " for field in dataclasses.fields(cls))
        text = _function(name, ["self", "convert"], f"return ({values})")
    elif hasattr(cls, "__dataclass_fields__") and name == "__hashed_fields__" and "__hash__" in vars(cls):
        text = _function(name, ["self"], f"return {_hashed(cls) if _is_generated(cls.__hash__) else ()}")
    elif "__dataclass_fields__" in vars(cls) and _is_generated(vars(cls).get(name)):
        text = _dataclass_method(cls, name, names)
    elif is_named_tuple(cls) and "_fields" in vars(cls):
        text = _named_tuple_method(cls, name, names)
    return (text, names) if text else None


def getter_source(getter: Any) -> tuple[str, dict[str, Any]]:
    """For an `operator.attrgetter` or `methodcaller`."""
    recipe: Any = getter.__reduce__()
    maker, arguments = recipe
    if isinstance(getter, operator.attrgetter):
        paths = (reduce(_attribute, path.split("."), "owner") for path in arguments)
        return _function("attrgetter", ["owner"], f"return {', '.join(paths)}"), {}
    name, *given = list(getattr(maker, "args", ())) + list(arguments)
    keywords = getattr(maker, "keywords", {})
    names = {f"_{key}": value for key, value in (*enumerate(given), *keywords.items())}
    passed = [f"_{n}" for n in range(len(given))] + [f"{key}=_{key}" for key in keywords]
    return _function("methodcaller", ["owner"], f"return {_attribute('owner', name)}({', '.join(passed)})"), names


def _attribute(owner: str, name: str) -> str:
    return f"{owner}.{name}" if name.isidentifier() and not iskeyword(name) else f"getattr({owner}, {name!r})"


def operator_source(cls: type, name: str) -> tuple[str, dict[str, Any]] | None:
    """For a built-in type's operator, called as a method."""
    if name == "__iter__" and issubclass(cls, Collection):
        return _function(name, ["self"], "return iterator(self)"), {"iterator": plain_iterator}
    if name in _UNARY and cls in (*_OPERANDS, list):
        return _function(name, ["self"], f"return {_UNARY[name]}(self)"), {}
    is_reflected = name not in _SIGNS
    sign = _SIGNS.get(name.replace("__r", "__", 1) if is_reflected else name)
    if cls not in _OPERANDS or not sign or (cls is str and name not in (*_ORDER, "__eq__", "__ne__", "__add__")):
        return None
    operation = f"other {sign} self" if is_reflected else f"self {sign} other"
    result = f"{operation} if isinstance(other, Operand) else NotImplemented"
    return _function(name, ["self", "other"], f"return {result}"), {"Operand": _OPERANDS[cls]}


def _ordering_method(name: str, given: str) -> str:
    """One that `functools.total_ordering` derives from the method that the class has."""
    if name[0] == given[0]:
        result = "known or self == other" if name[1] == "e" else "known and self != other"
    elif name[1] != given[1]:
        result = "not known"
    else:
        result = "not known or self == other" if name[1] == "e" else "not known and self != other"
    asking = f"known = self.__{given}__(other)"
    return _function(f"__{name}__", ["self", "other"], asking, f"return known if known is NotImplemented else {result}")


def _dataclass_replacement(cls: Any) -> str:
    fields = [field for field in cls.__dataclass_fields__.values() if field._field_type.name != "_FIELD_CLASSVAR"]
    checks = []
    for field in fields:
        if not field.init:
            complaint = f"field {field.name} is declared with init=False, it cannot be specified with replace()"
            checks.append(f"if not {_is_omitted(field.name)}: raise __error__({complaint!r})")
        elif field._field_type.name == "_FIELD_INITVAR" and field.default is dataclasses.MISSING:
            complaint = f"InitVar {field.name!r} must be specified with replace()"
            checks.append(f"if {_is_omitted(field.name)}: raise __error__({complaint!r})")
    values = ", ".join(f"{field.name}={_given_or_kept(field.name)}" for field in fields if field.init)
    parameters = ["__self__", "/", *(f"{field.name}=__omitted__" for field in fields)]
    return _function("replace", parameters, *checks, f"return __Class__({values})")


def _is_omitted(parameter: str) -> str:
    return f"__isinstance__({parameter}, __Missing__)"


def _given_or_kept(field: str) -> str:
    return f"__self__.{field} if {_is_omitted(field)} else {field}"


def _is_generated(method: Any) -> bool:
    """By `dataclass`, which leaves alone whatever the class has of its own."""
    return isinstance(method, FunctionType) and inspect.unwrap(method).__code__.co_filename == "<string>"


def _hashed(cls: Any) -> str:
    fields = (field for field in dataclasses.fields(cls) if (field.compare if field.hash is None else field.hash))
    return "(" + "".join(f"self.{field.name}, " for field in fields) + ")"


def _function(name: str, parameters: list[str], *lines: str) -> str:
    return f"def {name}({', '.join(parameters)}):\n" + "".join(f"    {line}\n" for line in lines or ["pass"])


def _shown(label: str, fields: list[str]) -> str:
    parts = ", ".join(f"{field}={{self.{field}!r}}" for field in fields)
    return _function("__repr__", ["self"], f'return {label} + f"({parts})"')


def _dataclass_method(cls: Any, name: str, names: dict[str, Any]) -> str | None:
    fields = dataclasses.fields(cls)
    compared = [field.name for field in fields if field.compare]
    mine, theirs = ("(" + "".join(f"{owner}.{field}, " for field in compared) + ")" for owner in ("self", "other"))
    same_class = "if type(other) is not type(self): return NotImplemented"
    if name == INITIALISER:
        return _dataclass_initialiser(cls, names)
    if name == "__repr__":
        return _shown("type(self).__qualname__", [field.name for field in fields if field.repr])
    if name == "__eq__":
        equal = " and ".join(f"is_equal(self.{field}, other.{field})" for field in compared) or "True"
        return _function(name, ["self", "other"], same_class, f"return bool({equal})")
    if name in _ORDER:
        return _function(name, ["self", "other"], same_class, f"return {mine} {_ORDER[name]} {theirs}")
    return _function(name, ["self"], f"return hash({_hashed(cls)})") if name == "__hash__" else None


def _dataclass_initialiser(cls: Any, names: dict[str, Any]) -> str:
    stored = {field.name for field in dataclasses.fields(cls)}
    keywords: list[str] = []
    positional, lines, passed_on = ["__self__"], [], []
    for name, field in cls.__dataclass_fields__.items():
        if name not in stored and field._field_type.name != "_FIELD_INITVAR":
            continue
        names |= {f"__default_{name}__": field.default, f"__make_{name}__": field.default_factory}
        has_default, has_factory = (part is not dataclasses.MISSING for part in (field.default, field.default_factory))
        value = f"__make_{name}__()" if has_factory else f"__default_{name}__"
        if field.init:
            default = "=__omitted__" if has_factory else f"={value}" if has_default else ""
            (keywords if field.kw_only else positional).append(name + default)
            value = f"{value} if {_is_omitted(name)} else {name}" if has_factory else name
        if name not in stored:
            passed_on.append(name)
        elif field.init or has_factory or (has_default and "__slots__" in vars(cls)):  # or else the class's serves
            lines.append(f"__self__.{name} = {value}")
    if "__post_init__" in cls.__init__.__code__.co_names:
        lines.append(f"__self__.__post_init__({', '.join(passed_on)})")
    return _function(INITIALISER, [*positional, *(["*", *keywords] if keywords else [])], *lines)


def _named_tuple_method(cls: Any, name: str, names: dict[str, Any]) -> str | None:
    fields: list[str] = list(cls._fields)
    names |= {f"_default_{field}": value for field, value in cls._field_defaults.items()}
    match name:
        case "__init__":
            given = [f"{field}=_default_{field}" if field in cls._field_defaults else field for field in fields]
            return _function(name, ["__self__", *given], *(f"__self__.{field} = {field}" for field in fields))
        case "__repr__":
            return _shown("type(self).__name__", fields)
        case "_replace":
            parameters = ["__self__", "*", *(f"{field}=__omitted__" for field in fields)]
            return _function(name, parameters, f"return __type__(__self__)({', '.join(map(_given_or_kept, fields))})")
        case "_asdict":
            return _function(name, ["self"], "return {" + ", ".join(f"{f!r}: self.{f}" for f in fields) + "}")
        case "_make":
            return "@classmethod\n" + _function(name, ["cls", "items"], "return cls(*items)")
    return None
