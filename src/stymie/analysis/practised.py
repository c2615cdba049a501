"""A version of a fight together with what practice taught, which any worker can set up."""

from dataclasses import dataclass

from stymie.analysis.worker_pools import PositionFactory
from stymie.core.position import Position
from stymie.tactics.built_in import teach
from stymie.tactics.learning import practise, work_allowed
from stymie.tactics.lesson import Lesson

_QUICK_WORK = 150_000  # about half a second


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
        """A small fight, which was quick to practise, is practised again. Any other is not."""
        if self.lessons[0].work > min(_QUICK_WORK, work_allowed(effort) / 2):
            return self.carried_to(other)
        return Practised(other, (practise(other(), effort),))

    def carried_to(self, other: PositionFactory) -> Practised:
        """The same play in a fight that differs a little, with no more practice."""
        return Practised(other, self.lessons)
