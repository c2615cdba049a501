"""The d100, and how a hit can come out."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.dice import Dice
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.state import Fighter

MISS: Final = Outcome("miss", 0, success=False)
HIT: Final = Outcome("hit", 1, success=True)
CRIT: Final = Outcome("crit", 2, success=True)


@final
class _Percentile(Dice):
    """Each face is worth 1 or 100, by its side of the chance, so odds walk two results."""

    def __init__(self, chance: i64) -> None:
        super().__init__("d100")
        self.chance = chance

    def sides(self, stage: i64) -> i64:
        return 100

    def worth(self, stage: i64, face: i64) -> i64:
        return 1 if face <= self.chance else 100

    def can_total(self, total: i64) -> bool:
        return 1 <= total <= 100


_BY_CHANCE: Final = [_Percentile(chance) for chance in range(101)]


def percent(chance: i64) -> i64:
    return min(max(chance, 0), 100)


def rolls_under(fight: Fight, who: Fighter, chance: i64, purpose: str) -> bool:
    """Whether a d100 comes up at or under `chance`."""
    return fight.roll(who, _BY_CHANCE[percent(chance)], purpose) <= chance
