"""A whole pool as one roll: the Wild Die, the other dice, then the Wild Die's re-rolls."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.dice import DONE, Dice

# What a 6 on the Wild Die does.
EXPLODES: Final = 0
STOPS: Final = 1
REPORTED: Final = 2  # explodes, and the roll comes to twice its worth, plus 1 if there was a 6
_SIX_RULES: Final = 3

# What a first 1 on it does.
HARMLESS: Final = 0
COMPLICATES: Final = 1
DROPS: Final = 2

# A stage is the number of dice thrown, then a note on them in the low bits. Notes 1 to 6 are the
# best face so far, which is held back because the Wild Die showed 1.
_NOTE_BITS: Final = 3
_NOTE: Final = 7
_WILD_SIX: Final = 7

_LEGEND_SUCCESS: Final = 3


@final
class WildPool(Dice):
    def __init__(self, count: i64, six: i64, one: i64, counts_faces: bool) -> None:
        label = f"{count}D (the Wild Die first)" if count > 1 else "a Wild Die"
        super().__init__(label, by_total=six != REPORTED)
        self.count = count
        self.six = six
        self.one = one
        self.counts_faces = counts_faces

    def sides(self, stage: i64) -> i64:
        return 6

    def worth(self, stage: i64, face: i64) -> i64:
        counted = face
        if self.one == DROPS:
            best = stage & _NOTE
            if stage == 0 and face == 1:
                counted = 0
            elif 0 < best < _WILD_SIX:
                # The lower of this face and the one held back; the Wild 1 itself is worth nothing.
                counted = min(face, best)
                if stage >> _NOTE_BITS == 1:
                    counted = 0
        if self.counts_faces:
            counted = 1 if counted >= _LEGEND_SUCCESS else 0
        if self.six == REPORTED:
            return 2 * counted + (1 if stage == 0 and face == 6 else 0)
        return counted

    def after(self, stage: i64, face: i64) -> i64:
        thrown, note = stage >> _NOTE_BITS, stage & _NOTE
        if thrown == self.count:
            if face == 6:
                return stage
            return DONE
        if thrown == 0:
            if face == 6 and self.six != STOPS:
                note = _WILD_SIX
            elif face == 1 and self.one == DROPS:
                note = 1
        elif note:
            note = max(note, face)
        if thrown + 1 == self.count and note != _WILD_SIX:
            return DONE
        return (thrown + 1) << _NOTE_BITS | note

    def die_name(self, stage: i64) -> str:
        return "d6" if 0 < stage >> _NOTE_BITS < self.count else "Wild Die"

    def remark(self, faces: list[str]) -> str:
        if faces[0] == "6" and self.six == STOPS:
            return "stymied, so the 6 on the Wild Die is not rolled again"
        if faces[0] != "1" or self.one == HARMLESS:
            return ""
        if self.one == DROPS:
            return "a 1 on the Wild Die drops it and the best other die"
        return "a 1 on the Wild Die is a complication, for the GM to describe"


@final
class Pools:
    """Every pool that is read one way. Each is made once, so its odds are worked out once."""

    def __init__(self, one: i64, counts_faces: bool) -> None:
        self.one = one
        self.counts_faces = counts_faces
        self._made: list[WildPool] = []

    def of(self, count: i64, six: i64) -> WildPool:
        place = (count - 1) * _SIX_RULES + six
        while len(self._made) <= place:
            smaller, rule = divmod(len(self._made), _SIX_RULES)
            self._made.append(WildPool(smaller + 1, rule, self.one, self.counts_faces))
        return self._made[place]


# By what a 1 does.
SUMMED: Final = [Pools(one, counts_faces=False) for one in (HARMLESS, COMPLICATES, DROPS)]
COUNTED: Final = [Pools(one, counts_faces=True) for one in (HARMLESS, COMPLICATES, DROPS)]
