"""A slice of `stress_sharing`, which `make fuzz-passes` runs in full."""

import pytest

from tests.ti92kit.compiler import stress_sharing


@pytest.mark.parametrize("seed", range(4))
def test_random_scripts_agree_with_cpython(seed, tmp_path):
    stress_sharing.check(seed, tmp_path)
