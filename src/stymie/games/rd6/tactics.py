"""How Rd6 fighters play when nobody is playing them."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.combat.checks import Check, total_of
from stymie.core.combat.reactions import Window, as_check
from stymie.core.fight import Fight
from stymie.core.grid import approach, distance, move_to, within
from stymie.core.moves import Move, Technique
from stymie.core.questions import Question
from stymie.core.state import Condition, Fighter
from stymie.core.tactics import Tactic, weakest_foe
from stymie.games.rd6.actions import FIX, RECOVER, RESIST
from stymie.games.rd6.attacks import (
    ATTACK,
    DAMAGE_ROLL,
    RESISTANCE_ROLL,
    damage_dice,
    fixed_resistance,
)
from stymie.games.rd6.defense import (
    DEFEND,
    DEFENDING,
    DODGE,
    GUARDS,
    defense,
    defense_against,
    guard_against,
)
from stymie.games.rd6.dice import EXPLODES
from stymie.games.rd6.harm import DAMAGE_PER_WOUND, WOUNDS_TO_FALL
from stymie.games.rd6.interaction import INTERACTIONS, ROW, Interaction, LowerRow
from stymie.games.rd6.rolls import LAST_ROW, SPEND, SPENDING, Testing, is_barred, pool
from stymie.games.rd6.sheet import REACH, Ability, Offense, Weapon, ability, settings, sheet
from stymie.games.rd6.state import (
    CHARACTER_POINTS,
    FATIGUED,
    LOSE_TURN,
    OWED,
    SETBACK,
    STUNNED,
    STYMIED,
    UNTRAINED,
    WOUNDS,
)
from stymie.games.rd6.turn import (
    ACTIONS,
    MOST_ACTIONS,
    MOST_STRIDES,
    MOVE,
    actions_left,
    cost_of_moving,
    may_declare,
)

# Worths are in Wounds dealt, or the like of them.
_STUN_WORTH: Final = 0.2
_TURN_WORTH: Final = 0.3  # of a foe's whole turn, for each die that it attacks with
_DIE: Final = 0.2  # about what one more die adds to a power's attack
_NEGLIGIBLE: Final = 0.01  # a chance
_QUARRY: Final = 0  # the memo's topic; one for each weapon follows
_WOUND_STATES: Final = WOUNDS_TO_FALL + 1
_NEAR_MISS: Final = 3  # a shortfall that one bought die makes up more often than not


def _mean_total(dice: i64) -> i64:
    return (7 * dice + 1) // 2


def _mean_successes(who: Fighter, used: Ability, dice: i64) -> i64:
    rules = settings(who)
    return (2 * dice + 1) // 3 if rules.legend else rules.successes(_mean_total(dice) + used.pips)


def _chance(who: Fighter, used: Ability, dice: i64, successes: i64) -> float:
    """Of at least this many Successes."""
    rules = settings(who)
    needed = successes * rules.step + rules.offset - used.test_pips
    return rules.tests.pools.of(dice, EXPLODES).chance_of(needed)


def _mean_resistance(fight: Fight, who: Fighter) -> i64:
    return fixed_resistance(fight, who) + _mean_total(sheet(who).armor_dice)


def _wounds_left(who: Fighter) -> i64:
    return max(WOUNDS_TO_FALL - who[WOUNDS], 1)


def _menace(who: Fighter) -> i64:
    """The dice of its first weapon."""
    skill = sheet(who).main_skill
    return max(skill.dice + skill.ranks - who[WOUNDS], 1)


def _attack_worth(
    fight: Fight, who: Fighter, place: i64, dice: i64, foe: Fighter, to_beat: i64
) -> float:
    memo = fight.memo
    if memo.knows(_QUARRY + 1 + place, who, foe, to_beat, dice * _WOUND_STATES + _wounds_left(foe)):
        return memo.value
    return memo.keep(_mean_harm(fight, who, sheet(who).weapons[place], dice, foe, to_beat))


def _mean_harm(
    fight: Fight, who: Fighter, weapon: Weapon, dice: i64, foe: Fighter, to_beat: i64
) -> float:
    points = max(_mean_successes(who, weapon.skill, dice) - to_beat, 1)
    damage = settings(who).sums.pools.of(damage_dice(fight, weapon, points), EXPLODES)
    resistance = _mean_resistance(fight, foe) - weapon.pips
    harm = _STUN_WORTH * damage.chance_of(resistance)
    for wound in range(1, _wounds_left(foe) + 1):
        harm += damage.chance_of(resistance + DAMAGE_PER_WOUND * wound)
    return harm * _chance(who, weapon.skill, dice, to_beat + 1)


def _share_of_turn(foe: Fighter, condition: Condition) -> float:
    """How much of the foe's next turn a condition would take away."""
    if foe[condition] or foe[LOSE_TURN]:
        return 0.0
    if condition is LOSE_TURN:
        return 1.0
    if condition is UNTRAINED:
        skill = sheet(foe).main_skill
        return min(1.5 * float(skill.ranks) / float(skill.dice + skill.ranks), 0.9)
    if condition is STYMIED:
        return 0.05
    return 0.35 if condition is SETBACK else 0.15


