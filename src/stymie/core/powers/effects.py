"""The vocabulary of effects: what each needs, what it does, and its worth to a tactic."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from stymie.core.conditions import UNTIL_CLEARED, clear, duration, until_next
from stymie.core.grid import approach, beside, distance, distance_to, withdraw
from stymie.core.moves import Move, Verb
from stymie.core.powers.moments import FAILED, PUSHED, SUCCEEDED, Harm, Moment
from stymie.core.questions import Question
from stymie.core.state import (
    DOWN,
    OUT,
    ROUND_END,
    TURN_END,
    TURN_START,
    Condition,
    Fighter,
    Track,
    X,
    Y,
)

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.powers.book import Powers

_FOR_THE_DOER: Final = ("modifier", "edge", "dice", "extra_damage", "fantastic")
_NO_MAP: Final = "this fight has no map, as nobody has `at`"
# Worths are in the user's usual attacks.
_SMALL: Final = 0.3
_RESCUE: Final = 1.2
_OPENING: Final = 0.2  # for each ally who can use it
_MOST_WHO_GAIN: Final = 4


@final
class Use:
    """One use of a power. `friend` and `foe` are those whom it concerns, from the user's side."""

    def __init__(self, powers: Powers, user: Fighter, title: str, moment: Moment | None) -> None:
        self.powers = powers
        self.user = user
        self.title = title
        self.moment = moment
        self.victim: Fighter | None = None  # where the trigger speaks of one
        self.friend = user
        self.foe: Fighter | None = None

    def concerning(self, who: Fighter) -> Use:
        if who.side == self.user.side:
            self.friend = who
        else:
            self.foe = who
        return self

    def named(self, role: str) -> Fighter | None:
        if role == "foe":
            return self.foe
        return self.friend if role == "friend" else self.user


class Effect:
    """`role` is whom it falls on: "me", "friend" or "foe"; or "" for what is at stake."""

    def __init__(self, role: str) -> None:
        self.role = role
        self.only: list[str] = []

    def objection(self, fight: Fight, use: Use) -> str:
        """What makes the whole power unusable."""
        return ""

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        raise NotImplementedError

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        raise NotImplementedError


def _at_stake(use: Use) -> Moment:
    assert use.moment is not None
    return use.moment


def _harm(use: Use) -> Harm:
    assert isinstance(use.moment, Harm)
    return use.moment


def _favors(use: Use, who: Fighter) -> float:
    return 1.0 if who.side == use.user.side else -1.0


@final
class Change(Effect):
    """To a check or to damage, which the game's `Moment` makes."""

    def __init__(self, change: str, amount: i64) -> None:
        super().__init__("")
        self.change = change
        self.amount = amount

    def objection(self, fight: Fight, use: Use) -> str:
        if self.change == "ignore_up_to" and _harm(use).amount > self.amount:
            return "the damage is past its ignore_up_to"
        return _at_stake(use).objection(fight, self.change, use.user)

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        _at_stake(use).change(fight, self.change, self.amount, use.title, use.victim)

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        moment = _at_stake(use)
        failing = moment.event == FAILED
        lifts = self.change in _FOR_THE_DOER and self.amount > 0
        if self.change == "reroll":
            lifts = failing
        elif (failing or moment.event == SUCCEEDED) and self.change != "fantastic":
            falls_short = self.change == "modifier" and failing == (moment.margin + self.amount < 0)
            if lifts != failing or falls_short:
                return 0.0
        return _favors(use, moment.doer) * (_SMALL if lifts else -_SMALL)


@final
class Redirect(Effect):
    """The user steps in front of the target."""

    def objection(self, fight: Fight, use: Use) -> str:
        moment, user = _at_stake(use), use.user
        if user is moment.doer or user in moment.victims:
            return "they are already part of the attack"
        stuck = use.powers.host.stuck_objection(fight, user)
        return stuck or moment.objection(fight, "redirect", user)

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        moment, victim = _at_stake(use), use.victim
        assert victim is not None
        if fight.mapped:
            _go(fight, use, who, beside(fight, who, victim, moment.doer[X], moment.doer[Y]))
        moment.redirect(fight, victim, who)
        moment.victims = [who if each is victim else each for each in moment.victims]

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        vitality = fight.game.vitality
        sturdier = 2 * vitality(who) > 3 * vitality(use.friend)
        return _SMALL if sturdier else -_SMALL


