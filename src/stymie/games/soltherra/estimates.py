"""What tactics expect of a roll, read from tables that the dice themselves fill in."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.dice import Spread
from stymie.games.soltherra.dice import EVERY_ROLL, GiftAndSkill

_WIDEST: Final = 12  # no roll beats another by this much
_NOTHING: Final = Spread([0], [1.0], endless=False)


@final
class Margin:
    """How one roll, less another, can come out."""

    def __init__(self, ours: Spread, theirs: Spread) -> None:
        chances = [0.0] * (2 * _WIDEST + 1)
        for total, chance in zip(ours.totals, ours.chances, strict=True):
            for against, share in zip(theirs.totals, theirs.chances, strict=True):
                chances[total - against + _WIDEST] += chance * share
        at_least = [sum(chances[place:], 0.0) for place in range(len(chances))]
        self.at_least = vec[float](at_least)
        self.excess = vec[float]([sum(at_least[place + 1 :], 0.0) for place in range(len(chances))])

    def chance(self, need: i64) -> float:
        """Of `need` or more."""
        return self.at_least[min(max(need, -_WIDEST), _WIDEST) + _WIDEST]

    def mean_over(self, floor: i64, need: i64) -> float:
        """The mean amount by which it passes `floor`, counting only results of `need` or more."""
        start = min(max(max(floor, need), -_WIDEST), _WIDEST)
        return self.excess[start + _WIDEST] + float(start - floor) * self.at_least[start + _WIDEST]


_COUNT: Final[i64] = len(EVERY_ROLL)
_ALONE: Final = vec[Margin]([Margin(dice.spread(), _NOTHING) for dice in EVERY_ROLL])
_OPPOSED: Final[list[Margin | None]] = [None] * (_COUNT * _COUNT)


def alone(dice: GiftAndSkill) -> Margin:
    return _ALONE[dice.serial]


def opposed(ours: GiftAndSkill, theirs: GiftAndSkill) -> Margin:
    place = ours.serial * _COUNT + theirs.serial
    margin = _OPPOSED[place]
    if margin is None:
        margin = _OPPOSED[place] = Margin(ours.spread(), theirs.spread())
    return margin
