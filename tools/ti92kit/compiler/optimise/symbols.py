"""Keep a string that is always one of the program's literals as its number among them. Only native code gains.

way = "north" if up else "south"            way = 0 if up else 1
if way == "south":                  =>      if way == 1:
    print(way)                                  print(texts[way])

The numbers are in the order of the strings. What is worked out from one, such as its hash, can then be tabulated.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import estimate_frequencies
from ti92kit.compiler.graphs import connected_components
from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import edit_blocks, map_operands, operands
from ti92kit.compiler.optimise.algebra import simplify
from ti92kit.compiler.optimise.holders import retype
from ti92kit.compiler.optimise.string_places import Place, Slot, StringPlaces, as_number

_COMPARISON_WORTH: Final = 6  # in reads of the table


class _Alphabet:
    """The literals of places that are copied to each other, or compared."""

    def __init__(self, texts: set[bytes]) -> None:
        self.numbers = {text: number for number, text in enumerate(sorted(texts))}
        self.type = ir.IntType(0, len(texts) - 1)
        self.table = ir.Table("texts", len(texts))
        self.table.columns.append(ir.Column(self.table, "item", ir.StrType(max(map(len, texts))), [*self.numbers]))

    def first_value(self, value: ir.Value) -> int:
        assert isinstance(value, bytes)
        return self.numbers.get(value, 0)

    def text(self, number: ir.Expr) -> ir.Expr:
        return ir.Load(build.advance(ir.Row(self.table, 0), number), self.table.columns[0])


def encode_symbols(context: Context) -> None:
    symbols = _Symbols(context)
    if not symbols.choose():
        return
    for place, alphabet in symbols.alphabets.items():
        if not isinstance(place, Slot):
            retype(place, alphabet.type, alphabet.first_value)
    context.program.tables += (alphabet.table for alphabet in dict.fromkeys(symbols.alphabets.values()))
    symbols.places.rewrite(symbols.operand)
    for function in context.program.functions:
        edit_blocks(function.body, symbols.decode_results)
    context.survey()


class _Symbols:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.places = StringPlaces(context)
        self.flows = self.places.flows()
        self.alphabets: dict[Place, _Alphabet] = {}
        readers: dict[Place | ir.Expr, list[Place]] = defaultdict(list)
        for place, sources in self.flows.items():
            for source in sources:
                readers[source].append(place)
        unknown = [*self.places.fixed, *(each for each in readers if not (each in self.flows or type(each) is ir.Str))]
        for source in unknown:
            self.flows.pop(source, None)  # type: ignore[arg-type]
            unknown += readers.pop(source, ())

    def choose(self) -> bool:
        """Encode each group of places whose comparisons outweigh its other uses."""
        if not self.flows:
            return False
        worth: Counter[Place | ir.Expr] = Counter()
        related: dict[Place | ir.Expr, list[Place | ir.Expr]] = {place: [*own] for place, own in self.flows.items()}
        runs = estimate_frequencies(self.context.program)
        for _, stmt in self.context.everything():
            for receiver, value in self.places.received(stmt):
                for (first, *others), gain in self._uses(value, receiver in self.flows):
                    worth[first] += gain * runs.get(stmt, 0)  # type: ignore[assignment]
                    related[first] += others
        for group in connected_components(related):
            texts = {source.value for place in group for source in related[place] if isinstance(source, ir.Str)}
            if texts and sum(worth[place] for place in group) > 0:
                self.alphabets.update(dict.fromkeys(group, _Alphabet(texts)))  # type: ignore[arg-type]
        return bool(self.alphabets)

    def _compared(self, expr: ir.Expr) -> list[Place | ir.Expr]:
        """The places and then the literals that a comparison is between, if there is nothing else."""
        if not isinstance(expr, ir.Compare):
            return []
        sides = [*self.places.sources(expr.left), *self.places.sources(expr.right)]
        places, literals = ([side for side in sides if (type(side) is ir.Str) == way] for way in (False, True))
        return places + literals if places and all(place in self.flows for place in places) else []

    def _uses(self, expr: ir.Expr, stays_number: bool = False) -> Iterator[tuple[list[Place | ir.Expr], int]]:
        """The places of each use, and what it gains if they hold numbers."""
        if (place := self.places.read_by(expr)) in self.flows and place and not stays_number:
            yield [place], -1
        if compared := self._compared(expr):
            yield compared, _COMPARISON_WORTH
        for part in operands(expr):
            is_alternative = isinstance(expr, ir.Select) and part is not expr.condition
            yield from self._uses(part, bool(compared) or (stays_number and is_alternative))

    def operand(self, receiver: Place | None, expr: ir.Expr) -> ir.Expr:
        alphabet = receiver and self.alphabets.get(receiver)
        return self._number(expr, alphabet) if alphabet else self._expression(expr)

    def _number(self, text: ir.Expr, alphabet: _Alphabet) -> ir.Expr:
        if isinstance(text, ir.Select):
            sides = (self._number(side, alphabet) for side in (text.if_true, text.if_false))
            return build.select(self._expression(text.condition), *sides)
        if isinstance(text, ir.Str):
            return ir.Int(alphabet.numbers[text.value])
        return as_number(map_operands(text, self._expression), alphabet.type)

    def _expression(self, expr: ir.Expr) -> ir.Expr:
        if (place := self.places.read_by(expr)) and (alphabet := self.alphabets.get(place)):
            return alphabet.text(self._number(expr, alphabet))
        if (compared := self._compared(expr)) and (alphabet := self.alphabets.get(compared[0])):  # type: ignore[arg-type]
            assert isinstance(expr, ir.Compare)
            return build.compare(expr.relation, self._number(expr.left, alphabet), self._number(expr.right, alphabet))
        new = map_operands(expr, self._expression)
        return new if new is expr else simplify(new)

    def decode_results(self, stmt: ir.Stmt) -> ir.Block | None:
        """For a local that takes other strings too."""
        if not isinstance(stmt, ir.Call):
            return None
        block: ir.Block = [stmt]
        for position, local in enumerate(stmt.results):
            if (alphabet := self.alphabets.get((stmt.function, position))) and local not in self.alphabets:
                stmt.results[position] = number = ir.Local(local.name, alphabet.type)
                block.append(ir.Assign(local, alphabet.text(number), location=stmt.location))
        return block
