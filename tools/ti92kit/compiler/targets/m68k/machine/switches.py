"""Replace a long, busy chain of comparisons with a jump through a table.

    b0: cmp.b #0,d2; beq b10
    b1: cmp.b #1,d2; beq b11        ->      b0: cmp.b #6,d2; bcc b20
    ...                                     b1: table d2 b10 b11 ...
    b5: cmp.b #5,d2; beq b15 b20

It needs a data register that is free.
"""

from typing import Final

from ti92kit.compiler.targets.m68k.machine.code import Code, Op, Run, number_in
from ti92kit.m68k import instructions as m

FEWEST_CASES: Final = 6
_LARGEST_ROUTINE: Final = 2500  # instructions, so that a signed word reaches every case


def _case(run: Run) -> tuple[int, Run, Run] | None:
    """The number that the block tests a register for, where it goes if they are equal, and where if not."""
    if run.condition not in ("eq", "ne") or (test := run.ops[-1]).op != "cmp" or not isinstance(test.dst, int):
        return None
    number, (equal, other) = number_in(test.src), run.successors[:: 1 if run.condition == "eq" else -1]
    return None if number is None or not 0 <= number < 64 or test.dst >= m.A0 else (number, equal, other)


def make_jump_tables(code: Code) -> None:
    heads = [run for run in code.runs if run.hot and (case := _case(run)) and len(case[2].ops) == 1 and _case(case[2])]
    if not heads or sum(len(run.ops) + 1 for run in code.runs) > _LARGEST_ROUTINE:
        return
    code.find_liveness()
    predecessors, absorbed = code.predecessors(), set[Run]()
    for head in heads:
        if head in absorbed:
            continue
        test, run, chain, targets = head.ops[-1], head, list[Run](), dict[int, Run]()
        while run not in chain and (case := _case(run)) and (run is head or _continues(run, test, predecessors)):
            chain.append(run)
            targets.setdefault(case[0], case[1])
            run = case[2]
        spare = next((register for register in range(8) if not head.live_out >> register & 1), None)
        if len(targets) < max(FEWEST_CASES, max(targets) // 2) or spare is None:
            continue
        table = Run(head.weight, True, head.site)
        table.ops = [Op("move", 2, test.dst, spare, test.site), Op("add", 2, spare, spare, test.site)]
        if test.size == 1:
            table.ops.insert(1, Op("ext", 2, None, spare, test.site))
        table.ops.append(Op("table", 2, spare, None, test.site))
        table.successors = [targets.get(number, run) for number in range(max(targets) + 1)]
        test.change(m.immediate(len(table.successors)), test.dst)
        head.condition, head.successors = "cc", [run, table]
        code.runs.insert(code.runs.index(head) + 1, table)
        absorbed.update(chain[1:])
    code.runs = [run for run in code.runs if run not in absorbed]


def _continues(run: Run, first: Op, predecessors: dict[Run, list[Run]]) -> bool:
    return len(run.ops) == len(predecessors[run]) == 1 and (run.ops[0].dst, run.ops[0].size) == (first.dst, first.size)
