"""Fixed storage compiles enums as ints, named tuples as tuples and records as bare fields. Refuse any that do more."""

import dataclasses
import inspect
from enum import IntEnum
from types import DynamicClassAttribute, FunctionType, MemberDescriptorType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, Final

from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.plain_names import PRIVATE_PREFIX

_OPERATORS: Final = {name for base in (int, tuple) for name in vars(base) if name.startswith("__")} - {
    "__repr__", "__format__", "__hash__", "__getnewargs__"
} | {"__reversed__", "_missing_", "name", "value"}  # fmt: skip
_PROPERTIES: Final = (property, DynamicClassAttribute)
_MAY_BE_ANYTHING: Final = ("__dict__", "__weakref__", "__doc__", "__hash__", "__annotate_func__")


def is_written(member: object, cls: type) -> bool:
    """Whether a class's member is, or wraps, a function of the program or of the class's own library."""
    inner: Any = getattr(member, "fget" if isinstance(member, _PROPERTIES) else "__func__", member)
    inner = inspect.unwrap(inner) if callable(inner) else inner
    if not isinstance(inner, FunctionType) or inner.__code__.co_filename.startswith("<"):
        return False
    home = inner.__globals__.get("__name__", "")
    return bool(home == cls.__module__ or home.startswith(PRIVATE_PREFIX))


def refuse_own_operators(cls: type) -> None:
    """Of a class that derives from `int` or `tuple`. Only its own text is looked for, and only in the class itself."""
    for owner in cls.__mro__:
        for name, member in vars(owner).items():
            is_unseen = name.startswith("__") and (owner is not cls or not isinstance(member, FunctionType))
            is_own = is_written(member, cls) or _is_stand_in(name, member)
            if (name in _OPERATORS or is_unseen) and name not in _MAY_BE_ANYTHING and is_own:
                raise _refusal(cls, name, "give the method a plain name, or use a @dataclass")
    if issubclass(cls, tuple) and hasattr(cls, "_fields") and "_fields" not in vars(cls):
        raise Rejected(f"`{cls.__name__}` inherits, and code with fixed storage has no inheritance", "use its base")
    if issubclass(cls, IntEnum) and any(type(each.value) is not int or each.value != each for each in cls):
        raise _refusal(cls, "_value_", "keep such values in a tuple")


def _is_stand_in(name: str, member: object) -> bool:
    """Whether something that is no function at all, such as None or a `partial`, has the place of a method."""
    is_method = any(inspect.ismethoddescriptor(getattr(base, name, None)) for base in (tuple, int))
    return is_method and not isinstance(member, FunctionType | MethodDescriptorType | WrapperDescriptorType)


def refuse_hidden_code(cls: Any) -> None:
    """Of a dataclass. Its special methods must be plain functions."""
    if type(cls) is not type:
        raise _refusal(cls, "metaclass", "leave it out")
    fields = {field.name for field in dataclasses.fields(cls)}
    for name, member in vars(cls).items():
        is_descriptor = hasattr(type(member), "__get__") and not isinstance(member, MemberDescriptorType)
        is_special = name.startswith("__") and name not in _MAY_BE_ANYTHING
        is_odd = is_special and (member is None or is_descriptor or callable(member))
        if (name in fields and is_descriptor) or name == "__getattribute__":
            raise _refusal(cls, name, "use plain fields")
        if is_odd and not isinstance(member, FunctionType):
            raise _refusal(cls, name, "write it with a plain `def`")


def refuse_computed(owner: Any, name: str) -> None:
    """An attribute of a class or a module is read once, by the build, so none of the program's code may give it."""
    member = inspect.getattr_static(owner, name, None)
    hooks = [inspect.getattr_static(type(owner), hook, None) for hook in (name, "__getattr__", "__getattribute__")]
    hooks.append(getattr(type(member), "__get__", None))
    if inspect.ismodule(owner):
        hooks.append(vars(owner).get("__getattr__"))
    if isinstance(member, classmethod) and not inspect.isroutine(member.__func__):
        hooks.append(member.__func__)
    if any(is_written(hook, object) for hook in hooks):
        raise Rejected(f"code gives `{name}`, and fixed storage would keep its first answer", "call a function")


def _refusal(cls: type, name: str, hint: str) -> Rejected:
    return Rejected(f"`{cls.__name__}` defines `{name}`, which code with fixed storage cannot honour", hint)
