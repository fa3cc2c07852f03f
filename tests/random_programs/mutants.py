"""The benchmarks, each with a few small changes.

They hold the shapes that the optimiser looks for. So a mutant tries the conditions under which a pass must hold back.
"""

import ast
import copy
import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from tests.random_programs.compare import under_cpython
from tests.random_programs.scripts.monitor import Unusable, watched

_BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
_MOST_VALUES, _LONGEST, _LARGEST = 150_000, 900, 2**200
_QUICK = 12_000  # values, for a program that is tried as TI-BASIC
_NUMBERS = (0, 0, 1, 1, -1, -1, 2, 3, -7, 127, 128, 255, 256, 32767, 32768, -32769, 65535, 65536, 1_000_003, 2**31 - 1)
_TEXTS = ("", " ", "a", "Z", "é", "0", "-", ",", "  x ", "\n", '"', "ab")
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.BitAnd, ast.BitOr, ast.BitXor, ast.RShift)
_RELATIONS = ((ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot))
_ALIKE = (
    ("min", "max", "sum", "len"),
    ("any", "all"),
    ("list", "sorted", "tuple", "reversed"),
    ("append", "extend", "remove", "count", "index", "pop"),
    ("find", "rfind", "index", "count", "startswith", "endswith"),
    ("upper", "lower", "title", "swapcase", "strip", "lstrip", "rstrip", "capitalize"),
    ("isdigit", "isalpha", "isupper", "islower", "isspace", "isalnum"),
    ("split", "rsplit", "splitlines", "partition", "rpartition"),
    ("ljust", "rjust", "center", "zfill"),
    ("get", "pop", "setdefault"),
    ("keys", "values"),
    ("add", "discard", "remove"),
    ("sort", "reverse", "clear", "pop"),
    ("append", "appendleft"),
    ("pop", "popleft"),
)
_MEDDLING = (
    "{0}.append({0}[0])",
    "{0}.insert(0, {0}[-1])",
    "{0}.pop()",
    "{0}.pop(0)",
    "{0}.reverse()",
    "{0}.clear()",
    "{0}[0] = {0}[-1]",
    "{0}[0], {0}[-1] = {0}[-1], {0}[0]",
    "{0}[{1}] = {2}",
    "del {0}[{1}]",
    "{0} = {0}[1:]",
    "{0} = {0}[::-1]",
    "{0} += {0}[:1]",
    "{0} += 1",
    "{0} -= 1",
    "{0} = -{0}",
    "{0} *= {1}",
    "{0} = {1}",
    "{0}, {1} = {1}, {0}",
    "print({0})",
    "print(len({0}))",
    "kept.append({0})",
    "kept[:] = [{0}]",
    "break",
    "continue",
)
_USUAL_BUGS = ("IndexError", "KeyError", "ValueError", "ZeroDivisionError")


@cache
def _originals():
    """Those that neither draw nor make promises, which plain CPython does not check."""
    texts = (path.read_text(encoding="utf-8") for path in sorted(_BENCHMARKS.glob("*/*/*.py")))
    return [text.partition("\nif __name__ ==")[0] for text in texts if "def main(" in text and "ti92" not in text]


def _original(seed):
    shuffled = random.Random(seed).sample(_originals(), len(_originals()))
    return next(source for source in shuffled if _Rehearsal(source).ends_well(()))


def forms(seed):
    rehearsal = _Rehearsal(_original(seed))
    basic = "ti92" if seed % 3 == 0 else "ti92plus"
    return [basic] if rehearsal.values < _QUICK and not rehearsal.has_floats and seed % 4 else ["native"]


def programs(seed):
    """Without end. Most of those that raise are left out, as a mutant that runs on shows more."""
    dice, source = random.Random(f"mutant {seed}"), _original(seed)
    while True:
        tree = ast.parse(source)
        bugs = _USUAL_BUGS if dice.random() < 0.25 else ()
        for _ in range(30):
            changed = copy.deepcopy(tree)
            with suppress(IndexError, ValueError):  # no place for that change; or one that an f-string cannot hold
                _Mutator(changed, dice).mutate()
                if _Rehearsal(_text(changed)).ends_well(bugs):
                    tree = changed
                    if dice.random() < 0.25:
                        break
        yield _text(tree)


def reference(path):
    rehearsal = _Rehearsal(path.read_text(encoding="utf-8"))
    ending = rehearsal.is_usable and under_cpython(path)
    return replace(ending, may_overflow=rehearsal.passes_32_bits) if ending else None


def _text(tree):
    """What is put in `kept` is shown at the end, so it must outlive the turn of the loop that made it."""
    text = ast.unparse(ast.fix_missing_locations(tree)) + "\n"
    if "kept" in text and "\nkept = []" not in text:
        text = text.replace("def main(", "def play(")
        return f"{text}\nkept = []\n\ndef main():\n    play()\n    print(kept[:3], kept[-3:])\n"
    return text


