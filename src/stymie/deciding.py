"""The Python API for who wins, and what to do about it: `simulate`, `solve` and `advise`."""

from dataclasses import replace
from typing import Unpack

from stymie.analysis.advice import Advice, rank
from stymie.analysis.runner import Effort, Runner
from stymie.analysis.simulation import Simulation, run_simulation
from stymie.analysis.solution import USUAL_STATES, Solution, solve_positions
from stymie.api import Source, after_script, detached, subject_of
from stymie.files.encounters import Encounter
from stymie.referee import counsel, forecast, standins
from stymie.referee.snapshot import Seat


def simulate(source: Source, fights: int | None = None, **effort: Unpack[Effort]) -> Simulation:
    """Play many fights by tactics, from the start or from where a fight stands.

    One seed gives the same result on any number of `workers`, or a `scheduler`; see `Effort`.
    """
    loaded = detached(source)
    result = run_simulation(forecast.position_maker(loaded), Runner(fights, **effort))
    return replace(result, subject=subject_of(loaded))


def solve(source: Source, play: str = "tactics", *, most_states: int = USUAL_STATES) -> Solution:
    """The exact result of a small fight, from the start or from where it stands.

    `play` is "tactics" or "best". Past `most_states`, or 40 times as many transitions, it raises
    a `LimitError`.
    """
    loaded = detached(source)
    rules = (loaded if isinstance(loaded, Encounter) else loaded.encounter).rules
    subject, needs = subject_of(loaded), rules.for_solving()
    settings = {need.setting: need.value for need in needs}
    if isinstance(loaded, Encounter):
        position = forecast.position_maker(loaded.with_rules(**settings))()
    else:
        with loaded:
            moment = loaded.moment()
        encounter = moment.encounter | {"rules": moment.encounter["rules"] | settings}
        with replace(moment, encounter=encounter).open() as referee:
            position = referee.draft().position()
    [solution] = solve_positions([position], play, most_states, [need.note for need in needs])
    return replace(solution, subject=subject)


def advise(
    source: Source,
    who: str | None = None,
    *,
    script: str = "",
    seed: int = 0,
    effort: float = 1.0,
    script_name: str = "script",
    seat: Seat | None = None,
) -> Advice:
    """Rank the options of whoever must decide, after `script`. The source is not changed.

    The work is counted and not timed, so a seed repeats its advice; an `effort` of 1 takes about
    a second. A player's `seat` gets advice that uses only what that player may see.
    """
    referee, notes = after_script(source, script, script_name, seed)
    with referee.explaining(seat):
        draft = referee.unaided() if seat is None else referee.seen_by(seat)
        fighters = counsel.deciders(draft, who)
        if seat is not None:
            draft = standins.for_advice(draft, effort, notes)
            fighters = counsel.deciders(draft, who)
        candidates = counsel.candidates(draft, fighters, notes)
    # A title can name a fighter who is hidden from a player.
    subject = referee.encounter.subject() if seat is None else ""
    return replace(rank(candidates, seed, effort, notes), subject=subject)
