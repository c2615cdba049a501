"""Estimates that a tactic has made before. Forgetting one costs time, and changes no choice."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.hashing import MIXER
from stymie.core.state import Fighter

_FIGHTERS: Final = 1 << 12  # more than a fight can hold
_MOST_PLACES: Final = 1 << 14


@final
class Memo:
    """Use as `memo.value if memo.knows(...) else memo.keep(estimate(...))`, and do not nest.

    Each key has one place, where it ousts any other, so a lookup makes no object.
    """

    def __init__(self) -> None:
        self.value = 0.0
        self._keys = vec[i64]([-1] * 3)
        self._values = vec[float]([0.0])
        self._place: i64 = 0
        self._kept: i64 = 0
        self._key: tuple[i64, i64, i64] = (0, 0, 0)

    def knows(self, topic: i64, who: Fighter, foe: Fighter, first: i64, second: i64) -> bool:
        """The two numbers must hold all that the estimate depends on, beyond the two sheets."""
        subject = (topic * _FIGHTERS + who.index) * _FIGHTERS + foe.index
        mixed = ((subject * MIXER + first) * MIXER + second) * MIXER
        place = (mixed >> 40) & (len(self._values) - 1)
        at = 3 * place
        if (
            self._keys[at] == subject
            and self._keys[at + 1] == first
            and self._keys[at + 2] == second
        ):
            self.value = self._values[place]
            return True
        self._place, self._key = place, (subject, first, second)
        return False

    def keep(self, value: float) -> float:
        """As the estimate that it last did not know."""
        at = 3 * self._place
        self._keys[at], self._keys[at + 1], self._keys[at + 2] = self._key
        self._values[self._place] = value
        self._kept += 1
        if len(self._values) < min(self._kept, _MOST_PLACES):
            self._grow()
        return value

    def forget(self) -> None:
        """For when a sheet has changed."""
        self._keys, self._values, self._kept = vec[i64]([-1] * 3), vec[float]([0.0]), 0

    def _grow(self) -> None:
        """It starts small, so that one question about odds does not pay for it."""
        places = 4 * len(self._values)
        self._keys, self._values = vec[i64]([-1] * (3 * places)), vec[float]([0.0] * places)
