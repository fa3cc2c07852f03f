"""Link the support code that a program's primitives need."""

from ti92.errors import Diagnostic, SourceError
from ti92.raster import CANVAS_HEIGHT, CANVAS_WIDTH
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.analysis.goal import Foreign
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.calls import reachable, recursive_functions
from ti92kit.compiler.ir.walk import edit_blocks, statements
from ti92kit.compiler.product import Options
from ti92kit.compiler.targets.basic.nodes import Builtin
from ti92kit.compiler.targets.basic.picture_tables import Results, tabulate_pictures
from ti92kit.compiler.targets.basic.printing import prepare_console
from ti92kit.compiler.targets.basic.runtime import drawing, keyboard, sprites
from ti92kit.compiler.targets.basic.runtime.linking import link_routines
from ti92kit.compiler.targets.basic.templates import READING, SupportVariables
from ti92kit.compiler.targets.basic.unclipped import unclipped
from ti92kit.compiler.targets.bitmaps import patterned

_COMPILED = (
    drawing.draw_pixel, drawing.read_pixel, drawing.draw_line, drawing.draw_circle, drawing.fill_rect,
    drawing.draw_text, drawing.draw_fitting_text, drawing.fill_band, drawing.try_text, drawing.draw_picture,
    drawing.sleep, drawing.pace, sprites.draw_sprite, sprites.begin_tiles, sprites.put_tile, sprites.put_five_tiles,
    sprites.scroll_canvas, sprites.draw_small_text,
)  # fmt: skip
_WITH_HELD_KEYS = (keyboard.key_held, keyboard.poll_key, keyboard.wait_key, keyboard.sleep, keyboard.pace)
_OF_PICTURES = ("draw_picture", "draw_sprite", "put_tile")
_ON_THE_CANVAS = frozenset({
    "keep_canvas", "draw_pixel", "read_pixel", "draw_line", "draw_circle", "fill_rect", "draw_text", "draw_picture",
    "draw_small_text", "draw_sprite", "begin_tiles", "scroll_canvas",
})  # fmt: skip


def prepare_primitives(program: ir.Program, support: SupportVariables, options: Options) -> dict[str, Foreign]:
    """Before optimising. Returns what the primitives do to the program's storage."""
    used = _primitives(program)
    _refuse_the_impossible(program, used)
    _divide_exactly(program)
    if opening := prepare_console(program, options):
        _open_with(program, opening)
    for name in used.keys() & {"show_canvas", "end_tiles"}:
        _compute(program, name, lambda args: [])
    if "canvas_rows" in used:
        _compute(program, "canvas_rows", lambda args: [ir.Int(CANVAS_HEIGHT)])
    if "load_left" not in used:
        return {}
    program.globals.append(support["unread"])
    _compute(program, "load_left", lambda args: [support["unread"]])

    def seek(stmt: ir.Stmt) -> ir.Block | None:
        if isinstance(stmt, ir.Primitive) and stmt.name == "load_seek":
            return [ir.Assign(support["unread"], stmt.args[0], location=stmt.location)]
        return None

    for function in program.functions:
        edit_blocks(function.body, seek)
    return dict.fromkeys(READING, Foreign(writes=frozenset([support["unread"]])))


def link_support(context: Context) -> None:
    """Once ranges are known, so that only the drawing that may leave the canvas pays for clipping."""
    program = context.program
    draws = not _ON_THE_CANVAS.isdisjoint(_primitives(program))
    for _, stmt in context.everything() if draws else ():
        if isinstance(stmt, ir.Primitive) and (command := unclipped(stmt, program.pictures)):
            stmt.name, stmt.args = command
    used, known = _primitives(program), set(program.functions)
    opening = ["try_text"] * any(name in used for name in ("draw_text", "draw_fitting_text")) + ["clear_canvas"] * draws
    if opening:
        _open_with(program, opening)
    compiled = (*_COMPILED, *_WITH_HELD_KEYS) if "key_held" in used else _COMPILED
    if needed := {f.__name__: f for f in compiled if f.__name__ in [*used, *opening]}:
        link_routines(program, needed)
    if "start_greys" in used:
        program.pictures[:] = map(patterned, program.pictures)
        _compute(program, "start_greys", lambda args: [])
    for name, results in tabulate_pictures(program, _primitives(program)).items():
        _compute(program, name, results)
    context.untidy.update(set(program.functions) - known)


