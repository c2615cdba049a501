"""A character's unchanging numbers, worked out once."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.moves import Technique
from stymie.core.state import ATTACK_TAG, Fighter
from stymie.games.soltherra.dice import dice_for
from stymie.games.soltherra.schema import (
    COMMON_GIFTS,
    COMMON_SKILLS,
    SoltherraFighter,
    SoltherraRules,
    SpellSpec,
    WeaponSpec,
)
from stymie.games.soltherra.state import SPELL_TAG, WEAPON_TAG


def _gift(spec: SoltherraFighter, name: str) -> int:
    return spec.gifts.get(name, 1)


def _skill(spec: SoltherraFighter, name: str) -> int:
    return spec.skills.get(name, 0)


@final
class Pairing(Technique):
    """A Gift + Skill as one character has it."""

    def __init__(self, name: str, spec: SoltherraFighter) -> None:
        gift_name, _, skill_name = name.partition("+")
        gift, skill = _gift(spec, gift_name), _skill(spec, skill_name)
        super().__init__(name)
        self.skill_name = skill_name
        self.dice: Final = dice_for(gift, skill)
        self.ratings = f"{gift_name} {gift}" + (f" + {skill_name} {skill}" if skill else "")


class Offense(Technique):
    """A weapon or a spell."""

    def __init__(self, name: str, tag: i64, pairing: Pairing, damage: i64) -> None:
        super().__init__(name, ATTACK_TAG | tag)
        self.skill_name = pairing.skill_name
        self.pairing: Final = pairing
        self.damage = damage


@final
class Weapon(Offense):
    def __init__(self, weapon: WeaponSpec, spec: SoltherraFighter) -> None:
        super().__init__(weapon.name, WEAPON_TAG, Pairing(weapon.roll, spec), weapon.damage)
        self.ap: i64 = weapon.ap
        self.range = weapon.reach


@final
class Spell(Offense):
    def __init__(self, spell: SpellSpec, spec: SoltherraFighter) -> None:
        super().__init__(spell.name, SPELL_TAG, Pairing(spell.roll, spec), spell.damage)
        self.level: i64 = spell.level


@final
class Settings:
    def __init__(self, rules: SoltherraRules) -> None:
        self.steps: i64 = rules.steps
        self.distraction_cost: i64 = rules.distraction_cost
        self.distraction_bonus: i64 = rules.distraction_bonus
        self.span_rounds = rules.span_rounds
        self.spells_get_bonus = rules.spells_get_bonus
        self.margin_to_hit: i64 = rules.margin_to_hit
        self.least_damage: i64 = rules.least_damage
        self.armor_stops_spells = rules.armor_stops_spells
        self.damage_to_interrupt: i64 = rules.damage_to_interrupt
        self.interruption_destroys_item = rules.interruption_destroys_item


@final
class Sheet:
    def __init__(self, spec: SoltherraFighter, rules: SoltherraRules) -> None:
        self.settings: Final = Settings(rules)
        self.health: i64 = spec.health
        self.armor: i64 = spec.armor
        self.speed: i64 = spec.speed
        self.wits: i64 = _gift(spec, "wits")
        self.composure: i64 = _gift(spec, "resolve") + _skill(spec, "mental_resistance")
        self.undistractable = spec.undistractable
        self.highest_level: i64 = _gift(spec, "channeling") + _skill(spec, "release_magic")
        self.defense: Final = Pairing(spec.defense, spec)
        self.weapons: Final = [Weapon(each, spec) for each in spec.weapons]
        self.spells: Final = [Spell(each, spec) for each in spec.spells]
        approved = dict.fromkeys(spec.distractions)
        self.distractions: Final = [Pairing(name, spec) for name in approved]
        self.spec = spec

    def numbers(self) -> dict[str, int]:
        gifts = {f"gifts.{name}": _gift(self.spec, name) for name in COMMON_GIFTS}
        return gifts | {f"skills.{name}": _skill(self.spec, name) for name in COMMON_SKILLS}

    def pairing_names(self) -> list[str]:
        """Its `distractions`, and then every other pairing that the GM might approve."""
        spec = self.spec
        gifts, skills = [*spec.gifts, *COMMON_GIFTS], [*spec.skills, *COMMON_SKILLS]
        others = [f"{gift}+{skill}" for gift in gifts for skill in skills]
        return list(dict.fromkeys(spec.distractions + others))

    def pairing(self, place: i64) -> Pairing:
        if place < len(self.distractions):
            return self.distractions[place]
        return Pairing(self.pairing_names()[place], self.spec)


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


def settings(who: Fighter) -> Settings:
    return sheet(who).settings
