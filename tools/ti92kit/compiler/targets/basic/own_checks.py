"""Leave an index to the calculator's own check, where the next thing done is to read that element.

If i≤0 or i>dim(xs)                   7→p
  fail(7)                    =>       total+xs[i]→total
total+xs[i]→total                     ...and after such an error: fail(p)

Where the element is stored, or is read only later, the check becomes a statement that reads it and no more. No pass
may delay or drop a read afterwards. One variable serves two kinds of failure, by its sign.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from copy import copy
from itertools import islice

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.frequency import estimate_frequencies
from ti92kit.compiler.analysis.measure import CONSTANTS, Place, reads, size
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import same_statement
from ti92kit.compiler.ir.nodes import Relation
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import blocks, expressions, falls_through, operands, replace_operands, rewrite, statements
from ti92kit.compiler.optimise.temporaries import fold_temporaries
from ti92kit.compiler.targets.basic.expressions import ExpressionWriter
from ti92kit.compiler.targets.basic.failures import Handler
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.listing import Marks
from ti92kit.compiler.targets.basic.nodes import Apply, Builtin, Rows, Sequence, Updated, index_of, length_of

_BAD_INDEX = [230, 260]  # Dimension, which is documented, and Domain, which an index below 1 may give
_FEWEST = 4  # checks that pay for the handler's bytes
_BUSY = 16  # runs of a check whose time counts as much as one more check
_FARTHEST = 6  # statements between a check and its read
_DEAR = 8  # the size of a single comparison that costs more than a read
_STORES = (ir.Assign, ir.Store, heap.SetField, heap.SetItem, heap.Append)


def leave_indexes_to_calculator(context: Context, is_plus: bool, thrifty: bool) -> list[Handler]:
    marker = _Marker(context, ExpressionWriter(Marks(), is_plus, favour_text=True))
    functions = context.program.functions
    runs = {} if thrifty else estimate_frequencies(context.program)
    counts: Counter[Hashable] = Counter()
    examples: dict[Hashable, ir.Stmt] = {}
    for function in functions:
        for block, position in _checks(function.body):
            if marker.covering(block, position) or marker.probe(block, position):
                failure = blocks(block[position])[0][0]
                counts[_kind(failure)] += 1 + int(min(runs.get(block[position], 0) / _BUSY, _FEWEST))
                examples[_kind(failure)] = failure
    kinds = [kind for kind, count in counts.most_common(2) if count >= _FEWEST]
    if not kinds:
        return []
    for function in functions:
        for block, position in reversed(list(_checks(function.body))):
            failure = blocks(block[position])[0][0]
            if _kind(failure) not in kinds:
                continue
            covering = marker.covering(block, position)
            context.anchored.update(covering[-1:])
            for stmt in covering:
                _unwrap(stmt, block[position])
            if not covering:
                if not (probe := marker.probe(block, position)):
                    continue
                block.insert(position + 1, ir.Primitive("probe", [probe], [], location=block[position].location))
            marker.mark(block, position, is_negative=_kind(failure) != kinds[0])
    for function in functions:  # callees first
        if any(stmt in marker.replaced for stmt in statements(function.body)):
            fold_temporaries(function, context)  # an index was stored so that it could be checked
        marker.drop_repeats(function.body, None)
        if function in context.recursive or any(map(marker.may_mark, statements(function.body))):
            marker.markers.add(function)
    context.program.globals.append(marker.place)
    context.pinned.add(marker.place)
    return [Handler(_BAD_INDEX, marker.report([examples[kind] for kind in kinds]))]


def _checks(block: ir.Block) -> Iterator[tuple[ir.Block, int]]:
    for position, stmt in enumerate(block):
        match stmt:
            case ir.If(_, [ir.Call() | ir.Primitive() as failure], []) if not falls_through([failure]):
                if all(isinstance(arg, CONSTANTS) for arg in operands(failure)[_has_line(failure) :]):
                    yield block, position
        for inner in blocks(stmt):
            yield from _checks(inner)


def _has_line(failure: ir.Stmt) -> bool:
    """Whether its first argument is a number that is not negative."""
    return any(isinstance(kind := type_of(arg), ir.IntType) and kind.low >= 0 for arg in operands(failure)[:1])


def _kind(failure: ir.Stmt) -> Hashable:
    return getattr(failure, "function", None), *operands(failure)[_has_line(failure) :]


def _causes(test: ir.Expr) -> Iterator[Linear | None]:
    """The test holds only if one of these sums is not negative. None stands for any other cause."""
    if isinstance(test, ir.Or):
        yield from (*_causes(test.left), *_causes(test.right))
    elif isinstance(test, ir.Not) and isinstance(test.value, ir.And):
        yield from (*_causes(build.negate(test.value.left)), *_causes(build.negate(test.value.right)))
    elif (
        not isinstance(test, ir.Compare)
        or not isinstance(type_of(test.right), ir.IntType)
        or test.relation in (Relation.EQ, Relation.NE)
    ):
        yield None
    else:
        sides = linear(test.left), linear(test.right)
        large, small = sides if test.relation in (Relation.GT, Relation.GE) else sides[::-1]
        yield large.plus(small, -1).plus(Linear({}, -(test.relation in (Relation.LT, Relation.GT))))


def _errors(index: ir.Expr, length: ir.Expr) -> tuple[Linear, Linear]:
    return Linear({}).plus(linear(index), -1), linear(index).plus(linear(length), -1).plus(Linear({}, -1))


def _errors_from_end(index: Linear, length: ir.Expr) -> Iterator[Linear]:
    """Of an index that may count from the end, once `_unwrap` has been applied to it."""
    match list(index.terms.items()), index.constant:
        case [(ir.Binary(ir.Op.INDEX, given, size), 1)], 1 if linear(size) == linear(length):
            yield Linear({}, -1).plus(linear(given), -1).plus(linear(size), -1)
            yield linear(given).plus(linear(size), -1)


def _unwrap(stmt: ir.Stmt, check: ir.Stmt) -> None:
    """`mod` would bring the bad index that the check is for into the list."""
    causes = list(_causes(operands(check)[0]))

    def change(expr: ir.Expr) -> ir.Expr:
        if isinstance(expr, ir.Binary) and any(e in causes for e in _errors_from_end(Linear({expr: 1}, 1), expr.right)):
            return ir.Select(
                ir.Compare(Relation.LT, expr.left, build.ZERO), build.add(expr.left, expr.right), expr.left
            )
        return expr

    replace_operands(stmt, lambda expr: rewrite(expr, change))


def _stored(stmt: ir.Stmt) -> list[ir.Expr]:
    """The element that the statement stores in, as a read."""
    match stmt:
        case ir.Store(ref, column):
            return [ir.Load(ref, column)]
        case heap.SetItem(vector, index):
            return [heap.Item(vector, index, ir.INT)]
        case ir.Assign(_, Updated(items, index)):
            return [Builtin("[]", (items, index))]
    return []


def _surely_evaluated(expr: ir.Expr) -> Iterator[ir.Expr]:
    yield expr
    if not isinstance(expr, Sequence):
        for part in operands(expr)[:1] if isinstance(expr, ir.Select | ir.And | ir.Or) else operands(expr):
            yield from _surely_evaluated(part)


class _Marker:
    def __init__(self, context: Context, writer: ExpressionWriter) -> None:
        self.context = context
        self.writer = writer
        self.place = ir.Global("place", ir.INT, 0)
        self.replaced: dict[ir.Stmt, ir.Stmt] = {}  # the failure that each mark stands for
        self.markers: set[ir.Function] = set()

    def element(self, expr: ir.Expr) -> tuple[ir.Expr, ir.Expr] | None:
        """The index and the length of the list, if this reads an element."""
        match expr:
            case ir.Load(ref, column) if not isinstance(ref, Rows) and column.table.rows <= self.writer.longest:
                return index_of(ref), ir.Int(column.table.rows)
            case heap.Item(vector, index):
                return index, heap.Length(vector)
            case Builtin("[]", (items, index)):
                return index, length_of(items)
        return None

    def errors(self, stmt: ir.Stmt, held: dict[ir.Expr, Linear]) -> Iterator[Linear]:
        """Sums that stop the statement with an error unless they are negative. Some variables' values are `held`."""
        for whole in (index_of(part) if isinstance(part, ir.Row | ir.Advance) else part for part in operands(stmt)):
            for expr in _surely_evaluated(whole):
                # The writer may cancel terms.
                if (found := self.element(expr)) and (
                    isinstance(whole, Updated | Rows) or self.writer.text(expr) in self.writer.text(whole)
                ):
                    yield from _errors(*found)
                    index = linear(found[0])
                    for term in index.terms.keys() & held.keys():
                        index = index.plus(held[term].plus(Linear({term: 1}), -1), index.terms[term])
                    yield from _errors_from_end(index, found[1])

    def probe(self, block: ir.Block, position: int) -> ir.Expr | None:
        """A read that fails just when the check does, if that is the cheaper."""
        check = block[position]
        assert isinstance(check, ir.If)
        causes = list(_causes(check.condition))
        if None in causes or (len(causes) < 2 and size(check.condition) < _DEAR):
            return None
        for stmt in islice(statements(block[position + 1 : position + 2 * _FARTHEST]), 2 * _FARTHEST):
            for expr in (*expressions(stmt), *_stored(stmt)):
                if found := self.element(expr):
                    below, above = _errors(*found)
                    is_exact = causes in ([below, above], [above, below])
                    is_simple = all(isinstance(term, ir.Local | ir.Global) for term in below.terms)
                    if is_simple and (is_exact or (causes == [above] and bounds(below.expression()).high < 0)):
                        return expr
        return None

    def covering(self, block: ir.Block, position: int) -> ir.Block:
        """The statements after the check up to one that fails when it does, if there is one."""
        check = block[position]
        assert isinstance(check, ir.If)
        causes, failure = list(_causes(check.condition)), check.then[0]
        inputs: frozenset[Place] = reads(check.condition)
        held: dict[ir.Expr, Linear] = {}
        following = block[position + 1 : position + _FARTHEST] if None not in causes else []
        for count, stmt in enumerate(following, 1):
            is_check = isinstance(stmt, ir.If) and len(stmt.then) == 1 and not stmt.otherwise
            other = self.replaced.get(stmt) or (blocks(stmt)[0][0] if is_check else None)
            is_alike = other is not None and same_statement(other, failure)
            is_shown = isinstance(stmt, ir.Primitive) and stmt.name in ("display", "write_line", "probe")
            if stmt in self.replaced and not is_alike:
                break
            if not is_shown and not isinstance(stmt, (*_STORES, ir.If, ir.Call, ir.Return)):
                break
            for error in self.errors(stmt, held):
                causes = [cause for cause in causes if cause != error]
            if not causes:
                return following[:count]
            calls = any(isinstance(expr, Apply) for expr in expressions(stmt))
            if calls or not (is_alike or isinstance(stmt, _STORES)) or inputs & self.context.writes(stmt):
                break
            if isinstance(stmt, ir.Assign) and isinstance(stmt.target.type, ir.IntType):
                held[stmt.target] = linear(stmt.value)
        return []

    def mark(self, block: ir.Block, position: int, is_negative: bool) -> None:
        failure = blocks(block[position])[0][0]
        line = operands(failure)[0] if _has_line(failure) else build.ONE
        value = build.subtract(build.ZERO, line) if is_negative else line
        block[position] = mark = ir.Assign(self.place, value, location=block[position].location)
        self.replaced[mark] = failure

    def may_mark(self, stmt: ir.Stmt) -> bool:
        is_call = isinstance(stmt, ir.Call) and not stmt.function.never_returns
        callee = getattr(stmt, "function", None)
        return stmt in self.replaced or (is_call and (callee in self.markers or callee in self.context.recursive))

    def drop_repeats(self, block: ir.Block, held: ir.Expr | None) -> ir.Expr | None:
        """Drop the marks that change nothing, and set one before a loop that has no other. Returns what is left set."""
        pending, block[:] = block[::-1], []
        while pending:
            stmt = pending.pop()
            if isinstance(stmt, ir.Assign) and stmt in self.replaced:
                if stmt.value == held:
                    continue
                held = stmt.value if isinstance(stmt.value, ir.Int) else None
            elif isinstance(stmt, ir.If):
                ends = {(self.drop_repeats(side, held), falls_through(side)) for side in blocks(stmt)}
                values = {value for value, goes_on in ends if goes_on}
                held = values.pop() if len(values) == 1 else None
            elif isinstance(stmt, ir.While | ir.For) and (marks := list(filter(self.may_mark, statements(stmt.body)))):
                first = marks[0]
                value = first.value if isinstance(first, ir.Assign) and isinstance(first.value, ir.Int) else None
                if not all(same_statement(first, mark) for mark in marks):
                    value = None
                block += [first] * (value not in (None, held))
                held = value
                self.drop_repeats(stmt.body, held)
            elif self.may_mark(stmt):
                held = None
            block.append(stmt)
        return held

    def report(self, examples: list[ir.Stmt]) -> ir.Block:
        failures = []
        for example, line in zip(examples, (self.place, build.subtract(build.ZERO, self.place)), strict=False):
            failure = copy(example)
            assert isinstance(failure, ir.Call | ir.Primitive)
            failure.args = [line, *failure.args[1:]] if _has_line(failure) else failure.args
            failures.append(failure)
        usual, *others = failures
        is_other = ir.Compare(Relation.LT, self.place, build.ZERO)
        return [*(ir.If(is_other, [other], [], location=other.location) for other in others), usual]
