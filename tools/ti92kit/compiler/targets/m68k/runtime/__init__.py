"""The 68000 side of the primitives, and the start-up around compiled code. Only what is used is linked."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ti92 import keypad
from ti92._primitives import MAX_SAVE
from ti92kit.compiler import product
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.product import Build, CodeSpan, Options, Origin
from ti92kit.compiler.targets.m68k.heap.support import allocation_points
from ti92kit.compiler.targets.m68k.runtime import assets, console
from ti92kit.compiler.targets.m68k.runtime.features import Calls, Features
from ti92kit.files import ARCHIVED, Variable, VarType

if TYPE_CHECKING:
    from ti92kit.compiler.targets.m68k import Image

__all__ = ["add_image", "archive_parts_if_needed", "package", "prepare", "routine_library"]

_SHARED: tuple[str, ...] = ("system", "in_use", "variables", "saves", "keys", "shapes", "images")
_SHARED += ("planes", "interrupts", "keyboard", "sprites", "tiles", "parts", "pages")
_SHARED += tuple(sorted(path.stem for path in Path(__file__).parent.glob("float_*.s")))
_MOST_RAM, _MOST_RAM_WITH_HEAP = 160_000, 110_000  # of a TI-92 Plus's 190,000 bytes


def prepare(program: ir.Program, options: Options, characters: range = range(256)) -> str:
    """The library for a whole program, as assembly text."""
    mark = product.signature(program.name).encode() + b"\0"
    own = _read(["program"]) + console.source(program, options, _read)
    own = own.replace(".if_recording", ".if_used start" if options.record_output else ".if_used")
    own = own.replace("@signature\n", assets.data(mark))
    own += f".routine final_pause\n{assets.data(product.FINAL_PAUSE.encode() + bytes(1))}"
    path = f"{product.folder_of(program.name, options)}\\{product.ENTRY}"
    left = assets.character_range(program)
    characters = range(max(left.start, characters.start), min(left.stop, characters.stop))
    return _shared(program, Features.of(program), own, path, characters, product.FAILURE, product.OUTPUT)


def routine_library(
    program: ir.Program, path: str, characters: range, failure: str, output: str, wire: str = ""
) -> str:
    """The library for the `@native` function at `path`. The other three name its message, its output and its wire."""
    features = Features.of(program, is_routine=True)
    at = program.main.location
    overflow = f"{Path(at.file).name[:40]}:{at.line}: OverflowError: an int that is passed in does not fit in 32 bits"
    own = _read(["routine"]) + _text("wire_name", wire) + _text("overflow_text", overflow)
    return _shared(program, features, own, path, characters, failure, output)


def _text(label: str, text: str) -> str:
    return f".routine {label}\n{assets.data(bytes([len(text)]) + text.encode('ascii', 'replace'))}"


def package(image: "Image", program: ir.Program, options: Options) -> Build:
    folder = product.folder_of(program.name, options)
    build = Build(options.target, folder, [], listings={"asm": image.listing()}, ram=image.ram)
    build.ram += Features.of(program).planes_size
    build.allocation_points = allocation_points(image.symbols)
    add_image(build, product.ENTRY, image)
    archive_parts_if_needed(build, program)
    return build


def add_image(build: Build, name: str, image: "Image") -> None:
    build.variables.append(Variable(build.folder, name, VarType.ASM, image.payload))
    build.variables += (Variable(build.folder, part, VarType.OTHER, data) for part, data in image.parts.items())
    build.native_lines[name] = [
        CodeSpan(offset, size, tuple(Origin(*frame) for frame in frames)) for offset, size, frames in image.lines
    ]
    if image.parts:
        build.parts[name] = list(image.parts)
    if "pace_asked" in image.symbols:
        build.pace_cells[name] = image.symbols["pace_asked"]
    if image.pager:
        build.pagers[name] = image.pager
    for part, size in image.sizes.items():
        build.sizes[part] = build.sizes.get(part, 0) + size


def archive_parts_if_needed(build: Build, program: ir.Program) -> None:
    """Parts in RAM are easier to replace, so they stay there unless that would leave the program too little."""
    needed = sum(len(variable.data) for variable in build.variables) + build.ram
    if needed > (_MOST_RAM_WITH_HEAP if program.heap else _MOST_RAM):
        parts = {part for names in build.parts.values() for part in names}
        build.variables[:] = (replace(v, attribute=ARCHIVED) if v.name in parts else v for v in build.variables)


def _read(names: Iterable[str]) -> str:
    return "".join(Path(__file__).with_name(f"{name}.s").read_text("ascii") for name in names)


def _shared(
    program: ir.Program, features: Features, own: str, path: str, characters: range, failure: str, output: str
) -> str:
    calls = Calls(program)
    text = f"MAX_SAVE = {MAX_SAVE}\n{assets.tile_constants(program.pictures, calls)}{_read(_SHARED)}{own}"
    text += f"OWN_PATH_LENGTH = {len(path) + 1}\n.routine own_path\n{assets.data(bytes(1) + path.encode() + bytes(1))}"
    names = {
        "folder_prefix": path[: path.index("\\") + 1],
        "failure_name": failure,
        "output_name": output,
        "backdrop_name": product.BACKDROP,
    }
    for label, name in names.items():
        text += f".routine {label}\n{assets.data(bytes([len(name)]) + name.encode())}"
    text = text.replace("@key_codes\n", assets.data(b"".join(code.to_bytes(2) for code in keypad.MATRIX)))
    text += assets.fonts_source(calls, characters, _read(["text"]))
    text += assets.pictures_source(program.pictures, calls, greys=features.greys)
    return features.applied(f"ASKS_PER_FRAME = {keypad.ASKS_PER_FRAME}\n{text}")
