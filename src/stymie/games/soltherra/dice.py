"""Gift + Skill dice, whose total is a count of successes."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.dice import DONE, Dice
from stymie.core.journal import Outcome
from stymie.core.schema import MOST_FIGHTERS
from stymie.games.soltherra.schema import BEST_RATING

REACHED: Final = [Outcome(str(foes), foes, success=foes > 0) for foes in range(MOST_FIGHTERS)]

FUMBLE: Final = -1

_GIFT_DIE: Final = 0
_SKILL_DIE: Final = 1
_SKILL_DIE_AFTER_A_SIX: Final = 2


@final
class GiftAndSkill(Dice):
    def __init__(self, gift: i64, skill: i64) -> None:
        super().__init__("2d6" if skill else "d6")
        self.gift = gift
        self.skill = skill

    def sides(self, stage: i64) -> i64:
        return 6

    def worth(self, stage: i64, face: i64) -> i64:
        if face == 6 and (stage == _SKILL_DIE_AFTER_A_SIX or not self.skill):
            return FUMBLE
        rating = self.gift if stage == _GIFT_DIE else self.skill
        return max(rating - face + 1, 0)

    def after(self, stage: i64, face: i64) -> i64:
        if stage != _GIFT_DIE or not self.skill:
            return DONE
        return _SKILL_DIE_AFTER_A_SIX if face == 6 else _SKILL_DIE

    def remark(self, faces: list[str]) -> str:
        return "a fumble" if set(faces) == {"6"} else ""


_RATINGS: Final = [
    (gift, skill) for gift in range(1, BEST_RATING + 1) for skill in range(BEST_RATING + 1)
]
_ROLLS: Final = {(gift, skill): GiftAndSkill(gift, skill) for gift, skill in _RATINGS}


def dice_for(gift: int, skill: int) -> GiftAndSkill:
    return _ROLLS[gift, skill]
