"""The command line of the stress tests that write scripts: FIRST_SEED END_SEED."""

import sys
import tempfile
from pathlib import Path


def run_seeds(check, source_of):
    """A failure shows its seed and its script."""
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(int(sys.argv[1]), int(sys.argv[2])):
            try:
                check(seed, Path(scratch))
            except Exception as error:
                error.add_note(f"seed {seed}:\n{source_of(seed)}")
                raise
