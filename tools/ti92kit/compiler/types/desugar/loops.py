"""Assignment targets, `for` loops and comprehensions.

for x in items: BODY      c = cursor(items); i = 0
                          loop: if not c._has(i): leave; x = c._at(i); i += 1; BODY
"""

import ast
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from ti92.errors import Location
from ti92kit.compiler.source import names
from ti92kit.compiler.stdlib import comparisons, intrinsics, iteration, splitting, sums, syntax
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar.scopes import Scope

_LOOP_FORMS: Final = {
    id(enumerate): iteration.loop_enumerate,
    id(zip): iteration.loop_zip,
    id(reversed): iteration.loop_reversed,
}
_CONVERSIONS: Final = frozenset(map(id, (int, float, str, repr, len, abs, ord, chr)))


@dataclass
class Cursor:
    """One that has been made already."""

    value: core.Expr


LoopSource = core.Expr | Cursor | tuple[core.Expr, core.Expr, core.Expr]


def call(function: object, *args: core.Expr, at: Location) -> core.Call:
    return core.Call(core.Constant(function, at=at), list(args), at=at)


def method(owner: core.Expr, name: str, *args: core.Expr) -> core.Call:
    return core.Call(core.Attribute(owner, name, at=owner.at), list(args), at=owner.at)


def hold(value: core.Expr, body: core.Body, name: str = "") -> core.Expr:
    """Evaluate it now, at the end of `body`, to use it later."""
    if isinstance(value, core.Constant):
        return value
    variable = core.Variable(name)
    body.append(core.Assign(variable, value, at=value.at))
    return core.Name(variable, at=value.at)


def as_in_generator(body: core.Body, at: Location) -> core.Body:
    """A StopIteration that leaves a generator becomes a RuntimeError. This costs nothing where none can be raised."""
    line = core.Variable("line")
    error = call(RuntimeError, core.Constant("generator raised StopIteration", at=at), at=at)
    stop = core.Constant(StopIteration, at=at)
    return [core.Try(body, stop, core.Variable("error"), line, [core.Raise(error, line, at=at)], at=at)]


def as_in_iterator(body: core.Body, at: Location) -> core.Body:
    """The library's generators stand for CPython's iterators, which a StopIteration from what they call just ends."""
    error = core.Variable("error")
    end = core.Return(core.Attribute(core.Name(error, at=at), "value", at=at), at=at)
    return [core.Try(body, core.Constant(StopIteration, at=at), error, core.Variable("line"), [end], at=at)]


