"""Random IR with records, vectors, long strings, floats and deep recursion, against `ir_runner`.

python -m tests.ti92kit.compiler.targets.m68k.stress_heap FIRST_SEED END_SEED
"""

import random
import sys
from itertools import accumulate

from tests.ti92kit.compiler.targets.m68k import heap_rig as rig
from tests.ti92kit.compiler.targets.m68k.heap_rig import NULL, binary, do, node, repeat, show, text
from ti92kit.compiler.ir import heap
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.floats import FloatOp, Real

# A vector is named by the kind of its items. Records may be null.
TYPES = {"int": ir.INT, "text": ir.TEXT, "float": ir.FLOAT, "record": ir.HEAP}
VECTORS = {f"[{kind}]": kind for kind in TYPES}
TYPES |= dict.fromkeys(VECTORS, ir.HEAP)
FIELDS = ["int", "record", "float", "text", "[int]"]
RELATIONS = [relation.value for relation in ir.Relation]
WORDS = ["", "a", "b", "ab", "ba", "abc", "abab", "\xa5\x01\x02\x03", "a longer piece of text", "xy" * 140]
NUMBERS = [
    0,
    1,
    2,
    16,
    -1,
    -65_536,
    250,
    251,
    -129,
    40_000,
    -(2**31),
    2**31 - 1,
    0xA5038008 - 2**32,
    0xA5010101 - 2**32,
]


