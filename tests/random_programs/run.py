"""Compare random programs with CPython: `python -m tests.random_programs.run --help`."""

import faulthandler
import gc
import itertools
import resource
import tempfile
import textwrap
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from tests.random_programs.aims import AIMS
from tests.random_programs.compare import Finding, examine

_MOST_FAULTS = 30  # after which a run stops
_MOST_MEMORY = 3 * 2**30  # bytes for a worker, so that `[0] * 2**31` in a draft is a MemoryError
_PATIENCE = 900  # seconds for one seed, after which its worker shows where it is and ends the run


@dataclass(frozen=True)
class Trial:
    source: str
    findings: list[Finding]
    programs: int = 1

    @property
    def faults(self):
        return [finding for finding in self.findings if finding.is_fault]

    @property
    def outcome(self):
        return "faulty" if self.faults else self.findings[0].verdict if self.findings else "agreed"


def write_case(seed, folder, aim):
    """The seed's case, its file, and how it ends under CPython."""
    path = folder / "case.py"
    for case in AIMS[aim].cases(seed):
        path.write_text(case.source, encoding="utf-8")
        if expected := AIMS[aim].reference(path):
            return case, path, expected
    raise AssertionError("the cases have no end")


def try_seed(seed, folder, aim, forms=()):
    """One trial; or, if a file of several programs goes wrong, one for each."""
    case, path, expected = write_case(seed, folder, aim)
    forms = forms or AIMS[aim].forms(seed)
    whole = Trial(case.source, _first_finding(path, forms, expected), len(case.parts) or 1)
    if not (whole.findings and case.parts):
        return [whole]
    trials, forms = [], forms[forms.index(whole.findings[0].form) :]
    for part in case.parts:
        path.write_text(part, encoding="utf-8")
        trials.append(Trial(part, _first_finding(path, forms, AIMS[aim].reference(path))))
    return [whole] if whole.faults and not any(trial.faults for trial in trials) else trials


def _first_finding(path, forms, expected):
    return list(itertools.islice(filter(None, (examine(path, form, expected) for form in forms)), 1))


def _try_alone(seed, aim, forms):
    gc.set_threshold(1_000_000)  # at the usual rate, collecting takes an eighth of the time
    start = time.process_time()
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    faulthandler.enable()
    faulthandler.dump_traceback_later(_PATIENCE, exit=True)
    with tempfile.TemporaryDirectory(f"_seed_{seed}") as folder:
        return try_seed(seed, Path(folder), aim, forms), time.process_time() - start


@click.command()
@click.option("--aim", type=click.Choice(tuple(AIMS)), default="scripts", help="What the programs put to the test.")
@click.option("--first", default=0, help="The first seed.")
@click.option("--count", default=3000, type=click.IntRange(1), help="How many programs, apart from those refused.")
@click.option("--minutes", default=float("inf"), help="Stop early, after so many CPU-minutes.")
@click.option("--form", "forms", multiple=True, help="Only these, such as native or ir-optimised. See compare.py.")
@click.option("--jobs", type=click.IntRange(1), help="How many processes; one for each core by default.")
@click.option("--keep", default="build/random-programs", type=Path, help="Where programs with faults are saved.")
@click.option("--verbose", is_flag=True, help="Show the refusals too.")
def main(aim, first, count, minutes, forms, jobs, keep, verbose):
    """Compare compiled random programs with CPython."""
    outcomes, lines, seconds = Counter(), 0, 0
    seeds = range(first, first + 5 * count + 20)
    with ProcessPoolExecutor(jobs) as pool:  # unlike multiprocessing's Pool, it notices a worker that has died
        for seed, (trials, taken) in enumerate(pool.map(partial(_try_alone, aim=aim, forms=forms), seeds), first):
            seconds += taken
            for number, trial in enumerate(trials):
                outcomes[trial.outcome] += trial.programs
                lines += trial.source.count("\n")
                for finding in trial.findings if verbose else trial.faults:
                    keep.mkdir(parents=True, exist_ok=True)
                    path = keep / f"{aim}_{seed}_{number}.py"
                    path.write_text(trial.source + textwrap.indent(f"{finding}\n", "# "), encoding="utf-8")
                    click.echo(f"{path} {finding}".partition("\n")[0])
            if (
                outcomes["agreed"] + outcomes["faulty"] >= count
                or seconds >= 60 * minutes
                or outcomes["faulty"] > _MOST_FAULTS
            ):
                pool.shutdown(cancel_futures=True)
                break
            if seed % 50 == 49:
                click.echo(f"seed {seed}: {dict(outcomes)}", err=True)
    total = outcomes.total()
    click.echo(f"seeds {first} to {seed}: " + ", ".join(f"{n} {outcome}" for outcome, n in outcomes.most_common()))
    click.echo(f"{lines / total:.0f} lines and {seconds / total:.2f} CPU-seconds a program")
    raise SystemExit(outcomes["faulty"] > 0 or not outcomes["agreed"])


if __name__ == "__main__":
    main()
