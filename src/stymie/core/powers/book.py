"""An encounter's powers and conditions, which hear of each moment of its fights."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from stymie.core.grid import is_free
from stymie.core.moves import Move, Verb
from stymie.core.powers.effects import Choose
from stymie.core.powers.host import Host
from stymie.core.powers.moments import (
    HIT,
    MISSED,
    MOVING,
    SUFFERED,
    TURN_BEGUN,
    WENT_OUT,
    Harm,
    Moment,
)
from stymie.core.powers.power import Power, Window, take_effect
from stymie.core.questions import DEEPEST_REACTION
from stymie.core.state import LARGEST, Condition, Fighter, Layout, Slot, Track

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.powers.schema import ConditionSpec, PowerSpec
    from stymie.core.schema import FighterSpec

CHECK_CHANGES: Final = ("modifier", "edge", "trouble", "dice")
_OUT_BIT: Final = 1
_TRAIL_PRIME: Final = 1_099_511_627_689  # below 2**40, so that a product stays within 64 bits


@final
class Passive:
    """What one of the file's conditions does, for each of its levels, while it lasts."""

    def __init__(self, condition: Condition, spec: ConditionSpec, source: Slot | None) -> None:
        self.condition = condition
        self.own = spec.own.amounts()
        self.against = spec.against.amounts()
        self.source = source  # who applied it, if it serves only that one's allies
        self.each_turn: list[tuple[Track, i64]] = []

    def serves(self, fight: Fight, bearer: Fighter, doer: Fighter) -> bool:
        by = None if self.source is None else fight.linked(bearer[self.source])
        return by is None or (by is not doer and by.side == doer.side)


