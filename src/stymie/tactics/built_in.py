"""The tactics that every game has. They differ only in the options that they keep to."""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.position import Position
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import AtRandom, Tactic
from stymie.tactics.chooser import Chooser, said
from stymie.tactics.lesson import Lesson
from stymie.tactics.menus import CARELESS, DAMAGE_ONLY, SMART, WEAKEST
from stymie.tactics.on_the_spot import choose_on_the_spot
from stymie.tactics.practice import Practice

_STYLES: Final = {
    "smart": SMART,
    "damage-only": DAMAGE_ONLY,
    "weakest": WEAKEST,
    "careless": CARELESS,
}


@final
class Weighing(Tactic):
    """Plays by what its fight has been taught, and until then by looking ahead on the spot."""

    def __init__(self, style: i64) -> None:
        self.style: Final = style
        self.choosers: list[Chooser] = []  # for each side

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        return self.answer(fight, who, fight.turn)

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        table = fight.table
        if who is fight.gm:
            return None
        if isinstance(table, Practice):
            return said(table.choose(who, question, self.style))
        if self.choosers:
            return said(self.choosers[who.side].best(who, question, self.style))
        return said(choose_on_the_spot(fight, who, question, self.style))

    def eagerness(self, fight: Fight, who: Fighter) -> i64:
        if self.choosers:
            return self.choosers[who.side].eagerness(who)
        return 0


def give_tactics(fight: Fight) -> None:
    """A game's own take the place of these, but its `smart` would not use a file's powers."""
    tactics: dict[str, Tactic] = {name: Weighing(style) for name, style in _STYLES.items()}
    for name, tactic in fight.game.tactics.items():
        if name != "smart" or not any(who.powers for who in fight.fighters):
            tactics[name] = tactic
    fight.tactics = tactics | {"random": AtRandom()}
    for who in fight.fighters:
        who.tactic = fight.tactics[who.version.spec.tactic]


def teach(position: Position, lessons: Sequence[Lesson]) -> list[Chooser]:
    """From now on its fight is played by these lessons: one for all, or one for each side.

    With none, it is played on the spot again.
    """
    fight = position.fight
    fight.restore(position.start)
    choosers = [Chooser(fight, lesson) for lesson in lessons]
    if len(choosers) == 1:
        choosers *= len(fight.sides)
    for tactic in fight.tactics.values():
        if isinstance(tactic, Weighing):
            tactic.choosers = choosers
    return choosers
