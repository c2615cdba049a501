"""Lets the versions of a fight share what was learned in any of them.

Each version's practice has its own luck, which would pass for an effect of the change. So a side
keeps its lesson from the version before, unless this one's does clearly better here. A side that is
given an option can then always play as it did without it.
"""

from itertools import product

from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.analysis.tally import Tally
from stymie.tactics.lesson import Lesson

type Pair = tuple[Lesson, Lesson]  # the side's, and everyone else's

_MOST_LATER = 3
_SHARE_OF_PRACTICE = 4  # each pairing is played for a quarter as many fights


def sharing_lessons(versions: list[Practised], side: str, runner: Runner) -> list[Practised]:
    """Lessons are handed on from first to last, and then each tries a few of those after it."""
    pairs = [_pair_of(each, side) for each in versions]
    for place in range(1, len(versions)):
        pairs[place] = _better(versions[place], pairs[place - 1], pairs[place], side, runner)
    for place in reversed(range(len(versions) - 1)):
        later = {(id(pair[0]), id(pair[1])): pair for pair in pairs[place + 1 :]}
        for pair in list(later.values())[:_MOST_LATER]:
            pairs[place] = _better(versions[place], pairs[place], pair, side, runner)
    return [_taught(each, pair, side) for each, pair in zip(versions, pairs, strict=True)]


def learning_from(earlier: Practised, version: Practised, side: str, runner: Runner) -> Practised:
    """As `sharing_lessons`, where the earlier version has been measured already."""
    pair = _better(version, _pair_of(earlier, side), _pair_of(version, side), side, runner)
    return _taught(version, pair, side)


def _pair_of(version: Practised, side: str) -> Pair:
    lessons = version.lessons
    if len(lessons) == 1:
        return lessons[0], lessons[0]
    ours = version.factory().fight.sides.index(side)
    return lessons[ours], lessons[ours - 1]


def _taught(version: Practised, pair: Pair, side: str) -> Practised:
    if pair[0] is pair[1]:
        return Practised(version.factory, pair[:1])
    sides = version.factory().fight.sides
    return Practised(version.factory, tuple(pair[each != side] for each in sides))


def _better(version: Practised, held: Pair, other: Pair, side: str, runner: Runner) -> Pair:
    """Each side takes the lesson that does best against the worst that it could meet."""
    fights = min(lesson.fights for lesson in (*held, *other)) // _SHARE_OF_PRACTICE
    if not fights or runner.hurried:
        return _pair_of(version, side)
    ours, theirs = (
        [one] if one == two else [one, two] for one, two in zip(held, other, strict=True)
    )
    pairings = list(product(range(len(ours)), range(len(theirs))))
    if len(pairings) == 1:
        return held
    taught = [_taught(version, (ours[our], theirs[their]), side) for our, their in pairings]
    tallies = runner.rehearse(taught, fights)
    leads = {pairing: _lead(it, side) for pairing, it in zip(pairings, tallies, strict=True)}
    least = [min(leads[our, their] for their in range(len(theirs))) for our in range(len(ours))]
    most = [max(leads[our, their] for our in range(len(ours))) for their in range(len(theirs))]
    doubt = max(tally.difference(side).margin for tally in tallies)  # about a lead's standard error
    return ours[least[-1] > least[0] + doubt], theirs[most[-1] < most[0] - doubt]


def _lead(tally: Tally, side: str) -> float:
    """Wins less losses, so that neither side gains by a draw alone."""
    wins = tally.section("wins")
    return (2 * wins.get(side, 0) - sum(wins.values())) / tally.fights
