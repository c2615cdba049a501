"""A pause is data: the state at the start of an action, and the answers so far."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.dice import Dice
from stymie.core.fight import Fight
from stymie.core.moves import END, Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.table import Table
from stymie.core.turns import act


class Known:
    """One thing that is already settled in the action under way."""


@final
class Rolled(Known):
    """What a roll has come to, and any dice of it that are still to be thrown."""

    def __init__(self, total: i64, rest: Dice | None = None) -> None:
        self.total = total
        self.rest = rest


@final
class Decided(Known):
    """A question's answer, or None where it closed without one."""

    def __init__(self, move: Move | None) -> None:
        self.move = move


@final
class Passed(Known):
    def __init__(self, who: Fighter) -> None:
        self.who = who


@final
class Overruled(Known):
    """The state as the GM left it."""

    def __init__(self, state: vec[i64]) -> None:
        self.state = state


@final
class Position:
    """Where a fight stands, even in the middle of a reaction. Analysis starts from here."""

    def __init__(self, fight: Fight, start: vec[i64], known: list[Known]) -> None:
        self.fight = fight
        self.start = start
        self.known = known

    def rewind(self, table: Table) -> None:
        """Make the next `act` repeat what is known, and then turn to `table`."""
        self.fight.restore(self.start)
        self.fight.log.listening = False
        self.fight.use_table(_Replay(self.known, table) if self.known else table)

    def after(self, move: Move | None) -> Position:
        """Once the question at hand is answered so."""
        return Position(self.fight, self.start, [*self.known, Decided(move)])

    def seen_through(self, move: Move) -> Position:
        """As `after`; but of an action that takes several turns, at its last move."""
        fight, who, position = self.fight, move.who, self.after(move)
        fight.restore(self.start)
        while sequel := move.verb.sequel(fight, move):
            position = position._played().after(Move(END, who))._played()
            while (actor := fight.actor) is not None and actor is not who:
                position = position.after(Move(END, actor))._played()
            move = Move(sequel, who)
            position = position.after(move)
        return position

    def _played(self) -> Position:
        self.rewind(_Passing())
        act(self.fight)
        return Position(self.fight, self.fight.copy_state(), [])


@final
class _Passing(Table):
    """Lets by the powers that could answer a turn's start."""

    def decide(self, fight: Fight, question: Question) -> Move | None:
        return None


@final
class _Replay(Table):
    """Hands the table to `then` with its last answer, so `then` hears of no earlier check."""

    def __init__(self, known: list[Known], then: Table) -> None:
        super().__init__(then.auto_end_turn)
        self.merges = then.merges
        self.known = known
        self.then = then
        self.place = 0

    def roll(self, fight: Fight, who: Fighter, dice: Dice, purpose: str) -> i64:
        known = self._next(fight)
        if not isinstance(known, Rolled):
            return self.then.roll(fight, who, dice, purpose)
        if known.rest is None:
            return known.total
        return known.total + self.then.roll(fight, who, known.rest, purpose)

    def decide(self, fight: Fight, question: Question) -> Move | None:
        known = self._next(fight)
        while isinstance(known, Passed):
            question.decline(known.who)
            known = self._next(fight)
        return known.move if isinstance(known, Decided) else self.then.decide(fight, question)

    def checkpoint(self) -> i64:
        return self.then.checkpoint()

    def _next(self, fight: Fight) -> Known | None:
        while self.place < len(self.known):
            known = self.known[self.place]
            self.place += 1
            if self.place == len(self.known):
                fight.use_table(self.then)
            if not isinstance(known, Overruled):
                return known
            fight.restore(known.state)
        return None
