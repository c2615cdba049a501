"""The course of every attack, moment by moment, and the three plain ones."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.conditions import inflict
from stymie.core.dice import lot
from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Modifier, Move, Verb
from stymie.core.powers.book import Powers
from stymie.core.powers.moments import Harm
from stymie.core.state import Fighter
from stymie.games.d616.attack import ATTACK_MODIFIERS, Aim, Attack
from stymie.games.d616.checks import CHECK_MODIFIERS, make
from stymie.games.d616.costs import ability_objection, action_objection, line_objection
from stymie.games.d616.dice import is_fantastic, marvel_die
from stymie.games.d616.escapes import seize
from stymie.games.d616.harm import damage, suffer
from stymie.games.d616.holds import are_grappling, offer_release
from stymie.games.d616.sheet import Method, settings, sheet
from stymie.games.d616.shields import Declaration, declare
from stymie.games.d616.state import ACTION, GRABBED, HEALTH, PINNED, SPENT, STUNNED


def resolve(fight: Fight, attack: Attack) -> None:
    who = attack.roller
    offer_release(fight, who, "attack")
    declare(fight, attack)
    powers = fight.powers
    if who.out or (powers is not None and not _gets_past_powers(fight, powers, attack)):
        return
    attack.take_aim(fight)
    make(fight, attack)
    fight.actions += 1
    for aim in attack.aims:
        victim = _struck(fight, attack, aim)
        if victim is not None and _can_land(fight, attack.method, victim):
            _hit(fight, attack, victim)
        elif victim is None and powers is not None:
            powers.missed(fight, who, aim.target, attack.tags(), attack.purpose)


def _can_land(fight: Fight, method: Method, victim: Fighter) -> bool:
    return not victim.out if method.grabs else fight.can_harm(victim)


def _gets_past_powers(fight: Fight, powers: Powers, attack: Attack) -> bool:
    """A target that a power takes out of reach is no longer one."""
    who, moment = attack.roller, Declaration(attack)
    while powers.announce(fight, moment):
        spared = len(attack.spared)
        declare(fight, attack)
        if len(attack.spared) == spared:
            break
        moment.victims = attack.targets()
    for aim in list(attack.aims):
        moved = aim.target in moment.moved or who in moment.moved
        if moved and distance_objection(fight, who, attack.method, aim.target):
            fight.log.tell("{whom} is out of {who}'s reach", who, aim.target)
            attack.aims.remove(aim)
    return bool(attack.aims) and not (
        who.out or fight.over or ability_objection(who, attack.ability) or who[STUNNED]
    )


def _struck(fight: Fight, attack: Attack, aim: Aim) -> Fighter | None:
    """Whom the attack lands on, or None for a miss."""
    if aim.strays:
        by_chance = attack.at_either and aim.outcome.success
        if not aim.outcome.success or (by_chance and fight.roll(attack.roller, lot(2), "who") > 1):
            fight.log.tell("The attack hits {who} instead", aim.bystander)
            return aim.bystander
    return aim.target if aim.outcome.success else None


def _hit(fight: Fight, attack: Attack, victim: Fighter) -> None:
    who, method, fantastic = attack.roller, attack.method, is_fantastic(attack.dice)
    dealt: i64 = 0
    if method.grabs:
        seize(fight, who, victim, PINNED if fantastic else GRABBED)
    elif method.factor:
        dealt = _damage(fight, attack, victim, attack.move)
        if fight.powers is not None:
            dealt = fight.powers.damage(fight, Damage(attack, victim, dealt))
        suffer(fight, victim, method.harms, dealt, holds_back(attack.move))
    if fantastic and method.fantastic_effect is not None:
        inflict(fight, victim, method.fantastic_effect)
    if method.recoils:
        _recoil(fight, attack, victim)
    if fight.powers is not None:
        tags = attack.tags() + ["fantastic"] * fantastic + ["damaging"] * (dealt > 0)
        fight.powers.landed(fight, attack.move.verb, who, victim, tags, attack.purpose)


def _damage(fight: Fight, attack: Attack, victim: Fighter, line: Move) -> i64:
    method = attack.method
    factor = method.fantastic_factor if is_fantastic(attack.dice) else method.factor
    die = marvel_die(attack.dice)
    return damage(fight, attack.roller, method, victim, die, factor, line)


@final
class Damage(Harm):
    """A hit's damage, as powers see it."""

    def __init__(self, attack: Attack, victim: Fighter, amount: i64) -> None:
        track, theirs = attack.method.harms, sheet(victim)
        tags = [*attack.tags(), track.name]
        if theirs.health_reduction if track is HEALTH else theirs.focus_reduction:
            tags.append("past-reduction")
        super().__init__(attack.roller, victim, amount, track, tags, attack.purpose)
        self.attack = attack
        self.worked_out = amount
        self.reduction: i64 = 0

    def change(
        self, fight: Fight, change: str, amount: i64, cause: str, victim: Fighter | None
    ) -> None:
        if change == "reduction":
            # Only the largest counts, so the damage is worked out again, as for "-N multiplier".
            self.reduction = max(self.reduction, amount)
            line = Move(self.attack.move.verb, self.doer)
            line.modifiers = (
                *self.attack.move.modifiers,
                Modifier(-self.reduction, "multiplier", cause),
            )
            before, self.worked_out = (
                self.worked_out,
                _damage(fight, self.attack, self.victim, line),
            )
            change, amount = "reduce", before - self.worked_out
        super().change(fight, change, amount, cause, victim)


