"""A character's unchanging numbers, worked out once."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.moves import BARE_HANDS
from stymie.core.state import Fighter
from stymie.games.torg.schema import TorgFighter, TorgRules
from stymie.games.torg.skills import (
    ABILITIES,
    ATTRIBUTES,
    CLOSE_SKILLS,
    INTERACTIONS,
    LINKED_ATTRIBUTE,
    MELEE_WEAPONS,
    RANGED_SKILLS,
    TRAINED_ONLY,
    UNARMED_COMBAT,
)


@final
class Ability:
    """A skill or attribute as one character has it."""

    def __init__(self, name: str, spec: TorgFighter) -> None:
        attribute = LINKED_ATTRIBUTE.get(name, name)
        self.value: i64 = spec.skills.get(name, getattr(spec, attribute))
        self.skilled = name in spec.skills or name in ATTRIBUTES
        self.name = name.replace("_", " ")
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
class Weapon:
    def __init__(self, name: str, skill: str, damage: i64, piercing: i64) -> None:
        self.name = name
        self.skill: i64 = ABILITIES.index(skill)
        self.close = skill in CLOSE_SKILLS
        self.fired = skill in RANGED_SKILLS  # a spell is neither
        self.damage = damage
        self.piercing = piercing


@final
class Sheet:
    def __init__(self, spec: TorgFighter, rules: TorgRules) -> None:
        ordinary = spec.kind == "ordinary"
        self.hero = spec.kind == "hero"
        self.lesser = ordinary if spec.lesser is None else spec.lesser
        self.tests_defeat = self.hero or (rules.threats_test_defeat and not ordinary)
        self.abilities = vec[Ability]([Ability(name, spec) for name in ABILITIES])
        self.talk: i64 = max([self.abilities[ABILITIES.index(name)].value for name in INTERACTIONS])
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

        weapons = []
        for each in spec.weapons:
            damage = int(each.damage) + (spec.strength if isinstance(each.damage, str) else 0)
            weapons.append(Weapon(each.name, each.skill, damage, each.piercing))
        if all(weapon.name.casefold() != BARE_HANDS for weapon in weapons):
            weapons.append(Weapon(BARE_HANDS, "unarmed_combat", spec.strength, 0))
        self.weapons = vec[Weapon](weapons)
        armed = any(weapon.skill == MELEE_WEAPONS for weapon in weapons)
        self.close_defense: i64 = MELEE_WEAPONS if armed else UNARMED_COMBAT


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


def ability(who: Fighter, skill: i64) -> Ability:
    return sheet(who).abilities[skill]


def rules(fight: Fight) -> TorgRules:
    return cast(TorgRules, fight.rules)
