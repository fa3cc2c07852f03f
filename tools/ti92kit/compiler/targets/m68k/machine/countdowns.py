"""`dbCC` is a test and the `dbra` after it in one.

head: cmp.w (a0),d0                 head: cmp.w  (a0),d0
      beq   found           ->            addq.l #4,a0
      addq.l #4,a0                        dbeq   d1,head
      dbra  d1,head                       beq    found
"""

from ti92kit.compiler.targets.m68k.machine.code import Code, Op, Run, is_address_register
from ti92kit.m68k import instructions as m


def step_before_branching(code: Code) -> None:
    """Leave only the countdown after a search's test. A pointer's step changes no flags, so it can come first."""
    feet = [run for run in code.runs if run.hot and ends_in_countdown(run) and run.ops[:-1]]
    if not (feet := [foot for foot in feet if all(map(_is_pointer_step, foot.ops[:-1]))]):
        return
    code.find_liveness()
    predecessors = code.predecessors()
    for foot in feet:
        (test, *others), steps = predecessors[foot], foot.ops[:-1]
        if others or not test.hot or not _is_test(test):
            continue
        if not any(after.live_in & step.writes for after in test.successors if after is not foot for step in steps):
            test.ops += steps
            del foot.ops[:-1]


def _is_pointer_step(op: Op) -> bool:
    return op.op in ("addq", "subq", "lea") and is_address_register(op.dst) and not op.condition


def _is_test(run: Run) -> bool:
    return bool(run.condition) and not ends_in_countdown(run)


def fuse_countdowns(code: Code) -> tuple[list[Run], dict[Run, Run]]:
    """The blocks still needed, and each test's `dbra`."""
    feet = [run for run in code.runs if run.hot and len(run.ops) == 1 and ends_in_countdown(run)]
    predecessors, fused, gone = code.predecessors() if feet else {}, {}, set()
    for foot in feet:
        head = foot.successors[0]
        for test in predecessors[foot]:
            is_free = _is_test(test) and test not in fused
            if is_free and head is not foot and (len(predecessors[foot]) == 1 or test is head):
                fused[test] = foot
        if all(fused.get(test) is foot for test in predecessors[foot]):
            gone.add(foot)
    needed = {after for foot in fused.values() for after in foot.successors}
    return [run for run in code.runs if run not in gone or run in needed], fused


def ends_in_countdown(run: Run) -> bool:
    if run.condition != "cc" or not run.ops:
        return False
    last = run.ops[-1]
    return (last.op, last.size, last.src) == ("subq", 2, m.immediate(1)) and isinstance(last.dst, int)