def _row_share(foe: Fighter, row: list[Condition]) -> float:
    share = 0.0
    for condition in row:
        share += _share_of_turn(foe, condition)
    return share


def _interaction_worth(who: Fighter, verb: Interaction, dice: i64, foe: Fighter) -> float:
    used, to_beat = verb.skill(who), defense(foe, verb.guard, False)
    share = higher = 0.0
    for row in range(LAST_ROW, 0, -1):
        reached = _chance(who, used, dice, to_beat + row)
        if reached - higher > _NEGLIGIBLE:
            share += (reached - higher) * _row_share(foe, verb.column[row - 1])
        higher = reached
    return share * _TURN_WORTH * float(_menace(foe))


def _usable_dice(fight: Fight, who: Fighter, used: Ability) -> i64:
    if is_barred(fight, who, used):
        return 0
    return pool(fight, who, used, None, True)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Plan:
    """The best use of the turn so far: a move, and the number of actions to declare for it."""

    def __init__(self) -> None:
        self.move: Move | None = None
        self.actions: i64 = 1
        self.worth = 0.0


class Plain(Tactic):
    """Only attacks, as many times as does most. It never defends, and spends no points."""

    def __init__(self, at_weakest: bool) -> None:
        self.at_weakest = at_weakest

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if actions_left(who) < 1 and not may_declare(who):
            return None
        plan = _Plan()
        self.weigh(fight, who, plan)
        if plan.actions > 1:
            declaration = Move(ACTIONS, who)
            declaration.number = plan.actions
            return declaration
        if actions_left(who) < 1:
            return None
        if who[SETBACK]:
            return Move(FIX, who)
        move = plan.move
        if move is None:
            # With nothing better to do, an idle turn clears a stun without a test.
            resist = Move(RESIST, who)
            return None if RESIST.objection(fight, resist) else resist
        if move.verb is ATTACK and _gap(fight, who, move.thing, move.target):
            step = move_to(
                MOVE, who, approach(fight, who, move.target, MOVE.spaces_left(fight, who))
            )
            return None if MOVE.objection(fight, step) else step
        return move

    def weigh(self, fight: Fight, who: Fighter, plan: _Plan) -> None:
        foe = weakest_foe(fight, who) if self.at_weakest else _quarry(fight, who)
        for place in range(len(sheet(who).weapons)):
            _weigh_attacks(fight, who, place, foe, plan)


