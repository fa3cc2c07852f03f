"""The checks under CPython. In each case, the line marked `#!` must be the one that stops."""

import textwrap

import pytest

import ti92emu

PRELUDE = """
from dataclasses import dataclass, field
from typing import Annotated, Final
from ti92 import MaxLength, bounded, i16, u8, u16

BIG: Final = 2**31 - 1
MODULUS: Final = 1 << 16
huge = (1 << 70) >> 68
top = BIG
level: u8 = 255
bytes_: list[u8] = [0, 255]
grid: list[list[i16]] = [[0, 32767], [0, 0]]
Name = Annotated[str, MaxLength(3)]

@dataclass
class Unit:
    hp: u8 = 255
    name: Name = ""
    marks: list[u8] = field(default_factory=lambda: [255])
    next: "Unit | None" = None

    def heal(self, amount: int) -> None:
        self.hp += amount  #heal

    @property
    def noisy(self) -> int:
        print("read")
        return self.hp

    @noisy.setter
    def noisy(self, value: int) -> None:
        print("written", value)

    def depth(self, n: int) -> int:
        return 1 if n == 1 else 1 + self.depth(n - 1)

@dataclass(frozen=True)
class Fixed:
    size: u8

units = [Unit(), Unit()]

def vary() -> None:
    global top, huge
    top = huge = 0

def narrow(value: u8) -> u16:
    return value * 300  #narrow

def pair(value: int) -> tuple[u8, int]:
    return value, value  #pair

def first(items: list[u8]) -> int:
    return items[0]

def raise_first(entry: tuple[list[u8], int]) -> None:
    entry[0][0] += entry[1]  #raise

def even(n: int) -> bool:
    return n == 0 or odd(n - 1)

def odd(n: int) -> bool:
    return n != 0 and even(n - 1)
"""

STOPS = [
    "print(top + 1)  #!",
    "print(top + 1 - 1)  #!",
    "print(BIG + 1)  #!",
    "print(-top - 2)  #!",
    "print((top + top) // 2)  #!",
    "print(huge << 29)  #!",
    "print(huge ** 16)  #!",
    "print(huge ** top)  #!",
    "print(huge ** -huge)  #!",
    "low = -top - 1\nprint(-low)  #!",
    "low = -top - 1\nprint(abs(low))  #!",
    "low = -top - 1\nprint(low // -1)  #!",
    "low = -top - 1\nprint(divmod(low, -1))  #!",
    "x = top\nx += 1  #!",
    "print(sum([top, 1, -1]))  #!",
    "print([top + i for i in range(2)])  #!",
    "print([i for i in range(top + 1, 0)])  #!",
    "print((top * 4 >> 1) & 255)  #!",
    "print((top * 4 + 1) % 10)  #!",
    "print(-huge & 0xFFFFFFFF)  #!",
    "x: u8 = 256  #!",
    "raise_first(([255], 1))  #>raise",
    "raise_first(([256], 1))  #!",
    "x: u8 = 0\nx = x - 1  #!",
    "x: u16 = 0\nx -= 1  #!",
    "x: i16 = 0\ny, x = 1, 32768  #!",
    "x: u8 = 0\ny = x = 256  #!",
    "x: u8\nfor x in range(250, 260):  #!\n    pass",
    "global level\nlevel += 1  #!",
    "bytes_[1] += 1  #!",
    "bytes_[0], bytes_[1] = 1, -1  #!",
    "alias = bytes_\nalias[0] = 256  #!",
    "for row in grid:\n    row[1] += 1  #!",
    "for i, row in enumerate(reversed(grid)):\n    row[i] = 40000  #!",
    "grid[0][1] += 1  #!",
    "grid[1] = [0, 40000]  #!",
    "xs: list[u8] = [i * 100 for i in range(4)]  #!",
    "xs: list[u8] = bounded(3)\nxs.append(256)  #!",
    "xs: list[u8] = bounded(3)\nxs.insert(0, -1)  #!",
    "xs = bytes_.copy()\nxs[0] = 256  #!",
    "xs = bytes_[1:]\nxs[0] = 256  #!",
    "xs = bytes_\nxs += [256]  #!",
    "bytes_[:1] = [256]  #!",
    "{0: grid}[0][1].extend([1, 40000])  #!",
    "for units[0].hp in (1, 256):  #!\n    pass",
    "first([256])  #!",
    "first(items=[256])  #!",
    "Unit(256)  #!",
    "Fixed(-1)  #!",
    "Unit(marks=[256])  #!",
    "units[1].hp = 256  #!",
    "units[0].next = units[1]\nunit = units[0].next\nunit.marks[0] += 1  #!",
    "unit = max(units, key=id)\nunit.hp = 256  #!",
    "units[0].name = 'four'  #!",
    "narrow(256)  #!",
    "units[0].heal(1)  #>heal",
    "narrow(255)  #>narrow",
    "pair(256)  #>pair",
    "print(chr(huge - 4))  #!",
    "print(bytes_[2])  #!",
    "print(top // (huge - 4))  #!",
    "xs: list[int] = bounded(0)\nxs.append(1)  #!",
    "assert top < 0  #!",
]

