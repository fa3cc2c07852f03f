"""Control flow, calls and exceptions.

An exception that some `try` may be waiting for is put in global variables, and each caller tests for it:

    try:                        x = parse(s)
        x = parse(s)            if error_tag == 0:
        print(x)                    print(x)
    except ValueError:          if error_tag != 0:
        x = 0                       error_tag = 0; x = 0
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from ti92.errors import Location
from ti92kit.compiler.ir import build, heap, walk
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.copying import copy_function
from ti92kit.compiler.irbuild.callbacks import may_shorten
from ti92kit.compiler.irbuild.effects import Effects
from ti92kit.compiler.irbuild.handlers import Classes, classes_of
from ti92kit.compiler.irbuild.layout import OBJECT, PAYLOADS, TAG, Held, blank, ir_type, values_for
from ti92kit.compiler.irbuild.unit import Unit
from ti92kit.compiler.irbuild.values import CONSTANTS, Frame
from ti92kit.compiler.lower import generators, variables
from ti92kit.compiler.lower.fusion import Generator
from ti92kit.compiler.lower.jumps import Leave, falls_through, resolve_leaves
from ti92kit.compiler.types import core, tree
from ti92kit.compiler.types.model import Type, canonical
from ti92kit.compiler.types.objects import heap_of
from ti92kit.compiler.types.tree import Instance

_ALWAYS_INLINED: Final = 3  # the weight of a library function that is written out at every call
_INLINED_IN_LOOPS: Final = 12
_NEVER_INLINED: Final = 1000
_SHORTENED: Final = b": NotImplementedError: the calculator cannot go on with a container that has lost items"
_FAILED_ITERATOR: Final = b": NotImplementedError: the calculator cannot go on with an iterator that has failed"


@dataclass
class _Inlined:
    instance: Instance
    label: core.Label
    result: core.Variable
    outer: Frame
    lines: set[int | None]  # the known line at each of its returns


def function_for(unit: Unit, instance: Instance, escaping: Classes) -> ir.Function:
    """For a generator, the function that resumes it."""

    def declare() -> ir.Function:
        at, name = instance.definition.at, _name_of(instance)
        if instance.generator:
            return ir.Function(name, [ir.Local("generator", ir.HEAP)], [ir.BOOL], [], at)
        keys = unit.layouts.keys(canonical(instance.result.type))
        stops = not instance.result.type and not escaping and instance.definition.is_library
        made = ir.Function(name, _parameters(unit, instance), [ir_type(key) for key in keys], [], at)
        made.never_returns, made.is_seldom = stops, instance.definition.is_seldom and unit.is_native
        return made

    return unit.function((instance, escaping), declare, lambda made: Builder(unit, instance, escaping, made).define())


def _starter(unit: Unit, instance: Instance) -> ir.Function:
    """The function that makes a generator. It gets its body when the one that resumes it does."""
    function_for(unit, instance, unit.escaping(instance, Classes()))
    at = instance.definition.at
    return unit.function(
        instance,
        lambda: ir.Function(f"start_{_name_of(instance)}", _parameters(unit, instance), [ir.HEAP], [], at),
        lambda _: None,
    )


def _name_of(instance: Instance) -> str:
    return instance.definition.name.replace("<locals>.", "").strip("<>") or "main"


def _parameters(unit: Unit, instance: Instance) -> list[ir.Local]:
    return [
        ir.Local(variable.name.strip("."), ir_type(key))
        for variable, cell in zip(instance.variables, instance.parameters, strict=True)
        for key in unit.layouts.keys(canonical(cell.type))
    ]


class Builder(Effects):
    def __init__(self, unit: Unit, instance: Instance, escaping: Classes, function: ir.Function) -> None:
        super().__init__(
            unit,
            Frame.of(instance, unit.mixed_variables(instance)),
            instance.definition.at,
            instance.definition.is_library,
        )
        self._instance = instance
        self._escaping = escaping
        self._function = function
        self._inlined: list[_Inlined] = []
        self._tries: list[tuple[Classes, core.Label]] = []
        self._kept_lines: list[ir.Local] = []  # of the library's open `try`s
        self._loops: list[core.Label] = []

    def define(self) -> None:
        instance, function = self._instance, self._function
        start = _starter(self.unit, instance) if instance.generator else function
        parameters = iter(start.parameters)
        for variable, cell in zip(instance.variables, instance.parameters, strict=True):
            kind = canonical(cell.type)
            self.frame.locals |= {(variable, key): next(parameters) for key in self.layouts.keys(kind)}
            self.write(variable, self.layouts.expand(kind, partial(self.frame.local, variable)), kind)
        self._block(instance.body)
        if falls_through(self.body):
            self._leave_function()
        function.body = self.body
        variables.drop_unread(function)
        if instance.generator:
            kinds = [ir_type(key) for key in self.layouts.keys(canonical(instance.result.type))]
            slots, spoiling = heap.float_slots(self.unit.is_native), self._spoiling()
            if not spoiling and sum(map(generators.is_yield, walk.statements(function.body))) == 1:
                source = copy_function(replace(function, parameters=start.parameters, results=kinds))
                variables.initialise(source, blank)
                self.unit.generators[start] = Generator(source, function, generators.slots_for(kinds, slots))
            generators.lower_generator(function, start, kinds, slots, blank, spoiling)
        variables.initialise(function, blank)

    def _spoiling(self) -> generators.Spoiling | None:
        """The library's generators stand for iterators, which in CPython go on after an exception."""
        may_fail = self.is_library and bool(self._escaping)
        if not may_fail and self._instance not in self.unit.typed.recursive:
            return None
        reason = _FAILED_ITERATOR if may_fail else b": ValueError: generator already executing"
        message = build.concatenate(self.unit.places.text(), ir.Str(reason))
        stop = [ir.Primitive("abort", [message], [], location=self.at), ir.Return([build.FALSE], location=self.at)]
        return generators.Spoiling(self._is_raising() if may_fail else build.FALSE, stop)

    def _block(self, body: tree.Body) -> None:
        for stmt in body:
            if not self._inlined:
                self.at = stmt.at
            if self.unit.guarded:
                self._guard(stmt)
            self._statement(stmt)

    def _guard(self, stmt: tree.Stmt) -> None:
        """Stop before a use past the end of a list. See `callbacks.py`."""
        match stmt:
            case tree.Load(_, tree.Item(vector, position)) | tree.Store(tree.Item(vector, position)):
                end = build.add(self.single(position), build.ONE)
            case tree.Effect(_, [vector, start, count, *_]) if may_shorten(stmt):
                end = build.add(self.single(start), self.single(count))
            case _:
                return
        if heap_of(vector) in self.unit.guarded:
            slots = build.multiply(end, ir.Int(self.layouts.item_width(heap_of(vector))))
            with self.inside() as stopping:
                self.mark_line()
                self.emit(ir.Primitive, "abort", [build.concatenate(self.unit.places.text(), ir.Str(_SHORTENED))], [])
                self._stop()
            self.known_line = None
            self.emit(ir.If, build.compare(ir.Relation.GT, slots, heap.Length(self.single(vector))), stopping, [])

    def _statement(self, stmt: tree.Stmt) -> None:
        match stmt:
            case tree.Assign(variable, value):
                self.write(variable, self.value(value), value.type)
            case tree.Load(result, place):
                self._set(result, self.load(place, result.type))
            case tree.Store(place, value):
                self.store(place, value)
            case tree.New(result, items, fields):
                atom, target = heap_of(result), self.frame.local(result.variable, OBJECT)
                if atom.is_vector:
                    self.new_vector(atom, [self.value(item, self.layouts.item_type(atom)) for item in items], target)
                else:
                    self.new_record(atom, fields, target)
            case tree.Effect():
                self.effect(stmt)
            case tree.Call():
                self._call(stmt)
            case tree.Resume(result, instance, generator):
                self._invoke(instance, [self.single(generator)], [self.frame.local(result.variable, PAYLOADS[bool])])
            case tree.If():
                self._if(stmt)
            case tree.Loop():
                self._loop(stmt)
            case tree.Block(label, body):
                with self.inside() as inner:
                    self._block(body)
                self.body += resolve_leaves(inner, label)
            case tree.Jump(label, repeats):
                if self._loops and label is self._loops[-1]:
                    self.emit(ir.Continue if repeats else ir.Break)
                else:
                    self.emit(Leave, label)
            case tree.Return(value):
                self._return(value)
            case tree.Yield(value):
                kind = canonical(self._instance.result.type)
                self.emit(
                    ir.Primitive, generators.YIELD, values_for(self.value(value, kind), self.layouts.keys(kind)), []
                )
                self.known_line = None
                for kept in self._kept_lines:
                    self.emit(ir.Assign, kept, self.unit.line)
            case tree.Raise():
                self._raise(stmt)
            case tree.Try():
                self._try(stmt)
            case tree.Unreachable():
                self._stop()

    def _set(self, result: tree.Read, held: Held) -> None:
        """A result is read only as its own type, so no more than that is kept."""
        self.write(result.variable, {key: held[key] for key in self.layouts.keys(result.type) if key in held})

    def _if(self, stmt: tree.If) -> None:
        condition = self.single(stmt.condition)
        if isinstance(condition, ir.Bool):
            self._block(stmt.then if condition.value else stmt.otherwise)
            return
        at, start, sides, lines = self.at, self.known_line, [], set()
        for body in (stmt.then, stmt.otherwise):
            self.known_line = start
            with self.inside() as side:
                self._block(body)
                lines |= {self.known_line} if falls_through(side) else set()
            sides.append(side)
        self.at, self.known_line = at, lines.pop() if len(lines) == 1 else None
        self.emit(ir.If, condition, *sides)

    def _loop(self, loop: tree.Loop) -> None:
        span, at = [self.single(part) for part in loop.span], self.at
        self._loops.append(loop.label)
        self.known_line = None
        with self.inside() as body:
            self._block(loop.body)
        self._loops.pop()
        self.at, self.known_line = at, None
        if loop.counter and span:
            self.emit(ir.For, self.frame.local(loop.counter, PAYLOADS[int]), *span, body)
        else:
            self.emit(ir.While, build.TRUE, body)

    def _return(self, value: tree.Value) -> None:
        if self._inlined:
            inlined = self._inlined[-1]
            kind = canonical(inlined.instance.result.type)
            held, keys = self.value(value, kind), self.layouts.keys(kind)
            self.move([(inlined.outer.local(inlined.result, key), held[key]) for key in keys if key in held])
            inlined.lines.add(self.known_line)
            self.emit(Leave, inlined.label)
        elif self._instance.generator:
            self._leave_function()
        else:
            kind = canonical(self._instance.result.type)
            self.emit(ir.Return, values_for(self.value(value, kind), self.layouts.keys(kind)))

    def _leave_function(self) -> None:
        self.emit(ir.Return, [blank(kind) for kind in self._function.results])

    def _stop(self) -> None:
        """Control cannot get here."""
        if falls_through(self.body):
            self._leave_function()

    def _awaited(self) -> Classes:
        return self._escaping.union(*(classes for classes, _ in self._tries))

    def _call(self, call: tree.Call) -> None:
        callee, layouts = call.instance, self.layouts
        kinds = [canonical(cell.type) for cell in callee.parameters]
        given = [self.value(arg, kind) for arg, kind in zip(call.args, kinds, strict=True)]
        # In TI-BASIC a call with its line and result takes about the room of a checked subscript, and far more time.
        is_busy = not self.is_library and (self._instance in self.unit.busy or not self.unit.is_native)
        most = _INLINED_IN_LOOPS if self._loops or is_busy else _ALWAYS_INLINED
        if _weight(self.unit, callee) <= most:
            self._inline(call, given, kinds)
            return
        args = [expr for held, kind in zip(given, kinds, strict=True) for expr in values_for(held, layouts.keys(kind))]
        results = [self.frame.local(call.result.variable, key) for key in layouts.keys(canonical(call.result.type))]
        if callee.generator:
            self.mark_line()
            self.emit(ir.Call, _starter(self.unit, callee), args, results)
        else:
            self._invoke(callee, args, results)

    def _inline(self, call: tree.Call, given: list[Held], kinds: list[Type]) -> None:
        inlined = _Inlined(call.instance, core.Label(), call.result.variable, self.frame, set())
        self.frame = Frame.of(call.instance, self.unit.mixed_variables(call.instance))
        self._inlined.append(inlined)
        with self.inside() as body:
            for variable, held, kind in zip(call.instance.variables, given, kinds, strict=True):
                self.write(
                    variable,
                    {key: held.get(key) or blank(ir_type(key)) for key in (*self.layouts.keys(kind), *held)},
                    kind,
                    may_alias=True,
                )
            self._block(call.instance.body)
        self._inlined.pop()
        self.frame, self.known_line = inlined.outer, inlined.lines.pop() if len(inlined.lines) == 1 else None
        self.body += resolve_leaves(body, inlined.label)

    def _invoke(self, callee: Instance, args: list[ir.Expr], results: list[ir.Local]) -> None:
        unit = self.unit
        escaping = unit.escaping(callee, self._awaited())
        function = function_for(unit, callee, escaping)
        if function.never_returns and {callee.definition, self._innermost.definition} & unit.checks:
            self._assume_unreached()
            return
        if function.never_returns:
            self._fail_through(function, args)
            return
        saved = None
        if callee.definition.is_library or callee in unit.typed.recursive:
            self.mark_line()
        if self.is_library and not callee.definition.is_library:  # so that the library's own failures keep their place
            saved = self.named(unit.line, ir.INT)
        self.emit(ir.Call, function, args, results)
        if escaping:
            with self.inside() as passing_on:
                self._pass_on(escaping)
            self.emit(ir.If, self._is_raising(), passing_on, [])
        if saved:
            self.emit(ir.Assign, unit.line, saved)
        elif not callee.definition.is_library:
            self.known_line = None

    @property
    def _innermost(self) -> Instance:
        return self._inlined[-1].instance if self._inlined else self._instance

    def _assume_unreached(self) -> None:
        self.emit(ir.Primitive, "abort", [build.UNCHECKED], [])

    def _fail_through(self, function: ir.Function, args: list[ir.Expr]) -> None:
        """Call a function that ends the program. Places that do it alike share the code, and pass just their line."""
        if (not args and self.is_library) or not all(isinstance(arg, CONSTANTS) for arg in args):
            self.mark_line()
            self.emit(ir.Call, function, args, [])
        else:
            line = [] if self.is_library else [ir.Local("line", ir.INT)]
            stub = self.unit.function(
                (function, *args, len(line)), lambda: _stub(function, args, line, self.unit.line), lambda _: None
            )
            self.emit(ir.Call, stub, [ir.Int(self.unit.places.number(self.at))] if line else [], [])
        self._stop()

    def _is_raising(self) -> ir.Expr:
        return build.compare(ir.Relation.NE, self.unit.storage(None, TAG), build.ZERO)

    def _in_flight(self, kind: Type) -> Held:
        return self.layouts.expand(kind, lambda key: self.unit.storage(None, key))

    def _pass_on(self, classes: Classes) -> None:
        """Send the exception in flight, which is of one of these classes, to whatever takes it."""
        ways: dict[core.Label | bool, Type] = {}
        for atom in (atom for atom in self.unit.thrown if atom.cls in classes):
            label = next((label for taken, label in reversed(self._tries) if atom.cls in taken), None)
            way = label or atom.cls in self._escaping
            ways[way] = (*ways.get(way, ()), atom)
        ordered = sorted(ways.items(), key=lambda pair: len(pair[1]))
        for way, atoms in ordered:
            with self.inside() as body:
                if way is False:
                    self.emit(ir.Call, self._report_in_flight(atoms), [], [])
                    self._stop()
                elif way is True:
                    self._leave_function()
                else:
                    self.emit(Leave, way)
            if way is ordered[-1][0]:
                self.body += body
            else:
                self.emit(ir.If, self.layouts.is_one_of({TAG: self.unit.storage(None, TAG)}, atoms), body, [])
        self._stop()

    def _report_in_flight(self, atoms: Type) -> ir.Function:
        unit, at = self.unit, self.at

        def define(function: ir.Function) -> None:
            for atom in atoms:
                args = values_for(self._in_flight((atom,)), self.layouts.keys((atom,)))
                report = ir.Call(function_for(unit, unit.reports[atom.kind], Classes()), args, [], location=at)
                is_this = self.layouts.is_one_of({TAG: unit.storage(None, TAG)}, (atom,))
                settle = ir.Assign(unit.storage(None, TAG), build.ZERO, location=at)  # `__str__` may have a `try`
                steps: ir.Block = [settle, report]
                function.body += steps if atom is atoms[-1] else [ir.If(is_this, steps, [], location=at)]

        return unit.function(atoms, lambda: ir.Function("report", [], [], [], at, never_returns=True), define)

    def _raise(self, stmt: tree.Raise) -> None:
        (atom,) = stmt.value.type
        held = self.value(stmt.value)
        outer, self.is_library = self.is_library, self.is_library or stmt.line is not None
        if stmt.line:
            self.emit(ir.Assign, self.unit.line, self.single(stmt.line))
            self.known_line = None
        keys = self.layouts.keys((atom,))
        if atom.cls in self._awaited():
            self.mark_line()
            self.move([(self.unit.storage(None, key), held[key]) for key in (TAG, *keys)])
            self._pass_on(Classes([atom.cls]))
        elif atom.cls is IndexError and not self.unit.checked and self._innermost.definition.is_library:
            self._assume_unreached()
        else:
            self._fail_through(function_for(self.unit, stmt.report, Classes()), values_for(held, keys))
        self.is_library = outer

    def _try(self, stmt: tree.Try) -> None:
        label, at = core.Label(), self.at
        # The library's own failures keep their place, also after it has caught what the program's code raised.
        outer, saved = self._kept_lines, ir.Local("line", ir.INT) if self.is_library else None
        if saved:
            self.emit(ir.Assign, saved, self.unit.line)
            self._kept_lines = [*outer, saved]
        self._tries.append((classes_of(stmt), label))
        with self.inside() as protected:
            self._block(stmt.body)
        self._tries.pop()
        self._kept_lines = outer
        always_raises = not falls_through(protected)
        self.body += resolve_leaves(protected, label)
        self.at, self.known_line = at, None
        with self.inside() as handler:
            self.frame.times_assigned.update({stmt.exception.variable: 2, stmt.line: 2})
            self.write(stmt.exception.variable, self._in_flight(stmt.exception.type))
            self.write(stmt.line, {PAYLOADS[int]: self.unit.line})
            self.emit(ir.Assign, self.unit.storage(None, TAG), build.ZERO)
            if saved:
                self.emit(ir.Assign, self.unit.line, saved)
            self._block(stmt.handler)
        if always_raises:
            self.body += handler
        else:
            self.emit(ir.If, self._is_raising(), handler, [])


