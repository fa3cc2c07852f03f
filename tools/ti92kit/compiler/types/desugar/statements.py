"""Statements. The body of a `finally` is written out at each way of leaving its `try`."""

import ast
import sys
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

from ti92.errors import Location
from ti92kit.compiler.source import names
from ti92kit.compiler.source.changing_state import has_changing_data, made_by
from ti92kit.compiler.stdlib import intrinsics, syntax, wire
from ti92kit.compiler.stdlib.arguments import cannot
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar import annotations
from ti92kit.compiler.types.desugar.expressions import OPERATORS, Expressions, logic
from ti92kit.compiler.types.desugar.loops import call, hold, method
from ti92kit.compiler.types.desugar.patterns import matches
from ti92kit.compiler.types.desugar.scopes import Scope

_LACKING: dict[type, tuple[str, str]] = {
    ast.Raise: ("`raise` alone, outside an `except`,", "pass the exception in, and raise that"),
    ast.TryStar: ("`except*`", "use a plain `except`"),
    ast.AsyncFunctionDef: ("an `async` function", "write a plain `def`"),
}


@dataclass
class _InLoop:
    turn: core.Label
    whole: core.Label  # takes in the loop's `else`


@dataclass
class _InFinally:
    result: core.Variable = field(default_factory=lambda: core.Variable("result"))  # of a `return` that waits for it
    exits: dict[type[ast.stmt], core.Label] = field(default_factory=dict)


@dataclass
class _Handling:
    handler: ast.ExceptHandler | None  # None in a `finally` that an exception passes through
    exception: core.Variable
    line: core.Variable

    def is_named_by(self, node: ast.expr | None) -> bool:
        if not (self.handler and isinstance(node, ast.Name) and node.id == self.handler.name):
            return False
        return node.id not in names.bindings(self.handler.body)


