"""Optimisations on the IR, shared by both back ends. Each pass is a file that opens with an example."""

from collections.abc import Callable

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.goal import Foreign, Goal
from ti92kit.compiler.analysis.measure import block_size
from ti92kit.compiler.analysis.points_to import PointsTo
from ti92kit.compiler.analysis.vector_changes import VectorChanges
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.intervals import exact_integers
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.regions import LENGTHS
from ti92kit.compiler.lower.duplicates import merge_duplicates
from ti92kit.compiler.optimise.affine import compute_affine_columns
from ti92kit.compiler.optimise.alphabets import settle_characters
from ti92kit.compiler.optimise.base_cases import peel_base_cases
from ti92kit.compiler.optimise.branches import simplify_branches
from ti92kit.compiler.optimise.characters import encode_characters
from ti92kit.compiler.optimise.constant_data import read_constant_data
from ti92kit.compiler.optimise.counted_loops import form_counted_loops
from ti92kit.compiler.optimise.dead_code import drop_dead_code
from ti92kit.compiler.optimise.dead_data import drop_dead_data, drop_dead_tables
from ti92kit.compiler.optimise.dead_stores import drop_dead_stores, hoist_line
from ti92kit.compiler.optimise.fields import lift_fields
from ti92kit.compiler.optimise.initialisers import merge_initialisers
from ti92kit.compiler.optimise.inlining import Inliner
from ti92kit.compiler.optimise.jump_threading import thread_branches
from ti92kit.compiler.optimise.localising import localise_globals
from ti92kit.compiler.optimise.placement.first_values import fold_first_values
from ti92kit.compiler.optimise.placement.rewriting import place_objects
from ti92kit.compiler.optimise.propagation import propagate
from ti92kit.compiler.optimise.ranges import narrow_ranges
from ti92kit.compiler.optimise.references import number_members
from ti92kit.compiler.optimise.relations import relate_values
from ti92kit.compiler.optimise.repeated_calls import share_calls
from ti92kit.compiler.optimise.scalars import split_tables
from ti92kit.compiler.optimise.selects import form_selects
from ti92kit.compiler.optimise.signatures import trim_signatures
from ti92kit.compiler.optimise.slices import borrow_strings
from ti92kit.compiler.optimise.sublists import borrow_sublists
from ti92kit.compiler.optimise.symbols import encode_symbols
from ti92kit.compiler.optimise.tabulation import tabulate
from ti92kit.compiler.optimise.tail_calls import loop_tail_calls
from ti92kit.compiler.optimise.temporaries import fold_temporaries
from ti92kit.compiler.optimise.totals import bound_totals
from ti92kit.compiler.optimise.unboxing import unbox_records
from ti92kit.compiler.optimise.unchecked import drop_checks
from ti92kit.compiler.optimise.versioning import version_loops
from ti92kit.compiler.optimise.webs import split_webs

__all__ = ["Foreign", "Goal", "optimise", "tidy"]

_MOST_TURNS = 4  # of the local passes over one function; later turns rarely find anything
_MORE_PLACEMENTS = 3
_MOST_NESTED = 2  # records, one in another, that are held by their fields
_INLINING_BUDGET = 300  # bytes of TI-BASIC spent on removing the busiest calls
_INLINING_SHARE = 50  # and one more for each so many in the program
_COPYING_BUDGET = 900  # and for native code, on copies of the busy functions that make lists
_TOO_LARGE_TO_GROW = 30_000  # with its data, such a program all but fills a TI-92


def optimise(program: ir.Program, goal: Goal, midway: Callable[[Context], None] | None = None) -> None:
    """Improve the program in place. `midway` may add code, once constants and ranges are first known."""
    with exact_integers(goal.basic and program.heap is not None):
        _optimise(Context(program, goal), midway)


