"""Each file in cases/ is named after the one pass that its programs go through."""

import re
from pathlib import Path

import pytest

from tests.ti92kit.compiler.ir_runner import run_ir
from tests.ti92kit.compiler.optimise.casefile import read_cases
from ti92kit.compiler import frontend, routes
from ti92kit.compiler import optimise as passes
from ti92kit.compiler.analysis.context import Context
from ti92kit.compiler.ir import nodes as ir
from ti92kit.compiler.ir.printer import format_program
from ti92kit.compiler.ir.validate import validate
from ti92kit.compiler.ir.walk import statements
from ti92kit.compiler.optimise import Foreign, Goal, optimise
from ti92kit.compiler.source import loader


def each_function(run):
    return lambda context: [run(function, context) for function in context.program.functions]


def inline(context):
    inliner = passes.Inliner(context, passes.tidy)
    for function in context.program.functions:
        inliner.inline_into(function)


def after_tidying(run):
    return lambda context: (each_function(passes.tidy)(context), run(context))


def narrowed(run):
    return lambda context: (passes.narrow_ranges(context), run(context))


PASSES = {
    "affine": after_tidying(passes.compute_affine_columns),
    "algebra": each_function(passes.tidy),
    "alphabets": after_tidying(narrowed(passes.settle_characters)),
    "base_cases": after_tidying(passes.peel_base_cases),
    "branches": each_function(passes.simplify_branches),
    "characters": after_tidying(narrowed(passes.encode_characters)),
    "constant_data": after_tidying(passes.read_constant_data),
    "counted_loops": each_function(passes.form_counted_loops),
    "dead_code": each_function(passes.drop_dead_code),
    "dead_data": after_tidying(passes.drop_dead_data),
    "evaluation": each_function(passes.propagate),
    "webs": each_function(lambda function, _: passes.split_webs(function)),
    "dead_stores": after_tidying(passes.drop_dead_stores),
    "fields": after_tidying(passes.lift_fields),
    "initialisers": after_tidying(each_function(passes.merge_initialisers)),
    "placement": after_tidying(narrowed(passes.place_objects)),
    "unboxing": after_tidying(lambda context: (passes.unbox_records(context), each_function(passes.tidy)(context))),
    "unchecked": after_tidying(narrowed(passes.drop_checks)),
    "inlining": after_tidying(inline),
    "jump_threading": each_function(passes.thread_branches),
    "localising": passes.localise_globals,
    "propagation": each_function(passes.propagate),
    "relations": after_tidying(narrowed(passes.relate_values)),
    "ranges": after_tidying(passes.narrow_ranges),
    "scalars": after_tidying(passes.split_tables),
    "selects": each_function(passes.form_selects),
    "signatures": passes.trim_signatures,
    "slices": after_tidying(narrowed(passes.borrow_strings)),
    "symbols": after_tidying(narrowed(passes.encode_symbols)),
    "versioning": lambda context: optimise(context.program, Goal.NATIVE),
    "tabulation": after_tidying(narrowed(passes.tabulate)),
    "tail_calls": after_tidying(passes.loop_tail_calls),
    "temporaries": each_function(passes.fold_temporaries),
}


@pytest.mark.parametrize("case", read_cases(Path(__file__).parent / "cases"), ids=str)
def test_case(case, tmp_path, monkeypatch):
    if case.file.stem != "evaluation":  # which would leave nothing of most cases
        monkeypatch.setattr("ti92kit.compiler.optimise.propagation.evaluated", lambda stmt, known: None)
    path = case.write_source(tmp_path)
    is_script = "def main(" not in path.read_text()
    if is_script:
        program, _ = routes.translate(loader.load(path, "native"), "unchecked" not in case.name, "native")
    else:
        program = frontend.translate(path, checked="checked" in case.name)
    printed = run_ir(program)
    context = Context(
        program, Goal.NATIVE if is_script or case.file.stem in ("characters", "slices", "symbols") else Goal.BASIC
    )
    PASSES[case.file.stem](context)
    context.survey()
    validate(program)
    assert run_ir(program) == printed
    case.check(re.sub(r"^def out_of_.*\n.*\n", "", format_program(program), flags=re.MULTILINE))


def translate(tmp_path, source):
    (tmp_path / "case.py").write_text(source)
    return frontend.translate(tmp_path / "case.py")


def test_nothing_is_assumed_of_storage_that_a_foreign_program_writes(tmp_path):
    program = translate(tmp_path, "n = 0\ndef main() -> None:\n    global n\n    n = 1\n    print(n)\n")
    (shared,) = program.globals
    body = program.main.body
    stored = next(i for i, s in enumerate(body) if isinstance(s, ir.Assign) and s.target is shared)
    body.insert(stored + 1, ir.Primitive("other", [], [], location=program.main.location))
    optimise(program, Goal(basic=True, foreign={"other": Foreign(writes=frozenset([shared]))}))
    assert shared.type == ir.INT
    assert list(statements(program.main.body))[-1].args[0] is shared


def test_an_inlined_search_stores_no_answer_that_its_type_has_lost(tmp_path):
    program = translate(tmp_path, """
marks = [0, 0, 0]
def first(n: int) -> int:
    for mark in marks:
        marks[n] = 1
        return mark - 50
    return 1
def main() -> None:
    for n in range(3):
        print(first(n))
""")  # fmt: skip
    context = Context(program, Goal.BASIC)
    after_tidying(narrowed(inline))(context)
    assert run_ir(program) == run_ir(translate(tmp_path, (tmp_path / "case.py").read_text()))
