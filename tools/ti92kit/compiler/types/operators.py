"""Operators and truth. Those on numbers and strings are the target's own; the rest call special methods."""

import inspect
import operator
from collections import deque
from collections.abc import Callable, Set
from functools import cache
from types import BuiltinFunctionType, MethodType, UnionType
from typing import Any, Final

from ti92.errors import Location
from ti92kit.compiler.stdlib import arguments, failures, floats, limits, longs, syntax
from ti92kit.compiler.stdlib.dicts import Dict
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.attribute_stores import AttributeStores
from ti92kit.compiler.types.calls import RECEIVER
from ti92kit.compiler.types.classes import class_of, holder_of, is_library_class, python_class
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    NONE,
    STR,
    TRUE,
    Atom,
    Bound,
    Heap,
    Member,
    Scalar,
    Shaped,
    Static,
)
from ti92kit.compiler.types.objects import has_plain_base, shape_of, type_name
from ti92kit.compiler.types.tree import Value

SIGNS: Final = {
    "add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "** or pow()",
    "lshift": "<<", "rshift": ">>", "and": "&", "or": "|", "xor": "^", "matmul": "@",
    "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!=", "neg": "-", "pos": "+", "invert": "~",
}  # fmt: skip
_MIRRORED: Final = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NUMBERS: Final = (int, bool, float)
_UNORDERED: Final = (dict, range, MethodType, BuiltinFunctionType)  # they have `__lt__`, which always declines
_GROWING: Final = (list, deque, bytearray)  # their `+=` and `*=` come after the other operand's reflected method
_REPEATING: Final = (*_GROWING, str, tuple, bytes)  # and so does their `*`
_LARGEST_FOLDED: Final = 4096  # bits of an int, or characters of a string
_SUBSCRIPT_COMPLAINTS: Final = {
    "getitem": "' object is not subscriptable",
    "setitem": "' object does not support item assignment",
    "delitem": "' object does not support item deletion",
}


