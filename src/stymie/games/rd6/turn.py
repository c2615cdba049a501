"""A turn's actions: declaring them, having one left, and spending them on movement."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.walking import Walk
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.state import Fighter
from stymie.games.rd6.sheet import settings, sheet
from stymie.games.rd6.state import DECLARED, MOVED, OWED, SETBACK, USED

MOST_ACTIONS: Final = 10
MOST_STRIDES: Final = 2  # full Moves in a turn
_LISTED_ACTIONS: Final = [2, 3, 4]


def is_acting(fight: Fight, who: Fighter) -> bool:
    return fight.acting == who.index + 1


def extra_actions(who: Fighter) -> i64:
    return max(who[DECLARED] - 1, 0)


def actions_left(who: Fighter) -> i64:
    return 1 + extra_actions(who) - who[OWED] - who[USED]


def may_declare(who: Fighter) -> bool:
    return not who[DECLARED] and not who[USED]


def budget_objection(who: Fighter) -> str:
    if actions_left(who) > 0:
        return ""
    if may_declare(who):
        return "their action went on a defense; for one more, first say `actions 2`"
    return "they have no actions left"


def action_objection(who: Fighter) -> str:
    if who[SETBACK] and settings(who).setback_costs_action and actions_left(who) > 0:
        return "they must first `fix` their setback"
    return budget_objection(who)


def reset_turn(who: Fighter) -> None:
    who[DECLARED] = who[USED] = who[OWED] = who[MOVED] = 0


@final
class _Actions(Verb):
    def numbers(self, fight: Fight, who: Fighter) -> list[int]:
        return _LISTED_ACTIONS

    def objection(self, fight: Fight, move: Move) -> str:
        if not may_declare(move.who):
            return "the number of actions is declared once, before the first of them"
        return "" if 1 <= move.number <= MOST_ACTIONS else "a turn has 1 to 10 actions"

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[DECLARED] = move.number
        if move.number > 1 and fight.log.listening:
            what = f"{move.number} actions, each at -{move.number - 1}D"
            fight.log.tell("{who} takes {what}", move.who, what=what)


def _actions_to_cover(who: Fighter, spaces: i64) -> i64:
    move = sheet(who).move
    if spaces <= move // 2:
        return 0
    return (spaces + move - 1) // move


def cost_of_moving(who: Fighter, spaces: i64) -> i64:
    """In actions, for this much more."""
    if not spaces:
        return 0
    return _actions_to_cover(who, who[MOVED] + spaces) - _actions_to_cover(who, who[MOVED])


@final
class _Move(Walk):
    def spaces_left(self, fight: Fight, who: Fighter) -> i64:
        """If every action that is left goes on moving."""
        strides = _actions_to_cover(who, who[MOVED])
        if not action_objection(who):
            strides = min(strides + actions_left(who), MOST_STRIDES)
        return max(strides * sheet(who).move, sheet(who).move // 2) - who[MOVED]

    def strides(self, fight: Fight, who: Fighter) -> list[int]:
        move = sheet(who).move
        return [move // 2, move, MOST_STRIDES * move]

    def pay(self, fight: Fight, who: Fighter, spaces: i64) -> None:
        who[USED] += cost_of_moving(who, spaces)
        who[MOVED] += spaces


ACTIONS: Final[Verb] = _Actions(
    "actions", "NUMBER", summary="Before acting: take several actions, at -1D for each extra one."
)
MOVE: Final[Walk] = _Move(
    "On a map: half of Move is free, and each full Move is an action.",
    too_far="it is past their speed: half their `move`, or one for each action, up to two",
)