class _Rehearsal:
    """A run under CPython that gives up on values too large for a calculator, and on text that may differ there."""

    def __init__(self, source):
        self.values, self.passes_32_bits, self.has_floats, self.is_usable, self.raised = 0, False, False, False, None
        namespace = {"__name__": "__main__", "_seen": self._seen, "print": self._print}
        with suppress(Unusable, RecursionError, MemoryError):
            try:
                exec(watched(source), namespace)
            except Exception:
                return  # a build would stop there
            try:
                namespace["main"]()
            except (RecursionError, MemoryError):
                raise
            except Exception as error:
                self.raised = type(error).__name__
            self.is_usable = self.values <= _MOST_VALUES

    def ends_well(self, bugs):
        return self.is_usable and self.raised in (None, *bugs)

    def _seen(self, value):
        self.values += 1
        if isinstance(value, int):
            self.passes_32_bits |= not -(2**31) <= value < 2**31
            is_large = abs(value) > _LARGEST
        else:
            self.has_floats |= isinstance(value, float)
            is_large = isinstance(value, str | list | tuple | dict | set) and len(value) > _LONGEST
        if is_large or self.values > _MOST_VALUES:
            self.values = _MOST_VALUES + 1
            raise Unusable
        return value

    def _print(self, *items, **_):
        text = " ".join(map(str, items))
        self.values += 200 + 10 * len(text)
        if " at 0x" in text or ("{" in text.replace("{}", "") and ":" not in text):
            raise Unusable


class _Mutator:
    def __init__(self, tree, dice):
        self.dice = dice
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        self.function = dice.choices(functions, [len(ast.dump(each)) for each in functions])[0]
        self.nodes = [node for stmt in self.function.body for node in ast.walk(stmt)]
        called = {node.func for node in self.nodes if isinstance(node, ast.Call)}
        self.names = [node for node in self.nodes if isinstance(node, ast.Name) and node not in called]

    def mutate(self):
        ways = (self.literal, self.operator, self.name, self.callee, self.expression, self.statement, self.meddle)
        self.dice.choices(ways, (3, 3, 2, 1, 3, 2, 4))[0]()

    def _pick(self, kinds, test=bool):
        return self.dice.choice([node for node in self.nodes if isinstance(node, kinds) and test(node)])

    def _variable(self):
        return self.dice.choice(self.names).id

    def _block(self):
        blocks = (getattr(node, part, None) for node in (self.function, *self.nodes) for part in ("body", "orelse"))
        return self.dice.choice([block for block in blocks if block and isinstance(block, list)])

    def literal(self):
        node, pick = self._pick(ast.Constant, lambda node: type(node.value) in (int, str)), self.dice.choice
        if isinstance(node.value, int):
            node.value = pick((node.value + 1, node.value - 1, -node.value, pick(_NUMBERS), pick(_NUMBERS)))
        else:
            cut = self.dice.randint(0, len(node.value))
            node.value = node.value[:cut] + pick(_TEXTS) + node.value[cut + pick((0, 1, 99)) :]

    def operator(self):
        node = self._pick((ast.BinOp, ast.AugAssign, ast.Compare, ast.BoolOp))
        if isinstance(node, ast.Compare):
            at = self.dice.randrange(len(node.ops))
            node.ops[at] = self.dice.choice(next(kinds for kinds in _RELATIONS if isinstance(node.ops[at], kinds)))()
        else:
            node.op = self.dice.choice((ast.And, ast.Or) if isinstance(node, ast.BoolOp) else _OPERATORS)()

    def name(self):
        self.dice.choice(self.names).id = self._variable()

    def callee(self):
        callee = self._pick(ast.Call).func
        part = "id" if isinstance(callee, ast.Name) else "attr"
        others = [other for names in _ALIKE if getattr(callee, part, "") in names for other in names]
        setattr(callee, part, self.dice.choice(others))

    def expression(self):
        node = self._pick(ast.expr, lambda node: not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del))
        inner = [part for part in ast.walk(node) if isinstance(part, ast.expr)]
        form = self.dice.choice(
            ("-X", "X + 1", "X - 1", "X + Y", "X * Y", "not X", "X[::-1]", "X[1:]", "X[:Y]", "Z", "Z")
        )
        parts = {"X": ast.unparse(node), "Y": self._variable(), "Z": ast.unparse(self.dice.choice(inner))}
        with suppress(SyntaxError):
            text = "".join(f"({parts[sign]})" if sign in parts else sign for sign in form)
            _replace(self.function, node, ast.parse(text, mode="eval").body)

    def statement(self):
        """Drop, repeat or move one."""
        block, target = self._block(), self._block()
        stmt = self.dice.choice(block)
        if self.dice.random() < 0.7:
            target.insert(self.dice.randint(0, len(target)), copy.deepcopy(stmt))
        if self.dice.random() < 0.6:
            block[block.index(stmt)] = ast.Pass()

    def meddle(self):
        text = self.dice.choice(_MEDDLING).format(*(self._variable() for _ in range(3)))
        if self.dice.random() < 0.6:
            test = self.dice.choice(("{} % 3 == 1", "len({}) > 2", "len({}) % 2", "{} > 5", "{}", "not {}"))
            text = f"if {test.format(self._variable())}: {text}"
        block = self._block()
        block.insert(self.dice.randint(0, len(block)), ast.parse(text).body[0])


def _replace(tree, old, new):
    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return new if node is old else self.generic_visit(node)

    Replacer().visit(tree)
