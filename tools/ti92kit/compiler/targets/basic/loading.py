"""Read a save in a few large pieces, since each read passes over much of its list.

The lists that a list of records holds go through a matrix, with a row for each record:

for land in lands:
    load_next()                          load_matrix(18 * 11, 11)→m
    land.works[:] = load_list(10)   =>   mat►list(subMat(m,1,2,18,11))→works
"""

from dataclasses import replace

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.measure import Place, reads, statement_reads
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.liveness import Liveness
from ti92kit.compiler.ir.walk import assigned, blocks, edit_blocks, jumps_out, statements
from ti92kit.compiler.optimise.algebra import substitute
from ti92kit.compiler.targets.basic.linear import linear
from ti92kit.compiler.targets.basic.nodes import MATRIX_WIDTH, Builtin, Rows

_SHORTEST_RUN = 4  # of lists; fewer are not worth the bytes of cutting one apart


def load_in_blocks(context: Context) -> None:
    """After `use_whole_lists`, which has made each innermost loop a `load_list`."""
    for function in context.program.functions:
        if any(isinstance(stmt, ir.Primitive) and stmt.name == "load_next" for stmt in statements(function.body)):
            _replace_loops(function, context)
            _join_runs(function.body)
            context.untidy.add(function)


def _replace_loops(function: ir.Function, context: Context) -> None:
    edit_blocks(function.body, _without_sure_test)
    liveness = Liveness(function)

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        match stmt:
            case ir.For(_, ir.Int(start), ir.Int(stop), ir.Int(1), body) if 1 < stop - start <= MATRIX_WIDTH:
                live = liveness.at_head.get(stmt)
                if live is not None and live.isdisjoint(target for inner in body for target in assigned(inner)):
                    return _as_matrix(stmt, start, stop - start) or _as_one_test(stmt, stop - start, context)
        return None

    edit_blocks(function.body, edit)


def _without_sure_test(stmt: ir.Stmt) -> ir.Block | None:
    """Such as that a list of fixed length is not empty."""
    return stmt.then if isinstance(stmt, ir.If) and stmt.condition == ir.Bool(True) else None


def _as_one_test(loop: ir.For, height: int, context: Context) -> ir.Block | None:
    """A loop that checks the length of each record's list, and skips its items."""
    match loop.body:
        case [
            ir.Primitive("load_next", _, [item]) as read,
            ir.If(
                ir.Compare(ir.Relation.EQ, found, ir.Int() as length),
                skips,
                [*failure, ir.Break() | ir.Return() as end],
            ),
        ] if found is item:
            counts = [_skipped(stmt, context.writes(read) - {item}) for stmt in skips]
        case _:
            return None
    width = 1 + sum(counts)
    if jumps_out(failure, ir.Break) or jumps_out(failure, ir.Continue) or not all(counts) or width > MATRIX_WIDTH:
        return None
    failure += [end] if isinstance(end, ir.Return) else []
    if any(not {item, loop.counter}.isdisjoint(statement_reads(stmt)) for stmt in statements(failure)):
        return None
    fits, at = ir.Local("fits", ir.BOOL), loop.location
    test = ir.Primitive("load_heads_are", [ir.Int(height * width), ir.Int(width), length], [fits], location=at)
    return [test, ir.If(ir.Not(fits), failure, [], location=at)]


def _skipped(stmt: ir.Stmt, unread: set[Place]) -> int:
    """How many numbers of the save it passes over, if it does nothing else. Otherwise 0."""
    match stmt:
        case ir.Call(ir.Function(parameters=[count], body=[ir.Assign(target, value)]), [ir.Int() as given], []):
            value = substitute(value, {count: given})
        case ir.Assign(target, value):
            pass
        case _:
            return 0
    left = linear(value)
    return max(-left.constant, 0) if target in unread and left.terms == {target: 1} else 0


def _join_runs(block: ir.Block) -> None:
    """Read lists that follow one another as one, and cut that apart."""
    for inner in (inner for stmt in block for inner in blocks(stmt)):
        _join_runs(inner)
    first = 0
    while first < len(block):
        joined, size = ir.Local("lists", ir.INT), 0
        stores: ir.Block = []
        while True:
            match block[first + 2 * len(stores) :][:2]:
                case [ir.Primitive("load_list", [ir.Int(count)], [items]), ir.Store(Rows(), _, value) as store]:
                    part = Builtin("mid", (joined, ir.Int(size + 1), ir.Int(count)))
                    stores.append(replace(store, value=substitute(value, {items: part})))
                    size += count
                case _:
                    break
        if len(stores) >= _SHORTEST_RUN:
            read = ir.Primitive("load_list", [ir.Int(size)], [joined], location=block[first].location)
            block[first : first + 2 * len(stores)] = [read, *stores]
        first += 1


def _as_matrix(loop: ir.For, start: int, height: int) -> ir.Block | None:
    counter = loop.counter
    matrix = ir.Local("rows", ir.INT)
    values: dict[Place, ir.Expr] = {}
    stores: ir.Block = []
    width = 0
    last: tuple[ir.Local, int] | None = None  # the list just read, and its length
    for stmt in loop.body:
        match stmt:
            case ir.Primitive("load_next", _, [skipped]):
                values.pop(skipped, None)
                width, last = width + 1, None
            case ir.Primitive("load_list", [ir.Int(count)], [items]):
                width, last = width + count, (items, count)
            case ir.Assign(ir.Local() as target, value) if reads(value := substitute(value, values)) <= {counter}:
                values[target], last = value, None
            case ir.Store(Rows(first, ir.Int(count), kind), _, value) if last and reads(value) == {last[0]}:
                first = substitute(first, values)
                if count != last[1] or linear(first).terms != {counter: count}:
                    return None
                corners = map(ir.Int, (1, width - count + 1, height, width))
                part = Builtin("mat►list", (Builtin("subMat", (matrix, *corners)),))
                rows = Rows(ir.Int(linear(first).constant + count * start), ir.Int(count * height), kind)
                stores.append(replace(stmt, ref=rows, value=substitute(value, {last[0]: part})))
            case _:
                return None
    columns = {stmt.column for stmt in stores if isinstance(stmt, ir.Store)}
    if not stores or len(columns) < len(stores) or width > MATRIX_WIDTH:
        return None
    shape = [ir.Int(height * width), ir.Int(width)]
    return [ir.Primitive("load_matrix", [*shape], [matrix], location=loop.location), *stores]