class Operators(AttributeStores):
    def truth(self, value: Value) -> Value:
        if isinstance(value, tree.Constant) and isinstance(value.type[0], Scalar):
            return self.constant(bool(value.value))
        if all(self.settled_truth(atom) is not None for atom in value.type):
            return self.has_type(value, self.settled_truth)
        if len(value.type) > 1 and not self.is_library and sum(self.settled_truth(a) is None for a in value.type) > 1:
            return self.invoke(_shared("truth", 1), value)
        return self.split(
            value, self._truth_of_one, lambda a: a if self.settled_truth(a) is None else self.settled_truth(a)
        )

    def settled_truth(self, atom: Atom) -> bool | None:
        if isinstance(atom, Scalar):
            return False if atom is NONE else atom.truth
        if isinstance(atom, Static):
            return bool(atom.value) if atom.value is not NotImplemented else True
        if isinstance(atom, Shaped) and atom.cls is tuple:
            return bool(atom.items)
        return None if has_plain_base(atom) or self._special(atom, "bool") or self._special(atom, "len") else True

    def _truth_of_one(self, value: Value) -> Value:
        atom = value.type[0]
        if (settled := self.settled_truth(atom)) is not None:
            return self.constant(settled)
        if atom is BOOL:
            return value
        if atom in (INT, FLOAT, STR):
            return self._primitive("ne", value, self.constant(atom.cls())) or self.unreachable()
        if isinstance(atom, Heap) and atom.is_vector:
            return self.truth(self.length(value))
        if member := self._special(atom, "bool"):
            return self.truth(self.demand_result("__bool__", self.call_member(member, value)))
        member = None if issubclass(python_class(atom), int | float) else self._special(atom, "len")
        if member and self._has_own(atom, "len"):
            return self.truth(self.invoke(len, value))
        return self.truth(self.call_member(member, value) if member else self.plain(value))

    def _special(self, atom: Atom, name: str) -> Member | None:
        member = self.member(atom, f"__{name}__")
        return None if member and (member.is_lacking or member.value is None) else member

    def operate(self, name: str, args: list[Value]) -> Value:
        if name == "is":
            return self.same(*args)
        if name == "resetitem":
            return self._store_again(*args)
        if name in _SUBSCRIPT_COMPLAINTS:
            args = [self.hold(arg) for arg in args] if len(args[0].type) > 1 else args
            return self.split(args[0], lambda one: self._subscript(name, one, args[1:]))
        if name == "in":
            sought = self.hold(args[0])
            return self.split(args[1], lambda one: self._contains(one, sought))
        if folded := self._fold(name, args):
            return folded
        if len(args) == 2 and (name.endswith("truediv") or any(arg.type == (FLOAT,) for arg in args)):
            args = [self._as_float_if_long(arg, other, name) for arg, other in zip(args, args[::-1], strict=True)]
        if name in ("eq", "ne") and all(self._is_equal_only_to_itself(a) for arg in args for a in arg.type):
            return self.same(*args) if name == "eq" else self.negate(self.same(*args))
        if name in ("eq", "ne") and (NONE,) in (args[0].type, args[1].type):
            if not any(self._has_own(a, "eq") or self._has_own(a, "ne") for arg in args for a in arg.type):
                return self.same(*args) if name == "eq" else self.negate(self.same(*args))
        if any(len(arg.type) > 1 for arg in args) and not self.is_library:
            return self.invoke(_shared(name, len(args)), *args)
        if len(args) == 1:
            return self.split(args[0], lambda one: self._unary(name, one))
        left, right = (self.hold(arg) if any(len(each.type) > 1 for each in args) else arg for arg in args)
        return self.split(left, lambda first: self.split(right, lambda second: self._binary(name, first, second)))

    def _store_again(self, owner: Value, key: Value, value: Value) -> Value:
        """In an item that has just been read. A literal key may be a record's."""
        is_plain = key.type in ((INT,), (STR,)) and not isinstance(key, tree.Constant)
        if is_plain and all(atom.cls is Dict for atom in owner.type) and not self.inference.catalogue.has_promises:
            return self.call_method(owner, "_store_again", [key, value])
        return self.operate("setitem", [owner, key, value])

    def _as_float_if_long(self, value: Value, other: Value, name: str) -> Value:
        """So that `x * 10**23` and `n / 10**12` link no arithmetic of large ints."""
        if isinstance(value, tree.Constant) and value.type[0].cls is longs.Long and abs(value.value) < 1e308:
            is_rounded_anyway = other.type == (FLOAT,) and name not in _MIRRORED
            if is_rounded_anyway or (other.type in ((INT,), (FLOAT,)) and float(value.value) == value.value):
                return self.real(value)
        return value

    def _has_own(self, atom: Atom, name: str) -> bool:
        member = self._special(atom, name)
        return bool(member and self.inference.catalogue.is_written_by_user(inspect.unwrap(member.value)))

    def _is_equal_only_to_itself(self, atom: Atom) -> bool:
        if isinstance(atom, Heap) and isinstance(atom.cls, type):
            member = self.member(atom, "__eq__")
            return member is not None and member.owner is object and not self._has_own(atom, "ne")
        return atom is NONE or (isinstance(atom, Static) and not _has_foreign_equality(atom))

    def _fold(self, name: str, args: list[Value]) -> Value | None:
        known = [arg.value for arg in args if isinstance(arg, tree.Constant)]
        if name == "or" and sum(isinstance(v, type | UnionType | None) for v in known) == 2 and any(known):
            return self.constant(self.inference.tokens.setdefault(union := known[0] | known[1], union))
        values = [value for value in known if type(value) in (*_NUMBERS, str)]
        if len(values) < len(args):
            return None
        name = name[1:] if name[1:] in SIGNS and name not in SIGNS else name
        size = max(len(v) if isinstance(v, str) else int(v).bit_length() if isinstance(v, int) else 1 for v in values)
        counts = [v for v in values if isinstance(v, int)]
        is_repeat = name in ("pow", "lshift") or (name == "mul" and any(isinstance(v, str) for v in values))
        if is_repeat and counts and size * abs(counts[-1]) > (_LARGEST_FOLDED if name != "mul" else 12):
            return None
        try:
            result = getattr(operator, f"__{name}__")(*values)
        except Exception:
            return None  # it fails when it runs
        return self.constant(result) if isinstance(result, (*_NUMBERS, str)) else None

    def same(self, left: Value, right: Value) -> Value:
        """`is`."""
        for atom in left.type:
            if isinstance(atom, Static) and atom.cls is core.Definition and atom in right.type:
                self.inference.give_identity(atom.value)
        if len(left.type) == 1 and (left.type[0] is NONE or isinstance(left.type[0], Static)):
            left, right = right, left
        if len(right.type) == 1 and ((atom := right.type[0]) is NONE or isinstance(atom, Static)):
            return self.has_type(left, lambda other: other is atom)
        if {atom.kind for atom in left.type}.isdisjoint(atom.kind for atom in right.type):
            if not (any(a.cls is tuple for a in left.type) and any(a.cls is tuple for a in right.type)):
                return self.constant(False)
        if all(atom is NONE or isinstance(atom, Heap) for atom in (*left.type, *right.type)):
            if not any(atom.cls is tuple for atom in left.type):
                return tree.Operation((BOOL,), "same", [left, right])

        def each(first: Value, second: Value) -> Value:
            one, other = first.type[0], second.type[0]
            if one.cls is not other.cls or not isinstance(one, Scalar | Shaped) or one is NONE:
                if not (one.cls is other.cls is tuple):
                    return self.same(first, second)
            if isinstance(first, tree.Read) and isinstance(second, tree.Read) and first.variable is second.variable:
                return self.constant(True)
            if one.cls is bool or (self.is_library and isinstance(one, Scalar)):
                return self.operate("eq", [first, second])
            if one.cls is int and any(isinstance(v, tree.Constant) and -5 <= v.value <= 256 for v in (first, second)):
                return self.operate("eq", [first, second])
            if isinstance(one, Shaped) and not one.items and not issubclass(class_of(one), BaseException):
                return self.constant(one == other)
            if isinstance(one, Shaped) and getattr(self._special(one, "eq"), "owner", object) is object:
                return self.invoke(syntax.are_same_objects, first, second)
            if self.is_library or not any(isinstance(v, tree.Constant) and v.value != "" for v in (first, second)):
                return self.invoke(syntax.are_same, first, second)
            raise Unsupported(f"`is` cannot tell one {type_name(one)} from another", "compare them with `==`")

        left, right = self.hold(left), self.hold(right)
        return self.split(left, lambda first: self.split(right, lambda second: each(first, second)))

    def _contains(self, container: Value, sought: Value) -> Value:
        if member := self._special(container.type[0], "contains"):
            return self.truth(self.call_member(member, container, sought))
        if (blocked := self.member(container.type[0], "__contains__")) and blocked.value is None:
            self.fail(failures.wrong_type, "'", type_name(container.type[0]), "' object is not a container")
        return self.invoke(syntax.is_among, sought, container)

    def _subscript(self, name: str, owner: Value, args: list[Value]) -> Value:
        atom, index = owner.type[0], args[0]
        if name == "getitem" and isinstance(index, tree.Constant) and self._is_tuple(atom):
            plain = self.plain(owner)
            parts = self.parts(plain) if shape_of(plain) else []
            if isinstance(index.value, slice) and shape_of(plain):
                return self.pack(parts[index.value])
            if isinstance(index.value, int) and -len(parts) <= index.value < len(parts):
                return parts[index.value]
        if member := self._special(atom, name):
            return self.call_member(member, owner, *args)
        if isinstance(atom, Static) and name == "getitem":
            if type(atom.value).__module__ == "typing":
                return self._alias(owner, atom.value, index)
            if isinstance(atom.value, type):
                if not (own := getattr(atom.value, "__class_getitem__", None)):
                    self.fail(failures.wrong_type, "type '", atom.value.__name__, "' is not subscriptable")
                is_own = self.inference.catalogue.is_written_by_user(getattr(own, "__func__", None))
                return self.invoke(own, index) if is_own else self._alias(owner, atom.value, index)
        self._check_not_lacking(atom, name)
        if name != "getitem" and (self._has_own(atom, "setitem") or self._has_own(atom, "delitem")):
            self.fail(failures.read_only, f"__{name}__")  # CPython has one slot for both
        complaint = _SUBSCRIPT_COMPLAINTS[name]
        if name == "delitem" and index.type == (INT,) and hasattr(python_class(atom), "__len__"):
            complaint = complaint.replace("does not", "doesn't")  # as CPython words it for a sequence
        self.fail(failures.wrong_type, "'", type_name(atom), complaint)

    def _alias(self, owner: Value, cls: Any, index: Value) -> Value:
        """`list[int]`. One of the program's generic classes stands for its own aliases."""
        is_tuple = bool(shape_of(index)) and index.type[0].cls is tuple
        parts = self.parts(index) if is_tuple else [index]
        given = tuple(part.value for part in parts if isinstance(part, tree.Constant))
        is_data = any(not isinstance(atom, Static) and atom is not NONE for part in parts for atom in part.type)
        if is_data and len(given) < len(parts) and cls.__module__ == "builtins":
            complaint = f"index the class `{cls.__name__}` itself; a variable was probably meant"
            self.invoke(arguments.cannot, self.constant(complaint))
        if len(given) < len(parts) or self.inference.classes.is_compiled(cls):
            return owner
        try:
            alias = cls[given if is_tuple else given[0]]
        except TypeError as error:
            self.fail(failures.wrong_type, str(error), "", "")
        return self.constant(self.inference.tokens.setdefault((id(cls), *map(id, given)), alias))

    def _is_tuple(self, atom: Atom) -> bool:
        member = self._special(atom, "getitem")
        return bool(member and member.owner is tuple)

    def _check_not_lacking(self, atom: Atom, name: str) -> None:
        """Where CPython has a method that our library lacks, there is an error and not an exception."""
        if isinstance(atom, Scalar) or self._special(atom, name) or has_plain_base(atom) or python_class(atom) is type:
            return
        method = f"__{name}__"
        bases = (base for base in python_class(atom).__mro__ if base is not object and method in vars(base))
        if next((vars(base)[method] for base in bases), None):
            what = f"`{SIGNS.get(name, method)}` on a {type_name(atom)}"
            raise Unsupported(f"{what} is not available on the calculator", "write this another way")

    def _unary(self, name: str, value: Value) -> Value:
        atom = value.type[0]
        if atom is FLOAT and name != "invert":
            return tree.Operation((FLOAT,), "float_negate", [value]) if name == "neg" else value
        if atom.cls in (int, bool):
            return (
                self.integer(value)
                if name == "pos"
                else self._integers("sub", self.constant(-(name == "invert")), self.integer(value))
            )
        if member := self._special(atom, name):
            return self.call_member(member, value)
        if has_plain_base(atom):
            return self.operate(name, [self.plain(value)])
        self._check_not_lacking(atom, name)
        self.fail(failures.wrong_type, f"bad operand type for unary {SIGNS[name]}: '", type_name(atom), "'")

    def _binary(self, name: str, left: Value, right: Value) -> Value:
        plain_name = name if name in SIGNS else name[1:]
        if result := self._primitive(plain_name, left, right):
            return result
        left, right = self.hold(left), self.hold(right)
        tries = self._methods_in_order(name, plain_name, left, right)
        return self._try_methods(tries, lambda: self._without_methods(name, left, right))

    def _methods_in_order(
        self, name: str, plain_name: str, left: Value, right: Value
    ) -> list[tuple[Value, Value, str]]:
        """As CPython asks them, each with its owner and its argument."""
        first, second = left.type[0], right.type[0]
        is_comparison, reflected = plain_name in _MIRRORED, _MIRRORED.get(plain_name, f"r{plain_name}")
        in_place = [(left, right, name)] if name != plain_name else []
        plain, reflection = (left, right, plain_name), (right, left, reflected)
        is_own = self._has_own(second, reflected) or (reflected == "ne" and self._has_own(second, "eq"))
        member = self._special(second, reflected)  # `total_ordering` writes methods that call the program's own
        if not (is_own or (member and self.inference.catalogue.is_generated(member.value))):
            return [*in_place, plain, reflection]
        if first.cls is second.cls:
            if not is_comparison:
                return [*in_place, plain]
        elif name in ("iadd", "imul") and python_class(first) in _GROWING:
            return [reflection, *in_place, plain]
        elif name == "mul" and python_class(first) in _REPEATING:
            return [reflection, plain]
        elif issubclass(python_class(second), python_class(first)):
            if is_comparison or self._special(second, reflected) != self._special(first, reflected):
                return [*in_place, reflection, plain]
        if not self._has_own(first, plain_name) and _takes_plainly(first, second):
            return [*in_place, plain]  # the built-in method always answers
        return [*in_place, plain, reflection]

    def _try_methods(self, tries: list[tuple[Value, Value, str]], otherwise: Callable[[], Value]) -> Value:
        if not tries:
            return otherwise()
        (owner, other, name), *rest = tries
        atom = owner.type[0]
        if (blocked := self.member(atom, f"__{name}__")) and blocked.value is None:
            self.fail(failures.wrong_type, "'NoneType' object is not callable", "", "")
        is_negated = name == "ne" and not self._has_own(atom, "ne")
        member = self._special(atom, "eq" if is_negated else name)
        if is_negated and self._has_own(atom, "eq"):  # a built-in base has a `!=` of its own, which ignores that
            base = holder_of(class_of(atom), "__ne__") or object
            asks_own = base is object or inspect.isfunction(vars(base)["__ne__"])
            member = member if asks_own else self.inference.classes.lookup(base, "__eq__")
        if not member or member.owner is object or member.is_lacking:
            return self._try_methods(rest, otherwise)

        def each(result: Value) -> Value:
            if isinstance(result, tree.Constant) and result.value is NotImplemented:
                return self._try_methods(rest, otherwise)
            return self.negate(self.truth(result)) if is_negated else result

        if member.owner in (int, float, str):
            other = self.plain(other)
        result = self.call_member(member, owner, other)
        if member.owner is list and name in ("iadd", "imul"):
            result = owner  # which may be of a derived class
        return self.split(result, each, lambda found: isinstance(found, Static) and found.value is NotImplemented)

    def _without_methods(self, name: str, left: Value, right: Value) -> Value:
        first, second = left.type[0], right.type[0]
        for sequence, times in ((left, right), (right, left)) if name in ("mul", "imul") else ():
            if issubclass(python_class(sequence.type[0]), _REPEATING) and self._special(times.type[0], "index"):
                if times.type[0].cls not in (int, bool, longs.Long):
                    return self.operate("mul", [self.plain(sequence), self.integer(times)])
        if has_plain_base(first) or has_plain_base(second):
            if self.plain_kind(first) and self.plain_kind(second):
                return self.operate(name, [self.plain(left), self.plain(right)])
        if name in ("eq", "ne") and (_has_foreign_equality(first) or _has_foreign_equality(second)):
            return self._compare_foreign(name, left, right)
        if name in ("eq", "ne"):
            if isinstance(first.cls, Bound) and first.cls == second.cls:
                is_same = self.same(self.field(left, RECEIVER), self.field(right, RECEIVER))
                return is_same if name == "eq" else self.negate(is_same)
            if first.cls is second.cls and not isinstance(first, Static):
                self._check_not_lacking(first, "eq")
            return self.same(left, right) if name == "eq" else self.negate(self.same(left, right))
        plain_name = name if name in SIGNS else name[1:]
        if first.cls not in (list, tuple) and not (name in _MIRRORED and issubclass(python_class(first), _UNORDERED)):
            self._check_not_lacking(first, plain_name)
        if isinstance(second, Static) or (issubclass(python_class(second), Set) and not is_library_class(second.cls)):
            self._check_not_lacking(second, _MIRRORED.get(plain_name, f"r{plain_name}"))
        sign = SIGNS[plain_name] if name in SIGNS else f"{SIGNS[plain_name].partition(' ')[0]}="
        if plain_name == "add" and first.cls in (str, list, tuple):
            self.fail(failures.cannot_concatenate, type_name(first), type_name(second))
        if plain_name == "mul" and {first.cls, second.cls} & {str, list, tuple}:
            factor = second if first.cls in (str, list, tuple) else first
            if factor.cls is longs.Long:
                self.integer(right if factor is second else left)  # for its failure
            self.fail(failures.wrong_type, "can't multiply sequence by non-int of type '", type_name(factor), "'")
        self.fail(
            failures.cannot_order if name in _MIRRORED else failures.wrong_operands,
            sign,
            type_name(first),
            type_name(second),
        )

    def _compare_foreign(self, name: str, left: Value, right: Value) -> Value:
        """Equality with an object of a class that the library lacks, such as a `Decimal` or `re.IGNORECASE`."""
        foreign, other = (left, right) if _has_foreign_equality(left.type[0]) else (right, left)
        assert isinstance(foreign.type[0], Static)
        value = foreign.type[0].value
        if isinstance(other, tree.Constant) and isinstance(other.type[0], Scalar):
            return self.constant(bool(getattr(operator, name)(value, other.value)))
        if isinstance(other.type[0], Static):
            return self.constant(bool(getattr(operator, name)(value, other.type[0].value)))
        if isinstance(value, int) and type(value).__eq__ is int.__eq__:
            return self.operate(name, [self.constant(int(value)), other])
        raise self.unavailable(type(value))

    def plain_kind(self, atom: Atom) -> bool:
        return issubclass(python_class(atom), int | float | str | tuple | list)

    def _primitive(self, name: str, left: Value, right: Value) -> Value | None:
        """The operation, if the target has it for these two."""
        first, second = left.type[0].cls, right.type[0].cls
        if first is second is str and name == "add":
            self.check_memory(limits.need_room_to_join, left, right)
            return tree.Operation((STR,), "concatenate", [left, right])
        if first is second is str and name in _MIRRORED:
            return _compare(name, left, right)
        if first is second is tuple and name == "add" and shape_of(left) and shape_of(right):
            return self.pack([*self.parts(left), *self.parts(right)])
        if first not in _NUMBERS or second not in _NUMBERS:
            return None
        if name == "pow" and isinstance(right, tree.Constant) and right.type == (INT,) and right.value == 2:
            left = self.hold(left)
            return self.invoke(floats.square, left) if first is float else self.operate("mul", [left, left])
        if name == "pow" and first is float and self.inference.is_basic and right.type == (INT,):
            if isinstance(right, tree.Constant) and right.value == 3:
                return self.invoke(floats.cube, left)
        if name == "pow":
            is_negative = isinstance(right, tree.Constant) and right.value < 0
            return self.operate(name, [self.real(left), right]) if is_negative and first is not float else None
        if float in (first, second) or name == "truediv":
            return self._floats(name, left, right)
        if first is second is bool and name in ("and", "or", "xor", "eq", "ne"):
            if left.type != (BOOL,) and right.type != (BOOL,):
                return self._fold(name, [self.known(left), self.known(right)])
            return tree.Operation((BOOL,), {"and": "both", "or": "either", "xor": "ne"}.get(name, name), [left, right])
        if name in _MIRRORED:
            return _compare(name, self.integer(left), self.integer(right))
        return None if name == "matmul" else self._integers(name, self.integer(left), self.integer(right))

    def real(self, number: Value) -> Value:
        if number.type == (FLOAT,):
            return number
        if isinstance(number, tree.Constant) and abs(number.value) < 1e308:
            return self.constant(float(number.value))
        return tree.Operation((FLOAT,), "float_from_int", [self.integer(number)])

    def _floats(self, name: str, left: Value, right: Value) -> Value | None:
        if name in _MIRRORED:
            return _compare(name, self.real(left), self.real(right))
        if name not in ("add", "sub", "mul", "truediv"):
            return None
        if name == "truediv":
            right = self.hold(right)
            is_whole = FLOAT not in (*left.type, *right.type)
            self.check(
                self.negate(self.truth(right)), failures.divided_by_zero if is_whole else failures.float_divided_by_zero
            )
        return tree.Operation((FLOAT,), f"float_{name.removeprefix('true')}", [self.real(left), self.real(right)])

    def _integers(self, name: str, left: Value, right: Value) -> Value:
        known: Any = right.value if isinstance(right, tree.Constant) else None
        if name in ("add", "sub", "mul"):
            if known == (name == "mul"):
                return left
            if not self.inference.is_basic:
                left, right = self.hold(left), self.hold(right)
                self.check(tree.Operation((BOOL,), f"overflows_{name}", [left, right]), failures.overflowed)
        elif name in ("floordiv", "mod"):
            left, right = self.hold(left), self.hold(right)
            self.check(
                self.negate(self.truth(right)),
                failures.floor_divided_by_zero if name == "floordiv" else failures.modulo_zero,
            )
            if name == "floordiv" and known in (None, -1) and not self.inference.is_basic:
                self.check(tree.Operation((BOOL,), "overflows_floordiv", [left, right]), failures.overflowed)
        elif name in ("lshift", "rshift"):
            left, right = self.hold(left), self.hold(right)
            self.check(self.operate("lt", [right, self.constant(0)]), failures.negative_shift)
            if name == "lshift" and not self.inference.is_basic:
                self.check(tree.Operation((BOOL,), "overflows_lshift", [left, right]), failures.overflowed)
        return tree.Operation((INT,), name, [left, right])


