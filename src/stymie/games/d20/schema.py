"""What a d20 encounter may say."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from stymie.core.dice import MOST_DICE
from stymie.core.schema import (
    Basis,
    FighterSpec,
    Positive,
    Rules,
    Spec,
    Whole,
    Word,
    fixed_rules,
    setting,
)

MOST_SIDES = 100
_DAMAGE = re.compile(r"(\d{0,6})d(\d{1,6})([+-]\d{1,6})?|(\d{1,6})")


def parse_damage(code: str) -> tuple[int, int, int]:
    """The count, sides and bonus of "1d8+2". A plain number has no dice."""
    match = _DAMAGE.fullmatch("".join(code.lower().split()))
    if not match:
        raise ValueError('should be dice such as "1d8+2", or a number')
    if match[4]:
        return 0, 0, int(match[4])
    count, sides = int(match[1] or 1), int(match[2])
    if not (1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise ValueError(f"should be 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides")
    return count, sides, int(match[3] or 0)


def _checked(code: str) -> str:
    parse_damage(code)
    return code


Damage = Annotated[str, BeforeValidator(str), AfterValidator(_checked)]


class PowerAttackSpec(Spec):
    """Each key that is left out is the fighter's own."""

    attack: Whole | None = None
    damage: Damage | None = None


class D20Fighter(FighterSpec):
    hp: Positive = 20
    defense: Whole = 14
    attack: Whole = 5
    damage: Damage = "1d8+2"


class D20Rules(Rules):
    fixed = fixed_rules(
        house=[
            "A turn is one attack. A d20 plus attack hits at or over the target's defense, and "
            "deals its damage. There are no critical hits and no ranges. 0 hp is out.",
        ]
    )

    order: Word[Literal["initiative", "listed"]] = setting(
        "initiative",
        Basis.HOUSE,
        'Initiative is one d20 each, and the fighter listed first wins a tie. "listed" keeps the '
        "file's order.",
    )
    rattle: bool = setting(
        False,
        Basis.HOUSE,
        "A hit by 5 or more rattles the target one level, at most two, for the rest of the fight. "
        "Each level is -2 to its attacks.",
    )
