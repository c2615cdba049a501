"""Which events a reaction power answers: its `when`, `whose`, `within`, `only` and `using`."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.combat.moments import FOR_POWERS, MOVING
from stymie.core.combat.scope import Situation
from stymie.core.events import Event, Moment
from stymie.core.fight import Fight
from stymie.core.formulas import Formula
from stymie.core.game import Game
from stymie.core.grid import within
from stymie.core.moves import POINT
from stymie.core.powers.schema import PowerSpec
from stymie.core.state import Fighter
from stymie.core.words import fold, listing

_WHOSE: Final = frozendict(
    me="its user", ally="an ally", side="its user or an ally", foe="a foe", anyone="anyone"
)


def moments_of(game: Game) -> dict[str, Moment]:
    """By each value that `when` can have in this game."""
    can_move = any(verb.form == POINT for verb in game.actions)
    return {
        name: moment
        for moment in (*FOR_POWERS, *game.moments)
        for name in (moment.doer_name, moment.victim_name)
        if name and (can_move or moment is not MOVING)
    }


def occasion(spec: PowerSpec) -> str:
    return f"{_WHOSE[spec.whose]} {listing([when.replace('-', ' ') for when in spec.moments])}"


@final
class Trigger:
    def __init__(
        self, spec: PowerSpec, when: str, moment: Moment, only: i64, near: Formula | None
    ) -> None:
        self.moment: Final = moment
        self.of_victim: Final = when == moment.victim_name
        self.whose: Final[str] = spec.whose
        self.within: Final = near
        self.only: Final = only
        named = spec.condition if when == "suffers" else spec.using
        self.means: Final = [fold(name) for name in named]
        self._answers_to: dict[str, bool] = {}  # by name, since every attack asks
        self.not_theirs = f"it is for when {occasion(spec)}"
        self.wrong_kind = f"it is only for: {', '.join(spec.only)}"
        self.wrong_means = f"it is only for {listing(named)}"

    def kind_objection(self, event: Event) -> str:
        """What is against the event, whoever the user is."""
        if self.only and self.only & ~event.tags():
            return self.wrong_kind
        if len(self.means):
            name, skill = event.means()
            if not (self._is_meant(name) or (skill and self._is_meant(skill))):
                return self.wrong_means
        return ""

    def objection(self, fight: Fight, event: Event, user: Fighter) -> str:
        if not any(self.is_about(user, who) for who in self.subjects(event)):
            return self.not_theirs
        if objection := self.kind_objection(event):
            return objection
        return "it is not within its distance" if self.subject(fight, event, user) is None else ""

    def subjects(self, event: Event) -> list[Fighter]:
        return event.victims() if self.of_victim else [event.doer]

    def subject(self, fight: Fight, event: Event, user: Fighter) -> Fighter | None:
        """The first of whom it speaks who is near enough."""
        near = self.within
        for who in self.subjects(event):
            if self.is_about(user, who):
                far = self.other(event, who) if who is user else who
                if near is None or within(
                    fight, user, far, near.result(Situation(fight, user, None))
                ):
                    return who
        return None

    def other(self, event: Event, subject: Fighter) -> Fighter:
        if self.of_victim:
            return event.doer
        victims = event.victims()
        return victims[0] if victims else subject

    def is_about(self, user: Fighter, who: Fighter) -> bool:
        if self.whose == "anyone":
            return True
        if who.side != user.side:
            return self.whose == "foe"
        return self.whose == "side" or self.whose == ("me" if who is user else "ally")

    def _is_meant(self, name: str) -> bool:
        meant = self._answers_to.get(name)
        if meant is None:
            meant = self._answers_to[name] = fold(name) in self.means
        return meant
