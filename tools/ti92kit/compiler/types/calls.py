"""Calls: of functions, closures and classes."""

import enum
import inspect
import operator
import typing
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from types import BuiltinMethodType, FunctionType, MethodType, MethodWrapperType, ModuleType, NoneType
from typing import Any, Final, NoReturn

from ti92._language import PRIMITIVE_MARK
from ti92kit.compiler.source.promises import promise
from ti92kit.compiler.stdlib import arguments, failures, flags, longs, objects, registry, syntax
from ti92kit.compiler.stdlib.modules import contextlib
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.classes import (
    AFTER_NEW,
    BUILT_IN_METHODS,
    VALUE,
    ignored_override,
    is_library_class,
    programs_field,
    python_class,
)
from ti92kit.compiler.types.core import Passing
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import STR, Bound, Heap, Keywords, Shaped, Static
from ti92kit.compiler.types.objects import Objects, heap_of, shape_of, type_name
from ti92kit.compiler.types.tree import Value

RECEIVER: Final = "self"  # the field of a bound method
SPREAD_DICT: Final = "**"  # among a call's keywords, a dict whose keys are known only at run time
_OTHER_KEYWORDS: Final = "_keywords"
_MAGIC_WE_LACK: Final = ("__del__", "__getattribute__", "__setattr__", "__delattr__")
_VIEWS: Final[tuple[type, ...]] = (type({}.keys()), type({}.values()), type({}.items()))
_TAKE_KEYWORDS: Final = (ImportError, AttributeError, NameError)
_RESULTS: Final = {
    "__init__": type(None), "__int__": int, "__index__": int, "__len__": int, "__hash__": int, "__float__": float,
    "__bool__": bool, "__str__": str, "__repr__": str, "__format__": str,
}  # fmt: skip
_RESULT_COMPLAINTS: Final = {
    "__init__": "__init__() should return None, not '{}'",
    "__len__": "'{}' object cannot be interpreted as an integer",
    "__bool__": "__bool__ should return bool, returned {}",
    "__format__": "__format__ must return a str, not {}",
}
_AT_BUILD_TIME: Final = "docs/modules.md lists what it has; the rest works in module-level code, before the first print"


@dataclass
class Spread:
    """`*items`, for a tuple whose length is not known."""

    items: Value


Arguments = Sequence[Value | Spread]
Named = Mapping[str, Value]


