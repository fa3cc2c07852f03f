"""What an exception in the build-time part means: a fault to report, or the place where the program starts."""

import ast
import traceback
from collections.abc import Mapping

from ti92.errors import Diagnostic, Ti92Error, suggestion
from ti92kit.compiler.plain_names import with_plain_names
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.script import uses_console
from ti92kit.compiler.source.world import BUILD_SECONDS, TookTooLong, Touched


def describe(error: BaseException, sources: Mapping[str, Source], hint: str) -> Diagnostic:
    """Place an exception at the innermost line of the program's own code."""
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in sources]
    source = sources[own[-1].filename] if own else next(iter(sources.values()))
    location = source.at(own[-1].lineno or 1, own[-1].colno or 0) if own else source.at(1, 0)
    cause = str(error) if isinstance(error, Ti92Error) else traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, TookTooLong):
        cause = f"this is still running after {BUILD_SECONDS} seconds"
    elif isinstance(error, Touched | SystemExit):
        cause = "this prints, reads, draws or uses the clock or chance while a module is imported or a class made"
        hint = "import the module at the top level, or move this into a function"
    elif isinstance(error, AttributeError | NameError) and error.name and own:
        frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
        known = dir(error.obj) if isinstance(error, AttributeError) else [*frame.f_globals, *frame.f_builtins]
        hint = suggestion(error.name, (name for name in known if name[:1] != "_"), hint, "`{}`".format)
    return Diagnostic(location, with_plain_names(cause), hint, source.line(location.line))


def starts_shown_by(error: BaseException, sources: Mapping[str, Source]) -> dict[str, int]:
    """By file, the first statement that must wait for the calculator. Empty for a fault of the build-time part."""
    running = [
        (sources[frame.f_code.co_filename], line)
        for frame, line in dict(traceback.walk_tb(error.__traceback__)).items()  # early 3.11 lists a frame twice
        if frame.f_code.co_name == "<module>" and frame.f_code.co_filename in sources
    ]
    starts: dict[str, int] = {}
    for depth, (source, line) in enumerate(reversed(running)):
        body = source.tree.body
        index = next(n for n, statement in enumerate(body) if line <= (statement.end_lineno or 0))
        is_inside = bool(depth) and isinstance(body[index], ast.Import | ast.ImportFrom)
        if depth and not is_inside:  # a function or a branch imports the module, which is then a late one
            starts = {}
        if not depth and not isinstance(error, Touched | SystemExit):
            is_bug = isinstance(error, Exception) and not isinstance(error, Ti92Error | ImportError | OSError)
            if not (is_bug and uses_console(source, body[index])):
                return {}
        starts[str(source.path)] = index + is_inside
    return starts