@final
class Divert(Effect):
    """Damage is paid off from one of the user's tracks, or feeds it."""

    def __init__(self, track: Track, feeds: bool) -> None:
        super().__init__("")
        self.track = track
        self.feeds = feeds
        self.nothing_left = f"they have no {track.name} to spare"

    def _amount(self, fight: Fight, use: Use) -> i64:
        amount = _harm(use).amount
        if self.feeds:
            return amount
        return min(amount, use.powers.host.affordable(fight, use.user, self.track))

    def objection(self, fight: Fight, use: Use) -> str:
        objection = _harm(use).objection(fight, "reduce", use.user)
        return objection or ("" if self._amount(fight, use) > 0 else self.nothing_left)

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        amount = max(self._amount(fight, use), 0)
        _harm(use).change(fight, "reduce", amount, use.title, None)
        if self.feeds:
            use.powers.adjust(fight, who, self.track, amount)
        else:
            use.powers.pay(fight, who, self.track, amount)

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        return _SMALL * _favors(use, _harm(use).victim)


@final
class Reflect(Effect):
    """A share of the damage lands on the attacker instead."""

    def __init__(self, percent: i64) -> None:
        super().__init__("")
        self.percent = percent

    def objection(self, fight: Fight, use: Use) -> str:
        return _harm(use).objection(fight, "reduce", use.user)

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        harm = _harm(use)
        assert harm.track is not None
        share = (harm.amount * self.percent + 99) // 100
        harm.change(fight, "reduce", share, use.title, None)
        use.powers.adjust(fight, harm.doer, harm.track, -share)

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        return 2 * _SMALL * _favors(use, _harm(use).victim)


@final
class Level:
    """A condition, by the name of one of its levels."""

    def __init__(self, condition: Condition, level: i64) -> None:
        self.condition = condition
        self.level = level
        self.name = condition.names[level - 1]

    def next_for(self, who: Fighter) -> i64:
        """A condition that stacks goes one step further. None grows milder."""
        now = who[self.condition]
        stepped = min(now + 1, len(self.condition.names)) if self.condition.stacks else now
        return max(stepped, self.level)


@final
class Choose(Verb):
    def __init__(self, names: dict[str, list[str]]) -> None:
        """`names` are the conditions that each power chooses among, by the power's verb."""
        summary = "When a power can apply one of several conditions: say which."
        super().__init__("choose", "THING", summary=summary, thing_kind="condition")
        self.names = names

    def names_for(self, who: Fighter) -> list[str]:
        own = [name for power in who.powers for name in self.names.get(power.name, [])]
        return list(dict.fromkeys(own))

    def things(self, fight: Fight, who: Fighter) -> list[str]:
        return self.names_for(who)


@final
class Choosing(Question):
    def __init__(self, verb: Choose, who: Fighter, bearer: Fighter, levels: list[Level]) -> None:
        super().__init__("powers: which condition", (verb,), who, optional=False)
        self.bearer = bearer
        names = verb.names_for(who)
        self.levels = {names.index(level.name): level for level in levels}

    def objection(self, fight: Fight, move: Move) -> str:
        return "" if move.thing in self.levels else "the power does not apply that"

    def describe(self, fight: Fight) -> str:
        return f"a condition for {self.bearer.name}"


