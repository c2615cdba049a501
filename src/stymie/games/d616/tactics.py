"""How d616 fighters play when nobody is playing them."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from stymie.core.combat.checks import Check, margin_of
from stymie.core.combat.reactions import Window, as_check
from stymie.core.fight import Fight
from stymie.core.grid import apart, approach, distance, move_to, within
from stymie.core.moves import Move, Technique, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import Tactic, foes_to_weigh
from stymie.games.d616.actions import RECOVER_HEALTH
from stymie.games.d616.attacks import (
    ATTACK,
    SHOOT,
    defense_against,
    distance_objection,
    target_number,
)
from stymie.games.d616.charges import FASTBALL, RAM, THROW, Thrown, run_objection
from stymie.games.d616.checks import (
    EDGE,
    HELP_TEAMMATE,
    MAKE_FANTASTIC,
    SECOND_CHANCES,
    SPEND_KARMA,
    TROUBLE,
    USING_EDGES,
)
from stymie.games.d616.costs import ability_objection
from stymie.games.d616.dice import (
    DICE,
    FIRST,
    LAST,
    MARVEL,
    dice_total,
    face_at,
    is_fantastic,
    marvel_die,
    outcome_of,
)
from stymie.games.d616.escapes import ESCAPE, Caught
from stymie.games.d616.harm import multiplier
from stymie.games.d616.interpose_and_skulk import INTERPOSE, SHIELDING, SKULK
from stymie.games.d616.movement import MOVE, STAND, spaces_left, speed, stuck_objection
from stymie.games.d616.sheet import AGILITY, Style, score, sheet
from stymie.games.d616.state import (
    ACTION,
    FOCUS,
    FREE_M,
    HEALTH,
    HELD,
    KARMA,
    MOVED,
    PARALYZED,
    PINNED,
    PRONE,
    REACTIONS,
    RUN_UP,
    STUNNED,
)

_HOPELESS: Final = 19  # a dice total that cannot be rolled
_TROUBLE_COSTS: Final = 2  # about, from the total
_USUAL_DIE: Final = 4.5  # the Marvel die of a hit, roughly
_LATER: Final = 0.2  # the worth of an attack that is a turn away
_MOST_THROWN: Final = 6  # allies weighed against every foe, or a crowd would cost its square
_WORTH_A_REACTION: Final = 0.6  # of the harm that an attack would have done


@final
class _Prospect:
    """The chances of making a given dice total."""

    def __init__(self, need: i64) -> None:
        self.plain = 0.0
        self.fantastic = 0.0
        self.plain_die = 0.0  # the Marvel die of plain successes, weighted by their chance
        spread = DICE.spread()
        for dice, chance in zip(spread.totals, spread.chances, strict=True):
            if outcome_of(dice, dice_total(dice) - need).success:
                if is_fantastic(dice):
                    self.fantastic += chance
                else:
                    self.plain += chance
                    self.plain_die += chance * float(marvel_die(dice))


_PROSPECTS: Final = vec[_Prospect]([_Prospect(need) for need in range(_HOPELESS + 1)])


def _prospect(need: i64) -> _Prospect:
    return _PROSPECTS[min(max(need, 0), _HOPELESS)]


def _share(fight: Fight, who: Fighter, style: Style, victim: Fighter, tn: i64) -> float:
    """Roughly what part of all that `victim` has left an attack can expect to take."""
    memo = fight.memo
    left = victim[HEALTH] if style.track is HEALTH else victim[FOCUS] + sheet(victim).focus
    if memo.knows(style.serial, who, victim, tn, left):
        return memo.value
    return memo.keep(_mean_damage(who, style, victim, tn, float(left)) / max(float(left), 1.0))


def _mean_damage(who: Fighter, style: Style, victim: Fighter, tn: i64, most: float) -> float:
    times, ability = multiplier(who, style, victim), score(who, style.ability)
    if times < 1:
        return 0.0
    odds = _prospect(tn - ability)
    plain = float(style.factor) * (float(times) * odds.plain_die + float(ability) * odds.plain)
    fantastic = float(style.fantastic_factor * (6 * times + ability))
    return max(min(plain, most * odds.plain) + min(fantastic, most) * odds.fantastic, 0.0)


def _legal(fight: Fight, move: Move) -> Move | None:
    return None if move.verb.objection(fight, move) else move


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Plan:
    """The best so far. A verb of MOVE is to close on the foe."""

    def __init__(self, who: Fighter) -> None:
        self.verb: Verb | None = None
        self.who = who
        self.foe = who
        self.ally = who
        self.worth = -1.0

    def consider(self, verb: Verb, foe: Fighter, worth: float) -> None:
        if worth > self.worth and not self.who.is_banned(verb):
            self.verb, self.foe, self.worth = verb, foe, worth


class Plain(Tactic):
    """Only attacks, in the way that does most. It takes nothing that is not free."""

    def __init__(self, at_weakest: bool) -> None:
        self.at_weakest = at_weakest

    def stake(self, foe: Fighter) -> float:
        return 1.0

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if who[ACTION] or who[STUNNED] or who.out:
            return None
        if who[PRONE] and (stand := _legal(fight, Move(STAND, who))) is not None:
            return stand
        plan = _Plan(who)
        mobile = fight.mapped and not stuck_objection(fight, who)
        walk = speed(fight, who) - who[MOVED] if mobile and not who[PRONE] else 0
        self._weigh_attacks(fight, who, plan, walk, mobile)
        self.weigh_more(fight, who, plan)
        if plan.verb is MOVE:
            near = distance(who, plan.foe) - sheet(who).reach <= walk
            space = approach(fight, who, plan.foe, walk if near else spaces_left(fight, who))
            if (step := _legal(fight, move_to(MOVE, who, space))) is not None:
                return step
            plan = _Plan(who)
            self._weigh_attacks(fight, who, plan, 0, mobile=False)
        if plan.verb is None:
            return _legal(fight, Move(ESCAPE, who))
        move = Move(plan.verb, who, plan.foe)
        move.ally = plan.ally
        return move

    def _weigh_attacks(
        self, fight: Fight, who: Fighter, plan: _Plan, walk: i64, mobile: bool
    ) -> None:
        strike, shot, reach = sheet(who).strike, sheet(who).shot, sheet(who).reach
        strikes = not ability_objection(who, strike.ability)
        shoots = shot.range > 0 and not ability_objection(who, shot.ability)
        for foe in foes_to_weigh(fight, who, self.at_weakest):
            if foe.out:
                continue
            stake, gap = self.stake(foe), apart(fight, who, foe)
            if strikes:
                worth = stake * _share(fight, who, strike, foe, defense_against(strike, foe))
                if worth > plan.worth and not distance_objection(fight, who, strike, foe):
                    plan.consider(ATTACK, foe, worth)
                elif mobile:
                    plan.consider(MOVE, foe, worth * (0.95 if gap <= reach + walk else _LATER))
            if shoots:
                tn = defense_against(shot, foe) + (0 if gap <= shot.range else _TROUBLE_COSTS)
                worth = stake * _share(fight, who, shot, foe, tn)
                if worth > plan.worth and not distance_objection(fight, who, shot, foe):
                    plan.consider(SHOOT, foe, worth)

    def weigh_more(self, fight: Fight, who: Fighter, plan: _Plan) -> None:
        pass

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if not (isinstance(question, Window) and question.prompt is USING_EDGES):
            return None
        check = as_check(question.event)
        if who[FREE_M] and not is_fantastic(check.dice):
            return Move(MAKE_FANTASTIC, who)
        move, margin = Move(EDGE, who), margin_of(fight, check)
        move.number = _die_to_reroll(check.dice, margin) + 1
        return None if outcome_of(check.dice, margin).success and is_fantastic(check.dice) else move


def _die_to_reroll(dice: i64, margin: i64) -> i64:
    """The Marvel die has two faces worth 6, so it is as good a bet as a die one lower."""
    lowest: i64 = FIRST if face_at(dice, FIRST) <= face_at(dice, LAST) else LAST
    if outcome_of(dice, margin).success:
        return MARVEL
    enough = marvel_die(dice) - margin <= 6
    gap = face_at(dice, MARVEL) - face_at(dice, lowest)
    return MARVEL if gap <= 0 or (gap == 1 and enough) else lowest


def _an_edge_could_save(fight: Fight, check: Check) -> bool:
    """With a chance of one in three, or better."""
    margin = margin_of(fight, check)
    if outcome_of(check.dice, margin).success:
        return False
    place = _die_to_reroll(check.dice, margin)
    return face_at(check.dice, place) - margin <= (6 if place == MARVEL else 5)


@final
class Smart(Plain):
    """Goes for the most dangerous foe that it can drop, and reacts and spends when that pays."""

    def __init__(self) -> None:
        super().__init__(at_weakest=False)

    def stake(self, foe: Fighter) -> float:
        return sheet(foe).menace

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if who.out:
            return _legal(fight, Move(RECOVER_HEALTH, who))
        if who[ACTION] and who[HELD] == PINNED:
            return _legal(fight, Move(ESCAPE, who))
        if who[PARALYZED] and (escape := _legal(fight, Move(ESCAPE, who))) is not None:
            return escape
        return super().turn(fight, who)

    def weigh_more(self, fight: Fight, who: Fighter, plan: _Plan) -> None:
        if who[REACTIONS] and not who[MOVED] and (fight.mapped or who[RUN_UP]):
            _weigh_rams(fight, who, plan)
        weighed: i64 = 0
        for ally in who.allies:
            if ally is not who and not ally.out and _is_worth_throwing(fight, who, ally):
                _weigh_throws(fight, who, ally, plan)
                weighed += 1
                if weighed == _MOST_THROWN:
                    break

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Window):
            if question.prompt is SECOND_CHANCES:
                return _second_chance(fight, who, as_check(question.event))
            if question.prompt is SHIELDING:
                attack = as_check(question.event)
                ours = attack.aims[0].target.side == who.side
                return _shield(fight, who, attack) if ours and who[REACTIONS] else None
        if isinstance(question, Thrown):
            return Move(FASTBALL, who)
        if isinstance(question, Caught):
            return Move(ESCAPE, who)
        return super().answer(fight, who, question)

    def attack_worth(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        usual = _rough_harm(who, sheet(who).strike, target)
        if sheet(who).shot.range:
            usual = max(usual, _rough_harm(who, sheet(who).shot, target))
        return _rough_harm(who, cast(Style, technique), target) / max(usual, 0.01)

    def hit_chance(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        return _hit_chance(who, cast(Style, technique), target)


def _hit_chance(who: Fighter, style: Style, target: Fighter) -> float:
    odds = _prospect(defense_against(style, target) - score(who, style.ability))
    return odds.plain + odds.fantastic


def _rough_harm(who: Fighter, style: Style, target: Fighter) -> float:
    """What share of all that `target` has left a power's attack can expect to take."""
    times = multiplier(who, style, target)
    regular = _USUAL_DIE * float(times) + float(score(who, style.ability)) if times > 0 else 0.0
    dealt = regular * float(style.factor) / (2.0 if style.halved else 1.0)
    left = target[HEALTH] if style.track is HEALTH else target[FOCUS] + sheet(target).focus
    return _hit_chance(who, style, target) * min(max(dealt, 0.0) / float(max(left, 1)), 1.0)


