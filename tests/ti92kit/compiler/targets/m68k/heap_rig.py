"""Write IR with a heap by hand, and run it natively and in `ir_runner`."""

from tests.ti92kit.compiler.ir_runner import Aborted, run_ir
from ti92.errors import Location
from ti92emu import Calculator, ProgramError
from ti92kit.compiler.ir import floats, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import reachable
from ti92kit.compiler.ir.validate import validate
from ti92kit.compiler.product import Options, Target
from ti92kit.compiler.targets.m68k import compile_native, compile_program, runtime

HERE = Location("heap.py", 1)
NULL = heap.Null()


def node(value):
    if isinstance(value, list):
        return [item if isinstance(item, ir.Stmt) else node(item) for item in value]
    kinds = {bool: ir.Bool, int: ir.Int, float: floats.Float, str: lambda text: ir.Str(text.encode("latin-1"))}
    return kinds[type(value)](value) if type(value) in kinds else value


def do(kind, *parts):
    """A statement, with Python's constants for the IR's."""
    plain = {ir.Primitive: 0, heap.SetField: 1, heap.NewVector: 2}.get(kind)
    return kind(*(part if place == plain else node(part) for place, part in enumerate(parts)), location=HERE)


def show(*values):
    return do(ir.Primitive, "print", [part for value in values for part in (value, " ")], [])


def repeat(counter, count, *body):
    return do(ir.For, counter, 0, count, 1, list(body))


def binary(left, op, right):
    if op in {relation.value for relation in ir.Relation}:
        return ir.Compare(ir.Relation(op), node(left), node(right))
    return ir.Binary(ir.Op(op), node(left), node(right), op in "+-*")


def text(op, *args):
    return ir.Text(ir.TextOp(op), tuple(map(node, args)))


def function(name, parameters, results, body):
    return ir.Function(name, parameters, results, body, HERE)


def program(body, variables=()):
    """The reports of a failure make a string, as real ones do."""
    line = ir.Global("line", ir.INT, 0)
    handlers = [
        function(name, [], [], [do(ir.Primitive, "abort", [text("concat", f"{name} ", text("decimal", line))], [])])
        for name in ("memory", "stack")
    ]
    main = function("main", [], [], [do(ir.Assign, line, 7), *body])
    made = ir.Program("heaps", main, reachable([*handlers, main]), [line, *variables], [], [], True, ir.Heap(*handlers))
    validate(made)
    return made


def expected(made):
    try:
        return run_ir(made, max_steps=20_000_000), None
    except Aborted as failure:
        return failure.output, str(failure)


def build(made, optimised=False, record_output=False):
    options = Options(Target.NATIVE, record_output=record_output)
    if optimised:
        return compile_program(made, options)
    return runtime.package(compile_native(made, runtime.prepare(made, options)), made, options)


def outcome(calc, built):
    try:
        return calc.run(built), None
    except ProgramError as failure:
        return calc.output, str(failure)


def run(made, optimised=False):
    """What it prints, and the message that it fails with. `builtin` checks that it gives all memory back."""
    with Calculator("native", timeout=120) as calc:
        return outcome(calc, build(made, optimised))
