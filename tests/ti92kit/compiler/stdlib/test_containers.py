"""Random runs of operations on a container of the library's and on CPython's."""

import collections
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ti92kit.compiler.stdlib.oracle import outcome
from ti92kit.compiler.stdlib.registry import class_for

MAPPING = [
    *["c.__setitem__(k, n)"] * 8,
    *["c.__delitem__(k)", "c.pop(k)", "c.pop(k, None)", "c.popitem()", "c[k]", "c.get(k)", "k in c", "len(c)"],
    *["c.setdefault(k, n)", "c.update(make({k: n, j: 1}))", "c == make(c)", "c == make({k: n})", "n in c.values()"],
    *["(k, n) in c.items()", "list(c.values())", "list(c.keys().__reversed__())", "c.copy()", "c"],
    "[c.__setitem__(-1 - len(c), 0) for _ in c]",
]
OPERATIONS = {
    dict: [*MAPPING, "c | make({k: n})", "c.keys()", "c.items()"],
    collections.OrderedDict: [*MAPPING[:-1], "c.move_to_end(k)", "c.move_to_end(k, False)", "c.popitem(False)"],
    collections.Counter: [
        *MAPPING,
        *["c.update([k, j, k])", "c.subtract([k])", "c.most_common(n)", "list(c.elements())", "c.total()", "+c", "-c"],
        *[f"c {sign} make([k, j, k])" for sign in ("+", "-", "|", "&", "<=", "<")],
    ],
    set: [
        *["c.add(k)"] * 8,
        *["c.discard(k)", "c.remove(k)", "k in c", "len(c)", "c.update([k, j])", "c.difference_update([k, j])"],
        *["c.symmetric_difference_update([k, j, k])", "c.isdisjoint([k, j])", "c.issubset([*c, k])", "sorted(c)"],
        *[f"sorted(c {sign} make([k, j]))" for sign in "|&-^"],
        *[f"c {sign} make([*c, k])" for sign in ("==", "<", "<=", ">", ">=")],
    ],
    collections.deque: [
        *["c.append(k)", "c.appendleft(k)"] * 3,
        *["c.pop()", "c.popleft()", "c.popleft()", "c[n]", "c.__setitem__(n, k)", "c.__delitem__(n)", "c.rotate(n)"],
        *["c.extend([k, j])", "c.extendleft([k, j])", "k in c", "c.count(k)", "c.index(k)", "c.remove(k)", "list(c)"],
        *["c.insert(n, k)", "c.reverse()", "make(c, 3)", "c == c.copy()", "c", "[c.append(0) for _ in c]"],
        *[
            "[c.rotate(n) for _ in c]",
            "[c.reverse() for _ in c]",
            "list(reversed(c))",
            "[c.pop() for _ in reversed(c)]",
        ],
    ],
    bytearray: [
        *["c.append(k)", "c.append(n)", "c.extend([k, j])", "c.pop()", "c[n]", "c[n:]", "c.__setitem__(n, k)", "c"],
        *["c.__delitem__(n)", "c.find(make([k]), n)", "c.rfind(k)", "c.count(k)", "k in c", "c.hex()", "c.upper()"],
        *["c.split()", "c.split(make([k]))", "c.strip()", "c.replace(make([k]), make([j, j]))", "c < make([k])"],
        *["c.startswith(make([k]))", "c.insert(n, k)", "c.remove(k)", "make.fromhex(c.hex())", "c * 2", "c + c"],
    ],
}


@pytest.mark.parametrize("kind", OPERATIONS, ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("keys", [6, 100])
def test_random_operations(kind, keys):
    chance = random.Random(keys)
    operations = [(source, compile(source, source, "eval")) for source in OPERATIONS[kind]]
    for _ in range(6):
        real, ours = ({"make": make, "c": make()} for make in (kind, class_for(kind)))
        for _ in range(400):
            drawn = {"k": chance.randrange(keys), "j": chance.randrange(keys), "n": chance.randint(-5, 5)}
            source, code = chance.choice(operations)
            assert outcome(eval, code, ours | drawn) == outcome(eval, code, real | drawn), (source, drawn, real["c"])


def test_a_dict_compares_few_keys_however_it_is_used():
    class Counted(int):
        comparisons = 0
        __hash__ = int.__hash__

        def __eq__(self, other):
            Counted.comparisons += 1
            return int(self) == int(other)

    table = class_for(dict)()
    for number in range(3000):
        table[Counted(number * 1024)] = number
        if number % 3 == 2:
            del table[Counted((number - 2) * 1024)]
    assert list(table.values()) == [number for number in range(3000) if number % 3]
    assert Counted.comparisons < 3 * 4000


def test_removing_most_keys_keeps_the_rest_in_order():
    table = class_for(dict)((number, -number) for number in range(200))
    for number in random.Random(2).sample(range(200), 200):
        if number % 20:
            assert table.pop(number) == -number
    assert list(table.items()) == [(number, -number) for number in range(0, 200, 20)]


@pytest.mark.parametrize("items", [[3, 1, 2], [9, 2, 8], [30, 4, 17, 2, 9], list(range(60, 0, -3))])
def test_small_ints_come_out_of_a_set_as_under_cpython(items):
    assert list(class_for(set)(items)) == list(set(items))


def test_a_small_table_refuses_what_cannot_be_hashed():
    assert outcome(class_for(dict)().get, []) == outcome({}.get, [])


@given(st.lists(st.integers(-20, 70) | st.integers(0, 2**31 - 1), max_size=90))
def test_ints_that_are_added_one_by_one_come_out_in_cpythons_order(numbers):
    assert list(class_for(set)(numbers)) == list(set(numbers))
