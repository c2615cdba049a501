"""How Torg fighters play when nobody is playing them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from stymie.core.fight import Fight
from stymie.core.grid import within
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import LARGEST, Fighter
from stymie.core.tactics import Tactic, foes_to_weigh
from stymie.games.torg.actions import MOVE, close_on
from stymie.games.torg.attacks import (
    ATTACK,
    INTERACTIONS,
    REACH,
    Interaction,
    LastAction,
    are_adjacent,
    defense_against,
    toughness,
)
from stymie.games.torg.defense import guard_of
from stymie.games.torg.dice import SKILLED_DIE, bonus_for, shock_for, wounds_for
from stymie.games.torg.harm import SOAK, Harm
from stymie.games.torg.interaction import (
    CALL_LOSE_TURN,
    CALL_TAKE_OUT,
    INFLICT_STYMIED,
    INFLICT_VULNERABLE,
    Effect,
    PlayersCall,
)
from stymie.games.torg.rolls import POSSIBILITY, REROLL, Reroll, Roll
from stymie.games.torg.sheet import Weapon, ability, sheet
from stymie.games.torg.state import (
    LESSER,
    POSSIBILITIES,
    SHOCK,
    SPENT,
    STYMIED,
    VULNERABLE,
    WOUNDS,
)

_WIDEST: Final = 30
_MEAN_BONUS_DIE: Final = 4
# Worths are shares of taking the foe out.
_STEP_WORTH: Final = 0.03  # of one step, for each test that it touches
_LOST_TURN_WORTH: Final = 0.15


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
    return 2 * foe[VULNERABLE] - 2 * who[STYMIED] - who[WOUNDS] - guard_of(foe)


def _need(who: Fighter, skill: i64, foe: Fighter, resisted_by: i64, edge: i64) -> i64:
    return ability(foe, resisted_by).defense - ability(who, skill).value - edge


def _harm(foe: Fighter, margin: i64) -> float:
    theirs = sheet(foe)
    shock = 0 if theirs.ignores_shock else shock_for(margin)
    by_shock = float(shock) / float(theirs.shock_limit - foe[SHOCK] + 1)
    by_wounds = float(wounds_for(margin)) / float(theirs.wound_limit - foe[WOUNDS] + 1)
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
    if ability(who, verb.used).objection or ability(foe, verb.used).immune:
        return -1.0
    call = 1.0 if foe[LESSER] else _LOST_TURN_WORTH
    step = _STEP_WORTH * (1.0 if foe[LESSER] else 2.0) if fresh else 0.0
    need = _need(who, verb.used, foe, verb.used, edge)
    return (_chance(need) + _chance(need + 5)) * step + _chance(need + 10) * call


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
        if isinstance(question, Reroll):
            question.roll.judge(fight, final=False)
            return None if question.roll.succeeds else Move(REROLL, who)
        if isinstance(question, Effect):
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
                if worth > best.worth and not who.shuns(verb):
                    best.take(verb, foe, 0, worth)

    def eagerness(self, fight: Fight, who: Fighter) -> i64:
        return sheet(who).talk - ability(who, sheet(who).weapons[0].skill).value

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Roll):
            # The last Possibility is kept for a soak.
            if who[POSSIBILITIES] < 2 and not (who[POSSIBILITIES] and question.purpose == "soak"):
                return None
            question.judge(fight, final=False)
            return None if question.succeeds else Move(POSSIBILITY, who)
        if isinstance(question, Harm):
            knocks_out = who[SHOCK] + question.shock > sheet(who).shock_limit
            return Move(SOAK, who) if question.wounds or knocks_out else None
        if isinstance(question, LastAction):
            return self.strike(fight, who)
        return super().answer(fight, who, question)
