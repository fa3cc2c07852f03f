"""The front end's steps, in order."""

from types import FunctionType

from ti92.errors import SourceError
from ti92kit.compiler.frontend.characters import may_hold_signs
from ti92kit.compiler.frontend.memory.extents import Extents
from ti92kit.compiler.frontend.memory.graph import NO_NODES
from ti92kit.compiler.frontend.memory.hazards import Hazards, analyse
from ti92kit.compiler.frontend.memory.lowering import Lowering
from ti92kit.compiler.frontend.memory.outline import Outline
from ti92kit.compiler.frontend.memory.points_to import PointsTo
from ti92kit.compiler.frontend.memory.shapes import describe
from ti92kit.compiler.frontend.objects import Cell, Length
from ti92kit.compiler.frontend.printed_types import find_printed_ints, find_printed_tuples
from ti92kit.compiler.frontend.problems import Rejected
from ti92kit.compiler.frontend.translator import Translator, called_code
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir import walk
from ti92kit.compiler.ir.calls import reachable
from ti92kit.compiler.lower.duplicates import merge_duplicates
from ti92kit.compiler.source.loader import LoadedProgram


def translate_program(loaded: LoadedProgram, checked: bool, target: str) -> ir.Program:
    translator, main, hazards = _translate(loaded, checked, target, frozenset())
    refused = translator, main, hazards
    while hazards.problems:
        known = translator.value_records
        copied = known.copied | known.copyable(translator.statics, hazards.troubled)
        if copied == known.copied:
            break
        try:
            translator, main, hazards = _translate(loaded, checked, target, copied)
        except SourceError:  # a copy needs every field, and one has a type that code with fixed storage lacks
            break
    if len(hazards.problems) >= len(refused[2].problems):
        translator, main, hazards = refused
    program = ir.Program(loaded.name, main, [], [], [], [], checked)
    _add_to(program, translator, [main], hazards)
    translator.has_signs.initial = translator.makes_any_character or may_hold_signs(
        program, translator.character_classes
    )
    return program


def _translate(
    loaded: LoadedProgram, checked: bool, target: str, copied: frozenset[type]
) -> tuple[Translator, ir.Function, Hazards]:
    translator = Translator(loaded.modules.values(), loaded.sources, checked, target, copied)
    assert isinstance(loaded.main, FunctionType)
    (main,) = translator.compile([loaded.main])
    if main.parameters or main.results:
        hint = "write `def main() -> None:`"
        translator.report([Rejected("`main` can take no arguments and return no value", hint, main.location)])
    return translator, main, analyse(Outline([main]), translator.statics.slots_of)


def _keys_reading_their_list(translator: Translator, analysis: PointsTo) -> list[Rejected]:
    """CPython shows such a key an empty list."""
    problems = []
    for sort in translator.keyed_sorts:
        lists = analysis.at(sort.loop, sort.items) if sort.loop in analysis.outline.places else NO_NODES
        if lists and any(
            isinstance(expr, Cell | Length) and analysis.at(stmt, expr.ref) & lists
            for stmt in walk.statements([*sort.key, *called_code(sort.key)])
            for expr in walk.expressions(stmt)
        ):
            problems.append(Rejected("the key reads the list that is being sorted", "use `sorted`", sort.loop.location))
    return problems


def _add_to(program: ir.Program, translator: Translator, entries: list[ir.Function], hazards: Hazards) -> None:
    """Give the translated functions their storage, and add both to the program."""
    statics = translator.statics
    analysis = hazards.analysis
    extents = Extents(analysis)
    misprinted = find_printed_ints(analysis, translator.globals.variables)
    misprinted += find_printed_tuples(statics.unnamed, translator.shown_tuples)
    if bytes in statics.unnamed.values():
        misprinted += (
            Rejected("this may mix bytes with a tuple", "use one type", at) for at in translator.mixed_tuples
        )
    translator.report(hazards.problems + extents.problems + misprinted + _keys_reading_their_list(translator, analysis))
    try:
        lowering = Lowering(analysis, hazards, extents, translator.faults if translator.checked else None)
        for instance in translator.instances():
            if instance.function.native and instance.function in analysis.parameters:
                instance.function.signature = describe(instance, lowering, statics)
        lowering.run()
    except Rejected as error:
        translator.report([error])
        raise
    tables = [*lowering.layout.finish(), *translator.faults.finish(), statics.pictures]
    merge_duplicates(entries)
    functions = reachable(entries)
    statements = [stmt for function in functions for stmt in walk.statements(function.body)]
    used = {
        part
        for stmt in statements
        for part in (*walk.expressions(stmt), *walk.assigned(stmt))
        if isinstance(part, ir.Global)
    }
    program.functions += functions
    program.globals += [
        variable
        for variable in (*translator.globals.variables, *lowering.globals, translator.has_signs)
        if variable in used
    ]
    program.tables += [table for table in tables if table.rows]
    program.pictures = list(statics.bitmaps)
