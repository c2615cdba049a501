"""Who holds whom, and letting go: freely, or with the Release reaction."""

from typing import Final, final

from stymie.core.conditions import clear
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.games.d616.costs import react, reaction_objection
from stymie.games.d616.state import HELD, HOLDER, NO_HOLDS


def holder_of(fight: Fight, who: Fighter) -> Fighter | None:
    return fight.linked(who[HOLDER])


def held_by(fight: Fight, who: Fighter) -> Fighter | None:
    if not fight[NO_HOLDS]:
        for other in fight.everyone:
            if other[HOLDER] == who.index + 1:
                return other
    return None


def look_for_holds(fight: Fight) -> None:
    """Most fights have none, and nearly every move and attack asks."""
    if not fight[NO_HOLDS]:
        fight[NO_HOLDS] = int(not any(who[HOLDER] for who in fight.fighters))


def partner_of(fight: Fight, who: Fighter) -> Fighter | None:
    """The other half of a grappling pair."""
    return holder_of(fight, who) if who[HOLDER] else held_by(fight, who)


def are_grappling(who: Fighter, other: Fighter) -> bool:
    return who[HOLDER] == other.index + 1 or other[HOLDER] == who.index + 1


def let_go(fight: Fight, holder: Fighter) -> None:
    held = held_by(fight, holder)
    if held is not None:
        clear(fight, held, HELD)


@final
class _LetGo(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "they hold nobody" if held_by(fight, move.who) is None else ""

    def perform(self, fight: Fight, move: Move) -> None:
        let_go(fight, move.who)


LET_GO: Final[Verb] = _LetGo("let go", summary="End a hold, between actions.", any_time=True)
RELEASE: Final = Verb("release", summary="When the one they hold moves or attacks: let go.")
_RELEASES: Final = (RELEASE,)


@final
class Straining(Question):
    """One who is held is about to move or attack."""

    def __init__(self, holder: Fighter, held: Fighter, deed: str) -> None:
        super().__init__("release", _RELEASES, holder)
        self.held = held
        self.deed = deed

    def objection(self, fight: Fight, move: Move) -> str:
        if holder_of(fight, self.held) is not move.who:
            return "they no longer hold them"
        return reaction_objection(move.who)

    def describe(self, fight: Fight) -> str:
        return f"{self.held.name} is about to {self.deed}"


def offer_release(fight: Fight, held: Fighter, deed: str) -> None:
    holder = holder_of(fight, held)
    if holder is not None:
        move = fight.ask(Straining(holder, held, deed))
        if move is not None:
            react(fight, move)
            let_go(fight, holder)
