"""The moments that a game announces, each with what is at stake in it."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.state import Fighter, Track

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.journal import Journal
    from stymie.core.moves import Verb

# Each is also the topic of its question, so it is stored in saved fights.
DECLARED: Final = "powers: an attack"
ROLLING: Final = "powers: a check"
FAILED: Final = "powers: a failure"
SUCCEEDED: Final = "powers: a success"
HIT: Final = "powers: a hit"
MISSED: Final = "powers: a miss"
DAMAGE: Final = "powers: damage"
GRABBING: Final = "powers: a grab"
MOVING: Final = "powers: a move"
# The core announces these, in every game.
SUFFERED: Final = "powers: a condition"
PUSHED: Final = "powers: a push"
WENT_OUT: Final = "powers: going out"
TURN_BEGUN: Final = "powers: a turn"

_WORDS: Final = frozendict(
    {
        DECLARED: "{doer} is about to attack {victims}",
        ROLLING: "{doer} is about to roll",
        FAILED: "{doer}'s check is failing",
        SUCCEEDED: "{doer}'s check is succeeding",
        HIT: "{doer} has hit {victims}",
        MISSED: "{doer} has missed {victims}",
        GRABBING: "{doer} has grabbed {victims}",
        MOVING: "{doer} is about to move",
        SUFFERED: "{doer} is {means}",
        PUSHED: "{doer} has moved {victims}",
        WENT_OUT: "{doer} is out",
        TURN_BEGUN: "{doer}'s turn starts",
    }
)

# Each value of `when`: its moment, and whether it speaks of the victim rather than the doer.
TRIGGERS: Final = frozendict(
    {
        "attacks": (DECLARED, False),
        "is-attacked": (DECLARED, True),
        "rolls": (ROLLING, False),
        "fails": (FAILED, False),
        "succeeds": (SUCCEEDED, False),
        "hits": (HIT, False),
        "is-hit": (HIT, True),
        "misses": (MISSED, False),
        "is-missed": (MISSED, True),
        "deals-damage": (DAMAGE, False),
        "takes-damage": (DAMAGE, True),
        "grabs": (GRABBING, False),
        "is-grabbed": (GRABBING, True),
        "suffers": (SUFFERED, False),
        "is-pushed": (PUSHED, True),
        "goes-out": (WENT_OUT, False),
        "moves": (MOVING, False),
        "starts-turn": (TURN_BEGUN, False),
    }
)

ONE_REACTION: Final = "they have already reacted to this trigger"

# The changes to damage that `Harm` makes by itself: to any, and to that which comes off a track.
DAMAGE_CHANGES: Final = ("extra_damage", "reduce", "ignore_up_to")
TRACK_CHANGES: Final = (*DAMAGE_CHANGES, "reflect", "convert", "absorb")


@mypyc_attr(allow_interpreted_subclasses=True)
class Moment:
    """`doer` does something to `victims`, by `means`. A power's `only` looks at the `tags`.

    A subclass holds a check or damage, and makes the changes that its game's `Host` lists.
    """

    def __init__(
        self, event: str, doer: Fighter, victims: list[Fighter], tags: list[str], means: str = ""
    ) -> None:
        self.event = event
        self.doer = doer
        self.victims = victims
        self.tags = tags
        self.means = means
        self.margin: i64 = 0  # of a check that has been rolled, for tactics
        self.used: list[tuple[Verb, Fighter]] = []
        self.moved: list[Fighter] = []
        self.puts_out = event == WENT_OUT  # the doer, who may still answer it
        self._reacted: tuple[Fighter, ...] = ()

    def has_reacted(self, who: Fighter) -> bool:
        """Whether `who` has spent a reaction on this trigger, which takes one from each."""
        return who in self._reacted

    def note_reaction(self, who: Fighter) -> None:
        self._reacted = (*self._reacted, who)

    def stands(self, succeeds: bool, margin: i64) -> None:
        """The dice are down, and can still be changed."""
        self.event = SUCCEEDED if succeeds else FAILED
        self.margin = margin

    def objection(self, fight: Fight, change: str, user: Fighter) -> str:
        return ""

    def change(
        self, fight: Fight, change: str, amount: i64, cause: str, victim: Fighter | None
    ) -> None:
        """`victim` is the one target that it is meant for, where a change can be so narrow."""
        raise NotImplementedError

    def redirect(self, fight: Fight, victim: Fighter, shield: Fighter) -> None:
        raise NotImplementedError

    def describe(self) -> str:
        victims = ", ".join([victim.name for victim in self.victims])
        return _WORDS[self.event].format(doer=self.doer.name, victims=victims, means=self.means)


@mypyc_attr(allow_interpreted_subclasses=True)
class Harm(Moment):
    """Damage that is about to land: on `track`, or with None still to be set against armor."""

    def __init__(
        self,
        doer: Fighter,
        victim: Fighter,
        amount: i64,
        track: Track | None,
        tags: list[str],
        means: str,
    ) -> None:
        super().__init__(DAMAGE, doer, [victim], tags, means)
        self.victim = victim
        self.amount = amount
        self.track = track

    def objection(self, fight: Fight, change: str, user: Fighter) -> str:
        return "" if self.amount > 0 else "no damage is left"

    def change(
        self, fight: Fight, change: str, amount: i64, cause: str, victim: Fighter | None
    ) -> None:
        before = self.amount
        if change == "ignore_up_to":
            amount = before if before <= amount else 0
        self.amount = max(before + (amount if change == "extra_damage" else -amount), 0)
        if fight.log.listening and self.amount != before:
            what = f"{before} → {self.amount} ({cause})"
            # Under the attacker's name too, since either's numbers may be secret.
            fight.log.tell("Damage to {whom}: {what}", self.doer, self.victim, what)

    def describe(self) -> str:
        if self.track is None:
            return f"{self.doer.name} is about to deal {self.amount} damage to {self.victim.name}"
        return f"{self.victim.name} is about to take {self.amount} damage"


@final
class Boost:
    """A term that a power or condition adds to a check, against one target or with None all."""

    def __init__(self, value: i64, cause: str, victim: Fighter | None) -> None:
        self.value = value
        self.cause = cause
        self.victim = victim


def boosted(log: Journal | None, boosts: tuple[Boost, ...], target: Fighter | None) -> i64:
    """Their sum against `target`, explained if there is a `log`."""
    total: i64 = 0
    for boost in boosts:
        if boost.victim is None or boost.victim is target:
            total += boost.value if log is None else log.plus(boost.value, boost.cause)
    return total
