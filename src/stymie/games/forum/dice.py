"""The d100, and how a hit can come out."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.checks import Aim, Check, Method, total_of
from stymie.core.combat.rolling import can_be_changed
from stymie.core.dice import Dice, Pool
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.games.forum.sheet import settings

CRIT: Final = Outcome("crit", 2, success=True)


@final
class _EitherSide(Dice):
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


_D100: Final = Pool(1, 100)
_BY_CHANCE: Final = [_EitherSide(chance) for chance in range(101)]


def percent(chance: i64) -> i64:
    return min(max(chance, 0), 100)


class Percentile(Method):
    """A d100 that succeeds at or under a chance, which is the check's difficulty."""

    def __init__(self) -> None:
        super().__init__(_D100)

    def roll(self, fight: Fight, check: Check) -> None:
        chance = total_of(fight, check, check.first_aim)
        if self is DODGE_ROLL and settings(check.doer).speeds_hidden:
            fight.log.forget_terms()
        elif fight.log.listening:
            whom = check.named_target(check.first_aim)
            fight.log.explain(check.doer, f"{check.purpose} chance", whom, chance)
        exact = can_be_changed(fight) or len(check.aims) > 1
        check.dice = fight.roll(
            check.doer, _D100 if exact else _BY_CHANCE[percent(chance)], check.purpose
        )

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return fight.log.plus(aim.difficulty, "chance")

    def needed(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return check.dice


@final
class _DodgeRoll(Percentile):
    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return fight.log.plus(aim.difficulty, "dodge formula")


@final
class _CritRoll(Percentile):
    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        log = fight.log
        return log.plus(aim.difficulty, "crit formula") + log.situational(aim.line, "crit")


DODGE_ROLL: Final = _DodgeRoll()
CRIT_ROLL: Final = _CritRoll()
DODGE_ROLL.is_reported = CRIT_ROLL.is_reported = False  # the hit is, once its damage is known
CRIT_ROLL.takes_line_modifier = False  # on an attack's line, that is damage
