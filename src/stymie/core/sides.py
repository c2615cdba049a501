"""Which side is the party, where an encounter does not say."""

from collections.abc import Sequence

from stymie.core.words import fold

_PARTY_WORDS = frozenset(
    {"heroes", "hero", "party", "players", "player", "pcs", "pc", "adventurers", "good guys"}
    | {"player characters", "protagonists", "storm knights"}
)
_FOE_WORDS = frozenset(
    {"villains", "villain", "foes", "foe", "enemies", "enemy", "monsters", "monster", "bad guys"}
    | {"threats", "npcs", "npc", "opponents", "opposition", "antagonists", "adversaries"}
)


def _word(side: str) -> str:
    return fold(side).removeprefix("the ")


def called_party(sides: Sequence[str]) -> str | None:
    """The side whose name says that it is the party."""
    called = [side for side in sides if fold(side) == "heroes"]
    called = called or [side for side in sides if _word(side) in _PARTY_WORDS]
    return called[0] if len(called) == 1 else None


def possible_parties(sides: Sequence[str]) -> list[str]:
    """The sides that could be the party, going by their names."""
    if called := called_party(sides):
        return [called]
    return [side for side in sides if _word(side) not in _FOE_WORDS] or list(sides)