PASSES = [
    "print(sum([0.1] * 10), divmod(-7.5, 2), list(enumerate(iterable='a', start=1)))",
    "print(top - 1 + 1, -top - 1, -2147483648, (1 << 40) >> 20, BIG * 2 - BIG)",
    "print((top * 1103515245 + 12345) & 0x7FFFFFFF, 255 & (top << 9), ~(top * top) & 7, (top**3 ^ 5) & 3)",
    "print((top * top) % 65536, (top * top) % MODULUS, (top * top) % (1 << 8))",
    "x = 255\nx &= top * top\nprint(x)",
    "x = level\nx += 1\nprint(x, bytes_[1] + 1)",
    "xs = [level, level]\nxs[0] = 256\nprint(xs[0])",
    "level = 256\nprint(level)",
    "type = 3\nsum = type + 1\nprint(sum)",
    "print(units[0].depth(200), even(99), narrow(218), pair(255)[0], len('x' * 300))",
    "order = [0, 1]\nbytes_[order.pop()] -= order.pop() + 5\nprint(bytes_[1])",
    "a, *bytes_[:1], (b, grid[0][0]) = 1, 2, (3, 4)\nprint(a, b, bytes_, grid)",
    "units[0].noisy += 1\nunits[0].hp = units[1].hp = level - 1\nprint(units)",
    "match -huge:\n    case -4 | 1:\n        print(f'{huge + 1:>{3}}', 'ab' * 2 + 'c')",
]


def write(tmp_path, body):
    text = f"{PRELUDE}\ndef main() -> None:\n{textwrap.indent(body, '    ')}\n"
    (tmp_path / "case.py").write_text(text)
    return tmp_path / "case.py", text.splitlines()


@pytest.mark.parametrize("body", STOPS)
def test_a_breach_stops_at_its_line(tmp_path, body):
    path, lines = write(tmp_path, body)
    error = ti92emu.run(path, "python", checked=True, check=False).error
    mark = "#" + (body.partition("#>")[2] or "!")
    assert error, "it ran to the end"
    assert lines[error.location.line - 1].endswith(mark), str(error)
    assert str(error).startswith(f"{error.location.file}:{error.location.line}: ")


@pytest.mark.parametrize("body", PASSES)
def test_a_sound_program_prints_the_same(tmp_path, body):
    path, _ = write(tmp_path, body)
    assert ti92emu.run(path, "python", checked=True).output == ti92emu.run(path, "python", checked=False).output != ""


@pytest.mark.parametrize(
    "statement", ["tables.costs[0] = 256", "costs[0] = 256", "tables.turn = 256", "Land().size -= 1"]
)
def test_promises_hold_across_modules(tmp_path, statement):
    (tmp_path / "tables.py").write_text(
        "from __future__ import annotations\nfrom dataclasses import dataclass\nfrom ti92 import u8\n"
        "costs: list[u8] = [1]\nturn: u8 = 0\n@dataclass\nclass Land:\n    size: u8 = 0\n"
    )
    (tmp_path / "main.py").write_text(f"import tables\nfrom tables import Land, costs\ndef main():\n    {statement}\n")
    with pytest.raises(ti92emu.ProgramError, match=r"main\.py:4: OverflowError: .* takes 0 to 255"):
        ti92emu.run(tmp_path, "python", checked=True)


def test_modules_that_are_already_imported_can_be_checked(tmp_path, monkeypatch):
    from ti92emu.checked import RangeError, instrument_imported

    (tmp_path / "checked_sums.py").write_text("def double(n: int) -> int:\n    return n + n\n")
    monkeypatch.syspath_prepend(tmp_path)
    from checked_sums import double

    assert double(2**30) == 2**31
    instrument_imported(tmp_path)
    instrument_imported(tmp_path)
    assert double(2**29) == 2**30
    with pytest.raises(RangeError, match="2147483648 does not fit"):
        double(2**30)
