"""What acting and reacting cost, and what prevents them."""

from typing import Final

from mypy_extensions import i64

from stymie.core.combat.effects import spend_reaction
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.state import Fighter
from stymie.games.d616.sheet import is_bodily
from stymie.games.d616.state import ACTION, KARMA, PARALYZED, STUNNED

_MOST_REROLLS: Final = 20  # that a line may add


def choice_objection(who: Fighter) -> str:
    return "they are stunned" if who[STUNNED] else ""


def action_objection(who: Fighter) -> str:
    return choice_objection(who) or ("they have used this turn's action" if who[ACTION] else "")


def karma_objection(who: Fighter) -> str:
    return "" if who[KARMA] else "they have no karma left"


def ability_objection(who: Fighter, ability: i64) -> str:
    return "they are paralyzed" if who[PARALYZED] and is_bodily(ability) else ""


def line_objection(move: Move) -> str:
    net = move.modifier("edge") - move.modifier("trouble")
    return "a line adds at most 20 edges or trouble" if max(net, -net) > _MOST_REROLLS else ""


def pay_reaction(fight: Fight, move: Move) -> None:
    fight.log.tell("{who} reacts: {what}", move.who, what=move.verb.name, kind="reaction")
    spend_reaction(fight, move.who)
