"""The wound ladder, from a stun to death."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.combat.checks import Check, new_check
from stymie.core.combat.rolling import make_check
from stymie.core.conditions import impose, inflict
from stymie.core.durations import UNTIL_CLEARED
from stymie.core.fight import Fight
from stymie.core.state import DOWN, OUT, Fighter
from stymie.games.rd6.rolls import MODERATE, Testing
from stymie.games.rd6.sheet import Ability, settings, sheet
from stymie.games.rd6.state import DEAD, FALLEN, MORTALLY_WOUNDED, STUNNED, WOUNDS, WOUNDS_READ

DAMAGE_PER_WOUND: Final = 6
WOUNDS_TO_FALL: Final = 3
WOUNDS_TO_DIE: Final = 5
UNHARMED: Final = -1


def severity(margin: i64) -> i64:
    """Wounds for this much damage over resistance: 0 is a stun, and less is UNHARMED."""
    return max(min(margin // DAMAGE_PER_WOUND, WOUNDS_TO_DIE), UNHARMED)


def suffer(fight: Fight, who: Fighter, wounds: i64) -> None:
    if wounds == 0 and who[WOUNDS] and settings(who).wounds_worsen:
        wounds = 1
    if wounds == UNHARMED:
        fight.log.tell("{who} is unharmed", who)
    elif wounds == 0:
        inflict(fight, who, STUNNED)
    else:
        fight.adjust(who, WOUNDS, min(wounds, max(WOUNDS_TO_DIE - who[WOUNDS], 0)))
        who[WOUNDS_READ] = who[WOUNDS]
        goes_on = who[WOUNDS] == WOUNDS_TO_FALL and _endures(
            fight, who, "test to keep going", sheet(who).grit, MODERATE
        )
        if goes_on:
            fight.log.tell("{who} keeps going", who)
        else:
            _fall_if_due(fight, who)


@final
class _Enduring(Testing):
    """A free test, which takes none of the penalties on actions."""

    def prepare(self, fight: Fight, check: Check) -> None:
        check.pool = cast(Ability, check.first_aim.technique).dice


_ENDURING: Final = _Enduring(is_action=False)


def _endures(fight: Fight, who: Fighter, purpose: str, used: Ability, difficulty: i64) -> bool:
    return make_check(fight, new_check(fight, _ENDURING, who, purpose, used, difficulty)).success


def _fall_if_due(fight: Fight, who: Fighter) -> None:
    if who[WOUNDS] >= WOUNDS_TO_FALL:
        level = min(who[WOUNDS] - WOUNDS_TO_FALL + 1, DEAD)
        impose(fight, who, FALLEN, level, UNTIL_CLEARED)


def review_wounds(fight: Fight, who: Fighter) -> None:
    """After the GM's `set`. With Wounds unchanged, one who has kept going stays up."""
    if who[WOUNDS] != who[WOUNDS_READ]:
        who[WOUNDS_READ] = who[WOUNDS]
        if who[WOUNDS] < WOUNDS_TO_FALL and who[OUT] == DOWN:
            fight.bring_back(who)
        _fall_if_due(fight, who)


def roll_against_dying(fight: Fight) -> None:
    for who in fight.everyone:
        if who[FALLEN] == MORTALLY_WOUNDED and who[OUT] == DOWN and settings(who).death_rolls:
            since = fight.checkpoint()
            if not _endures(fight, who, "test against dying", sheet(who).strength, 1):
                impose(fight, who, FALLEN, DEAD, UNTIL_CLEARED)
            fight.merge(since, "lived or died")