@cache
def _shared(name: str, count: int) -> core.Definition:
    """A function that only does this operation, so that its switch on types is written once for all who need it."""
    at = Location(f"<{name}>", 1)
    parameters = [core.Parameter(each, core.Variable(each), core.Passing.POSITIONAL) for each in "ab"[:count]]
    operands: list[core.Expr] = [core.Name(parameter.variable, at=at) for parameter in parameters]
    result = core.Not(core.Not(operands[0], at=at), at=at) if name == "truth" else core.Operator(name, operands, at=at)
    return core.Definition(name, at, parameters, [core.Return(result, at=at)], is_library=True)


def _takes_plainly(first: Atom, second: Atom) -> bool:
    """Whether the operators that `first` has as a number or a string accept `second`."""
    one, other = python_class(first), python_class(second)
    pairs = ((int, int), (float, int), (float, float), (str, str))
    return any(issubclass(one, left) and issubclass(other, right) for left, right in pairs)


def _has_foreign_equality(atom: Atom) -> bool:
    if not isinstance(atom, Static) or isinstance(atom.value, type) or inspect.isroutine(atom.value):
        return False
    return any("__eq__" in vars(base) for base in type(atom.value).__mro__[:-1])


def _compare(name: str, left: Value, right: Value) -> Value:
    return tree.Operation((BOOL,), name, [left, right])


def is_boolean(value: Value) -> bool:
    return value.type in ((BOOL,), (TRUE,), (FALSE,))