class Calls(Objects):
    @abstractmethod
    def call_method(self, owner: Value, name: str, args: Arguments = (), keywords: Named | None = None) -> Value: ...

    @abstractmethod
    def call_special_method(self, owner: Value, name: str, args: Arguments, keywords: Named) -> Value:
        """The class's method, whatever the object itself holds by that name."""

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    @abstractmethod
    def special(self, function: object, args: Arguments, keywords: Named) -> Value | None:
        """The result of a function that the compiler supplies itself, if this is one."""

    @abstractmethod
    def keep_promise(self, value: Value, hint: Any) -> Value:
        """The value, checked against what an annotation promises."""

    @abstractmethod
    def noted(self, value: Value, hint: Any) -> Value:
        """The value, whose items are known to have this promise."""

    @abstractmethod
    def pass_promise(self, value: Value, parameter: core.Variable) -> None:
        """Note what is promised of an argument's items."""

    def invoke(self, function: object, *args: Value) -> Value:
        return self.call_object(function, args, {})

    def call(self, callee: Value, args: Arguments, keywords: Named) -> Value:
        if len(callee.type) > 1:
            args = [arg if isinstance(arg, Spread) else self.hold(arg) for arg in args]

        def each(one: Value) -> Value:
            atom = one.type[0]
            if isinstance(atom, Static):
                return self.call_object(atom.value, args, keywords)
            if isinstance(atom.cls, core.Definition):
                return self._call_definition(atom.cls, self.hold(one), args, keywords)
            if isinstance(atom.cls, Bound):
                return self.call_object(atom.cls.function.value, [self.field(one, RECEIVER), *args], keywords)
            if isinstance(atom.cls, type) and self.inference.classes.lookup(atom.cls, "__call__"):
                return self.call_special_method(one, "__call__", args, keywords)
            self.fail(failures.wrong_type, "'", type_name(atom), "' object is not callable")

        return self.split(callee, each)

    def call_object(self, function: Any, args: Arguments, keywords: Named) -> Value:
        """Call an object of the build."""
        if (result := self.special(function, args, keywords)) is not None:
            return result
        if isinstance(function, core.Definition):
            return self._call_definition(function, None, args, keywords)
        if getattr(function, "__code__", None) is contextlib.MADE_BY_DECORATOR:
            return self.call_object(contextlib.manage, [self.constant(function.__wrapped__), *args], keywords)
        function = registry.piece_for(function) or function
        if isinstance(function, FunctionType) and (definition := self.inference.catalogue.definition(function)):
            assert not hasattr(function, PRIMITIVE_MARK)
            return self._call_definition(definition, None, args, keywords, registry.is_per_call_site(function))
        if typing.is_typeddict(function):
            return self.call_object(dict, args, keywords)
        if isinstance(function, type):
            return self._construct(function, args, keywords)
        if isinstance(function, operator.attrgetter | operator.methodcaller):
            return self.call_object(self.inference.classes.spelt_out(function), args, keywords)
        if isinstance(function, staticmethod):
            return self.call_object(function.__func__, args, keywords)
        if isinstance(function, MethodType):
            if not self.inference.catalogue.source_of(function.__func__):  # the library may have its own
                if getattr(function.__self__, function.__name__, None) != function:
                    raise self.unavailable(type(function.__self__))
                return self.call_method(self.constant(function.__self__), function.__name__, args, keywords)
            return self.call_object(function.__func__, [self.constant(function.__self__), *args], keywords)
        if isinstance(function, BuiltinMethodType | MethodWrapperType):
            if not isinstance(function.__self__, ModuleType | None):
                return self.call_method(self.constant(function.__self__), function.__name__, args, keywords)
        if isinstance(function, BUILT_IN_METHODS):  # as in a table with `str.upper`
            return self.call(self.attribute(self.constant(function.__objclass__), function.__name__), args, keywords)
        if origin := typing.get_origin(function):
            return self.call_object(origin, args, keywords)
        if isinstance(function, typing.NewType):
            return self.call_object(syntax.unchanged, args, keywords)
        if not callable(function):
            self.fail(failures.wrong_type, "'", type(function).__name__, "' object is not callable")
        raise self.unavailable(function)

    def unavailable(self, thing: Any) -> Unsupported:
        if inspect.iscoroutinefunction(thing):
            return Unsupported("an `async` function cannot be compiled", "write a plain `def`")
        name = getattr(thing, "__qualname__", None) or f"{type(thing).__qualname__} object"
        module = getattr(thing, "__module__", None) or type(thing).__module__
        if thing is open:
            hint = "read files before the program first prints or draws, and keep its own data with `ti92.store`"
            return Unsupported("`open` is not available on the calculator", hint)
        prefix = (
            "" if module == "builtins" or module.startswith(self.inference.catalogue.loaded.package) else f"{module}."
        )
        return Unsupported(f"`{prefix}{name}` is not available on the calculator", _AT_BUILD_TIME)

    def _call_definition(
        self, definition: core.Definition, closure: Value | None, args: Arguments, keywords: Named, is_own: bool = False
    ) -> Value:
        if definition.must_be_closed and not getattr(self.node, "is_closed", False):
            if self.instance.definition is not self.inference.catalogue.definition(contextlib.manage):  # type: ignore[arg-type]
                message = f"`{definition.name}` has to clean up if it is dropped half way, which cannot be seen here"
                raise Unsupported(message, "call it directly in a `for`, a comprehension or `list(...)`")
        values = self._bind(definition, closure, args, keywords)
        if definition.is_library and any(atom.cls is super for value in values for atom in value.type):
            raise Unsupported("`super()` can only be used for its attributes", "write `super().name`")
        for n, parameter in enumerate(definition.parameters):
            if parameter.variable.hint and promise(parameter.variable.hint):
                values[n] = self.keep_promise(values[n], parameter.variable.hint)
            if parameter.is_index:
                values[n] = self.split(values[n], self._as_index)
            if not definition.is_library:
                self.pass_promise(values[n], parameter.variable)
        if definition.closure:
            assert closure
            values.insert(0, closure)
        callee = self.inference.instance(definition, [value.type for value in values], self.instance, self.node, is_own)
        self.instance.callees.setdefault(callee, self.at)
        result = self.fresh((callee.generator,) if callee.generator else callee.result.read(self.instance))
        self.body.append(tree.Call(result, callee, values, at=self.at))
        if not callee.generator:
            self.note_raises_of(callee)
        if not result.type:
            if callee.is_broken:
                raise Unsupported
            self.unreachable()
        return self.noted(self.known(result), definition.result_hint)

    def _as_index(self, value: Value) -> Value:
        return value if value.type[0].cls in (NoneType, arguments.Missing, longs.Long) else self.integer(value)

    def note_raises_of(self, callee: tree.Instance) -> None:
        for cls in list(callee.raises):
            self.note_raise(cls)

    def _bind(
        self, definition: core.Definition, closure: Value | None, args: Arguments, keywords: Named
    ) -> list[Value]:
        given, gathered = self._positional_values(definition, closure, args, keywords)
        later, keywords = _after_spread(keywords), dict(keywords)
        spread = keywords.pop(SPREAD_DICT, None)
        parameters, positional = definition.parameters, _positional(definition)
        if len(given) > len(positional) and not _has(definition, Passing.STAR):
            self._complain(definition, _too_many(positional, len(given)))
        bound = dict(zip(positional, given, strict=False))
        others: dict[str, Value] = {}
        by_name = {each.name: each for each in parameters if each.passing in (Passing.EITHER, Passing.KEYWORD)}
        for name, value in keywords.items():
            if name not in by_name:
                others[name] = value
            elif by_name[name] in bound:
                self._complain(definition, f"got multiple values for argument '{name}'")
            else:
                bound[by_name[name]] = value
        for each in bound if not self.is_library else ():
            if each.refuses_none and (each.name in keywords or each in positional[: _before_spread(args)]):
                bound[each] = self.split(bound[each], self._unless_none, lambda atom: atom.cls is NoneType)
        named = self.pack(list(others.values()), Keywords(tuple(others)))
        as_dict = by_name.pop(_OTHER_KEYWORDS, None) if _is_standard(definition) else None
        takes_any = bool(as_dict) or _has(definition, Passing.DOUBLE_STAR)
        if others and not takes_any:
            self._reject_keyword(definition, next(iter(others)))
        if spread:
            label = self.constant(_label(definition))
            known = self.new_vector(list, [*map(self.constant, by_name)], "known")
            in_place = positional[: _before_spread(args)]
            names = [*(each.name for each in in_place if each.name in by_name), *keywords]
            taken = self.new_vector(list, [*map(self.constant, names)], "taken")
            self.invoke(failures.check_keywords, label, spread, taken)
            if not takes_any:
                self.invoke(failures.check_known, label, spread, known)
            for each in (each for each in by_name.values() if each not in bound):
                fallback = filter(None, [self._default(each, closure)])
                bound[each] = self.invoke(syntax.keyword, label, spread, self.constant(each.name), *fallback)
            if takes_any:
                earlier = self._as_dict({name: value for name, value in others.items() if name not in later})
                named = self.invoke(syntax.other_keywords, earlier, spread, known)
                for name in filter(others.__contains__, later):
                    self.call_method(named, "__setitem__", [self.constant(name), others[name]])
        if as_dict and (others or spread):
            bound[as_dict] = self.invoke(syntax.dict_of_keywords, named)
        for each in parameters:
            if each.passing is Passing.STAR:
                bound[each] = gathered or self.pack(given[len(positional) :])
            elif each.passing is Passing.DOUBLE_STAR:
                bound[each] = named
            elif each not in bound and (default := self._default(each, closure)):
                bound[each] = default
        if missing := [each for each in parameters if each not in bound]:
            self._complain(definition, _missing(missing))
        return [bound[each] for each in parameters]

    def _unless_none(self, value: Value) -> Value:
        return self.misfit(value) if value.type[0].cls is NoneType else value

    def _default(self, parameter: core.Parameter, closure: Value | None) -> Value | None:
        if isinstance(parameter.default, str):
            return closure and self.field(closure, parameter.default)
        return self.constant(parameter.default.value) if parameter.default else None

    def _reject_keyword(self, definition: core.Definition, name: str) -> NoReturn:
        if not definition.is_library or self.switches:
            self._complain(definition, f"got an unexpected keyword argument '{name}'")
        raise Unsupported(f"this function takes no `{name}=` on the calculator", "leave it out, or pass it by position")

    def _positional_values(
        self, definition: core.Definition, closure: Value | None, args: Arguments, keywords: Named
    ) -> tuple[list[Value], Value | None]:
        """The arguments one by one, and a tuple for `*args` if its length is not known.

        A parameter that a `*` of unknown length may fall short of gets its value from `**`, or its default.
        """
        plain, first = [arg for arg in args if isinstance(arg, Value)], _before_spread(args)
        if first == len(args):
            return plain, None
        pieces = [arg.items if isinstance(arg, Spread) else self.pack([arg]) for arg in args[first:]]
        rest = self.invoke(syntax.gather, *pieces)
        positional = _positional(definition)
        places = list(
            takewhile(lambda each: each.passing is Passing.POSITIONAL or each.name not in keywords, positional)
        )
        takes_more = places == positional and _has(definition, Passing.STAR)
        wanted = places[first:]
        if takes_more and not wanted:
            return plain[:first], self.invoke(syntax.gather, self.pack(plain[len(places) : first]), rest)
        spread = keywords.get(SPREAD_DICT)
        by_name = [each for each in wanted if spread and each.passing is Passing.EITHER]
        needed = sum(not each.default and each not in by_name for each in wanted)
        limits = (needed, -1 if takes_more else len(wanted))
        self.invoke(failures.check_arguments, self.length(rest), *map(self.constant, limits))

        def value_for(place: Value, each: core.Parameter) -> Value:
            default = self._default(each, closure)
            if spread and each in by_name:
                names = (self.constant(_label(definition)), spread, self.constant(each.name))
                return self.invoke(syntax.item_or_keyword, rest, place, *names, *filter(None, [default]))
            return self.invoke(syntax.item_or, rest, place, default) if default else self.item(rest, place)

        taken = [value_for(self.constant(n), each) for n, each in enumerate(wanted)]
        left = self.invoke(syntax.middle, rest, self.constant(len(wanted)), self.constant(0)) if takes_more else None
        return plain[:first] + taken, left and self.invoke(syntax.gather, left)

    def _complain(self, definition: core.Definition, complaint: str) -> NoReturn:
        if _is_standard(definition):  # CPython's own may take these arguments
            if not self.switches:
                hint = "check the arguments; docs/modules.md says what the calculator has"
                raise Unsupported(f"on the calculator, this function {complaint}", hint)
            self.invoke(failures.stop, self.constant("TypeError"), self.constant(f"this function {complaint}"))
        self.fail(failures.wrong_type, _label(definition), "() ", complaint)

    def _construct(self, cls: Any, args: Arguments, keywords: Named) -> Value:
        classes = self.inference.classes
        if issubclass(cls, enum.Enum) and classes.is_compiled(cls):
            if issubclass(cls, enum.Flag) and not flags.combines_plainly(cls):
                raise self.unavailable(cls._missing_)
            find = flags.flags_with_value if issubclass(cls, enum.Flag) else objects.member_with_value
            return self.call_object(find, [self.constant(cls), *args], keywords)
        if is_library_class(cls):
            if issubclass(cls, tuple):
                self.refuse_spread_dict(keywords)
                if not self.is_library and (view := registry.original_of(cls)) in _VIEWS:
                    self.fail(failures.wrong_type, "cannot create '", view.__name__, "' instances")
                given = dict(zip(cls._fields, self.fixed(args), strict=False)) | dict(keywords)
                return self.pack([given.get(n) or self.constant(cls._field_defaults[n]) for n in cls._fields], cls)
            made: Value = self.new_record(self.site(cls), {})
            if not hasattr(cls, AFTER_NEW):
                return self._initialise(made, args, keywords)
            self.call_object(cls.__init__, [made, *args], keywords)
            return made
        if not classes.is_compiled(cls) and not issubclass(cls, BaseException):
            raise self.unavailable(cls)
        self._check_constructible(cls)
        maker = cls.__new__
        if self.inference.catalogue.is_written_by_user(maker):
            if issubclass(cls, BaseException):
                raise Unsupported(f"`{cls.__name__}.__new__` cannot be compiled", "use `__init__`")
            args = [arg if isinstance(arg, Spread) else self.hold(arg) for arg in args]
            return self.split(
                self.call_object(maker, [self.constant(cls), *args], keywords),
                lambda made: (
                    self._initialise(made, args, keywords, True)
                    if issubclass(python_class(made.type[0]), cls)
                    else made
                ),
            )
        fields = {}
        if (
            issubclass(cls, OSError | SyntaxError | UnicodeTranslateError)
            and len(args) > 1
            and not classes.is_compiled(cls)
        ):
            raise Unsupported(f"{cls.__name__} takes only a message on the calculator", "put it all in one string")
        if issubclass(cls, BaseException):
            if keywords and not isinstance(cls.__init__, FunctionType) and not issubclass(cls, _TAKE_KEYWORDS):
                self.fail(failures.wrong_type, cls.__name__, "() takes no keyword arguments", "")
            is_plain = not (classes.is_compiled(cls) or issubclass(cls, UnicodeDecodeError | UnicodeEncodeError))
            if is_plain and [arg.type for arg in self.fixed(args)] in ([], [(STR,)]):
                return self.pack(self.fixed(args), cls)
            waits_for_init = issubclass(cls, OSError) and isinstance(cls.__init__, FunctionType)
            fields["args"] = self.pack([] if waits_for_init else self.fixed(args))
        elif issubclass(cls, list):
            fields[VALUE] = self.new_vector(list, [])
        made = self.new_record(self.inference.constants.atom_for(cls), fields)
        piece = next(filter(None, map(registry.class_for, cls.__mro__[:-1])), None)
        if hasattr(piece, AFTER_NEW):
            args = [arg if isinstance(arg, Spread) else self.hold(arg) for arg in args]
            is_immutable = issubclass(cls, frozenset | bytes)  # then `__new__` takes the arguments
            self.call_object(piece.__init__, [made, *(args if is_immutable else [])], {})  # type: ignore[misc]
        return self._initialise(made, args, keywords)

    def demand_result(self, name: str, result: Value) -> Value:
        """Python insists on the class of what some special methods return."""
        wanted = _RESULTS.get(name)

        def each(one: Value) -> Value:
            if wanted and not issubclass(python_class(one.type[0]), wanted):
                usual = f"{name} returned non-{'string' if wanted is str else wanted.__name__} (type {{}})"
                before, _, after = _RESULT_COMPLAINTS.get(name, usual).partition("{}")
                self.fail(failures.wrong_type, before, type_name(one.type[0]), after)
            return one

        return self.split(result, each, lambda atom: not wanted or issubclass(python_class(atom), wanted) or atom)

    def _initialise(self, made: Value, args: Arguments, keywords: Named, has_own_maker: bool = False) -> Value:
        cls = heap_of(made).cls
        member = self.inference.classes.lookup(cls, "__init__")
        if member and member.owner is not object:
            self.demand_result("__init__", self.call_special_method(made, "__init__", args, keywords))
        elif (args or keywords) and not has_own_maker:
            self.fail(failures.wrong_type, cls.__name__, "() takes no arguments", "")
        return made

    def _check_constructible(self, cls: type) -> None:
        classes = self.inference.classes
        if self.inference.catalogue.is_written_by_user(type(cls).__call__):
            raise Unsupported(f"`{type(cls).__name__}` is a metaclass, which cannot be compiled", "use a function")
        for base in cls.__mro__:
            for name in _MAGIC_WE_LACK:
                if name in vars(base) and classes.has_hook(base, name):
                    raise Unsupported(f"`{base.__name__}.{name}` cannot be compiled", "use plain methods or properties")
        if odd := classes.odd_method(cls):
            raise Unsupported(f"`{odd}` is not a plain method, so it cannot be compiled", "write it with `def`")
        for name in getattr(cls, "__dataclass_fields__", ()):
            if programs_field(cls, name) != name:
                raise Unsupported(f"this dataclass cannot have a field `{name}` on the calculator", "rename the field")
        for base in cls.__mro__[:-1]:
            if "__class__" in vars(base):
                raise Unsupported(f"`{base.__name__}.__class__` cannot be compiled", "derive from that class")
            piece = registry.class_for(base)
            is_known = classes.is_compiled(base) or (piece and not issubclass(piece, tuple))
            is_known = is_known or issubclass(base, BaseException)
            if not is_known and base is not list and base.__module__ not in ("abc", "typing", "collections.abc"):
                if base is not tuple or not hasattr(cls, "_fields"):
                    hint = f"keep the {base.__name__} in a field instead"
                    raise Unsupported(f"a class cannot derive from `{base.__name__}` on the calculator", hint)
            if own := ignored_override(cls, base):
                raise Unsupported(f"`{base.__name__}.{own}` cannot be replaced on the calculator", "write a function")
        if inspect.isabstract(cls):
            lacking = sorted(cls.__abstractmethods__)  # type: ignore[attr-defined]
            which = f" with abstract method{'s' * (len(lacking) > 1)} {', '.join(lacking)}"
            self.fail(failures.wrong_type, "Can't instantiate abstract class ", cls.__name__, which)

    def fixed(self, args: Arguments) -> list[Value]:
        values = [arg for arg in args if isinstance(arg, Value)]
        if len(values) < len(args):
            raise Unsupported("`*` of a list cannot be used in this call", "unpack the list into names first")
        return values

    def refuse_spread_dict(self, keywords: Named) -> None:
        if SPREAD_DICT in keywords:
            raise Unsupported("`**` of a dict cannot be used in this call", "pass the arguments by name")

    def spread(self, value: Value, may_change: bool) -> list[Value | Spread]:
        """What `*value` adds to a call. If a later argument `may_change` it, its items are taken now."""
        value = self.plain_items(value)
        shape = shape_of(value)
        if shape and shape.cls is tuple:
            return [*self.parts(value)]
        return [Spread(self.hold(self.invoke(syntax.gather, value) if may_change else value))]

    def add_keywords(self, keywords: dict[str, Value], more: Named) -> None:
        """Keep them in the call's order, with one run-time dict at most."""
        for name, value in more.items():
            if name == SPREAD_DICT and name in keywords:
                between = {each: keywords.pop(each) for each in _after_spread(keywords)}
                for each in (self._as_dict(between), value) if between else (value,):
                    keywords[name] = self.invoke(syntax.joined_keywords, keywords[name], each)
            elif name in keywords:
                self.fail(failures.wrong_type, "got multiple values for keyword argument '", name, "'")
            else:
                keywords[name] = value

    def _as_dict(self, keywords: Named) -> Value:
        return self.invoke(syntax.dict_of_keywords, self.pack(list(keywords.values()), Keywords(tuple(keywords))))

    def spread_keywords(self, value: Value, may_change: bool) -> dict[str, Value]:
        shape = value.type[0]
        if len(value.type) == 1 and isinstance(shape, Shaped) and isinstance(shape.cls, Keywords):
            return dict(zip(shape.cls.names, self.parts(value), strict=True))
        if isinstance(shape, Heap) or len(value.type) > 1:
            return {
                SPREAD_DICT: self.hold(self.invoke(syntax.copied_keywords if may_change else syntax.as_keywords, value))
            }
        self.fail(failures.wrong_type, "argument after ** must be a mapping, not ", type_name(shape), "")


