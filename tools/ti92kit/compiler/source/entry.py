"""The file, and the function, that a program starts from."""

import ast
from pathlib import Path

from ti92.errors import Ti92Error
from ti92kit.compiler.source import names
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.script import calls_main, is_main_block


def uncalled_main(source: Source) -> ast.stmt | None:
    """The `def main` of a file that leaves it to us to call it."""
    body = source.tree.body
    if any(map(is_main_block, body)):
        return None
    if any(isinstance(node, ast.Name) and node.id == "main" for node in names.same_scope(body)):
        return None
    return next((node for node in body if isinstance(node, ast.FunctionDef) and node.name == "main"), None)


def refuse_misspelt_guard(source: Source) -> None:
    """For a program that has shown nothing. Under `if __name__ == "main":`, CPython would not call `main`."""
    for statement in source.tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant(str(name)) as given]), body):
                if name != "__main__" and any(map(calls_main, body)):
                    message = f'`__name__` is never "{name}", so `main` is not called and the program shows nothing'
                    raise source.error(given.lineno, source.locate(given).column, message, 'write "__main__"')


def entry_of(path: Path, shown: str) -> Path:
    if path.is_file():
        return path
    if not path.is_dir():
        raise Ti92Error(f"{shown} does not exist; name a .py file or a program's folder")
    for name in ("main.py", "__main__.py", f"{path.name}.py"):
        if (path / name).is_file():
            return path / name
    with_main = [file for file in sorted(path.glob("*.py")) if file.is_file() and b"def main(" in file.read_bytes()]
    if len(with_main) != 1:
        raise Ti92Error(f"{shown} has no main.py; name the file to start from")
    return with_main[0]
