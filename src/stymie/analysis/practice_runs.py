"""Has each version of a fight practised, here or on workers. The lessons are the same."""

import math
import time
from collections.abc import Sequence
from functools import partial

from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.analysis.worker_pools import Pending, PositionFactory
from stymie.tactics.learning import practise
from stymie.tactics.lesson import Lesson

_SHARE_OF_TIME = 0.6  # of a limit
_FIRST_LOOK_SECONDS = 0.1  # before the pace is trusted


def practise_each(
    factories: Sequence[PositionFactory], runner: Runner, to_come: int = 0
) -> list[Practised]:
    """A time limit is shared with any more versions `to_come`."""
    began = time.perf_counter()
    seconds = _SHARE_OF_TIME * runner.seconds_left() / (len(factories) + to_come)
    lessons: list[Lesson] = []
    pending: list[Pending[Lesson]] = []

    def report(share: float) -> None:
        """The first is practised here. Once that proves slow, the rest go to the workers."""
        if runner.practising is not None:
            runner.practising((len(lessons) + share) / len(factories))
        spent, rest = time.perf_counter() - began, factories[len(lessons) + 1 :]
        if pending or not rest or spent < _FIRST_LOOK_SECONDS:
            return
        if pool := runner.pool(spent * len(rest) / share if share else math.inf):
            pending.extend(pool.call(partial(_lesson, it, runner.effort, seconds)) for it in rest)

    while len(lessons) < len(factories) and not pending:
        lessons.append(practise(factories[len(lessons)](), runner.effort, seconds, report))
    for lesson in pending:
        report(0.0)
        lessons.append(lesson())
    runner.hurried = runner.hurried or any(lesson.is_cut_short for lesson in lessons)
    runner.seconds += time.perf_counter() - began
    return [Practised(it, (lesson,)) for it, lesson in zip(factories, lessons, strict=True)]


def _lesson(factory: PositionFactory, effort: float, seconds: float) -> Lesson:
    return practise(factory(), effort, seconds)
