"""Run a program's build-time part, afresh, and apart from every other program in the process.

Module-level statements run under CPython until one touches the calculator's world. That attempt is thrown away, and
the next stops short of the statement, which with those after it becomes the program's `script`.

Its modules live in a package with a private name, so a program's `random.py` hides the standard one
from that program alone.
"""

import ast
import builtins
import copy
import itertools
import os
import random
import sys
import weakref
from collections.abc import Callable, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

from ti92._language import BUILD_TARGET
from ti92.errors import SourceError, Ti92Error
from ti92kit.compiler.plain_names import PLAIN_NAME, PRIVATE_PREFIX
from ti92kit.compiler.source import failures, imports, names, refusals, script
from ti92kit.compiler.source.changing_state import ChangingState
from ti92kit.compiler.source.entry import entry_of, refuse_misspelt_guard, uncalled_main
from ti92kit.compiler.source.files import Source
from ti92kit.compiler.source.steps import (
    INSIST,
    INSISTING,
    Changing,
    ImportPlan,
    LateModule,
    Step,
    binding_for,
    binding_if_set,
    call_for,
    code_of,
    in_place_of,
    run,
)
from ti92kit.compiler.source.world import (
    Insisting,
    WatchedCode,
    World,
    builtins_kept,
    open_file,
)

_serial_numbers = itertools.count(1)


