"""Whom an option could be aimed at. In a crowd that is only the few who matter most."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.core.grid import apart
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import weakest_foe
from stymie.tactics.options import FOE, MOST_TARGETS, NOBODY
from stymie.tactics.profiles import Profile, Profiles

_HEALTH_IN_SPACES: Final = 2.0


@final
class Targets:
    def __init__(self, profiles: Profiles) -> None:
        self.profiles: Final = profiles
        self._alone: Final = vec[vec[Profile]]([vec[Profile]([it]) for it in profiles.of])

    def of(self, who: Fighter, question: Question, aim: i64, at_weakest: bool) -> vec[Profile]:
        """Some may not be worth aiming at: see `Profile.is_open_to`."""
        profiles = self.profiles
        if aim == NOBODY:
            return self._alone[who.index]
        if aim == FOE and at_weakest:
            return self._alone[weakest_foe(profiles.fight, who).index]
        everyone = profiles.foes[who.side] if aim == FOE else profiles.allies[who.side]
        if len(everyone) <= MOST_TARGETS:
            return everyone
        if question is not profiles.fight.turn:
            stakes = question.stakes(profiles.fight, who)
            if who is not stakes.doer and who is not stakes.victim:
                # Everyone may be asked, so a bystander weighs only those whom it is about.
                parties = [stakes.doer, stakes.victim]
                ours = [it for it in parties if (it.side == who.side) != (aim == FOE)]
                return vec[Profile]([profiles.of[it.index] for it in ours])
        return self._nearest_and_most_hurt(who, everyone, aim == FOE)

    def _nearest_and_most_hurt(
        self, who: Fighter, everyone: vec[Profile], are_foes: bool
    ) -> vec[Profile]:
        fight, chosen, ranks = self.profiles.fight, vec[Profile](), vec[float]()
        for profile in everyone:
            if not profile.is_open_to(who, are_foes, False):
                continue
            health = self.profiles.current(profile).health
            rank = float(apart(fight, who, profile.who)) + _HEALTH_IN_SPACES * health
            if len(chosen) < MOST_TARGETS:
                chosen, ranks = append(chosen, profile), append(ranks, rank)
            elif rank >= ranks[MOST_TARGETS - 1]:
                continue
            place = len(chosen) - 1
            while place and ranks[place - 1] > rank:
                chosen[place], ranks[place] = chosen[place - 1], ranks[place - 1]
                place -= 1
            chosen[place], ranks[place] = profile, rank
        return chosen