def _divide_exactly(program: ir.Program) -> None:
    """The front end divides a product that is too large for 32 bits a bit at a time. Here no product is."""
    for function in program.functions:
        if function.wide and not (function.wide is ir.Wide.QUOTIENT and program.checked):
            product, divisor = Builtin("*", tuple(function.parameters[:2])), function.parameters[2]
            quotient, remainder = (
                Builtin("int", (Builtin("/", (product, divisor)),)),
                ir.Binary(ir.Op.MOD, product, divisor),
            )
            results: list[ir.Expr] = [quotient] * (function.wide is not ir.Wide.REMAINDER)
            results += [remainder] * (function.wide is not ir.Wide.QUOTIENT)
            function.body = [ir.Return(results, location=function.location)]


def _primitives(program: ir.Program) -> dict[str, ir.Primitive]:
    everything = (stmt for function in reachable(program.roots) for stmt in statements(function.body))
    return {stmt.name: stmt for stmt in everything if isinstance(stmt, ir.Primitive)}


def _open_with(program: ir.Program, primitives: list[str]) -> None:
    """Run these once, before `main`, which the program may call again."""
    main = program.main
    body: ir.Block = [ir.Primitive(name, [], [], location=main.location) for name in primitives]
    if program.heap and main not in recursive_functions([main]):
        main.body[:0] = body
        return
    body.append(ir.Call(main, [], [], location=main.location))
    program.main = ir.Function(main.name, [], [], body, main.location)
    program.functions.append(program.main)


def _refuse_the_impossible(program: ir.Program, used: dict[str, ir.Primitive]) -> None:
    hint = 'build with --target native, or guard this with `if build_target() == "native":`'
    if "expand_canvas" in used:
        message = f"TI-BASIC can draw only on {CANVAS_WIDTH} x {CANVAS_HEIGHT} pixels, so screen.expand() is impossible"
        raise SourceError([Diagnostic(_caller(program, used["expand_canvas"]).location, message, hint)])
    drawn = next((used[name] for name in _OF_PICTURES if name in used), None)
    for picture in program.pictures:
        if drawn and (picture.width > CANVAS_WIDTH or picture.height > CANVAS_HEIGHT):
            message = (
                f"a picture of {picture.width} x {picture.height} pixels is larger than "
                f"TI-BASIC's canvas of {CANVAS_WIDTH} x {CANVAS_HEIGHT}"
            )
            location = _caller(program, drawn).location
            raise SourceError([Diagnostic(location, message, f"crop it, or {hint}")])


def _caller(program: ir.Program, primitive: ir.Primitive) -> ir.Stmt:
    """A call of the library function that holds the primitive: the user's own line."""
    owned = [(f, stmt) for f in reachable([program.main]) for stmt in statements(f.body)]
    holder = next(function for function, stmt in owned if stmt is primitive)
    return next((s for _, s in owned if isinstance(s, ir.Call) and s.function is holder), primitive)


def _compute(program: ir.Program, primitive: str, results: Results) -> None:
    """Replace a primitive by expressions, which the optimiser can move and fold."""

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if not (isinstance(stmt, ir.Primitive) and stmt.name == primitive):
            return None
        pairs = zip(stmt.results, results(stmt.args), strict=True)
        return [ir.Assign(result, value, location=stmt.location) for result, value in pairs]

    for function in program.functions:
        edit_blocks(function.body, edit)


def save_in_little_room(context: Context) -> None:
    """For a program that all but fills the original TI-92: make room for a save's list, and copy it less."""

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if isinstance(stmt, ir.Primitive) and stmt.name == "save_write":
            stmt.name = "save_move"
        elif isinstance(stmt, ir.Primitive) and stmt.name in ("save_begin", "load_read"):
            return [ir.Primitive("make_room", [], [], location=stmt.location), stmt]
        return None

    for function in context.program.functions:
        edit_blocks(function.body, edit)
