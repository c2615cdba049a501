"""The names that a formula may use. Each has a fixed place, by which a hit gives its value."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import vec

from stymie.core.state import Track
from stymie.games.forum.state import LAYOUT

# First come the names of the hit itself.
POWER: Final = 0
SPECIAL: Final = 1
MATCHING_ATTACK: Final = 2
MATCHING_DEFENSE: Final = 3
STAT_DAMAGE: Final = 4
DAMAGE: Final = 5
# Then each stat twice, the attacker's before the target's: the tracks, and those of the sheet.
FIRST_STAT: Final = 6
TRACKS: Final = vec[Track](LAYOUT.tracks)
STATS: Final = (*[track.name for track in TRACKS], "max_hp")

# What has been worked out by the time that each formula is needed.
_KNOWN_TO: Final = frozendict(
    stat_damage=("", ""),
    defended=("stat_damage", ""),
    damage=("stat_damage", ""),
    dodge_chance=("", ""),
    crit_chance=("", ""),
    crit_damage=("stat_damage", "damage"),
)
FORMULAS: Final = tuple(_KNOWN_TO)


def names_for(formula: str, declared: Iterable[str]) -> tuple[str, ...]:
    stats = [f"{who}.{stat}" for stat in (*STATS, *declared) for who in ("attacker", "target")]
    return ("power", "special", "attack", "defense", *_KNOWN_TO[formula], *stats)
