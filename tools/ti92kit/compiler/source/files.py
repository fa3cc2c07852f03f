"""A Python source file: its text, its syntax tree and places in it."""

import ast
import io
import sys
import tokenize
import warnings
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any, Final

from ti92.errors import Diagnostic, Location, SourceError, Ti92Error
from ti92kit.compiler.plain_names import reads_of_own_name
from ti92kit.compiler.source import names

MAX_BYTES: Final = 2_000_000
MAX_LINES: Final = 60_000


class Source:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self.name = _shown(path)
        self.lines: list[str] = []
        text = (text or self._decode(self._read())).replace("\r\n", "\n").replace("\r", "\n")
        self.lines = text.split("\n")
        if len(self.lines) > MAX_LINES:
            raise self.error(MAX_LINES, 1, f"the file has over {MAX_LINES:,} lines", "split it into modules")
        self.text = text

    def _read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise Ti92Error(f"cannot read {self.name}: {error.strerror}") from error
        if len(data) > MAX_BYTES:
            raise self.error(1, 1, f"the file is over {MAX_BYTES:,} bytes", "load large data from a data file")
        return data

    def _decode(self, data: bytes) -> str:
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            return data.decode("utf-16", "replace")
        if data.startswith(b"**TI"):
            raise self.error(
                1, 1, "this is a calculator file, not Python", "`ti92 show` prints it, and `ti92 run` runs it"
            )
        if b"\0" in data:
            line = data.count(b"\n", 0, data.index(b"\0")) + 1
            raise self.error(line, 1, "this is not a text file: it holds a zero byte", "save it as UTF-8 text")
        try:
            data.decode("utf-8")
            first_lines = data
        except UnicodeDecodeError:
            first_lines = data.decode("utf-8", "replace").encode()
        try:
            encoding, _ = tokenize.detect_encoding(io.BytesIO(first_lines).readline)
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            self.lines = data.decode("cp1252", "replace").split("\n")
            line = data.count(b"\n", 0, error.start) + 1
            column = error.start - data.rfind(b"\n", 0, error.start)
            hint = "save the file as UTF-8, or name its encoding on line 1, as in `# coding: cp1252`"
            raise self.error(line, column, f"this character is not valid {error.encoding}", hint) from None
        except (SyntaxError, LookupError, UnicodeError) as error:
            raise self.error(1, 1, str(error), "save the file as UTF-8, without a coding line") from None

    def compile(self, tree: ast.Module) -> CodeType:
        with warnings.catch_warnings(action="ignore"):
            try:
                return compile(tree, str(self.path), "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                raise self._syntax_error(error) from None

    def parse(self) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(self.text, "<source>")
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                raise self._syntax_error(error) from None

    def _syntax_error(self, error: Exception) -> SourceError:
        if isinstance(error, SyntaxError):
            return self.error(error.lineno or 1, error.offset or 1, error.msg, "this is not valid Python")
        if isinstance(error, ValueError):
            return self.error(1, 1, str(error), "save the file as UTF-8 text")
        longest = max(range(len(self.lines)), key=lambda index: len(self.lines[index]))
        return self.error(longest + 1, 1, "the code nests too deeply for Python", "split it into several statements")

    @cached_property
    def tree(self) -> ast.Module:
        return self.parse()

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return names.every_node(self.tree)

    @cached_property
    def reads_of_own_name(self) -> list[ast.Name]:
        return reads_of_own_name(self.nodes) if "__name__" in self.text else []

    @cached_property
    def _definitions(self) -> dict[int, list[ast.FunctionDef | ast.Lambda]]:
        found: dict[int, list[ast.FunctionDef | ast.Lambda]] = {}
        for node in self.nodes if "lambda" in self.text else _statements(self.tree):
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
                found.setdefault(first, []).append(node)
        return found

    def definition(self, code: CodeType) -> ast.FunctionDef | ast.Lambda | None:
        """The `def` or `lambda` that `code` was compiled from, if that is clear."""
        on_line = self._definitions.get(code.co_firstlineno, [])
        found = [node for node in on_line if getattr(node, "name", "<lambda>") == code.co_name]
        if len(found) > 1:  # lambdas on one line: the innermost that holds all of the code's own places
            places = [(line, start) for line, _, start, end in code.co_positions() if start or end]
            around = [node for node in found if isinstance(node.body, ast.expr) and _holds(node.body, places)]
            return around[-1] if around else None
        return found[0] if found else None

    def qualified_name(self, statement: ast.stmt) -> str:
        """Of a class or function, as its `__qualname__`."""
        parts = []
        for node in self.nodes:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and _holds(
                node, [(statement.lineno, statement.col_offset)]
            ):
                parts += [node.name, "<locals>"] if isinstance(node, ast.FunctionDef) else [node.name]
        return ".".join(parts)

    @cached_property
    def assigned_globals(self) -> set[str]:
        """The names that a function declares `global` and assigns."""
        found: set[str] = set()
        for node in _statements(self.tree) if "global" in self.text else ():
            if isinstance(node, ast.FunctionDef):
                found |= names.declared(names.same_scope(node.body), ast.Global).intersection(names.bindings(node.body))
        return found

    @cached_property
    def annotations(self) -> dict[str, ast.expr]:
        """Of the module's own variables."""
        return names.annotations(names.same_scope(self.tree.body))

    @cached_property
    def futures(self) -> list[ast.ImportFrom]:
        return [node for node in self.tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]

    @cached_property
    def evaluates_annotations(self) -> bool:
        """As their statements run. Python 3.14 never does."""
        are_postponed = any(alias.name == "annotations" for node in self.futures for alias in node.names)
        has_type_parameters = any(getattr(node, "type_params", None) for node in self.nodes)  # which are no variables
        return sys.version_info < (3, 14) and not (are_postponed or has_type_parameters)

    @cached_property
    def only_read(self) -> set[ast.AST]:
        """The expressions whose value is only looked at: compared, shown, searched, spread or iterated."""
        found: set[ast.AST] = set()
        for node in self.nodes:
            match node:
                case ast.Compare(left, ops, rights) if not any(isinstance(op, ast.Is | ast.IsNot) for op in ops):
                    found.update([left, *rights])
                case ast.Call(ast.Name("print" | "str" | "repr" | "len" | "dict" | "list" | "sorted"), args):
                    found.update(args)
                case ast.Call(ast.Attribute(ast.Constant(), "format" | "format_map" | "join"), args):
                    found.update(args)
                case ast.Attribute(value, "items" | "keys" | "values" | "get" | "copy") | ast.FormattedValue(value):
                    found.add(value)
                case (
                    ast.Subscript(value, _, ast.Load()) | ast.keyword(None, value) | ast.BinOp(ast.Constant(), _, value)
                ):
                    found.add(value)
                case ast.For(iter=value) | ast.comprehension(iter=value):
                    found.add(value)
        return found

    def locate(self, node: ast.AST) -> Location:
        return self.at(getattr(node, "lineno", 1), getattr(node, "col_offset", 0))

    def at(self, line: int, utf8_offset: int) -> Location:
        text = self.line(line)
        column = utf8_offset if text.isascii() else len(text.encode()[:utf8_offset].decode(errors="ignore"))
        return Location(self.name, line, column + 1)

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def error(self, line: int, column: int, message: str, hint: str) -> SourceError:
        return SourceError([Diagnostic(Location(self.name, line, max(column, 1)), message, hint, self.line(line))])


def _statements(tree: ast.Module) -> list[ast.AST]:
    found: list[ast.AST] = [tree]
    for node in found:
        for part in ("body", "orelse", "finalbody", "handlers", "cases"):
            found += getattr(node, part, ())
    return found


def _holds(node: ast.expr | ast.stmt, places: list[tuple[Any, Any]]) -> bool:
    return all((node.lineno, node.col_offset) <= place < (node.end_lineno, node.end_col_offset) for place in places)


def _shown(path: Path) -> str:
    """The library's sources outlive a build, and so the current folder."""
    here, packages = Path.cwd(), Path(__file__).parents[3]
    is_library = any(path.is_relative_to(packages / name) for name in ("ti92", "ti92kit"))
    return str(path.relative_to(here) if path.is_relative_to(here) and not is_library else path)