class Loops(ABC):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    @abstractmethod
    def expression(self, node: ast.expr) -> core.Expr: ...

    def at(self, node: ast.AST) -> Location:
        return self.scope.home.source.locate(node)

    def mangled(self, name: str) -> str:
        return names.mangled(self.scope.home.class_name, name)

    def assign(self, target: ast.expr, value: core.Expr) -> core.Body:
        at = self.at(target)
        body: core.Body = []
        match target:
            case ast.Name(name):
                body.append(self.scope.write(name, value, at))
            case ast.Attribute(owner, name):
                body.append(
                    core.SetAttribute(core.Attribute(self.expression(owner), self.mangled(name), at=at), value, at=at)
                )
            case ast.Subscript(owner, index):
                value = hold(value, body)
                store = core.Operator("setitem", [self.expression(owner), self.expression(index), value], at=at)
                body.append(core.Evaluate(store, at=at))
            case ast.Tuple(parts) | ast.List(parts):
                variables = [core.Variable("") for _ in parts]
                star = next((n for n, part in enumerate(parts) if isinstance(part, ast.Starred)), None)
                body.append(core.Unpack(variables, star, value, at=at))
                for part, variable in zip(parts, variables, strict=True):
                    body += self.assign(
                        part.value if isinstance(part, ast.Starred) else part, core.Name(variable, at=at)
                    )
        return body

    def source_of_loop(self, node: ast.expr) -> LoopSource:
        """What is looped over, or the three numbers of a `range`."""
        if isinstance(node, ast.Call) and self.scope.peek(node.func) is range and not node.keywords:
            if 1 <= len(node.args) <= 3 and not any(isinstance(arg, ast.Starred) for arg in node.args):
                given = [self.expression(arg) for arg in node.args]
                zero, one = (core.Constant(number, at=self.at(node)) for number in (0, 1))
                start, stop, step = [zero, given[0], one] if len(given) == 1 else [*given, one][:3]
                return start, stop, step
        return self.iterable(node)

    def iterable(self, node: ast.expr, is_zipped: bool = False) -> core.Expr:
        """An expression that is only looped over, once, and so need not be an object."""
        at = self.at(node)
        if isinstance(node, ast.Call) and self.is_conversion(node) and not is_zipped:  # `zip` may drop an item
            return call(iteration.loop_map, self.expression(node.args[0]), self.iterable(node.args[1]), at=at)
        if isinstance(node, ast.Call) and (form := _LOOP_FORMS.get(id(self.scope.peek(node.func)))):
            if not any(isinstance(arg, ast.Starred) for arg in node.args):
                inner: Callable[[ast.expr], core.Expr] = self.expression
                if form is not iteration.loop_reversed:
                    inner = partial(self.iterable, is_zipped=is_zipped or form is iteration.loop_zip)
                keywords = [(keyword.arg, self.expression(keyword.value)) for keyword in node.keywords]
                return core.Call(core.Constant(form, at=at), [inner(arg) for arg in node.args], keywords, at=at)
        match node:
            case ast.Call(ast.Attribute(table, "items" | "values" as view), [], []) if owner := self._dict_owner(table):
                walk = syntax.current_fields if view == "items" else syntax.current_values
                return call(walk, self.expression(owner), at=at)
            case ast.Call(ast.Attribute(text, "split"), [], []):
                return call(splitting.loop_words, self.expression(text), at=at)
            case ast.Call(ast.Attribute(text, "split"), [ast.Constant(str(separator))], []) if len(separator) == 1:
                return call(splitting.loop_parts, self.expression(text), core.Constant(separator, at=at), at=at)
        if isinstance(node, ast.List):
            node = ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)
        return self.expression(node)

    def _dict_owner(self, node: ast.expr) -> ast.expr | None:
        """The `x` of `vars(x)` or `x.__dict__`."""
        match node:
            case ast.Attribute(owner, "__dict__"):
                return owner
            case ast.Call(function, [owner], []) if self.scope.peek(function) is vars:
                return owner
        return None

    def split_into(self, targets: list[ast.expr], node: ast.expr) -> core.Expr | None:
        """`text.split(":")` for two or three targets, with no list."""
        match node:
            case ast.Call(ast.Attribute(text, "split"), [ast.Constant(str(sign))], []) if len(sign) == 1:
                if len(targets) in (2, 3) and not any(isinstance(target, ast.Starred) for target in targets):
                    fixed = (core.Constant(value, at=self.at(node)) for value in (sign, (None,) * len(targets)))
                    return call(splitting.unpacked_parts, self.expression(text), *fixed, at=self.at(node))
        return None

    def is_conversion(self, node: ast.Call) -> bool:
        """Whether it is a `map` of a function that cannot end it early by raising StopIteration."""
        if self.scope.peek(node.func) is not map or node.keywords or len(node.args) != 2:
            return False
        function, items = node.args
        is_plain = isinstance(function, ast.Lambda) and not any(isinstance(n, ast.Call) for n in ast.walk(function))
        is_plain |= not self.scope.home.is_library and not self.scope.program.facts.may_raise_stop_iteration
        return (is_plain or id(self.scope.peek(function)) in _CONVERSIONS) and not isinstance(items, ast.Starred)

    def loop(
        self,
        source: LoopSource,
        label: core.Label,
        turn: Callable[[core.Expr], core.Body],
        at: Location,
    ) -> core.Body:
        """`turn` gives the body, from the item."""
        counter = core.Variable("i")
        position = core.Name(counter, at=at)
        if isinstance(source, tuple):
            return [core.Loop(label, turn(position), counter, source, at=at)]
        body: core.Body = []
        cursor = hold(
            source.value if isinstance(source, Cursor) else call(iteration.cursor, source, at=at), body, "items"
        )
        body.append(core.Assign(counter, core.Constant(0, at=at), at=at))
        each: core.Body = [core.If(method(cursor, "_has", position), [], [core.Jump(label, at=at)], at=at)]
        item = hold(method(cursor, "_at", position), each)
        each.append(core.Assign(counter, call(syntax.next_position, position, at=at), at=at))
        return [*body, core.Loop(label, each + turn(item), at=at)]

    def comprehension(
        self, node: ast.expr, clauses: list[ast.comprehension], inner: Callable[[], core.Body]
    ) -> core.Body:
        first = self.source_of_loop(clauses[0].iter)
        with self.scope.layer(is_function=isinstance(node, ast.GeneratorExp) or sys.version_info < (3, 12)):
            bound = names.bindings(clause.target for clause in clauses)
            start = self.scope.declare(node, [], bound, self.at(node))
            return start + self.clauses(clauses, first, inner, isinstance(node, ast.GeneratorExp))

    def clauses(
        self,
        clauses: list[ast.comprehension],
        source: LoopSource,
        inner: Callable[[], core.Body],
        is_generator: bool = False,
    ) -> core.Body:
        clause, *rest = clauses
        at = self.at(clause.iter)

        def turn(item: core.Expr) -> core.Body:
            start = self.assign(clause.target, item)
            tests = [self.expression(test) for test in clause.ifs]
            body = self.clauses(rest, self.source_of_loop(rest[0].iter), inner) if rest else inner()
            for test in reversed(tests):
                body = [core.If(test, body, [], at=at)]
            return as_in_generator(start + body, at) if is_generator else start + body

        return self.loop(source, core.Label(), turn, at)

    def collect(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, consumer: object = list
    ) -> core.Expr:
        """A generator expression gives a set or a dict for those consumers, and for any other a list."""
        at = self.at(node)
        body: core.Body = []
        is_set = isinstance(node, ast.SetComp) or consumer is set or consumer is frozenset
        is_dict = isinstance(node, ast.DictComp) or consumer is dict
        result = hold(call(set if is_set else dict, at=at) if is_set or is_dict else core.List([], at=at), body)

        def add() -> core.Body:
            steps: core.Body = []
            added: core.Expr
            if isinstance(node, ast.DictComp):
                added = core.Operator("setitem", [result, *map(self.expression, (node.key, node.value))], at=at)
            elif is_dict:
                pair = [core.Variable(""), core.Variable("")]
                steps.append(core.Unpack(pair, None, self.expression(node.elt), at=at))
                added = core.Operator("setitem", [result, *(core.Name(each, at=at) for each in pair)], at=at)
            elif is_set:
                added = method(result, "add", self.expression(node.elt))
            elif consumer is min or consumer is max:
                beats = core.Constant(comparisons.less if consumer is min else comparisons.greater, at=at)
                added = call(syntax.offer, result, self.expression(node.elt), beats, at=at)
            else:
                added = call(intrinsics.append, result, self.expression(node.elt), at=at)
            return [*steps, core.Evaluate(added, at=at)]

        return core.Sequence(body + self.comprehension(node, node.generators, add), result, at=at)

    def join_in_turn(self, separator: str, node: ast.GeneratorExp | ast.ListComp) -> core.Expr:
        """`separator.join(...)` with no list. An item that is no string is complained of only at the end."""
        at = self.at(node)
        text, count, problem = variables = [core.Variable(name) for name in ("text", "count", "problem")]
        body: core.Body = [
            core.Assign(variable, core.Constant(first, at=at), at=at)
            for variable, first in zip(variables, ("", 0, None), strict=True)
        ]
        so_far, counted, noted = (core.Name(variable, at=at) for variable in variables)

        def step() -> core.Body:
            steps: core.Body = []
            part = hold(self.expression(node.elt), steps)
            lead = call(syntax.before_part, core.Constant(separator, at=at), counted, at=at)
            piece = core.Operator("add", [lead, part], at=at) if separator else part
            added = core.Assign(text, core.Operator("add", [so_far, piece], at=at), at=at)
            complaint = core.Assign(problem, call(syntax.first_misfit, noted, counted, part, at=at), at=at)
            is_text = call(isinstance, part, core.Constant(str, at=at), at=at)
            following = core.Assign(count, call(syntax.next_position, counted, at=at), at=at)
            return [*steps, core.If(is_text, [added], [complaint], at=at), following]

        body += self.comprehension(node, node.generators, step)
        return core.Sequence(
            body, call(syntax.joined, so_far, core.Constant(separator or None, at=at), noted, at=at), at=at
        )

    def reduce(self, function: object, node: ast.GeneratorExp, more: list[ast.expr]) -> core.Expr:
        """`sum`, `any`, `all` or `next` of a generator expression, as a loop. `more` is the default of `next`."""
        at = self.at(node)
        if function is sum:
            return self._sum(node)
        result, done = core.Variable("result"), core.Label()

        def finish(value: core.Expr) -> core.Body:
            return [core.Assign(result, value, at=at), core.Jump(done, at=at)]

        def step() -> core.Body:
            item = self.expression(node.elt)
            if function is next:
                return finish(item)
            found = finish(core.Constant(function is any, at=at))
            return [core.If(item, found, [], at=at) if function is any else core.If(item, [], found, at=at)]

        first = self.expression(more[0]) if more else core.Constant(function is all, at=at)
        body = self.comprehension(node, node.generators, step)
        if function is next and not more:
            body.append(core.Raise(core.Constant(StopIteration, at=at), at=at))
        else:
            body.insert(0, core.Assign(result, first, at=at))
        return core.Sequence([core.Block(done, body, at=at)], core.Name(result, at=at), at=at)

    def _sum(self, node: ast.GeneratorExp) -> core.Expr:
        at = self.at(node)
        variables = [core.Variable("result"), core.Variable("lost")]
        total, lost = (core.Name(variable, at=at) for variable in variables)

        def step() -> core.Body:
            item = self.expression(node.elt)
            if sums.IS_COMPENSATED:
                return [core.Unpack(variables, None, call(sums.added, total, lost, item, at=at), at=at)]
            return [core.Assign(total.variable, core.Operator("add", [total, item], at=at), at=at)]

        start = core.Unpack(variables, None, core.Constant((0, None), at=at), at=at)
        result = call(sums.corrected, total, lost, at=at) if sums.IS_COMPENSATED else total
        return core.Sequence([start, *self.comprehension(node, node.generators, step)], result, at=at)
