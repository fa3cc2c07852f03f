"""What a program needs to know about its place on the calculator, whatever the target."""

from ti92kit.compiler import product
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.walk import edit_blocks
from ti92kit.compiler.product import Build, Options
from ti92kit.files import values


def settle_folder(program: ir.Program, options: Options) -> None:
    """Replace the primitives that depend only on the program's folder by their values."""
    folder = product.folder_of(program.name, options)
    constants: dict[str, ir.Expr] = {
        "save_format": ir.Int(product.save_format(folder)),
        "former_folder": ir.Str(product.former_folder(program.name, folder).encode()),
    }

    def edit(stmt: ir.Stmt) -> ir.Block | None:
        if isinstance(stmt, ir.Primitive) and stmt.name in constants:
            return [ir.Assign(result, constants[stmt.name], location=stmt.location) for result in stmt.results]
        return None

    for function in program.functions:
        edit_blocks(function.body, edit)


def add_manifest(build: Build) -> None:
    """List the variables whose names do not show that they are the build's, so that `send` may replace them later."""
    if names := [variable.name for variable in build.variables if not product.is_own_name(variable.name)]:
        build.variables.append(values.to_variable(build.folder, product.MANIFEST, product.manifest_text(names)))
