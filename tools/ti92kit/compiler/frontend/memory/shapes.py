"""Describe where a `@native` function's arguments and results lie in the tables."""

from collections.abc import Iterator
from types import NoneType

from ti92.picture import Picture
from ti92kit.compiler.frontend import kinds
from ti92kit.compiler.frontend.declarations import Instance
from ti92kit.compiler.frontend.memory.graph import NULL
from ti92kit.compiler.frontend.memory.layout import Form
from ti92kit.compiler.frontend.memory.lowering import Lowering
from ti92kit.compiler.frontend.memory.outline import is_object
from ti92kit.compiler.frontend.objects import Slot, item_slots
from ti92kit.compiler.frontend.statics import Statics
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.shapes import ListShape, RecordShape, ScalarShape, Shape, Signature, TupleShape


def describe(instance: Instance, lowering: Lowering, statics: Statics) -> Signature:
    function, analysis, layout = instance.function, lowering.analysis, lowering.layout
    assumed = lowering.extents.assumed
    shapes = _Shapes(statics, assumed)
    shapes.ranges |= {index: assumed[each] for index, each in enumerate(function.parameters) if each in assumed}
    forms = (lowering.form(parameter) for parameter in function.parameters if is_object(parameter))
    parameters = {name: shapes.of(kind, forms) for name, kind in instance.parameters.items()}
    results = [index for index, kind in enumerate(function.results) if kind is kinds.OBJECT]
    call = analysis.outline.callers[function][:1]
    return Signature(
        parameters,
        shapes.of(instance.result, (lowering.result_form(function, index) for index in results)),
        {
            index: [row for node in analysis.anywhere[parameter] - {NULL} for row in layout.instances.get(node, ())]
            for index, parameter in enumerate(function.parameters)
            if is_object(parameter)
        },
        [
            layout.rows[analysis.graph.sites[analysis.decisions.destinations[call[0], index]]]
            for index in results
            if (function, index) in lowering.destinations
        ],
        shapes.ranges,
    )


class _Shapes:
    def __init__(self, statics: Statics, assumed: dict[ir.Expr | Slot, ir.IntType]) -> None:
        self._statics = statics
        self._assumed = assumed
        self.ranges: dict[int | ir.Column, ir.IntType] = {}
        self._objects: dict[Form, Shape] = {}

    def of(self, kind: kinds.Kind, forms: Iterator[Form]) -> Shape:
        """`forms` gives the form of each object among the kind's leaves."""
        match kind:
            case kinds.TupleKind(items, named):
                return TupleShape([self.of(item, forms) for item in items], named or tuple)
            case kinds.ListKind() | kinds.RecordKind():
                form = next(forms)
                return self._objects.get(form) or self._object(kind, form)
            case kinds.IntKind(_, enum):
                return ScalarShape(enum or int)
            case kinds.StrKind():
                return ScalarShape(str)
            case kinds.BOOL | kinds.PICTURE:
                return ScalarShape(bool if kind == kinds.BOOL else Picture)
        return TupleShape([], NoneType)

    def _held(self, kind: kinds.Kind, form: Form, slots: list[Slot]) -> Shape:
        return self.of(kind, (form.child(slot) for slot in slots if slot.holds_object))

    def _object(self, kind: kinds.ObjectKind, form: Form) -> Shape:
        if isinstance(kind, kinds.RecordKind):
            record = self._objects[form] = RecordShape(kind.cls, form.table)
            for name, slots in self._statics.used_fields.get(kind.cls, {}).items() if form.nodes else ():
                shape = self._held(self._statics.field_kind(kind.cls, name), form, slots)
                record.fields[name] = shape, [form.column(slot) for slot in slots]
                self.ranges |= {form.column(slot): self._assumed[slot] for slot in slots if slot in self._assumed}
            return record
        items = self._objects[form] = ListShape(
            tuple if kind.frozen else list,
            form.table,
            None if form.has_header else form.extent.length.high,
            {name: form.header(name) for name in ("length", "capacity", "items") if form.has_header},
            form.stride,
            [] if form.in_place else [form.column(slot) for slot in item_slots(kind)],
        )
        items.item = self._held(kind.item, form, item_slots(kind))
        return items
