"""A version of a fight together with what practice taught, which any worker can set up."""

from dataclasses import dataclass

from stymie.analysis.worker_pools import PositionFactory
from stymie.core.position import Position
from stymie.tactics.built_in import teach
from stymie.tactics.learning import practise
from stymie.tactics.lesson import Lesson

_QUICK_WORK = 100_000  # about a third of a second
_LEAST_SCALE = 0.06


@dataclass(frozen=True)
class Practised:
    """It is a `PositionFactory` too. There is one lesson for all, or one for each side."""

    factory: PositionFactory
    lessons: tuple[Lesson, ...]

    def __call__(self) -> Position:
        position = self.factory()
        teach(position, self.lessons)
        return position

    def adapted_to(self, other: PositionFactory, effort: float) -> Practised:
        """A fight that is quick to practise is practised again. Any other is played as before."""
        if self.lessons[0].work > _QUICK_WORK * max(effort, _LEAST_SCALE):
            return self.carried_to(other)
        return Practised(other, (practise(other(), effort),))

    def carried_to(self, other: PositionFactory) -> Practised:
        """The same play in a fight that differs a little, with no more practice."""
        return Practised(other, self.lessons)


def lesson_of(factory: PositionFactory, effort: float, seconds: float) -> Lesson:
    return practise(factory(), effort, seconds)