class LoadedProgram(imports.Finder, Loader):
    """`modules` go by their plain names, and `sources` by their absolute paths.

    `script` is the statements that run on the calculator, and `main` runs them under CPython. If they would only call
    the program's own `main`, then `script` is empty and `main` is that function.

    A module is *late* if only a function or a branch of the script imports it. It is loaded when inference gets there.
    So is one that the script imports after its start, if such an import might come first.
    """

    def __init__(self, name: str, entry: Path, starts: dict[str, int], shared_codes: frozenset[str]) -> None:
        self.name = name
        self.main: Callable[[], object] = self._run_script
        self.script: list[Step] = []
        self.late_modules: dict[ModuleType, LateModule] = {}
        self.entry = entry
        self.root = entry.parent
        self.modules: dict[str, ModuleType] = {}
        self.sources: dict[str, Source] = {}
        self.made_later: dict[ast.stmt, dict[str, Any]] = {}  # by imports and classes that stand in compiled code
        self.cells: dict[tuple[ast.AST, str], CellType] = {}  # that such classes share with their functions
        self.lacking_fields: set[tuple[type, str]] = set()  # in objects of the build, though `__init__` sets them
        self.random_state: tuple[Any, ...] | None = None  # if the build-time part seeded `random`
        self.package = f"{PRIVATE_PREFIX}{next(_serial_numbers)}"
        self._starts = starts  # by file, the first statement that an earlier attempt showed must wait
        self._has_started = False
        self._is_loaded = False
        self._is_building = False
        self._state: ChangingState | None = None
        self._starts_earlier = False
        self._later_steps: list[Step] = []  # the script's, and the imports and constants among them
        self._world = World(entry.name, shared_codes)
        package = sys.modules[self.package] = ModuleType(self.package)
        package.__path__ = [str(self.root)]
        weakref.finalize(self, imports.forget, self.package)
        importer = self._importer = imports.Importer(self.package, self.root, self._world, weakref.ref(self))
        self._builtins: dict[str, Any] = vars(builtins) | {
            "__import__": importer,
            "open": open_file,
            INSIST: self._world.insist,
            INSISTING: Insisting(self._world),
            "hash": WatchedCode(hash),
            "id": WatchedCode(id),
        }
        self.entry_module = ModuleType(f"{self.package}.{entry.stem.replace('.', '_')}")

    def find_spec(self, fullname: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if not fullname.startswith(f"{self.package}."):
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        assert module.__file__
        source = self.sources[module.__file__] = Source(Path(module.__file__))
        name = module.__name__.partition(".")[2]
        self.modules[name] = module
        vars(module)[PLAIN_NAME] = "__main__" if module is self.entry_module else name
        vars(module)["__builtins__"] = self._builtins
        refusals.refuse_windows(source, self.root)
        refusals.refuse_printing_import(source, self.root)
        body = source.tree.body
        if self._is_loaded and not self._is_building:  # the program is running under CPython
            exec(code_of(source, body), vars(module))
            return
        if self._is_loaded or (self._has_started and self._has_inner_imports()):
            self.late_modules[module] = LateModule(source)
        start = 0 if self._has_started else self._starts.get(module.__file__, len(body))
        if module is self.entry_module:
            start = next((n for n, statement in enumerate(body[:start]) if script.plainly_runs_later(statement)), start)
        if start < len(body):
            source.compile(source.tree)  # some faults of syntax show only in the whole
        last = body[start - 1] if start and module.__file__ in self._starts else None
        waiting: list[ast.stmt] = []
        if isinstance(last, ast.ImportFrom):  # the program may start inside it
            exec(code_of(source, body[: start - 1]), vars(module))
            waiting = self._import(Step(module, source, last), last, None)
        else:
            exec(code_of(source, body[:start]), vars(module))
        if module is self.entry_module and not self._has_started:
            if (first := script.first_making_iterator(body[:start], body[start:], vars(module))) is not None:
                self._starts[module.__file__] = first
                self._starts_earlier = True
                return
        if start < len(body) or waiting:
            self._has_started = True
            self._sort_later_statements(module, source, body[:start], waiting + body[start:])

    def _has_inner_imports(self) -> bool:
        return any(
            self._importer.has_inner_import(source, script.flattened(source.tree.body, is_entry=True))
            for source in self.sources.values()
        )

    @property
    def _is_out_of_turn(self) -> bool:
        """Whether any of the program may have run before the module that is being loaded."""
        return self._is_loaded or bool(self.late_modules)

    def note_import(self, modules: list[ModuleType]) -> None:
        if self._is_loaded and not self._is_building:  # the program is running under CPython
            for module in filter(self.late_modules.__contains__, modules):
                self.late_modules[module].start()

    def _attempt(self) -> bool:
        """Run the build-time part. False if it found where the script starts, and must be run again."""
        module = self.entry_module
        module.__file__, module.__package__ = str(self.entry), self.package
        sys.modules[module.__name__] = module
        setattr(sys.modules[self.package], self.entry.stem, module)
        try:
            self.run_now(lambda: self.exec_module(module))
        except SourceError as error:
            self._discard()  # before the frames in the traceback let go of their objects
            if error.__context__ and not self._has_started and self._note_start(error.__context__):
                return False
            self._check_console()
            raise
        if self._starts_earlier:
            return False
        self.random_state = random.getstate() if self._world.is_seeded else None
        self._find_main(self.sources[str(self.entry)])
        self._is_loaded = self._has_started = True
        self._check_entry_runs_once()
        self._check_console()
        if self.script or self.is_written_for_pc:
            refusals.refuse_equal_classes(self.sources, self.package)
            refusals.refuse_finalisers(self.sources.values(), self.modules.values())
            refusals.refuse_unfinished_generators(self.sources, self.modules.values())
        return True

    def _discard(self) -> None:
        """Its finalisers and unfinished generators may yet run."""
        self._builtins["print"] = lambda *_, **__: None

    def _codes_used_on_both_sides(self) -> set[str]:
        """A table that the build fills by `hash` or `id` would be searched in vain, so the calculator must fill it."""
        if not self._world.used_codes:
            return set()
        running = [step.statement for step in self.script] or [ast.Expr(ast.Name("main", ast.Load()))]
        return self._world.used_codes & script.names_used(running, self.sources.values(), self.modules.values())

    def run_now(self, work: Callable[[], Any]) -> Any:
        """Run some of the program's code as part of the build."""
        was_building, self._is_building = self._is_building, True
        try:
            with imports.finding(self), self._world.watched(), builtins_kept() as replaced:
                result = work()
            if replaced:
                hint = "define a function of that name in your own module instead"
                raise self.sources[str(self.entry)].error(1, 1, f"the program replaces `builtins.{replaced[0]}`", hint)
            if self._world.lost_stream:
                raise refusals.replaced_stream(self._world.lost_stream, list(self.sources.values()))
            return result
        except (SourceError, KeyboardInterrupt):
            raise
        except BaseException as error:
            hint = "module-level code runs at build time, under CPython; mend it there"
            raise SourceError([failures.describe(error, self.sources, hint)]) from None
        finally:
            self._is_building = was_building
            refusals.undo_patches(self._importer.standard_modules, self.sources.values())

    def _note_start(self, error: BaseException) -> bool:
        """Whether the failure only shows that a statement belongs to the script. If so, remember which."""
        starts = failures.starts_shown_by(error, self.sources)
        is_news = starts != self._starts and bool(starts)
        self._starts.update(starts)
        return is_news

    def _sort_later_statements(
        self, module: ModuleType, source: Source, earlier: list[ast.stmt], later: list[ast.stmt]
    ) -> None:
        flattened = script.flattened(later, is_entry=module is self.entry_module)
        judge = script.LaterStatements(source, earlier, flattened, vars(module), self.changing_state)
        at_start: dict[str, Any] = {}  # what the names of later classes stood for
        for statement in (part for whole in flattened for part in judge.in_parts(whole, vars(module))):
            if not self.script and "doctest" in source.text and module is self.entry_module:
                statement = self._after_examples(statement)
            step = Step(module, source, statement)
            waiting = []
            if (
                isinstance(statement, ast.ClassDef)
                and statement.name in vars(module).keys() - judge.classes_bound_later
            ):
                at_start[statement.name] = vars(module)[statement.name]
            if isinstance(statement, ast.Import | ast.ImportFrom):
                waiting = self._import(step, statement, judge)
                for start in self._starters(statement, vars(module)):
                    self._run_later(Step(module, source, call_for(step, start)))
            elif not (judge.is_static(statement, vars(module)) and self._runs_cleanly(step)):
                waiting = [statement]
            elif isinstance(statement, ast.ClassDef) and judge.must_bind_later(statement):
                judge.classes_bound_later.add(statement.name)  # later classes may still derive from it
                self._run_later(Step(module, source, binding_for(step, statement.name, vars(module)[statement.name])))
            elif not (isinstance(statement, ast.FunctionDef | ast.ClassDef) or module in self.late_modules):
                self._later_steps.append(step)  # those are made once, so that the checks which CPython's run adds stay
            for each in waiting:
                judge.note_run_time(each)
                self._run_later(Step(module, source, each))
        for name in judge.classes_bound_later:
            del vars(module)[name]
            vars(module).update({name: at_start[name]} if name in at_start else {})

    def _run_later(self, step: Step) -> None:
        if step.module in self.late_modules:
            self.late_modules[step.module].steps.append(step)
        else:
            self.script.append(step)
            self._later_steps.append(step)

    @property
    def runs(self) -> list[list[Step]]:
        """The lists that CPython goes through when it runs the program."""
        return [self._later_steps, *(late.steps for late in self.late_modules.values())]

    @property
    def steps(self) -> list[Step]:
        """Every module-level statement that may run on the calculator."""
        return [*self.script, *(step for late in self.late_modules.values() for step in late.steps)]

    def changing_state(self) -> ChangingState:
        if not self._state or self._state.files != len(self.sources):
            self._state = ChangingState(self.sources.values(), self.modules.values())
        self._state.follow([step.statement for step in self.steps], self._is_out_of_turn)
        return self._state

    def plan_import(self, source: Source, statement: imports.Import, namespace: dict[str, Any]) -> ImportPlan:
        """For an import that stands in compiled code."""

        def plan() -> ImportPlan:
            fixed, changing = self._split(statement, namespace)
            if isinstance(fixed, ast.ImportFrom):
                wanted = [alias.name for alias in fixed.names]
                self._importer(fixed.module or "", namespace, None, wanted, fixed.level)  # they may be modules too
            return ImportPlan(self._starters(statement, namespace), fixed, changing)

        found: dict[str, Any] = {"plan": plan, "__builtins__": self._builtins}
        code = code_of(source, [in_place_of(statement, "made = plan()")])  # so that a failure has the line
        self.run_now(lambda: exec(code, found))
        self._check_entry_runs_once()
        self._check_console()
        made: ImportPlan = found["made"]
        return made

    def _starters(self, statement: imports.Import, namespace: dict[str, Any]) -> list[FunctionType]:
        named = self._importer.modules_named(statement, namespace) if self._is_out_of_turn else []
        return [self.late_modules[module].start for module in named if module in self.late_modules]

    def _check_console(self) -> None:
        """One that is written for the calculator may run a tool at build time, whose chatter is no part of it."""
        if self._world.bypassed_streams and self.is_written_for_pc:
            raise refusals.bypassed_stream(min(self._world.bypassed_streams), list(self.sources.values()))

    def _check_entry_runs_once(self) -> None:
        if self.entry_module.__name__ in self._importer.asked_for and self.is_written_for_pc:
            refusals.refuse_second_copy(
                self.sources[str(self.entry)], self.entry_module, self.script, self.sources.values()
            )

    def _split(self, statement: imports.Import, namespace: dict[str, Any]) -> tuple[imports.Import, Changing]:
        """The import of those names that the build can bind; and the others, which are read in their turn."""
        if isinstance(statement, ast.Import) or statement.module == "__future__":
            return statement, {}
        home = self._importer.source_of(statement, namespace)
        changing, fixed = self._changing_in(home), copy.copy(statement)
        aliases = {alias.asname or alias.name: alias.name for alias in statement.names}
        if "*" in aliases:
            public = (name for name in sorted(changing) if name[0] != "_")
            aliases = {name: name for name in getattr(home, "__all__", public)}
        is_listed = statement.names[0].name == "*" and hasattr(home, "__all__")
        named = [ast.copy_location(ast.alias(name), statement) for name in aliases] if is_listed else statement.names
        fixed.names = [alias for alias in named if alias.name not in changing]
        return fixed, {name: (home, own) for name, own in aliases.items() if own in changing}

    def _import(self, step: Step, whole: imports.Import, judge: script.LaterStatements | None) -> list[ast.stmt]:
        """Run an import now. Returns assignments for those of its names that must wait for their turn."""
        namespace = vars(step.module)
        statement, changing = self._split(whole, namespace)
        waiting = [
            binding_for(step, name, home, own)
            if whole.names[0].name != "*" or hasattr(home, "__all__")
            else binding_if_set(step, name, home)
            for name, (home, own) in changing.items()
        ]
        bound: dict[str, Any] = {}
        if statement.names:
            exec(code_of(step.source, [statement]), namespace, bound)
        for name in sorted(bound.keys() - names.bindings(waiting)):
            is_news = namespace.get(name, bound) is not bound[name]
            was_seen = (name in namespace and self._is_out_of_turn) or (judge and judge.may_have_read(name, statement))
            if (judge and judge.may_have_bound(name)) or (is_news and was_seen):
                waiting.append(binding_for(step, name, bound[name]))
            else:
                namespace[name] = bound[name]
        return waiting

    def _changing_in(self, module: ModuleType) -> set[str]:
        """The globals of one of the program's modules that the script so far may have assigned."""
        source = self.sources.get(getattr(module, "__file__", ""))
        if not source or not (self.script or self._is_out_of_turn):
            return set()
        bound = names.bindings(step.statement for step in self.steps if step.module is module)
        return source.assigned_globals.union(bound, imports.assigned_through(module, self.sources.values()))

    def _after_examples(self, statement: ast.stmt) -> ast.stmt:
        """A `doctest.testmod()` that comes before all else runs now. What is left is to print its report."""
        from ti92kit.compiler.source import examples  # `doctest` is slow to load

        if (options := examples.literal_options(statement, vars(self.entry_module))) is None:
            return statement
        try:
            with self._world.paused():
                report = examples.run(self.entry_module, **options)
        except Ti92Error:
            return statement  # it is refused at its place
        self._world.is_seeded |= report.seeds_random
        return in_place_of(statement, f"print({report.text!r}, end='')")

    def report_of_examples(self, target: str, options: dict[str, Any]) -> tuple[str, int]:
        """What any other `doctest.testmod()` prints, and how many examples it runs. They run in a copy."""
        from ti92kit.compiler.source import examples

        twin = load(self.entry, target)

        def try_them() -> examples.Report | str:
            before = examples.state_of(list(twin.modules.values()), twin._world.is_seeded)
            try:
                with twin._world.paused():
                    report = examples.run(twin.entry_module, **options)
            except Ti92Error as error:
                return str(error)
            if report.seeds_random or before != examples.state_of(list(twin.modules.values()), twin._world.is_seeded):
                return "the examples change the program's data"
            return report

        if isinstance(report := twin.run_now(try_them), str):
            raise Ti92Error(report)
        return report.text, report.attempted

    @property
    def is_written_for_pc(self) -> bool:
        """Whether it starts itself, and uses nothing of ours."""
        starts = self.script or any(map(script.plainly_runs_later, self.sources[str(self.entry)].tree.body))
        return bool(starts) and not any(map(script.imports_ti92, self.sources.values()))

    @property
    def recursion_limit(self) -> int:
        return self._world.recursion_limit

    @property
    def argv(self) -> list[str]:
        return self._world.argv

    def _runs_cleanly(self, step: Step) -> bool:
        try:
            state = self._world.state_of_chance()
            exec(code_of(step.source, [step.statement]), vars(step.module))
            if (self.script or self._is_out_of_turn) and isinstance(step.statement, ast.ClassDef):
                made = vars(step.module)[step.statement.name]
                refusals.refuse_random_class(step.source, step.statement, state != self._world.state_of_chance())
                refusals.refuse_hooked_class(step.source, step.statement, made, self.package)
        except Exception:
            if isinstance(step.statement, ast.ClassDef):
                raise
            return False  # it fails when its turn comes
        return True

    def _find_main(self, source: Source) -> None:
        main = vars(self.entry_module).get("main")
        if not self.script and (block := next(filter(script.is_main_block, source.tree.body), None)):
            self.script.append(Step(self.entry_module, source, ast.copy_location(ast.Pass(), block)))
        if not (statements := [step.statement for step in self.script]):
            refuse_misspelt_guard(source)
        if isinstance(main, FunctionType) and (
            not statements or (len(statements) == 1 and script.calls_main(*statements))
        ):
            self.main, self.script = main, []
        elif not statements:
            hint = "add `def main() -> None:`, or statements that print or draw"
            raise source.error(1, 1, "the program has no `main` function, and shows nothing", hint)
        elif (definition := uncalled_main(source)) and not script.is_whole_program(source, statements):
            self._run_later(Step(self.entry_module, source, in_place_of(definition, "main()")))

    def _run_script(self) -> None:
        if self.random_state:
            random.setstate(self.random_state)
        vars(self.entry_module)["__name__"] = "__main__"
        run(self._later_steps)


def load(src: Path | str, target: str = "python") -> LoadedProgram:
    """Run the build-time part of a `.py` file or a program's folder."""
    path = Path(os.path.abspath(src))
    entry = entry_of(path, str(src))
    name = entry.parent.name if path.is_dir() or entry.stem in ("main", "__main__", "__init__") else entry.stem
    token = BUILD_TARGET.set(target)
    starts: dict[str, int] = {}
    try:
        PathFinder.invalidate_caches()
        shared_codes = frozenset[str]()
        while True:
            program = LoadedProgram(name, entry, starts, shared_codes)
            if program._attempt():
                if (found := program._codes_used_on_both_sides()) <= shared_codes:
                    break
                shared_codes |= found
            program._discard()
    except Ti92Error as error:
        program._discard()
        raise error.with_traceback(None) from None
    finally:
        BUILD_TARGET.reset(token)
    return program