def _optimise(context: Context, midway: Callable[[Context], None] | None) -> None:
    program, goal = context.program, context.goal
    _simplify_data(context)
    _simplify_functions(context)
    if program.heap:
        _simplify_objects(context, 0 if goal.basic else _COPYING_BUDGET)
        for _ in range(_MOST_NESTED):
            if not unbox_records(context):
                break
            _tidy_all(context)
            _simplify_objects(context)
        share_calls(context)
    narrow_ranges(context)
    if goal.basic:
        relate_values(context)
    else:
        _settle_characters(context)
    _simplify_data(context)
    has_placed = program.heap is not None and _place_objects(context)
    if program.heap and goal.basic:
        merge_duplicates(program.roots)
        context.survey()
    if not goal.basic:
        _bound_further(context, has_placed)
    if program.heap and not program.checked:
        drop_checks(context)
    if program.heap and goal.basic:
        share_calls(context)
    if midway:
        for function in program.functions:
            tidy(function, context)
        midway(context)
        context.survey()
        trim_signatures(context)
    if goal.basic:  # the 68000 back end inlines and analyses again, in its own form
        total = sum(block_size(function.body) for function in program.functions)
        _simplify_functions(context, _INLINING_BUDGET + total // _INLINING_SHARE if total < _TOO_LARGE_TO_GROW else 1)
        _simplify_data(context)
        localise_globals(context)
        if program.heap:
            _simplify_objects(context)
        narrow_ranges(context)
        relate_values(context)
        _simplify_functions(context, is_last=True)
        _simplify_data(context)
    else:
        if program.heap and not program.main.parameters and number_members(context):
            _tidy_all(context)
            narrow_ranges(context)
        share_calls(context)
        encode_characters(context)
        encode_symbols(context)
        _tidy_all(context)
        tabulate(context)
        borrow_strings(context)
        version_loops(context)
        peel_base_cases(context)
        if not program.heap:  # there, a recursion without an end must run out of stack
            loop_tail_calls(context)
    if program.heap:
        drop_dead_stores(context)
    if program.heap and goal.basic:
        merge_duplicates(program.roots, lambda each: each.never_returns)  # the others may yet get objects of their own
        context.survey()
        _simplify_data(context)
        _simplify_functions(context, is_last=True)
        drop_dead_stores(context)
        hoist_line(context)
    localise_globals(context)
    for function in program.functions:
        tidy(function, context)
    if program.heap and not goal.basic:
        merge_duplicates(program.roots)
    context.survey()
    drop_dead_data(context)
    drop_dead_tables(context)


def _simplify_objects(context: Context, budget: int = 0) -> None:
    for function in context.program.functions:
        if split_webs(function) | merge_initialisers(function, context):
            context.untidy.add(function)
            tidy(function, context)
    context.survey()
    lift_fields(context)
    _simplify_data(context)
    drop_dead_stores(context)
    localise_globals(context)
    _simplify_functions(context, budget)
    _use_steady_lists(context)


def _settle_characters(context: Context) -> None:
    _tidy_all(context)
    if sum(block_size(function.body) for function in context.program.functions) < _TOO_LARGE_TO_GROW:
        settle_characters(context)
    if context.untidy:
        narrow_ranges(context)
        _tidy_all(context)


def _tidy_all(context: Context) -> None:
    for function in context.program.functions:
        tidy(function, context)
    context.survey()


def _use_steady_lists(context: Context) -> None:
    objects = PointsTo(context)
    if not objects.is_complete:
        return
    resizes = VectorChanges(objects, LENGTHS)
    changed = [function for function in context.program.functions if form_counted_loops(function, context, resizes)]
    context.untidy.update(changed)
    borrow_sublists(PointsTo(context) if changed else objects)  # a new loop has copies of the statements
    _tidy_all(context)


def _place_objects(context: Context) -> bool:
    _tidy_all(context)
    if has_placed := place_objects(context):
        fold_first_values(context)
        for _ in range(2):  # a constant that the first round finds is often the row of another
            _simplify_data(context)
            _tidy_all(context)
    return has_placed


def _bound_further(context: Context, has_placed: bool) -> None:
    """A table's length bounds the loops over it, and so their totals and the lists that they make."""
    for _ in range(_MORE_PLACEMENTS):
        if not (bound_totals(context) | has_placed and context.program.heap):
            break  # without objects to place, the back end's own range analysis does the rest
        narrow_ranges(context)
        _simplify_data(context)
        has_placed = _place_objects(context)


def _simplify_data(context: Context) -> None:
    trim_signatures(context)
    read_constant_data(context)
    compute_affine_columns(context)
    drop_dead_data(context)
    split_tables(context)


def _simplify_functions(context: Context, budget: int = 0, is_last: bool = False) -> None:
    if context.goal.basic:
        for function in context.program.functions if budget else ():
            tidy(function, context)
        context.survey()
    inliner = Inliner(context, tidy, budget, is_last)
    for function in context.program.functions:
        if (context.goal.basic or context.program.heap) and inliner.inline_into(function):
            context.untidy.add(function)
        tidy(function, context)
    context.survey()


def tidy(function: ir.Function, context: Context) -> None:
    """Run the passes that look at one function, if it has changed, until they find nothing more."""
    for _ in range(_MOST_TURNS if function in context.untidy else 0):
        propagate(function, context)
        simplify_branches(function, context)
        changed = form_selects(function, context)
        changed |= thread_branches(function, context)
        changed |= form_counted_loops(function, context)
        liveness = Liveness(function)
        changed |= drop_dead_code(function, context, liveness)
        changed |= fold_temporaries(function, context, liveness)
        if not changed:
            break
    context.untidy.discard(function)
