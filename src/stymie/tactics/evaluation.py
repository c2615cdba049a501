"""How likely a side is to win from a state, by a sum of what each fighter is worth."""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.core.grid import distance
from stymie.core.hashing import mixed
from stymie.core.state import RESULT
from stymie.tactics.key_index import ABSENT, KeyIndex
from stymie.tactics.keys import band
from stymie.tactics.profiles import Profile, Profiles

MOST_FEATURES: Final = 1024
_MOST_PLACED: Final = 24  # fighters; in a larger crowd, distances cost too much to weigh
_LARGEST_ODDS: Final = 30.0  # as a logarithm
_COSTLIEST_WIN: Final = 0.1  # how much less it counts if hardly anyone is left

# Worths before any practice.
_SIDE_WORTH: Final = 2.0  # times the root of the number of fighters
_STANDING: Final = 0.35  # of a fighter's worth; its health is the rest
_RESOURCE: Final = 0.05  # likewise, all of one track

# Sorts of feature.
_SIDE: Final = 1
_TO_MOVE: Final = 2
_OUT: Final = 3
_HURT: Final = 4
_HALF_HURT: Final = 5
_LEVEL: Final = 6
_STATUS: Final = 7
_AIM: Final = 8
_GAP: Final = 9
_BESIDE: Final = 10


