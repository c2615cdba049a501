"""Weapons, spells, and the damage that they deal."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.combat.attacks import HIT, MISS, AttackMethod
from stymie.core.combat.checks import Aim, Check
from stymie.core.combat.hits import Hit
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import BARE_HANDS, Move, Technique
from stymie.core.state import Fighter
from stymie.games.soltherra.distraction import bonus_against
from stymie.games.soltherra.progress import lose
from stymie.games.soltherra.rolls import Rolling
from stymie.games.soltherra.schema import PowerAttackSpec, WeaponSpec
from stymie.games.soltherra.sheet import Offense, Pairing, Spell, Weapon, settings, sheet
from stymie.games.soltherra.state import CASTING, DOING, HEALTH, USED_ITEMS, USING

HARMFUL_MODIFIERS: Final = ("", "damage")


def spell_objection(who: Fighter, spell: i64) -> str:
    if who[USED_ITEMS] >> spell & 1:
        return "its item is used up"
    if sheet(who).spells[spell].level > sheet(who).highest_level:
        return "its level is above their channeling + release_magic"
    return ""


def spell_bonus(fight: Fight, who: Fighter, target: Fighter) -> i64:
    return bonus_against(fight, who, target) if settings(who).spells_get_bonus else 0


def armor_against_spells(who: Fighter) -> i64:
    return sheet(who).armor if settings(who).armor_stops_spells else 0


@final
class _AttackRoll(Rolling):
    """A weapon's is set against each target's defense roll, and a spell's against its level."""

    def pairing(self, technique: Technique) -> Pairing:
        return cast(Offense, technique).pairing

    def roll(self, fight: Fight, check: Check) -> None:
        super().roll(fight, check)
        for aim in check.aims:
            if isinstance(aim.technique, Spell):
                aim.difficulty = aim.technique.level
            else:
                defense = sheet(aim.defender).defense
                aim.difficulty = fight.roll(aim.defender, defense.dice, defense.ratings)

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        who, log = check.doer, fight.log
        if isinstance(aim.technique, Spell):
            bonus = spell_bonus(fight, who, aim.target)
        else:
            bonus = bonus_against(fight, who, aim.target)
        return log.plus(check.dice, "successes") + log.plus(bonus, "distracted")

    def needed(self, fight: Fight, check: Check, aim: Aim) -> i64:
        cause = "level" if isinstance(aim.technique, Spell) else "defense"
        return fight.log.versus(aim.difficulty, cause)

    def grade(self, check: Check, aim: Aim, total: i64, margin: i64) -> Outcome:
        least = 0 if isinstance(aim.technique, Spell) else settings(check.doer).margin_to_hit
        return HIT if margin >= least else MISS

    def conclude(self, fight: Fight, check: Check, aim: Aim, total: i64, margin: i64) -> i64:
        """What the margin adds to damage."""
        return margin if aim.outcome.success and isinstance(aim.technique, Weapon) else 0


@final
class _Attacking(AttackMethod):
    def __init__(self) -> None:
        super().__init__(_AttackRoll(), HEALTH)
        self.keys_model = PowerAttackSpec
        self.line_modifiers = HARMFUL_MODIFIERS

    def techniques_for(
        self, who: Fighter, keys: PowerAttackSpec, title: str, reach: int | None
    ) -> list[Technique]:
        spec = sheet(who).spec
        if keys.roll is not None:
            own = WeaponSpec(name=title, ap=1, roll=keys.roll, damage=keys.damage, reach=reach or 1)
            return [Weapon(own, spec)]
        carried = spec.weapons or [WeaponSpec(name=BARE_HANDS, ap=1, roll="strength")]
        weapons = [Weapon(each, spec) for each in carried]
        for weapon in weapons:
            weapon.damage += keys.damage
        return list(weapons)

    def purpose(self, line: Move, technique: Technique) -> str:
        return technique.name if isinstance(technique, Spell) else line.verb.title

    def defense(self, fight: Fight, attack: Check, aim: Aim, who: Fighter) -> i64:
        dice = sheet(who).defense.dice
        return dice.gift + dice.skill

    def after_roll(self, fight: Fight, attack: Check) -> None:
        if isinstance(attack.first_aim.technique, Spell) and attack.first_aim.outcome.success:
            _use_up(fight, attack.doer, attack.first_aim.line.thing)

    def damage(self, fight: Fight, attack: Check, aim: Aim, hit: Hit) -> i64:
        used, target, log = cast(Offense, hit.technique), hit.victim, fight.log
        armor = armor_against_spells(target) if isinstance(used, Spell) else sheet(target).armor
        damage = log.plus(aim.detail, "margin") + log.plus(used.damage, used.name)
        damage += log.situational(hit.line, "damage") + log.plus(-armor, "armor")
        damage += log.plus(max(settings(target).least_damage - damage, 0), "least damage")
        log.explain(hit.doer, "damage", target, damage)
        return damage

    def suffer(self, fight: Fight, hit: Hit, harm: i64) -> None:
        target, house = hit.victim, settings(hit.victim)
        fight.adjust(target, HEALTH, -harm)
        if target[DOING] == CASTING and harm >= house.damage_to_interrupt:
            spell = target[USING]
            lose(fight, target, "{who}'s {what} is interrupted, and its AP are lost")
            if house.interruption_destroys_item:
                _use_up(fight, target, spell)
        if not target[HEALTH]:
            fight.take_out(target)


ATTACK_METHOD: Final = _Attacking()


def _use_up(fight: Fight, who: Fighter, spell: i64) -> None:
    who[USED_ITEMS] |= 1 << spell
    fight.log.tell("{who}'s {what} is used up", who, what=sheet(who).spells[spell].name)
