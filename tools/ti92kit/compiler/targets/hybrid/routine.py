"""What a test needs to call a routine's own .9xz: the variables to send, and the meaning of those it leaves."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from ti92 import charset
from ti92.errors import Ti92Error
from ti92.raster import CANVAS_HEIGHT, CANVAS_WIDTH, ROW_BYTES
from ti92kit.compiler.analysis.goal import Storage
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.product import BACKDROP
from ti92kit.compiler.targets.hybrid.arguments import Memory, Misfit, Snapshot, check_fit, shape_columns
from ti92kit.compiler.targets.hybrid.crossing import STATUS_DONE, Crossing, Plan
from ti92kit.files import Variable, VarType, pictures, values


class Routine:
    """Send `inputs(arguments)`, start `variable`, fetch those of `outputs` that exist, and `decode` them.

    Module-level state is as it is when the program starts.
    """

    def __init__(self, crossing: Crossing, plan: Plan, folder: str, bitmaps: Sequence[ir.Bitmap]) -> None:
        """Describe the routine, before the optimiser has changed the program's tables."""
        assert crossing.function.signature
        self.function = crossing.function.name
        self.variable = crossing.variable
        self._signature = crossing.function.signature
        self._crossing, self._plan, self._folder, self._bitmaps = crossing, plan, folder, list(bitmaps)
        self._columns = {single: column for column, single in plan.singles.items()}
        crossed = [self._columns.get(item, item) if isinstance(item, ir.Global) else item for item in crossing.inputs]
        columns = [*shape_columns(self._signature), *(item for item in crossed if isinstance(item, ir.Column))]
        ranges = self._signature.ranges
        self._snapshots = {
            c: Snapshot(ranges.get(c, c.type), tuple(c.initial), c in crossing.constants) for c in columns
        }
        self._types = {item: item.type for item in plan.names}
        self._accepted = [ranges.get(index, each.type) for index, each in enumerate(crossing.arguments)]
        self._initial = {item: item.initial for item in plan.names if isinstance(item, ir.Global)}
        left = [plan.status, plan.reason, *crossing.results, *crossing.outputs, *[plan.printed] * crossing.prints]
        self.failure = plan.names[plan.reason]  # where a failed check leaves its message
        self.outputs = [plan.names[item] for item in left]

    def inputs(self, arguments: Sequence[object]) -> list[Variable]:
        memory, leaves = self._lay_out(arguments)
        scalars = self._initial | dict(zip(self._crossing.arguments, leaves, strict=True))
        scalars[self._plan.status] = self._crossing.token
        scalars |= {single: memory.cells[c][0] for single, c in self._columns.items() if c in memory.cells}
        variables = []
        for item in [self._plan.status, *self._crossing.arguments, *self._crossing.inputs]:
            cells = [scalars[item]] if isinstance(item, ir.Global) else memory.cells[item]
            plain = [_to_calculator(cell, self._types[item]) for cell in cells]
            value = plain[0] if isinstance(item, ir.Global) else plain
            variables.append(values.to_variable(self._folder, self._plan.names[item], value))
        if self._crossing.draws:
            blank = pictures.encode(CANVAS_WIDTH, CANVAS_HEIGHT, bytes(ROW_BYTES * CANVAS_HEIGHT))
            variables.append(Variable(self._folder, BACKDROP, VarType.PICTURE, blank))
        return variables

    def decode(self, arguments: Sequence[object], fetched: Mapping[str, Variable]) -> Any:
        """Return the function's result, and update the lists and records among `arguments` in place."""

        def read(item: Storage) -> list[ir.Value]:
            variable = fetched.get(self._plan.names[item])
            found = [] if variable is None else values.decode(variable.data)
            cells = found if isinstance(found, list) else [found]
            return [_from_calculator(cell, self._types[item]) for cell in cells]

        if read(self._plan.status) != [STATUS_DONE]:
            reasons = (charset.decode(text) for text in read(self._plan.reason) if isinstance(text, bytes))
            raise Ti92Error(next(reasons, f"{self.function} did not finish: is the calculator's memory full?"))
        memory, leaves = self._lay_out(arguments)
        for item in self._crossing.outputs:
            column = self._columns.get(item) if isinstance(item, ir.Global) else item
            if column:
                memory.cells[column] = read(item)
        done: set[int] = set()
        passed = iter(leaves)
        for shape in self._signature.parameters.values():
            memory.build(shape, passed, done)
        return memory.build(self._signature.result, (read(item)[0] for item in self._crossing.results), done)

    def printed(self, fetched: Mapping[str, Variable]) -> str:
        """What the function printed."""
        variable = fetched.get(self._plan.names.get(self._plan.printed, ""))
        return str(values.decode(variable.data)) if variable else ""

    def _lay_out(self, arguments: Sequence[object]) -> tuple[Memory, list[ir.Value]]:
        parameters = self._signature.parameters
        if len(arguments) != len(parameters):
            raise Ti92Error(f"{self.function}({', '.join(parameters)}) was given {len(arguments)} arguments")
        memory = Memory(self._snapshots, self._bitmaps)
        choices = (self._signature.examples.get(index, ()) for index in count())
        kinds = iter(self._accepted)
        leaves: list[ir.Value] = []
        for (name, shape), argument in zip(parameters.items(), arguments, strict=True):
            try:
                leaves += [check_fit(leaf, next(kinds)) for leaf in memory.flatten(shape, argument, choices)]
            except Misfit as misfit:
                raise Ti92Error(f"{self.function} cannot take that `{name}`: {misfit}") from None
        return memory, [*leaves, *self._signature.destinations]


def _to_calculator(value: ir.Value, kind: ir.Type) -> int | str:
    if isinstance(value, bytes):
        return charset.decode(value)
    return 0 if value is None else value + 1 if isinstance(kind, ir.RefType) else value


def _from_calculator(value: values.Value, kind: ir.Type) -> ir.Value:
    if isinstance(value, str):
        return charset.encode(value)
    if not isinstance(value, int):
        raise Ti92Error(f"a @native function left {value!r}, which none can store")
    return (value - 1 if value else None) if isinstance(kind, ir.RefType) else value
