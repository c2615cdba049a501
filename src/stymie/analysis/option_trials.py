"""The advisor's hot loop: one option's fights, on the same dice as every other option's."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.analysis.openings import Openings
from stymie.analysis.playouts import RandomTable
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.position import Decided, Position
from stymie.core.questions import Question
from stymie.core.state import ACTED, RESULT, ROUND, STEP
from stymie.core.turns import act

_TURNS_A_STEP: Final = 512
_STEPS_A_ROUND: Final = 32
_SEEDS_A_FIGHT: Final = 1 << 32

# Work is counted and not timed. These weights keep it near the time taken.
_PARTS: Final = 10  # of a unit of work
_QUESTION_PARTS: Final = 56  # and one for each fighter, if it is put to all


@final
class _WorkCounter(RandomTable):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.parts: i64 = 0

    def decide(self, fight: Fight, question: Question) -> Move | None:
        move = super().decide(fight, question)
        fighters: i64 = len(fight.fighters)
        self.parts += _QUESTION_PARTS
        if question.who is None:
            self.parts += fighters
        return move


@final
class Trial:
    """The counts for one option. Fight `n` has the same seed in every trial.

    With `openings`, fight `n` starts from the nth of them, and not where `position` does.
    """

    def __init__(
        self,
        position: Position,
        side: i64,
        base_seed: i64,
        round_cap: i64,
        openings: Openings | None = None,
    ) -> None:
        self.position = position
        self.side = side
        self.base_seed = base_seed
        self.round_cap = round_cap
        self.openings = openings
        self.won = vec[i64]()  # 1 or 0 for each fight
        self.wins: i64 = 0
        self.losses: i64 = 0  # fighters of the side who are out at the end
        self.work: i64 = 0

    def play_to(self, fights: i64) -> None:
        fight = self.position.fight
        table = _WorkCounter(fight)
        for index in range(len(self.won), fights):
            table.parts = _QUESTION_PARTS + len(fight.cells)
            self._play(self._start(index), table, self.base_seed + index * _SEEDS_A_FIGHT)
            self.work += table.parts // _PARTS
            won: i64 = 1 if fight[RESULT] == self.side + 1 else 0
            self.won = append(self.won, won)
            self.wins += won
            for who in fight.fighters:
                if who.side == self.side and who.out:
                    self.losses += 1

    def against(self, other: Trial) -> tuple[int, int, int]:
        """How many fights both played, how many only this won, and how many only `other` did."""
        shared = min(len(self.won), len(other.won))
        ahead: i64 = 0
        behind: i64 = 0
        for index in range(shared):
            ahead += self.won[index] & (1 - other.won[index])
            behind += other.won[index] & (1 - self.won[index])
        return shared, ahead, behind

    def _start(self, index: i64) -> Position:
        """In an opening that forbids the option, the fighter's tactic chooses another."""
        position = self.position
        if self.openings is None:
            return position
        fight, state, said = position.fight, self.openings.state(index), position.known[0]
        assert isinstance(said, Decided)
        fight.restore(state)
        is_open = said.move is not None and not fight.turn.refusal(fight, said.move)
        return Position(fight, state, [said] if is_open else [])

    def _play(self, position: Position, table: RandomTable, seed: i64) -> None:
        """Each turn has a seed of its own, so options that roll more dice do not shift the rest."""
        fight = position.fight
        table.random.seed(seed)
        position.rewind(table)
        began = fight[ROUND]
        act(fight)
        latest: i64 = 0
        while not fight.over and fight[ROUND] < began + self.round_cap:
            turn = ((fight[ROUND] - began) * _STEPS_A_ROUND + fight[STEP]) * _TURNS_A_STEP
            for who in fight.fighters:
                turn += who[ACTED]
            if turn > latest:
                latest = turn
                table.random.seed(seed + turn)
            act(fight)
