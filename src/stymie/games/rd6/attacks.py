"""Armed and unarmed attacks: the hit, the damage, and resistance to it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.dice import MOST_DICE
from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.powers.moments import Harm
from stymie.core.state import Fighter
from stymie.games.rd6.defense import DODGE, Contest, report_hit, strike
from stymie.games.rd6.harm import severity, suffer
from stymie.games.rd6.rolls import TEST_MODIFIERS, Roll, line_dice, pool_objection
from stymie.games.rd6.sheet import Weapon, settings, sheet
from stymie.games.rd6.turn import action_objection

REACH: Final = 1


def _weapon(move: Move) -> Weapon:
    return sheet(move.who).weapons[move.thing]


@final
class _Attack(Verb):
    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [weapon.name for weapon in sheet(who).weapons]

    def objection(self, fight: Fight, move: Move) -> str:
        weapon = _weapon(move)
        too_far = weapon.close and not within(fight, move.who, move.target, REACH)
        return (
            action_objection(move.who)
            or move.foe_objection()
            or ("the target is out of reach" if too_far else "")
            or pool_objection(fight, move, weapon.skill, is_action=True)
        )

    def perform(self, fight: Fight, move: Move) -> None:
        weapon = _weapon(move)
        stage = fight.stage()
        contest = Contest(move, weapon.skill, DODGE, weapon.close)
        contest.weapon = weapon
        points = strike(fight, contest)
        if points:
            wound(fight, contest, points, stage)
            report_hit(fight, contest)


def wound(fight: Fight, contest: Contest, points: i64, stage: i64) -> None:
    move, weapon = contest.line, contest.weapon
    assert move is not None
    assert weapon is not None
    damage = _roll_damage(fight, move, weapon, points, stage)
    fight.merge(stage, "damage dealt", damage)
    if fight.powers is not None:
        coming = Harm(move.who, move.target, damage, None, contest.tags(), weapon.name)
        damage = fight.powers.damage(fight, coming)
    # However many points the attacker spent, resistance is then walked once for each total.
    fight.finish_with(move.who)
    fight.merge(stage, "attacker done", damage)
    harm = severity(_resist(fight, move.target, damage))
    fight.merge(stage, "damage resisted", harm)
    if not move.target.out:
        suffer(fight, move.target, harm)


ATTACK: Final[Verb] = _Attack(
    "attack",
    "TARGET [with THING]",
    summary="Attack with a weapon, or bare hands.",
    modifiers=(*TEST_MODIFIERS, "damage"),
)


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
@mypyc_attr(acyclic=True, free_list_len=1)
class Damage(Roll):
    def __init__(self, line: Move, weapon: Weapon) -> None:
        super().__init__(line.who, "damage", settings(line.who).sums)
        self.line = line
        self.weapon = weapon

    def total(self, fight: Fight) -> i64:
        return (
            super().total(fight)
            + fight.log.plus(self.weapon.pips, "pips")
            + fight.log.situational(self.line, "damage")
        )


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Resistance(Roll):
    """Without armor dice nothing is thrown, though a Character Point still buys a die."""

    def __init__(self, who: Fighter, damage: i64) -> None:
        super().__init__(who, "resistance", settings(who).sums)
        self.damage = damage

    def total(self, fight: Fight) -> i64:
        return fixed_resistance(fight, self.roller) + super().total(fight)

    def matters(self, fight: Fight) -> bool:
        return self.damage >= self.total(fight)

    def describe(self, fight: Fight) -> str:
        return f"{self.damage} damage against resistance {self.total(fight)}"


def _roll_damage(fight: Fight, move: Move, weapon: Weapon, points: i64, stage: i64) -> i64:
    dice = damage_dice(fight, weapon, points) + line_dice(fight, move, for_damage=True)
    fight.log.explain(move.who, "damage dice", None, dice)
    roll = Damage(move, weapon)
    roll.make(fight, dice, stage)
    damage = roll.total(fight)
    fight.log.explain(move.who, "damage", move.target, damage)
    return damage


def _resist(fight: Fight, who: Fighter, damage: i64) -> i64:
    """Damage less resistance."""
    roll = Resistance(who, damage)
    roll.make(fight, sheet(who).armor_dice, fight.stage())
    resistance = roll.total(fight)
    fight.log.explain(who, "resistance", None, resistance)
    return damage - resistance
