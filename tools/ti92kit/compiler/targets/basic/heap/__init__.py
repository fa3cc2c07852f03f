"""Records and vectors in TI-BASIC. Each is a list variable, and a reference is its name as a string, or "".

`placement` gives an object a variable of its own where it can. `allocation` makes the others at run time, and `roots`
shows the collector which of them are in use.
"""

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import effects
from ti92kit.compiler.ir.copying import copy_function
from ti92kit.compiler.ir.walk import assigned
from ti92kit.compiler.optimise import tidy
from ti92kit.compiler.optimise.affine import compute_affine_columns
from ti92kit.compiler.optimise.constant_data import read_constant_data
from ti92kit.compiler.optimise.dead_data import drop_dead_data
from ti92kit.compiler.optimise.dead_stores import drop_dead_stores
from ti92kit.compiler.optimise.localising import localise_globals
from ti92kit.compiler.optimise.signatures import trim_signatures
from ti92kit.compiler.targets.basic.failures import Handler
from ti92kit.compiler.targets.basic.frame import OUT_OF_MEMORY
from ti92kit.compiler.targets.basic.heap.allocation import Allocator
from ti92kit.compiler.targets.basic.heap.filling import fill_at_once
from ti92kit.compiler.targets.basic.heap.footprint import is_small
from ti92kit.compiler.targets.basic.heap.placement import Placement, place_objects
from ti92kit.compiler.targets.basic.heap.roots import keep_roots
from ti92kit.compiler.targets.basic.library import Library
from ti92kit.compiler.targets.basic.lines import note_line_before_recursion
from ti92kit.compiler.targets.basic.runtime.routines import TOO_MANY_DIGITS
from ti92kit.compiler.targets.basic.sizes.digits import check_digits
from ti92kit.compiler.targets.basic.templates import SupportVariables

_LONG_LIST, _RECURSION = 230, 860  # the calculator's errors
_ROUNDS = 4  # a reference that is no longer followed dies one call at a time


class HeapLowering:
    """What a program with a `Heap` needs, before and after the passes that every program goes through."""

    def __init__(self, context: Context, support: SupportVariables, is_plus: bool) -> None:
        self.context = context
        self.support = support
        self.library = Library(context.program, is_plus)
        self.placement = Placement()
        self.collection: ir.Call | None = None
        self.may_fill_memory = True

    def begin(self) -> None:
        context, program = self.context, self.context.program
        self.library.link_operations()
        context.untidy.update(program.functions)
        if program.checked:
            check_digits(context, self.library)
        self.forget_needless_lines()
        note_line_before_recursion(context)
        self.placement = place_objects(context, self.library.is_plus)
        context.pinned.update(self.placement.roots, (h for h in self.placement.addressed if isinstance(h, ir.Global)))
        for _ in range(_ROUNDS):
            context.survey()
            for function in program.functions:
                tidy(function, context)
            context.survey()
            trim_signatures(context)
            read_constant_data(context)
            compute_affine_columns(context)
            drop_dead_data(context)
            localise_globals(context)
        fill_at_once(context)
        self.collection = Allocator(context, self.library, self.support, self.placement.most_objects).run()
        self.library.link_float_digits()
        context.survey()

    def forget_needless_lines(self) -> None:
        """Note no line for the sake of failures that cannot happen."""
        context, stops = self.context, self.context.program.heap
        assert stops
        self.may_fill_memory = not is_small(context)
        if not self.may_fill_memory and not self.library.limits_digits:
            unused = ir.Function("unused", [], [], [], self.library.location, never_returns=True)
            stops.out_of_memory = stops.out_of_stack = stops.out_of_digits = unused
            context.survey()
            drop_dead_stores(context)

    def finish(self) -> list[Handler]:
        """Afterwards `main` is the program's only root."""
        context, program = self.context, self.context.program
        if self.collection:
            keep_roots(program, self.collection, self.placement.roots)
        self.library.link_functions()
        for touched in effects(program.roots[:-1]).values():  # an error may come before the program has set these
            context.pinned.update(place for place in touched.reads if isinstance(place, ir.Global))
        for variable in program.globals:
            if variable.type == ir.HEAP:
                variable.initial = b""
        handlers = self.handlers()
        program.heap = None
        return handlers

    def handlers(self) -> list[Handler]:
        stops = self.context.program.heap
        assert stops
        errors = {stops.out_of_memory: [OUT_OF_MEMORY, *[_LONG_LIST] * (not self.library.is_plus)]}
        notes_lines = any(stops.line in assigned(stmt) for _, stmt in self.context.everything())
        if not self.collection and not (self.may_fill_memory and (notes_lines or not stops.line)):
            errors.clear()
        if self.context.recursive:
            errors.setdefault(stops.out_of_stack, []).append(_RECURSION)
        if self.library.limits_digits:
            errors.setdefault(stops.out_of_digits or stops.out_of_memory, []).append(TOO_MANY_DIGITS)
        return [
            Handler(numbers, copy_function(stop).body, needs_memory=OUT_OF_MEMORY in numbers)
            for stop, numbers in errors.items()
        ]
