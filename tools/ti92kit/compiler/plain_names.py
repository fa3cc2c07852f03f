"""A program's modules have private names, which keep them apart from all others. The program sees their plain ones."""

import ast
import re
import sys
from collections.abc import Iterable
from typing import Final

PRIVATE_PREFIX: Final = "_ti92_program_"
PLAIN_NAME: Final = "__ti92_name__"  # a global of each module: what its `__name__` is under `python main.py`
LEAKED_NAME: Final = (  # a message and its hint
    "this text names one of the program's modules as the build does, and not as Python would",
    "use the class's `__name__`, or make the text after the program has started",
)
_PRIVATE_NAME: Final = re.compile(rf"{PRIVATE_PREFIX}\d+(\.\w+)+")
_FINDS_A_MODULE: Final = re.compile(r"\b(modules|modules\.get|import_module|files|get_data)$")


def plain_name(module_name: str) -> str:
    return str(getattr(sys.modules.get(module_name), PLAIN_NAME, module_name))


def with_plain_names(text: str) -> str:
    """For `repr`s and messages that CPython has made."""

    def plain(found: re.Match[str]) -> str:
        module = found[0]
        while "." in module and module not in sys.modules:
            module = module.rpartition(".")[0]
        return (plain_name(module) + found[0][len(module) :]).removeprefix(found[0].partition(".")[0] + ".")

    return _PRIVATE_NAME.sub(plain, text)


def reads_of_own_name(nodes: Iterable[ast.AST]) -> list[ast.Name]:
    """Each `__name__` that is wanted as text, and not to find the module by."""
    reads: list[ast.Name] = []
    finding: set[ast.AST] = set()
    for node in nodes:
        match node:
            case ast.Name("__name__", ast.Load()):
                reads.append(node)
            case ast.Subscript(finder, ast.Name("__name__") as key) | ast.Call(
                finder, [ast.Name("__name__") as key, *_]
            ):
                finding.update([key] if _FINDS_A_MODULE.search(ast.unparse(finder)) else [])
    return [read for read in reads if read not in finding]
