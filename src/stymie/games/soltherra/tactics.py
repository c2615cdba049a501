"""How Soltherra fighters play when nobody is playing them. A worth is a share of felling a foe."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from stymie.core.fight import Fight
from stymie.core.grid import approach, distance, move_to
from stymie.core.moves import Move
from stymie.core.state import Fighter
from stymie.core.tactics import Tactic, foes_to_weigh
from stymie.games.soltherra.actions import ATTACK, CAST, CONTINUE, DISTRACT, MOVE, Action
from stymie.games.soltherra.attacks import armor_against_spells, spell_bonus, spell_objection
from stymie.games.soltherra.distraction import bonus_against
from stymie.games.soltherra.estimates import alone, opposed
from stymie.games.soltherra.progress import obstacle, reach_objection, time_objection
from stymie.games.soltherra.sheet import Spell, Weapon, settings, sheet
from stymie.games.soltherra.state import (
    AIMED_AT,
    ATTACKING,
    CASTING,
    DISTRACTING,
    DOING,
    HEALTH,
    OWED,
    PAID,
    USING,
)

_CASTER_WEIGHT: Final = 2.0  # a blow also breaks the spell
_LEAST_WEIGHT: Final = 0.1  # of a foe who is harmless, or as good as down


def _attack_worth(fight: Fight, who: Fighter, weapon: i64, foe: Fighter, bonus: i64) -> float:
    memo = fight.memo
    if memo.knows(weapon, who, foe, foe[HEALTH], bonus):
        return memo.value
    return memo.keep(_share_of_health(sheet(who).weapons[weapon], foe, bonus))


def _share_of_health(weapon: Weapon, foe: Fighter, bonus: i64) -> float:
    theirs, health = sheet(foe), foe[HEALTH]
    margin = opposed(weapon.pairing.dice, theirs.defense.dice)
    need = theirs.settings.margin_to_hit - bonus
    added = bonus + weapon.damage - theirs.armor
    least = min(theirs.settings.least_damage, health)
    damage = margin.mean_over(least - added, need) - margin.mean_over(health - added, need)
    return (damage + float(least) * margin.chance(need)) / float(health)


def _spell_worth(spell: Spell, foe: Fighter, bonus: i64) -> float:
    damage = max(spell.damage - armor_against_spells(foe), settings(foe).least_damage)
    chance = alone(spell.pairing.dice).chance(spell.level - bonus)
    return chance * float(min(damage, foe[HEALTH])) / float(foe[HEALTH])


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Plan:
    """The best action found so far, and its worth for each AP."""

    def __init__(self, who: Fighter) -> None:
        self.action: Action | None = None
        self.who = who
        self.target = who
        self.thing: i64 = 0
        self.worth = 0.0

    def consider(self, action: Action, target: Fighter, thing: i64, worth: float) -> None:
        if worth > self.worth and not self.who.is_banned(action):
            self.action, self.target, self.thing, self.worth = action, target, thing, worth


class Plain(Tactic):
    """Finishes what it has begun, and begins the attack or spell that does most for its AP."""

    def __init__(self, at_weakest: bool) -> None:
        self.at_weakest = at_weakest

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if who[PAID]:
            return None
        if who[DOING] and not obstacle(fight, who):
            return Move(CONTINUE, who)
        if not _has_time_for_anything(fight, who):
            return None
        plan = self.plan(fight, who)
        action = plan.action
        if action is None:
            return None
        if action is ATTACK and reach_objection(fight, who, plan.thing, plan.target):
            return _close_on(fight, who, plan.target, sheet(who).weapons[plan.thing])
        return Move(action, who, plan.target, plan.thing)

    def plan(self, fight: Fight, who: Fighter) -> _Plan:
        plan = _Plan(who)
        for foe in foes_to_weigh(fight, who, self.at_weakest):
            if not foe.out:
                _weigh_harm(fight, who, foe, 1.0, plan)
        return plan


def _weigh_harm(fight: Fight, who: Fighter, foe: Fighter, weight: float, plan: _Plan) -> None:
    ours, bonus = sheet(who), bonus_against(fight, who, foe)
    for place in range(len(ours.weapons)):
        weapon = ours.weapons[place]
        ap = weapon.ap
        if fight.mapped and reach_objection(fight, who, place, foe):
            if not ours.speed:
                continue
            ap += (distance(who, foe) - weapon.range + ours.speed - 1) // ours.speed
        elif time_objection(fight, who, ATTACKING, ap):
            continue
        worth = _attack_worth(fight, who, place, foe, bonus)
        plan.consider(ATTACK, foe, place, weight * worth / float(ap))
    for place in range(len(ours.spells)):
        if not spell_objection(who, place):
            spell = ours.spells[place]
            worth = _spell_worth(spell, foe, spell_bonus(fight, who, foe))
            plan.consider(CAST, foe, place, weight * worth / float(spell.level))


def _close_on(fight: Fight, who: Fighter, foe: Fighter, weapon: Weapon) -> Move | None:
    spaces = min(sheet(who).speed, distance(who, foe) - weapon.range + 1)
    step = move_to(MOVE, who, approach(fight, who, foe, spaces))
    return None if MOVE.objection(fight, step) else step


@final
class Smart(Plain):
    """Also picks on the dangerous, wastes no blow on the doomed, and distracts when it pays."""

    def __init__(self) -> None:
        super().__init__(at_weakest=False)

    def plan(self, fight: Fight, who: Fighter) -> _Plan:
        plan, ours = _Plan(who), sheet(who)
        focus, keenest, cost = who, 0.0, ours.settings.distraction_cost
        distracts = len(ours.distractions) > 0 and not time_objection(fight, who, DISTRACTING, cost)
        left = _left_by_allies(fight, who)
        for foe in who.foes:
            if not foe.out:
                weight = _danger(foe) * max(left[foe.index], _LEAST_WEIGHT)
                _weigh_harm(fight, who, foe, weight, plan)
                if distracts and weight > keenest * float(foe[HEALTH]):
                    focus, keenest = foe, weight / float(foe[HEALTH])
        if distracts:
            pairing = ours.best_distraction
            worth = _distraction_worth(fight, who, pairing, focus)
            plan.consider(DISTRACT, who, pairing, worth / float(cost))
        return plan


def _has_time_for_anything(fight: Fight, who: Fighter) -> bool:
    ours = sheet(who)
    if fight.mapped or len(ours.spells):
        return True
    return not time_objection(fight, who, ATTACKING, ours.least_ap)


def _danger(foe: Fighter) -> float:
    """Roughly the damage that it deals for each AP."""
    danger = max(sheet(foe).punch, _LEAST_WEIGHT)
    if foe[DOING] == CASTING:
        spell = sheet(foe).spells[foe[USING]]
        danger = max(danger, _CASTER_WEIGHT * float(spell.damage) / float(spell.level))
    return danger


def _left_by_allies(fight: Fight, who: Fighter) -> vec[float]:
    """For each fighter, the share of it that will outlast the attacks already declared."""
    left = vec[float]([1.0] * len(fight.everyone))
    for ally in who.allies:
        if ally[DOING] == ATTACKING and ally is not who:
            foe = fight.linked(ally[AIMED_AT])
            if foe is not None and not foe.out:
                left[foe.index] -= _attack_worth(fight, ally, ally[USING], foe, 0)
    return left


def _chance_to_reach(who: Fighter, pairing: i64, foe: Fighter) -> float:
    if sheet(foe).undistractable:
        return 0.0
    return alone(sheet(who).pairing(pairing).dice).chance(sheet(foe).composure + 1)


def _distraction_worth(fight: Fight, who: Fighter, pairing: i64, focus: Fighter) -> float:
    """What the bonus adds to allies' attacks, each at its declared target or else at `focus`."""
    worth, unreached = 0.0, 1.0
    for ally in who.allies:
        if ally is who or ally.out:
            continue
        if ally[DOING] == DISTRACTING:
            unreached *= 1.0 - _chance_to_reach(ally, ally[USING], focus)
        aimed_at = fight.linked(ally[AIMED_AT])
        foe = focus if aimed_at is None or aimed_at.out else aimed_at
        chance = _chance_to_reach(who, pairing, foe)
        if chance and len(sheet(ally).weapons) and not bonus_against(fight, ally, foe):
            weapon = ally[USING] if ally[DOING] == ATTACKING else 0
            attacks = _attacks_in_window(fight, ally, sheet(ally).weapons[weapon])
            if attacks:
                helped = _attack_worth(fight, ally, weapon, foe, settings(who).distraction_bonus)
                gain = (helped - _attack_worth(fight, ally, weapon, foe, 0)) * _danger(foe)
                worth += chance * gain * float(attacks)
    return worth * unreached


def _attacks_in_window(fight: Fight, ally: Fighter, weapon: Weapon) -> i64:
    """Those that will land after a Distraction declared now, and in the same round as it."""
    steps = settings(ally).steps
    resolves = fight.step + settings(ally).distraction_cost - 1
    closes = (resolves + steps - 1) // steps * steps
    # One who has acted in this step pays from the next, and is ahead of the distractor in each.
    opens = resolves + int(ally.acted)
    lands = fight.step + int(ally.acted) - 1 + ally[OWED]
    count: i64 = int(ally[DOING] == ATTACKING and opens <= lands <= closes)
    while lands + weapon.ap <= closes:
        lands += weapon.ap
        count += int(lands >= opens)
    return count
