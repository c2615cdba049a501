"""stymie beside its peers: interleaved, on one core, and the median of several passes."""

import functools
import json
import shutil
import subprocess
import sys
from collections import defaultdict
from statistics import median

from first_odds import QUESTIONS
from tools import HERE, STYMIE, ms, one_core, output, print_table, timed
lazy import icepool

import stymie
from stymie.analysis.runner import Runner
from stymie.files.bundled import bundled
from stymie.games import NAMES
from stymie.lab.variants import Variant, practised


def medians(contenders, passes=5):
    """Each pass runs every contender once, so that a busy moment slows them alike."""
    results = defaultdict(list)
    for _ in range(passes):
        for name, measure in contenders.items():
            results[name].append(measure())
    return {name: median(values) for name, values in results.items()}


def rate(version, fights):
    """Of a fight that has been practised."""
    with Runner(fights, workers=1) as runner:
        [tally] = runner.run([version], lambda _: 0.0, paired=False)
    return tally.counts["total", "actions"] / runner.seconds


def simulation_rows():
    if not (HERE / "node_modules").exists():
        subprocess.run(
            [shutil.which("npm") or "npm", "install", "--no-package-lock", "--silent"],
            cwd=HERE,
            check=True,
        )
    contenders = {"peer": lambda: float(output("node", HERE / "peer.js"))}
    defaults = {}
    for game in NAMES:
        party = stymie.load(next(iter(bundled(game).values())))
        [version] = practised([Variant(party)], Runner(workers=1))
        contenders[game] = functools.partial(rate, version, 100_000 if game == "d20" else 2000)
        if game != "d20":
            defaults[game] = stymie.simulate(party, workers=1)
    rates = medians(contenders)
    peer = rates.pop("peer")
    beside = f"dnd-combat-simulator {peer / 1e6:.2f} M/s"
    for game, own in rates.items():
        work = "4 v 4, `weakest`" if game == "d20" else "4 v 7, `smart`, once practised"
        yield f"`simulate` `{game}`, {work}", f"{own / 1e6:.2f} M/s", beside, f"{own / peer:.2f}x"
    for game, result in defaults.items():
        own = result.actions / result.seconds
        cell = f"{own / 1e6:.3f} M/s, in {result.seconds:.0f} s"
        yield (
            f"The same in `{game}`: 10,000 fights, with practice",
            cell,
            beside,
            f"{own / peer:.3f}x",
        )


def odds_rows():
    for game in QUESTIONS:
        answers = []

        def first_call(tool, game=game, answers=answers):
            seconds, answer = map(
                float, output(sys.executable, HERE / "first_odds.py", game, tool).split()
            )
            answers.append(answer)
            return seconds

        times = medians(
            {tool: functools.partial(first_call, tool) for tool in ("stymie", "icepool", "dyce")}
        )
        if max(answers) - min(answers) > 1e-8:
            raise SystemExit(f"The tools disagree on {game}: {sorted(set(answers))}")
        own = times.pop("stymie")
        peer = min(times, key=times.get)
        beside = f"{peer} {ms(times[peer])} ms"
        yield f"`odds` `{game}`, first call", f"{ms(own)} ms", beside, f"{times[peer] / own:.1f}x"


def duel_by_hand(hp):
    """The first fighter's chance in the staredown, with icepool's dice and a memo, in fractions."""
    blows = []
    for attack, damage in ((5, icepool.d8 + 2), (4, icepool.d10 + 1)):
        margins = [icepool.d20 + attack - 2 * rattled - 14 for rattled in range(3)]
        dice = [
            icepool.map(lambda m, d: (d, m >= 5) if m >= 0 else (0, False), each, damage)
            for each in margins
        ]
        blows.append([dict(zip(die.outcomes(), die.probabilities(), strict=True)) for die in dice])

    @functools.cache
    def wins(hps, rattles):
        """With each to move. Two misses come back to the same state, which is solved for."""
        hit, miss = [0, 0], [0, 0]
        for mover, foe in ((0, 1), (1, 0)):
            for (damage, rattle), chance in blows[mover][rattles[mover]].items():
                if not damage:
                    miss[mover] = chance
                elif damage >= hps[foe]:
                    hit[mover] += chance * foe
                else:
                    left, shaken = list(hps), list(rattles)
                    left[foe] -= damage
                    shaken[foe] = min(shaken[foe] + rattle, 2)
                    hit[mover] += chance * wins(tuple(left), tuple(shaken))[foe]
        first = (hit[0] + miss[0] * hit[1]) / (1 - miss[0] * miss[1])
        return first, hit[1] + miss[1] * first

    return float(wins((hp, hp), (0, 0))[0])


def solve_row():
    data = stymie.load("d20:staredown").data()
    duel = stymie.Encounter.from_data(
        data | {"fighter": [each | {"hp": 60} for each in data["fighter"]]}
    )
    answers = []
    solvers = {"own": lambda: stymie.solve(duel).wins["heroes"], "peer": lambda: duel_by_hand(60)}
    times = medians(
        {
            name: functools.partial(timed, lambda each=each: answers.append(each()))
            for name, each in solvers.items()
        },
        passes=3,
    )
    if max(answers) - min(answers) > 1e-9:
        raise SystemExit(f"The solvers disagree: {sorted(set(answers))}")
    beside = f"icepool, memoised by hand, in fractions {times['peer']:.1f} s"
    return (
        "`solve`, the `d20` duel at 60 hp",
        f"{times['own']:.2f} s",
        beside,
        f"{times['peer'] / times['own']:.1f}x",
    )


def process_row():
    odds = (STYMIE, "odds", "torg:harbor-ambush", "Ines taunt Harbormaster")
    numpy = (sys.executable, "-c", "import numpy")
    times = medians({"own": lambda: timed(output, *odds), "peer": lambda: timed(output, *numpy)})
    beside = f"`import numpy` {ms(times['peer'])} ms"
    return (
        "`stymie odds`, whole process",
        f"{ms(times['own'])} ms",
        beside,
        f"takes {times['own'] / times['peer']:.1f}x",
    )


def workers_row():
    def run(workers):
        command = (
            "simulate",
            "torg:harbor-ambush",
            "--fights",
            30_000,
            "--practice",
            0.01,
            "--workers",
            workers,
            "--json",
        )
        return json.loads(output(STYMIE, *command))["seconds"]

    times = medians({workers: functools.partial(run, workers) for workers in (1, 2)})
    return (
        "`simulate`, two workers",
        f"{times[2]:.2f} s",
        f"one worker {times[1]:.2f} s",
        f"{times[1] / times[2]:.2f}x",
    )


def rows():
    with one_core():
        yield from simulation_rows()
        yield solve_row()
        yield from odds_rows()
        yield process_row()
    yield workers_row()


def main():
    print_table(["Work", "stymie", "Beside", "Ratio"], rows())
