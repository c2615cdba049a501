"""Studies one decision in practice: tries several options on the same dice, and corrects scores."""

import math
from typing import Final, final

from mypy_extensions import i64

from stymie.core.grid import distance
from stymie.core.hashing import mixed
from stymie.core.moves import Move
from stymie.core.position import Position
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.tactics.candidates import Candidate, candidates_for
from stymie.tactics.chooser import OUTWEIGHED, Chooser
from stymie.tactics.evaluation import Evaluation
from stymie.tactics.keys import fraction
from stymie.tactics.look_ahead import Pause, TrialTable, after
from stymie.tactics.menus import Menu
from stymie.tactics.options import FOE, MOST_TARGETS, NOBODY
from stymie.tactics.usage import Usage

_TRIED: Final = 6  # options in one study
_CURIOSITY: Final = 0.2  # how far behind the best, in units, an option is often tried
_EXPLORING: Final = 0.1  # the share of studies after which another option than the best is played
_UNUSED_EVERY: Final = 4  # studies, for an option that is never the best
_IDLE_TURN: Final = 0.02  # the cost of one with no attack
_IDLE_SPACE: Final = 0.01  # and more, for each space to the nearest foe
_KEPT: Final = 0.999  # of the running mean of slopes
_TARGETS_IF_UNUSED: Final = 2
_LEAST_SLOPE: Final = 0.02


def _falling_priority(candidate: Candidate) -> float:
    return -candidate.priority


@final
class Study:
    def __init__(self, chooser: Chooser, evaluation: Evaluation, trials: TrialTable) -> None:
        self.chooser: Final = chooser
        self.evaluation: Final = evaluation
        self.trials: Final = trials
        self.usage: Final = Usage()
        self._slopes = 0.0  # of recent studies
        self._studies = 0.0
        self.explored = False  # it has made a move that is not its best

    def choose(
        self, position: Position, who: Fighter, question: Question, style: i64, luck: i64
    ) -> Move | None:
        chooser = self.chooser
        menu = chooser.menus.menu(who, question, style)
        candidates = self._candidates(menu, who, question, style, luck)
        if not candidates:
            return None
        best = candidates[0]
        for candidate in candidates:
            if candidate.liking > best.liking:
                best = candidate
        self.usage.count(menu, chooser.profiles.of[who.index], candidates, best)
        best.priority = math.inf
        best.option.leaning.times_chosen += 1
        rivals = [it for it in candidates if it.liking > best.liking - OUTWEIGHED]
        tried = sorted(rivals, key=_falling_priority)[:_TRIED]
        if len(tried) == 1:
            return best.move
        self._try(position, question, tried, luck)
        if fraction(luck + 1) >= _EXPLORING:
            return best.move
        self.explored = True
        return tried[1 + mixed(luck, 2) % (len(tried) - 1)].move

    def _candidates(
        self, menu: Menu, who: Fighter, question: Question, style: i64, luck: i64
    ) -> list[Candidate]:
        """All with the options in use, and now and then a few with each of the others."""
        chooser, table, facts = self.chooser, self.chooser.table, self.chooser.facts
        useful = chooser.menus.useful.get(menu.key) if question is chooser.fight.turn else None
        table.find(facts.of_decision(question, menu.topic, who))
        targets = chooser.targets_by_aim(who, question, style)
        usual_focus = chooser.usual_focus(who, targets[FOE])
        candidates: list[Candidate] = []
        for option in menu.options:
            own_luck, is_used = mixed(luck, option.key), useful is None or option.is_in(useful)
            if not is_used and own_luck % _UNUSED_EVERY:
                continue
            aimed = targets[option.aim]
            most = MOST_TARGETS if is_used else _TARGETS_IF_UNUSED
            for it in candidates_for(chooser.fight, option, who, question, aimed, most, own_luck):
                chooser.menus.give_column(menu, option)
                it.score = table.sum(facts.own, option.column)
                if option.aim != NOBODY:
                    table.find(facts.of_target(it.target))
                    it.score += table.sum(facts.target, option.column)
                it.liking = it.score + chooser.leaning_to(option, who, question, style)
                if option.aim == FOE and option.stride >= 0:
                    it.liking += chooser.focus_on(it.target, who, style) - usual_focus
                chance = fraction(own_luck ^ it.target.key) + 1e-9
                it.priority = it.liking - _CURIOSITY * chooser.unit * math.log(chance)
                candidates.append(it)
        return candidates

    def _try(
        self, position: Position, question: Question, tried: list[Candidate], seed: i64
    ) -> None:
        """Only differences between the options are learned, as all else is common to them."""
        fight, facts, evaluation = position.fight, self.chooser.facts, self.evaluation
        who, is_turn = tried[0].move.who, question is fight.turn
        for candidate in tried:
            candidate.facts = facts.listed(candidate.option.aim != NOBODY, candidate.target)
        evaluation.chance(who.side)
        slope, pause, errors = max(evaluation.slope, _LEAST_SLOPE), Pause(fight), []
        for candidate in tried:
            actions = fight.actions
            self.trials.play(
                after(position, question, candidate.move), seed, who if is_turn else None
            )
            result = evaluation.chance(who.side) / slope
            if is_turn and fight.actions == actions and not fight.over:
                result -= self._cost_of_idling(who)
            errors.append(result - candidate.score)
        pause.resume()
        self._slopes, self._studies = _KEPT * self._slopes + slope, _KEPT * self._studies + 1.0
        # A decision counts for more where the fight is closer than it usually is.
        mean, weight = sum(errors) / len(errors), slope * self._studies / self._slopes
        for candidate, error in zip(tried, errors, strict=True):
            broad = 1 if candidate.option.aim == NOBODY else 2
            self.chooser.table.learn(
                candidate.facts, broad, candidate.option.column, error - mean, weight
            )

    def _cost_of_idling(self, who: Fighter) -> float:
        """Both sides lose by a draw, which the evaluation cannot say."""
        if not self.chooser.fight.mapped:
            return _IDLE_TURN
        gap = distance(who, self.chooser.profiles.nearest_foe(who).who)
        return _IDLE_TURN + _IDLE_SPACE * float(gap)
