"""A first guess at what a condition costs its bearer, in fresh fighters, by its sort alone."""

from typing import Final

from stymie.core.changes import Change
from stymie.core.fight import Fight
from stymie.core.state import Condition

SOME: Final = 0.08  # for each level
_LOST_TURN: Final = 0.2
_HELPS_A_ROLL: Final = ("modifier", "edge", "dice", "fantastic", "extra_damage")


def hindrance(fight: Fight, condition: Condition) -> float:
    """Below 0 for one that helps, and 0 for one whose effect is written in the game's rules."""
    if condition is fight.game.lost_turn or "actions" in condition.forbids:
        return _LOST_TURN
    harm = _help(condition.against) - _help(condition.own) + int(condition.restricts)
    return SOME if harm > 0 else -SOME if harm else 0.0


def _help(changes: tuple[Change, ...]) -> int:
    """How many more of them help whoever rolls than hinder."""
    total = 0
    for change in changes:
        lowers = change.amount.is_constant and change.amount.constant < 0
        total += 1 if (change.kind in _HELPS_A_ROLL) != lowers else -1
    return total
