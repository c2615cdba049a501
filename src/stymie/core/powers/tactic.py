"""How `smart` uses powers, in any game: by rough worths, in units of a fighter's usual attack."""

import math
from typing import Final, final

from stymie.core.combat.reactions import Window
from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.powers.effects import Choosing
from stymie.core.powers.extension import PowerPrompt, Powers
from stymie.core.powers.power import Power
from stymie.core.powers.use import FAILURE, PAYMENT, SUCCESS, CheckResult, Use
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import Overlay, Tactic

_USUAL_ATTACK: Final = 1.0
_RARE: Final = 0.25  # the share of hits on which an effect with `only` or `if` is taken to fall
_CHECK_CHANCE: Final = 0.6
_ALWAYS: Final = 1000.0
_SAME_TARGET: Final = 1.25  # leans toward the foe whom the game's tactic has picked


@final
class WithPowers(Overlay):
    """Uses a power where that seems better than a usual attack, and otherwise plays as usual."""

    def __init__(self, usual: Tactic, powers: Powers) -> None:
        super().__init__(usual)
        self.powers = powers
        self.actions = [it for it in powers.all if it.on_a_turn and it.smart != "never"]

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        usual = self.usual.turn(fight, who)
        best, most = usual, 0.0
        for power in self.actions:
            if who.out or power.user_objection(fight, who, as_reaction=False):
                continue
            wasted = usual is None or (
                fight.is_restricted(who) and fight.turn.refusal(fight, usual)
            )
            forgone = 0.0 if wasted or power.uses_nothing else _USUAL_ATTACK
            for move in power.candidates(fight, who):
                if not power.is_futile(fight, move) and not _objection(fight, power, move):
                    gain = self._action_worth(fight, power, move) - forgone
                    gain += _ALWAYS * (power.smart == "always")
                    gain *= _SAME_TARGET if usual and usual.target is move.target else 1.0
                    if gain > most:
                        best, most = move, gain
        return best

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        if isinstance(question, Window) and isinstance(question.prompt, PowerPrompt):
            return _reaction(fight, who, question)
        if isinstance(question, Choosing):
            return _mildest(who, question)
        return self.usual.answer(fight, who, question)

    def _action_worth(self, fight: Fight, power: Power, move: Move) -> float:
        user, attack, targets = move.who, power.attack, power.targets(fight, move)
        harm = rest = 0.0
        for target in targets:
            use, chance = power.use_on(fight, move, target), _CHECK_CHANCE
            rest += _worth(fight, use, PAYMENT, None if target is targets[0] else power.aimed_role)
            if attack is not None:
                technique = attack.technique(fight, use.situation, target)
                sign = -1.0 if target.side == user.side else 1.0
                harm += sign * self.usual.attack_worth(user, technique, target)
                chance = self.usual.hit_chance(user, technique, target)
            rest += _worth_of_roll(fight, use, chance)
        # A side can use only so many openings at once.
        return harm + rest / math.sqrt(len(targets))


def _objection(fight: Fight, power: Power, move: Move) -> str:
    if fight.is_restricted(move.who):
        return fight.turn.refusal(fight, move)
    return power.objection(fight, move)


def _worth(fight: Fight, use: Use, after: int, role: str | None = None) -> float:
    total = 0.0
    for effect in use.effects:
        who = use.situation.named(effect.role)
        due = effect.after & after != 0 if after else effect.after == PAYMENT
        if due and who is not None and role in (None, effect.role):
            share = 1.0 if effect.is_due(use) else _RARE if after else 0.0
            total += effect.worth(fight, use, who) * share
    return total


def _worth_of_roll(fight: Fight, use: Use, chance: float) -> float:
    """Of the effects that wait for a roll, as if it were a plain success or a failure."""
    use.situation.event = CheckResult(use.user, 1, 0, use.answering)
    worth = chance * _worth(fight, use, SUCCESS)
    use.situation.event = CheckResult(use.user, 0, 0, use.answering)
    return worth + (1.0 - chance) * _worth(fight, use, FAILURE)


def _reaction(fight: Fight, who: Fighter, window: Window) -> Move | None:
    best: Move | None = None
    most = 0.0
    for power in window.verbs:
        assert isinstance(power, Power)
        move = Move(power, who)
        if power.smart != "never" and power.is_held_by(who) and not window.refusal(fight, move):
            use = power.use_at(fight, window.event, move)
            worth = _worth(fight, use, PAYMENT) + _ALWAYS * (power.smart == "always")
            if power.attack is not None:
                worth += _USUAL_ATTACK
            elif power.check is not None:
                worth += _worth_of_roll(fight, use, _CHECK_CHANCE)
            if worth > most:
                best, most = move, worth
    return best


def _mildest(who: Fighter, question: Choosing) -> Move | None:
    """The condition of which the bearer has least, and the first listed on a tie."""
    levels, bearer = question.levels, question.bearer
    if not levels:
        return None
    thing = min(levels, key=lambda each: int(bearer[levels[each].condition]))
    return Move(question.verbs[0], who, who, thing)
