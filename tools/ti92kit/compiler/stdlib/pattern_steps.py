"""Turns a regular expression into steps for `modules/re.py` to run. This file runs at build time only.

Each step is three ints: what to do, and two operands. A jump's operand is the position of a step's first int.
"""

import importlib
import re
from typing import Any, Final

from ti92kit.compiler.stdlib import characters

TAKE: Final = 0  # a character that is, or with a second operand of 1 is not, in the set of this number
FORK: Final = 1  # go to the first operand, and if that fails to the second
JUMP: Final = 2
MARK: Final = 3  # note the position in this slot
IF_STUCK: Final = 4  # jump to the second operand if the position is still the slot's
EDGE: Final = 5  # the position is a kind of edge; see `EDGES`
LOOK: Final = 6  # the steps after the next match, from so far back; with a second operand of 1, they do not
AGAIN: Final = 7  # the text of this group
DONE: Final = 8

EDGES: Final = ("BEGINNING_STRING", "END_STRING", "END", "BEGINNING_LINE", "END_LINE", "BOUNDARY", "NON_BOUNDARY")
_MOST_STEPS: Final = 1000
_RARE_SIGN: Final = "∩"  # a set is listed from the side that lacks this, which leaves such signs free to be borrowed

_parser: Any = importlib.import_module("re._parser")
_compiler: Any = importlib.import_module("re._compiler")


class Steps:
    """Raises TypeError for what the calculator cannot match."""

    def __init__(self, pattern: re.Pattern[Any]) -> None:
        if not isinstance(pattern.pattern, str):
            raise TypeError("a pattern of bytes")
        self.code: list[int] = []
        self.sets: list[str] = []
        self.slots = 2 * pattern.groups + 2
        self._characters = dict.fromkeys([*characters.BY_CODE[1:], *pattern.pattern])
        self._tree = _parser.parse(pattern.pattern, pattern.flags)
        self._sequence(self._tree, pattern.flags)
        self._add(DONE)

    def _add(self, step: int, first: int = 0, second: int = 0) -> int:
        if len(self.code) > 3 * _MOST_STEPS:
            raise TypeError("a pattern this large")
        self.code += [step, first, second]
        return len(self.code) - 3

    def _sequence(self, parts: Any, flags: int) -> None:
        for kind, operand in parts:
            match kind.name:
                case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN":
                    self._add(TAKE, *self._set((kind, operand), flags))
                case "SUBPATTERN":
                    group, added, removed, inner = operand
                    self.code += [MARK, 2 * group, 0] if group else []
                    self._sequence(inner, (flags | added) & ~removed)
                    self.code += [MARK, 2 * group + 1, 0] if group else []
                case "BRANCH":
                    self._branch(operand[1], flags)
                case "MAX_REPEAT" | "MIN_REPEAT":
                    self._repeat(*operand, flags=flags, is_greedy=kind.name == "MAX_REPEAT")
                case "AT":
                    name = operand.name.removeprefix("AT_")
                    if name in ("BEGINNING", "END") and flags & re.MULTILINE:
                        name += "_LINE"
                    word = self._set(_parser.parse(r"\w")[0], flags)[0] if "BOUNDARY" in name else 0
                    self._add(EDGE, EDGES.index("BEGINNING_STRING" if name == "BEGINNING" else name), word)
                case "ASSERT" | "ASSERT_NOT":
                    direction, inner = operand
                    self._add(LOOK, inner.getwidth()[0] if direction < 0 else 0, int(kind.name == "ASSERT_NOT"))
                    onward = self._add(JUMP)
                    self._sequence(inner, flags)
                    self.code[onward + 1] = self._add(DONE) + 3
                case "GROUPREF" if not flags & re.IGNORECASE:
                    self._add(AGAIN, 2 * operand)
                case name:
                    raise TypeError(f"a pattern with {name.lower().replace('_', ' ')}")

    def _set(self, part: Any, flags: int) -> tuple[int, int]:
        state = _parser.State()
        state.flags = flags
        matches = _compiler.compile(_parser.SubPattern(state, [part]), flags).match
        is_negated = bool(matches(_RARE_SIGN))
        members = "".join(sign for sign in self._characters if bool(matches(sign)) != is_negated)
        if members not in self.sets:
            self.sets.append(members)
        return self.sets.index(members), int(is_negated)

    def _branch(self, choices: list[Any], flags: int) -> None:
        ends = []
        for choice in choices[:-1]:
            fork = self._add(FORK, len(self.code) + 3)
            self._sequence(choice, flags)
            ends.append(self._add(JUMP))
            self.code[fork + 2] = len(self.code)
        self._sequence(choices[-1], flags)
        for end in ends:
            self.code[end + 1] = len(self.code)

    def _repeat(self, least: int, most: int, inner: Any, *, flags: int, is_greedy: bool) -> None:
        for _ in range(least):
            self._sequence(inner, flags)
        is_endless, may_be_empty = most == _parser.MAXREPEAT, inner.getwidth()[0] == 0
        slot, ways_out = self.slots, []
        self.slots += may_be_empty
        for _ in range(1 if is_endless else most - least):
            fork = self._add(FORK, len(self.code) + 3, len(self.code) + 3)
            ways_out.append(fork + 1 + is_greedy)
            self.code += [MARK, slot, 0] * may_be_empty
            self._sequence(inner, flags)
            ways_out += [self._add(IF_STUCK, slot) + 2] if may_be_empty else []
            self.code += [JUMP, fork, 0] * is_endless
        for way_out in ways_out:
            self.code[way_out] = len(self.code)
