"""A character's unchanging numbers, worked out once."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.arrays import Techniques
from stymie.core.fight import Fight
from stymie.core.moves import BARE_HANDS, Technique
from stymie.core.state import ATTACK_TAG, Fighter
from stymie.games.torg.schema import TorgFighter, TorgRules
from stymie.games.torg.skills import (
    ABILITIES,
    ATTRIBUTES,
    CLOSE_SKILLS,
    DEFENSES,
    LINKED_ATTRIBUTE,
    MELEE_WEAPONS,
    RANGED_SKILLS,
    TRAINED_ONLY,
    UNARMED_COMBAT,
)
from stymie.games.torg.state import CLOSE_TAG, INTERACTION_TAG, RANGED_TAG

REACH: Final = 1
USUAL_DEFENSE: Final = -1


@final
class Ability(Technique):
    """A skill or attribute as one character has it."""

    def __init__(self, name: str, spec: TorgFighter) -> None:
        super().__init__(name.replace("_", " "))
        self.skill_name = self.name
        attribute = LINKED_ATTRIBUTE.get(name, name)
        self.value: i64 = spec.skills.get(name, getattr(spec, attribute))
        self.skilled = name in spec.skills or name in ATTRIBUTES
        self.source = self.name if self.skilled else f"{attribute} (unskilled)"
        self.defense: i64 = spec.defenses.get(name, self.value)
        self.defense_source = f"{self.name} defense" if name in spec.defenses else self.source
        self.favored = name in spec.favored
        self.immune = name in spec.immune
        self.objection = ""
        if name in spec.defense_only:
            self.objection = f"their {name} is defense_only"
        elif name in TRAINED_ONLY and not self.skilled:
            self.objection = f"{name} cannot be used unskilled, and is not in their skills"


@final
class Weapon(Technique):
    """Or a spell. With None for `damage`, it is a skill that is used for an interaction attack."""

    def __init__(self, name: str, skill: str, damage: int | None, piercing: int = 0) -> None:
        super().__init__(name, harms=damage is not None)
        self.skill_name = skill
        self.skill: i64 = ABILITIES.index(skill)
        self.resisted_by: i64 = USUAL_DEFENSE
        self.close = skill in CLOSE_SKILLS
        if self.close:
            self.reach = REACH
        self.fired = skill in RANGED_SKILLS  # a spell is neither
        self.damage: i64 = damage or 0
        self.piercing: i64 = piercing
        reach = CLOSE_TAG if self.close else RANGED_TAG
        self.tags = ATTACK_TAG | reach if self.harms else INTERACTION_TAG


def damage_value(damage: int | str, strength: int) -> int:
    """Text such as "+2" is added to Strength."""
    return int(damage) + (strength if isinstance(damage, str) else 0)


@final
class Sheet:
    def __init__(self, spec: TorgFighter, rules: TorgRules) -> None:
        ordinary = spec.kind == "ordinary"
        self.hero = spec.kind == "hero"
        self.lesser = ordinary if spec.lesser is None else spec.lesser
        self.tests_defeat = self.hero or (rules.threats_test_defeat and not ordinary)
        self.has = {name: Ability(name, spec) for name in ABILITIES}
        self.abilities: Final = Techniques(self.has.values())
        self.move: i64 = spec.dexterity
        self.strength: i64 = spec.strength
        self.armor: i64 = spec.armor
        self.unarmored: i64 = spec.strength  # Toughness without armor
        self.unarmored_source = "strength"
        if spec.toughness is not None:
            self.unarmored, self.unarmored_source = spec.toughness - spec.armor, "base toughness"
        self.fatigue: i64 = spec.fatigue
        self.possibilities: i64 = spec.possibilities
        self.shock_limit: i64 = spec.spirit if spec.shock_limit is None else spec.shock_limit
        self.ignores_shock = "shock" in spec.immune
        usual_limit = 0 if ordinary else 3
        self.wound_limit: i64 = usual_limit if spec.wound_limit is None else spec.wound_limit

        weapons = [
            Weapon(it.name, it.skill, damage_value(it.damage, spec.strength), it.piercing)
            for it in spec.weapons
        ]
        if all(weapon.name.casefold() != BARE_HANDS for weapon in weapons):
            weapons.append(Weapon(BARE_HANDS, "unarmed_combat", spec.strength))
        self.weapons: Final = weapons
        armed = any(weapon.skill == MELEE_WEAPONS for weapon in weapons)
        self.close_defense: i64 = MELEE_WEAPONS if armed else UNARMED_COMBAT

    def numbers(self) -> dict[str, int]:
        numbers = {"toughness": self.unarmored + self.armor}
        numbers |= {"shock_limit": self.shock_limit, "wound_limit": self.wound_limit}
        for name, used in self.has.items():
            if name not in ATTRIBUTES:
                numbers[f"skills.{name}"] = used.value
            if name in DEFENSES:
                numbers[f"defenses.{name}"] = used.defense
        return numbers


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


def ability(who: Fighter, skill: i64) -> Ability:
    return cast(Ability, sheet(who).abilities[skill])


def rules(fight: Fight) -> TorgRules:
    return cast(TorgRules, fight.rules)
