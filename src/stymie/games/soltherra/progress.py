"""The action that a fighter has declared, and not yet paid for in full."""

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.state import Fighter
from stymie.games.soltherra.sheet import settings, sheet
from stymie.games.soltherra.state import (
    AIMED_AT,
    ATTACKING,
    CASTING,
    DAMAGE_MODIFIER,
    DOING,
    OWED,
    ROLL_MODIFIER,
    USING,
)


def spans_rounds(who: Fighter, kind: i64) -> bool:
    return kind == CASTING or settings(who).span_rounds


def time_objection(fight: Fight, who: Fighter, kind: i64, ap: i64) -> str:
    if ap <= settings(who).steps - fight.step + 1 or spans_rounds(who, kind):
        return ""
    return "too few steps are left in this round to pay its ap"


def reach_objection(fight: Fight, who: Fighter, weapon: i64, target: Fighter) -> str:
    in_reach = within(fight, who, target, sheet(who).weapons[weapon].range)
    return "" if in_reach else "the target is out of reach"


def obstacle(fight: Fight, who: Fighter) -> str:
    """Why `who` has no action to carry on with, or ""."""
    if not who[DOING]:
        return "they have no action under way"
    target = fight.linked(who[AIMED_AT])
    if target is not None:
        if target.out:
            return "the target is out"
        if who[DOING] == ATTACKING and (far := reach_objection(fight, who, who[USING], target)):
            return far
    return time_objection(fight, who, who[DOING], who[OWED])


def name_of(who: Fighter) -> str:
    if who[DOING] == ATTACKING:
        return f"{sheet(who).weapons[who[USING]].name} attack"
    if who[DOING] == CASTING:
        return sheet(who).spells[who[USING]].name
    return "Distraction"


def forget(who: Fighter) -> None:
    who[DOING] = who[USING] = who[AIMED_AT] = who[OWED] = 0
    who[ROLL_MODIFIER] = who[DAMAGE_MODIFIER] = 0


def lose(fight: Fight, who: Fighter, template: str) -> None:
    """End the action under way, if any, with no refund."""
    if who[DOING]:
        if fight.log.listening:
            fight.log.tell(template, who, what=name_of(who))
        forget(who)
