"""What an Rd6 encounter may say, and where each rule comes from."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import PlainValidator, WithJsonSchema, model_validator

from stymie.core.dice import MOST_DICE
from stymie.core.schema import (
    Amount,
    Basis,
    FighterSpec,
    Key,
    Keyed,
    Kit,
    Name,
    Rules,
    Spec,
    Whole,
    Word,
    fixed_rules,
    setting,
    whole,
)
from stymie.games.rd6.skills import ATTRIBUTES, CLOSE_SKILLS, SKILLS

if TYPE_CHECKING:
    Attribute = str
    Skill = str
    WeaponSkill = str
else:
    Attribute = Key[Literal[ATTRIBUTES]]
    Skill = Key[Literal[SKILLS]]
    WeaponSkill = Key[Literal[(*CLOSE_SKILLS, "shooting")]]

_CODE = re.compile(r"\+?(?:(\d{1,6})D6?([+-]\d{1,3})?|(\d{1,3}))")


@lru_cache(maxsize=256)  # each of a sheet's many abilities reads its attribute
def parse_code(code: str) -> tuple[int, int]:
    """The dice and pips of "3D+1". A plain number is only pips."""
    match = _CODE.fullmatch(code)
    if not match or int(match[1] or 0) > MOST_DICE:
        raise ValueError(f'should be a die code such as "3D" or "3D+1", of at most {MOST_DICE}D')
    return int(match[1] or 0), int(match[2] or match[3] or 0)


def _code(value: Any) -> str:
    code = "".join(str(value).upper().split())
    parse_code(code)
    return code


def _rating(value: Any) -> str:
    code = _code(value)
    if not parse_code(code)[0]:
        raise ValueError('should be a die code of at least one die, such as "3D" or "3D+1"')
    return code


Code = Annotated[str, PlainValidator(_code), WithJsonSchema({"type": ["string", "integer"]})]
Rating = Annotated[str, PlainValidator(_rating), WithJsonSchema({"type": "string"})]
Small = Annotated[Whole, whole(0, 30)]
UpToThirty = Annotated[Whole, whole(1, 30)]


class WeaponSpec(Spec):
    name: Name
    skill: WeaponSkill
    damage: Code
    light: bool = False


class PowerAttackSpec(Spec):
    """With no `skill`, it is made with the first weapon that reaches."""

    skill: Skill | None = None
    against: Key[Literal["dodge", "resolve", "athletics"]] = "dodge"
    damage: Code | None = None

    @model_validator(mode="after")
    def _names_its_skill(self) -> Self:
        if self.skill is None and self.damage is not None:
            raise ValueError("skill is missing, which damage needs")
        return self


class Rd6Fighter(FighterSpec):
    agility: Rating = "2D"
    strength: Rating = "2D"
    presence: Rating = "2D"
    willpower: Rating = "2D"
    stamina: Rating = "2D"
    ranks: Keyed[dict[Skill, Small]] = {}
    character_points: Amount = 0
    armor: Code = "0"
    weapons: Kit[WeaponSpec] = []
    move: UpToThirty = 5


_PUBLISHED = (
    "A test rolls the attribute's dice and one more for each Rank, and adds the pips. One of the "
    "dice is the Wild Die, which on a 6 counts 6 and is rolled again, without limit.",
    "Intimidation, Taunt and Trick are specialties of Presence: Persuasion, and meet Willpower: "
    "Resolve. A Maneuver uses Strength: Athletics or Acrobatics, and meets the same.",
    "Charm, persuasion and cons use the Charm specialty, and questioning uses Interrogation. "
    "They are for roleplay, and meet Resolve.",
    "An attack of either kind succeeds when its Successes beat the defense, which is passive or "
    "active as the target chooses.",
    "Intimidation leaves its target stymied at 1 Result Point, untrained at 2 or 3, and with a "
    "setback at 4 or 5. Taunt and Trick: stymied at 1 or 2, untrained at 3 or 4, a setback at 5. "
    "Maneuver: fatigued at 1 to 3, and stymied as well at 4 or 5. At 6, each costs the next turn.",
    "Stymied: no Wild Die is rolled again in the target's next turn, even one bought with a "
    "Character Point. Up frees one die. It ends with that turn, used or not.",
    "Untrained: tests use the attribute alone, so some skills are barred or penalized.",
    "Fatigued: the target spends an action on a Stamina: Resist test, or is stunned.",
    "Passive defense against an attack is +1 for high Agility or Dodge. In close combat it is +1 "
    "more for high Melee with a `light` weapon: one-handed, and needing at most half one's "
    "Strength.",
    "An active defense takes one action, and a full defense takes the whole turn for +2.",
    "Each Result Point of an attack adds a die of damage. Resistance is Toughness plus armor.",
    "Damage that meets resistance stuns, and each full 6 over it is a Wound instead. Each Wound "
    "is -1D to actions. At 3, a free Moderate test of Stamina or Willpower keeps a fighter going. "
    "4 is a mortal wound, and 5 is death.",
    "Stunned is -1D to physical actions, until 1 Success on Stamina: Fortitude or an idle turn.",
    "Move is 5 spaces, and half of it, rounded down, is free.",
)
_RULINGS = (
    "Defense starts at 0. Result Points are the Successes beyond it, and more than 6 read as 6 on "
    "the table. A row does not include those above it, and a column has only what it lists.",
    "Passive defense against an interaction attack is +1 for a high defending attribute or skill. "
    "A Maneuver meets the better of Athletics and Acrobatics, with their specialties.",
    "An active defense is declared in one's turn, or once between turns as an attack comes, for "
    "an action of the coming turn. It is rolled at once, and holds against all that its skill "
    "resists until the defender's next turn. Dodge resists every attack.",
    "Roleplay tests use no action, can be made at any time, and report a margin for the GM to "
    "narrate. Nobody flees or surrenders unless the GM says so.",
    "An acrobatic trick is an action of its own, read on the Maneuver column, with no bonus. Both "
    "need a foe within 1 space. An action has one target, and the GM judges who can perceive whom.",
    "A stymied 6 still counts 6. Stymied covers every roll of that turn, damage and the test "
    "against fatigue included, and none between turns.",
    "Up is one free Wild Die on the next test. In a stymied turn it instead lets the first Wild 6 "
    "be rolled again as usual.",
    "Untrained takes Ranks and specialties, and leaves pips and passive defense. It does nothing "
    "to a target without Ranks.",
    "Ending a turn fatigued stuns at once, and only a later idle turn clears that. The stun never "
    "worsens a Wound.",
    "A lost turn has no action to lend to a defense, and is not idle. Stymied, untrained and a "
    "setback end with it, and fatigue waits. No condition stacks or is lengthened.",
    "A Character Point buys one more Wild Die, whose 1 is harmless, once a test, a damage roll or "
    "resistance is seen.",
    "Physical actions are tests of Agility and Strength. Shaking off a stun is an action. The test "
    "to keep going uses the better attribute, and is not lowered by Wounds.",
)
_HOUSE = (
    "A turn has one action unless more are declared before the first. Each extra one is -1D to "
    "the turn's actions, but not to damage. A pool cut to no dice cannot be used.",
    "Fighting, Melee, Shooting and Dodge go with Agility. Close combat adds half the Strength "
    "dice, rounded up, to the weapon's damage, and bare hands deal just that.",
    "Moving past the free half costs an action for each Move or part of one, at most twice a turn.",
)


class Rd6Rules(Rules):
    fixed = fixed_rules(_PUBLISHED, _RULINGS, _HOUSE)
    caveat = (
        "House rules set the size of a Success, Toughness and multi-actions, and tactics spend an "
        "action to fix a setback: see `stymie rules rd6`."
    )

    passive_at: UpToThirty = setting(
        4,
        Basis.PUBLISHED,
        "The dice or Ranks that count as high for passive defense. The rules give both 4 and 5.",
    )
    wounds_worsen: bool = setting(
        False, Basis.PUBLISHED, "A hit that would only stun a wounded fighter adds a Wound."
    )
    ties: Word[Literal["defender", "attacker"]] = setting(
        "defender",
        Basis.RULING,
        'Successes equal to the defense go to the "defender", or give the "attacker" 1 Result '
        "Point. It always takes at least 1 Success.",
    )
    active_adds_passive: bool = setting(
        False,
        Basis.RULING,
        "An active defense adds to the passive one. Otherwise it replaces it, and can be worse.",
    )
    untrained_lasts: Word[Literal["turn", "action"]] = setting(
        "turn",
        Basis.RULING,
        'Untrained covers the target\'s whole next "turn", or only its next "action" that rolls.',
    )
    trained_only: list[Skill] = setting(
        [], Basis.RULING, 'Skills that cannot be used without Ranks, such as ["acrobatics"].'
    )
    untrained_penalty: Keyed[dict[Skill, Small]] = setting(
        {}, Basis.RULING, "Dice lost when a skill is used without Ranks, such as { shooting = 1 }."
    )
    lower_row: bool = setting(
        False, Basis.RULING, "The attacker may take a lower row of the table, with `row N`."
    )
    setback_costs_action: bool = setting(
        False,
        Basis.RULING,
        "A setback must be fixed, for an action, before any other. Otherwise it is the GM's to "
        "describe, though tactics still fix it before they attack.",
    )
    fatigue_difficulty: UpToThirty = setting(
        2, Basis.RULING, "The Successes needed to resist fatigue, whatever the Maneuver's margin."
    )
    points_per_roll: Small = setting(
        5, Basis.RULING, "The most Character Points that one roll can take."
    )
    order: Word[Literal["initiative", "listed"]] = setting(
        "initiative",
        Basis.HOUSE,
        'Initiative is rolled once, and the fighter listed first wins a tie. "listed" keeps the '
        "file's order.",
    )
    initiative: Attribute = setting("agility", Basis.HOUSE, "The attribute rolled for initiative.")
    successes: Word[Literal["total", "legend"]] = setting(
        "total",
        Basis.HOUSE,
        'Successes come from the "total", or as in D6 "legend" from each face of 3 or more. There '
        "pips count for nothing, and a line's +1 is a Success. Damage is always a total.",
    )
    success_step: UpToThirty = setting(
        6, Basis.HOUSE, "Each full step of this size in a total is one Success."
    )
    success_offset: Small = setting(
        0,
        Basis.HOUSE,
        "Taken off a total before it is divided. A step of 5 and an offset of 1 give 6, 11, 16.",
    )
    wild_one: Word[Literal["complication", "drop"]] = setting(
        "complication",
        Basis.HOUSE,
        'A first 1 on the Wild Die counts 1 and flags a "complication" for the GM, or is a "drop" '
        "of itself and the best other die.",
    )
    toughness_per_die: Small = setting(
        3, Basis.HOUSE, "Toughness is this much for each Strength die, plus the pips."
    )
    death_rolls: bool = setting(
        False,
        Basis.HOUSE,
        "As each round ends, the mortally wounded need 1 Success on Strength to live. Otherwise "
        "their fate is left to the GM.",
    )
