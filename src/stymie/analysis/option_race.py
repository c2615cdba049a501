"""Spends a fixed amount of work on finding the best of several options."""

import math

from stymie.analysis.option_trials import Trial

FIRST_FIGHTS = 16
_ENOUGH_FIGHTS = 2_500  # where the order is clear
_MOST_FIGHTS = 40_000  # for one option, by when the interval is within half a point
_CHUNK_WORK = 200_000  # compiled loops do not see Ctrl-C
_DROPPED_AT = 2.8  # standard errors behind the leader; high, since it is tested again and again


def rate(trial: Trial) -> float:
    return int(trial.wins) / len(trial.won)


def lead(trial: Trial, rival: Trial) -> tuple[float, float]:
    """How much more often `trial` wins on the same dice, and the standard error of that."""
    fights, ahead, behind = trial.against(rival)
    # Half a fight is added each way, so that a few fights with no difference prove nothing.
    variance = ahead + behind + 1 - (ahead - behind) ** 2 / fights
    return (ahead - behind) / fights, math.sqrt(variance) / fights


def cost_of_a_fight(trials: list[Trial]) -> float:
    return _work(trials) / sum(len(trial.won) for trial in trials)


def race(trials: list[Trial], budget: float) -> None:
    """Play in batches that double. Drop options clearly behind, and the worst if work is short.

    Every trial must have played a fight, to show what one costs.
    """
    even_share = int(budget / 4 / len(trials) / cost_of_a_fight(trials))
    running, fights = trials, min(max(even_share, FIRST_FIGHTS), _ENOUGH_FIGHTS)
    while True:
        _play(running, fights)
        leader = _caught_up(trials, fights)
        running = [leader, *(each for each in running if each is not leader)]
        running = sorted(
            (each for each in running if _in_reach(each, leader)), key=rate, reverse=True
        )
        left = (budget - _work(trials)) / cost_of_a_fight(running)
        # This batch may take a third of what is left, unless only two are still running.
        running = running[: max(int(left / 3 / fights), 2)]
        more = min(fights, int(left / len(running)), _MOST_FIGHTS - fights)
        if more < fights / 8 or (len(running) == 1 and fights >= _ENOUGH_FIGHTS):
            return
        fights += more


def _work(trials: list[Trial]) -> int:
    return sum(int(trial.work) for trial in trials)


def _play(running: list[Trial], fights: int) -> None:
    for trial in running:
        chunk = math.ceil(_CHUNK_WORK / cost_of_a_fight([trial]))
        while len(trial.won) < fights:
            trial.play_to(min(len(trial.won) + chunk, fights))


def _caught_up(trials: list[Trial], fights: int) -> Trial:
    """The leader, after more fights for any that leads only on a few lucky ones."""
    while len((leader := max(trials, key=rate)).won) < fights:
        _play([leader], min(2 * len(leader.won), fights))
    return leader


def _in_reach(trial: Trial, leader: Trial) -> bool:
    gap, error = lead(leader, trial)
    return gap < _DROPPED_AT * error
