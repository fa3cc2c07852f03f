"""Join the halves of a program with a heap. `crossing/` wrote the code that moves its data, so only calls are left."""

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import effects
from ti92kit.compiler.ir.walk import edit_blocks
from ti92kit.compiler.targets.hybrid.crossing import Plan
from ti92kit.compiler.targets.hybrid.native_side import guard_routine


def plan_routines(program: ir.Program, plan: Plan) -> dict[str, ir.Program]:
    """Add a crossing for each of the program's routines, and return them by their variables' names."""
    calling: list[ir.Function] = []
    found: dict[str, ir.Program] = {}
    for routine in program.routines:
        calling.append(ir.Function(routine.name, [], [], [], program.main.location))
        crossing = plan.add_wired(calling[-1], effects(routine.roots)[routine.main].primitives)
        guard_routine(routine, crossing, plan)
        found[crossing.variable] = routine

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        match stmt:
            case ir.Primitive("call_routine", [ir.Int(number)]):
                rewind = ir.Primitive("begin_receiving", [], [], location=stmt.location)
                return [ir.Call(calling[number], [], [], location=stmt.location), rewind]
        return None

    for function in program.functions:
        edit_blocks(function.body, edit)
    return found
