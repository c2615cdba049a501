"""A stretch of fights, counted. Tallies add up the same wherever each stretch was played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from stymie.analysis.intervals import Difference, Rate
from stymie.analysis.playouts import Ending, play_out
from stymie.core.position import Position


@dataclass(frozen=True)
class Tally:
    """The counts for one version of a fight. Its size does not grow with the number of fights."""

    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Only of paired fights:
    winners: Counter[tuple[str, str]] = field(default_factory=Counter)  # in the first, and in this
    examples: dict[Ending, int] = field(default_factory=dict)  # the first fight that ended so

    def then(self, later: Tally) -> Tally:
        return Tally(
            self.counts + later.counts, self.winners + later.winners, later.examples | self.examples
        )

    @property
    def fights(self) -> int:
        return self.counts["total", "fights"]

    def section(self, name: str) -> dict[str, int]:
        return {key: count for (part, key), count in self.counts.items() if part == name}

    def wins(self, side: str) -> Rate:
        return Rate.of(self.counts["wins", side], self.fights)

    def difference(self, side: str, *, undone: bool = False) -> Difference:
        """From the first version to this one; or, `undone`, from this one back."""
        pairs = self.winners.items()
        gained = sum(count for (first, this), count in pairs if this == side != first)
        lost = sum(count for (first, this), count in pairs if first == side != this)
        return Difference.of(*((lost, gained) if undone else (gained, lost)), self.fights)


def tally_fights(
    versions: Sequence[Position], base_seed: int, fights: range, round_cap: int, paired: bool
) -> list[Tally]:
    """Play the same numbered fights in every version."""
    tallies: list[Tally] = []
    first_winners: list[str] = []
    for position in versions:
        endings: list[Ending] = []
        counts = play_out(
            position, base_seed, fights.start, fights.stop, round_cap, endings if paired else None
        )
        winners = [ending[0] for ending in endings]
        first_winners = first_winners or winners
        pairs = Counter(zip(first_winners, winners, strict=True))
        examples = dict(zip(reversed(endings), reversed(fights), strict=False))
        tallies.append(Tally(Counter(counts), pairs, {} if tallies else examples))
    return tallies
