"""A pause is data: the state at the start of an action, and the answers so far."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from stymie.core.dice import Dice
from stymie.core.fight import Fight
from stymie.core.moves import END, Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.table import Table
from stymie.core.tactics import by_tactics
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
    """Where a fight stands, even in the middle of a reaction. Analysis starts from here.

    The last `terse` of the `known` are from a table that does not hear every question.
    """

    def __init__(self, fight: Fight, start: vec[i64], known: list[Known], terse: i64 = 0) -> None:
        self.fight = fight
        self.start = start
        self.known = known
        self.terse = terse

    def rewind(self, table: Table) -> None:
        """Make the next `act` repeat what is known, and then turn to `table`."""
        self.fight.restore(self.start)
        self.fight.log.listening = False
        self.fight.moves_in_turn = 0
        if isinstance(table, Replayable):
            table.rewound(self)
        self.fight.use_table(_Replay(self, table) if self.known else table)

    def after(self, move: Move | None) -> Position:
        """Once the question at hand is answered so."""
        return self.then([Decided(move)], terse=self.terse > 0)

    def then(self, more: list[Known], terse: bool) -> Position:
        count = self.terse + len(more) if terse else i64(0)
        return Position(self.fight, self.start, self.known + more, count)

    def seen_through(self, move: Move) -> tuple[Position, int]:
        """As `after`, but of an action of several turns at its last move; and how many it takes."""
        fight, who, position, turns = self.fight, move.who, self.after(move), 1
        fight.restore(self.start)
        while sequel := move.verb.sequel(fight, move):
            position = position._played().after(Move(END, who))._played()
            while (actor := fight.actor) is not None and actor is not who:
                position = position.after(Move(END, actor))._played()
            move = Move(sequel, who)
            position, turns = position.after(move), turns + 1
        return position, turns

    def _played(self) -> Position:
        self.rewind(_Passing())
        act(self.fight)
        return Position(self.fight, self.fight.copy_state(), [])


@mypyc_attr(allow_interpreted_subclasses=True)
class Replayable(Table):
    """A table that can say how an action has gone so far, so that a tactic can try its answers."""

    def __init__(self, auto_end_turn: bool = False) -> None:
        super().__init__(auto_end_turn)
        self.can_be_played = True  # False while secrets are masked

    def rewound(self, position: Position) -> None:
        """It is about to take over from there."""

    def position(self, fight: Fight) -> Position | None:
        """At the question that is being asked, if it knows."""
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Recording(Replayable):
    """Lets tactics decide, and keeps all that has happened in the action. It needs only `throw`."""

    def __init__(self, start: Position, auto_end_turn: bool) -> None:
        super().__init__(auto_end_turn)
        self.hears_every_question = False
        self._start = start
        self._known: list[Known] = []
        self._is_deciding = False  # so any dice are a tactic's, and no part of the action

    def throw(self, who: Fighter, dice: Dice) -> i64:
        raise NotImplementedError

    def roll(self, fight: Fight, who: Fighter, dice: Dice, purpose: str) -> i64:
        total = self.throw(who, dice)
        if not self._is_deciding:
            self._known.append(Rolled(total))
        return total

    def decide(self, fight: Fight, question: Question) -> Move | None:
        self._is_deciding = True
        move = by_tactics(fight, question)
        self._is_deciding = False
        self._known.append(Decided(move))
        return move

    def rewound(self, position: Position) -> None:
        self._start, self._known = position, []

    def position(self, fight: Fight) -> Position:
        return self._start.then(self._known, terse=True)


@final
class _Passing(Table):
    """Lets by the powers that could answer a turn's start."""

    def decide(self, fight: Fight, question: Question) -> Move | None:
        return None


@final
class _Replay(Table):
    """Hands the table to `then` with its last answer, so `then` hears of no earlier check."""

    def __init__(self, position: Position, then: Table) -> None:
        super().__init__(then.auto_end_turn)
        self.merges = then.merges
        self.known = position.known
        self.then = then
        self.place: i64 = 0
        self.terse_from = len(position.known) - position.terse
        self.hears_every_question = self.terse_from > 0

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
            self.hears_every_question = self.place < self.terse_from
            if self.place == len(self.known):
                fight.use_table(self.then)
            if not isinstance(known, Overruled):
                return known
            fight.restore(known.state)
        return None
