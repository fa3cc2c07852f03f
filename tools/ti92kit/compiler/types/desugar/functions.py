"""Whole functions: those that the build made, those inside them, and the program's script."""

import ast
import builtins
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from ti92.errors import Location
from ti92kit.compiler.source import names
from ti92kit.compiler.stdlib import iteration, limits, syntax
from ti92kit.compiler.types import core
from ti92kit.compiler.types.core import Passing
from ti92kit.compiler.types.desugar.generators import Generators, waking, yielded
from ti92kit.compiler.types.desugar.loops import Cursor, as_in_generator, as_in_iterator, call
from ti92kit.compiler.types.desugar.scopes import Home, Program, Scope

_SOURCE = ".items"  # a generator expression's parameter


def desugar_function(
    program: Program, home: Home, function: FunctionType, node: ast.FunctionDef | ast.Lambda
) -> core.Definition:
    positional = [argument.arg for argument in (*node.args.posonlyargs, *node.args.args)]
    defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
    defaults |= function.__kwdefaults__ or {}

    def attempt(boxed: set[tuple[ast.AST, str]]) -> core.Definition:
        scope = Scope(program, home, None, boxed)
        scope.qualified_name = function.__code__.co_qualname
        made = _Function.of(scope, node)
        made.name, made.texts["__qualname__"] = scope.qualified_name, function.__qualname__
        for parameter in made.parameters:
            if parameter.name in defaults:
                parameter.default = core.Constant(defaults[parameter.name], at=made.at)
        return made

    return _until_boxes_are_known(attempt)


def desugar_script(
    program: Program, steps: list[tuple[Home, ast.stmt]], entry: Home, own_names: list[str]
) -> core.Definition:
    """`own_names` are those of the entry module's globals that no function shares, which become locals."""

    def attempt(boxed: set[tuple[ast.AST, str]]) -> core.Definition:
        at = steps[0][0].source.locate(steps[0][1])
        made = core.Definition("", at)
        scope = Scope(program, entry, None, boxed)
        scope.runs_once = True
        statements = [statement for home, statement in steps if home is entry]
        start = vars(builtins) | entry.namespace
        given = [name for name in own_names if name in start]
        bound = [name for name in names.bindings(statements) if name in own_names]
        made.body += scope.declare(entry.source.tree, [], [*given, *bound], at)
        made.body += [scope.write(name, core.Constant(start[name], at=at), at) for name in given]
        scope.mark_volatile(names.same_scope(statements))
        scope.annotate(entry.source.annotations)
        for home, statement in steps:
            made.body += _Function(scope if home is entry else Scope(program, home, None, boxed), made).statement(
                statement
            )
        return made

    return _until_boxes_are_known(attempt)


def _until_boxes_are_known(attempt: Callable[[set[tuple[ast.AST, str]]], core.Definition]) -> core.Definition:
    boxed: set[tuple[ast.AST, str]] = set()
    while True:
        count = len(boxed)
        made = attempt(boxed)
        if len(boxed) == count:
            return made


