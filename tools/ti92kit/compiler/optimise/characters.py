"""Keep a string of at most one character as its code, with 0 for the empty one. Only native code gains.

c = text[i]                    c = code_at(text, i)
if c in "abcx":         =>     if 97 <= c <= 99 or c == 120:
    out += c                       out += character(c)
"""

from collections import defaultdict
from functools import reduce
from itertools import groupby

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Relation, TextOp
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import edit_blocks, expressions, map_operands
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.flows import first_values
from ti92kit.compiler.optimise.holders import held_type, retype
from ti92kit.compiler.optimise.string_places import Place, Slot, StringPlaces, as_number

_SHORT, _EMPTY = ir.StrType(1), ir.Str(b"")
_CODE, _CODE_OR_NONE = ir.IntType(1, 255), ir.IntType(0, 255)
_MOST_RUNS = 5  # of neighbouring codes, beyond which a search is better than comparisons
_FEWEST_GUARDED = 3
_FEWEST_MASKED, _MASK_BITS = 3, 31


def encode_characters(context: Context) -> None:
    for function in context.program.functions:
        edit_blocks(function.body, _separate_results)
    encoder = _Encoder(context)
    encoder.choose()
    encoder.places.rewrite(encoder.operand)


def _separate_results(stmt: ir.Stmt) -> ir.Block | None:
    """Let each short string arrive in a local that is sure to be held as its sender holds it."""
    if not isinstance(stmt, ir.Call | ir.Primitive):
        return None
    block: ir.Block = [stmt]
    for place, local in enumerate(stmt.results):
        kind = stmt.function.results[place] if isinstance(stmt, ir.Call) else local.type
        if _SHORT in (kind, local.type):
            stmt.results[place] = arrival = ir.Local(local.name, kind)
            block.append(ir.Assign(local, arrival, location=stmt.location))
    return block


class _Encoder:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.places = StringPlaces(context)
        self.codes: dict[Place, ir.IntType] = {}

    def choose(self) -> None:
        longest: dict[Place, int] = defaultdict(int)  # that is ever read from each slot
        for expr in (expr for _, stmt in self.context.everything() for expr in expressions(stmt)):
            if isinstance(slot := self.places.read_by(expr), Slot) and isinstance(kind := type_of(expr), ir.StrType):
                longest[slot] = max(longest[slot], kind.capacity)
        readers: dict[Place | ir.Expr, list[Place]] = defaultdict(list)
        for place, sources in self.places.flows().items():
            is_short = longest[place] == 1 if isinstance(place, Slot) else held_type(place) == _SHORT
            if is_short and place not in self.places.fixed:
                self.codes[place] = _CODE
                for source in sources:
                    readers[source].append(place)
        doubtful = [source for source in readers if source not in self.codes and not _is_one_character(source)]
        for source in doubtful:
            for place in readers.pop(source, ()):
                self.codes[place] = _CODE_OR_NONE
                doubtful.append(place)
        for place, code in self.codes.items():
            if not isinstance(place, Slot):
                has_blanks = not all(first_values([place]))
                retype(place, _CODE_OR_NONE if has_blanks else code, _initial_code)

    def operand(self, receiver: Place | None, expr: ir.Expr) -> ir.Expr:
        new = self._expression(expr)
        return _code(new) or _first_code(new) if receiver in self.codes else new

    def _expression(self, expr: ir.Expr) -> ir.Expr:
        new = map_operands(expr, self._expression)
        if place := self.places.read_by(expr):
            if not (code := self.codes.get(place)):
                return new
            new = as_number(new, code)
            character = ir.Text(TextOp.CHARACTER, (new,))
            return character if code.low else ir.Select(_is_some(new), character, _EMPTY)
        return _on_codes(new) or (new if new is expr else simplify(new))


def _initial_code(value: ir.Value) -> int:
    assert isinstance(value, bytes)
    return value[0] if value else 0


def _is_one_character(source: Place | ir.Expr) -> bool:
    return isinstance(source, ir.Expr) and _code(source) not in (None, build.ZERO)


def _is_some(number: ir.Expr) -> ir.Expr:
    return build.compare(Relation.NE, number, build.ZERO)