def _weigh_rams(fight: Fight, who: Fighter, plan: _Plan) -> None:
    ours, pace = sheet(who), speed(fight, who)
    for foe in who.foes:
        if foe.out or run_objection(distance(who, foe) if fight.mapped else who[RUN_UP], pace):
            continue
        tn = defense_against(ours.ram, foe)
        worth = sheet(foe).menace * _share(fight, who, ours.ram, foe, tn)
        if worth > plan.worth:
            worth -= ours.menace * _share(fight, who, ours.strike, who, tn) / 2
            if worth > plan.worth and _legal(fight, Move(RAM, who, foe)) is not None:
                plan.consider(RAM, foe, worth)


def _is_worth_throwing(fight: Fight, who: Fighter, ally: Fighter) -> bool:
    # Double damage cannot make up for a much lower rank.
    if not ally[REACTIONS] or sheet(ally).rank < sheet(who).rank - 1:
        return False
    near = within(fight, who, ally, sheet(who).reach)
    return near and not ability_objection(ally, sheet(ally).fastball.ability)


def _weigh_throws(fight: Fight, who: Fighter, ally: Fighter, plan: _Plan) -> None:
    fastball = sheet(ally).fastball
    for foe in who.foes:
        if not foe.out and within(fight, who, foe, sheet(who).throw_range):
            aim = _prospect(defense_against(sheet(who).throw, foe) - score(who, AGILITY))
            share = _share(fight, ally, fastball, foe, defense_against(fastball, foe))
            worth = 0.9 * (aim.plain + aim.fantastic) * sheet(foe).menace * share
            if worth > plan.worth:
                move = Move(THROW, who, foe)
                move.ally = ally
                if _legal(fight, move) is not None:
                    plan.consider(THROW, foe, worth)
                    plan.ally = ally


