"""The TI-BASIC back end. docs/internals/basic-back-end.md describes what it writes."""

from collections.abc import Mapping

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.goal import Storage
from ti92kit.compiler.analysis.measure import block_size
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir import walk
from ti92kit.compiler.ir.intervals import exact_integers
from ti92kit.compiler.ir.printer import format_program
from ti92kit.compiler.optimise import Foreign, Goal, optimise, tidy
from ti92kit.compiler.optimise.alphabets import Alphabets
from ti92kit.compiler.optimise.branches import simplify_branches
from ti92kit.compiler.optimise.dead_code import drop_dead_code
from ti92kit.compiler.optimise.flows import Flows
from ti92kit.compiler.optimise.ranges import narrow_ranges
from ti92kit.compiler.optimise.references import number_references
from ti92kit.compiler.optimise.relations import relate_values
from ti92kit.compiler.product import Build, Options, Target
from ti92kit.compiler.targets.basic.assembly import Assembler
from ti92kit.compiler.targets.basic.calls import drop_uncalled, inline_wrappers, lower_results, separate_parameters
from ti92kit.compiler.targets.basic.coalescing import coalesce_copies
from ti92kit.compiler.targets.basic.counting import settle_limits
from ti92kit.compiler.targets.basic.displays import use_list_displays
from ti92kit.compiler.targets.basic.expressions import ExpressionWriter
from ti92kit.compiler.targets.basic.failures import catch_errors
from ti92kit.compiler.targets.basic.heap import HeapLowering
from ti92kit.compiler.targets.basic.lines import pass_lines
from ti92kit.compiler.targets.basic.listing import Marks
from ti92kit.compiler.targets.basic.loading import load_in_blocks
from ti92kit.compiler.targets.basic.loop_exits import read_counters
from ti92kit.compiler.targets.basic.memory import refuse_long_columns, refuse_long_displays
from ti92kit.compiler.targets.basic.nodes import longest_list
from ti92kit.compiler.targets.basic.one_based import count_from_one
from ti92kit.compiler.targets.basic.own_checks import leave_indexes_to_calculator
from ti92kit.compiler.targets.basic.packed_columns import pack_constant_columns
from ti92kit.compiler.targets.basic.pooled_texts import pool_constant_texts
from ti92kit.compiler.targets.basic.printing import has_hidden_newlines, lower_printing
from ti92kit.compiler.targets.basic.rebasing import rebase_counters
from ti92kit.compiler.targets.basic.repeats import name_repeats
from ti92kit.compiler.targets.basic.reports import share_reports
from ti92kit.compiler.targets.basic.searches import use_string_searches
from ti92kit.compiler.targets.basic.sharing import share_templates
from ti92kit.compiler.targets.basic.shortcuts import tabulate_choices, take_shortcuts
from ti92kit.compiler.targets.basic.sizes.lengths import bound_lengths
from ti92kit.compiler.targets.basic.sizes.reals import bound_reals
from ti92kit.compiler.targets.basic.sizes.signs import settle_signs
from ti92kit.compiler.targets.basic.sizes.totals import bound_totals
from ti92kit.compiler.targets.basic.sizes.vectors import bound_vectors
from ti92kit.compiler.targets.basic.steady_checks import lift_steady_checks
from ti92kit.compiler.targets.basic.steps import join_steps
from ti92kit.compiler.targets.basic.support import link_support, prepare_primitives, save_in_little_room
from ti92kit.compiler.targets.basic.templates import WIRE, SupportVariables
from ti92kit.compiler.targets.basic.text_functions import share_text_functions
from ti92kit.compiler.targets.basic.whole_lists import use_sort_commands, use_whole_lists

__all__ = ["compile_program"]

_THRIFTY_FROM = 12_000  # estimated bytes; in a larger program, memory matters more than speed
_MISERLY_FROM = 25_000  # with its data, such a program all but fills the original TI-92


def compile_program(
    program: ir.Program,
    options: Options,
    foreign: Mapping[str, Foreign] | None = None,
    names: Mapping[Storage, str] | None = None,
) -> Build:
    """Compile unoptimised IR, which is used up.

    A primitive named in `foreign` becomes a call of the calculator program of that name. The storage that
    it touches needs `names`. There a column is a list, and a reference its row plus 1, or 0 for None.
    """
    with exact_integers(program.heap is not None):
        return _compile(program, options, foreign or {}, names or {})


