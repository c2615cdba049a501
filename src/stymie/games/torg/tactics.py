"""How Torg fighters play when nobody is playing them."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from stymie.core.combat.checks import Check, succeeds, total_of
from stymie.core.combat.reactions import Window, as_check
from stymie.core.fight import Fight
from stymie.core.formulas import LARGEST
from stymie.core.grid import within
from stymie.core.moves import Move, Technique, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import Tactic, foes_to_weigh
from stymie.games.torg.actions import MOVE, close_on
from stymie.games.torg.attacks import (
    ATTACK,
    INTERACTIONS,
    Interaction,
    LastAction,
    are_adjacent,
    defense_against,
    toughness,
)
from stymie.games.torg.defense import DEFENSE_ROLL, guard_of
from stymie.games.torg.dice import SKILLED_DIE, bonus_for, damage_row, shock_in, wounds_in
from stymie.games.torg.harm import SOAK, Soaking
from stymie.games.torg.interaction import (
    CALL_LOSE_TURN,
    CALL_TAKE_OUT,
    INFLICT_STYMIED,
    INFLICT_VULNERABLE,
    Inflicting,
    PlayersCall,
)
from stymie.games.torg.interrupts import REFLEXES
from stymie.games.torg.sheet import REACH, Weapon, ability, sheet
from stymie.games.torg.skill_tests import ADDING, POSSIBILITY, REROLL, REROLLING
from stymie.games.torg.state import (
    LESSER,
    POSSIBILITIES,
    SHOCK,
    SPENT,
    STYMIED,
    VULNERABLE,
    WOUNDS,
)

_STYMIED_STEP: Final = STYMIED.own[0].amount.constant
_VULNERABLE_STEP: Final = VULNERABLE.against[0].amount.constant
_WIDEST: Final = 30
_MEAN_BONUS_DIE: Final = 4
# Worths are shares of taking the foe out.
_STEP_WORTH: Final = 0.03  # of one step, for each test that it touches
_LOST_TURN_WORTH: Final = 0.15
_POINT: Final = 0.12  # about what 1 more skill or damage adds to a power's attack


def _chances_to_gain() -> vec[float]:
    spread = SKILLED_DIE.spread()
    chances = vec[float]([0.0] * (2 * _WIDEST + 1))
    for total, chance in zip(spread.totals[1:], spread.chances[1:], strict=True):
        for place in range(min(bonus_for(total), _WIDEST) + _WIDEST + 1):
            chances[place] += chance
    return chances


_CHANCES: Final = _chances_to_gain()


def _chance(need: i64) -> float:
    """Of a bonus of `need` or more."""
    return _CHANCES[min(max(need, -_WIDEST), _WIDEST) + _WIDEST]


def _edge(who: Fighter, foe: Fighter) -> i64:
    """All that passing conditions add to a test against `foe`."""
    return (
        _VULNERABLE_STEP * foe[VULNERABLE]
        + _STYMIED_STEP * who[STYMIED]
        - who[WOUNDS]
        - guard_of(foe)
    )


def _need(who: Fighter, skill: i64, foe: Fighter, resisted_by: i64, edge: i64) -> i64:
    return ability(foe, resisted_by).defense - ability(who, skill).value - edge


def _harm(foe: Fighter, margin: i64) -> float:
    theirs = sheet(foe)
    shock = 0 if theirs.ignores_shock else shock_in(damage_row(margin))
    by_shock = float(shock) / float(theirs.shock_limit - foe[SHOCK] + 1)
    by_wounds = float(wounds_in(damage_row(margin))) / float(theirs.wound_limit - foe[WOUNDS] + 1)
    return min(max(by_shock, by_wounds), 1.0)


def _attack_worth(fight: Fight, who: Fighter, weapon: Weapon, foe: Fighter, edge: i64) -> float:
    resisted_by = defense_against(weapon, foe, are_adjacent(fight, who, foe))
    need = _need(who, weapon.skill, foe, resisted_by, edge)
    margin = weapon.damage - toughness(fight, foe, weapon)
    hit, good, outstanding = _chance(need), _chance(need + 5), _chance(need + 10)
    return (
        (hit - good) * _harm(foe, margin)
        + (good - outstanding) * _harm(foe, margin + _MEAN_BONUS_DIE)
        + outstanding * _harm(foe, margin + 2 * _MEAN_BONUS_DIE)
    )


def _talk_worth(who: Fighter, verb: Interaction, foe: Fighter, edge: i64, fresh: bool) -> float:
    """`fresh` is whether more steps of a condition would tell."""
    if ability(who, verb.weapon.skill).objection or ability(foe, verb.weapon.skill).immune:
        return -1.0
    call = 1.0 if foe[LESSER] else _LOST_TURN_WORTH
    step = _STEP_WORTH * (1.0 if foe[LESSER] else 2.0) if fresh else 0.0
    need = _need(who, verb.weapon.skill, foe, verb.weapon.skill, edge)
    return (_chance(need) + _chance(need + 5)) * step + _chance(need + 10) * call


def _is_good_enough(fight: Fight, test: Check) -> bool:
    if test.method is DEFENSE_ROLL:
        return total_of(fight, test, test.first_aim) > 1
    return test.dice > 10 if test.method is REFLEXES else succeeds(fight, test)


def _rating(who: Fighter, weapon: Weapon) -> int:
    return ability(who, weapon.skill).value + weapon.damage + weapon.piercing


def _allies_to_come(who: Fighter) -> i64:
    count: i64 = 0
    for ally in who.allies:
        if ally is not who and not ally.out and not ally.acted:
            count += 1
    return count


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Best:
    def __init__(self, who: Fighter) -> None:
        self.verb: Verb = ATTACK
        self.foe = who
        self.weapon: i64 = 0
        self.worth = -1.0

    def take(self, verb: Verb, foe: Fighter, weapon: i64, worth: float) -> None:
        self.verb, self.foe, self.weapon, self.worth = verb, foe, weapon, worth


class Plain(Tactic):
    """Only attacks, with the weapon that does most. It takes nothing that is not free."""

    def __init__(self, at_weakest: bool) -> None:
        self.at_weakest = at_weakest

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        if who[SPENT]:
            return None
        move = self.strike(fight, who)
        if move is not None and move.verb is ATTACK:
            close = sheet(who).weapons[move.thing].close
            if close and not within(fight, who, move.target, REACH):
                step = close_on(fight, who, move.target)
                return None if MOVE.objection(fight, step) else step
        return move

    def strike(self, fight: Fight, who: Fighter) -> Move | None:
        best = _Best(who)
        for foe in foes_to_weigh(fight, who, self.at_weakest):
            if not foe.out:
                self.weigh(fight, who, foe, _edge(who, foe), best)
        return None if best.foe is who else Move(best.verb, who, best.foe, best.weapon)

    def weigh(self, fight: Fight, who: Fighter, foe: Fighter, edge: i64, best: _Best) -> None:
        memo, weapons = fight.memo, sheet(who).weapons
        hurt = foe[WOUNDS] * (LARGEST + 1) + foe[SHOCK]
        state = 2 * hurt + i64(are_adjacent(fight, who, foe))
        for place in range(len(weapons)):
            if memo.knows(place + 1, who, foe, edge, state):
                worth = memo.value
            else:
                worth = memo.keep(_attack_worth(fight, who, weapons[place], foe, edge))
            if worth > best.worth:
                weapon = weapons[place]
                if weapon.close and not within(fight, who, foe, REACH):
                    worth *= 0.8 if within(fight, who, foe, sheet(who).move) else 0.4
                if worth > best.worth and not ability(who, weapon.skill).objection:
                    best.take(ATTACK, foe, place, worth)

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Window) and question.prompt is REROLLING:
            return None if _is_good_enough(fight, as_check(question.event)) else Move(REROLL, who)
        if isinstance(question, Inflicting):
            foe = question.target
            opening = foe[VULNERABLE] < 2 and (foe[STYMIED] == 2 or _allies_to_come(who) > 1)
            return Move(INFLICT_VULNERABLE if opening else INFLICT_STYMIED, who)
        if isinstance(question, PlayersCall):
            return Move(CALL_TAKE_OUT if question.target[LESSER] else CALL_LOSE_TURN, who)
        return None


@final
class Smart(Plain):
    """Also weighs interaction attacks, lets talkers go first, soaks, and spends Possibilities."""

    def __init__(self) -> None:
        super().__init__(at_weakest=False)

    def weigh(self, fight: Fight, who: Fighter, foe: Fighter, edge: i64, best: _Best) -> None:
        super().weigh(fight, who, foe, edge, best)
        memo, lesser = fight.memo, foe[LESSER] > 0
        fresh = foe[STYMIED] + foe[VULNERABLE] < 3
        if memo.knows(0, who, foe, edge, 2 * int(lesser) + int(fresh)):
            most = memo.value
        else:
            most = -1.0
            for verb in INTERACTIONS:
                most = max(most, _talk_worth(who, verb, foe, edge, fresh))
            memo.keep(most)
        if most > best.worth:
            for verb in INTERACTIONS:
                worth = _talk_worth(who, verb, foe, edge, fresh)
                if worth > best.worth and not who.is_banned(verb):
                    best.take(verb, foe, 0, worth)

    def attack_worth(self, who: Fighter, technique: Technique, target: Fighter) -> float:
        weapons = sheet(who).weapons
        if not technique.harms or any(each.name == technique.name for each in weapons):
            return float(technique.harms)
        usual = max([_rating(who, weapon) for weapon in weapons])
        return max(1.0 + _POINT * (_rating(who, cast(Weapon, technique)) - usual), 0.0)

    def eagerness(self, fight: Fight, who: Fighter) -> i64:
        return sheet(who).talk - ability(who, sheet(who).weapons[0].skill).value

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Window) and question.prompt is ADDING:
            test = as_check(question.event)
            # The last Possibility is kept for a soak.
            if who[POSSIBILITIES] < 2 and not (who[POSSIBILITIES] and test.purpose == "soak"):
                return None
            return None if _is_good_enough(fight, test) else Move(POSSIBILITY, who)
        if isinstance(question, Soaking):
            knocks_out = who[SHOCK] + question.shock > sheet(who).shock_limit
            return Move(SOAK, who) if question.wounds or knocks_out else None
        if isinstance(question, LastAction):
            return self.strike(fight, who)
        return super().answer(fight, who, question)
