"""The names that a formula may use. Each has a fixed place, by which a hit gives its value."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Final, final

from stymie.core.formulas import Formula, Name, parse
from stymie.core.words import listing, suggestion
from stymie.games.forum.state import LAYOUT

# First come the names of the hit itself.
POWER: Final = 0
SPECIAL: Final = 1
MATCHING_ATTACK: Final = 2
MATCHING_DEFENSE: Final = 3
STAT_DAMAGE: Final = 4
DAMAGE: Final = 5
STAT: Final = 6  # and then each stat twice, the attacker's before the target's
TRACKS: Final = list(LAYOUT.tracks)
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


@final
class Stat(Name):
    """One of the tracks, or else a `place` among the sheet's fixed stats."""

    def __init__(self, number: int) -> None:
        super().__init__(STAT)
        place, owner = divmod(number, 2)
        self.of_target: Final = owner == 1
        self.track: Final = TRACKS[place] if place < len(TRACKS) else None
        self.place: Final = place - len(TRACKS)


def read_formula(formula: str, text: str, declared: Iterable[str]) -> Formula:
    """`formula` is the setting's name, and `declared` the table's own stats."""
    stats = [f"{who}.{stat}" for stat in (*STATS, *declared) for who in ("attacker", "target")]
    return _parsed(text, ("power", "special", "attack", "defense", *_KNOWN_TO[formula], *stats))


@lru_cache(maxsize=256)
def _parsed(text: str, names: tuple[str, ...]) -> Formula:
    return parse(text, partial(_name, names))


def _name(names: tuple[str, ...], name: str) -> Name:
    if name not in names:
        owned = [each for each in names if each.endswith(f".{name}")]
        known = [each for each in names if each]
        hint = f"Did you mean {listing(owned)}?" if owned else suggestion(name, known)
        raise ValueError(f'"{name}" is not a name here. {hint} Declare your own under stats')
    code = names.index(name)
    return Name(code) if code < STAT else Stat(code - STAT)
