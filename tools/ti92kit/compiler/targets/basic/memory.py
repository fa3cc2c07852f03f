"""The RAM that a program takes while it runs, and the limits on the size of one variable."""

from collections.abc import Sequence

from ti92.errors import Diagnostic, SourceError
from ti92kit.basic.programs import ProgramTooLarge, load_program, store_program
from ti92kit.basic.tokenizer import tokenize
from ti92kit.compiler.analysis.goal import Storage
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir import walk
from ti92kit.compiler.product import Build
from ti92kit.compiler.targets.basic.listing import Unit
from ti92kit.compiler.targets.basic.nodes import MATRIX_WIDTH, Builtin, longest_list
from ti92kit.files.variables import MAX_DATA, Variable

VARIABLE_OVERHEAD = 18  # a folder's entry, and the length and heap words of the data
_TYPICAL_TEXT = 12  # characters in a string that no annotation keeps shorter
_TYPICAL_LOCAL = VARIABLE_OVERHEAD + 6
_SETTINGS = 400  # the saved modes, and as much again for the graph's
_WHOLE_PICTURE = 3100
_SUPPORT = {"backdrop": _WHOLE_PICTURE, "scrolled": _WHOLE_PICTURE, "area": 500, "block": 500, "cropped": 500}


def working_bytes(storage: Sequence[Storage], units: Sequence[Unit], draws: bool) -> int:
    """Numbers are counted at two bytes of magnitude at most, and the largest list twice, for its copy."""
    sizes = [_value_bytes(thing) for thing in storage]
    frames = sorted((len(unit.declared) + len(unit.function.parameters) for unit in units), reverse=True)
    overheads = VARIABLE_OVERHEAD * len(sizes) + _TYPICAL_LOCAL * sum(frames[:4]) + _SETTINGS
    overheads += (_SETTINGS + _WHOLE_PICTURE) * draws
    return sum(sizes) + max(sizes, default=0) + overheads


def refuse_long_columns(program: ir.Program, is_plus: bool) -> None:
    most = longest_list(is_plus) if is_plus else MATRIX_WIDTH**2 - 1
    for table in program.tables:
        if table.columns and table.rows > most:
            message = f"{table.name} needs {table.rows:,} places, and a list on this calculator holds {most:,}"
            hint = "lists passed to one function count together; shorten them, or build with --target native"
            raise SourceError([Diagnostic(program.main.location, message, hint)])
        for column in table.columns:
            if isinstance(column.type, ir.IntType) and (size := _value_bytes(column)) > MAX_DATA:
                message = f"{table.name} may need {size:,} bytes, and a variable on the calculator holds {MAX_DATA:,}"
                hint = "split it into shorter lists, or build with --target native"
                raise SourceError([Diagnostic(program.main.location, message, hint)])


def refuse_long_displays(program: ir.Program, is_plus: bool) -> None:
    most = longest_list(is_plus)
    for stmt in (stmt for function in program.functions for stmt in walk.statements(function.body)):
        for expr in walk.expressions(stmt):
            if isinstance(expr, Builtin) and expr.name == "{}" and len(expr.args) > most:
                message = f"a list needs {len(expr.args):,} places, and one on this calculator holds {most:,}"
                hint = "split it into shorter lists, or build for another target"
                raise SourceError([Diagnostic(stmt.location, message, hint)])


def store_function(text: str, function: ir.Function, name: str, result: Build, tokenized: bool) -> Variable:
    """The calculator turns text into tokens at its first run. They may be larger, which adds to `result.ram`."""
    try:
        variable = store_program(text, result.folder, name, result.model, tokenized)
        size = max(len(variable.data), len(tokenize(load_program(variable), result.model)))
    except ProgramTooLarge as error:
        size = error.size
    if size > MAX_DATA:
        message = f"the TI-BASIC for this code and its data takes {size:,} bytes, and one program holds {MAX_DATA:,}"
        hint = "move parts of it into functions, shorten its tables, or build with --target native"
        raise SourceError([Diagnostic(function.location, message, hint)])
    result.ram += size - len(variable.data)
    return variable


def _value_bytes(thing: Storage) -> int:
    if isinstance(thing, ir.Column):
        return 2 + thing.table.rows * _element_bytes(thing.type)
    return _SUPPORT.get(thing.name, 0) if thing.initial is None else _element_bytes(thing.type)


def _element_bytes(kind: ir.Type) -> int:
    if isinstance(kind, ir.StrType):
        return 3 + min(kind.capacity, _TYPICAL_TEXT)
    return (3 if max(kind.high, -kind.low) < 256 else 4) if isinstance(kind, ir.IntType) else 1
