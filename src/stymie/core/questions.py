"""The one way that a rule asks for a decision: a choice, a reaction or a window on several."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from stymie.core.moves import Move, Verb
from stymie.core.state import Fighter

if TYPE_CHECKING:
    from stymie.core.fight import Fight

DEEPEST_REACTION: Final = 32  # runaway recursion would crash compiled code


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
