"""Win rates and their differences, with 95% confidence intervals."""

import math
from dataclasses import dataclass, replace
from typing import Self

from stymie.core.words import percent, rounded

_Z95 = 1.959963984540054


@dataclass(frozen=True)
class Rate:
    """A share of the fights, with its Wilson interval."""

    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, fights: int) -> Self:
        rate, pull = count / fights, _Z95**2 / fights
        centre = (rate + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return cls(rate, min(max(centre - reach, 0.0), rate), max(min(centre + reach, 1.0), rate))

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def interval(self) -> str:
        return f"{percent(self.low)} to {percent(self.high)}"


@dataclass(frozen=True)
class Difference:
    """A change in a win rate over paired fights, with the interval of Bonett and Price (2012).

    `gained` is the share of pairs that the side won only with the change; `lost`, only without.
    """

    change: float
    low: float
    high: float
    gained: float
    lost: float

    @classmethod
    def of(cls, gained: int, lost: int, fights: int) -> Self:
        up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
        reach = _Z95 * math.sqrt((up + down - (up - down) ** 2) / (fights + 2))
        low, high = max(up - down - reach, -1.0), min(up - down + reach, 1.0)
        return cls((gained - lost) / fights, low, high, gained / fights, lost / fights)

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def beside(self, before: Rate, after: Rate) -> Self:
        """Rounded to match the two rates as shown, so that a reader can subtract them."""
        change = shown_gap(after.rate, before.rate)
        return replace(self, change=change, low=min(self.low, change), high=max(self.high, change))

    @property
    def direction(self) -> int:
        """1 or -1, or 0 where the interval allows either."""
        return (self.low > 0) - (self.high < 0)

    @property
    def interval(self) -> str:
        return f"{points(self.low)} to {points(self.high)}"


def shown_gap(rate: float, other: float) -> float:
    """The difference between two rates, after each is rounded for display."""
    return rounded(rate) - rounded(other)


def points(change: float) -> str:
    """A difference of rates, in percentage points."""
    return f"{100 * change:+z.1f}"
