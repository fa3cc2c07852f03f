"""Make, lengthen and splice objects by calling routines, which also count the memory taken.

pair = record(a, b)           =>      pair = new({a,b})
append(pairs, pair)                   append(pairs,pair)
"""

from functools import cached_property

from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.regions import ITEMS, LENGTHS
from ti92kit.compiler.ir.walk import edit_blocks
from ti92kit.compiler.targets.basic.heap.placement import spliced
from ti92kit.compiler.targets.basic.library import Library
from ti92kit.compiler.targets.basic.nodes import Address, Builtin, Contents, ListType, NewList, Refill, Replace, display
from ti92kit.compiler.targets.basic.runtime import routines
from ti92kit.compiler.targets.basic.templates import SupportVariables

_MOST_UNCOLLECTED = 64  # objects in a whole run
_FIRST_ALLOWANCE = 1000  # bytes, before the collector has seen how much memory is free


class Allocator:
    def __init__(self, context: Context, library: Library, support: SupportVariables, most_objects: float) -> None:
        self.context = context
        self.library = library
        self.support = support
        self.collects = most_objects > _MOST_UNCOLLECTED
        self.collection: ir.Call | None = None  # whose argument is to be the text of the roots

    def run(self) -> ir.Call | None:
        """Returns the call of the collector, if there is one."""
        if self.collects:
            self.support["debt"].initial = -_FIRST_ALLOWANCE
        for function in self.context.program.functions:
            if edit_blocks(function.body, self.statement):
                self.context.untidy.add(function)
        return self.collection

    def statement(self, stmt: ir.Stmt) -> ir.Block | None:
        at = stmt.location
        match stmt:
            case heap.NewRecord(target, values) | heap.NewVector(target, values):
                return self.statement(NewList(target, display(values), location=at))
            case NewList(target, items):
                made = ir.Local(target.name, ir.HEAP)
                return [ir.Call(self.new, [items], [made], location=at), ir.Assign(target, made, location=at)]
            case heap.Append(Address() as vector, value):
                if self.library.is_plus:
                    return None
                longer = Builtin("augment", (Contents(vector), display([value])), ListType())
                return [Refill(vector, longer, (LENGTHS,), location=at)]
            case heap.Append(ir.Local() | ir.Global()) if self.library.is_plus and not self.collects:
                return None
            case heap.Append(vector, value):
                return [ir.Call(self.append, [vector, value], [], location=at)]
            case Replace(vector, start, count, items):
                rest = spliced(Contents(vector), start, count, items)
                if items == display([]) and not (isinstance(rest, Builtin) and rest.name == "augment"):
                    return [Refill(vector, rest, (ITEMS, LENGTHS), location=at)]
                return [ir.Call(self.splice, [vector, start, count, items], [], location=at)]
        return None

    @cached_property
    def new(self) -> ir.Function:
        library, at = self.library, self.library.location
        items, name = ir.Local("items", ListType()), ir.Local("name", ir.HEAP)
        self.support["top"].initial = routines.FIRST_NUMBER
        if not self.collects:
            return library.function("new", [items], [library.run(routines.ALLOCATE, [items], name)], name)
        self.support["next"].initial = routines.FIRST_NUMBER
        text = ir.Local("text", ir.TEXT)
        collect = library.function("collect", [text], [library.run(routines.COLLECT, [text])])
        self.collection = ir.Call(collect, [Builtin("string", (items,), ir.TEXT)], [], location=at)
        is_due = build.compare(ir.Relation.GT, self.support["debt"], build.ZERO)
        body: ir.Block = [
            library.run(routines.CHARGE, [items]),
            ir.If(is_due, [self.collection], [], location=at),
            library.run(routines.REUSE, [items], name),
        ]
        return library.function("new", [items], body, name)

    @cached_property
    def append(self) -> ir.Function:
        name, item, at = ir.Local("name", ir.HEAP), ir.Local("item", ir.INT), self.library.location
        longer = Builtin("augment", (Contents(name), display([item])), ListType())
        is_plus = self.library.is_plus  # the TI-92's stores do not lengthen a list
        body: ir.Block = [
            heap.Append(name, item, location=at) if is_plus else Refill(name, longer, (LENGTHS,), location=at)
        ]
        body += [self.library.run(routines.CHARGE_ITEM, [item])] * self.collects
        return self.library.function("append", [name, item], body)

    @cached_property
    def splice(self) -> ir.Function:
        name, items = ir.Local("name", ir.HEAP), ir.Local("items", ListType())
        start, count = ir.Local("start", ir.INT), ir.Local("count", ir.INT)
        joined = spliced(Contents(name), start, count, items)
        body: ir.Block = [Refill(name, joined, (ITEMS, LENGTHS), location=self.library.location)]
        body += [self.library.run(routines.CHARGE_SLOTS, [items])] * self.collects
        return self.library.function("splice", [name, start, count, items], body)