class Statements(Expressions):
    def __init__(self, scope: Scope, definition: core.Definition) -> None:
        super().__init__(scope)
        self.definition = definition
        self._around: list[_InLoop | _InFinally] = []
        self._handling: list[_Handling] = []

    @abstractmethod
    def function(self, node: ast.FunctionDef) -> core.Expr: ...

    def block(self, nodes: list[ast.stmt]) -> core.Body:
        return [stmt for node in nodes for stmt in self.statement(node)]

    def _nested(self, nodes: list[ast.stmt]) -> core.Body:
        self.scope.nesting += 1
        body = self.block(nodes)
        self.scope.nesting -= 1
        return body

    def statement(self, node: ast.stmt) -> core.Body:
        at = self.at(node)
        body: core.Body = []
        match node:
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
                pass
            case ast.Expr(value):
                body.append(core.Evaluate(self.expression(value), at=at))
            case ast.Assign([ast.Tuple() as target], ast.Call() as value) if self.is_conversion(value):
                body += self.assign(target, self.iterable(value))
            case ast.Assign([ast.Tuple(parts) as target], value) if split := self.split_into(parts, value):
                body += self.assign(target, split)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                body += self.assign(target, self.expression(value))
            case ast.Assign(targets, value):
                held = hold(self.expression(value), body)
                body += [stmt for target in targets for stmt in self.assign(target, held)]
            case ast.AugAssign():
                body += self._augmented(node, at)
            case ast.Delete(targets):
                body += [stmt for target in targets for stmt in self._delete(target)]
            case ast.If(test, then, otherwise):
                body.append(core.If(self.expression(test), self._nested(then), self._nested(otherwise), at=at))
            case ast.While() | ast.For():
                body += self._loop(node, at)
            case ast.Break() | ast.Continue():
                body += self._leave(type(node), core.Constant(None, at=at), at)
            case ast.Return(value):
                result = self.expression(value) if value else core.Constant(None, at=at)
                body += self._leave(ast.Return, result, at)
            case ast.Raise(value, None) if self._handling and (not value or self._handling[-1].is_named_by(value)):
                body.append(core.Raise(core.Name(self._handling[-1].exception, at=at), self._handling[-1].line, at=at))
            case ast.Raise(ast.expr() as value, cause):
                error = self.expression(value)
                if cause:
                    error = hold(error, body)
                    body.append(core.Evaluate(call(syntax.check_cause, self.expression(cause), at=at), at=at))
                body.append(core.Raise(error, at=at))
            case ast.Assert(test, message):
                failure = call(AssertionError, *([self.expression(message)] if message else []), at=at)
                body.append(core.If(self.expression(test), [], [core.Raise(failure, at=at)], at=at))
            case ast.Try():
                self.scope.nesting += 1
                body += self._try(node, at)
                self.scope.nesting -= 1
            case ast.With(items, inner):
                body += self._with(items, inner, at)
            case ast.Match(subject, cases):
                body += self._match(hold(self.expression(subject), body, "subject"), cases, at)
            case ast.FunctionDef(name):
                body += annotations.evaluation_of(node, self.scope)
                body.append(self.scope.write(name, self.function(node), at))
            case ast.Import() | ast.ImportFrom() | ast.ClassDef():
                body += self._made_by_the_build(node, at)
            case _:
                what, hint = _LACKING.get(type(node), ("this statement", "write it with plain `def`, `for` and `with`"))
                body.append(core.Evaluate(core.Refused(f"{what} cannot be compiled", hint, at=at), at=at))
        return body + annotations.evaluation_of(node, self.scope) if isinstance(node, ast.AnnAssign) else body

    def expression(self, node: ast.expr) -> core.Expr:
        function = self.scope.peek(node.func) if isinstance(node, ast.Call) and self.definition.is_library else None
        if isinstance(node, ast.Call) and self._handling and self.scope.peek_through_modules(node.func) is sys.exc_info:
            at = self.at(node)
            return core.Tuple(_details(core.Name(self._handling[-1].exception, at=at), at), at=at)
        if function is wire.raised_at:
            return core.Name(self._handling[-1].line, at=self.at(node))
        if function is wire.raise_at and isinstance(node, ast.Call):
            at, line, (error, number) = self.at(node), core.Variable("line"), map(self.expression, node.args)
            steps = [core.Assign(line, number, at=at), core.Raise(error, line, at=at)]
            return core.Sequence(steps, core.Constant(None, at=at), at=at)
        return super().expression(node)

    def _made_by_the_build(self, node: ast.stmt, at: Location) -> core.Body:
        if node in self.scope.hoisted:
            return self._first_imports(node, at) + self._only_once(node, at)
        if "*" in names.bindings([node]):
            hint = "move it to the top level, or name what it imports"
            return [core.Evaluate(core.Refused("`import *` cannot stand here", hint, at=at), at=at)]
        if error := self.scope.program.failed_import(self.scope.home, node):
            return [core.Raise(call(type(error), core.Constant(str(error), at=at), at=at), at=at)]
        if local := sorted(name for name in names.outer_names(node) if self.scope.is_local(name)):
            hint = "move the class to the top level, and pass the value to it"
            return [core.Evaluate(core.Refused(f"this class uses `{local[0]}`, a local variable", hint, at=at), at=at)]
        if changing := self.scope.changing_in(node):
            message = f"this class uses `{min(changing)}`, which may change once the program has started"
            return [core.Evaluate(core.Refused(message, "set the attribute after the class", at=at), at=at)]
        made = self.scope.program.run_definition(self.scope.home, node, self.scope.all_constants())
        values: dict[str, core.Expr] = {name: core.Constant(value, at=at) for name, value in made.items()}
        if plan := self.scope.program.plan_import(self.scope.home, node):
            values |= {name: core.Global(vars(module), own, at=at) for name, (module, own) in plan.changing.items()}
        writes = [self.scope.write(name, value, at) for name, value in values.items()]
        return self._first_imports(node, at) + self._only_once(node, at) + writes

    def _first_imports(self, node: ast.stmt, at: Location) -> core.Body:
        plan = self.scope.program.plan_import(self.scope.home, node)
        return [core.Evaluate(call(start, at=at), at=at) for start in plan.starters] if plan else []

    def _only_once(self, node: ast.stmt, at: Location) -> core.Body:
        """The build makes one class for all runs of the statement, which must not show."""
        is_in_loop = any(isinstance(frame, _InLoop) for frame in self._around)
        if not isinstance(node, ast.ClassDef) or (self.scope.runs_once and not is_in_loop):
            return []
        program = self.scope.program
        cls = program.run_definition(self.scope.home, node, self.scope.all_constants())[node.name]
        cell, made = program.cell_for(node, "made"), list(made_by(node, cls))
        cell.cell_contents = False
        was_made = core.Global(cell, node.name, at=at)
        complaint = core.Constant(f"make the class {node.name} a second time; define it at the top level", at=at)
        check: core.Body = [
            core.If(was_made, [core.Evaluate(call(cannot, complaint, at=at), at=at)], [], at=at),
            core.SetGlobal(was_made, core.Constant(True, at=at), at=at),
        ]
        if program.facts.hands_on_class(node) or any(has_changing_data(*each) for each in made):
            return check
        classes = core.Constant(tuple(each for _, each in made), at=at)
        return [core.If(call(intrinsics.is_any_assigned, classes, at=at), check, [], at=at)]

    def _augmented(self, node: ast.AugAssign, at: Location) -> core.Body:
        body: core.Body = []

        def changed(old: core.Expr) -> core.Expr:
            return core.Operator(f"i{OPERATORS[type(node.op)]}", [old, self.expression(node.value)], at=at)

        match node.target:
            case ast.Name(name):
                body.append(self.scope.write(name, changed(self.scope.read(name, at)), at))
            case ast.Attribute(owner, name):
                place = core.Attribute(hold(self.expression(owner), body), self.mangled(name), at=at)
                body.append(core.SetAttribute(place, changed(place), at=at))
            case ast.Subscript(owner, index):
                parts = [hold(self.expression(owner), body), hold(self.expression(index), body)]
                value = changed(core.Operator("getitem", parts, at=at))
                body.append(core.Evaluate(core.Operator("resetitem", [*parts, value], at=at), at=at))
        return body

    def _delete(self, target: ast.expr) -> core.Body:
        at = self.at(target)
        match target:
            case ast.Name(name):
                return [core.Evaluate(self.scope.read(name, at), at=at), self.scope.delete(name, at)]
            case ast.Subscript(owner, index):
                deletion = core.Operator("delitem", [self.expression(owner), self.expression(index)], at=at)
                return [core.Evaluate(deletion, at=at)]
            case ast.Tuple(parts) | ast.List(parts):
                return [stmt for part in parts for stmt in self._delete(part)]
        assert isinstance(target, ast.Attribute)
        place = core.Attribute(self.expression(target.value), self.mangled(target.attr), at=at)
        return [core.SetAttribute(place, None, at=at)]

    def _loop(self, node: ast.While | ast.For, at: Location) -> core.Body:
        turn = core.Label()
        whole = core.Label() if node.orelse else turn
        source = self.source_of_loop(node.iter) if isinstance(node, ast.For) else None
        self._around.append(_InLoop(turn, whole))
        self.scope.nesting += 1
        if isinstance(node, ast.While):
            test = core.If(self.expression(node.test), [], [core.Jump(turn, at=at)], at=at)
            body: core.Body = [core.Loop(turn, [test, *self.block(node.body)], at=at)]
        else:
            assert source
            body = self.loop(source, turn, lambda item: self.assign(node.target, item) + self.block(node.body), at)
        self.scope.nesting -= 1
        self._around.pop()
        return [core.Block(whole, body + self._nested(node.orelse), at=at)] if node.orelse else body

    def _leave(self, how: type[ast.stmt], result: core.Expr, at: Location) -> core.Body:
        for frame in reversed(self._around):
            if isinstance(frame, _InFinally):
                kept: core.Body = [core.Assign(frame.result, result, at=at)] if how is ast.Return else []
                return [*kept, core.Jump(frame.exits.setdefault(how, core.Label()), at=at)]
            if how is not ast.Return:
                return [core.Jump(frame.whole if how is ast.Break else frame.turn, how is ast.Continue, at=at)]
        return [core.Return(result, at=at)]

    def _try(self, node: ast.Try, at: Location) -> core.Body:
        if not node.finalbody:
            return self._except(node, at)
        return self.with_clean_up(lambda: self._except(node, at), lambda: self.block(node.finalbody), at)

    def _except(self, node: ast.Try, at: Location) -> core.Body:
        protected = self.block(node.body)
        if not node.handlers:
            return protected
        exception, line, done = core.Variable("error"), core.Variable("line"), core.Label()
        caught = core.Name(exception, at=at)
        everything = core.Constant(BaseException, at=at)
        classes = [self.expression(handler.type) if handler.type else everything for handler in node.handlers]
        bodies = []
        for handler in node.handlers:
            self._handling.append(_Handling(handler, exception, line))
            bodies.append(self._handler(handler, caught))
            self._handling.pop()
        ways, wanted = list(zip(classes, bodies, strict=True)), core.Tuple(classes, at=at)
        if all(not handler.type or self._names_exceptions(handler.type) for handler in node.handlers):
            chosen = ways.pop()[1]
        else:  # only an exception sets off the evaluation of the classes
            chosen, wanted = [core.Raise(caught, line, at=at)], core.Tuple([everything], at=at)
        for kind, body in reversed(ways):
            chosen = [core.If(call(syntax.is_caught, caught, kind, at=kind.at), body, chosen, at=at)]
        attempt = core.Try(protected, wanted, exception, line, chosen, at=at)
        if not node.orelse:
            return [attempt]
        chosen.append(core.Jump(done, at=at))
        return [core.Block(done, [attempt, *self.block(node.orelse)], at=at)]

    def _names_exceptions(self, node: ast.expr) -> bool:
        parts = node.elts if isinstance(node, ast.Tuple) else [node]
        found = map(self.scope.peek_through_modules, parts)
        return all(isinstance(cls, type) and issubclass(cls, BaseException) for cls in found)

    def _handler(self, handler: ast.ExceptHandler, caught: core.Expr) -> core.Body:
        name, at = handler.name, self.at(handler)
        if not name:
            return self.block(handler.body)

        def forget() -> core.Body:
            return [self.scope.write(name, None, at)]

        start = self.scope.write(name, caught, at)
        if names.is_read_outside_handlers(self.scope.node_of(name), name):
            return [start, *self.with_clean_up(lambda: self.block(handler.body), forget, at)]
        return [start, *self.block(handler.body), *forget()]

    def with_clean_up(
        self, protected: Callable[[], core.Body], clean_up: Callable[[], core.Body], at: Location
    ) -> core.Body:
        return self._finally(protected, clean_up, lambda _, again: [*clean_up(), again], at)

    def _finally(
        self,
        protected: Callable[[], core.Body],
        clean_up: Callable[[], core.Body],
        on_error: Callable[[core.Expr, core.Stmt], core.Body],
        at: Location,
    ) -> core.Body:
        """`on_error` takes the exception, and the statement that raises it again."""
        frame = _InFinally()
        self._around.append(frame)
        inner = protected()
        self._around.pop()
        exception, line, done = core.Variable("error"), core.Variable("line"), core.Label()
        caught = core.Name(exception, at=at)
        self._handling.append(_Handling(None, exception, line))
        handler = [*on_error(caught, core.Raise(caught, line, at=at)), core.Jump(done, at=at)]
        self._handling.pop()
        body = [core.Try(inner, core.Constant(BaseException, at=at), exception, line, handler, at=at), *clean_up()]
        for how, label in frame.exits.items():
            body = [core.Block(label, [*body, core.Jump(done, at=at)], at=at), *clean_up()]
            body += self._leave(how, core.Name(frame.result, at=at), at)
        return [core.Block(done, body, at=at)]

    def _with(self, items: list[ast.withitem], inner: list[ast.stmt], at: Location) -> core.Body:
        if not items:
            return self._nested(inner)
        body: core.Body = []
        manager = hold(self.expression(items[0].context_expr), body, "manager")
        entered = hold(call(syntax.enter, manager, at=at), body)
        target, nothing = items[0].optional_vars, core.Constant(None, at=at)

        def on_error(caught: core.Expr, again: core.Stmt) -> core.Body:
            return [core.If(method(manager, "__exit__", *_details(caught, at)), [], [again], at=at)]

        return body + self._finally(
            lambda: (self.assign(target, entered) if target else []) + self._with(items[1:], inner, at),
            lambda: [core.Evaluate(method(manager, "__exit__", nothing, nothing, nothing), at=at)],
            on_error,
            at,
        )

    def _match(self, subject: core.Expr, cases: list[ast.match_case], at: Location) -> core.Body:
        if not cases:
            return []
        case = cases[0]
        self.scope.nesting += 1
        tests = [matches(self, case.pattern, subject), *([self.expression(case.guard)] if case.guard else [])]
        chosen = self.block(case.body)
        self.scope.nesting -= 1
        return [core.If(logic(True, tests), chosen, self._match(subject, cases[1:], at), at=self.at(case.pattern))]


def _details(caught: core.Expr, at: Location) -> list[core.Expr]:
    """What `__exit__` is given, and `sys.exc_info` gives."""
    return [call(type, caught, at=at), caught, core.Constant(syntax.TRACEBACK, at=at)]
