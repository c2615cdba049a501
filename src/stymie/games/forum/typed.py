"""For a table with formulas of its own making: the GM types what each hit came to."""

from typing import Final, final

from stymie.core.combat.attacks import HIT, MISS
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.games.forum.calculation import Calculation
from stymie.games.forum.dice import CRIT

_WHEN: Final = 'With results = "typed", at each hit: '


@final
class Result(Verb):
    def __init__(self, name: str, form: str, outcome: Outcome, summary: str) -> None:
        super().__init__(name, form, summary=_WHEN + summary, by_gm=True)
        self.outcome = outcome

    def objection(self, fight: Fight, move: Move) -> str:
        return "damage cannot be below 0" if move.number < 0 else ""


BLOCKED: Final = Result(
    "blocked", "NUMBER", HIT, "its damage, where a defense was good enough for a Multitask."
)
# `calculate` is first, because that is what odds and simulation choose for the GM.
RESULTS: Final[tuple[Verb, ...]] = (
    Verb("calculate", summary=_WHEN + "use the formulas this once.", by_gm=True),
    Result("hit", "NUMBER", HIT, "its damage."),
    Result("crit", "NUMBER", CRIT, "its damage, the crit included."),
    BLOCKED,
    Result("miss", "", MISS, "it does not land."),
)


@final
class AwaitingResult(Question):
    def __init__(self, fight: Fight, hit: Calculation, reaction: str, defending: bool) -> None:
        super().__init__("the result of a hit", RESULTS, fight.gm, optional=False)
        self.hit = hit
        self.reaction = reaction
        self.defending = defending

    def objection(self, fight: Fight, move: Move) -> str:
        unfit = move.verb is BLOCKED and not self.defending
        return "the target did not defend" if unfit else ""

    def describe(self, fight: Fight) -> str:
        hit = self.hit
        return (
            f"{hit.attacker.name}'s {hit.used.name}, at base power {hit.power}, "
            f"against {hit.target.name} ({self.reaction})"
        )
