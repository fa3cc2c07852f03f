"""The game's rules_lst.txt, and the group bonuses in it, worked out for every pair of units."""

from dataclasses import replace
from typing import Final

from tables.art import ROOMY
from tables.sheet import DATA, read_sheet
from ti92 import rules
from ti92.errors import SourceError
from ti92.rules.model import CombatRow

EVEN: Final = 20  # the edge of a unit that has no bonus
_MOST_EDGE: Final = 10 * EVEN

UNIT_ROWS: Final = read_sheet(
    "units.csv", "name market only sprite offence defence hp armour range speed stealth converts foe rank price", 4, 48
)
UNIT_NAMES: Final = tuple(row.text("name", 15) for row in UNIT_ROWS)
RULES: Final = rules.load(DATA / "rules_lst.txt", UNIT_NAMES, max_strength=255)
if RULES.file.warnings:  # a row that is out of step with units.csv would change the wrong unit
    raise SourceError(replace(warning, severity="error") for warning in RULES.file.warnings)

_rows = [unit.combat for unit in RULES.file.units]
_styles = list(dict.fromkeys(_rows))
STYLES: Final = tuple(_styles.index(row) for row in _rows)
STYLE_COUNT: Final = len(_styles)


def is_engine(unit: int) -> bool:
    return any(RULES.file.group_names[group].casefold() == "siege" for group in _rows[unit].groups)


def _edge(style: int, other: int) -> int:
    attack, defence = RULES.file.multipliers(STYLES.index(style), STYLES.index(other))
    return min(round(EVEN * attack / defence), _MOST_EDGE) if defence else _MOST_EDGE


# What one style's offence is multiplied by against another, in parts of EVEN. A row for each striker.
EDGES: Final = tuple(_edge(style, other) for style in range(STYLE_COUNT) for other in range(STYLE_COUNT))


def _beats(one: CombatRow, other: CombatRow) -> bool:
    return any(group in other.groups and times > 1 for group, times in one.attack)


GROUP_NAMES: Final = tuple("/".join(RULES.file.group_names[group] for group in sorted(row.groups)) for row in _styles)


def _matchup(style: int, width: int) -> str:
    """Name a style's groups, and as far as there is room those that it has bonuses against and those that it fears."""
    row, names = _styles[style], RULES.file.group_names
    parts = [GROUP_NAMES[style]]
    for multipliers, suffix in ((row.attack, ""), (row.defence, "def ")):
        for times in dict.fromkeys(times for _, times in multipliers):
            groups = "/".join(names[group] for group, other in multipliers if other == times)
            parts.append(f"x{float(times):g} {suffix}v {groups}")
    while len(parts) > 1 and len(" ".join(parts).strip()) > width:
        parts.pop()
    text = " ".join(parts).strip()
    feared = {group for other in _styles for group in sorted(other.groups)[:1] if _beats(other, row)}
    whole = f"{text}, fears {'/'.join(names[group] for group in sorted(feared))}"
    return (whole if ROOMY and feared and len(whole) <= width else text)[:width]


MATCHUPS: Final = tuple(_matchup(style, 39) for style in range(STYLE_COUNT))
BRIEF_MATCHUPS: Final = tuple(_matchup(style, 24) for style in range(STYLE_COUNT))
