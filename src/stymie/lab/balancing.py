"""Finds the value of one key that comes nearest to a wanted win rate, by halving a range."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace

from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.analysis.simulation import Simulation, summarise
from stymie.analysis.tally import Tally
from stymie.core.errors import StymieError
from stymie.core.formulas import LARGEST
from stymie.core.words import percent
from stymie.lab.edit_parser import Axis, Edit
from stymie.lab.shared_lessons import learning_from
from stymie.lab.sweeps import Point
from stymie.lab.variants import Variant, practised, side_of
from stymie.reports.page import Page, TableBlock
from stymie.reports.result import Record, Result

_LEAST_REACH = 10  # of the range that is tried when none is given
_REACH = 4  # times the present value
_LEADING_NUMBER = re.compile(r"(-?[0-9]{1,7})((?:[Dd].*)?)")  # 12, or the dice of 3D+1 or 2d6


@dataclass(frozen=True, repr=False)
class Balance(Result):
    """`best` is the nearest of those `tried`. It is `reached` if some lie on each side of it."""

    key: str
    side: str
    wanted: float
    change: str
    best: Point
    reached: bool
    tried: list[Point]
    seed: int
    stopped: bool
    notes: list[str]

    @property
    def verdict(self) -> str:
        wins, wanted = percent(self.best.wins.rate), f"{100 * self.wanted:g}%"
        if self.reached:
            return f"{self.change} comes nearest to {wanted}: {self.side} win {wins}."
        return f"No value tried gives {self.side} {wanted}. The nearest is {self.change}: {wins}."

    def records(self) -> list[Record]:
        return [point.record([self.key]) for point in self.tried]

    def page(self) -> Page:
        rows = [each.row(f"{each.fights:,}", marked=each is self.best) for each in self.tried]
        headers = [self.key, "wins", "95% interval", "rounds", "fights"]
        caption = "The search takes it that wins only rise, or only fall, along the range."
        table = TableBlock(f"Wins for {self.side}", headers, rows, tone="good", caption=caption)
        return Page(self.verdict, [table], self.notes, self.subject)


class _Search:
    def __init__(
        self, base: Variant, axis: Axis, side: str | None, wanted: float, runner: Runner
    ) -> None:
        self.base, self.axis, self.wanted, self.runner = base, axis, wanted, runner
        self.fight = base.make_position().fight
        self.side = side_of(self.fight, side)
        self.results: dict[int, Simulation] = {}
        self.versions: dict[int, Practised] = {}
        self.finalists: list[int] = []
        self.played = 0

    def miss(self, place: int) -> float:
        return self.results[place].wins[self.side].rate - self.wanted

    def measure(self, place: int, roughly: bool) -> None:
        """`roughly` is only until it is plain which side of the wanted rate it lies."""
        known = self.results.get(place)
        if self.runner.stopped or (known and known.fights == self.runner.most):
            return
        side = self.side
        if place not in self.versions:
            to_come = max(len(self.axis).bit_length() + 1 - len(self.versions), 0)
            variant = self.base.changed(self.axis[place])
            [version] = practised([variant], self.runner, to_come)
            if self.versions:
                nearest = self.versions[min(self.versions, key=lambda at: abs(at - place))]
                version = learning_from(nearest, version, side, self.runner)
            self.versions[place] = version

        def half_the_miss(so_far: list[Tally]) -> float:
            return abs(so_far[0].wins(side).rate - self.wanted) / 2

        [tally] = self.runner.run(
            [self.versions[place]],
            lambda so_far: so_far[0].wins(side).margin,
            enough=half_the_miss if roughly else None,
        )
        self.played += tally.fights
        if known is None or tally.fights > known.fights:
            self.results[place] = summarise(self.fight, tally, self.runner)

    def narrow(self) -> None:
        """From the first value, which is measured already, to the neighbours of the wanted rate."""
        low, high = 0, len(self.axis) - 1
        self.measure(high, roughly=True)
        while not self.runner.stopped and high - low > 1 and self.miss(low) * self.miss(high) <= 0:
            middle = (low + high) // 2
            self.measure(middle, roughly=True)
            if self.miss(low) * self.miss(middle) <= 0:
                high = middle
            else:
                low = middle
        self.finalists = sorted({low, high})
        for place in self.finalists:
            self.measure(place, roughly=False)

    def best(self) -> int:
        """Of those that were measured in full, or of all if it was stopped."""
        places = self.results if self.runner.stopped else self.finalists
        return min(places, key=lambda place: abs(self.miss(place)))


def run_balance(
    base: Variant, key: str, wanted: float, side: str | None, runner: Runner
) -> Balance:
    if not 0 < wanted < 1:
        raise StymieError(f"A win rate is between 0 and 1, such as 0.7, and not {wanted:g}.")
    axis = Axis.parse(key) if "=" in key else _around_present(base, key)
    if not len(axis):
        raise StymieError(f"{key}: give a range or some values.")
    base = base.ready_for([axis.edit])
    search = _Search(base, axis, side, wanted, runner)
    with runner:
        search.measure(0, roughly=True)
        with runner.keeping_results():
            search.narrow()
    results = dict(sorted(search.results.items()))
    tried = {at: Point.of([axis[at]], result, search.side) for at, result in results.items()}
    best = search.best()
    rates = [point.wins for point in tried.values()]
    totals = replace(results[best], seconds=runner.seconds, stopped=runner.stopped)
    return Balance(
        subject=base.subject,
        key=axis.name,
        side=search.side,
        wanted=wanted,
        change=str(axis[best]),
        best=tried[best],
        reached=min(rate.low for rate in rates) <= wanted <= max(rate.high for rate in rates),
        tried=list(tried.values()),
        seed=runner.chosen_seed,
        stopped=runner.stopped,
        notes=totals.notes(f"{search.played:,} fights"),
    )


def _around_present(base: Variant, key: str) -> Axis:
    """From 0 to a few times the present value, less what the game does not allow."""
    now = base.edited().current(key)
    match = _LEADING_NUMBER.fullmatch(str(now)) if type(now) in (int, str) else None
    if match is None:
        if now is None:
            base.changed(Edit(key, "", "1")).make_position()  # which names a key that is misspelt
        raise StymieError(f"{key} is not a number now. Give the values to try, as in {key}=1..10.")
    present, rest = int(match[1]), match[2]

    def allowed(value: int) -> bool:
        return base.changed(Edit(key, "", f"{value}{rest}")).is_playable()

    def farthest(values: range) -> int:
        refused = bisect_left(values, True, key=lambda value: not allowed(value))
        return values[max(refused - 1, 0)]

    top = min(max(_REACH * present, present + _LEAST_REACH), LARGEST)
    bottom = 0 if present > 0 else present - _LEAST_REACH
    low, high = farthest(range(present, bottom - 1, -1)), farthest(range(present, top + 1))
    return Axis(Edit(key, "", ""), range(low, high + 1), ("", rest))