def _loss(fight: Fight, attack: Check, victim: Fighter, tn: i64) -> float:
    style = cast(Style, attack.first_aim.technique)
    lowest = min(tn, defense_against(style, victim))
    return sheet(victim).menace * _share(fight, attack.doer, style, victim, lowest)


def _shield(fight: Fight, who: Fighter, attack: Check) -> Move | None:
    """Move the attack to whomever it costs the side least, which is best of all a foe."""
    aim = attack.aims[0]
    if cast(Style, aim.technique).grabs or not within(fight, who, aim.target, sheet(who).reach):
        return None
    tn = target_number(aim)
    least = _WORTH_A_REACTION * _loss(fight, attack, aim.target, tn)
    if aim.target is not who:
        return Move(INTERPOSE, who) if _loss(fight, attack, who, tn) < least else None
    best: Move | None = None
    for other in fight.everyone:
        near = other is not who and not other.out and within(fight, who, other, sheet(who).reach)
        if near and other is not attack.doer:
            loss = _loss(fight, attack, other, tn) * (1.0 if other.side == who.side else -1.0)
            if loss < least:
                move = Move(SKULK, who)
                move.ally = other
                if not SKULK.objection_at(fight, attack, move):
                    best, least = move, loss
    return best


def _second_chance(fight: Fight, who: Fighter, check: Check) -> Move | None:
    roller = check.doer
    if who.side != roller.side:
        if not who[KARMA] or check.aim_at(who) is None:
            return None
        return (
            Move(TROUBLE, who) if is_fantastic(check.dice) or margin_of(fight, check) < 2 else None
        )
    can_pay = who[KARMA] > 0 if who is roller else len(sheet(who).teams) > 0 and who[REACTIONS] > 0
    if not can_pay or not _an_edge_could_save(fight, check):
        return None
    # An attack that a foe has turned on an ally is better missed.
    if check.is_aimed and check.aims[0].target.side == who.side:
        return None
    return Move(SPEND_KARMA if who is roller else HELP_TEAMMATE, who)
