"""Write a routine's blocks out as a section for the linker."""

from dataclasses import dataclass, field

from ti92kit.compiler.targets.m68k.machine.code import Code, Op, Run, number_in
from ti92kit.compiler.targets.m68k.machine.countdowns import ends_in_countdown, fuse_countdowns
from ti92kit.compiler.targets.m68k.machine.early_exit import place_saves
from ti92kit.compiler.targets.m68k.machine.saves import epilogue, prologue
from ti92kit.compiler.targets.m68k.ssa.graph import External, Routine, Site
from ti92kit.m68k import instructions as m
from ti92kit.m68k.instructions import Instruction, Item


@dataclass
class Text:
    """A section, with the source of each of its items."""

    symbol: str
    name: str
    items: list[Item] = field(default_factory=list)
    sites: list[Site | None] = field(default_factory=list)

    def add(self, site: Site | None, *items: Item) -> None:
        self.items += items
        self.sites += [site] * len(items)

    def labelled(self, name: str) -> "Text":
        """A copy that has a second name."""
        return Text(self.symbol, self.name, [m.Label(name), *self.items], [None, *self.sites])


def _branch(op: str, label: str) -> Instruction:
    return Instruction(op, 0, (m.target(label),))


def emit(code: Code, tail_calls: bool) -> Text:
    routine = code.routine
    text = Text(routine.symbol, routine.function.name)
    labels = {run: f"{routine.symbol}.{number}" for number, run in enumerate(code.runs)}
    saving, unsaved = place_saves(code)
    runs, countdowns = fuse_countdowns(code)
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        text.add(None, m.Label(labels[run]))
        if run is saving:
            text.add(Site(routine.function.name, routine.function.location), *prologue(code))
        leaving = [] if run is unsaved or run.successors else epilogue(code)
        ops, last = list(run.ops), run.successors[-1] if run.successors else None
        counter = ops.pop().dst if ends_in_countdown(run) else None
        if ops and ops[-1].op == "table":
            for op in ops[:-1]:
                _emit_op(text, op, leaving)
            _emit_table(text, ops[-1], labels[run] + ".table", [labels[after] for after in run.successors])
            continue
        if last and last is not following and not run.condition and _only_returns(last) and not epilogue(code):
            ops, last = ops + last.ops, None
        for place, op in enumerate(ops):
            is_tail = tail_calls and not leaving and place + 1 < len(ops) and ops[place + 1].op == "rts"
            # With a heap, a recursion without an end must run out of stack.
            if is_tail and isinstance(op.callee, Routine) and not (routine.has_heap and op.callee in routine.group):
                text.add(op.site, _branch("bra", op.callee.symbol))
                break
            _emit_op(text, op, leaving)
        if counter is not None:
            text.add(run.site, Instruction("dbra", 0, (counter, m.target(labels[run.successors[0]]))))
        elif run.condition:
            condition, (taken, last) = run.condition, run.successors
            if foot := countdowns.get(run):
                ending = m.OPPOSITE[condition] if foot is taken else condition
                text.add(
                    foot.site, Instruction("db" + ending, 0, (_counter(foot), m.target(labels[foot.successors[0]])))
                )
                taken, last = (foot.successors[1] if after is foot else after for after in run.successors)
            if taken is following or (last is not following and last.weight > taken.weight):
                condition, taken, last = m.OPPOSITE[condition], last, taken
            text.add(run.site, _branch("b" + condition, labels[taken]))
        if last and last is not following:
            text.add(run.site, _branch("bra", labels[last]))
    return text


def _emit_table(text: Text, op: Op, table: str, targets: list[str]) -> None:
    assert isinstance(op.src, int)
    entry = m.Address(m.PC_INDEXED, symbol=table, index_register=op.src)
    text.add(op.site, Instruction("move", 2, (entry, op.src)), Instruction("jmp", 0, (entry,)), m.Label(table))
    text.add(op.site, *(m.Constant(2, f"{target}-{table}") for target in targets))


def _counter(foot: Run) -> int:
    counter = foot.ops[-1].dst
    assert isinstance(counter, int)
    return counter


def _only_returns(run: Run) -> bool:
    return len(run.ops) == 1 and run.ops[0].op == "rts"


def _emit_op(text: Text, op: Op, leaving: list[Item]) -> None:
    operands = tuple(operand for operand in (op.src, op.dst) if operand is not None)
    if op.op == "stop":
        assert isinstance(op.callee, External)
        text.add(op.site, _branch("bsr", op.callee.name), m.Data(((number_in(op.src) or 0) & 0xFFFF).to_bytes(2)))
    elif op.op == "set":
        text.add(op.site, Instruction("s" + op.condition, 0, operands))
    elif op.condition:
        skip = f"{text.symbol}.skip{len(text.items)}"
        text.add(op.site, _branch("b" + op.condition, skip), Instruction(op.op, op.size, operands), m.Label(skip))
    else:
        text.add(op.site, *(leaving if op.op == "rts" else ()), Instruction(op.op, op.size, operands))
