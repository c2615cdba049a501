"""What a Torg Eternity encounter may say, and where each rule comes from."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import PlainValidator, WithJsonSchema, model_validator

from stymie.core.schema import (
    Amount,
    Basis,
    Concession,
    FighterSpec,
    Key,
    Keyed,
    Kit,
    Name,
    Positive,
    Rules,
    Spec,
    Whole,
    Word,
    fixed_rules,
    setting,
)
from stymie.games.torg.skills import (
    ATTRIBUTES,
    CLOSE_SKILLS,
    DEFENSES,
    INTERACTIONS,
    LINKED_ATTRIBUTE,
    RANGED_SKILLS,
    SKILLS,
)

if TYPE_CHECKING:
    Skill = str
    AbilityName = str
    WeaponSkill = str
    Defense = str
    Immunity = str
else:
    Skill = Key[Literal[SKILLS]]
    AbilityName = Key[Literal[ATTRIBUTES + SKILLS]]
    WeaponSkill = Key[Literal[CLOSE_SKILLS + RANGED_SKILLS]]
    Defense = Key[Literal[DEFENSES]]
    Immunity = Key[Literal[("shock", *INTERACTIONS)]]


def _damage(value: Any) -> int | str:
    match = re.fullmatch(
        r"(?:str(?:ength)?)?([+-]\d{1,6})|(\d{1,6})", "".join(str(value).lower().split())
    )
    if not match or (match[1] and not isinstance(value, str)):
        raise ValueError('should be a number such as 13, or "+3", in quotes, to add to Strength')
    return match[1] or int(match[2])


Damage = Annotated[
    int | str, PlainValidator(_damage), WithJsonSchema({"type": ["integer", "string"]})
]


class WeaponSpec(Spec):
    name: Name
    skill: WeaponSkill
    damage: Damage
    piercing: Amount = 0


class PowerAttackSpec(Spec):
    """With no `skill`, it is made with the first weapon that reaches."""

    skill: Skill | None = None
    against: Skill | None = None
    damage: Damage | None = None
    piercing: Amount = 0

    @model_validator(mode="after")
    def _names_its_skill(self) -> Self:
        if self.skill is None and (self.damage is not None or self.piercing):
            raise ValueError("skill is missing, which damage and piercing need")
        return self


class TorgFighter(FighterSpec):
    placeholder = frozendict(lesser=True)

    kind: Word[Literal["hero", "threat", "ordinary"]] = "hero"
    charisma: Amount = 8
    dexterity: Amount = 8
    mind: Amount = 8
    spirit: Amount = 8
    strength: Amount = 8
    skills: Keyed[dict[Skill, Whole]] = {}
    defenses: Keyed[dict[Defense, Positive]] = {}
    weapons: Kit[WeaponSpec] = []
    armor: Amount = 0
    toughness: Amount | None = None
    fatigue: Amount = 0
    possibilities: Amount = 0
    shock_limit: Amount | None = None
    wound_limit: Amount | None = None
    lesser: bool | None = None
    favored: list[AbilityName] = []
    defense_only: list[Skill] = []
    immune: list[Immunity] = []

    def linked(self, path: str) -> list[str]:
        """A skill's total includes its attribute, and Toughness includes Strength and armor."""
        skills = [it for it in LINKED_ATTRIBUTE if path in (LINKED_ATTRIBUTE[it], f"skills.{it}")]
        linked = [f"defenses.{skill}" for skill in skills if skill in self.defenses]
        linked += [f"skills.{it}" for it in skills if it in self.skills and path in ATTRIBUTES]
        if path in ("strength", "armor") and self.toughness is not None:
            linked.append("toughness")
        if path == "spirit" and self.shock_limit is not None:
            linked.append("shock_limit")
        return linked


