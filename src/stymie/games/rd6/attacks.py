"""Armed and unarmed attacks: the hit, the damage, and resistance to it."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.combat.attacks import AttackMethod
from stymie.core.combat.checks import Aim, Check, new_check, total_of
from stymie.core.combat.hits import Hit
from stymie.core.combat.rolling import make_roll
from stymie.core.dice import MOST_DICE
from stymie.core.fight import Fight
from stymie.core.moves import Move, Technique, Verb
from stymie.core.state import Fighter
from stymie.games.rd6.defense import GUARDS, Contest, defense, defense_against
from stymie.games.rd6.harm import UNHARMED, severity, suffer
from stymie.games.rd6.rolls import TEST_MODIFIERS, Rolling, line_dice
from stymie.games.rd6.schema import PowerAttackSpec, WeaponSpec
from stymie.games.rd6.sheet import Offense, Weapon, ability, sheet
from stymie.games.rd6.skills import ABILITIES, CLOSE_SKILLS
from stymie.games.rd6.state import SETBACK, USED
from stymie.games.rd6.turn import action_objection


def damage_dice(fight: Fight, weapon: Weapon, points: i64) -> i64:
    log = fight.log
    return (
        log.plus(weapon.dice, weapon.name)
        + log.plus(weapon.strength_dice, "half of strength")
        + log.plus(min(points, MOST_DICE), "Result Points")
    )


def fixed_resistance(fight: Fight, who: Fighter) -> i64:
    """All but the armor's dice."""
    log = fight.log
    return log.plus(sheet(who).toughness, "Toughness") + log.plus(sheet(who).armor_pips, "armor")


@final
class _DamageRoll(Rolling):
    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        log = fight.log
        return (
            check.dice_terms(log, "dice")
            + log.plus(cast(Weapon, aim.technique).pips, "pips")
            + log.situational(aim.line, "damage")
        )


@final
class _ResistanceRoll(Rolling):
    """Its difficulty is the damage. With no armor dice, a Character Point still buys a die."""

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        return fixed_resistance(fight, check.doer) + check.dice_terms(fight.log, "dice")

    def matters(self, fight: Fight, roll: Check) -> bool:
        return roll.first_aim.difficulty >= total_of(fight, roll, roll.first_aim)

    def describe(self, fight: Fight, roll: Check) -> str:
        aim = roll.first_aim
        return f"{aim.difficulty} damage against resistance {total_of(fight, roll, aim)}"


DAMAGE_ROLL: Final = _DamageRoll()
DAMAGE_ROLL.takes_line_modifier = False  # that is the attack's
RESISTANCE_ROLL: Final = _ResistanceRoll()


class Strike(Verb):
    """An attack of either kind."""

    def technique(self, line: Move) -> Offense:
        raise NotImplementedError

    def take_effect(self, fight: Fight, who: Fighter, target: Fighter, row: i64) -> None:
        """For one that does no damage. `row` is its Result Points, up to the table's last."""

    def is_futile(self, fight: Fight, move: Move) -> bool:
        """What a setback does is the GM's to say, so programs fix it first."""
        return move.who[SETBACK] > 0 or super().is_futile(fight, move)

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[USED] += 1
        ATTACKING.perform(fight, move)


@final
class _Attacking(AttackMethod):
    def __init__(self) -> None:
        super().__init__(Contest(is_action=True))
        self.keys_model = PowerAttackSpec
        self.line_modifiers = (*TEST_MODIFIERS, "damage")
        self.victim_rolls_resistance = True

    def technique(self, line: Move) -> Technique:
        return cast(Strike, line.verb).technique(line)

    def techniques_for(
        self, who: Fighter, keys: PowerAttackSpec, title: str, reach: int | None
    ) -> list[Technique]:
        ours, guard = sheet(who), [each.name for each in GUARDS].index(keys.against)
        offenses: list[Offense] = [Weapon(it.spec, it.skill, ours.strength) for it in ours.weapons]
        if keys.skill is not None:
            used = ability(who, ABILITIES.index(keys.skill))
            offenses = [Offense(title, used.place, guard)]
            if keys.damage is not None:
                kind = keys.skill if keys.skill in CLOSE_SKILLS else "shooting"
                table = {"name": title, "skill": kind, "damage": keys.damage}
                offenses = [Weapon(WeaponSpec.model_validate(table), used, ours.strength)]
        for offense in offenses:
            offense.guard = guard
        return list(offenses)

    def perform(self, fight: Fight, line: Move) -> None:
        """A roll at several targets is shown against the easiest first."""
        if len(line.more_targets):
            guard = GUARDS[cast(Offense, line.technique).guard]
            line = line.aimed_at(
                sorted(line.targets(), key=lambda it: int(defense(it, guard, False)))
            )
        super().perform(fight, line)

    def defense(self, fight: Fight, attack: Check, aim: Aim, who: Fighter) -> i64:
        return defense_against(aim, who)

    def affect(self, fight: Fight, aim: Aim, hit: Hit) -> None:
        if isinstance(verb := aim.line.verb, Strike):
            verb.take_effect(fight, hit.doer, hit.victim, aim.outcome.rank)

    def damage_roll(self, fight: Fight, aim: Aim, hit: Hit) -> Check | None:
        weapon, line = cast(Weapon, hit.technique), hit.line
        roll = new_check(fight, DAMAGE_ROLL, hit.doer, "damage", weapon, 0, line, hit.victim)
        roll.pool = damage_dice(fight, weapon, aim.detail) + line_dice(fight, line, for_damage=True)
        fight.log.explain(hit.doer, "damage dice", None, roll.pool)
        return roll

    def resist(self, fight: Fight, hit: Hit) -> i64:
        who = hit.victim
        roll = new_check(fight, RESISTANCE_ROLL, who, "resistance", sheet(who).strength, hit.damage)
        roll.pool = sheet(who).armor_dice
        return severity(hit.damage - make_roll(fight, roll)) - UNHARMED

    def suffer(self, fight: Fight, hit: Hit, harm: i64) -> None:
        if not hit.victim.out:
            suffer(fight, hit.victim, harm + UNHARMED)


ATTACKING: Final = _Attacking()


@final
class _Attack(Strike):
    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [weapon.name for weapon in sheet(who).weapons]

    def technique(self, line: Move) -> Offense:
        return sheet(line.who).weapons[line.thing]

    def objection(self, fight: Fight, move: Move) -> str:
        objection = action_objection(move.who) or move.foe_objection()
        return objection or ATTACKING.objection(fight, move, move.target)


ATTACK: Final[Verb] = _Attack(
    "attack",
    "TARGET [with THING]",
    summary="Attack with a weapon, or bare hands.",
    modifiers=ATTACKING.line_modifiers,
)