@final
class Powers:
    """It holds no state: all that changes is in the slots that it adds to the game's layout."""

    def __init__(
        self, host: Host, layout: Layout, specs: list[PowerSpec], conditions: list[ConditionSpec]
    ) -> None:
        self.host = host
        self.specs = specs
        self.condition_specs = conditions
        self.all: list[Power] = []
        self.passives: list[Passive] = []
        self.offered: dict[str, tuple[Verb, ...]] = {}  # by moment
        self.automatic: dict[str, list[Power]] = {}
        self.entangle = True  # whether they can touch a fighter whom a rule has finished with
        self.watched: list[Condition] = []  # those that some power answers
        choices = {
            spec.name.lower(): [name for it in spec.effects if it.apply[1:] for name in it.apply]
            for spec in specs
        }
        self.choose = Choose({power: names for power, names in choices.items() if names})
        self._reacted = layout.slot("has reacted")
        self._news = layout.slot("news for powers")  # a bit for going out, and for each watched
        self._trail = layout.shared("trail of powers")

    def held_by(self, spec: FighterSpec) -> tuple[Verb, ...]:
        return tuple([power for power in self.all if power.belongs_to(spec)])

    # What a game announces

    def announce(self, fight: Fight, moment: Moment) -> bool:
        """Let everyone answer, until nobody will. Returns whether anyone did."""
        before = len(moment.used)
        if moment.event in self.offered:
            window = Window(moment, self.offered[moment.event])
            while self._hear(fight, window):
                pass
        return len(moment.used) > before

    def offer(self, fight: Fight, moment: Moment) -> bool:
        """Take one answer, at a moment that an answer turns into another."""
        verbs = self.offered.get(moment.event)
        return verbs is not None and self._hear(fight, Window(moment, verbs))

    def rolling(self, fight: Fight, moment: Moment) -> None:
        """A check is about to be rolled: count the conditions that bear on it, and announce it."""
        self._count_conditions(fight, moment, on_check=True)
        self.announce(fight, moment)

    def damage(self, fight: Fight, harm: Harm) -> i64:
        """What is left to land."""
        if harm.amount > 0:
            self._count_conditions(fight, harm, on_check=False)
            self.announce(fight, harm)
        return harm.amount

    def landed(
        self, fight: Fight, verb: Verb, who: Fighter, victim: Fighter, tags: list[str], means: str
    ) -> None:
        """An attack has hit and done its damage. If `verb` is a power, its effects follow."""
        if isinstance(verb, Power):
            riders = [each for each in verb.riders if all(tag in tags for tag in each.only)]
            use = verb.use_on(who, who)
            use.foe = victim  # even an ally, whom a reaction has put in the way
            take_effect(fight, use, riders)
        self.settle(fight)
        self.announce(fight, Moment(HIT, who, [victim], tags, means))

    def missed(
        self, fight: Fight, who: Fighter, victim: Fighter, tags: list[str], means: str
    ) -> None:
        self.announce(fight, Moment(MISSED, who, [victim], tags, means))

    def stops(self, fight: Fight, mover: Fighter, x: i64, y: i64) -> bool:
        """Announce a move to a space. Returns whether the answers have put an end to it."""
        if not self.announce(fight, Moment(MOVING, mover, [], [])):
            return False
        stuck = bool(self.host.stuck_objection(fight, mover))
        return mover.out or fight.over or stuck or (fight.mapped and not is_free(fight, x, y))

    def _hear(self, fight: Fight, window: Window) -> bool:
        move = self._by_itself(fight, window)
        if move is None and window.verbs and not fight.over:
            move = fight.ask(window)
        if move is None:
            return False
        assert isinstance(move.verb, Power)
        move.verb.react(fight, window.moment, move)
        return True

    def _by_itself(self, fight: Fight, window: Window) -> Move | None:
        for power in self.automatic.get(window.topic, []) if fight.depth < DEEPEST_REACTION else []:
            for who in fight.order():
                if power in who.powers and window.covers(fight, who):
                    move = Move(power, who)
                    if not (window.objection(fight, move) or power.objection(fight, move)):
                        return move
        return None

    def _count_conditions(self, fight: Fight, moment: Moment, on_check: bool) -> None:
        for passive in self.passives:
            condition = passive.condition
            _count(fight, moment, condition, passive.own, moment.doer, None, on_check)
            bearers = [
                who
                for who in moment.victims
                if who[condition] and passive.serves(fight, who, moment.doer)
            ]
            for bearer in bearers:
                # Only a modifier is per target. The rest change the one roll, and so count once.
                changes = passive.against
                if bearer is not bearers[0]:
                    changes = {key: n for key, n in changes.items() if key == "modifier"}
                _count(fight, moment, condition, changes, bearer, bearer, on_check)

    # What the core announces

    def begin_turn(self, fight: Fight, who: Fighter) -> None:
        who[self._reacted] = 0
        for passive in self.passives:
            for track, amount in passive.each_turn:
                if who[passive.condition] and fight.can_harm(who):
                    self.adjust(fight, who, track, amount * who[passive.condition])
        self.settle(fight)
        if not who.out:
            self.announce(fight, Moment(TURN_BEGUN, who, [], []))

    def renew(self, fight: Fight, span: str) -> None:
        """A "turn" or a "round" is over."""
        for power in self.all:
            if power.once_per == span and power.used is not None:
                for who in fight.fighters:
                    who[power.used] = 0

    def note(self, who: Fighter, condition: Condition | None) -> None:
        """`who` has gained a condition, or with None gone out.

        That can happen anywhere, even in the GM's overrides, so `settle` announces it later.
        """
        if condition is None:
            who[self._news] |= _OUT_BIT
        elif condition in self.watched:
            who[self._news] |= 2 << self.watched.index(condition)

    def settle(self, fight: Fight) -> None:
        while bearers := [who for who in fight.fighters if who[self._news]]:
            who = bearers[0]
            news, who[self._news] = who[self._news], 0
            for place, condition in enumerate(self.watched):
                if news & (2 << place) and who[condition]:
                    name = condition.names[who[condition] - 1]
                    moment = Moment(SUFFERED, who, [], [], name)
                    moment.puts_out = condition.puts_out
                    self.announce(fight, moment)
            if news & _OUT_BIT and who.out:
                self.announce(fight, Moment(WENT_OUT, who, [], []))

    def rest(self, fight: Fight) -> None:
        """Between actions nothing is news, and equal positions must be equal."""
        fight[self._trail] = 0
        for who in fight.fighters:
            who[self._news] = 0

    # What powers do

    def leave_trail(self, fight: Fight, power: i64, user: Fighter, subject: Fighter) -> None:
        """Put each use in the state, so that a rule's `merge` never joins paths that it parts."""
        trail = fight[self._trail]
        for part in (power, user.index, subject.index):
            trail = (trail * 1009 + part + 1) % _TRAIL_PRIME
        fight[self._trail] = trail

    def can_react(self, who: Fighter) -> bool:
        own = self.host.reactions
        return not who[self._reacted] if own is None else who[own] > 0

    def spend_reaction(self, fight: Fight, who: Fighter) -> None:
        if self.host.reactions is None:
            who[self._reacted] = 1
        else:
            fight.adjust(who, self.host.reactions, -1)

    def pay(self, fight: Fight, who: Fighter, track: Track, amount: i64) -> None:
        fight.adjust(who, track, amount if track in self.host.rising else -amount)

    def adjust(self, fight: Fight, who: Fighter, track: Track, change: i64) -> None:
        """Healing stops at the limit, and the game takes the fighter out or back to match."""
        limit = None if track in self.host.rising else fight.game.limit(who, track)
        room: i64 = (LARGEST if limit is None else limit) - who[track]
        fight.adjust(who, track, min(change, max(room, 0)))
        self.host.adjusted(fight, who, track, change)

    def impose(
        self, fight: Fight, by: Fighter, who: Fighter, condition: Condition, level: i64, until: i64
    ) -> None:
        for passive in self.passives:
            if passive.condition is condition and passive.source is not None:
                # Applied by two, it serves each of them as well.
                shared = who[condition] > 0 and who[passive.source] != by.index + 1
                who[passive.source] = 0 if shared else by.index + 1
        self.host.impose(fight, by, who, condition, level, until)


def _count(
    fight: Fight,
    moment: Moment,
    condition: Condition,
    changes: dict[str, int],
    bearer: Fighter,
    victim: Fighter | None,
    on_check: bool,
) -> None:
    level = bearer[condition]
    for change, amount in changes.items():
        if level and (change in CHECK_CHANGES) == on_check:
            moment.change(fight, change, amount * level, condition.names[level - 1], victim)