def _stub(function: ir.Function, args: list[ir.Expr], line: list[ir.Local], current: ir.Global) -> ir.Function:
    at: Location = function.location
    body: ir.Block = [ir.Assign(current, given, location=at) for given in line]
    body.append(ir.Call(function, args, [], location=at))
    return ir.Function("fail", line, [], body, at, never_returns=True)


def _weight(unit: Unit, instance: Instance) -> int:
    """Roughly, the operations in a library function, with those that it would write out in turn."""
    if instance not in unit.weights:
        unit.weights[instance] = _NEVER_INLINED
        if (
            instance.definition.is_library
            and instance.result.type
            and not instance.generator
            and instance not in unit.typed.recursive
        ):
            unit.weights[instance] = sum(_statement_weight(unit, stmt) for stmt in tree.statements(instance.body))
    return unit.weights[instance]


def _statement_weight(unit: Unit, stmt: tree.Stmt) -> int:
    match stmt:
        case tree.Loop() | tree.Try() | tree.Block():
            return _NEVER_INLINED
        case tree.Call(_, callee):
            weight = _weight(unit, callee)
            if weight <= _INLINED_IN_LOOPS:
                return weight
            # Where a call remains anyway, TI-BASIC's inliner, which counts bytes, decides.
            return 1 if not callee.result.type else 2 if unit.is_native else _INLINED_IN_LOOPS + 1
        case tree.Assign(_, value) | tree.Return(value):
            return isinstance(value, tree.Operation)
        case tree.Unreachable():
            return 0
    return 1
