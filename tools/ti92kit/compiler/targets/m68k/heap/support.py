"""The heap's assembly text, and the figures that it shares with the compiler."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.targets.m68k.heap.constants import CODED_TEXT

SLOT: Final = 4  # bytes
PAGE_SLOTS: Final = 62  # the most in an object that shares a page
MOST_PAGES: Final = 253  # in one block of the OS
MOST_SLOTS: Final = 64 * MOST_PAGES - 2
VECTOR_LENGTH, VECTOR_CAPACITY = 4, 8  # their offsets
KEPT_VECTORS: Final = 24  # sites that can use their last vector again
KEPT_FROM: Final = SLOT * 128  # where they are listed, after the free cells of each kind
WIDENING: Final = 4  # the fewest slots that a full vector gains
STACK_ROOM: Final = 2048  # bytes of stack, past which a recursion goes on in the heap

_SHARED: Final = {
    "PAGE_SLOTS": PAGE_SLOTS,
    "MOST_PAGES": MOST_PAGES,
    "MOST_SLOTS": MOST_SLOTS,
    "V_LENGTH": VECTOR_LENGTH,
    "V_CAPACITY": VECTOR_CAPACITY,
    "KEPT_VECTORS": KEPT_VECTORS,
    "KEPT_FROM": KEPT_FROM,
    "WIDENING": WIDENING,
    "STACK_ROOM": STACK_ROOM,
    "LONGEST_TEXT": ir.TEXT.capacity,
    "CODED_TEXT": CODED_TEXT,
}
_NEW_RECORD: Final = """
.routine __new_{slots} () -> (a0) uses d0/a0
        move.l  __free_cells+4*{slots}(a5),d0
        beq.s   .empty
        movea.l d0,a0
        move.l  (a0),__free_cells+4*{slots}(a5)
        rts
.empty: moveq   #{slots},d0
        bra     __refill
"""


def allocation_points(symbols: Mapping[str, int]) -> dict[int, int]:
    """The offset of each instruction that runs once for each allocation, and its cycles."""
    first_cycles = {"__allocate": 8, "__new_exact": 4} | {f"__new_{slots}": 16 for slots in range(1, PAGE_SLOTS + 1)}
    return {symbols[name]: cycles for name, cycles in first_cycles.items() if name in symbols}


def heap_library(arena: int | None) -> str:
    """With an `arena` of so many bytes, there are only strings and nothing is collected."""
    parts = [f"{name} = {value}\n" for name, value in (_SHARED | {"ARENA": arena or 0}).items()]
    for name in ("blocks", *(("collector", "vectors") if arena is None else ("arena",)), "recursion", "texts"):
        parts.append(Path(__file__).with_name(f"{name}.s").read_text("ascii"))
    parts += [_NEW_RECORD.format(slots=slots) for slots in range(1, PAGE_SLOTS + 1)]
    return "".join(parts).replace(".if_collecting", ".if_used __allocate" if arena is None else ".if_used")
