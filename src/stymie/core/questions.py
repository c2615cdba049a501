"""The one way that a rule asks for a decision: a choice, a reaction or a window on several."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.moves import Move, Verb
from stymie.core.restrictions import restriction
from stymie.core.state import Fighter

if TYPE_CHECKING:
    from stymie.core.fight import Fight

DEEPEST_REACTION: Final = 32  # runaway recursion would crash compiled code


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stakes:
    """What a question is about, by which a tactic tells one occasion from another.

    `doer` is doing `name` to `victim`. `amount` is its size, such as a margin or the damage, and
    `detail` is any further number that matters, such as the faces of the dice.
    """

    def __init__(
        self, doer: Fighter, victim: Fighter, name: str = "", amount: i64 = 0, detail: i64 = 0
    ) -> None:
        self.doer: Final = doer
        self.victim: Final = victim
        self.name: Final = name
        self.amount: Final = amount
        self.detail: Final = detail


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Question:
    """Put to `who`, or with None to everyone; `fight.ask` returns the first answer.

    Ask the same question again to collect more answers: whoever passed is not asked twice.
    A subclass holds what is at stake, for its objections and for tactics to weigh.
    """

    def __init__(
        self, topic: str, verbs: tuple[Verb, ...], who: Fighter | None, optional: bool = True
    ) -> None:
        self.topic = topic  # stored with each answer, so keep it the same between versions
        self.verbs = verbs
        self.who = who
        self.optional = optional
        self.passed: tuple[Fighter, ...] = ()

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return (self.who is None or self.who is who) and not who.out

    def is_worth_asking(self, fight: Fight, who: Fighter) -> bool:
        """As `asks`, but it may leave out someone who has no legal answer."""
        return self.asks(fight, who)

    def objection(self, fight: Fight, move: Move) -> str:
        """What this occasion has against `move`, beyond the verb's own requirements."""
        return ""

    def describe(self, fight: Fight) -> str:
        """What is at stake, for whoever is asked."""
        return self.topic

    def warning(self, fight: Fight) -> str:
        """Advice that rests on a fighter's numbers. It must name them, to be kept from players."""
        return ""

    def concerns(self, fight: Fight) -> list[Fighter]:
        """Whom it is about, such as an attack's targets. Standing orders go by this."""
        return [] if self.who is None else [self.who]

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return Stakes(fight.actor or who, who)

    def is_about_own_roll(self, who: Fighter) -> bool:
        return False

    def decline(self, who: Fighter) -> None:
        self.passed = (*self.passed, who)

    def is_open_to(self, fight: Fight, who: Fighter) -> bool:
        return self.asks(fight, who) and not self.has_passed(who)

    @final
    def has_passed(self, who: Fighter) -> bool:
        return len(self.passed) > 0 and who in self.passed

    def refusal(self, fight: Fight, move: Move) -> str:
        """Why a move with one of this question's verbs does not answer it, or ""."""
        if not self.is_open_to(fight, move.who):
            if self.has_passed(move.who):
                return "they passed"
            return "they are out" if move.who.out else "the choice is not theirs"
        return self.own_refusal(fight, move) or restriction(fight, self, move)

    def own_refusal(self, fight: Fight, move: Move) -> str:
        return self.objection(fight, move) or move.verb.objection(fight, move)

    def moves(self, fight: Fight, who: Fighter, verb: Verb) -> list[Move]:
        if verb.by_gm != (who is fight.gm):
            return []
        return [move for move in verb.candidates(fight, who) if not self.refusal(fight, move)]

    def allows(self, fight: Fight, who: Fighter, verb: Verb) -> bool:
        """Whether it has any `moves`."""
        if verb.by_gm == (who is fight.gm):
            for move in verb.candidates(fight, who):
                if not self.refusal(fight, move):
                    return True
        return False

    def choices(self, fight: Fight, who: Fighter) -> list[Move]:
        """The legal moves that a program can weigh: none that needs a person's words or cards."""
        moves: list[Move] = []
        for verb in self.verbs:
            if not (verb.late or verb.any_time or verb.form == "TEXT"):
                moves.extend(self.moves(fight, who, verb))
        return [move for move in moves if not move.verb.is_futile(fight, move)]


@final
class Turn(Question):
    """What next? Put to whoever has the turn, though some verbs can be said by anyone."""

    def __init__(self, verbs: tuple[Verb, ...]) -> None:
        super().__init__("turn", verbs, None, optional=False)

    def asks(self, fight: Fight, who: Fighter) -> bool:
        return not fight.over and has_turn(fight, who)

    def refusal(self, fight: Fight, move: Move) -> str:
        if not move.verb.any_time:
            if fight.over:
                return "the fight is over"
            if move.who.out and not (move.verb.while_out and fight.can_harm(move.who)):
                return "they are out"
            if not has_turn(fight, move.who) and not fight.game.allows_out_of_turn(fight, move):
                return "it is not their turn"
        return move.verb.objection(fight, move) or restriction(fight, self, move)


def has_turn(fight: Fight, who: Fighter) -> bool:
    """Whether it is `who`'s turn, or, where a side picks its order, could be."""
    acting = fight.acting
    if acting:
        return acting == who.index + 1
    return who is not fight.gm and not who.acted and can_act(fight, who)


def can_act(fight: Fight, who: Fighter) -> bool:
    return not who.out or _can_act_while_out(fight, who)


def _can_act_while_out(fight: Fight, who: Fighter) -> bool:
    if fight.game.is_helpless(who):
        for move in fight.moves_while_out[who.index]:
            if not move.verb.objection(fight, move):
                return True
    return False
