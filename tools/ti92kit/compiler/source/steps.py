"""The module-level statements that wait for the calculator, those that the loader writes itself, and their code."""

import ast
from dataclasses import dataclass, field
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final, TypeVar

from ti92kit.compiler.plain_names import PLAIN_NAME
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.imports import Import

Changing = dict[str, tuple[ModuleType, str]]  # imported names that are read in their turn, and where each is read
INSIST: Final = "__ti92_insist__"  # see `World.insist`
INSISTING: Final = "__ti92_insisting__"
Node = TypeVar("Node", bound=ast.AST)


@dataclass(frozen=True)
class Step:
    """A module-level statement that runs on the calculator."""

    module: ModuleType
    source: Source
    statement: ast.stmt


@dataclass
class LateModule:
    source: Source
    steps: list[Step] = field(default_factory=list)
    has_started: bool = False  # under CPython

    def __post_init__(self) -> None:
        def start() -> None:
            """The compiler writes its own version."""
            if not self.has_started:
                self.has_started = True
                run(self.steps)

        self.start: Any = start


def run(steps: list[Step]) -> None:
    for step in steps:
        exec(code_of(step.source, [step.statement]), vars(step.module))


@dataclass
class ImportPlan:
    starters: list[FunctionType]  # of the late modules that it names
    fixed: Import  # with those of its names that the build can bind
    changing: Changing  # the others


def binding_for(step: Step, name: str, value: object, attribute: str = "") -> ast.stmt:
    """An assignment, in the step's place, of an object of the build or of one of its attributes."""
    return in_place_of(step.statement, f"{name} = {_hidden(step, value)}{'.' * bool(attribute)}{attribute}")


def binding_if_set(step: Step, name: str, module: ModuleType) -> ast.stmt:
    """For `import *`, which passes over what the module has not assigned."""
    home = _hidden(step, module)
    return in_place_of(step.statement, f"if {_hidden(step, hasattr)}({home}, {name!r}): {name} = {home}.{name}")


def call_for(step: Step, function: object) -> ast.stmt:
    return in_place_of(step.statement, f"{_hidden(step, function)}()")


def _hidden(step: Step, value: object) -> str:
    name = f"__ti92_{len(vars(step.module))}__"
    vars(step.module)[name] = value
    return name


def in_place_of(original: ast.stmt, text: str) -> ast.stmt:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, original)
    return statement


def code_of(source: Source, statements: list[ast.stmt]) -> CodeType:
    """It calls `World.insist` in each handler that catches everything, and after each `with` and each statement."""
    futures = source.futures
    body: list[ast.stmt] = [] if not futures or futures[0] in statements else [*futures]
    for statement in statements:
        body += [statement, _insisting(statement)] if _may_run_code(statement) else [statement]
    handlers = [node for node in source.nodes if isinstance(node, ast.ExceptHandler) and _catches_all(node)]
    blocks = [node for node in source.nodes if isinstance(node, ast.With)]
    for handler in handlers:
        handler.body.insert(0, _insisting(handler))
    for block in blocks:
        block.items.insert(0, ast.withitem(_placed(ast.Name(INSISTING, ast.Load()), block)))
    for read in source.reads_of_own_name:
        read.id = PLAIN_NAME
    try:
        return source.compile(ast.Module(body, []))
    finally:
        for read in source.reads_of_own_name:
            read.id = "__name__"
        for handler in handlers:
            del handler.body[0]
        for block in blocks:
            del block.items[0]


def _may_run_code(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not (is_docstring or isinstance(statement, ast.Import | ast.ImportFrom))


def _insisting(place: ast.AST) -> ast.stmt:
    return _placed(ast.Expr(ast.Call(ast.Name(INSIST, ast.Load()), [], [])), place)


def _placed(node: Node, place: ast.AST) -> Node:
    return ast.fix_missing_locations(ast.copy_location(node, place))


def _catches_all(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or "BaseException" in ast.unparse(handler.type)
