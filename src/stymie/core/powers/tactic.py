"""How `smart` uses powers, in any game: by rough worths, in units of a fighter's usual attack."""

import math
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from stymie.core.moves import Move
from stymie.core.powers.effects import Choosing, Effect, Use
from stymie.core.powers.power import Power, Window
from stymie.core.state import Fighter
from stymie.core.tactics import Tactic

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.questions import Question

_USUAL_ATTACK: Final = 1.0
_RARE: Final = 0.25  # the share of hits on which an effect with `only` is taken to fall
_ALWAYS: Final = 1000.0
_SAME_TARGET: Final = 1.25  # leans toward the foe whom the game's tactic has picked


@final
class WithPowers(Tactic):
    """Uses a power where that seems better than a usual attack, and otherwise plays as `plain`."""

    def __init__(self, plain: Tactic) -> None:
        self.plain = plain

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        usual = self.plain.turn(fight, who)
        if who.out:
            return usual
        best, most = usual, 0.0
        for power in who.powers:
            assert isinstance(power, Power)
            if (
                power.trigger is not None
                or power.smart == "never"
                or power.cost_objection(fight, who)
            ):
                continue
            forgone = 0.0 if usual is None or power.uses_nothing else _USUAL_ATTACK
            for move in power.candidates(fight, who):
                if not power.is_futile(fight, move) and not power.objection(fight, move):
                    gain = _action_worth(fight, power, move) - forgone
                    gain += _ALWAYS * (power.smart == "always")
                    gain *= _SAME_TARGET if usual and usual.target is move.target else 1.0
                    if gain > most:
                        best, most = move, gain
        return best

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Window):
            return _reaction(fight, who, question)
        if isinstance(question, Choosing):
            return _mildest(who, question)
        return self.plain.answer(fight, who, question)

    def eagerness(self, fight: Fight, who: Fighter) -> i64:
        return self.plain.eagerness(fight, who)


def _worth(fight: Fight, use: Use, effects: list[Effect]) -> float:
    total = 0.0
    for effect in effects:
        who = use.named(effect.role)
        if who is not None:
            total += effect.worth(fight, use, who) * (_RARE if effect.only else 1.0)
    return total


def _action_worth(fight: Fight, power: Power, move: Move) -> float:
    user, attack, targets = move.who, power.attack, power.targets(fight, move)
    harm = rest = 0.0
    for target in targets:
        use = power.use_on(user, target)
        rest += _worth(fight, use, power.effects_for(use, first=target is targets[0]))
        if attack is not None:
            harm += attack.punch(user, target)
            rest += attack.chance(user, target) * _worth(fight, use, power.riders)
    # A side can use only so many openings at once.
    return harm + rest / math.sqrt(len(targets))


def _reaction(fight: Fight, who: Fighter, window: Window) -> Move | None:
    best: Move | None = None
    most = 0.0
    for power in who.powers:
        assert isinstance(power, Power)
        if power.smart == "never" or power not in window.verbs:
            continue
        move = Move(power, who)
        if not window.refusal(fight, move):
            worth = _worth(fight, power.use_at(fight, window.moment, who), power.effects)
            worth += _USUAL_ATTACK * (power.attack is not None) + _ALWAYS * (
                power.smart == "always"
            )
            if worth > most:
                best, most = move, worth
    return best


def _mildest(who: Fighter, question: Choosing) -> Move:
    """The condition of which the bearer has least, and the first listed on a tie."""
    levels, bearer = question.levels, question.bearer
    thing = min(levels, key=lambda each: int(bearer[levels[each].condition]))
    return Move(question.verbs[0], who, who, thing)
