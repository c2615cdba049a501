"""A character's unchanging numbers, and the table's settings, worked out once."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.arrays import Numbers, Techniques
from stymie.core.moves import BARE_HANDS, Technique
from stymie.core.state import ATTACK_TAG, Fighter
from stymie.games.rd6.dice import COMPLICATES, COUNTED, DROPS, HARMLESS, SUMMED, Pools
from stymie.games.rd6.schema import Rd6Fighter, Rd6Rules, WeaponSpec, parse_code
from stymie.games.rd6.skills import ABILITIES, CLOSE_SKILLS, MADE_OF, PHYSICAL, SKILLS
from stymie.games.rd6.state import CLOSE_TAG, INTERACTION_TAG, RANGED_TAG

REACH: Final = 1


@final
class Reading:
    """How one kind of roll is read: its own pools, and the single dice that are added to them."""

    def __init__(self, kinds: list[Pools], rules: Rd6Rules) -> None:
        self.pools: Final = kinds[DROPS if rules.wild_one == "drop" else COMPLICATES]
        self.extras: Final = kinds[HARMLESS]


@final
class Settings:
    def __init__(self, rules: Rd6Rules) -> None:
        self.legend = rules.successes == "legend"
        self.tests: Final = Reading(COUNTED if self.legend else SUMMED, rules)
        self.sums: Final = Reading(SUMMED, rules)
        self.step: i64 = 1 if self.legend else rules.success_step
        self.offset: i64 = 0 if self.legend else rules.success_offset
        self.attacker_wins_ties = rules.ties == "attacker"
        self.active_adds_passive = rules.active_adds_passive
        self.untrained_once = rules.untrained_lasts == "action"
        self.lower_row = rules.lower_row
        self.setback_costs_action = rules.setback_costs_action
        self.fatigue_difficulty: i64 = rules.fatigue_difficulty
        self.points_per_roll: i64 = rules.points_per_roll
        self.wounds_worsen = rules.wounds_worsen
        self.death_rolls = rules.death_rolls

    def successes(self, total: i64) -> i64:
        return max(total - self.offset, 0) // self.step


@final
class Ability(Technique):
    """A skill or attribute as one character has it."""

    def __init__(self, name: str, spec: Rd6Fighter, rules: Rd6Rules) -> None:
        super().__init__(name.replace("_", " "))
        self.skill_name = self.name
        parts = MADE_OF.get(name, (name,))
        skills = parts[1:]
        dice, pips = parse_code(getattr(spec, parts[0]))
        self.place: i64 = ABILITIES.index(name)
        self.attribute = parts[0]
        self.dice: i64 = dice
        self.pips: i64 = pips
        self.test_pips: i64 = 0 if rules.successes == "legend" else pips
        self.ranks: i64 = sum([spec.ranks.get(skill, 0) for skill in skills])
        self.physical = self.attribute in PHYSICAL
        self.trained_only = any(skill in rules.trained_only for skill in skills)
        self.untrained_penalty: i64 = max(
            [0, *[rules.untrained_penalty.get(skill, 0) for skill in skills]]
        )
        self.passive: i64 = int(max(self.dice, self.ranks) >= rules.passive_at)


class Offense(Technique):
    """A skill that is set against a defense, both by their places. Only a `Weapon` does damage."""

    def __init__(self, name: str, used: i64, guard: i64) -> None:
        super().__init__(name, INTERACTION_TAG, harms=False)
        self.skill_name = ABILITIES[used]
        self.used = used
        self.guard = guard
        self.close = False


@final
class Weapon(Offense):
    def __init__(self, spec: WeaponSpec, skill: Ability, strength: Ability) -> None:
        super().__init__(spec.name, skill.place, 0)
        dice, pips = parse_code(spec.damage)
        self.spec = spec
        self.skill: Final = skill
        self.close = spec.skill in CLOSE_SKILLS
        if self.close:
            self.reach = REACH
        self.tags, self.harms = ATTACK_TAG | (CLOSE_TAG if self.close else RANGED_TAG), True
        self.dice: i64 = dice
        self.pips: i64 = pips
        by_muscle = self.close or spec.damage.startswith("+")
        self.strength_dice: i64 = (strength.dice + 1) // 2 if by_muscle else 0


@final
class Sheet:
    def __init__(self, spec: Rd6Fighter, rules: Rd6Rules) -> None:
        has = {name: Ability(name, spec, rules) for name in ABILITIES}
        self.settings: Final = Settings(rules)
        self.abilities: Final = Techniques(has.values())
        self.has_ranks = any(each.ranks for each in has.values())
        self.ranks = {f"ranks.{skill}": spec.ranks.get(skill, 0) for skill in SKILLS}
        self.character_points: i64 = spec.character_points
        self.move: i64 = spec.move
        self.initiative = has[rules.initiative]
        self.strength: Final = has["strength"]
        self.resist = has["resist"]
        self.fortitude = has["fortitude"]
        self.grit = max(has["stamina"], has["willpower"], key=lambda it: 7 * it.dice + 2 * it.pips)

        athletics, acrobatics = has["maneuver"], has["acrobatic_trick"]
        footwork = max(athletics, acrobatics, key=lambda it: (it.ranks, not it.trained_only))
        self.defenses: Final = Techniques([has["dodge"], has["resolve"], footwork])
        self.passive_defenses: Final = Numbers(
            [has["dodge"].passive, has["resolve"].passive, footwork.passive]
        )
        parries = any(each.light and each.skill == "melee" for each in spec.weapons)
        self.parry: i64 = int(parries and has["melee"].ranks >= rules.passive_at)

        armor_dice, armor_pips = parse_code(spec.armor)
        self.armor_dice: i64 = armor_dice
        self.armor_pips: i64 = armor_pips
        self.toughness: i64 = rules.toughness_per_die * self.strength.dice + self.strength.pips

        kit = list(spec.weapons)
        if all(each.name.casefold() != BARE_HANDS for each in kit):
            kit.append(WeaponSpec(name=BARE_HANDS, skill="fighting", damage="0"))
        self.weapons: Final = [Weapon(each, has[each.skill], self.strength) for each in kit]


def sheet(who: Fighter) -> Sheet:
    return cast(Sheet, who.sheet)


def ability(who: Fighter, place: i64) -> Ability:
    return cast(Ability, sheet(who).abilities[place])


def settings(who: Fighter) -> Settings:
    return sheet(who).settings
