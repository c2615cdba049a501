"""The full report on a fight: a simulation, what each option is worth, and two fights to read."""

from collections import Counter
from dataclasses import dataclass, replace

from stymie.analysis.intervals import Difference, points
from stymie.analysis.runner import Runner
from stymie.analysis.simulation import Simulation, said_by, summarise, widest_margin
from stymie.analysis.tally import Tally
from stymie.core.fight import Fight
from stymie.core.position import Position
from stymie.core.words import percent
from stymie.lab.edit_parser import Edit
from stymie.lab.sample_fights import SampleFight, sample_fight, typical_fight, worst_fight
from stymie.lab.variants import Variant
from stymie.reports.page import Page, Row, TableBlock, often
from stymie.reports.result import Record, Result

_PILOT_FIGHTS = 200  # that show which options are used at all


@dataclass(frozen=True)
class Impact:
    """`worth` is the side's win rate with the verb, less its rate with that verb alone banned.

    `changed` is the share of fights whose result differed between the two, on the same dice.
    """

    side: str
    verb: str
    uses: float
    changed: float
    worth: Difference


@dataclass(frozen=True, repr=False)
class Report(Result):
    simulation: Simulation
    impacts: list[Impact]
    typical: SampleFight
    worst: SampleFight

    @property
    def verdict(self) -> str:
        return self.simulation.verdict

    def records(self) -> list[Record]:
        records = self.simulation.records()
        for each in self.impacts:
            of, worth = f"{each.side}: {each.verb}", each.worth
            figures = {
                "side uses": (each.uses, None, None),
                "changed": (each.changed, None, None),
                "worth": (worth.change, worth.low, worth.high),
            }
            records += [
                {"measure": measure, "of": of, "value": value, "low": low, "high": high}
                for measure, (value, low, high) in figures.items()
            ]
        return records

    def page(self) -> Page:
        rows = []
        for each in self.impacts:
            worth = each.worth
            figures = [
                often(each.uses),
                percent(each.changed),
                points(worth.change),
                worth.interval,
            ]
            rows.append(Row([each.side, each.verb, *figures], marked=bool(worth.direction)))
        impacts = TableBlock(
            "What each option is worth",
            ["side", "option", "uses", "changed result", "points won", "95% interval"],
            rows,
            labels=2,
            caption="Each fight is played again, on the same dice, with one side's option banned. "
            "Uses are in an average fight. Clear effects are in bold.",
        )
        stories = [self.typical.story("A typical fight"), self.worst.story("The party's worst")]
        page = self.simulation.page()
        blocks = [*page.blocks, *([impacts] if rows else []), *stories]
        return replace(page, blocks=blocks)


@dataclass(frozen=True)
class _Without:
    base: Variant
    side: str
    verb: str

    def make_position(self) -> Position:
        position = self.base.make_position()
        for who in position.fight.fighters:
            if position.fight.sides[who.side] == self.side:
                who.banned = (*who.banned, self.verb)
        return position


def run_report(base: Variant, runner: Runner) -> Report:
    fight = base.make_position().fight
    with runner:
        first, bans = _pilot(base, fight, runner)
        others: list[Tally] = []
        if not runner.stopped:
            with runner.keeping_results():
                factories = [base.make_position, *(ban.make_position for ban in bans)]
                first, *others = runner.run(factories, widest_margin)
    result = replace(summarise(fight, first, runner), subject=base.subject)
    said = _said(fight, first)
    impacts = [
        Impact(
            ban.side,
            ban.verb,
            said[ban.side, ban.verb] / first.fights,
            sum(count for (old, new), count in tally.winners.items() if old != new) / tally.fights,
            tally.difference(ban.side, undone=True),
        )
        for ban, tally in zip(bans, others, strict=False)
    ]
    impacts.sort(key=lambda each: (fight.sides.index(each.side), -each.worth.change, each.verb))
    fallen = sum(result.down[who.name].rate for who in fight.fighters if who.side == fight.party)
    typical = typical_fight(first, fallen, result.rounds.median)
    worst = worst_fight(first, fight.sides[fight.party])
    samples = [sample_fight(base.make_position(), index, runner) for index in (typical, worst)]
    return Report(result, impacts, *samples, subject=base.subject)


def _pilot(base: Variant, fight: Fight, runner: Runner) -> tuple[Tally, list[_Without]]:
    """A few fights, to find the options in use: reactions, and actions beyond plain attacks."""
    factories = [
        base.make_position,
        base.changed(Edit.parse("all.tactic=damage-only")).make_position,
    ]
    pilots = runner.run(factories, widest_margin, most=_PILOT_FIGHTS)
    used, basic = (_said(fight, tally) for tally in pilots)
    reactions = {verb.name for verb in fight.game.reactions}
    plain_verbs = {verb for _, verb in basic} - reactions
    bans = [_Without(base, side, verb) for side, verb in sorted(used) if verb not in plain_verbs]
    return pilots[0], bans


def _said(fight: Fight, tally: Tally) -> Counter[tuple[str, str]]:
    said: Counter[tuple[str, str]] = Counter()
    for who, verbs in zip(fight.fighters, said_by(fight, tally).values(), strict=True):
        for verb, count in verbs.items():
            said[fight.sides[who.side], verb] += count
    return said
