"""Lets two versions of a fight share what was learned in either.

Each version's practice has its own luck, which would pass for an effect of the change. So in each
version, each side takes whichever lesson does best for it there. A side that is given an option can
then always play as it did without it.
"""

from itertools import product

from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.analysis.tally import Tally
from stymie.tactics.lesson import Lesson

_SHARE_OF_PRACTICE = 3  # each pairing is played for a third as many fights
_PAIRINGS = list(product((0, 1), repeat=2))  # our lesson, and then everyone else's


def sharing_lessons(versions: list[Practised], side: str, runner: Runner) -> list[Practised]:
    first, second = (each.lessons[0] for each in versions)
    fights = min(first.fights, second.fights) // _SHARE_OF_PRACTICE
    if first == second or not fights or runner.hurried:
        return versions
    return [_best_pairing(each, (first, second), side, fights, runner) for each in versions]


def _best_pairing(
    version: Practised, lessons: tuple[Lesson, Lesson], side: str, fights: int, runner: Runner
) -> Practised:
    sides = version.factory().fight.sides

    def paired(ours: int, theirs: int) -> Practised:
        chosen = tuple(lessons[ours if each == side else theirs] for each in sides)
        return Practised(version.factory, chosen)

    found = runner.rehearse([paired(*each) for each in _PAIRINGS], fights)
    tallies = dict(zip(_PAIRINGS, found, strict=True))
    wins = {pairing: _lead(tally, side) for pairing, tally in tallies.items()}
    # The first lesson is kept unless the second is better by more than about a standard error.
    doubt = max(tally.difference(side).margin for tally in found)
    ours = min(wins[1, 0], wins[1, 1]) > min(wins[0, 0], wins[0, 1]) + doubt
    theirs = max(wins[0, 1], wins[1, 1]) < max(wins[0, 0], wins[1, 0]) - doubt
    return paired(int(ours), int(theirs))


def _lead(tally: Tally, side: str) -> float:
    """Wins less losses, so that neither side gains by a draw alone."""
    wins = tally.section("wins")
    return (2 * wins.get(side, 0) - sum(wins.values())) / tally.fights
