"""Use how values stand to each other, which their ranges cannot show, to settle comparisons.

for i in range(len(text) - 1):           for i in range(len(text) - 1):
    if i + 1 >= len(text):        =>         show(text[i + 1])
        abort()
    show(text[i + 1])

A fact is a sum that is known not to be negative. Another sum is proved so by taking facts away from it, until the
ranges of what is left will do.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, bare, reads
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Op, Relation, TextOp
from ti92kit.compiler.ir.regions import LENGTHS
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import falls_through, jumps_out, map_operands, replace_operands, statements
from ti92kit.compiler.optimise.algebra import simplify

Facts = list[Linear]
_MOST_FACTS = 24
_MOST_TERMS = 4
_DEEPEST = 3  # facts in one proof
_NOTHING = Linear({})
_SHRINKING = (TextOp.FIND, TextOp.SEEK)


def relate_values(context: Context) -> None:
    for function in context.program.functions:
        walker = _Walker(context)
        walker.block(function.body, [])
        if walker.changed:
            context.untidy.add(function)


def _sum(expr: ir.Expr) -> Linear:
    match bare(expr):
        case ir.Int(value):
            return Linear({}, value)
        case ir.Binary(Op.ADD | Op.SUB as op, left, right, False):
            return _sum(left).plus(_sum(right), 1 if op is Op.ADD else -1)
        case ir.Binary(Op.MUL, left, ir.Int(factor), False):
            return _NOTHING.plus(_sum(left), factor)
        case ir.Text(TextOp.LENGTH, (ir.Text(TextOp.CONCAT, parts),)):
            return reduce(Linear.plus, (_sum(_length(part)) for part in parts))
        case term:
            return Linear({term: 1})


def _gap(large: ir.Expr, small: ir.Expr, spare: int = 0) -> Linear:
    """Not negative if `large` exceeds `small` by at least `spare`."""
    return _sum(large).plus(_sum(small), -1).plus(Linear({}, -spare))


def _not_zero(number: ir.Expr) -> Linear:
    return Linear({ir.Abs(bare(number)): 1}, -1)


def _length(text: ir.Expr) -> ir.Expr:
    return build.text(TextOp.LENGTH, text)


def _facts_about(value: ir.Expr, holder: ir.Expr) -> Iterator[Linear]:
    """What the operation says of its result, which `holder` has."""
    match bare(value):
        case ir.Binary(Op.MIN, a, b):
            yield from (_gap(a, holder), _gap(b, holder))
        case ir.Binary(Op.MAX, a, b):
            yield from (_gap(holder, a), _gap(holder, b))
        case ir.Binary(Op.MOD | Op.INDEX, _, divisor) if bounds(divisor).low >= 0:
            yield _gap(divisor, holder, 1)
        case ir.Binary(Op.FLOOR_DIV, dividend, ir.Int(divisor)) if divisor > 0:
            scaled = ir.Binary(Op.MUL, holder, ir.Int(divisor))
            yield from (_gap(dividend, scaled), _gap(scaled, dividend, 1 - divisor))
        case ir.Text(op, (text, _)) if op in _SHRINKING:
            yield _gap(_length(text), holder, op is TextOp.SEEK)


def _holds(form: Linear, facts: Facts, depth: int = _DEEPEST) -> bool:
    ends = (bounds(term).low if factor > 0 else bounds(term).high for term, factor in form.terms.items())
    if form.constant + sum(end * factor for end, factor in zip(ends, form.terms.values(), strict=True)) >= 0:
        return True
    if not depth:
        return False
    for fact in (*facts, *(fact for term in form.terms for fact in _facts_about(term, term))):
        term = next((term for term, factor in fact.terms.items() if factor * form.terms.get(term, 0) > 0), None)
        if term is not None:
            # All are whole numbers, so a sum is not negative if some multiple of it is above minus that multiple.
            ours, theirs = abs(form.terms[term]), abs(fact.terms[term])
            rest = Linear({}, theirs - 1).plus(form, theirs).plus(fact, -ours)
            if len(rest.terms) <= len(form.terms) + (depth == _DEEPEST) and _holds(rest, facts, depth - 1):
                return True
    return False


def _meaning(relation: Relation, left: ir.Expr, right: ir.Expr) -> Facts:
    """The sums that are all not negative just when the comparison holds. It is not `!=`."""
    at_least = [_gap(left, right, relation is Relation.GT)] * (relation in (Relation.GT, Relation.GE, Relation.EQ))
    at_most = [_gap(right, left, relation is Relation.LT)] * (relation in (Relation.LT, Relation.LE, Relation.EQ))
    return at_least + at_most


def _with(facts: Facts, new: Facts) -> Facts:
    facts = facts.copy()
    facts += (fact for fact in new if 0 < len(fact.terms) <= _MOST_TERMS and fact not in facts)
    return facts[-_MOST_FACTS:]


def _assuming(test: ir.Expr, truth: bool, facts: Facts) -> Facts:
    if isinstance(test, ir.Not):
        return _assuming(test.value, not truth, facts)
    if isinstance(test, ir.And | ir.Or) and truth == isinstance(test, ir.And):
        return _assuming(test.right, truth, _assuming(test.left, truth, facts))
    if not isinstance(test, ir.Compare) or not isinstance(type_of(test.right), ir.IntType):
        return facts
    relation, left, right = test.relation if truth else build.NEGATED[test.relation], test.left, test.right
    if relation is Relation.NE:
        ordered = [_gap(a, b, 1) for a, b in ((left, right), (right, left)) if _holds(_gap(a, b), facts, 1)]
        return _with(facts, ordered or [_not_zero(left)] * (right == build.ZERO))
    return _with(facts, _meaning(relation, left, right))


def _common(these: Facts, those: Facts) -> Facts:
    if these is those:
        return these
    own = [fact for fact in these if fact in those or _holds(fact, those, 1)]
    return _with(own, [fact for fact in those if fact not in own and _holds(fact, these, 1)])


def _step(stmt: ir.Stmt) -> tuple[Place, ir.IntType] | None:
    """What the statement only adds to, and how much."""
    if isinstance(stmt, heap.Append):
        return LENGTHS, ir.IntType(0, 1)
    if isinstance(stmt, ir.Assign) and isinstance(stmt.target.type, ir.IntType):
        added = _gap(stmt.value, stmt.target)
        if all(stmt.target not in reads(term) for term in added.terms):
            return stmt.target, bounds(added.expression())
    return None


class _Walker:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.changed = False

    def block(self, block: ir.Block, facts: Facts) -> Facts:
        for stmt in block:
            if isinstance(stmt, ir.While):
                facts = self.surviving(facts, stmt)
            replace_operands(stmt, lambda expr, known=facts: self.improve(expr, known))  # type: ignore[misc]
            facts = self.statement(stmt, facts)
        return facts

    def statement(self, stmt: ir.Stmt, facts: Facts) -> Facts:
        if isinstance(stmt, ir.If):
            sides = (stmt.then, True), (stmt.otherwise, False)
            ends = [(side, self.block(side, _assuming(stmt.condition, truth, facts))) for side, truth in sides]
            open_ends = [end for side, end in ends if falls_through(side)] or [[]]
            return _common(open_ends[0], open_ends[-1])
        if isinstance(stmt, ir.While):
            self.block(stmt.body, _assuming(stmt.condition, True, facts))
            return facts
        if isinstance(stmt, ir.For):
            facts = self.surviving(facts, stmt)
            self.block(stmt.body, _with(facts, self.counting(stmt) + self.lengthening(stmt, stmt.counter, facts)))
            return facts if jumps_out(stmt.body, ir.Break) else _with(facts, self.lengthening(stmt, stmt.stop, facts))
        if isinstance(stmt, ir.Assign):
            return self.assignment(stmt, facts)
        facts = self.surviving(facts, stmt)
        if isinstance(stmt, heap.NewVector):
            return _with(facts, [_gap(heap.Length(stmt.target), ir.Int(len(stmt.values)))])
        if isinstance(stmt, heap.Append) and isinstance(stmt.vector, ir.Local | ir.Global):
            return [fact.plus(Linear({}, -fact.terms.get(heap.Length(stmt.vector), 0))) for fact in facts]
        return facts

    def lengthening(self, loop: ir.For, reached: ir.Expr, facts: Facts) -> Facts:
        """A list that every turn adds to has gained an item for each, once the counter has `reached` this."""
        less_turns = _gap(loop.start, reached)
        if loop.step != build.ONE or not self.surviving([less_turns], *loop.body):
            return []
        sure = takewhile(lambda stmt: not jumps_out([stmt], ir.Continue), loop.body)
        vectors = (stmt.vector for stmt in sure if isinstance(stmt, heap.Append))
        found = []
        for vector in (vector for vector in vectors if isinstance(vector, ir.Local | ir.Global)):
            at_first = [fact for fact in facts if fact.terms.get(heap.Length(vector)) == 1]
            found += [fact.plus(less_turns) for fact in at_first or [_sum(heap.Length(vector))]]
        return self.surviving(found, *loop.body)

    def counting(self, loop: ir.For) -> Facts:
        step = bounds(loop.step)
        rising = [_gap(loop.counter, loop.start), _gap(loop.stop, loop.counter, 1)]
        falling = [_gap(loop.start, loop.counter), _gap(loop.counter, loop.stop, 1)]
        return self.surviving(rising if step.low >= 0 else falling if step.high <= 0 else [], *loop.body)

    def assignment(self, stmt: ir.Assign, facts: Facts) -> Facts:
        target, kept = stmt.target, self.surviving(facts, stmt)
        if not isinstance(target.type, ir.IntType | ir.StrType):
            return kept
        is_text = isinstance(target.type, ir.StrType)
        holder, value = (_length(target), _length(stmt.value)) if is_text else (target, stmt.value)
        if target not in reads(value):
            is_plain = reads(value) and not isinstance(bare(value), ir.Select | ir.Load | heap.Item | heap.Field)
            same = _meaning(Relation.EQ, holder, value) if is_plain else []
            return _with(kept, list(_facts_about(value, holder)) or same)
        added = _gap(value, holder)
        if any(target in reads(term) for term in added.terms):
            return kept
        plain = [fact for fact in facts if all(term == holder or target not in reads(term) for term in fact.terms)]
        return _with([], [fact.plus(added, -fact.terms.get(holder, 0)) for fact in plain] + kept * bool(added.terms))

    def surviving(self, facts: Facts, *stmts: ir.Stmt) -> Facts:
        """The facts that hold whatever part of the statements has run."""
        if not facts:
            return facts
        falling: set[Place] = set()
        rising: set[Place] = set()
        for stmt in statements(list(stmts)):
            if step := _step(stmt):
                falling.update(step[:1] * (step[1].low < 0))
                rising.update(step[:1] * (step[1].high > 0))
            else:
                falling |= (written := self.context.writes(stmt))
                rising |= written
        changing = falling | rising

        def is_safe(term: ir.Expr, factor: int) -> bool:
            if isinstance(term, ir.Local | ir.Global):
                return term not in (falling if factor > 0 else rising)
            if isinstance(term, heap.Length) and factor > 0:
                return LENGTHS not in falling and changing.isdisjoint(reads(term.vector))
            return changing.isdisjoint(reads(term))

        return [fact for fact in facts if all(is_safe(term, factor) for term, factor in fact.terms.items())]

    def improve(self, expr: ir.Expr, facts: Facts) -> ir.Expr:
        if not reads(expr) or isinstance(expr, ir.Local | ir.Global):
            return expr
        new = self.with_better_operands(expr, facts)
        match new:
            case ir.Compare(Relation.EQ | Relation.NE as relation, number, ir.Int(0)) if _not_zero(number) in facts:
                new = ir.Bool(relation is Relation.NE)
            case ir.Compare(relation, left, right) if isinstance(type_of(right), ir.IntType):
                for truth, meant in ((True, relation), (False, build.NEGATED[relation])):
                    ways = (Relation.LT, Relation.GT) if meant is Relation.NE else (meant,)
                    if any(all(_holds(form, facts) for form in _meaning(way, left, right)) for way in ways):
                        new = ir.Bool(truth)
            case ir.Binary(Op.MIN | Op.MAX as op, left, right):
                for large, small in ((left, right), (right, left)):
                    if _holds(_gap(large, small), facts):
                        new = build.within(small if op is Op.MIN else large, bounds(expr))
            case ir.Binary(Op.INDEX, index) if _holds(_sum(index), facts):
                new = build.within(index, bounds(expr))
            case ir.Text(TextOp.DECIMAL, (number,)) if bounds(number).low < 0 and _holds(_sum(number), facts):
                new = ir.Text(TextOp.DECIMAL, (ir.Within(number, ir.IntType(0, max(0, bounds(number).high))),))
        if new is expr:
            return expr
        self.changed = True
        return simplify(new)

    def with_better_operands(self, expr: ir.Expr, facts: Facts) -> ir.Expr:
        if isinstance(expr, ir.And | ir.Or):
            left = self.improve(expr.left, facts)
            right = self.improve(expr.right, _assuming(left, isinstance(expr, ir.And), facts))
            return expr if left is expr.left and right is expr.right else replace(expr, left=left, right=right)
        if isinstance(expr, ir.Select):
            known = iter((facts, _assuming(expr.condition, True, facts), _assuming(expr.condition, False, facts)))
            return map_operands(expr, lambda part: self.improve(part, next(known)))
        return map_operands(expr, lambda part: self.improve(part, facts))
