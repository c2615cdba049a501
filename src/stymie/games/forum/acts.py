"""The Act ledger: an attack is paid for when it is posted, and refunded if it never happens."""

from typing import Final, cast

from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.state import Fighter
from stymie.games.forum.sheet import ForumMove, settings, sheet
from stymie.games.forum.state import ACTS, NOTHING, PENDING, WHOLE

TOO_FEW_ACTS: Final = "they have too few acts left"
ATTACK_MODIFIERS: Final = ("", "damage", "speed", "crit")


def can_attack(who: Fighter) -> bool:
    return who[ACTS] >= settings(who).attack_cost


def pay(fight: Fight, who: Fighter) -> None:
    fight.adjust(who, ACTS, -settings(who).attack_cost)
    who[PENDING] = WHOLE


def spend(fight: Fight, who: Fighter) -> None:
    """Its attack has been made."""
    who[PENDING] = NOTHING
    fight.count_action()


def refund(fight: Fight, who: Fighter, why: str) -> None:
    fight.log.tell("{who} is refunded: {what}", who, what=why)
    fight.adjust(who, ACTS, settings(who).attack_cost)
    who[PENDING] = NOTHING


def refund_unmade(fight: Fight, blows: list[Move]) -> None:
    for blow in blows:
        if blow.who[PENDING]:
            refund(fight, blow.who, "the target is already out")


def technique(blow: Move) -> ForumMove:
    return cast(ForumMove, blow.technique or sheet(blow.who).techniques[blow.thing])


def reach_objection(fight: Fight, blow: Move, target: Fighter) -> str:
    in_reach = within(fight, blow.who, target, technique(blow).range)
    return "" if in_reach else "the target is out of reach"


class Blow(Verb):
    """A line that pays for an attack with one of the fighter's moves."""

    def __init__(self, name: str, form: str, summary: str) -> None:
        super().__init__(name, form, summary=summary, thing_kind="move", modifiers=ATTACK_MODIFIERS)

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [each.name for each in sheet(who).techniques]

    def objection(self, fight: Fight, move: Move) -> str:
        if move.who[PENDING]:
            return "they have already posted"
        return "" if can_attack(move.who) else TOO_FEW_ACTS