def _compile(
    program: ir.Program, options: Options, foreign: Mapping[str, Foreign], names: Mapping[Storage, str]
) -> Build:
    support = SupportVariables(
        (WIRE, item) for item in names if program.heap and isinstance(item, ir.Global) and item.name == WIRE
    )
    goal = Goal(basic=True, foreign={**prepare_primitives(program, support, options), **foreign})
    python_names = {stmt.location: f.name for f in program.functions for stmt in walk.statements(f.body)}
    number_references(program)
    pass_lines(program)
    optimise(program, goal, midway=_midway)
    refuse_long_columns(program, is_plus=options.target is not Target.TI92)
    size = sum(block_size(function.body) for function in program.functions)
    thrifty = size > _THRIFTY_FROM
    miserly = size > _MISERLY_FROM and options.target is Target.TI92
    context = Context(program, goal)
    context.untidy.clear()
    if not thrifty:
        _narrow_again(context)
    optimised = format_program(program)
    hidden_newlines = has_hidden_newlines(context)
    objects = HeapLowering(context, support, options.target is not Target.TI92) if program.heap else None
    if objects:
        objects.begin()
    lower_printing(context, options.record_output, hidden_newlines)
    _lower(context, options, thrifty, miserly)
    is_plus = options.target is not Target.TI92
    # The TI-92 has one error for a bad index and for a list that has grown too long.
    handlers = leave_indexes_to_calculator(context, is_plus, thrifty) if is_plus or not objects else []
    _finish(context, is_plus)
    if objects:
        handlers[:0] = objects.finish()
    refuse_long_displays(program, is_plus)
    catch_errors(program, handlers, program.main in context.recursive)
    writer = ExpressionWriter(Marks(), is_plus, favour_text=True)
    inline_wrappers(program, lambda expr: len(writer.text(expr)))
    drop_uncalled(program)
    share_reports(program, lambda expr: len(writer.text(expr)))
    drop_uncalled(program)
    share_text_functions(program)
    addressed = objects.placement.addressed if objects else []
    result = Assembler(context, options, support, names, thrifty, miserly, addressed).build(python_names)
    result.listings["ir"] = optimised
    return result


def _midway(context: Context) -> None:
    if context.program.heap and context.program.tables:  # records have just been given rows
        number_references(context.program)
        context.untidy.update(context.program.functions)
    _bound_values(context)
    link_support(context)


def _bound_values(context: Context) -> None:
    """What is learnt here lets the optimiser drop checks and the code for rare characters."""
    program = context.program
    is_small = sum(block_size(function.body) for function in program.functions) <= _MISERLY_FROM
    if not (program.heap or program.checked or is_small):
        return
    context.survey()
    flows = Flows(context)
    if program.heap:
        bound_vectors(flows)
        bound_reals(flows)
        settle_signs(flows)
        bound_lengths(flows)
        context.untidy.update(program.functions)
    bound_totals(flows)
    if is_small:
        Alphabets(flows).settle_tests()


def _narrow_again(context: Context) -> None:
    """Bounds on strings and lists give loops an end, and that gives more bounds."""
    lift_steady_checks(context)
    _bound_values(context)
    narrow_ranges(context)
    relate_values(context)
    for function in context.program.functions:
        tidy(function, context)
    context.survey()
    if context.program.heap:
        bound_lengths(Flows(context))


def _lower(context: Context, options: Options, thrifty: bool, miserly: bool) -> None:
    """Reshape optimised IR for TI-BASIC. It is no longer valid IR afterwards."""
    is_plus = options.target is not Target.TI92
    functions = context.program.functions
    pack_constant_columns(context, worthwhile=4 if thrifty else 80, tersely=miserly)
    rebase_counters(context)
    for function in functions:
        tidy(function, context)
    tabulate_choices(context)
    count_from_one(context, thrifty)
    lower_results(context)
    for function in functions:
        tidy(function, context)
        sorts = use_sort_commands(function, longest_list(is_plus))
        if use_whole_lists(function, context, longest_list(is_plus), thrifty) or sorts:
            context.untidy.add(function)
    relate_values(context)  # a loop that has become a whole-list operation has a test of its count
    load_in_blocks(context)
    use_string_searches(context)
    if miserly:
        save_in_little_room(context)
        if not context.program.checked:  # where a bad index must stay one
            pool_constant_texts(context)
    share_templates(context)
    for function in functions:
        tidy(function, context)


def _finish(context: Context, is_plus: bool) -> None:
    """These passes neither drop a read of a list's element nor delay it."""
    writer = ExpressionWriter(Marks(), is_plus, favour_text=True)
    for function in context.program.functions:
        take_shortcuts(function)
        use_list_displays(function.body, longest_list(is_plus))
        name_repeats(function, context, lambda expr: len(writer.text(expr)))
        if coalesce_copies(function):
            drop_dead_code(function, context)
            simplify_branches(function, context)
        join_steps(function.body)
        settle_limits(function, context)
        read_counters(function, context)
        if not is_plus and function in context.recursive:
            separate_parameters(function)
