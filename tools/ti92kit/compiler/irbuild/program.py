"""Build the IR of a whole typed program."""

from collections import Counter
from dataclasses import replace
from typing import Final

from ti92.errors import SourceError
from ti92kit.compiler.ir import intervals, walk
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import reachable
from ti92kit.compiler.irbuild.handlers import Classes
from ti92kit.compiler.irbuild.layout import TAG, blank
from ti92kit.compiler.irbuild.statements import function_for
from ti92kit.compiler.irbuild.unit import Unit
from ti92kit.compiler.irbuild.values import Frame, Values
from ti92kit.compiler.lower.duplicates import merge_duplicates
from ti92kit.compiler.lower.fusion import fuse_generators
from ti92kit.compiler.lower.variables import initialise
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.program import TypedProgram

# Statements. Kept apart, each version gets the ranges and the tables of its own objects; but many cost more than that.
_SPARED_COPIES: Final = 100
_KEPT_APART: Final = 10  # the statements in a small function, for TI-BASIC


def build_program(typed: TypedProgram, checked: bool = True) -> ir.Program:
    inference = typed.inference
    with intervals.exact_integers(inference.is_basic):
        unit = Unit(typed, checked)
        starts = typed.main, typed.out_of_memory, typed.out_of_stack, typed.out_of_digits
        roots = [function_for(unit, root, Classes()) for root in starts if root]
        while unit.unbuilt:
            unit.unbuilt.popleft()()
        for function in fuse_generators(reachable(roots), unit.generators):
            initialise(function, blank)
        if unit.is_native:
            merge_duplicates(roots, least_saving=_SPARED_COPIES)
        else:
            merge_duplicates(roots, _is_worth_sharing)
        main = roots[0]
        main.body[:0] = _first_values(unit, _globals_in(reachable(roots)))
        main.body[:0] = unit.data.finish(set(_globals_in(reachable(roots))), main.location)
    _report(unit)
    functions = reachable(roots)
    pictures = [ir.Bitmap.of(picture) for picture in inference.constants.pictures]
    name = inference.catalogue.loaded.name
    stops = ir.Heap(roots[1], roots[2], next(iter(roots[3:]), None), unit.line, unit.slots.get((None, TAG)))
    return ir.Program(name, main, functions, _globals_in(functions), unit.places.tables, pictures, checked, stops)


def _is_worth_sharing(function: ir.Function) -> bool:
    """A shared function puts its callers' objects in one family. So small ones wait until objects have been placed."""
    return function.never_returns or sum(1 for _ in walk.statements(function.body)) > _KEPT_APART


def _first_values(unit: Unit, used: list[ir.Global]) -> ir.Block:
    wanted = set(used)
    slots = dict.fromkeys(slot for (slot, _), variable in unit.slots.items() if slot and variable in wanted)
    writer = Values(unit, Frame(Counter()), unit.typed.main.definition.at, is_library=True)
    for slot in slots:
        for value in slot.initial:
            writer.store(slot, tree.Constant(unit.typed.inference.constants.type_of(value), value))
    body = []
    for stmt in writer.body:
        if (
            isinstance(stmt, ir.Assign)
            and isinstance(stmt.target, ir.Global)
            and isinstance(stmt.value, ir.Int | ir.Bool)
        ):
            stmt.target.initial = stmt.value.value
        else:
            body.append(stmt)
    return body


def _globals_in(functions: list[ir.Function]) -> list[ir.Global]:
    statements = (stmt for function in functions for stmt in walk.statements(function.body))
    parts = (part for stmt in statements for part in (*walk.expressions(stmt), *walk.assigned(stmt)))
    return list(dict.fromkeys(part for part in parts if isinstance(part, ir.Global)))


def _report(unit: Unit) -> None:
    if unit.problems:
        sources = {source.name: source for source in unit.typed.inference.catalogue.loaded.sources.values()}
        found = {}
        for problem in unit.problems:
            at = problem.location if problem.location.file in sources else unit.typed.main.definition.at
            found[at, problem.message] = replace(problem, location=at, source_line=sources[at.file].line(at.line))
        raise SourceError(found[key] for key in sorted(found)[:25])
