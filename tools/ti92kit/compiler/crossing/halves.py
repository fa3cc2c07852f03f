"""Infer a program's TI-BASIC half and each of its routines."""

from collections.abc import Callable, Sequence
from functools import partial
from types import FunctionType

from ti92.errors import Diagnostic, SourceError
from ti92kit.compiler.crossing.host import HostCall
from ti92kit.compiler.crossing.marshal import Marshal
from ti92kit.compiler.crossing.survey import CannotCross, Survey, Use
from ti92kit.compiler.ir.calls import ONLY_IN_BASIC
from ti92kit.compiler.irbuild.handlers import Classes, Handlers
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.catalogue import Catalogue
from ti92kit.compiler.types.program import TypedProgram, infer_half

Caller = Callable[[Sequence[object]], HostCall]


def split(whole: TypedProgram) -> tuple[TypedProgram, list[tuple[TypedProgram, Caller]]]:
    """The TI-BASIC half, and the routines in the order in which `call_routine` numbers them."""
    surveys = _surveys(whole)
    if not surveys:
        return whole, []

    def with_callers(catalogue: Catalogue) -> core.Definition:
        for number, survey in enumerate(surveys):
            catalogue.substitute(survey.function, Marshal(survey, catalogue, is_routine=False).caller(number))
        return catalogue.script()

    def routine(survey: Survey) -> TypedProgram:
        def entry(catalogue: Catalogue) -> core.Definition:
            at = survey.instance.definition.at
            call = core.Call(core.Constant(Marshal(survey, catalogue, is_routine=True).routine(), at=at), [], at=at)
            return core.Definition(survey.function.__name__, at, body=[core.Evaluate(call, at=at)])

        return infer_half(whole, entry, is_basic=False)

    return infer_half(whole, with_callers, is_basic=True), [
        (routine(survey), partial(HostCall, survey)) for survey in surveys
    ]


def _surveys(whole: TypedProgram) -> list[Survey]:
    """Of the `@native` functions that TI-BASIC calls, unless they need its console."""
    marked = whole.inference.catalogue.native_functions
    if not marked:
        return []
    everywhere, handlers = Use.of(whole.instances), Handlers(whole.main)
    surveys: list[Survey] = []
    problems: list[Diagnostic] = []
    in_basic, seen = [whole.main], {whole.main}
    for instance in in_basic:
        function: FunctionType | None = marked.get(instance.definition)
        survey = function and Survey(whole, function, instance, everywhere)
        if not survey or not survey.use.primitives.isdisjoint(ONLY_IN_BASIC):
            in_basic += [callee for callee in instance.callees if callee not in seen]
            seen.update(instance.callees)
            continue
        try:
            survey.complete(handlers.escaping(instance, Classes()))
            surveys.append(survey)
        except CannotCross as problem:
            problems.append(_placed(whole, instance, problem))
    if problems:
        raise SourceError(problems)
    return surveys


def _placed(whole: TypedProgram, instance: tree.Instance, problem: CannotCross) -> Diagnostic:
    at = instance.definition.at
    source = next(each for each in whole.inference.catalogue.loaded.sources.values() if each.name == at.file)
    hint = f"{problem.hint}; or build with --target native"
    return Diagnostic(at, f"@native {instance.definition.name} {problem.what}", hint, source.line(at.line))
