"""Attacks and interaction attacks: one roll, for any number of actions and targets."""

from typing import Final, cast, final

from mypy_extensions import i64

from stymie.core.combat.attacks import AttackMethod, make_attack, new_attack, technique_of
from stymie.core.combat.checks import Aim, Check
from stymie.core.combat.hits import Hit
from stymie.core.conditions import impose, until_next
from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Technique, Verb
from stymie.core.questions import Question
from stymie.core.state import OPEN, TURN_END, Fighter
from stymie.games.torg.defense import action_objection, defense, guard_of, is_holding, spend_action
from stymie.games.torg.dice import (
    BONUS_DICE,
    MOST_BONUS_DICE,
    STANDARD,
    damage_row,
    shock_in,
    wounds_in,
)
from stymie.games.torg.drama import remind_if_approved
from stymie.games.torg.harm import face_defeat, suffer
from stymie.games.torg.interaction import apply_interaction
from stymie.games.torg.schema import PowerAttackSpec
from stymie.games.torg.sheet import (
    REACH,
    USUAL_DEFENSE,
    Ability,
    Weapon,
    ability,
    damage_value,
    rules,
    sheet,
)
from stymie.games.torg.skill_tests import CARD_BONUS_DIE, TEST_MODIFIERS, Testing
from stymie.games.torg.skills import ABILITIES, DODGE
from stymie.games.torg.state import (
    AIMING,
    ALL_OUT_TAG,
    DEAD,
    DEFEATED,
    DEFENDING,
    DYING,
    MOVED,
    VULNERABLE,
)

HELD_ACTION_PENALTY: Final = -2
_ATTACK_MODIFIERS: Final = (*TEST_MODIFIERS, "damage", "bd")
# A hit's detail.
_DEFEATED: Final = 1
_DEFEATED_AGAIN: Final = 2


def _weapon(aim: Aim) -> Weapon:
    return cast(Weapon, aim.technique)


def are_adjacent(fight: Fight, who: Fighter, other: Fighter) -> bool:
    """With no map, a shot is taken to come from a distance."""
    return fight.mapped and within(fight, who, other, REACH)


def defense_against(weapon: Weapon, target: Fighter, adjacent: bool) -> i64:
    """The skill that resists it."""
    if weapon.resisted_by != USUAL_DEFENSE:
        return weapon.resisted_by
    return sheet(target).close_defense if weapon.close or (adjacent and weapon.fired) else DODGE


def toughness(fight: Fight, target: Fighter, weapon: Weapon) -> i64:
    log, armor = fight.log, sheet(target).armor
    return (
        log.versus(sheet(target).unarmored, sheet(target).unarmored_source)
        + log.versus(armor, "armor")
        + log.versus(-min(weapon.piercing, armor), "piercing")
    )


def _resisted_by(fight: Fight, aim: Aim, who: Fighter) -> i64:
    return defense_against(_weapon(aim), who, are_adjacent(fight, aim.line.who, who))


def _dn(fight: Fight, aim: Aim) -> i64:
    """Without logging its terms."""
    who = aim.defender
    return ability(who, _resisted_by(fight, aim, who)).defense + guard_of(who)


def _is_aimed(action: Move, weapon: Weapon) -> bool:
    return action.who[AIMING] > 0 and action.verb is ATTACK and not weapon.close


@final
class _AttackTest(Testing):
    """Its `pool` is the bonus dice that powers add to its damage."""

    def __init__(self) -> None:
        super().__init__()
        self.changes = self.late_changes = ("dice",)

    def ability(self, who: Fighter, technique: Technique) -> Ability:
        return ability(who, cast(Weapon, technique).skill)

    def change(self, fight: Fight, check: Check, kind: str, amount: i64, cause: str) -> None:
        check.pool += amount
        fight.log.tell("{who}: {what}", check.doer, what=f"{amount:+} BD ({cause})")

    def tags(self, check: Check) -> i64:
        return ALL_OUT_TAG if check.first_aim.line.verb is ALL_OUT else 0

    def result_tags(self, aim: Aim, victim: Fighter) -> i64:
        return super().result_tags(aim, victim) | (ALL_OUT_TAG if aim.line.verb is ALL_OUT else 0)

    def total(self, fight: Fight, check: Check, aim: Aim) -> i64:
        who, log, action = check.doer, fight.log, aim.line
        first = check.first_aim.line
        extra_actions: i64 = 0 if first.then is None else len(first.actions()) - 1
        return (
            super().total(fight, check, aim)
            + log.plus(-2 * extra_actions, "multi-action")
            + log.plus(4 if action.verb is ALL_OUT else 0, "all-out")
            + log.plus(4 if _is_aimed(action, _weapon(aim)) else 0, "aim")
            + log.plus(-2 if who[MOVED] > sheet(who).move else 0, "running")
        )

    def needed(self, fight: Fight, check: Check, aim: Aim) -> i64:
        if len(aim.line.more_targets) and rules(fight).multi_target_dn == "highest":
            hardest = aim
            for other in check.aims:
                if other.line is aim.line and _dn(fight, other) > _dn(fight, hardest):
                    hardest = other
            if hardest is not aim:
                dn = _dn(fight, hardest)
                secret = _is_more_secret(hardest.defender, aim.target)
                fight.log.versus(0 if secret else dn, "highest DN")
                return dn
        return defense(fight, aim.defender, _resisted_by(fight, aim, aim.defender))

    def conclude(self, fight: Fight, check: Check, aim: Aim, total: i64, margin: i64) -> i64:
        """The bonus dice from cards."""
        return check.times_said(CARD_BONUS_DIE, check.doer)


