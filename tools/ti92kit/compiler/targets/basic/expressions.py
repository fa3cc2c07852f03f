"""Expressions as TI-BASIC text, with the fewest brackets and operations."""

from ti92kit.compiler.analysis.measure import bare, may_be_empty, size
from ti92kit.compiler.analysis.sums import Linear
from ti92kit.compiler.ir import build, floats, heap, intervals
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.nodes import Expr, Op, Relation, TextOp
from ti92kit.compiler.ir.numbers import Mixed
from ti92kit.compiler.ir.typing import bounds, type_of
from ti92kit.compiler.ir.walk import operands
from ti92kit.compiler.product import OWN_PREFIX
from ti92kit.compiler.targets.basic import literals
from ti92kit.compiler.targets.basic.bits import LOGIC_WORDS, BitLowering, bit_test
from ti92kit.compiler.targets.basic.code import Binding, Code
from ti92kit.compiler.targets.basic.elementwise import as_list_arithmetic
from ti92kit.compiler.targets.basic.floats import float_code
from ti92kit.compiler.targets.basic.linear import alternatives, linear
from ti92kit.compiler.targets.basic.listing import Marks
from ti92kit.compiler.targets.basic.nodes import (
    MATRIX_WIDTH,
    Address,
    Apply,
    Builtin,
    Contents,
    Fixed,
    Rows,
    Sequence,
    Token,
    Unchecked,
    Updated,
    index_of,
    longest_list,
)
from ti92kit.compiler.targets.basic.runtime.routines import LIMIT
from ti92kit.compiler.targets.basic.safety import is_harmless
from ti92kit.compiler.targets.basic.text_functions import padded

_SIGNS = {Relation.EQ: "=", Relation.NE: "≠", Relation.LT: "<", Relation.LE: "≤", Relation.GT: ">", Relation.GE: "≥"}
_FUNCTIONS = {Op.MOD: "mod", Op.INDEX: "mod", Op.MIN: "min", Op.MAX: "max"}
# a < b + 1 is a ≤ b: each relation's neighbour, and what that adds to the right side.
_NEIGHBOURS = {
    Relation.LT: (Relation.LE, -1),
    Relation.LE: (Relation.LT, 1),
    Relation.GT: (Relation.GE, 1),
    Relation.GE: (Relation.GT, -1),
}
_LARGEST_EAGER = 40  # a larger right side of `and` or `or` is worth the bytes that skip it


