"""Tests with many forms or targets. A plain run keeps a fixed share of the cases of each; `--all` keeps them all."""

import math
import zlib
from collections import defaultdict

# By the start of a test's id: one case in this many is kept.
SLICES = {
    "tests/language/test_derived_classes.py": 6,
    "tests/language/test_expressions.py": 5,
    "tests/language/test_programs.py::test_prints": 4,
    "tests/language/test_library.py": 2,
    "tests/language/test_properties.py": 4,
    "tests/language/test_random_": 5,
    "tests/language/test_routines.py": 2,
    "tests/language/test_scripts.py::test_does_what": 3,
    "tests/language/test_stops.py::test_every_target": 3,
    "tests/language/test_wrong_arguments.py": 6,
    "tests/random_programs/test_random_programs.py::test_a_script_on_each_topic": 2,
    "tests/ti92/test_library_docs.py": 2,
    "tests/ti92/test_rules_on_calculators.py": 3,
    "tests/ti92kit/compiler/runtime/test_library_on_targets.py": 2,
    "tests/ti92kit/compiler/targets/basic/test_frame.py": 3,
    "tests/ti92kit/compiler/targets/basic/test_scripts.py": 2,
    "tests/ti92kit/compiler/targets/hybrid/": 2,
    "tests/ti92kit/compiler/targets/m68k/test_programs.py": 2,
    "ti92src/rabble/tests/test_data.py": 2,
    "ti92src/rabble/tests/test_released.py::test_each_target": 2,
}
# These have no @native function, so their `ti92plus` build is their `ti92` one but for a few commands.
ON_ONE_BASIC = tuple(f"ti92src/examples/{name}/" for name in ("adventure", "crates", "lemonade", "projectile", "snake"))
TOO_LONG = (
    "tests/ti92cli/test_build.py::test_a_program_builds_to_the_same_bytes_and_libtifiles_agrees[rabble]",
    "tests/ti92cli/test_build.py::test_a_program_builds_to_the_same_bytes_and_libtifiles_agrees[examples/projectile]",
    "tests/ti92cli/test_link_commands.py::test_selftest_on_pedrom",
    "tests/ti92emu/linked/test_serial.py::test_all_else_that_pedrom_supports",
    "tests/ti92emu/linked/test_tiemu_process.py::test_its_own_window_takes_the_keyboard_and_keeps_saves",
)


def left_out(items):
    cases = defaultdict(list)
    for item in items:
        cases[item.nodeid.partition("[")[0]].append(item)
    dropped = {item for item in items if item.nodeid.startswith(ON_ONE_BASIC) and item.nodeid.endswith("[ti92plus]")}
    dropped.update(item for item in items if item.nodeid in TOO_LONG)
    for test, group in cases.items():
        share = next((share for start, share in SLICES.items() if test.startswith(start)), 1)
        shuffled = sorted(group, key=lambda item: zlib.crc32(item.nodeid.encode()))
        dropped.update(shuffled[math.ceil(len(group) / share) :])
    return dropped
