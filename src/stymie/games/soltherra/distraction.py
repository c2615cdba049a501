"""Distraction: one roll against the composure of every foe, for the benefit of allies."""

from typing import Final

from mypy_extensions import i64

from stymie.core.conditions import inflict
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.state import Fighter
from stymie.games.soltherra.dice import REACHED
from stymie.games.soltherra.sheet import settings, sheet
from stymie.games.soltherra.state import DISTRACTED, MARK, MARKED_BY, MARKS

_MOST_MARKS: Final = 60  # the bits of one slot; any more distractors in a round share them


def distract(fight: Fight, move: Move) -> None:
    who, log = move.who, fight.log
    pairing = sheet(who).pairing(move.thing)
    rolled = fight.roll(who, pairing.dice, pairing.ratings)
    threshold = log.plus(rolled, "successes") + log.situational(move)
    reached: i64 = 0
    for foe in who.foes:
        if not foe.out and not foe.hidden and _gives_way(foe, threshold):  # players see this count
            reached += 1
    fight.check(who, "Distraction, in foes reached", None, threshold, REACHED[reached])
    for foe in who.foes:
        if not foe.out:
            if _gives_way(foe, threshold):
                _open_up(fight, who, foe)
            elif sheet(foe).undistractable:
                log.tell("{who} is undistractable", foe)
            else:
                log.tell("{who} is unmoved, with composure {n}", foe, n=sheet(foe).composure)


def _gives_way(foe: Fighter, threshold: i64) -> bool:
    return sheet(foe).composure < threshold and not sheet(foe).undistractable


def _open_up(fight: Fight, who: Fighter, foe: Fighter) -> None:
    if not who[MARK]:
        who[MARK] = 1 << (fight[MARKS] % _MOST_MARKS)
        fight[MARKS] += 1
    if not foe[DISTRACTED]:
        foe[MARKED_BY] = who[MARK]
    elif foe[MARKED_BY]:
        foe[MARKED_BY] |= who[MARK]
    inflict(fight, foe, DISTRACTED)


def bonus_against(fight: Fight, who: Fighter, foe: Fighter) -> i64:
    """It needs an ally's Distraction, or the GM's `apply`, which leaves no mark."""
    if not foe[DISTRACTED]:
        return 0
    if not foe[MARKED_BY]:
        return settings(who).distraction_bonus
    for ally in who.allies:
        if ally[MARK] & foe[MARKED_BY] and ally is not who:
            return settings(who).distraction_bonus
    return 0


def wipe_marks(fight: Fight) -> None:
    if fight[MARKS]:
        fight[MARKS] = 0
        for who in fight.everyone:
            who[MARK] = who[MARKED_BY] = 0