def _is_more_secret(who: Fighter, other: Fighter) -> bool:
    """Whether some player may see `other`'s numbers, and not `who`'s."""
    return who.hidden or (not who[OPEN] and (other[OPEN] > 0 or other.side != who.side))


@final
class _Attacking(AttackMethod):
    def __init__(self) -> None:
        super().__init__(_AttackTest())
        self.keys_model = PowerAttackSpec
        self.line_modifiers = _ATTACK_MODIFIERS
        self.targets_are_independent = True

    def technique(self, line: Move) -> Technique:
        verb = line.verb
        return verb.weapon if isinstance(verb, Interaction) else sheet(line.who).weapons[line.thing]

    def techniques_for(
        self, who: Fighter, keys: PowerAttackSpec, title: str, reach: int | None
    ) -> list[Technique]:
        if keys.skill is None:
            carried = sheet(who).weapons
            weapons = [Weapon(it.name, it.skill_name, it.damage, it.piercing) for it in carried]
        else:
            damage = None if keys.damage is None else damage_value(keys.damage, sheet(who).strength)
            weapons = [Weapon(title, keys.skill, damage, keys.piercing)]
        for weapon in weapons if keys.against is not None else []:
            weapon.resisted_by = ABILITIES.index(str(keys.against))
        return list(weapons)

    def objection(self, fight: Fight, line: Move, target: Fighter) -> str:
        weapon = cast(Weapon, technique_of(self, line))
        if objection := ability(line.who, weapon.skill).objection:
            return objection
        if line.verb is ALL_OUT and not weapon.close:
            return "all-out is for close combat"
        if target.out and isinstance(line.verb, Interaction):
            return "the target is out"
        if weapon.resisted_by != USUAL_DEFENSE and ability(target, weapon.resisted_by).immune:
            return "the target is immune to it"
        if line.modifier("bd") > MOST_BONUS_DICE:
            return "that is too many bonus dice"
        return self.reach_objection(fight, line.who, weapon, target)

    def purpose(self, line: Move, technique: Technique) -> str:
        return line.verb.title

    def redirect_objection(self, attack: Check) -> str:
        return "someone has already stepped in" if len(attack.spared) else ""

    def defense(self, fight: Fight, attack: Check, aim: Aim, who: Fighter) -> i64:
        return ability(who, _resisted_by(fight, aim, who)).defense

    def can_go_on(self, fight: Fight, attack: Check) -> bool:
        return attack.doer[DYING] > 0 or super().can_go_on(fight, attack)

    def after_roll(self, fight: Fight, attack: Check) -> None:
        who, paid_for = attack.doer, attack.first_aim.line
        for aim in attack.aims:
            if aim.line is not paid_for:
                paid_for = aim.line
                fight.count_action()
            if aim.line.verb is ALL_OUT and aim is _first_of(attack, aim.line):
                impose(fight, who, VULNERABLE, 2, until_next(fight, who, TURN_END))
            elif _is_aimed(aim.line, _weapon(aim)):
                fight.clear(who, AIMING)
        if fight.log.listening:
            _remind_of_cards(fight, attack)

    def affect(self, fight: Fight, aim: Aim, hit: Hit) -> None:
        if isinstance(aim.line.verb, Interaction):
            apply_interaction(fight, hit.doer, hit.victim, aim.outcome)

    def damage(self, fight: Fight, attack: Check, aim: Aim, hit: Hit) -> i64:
        who, weapon, log = hit.doer, _weapon(aim), fight.log
        count = aim.outcome.rank - STANDARD.rank + aim.line.modifier("bd") + attack.pool
        count = min(count, len(BONUS_DICE) - 1)
        rolled = fight.roll(who, BONUS_DICE[count], "bonus dice") if count > 0 else 0
        carded = fight.roll(who, BONUS_DICE[aim.detail], "card's bonus die") if aim.detail else 0
        for each in attack.aims:
            each.detail = 0  # a card's die goes to the first hit
        damage = (
            log.plus(weapon.damage, weapon.name)
            + log.plus(rolled, "bonus dice")
            + log.plus(carded, "card")
            + log.situational(aim.line, "damage")
        )
        if log.listening:
            toughness(fight, hit.victim, weapon)
            log.explain(who, "damage", hit.victim, damage)
        return damage

    def resist(self, fight: Fight, hit: Hit) -> i64:
        margin = hit.damage - toughness(fight, hit.victim, cast(Weapon, hit.technique))
        fight.log.forget_terms()
        return damage_row(margin)

    def suffer(self, fight: Fight, hit: Hit, harm: i64) -> None:
        victim, was_out = hit.victim, hit.victim.out
        wounds = suffer(fight, victim, shock_in(harm), wounds_in(harm))
        if wounds and victim[DEFEATED] and sheet(victim).tests_defeat:
            hit.detail = _DEFEATED_AGAIN if was_out else _DEFEATED

    def after_hit(self, fight: Fight, hit: Hit) -> None:
        if hit.detail:
            face_defeat(fight, hit.victim)
        if hit.victim[DEAD] and hit.detail == _DEFEATED:
            _one_last_action(fight, hit.victim)


