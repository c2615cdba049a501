"""A win rate over the values of one key, or of two."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

from stymie.analysis.intervals import Difference, Rate, points, shown_gap
from stymie.analysis.runner import Runner
from stymie.analysis.simulation import Simulation, summarise
from stymie.core.errors import LimitError, StymieError
from stymie.core.words import percent
from stymie.lab.edit_parser import Axis, Edit
from stymie.lab.shared_lessons import sharing_lessons
from stymie.lab.variants import Variant, practised, side_of
from stymie.reports.page import Bar, Cell, HeatMap, Page, Row, TableBlock, heat
from stymie.reports.result import Record, Result

MOST_POINTS = 400


@dataclass(frozen=True)
class Point:
    """How the side fares with these values, one for each key."""

    values: list[Any]
    wins: Rate
    draws: float
    rounds: float
    fights: int

    @classmethod
    def of(cls, edits: Sequence[Edit], result: Simulation, side: str) -> Self:
        values = [each.value if type(each.value) in (int, bool) else each.text for each in edits]
        return cls(values, result.wins[side], result.draws, result.rounds.mean, result.fights)

    @property
    def labels(self) -> list[str]:
        return [str(each).lower() if isinstance(each, bool) else str(each) for each in self.values]

    def record(self, keys: list[str]) -> Record:
        wins = {"wins": self.wins.rate, "low": self.wins.low, "high": self.wins.high}
        more = {"draws": self.draws, "rounds": self.rounds, "fights": self.fights}
        return dict(zip(keys, self.values, strict=True)) | wins | more

    def row(self, last: str, marked: bool = False) -> Row:
        wins = self.wins
        cells = [*self.labels, percent(wins.rate), wins.interval, f"{self.rounds:.1f}", last]
        return Row(cells, Bar(wins.rate, wins.low, wins.high), marked)


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    """`differences` are of each point from the first, on the same dice."""

    keys: list[str]
    side: str
    points: list[Point]
    differences: list[Difference]
    seed: int
    stopped: bool
    notes: list[str]

    @property
    def verdict(self) -> str:
        ranked = sorted(self.points, key=lambda point: point.wins.rate)
        low, high = ranked[0], ranked[-1]
        if high.wins == low.wins:
            return f"{self.side.capitalize()} win {percent(low.wins.rate)} at every value."
        return f"{self.side.capitalize()} win from {self._at(low)} to {self._at(high)}."

    def _at(self, point: Point) -> str:
        pairs = zip(self.keys, point.labels, strict=True)
        edits = [f"{key.removesuffix('=')}={label}" for key, label in pairs]
        return f"{percent(point.wins.rate)} ({', '.join(edits)})"

    def records(self) -> list[Record]:
        return [point.record(self.keys) for point in self.points]

    def page(self) -> Page:
        block = self._bars() if len(self.keys) == 1 else self._heat_map()
        return Page(self.verdict, [block], self.notes, self.subject)

    def _bars(self) -> TableBlock:
        first = self.points[0].wins.rate
        gains = [
            f"{points(shown_gap(point.wins.rate, first))} ±{100 * difference.margin:.1f}"
            for point, difference in zip(self.points, self.differences, strict=True)
        ]
        rows = [each.row(gain) for each, gain in zip(self.points, ["", *gains[1:]], strict=True)]
        headers = [*self.keys, "wins", "95% interval", "rounds", "from first"]
        return TableBlock(f"Wins for {self.side}", headers, rows, tone="good")

    def _heat_map(self) -> HeatMap:
        rows: dict[str, list[Cell]] = {}
        for point in self.points:
            wins = point.wins
            detail = f"{wins.interval}, in {point.rounds:.1f} rounds"
            cell = Cell(percent(wins.rate, 0), heat(wins.rate), detail)
            rows.setdefault(point.labels[0], []).append(cell)
        columns = list(dict.fromkeys(point.labels[1] for point in self.points))
        widest = max(point.wins.margin for point in self.points)
        caption = f"Each is within {100 * widest:.1f} points, at 95%."
        down, across = self.keys
        title = f"Wins for {self.side}"
        return HeatMap(title, down, across, list(rows), columns, list(rows.values()), caption)


def run_sweep(base: Variant, axes: list[Axis], side: str | None, runner: Runner) -> Sweep:
    keys = [axis.name for axis in axes]
    if len(set(keys)) != len(keys) or len(keys) not in (1, 2):
        raise StymieError("A sweep is over one key or two different ones, as in Thug.count=1..6.")
    if not 1 <= (size := math.prod(map(len, axes))) <= MOST_POINTS:
        raise LimitError(
            f"A sweep has 1 to {MOST_POINTS} points, not {size:,}. A range can step: 10..90:10."
        )
    base = base.ready_for(axis.edit for axis in axes)
    fight = base.make_position().fight
    ours = side_of(fight, side)
    grid = list(product(*(axis.edits() for axis in axes)))
    variants = [base.changed(*edits) for edits in grid]
    with runner:
        versions = sharing_lessons(practised(variants, runner), ours, runner)
        tallies = runner.run(versions, lambda so_far: max(it.wins(ours).margin for it in so_far))
    results = [summarise(fight, tally, runner) for tally in tallies]
    return Sweep(
        keys,
        ours,
        [Point.of(edits, result, ours) for edits, result in zip(grid, results, strict=True)],
        [tally.difference(ours) for tally in tallies],
        runner.chosen_seed,
        runner.stopped,
        results[0].notes(f"{tallies[0].fights:,} fights at each of {size} points"),
        subject=base.subject,
    )