def _weigh_attacks(fight: Fight, who: Fighter, place: i64, foe: Fighter, plan: _Plan) -> None:
    weapon = sheet(who).weapons[place]
    dice = _usable_dice(fight, who, weapon.skill)
    if dice < 1:
        return
    walk = cost_of_moving(who, _gap(fight, who, place, foe))
    to_beat = defense(foe, DODGE, weapon.close)
    if not may_declare(who):
        worth = _attack_worth(fight, who, place, dice, foe, to_beat) / float(1 + 2 * walk)
        if worth > plan.worth:
            plan.move, plan.worth = Move(ATTACK, who, foe, place), worth
        return
    taken = _actions_taken_up(who) + min(walk, MOST_STRIDES)
    best, most = taken, 0.0
    while walk <= MOST_STRIDES and best < min(dice, MOST_ACTIONS):
        worth = _attack_worth(fight, who, place, dice - best, foe, to_beat) * float(
            best + 1 - taken
        )
        if worth <= most:
            break
        best, most = best + 1, worth
    # With the foe too far to strike in this turn, all of it goes on closing in.
    if most > plan.worth or (walk and plan.move is None):
        plan.move, plan.actions, plan.worth = Move(ATTACK, who, foe, place), best, most


def _actions_taken_up(who: Fighter) -> i64:
    return who[OWED] + who[SETBACK]


def _gap(fight: Fight, who: Fighter, weapon: i64, foe: Fighter) -> i64:
    """The spaces to cross before this weapon reaches."""
    if not sheet(who).weapons[weapon].close or within(fight, who, foe, REACH):
        return 0
    return distance(who, foe) - REACH


def _quarry(fight: Fight, who: Fighter) -> Fighter:
    """The foe whose fall is worth most for the effort, which keeps a side on one target."""
    memo, best, most = fight.memo, who, 0.0
    for foe in who.foes:
        if not foe.out:
            trouble = 8 * defense(foe, DODGE, False)
            if fight.mapped:
                trouble += 4 * _gap(fight, who, 0, foe)
            if memo.knows(_QUARRY, foe, foe, foe[WOUNDS], trouble):
                worth = memo.value
            else:
                effort = _mean_resistance(fight, foe) + DAMAGE_PER_WOUND * _wounds_left(foe)
                gain = _menace(foe) + 2 * foe[WOUNDS]
                worth = memo.keep(float(gain) / float(max(effort + trouble, 1)))
            if worth > most:
                best, most = foe, worth
    return best