ATTACKING: Final = _Attacking()


def _first_of(attack: Check, action: Move) -> Aim:
    return next(aim for aim in attack.aims if aim.line is action)


def _remind_of_cards(fight: Fight, attack: Check) -> None:
    verbs = [aim.line.verb for aim in attack.aims if aim.outcome.success]
    deeds = [verb.name if isinstance(verb, Interaction) else "attack" for verb in verbs]
    if deeds:
        deeds += ["any"] if attack.first_aim.line.then is None else ["any", "multi-action"]
    remind_if_approved(fight, attack.doer, deeds)
    for target in attack.victims():
        missed = not any(aim.outcome.success for aim in attack.aims if aim.target is target)
        if missed and target[DEFENDING]:
            remind_if_approved(fight, target, ["defend", "any"])


class Strike(Verb):
    """An attack of either kind. The first on a line performs all that are joined to it."""

    def objection(self, fight: Fight, move: Move) -> str:
        objection = (
            action_objection(fight, move.who)
            or move.victim_objection(fight)
            or ATTACKING.objection(fight, move, move.target)
        )
        for target in move.more_targets:
            objection = objection or ATTACKING.objection(fight, move, target)
        if objection or move.then is None:
            return objection
        skills = [cast(Weapon, ATTACKING.technique(action)).skill for action in move.actions()]
        if skills[0] in skills[1:]:
            return "a multi-action cannot use one skill twice; list several targets instead"
        return move.then.verb.objection(fight, move.then)

    def perform(self, fight: Fight, move: Move) -> None:
        attack = new_attack(ATTACKING, move, "" if move.then is None else "multi-action")
        if is_holding(fight, move.who):
            attack.add_bonus(HELD_ACTION_PENALTY, "waited")
        spend_action(fight, move.who)
        make_attack(fight, ATTACKING, attack)


@final
class Interaction(Strike):
    def __init__(self, name: str, skill: str) -> None:
        summary = f"An interaction attack: {skill} against the foe's {skill}."
        super().__init__(name, "TARGETS", summary=summary, modifiers=TEST_MODIFIERS, joins=True)
        self.weapon = Weapon(name, skill, None)
        self.weapon.resisted_by = self.weapon.skill


@final
class Attack(Strike):
    def __init__(self, name: str, summary: str) -> None:
        form = "TARGETS [with THING]"
        super().__init__(name, form, summary=summary, modifiers=_ATTACK_MODIFIERS, joins=True)

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return [weapon.name for weapon in sheet(who).weapons]


INTERACTIONS: Final = [
    Interaction("intimidate", "intimidation"),
    Interaction("maneuver", "maneuver"),
    Interaction("taunt", "taunt"),
    Interaction("trick", "trick"),
]
ATTACK: Final = Attack("attack", "Attack with a weapon, or bare hands.")
ALL_OUT: Final = Attack("all-out", "A close attack at +4 that leaves the attacker Very Vulnerable.")
STRIKES: Final[tuple[Verb, ...]] = (*INTERACTIONS, ATTACK, ALL_OUT)


@final
class LastAction(Question):
    def __init__(self, who: Fighter) -> None:
        super().__init__("one last action, free of Wound penalties", STRIKES, who)

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return who is self.who


def _one_last_action(fight: Fight, who: Fighter) -> None:
    who[DYING] = 1
    move = fight.ask(LastAction(who))
    if move is not None:
        fight.perform(move)
    who[DYING] = 0
