"""Finish the data block, and write `__init`, which fills it at every start."""

import re
from typing import Final

from ti92.errors import Ti92Error
from ti92kit.compiler.ir.nodes import MAX_DEPTH
from ti92kit.compiler.targets.m68k.layout import LARGEST_BLOCK, REACH, Area, FarBlock, Layout
from ti92kit.compiler.targets.m68k.machine.code import ARGUMENTS, Code
from ti92kit.compiler.targets.m68k.machine.emission import Text
from ti92kit.compiler.targets.m68k.machine.spilling import spill_symbol
from ti92kit.compiler.targets.m68k.packing import pack
from ti92kit.compiler.targets.m68k.ssa.graph import Cell, Routine, Unit, const
from ti92kit.m68k import instructions as m
from ti92kit.m68k.parser import LineParser

_CLEARED_AT_ONCE: Final = 32
_SUFFIXES: Final = {1: "b", 2: "w", 4: "l"}
_LARGEST_IMAGE: Final = 60_000  # so that one fits in a variable
_LONG_GAP: Final = re.compile(rb"\0{300,}")  # zeros, which are quicker and shorter to pass over than to unpack
_UNPACKER_SIZE: Final = 64  # what packing must save to be worth it


def stack_frames(unit: Unit, sizes: dict[Routine, int]) -> tuple[dict[Routine, int], int]:
    """Give each routine an offset above those of all its callers. Also return the room that they all take."""
    offsets = dict.fromkeys(unit.routines, 0)
    placed: set[Routine] = set()
    total = 0
    for routine in reversed(unit.routines):
        if routine not in placed:
            members = [member for member in routine.group or [routine] if member in offsets]
            top = max(offsets[member] for member in members)
            for member in members:
                offsets[member], top = top, top + sizes[member]
            placed.update(members)
            for call in (call for member in members for call in member.calls()):
                if isinstance(call.callee, Routine) and call.callee not in placed:
                    offsets[call.callee] = max(offsets[call.callee], top)
            total = max(total, top)
    return offsets, total


def argument_room(unit: Unit) -> int:
    return 4 * max(max(len(routine.parameters), len(routine.results)) for routine in unit.routines)


