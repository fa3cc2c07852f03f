"""Programs with a heap: the collector, the ends of memory, large integers, floats, and what a program pays for."""

import math

import pytest

from tests.ti92kit.compiler.targets.basic import stress_heap
from tests.ti92kit.compiler.targets.basic.stress_heap import build, expected, run
from tests.ti92kit.compiler.targets.m68k.heap_rig import NULL, binary, do, function, node, program, repeat, show, text
from tests.ti92kit.compiler.targets.m68k.test_heap import garbage, variables
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import FloatOp, Real
from ti92kit.compiler.ir.intervals import exact_integers

TARGETS = pytest.mark.parametrize("target", ["ti92", "ti92plus"])
ODD_MODES = {"Exact/Approx": "APPROXIMATE", "Angle": "DEGREE", "Display Digits": "FIX 1", "Base": "HEX"}


@pytest.fixture(autouse=True)
def _exact():
    with exact_integers():
        yield


def agrees(body, target="ti92", **settings):
    made = program(body)
    wanted = expected(made)
    assert run(made, target, **settings) == wanted


def each(kind, values, use):
    """Run `use(value)` for each, in a loop that the optimiser cannot see through."""
    (items,), (turn,) = variables(ir.HEAP, 1), variables(ir.INT, 1)
    return [do(heap.NewVector, items, values), repeat(turn, len(values), *use(heap.Item(items, turn, kind)))]


def litter(count):
    """A ring of two records, which stays in use until the next is made. To be compared keeps each a record."""
    (turn,), (old, first, second) = variables(ir.INT, 1), variables(ir.HEAP, 3)
    ring = do(heap.NewRecord, first, [turn, NULL]), do(heap.NewRecord, second, [turn, first])
    is_last = ir.And(binary(turn, "==", count - 1), binary(old, "!=", second))
    report = do(ir.If, is_last, [show(heap.Field(heap.Field(old, 1, ir.HEAP), 0, ir.INT))], [])
    body = *ring, do(heap.SetField, first, 1, second), report, do(ir.Assign, old, first)
    return [do(ir.Assign, old, NULL), repeat(turn, count, *body)]


@pytest.mark.parametrize("seed", range(8))
def test_random_programs_agree_with_the_runner(seed):
    stress_heap.check(seed)


def test_cycles_are_collected_and_a_long_chain_is_kept():
    (turn, total), (head,) = variables(ir.INT, 2), variables(ir.HEAP, 1)
    add = do(ir.Assign, total, binary(total, "+", heap.Field(head, 0, ir.INT)))
    walk = do(ir.While, binary(head, "!=", NULL), [add, do(ir.Assign, head, heap.Field(head, 1, ir.HEAP))])
    grow = repeat(turn, 400, do(heap.NewRecord, head, [turn, head]))
    agrees([do(ir.Assign, head, NULL), grow, *litter(1500), do(ir.Assign, total, 0), walk, show(total)])


def test_long_lists_are_collected_before_they_fill_the_memory():
    (turn, step), (old, items) = variables(ir.INT, 2), variables(ir.HEAP, 2)
    fill = repeat(step, 60, do(heap.Append, items, "x" * 100))
    body = do(heap.NewVector, items, []), fill, show(heap.Length(old)), do(ir.Assign, old, items)
    agrees([do(heap.NewVector, old, []), repeat(turn, 70, *body)])


def test_each_open_call_keeps_its_objects():
    (level, below), (own,) = variables(ir.INT, 2), variables(ir.HEAP, 1)
    down = function("down", [level], [ir.INT], [])
    down.body += [
        do(ir.If, binary(level, "==", 0), [*litter(200), do(ir.Return, [0])], []),
        do(heap.NewVector, own, [level]),
        do(ir.Call, down, [binary(level, "-", 1)], [below]),
        do(ir.Return, [binary(binary(below, "*", 3), "+", heap.Item(own, node(0), ir.INT))]),
    ]
    agrees([do(ir.Call, down, [200], [result := ir.Local("result", ir.INT)]), show(result)])


def test_a_recursion_without_an_end_runs_out_of_stack():
    endless = function("endless", [], [], [])
    endless.body.append(do(ir.Call, endless, [], []))
    assert run(program([show(1), do(ir.Call, endless, [], [])])) == ("1 ", "stack 7")


def test_a_full_heap_is_reported_only_when_it_is_full():
    (head,), (turn,) = variables(ir.HEAP, 1), variables(ir.INT, 1)
    grow = do(heap.NewVector, head, [head, "x" * 500]), do(ir.If, binary(turn, "==", 110), [show(turn)], [])
    last = show(heap.Item(heap.Item(head, node(0), ir.HEAP), node(1), ir.TEXT))
    assert run(program([do(ir.Assign, head, NULL), repeat(turn, 9999, *grow), last])) == ("110 ", "memory 7")


