"""The same fight with and without a change, on the same dice."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import get_args

from stymie.analysis.intervals import Difference, points, shown_gap
from stymie.analysis.runner import Runner
from stymie.analysis.simulation import Simulation, summarise
from stymie.core.errors import StymieError
from stymie.core.words import listing, percent
from stymie.lab.edited_encounter import kind_of
from stymie.lab.rulings import Influence, Ruling, try_rulings
from stymie.lab.shared_lessons import sharing_lessons
from stymie.lab.variants import Variant, practised, side_of
from stymie.reports.page import Bar, Page, Row, TableBlock, often
from stymie.reports.result import Record, Result

_NOTICEABLE = 0.05  # times in a fight, and as a share of the larger count
_MOST_DIFFERENCES_SHOWN = 10


@dataclass(frozen=True)
class UseDifference:
    """How often a kind of fighter says a verb in an average fight, before the change and after."""

    who: str
    verb: str
    before: float
    after: float


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """`difference` is what `change` does to the win rate of `side`."""

    change: str
    side: str
    difference: Difference
    before: Simulation
    after: Simulation
    instead: list[UseDifference]
    rulings: list[Ruling]

    @property
    def verdict(self) -> str:
        found, lead = self.difference, f"With {self.change}, {self.side}"
        if not (found.gained or found.lost):
            return f"{lead} win just the same fights ({found.interval} points)."
        if not found.direction:
            return f"{lead} do no clearly better or worse ({found.interval} points)."
        way = "more" if found.direction > 0 else "less"
        shown = found.beside(self.before.wins[self.side], self.after.wins[self.side])
        return f"{lead} win {way} often: {points(shown.change)} points ({shown.interval})."

    def records(self) -> list[Record]:
        differences = [("", self.difference, self.before.fights)]
        differences += [(each.setting, each.difference, each.fights) for each in self.rulings]
        rates = {
            "before": self.before.wins[self.side].rate,
            "after": self.after.wins[self.side].rate,
        }
        return [
            {"ruling": ruling, "side": self.side, "fights": fights}
            | (dict.fromkeys(rates) if ruling else rates)
            | asdict(difference)
            for ruling, difference, fights in differences
        ]

    def page(self) -> Page:
        blocks = [self._wins(), self._falls(), self._instead(), self._rulings()]
        played = f"{self.before.fights:,} pairs of fights"
        shown = [block for block in blocks if block.rows]
        return Page(self.verdict, [*shown], self.after.notes(played), self.subject)

    def _wins(self) -> TableBlock:
        rows = []
        for label, result in (("before", self.before), ("after", self.after)):
            won = result.wins[self.side]
            figures = [percent(won.rate), percent(result.draws), f"{result.rounds.mean:.1f}"]
            rows.append(Row([label, *figures], Bar(won.rate, won.low, won.high)))
        found, fights = self.difference, self.before.fights
        caption = (
            f"On the same dice they won {found.gained * fights:,.0f} of {fights:,} only after the "
            f"change, and {found.lost * fights:,.0f} only before."
        )
        headers = ["version", "wins", "draws", "rounds"]
        return TableBlock(f"Wins for {self.side}", headers, rows, tone="good", caption=caption)

    def _falls(self) -> TableBlock:
        before, after = self.before.down, self.after.down
        rows = [
            Row([name, percent(old.rate), percent(new.rate), points(shown_gap(new.rate, old.rate))])
            for name, old in before.items()
            if (new := after.get(name)) and (new.low > old.high or new.high < old.low)
        ]
        rows.sort(key=lambda row: -abs(float(row.cells[-1])))
        headers = ["who", "before", "after", "points"]
        return TableBlock("Who goes down more, or less", headers, rows[:_MOST_DIFFERENCES_SHOWN])

    def _instead(self) -> TableBlock:
        rows = [
            Row([each.who, each.verb, often(each.before), often(each.after)])
            for each in self.instead[:_MOST_DIFFERENCES_SHOWN]
        ]
        headers, caption = ["who", "says", "before", "after"], "Times in an average fight."
        return TableBlock("What fighters did instead", headers, rows, labels=2, caption=caption)

    def _rulings(self) -> TableBlock:
        rows = []
        for each in self.rulings:
            figures = [points(each.difference.change), each.difference.interval, f"{each.fights:,}"]
            cells = [each.setting.removeprefix("rules."), each.basis, each.effect, *figures]
            rows.append(Row(cells, marked=each.effect != "holds"))
        reversers = [row.cells[0] for row in rows if row.cells[2] == "reverses"]
        if not self.difference.direction:
            title = "Whether another ruling would settle it"
        elif reversers:
            title = f"The verdict reverses with {listing(reversers, most=3)}"
        else:
            title = "No ruling or house rule tried reverses the verdict"
        headers = ["if", "basis", "effect", "points", "95% interval", "pairs"]
        caption = (
            "Each is played only until its effect is plain, and in a large fight with no new "
            "practice. To measure one, make it a given."
        )
        return TableBlock(title, headers, rows, labels=3, caption=caption)


def run_comparison(
    base: Variant, changed: Variant, label: str, side: str | None, rulings: bool, runner: Runner
) -> Comparison:
    old, new = base.make_position().fight, changed.make_position().fight
    ours = side_of(old, side)
    if old.game.name != new.game.name:
        raise StymieError(f"{label} is a {new.game.name} fight, and the first is {old.game.name}.")
    if ours not in new.sides:
        raise StymieError(f"With {label} there is no side called {ours}.")
    with runner:
        versions = sharing_lessons(practised([base, changed], runner), ours, runner)
        first, second = runner.run(versions, lambda so_far: so_far[1].difference(ours).margin)
        found = second.difference(ours)
        tried: list[Ruling] = []
        if rulings:
            with runner.keeping_results():
                tried += try_rulings(base, changed, versions, ours, found, first.fights, runner)
    tried.sort(key=lambda ruling: get_args(Influence.__value__).index(ruling.effect))
    before, after = summarise(old, first, runner), summarise(new, second, runner)
    instead = _use_differences(before, after)
    return Comparison(label, ours, found, before, after, instead, tried, subject=base.subject)


def _use_differences(before: Simulation, after: Simulation) -> list[UseDifference]:
    """The largest first."""
    old, new = _uses_by_kind(before), _uses_by_kind(after)
    differences = [
        UseDifference(*key, old[key], new[key])
        for key in old | new
        if abs(new[key] - old[key]) >= _NOTICEABLE * max(old[key], new[key], 1.0)
    ]
    return sorted(differences, key=lambda each: -abs(each.after - each.before))


def _uses_by_kind(result: Simulation) -> defaultdict[tuple[str, str], float]:
    uses: defaultdict[tuple[str, str], float] = defaultdict(float)
    for name, verbs in result.uses_by.items():
        for verb, count in verbs.items():
            uses[kind_of(name), verb] += count
    return uses
