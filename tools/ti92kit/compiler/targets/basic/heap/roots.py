"""Keep each reference that outlasts an allocation where the collector can see it, as it cannot see a `Local`.

Such a local becomes a global, which functions share where their values never meet. One that outlasts a recursive call
stays a local, and is added to a string, the stack, for the length of each call that may allocate.
"""

from functools import partial
from itertools import count

from ti92kit.compiler.ir import build
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import call_groups, callees
from ti92kit.compiler.ir.walk import assigned, edit_blocks, replace_operands, rewrite, statements
from ti92kit.compiler.targets.basic.interference import Interference
from ti92kit.compiler.targets.basic.nodes import Builtin, Unchecked, display


def keep_roots(program: ir.Program, collection: ir.Call, lists: list[ir.Global]) -> None:
    """Afterwards `collection` is passed the text of every root. `lists` hold references in their slots."""
    keeper = _Keeper(collection.function)
    for group in call_groups([program.main]):
        keeper.visit(group)
    everything = (stmt for function in program.functions for stmt in statements(function.body))
    written = dict.fromkeys(target for stmt in everything for target in assigned(stmt) if isinstance(target, ir.Global))
    references: list[ir.Expr] = [variable for variable in written if variable.type == ir.HEAP]
    if keeper.stack in written:
        references.append(keeper.stack)
    texts = [Builtin("string", (items,), ir.TEXT) for items in [display(references), *lists]]
    collection.args = [build.concatenate(*collection.args, Unchecked(build.concatenate(*texts), ir.TEXT))]


class _Keeper:
    def __init__(self, collect: ir.Function) -> None:
        self.variables: list[ir.Global] = []
        self.stack = ir.Global("stack", ir.TEXT, b"")
        self.spoiled: dict[ir.Function, set[int]] = {collect: set()}  # of each that may collect: the variables it uses

    def visit(self, group: list[ir.Function]) -> None:
        inner = [self.spoiled[callee] for function in group for callee in callees(function) if callee in self.spoiled]
        if inner:
            used = set[int]().union(*inner)
            self.spoiled.update(dict.fromkeys(group, used))
            for function in group:
                used.update(self.keep(function, set(group)))

    def keep(self, function: ir.Function, group: set[ir.Function]) -> set[int]:
        interference = Interference(function)
        places: dict[ir.Local, int] = {}
        stacked: list[ir.Local] = []
        for local in _in_order(function):
            outlasted = interference.outlasts[local] & self.spoiled.keys()
            if local.type != ir.HEAP or not outlasted:
                continue
            if outlasted & group:
                stacked.append(local)
                continue
            taken = {places.get(rival) for rival in interference.rivals[local]}
            taken.update(*(self.spoiled[callee] for callee in outlasted))
            places[local] = next(place for place in count() if place not in taken)
        if stacked:
            height = ir.Local("height", ir.INT)
            edit_blocks(function.body, partial(self.push, stacked, interference, height))
            measure = build.text(ir.TextOp.LENGTH, self.stack)
            function.body.insert(0, ir.Assign(height, measure, location=function.location))
        while len(self.variables) <= max(places.values(), default=-1):
            self.variables.append(ir.Global("root", ir.HEAP, None))
        _rename(function, {local: self.variables[place] for local, place in places.items()}, interference)
        return set(places.values())

    def push(self, stacked: list[ir.Local], live: Interference, height: ir.Local, call: ir.Stmt) -> ir.Block | None:
        if not isinstance(call, ir.Call) or call.function not in self.spoiled:
            return None
        if not (held := [local for local in stacked if local in live.across[call]]):
            return None
        taller, restored = build.concatenate(self.stack, *held), Builtin("left", (self.stack, height), ir.TEXT)
        push, pop = (ir.Assign(self.stack, value, location=call.location) for value in (taller, restored))
        return [push, call, pop]


def _in_order(function: ir.Function) -> list[ir.Local]:
    targets = (target for stmt in statements(function.body) for target in assigned(stmt))
    return list(dict.fromkeys([*function.parameters, *(local for local in targets if isinstance(local, ir.Local))]))


def _rename(function: ir.Function, homes: dict[ir.Local, ir.Global], interference: Interference) -> None:
    def moved(expr: ir.Expr) -> ir.Expr:
        return homes.get(expr, expr) if isinstance(expr, ir.Local) else expr

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        replace_operands(stmt, lambda expr: rewrite(expr, moved))
        if isinstance(stmt, ir.Assign) and isinstance(stmt.target, ir.Local):
            stmt.target = homes.get(stmt.target, stmt.target)
        return [] if isinstance(stmt, ir.Assign) and stmt.value is stmt.target else None

    if homes:
        edit_blocks(function.body, edit)
    arriving = [p for p in function.parameters if p in homes and p in interference.liveness.at_entry]
    function.body[:0] = [ir.Assign(homes[parameter], parameter, location=function.location) for parameter in arriving]
