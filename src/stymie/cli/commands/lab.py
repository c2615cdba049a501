"""The `simulate`, `report`, `compare`, `sweep` and `balance` commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from typer import Argument, BadParameter, Option
lazy from rich.console import Console
lazy from rich.progress import Progress

import stymie
from stymie.analysis.playouts import ROUND_CAP
from stymie.analysis.runner import FIGHTS, Effort
from stymie.api import Source
from stymie.cli.arguments import File, PartyFrom, Seed, with_groups, with_party
from stymie.cli.output import Output
from stymie.files.bundled import find_file
from stymie.files.includes import is_addition


def _share(typed: str | float) -> float:
    text = str(typed)
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise BadParameter(f'should be a share such as 0.7 or 70%, not "{text}".') from None


Fights = Annotated[
    int | None, Option(help=f"How many to play; with --precision, the most. [default: {FIGHTS}]")
]
Precision = Annotated[
    float | None,
    Option(parser=_share, metavar="SHARE", help="Play until intervals are within this, as 0.5%."),
]
Workers = Annotated[int | None, Option(help="Processes. [default: every core]")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
RoundCap = Annotated[int, Option(help="A fight longer than this is a draw.")]
Practice = Annotated[
    float | None, Option(help="How much tactics practise; more is slower and surer. [default: 1]")
]
Given = Annotated[
    list[str] | None, Option(metavar="CHANGE", help="A change that holds throughout. Repeatable.")
]
Side = Annotated[str | None, Option(help="Whose wins count. [default: the party]")]


@dataclass(frozen=True)
class Run:
    """The options that say how much to play, and where."""

    fights: Fights = None
    precision: Precision = None
    seed: Seed = None
    workers: Workers = None
    scheduler: Scheduler = None
    round_cap: RoundCap = ROUND_CAP
    practice: Practice = None

    @contextmanager
    def effort(self) -> Iterator[Effort]:
        with _progress_bar() as progress:
            yield progress | Effort(
                precision=self.precision,
                seed=self.seed,
                workers=self.workers,
                scheduler=self.scheduler,
                round_cap=self.round_cap,
                practice=self.practice,
            )


@contextmanager
def _progress_bar() -> Iterator[Effort]:
    if not sys.stderr.isatty():
        yield Effort()
        return
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Practising", total=None)
        fighting = "Fighting (Ctrl-C keeps what is done)"
        yield Effort(
            practising=lambda share: bar.update(
                task, description="Practising", completed=share, total=1
            ),
            progress=lambda done, planned: bar.update(
                task, description=fighting, completed=done, total=planned
            ),
        )


@with_groups
def simulate(file: File, party: PartyFrom = None, *, run: Run, output: Output) -> None:
    """Play many fights by tactics, and say who wins."""
    with run.effort() as effort:
        result = stymie.simulate(with_party(file, party), run.fights, **effort)
    output.give(result)


@with_groups
def report(
    file: File,
    given: Given = None,
    logs: Annotated[bool, Option("--logs", help="Print the two fights in full.")] = False,
    party: PartyFrom = None,
    *,
    run: Run,
    output: Output,
) -> None:
    """Simulate, weigh each option, and replay a typical and a worst fight."""
    source = with_party(file, party)
    with run.effort() as effort:
        result = stymie.report(source, given=given or (), fights=run.fights, **effort)
    output.give(result, logs=logs)


@with_groups
def compare(
    file: File,
    changes: Annotated[
        list[str],
        Argument(help="Such as Thug.count+=1, rules.order=listed or ban=taunt; or a second file."),
    ],
    given: Given = None,
    side: Side = None,
    rulings: Annotated[bool, Option(help="See if other rulings reverse the verdict.")] = True,
    party: PartyFrom = None,
    *,
    run: Run,
    output: Output,
) -> None:
    """Measure what a change does to the win rate, on the same dice."""
    against: Source | None = None
    if "=" not in changes[0]:
        second, *changes = changes
        path = find_file(second)
        if not path.exists():
            raise stymie.StymieError(f'"{second}" is no file, nor a change like Thug.count=4.')
        against = second if party is None or is_addition(path) else with_party(second, party)
    with run.effort() as effort:
        result = stymie.compare(
            with_party(file, party),
            changes,
            against=against,
            given=given or (),
            side=side,
            rulings=rulings,
            fights=run.fights,
            **effort,
        )
    output.give(result)


@with_groups
def sweep(
    file: File,
    axes: Annotated[
        list[str], Argument(help="One or two, such as Thug.count=1..6 or Ines.ban=none,taunt.")
    ],
    given: Given = None,
    side: Side = None,
    party: PartyFrom = None,
    *,
    run: Run,
    output: Output,
) -> None:
    """Chart the win rate over the values of one key, or two."""
    source = with_party(file, party)
    with run.effort() as effort:
        result = stymie.sweep(
            source, *axes, given=given or (), side=side, fights=run.fights, **effort
        )
    output.give(result)


@with_groups
def balance(
    file: File,
    key: Annotated[str, Argument(help="Such as Thug.count, or with a range Thug.count=1..20.")],
    win: Annotated[float, Option(parser=_share, metavar="SHARE", help="The wanted rate.")] = 0.5,
    given: Given = None,
    side: Side = None,
    party: PartyFrom = None,
    *,
    run: Run,
    output: Output,
) -> None:
    """Find the count or stat that gives a wanted win rate."""
    source = with_party(file, party)
    with run.effort() as effort:
        result = stymie.balance(
            source, key, win, given=given or (), side=side, fights=run.fights, **effort
        )
    output.give(result)
