import pytest

import ti92emu
from ti92.errors import SourceError
from ti92kit.basic import program_text
from ti92kit.compiler import driver
from ti92kit.compiler.product import Options, Target

LONG = """
START = tuple(n * n % 1009 for n in range(SIZE))
xs = list(START)
flags = [False] * SIZE
def main() -> None:
    for i in (0, 97, 98, 99, 998, SIZE - 1):
        xs[i] += START[i - 1]
        flags[i // 2] = True
        print(xs[i], xs[-i], flags[i], flags[49])
"""


@pytest.mark.parametrize("size", [999, 1000, 1088, 1089])
def test_lists_on_both_sides_of_the_ti92s_limit(source, size):
    path = source(LONG.replace("SIZE", str(size)))
    assert ti92emu.run(path, "ti92").output == ti92emu.run(path, "python").output


def test_a_list_beyond_the_largest_matrix_is_refused(source):
    with pytest.raises(SourceError, match="needs 9,801 places"):
        driver.build(source(LONG.replace("SIZE", "9801")), Options(Target.TI92))


@pytest.mark.parametrize("lines", [70, 100], ids=["only as tokens", "as text too"])
def test_a_function_that_fits_in_no_variable_is_refused_at_its_line(source, lines):
    rows = (", ".join(str((n * line) % 10) for n in range(400)) for line in range(lines))
    body = "".join(f"    print([x, {row}][x])\n" for row in rows)
    with pytest.raises(SourceError, match=r":2:1: error: the TI-BASIC for this code and its data takes"):
        driver.build(source(f"print('start')\ndef tell(x):\n{body}tell(int(input()))\ntell(int(input()))\n"))


@pytest.mark.parametrize("tokenized", [False, True])
def test_every_character_survives_in_a_literal(source, tokenized):
    text = """
from ti92.charset import decode
EVERY = decode(bytes(range(1, 256)))
CODES = tuple(n * 7 % 241 + 14 for n in range(241))
def main() -> None:
    print(EVERY)
    print(sum(CODES[i] * i for i in range(241)), sum(CODES[i] for i in range(0, 241, 2)))
"""
    path = source(text)
    assert ti92emu.run(path, "ti92", tokenized=tokenized).output == ti92emu.run(path, "python").output


def test_each_line_is_traced_to_its_python(source):
    text = "def shout(n: int) -> None:\n    print('a', n)\ndef main() -> None:\n    shout(1)\n    print('b')\n"
    build = driver.build(source(text), Options(Target.TI92))
    lines = program_text(build.variables[0]).splitlines()
    origins = {lines[number - 1]: origin for number, origin in build.basic_lines["run"].items()}
    first, second = origins['Disp "a 1"'], origins['Disp "b"']
    assert (first.function, first.location.line, first.location.inlined_at.line) == ("shout", 2, 4)
    assert (second.function, second.location.line) == ("main", 5)


def test_data_too_long_for_one_list_on_the_heap_is_refused(source):
    path = source("boxes = [[n] * (n % 3) for n in range(1000)]\nboxes.append([int(input())])\nprint(boxes)\n")
    with pytest.raises(SourceError, match="needs 1,000 places"):
        driver.build(path, Options(Target.TI92))