def _code(text: ir.Expr) -> ir.Expr | None:
    """The code of a string whose form shows that it has at most one character."""
    match text:
        case ir.Str(value) if len(value) <= 1:
            return ir.Int(_initial_code(value))
        case ir.Text(TextOp.CHARACTER) | ir.Text(TextOp.SUBSTRING, (_, _, ir.Int(1))):
            return _on_codes(code := build.text(TextOp.CODE_AT, text, build.ZERO)) or code
        case ir.Select(test, ir.Text(TextOp.CHARACTER, (code,)), ir.Str(b"")) if test == _is_some(code):
            return code
        case ir.Select(test, if_true, if_false) if (first := _code(if_true)) and (second := _code(if_false)):
            return build.select(test, first, second)
    return None


def _first_code(text: ir.Expr) -> ir.Expr:
    is_some = _is_some(build.text(TextOp.LENGTH, text))
    return build.select(is_some, build.text(TextOp.CODE_AT, text, build.ZERO), build.ZERO)


def _on_codes(expr: ir.Expr) -> ir.Expr | None:
    match expr:
        case ir.Compare(relation, left, right) if (first := _code(left)) and (second := _code(right)):
            return build.compare(relation, first, second)
        case ir.Compare(Relation.GE | Relation.LT, ir.Text(TextOp.FIND, (ir.Str(allowed), part)), ir.Int(0)):
            found = (code := _code(part)) and _is_among(code, {0, *allowed})
            return found and (found if expr.relation is Relation.GE else build.negate(found))
        case ir.Text(TextOp.LENGTH, (text,)) if code := _code(text):
            return build.select(_is_some(code), build.ONE, build.ZERO)
        case ir.Text(TextOp.CODE_AT, (text, _)) if code := _code(text):
            return build.within(code, _CODE)
    return None


def _is_among(code: ir.Expr, allowed: set[int]) -> ir.Expr | None:
    """Text is mostly small letters, so those are told first. A class that goes on past ASCII is searched there."""
    plain, rare = sorted(number for number in allowed if number < 128), sorted(allowed - set(range(128)))
    tests = []
    for _, run in groupby(enumerate(plain), key=lambda pair: pair[1] - pair[0]):
        first, *others = (ir.Int(number) for _, number in run)
        if others:
            ends = build.compare(Relation.GE, code, first), build.compare(Relation.LE, code, others[-1])
            tests.append(build.both(*ends))
        else:
            tests.append(build.compare(Relation.EQ, code, first))
    signs = [number for number in plain if number]
    if len(tests) > _FEWEST_MASKED + (0 in plain) and signs[-1] - signs[0] < _MASK_BITS:
        tests = [*tests[: 0 in plain], _is_in_mask(code, signs)]
    if len(tests) > _MOST_RUNS + 1:
        return None
    found = reduce(build.either, reversed(tests))
    if len(tests) > _FEWEST_GUARDED and plain[-1] < ord("a"):
        found = build.both(build.compare(Relation.LE, code, ir.Int(plain[-1])), found)
    if rare:
        place = ir.Text(TextOp.FIND, (ir.Str(bytes(rare)), ir.Text(TextOp.CHARACTER, (code,))))
        search = build.compare(Relation.GE, place, build.ZERO)
        found = build.either(found, build.both(build.compare(Relation.GE, code, ir.Int(rare[0])), search))
    return found


def _is_in_mask(code: ir.Expr, allowed: list[int]) -> ir.Expr:
    """One bit for each code from the first to the last."""
    first, span = allowed[0], ir.IntType(0, allowed[-1] - allowed[0])
    place = build.subtract(code, ir.Int(first))
    is_near = build.both(
        build.compare(Relation.GE, place, build.ZERO), build.compare(Relation.LE, place, ir.Int(span.high))
    )
    mask = ir.Int(sum(1 << number - first for number in allowed))
    return build.both(
        is_near,
        _is_some(build.binary(ir.Op.AND, build.binary(ir.Op.SHIFT_RIGHT, mask, build.within(place, span)), build.ONE)),
    )
