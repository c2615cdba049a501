"""The facts about a decision that bear on an option's score, as keys of the score table's rows."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from stymie.core.grid import distance
from stymie.core.hashing import mixed
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.tactics.keys import band, key_of
from stymie.tactics.profiles import Profile, Profiles
from stymie.tactics.score_table import Rows


@final
class Facts:
    """A fact is learned for this kind of fighter, for its whole side, or for both."""

    def __init__(self, profiles: Profiles) -> None:
        self.profiles: Final = profiles
        self._me = profiles.of[0]
        self.own: Final = Rows(24 + 2 * len(self._me.marks))
        self.target: Final = Rows(24 + 2 * len(self._me.marks))
        self._kind: i64 = 0
        self._side: i64 = 0
        self._is_turn = False
        self._aimed_at: Final = vec[i64]([0] * len(profiles.of))  # by how many allies

    def of_decision(self, question: Question, topic: i64, who: Fighter) -> Rows:
        profiles, rows = self.profiles, self.own
        me = self._me = profiles.current(profiles.of[who.index])
        kind = self._kind = mixed(topic, me.kind)
        side = self._side = mixed(topic, me.side)
        rows.count = 0
        rows.add(kind)
        rows.add(side)
        rows.add(_fact(kind, 1, me.status))
        rows.add(_fact(kind, 2, (me.level + 1) // 2))
        for place in range(me.resources):
            rows.add(kind ^ me.marks[place])
            rows.add(side ^ me.marks[place])
        if question is profiles.fight.turn:
            self._add_turn(who)
        else:
            self._add_stakes(question, who)
        return rows

    def _add_turn(self, who: Fighter) -> None:
        profiles, rows, kind = self.profiles, self.own, self._kind
        self._is_turn = True
        foes: i64 = 0
        to_come: i64 = 0
        foes_to_come: i64 = 0
        for profile in profiles.of:
            self._aimed_at[profile.who.index] = 0
            if who.can_target(profile.who):
                foes += 1
                foes_to_come += 0 if profile.who.acted else 1
        for ally in profiles.allies[who.side]:
            if not ally.who.out and ally.who is not who:
                to_come += 0 if ally.who.acted else 1
                if profiles.has_links and profiles.current(ally).aims_at:
                    self._aimed_at[ally.aims_at - 1] += 1
        rows.add(_fact(kind, 5, mixed(band(foes), band(foes_to_come))))
        rows.add(_fact(kind, 6, mixed(profiles.fight.step, band(to_come))))
        if profiles.fight.mapped:
            nearest = profiles.nearest_foe(who)
            gap = band(distance(who, nearest.who))
            rows.add(_fact(kind, 7, mixed(gap, self._me.status)))
            rows.add(_fact(kind, 8, mixed(min(gap, 2), nearest.kind)))

    def _add_stakes(self, question: Question, who: Fighter) -> None:
        profiles, rows, kind, side = self.profiles, self.own, self._kind, self._side
        stakes = question.stakes(profiles.fight, who)
        self._is_turn = False
        doer = profiles.current(profiles.of[stakes.doer.index])
        victim = profiles.current(profiles.of[stakes.victim.index])
        name = key_of(stakes.name)
        deed, amount = mixed(doer.kind, name), band(stakes.amount)
        role = mixed(doer.side, 2 * i64(doer.who is who) + i64(victim.who is who))
        size = mixed(role, amount)
        rows.add(_fact(kind, 9, deed))
        rows.add(_fact(kind, 10, size))
        rows.add(_fact(kind, 11, mixed(deed, victim.kind)))
        rows.add(_fact(kind, 12, mixed(mixed(deed, amount), (victim.level + 1) // 2)))
        rows.add(_fact(kind, 13, mixed(victim.kind, victim.level)))
        rows.add(_fact(kind, 14, mixed(doer.kind, (doer.level + 1) // 2)))
        rows.add(_fact(side, 10, size))
        rows.add(_fact(side, 15, mixed(role, stakes.detail)))
        rows.add(_fact(side, 16, mixed(size, stakes.detail)))
        rows.add(_fact(side, 17, mixed(role, victim.status)))
        rows.add(_fact(side, 18, mixed(mixed(role, stakes.amount // 3), name)))

    def listed(self, is_aimed: bool, target: Profile) -> vec[i64]:
        """All of them, led by the broadest: the kinds of the fighter and of its target."""
        if not is_aimed:
            return self.own.listed()
        keys, own = self.of_target(target).listed(), self.own.listed()
        keys = append(keys, keys[1])
        keys[1] = own[0]
        for place in range(1, len(own)):
            keys = append(keys, own[place])
        return keys

    def key_of_target(self, target: Profile) -> i64:
        """Of all that `of_target` depends on, for one fighter at one sort of question."""
        profiles = self.profiles
        key = mixed(profiles.current(target).digest, self._allies_aiming_at(target))
        if profiles.fight.mapped:
            key = mixed(key ^ self._me.status, band(distance(self._me.who, target.who)))
        return key

    def of_target(self, target: Profile) -> Rows:
        """For the decision last described."""
        rows, kind = self.target, self._kind
        self.profiles.current(target)
        pair, shared = _fact(kind, 19, target.kind), _fact(self._side, 19, target.kind)
        rows.count = 0
        rows.add(pair)
        rows.add(mixed(pair, target.level))
        rows.add(mixed(shared, target.level))
        for place in range(target.count):
            rows.add(shared ^ target.marks[place])
            if place < target.conditions:
                rows.add(_fact(kind, 20, target.marks[place]))
        if self._allies_aiming_at(target):
            rows.add(_fact(shared, 100 + target.level // 3, self._allies_aiming_at(target)))
        if self.profiles.fight.mapped:
            gap = band(distance(self._me.who, target.who))
            rows.add(_fact(kind, 21, mixed(gap, self._me.status)))
            rows.add(_fact(pair, 22, gap))
        return rows

    def _allies_aiming_at(self, target: Profile) -> i64:
        return self._aimed_at[target.who.index] if self._is_turn else i64(0)


def _fact(whose: i64, sort: i64, key: i64) -> i64:
    """`sort` only keeps one line's facts apart from another's."""
    return mixed(whose ^ key, sort)