@final
class Evaluation:
    """A side's lead over its foes counts for more as less of the fight is left.

    A feature is a key and an amount. One with a larger amount is learned from fewer fights.
    """

    def __init__(self, profiles: Profiles) -> None:
        whole = _SIDE_WORTH * math.sqrt(len(profiles.fight.fighters))
        self.profiles: Final = profiles
        self.weights = vec[float]()
        self._index: Final = KeyIndex()
        self._shares: Final = vec[float]([whole / float(len(side)) for side in profiles.allies])
        self._sign = 1.0
        # The last chance was `worst` plus `span` times the logistic of `scale` times the lead.
        self.worst = 0.0
        self.span = 1.0
        self.scale = 0.0
        self.slope = 0.0  # for each unit of worth
        self.is_noting = False
        self.noted = vec[i64]()  # its features' places among the weights, and their amounts
        self.amounts = vec[float]()

    def forget_worths(self) -> None:
        """For when the weights have changed."""
        for profile in self.profiles.of:
            profile.is_valued = False

    def chance(self, side: i64) -> float:
        """A cheap win counts for a little more, so that a side plays on when the end is sure."""
        fight = self.profiles.fight
        self.profiles.refresh()
        if fight.over:
            winner = fight[RESULT] - 1
            cost = 0.5 if winner < 0 else _cost_of_winning(self._left(winner))
            return 1.0 - cost if winner == side else cost
        if self.is_noting:
            self.noted, self.amounts = vec[i64](), vec[float]()
        lead = left = 0.0
        sides = float(len(self._shares))
        for each in range(len(self._shares)):
            self._sign = 1.0 if each == side else -1.0 / (sides - 1.0)
            lead += self._sign * self._side(each)
            left += self._left(each)
        self.scale = 1.0 / math.sqrt(left / sides)
        odds = min(max(lead * self.scale, -_LARGEST_ODDS), _LARGEST_ODDS)
        chance = 1.0 / (1.0 + math.exp(-odds))
        # No state is worth more than winning now, nor less than losing now.
        self.worst = _cost_of_winning((left - self._left(side)) / (sides - 1.0))
        self.span = 1.0 - _cost_of_winning(self._left(side)) - self.worst
        self.slope = self.scale * chance * (1.0 - chance) * self.span
        return self.worst + self.span * chance

    def _left(self, side: i64) -> float:
        left = 0.0
        for profile in self.profiles.allies[side]:
            left += first_worth(profile)
        return left / float(len(self.profiles.allies[side]))

    def _side(self, side: i64) -> float:
        allies = self.profiles.allies[side]
        worth = self._term(allies[0].side, _SIDE, 1.0)
        to_come: i64 = 0
        for foe in self.profiles.foes[side]:
            if not foe.is_out and not foe.who.acted:
                to_come += 1
        for profile in allies:
            if self.is_noting or not profile.is_valued:
                profile.worth, profile.is_valued = self._alone(profile), True
            worth += profile.worth
            if not profile.is_out:
                worth += self._among_others(profile, to_come)
        return worth

    def _alone(self, profile: Profile) -> float:
        kind, share = profile.kind, self._shares[profile.who.side]
        health, first = profile.health, first_worth(profile)
        worth = share * first
        if first < 1.0:
            lost = 2.0 * share * (first - 1.0)
            worth += self._term(0, _HURT, lost) + self._term(kind, _HURT, lost)
        if profile.is_out:
            worth += self._term(kind, _OUT, share)
            for place in range(profile.conditions):
                worth += self._term(profile.side ^ profile.marks[place], _OUT, 1.0)
            return worth
        if health < 1.0:
            worth += self._term(kind, _HALF_HURT, 4.0 * share * health * (1.0 - health))
            worth += self._term(mixed(kind, profile.level), _LEVEL, 0.5)
        for place in range(profile.conditions):
            worth -= share * profile.amounts[place]
        together = profile.status
        for place in range(profile.count):
            mark = profile.marks[place]
            if place < profile.passing:
                worth += self._term(profile.side, mark, 1.0) + self._term(kind, mark, 1.0)
                continue
            amount = share * profile.amounts[place]
            worth += self._term(kind, profile.slots[place], amount) + self._term(kind, mark, 0.5)
            if place < profile.resources:
                worth, together = worth + _RESOURCE * amount, together ^ mark
        if profile.resources > 1:
            worth += self._term(profile.side ^ together, _STATUS, 1.0)
        return worth

    def _among_others(self, profile: Profile, to_come: i64) -> float:
        """`to_come` is how many of its foes have yet to act, and so could use an opening."""
        profiles, who, kind = self.profiles, profile.who, profile.kind
        fight, worth = profiles.fight, 0.0
        if fight.acting == who.index + 1:
            worth += self._term(kind, _TO_MOVE, 1.0)
        for place in range(profile.conditions):
            worth += self._term(mixed(profile.side, profile.marks[place]), band(to_come), 1.0)
        for place in range(profile.passing, profile.resources):
            when = 2 * min(to_come, 3) + i64(who.acted)
            worth += self._term(mixed(kind, profile.marks[place]), when, 1.0)
        if profile.aims_at:
            level = (profiles.of[profile.aims_at - 1].level + 2) // 3
            worth += self._term(mixed(kind, level), _AIM, 1.0)
            worth += self._term(kind ^ profile.status, _STATUS, 0.7)
        if fight.mapped and len(profiles.of) <= _MOST_PLACED:
            foe = profiles.nearest_foe(who)
            gap = band(distance(who, foe.who))
            worth += self._term(mixed(kind, gap), _GAP, 1.0)
            if gap <= 1:
                worth += self._term(mixed(kind, foe.kind), _BESIDE, 1.0)
        return worth

    def _term(self, whose: i64, what: i64, amount: float) -> float:
        key = mixed(whose, what)
        index = self._index.find(key)
        if self.is_noting:
            if index == ABSENT and len(self.weights) < MOST_FEATURES:
                index, self.weights = self._index.add(key), append(self.weights, 0.0)
            if index != ABSENT:
                self.noted = append(self.noted, index)
                self.amounts = append(self.amounts, self._sign * amount)
        return 0.0 if index == ABSENT else amount * self.weights[index]


def _cost_of_winning(left: float) -> float:
    return _COSTLIEST_WIN * (1.0 - min(left, 1.0))


def first_worth(profile: Profile) -> float:
    """1 for a fresh fighter, before anything is known of it."""
    return 0.0 if profile.is_out else _STANDING + (1.0 - _STANDING) * profile.health
