"""Turn lowered functions into the calculator's variables: programs, constant lists and pictures."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from ti92.errors import Location
from ti92kit.compiler import product
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.goal import Storage
from ti92kit.compiler.analysis.measure import Place
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.typing import type_of
from ti92kit.compiler.ir.walk import assigned
from ti92kit.compiler.product import Build, Options, Origin, Target
from ti92kit.compiler.targets.basic import memory
from ti92kit.compiler.targets.basic.expressions import ExpressionWriter
from ti92kit.compiler.targets.basic.frame import NOTES, Frame, modes_needed
from ti92kit.compiler.targets.basic.listing import Line, Marks, Named, Unit, indented
from ti92kit.compiler.targets.basic.literals import literal
from ti92kit.compiler.targets.basic.naming import Namer
from ti92kit.compiler.targets.basic.runtime.drawing import CROPPED, PICTURE_STEM
from ti92kit.compiler.targets.basic.starting_values import column_lines, matrix_rows, read_before_written
from ti92kit.compiler.targets.basic.statements import StatementWriter
from ti92kit.compiler.targets.basic.templates import DRAWING, STARTING_VALUES, TEMPLATES, SupportVariables
from ti92kit.files import Variable, VarType, charset, pictures, values

_SUPPORT_NAMES = {
    "backdrop": product.BACKDROP,
    "failure": product.FAILURE,
    "output": product.OUTPUT,
    "cropped": CROPPED,
}
_KEPT = (product.FAILURE, product.OUTPUT)  # for a runner to fetch
_MANY_FUNCTIONS = 12  # from here on, `main` has a program of its own and locals may use scratch variables
_LONGEST_LITERAL = 32  # a longer constant gets a variable of its own, even if only the entry reads it
_SCRATCH = "ijkxy"
_MOST_DEFINED = 2000  # bytes of functions inside the entry, which are in memory twice while it runs
_SWITCHING_FOLDER, _SWITCHING_NAMES = 58, 4  # bytes and folder names, to weigh against the folder before each name


class Assembler:
    def __init__(
        self,
        context: Context,
        options: Options,
        support: SupportVariables,
        pinned_names: Mapping[Storage, str],
        thrifty: bool,
        miserly: bool,
        addressed: Sequence[Storage],
    ) -> None:
        """What is `addressed` is reached through `#`, so it must be in the folder, and no local may hide it."""
        self.addressed = addressed
        self.miserly = miserly
        self.context = context
        self.program = program = context.program
        self.options = options
        self.folder = product.folder_of(program.name, options)
        self.marks = Marks()
        self.support = support
        self.fixed: dict[Named, str] = dict(pinned_names.items())
        self.primitives = {stmt.name for _, stmt in context.everything() if isinstance(stmt, ir.Primitive)}
        is_plus = options.target is not Target.TI92
        expressions = ExpressionWriter(self.marks, is_plus, favour_text=thrifty and not options.tokenized)
        self.writer = StatementWriter(expressions, support)
        self.longest = expressions.longest
        self.is_large = len(program.functions) >= _MANY_FUNCTIONS
        self.scratch = [ir.Global(name, ir.INT, None) for name in _SCRATCH * self.is_large]
        self.units: list[Unit] = []
        self.constants: list[Storage] = []  # shipped as variables
        self.working: list[Storage] = []  # made at run time
        self.private: list[Storage] = []  # those that only the entry uses, as its locals
        self.defined: list[Unit] = []  # the functions that only the entry calls, as its locals
        self.spare = [ir.Local(name, ir.INT) for name in "ij"]  # the frame's own
        self.guarded: list[str] = []  # the working names that the owner might have used too
        self.qualified = False

    def write(self) -> Frame:
        main = self.program.main
        inline = not self.is_large and main not in self.context.recursive
        self.units = [self.writer.unit(f, is_entry=inline and f is main) for f in self.program.functions]
        if not inline:
            call = ir.Call(main, [], [], location=main.location)
            self.units.append(self.writer.unit(ir.Function(product.ENTRY, [], [], [call], main.location)))
        entry = self.units[-1]
        self.fixed[entry.function] = product.ENTRY
        self.defined = self.only_called_by_entry() if inline else []
        flush = "guarded_flush" if self.draws else "last_flush"
        finish = self.own_lines(*[flush] * self.is_buffered, *["publish"] * self.options.record_output)
        self.sort_storage(finish)
        read_last = [thing for thing in self.working if thing in self.marks.used_in(self.lines(finish))]
        entry.lines[:0] = self.lines(self.starting_lines([thing for thing in self.working if thing not in read_last]))
        frame = self.frame(self.starting_lines(read_last), finish)
        if frame.is_needed:
            entry.lines[:] = [*self.lines(frame.opening()), *entry.lines, *self.lines(frame.closing())]
        return frame

    def only_called_by_entry(self) -> list[Unit]:
        """A function that the entry defines for itself takes about 30 bytes less, and its name needs no folder."""
        *others, _ = self.units
        called = {thing for unit in others for thing in self.marks.used_in(unit.lines)}
        chosen, room = [], _MOST_DEFINED
        for size, unit in sorted(((sum(len(x.text) + 1 for x in u.lines), u) for u in others), key=itemgetter(0)):
            if unit.function not in called and size <= room:
                chosen.append(unit)
                room -= size
        return chosen

    @property
    def is_buffered(self) -> bool:
        return not self.primitives.isdisjoint(("write", "write_piece"))

    def lines(self, texts: list[str]) -> list[Line]:
        return [Line(text, self.program.main.location) for text in texts]

    def own_lines(self, *templates: str) -> list[str]:
        return [line for name in templates for line in self.writer.template(TEMPLATES[name], [], []).split("\n")]

    def sort_storage(self, finish: list[str]) -> None:
        self.fixed.update((self.support[key], name) for key, name in _SUPPORT_NAMES.items() if key in self.support)
        elsewhere = {thing for unit in self.units[:-1] for thing in self.marks.used_in(unit.lines)}
        # The clean-up may read these before they have a value, which is an error for a Local.
        elsewhere.update(self.support[key] for key in STARTING_VALUES if key in self.support)
        elsewhere.update(self.addressed)
        if "save_move" in self.primitives:  # a Local cannot be renamed
            elsewhere.add(self.support["saved"])
        lines = [*(line for unit in self.units for line in unit.lines), *self.lines(finish)]
        mentioned = dict.fromkeys([*self.marks.used_in(lines), *self.fixed])
        written = {*self.fixed, *self.support.values(), *(v for v in self.addressed if isinstance(v, ir.Global))}
        for _, stmt in self.context.everything():
            written.update([stmt.column] if isinstance(stmt, ir.Store) else assigned(stmt))
        for thing in mentioned:
            if not isinstance(thing, ir.Global | ir.Column) or self.fixed.get(thing) in _KEPT:
                continue
            start = thing.initial
            is_long = len(start if isinstance(start, list) else literal(start or 0)) > _LONGEST_LITERAL
            if thing not in written and start is not None and (thing in elsewhere or is_long):
                self.constants.append(thing)
            else:
                self.working.append(thing)
                if thing not in elsewhere and thing not in self.fixed:
                    self.private.append(thing)

    def starting_lines(self, storage: list[Storage]) -> list[str]:
        texts: list[str] = []
        copies: dict[str, str] = {}
        # The clean-up reads the support variables, even if the memory runs out while lists are made.
        for thing in sorted(storage, key=lambda thing: thing not in self.support.values()):
            name = self.marks.of(thing)
            if thing not in self.started:
                continue
            if isinstance(thing, ir.Column):
                recipe = repr(thing.initial)
                texts += (
                    [f"{copies[recipe]}→{name}"]
                    if recipe in copies
                    else column_lines(thing.initial, name, self.longest, self.counter)
                )
                copies.setdefault(recipe, name)
            elif thing.type == ir.FLOAT:
                texts.append(f"0.→{name}")
            elif thing.initial is not None:
                texts.append(f"{literal(thing.initial)}→{name}")
        return texts

    @cached_property
    def started(self) -> set[Place]:
        """The storage whose starting value may be read."""
        powers = self.writer.expressions.bits.powers.values()
        return read_before_written(self.program.functions).union(self.context.pinned, self.support.values(), powers)

    def counter(self, depth: int) -> str:
        """A local of the entry for `seq` to count with."""
        return self.marks.of(self.spare[depth])

    @property
    def shared(self) -> list[Storage]:
        """The working variables that are in the folder."""
        private = set(self.private)
        return [thing for thing in [*self.working, *self.scratch] if thing not in private]

    @property
    def entry_locals(self) -> list[Named]:
        return [*self.private, *(unit.function for unit in self.defined)]

    def frame(self, start: list[str], finish: list[str]) -> Frame:
        private, shared = set(self.entry_locals), self.shared
        lines = [*(line for unit in self.units for line in unit.lines), *self.lines([*start, *finish * 2])]
        paths = sum(not isinstance(thing, ir.Local) and thing not in private for thing in self.marks.used_in(lines))
        by_name = any("#(" in TEMPLATES.get(name, "#(") for name in self.primitives) or self.options.record_output
        is_shorter = (paths - _SWITCHING_NAMES) * (len(self.folder) + 1) > _SWITCHING_FOLDER
        switches = by_name or self.is_large or is_shorter
        self.qualified = not switches
        modes = modes_needed(line.text for unit in self.units for line in unit.lines)
        spare = self.marks.of(self.spare[0]), self.marks.of(self.spare[1])
        frame = Frame(self.folder, modes, spare, draws=self.draws, switches_folder=switches, start=start, finish=finish)
        frame.is_plus = self.options.target is not Target.TI92
        frame.is_english = not self.options.tokenized
        frame.prints = not self.primitives.isdisjoint(
            ("display", "write", "write_line", "write_piece", "end_line", "show_text")
        )
        frame.exits = "tell_exit" in self.primitives
        frame.working = [self.marks.of(thing) for thing in shared]
        if "top" in self.support:
            frame.release = self.own_lines("release")
        aborts = (s for _, s in self.context.everything() if isinstance(s, ir.Primitive) and s.name == "abort")
        messages = (type_of(stmt.args[0]) for stmt in aborts)
        frame.longest_failure = max((kind.capacity for kind in messages if isinstance(kind, ir.StrType)), default=None)
        return frame

    @property
    def draws(self) -> bool:
        return not DRAWING.isdisjoint(self.primitives)

    def choose_names(self) -> dict[Named, str]:
        avoided = {self.folder, CROPPED, *NOTES, *product.RESERVED_NAMES, *self.context.goal.foreign}
        avoided.update(f"{PICTURE_STEM}{index}" for index in range(len(self.program.pictures)))
        private = set(self.entry_locals)
        namer = Namer(self.marks, self.units, self.fixed, avoided, self.miserly)
        namer.name_shared({*self.constants, *(unit.function for unit in self.units)}, private, self.scratch)
        namer.avoided.update(namer.names[thing] for thing in self.addressed if thing in namer.names)
        if self.options.target is Target.TI92:
            namer.keep_arguments_apart()
        scratch = [namer.names[variable] for variable in self.scratch]
        for unit in self.units[:-1]:
            namer.name_locals(unit, scratch)
        working = (namer.names[thing] for thing in self.shared)
        self.guarded = [name for name in working if not name.startswith(product.OWN_PREFIX)]
        spare = [local for local in self.spare if self.guarded or local in namer.mentions[self.units[-1]]]
        namer.name_locals(self.units[-1], [], spare)
        self.units[-1].declared += [namer.names[thing] for thing in self.entry_locals]
        return namer.names

    def build(self, python_names: Mapping[Location, str]) -> Build:
        frame = self.write()
        names = self.choose_names()
        private, entry = set(self.entry_locals), self.units[-1]
        entry.lines[:0] = [line for unit in self.defined for line in _definition(unit, names)]
        if frame.is_needed:  # once it has cleared up after ON, whatever has a working name is the owner's
            entry.lines[:0] = self.lines([frame.call_tidy, *frame.guard(self.guarded)])
            tidy = ir.Function(product.TIDY, [], [], [], entry.function.location)
            names[tidy] = product.TIDY
            self.units.insert(0, Unit(tidy, self.lines(frame.tidy(bool(self.guarded)))))
        spelling = {
            ord(self.marks.of(thing)): name
            if not self.qualified or isinstance(thing, ir.Local) or thing in private
            else f"{self.folder}\\{name}"
            for thing, name in names.items()
        }
        result = Build(self.options.target, self.folder, [])
        listing: list[str] = []
        for unit in reversed([unit for unit in self.units if unit not in self.defined]):
            name, function, lines = names[unit.function], unit.function, _whole(unit, names)
            lines[2:2] = [Line("©" + product.signature(self.program.name), function.location)] * (unit is entry)
            texts = [line.text.translate(spelling) for line in lines]
            variable = memory.store_function("\n".join(texts), function, name, result, self.options.tokenized)
            self.add(result, variable, function.name)
            result.basic_lines[name] = {
                number: Origin(python_names.get(line.location, function.name), line.location)
                for number, line in enumerate(lines, 1)
            }
            for inner in self.defined * (unit is entry):
                size = sum(len(line.text.translate(spelling)) + 1 for line in _definition(inner, names))
                size = min(size, result.sizes[function.name])
                result.sizes[function.name] -= size
                result.sizes[inner.function.name] = result.sizes.get(inner.function.name, 0) + size
            listing += [f"© {function.name}", name + texts[0], *indented(texts[1:]), ""]
        for constant in self.constants:
            owner = constant.table.name if isinstance(constant, ir.Column) else constant.name
            self.add(result, values.to_variable(self.folder, names[constant], self.data(constant.initial)), owner)
        for index, picture in enumerate(self.program.pictures if self.uses_pictures else ()):
            data_bytes = pictures.encode(picture.width, picture.height, picture.rows)
            self.add(result, Variable(self.folder, f"{PICTURE_STEM}{index}", VarType.PICTURE, data_bytes), "pictures")
        for thing in [*(unit.function for unit in self.defined), *self.constants, *self.working]:
            owner = f"{thing.table.name}." if isinstance(thing, ir.Column) else ""
            listing.append(f"© {names[thing]}: {owner}{thing.name}")
        result.listings["basic"] = "\n".join(listing) + "\n"
        result.ram += memory.working_bytes(self.working + self.scratch, self.units, self.draws)
        result.ram += sum(len(line.text) + 1 for unit in self.defined for line in _definition(unit, names))
        return result

    def data(self, value: ir.Value | list[ir.Value]) -> values.Encodable:
        if isinstance(value, list):
            return [self.data(item) for item in (matrix_rows(value) if len(value) > self.longest else value)]
        assert value is not None
        return charset.decode(value) if isinstance(value, bytes) else value

    @property
    def uses_pictures(self) -> bool:
        return any(name.endswith("_picture") for name in self.primitives)

    @staticmethod
    def add(result: Build, variable: Variable, owner: str) -> None:
        result.variables.append(variable)
        result.sizes[owner] = result.sizes.get(owner, 0) + len(variable.data)


def _whole(unit: Unit, names: Mapping[Named, str]) -> list[Line]:
    """From its parameters to its end."""
    at = unit.function.location
    head = ["(" + ",".join(names[parameter] for parameter in unit.function.parameters) + ")", unit.kind]
    head += ["Local " + ",".join(unit.declared)] * bool(unit.declared)
    return [*(Line(text, at) for text in head), *unit.lines, Line("End" + unit.kind, at)]


def _definition(unit: Unit, names: Mapping[Named, str]) -> list[Line]:
    parameters, _, *body = _whole(unit, names)
    head = f"Define {names[unit.function]}{parameters.text}="
    if unit.kind == "Func" and len(body) == 2:
        return [body[0]._replace(text=head + body[0].text)]
    return [parameters._replace(text=head + unit.kind), *body]
