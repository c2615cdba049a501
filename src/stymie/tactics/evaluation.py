"""How likely a side is to win from a state: a sum of what each fighter is worth."""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.core.grid import distance
from stymie.core.hashing import mixed
from stymie.core.state import RESULT
from stymie.tactics.key_index import ABSENT, KeyIndex
from stymie.tactics.keys import band
from stymie.tactics.knobs import KN
from stymie.tactics.profiles import Profile, Profiles

MOST_FEATURES: Final = 1024
_STANDING: Final = 0.35  # of a fighter's worth, before practice; its health is the rest
_RESOURCE: Final = 0.1  # all of one track, likewise
_MOST_PLACED: Final = 24  # fighters; in a larger crowd distances cost too much to weigh

# Kinds of feature.
_SIDE: Final = 1
_TO_MOVE: Final = 2
_OUT: Final = 3
_HURT: Final = 4
_LEVEL: Final = 5
_STATUS: Final = 6
_GAP: Final = 7
_NEAREST: Final = 8
_CURVE: Final = 9
_PRIOR: Final = 10


@final
class Evaluation:
    """With no weights, a fighter is worth its share of its side, less its harm and spending.

    A side's lead over its foes counts for more as less of the fight is left.
    """

    def __init__(self, profiles: Profiles) -> None:
        fight = profiles.fight
        self.profiles: Final = profiles
        self.index: Final = KeyIndex()
        self.weights = vec[float]()
        self.whole: Final = KN.scale * math.sqrt(len(fight.fighters))  # a fresh side's worth
        self.shares: Final = vec[float]([self.whole / float(len(side)) for side in profiles.allies])
        self.slope = 0.0  # of the last chance, for each unit of worth
        self.scale = 0.0  # of the last lead
        self.worst = 0.0  # the last chance lies from here
        self.span = 1.0
        self.is_noting = False
        self.noted = vec[i64]()  # the indexes of the last state's features, and their amounts
        self.amounts = vec[float]()
        self._sign = 1.0

    def forget_worths(self) -> None:
        for profile in self.profiles.of:
            profile.is_valued = False

    def chance(self, side: i64) -> float:
        fight = self.profiles.fight
        self.profiles.refresh()
        if fight.over:
            return self.result(side)
        if self.is_noting:
            self.noted, self.amounts = vec[i64](), vec[float]()
        lead = left = 0.0
        others = float(len(self.shares) - 1)
        for each in range(len(self.shares)):
            self._sign = 1.0 if each == side else -1.0 / others
            lead += self._sign * self._side(each)
            left += self._left(each)
        self.scale = 1.0 / math.sqrt(left / float(len(self.shares)))
        chance = 1.0 / (1.0 + math.exp(min(max(-lead * self.scale, -30.0), 30.0)))
        # No state is worth more than winning now, nor less than losing now.
        self.worst = _cost_of_winning((left - self._left(side)) / others)
        self.span = 1.0 - _cost_of_winning(self._left(side)) - self.worst
        self.slope = self.scale * chance * (1.0 - chance) * self.span
        return self.worst + self.span * chance

    def result(self, side: i64) -> float:
        """A cheap win counts for a little more, so that a side plays on when the end is sure."""
        winner = self.profiles.fight[RESULT] - 1
        if winner < 0:
            return 0.5
        cost = _cost_of_winning(self._left(winner))
        return 1.0 - cost if winner == side else cost

    def _left(self, side: i64) -> float:
        left = 0.0
        for profile in self.profiles.allies[side]:
            left += first_worth(profile)
        return left / float(len(self.profiles.allies[side]))

    def _side(self, side: i64) -> float:
        profiles, fight = self.profiles, self.profiles.fight
        allies = profiles.allies[side]
        worth = self._term(mixed(allies[0].side, _SIDE), 1.0)
        to_come: i64 = 0
        for foe in profiles.foes[side]:
            if not foe.is_out and not foe.who.acted:
                to_come += 1
        is_placed = fight.mapped and len(profiles.of) <= _MOST_PLACED
        for profile in allies:
            if self.is_noting or not profile.is_valued:
                profile.worth, profile.is_valued = self._fighter(profile), True
            worth += profile.worth
            if profile.is_out:
                continue
            if fight.acting == profile.who.index + 1:
                worth += self._term(mixed(profile.kind, _TO_MOVE), 1.0)
            for place in range(profile.conditions):
                worth += self._term(
                    mixed(mixed(profile.side, profile.marks[place]), band(to_come)), 1.0
                )
            if is_placed:
                foe = profiles.nearest_foe(profile.who)
                gap = band(distance(profile.who, foe.who))
                worth += self._term(mixed(mixed(profile.kind, _GAP), gap), 1.0)
                if gap <= 1:
                    worth += self._term(mixed(mixed(profile.kind, _NEAREST), foe.kind), 1.0)
        return worth

    def _fighter(self, profile: Profile) -> float:
        kind, share = profile.kind, self.shares[profile.who.side]
        prior = first_worth(profile)
        worth = share * prior + self._term(_PRIOR, 2.0 * share * (prior - 1.0))
        if prior < 1.0:
            worth += self._term(mixed(kind, _PRIOR), 2.0 * share * (prior - 1.0))
        if profile.is_out:
            worth += self._term(mixed(kind, _OUT), share)
            for place in range(profile.conditions):
                worth += self._term(mixed(mixed(profile.side, _OUT), profile.marks[place]), 1.0)
            return worth
        if profile.health < 1.0:
            worth += self._term(
                mixed(kind, _CURVE), 4.0 * share * profile.health * (1.0 - profile.health)
            )
            worth += self._term(mixed(mixed(kind, _LEVEL), profile.level), KN.a * 0.5)
        if profile.resources > 1:
            together = profile.status
            for place in range(profile.passing, profile.resources):
                together ^= profile.marks[place]
            worth += self._term(mixed(profile.side, together), KN.d)
        for place in range(profile.count):
            mark = profile.marks[place]
            if place < profile.passing:
                worth += self._term(mixed(profile.side, mark), 1.0)
                worth += self._term(mixed(kind, mark), 1.0)
            else:
                amount = share * profile.amounts[place]
                worth += self._term(mixed(kind, profile.slots[place]), amount)
                worth += self._term(mixed(kind, mark), 0.5)
                if place < profile.resources:
                    worth += _RESOURCE * amount
        return worth

    def _term(self, key: i64, amount: float) -> float:
        index = self.index.find(key)
        if self.is_noting:
            if index == ABSENT and len(self.weights) < MOST_FEATURES:
                index, self.weights = self.index.add(key), append(self.weights, 0.0)
            if index != ABSENT:
                self.noted = append(self.noted, index)
                self.amounts = append(self.amounts, self._sign * amount)
        return 0.0 if index == ABSENT else amount * self.weights[index]


def _cost_of_winning(left: float) -> float:
    return KN.soft * (1.0 - min(left, 1.0))


def first_worth(profile: Profile) -> float:
    return 0.0 if profile.is_out else _STANDING + (1.0 - _STANDING) * profile.health