@final
class Smart(Plain):
    """Also hinders the most dangerous foe, dodges, shakes off stuns, and spends on near misses."""

    def __init__(self) -> None:
        super().__init__(at_weakest=False)

    def weigh(self, fight: Fight, who: Fighter, plan: _Plan) -> None:
        super().weigh(fight, who, plan)
        # Several actions left means that they were declared for attacks.
        if actions_left(who) <= 1:
            _weigh_interactions(fight, who, plan)
        if who[FATIGUED] and not who[STUNNED]:
            _plan_to_resist(fight, who, plan)
        elif who[STUNNED] and plan.worth < _STUN_WORTH and not who[FATIGUED]:
            recovery = Move(RECOVER, who)
            if not RECOVER.objection(fight, recovery):
                plan.move, plan.actions = recovery, 1

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Window) and question.prompt is SPENDING:
            roll = as_check(question.event)
            wanted = who[CHARACTER_POINTS] > 0 and _is_worth_a_point(fight, roll)
            return Move(SPEND, who) if wanted else None
        if isinstance(question, Window) and question.prompt is DEFENDING:
            wanted = _is_worth_defending(fight, who, as_check(question.event))
            return Move(DEFEND, who) if wanted else None
        if isinstance(question, LowerRow):
            return _better_row(who, question)
        return None

    def attack_worth(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        weapons = sheet(who).weapons
        if not isinstance(technique, Weapon) or any(it.spec is technique.spec for it in weapons):
            return float(technique.harms)
        usual = max([_rating(each) for each in weapons])
        return max(1.0 + _DIE * (_rating(technique) - usual), 0.0)

    def hit_chance(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        offense = cast(Offense, technique)
        used = ability(who, offense.used)
        spare = used.dice + used.ranks - 2 * (defense(target, GUARDS[offense.guard], False) + 1)
        return min(max(0.6 + _DIE * float(spare), 0.0), 1.0)


def _rating(weapon: Weapon) -> int:
    return weapon.skill.dice + weapon.skill.ranks + weapon.dice + weapon.strength_dice


def _weigh_interactions(fight: Fight, who: Fighter, plan: _Plan) -> None:
    foe = _most_dangerous(fight, who)
    if foe is who or plan.worth >= _TURN_WORTH * float(_menace(foe)):
        return
    taken: i64 = 0
    if may_declare(who):
        taken = _actions_taken_up(who)
    for verb in INTERACTIONS:
        used = verb.skill(who)
        # A pool without Ranks seldom gets past the first rows, which do little.
        worth_a_try = (used.ranks > 0 or plan.move is None) and not who.is_banned(verb)
        if worth_a_try and verb.reaches(fight, who, foe):
            dice = _usable_dice(fight, who, used) - taken
            worth = _interaction_worth(who, verb, dice, foe) if dice > 0 else 0.0
            if worth > plan.worth:
                plan.move, plan.actions, plan.worth = Move(verb, who, foe), taken + 1, worth


def _plan_to_resist(fight: Fight, who: Fighter, plan: _Plan) -> None:
    """Only if it is likelier than not to work, after the penalty for one more action."""
    used, declaring = sheet(who).resist, may_declare(who)
    dice = _usable_dice(fight, who, used) - (plan.actions if declaring else 0)
    if dice > 0 and _chance(who, used, dice, settings(who).fatigue_difficulty) >= 0.5:
        plan.move = Move(RESIST, who)
        plan.actions = min(plan.actions + 1, MOST_ACTIONS) if declaring else 1


def _most_dangerous(fight: Fight, who: Fighter) -> Fighter:
    """Of the foes not yet badly hindered; or `who` if there is none."""
    best = who
    most: i64 = 0
    for foe in who.foes:
        if not foe.out and not foe[LOSE_TURN] and not foe[UNTRAINED]:
            menace = _menace(foe)
            if menace > most:
                best, most = foe, menace
    return best


def _is_worth_defending(fight: Fight, who: Fighter, attack: Check) -> bool:
    guard = guard_against(attack.first_aim)
    if who[OWED] or who[guard.raised]:
        return False
    used = guard.skill(who)
    expected = _mean_successes(who, used, max(_usable_dice(fight, who, used), 0))
    if not settings(who).active_adds_passive:
        expected -= defense_against(attack.first_aim, who)
    return expected >= (1 if guard is DODGE else 3)


def _is_worth_a_point(fight: Fight, roll: Check) -> bool:
    aim, method = roll.aims[0], roll.method
    total = total_of(fight, roll, aim)
    if method is RESISTANCE_ROLL:
        margin = aim.difficulty - total
        would_fall = margin // DAMAGE_PER_WOUND >= _wounds_left(roll.doer)
        return margin >= DAMAGE_PER_WOUND and (would_fall or margin % DAMAGE_PER_WOUND < _NEAR_MISS)
    if method is DAMAGE_ROLL:
        margin = total - _mean_resistance(fight, aim.target)
        finishes = margin // DAMAGE_PER_WOUND + 1 == _wounds_left(aim.target)
        return finishes and DAMAGE_PER_WOUND - margin % DAMAGE_PER_WOUND <= _NEAR_MISS
    if not isinstance(method, Testing) or roll.purpose == "active defense":
        return False
    gain = 1 if settings(roll.doer).legend else _NEAR_MISS
    now = method.result_points(roll, aim, total)
    return not now and method.result_points(roll, aim, total + gain) > 0


def _better_row(who: Fighter, question: LowerRow) -> Move | None:
    choice: Move | None = None
    most = _row_share(question.target, question.column[question.earned - 1])
    for row in range(1, question.earned):
        share = _row_share(question.target, question.column[row - 1])
        if share > most:
            choice, most = Move(ROW, who), share
            choice.number = row
    return choice
