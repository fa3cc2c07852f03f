"""Calls that the build carries out in part or whole, from arguments that it knows: `re.search("a+", text)`."""

import collections
import operator
import os
import random
import re
import sys
from types import FunctionType
from typing import Any, Final

from ti92 import _console
from ti92.errors import Ti92Error
from ti92kit.compiler.source import world
from ti92kit.compiler.stdlib.modules import os as our_os
from ti92kit.compiler.stdlib.modules import random as our_random
from ti92kit.compiler.stdlib.modules import re as our_re
from ti92kit.compiler.stdlib.modules.doctest import TestResults
from ti92kit.compiler.stdlib.pattern_steps import Steps
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.calls import Arguments, Named
from ti92kit.compiler.types.flow import Unsupported
from ti92kit.compiler.types.model import INT, Static
from ti92kit.compiler.types.supplied.base import Supplier, is_supplied, supplies
from ti92kit.compiler.types.tree import Value

_MAKERS: Final = (operator.attrgetter, operator.methodcaller, collections.namedtuple)
_LARGEST_INT: Final = 2**31 - 1


def is_prepared(function: object) -> bool:
    """Whether the compiler itself deals with a call of this, where the library may have nothing for it."""
    return is_supplied(function) or _is_testmod(function) or any(function is f for f in (*_MAKERS, *our_re.FUNCTIONS))


def _is_testmod(function: object) -> bool:
    """Without importing `doctest`, which is slow."""
    return isinstance(function, FunctionType) and (function.__module__, function.__name__) == ("doctest", "testmod")


class PreparedCalls(Supplier):
    @supplies(os.system, world.system)
    def _system(self, command: Value) -> Value:
        if not isinstance(command, tree.Constant):
            return self.invoke(our_os.system, command)
        if command.value == "":  # which turns on a Windows terminal's escape sequences
            return self.constant(0)
        if command.value not in world.CLEARING_COMMANDS:
            hint = 'only "cls" and "clear" have a meaning there; remove this line'
            raise Unsupported(f"the calculator cannot run the command {command.value!r}", hint)
        self.invoke(_console.clear_console)
        return self.constant(0)

    @supplies(world.set_recursion_limit)
    def _set_recursion_limit(self, limit: Value) -> Value:
        return self.invoke(sys.setrecursionlimit, limit)

    @supplies(random.randint)
    def _shared_randint(self, low: Value, high: Value) -> Value | None:
        return self._randint(self.constant(None), low, high)

    @supplies(our_random.Random.randint)
    def _randint(self, source: Value, low: Value, high: Value) -> Value | None:
        start, end = (
            each.value if isinstance(each, tree.Constant) and each.type == (INT,) else 0 for each in (low, high)
        )
        is_wide = end - min(start, 0) >= _LARGEST_INT and not self.inference.is_basic
        if is_wide and high.type == (INT,):
            return self.invoke(our_random.wide_randint, low, high, source)
        return None

    def special(self, function: object, args: Arguments, keywords: Named) -> Value | None:
        if _is_testmod(function):
            return self._examples(args, keywords)
        if any(function is maker for maker in _MAKERS):
            return self._made_now(function, self.fixed(args), keywords)
        if isinstance(function, FunctionType) and function in our_re.FUNCTIONS and args:
            return self._with_pattern(function, self.fixed(args), dict(keywords))
        return super().special(function, args, keywords)

    def _made_now(self, function: Any, args: list[Value], keywords: Named) -> Value:
        given = [self.literal(arg) for arg in args]
        named = {name: self.literal(value) for name, value in keywords.items()}
        if function is collections.namedtuple:
            named["module"] = "__main__"
        key = function, self.at, repr((given, named))
        if key not in self.inference.tokens:
            try:
                self.inference.tokens[key] = function(*given, **named)
            except (TypeError, ValueError, re.error) as error:
                raise Unsupported(f"this call fails: {error}", "mend its arguments") from None
        return self.constant(self.inference.tokens[key])

    def _with_pattern(self, function: FunctionType, args: list[Value], keywords: dict[str, Value]) -> Value:
        pattern, *rest = args
        flags = [*rest[our_re.FUNCTIONS[function] :], *filter(None, [keywords.pop("flags", None)])]
        if any(atom.cls is not our_re.Pattern for atom in pattern.type):
            pattern = self._made_now(re.compile, [pattern, *flags], {})
            if isinstance(pattern.type[0], Static):
                try:
                    Steps(self.literal(pattern))
                except TypeError as error:
                    raise Unsupported(f"{error} cannot be compiled", "write the pattern another way") from None
        elif flags:
            self.check(self.truth(flags[0]), our_re.flags_came_late)
        if function is re.compile:
            return pattern
        return self.call_method(pattern, function.__name__, rest[: our_re.FUNCTIONS[function]], keywords)

    def _examples(self, args: Arguments, keywords: Named) -> Value:
        from ti92kit.compiler.source.examples import OPTIONS

        if args or not keywords.keys() <= OPTIONS:
            raise Unsupported("`doctest.testmod` cannot be compiled with these arguments", "call it without them")
        options = {name: self.literal(value) for name, value in keywords.items()}
        reports = self.instance.sites
        if self.node not in reports:
            try:
                reports[self.node] = self.inference.catalogue.loaded.report_of_examples(self.inference.target, options)
            except Ti92Error as error:
                reports[self.node] = str(error)
        if isinstance(reports[self.node], str):
            hint = "check them with `python -m doctest`, and call it before all else or not at all"
            raise Unsupported(f"`doctest.testmod` runs when the program is built, and {reports[self.node]}", hint)
        text, attempted = reports[self.node]
        self.effect("print", self.constant(text))
        return self.invoke(TestResults, self.constant(0), self.constant(attempted))
