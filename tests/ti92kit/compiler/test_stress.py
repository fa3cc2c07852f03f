"""Slices of `stress_sharing` and `stress_growth`, which `make fuzz-passes` runs in full."""

import pytest

from tests.ti92kit.compiler import stress_growth, stress_sharing


@pytest.mark.parametrize("seed", range(4))
def test_random_scripts_agree_with_cpython(seed, tmp_path):
    stress_sharing.check(seed, tmp_path)


@pytest.mark.parametrize("seed", range(6))
def test_growing_values_stay_in_the_ranges_found_for_them(seed, tmp_path):
    stress_growth.check(seed, tmp_path)