class Writer:
    float_slots = 2
    litter_sizes = (9, 200, 700)
    deepest = 40

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.functions = []
        self.globals = {kind: ir.Global(kind, TYPES[kind], {"int": 3, "text": b"g"}.get(kind)) for kind in TYPES}
        self.globals["float"].initial = 0
        self.variables = {}
        self.slots = dict(zip(FIELDS, accumulate(map(self.width, FIELDS), initial=0), strict=False))

    def width(self, kind):
        return self.float_slots if kind == "float" else 1

    def program(self):
        setup = [do(heap.NewVector, self.globals[kind], [], self.width(kind[1:-1])) for kind in VECTORS]
        for number in range(3):
            self.functions.append(self.function(f"f{number}"))
        start = self.scope([])
        body = [repeat(ir.Local("turn", ir.INT), 25, *self.block(2, 6), self.litter()), *self.report()]
        return rig.program(setup + start + body, self.globals.values())

    def scope(self, parameters):
        self.variables = {kind: [variable] for kind, variable in self.globals.items()}
        for kind, local in parameters:
            self.variables[kind].append(local)
        start = []
        for kind in [*TYPES, *self.dice.choices(list(TYPES), k=3)]:
            start.append(do(ir.Assign, local := ir.Local(kind, TYPES[kind]), self.value(kind, 0)))
            self.variables[kind].append(local)
        return start

    def function(self, name):
        kinds, results = (self.dice.choices(list(TYPES), k=self.dice.randint(0, 7)) for _ in range(2))
        depth, parameters = ir.Local("depth", ir.INT), [(kind, ir.Local("p", TYPES[kind])) for kind in kinds]
        made = rig.function(name, [depth, *(local for _, local in parameters)], [TYPES[kind] for kind in results], [])
        made.body += self.scope(parameters)
        if self.dice.random() < 0.6:
            again = self.call((made, kinds, results), binary(depth, "-", 1))
            made.body.append(do(ir.If, binary(depth, ">", 0), [self.make_record(), again], self.block(1, 3)))
        else:
            made.body += self.block(1, 4)
        made.body.append(do(ir.Return, [self.value(kind) for kind in results]))
        return made, kinds, results

    def call(self, callee, depth):
        made, kinds, results = callee
        targets = []
        for kind in results:
            free = [v for v in self.variables[kind] if isinstance(v, ir.Local) and v not in targets]
            targets.append(self.dice.choice(free) if free else ir.Local("unused", TYPES[kind]))
        return do(ir.Call, made, [depth, *map(self.value, kinds)], targets)

    def variable(self, kind):
        return self.dice.choice(self.variables[kind])

    def litter(self):
        """Enough to start the collector now and then."""
        target = self.variable("[int]")
        return do(heap.NewVector, target, [self.value("int", 0), *[0] * self.dice.choice(self.litter_sizes)])

    def report(self):
        values = [variable for kind in ("int", "text") for variable in self.variables[kind]]
        values += [heap.Length(variable) for kind in VECTORS for variable in self.variables[kind]]
        return [show(*values), *(self.digits(variable) for variable in self.variables["float"])]

    def digits(self, number):
        results = [ir.Local("digits", ir.TEXT), ir.Local("point", ir.INT)]
        is_plain = ir.And(binary(number, ">", 0.0), binary(number, "<", 1e300))
        return do(ir.If, is_plain, [do(ir.Primitive, "float_digits", [number, 0, 0], results), show(*results)], [])

    def position(self, vector, kind):
        count = binary(heap.Length(vector), "//", self.width(kind))
        return binary(binary(self.value("int", 1), "%", count), "*", self.width(kind))

    def value(self, kind, depth=2):
        pick = self.dice.random()
        if depth <= 0 or pick < 0.2:
            return self.constant(kind) if kind not in VECTORS and pick < 0.15 else self.variable(kind)
        if pick < 0.3:
            return ir.Select(self.condition(depth - 1), self.value(kind, depth - 1), self.value(kind, depth - 1))
        if pick < 0.45 and kind in self.slots:
            record = self.variable("record")
            return ir.Select(
                binary(record, "!=", NULL), heap.Field(record, self.slots[kind], TYPES[kind]), self.value(kind)
            )
        if pick < 0.6 and kind not in VECTORS:
            vector = self.variable(f"[{kind}]")
            item = heap.Item(vector, self.position(vector, kind), TYPES[kind])
            return ir.Select(binary(heap.Length(vector), ">", 0), item, self.value(kind, 0))
        make = {"int": self.number, "text": self.text, "float": self.real}.get(kind)
        return make(depth - 1) if make else self.variable(kind)

    def constant(self, kind):
        choices = {"int": NUMBERS, "text": WORDS, "float": [0.0, -0.0, 1.5, -0.1, 1e10], "record": [NULL]}
        return node(self.dice.choice(choices[kind]))

    def number(self, depth):
        word, real = self.variable("text"), self.variable("float")
        length = text("length", word)
        match self.dice.randrange(9):
            case 0:
                return heap.Length(self.variable(self.dice.choice(list(VECTORS))))
            case 1:
                return text("length", self.value("text", depth))
            case 2:
                return text("find", self.value("text", depth), self.value("text", depth))
            case 3:
                code = text("code_at", word, binary(self.value("int", depth), "%", length))
                return ir.Select(binary(length, ">", 0), code, ir.Int(0))
            case 4:
                fits = binary(Real(FloatOp.ABS, (real,)), "<", 1e9)
                return ir.Select(fits, Real(FloatOp.TO_INT, (real,)), ir.Int(5))
            case 5 | 6:
                op, sides = ir.Op(self.dice.choice("+-**")), (self.variable("int"), self.value("int", depth))
                sides = sides[:: self.dice.choice([1, -1])]
                return ir.Select(ir.Overflows(op, *sides), ir.Int(-9), ir.Binary(op, *sides))
        return binary(self.value("int", depth), self.dice.choice("+-*^"), self.value("int", depth))

    def text(self, depth):
        word = self.variable("text")
        match self.dice.randrange(4):
            case 0:
                return text("decimal", self.value("int", depth))
            case 1:
                return text("character", binary(binary(self.value("int", depth), "&", 3), "+", 97))
            case 2:
                start = binary(self.value("int", 0), "%", binary(text("length", word), "+", 1))
                count = binary(binary(text("length", word), "-", start), "min", self.dice.choice([1, 2, 30, 300]))
                return text("substring", word, start, count)
        whole = text("concat", *(self.value("text", depth) for _ in range(self.dice.randint(2, 4))))
        return ir.Select(binary(text("length", whole), "<", 600), whole, self.constant("text"))

    def real(self, depth):
        op = self.dice.choice([FloatOp.ADD, FloatOp.SUB, FloatOp.MUL, FloatOp.NEGATE, FloatOp.ABS, FloatOp.FROM_INT])
        kinds = {FloatOp.FROM_INT: ["int"], FloatOp.NEGATE: ["float"], FloatOp.ABS: ["float"]}.get(op, ["float"] * 2)
        return Real(op, tuple(self.value(kind, depth) for kind in kinds))

    def condition(self, depth):
        kind = self.dice.choice(["int", "text", "text", "float", "record"])
        relation = self.dice.choice(RELATIONS[:2] if kind == "record" else RELATIONS)
        right = self.constant(kind) if self.dice.random() < 0.4 else self.value(kind, depth)
        return binary(self.value(kind, depth), relation, right)

    def block(self, depth, count):
        return [self.statement(depth) for _ in range(self.dice.randint(1, count))]

    def make_record(self):
        extra = [0] * self.dice.choice([0, 0, 0, 1, 3, 60])
        return do(heap.NewRecord, self.variable("record"), [*(self.value(kind, 1) for kind in self.slots), *extra])

    def statement(self, depth):
        name, kind = self.dice.choice(list(VECTORS.items()))
        vector, counter = self.variable(name), ir.Local("i", ir.INT)
        length, is_short = heap.Length(vector), binary(heap.Length(vector), "<", 150)
        match self.dice.randrange(13 if depth else 9):
            case 0:
                return self.make_record()
            case 1:
                pick = self.dice.choice([self.constant, self.value])
                items = [self.dice.choice([pick, self.constant])(kind) for _ in range(self.dice.randrange(8))]
                return do(heap.NewVector, vector, items, self.width(kind))
            case 2 | 3:
                return do(ir.If, is_short, [do(heap.Append, vector, self.value(kind))], [])
            case 4:
                change = do(heap.SetItem, vector, self.position(vector, kind), self.value(kind))
                return do(ir.If, binary(length, ">", 0), [change], [])
            case 5:
                record, (field, slot) = self.variable("record"), self.dice.choice(list(self.slots.items()))
                return do(ir.If, binary(record, "!=", NULL), [do(heap.SetField, record, slot, self.value(field))], [])
            case 6:
                source = self.variable(name)
                taken = self.run_in(source, kind) if self.dice.random() < 0.7 else (0, 0)
                return do(ir.If, is_short, [do(heap.Splice, vector, *self.run_in(vector, kind), source, *taken)], [])
            case 7:
                word = self.variable("text")
                longer = do(ir.Assign, word, text("concat", word, self.value("text", 1), self.constant("text")))
                return do(ir.If, binary(text("length", word), "<", 700), [longer], [do(ir.Assign, word, "")])
            case 9:
                return do(ir.If, self.condition(1), self.block(depth - 1, 3), self.block(depth - 1, 2))
            case 10:
                return repeat(counter, self.dice.randint(2, 6), *self.block(depth - 1, 3))
            case 11:
                vector, total = self.variable("[int]"), self.variable("int")
                mixed = binary(binary(total, "*", 3), "+", heap.Item(vector, counter, ir.INT))
                return repeat(counter, heap.Length(vector), do(ir.Assign, total, mixed))
            case 12 if self.functions:
                return self.call(
                    self.dice.choice(self.functions), self.dice.choice([0, 1, 2, self.deepest * (depth > 1)])
                )
        kind = self.dice.choice(list(TYPES))
        return do(ir.Assign, self.variable(kind), self.value(kind))

    def run_in(self, vector, kind):
        items = binary(heap.Length(vector), "//", self.width(kind))
        start = binary(self.value("int", 0), "%", binary(items, "+", 1))
        count = binary(binary(items, "-", start), "min", self.dice.choice([0, 1, 3, 50]))
        return binary(start, "*", self.width(kind)), binary(count, "*", self.width(kind))


def check(seed):
    made = Writer(seed).program()
    wanted = rig.expected(made)
    assert rig.run(made, optimised=seed % 2) == wanted, f"seed {seed}"


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        check(seed)