def _label(definition: core.Definition) -> str:
    return definition.texts.get("__qualname__") or definition.name


def _is_standard(definition: core.Definition) -> bool:
    """The library's, and not one that was written for a class of the program's."""
    return definition.is_library and not definition.at.file.startswith("<")


def _positional(definition: core.Definition) -> list[core.Parameter]:
    return [each for each in definition.parameters if each.passing in (Passing.POSITIONAL, Passing.EITHER)]


def _has(definition: core.Definition, passing: Passing) -> bool:
    return any(each.passing is passing for each in definition.parameters)


def _before_spread(args: Arguments) -> int:
    """How many arguments have a known position."""
    return next((n for n, arg in enumerate(args) if isinstance(arg, Spread)), len(args))


def _after_spread(keywords: Named) -> list[str]:
    return list(dropwhile(lambda name: name != SPREAD_DICT, keywords))[1:]


def _too_many(positional: list[core.Parameter], given: int) -> str:
    least, most = sum(not each.default for each in positional), len(positional)
    takes = (
        f"from {least} to {most} positional arguments"
        if least < most
        else f"{most} positional argument{'s' * (most != 1)}"
    )
    return f"takes {takes} but {given} {'was' if given == 1 else 'were'} given"


def _missing(missing: list[core.Parameter]) -> str:
    positional = [each for each in missing if each.passing is not Passing.KEYWORD]
    *others, last = (f"'{each.name}'" for each in positional or missing)
    listed = f"{', '.join(others)}{',' * (len(others) > 1)} and {last}" if others else last
    sort = "positional" if positional else "keyword-only"
    return f"missing {len(others) + 1} required {sort} argument{'s' * bool(others)}: {listed}"