class _Function(Generators):
    @classmethod
    def of(cls, scope: Scope, node: ast.FunctionDef | ast.Lambda) -> core.Definition:
        at = scope.home.source.locate(node)
        made = core.Definition(getattr(node, "name", "<lambda>"), at, is_library=scope.home.is_library)
        body = _statements_of(node)
        own = names.same_scope(body)
        made.size = sum(1 + hasattr(part, "ctx") + hasattr(part, "op") for part in own)
        made.texts = {"__name__": made.name, "__doc__": _docstring_of(node)}
        made.texts["__qualname__"] = scope.qualified_name = scope.qualified_name or scope.qualify(made.name)
        made.is_generator = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in own)
        scope.globals = names.declared(own, ast.Global)
        outer = scope.globals | names.declared(own, ast.Nonlocal)
        given = names.parameters(node.args)
        bound = [name for name in names.bound_by(own) if name not in outer]
        scope.first_parameter = given[0] if given else ""
        shared = scope.share_with_classes(node, own, [*given, *bound])
        kept, bound = ([name for name in each if name not in shared] for each in (given, bound))
        scope.hoist(body, own, kept, bound)
        made.body += scope.declare(node, kept, [name for name in bound if name not in scope.constants], at)
        scope.mark_volatile(own)
        named = (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
        scope.annotate(names.annotations(own) | {argument.arg: argument.annotation for argument in named})
        made.result_hint = scope.program.hint(getattr(node, "returns", None), scope.home.namespace)
        for group, passing in (
            (node.args.posonlyargs, Passing.POSITIONAL),
            (node.args.args, Passing.EITHER),
            ([node.args.vararg], Passing.STAR),
            (node.args.kwonlyargs, Passing.KEYWORD),
            ([node.args.kwarg], Passing.DOUBLE_STAR),
        ):
            for argument in filter(None, group):
                binding = scope.own(argument.arg)
                variable = binding.variable if binding else core.Variable(argument.arg, True)
                made.parameters.append(core.Parameter(argument.arg, variable, passing))
                annotation = getattr(argument.annotation, "id", "") if made.is_library else ""
                made.parameters[-1].is_index = annotation in ("Index", "MaybeIndex", "OmittableIndex")
                made.parameters[-1].refuses_none = annotation in ("Index", "Omittable", "OmittableIndex")
                made.body += [] if binding else [scope.write(argument.arg, core.Name(variable, at=at), at)]
        if node.args.kwarg and not _is_only_passed_on(node.args.kwarg.arg, node):
            gathered = core.Name(made.parameters[-1].variable, at=at)
            made.body.insert(0, core.Assign(gathered.variable, call(syntax.dict_of_keywords, gathered, at=at), at=at))
        writer = cls(scope, made)
        is_counted = not (made.is_library or made.is_generator) and scope.program.facts.catches(RecursionError)
        written = writer.counted_call(body, at) if is_counted else writer.block(body)
        if made.is_generator and made.is_library:
            written = as_in_iterator(written, at)
        elif made.is_generator:
            made.must_be_closed = node in scope.program.facts.closing_generators
            written = as_in_generator(waking(at) + written, at)
        made.body += written
        return made

    def counted_call(self, body: list[ast.stmt], at: Location) -> core.Body:
        def run(function: object) -> core.Body:
            return [core.Evaluate(call(function, at=at), at=at)]

        return run(limits.enter_call) + self.with_clean_up(
            lambda: self.block(body), partial(run, limits.leave_call), at
        )

    def function(self, node: ast.FunctionDef) -> core.Expr:
        decorators = [self.expression(decorator) for decorator in node.decorator_list]
        value = self._with_defaults(node, self._inner_scope())
        for decorator in reversed(decorators):
            value = core.Call(decorator, [value], at=decorator.at)
        return value

    def closure(self, node: ast.Lambda | ast.GeneratorExp, is_short_lived: bool = False) -> core.Expr:
        scope = self._inner_scope()
        scope.is_short_lived = is_short_lived
        if isinstance(node, ast.Lambda):
            return self._with_defaults(node, scope)
        at = self.at(node)
        made = core.Definition("<genexpr>", at, is_generator=True, is_library=scope.home.is_library)
        source = core.Variable(_SOURCE)
        made.parameters.append(core.Parameter(_SOURCE, source, Passing.POSITIONAL))
        made.body += scope.declare(node, [], names.bindings(clause.target for clause in node.generators), at)
        scope.nesting += 1
        inner = _Function(scope, made)
        written = inner.clauses(
            node.generators, Cursor(core.Name(source, at=at)), lambda: yielded(inner.expression(node.elt), at)
        )
        made.body += as_in_generator(waking(at) + written, at)
        return core.Call(
            _enclosed(made, scope, {}), [call(iteration.cursor, self.expression(node.generators[0].iter), at=at)], at=at
        )

    def _inner_scope(self) -> Scope:
        return Scope(self.scope.program, self.scope.home, self.scope, self.scope.boxed)

    def _with_defaults(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> core.Expr:
        arguments = node.args
        positional = [*arguments.posonlyargs, *arguments.args]
        pairs = [*zip(positional[len(positional) - len(arguments.defaults) :], arguments.defaults, strict=True)]
        pairs += [
            (name, value) for name, value in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if value
        ]
        defaults = {argument.arg: self.expression(value) for argument, value in pairs}
        made = _Function.of(scope, node)
        fields = {}
        for parameter in made.parameters:
            value = defaults.get(parameter.name)
            if isinstance(value, core.Constant):
                parameter.default = value
            elif value:
                parameter.default = f"{parameter.name}="
                fields[parameter.default] = value
        return _enclosed(made, scope, fields)


def _statements_of(node: ast.FunctionDef | ast.Lambda) -> list[ast.stmt]:
    if isinstance(node, ast.FunctionDef):
        return node.body
    return [ast.copy_location(ast.Return(node.body), node.body)]


def _docstring_of(node: ast.FunctionDef | ast.Lambda) -> Any:
    """As CPython keeps it: from 3.13 on, without its indent."""
    if isinstance(node, ast.Lambda) or ast.get_docstring(node, clean=False) is None:
        return None
    return compile(ast.Module(node.body[:1], []), "<docstring>", "exec", optimize=0).co_consts[0]


def _enclosed(made: core.Definition, scope: Scope, fields: dict[str, core.Expr]) -> core.Expr:
    at = made.at
    made.texts[core.PLACE] = str(at)
    if scope.captures:
        made.closure = core.Variable("closure")
        for name, (outside, inside) in scope.captures.items():
            fields[f"<{name}>"] = core.Name(outside.variable, at=at)  # apart from its attributes
            copied = core.Attribute(core.Name(made.closure, at=at), f"<{name}>", at=at)
            made.body.insert(0, core.Assign(inside.variable, copied, at=at))
    return core.Closure(made, fields, at=at) if fields else core.Constant(made, at=at)


def _is_only_passed_on(name: str, function: ast.AST) -> bool:
    parts = list(ast.walk(function))
    passed = {part.value for part in parts if isinstance(part, ast.keyword) and part.arg is None}
    return all(part in passed for part in parts if isinstance(part, ast.Name) and part.id == name)
