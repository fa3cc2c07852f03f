"""The library reads a list unchecked, at positions that it has worked out. A method of the program's that it calls
meanwhile, such as `__eq__`, could shorten that list. Here such lists are found, so that their uses can be checked.
"""

from typing import TypeGuard

from ti92kit.compiler.graphs import strong_components
from ti92kit.compiler.types import tree
from ti92kit.compiler.types.model import Heap
from ti92kit.compiler.types.objects import heap_of
from ti92kit.compiler.types.program import TypedProgram


def shortened_by_callbacks(typed: TypedProgram) -> set[Heap]:
    shortened: dict[tree.Instance, set[Heap]] = {}  # by it, or by anything that it calls
    by_callbacks: dict[tree.Instance, set[Heap]] = {}  # the same, but only beneath the program's own code
    found: set[Heap] = set()
    for group in strong_components(typed.instances, lambda instance: list(instance.callees)):
        statements = [stmt for instance in group for stmt in tree.statements(instance.body)]
        callees = [callee for instance in group for callee in instance.callees if callee in shortened]
        lost = {heap_of(stmt.args[0]) for stmt in statements if may_shorten(stmt)}
        lost = lost.union(*(shortened[callee] for callee in callees))
        is_library = all(instance.definition.is_library for instance in group)
        beneath = set[Heap]().union(*(by_callbacks[callee] for callee in callees)) if is_library else lost
        shortened |= dict.fromkeys(group, lost)
        by_callbacks |= dict.fromkeys(group, beneath)
        for instance in group:
            if beneath and instance.definition.is_library:
                found |= beneath.intersection(tree.heap_atoms(instance.body))
    return found


def may_shorten(stmt: tree.Stmt) -> TypeGuard[tree.Effect]:
    if not isinstance(stmt, tree.Effect) or stmt.name not in ("splice", "delete"):
        return False
    return not (isinstance(count := stmt.args[2], tree.Constant) and count.value == 0)