@final
class Apply(Effect):
    """A condition, or the user's choice among several."""

    def __init__(self, role: str, levels: list[Level], until: str) -> None:
        super().__init__(role)
        self.levels = levels
        self.until = until

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        chosen = self.levels[0]
        if len(self.levels) > 1 and fight.can_harm(who):
            question = Choosing(use.powers.choose, use.user, who, self.levels)
            if (move := fight.ask(question)) is not None:
                chosen = question.levels[move.thing]
        if fight.can_harm(who):
            until = self._duration(fight, use.user, who, chosen.condition)
            use.powers.impose(fight, use.user, who, chosen.condition, chosen.next_for(who), until)

    def _duration(self, fight: Fight, user: Fighter, who: Fighter, condition: Condition) -> i64:
        until, actor = self.until, fight.actor
        if not until:
            return until_next(fight, who, condition.lasts)
        if until == "cleared":
            return UNTIL_CLEARED
        if until == "end-of-turn" and actor is not None:
            return duration(actor, TURN_END, 1)
        if until in ("end-of-turn", "end-of-round"):
            return until_next(fight, who, ROUND_END)
        anchor = user if "-my-" in until else who
        return until_next(fight, anchor, TURN_START if until.startswith("start") else TURN_END)

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        """One on a foe is an opening for allies, and worth less if they have one already."""
        if who.out or self._is_on(who):
            return 0.0
        if who.side == use.user.side:
            return _SMALL
        standing = [each for each in fight.fighters if not each.out]
        allies = len([each for each in standing if each.side == use.user.side]) - 1
        worth = _OPENING * min(max(allies, 1), _MOST_WHO_GAIN)
        opened = any(each.side == who.side and self._is_on(each) for each in standing)
        return worth / 2 if opened else worth

    def _is_on(self, who: Fighter) -> bool:
        return any(who[level.condition] >= level.level for level in self.levels)


@final
class Clear(Effect):
    def __init__(self, role: str, conditions: list[Condition]) -> None:
        super().__init__(role)
        self.conditions = conditions

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        for condition in self.conditions:
            clear(fight, who, condition)

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        return 2 * _SMALL * len([each for each in self.conditions if who[each]])


@final
class Adjust(Effect):
    """Healing, draining, or damage that needs no roll."""

    def __init__(self, role: str, track: Track, amount: i64) -> None:
        super().__init__(role)
        self.track = track
        self.amount = amount

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        if who[OUT] <= DOWN:
            use.powers.adjust(fight, who, self.track, self.amount)

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        """Healing is for those who have lost more than half."""
        rising = self.track in use.powers.host.rising
        if (self.amount > 0) == rising:
            return 0.0 if who.out else -_SMALL * _favors(use, who)
        limit = fight.game.limit(who, self.track)
        if limit is None:
            return _SMALL * _favors(use, who)
        lost = who[self.track] if rising else limit - who[self.track]
        return _RESCUE * _favors(use, who) if 2 * lost > limit else 0.0


def _go(fight: Fight, use: Use, who: Fighter, space: tuple[i64, i64]) -> bool:
    x, y = space
    if not distance_to(who, x, y):
        return False
    use.powers.host.relocate(fight, who, x, y)
    return True


@final
class Shift(Effect):
    """The user moves from or to the foe, or with the role "foe" moves the foe."""

    def __init__(self, role: str, spaces: i64, away: bool) -> None:
        super().__init__(role)
        self.spaces = spaces
        self.away = away

    def objection(self, fight: Fight, use: Use) -> str:
        if self.role == "foe":
            return ""
        return use.powers.host.stuck_objection(fight, use.user) if fight.mapped else _NO_MAP

    def apply(self, fight: Fight, use: Use, who: Fighter) -> None:
        anchor = use.foe if who is use.user else use.user
        if not fight.mapped or anchor is None or who.out:
            return
        find = withdraw if self.away else approach
        if _go(fight, use, who, find(fight, who, anchor, self.spaces)):
            if use.moment is not None:
                use.moment.moved.append(who)
            if who is not use.user:
                use.powers.announce(fight, Moment(PUSHED, use.user, [who], [], use.title))

    def worth(self, fight: Fight, use: Use, who: Fighter) -> float:
        if not fight.mapped or use.foe is None:
            return 0.0
        return _SMALL if self.away or distance(use.user, use.foe) > 1 else 0.0
