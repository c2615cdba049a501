"""The ways that a fight can begin, given who moves first."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.analysis.playouts import RandomTable
from stymie.core.errors import IllegalLineError
from stymie.core.fight import Fight
from stymie.core.position import Position
from stymie.core.questions import has_turn
from stymie.core.state import Fighter
from stymie.core.turns import begin_with

_MOST_TRIES: Final = 300


@final
class Openings:
    """Each has its own initiative or card. One that does not let `first` go first is redrawn."""

    def __init__(self, fight: Fight, unbegun: vec[i64], first: Fighter, seed: i64) -> None:
        self.fight = fight
        self.unbegun = Position(fight, unbegun, [])
        self.first = first
        self.table = RandomTable(fight)
        self.table.begin(seed)
        self.states: list[vec[i64]] = []

    def state(self, index: i64) -> vec[i64]:
        """The state at the first turn. It is cached, so that every option gets the same ones."""
        while len(self.states) <= index:
            self.states.append(self._drawn())
        return self.states[index]

    def _drawn(self) -> vec[i64]:
        fight = self.fight
        for _ in range(_MOST_TRIES):
            self.unbegun.rewind(self.table)
            begin_with(fight, self.first)
            if has_turn(fight, self.first) and fight.round == 1 and fight.step == 1:
                return fight.copy_state()
        raise IllegalLineError(
            f"{self.first.name} hardly ever moves first. Ask about another fighter, or begin the "
            "fight and ask on their turn."
        )