def test_a_list_past_the_models_limit_is_out_of_memory():
    (items,), (turn,) = variables(ir.HEAP, 1), variables(ir.INT, 1)
    body = [do(heap.NewVector, items, []), repeat(turn, 1000, do(heap.Append, items, turn))]
    body.append(repeat(turn, 2, show(heap.Item(items, turn, ir.INT))))
    assert run(program(body)) == ("", "memory 7")


def test_objects_that_never_live_together_need_no_allocator():
    assert "new" not in build(program([garbage(1000)])).sizes
    assert "collect" not in build(program(litter(20))).sizes
    assert "collect" in build(program(litter(1000))).sizes


@TARGETS
@pytest.mark.parametrize("op", ["&", "|", "^", "//", "%"])
def test_operations_on_large_integers(op, target):
    numbers = [1, -1, 6, 2**31, 2**32 - 1, -(2**32), 2**70 + 9, -(3**50)]

    def with_all(left):
        return each(ir.INT, numbers, lambda right: [show(ir.Binary(ir.Op(op), left, right))])

    agrees(each(ir.INT, numbers, with_all), target)


@pytest.mark.parametrize("op", ["+", "*", "<<"])
def test_an_integer_past_the_calculators_stops_the_program(op):
    number, turn = variables(ir.INT, 2)
    grow = do(ir.Assign, number, ir.Binary(ir.Op(op), number, number))
    output, failure = run(program([do(ir.Assign, number, 3), repeat(turn, 3000, grow, show(binary(number, "%", 3)))]))
    assert (set(output.split()), failure) == ({"0"}, "memory 7")


def test_a_sum_of_modest_terms_is_not_checked():
    total, turn = variables(ir.INT, 2)
    add = do(ir.Assign, total, ir.Binary(ir.Op.ADD, total, ir.Binary(ir.Op.MUL, turn, turn)))
    made = program([do(ir.Assign, total, 0), do(ir.While, binary(total, "!=", 7), [repeat(turn, 9, add), show(total)])])
    assert "limit" not in build(made).sizes


def spelled(number, mode=0, count=0):
    results = [ir.Local("digits", ir.TEXT), ir.Local("point", ir.INT)]
    return [do(ir.Primitive, "float_digits", [number, mode, count], results), show(*results)]


@pytest.mark.parametrize(("mode", "count"), [(0, 0), (2, 3), (3, 2), (3, 0), (3, -2)])
def test_digits_are_cpythons_in_any_mode(mode, count):
    numbers = [0.5, 1.5, 2.5, 2.675, 1.005, 0.125, 0.375, 8.345, 250.0, 999.9999, 9.9999999999999, 1e-7, 1e22, 3e-300]
    agrees(each(ir.FLOAT, numbers, lambda number: spelled(number, mode, count)), "ti92plus", modes=ODD_MODES)


@pytest.mark.parametrize("op", [op for op in FloatOp if op.name not in ("FROM_INT", "TO_INT", "COPYSIGN")])
def test_each_float_operation(op):
    is_paired = op.value in ("add", "sub", "mul", "div", "fmod", "pow", "atan2", "hypot")

    def use(number):
        result = Real(op, (number, node(0.7))[: 1 + is_paired])
        return spelled(Real(FloatOp.ADD, (result, node(5.0))), 2, 10)

    agrees(each(ir.FLOAT, [0.25, 0.9], use), "ti92plus", modes=ODD_MODES)


def test_floats_and_integers_stay_what_they_are():
    def use(number):
        whole = Real(FloatOp.TO_INT, (Real(FloatOp.MUL, (number, node(3.0))),))
        third = Real(FloatOp.DIV, (Real(FloatOp.FROM_INT, (whole,)), Real(FloatOp.FROM_INT, (node(7),))))
        power = Real(FloatOp.TO_INT, (Real(FloatOp.LOG2, (Real(FloatOp.ABS, (number,)),)),))
        is_finite = ir.Select(binary(number, "<", math.inf), node(1), node(0))
        return [show(whole, power, is_finite), *spelled(Real(FloatOp.ABS, (third,)), 2, 9)]

    agrees(each(ir.FLOAT, [8.0, -2.5, 2.0**29, 1e13], use))


def test_a_float_from_its_digits():
    (number,) = variables(ir.FLOAT, 1)

    def use(point):
        return [do(ir.Primitive, "float_from_digits", [text("decimal", 125), point], [number]), *spelled(number)]

    agrees(each(ir.INT, [0, 2, -5, 300], use), "ti92plus", modes=ODD_MODES)
