"""Who holds whom, and letting go: freely, or with the Release reaction."""

from typing import Final, final

from stymie.core.combat.effects import reaction_objection
from stymie.core.combat.moments import ATTACK_BEGUN
from stymie.core.combat.reactions import Prompt, Reaction
from stymie.core.events import Event
from stymie.core.fight import Fight
from stymie.core.moves import Move, Verb
from stymie.core.state import Fighter
from stymie.games.d616.costs import pay_reaction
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
        fight.clear(held, HELD)


@final
class _LetGo(Verb):
    def objection(self, fight: Fight, move: Move) -> str:
        return "they hold nobody" if held_by(fight, move.who) is None else ""

    def perform(self, fight: Fight, move: Move) -> None:
        let_go(fight, move.who)


LET_GO: Final[Verb] = _LetGo("let go", summary="End a hold, between actions.", any_time=True)


@final
class _Release(Reaction):
    def objection_at(self, fight: Fight, event: Event, move: Move) -> str:
        if holder_of(fight, event.doer) is not move.who:
            return "they no longer hold them"
        return reaction_objection(fight, move.who)

    def react(self, fight: Fight, event: Event, move: Move) -> None:
        pay_reaction(fight, move)
        let_go(fight, move.who)


RELEASE: Final[Verb] = _Release(
    "release", summary="When the one they hold moves or attacks: let go."
)


@final
class _Releasing(Prompt):
    def describe(self, fight: Fight, event: Event) -> str:
        return f"{event.doer.name} is about to {'attack' if event.victims() else 'move'}"

    def handle(self, fight: Fight, event: Event) -> bool:
        holder = holder_of(fight, event.doer)
        return holder is not None and self.offer(fight, event, holder)


RELEASING: Final = _Releasing("release", (RELEASE,), ATTACK_BEGUN)


def offer_release(fight: Fight, mover: Fighter) -> None:
    """It comes before a move is paid for, since a hold changes what that costs."""
    if mover[HOLDER]:
        RELEASING.handle(fight, Event(mover))
