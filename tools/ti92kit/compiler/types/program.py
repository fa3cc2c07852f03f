"""Infer a whole program."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final

from ti92 import _archive
from ti92.charset import CHARACTERS
from ti92.errors import Diagnostic, Location, SourceError
from ti92kit.compiler.graphs import cyclic
from ti92kit.compiler.source.loader import LoadedProgram
from ti92kit.compiler.stdlib import characters, failures, limits
from ti92kit.compiler.stdlib.modules import random
from ti92kit.compiler.types import core
from ti92kit.compiler.types.catalogue import Catalogue, StaleFacts
from ti92kit.compiler.types.inference import Inference
from ti92kit.compiler.types.model import FLOAT, INT, STR
from ti92kit.compiler.types.signs import choose_signs, complaint_about
from ti92kit.compiler.types.tree import Call, Constant, Effect, Instance, Resume, statements, values
from ti92kit.compiler.types.walker import walk

_MOST_PROBLEMS: Final = 25


@dataclass
class TypedProgram:
    inference: Inference
    main: Instance
    out_of_memory: Instance
    out_of_stack: Instance
    instances: list[Instance]
    recursive: set[Instance]
    warnings: list[Diagnostic]
    out_of_digits: Instance | None = None  # in TI-BASIC


def infer(loaded: LoadedProgram, target: str) -> TypedProgram:
    signs = None
    while True:
        with suppress(StaleFacts):
            inference = Inference(loaded, target, walk)
            inference.signs = signs
            typed = _infer_from(inference, inference.catalogue.script())
            has_patterns = any(isinstance(each.original, re.Pattern) for each in inference.constants.everything())
            if signs or not (inference.signs and (has_patterns or inference.signs.changes_tables)):
                return typed
            signs = inference.signs  # the patterns and the tables were made before these were known


def infer_half(whole: TypedProgram, entry: Callable[[Catalogue], core.Definition], is_basic: bool) -> TypedProgram:
    """Infer the same program again, from another start. The halves agree on what each character stands for."""
    inference = Inference(whole.inference.catalogue.loaded, whole.inference.target, walk, is_basic)
    inference.signs = whole.inference.signs
    return _infer_from(inference, entry(inference.catalogue))


def _infer_from(inference: Inference, start: core.Definition) -> TypedProgram:
    loaded = inference.catalogue.loaded
    random.adopt(loaded.random_state)
    characters.adopt(inference.signs.characters if inference.signs else CHARACTERS)
    limits.limit_depth(loaded.recursion_limit)
    stops: list[Any] = [failures.out_of_memory, failures.out_of_stack, *[failures.out_of_digits] * inference.is_basic]
    definitions = [start, *map(inference.catalogue.definition, stops)]
    roots = [inference.instance(definition, [], None, None, False) for definition in definitions if definition]
    instances = inference.solve(roots)
    if inference.loaded_cells and not any(
        each.definition.name == _archive.Writer.mark.__qualname__ for each in instances
    ):
        instances = _with_plain_items(inference, roots)
    signs = choose_signs(inference.constants.characters)
    if signs and not inference.signs and not _shows_or_keeps_codes(instances):
        inference.borrow(signs)
        instances = inference.solve(roots)
    problems = placed_problems(loaded, instances)
    if any(problem.severity == "error" for problem in problems):
        _note_lacking_characters(inference, instances)
        errors = [problem for problem in placed_problems(loaded, instances) if problem.severity == "error"]
        raise SourceError(errors[:_MOST_PROBLEMS])
    assert not any(instance.is_broken for instance in instances), "a statement was left out, and nothing says why"
    return TypedProgram(inference, roots[0], roots[1], roots[2], instances, _recursive(instances), problems, *roots[3:])


def _note_lacking_characters(inference: Inference, instances: list[Instance]) -> None:
    """The next stage would find these, but only on the user's next try."""
    borrowed = inference.signs.borrowed if inference.signs else {}
    for instance in (each for each in instances if not each.definition.is_library):
        for stmt in statements(instance.body):
            texts = (value.value for value in values(stmt) if isinstance(value, Constant) and value.type == (STR,))
            if complaint := complaint_about("".join(texts).translate(borrowed)):
                instance.problems.append(Diagnostic(stmt.at, *complaint))


def _with_plain_items(inference: Inference, roots: list[Instance]) -> list[Instance]:
    """In a program that only loads, a container that nothing else fills takes numbers and strings."""
    for cell in [cell for cell in inference.loaded_cells if not cell.type]:
        inference.lattice.grow(cell, (INT, FLOAT, STR))
    return inference.solve(roots)


def _shows_or_keeps_codes(instances: list[Instance]) -> bool:
    """A borrowed character must reach neither the canvas nor a save."""
    effects = (stmt for instance in instances for stmt in statements(instance.body) if isinstance(stmt, Effect))
    return any(stmt.name in ("draw_text", "draw_small_text", "save_put") for stmt in effects)


def placed_problems(loaded: LoadedProgram, instances: list[Instance]) -> list[Diagnostic]:
    """A problem inside the library stands at each of the program's calls that lead to it."""
    lines = {source.name: source for source in loaded.sources.values()}
    found: dict[tuple[Location, str], Diagnostic] = {}
    for instance in instances:
        if not instance.definition.is_library:
            own = list(instance.problems)
            for callee, at in instance.callees.items():
                own += [replace(problem, location=at) for problem in _library_problems(callee, set())[:1]]
            for problem in own:
                line = lines[problem.location.file].line(problem.location.line)
                found.setdefault((problem.location, problem.message), replace(problem, source_line=line))
    return [found[key] for key in sorted(found)]


def _library_problems(instance: Instance, seen: set[Instance]) -> list[Diagnostic]:
    if not instance.definition.is_library or instance in seen:
        return []
    seen.add(instance)
    return instance.problems or [p for callee in instance.callees for p in _library_problems(callee, seen)]


def _recursive(instances: list[Instance]) -> set[Instance]:
    def called(instance: Instance) -> list[Instance]:
        calls = (stmt for stmt in statements(instance.body) if isinstance(stmt, Call | Resume))
        return [call.instance for call in calls]

    return cyclic(instances, called)
