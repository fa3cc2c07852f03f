"""Statements as lines of TI-BASIC."""

import re
from collections import Counter

from ti92kit.compiler.ir import build, heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import falls_through, statements
from ti92kit.compiler.targets.basic.expressions import ExpressionWriter
from ti92kit.compiler.targets.basic.listing import MARK, Line, Unit
from ti92kit.compiler.targets.basic.nodes import Contents, Refill, Rows, Updated
from ti92kit.compiler.targets.basic.templates import TEMPLATES, SupportVariables

END_LABEL = "Lbl z"
_SLOT = re.compile(r"#\(\$(\d)\)|\$(r?\d|[a-z]+)")
_PLAIN_NAME = re.compile(r'"([a-z]+\d*)"')
_IDLE_BRACKETS = re.compile(rf"-\((\d+|{MARK.pattern})\)→(?={MARK.pattern})")
_TEST = re.compile(rf"If ({MARK.pattern})( Then|)")
_DEFAULT_INK = re.compile(r"^(PxlLine .*|PxlCrcl .*),1$")


class StatementWriter:
    def __init__(self, expressions: ExpressionWriter, support: SupportVariables) -> None:
        self.expressions = expressions
        self.text = expressions.text
        self.mark = expressions.marks.of
        self.support = support
        self.leave = "Return"
        self.flattened: set[ir.Stmt] = set()  # each `If` that is written with one side after it, not in it

    def unit(self, function: ir.Function, is_entry: bool = False) -> Unit:
        """The entry's statements are followed by its clean-up, which a `return` must not skip."""
        self.leave = END_LABEL.replace("Lbl", "Goto") if is_entry else "Return"
        lines = _without_idle_commands(self.block(function.body, None if is_entry or function.results else "Return"))
        lines = self.without_relays(function, lines)
        if any(line.text == self.leave for line in lines) and is_entry:
            lines.append(Line(END_LABEL, function.location))
        if function.results and lines[-1].text.startswith("Return "):  # a Func yields its last expression
            lines[-1] = lines[-1]._replace(text=lines[-1].text.removeprefix("Return "))
        return Unit(function, lines)

    def without_relays(self, function: ir.Function, lines: list[Line]) -> list[Line]:
        """A template's result must be a local. Where that is only copied on or tested, the value takes its place."""
        results = (r for stmt in statements(function.body) if isinstance(stmt, ir.Primitive) for r in stmt.results)
        mentions = Counter(mark for line in lines for mark in MARK.findall(line.text))
        relays = {mark for mark in map(self.mark, results) if mentions[mark] == 2}
        kept: list[Line] = []
        for line in lines:
            if line.text[0] in relays and line.text[1:2] == "→" and kept[-1].text.endswith("→" + line.text[0]):
                kept[-1] = kept[-1]._replace(text=kept[-1].text[:-1] + line.text[2:])
            elif (test := _TEST.fullmatch(line.text)) and test[1] in relays and kept[-1].text.endswith("→" + test[1]):
                kept[-1] = line._replace(text=f"If {kept[-1].text[:-2]}{test[2]}")
            else:
                kept.append(line)
        return kept

    def block(self, block: ir.Block, skip: str | None = None) -> list[Line]:
        """`skip` is a command that goes where the block's end does. It is shorter than `Then` and `EndIf`."""
        last = block[-1] if block and self.expressions.favour_text else None
        if not skip or not isinstance(last, ir.If) or last.otherwise or len(last.then) < 2:
            return [line for stmt in block for line in self.statement(stmt)]
        test, contrary = self.text(last.condition), self.text(build.negate(last.condition))
        if len(contrary + skip) >= len(test + "Then EndIf"):
            return self.block(block)
        guard = [Line(f"If {contrary}", last.location), Line(skip, last.location)]
        return [*self.block(block[:-1]), *guard, *self.block(last.then, skip)]

    def statement(self, stmt: ir.Stmt) -> list[Line]:
        if isinstance(stmt, ir.If):
            return self.conditional(stmt)
        if isinstance(stmt, ir.While | ir.For):
            head = self.loop_head(stmt)
            end = "End" + head.partition(" ")[0]
            return [Line(head, stmt.location), *self.block(stmt.body, "Cycle"), Line(end, stmt.location)]
        return [Line(text, stmt.location) for text in self.simple(stmt).split("\n")]

    def simple(self, stmt: ir.Stmt) -> str:
        match stmt:
            case ir.Assign(target, Updated(items, index, value)):
                assert items is target
                return f"{self.text(value)}→{self.mark(target)}[{self.text(index)}]"
            case heap.SetField(record, slot, value):
                return f"{self.text(value)}→{self.text(heap.Field(record, slot, ir.INT))}"
            case heap.SetItem(vector, index, value):
                return f"{self.text(value)}→{self.text(heap.Item(vector, index, ir.INT))}"
            case heap.Append(vector, value):
                return f"{self.text(value)}→{self.text(Contents(vector))}[{self.text(heap.Length(vector))}+1]"
            case Refill(reference, items):
                return f"{self.text(items)}→{self.text(Contents(reference))}"
            case ir.Assign(target, value):
                return f"{self.text(value)}→{self.mark(target)}"
            case ir.Store(Rows() as rows, column, value):
                return f"{self.spliced(rows, column, self.text(value))}→{self.mark(column)}"
            case ir.Store(ref, column, value):
                return f"{self.text(value)}→{self.text(ir.Load(ref, column))}"
            case ir.Call(function, args):
                return self.expressions.call(self.mark(function), *args).text
            case ir.Primitive(name, args) if name not in TEMPLATES:  # a foreign program
                return self.expressions.call(name, *args).text
            case ir.Primitive(name, args, results):
                return self.template(TEMPLATES[name], args, results)
            case ir.Return([value]):
                return f"Return {self.text(value)}"
            case ir.Return():
                return self.leave
        return "Exit" if isinstance(stmt, ir.Break) else "Cycle"

    def spliced(self, rows: Rows, column: ir.Column, middle: str) -> str:
        """The column, with the list `middle` in place of those rows."""
        name = self.mark(column)
        if rows.first != build.ONE:
            middle = f"augment(left({name},{self.text(build.subtract(rows.first, build.ONE))}),{middle})"
        rest = build.subtract(ir.Int(column.table.rows + 1), build.add(rows.first, rows.count))
        return middle if rest == build.ZERO else f"augment({middle},right({name},{self.text(rest)}))"

    def template(self, text: str, args: list[ir.Expr], results: list[ir.Local]) -> str:
        def fill(slot: re.Match[str]) -> str:
            if slot[1]:  # a variable's name in a string
                name = self.text(args[int(slot[1])])
                plain = _PLAIN_NAME.fullmatch(name)
                return plain[1] if plain else f"#{name}" if MARK.fullmatch(name) else f"#({name})"
            if slot[2].isdigit():
                return self.text(args[int(slot[2])])
            is_result = slot[2].rstrip("0123456789") == "r"
            return self.mark(results[int(slot[2][1:] or 0)] if is_result else self.support[slot[2]])

        if args and results and args[0] is results[0]:
            text = text.removeprefix("$0→$r\n")
        return _IDLE_BRACKETS.sub(r"-\1→", _DEFAULT_INK.sub(r"\1", _SLOT.sub(fill, text)))

    def loop_head(self, loop: ir.While | ir.For) -> str:
        """A `For`'s `stop` has been replaced by its last value."""
        if isinstance(loop, ir.While):
            return "Loop" if loop.condition == build.TRUE else f"While {self.text(loop.condition)}"
        parts = [loop.counter, loop.start, loop.stop] + [loop.step] * (loop.step != build.ONE)
        return "For " + ",".join(map(self.text, parts))

    def conditional(self, stmt: ir.If) -> list[Line]:
        condition, location = stmt.condition, stmt.location
        then, otherwise = self.block(stmt.then), self.block(stmt.otherwise)
        then_ends, otherwise_ends = not falls_through(stmt.then), not falls_through(stmt.otherwise)
        if otherwise_ends and (not then_ends or len(otherwise) < len(then)):
            condition, then, otherwise, then_ends = build.negate(condition), otherwise, then, True
        head = f"If {self.text(condition)}"
        if then_ends or not otherwise:
            if otherwise:
                self.flattened.add(stmt)
            if len(then) == 1:
                return [Line(head, location), *then, *otherwise]
            return [Line(f"{head} Then", location), *then, Line("EndIf", location), *otherwise]
        lines = [Line(f"{head} Then", location), *then]
        if len(stmt.otherwise) == 1 and isinstance(link := stmt.otherwise[0], ir.If) and link not in self.flattened:
            return lines + _chained(otherwise)
        return [*lines, Line("Else", location), *otherwise, Line("EndIf", location)]


def _without_idle_commands(lines: list[Line]) -> list[Line]:
    """`ClrDraw` takes effect when the graph is next shown, which any drawing command does."""
    kept: list[Line] = []
    for line in lines:
        if kept and kept[-1].text == "DispG" and line.text.startswith(("Pxl", "ClrDraw")):
            del kept[-2 if line.text == "ClrDraw" else -1 :]
        kept.append(line)
    return kept


def _chained(lines: list[Line]) -> list[Line]:
    """The lines of one `If` statement, rewritten as the `ElseIf` that ends another."""
    head = lines[0]
    if not head.text.endswith(" Then"):
        return [head._replace(text=f"Else{head.text} Then"), lines[1], head._replace(text="EndIf")]
    return [head._replace(text=f"Else{head.text}"), *lines[1:]]
