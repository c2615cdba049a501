"""The `solve` and `advise` commands."""

from typing import Annotated, Literal

from typer import Option

import stymie
from stymie.analysis.solver import TRANSITIONS_A_STATE, USUAL_STATES
from stymie.cli.arguments import File, PartyFrom, Script, read_script, with_groups, with_party
from stymie.cli.output import Output


@with_groups
def solve(
    file: File,
    play: Annotated[
        Literal["tactics", "best"],
        Option(help="Each fighter's tactic, or best play by both sides."),
    ] = "tactics",
    most_states: Annotated[
        int,
        Option(help=f"Stop past this many, or {TRANSITIONS_A_STATE} times as many transitions."),
    ] = USUAL_STATES,
    party: PartyFrom = None,
    *,
    output: Output,
) -> None:
    """The exact result of a small fight."""
    output.give(stymie.solve(with_party(file, party), play, most_states=most_states))


@with_groups
def advise(
    file: File,
    script: Script = None,
    who: Annotated[str | None, Option(help="Whom to advise, or who starts a new fight.")] = None,
    seed: Annotated[int, Option(help="The same seed gives the same advice.")] = 0,
    effort: Annotated[float, Option(help="About how many seconds to think for.")] = 1.0,
    every: Annotated[bool, Option("--all", help="Show every option, however poor.")] = False,
    party: PartyFrom = None,
    *,
    output: Output,
) -> None:
    """Rank the options of whoever must decide now."""
    source = with_party(file, party)
    text, name = read_script(script)
    result = stymie.advise(source, who, script=text, seed=seed, effort=effort, script_name=name)
    output.give(result, result.page(every))
