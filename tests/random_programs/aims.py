"""What a run puts to the test: who writes its programs, what they should do, and the forms in which they are tried."""

import itertools
import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.language.support import TARGETS
from tests.random_programs import mutants
from tests.random_programs.annotated import characters, edges, generator, passes, widths
from tests.random_programs.compare import reference, under_cpython
from tests.random_programs.scripts import generator as scripts

_BUFFERS = (48, 100, 200, 400)  # no page holds more than this, before its links are added


class Case(NamedTuple):
    """One file. If it holds several programs, `parts` has each alone."""

    source: str
    parts: tuple = ()


class Aim(NamedTuple):
    """`cases` has no end; the first for which `reference` gives an ending is the seed's."""

    cases: Callable
    reference: Callable
    forms: Callable


def _every_target(seed, unchecked=0.4, tokenized=0.5, first=("ir",)):
    """The seed picks which are unchecked or tokenized, and the calculator's mode."""
    dice, forms = random.Random(seed), []
    for target in (*first, *TARGETS):
        options = ["unchecked"] * (dice.random() < unchecked)
        if target.startswith("ti92"):
            options += ["tokenized"] * (dice.random() < tokenized) + dice.choice(([], [], ["exact"], ["approximate"]))
        forms.append("-".join([target, *options]))
    return forms


def _annotated(aim, seed):
    return map(Case, generator.candidates(seed, aim))


def _scripts(seed):
    for attempt in itertools.count():
        batch = scripts.batch(seed, attempt)
        yield Case(scripts.joined(batch), tuple(scripts.joined([script]) for script in batch) * (len(batch) > 1))


def _written_by(write, seed):
    return (Case(write(f"{seed} {attempt}")) for attempt in itertools.count())


def _for_passes(seed):
    ir = "ir-optimised" + "-basic" * (seed % 2) + "-unchecked" * (seed % 4 < 3)
    return [ir, ("ti92" if seed % 3 else "ti92plus") + "-tokenized" * (seed % 5 == 0) + "-unchecked" * (seed % 8 < 7)]


def _for_68000(seed):
    return ["bare" + "-unchecked" * (seed % 5 < 3) + "-direct" * (seed % 3 == 1)]


def _either_reference(path):
    return reference(path) if "def main(" in path.read_text(encoding="utf-8") else under_cpython(path)


def _ending_or_stop(path):
    return reference(path) or reference(path, stops=True)


def _paged(seed):
    return [f"native-paged{_BUFFERS[seed // 3 % 4]}"]


AIMS = {
    "scripts": Aim(_scripts, under_cpython, partial(_every_target, unchecked=0.1, tokenized=0.2, first=("python",))),
    "values": Aim(partial(_annotated, "values"), reference, _every_target),
    "hazards": Aim(partial(_annotated, "hazards"), reference, _every_target),
    "stops": Aim(
        partial(_annotated, "stops"), partial(reference, stops=True), partial(_every_target, unchecked=0, tokenized=0)
    ),
    "passes": Aim(partial(_written_by, passes.program), partial(under_cpython, most_lines=20_000), _for_passes),
    "widths": Aim(
        lambda seed: _written_by(characters.program if seed % 4 == 3 else widths.program, seed),
        under_cpython,
        _for_68000,
    ),
    "paging": Aim(
        lambda seed: _scripts(seed) if seed % 19 == 0 else _annotated("values", seed), _either_reference, _paged
    ),
    "mutants": Aim(lambda seed: map(Case, mutants.programs(seed)), mutants.reference, mutants.forms),
    "edges": Aim(partial(_written_by, edges.program), _ending_or_stop, lambda _: ["native"]),
}