_PUBLISHED = (
    "An interaction attack tests intimidation, maneuver, taunt or trick against the foe's same "
    "skill, or its linked attribute. Standard gives one step of Stymied or Vulnerable, and Good "
    "gives two, mixed or stacked to Very. Outstanding adds a Player's Call.",
    "Stymied is -2 a step to the bearer's tests. Vulnerable is +2 a step to tests against it. Both "
    "end with the bearer's next turn. A second step restarts the clock, and a third does nothing.",
    "A Player's Call takes out a lesser foe, costs any foe its next turn, or is whatever the table "
    "agrees. The GM has the last word.",
    "A test is skill + the bonus for a d20 + modifiers. The die adds another on a 10 or 20, but "
    "only on a 10 when unskilled. A first die of 1 is a Mishap, which nothing can rescue.",
    "A Possibility adds one more d20, worth at least 10, once a test. Up adds one for free. A "
    "test of a Favored skill or attribute may be rolled again first.",
    "Attacks are against dodge. In close combat, even with a gun, they are against melee weapons "
    "if the defender has one, and otherwise unarmed combat. Good adds a bonus die to damage, and "
    "Outstanding two.",
    "Damage less Toughness gives Shock and Wounds. Shock above Spirit is a knockout. Each Wound is "
    "-1 to tests, at most -3. A hero with Wounds past the limit tests against defeat, and "
    "again at each new Wound.",
    "A soak costs a Possibility and tests reality, which needs the skill, against 10. One who is "
    "knocked out may still soak.",
    "An active defense uses the action, in or before the defender's turn. Its bonus, at least +1 "
    "before any card, is rolled at the first attack and adds to every defense for the rest of the "
    "round.",
    "Each extra action is -2 to all, and each extra target -2 to its action. One roll serves all, "
    "and no skill is used twice.",
    "All-out is +4 in close combat and leaves the attacker Very Vulnerable. Aim is +4 to next "
    "turn's ranged attack. Recovery heals 2 Shock. A waiting fighter acts later at -2.",
    "Move is Dexterity in spaces. Running is up to three times that, at -2 to actions.",
    "A drama card says which side goes first, and one side's effect. A side acts in any order. "
    "The 40 cards have the published count of each effect and of each approved action.",
)
_RULINGS = (
    "A turn that is lost, held, or spent on defense still starts and ends in its usual place, so "
    "conditions end there. A condition outlasts the fighter who caused it.",
    "A held action lapses when its owner's next turn starts. To interrupt, the holder tests "
    "Dexterity at -2 against the foe's Dexterity total, and keeps the action on a failure.",
    "A multi-action's die adds another on a 20 only if every skill is trained, and is Favored only "
    "if every skill is. Its results do not help each other.",
    "Up and Possibility dice share the unskilled limit on 20s.",
    "Fatigue comes at the end of each turn. A Setback or Surge is announced and left to the GM.",
    "A Destiny card's bonus die goes to the first foe hit.",
    "On a map, close combat reaches 1 space. It takes in any ranged weapon fired at that distance, "
    "but no spell. With no map, every shot meets dodge.",
    "On a map, recovery is barred next to a foe. Ranges and cover are left to situational "
    "modifiers.",
    "A Favored attribute serves its own tests, those of defeat and interrupts too, and not its "
    "skills.",
    "One who tests against defeat can still be attacked while out, at its passive defenses. If "
    "that kills it, it has no last action. Anyone else who is out is no longer a target.",
)
_HOUSE = ("Which approved actions share a card with which effect is our own deal.",)


class TorgRules(Rules):
    fixed = fixed_rules(_PUBLISHED, _RULINGS, _HOUSE)

    order: Word[Literal["deck", "typed", "listed"]] = setting(
        "deck",
        Basis.PUBLISHED,
        'Each round has a drama card: drawn from the built-in "deck", or "typed" in from the '
        "table's own. \"listed\" has no cards, and keeps the file's order.",
    )
    scene: Word[Literal["standard", "dramatic"]] = setting(
        "standard", Basis.PUBLISHED, 'Which line of a card is read: "standard" or "dramatic".'
    )
    possibilities_per_act: Amount = setting(
        3, Basis.PUBLISHED, "What a new act resets each hero's Possibilities to."
    )
    multi_target_dn: Word[Literal["own", "highest"]] = setting(
        "own",
        Basis.RULING,
        'An action on several targets meets each one\'s "own" DN, or the "highest" of them.',
    )
    reshuffle: bool = setting(
        False, Basis.RULING, "Shuffle the deck every round, and not only when it runs out."
    )
    up_lasts: Word[Literal["test", "round"]] = setting(
        "test", Basis.RULING, 'Up serves a fighter\'s first "test", or every test of the "round".'
    )
    inspiration_wakes: bool = setting(
        False, Basis.RULING, "Inspiration also wakes those knocked out by Shock."
    )
    threats_test_defeat: bool = setting(
        False, Basis.RULING, "Threats test against defeat as heroes do, and are not simply out."
    )

    def for_solving(self) -> list[Concession]:
        note = "The drama deck is solved as drawn with replacement (reshuffle = true)."
        return [] if self.order == "listed" else [Concession("reshuffle", True, note)]
