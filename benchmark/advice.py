"""How much the advisor gives up against best play."""

import random
from pathlib import Path
from statistics import fmean

import stymie
from stymie.analysis.solver import solve_positions
from stymie.referee.queries import advice_setup
from stymie.referee.session.engine import Engine
from stymie.referee.session.snapshot import Snapshot
from stymie.referee.session.working_copy import WorkingCopy

SMALL_FIGHTS = sorted((Path(__file__).parent / "small").glob("*.toml"))
FAR_APART = 0.05  # between a position's best option and its worst
MOST_STATES = 1_000_000
# Torg's contests for a held action are too many to solve, so its best play here never waits.
# Advice to wait is scored as the worst option.
UNSOLVED = "wait"


def checkpoints(encounter, count):
    """Distinct decisions from fights in which three choices in ten are made at random."""
    whim, found = random.Random(0), {}
    for seed in range(count):
        with stymie.play(encounter, seed=seed) as fight:
            while not (working := fight.working_copy()).fight.over and len(fight.lines()) < 60:
                action, checkpoint = working.snapshot.action, fight.checkpoint()
                options = advice_setup.candidates(working, advice_setup.deciders(working, None), [])
                options = [each for each in options if not each.line.endswith(f" {UNSOLVED}")]
                if len(options) > 1:
                    found[repr((action.start, action.answers))] = checkpoint
                fight.say((whim.choice(options) if whim.random() < 0.3 else options[0]).line)
        if len(found) >= count:
            break
    return whim.sample(list(found.values()), min(count, len(found)))


def exact_options(encounter, positions):
    """For each position, each line's chance of winning if both sides play their best after it."""
    engine, candidates = Engine(encounter), []
    turn = engine.fight.turn
    turn.verbs = tuple(verb for verb in turn.verbs if verb.name != UNSOLVED)
    for checkpoint in positions:
        working = WorkingCopy.resumed(engine, Snapshot.model_validate_json(checkpoint.snapshot), "")
        candidates.append(
            advice_setup.candidates(working, advice_setup.deciders(working, None), [])
        )
    everything = [each.position for options in candidates for each in options]
    solved = iter(solve_positions(everything, "best", MOST_STATES))
    sides = engine.fight.sides
    return [
        {each.line: next(solved).wins[sides[each.who.side]] for each in row} for row in candidates
    ]


def regrets(path, count, effort=1.0):
    """What the advisor's pick gives up, and what `smart`'s does, in each position."""
    encounter = stymie.load(path)
    positions = checkpoints(encounter, 6 * count)
    telling = [
        (checkpoint, exact)
        for checkpoint, exact in zip(positions, exact_options(encounter, positions), strict=True)
        if max(exact.values()) - min(exact.values()) >= FAR_APART
    ]
    rows = []
    for checkpoint, exact in telling[:count]:
        with checkpoint.open() as fight:
            advice = stymie.advise(fight, effort=effort)
        best, usual = max(exact.values()), next(each for each in advice.options if each.usual)
        picked = exact.get(advice.best.line, min(exact.values()))
        rows.append((best - picked, best - exact[usual.line], advice.seconds))
    return rows


def regret_table(positions):
    def row(name, rows):
        advised, usual, seconds = zip(*rows, strict=True)
        points = [100 * fmean(advised), 100 * max(advised), 100 * fmean(usual)]
        cells = [f"{figure:.2f}" for figure in (*points, fmean(seconds))]
        return f"| {name} | {len(rows)} | {' | '.join(cells)} |"

    yield "| Game | Positions | Points given up | At worst | By `smart` alone | Seconds |"
    yield "|---|---|---|---|---|---|"
    every = []
    for path in SMALL_FIGHTS:
        rows = regrets(path, positions)
        every += rows
        yield row(f"`{path.stem}`", rows)
    yield row("All", every)


def main(positions=25):
    """`positions` is for each game."""
    print("The advisor against best play, where options are 5 points or more apart:\n")
    for line in regret_table(positions):
        print(line, flush=True)


if __name__ == "__main__":
    main()
