"""The patterns of `match`, as conditions that also bind names."""

import ast
from collections.abc import Mapping, Sequence

from ti92kit.compiler.stdlib import syntax
from ti92kit.compiler.stdlib.arguments import MISSING, Missing
from ti92kit.compiler.types import core
from ti92kit.compiler.types.desugar.expressions import Expressions, logic
from ti92kit.compiler.types.desugar.loops import call, hold
from ti92kit.compiler.types.desugar.scopes import UNKNOWN

_TEXTS = (str, bytes, bytearray)  # sequences that no sequence pattern matches
_MATCH_THEMSELVES = (bool, int, float, str, bytes, list, tuple, dict, set, frozenset)


def matches(names: Expressions, pattern: ast.pattern, subject: core.Expr) -> core.Expr:
    """`subject` can be evaluated again and again. No name is bound unless the whole pattern matches."""
    at = names.at(pattern)
    captures: dict[str, core.Variable] = {}
    test = _test(names, pattern, subject, captures)
    writes = [names.scope.write(name, core.Name(held, at=at), at) for name, held in captures.items()]
    return logic(True, [test, core.Sequence(writes, core.Constant(True, at=at), at=at)]) if writes else test


def _test(
    names: Expressions, pattern: ast.pattern, subject: core.Expr, captures: dict[str, core.Variable]
) -> core.Expr:
    at = names.at(pattern)
    yes = core.Constant(True, at=at)

    def test(inner: ast.pattern, value: core.Expr) -> core.Expr:
        return _test(names, inner, value, captures)

    def part(inner: ast.pattern, value: core.Expr) -> core.Expr:
        body: core.Body = []
        held = hold(value, body)
        return core.Sequence(body, test(inner, held), at=at)

    def bind(name: str | None, value: core.Expr) -> core.Expr:
        if not name:
            return yes
        return core.Sequence([core.Assign(captures.setdefault(name, core.Variable(name)), value, at=at)], yes, at=at)

    match pattern:
        case ast.MatchValue(value):
            return core.Operator("eq", [subject, names.expression(value)], at=at)
        case ast.MatchSingleton(constant):
            return core.Operator("is", [subject, core.Constant(constant, at=at)], at=at)
        case ast.MatchOr(choices):
            return logic(False, [test(choice, subject) for choice in choices])
        case ast.MatchAs(inner, name):
            return logic(True, [test(inner, subject) if inner else yes, bind(name, subject)])
        case ast.MatchStar(name):
            return bind(name, subject)
        case ast.MatchSequence(parts):
            star = next((n for n, inner in enumerate(parts) if isinstance(inner, ast.MatchStar)), None)
            count = core.Constant(len(parts) - (star is not None), at=at)
            variables = [core.Variable("") for _ in parts]
            tests = [test(p, core.Name(v, at=at)) for p, v in zip(parts, variables, strict=True)]
            return logic(
                True,
                [
                    call(isinstance, subject, core.Constant(Sequence, at=at), at=at),
                    core.Not(call(isinstance, subject, core.Constant(_TEXTS, at=at), at=at), at=at),
                    core.Operator("eq" if star is None else "ge", [call(len, subject, at=at), count], at=at),
                    core.Sequence([core.Unpack(variables, star, subject, at=at)], logic(True, [*tests, yes]), at=at),
                ],
            )
        case ast.MatchMapping(keys) if _has_duplicates([names.scope.peek_through_modules(key) for key in keys]):
            return core.Refused("this pattern has the same key twice", "take one of them out", at=at)
        case ast.MatchMapping(keys, parts, rest):
            tests = [call(isinstance, subject, core.Constant(Mapping, at=at), at=at)]
            for key, inner in zip(keys, parts, strict=True):
                body: core.Body = []
                getter = core.Attribute(subject, "get", at=at)
                found = hold(core.Call(getter, [names.expression(key), core.Constant(MISSING, at=at)], at=at), body)
                is_there = core.Not(call(isinstance, found, core.Constant(Missing, at=at), at=at), at=at)
                tests += [core.Sequence(body, is_there, at=at), test(inner, found)]
            if rest:
                taken = core.Tuple([names.expression(key) for key in keys], at=at)
                tests.append(bind(rest, call(syntax.without_keys, subject, taken, at=at)))
            return logic(True, tests)
        case ast.MatchClass(kind, positional, keywords, by_keyword):
            cls = names.scope.peek_through_modules(kind)
            tests = [call(isinstance, subject, names.expression(kind), at=at)]
            if len(positional) == 1 and cls in _MATCH_THEMSELVES:
                return logic(True, [*tests, test(positional[0], subject)])
            order = getattr(cls, "__match_args__", ())
            fields = [*(order[: len(positional)] if type(order) is tuple else ()), *keywords]
            if len({name for name in fields if type(name) is str}) == len(positional) + len(keywords):
                for name, inner in zip(fields, [*positional, *by_keyword], strict=True):
                    tests.append(call(hasattr, subject, core.Constant(name, at=at), at=at))
                    tests.append(part(inner, core.Attribute(subject, name, at=at)))
                return logic(True, tests)
    return core.Refused("this pattern cannot be compiled", "test for it with `if`", at=at)


def _has_duplicates(keys: list[object]) -> bool:
    return any(key is not UNKNOWN and key in keys[:n] for n, key in enumerate(keys))
