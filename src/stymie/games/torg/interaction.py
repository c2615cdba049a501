"""What a successful interaction attack does: Stymied, Vulnerable and the Player's Call."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.conditions import inflict
from stymie.core.fight import Fight
from stymie.core.journal import Outcome
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question, Stakes
from stymie.core.state import OUT, REMOVED, Fighter
from stymie.games.torg.dice import OUTSTANDING, STANDARD
from stymie.games.torg.state import LESSER, LOSE_TURN, STYMIED, VULNERABLE

_AFTER_SUCCESS: Final = "After a successful interaction attack"


def _call(name: str, form: str, effect: str) -> Verb:
    summary = f"After an Outstanding interaction attack: {effect}."
    return Verb(name, form, summary=summary, needs_approval=True)


INFLICT_STYMIED: Final = Verb("inflict stymied", summary=f"{_AFTER_SUCCESS}: {STYMIED.meaning}.")
INFLICT_VULNERABLE: Final = Verb(
    "inflict vulnerable", summary=f"{_AFTER_SUCCESS}: {VULNERABLE.meaning}."
)
CALL_TAKE_OUT: Final = _call("call take-out", "", "a lesser foe is out")
CALL_LOSE_TURN: Final = _call("call lose-turn", "", "the foe loses a turn")
CALL: Final = _call("call", "TEXT", "anything that the GM agrees to")
INFLICTIONS: Final = (INFLICT_STYMIED, INFLICT_VULNERABLE)
CALLS: Final = (CALL_TAKE_OUT, CALL_LOSE_TURN, CALL)


def apply_interaction(fight: Fight, attacker: Fighter, target: Fighter, outcome: Outcome) -> None:
    steps = 1 if outcome is STANDARD else 2
    for step in range(steps):
        choice = fight.ask(Inflicting(attacker, target, step + 1, steps))
        if choice is not None:
            inflict(fight, target, STYMIED if choice.verb is INFLICT_STYMIED else VULNERABLE)
    if outcome is OUTSTANDING:
        _players_call(fight, attacker, target)


def _players_call(fight: Fight, attacker: Fighter, target: Fighter) -> None:
    call = fight.ask(PlayersCall(attacker, target))
    if call is None:
        return
    if call.verb is CALL_TAKE_OUT:
        fight.take_out(target, REMOVED)
    elif call.verb is CALL_LOSE_TURN:
        inflict(fight, target, LOSE_TURN)
    else:
        fight.log.tell("{who}'s call on {whom}: {what}", attacker, target, call.text)
        fight.log.tell("The GM gives it effect, with set, apply or remove", kind="reminder")


class _AboutTarget(Question):
    def __init__(self, topic: str, verbs: tuple[Verb, ...], who: Fighter, target: Fighter) -> None:
        super().__init__(topic, verbs, who, optional=False)
        self.target = target

    def stakes(self, fight: Fight, who: Fighter) -> Stakes:
        return Stakes(who, self.target)

    def asks(self, fight: Fight, who: Fighter) -> bool:
        # The dying choose too, but nobody chooses for a target that has left.
        return who is self.who and who[OUT] < REMOVED and not self.target.out


@final
class Inflicting(_AboutTarget):
    def __init__(self, attacker: Fighter, target: Fighter, step: i64, steps: i64) -> None:
        super().__init__("inflict", INFLICTIONS, attacker, target)
        self.step = step
        self.steps = steps

    def describe(self, fight: Fight) -> str:
        which = "one effect" if self.steps == 1 else "two effects" if self.step == 1 else "one more"
        return f"{which} on {self.target.name}"


@final
class PlayersCall(_AboutTarget):
    def __init__(self, attacker: Fighter, target: Fighter) -> None:
        super().__init__("call", CALLS, attacker, target)

    def describe(self, fight: Fight) -> str:
        return f"a Player's Call on {self.target.name}"

    def objection(self, fight: Fight, move: Move) -> str:
        if move.verb is CALL_TAKE_OUT and not self.target[LESSER]:
            return (
                "only a lesser foe can be taken out: an ordinary one, or after `set NAME lesser 1`"
            )
        return ""