class Startup:
    """`text` is `__init`, and `images` the initial values that it copies."""

    def __init__(self, layout: Layout, codes: dict[Routine, Code]) -> None:
        self.layout = layout
        self.codes = codes
        self.images = Text("__image", "initial data")
        self.text = Text("__init", "start-up")
        self._parser = LineParser("__init", {})
        spills = [code.spill_size for code in codes.values() if code.routine.group]
        self.recursion_room = layout.unit.text_stack + MAX_DEPTH * max(spills, default=0)
        self._clear_near_block()
        for far in layout.far_blocks:
            self._make_far_block(far)
        self._cleared = len(self.text.items)
        self._fill_near_block()
        for far in layout.far_blocks:
            self._fill_far_block(far)
        self._write("rts")

    @property
    def references(self) -> list[str]:
        return self._parser.references

    def halves(self) -> tuple[Text, Text]:
        """`text` as `__init`, which makes and clears the blocks, and `__fill`, which needs the images."""
        clearing, filling = Text("__init", self.text.name), Text("__fill", self.text.name)
        clearing.add(None, *self.text.items[: self._cleared], m.Instruction("rts", 0))
        filling.add(None, *self.text.items[self._cleared :])
        return clearing, filling

    def ram(self, symbols: dict[str, int]) -> int:
        return symbols["__data_size"] + sum(far.size for far in self.layout.far_blocks)

    def _write(self, *lines: str) -> None:
        for line in lines:
            self.text.add(None, *self._parser.parse(line))

    def _clear_near_block(self) -> None:
        if self.recursion_room:  # the block's end may be out of a5's reach
            self._write("move.l a5,a0", "add.l #__data_end,a0", "move.l a0,a2")
            self._clear("__data_size")
            self._write("move.l a2,__stack_end(a5)", "lea __stack(a5),a0", "move.l a0,__stack_top(a5)")
        else:
            self._write("lea __data_end(a5),a0")
            self._clear("__data_size")

    def _fill_near_block(self) -> None:
        if areas := [area for area in self.layout.all_areas() if not area.far and area.content]:
            start = self.layout.image_start
            image = bytearray(max(area.offset + area.size for area in areas) - start)
            for area in areas:
                image[area.offset - start : area.offset - start + area.size] = area.content
            self._write(f"lea {start}(a5),a1")
            self._copy(bytes(image))
        for area in self.layout.areas.values():
            for cell in area.filled if not area.far else ():
                self._write(f"lea {area.offset + cell.offset}(a5),a1")
                self._fill_column(area, cell)

    def _make_far_block(self, far: FarBlock) -> None:
        size, pointer = _rounded(far.size), f"{far.pointer.offset}(a5)"
        self._write(f"move.l #{size},d0", "bsr allocate", f"move.l a0,{pointer}", f"add.l #{size},a0")
        self._clear(str(size))

    def _fill_far_block(self, far: FarBlock) -> None:
        pointer = f"{far.pointer.offset}(a5)"
        for area in (*self.layout.areas.values(), *self.layout.far_texts):
            if area.far is far and area.content:
                self._write(f"move.l {pointer},a1", f"add.l #{area.offset},a1")
                self._copy(area.content)
            for cell in area.filled if area.far is far else ():
                self._write(f"move.l {pointer},a1", f"add.l #{area.offset + cell.offset},a1")
                self._fill_column(area, cell)

    def _fill_column(self, area: Area, cell: Cell) -> None:
        """Its first row is at a1."""
        first, second = (self.layout.stored(cell, value) for value in cell.initial[:2])
        size, stores, rise = cell.size, area.rows, second - first
        if area.stride == size == 2 and stores % 2 == 0 and not rise:
            size, stores, first = 4, stores // 2, const(first % 0x10000 * 0x10001).low
        suffix = "l" if size == 4 else "w"
        self._write(_load(first, suffix, "d1"), _load(stores - 1, "w", "d0"))
        store = f"move.{_SUFFIXES[size]} d1,(a1)"
        lines = [f"{store}+"] if area.stride == cell.size else [store, _add(area.stride, "l", "a1")]
        self._repeat(*lines, *([_add(rise, suffix, "d1")] if rise else []))

    def _repeat(self, first: str, *others: str) -> None:
        """One time more than d0 says."""
        label = f".loop{len(self.text.items)}"
        self._write(f"{label}: {first}", *others, f"dbra d0,{label}")

    def _clear(self, size: str) -> None:
        """Clear this many bytes below a0."""
        self._write(*(f"moveq #0,d{n}" for n in range(1, 8)), "move.l d1,a1", f"move.w #{size}/{_CLEARED_AT_ONCE}-1,d0")
        self._repeat("movem.l d1-d7/a1,-(a0)")

    def _copy(self, content: bytes) -> None:
        """Copy these bytes to a1, which is even and leads to zeros."""
        done = 0
        for gap in _LONG_GAP.finditer(content):
            start, end = gap.start() + gap.start() % 2, gap.end() - gap.end() % 2
            self._copy_image(content[done:start])
            self._write(*[_add(end - start, "l", "a1")] * (gap.end() < len(content)))
            done = end if gap.end() < len(content) else len(content)
        self._copy_image(content[done:])

    def _copy_image(self, content: bytes) -> None:
        if len(content) > _LARGEST_IMAGE:
            self._copy_image(content[:_LARGEST_IMAGE])
            self._copy_image(content[_LARGEST_IMAGE:])
            return
        if not content:
            return
        label = f"__image{len(self.images.items)}"
        packed = pack(content) if len(content) > _UNPACKER_SIZE else content
        is_packed = len(packed) + _UNPACKER_SIZE < len(content)
        self.images.add(None, m.Label(label), m.Data(packed if is_packed else content), m.Even())
        self._write(f"lea {label}(pc),a0")
        if is_packed:
            self._write("bsr __unpack")
        else:
            self._write(_load((len(content) - 1) // 2, "w", "d0"))
            self._repeat("move.w (a0)+,(a1)+")

    def symbols(self, storage: dict[str, int]) -> dict[str, int]:
        """Place the library's storage and the frames above the tables, and return every offset from a5."""
        layout, unit = self.layout, self.layout.unit
        symbols, top = dict(layout.offsets), layout.top
        for name, size in (storage | {ARGUMENTS: argument_room(unit)}).items():
            symbols[name] = top
            top += size + size % 2
        frames, room = stack_frames(unit, {r: r.frame_size + code.spill_size for r, code in self.codes.items()})
        for routine, offset in frames.items():
            symbols[routine.frame] = top + offset
            symbols[spill_symbol(self.codes[routine])] = top + offset + routine.frame_size
        top += room
        if top > REACH:
            raise Ti92Error(
                f"the strings and other locals of the functions that can be running at once take {room:,} bytes, "
                "which is too much for native code: give the strings a MaxLength"
            )
        size = min(_rounded(top - layout.bottom + self.recursion_room), LARGEST_BLOCK)
        ends = {"__data_size": size, "__data_bias": -layout.bottom, "__data_end": layout.bottom + size}
        return symbols | ends | {"__stack": top, "__globals": layout.traced.start, "__globals_end": layout.traced.stop}


def _load(number: int, suffix: str, register: str) -> str:
    return f"{'moveq' if -128 <= number < 128 else f'move.{suffix}'} #{number},{register}"


def _add(number: int, suffix: str, register: str) -> str:
    return f"{'addq' if 1 <= number <= 8 else 'add'}.{suffix} #{number},{register}"


def _rounded(size: int) -> int:
    return size + -size % _CLEARED_AT_ONCE
