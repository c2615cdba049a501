"""What a change of state is worth to one side, where nothing has been practised.

Worths are in fresh fighters. Harm is measured. A condition's worth is a guess, by its sort alone.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.state import RESULT, Condition, Fighter, Track
from stymie.tactics.evaluation import first_worth
from stymie.tactics.hindrance import SOME, hindrance
from stymie.tactics.profiles import Profiles

ACTION: Final = 0.08  # one that a reaction uses up. A turn with no attack costs half as much
SPACE: Final = 0.01  # between a fighter who has made no attack and the nearest foe
SUCCESS: Final = 0.02
TIE: Final = 0.0005
_VICTORY: Final = 1.0
_MOST_HINDRANCE: Final = 0.3  # from one turn, as a side can use only so many openings
_SPENDING: Final = 0.08  # all of a track that does not come back
_RENEWED_SPENDING: Final = 0.01


@final
class RoughWorth:
    """It compares the state with the one in which it was made."""

    def __init__(self, profiles: Profiles, who: Fighter) -> None:
        fight, layout = profiles.fight, profiles.fight.game.layout
        self.profiles: Final = profiles
        self.side: Final = who.side
        self._before: Final = fight.copy_state()
        self._conditions: Final = vec[Condition](
            [it for it in layout.conditions if not it.puts_out]
        )
        is_backed = any(it.who is not who and not it.who.out for it in profiles.allies[who.side])
        self._on_an_ally: Final = vec[float]([hindrance(fight, it) for it in self._conditions])
        opening = SOME if is_backed else 0.0  # one that says nothing of itself may be that
        self._on_a_foe: Final = vec[float]([it or opening for it in self._on_an_ally])
        spent = [it for it in layout.tracks if it.shown and not (it.vital or it.counts_harm)]
        self._resources: Final = vec[Track](spent)
        self._health: Final = self._lead()

    def gain(self) -> float:
        fight = self.profiles.fight
        gain = self._lead() - self._health
        if fight.over:
            result = fight[RESULT]
            gain += 0.0 if result < 0 else _VICTORY if result == self.side + 1 else -_VICTORY
        openings = 0.0
        for who in fight.everyone:
            if not who.out:
                openings += self._by_conditions(who)
            if who.side == self.side:
                gain -= self._spending(who)
        return gain + min(openings, _MOST_HINDRANCE)

    def _lead(self) -> float:
        lead = 0.0
        for profile in self.profiles.by_name:
            worth = first_worth(self.profiles.current(profile))
            lead += worth if profile.who.side == self.side else -worth
        return lead

    def _by_conditions(self, who: Fighter) -> float:
        gain = 0.0
        for place in range(len(self._conditions)):
            condition = self._conditions[place]
            levels = who[condition] - self._before[who.base + condition.index]
            if levels and who.side == self.side:
                gain -= float(levels) * self._on_an_ally[place]
            elif levels > 0:
                gain += float(levels) * self._on_a_foe[place]
        return gain

    def _spending(self, who: Fighter) -> float:
        cost = 0.0
        for track in self._resources:
            before: i64 = self._before[who.base + track.index]
            if who[track] < before:
                whole = _SPENDING if track.lasting or track.limit is not None else _RENEWED_SPENDING
                cost += whole * float(before - who[track]) / float(before + 1)
        return cost
