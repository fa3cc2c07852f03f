"""Walk one version of a function, and write its typed tree."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from ti92.errors import Diagnostic, suggestion
from ti92kit.compiler.stdlib import failures, floats, generators, longs, syntax
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.calls import Spread
from ti92kit.compiler.types.classes import python_class
from ti92kit.compiler.types.flow import BROKEN, NO_VALUE, Arm, Catcher, Dead, Env, Unsupported
from ti92kit.compiler.types.inference import Inference
from ti92kit.compiler.types.model import BOOL, FALSE, FLOAT, INT, TRUE, UNSET, Static, Type, canonical
from ti92kit.compiler.types.operators import is_boolean
from ti92kit.compiler.types.promised import Promised
from ti92kit.compiler.types.tree import Value
from ti92kit.compiler.types.wide_products import is_negation

_BROKEN_VALUE: Final = tree.Constant((BROKEN,), BROKEN.value)


@dataclass
class Test:
    """A condition, with the variables' types on each side; None for a side that is never taken."""

    value: Value
    if_true: Env | None
    if_false: Env | None


def walk(inference: Inference, instance: tree.Instance) -> None:
    Walker(inference, instance).run()


class Walker(Promised):
    def __init__(self, inference: Inference, instance: tree.Instance) -> None:
        super().__init__(inference, instance)
        self._jumps: dict[tuple[core.Label, bool], Env | None] = {}

    def run(self) -> None:
        instance = self.instance
        instance.callees, instance.problems = {}, []
        was_broken, instance.is_broken = instance.is_broken, False

        def whole() -> None:
            for variable, cell in zip(instance.variables, instance.parameters, strict=True):
                self.env[variable] = cell.read(instance)
                self.take_promise(variable)
                if variable in instance.sites:
                    self.assign(variable, tree.Read(self.env[variable], variable))
            self._block([*instance.definition.body, core.Return(core.Constant(None, at=self.at), at=self.at)])

        instance.body = self.attempt(whole).body
        if instance.is_broken != was_broken:
            instance.result.disturb()

    def _block(self, body: core.Body) -> Value:
        outer = self.at, self.node
        for stmt in body:
            self.at, self.node = stmt.at, stmt
            try:
                self._statement(stmt)
            except Unsupported as problem:
                self._report(problem)
                if self.is_library:
                    raise Dead from None
                self._pass_over(stmt)
        self.at, self.node = outer
        return self.constant(None)

    def _report(self, problem: Unsupported) -> None:
        self.instance.is_broken = True
        if problem.message:
            self.instance.problems.append(Diagnostic(problem.at or self.at, problem.message, problem.hint))

    def _pass_over(self, stmt: core.Stmt) -> None:
        """Go on from a statement that has an error, to find those that do not follow from it."""
        match stmt:
            case core.Assign(variable):
                self.env[variable] = (BROKEN,)
            case core.Unpack(variables):
                self.env.update(dict.fromkeys(variables, (BROKEN,)))
            case core.SetGlobal(target):
                self.write_slot(self.inference.slot(target.owner, target.name), _BROKEN_VALUE)
            case core.If(_, then, otherwise):
                self.go_on(*(self.attempt(partial(self._block, body)).env for body in (then, otherwise)))
            case core.Loop(label, body, counter):
                self.env.update(dict.fromkeys(filter(None, [counter]), (BROKEN,)))
                turn = self.attempt(lambda: self._block(body))
                self.go_on(self.env, turn.env, *(self._jumps.pop((label, way), None) for way in (True, False)))
            case core.Return() | core.Raise():
                raise Dead

    def _argument_or_error(self, expr: core.Expr) -> Value:
        try:
            return self.evaluate(expr)
        except Unsupported as problem:
            self._report(problem)
            return _BROKEN_VALUE

    def _statement(self, stmt: core.Stmt) -> None:
        match stmt:
            case core.Assign(variable, value):
                self.assign(variable, self.evaluate(value) if value else NO_VALUE)
            case core.Evaluate(value):
                self.evaluate(value)
            case core.If(condition, then, otherwise):
                test = self.test(condition)
                self._either(test, lambda: self._block(then), lambda: self._block(otherwise))
            case core.Return(value):
                result = self.keep_promise(self.evaluate(value), self.instance.definition.result_hint)
                if self.instance.generator:
                    self.post(self.instance, generators.RETURNED, result)
                else:
                    self.lattice.grow(self.instance.result, result.type)
                self.body.append(tree.Return(result, at=self.at))
                raise Dead
            case core.Loop():
                self._loop(stmt)
            case core.Jump(label, repeats):
                self._jumps[label, repeats] = self.join_envs([self._jumps.get((label, repeats)), self.env])
                self.body.append(tree.Jump(label, repeats, at=self.at))
                raise Dead
            case core.Block(label, body):
                arm = self.attempt(lambda: self._block(body))
                self.body.append(tree.Block(label, arm.body, at=self.at))
                self.go_on(arm.env, self._jumps.pop((label, False), None))
            case core.SetGlobal(target, value):
                stored = self.evaluate(value) if value else NO_VALUE
                self.write_slot(self.inference.slot(target.owner, target.name), stored)
            case core.SetAttribute(target, value):
                if value:
                    stored, owner = self.evaluate(value), self.evaluate(target.owner)
                    self.set_attribute(owner, target.name, stored)
                else:
                    self.delete_attribute(self.evaluate(target.owner), target.name)
            case core.Unpack(variables, star, value):
                for variable, part in zip(
                    variables, self.unpack(self.evaluate(value), len(variables), star), strict=True
                ):
                    self.assign(variable, part)
            case core.Yield(value):
                result = self.evaluate(value)
                self.lattice.grow(self.instance.result, result.type)
                self.body.append(tree.Yield(result, at=self.at))
            case core.Raise(value, line):
                self.split(self.evaluate(value), lambda one: self._raise(one, line))
            case core.Try():
                self._try(stmt)

    def _either(self, test: Test, if_true: Callable[[], Value], if_false: Callable[[], Value]) -> Value:
        if test.if_true is None or test.if_false is None:
            self.go_on(test.if_true, test.if_false)
            return if_false() if test.if_true is None else if_true()
        arms = [self.attempt(if_true, test.if_true), self.attempt(if_false, test.if_false)]
        if arms[1].env is None and arms[0].env is not None:
            return self.branch([self.negate(test.value)], arms[::-1])
        return self.branch([test.value], arms)

    def _loop(self, loop: core.Loop) -> None:
        span = [self.evaluate(part) for part in loop.span or ()]
        goal = self.copy(span[1]) if span and any(atom.cls is longs.Long for atom in span[1].type) else None
        span[1:2] = [self.invoke(longs.clamped, goal)] if goal else span[1:2]
        span = [self.integer(part) for part in span]
        if span:
            span[2] = self.copy(span[2]) if goal else self.hold(span[2])
            self.check(self.negate(self.truth(span[2])), failures.zero_step)

        def turn() -> None:
            if loop.counter and span:
                self.env[loop.counter] = (INT,)
                if goal:
                    self.invoke(longs.check_progress, tree.Read((INT,), loop.counter), span[2], goal)
            self._block(loop.body)

        entry = self.env
        earlier = self.instance.sites.get(loop.label, {})  # starting from the last answer saves turns
        head = self.join_envs([entry, entry | {v: kind for v, kind in earlier.items() if v in entry or v.is_named}])
        while True:
            assert head is not None
            self.inference.spend(self.instance)
            known = len(self.instance.problems)
            arm = self.attempt(turn, head)
            again = self.join_envs([head, arm.env, self._jumps.pop((loop.label, True), None)])
            assert again is not None
            if again.keys() == head.keys() and all(canonical(head[v]) == canonical(again[v]) for v in again):
                break
            head = again
            if not any(BROKEN in kind for kind in head.values()):  # the next turn would not get as far as the error
                del self.instance.problems[known:]
        self.instance.sites[loop.label] = {variable: kind for variable, kind in head.items() if BROKEN not in kind}
        self.body.append(tree.Loop(loop.label, arm.body, loop.counter, tuple(span), at=self.at))
        self.go_on(head if span else None, self._jumps.pop((loop.label, False), None))

    def _raise(self, error: Value, line: core.Variable | None) -> Value:
        atom = error.type[0]
        if isinstance(atom, Static) and isinstance(atom.value, type) and issubclass(atom.value, BaseException):
            return self._raise(self.call_object(atom.value, [], {}), line)
        if not issubclass(python_class(atom), BaseException):
            self.fail(failures.wrong_type, "exceptions must derive from BaseException", "", "")
        self.lattice.grow(self.inference.thrown, error.type)
        self.note_raise(atom.cls)
        definition = self.inference.catalogue.definition(failures.uncaught)  # type: ignore[arg-type]
        assert definition
        report = self.inference.instance(definition, [error.type], None, None, False)
        self.instance.callees.setdefault(report, self.at)
        self.body.append(tree.Raise(error, report, tree.Read((INT,), line) if line else None, at=self.at))
        raise Dead

    def _try(self, stmt: core.Try) -> None:
        catcher = Catcher(self.classes_in(self.evaluate(stmt.classes)))
        self.catchers.append(catcher)
        try:
            protected = self.attempt(lambda: self._block(stmt.body))
        finally:
            self.catchers.pop()
        kind = (
            tuple(atom for atom in self.inference.thrown.read(self.instance) if atom.cls in catcher.caught)
            if catcher.caught
            else ()
        )
        if catcher.env is None or not kind:
            self.body += protected.body
            self.go_on(protected.env)
            return
        handler = self.attempt(
            lambda: self._block(stmt.handler), catcher.env | {stmt.exception: kind, stmt.line: (INT,)}
        )
        self.body.append(tree.Try(protected.body, tree.Read(kind, stmt.exception), stmt.line, handler.body, at=self.at))
        self.go_on(protected.env, handler.env)

    def evaluate(self, expr: core.Expr) -> Value:
        if isinstance(expr, core.Constant):
            if type(expr.value) is not core.Definition or not self.inference.has_identity(expr.value, self.instance):
                return self.constant(expr.value)
            expr = core.Closure(expr.value, {}, at=expr.at)
        outer = self.at, self.node
        self.at, self.node = expr.at, expr
        try:
            return self._expression(expr)
        except Unsupported as problem:
            problem.at = problem.at or expr.at
            raise
        finally:
            self.at, self.node = outer

    def _expression(self, expr: core.Expr) -> Value:
        match expr:
            case core.Name(variable, is_free):
                return self._variable(variable, is_free)
            case core.Global(owner, name):
                return self.read_slot(self.inference.slot(owner, name), lambda: self._undefined(owner, name))
            case core.Call():
                return self._call(expr)
            case core.Attribute(owner, name):
                return self.attribute(self.evaluate(owner), name)
            case core.Operator(name, args):
                return self.wide_product(expr) or self._operator(name, args)
            case core.Unboxed(box, complaint):
                value = self.doubtful_field(self.evaluate(box), syntax.BOXED)
                return self.unless_unset(value, lambda: self.fail(complaint, box.variable.name))
            case core.Not():
                test = self.test(expr)
                self.go_on(test.if_true, test.if_false)
                return test.value
            case core.Logic():
                return self._logic(expr)
            case core.Choice(condition, if_true, if_false):
                return self._either(
                    self.test(condition), lambda: self.evaluate(if_true), lambda: self.evaluate(if_false)
                )
            case core.Tuple(items):
                return self.pack([self.evaluate(item) for item in items])
            case core.List(items):
                return self.new_vector(list, [self.evaluate(item) for item in items])
            case core.Closure(definition, fields):
                return self.new_record(
                    self.site_of_closure(definition), {n: self.evaluate(v) for n, v in fields.items()}
                )
            case core.Sequence(body, value):
                self._block(body)
                return self.evaluate(value)
            case core.Refused(message, hint):
                raise Unsupported(message, hint)
        raise Unsupported("`*` cannot be used here", "put the items in a list or a call")

    def _operator(self, name: str, args: list[core.Expr], may_be_float: bool = False) -> Value:
        """An int to the power of an int is taken for an int, unless a float is likely or would cost nothing."""
        values: list[Value] = []
        for arg in args:
            meets_float = name.removeprefix("i") == "truediv" or any(value.type == (FLOAT,) for value in values)
            if meets_float and isinstance(arg, core.Operator) and arg.name == "pow":
                values.append(self._operator(arg.name, arg.args, may_be_float=True))
            else:
                values.append(self.evaluate(arg))
        if name == "pow" and all(value.type == (INT,) for value in values) and not isinstance(values[1], tree.Constant):
            if may_be_float or is_negation(args[1]):
                return self.invoke(floats.power_of_ints, *values)
        return self.operate(name, values)

    def _variable(self, variable: core.Variable, is_free: bool) -> Value:
        kind = canonical(self.env.get(variable, (UNSET,)))
        if BROKEN in kind or (kind == (UNSET,) and self.instance.is_broken):
            raise Unsupported
        value: Value = tree.Read(kind, variable)
        if UNSET in kind:
            in_function = failures.unset_free_variable if is_free else failures.unset_local
            complaint = in_function if self.instance.definition.name else failures.undefined_name
            value = self.unless_unset(value, lambda: self.fail(complaint, variable.name))
        if variable.is_volatile:
            value = self.copy(value)
            self.origins[value.variable] = variable
        return self.known(value)

    def _undefined(self, owner: object, name: str) -> Value:
        if isinstance(owner, dict) and not self.switches and not self.catchers:
            catalogue = self.inference.catalogue
            if not catalogue.is_reassigned(owner, name):  # or else the walk may yet reach where it is assigned
                known = [*owner, *owner["__builtins__"], *(variable.name for variable in self.env)]
                message = f"`{name}` is not defined"
                hint = suggestion(name, known, "define it, or import it", "`{}`".format)
                if self.is_library or not catalogue.loaded.is_written_for_pc:
                    raise Unsupported(message, hint)
                # A program that was written for a PC runs there in spite of it, and so it does here.
                self.instance.problems.append(Diagnostic(self.at, message, hint, severity="warning"))
            self.invoke(failures.undefined_name, self.constant(name))
        self.fail(failures.undefined_name, name)

    def _call(self, expr: core.Call) -> Value:
        function = expr.function
        first = self.evaluate(function.owner if isinstance(function, core.Attribute) else function)
        method = function.name if isinstance(function, core.Attribute) else ""
        given = [*expr.args, *(arg for _, arg in expr.keywords)]
        if method and not self.is_library and not all(isinstance(arg, core.Constant | core.Name) for arg in given):
            first, method = self.look_up_early(first, method)
        args: list[Value | Spread] = []
        for n, arg in enumerate(expr.args, 1):
            if isinstance(arg, core.Starred):
                # CPython unpacks a lone `*` after the keywords, and any other in its turn.
                args += self.spread(self.evaluate(arg.value), len(expr.args) > 1 and self._may_have_effects(given[n:]))
            else:
                args.append(self._argument_or_error(arg))
        keywords: dict[str, Value] = {}
        for n, (name, arg) in enumerate(expr.keywords, len(expr.args) + 1):
            if name:
                self.add_keywords(keywords, {name: self._argument_or_error(arg)})
            else:
                self.add_keywords(keywords, self.spread_keywords(self.evaluate(arg), self._may_have_effects(given[n:])))
        if _BROKEN_VALUE in (*args, *keywords.values()):
            callee = first.value if isinstance(first, tree.Constant) and not method else None
            if self.inference.catalogue.is_written_by_user(callee):  # which may have errors of its own
                self.attempt(lambda: self.call(first, args, keywords))
            raise Unsupported
        return self.call_method(first, method, args, keywords) if method else self.call(first, args, keywords)

    def _may_have_effects(self, args: list[core.Expr]) -> bool:
        operands = (arg.value if isinstance(arg, core.Starred) else arg for arg in args)
        is_plain = all(isinstance(each, core.Constant | core.Name | core.Global) for each in operands)
        return not (self.is_library or is_plain)

    def test(self, expr: core.Expr) -> Test:
        match expr:
            case core.Not(inner):
                test = self.test(inner)
                return Test(self.negate(test.value), test.if_false, test.if_true)
            case core.Sequence(body, value):
                self._block(body)
                return self.test(value)
            case core.Logic():
                return self._test_logic(expr)
        return self._decide(self.evaluate(expr))

    def _decide(self, value: Value) -> Test:
        truth = self.truth(value)
        if truth.type != (BOOL,):
            return Test(truth, *((self.env, None) if truth.type == (TRUE,) else (None, self.env)))
        if isinstance(truth, tree.HasType):
            others = tuple(atom for atom in truth.value.type if atom not in truth.atoms)
            return Test(truth, self.with_type(truth.value, truth.atoms), self.with_type(truth.value, others))
        return Test(truth, *(self.with_type(value, self._if_truth_is(value, side)) for side in (True, False)))

    def _if_truth_is(self, value: Value, side: bool) -> Type:
        return tuple(atom for atom in value.type if self.settled_truth(atom) in (None, side))

    def _test_logic(self, expr: core.Logic) -> Test:
        left = self.test(expr.left)
        onward, settled = (left.if_true, left.if_false) if expr.is_and else (left.if_false, left.if_true)
        if onward is None:
            return left
        if settled is None:
            self.env = dict(onward)
            return self.test(expr.right)
        arm = self.attempt(lambda: self.test(expr.right), onward)
        right = arm.value or Test(left.value, None, None)
        value = self._combine(
            expr.is_and, left.value, Arm(arm.body, arm.env, right.value if arm.value else None), settled
        )
        if expr.is_and:
            return Test(value, right.if_true, self.join_envs([settled, right.if_false]))
        return Test(value, self.join_envs([settled, right.if_true]), right.if_false)

    def _combine(self, is_and: bool, left: Value, right: Arm[Value], settled: Env) -> Value:
        """`and` or `or` of two bools."""
        if right.value and not right.body:
            self.go_on(settled, right.env)
            if right.value.type != (BOOL,):
                return left if right.value.type == ((TRUE,) if is_and else (FALSE,)) else right.value
            return tree.Operation((BOOL,), "both" if is_and else "either", [left, right.value])
        return self.branch(
            [left if is_and else self.negate(left)], [right, Arm([], settled, self.constant(not is_and))]
        )

    def _logic(self, expr: core.Logic) -> Value:
        if isinstance(expr.left, core.Not):
            test = self.test(expr.left)
            left = test.value
        else:
            left = self.evaluate(expr.left)
            left = left if is_boolean(left) else self.hold(left)
            test = self._decide(left)
        onward, settled = (test.if_true, test.if_false) if expr.is_and else (test.if_false, test.if_true)
        if onward is None or settled is None:
            self.go_on(onward, settled)
            return left if onward is None else self.evaluate(expr.right)
        right = self.attempt(lambda: self.evaluate(expr.right), onward)
        if is_boolean(left) and right.value and is_boolean(right.value):
            return self._combine(expr.is_and, test.value, right, settled)
        kept = (
            self.constant(not expr.is_and)
            if is_boolean(left)
            else self.narrowed(left, self._if_truth_is(left, not expr.is_and))
        )
        return self.branch([test.value if expr.is_and else self.negate(test.value)], [right, Arm([], settled, kept)])
