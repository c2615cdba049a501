"""The advisor's hot loop: one option's fights, on the same dice as every other option's."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.analysis.playouts import Chance
from stymie.core.fight import Fight
from stymie.core.position import Position
from stymie.core.state import ACTED, RESULT, ROUND, STEP
from stymie.core.turns import act

_TURNS_A_STEP: Final = 512
_STEPS_A_ROUND: Final = 32
_SEEDS_A_FIGHT: Final = 1 << 32
_ACTION_WORK: Final = 4  # what an action costs, beside one for each fighter


@final
class Trial:
    """The counts for one option. Fight `n` has the same seed in every trial."""

    def __init__(self, position: Position, side: i64, base_seed: i64, round_cap: i64) -> None:
        fight = position.fight
        self.position = position
        self.side = side
        self.base_seed = base_seed
        self.round_cap = round_cap
        self.won = vec[i64]()  # 1 or 0 for each fight
        self.wins: i64 = 0
        self.losses: i64 = 0  # fighters of the side who are out at the end
        self.work: i64 = 0
        # How often the first action leaves each fighter out, and with each condition raised.
        self.width: i64 = len(fight.game.layout.conditions) + 1
        self.effects = vec[i64]([0] * (len(fight.fighters) * self.width))

    def play_to(self, fights: i64) -> None:
        fight = self.position.fight
        table = Chance(fight)
        for index in range(len(self.won), fights):
            self._play(fight, table, self.base_seed + index * _SEEDS_A_FIGHT)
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

    def _play(self, fight: Fight, table: Chance, seed: i64) -> None:
        """Each turn has a seed of its own, so options that roll more dice do not shift the rest."""
        table.random.seed(seed)
        table.hurries = False  # the effects are the option's own, and not those of the turn's end
        self.position.rewind(table)
        began = fight[ROUND]
        act(fight)
        table.hurries = True
        self._note_effects(fight)
        latest: i64 = 0
        self.work += _ACTION_WORK + len(fight.fighters)
        while not fight.over and fight[ROUND] < began + self.round_cap:
            turn = ((fight[ROUND] - began) * _STEPS_A_ROUND + fight[STEP]) * _TURNS_A_STEP
            for who in fight.fighters:
                turn += who[ACTED]
            if turn > latest:
                latest = turn
                table.random.seed(seed + turn)
            act(fight)
            self.work += _ACTION_WORK + len(fight.fighters)

    def _note_effects(self, fight: Fight) -> None:
        start, conditions = self.position.start, fight.game.layout.conditions
        for who in fight.fighters:
            row = who.index * self.width
            if who.out:
                self.effects[row] += 1
                continue
            for place in range(len(conditions)):
                if who[conditions[place]] > start[who.base + conditions[place].index]:
                    self.effects[row + place + 1] += 1
