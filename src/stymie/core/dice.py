"""Dice are described once, as a small machine. Play feeds it faces; odds walk all of it."""

from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

DONE: Final = -1
TAIL: Final = 1e-12  # exploding dice are followed until less than this chance is left
MOST_DICE: Final = 100  # in one pool


@mypyc_attr(allow_interpreted_subclasses=True)
class Dice:
    """A roll: from stage 0, throw a die, add its worth, and go to the next stage until DONE.

    A d6 that explodes is `sides` 6, `worth` the face, and `after` 0 on a six and otherwise DONE.
    """

    def __init__(self, label: str, by_total: bool = True) -> None:
        self.label = label
        self.by_total = by_total  # whether a player may announce the total in place of faces
        self.by_hand = True  # False for what only the program can draw, such as its own deck
        self._spread: Spread | None = None

    def sides(self, stage: i64) -> i64:
        raise NotImplementedError

    def worth(self, stage: i64, face: i64) -> i64:
        return face

    def after(self, stage: i64, face: i64) -> i64:
        return DONE

    def face_name(self, stage: i64, face: i64) -> str:
        """How a face is shown. It may be typed by this name or by its number."""
        return str(face)

    def die_name(self, stage: i64) -> str:
        return f"d{self.sides(stage)}"

    def remark(self, faces: list[str]) -> str:
        """What the log should point out about these faces, if anything."""
        return ""

    def throw(self, random: Random) -> i64:
        total: i64 = 0
        stage: i64 = 0
        while stage != DONE:
            face = random.randint(1, self.sides(stage))
            total += self.worth(stage, face)
            stage = self.after(stage, face)
        return total

    def spread(self) -> Spread:
        if self._spread is None:
            self._spread = _spread_of(self)
        return self._spread

    def can_total(self, total: i64) -> bool:
        """Whether some faces come to `total`. One rarer than the tail is taken on trust."""
        totals = self.spread().totals
        return total in totals or (self.spread().endless and totals[-1] < total <= 10 * totals[-1])


@final
class Pool(Dice):
    """`count` plain dice, added up."""

    def __init__(self, count: i64, faces: i64) -> None:
        super().__init__(f"{count}d{faces}" if count > 1 else f"d{faces}")
        self.count = count
        self.faces = faces

    def sides(self, stage: i64) -> i64:
        return self.faces

    def after(self, stage: i64, face: i64) -> i64:
        if stage + 1 < self.count:
            return stage + 1
        return DONE

    def throw(self, random: Random) -> i64:
        total: i64 = 0
        for _die in range(self.count):  # a bare `_` is boxed when compiled
            total += random.randint(1, self.faces)
        return total


@final
class Remainder(Dice):
    """What is left of a roll whose first faces are known."""

    def __init__(self, whole: Dice, reached: i64) -> None:
        super().__init__(whole.label, whole.by_total)
        self.whole = whole
        self.reached = reached

    def sides(self, stage: i64) -> i64:
        return self.whole.sides(self._inner(stage))

    def worth(self, stage: i64, face: i64) -> i64:
        return self.whole.worth(self._inner(stage), face)

    def after(self, stage: i64, face: i64) -> i64:
        following = self.whole.after(self._inner(stage), face)
        return DONE if following == DONE else following + 1

    def _inner(self, stage: i64) -> i64:
        return stage - 1 if stage else self.reached


_LOTS: Final[dict[int, Dice]] = {}


def lot(choices: int) -> Dice:
    """An even draw from 1 to `choices` that the program always makes itself."""
    dice = _LOTS.get(choices)
    if dice is None:
        dice = _LOTS[choices] = Pool(1, choices)
        dice.by_hand = False
    return dice


@final
class Spread:
    """The totals of a roll in rising order, and the chance of each."""

    def __init__(self, totals: list[int], chances: list[float], endless: bool) -> None:
        self.totals = totals
        self.chances = chances
        self.endless = endless

    def without_top(self, tail: float) -> Spread:
        """The same, less the highest totals that together are no likelier than `tail`."""
        keep = len(self.totals)
        while tail >= self.chances[keep - 1]:
            keep -= 1
            tail -= self.chances[keep]
        return Spread(self.totals[:keep], self.chances[:keep], self.endless)


@final
class _Totals:
    """The chances of the running totals from `low` up."""

    def __init__(self, low: i64, chances: vec[float]) -> None:
        self.low = low
        self.chances = chances

    def add(self, source: _Totals, shift: i64, share: float) -> None:
        start = source.low + shift
        self._cover(start, start + len(source.chances))
        into, added, offset = self.chances, source.chances, start - self.low
        for place in range(len(added)):
            into[offset + place] += added[place] * share

    def mass(self) -> float:
        total = 0.0
        for chance in self.chances:
            total += chance
        return total

    def _cover(self, start: i64, stop: i64) -> None:
        old, end = self.chances, self.low + len(self.chances)
        if start < self.low or stop > end:
            low = min(start, self.low)
            self.chances = vec[float]([0.0] * (max(stop, end) - low))
            for place in range(len(old)):
                self.chances[self.low - low + place] = old[place]
            self.low = low


def _spread_of(dice: Dice) -> Spread:
    """Throw one die at a time, merging equal totals, so a pool costs only its distinct totals."""
    finished = _Totals(0, vec[float]())
    layer = {0: _Totals(0, vec[float]([1.0]))}
    while sum([totals.mass() for totals in layer.values()]) >= TAIL:
        following = {DONE: finished}
        for stage, totals in layer.items():
            sides = dice.sides(stage)
            for face in range(1, sides + 1):
                worth, after = dice.worth(stage, face), int(dice.after(stage, face))
                if after not in following:
                    following[after] = _Totals(totals.low + worth, vec[float]())
                following[after].add(totals, worth, 1.0 / int(sides))
        del following[DONE]
        layer = following
    places = [place for place in range(len(finished.chances)) if finished.chances[place] > 0.0]
    return Spread(
        [int(finished.low + place) for place in places],
        [finished.chances[place] for place in places],
        endless=bool(layer),
    )
