"""The back end, stage by stage."""

from functools import cache, partial
from pathlib import Path
from typing import Final

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.product import Room
from ti92kit.compiler.targets.m68k.heap.objects import ObjectBuilder
from ti92kit.compiler.targets.m68k.heap.preparation import prepare
from ti92kit.compiler.targets.m68k.heap.slots import Slots
from ti92kit.compiler.targets.m68k.heap.stale import clear_stale_registers
from ti92kit.compiler.targets.m68k.heap.support import heap_library
from ti92kit.compiler.targets.m68k.image import Image
from ti92kit.compiler.targets.m68k.layout import Layout
from ti92kit.compiler.targets.m68k.linking import link_program
from ti92kit.compiler.targets.m68k.lowering.statements import lower_program
from ti92kit.compiler.targets.m68k.machine import jumps
from ti92kit.compiler.targets.m68k.machine.allocation import allocate_registers
from ti92kit.compiler.targets.m68k.machine.code import Code
from ti92kit.compiler.targets.m68k.machine.constants import hold_constants
from ti92kit.compiler.targets.m68k.machine.countdowns import step_before_branching
from ti92kit.compiler.targets.m68k.machine.flags import reuse_flags
from ti92kit.compiler.targets.m68k.machine.known_tests import skip_known_tests
from ti92kit.compiler.targets.m68k.machine.outlining import outline
from ti92kit.compiler.targets.m68k.machine.peephole import combine_instructions, expand_tests
from ti92kit.compiler.targets.m68k.machine.repeating import repeat_bodies
from ti92kit.compiler.targets.m68k.machine.saves import changed_registers, choose_saves
from ti92kit.compiler.targets.m68k.machine.selection import select_instructions
from ti92kit.compiler.targets.m68k.machine.shortening import shorten
from ti92kit.compiler.targets.m68k.machine.stops import place_stops, shorten_stops
from ti92kit.compiler.targets.m68k.machine.switches import make_jump_tables
from ti92kit.compiler.targets.m68k.passes.addressing import lower_addresses
from ti92kit.compiler.targets.m68k.passes.checks import fuse_checks, merge_checks
from ti92kit.compiler.targets.m68k.passes.countdown import count_down
from ti92kit.compiler.targets.m68k.passes.heat import mark_hot_blocks
from ti92kit.compiler.targets.m68k.passes.hoisting import hoist_invariants, hold_addresses
from ti92kit.compiler.targets.m68k.passes.lines import move_line_stores
from ti92kit.compiler.targets.m68k.passes.loop_checks import hoist_checks
from ti92kit.compiler.targets.m68k.passes.narrowing import narrow
from ti92kit.compiler.targets.m68k.passes.promotion import promote_globals
from ti92kit.compiler.targets.m68k.passes.range_checks import merge_range_checks
from ti92kit.compiler.targets.m68k.passes.ranges import find_ranges
from ti92kit.compiler.targets.m68k.passes.sinking import sink_values
from ti92kit.compiler.targets.m68k.passes.unused import drop_unused
from ti92kit.compiler.targets.m68k.passes.value_numbering import share_values
from ti92kit.compiler.targets.m68k.passes.walks import walk_pointers
from ti92kit.compiler.targets.m68k.passes.widths import choose_widths
from ti92kit.compiler.targets.m68k.ssa.flow import drop_uncalled
from ti92kit.compiler.targets.m68k.ssa.graph import External, Routine, Unit
from ti92kit.compiler.targets.m68k.startup import argument_room, stack_frames
from ti92kit.m68k.library import Library

_SPILL_ROOM: Final = 2048  # kept free at layout, before spills are known


@cache
def _support() -> str:
    return Path(__file__).with_name("support.s").read_text("ascii")


def compile_native(
    program: ir.Program, library: str, start: str = "start", room: Room | None = None, first_part: int = 1
) -> Image:
    """Compile `program.main` and link it with the assembly text `library`, whose routine `start` comes first.

    What does not fit in `room` goes to parts, which are numbered from `first_part`.
    """
    if program.heap:
        prepared, arena = prepare(program)
        routines = Library(f"{library}\n{_support()}\n{heap_library(arena)}")
        unit = lower_program(prepared, routines, partial(ObjectBuilder, Slots(prepared)))
    else:
        routines = Library(f"{library}\n{_support()}")
        unit = lower_program(program, routines)
    optimise_values(unit)
    layout = Layout(unit, _reserved_room(unit, routines, start))
    for routine in unit.routines:
        optimise_memory(routine, layout)
    choose_widths(unit)
    codes: dict[Routine, Code] = {}
    changes: dict[Routine, int] = {}
    for routine in unit.routines:
        codes[routine] = code = select_instructions(routine, layout, routines, changes)
        allocate_registers(code, changes)
        optimise_instructions(code)
        clear_stale_registers(code)
        changes[routine] = 0 if routine.function.never_returns else changed_registers(code, changes)
    choose_saves(codes)
    shorten_stops(codes.values(), routines)
    if program.heap:
        outline(codes.values(), routines)
    for code in codes.values():
        place_stops(code)
    return link_program(layout, codes, routines, start, not program.checked, room, first_part)


def optimise_values(unit: Unit) -> None:
    for routine in unit.routines:
        share_values(routine)
    drop_uncalled(unit)
    mark_hot_blocks(unit)
    reached = find_ranges(unit)
    unit.routines = [routine for routine in unit.routines if routine.blocks[0] in reached]
    for routine in unit.routines:
        narrow(routine, reached)
        share_values(routine)
        merge_range_checks(routine)
        merge_checks(routine)
    drop_unused(unit)
    mark_hot_blocks(unit)
    move_line_stores(unit)


def optimise_memory(routine: Routine, layout: Layout) -> None:
    lower_addresses(routine, layout)
    promote_globals(routine)
    hoist_invariants(routine)
    share_values(routine)
    hoist_checks(routine)
    walk_pointers(routine)
    count_down(routine)
    sink_values(routine)
    hold_addresses(routine, layout)
    fuse_checks(routine)


def optimise_instructions(code: Code) -> None:
    expand_tests(code)
    combine_instructions(code)
    jumps.share_beginnings(code)
    hold_constants(code)
    jumps.straighten(code)
    skip_known_tests(code)
    jumps.straighten(code)
    jumps.share_endings(code)
    if code.routine.has_heap:
        jumps.share_stops(code)
    jumps.load_ahead(code)
    jumps.straighten(code)
    combine_instructions(code)
    jumps.straighten(code)
    repeat_bodies(code)
    jumps.order_blocks(code)
    make_jump_tables(code)
    jumps.copy_short_targets(code)
    reuse_flags(code)
    shorten(code)
    step_before_branching(code)


def _reserved_room(unit: Unit, library: Library, start: str) -> int:
    called = [call.callee.name for r in unit.routines for call in r.calls() if isinstance(call.callee, External)]
    storage = sum(library.select([start, "abort", "allocate", *dict.fromkeys(called)]).storage.values())
    _, frames = stack_frames(unit, {routine: routine.frame_size for routine in unit.routines})
    return storage + frames + argument_room(unit) + _SPILL_ROOM