def holds_back(move: Move) -> bool:
    return sheet(move.who).heroic and move.modifier("lethal") <= 0


def _recoil(fight: Fight, attack: Attack, victim: Fighter) -> None:
    who = attack.roller
    source, line = (who, attack.move) if settings(who).recoil_is_own else (victim, None)
    method = sheet(source).strike
    fight.log.tell("{who} takes the impact too", who)
    dealt = damage(fight, source, method, who, marvel_die(attack.dice), 1, line)
    suffer(fight, who, method.harms, dealt)


def distance_objection(fight: Fight, who: Fighter, method: Method, target: Fighter) -> str:
    if method.close:
        near = within(fight, who, target, sheet(who).reach) or are_grappling(who, target)
        return "" if near else "the target is out of reach"
    if not method.range:
        return "their shot has a range of 0"
    return "" if within(fight, who, target, 2 * method.range) else "it is past twice their range"


@final
class Strike(Verb):
    def method(self, who: Fighter) -> Method:
        if self is ATTACK:
            return sheet(who).strike
        return sheet(who).shot if self is SHOOT else sheet(who).grab

    def objection(self, fight: Fight, move: Move) -> str:
        who, method = move.who, self.method(move.who)
        objection = (
            action_objection(who)
            or ability_objection(who, method.ability)
            or (move.foe_objection() if method.grabs else move.victim_objection(fight))
            or distance_objection(fight, who, method, move.target)
            or line_objection(move)
        )
        for target in move.more_targets:
            objection = objection or distance_objection(fight, who, method, target)
        return objection

    def perform(self, fight: Fight, move: Move) -> None:
        move.who[ACTION] = SPENT
        resolve(fight, Attack(move, self.method(move.who), move.target))


ATTACK: Final[Verb] = Strike(
    "attack", "TARGETS", summary="A close attack, within reach.", modifiers=ATTACK_MODIFIERS
)
SHOOT: Final[Verb] = Strike(
    "shoot", "TARGETS", summary="A ranged attack.", modifiers=ATTACK_MODIFIERS
)
GRAB: Final[Verb] = Strike(
    "grab", "TARGET", summary="Take hold of a foe. Fantastic pins.", modifiers=CHECK_MODIFIERS
)
