"""Programs and functions as variables, stored as text or as tokens."""

from construct import Const, Int8ub, Int16ub, Struct

from ti92.errors import Ti92Error
from ti92kit.basic import lexer, tables, tags
from ti92kit.basic.detokenizer import detokenize
from ti92kit.basic.nodes import Program
from ti92kit.basic.parser import Parser
from ti92kit.basic.printer import print_program
from ti92kit.basic.tokenizer import tokenize
from ti92kit.files import MAX_DATA, FormatError, Model, Variable, VarType, charset

MAX_SOURCE = 512 * 1024  # bytes in a source file: eight times the largest variable

# What follows the characters of a text program (TI-89/TI-92 Plus Developer Guide, 14.10).
TEXT_TRAILER = Struct(
    Const(b"\0"),
    "cursor" / Int16ub,
    "kind" / Int8ub,
    Const(b"\xe4\xe5\0\0"),
    Const(bytes([tags.TEXT_FLAG, tags.PROGRAM])),
)


class ProgramTooLarge(Ti92Error):
    def __init__(self, name: str, size: int) -> None:
        super().__init__(f"{name} takes {size:,} bytes, but a variable holds {MAX_DATA:,}; split the program")
        self.size = size


def is_tokenized(variable: Variable) -> bool:
    data = variable.data
    if variable.type not in (VarType.PROGRAM, VarType.FUNCTION):
        raise Ti92Error(f"{variable.path} is not a TI-BASIC program or function")
    if len(data) < 2 or data[-1] != tags.PROGRAM:
        raise FormatError(f"{variable.path}: the program lacks its closing tag")
    return not data[-2] & tags.TEXT_FLAG


def is_fargo(variable: Variable) -> bool:
    """Whether this is machine code for the Fargo II kernel, which poses as an empty program."""
    return variable.type == VarType.PROGRAM and variable.data[:6] in (b"\x00\x32EXE ", b"\x00\x32DLL ")


def _stored_text(variable: Variable) -> str:
    return charset.decode(variable.data.partition(b"\0")[0])


def load_program(variable: Variable) -> Program:
    """The tree of a program or function. A text program may have syntax errors: `SourceError`."""
    if is_tokenized(variable):
        try:
            return detokenize(variable.data)
        except FormatError as error:
            raise FormatError(f"{variable.path}: {error}") from None
    lines = _stored_text(variable).split("\r")
    parser = Parser("\n".join(line.translate(lexer.SHOW_CONTROLS) for line in lines), variable.path, typed=False)
    return parser.run(parser.program)


def program_text(variable: Variable) -> str:
    """What the editor shows. A text program is not parsed, so one with syntax errors can be read too."""
    name = variable.name.translate(lexer.SHOW_CONTROLS)
    if is_tokenized(variable):
        return print_program(load_program(variable), name)
    return name + lexer.displayed(_stored_text(variable)) + "\n"


def store_program(
    program: Program | str, folder: str, name: str, model: Model, tokenized: bool = False, *, file: str = ""
) -> Variable:
    """The variable for a program or function. `file` names the text in errors.

    A tree is printed and parsed again, so nothing is stored that the calculator's grammar refuses.
    """
    parser = Parser(program if isinstance(program, str) else print_program(program), file or name, model)
    tree = parser.run(parser.program)
    parser.check_shape(tree)
    # No calculator is known to store a one-line function as text.
    if tokenized or parser.needs_tokens or len(tree.statements) == 1:
        data = tokenize(tree, model)
    else:
        kind = tables.COMMANDS[tree.kind][0].token[0]
        data = charset.encode(parser.stored_text()) + TEXT_TRAILER.build({"cursor": 0, "kind": kind})
    if len(data) > MAX_DATA:
        raise ProgramTooLarge(file or name, len(data))
    return Variable(folder, name, VarType.PROGRAM if tree.kind == "Prgm" else VarType.FUNCTION, data)