class ExpressionWriter:
    def __init__(self, marks: Marks, is_plus: bool, favour_text: bool) -> None:
        self.marks = marks
        self.bits = BitLowering(has_logic=is_plus)
        self.longest = longest_list(is_plus)
        self.favour_text = favour_text  # choose the fewest characters over the fewest operations

    def text(self, expr: Expr) -> str:
        return self.code(expr).text

    def call(self, name: str, *args: Expr) -> Code:
        return Code(f"{name}({','.join(map(self.text, args))})")

    def code(self, expr: Expr) -> Code:
        match expr:
            case ir.Local() | ir.Global():
                return Code(self.marks.of(expr))
            case ir.Int(value):
                return Code(literals.number(value), Binding.NEGATION if value < 0 else Binding.ATOM)
            case ir.Load(ref, column):
                return self.load(ref, column)
            case ir.Binary():
                return self.binary(expr)
            case ir.Compare():
                return self.comparison(expr)
            case ir.Within(inner) | Unchecked(inner):
                return self.code(inner)
            case ir.Bool(truth):
                return Code(literals.literal(truth))
            case ir.Str(characters):
                pieces = literals.string_pieces(characters)
                return Code("&".join(pieces), Binding.JOIN if len(pieces) > 1 else Binding.ATOM)
            case ir.Text(op, args):
                return self.string(op, args)
            case ir.Select(condition, if_true, if_false):
                return self.call("when", condition, if_true, if_false)
            case ir.And() | ir.Or():
                return self.connective(expr)
            case ir.Not(inner):
                opposite = _opposite(inner)
                return self.code(opposite) if opposite else Code(f"not({self.text(inner)})", Binding.NOT)
            case ir.Abs(inner):
                return self.call("abs", inner)
            case ir.Overflows(op, left, right):
                exact = self.code(ir.Binary(op, left, right)).at(Binding.SUM)
                span = intervals.exact(op, bounds(left), bounds(right))
                if span.low < ir.INT.low and span.high > ir.INT.high:
                    return Code(f"abs({exact}+1/2)>2^31", Binding.COMPARISON)
                return Code(exact + ("<⁻2^31" if span.low < ir.INT.low else "≥2^31"), Binding.COMPARISON)
            case Apply(function, args):
                return self.call(self.marks.of(function), *args)
            case Builtin("^", (base, exponent)):
                return Code(f"{self.code(base).at(Binding.ATOM)}^{self.code(exponent).at(Binding.ATOM)}", Binding.POWER)
            case Builtin("*" | "/" as sign, (left, right)):
                return Code(
                    self.code(left).at(Binding.PRODUCT) + sign + self.code(right).at(Binding.JOIN), Binding.PRODUCT
                )
            case Builtin("!", (number,)):
                return Code(f"({self.code(number).at(Binding.ATOM)}!)")
            case Builtin("limit", (number,)):
                return Code(LIMIT.text.replace("$number", self.text(number)))
            case Builtin("()", (inner,)):  # only gives it another type
                return self.code(inner)
            case Builtin("{}", items):
                return Code("{" + ",".join(map(self.text, items)) + "}")
            case Builtin("[]", (items, index)):
                return Code(f"{self.code(items).at(Binding.ATOM)}[{self.text(index)}]")
            case Builtin("and" | "or" | "xor" as word, (left, right)):
                return Code(f"({self.code(left).at(Binding.SUM)} {word} {self.code(right).at(Binding.SUM)})")
            case Builtin("errornum" | "2^1024" as name):
                return Code(name)
            case Builtin(name, args):
                return self.call(name, *args)
            case Sequence(element, counter, first, last, step):
                if arithmetic := as_list_arithmetic(expr, self.longest):
                    return self.code(arithmetic)
                return self.call("seq", element, counter, first, last, *[ir.Int(step)] * (step != 1))
            case floats.Float() | floats.Real() | Mixed():
                return float_code(expr, self.code)
        return Code(self.on_heap(expr))

    def on_heap(self, expr: Expr) -> str:
        match expr:
            case heap.Null():
                return '""'
            case Fixed(column):
                return self.marks.of(column)
            case Token(number):
                return f'"{number}"'
            case Address(variable):
                return f'"{self.text(variable)}"'
            case Contents(Address(variable)):
                return self.text(variable)
            case Contents(reference):
                name = self.text(reference)
                return f"#{name}" if isinstance(reference, ir.Local | ir.Global) else f"#({name})"
            case heap.Field(record, slot):
                return f"{self.text(Contents(record))}[{slot + 1}]"
            case heap.Item(vector, index):
                return f"{self.text(Contents(vector))}[{self.text(index)}]"
            case heap.Length(vector):
                return f"dim({self.text(Contents(vector))})"
            case heap.Identity(reference):
                return f"expr(mid({self.text(reference)},{len(OWN_PREFIX) + 1}))"
            case Updated(items):  # only its length is ever asked for
                return self.text(items)
        raise AssertionError(expr)

    def load(self, ref: Expr, column: ir.Column) -> Code:
        name = self.marks.of(column)
        if not isinstance(ref, Rows):
            index = [index_of(ref)]
            if column.table.rows > self.longest:
                row, width = index[0], ir.Int(MATRIX_WIDTH)
                index = [build.add(build.binary(op, row, width), build.ONE) for op in (Op.FLOOR_DIV, Op.MOD)]
            return Code(f"{name}[{','.join(map(self.text, index))}]")
        if ref.is_whole:
            return Code(name)
        if ref.first == build.ONE:
            return Code(f"left({name},{self.text(ref.count)})")
        return Code(f"mid({name},{self.text(ref.first)},{self.text(ref.count)})")

    def binary(self, expr: ir.Binary) -> Code:
        total = linear(expr)
        if len(total.terms) != 1 or next(iter(total.terms)) is not expr:
            return self.sum(total)
        if lowered := self.bits.lower(expr):
            return self.code(lowered)
        if expr.op in _FUNCTIONS:
            return self.call(_FUNCTIONS[expr.op], expr.left, expr.right)
        left, right = self.code(expr.left), self.code(expr.right)
        if expr.op is Op.MUL:
            return Code(f"{left.at(Binding.PRODUCT)}*{right.at(Binding.PRODUCT)}", Binding.PRODUCT)
        if expr.op in LOGIC_WORDS:
            return self.code(Builtin(LOGIC_WORDS[expr.op], (expr.left, expr.right)))
        floor = f"int({left.at(Binding.PRODUCT)}/{right.at(Binding.JOIN)})"
        if not self.favour_text and bounds(expr.left).low >= 0 and bounds(expr.right).low >= 0:
            return Code(f"intDiv({left.text},{right.text})")  # it truncates, so only for these signs
        return Code(floor)

    def sum(self, total: Linear) -> Code:
        if total.constant and (choices := alternatives(total)):
            before = [linear(choice) for choice in choices]
            after = [Linear(form.terms, form.constant + total.constant) for form in before]
            if _additions(after) <= _additions(before):
                choice = next(iter(total.terms))
                name = _FUNCTIONS[choice.op] if isinstance(choice, ir.Binary) else "when"
                return self.call(name, *operands(choice)[:-2], *(form.expression() for form in after))
        parts = [(factor < 0, self.scaled(term, abs(factor))) for term, factor in total.terms.items()]
        if total.constant or not parts:
            parts.append((total.constant < 0, Code(str(abs(total.constant)))))
        parts.sort(key=lambda part: part[0])
        negative, first = parts[0]
        if len(parts) == 1 and not negative:
            return first
        text = "".join(("-" if minus else "+") + code.at(Binding.PRODUCT) for minus, code in parts)
        return Code("⁻" * negative + text[1:], Binding.SUM if len(parts) > 1 else Binding.PRODUCT)

    def scaled(self, term: Expr, factor: int) -> Code:
        code = self.code(term)
        if factor == 1:
            return code
        text = code.at(Binding.PRODUCT)
        return Code(f"{factor}{'*' if text[0] in '0123456789⁻#{' else ''}{text}", Binding.PRODUCT)

    def comparison(self, expr: ir.Compare) -> Code:
        expr = bit_test(expr) or expr
        kind, relation = type_of(expr.right), expr.relation
        if isinstance(kind, ir.IntType):
            difference = linear(expr.left).plus(linear(expr.right), -1)
            return self.numeric_comparison(relation, difference)
        left, right = self.code(expr.left), self.code(expr.right)
        if not isinstance(kind, ir.BoolType):
            return Code(f"{left.at(Binding.SUM)}{_SIGNS[relation]}{right.at(Binding.SUM)}", Binding.COMPARISON)
        differ = f"{left.at(Binding.COMPARISON)} xor {right.at(Binding.COMPARISON)}"
        return Code(differ, Binding.OR) if relation is Relation.NE else Code(f"not({differ})", Binding.NOT)

    def numeric_comparison(self, relation: Relation, difference: Linear) -> Code:
        if all(factor < 0 for factor in difference.terms.values()):
            relation, difference = build.MIRRORED[relation], Linear({}).plus(difference, -1)
        left = Linear({term: factor for term, factor in difference.terms.items() if factor > 0})
        right = left.plus(difference, -1)
        if relation in _NEIGHBOURS:
            neighbour, shift = _NEIGHBOURS[relation]
            if _constant_cost(right.constant + shift) < _constant_cost(right.constant):
                relation, right = neighbour, Linear(right.terms, right.constant + shift)
        sides = self.sum(left).at(Binding.SUM), self.sum(right).at(Binding.SUM)
        return Code(_SIGNS[relation].join(sides), Binding.COMPARISON)

    def connective(self, expr: ir.And | ir.Or) -> Code:
        """`and` and `or` may evaluate both sides; `when` surely does not."""
        is_and = isinstance(expr, ir.And)
        if size(expr.right) > _LARGEST_EAGER or not is_harmless(expr.right, expr.left):
            sides = (expr.right, build.FALSE) if is_and else (build.TRUE, expr.right)
            return self.call("when", expr.left, *sides)
        word, binding = (" and ", Binding.AND) if is_and else (" or ", Binding.OR)
        left, right = self.code(expr.left), self.code(expr.right)
        may_be_xor = isinstance(expr.right, ir.Compare | ir.Not)
        return Code(left.at(binding) + word + right.at(Binding.AND if may_be_xor else binding), binding)

    def string(self, op: TextOp, args: tuple[Expr, ...]) -> Code:
        match op:
            case TextOp.CONCAT:
                return Code("&".join(self.code(arg).at(Binding.JOIN) for arg in args), Binding.JOIN)
            case TextOp.LENGTH:
                return self.call("dim", *args)
            case TextOp.SUBSTRING:
                return self.substring(*args)
            case TextOp.CODE_AT:
                first = self.code(args[0]) if args[1] == build.ZERO else self.substring(args[0], args[1], build.ONE)
                return Code(f"ord({first.text})")
            case TextOp.REPEAT:  # only its length is asked for: `Library` replaces it
                return self.call("r", *args)
            case TextOp.LJUST | TextOp.RJUST:
                return self.code(padded(op, *args))
            case TextOp.PAIR_AT:
                raise AssertionError("only native code has it")
            case TextOp.CHARACTER:
                return self.call("char", *args)
            case TextOp.DECIMAL:
                if bounds(args[0]).low >= 0:
                    return self.call("string", *args)
                sign = self.comparison(ir.Compare(Relation.LT, args[0], build.ZERO)).text
                return Code(f'when({sign},"-","")&string(abs({self.text(args[0])}))', Binding.JOIN)
            case TextOp.FIND | TextOp.SEEK:
                found = ir.Binary(Op.SUB, Builtin("inString", args), build.ONE)
                if op is TextOp.SEEK or not may_be_empty(args[1]):
                    return self.code(found)
                return self.call("when", ir.Compare(Relation.EQ, args[1], ir.Str(b"")), build.ZERO, found)

    def substring(self, text: Expr, start: Expr, count: Expr) -> Code:
        """`mid` and `left` stop at the end of the string by themselves."""
        rest = linear(ir.Binary(Op.SUB, build.text(TextOp.LENGTH, text), start))
        first = ir.Binary(Op.ADD, start, build.ONE)
        if linear(count) == rest:
            return self.code(text) if start == build.ZERO else self.call("mid", text, first)
        match bare(count):
            case ir.Binary(Op.MIN, a, b) if rest in (linear(a), linear(b)):
                count = b if linear(a) == rest else a
        return self.call("left", text, count) if start == build.ZERO else self.call("mid", text, first, count)


def _additions(forms: list[Linear]) -> int:
    return sum(bool(form.terms and form.constant) for form in forms)


def _constant_cost(value: int) -> int:
    return len(str(value)) if value else 0


def _opposite(test: Expr) -> Expr | None:
    """The negation of a test, if it can be written without `not`."""
    if isinstance(test, ir.Compare):  # of floats too, since the calculator has no NaN
        return ir.Compare(build.NEGATED[test.relation], test.left, test.right)
    if isinstance(test, ir.Not):
        return test.value
    if isinstance(test, ir.And | ir.Or) and (left := _opposite(test.left)) and (right := _opposite(test.right)):
        return ir.Or(left, right) if isinstance(test, ir.And) else ir.And(left, right)
    return None
