"""A tactic written as a plain Python function, which is shown each choice that it may make."""

from collections.abc import Callable
from typing import Any, final

from stymie.core.errors import StymieError
from stymie.core.fight import Fight
from stymie.core.moves import END, Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import Overlay, Tactic
from stymie.core.words import fold, suggestion


@final
class Choice:
    """What `who` is asked now. A function returns one of `options`, or None for the usual."""

    def __init__(self, fight: Fight, who: Fighter, question: Question) -> None:
        self.fight = fight
        self.who = who
        self.question = question
        self.is_turn = question is fight.turn
        self.foes = [other for other in fight.fighters if who.can_target(other)]
        self.allies = [
            other
            for other in fight.fighters
            if other.side == who.side and other is not who and not other.out
        ]

    @property
    def options(self) -> list[Move]:
        return self.question.choices(self.fight, self.who)

    def option(self, verb: str, target: Fighter | None = None) -> Move | None:
        """The first legal move with this verb and target, if there is one."""
        verbs = [each.name for each in self.fight.game.verbs]
        if verb not in verbs:
            raise StymieError(f'There is no option "{verb}". {suggestion(verb, verbs)}')
        for each in self.question.verbs:
            if each.name == verb:
                for move in self.question.moves(self.fight, self.who, each):
                    if target is None or move.target is target:
                        return move
        return None

    def nothing(self) -> Move:
        """Ends the turn, or passes."""
        return Move(END, self.who)

    def level(self, who: Fighter, name: str) -> int:
        """A track's number, or a condition's level, which is 0 without it."""
        layout = self.fight.game.layout
        slots = [*layout.tracks, *layout.conditions]
        for slot in slots:
            if fold(slot.name) == fold(name):
                return who[slot]
        names = [slot.name for slot in slots]
        raise StymieError(f'There is no track or condition "{name}". {suggestion(name, names)}')


@final
class Written(Overlay):
    def __init__(self, usual: Tactic, function: Callable[[Choice], Any]) -> None:
        super().__init__(usual)
        self.function = function

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        return self._wish(fight, who, fight.turn) or self.usual.turn(fight, who)

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        move = self._wish(fight, who, question) if question.choices(fight, who) else None
        if move is None:
            return self.usual.answer(fight, who, question)
        return None if move.verb is END else move

    def _wish(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        move: object = self.function(Choice(fight, who, question))
        if move is None:
            return None
        if not isinstance(move, Move) or move.who is not who:
            raise StymieError(
                f"The tactic of {who.name} returned {move!r}. It should return one of "
                "choice.options, choice.nothing() or None."
            )
        return move
