"""Who is in position with whom, and changing that."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.walking import Walk
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.state import HIDDEN, Fighter
from stymie.core.words import fold
from stymie.games.forum.acts import TOO_FEW_ACTS
from stymie.games.forum.sheet import settings, sheet
from stymie.games.forum.state import ACTS, GROUP


def together(who: Fighter, other: Fighter) -> bool:
    return who is other or (who[GROUP] != 0 and who[GROUP] == other[GROUP])


def group_of(fight: Fight, who: Fighter) -> list[Fighter]:
    return [other for other in fight.fighters if together(who, other) and not other.out]


def take_position(fight: Fight, who: Fighter) -> None:
    name = fold(sheet(who).group)
    for other in fight.everyone:
        if other.side == who.side and fold(sheet(other).group) == name:
            who[GROUP] = other.index + 1
            return


def _founders(fight: Fight, who: Fighter) -> list[Fighter]:
    """For each group of `who`'s side, the first fighter listed in it."""
    founders: dict[str, Fighter] = {}
    for other in fight.everyone:
        if other.side == who.side:
            founders.setdefault(fold(sheet(other).group), other)
    return list(founders.values())


def describe_groups(fight: Fight) -> str:
    """Nothing while each side stands as one."""
    seen = [who for who in fight.fighters if not who.out and not who[HIDDEN]]
    groups: dict[Fighter | None, list[str]] = {}
    for who in seen:
        groups.setdefault(fight.linked(who[GROUP]), []).append(who.name)
    if None not in groups and len(groups) == len({who.side for who in seen}):
        return ""
    return "; ".join(
        [
            f"{'alone' if founder is None else sheet(founder).group}: {', '.join(names)}"
            for founder, names in groups.items()
        ]
    )


def cost_objection(who: Fighter) -> str:
    return "" if who[ACTS] >= settings(who).position_cost else TOO_FEW_ACTS


def _pay(fight: Fight, who: Fighter) -> None:
    fight.adjust(who, ACTS, -settings(who).position_cost)


@final
class _Regroup(Verb):
    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [sheet(founder).group for founder in _founders(fight, who)]

    def objection(self, fight: Fight, move: Move) -> str:
        if move.who[GROUP] == _founders(fight, move.who)[move.thing].index + 1:
            return "they are already in that group"
        return cost_objection(move.who)

    def perform(self, fight: Fight, move: Move) -> None:
        founder = _founders(fight, move.who)[move.thing]
        move.who[GROUP] = founder.index + 1
        fight.log.tell("{who} joins the group {what}", move.who, what=sheet(founder).group)
        _pay(fight, move.who)


@final
class _BreakAway(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        if len(group_of(fight, move.who)) == 1:
            return "nobody else is in their group"
        return cost_objection(move.who)

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[GROUP] = 0
        fight.log.tell("{who} stands alone", move.who)
        _pay(fight, move.who)


@final
class _Move(Walk):
    def spaces_left(self, fight: Fight, who: Fighter) -> i64:
        return settings(who).stride

    def objection(self, fight: Fight, move: Move) -> str:
        return super().objection(fight, move) or cost_objection(move.who)

    def pay(self, fight: Fight, who: Fighter, spaces: i64) -> None:
        _pay(fight, who)


REGROUP: Final[Verb] = _Regroup(
    "regroup", "THING", summary="Spend an Act to join a group of one's side.", thing_kind="group"
)
BREAK_AWAY: Final[Verb] = _BreakAway("break-away", summary="Spend an Act to leave one's group.")
MOVE: Final[Verb] = _Move("On a map: spend an Act to move.", too_far="it is past their stride")
