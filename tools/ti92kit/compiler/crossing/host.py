"""Call a `@native` function from a test: the code that TI-BASIC would run for the call, run under CPython."""

import copy
import enum
from collections import deque
from collections.abc import Sequence
from types import FunctionType, SimpleNamespace
from typing import Any, NoReturn

from ti92.errors import Ti92Error
from ti92kit.compiler.crossing.marshal import Marshal
from ti92kit.compiler.crossing.survey import Survey
from ti92kit.compiler.stdlib import wire
from ti92kit.compiler.types import tree


class HostCall(Marshal):
    """`sent` is the wire on the way in. Each call has its own copy of the program's data, as the build left it.

    Each import of a module has its own classes, so the test's are known by their names.
    """

    def __init__(self, survey: Survey, arguments: Sequence[object]) -> None:
        self.sent: list[int | str] = []
        self._received: deque[int | str] = deque()
        self._tests_classes: dict[str, type] = {}
        self._copies: dict[int, Any] = {id(picture): picture for picture in survey.inference.constants.pictures}
        self._homes: dict[tree.Slot, SimpleNamespace] = {}
        super().__init__(survey, survey.inference.catalogue, is_routine=False)
        self._names |= {
            "begin_sending": self.sent.clear, "send_int": self._send_int, "send_piece": self.sent.append,
            "receive_int": self._received.popleft, "receive_piece": self._received.popleft,
            "isinstance": self._is_instance, "blank": self._blank, "cannot_cross": self._refuse,
            "number_among_few": self._number_among_few, "set_field": object.__setattr__,
            "key_changes": lambda _: 0, "set_key_changes": lambda *_: None,
        }  # fmt: skip
        for name in ("send_text", "receive_text", "send_float", "receive_float"):
            self._names[name] = FunctionType(getattr(wire, name).__code__, self._names)
        self._function = survey.function.__name__
        wanted = [each.name for each in survey.instance.definition.parameters]
        if len(arguments) != len(wanted):
            raise Ti92Error(f"{self._function}({', '.join(wanted)}) was given {len(arguments)} arguments")
        self._define(self._parameters(), self._sending())(*arguments)

    def result(self, received: Sequence[int | str]) -> Any:
        """From the wire on the way out. The objects among the arguments are updated in place."""
        self._received.extend(received)
        return self._define([], self._receiving())()

    def _home(self, slot: tree.Slot) -> str:
        if slot not in self._homes:
            self._homes[slot] = SimpleNamespace()
            for value in slot.initial:
                setattr(self._homes[slot], slot.name, copy.deepcopy(value, self._copies))
        return self._name(self._homes[slot])

    def _constant(self, value: Any) -> str:
        return self._name(copy.deepcopy(value, self._copies))

    def _define(self, parameters: list[str], lines: list[str], name: str = "cross") -> Any:
        made: dict[str, Any] = {}
        exec(self._source(parameters, lines, name), self._names, made)
        return made[name]

    def _assignment(self, owner: str, name: str, value: str) -> str:
        return f"set_field({owner}, {name!r}, {value})"

    def _choices(self, cls: Any) -> str:
        return super()._choices(self._tests_classes.get(cls.__name__, cls))

    def _is_instance(self, value: object, cls: type) -> bool:
        if not self._survey.inference.classes.is_compiled(cls):
            return isinstance(value, cls)
        namesake = next((base for base in type(value).__mro__ if base.__name__ == cls.__name__), None)
        if namesake:
            self._tests_classes[cls.__name__] = namesake
        return namesake is not None

    def _blank(self, cls: Any) -> Any:
        cls = self._tests_classes.get(cls.__name__, cls)
        return (BaseException if issubclass(cls, BaseException) else object).__new__(cls)

    def _number_among_few(self, value: Any, shelf: list[Any]) -> int:
        if isinstance(value, enum.Enum):
            return [member.name for member in shelf].index(value.name)
        return wire.number_among_few(value, shelf)

    def _send_int(self, number: int) -> None:
        self.sent.append(int(number))

    def _refuse(self) -> NoReturn:
        raise Ti92Error(f"{self._function} was built for the types that the program gives it, and this call has others")
