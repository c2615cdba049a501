"""What conditions forbid their bearer to do, and what they compel."""

from typing import TYPE_CHECKING, Final

from stymie.core.moves import END, POINT, Move
from stymie.core.state import Condition, Fighter

if TYPE_CHECKING:
    from stymie.core.fight import Fight
    from stymie.core.questions import Question

GROUPS: Final = ["actions", "reactions", "moving", "powers"]  # besides the name of any one option
ONLY_SOURCE: Final = "source"
NOT_SOURCE: Final = "not-source"


def restriction(fight: Fight, question: Question, move: Move) -> str:
    """Why a condition rules out a move that is otherwise legal, or ""."""
    who = move.who
    if not fight.is_restricted(who) or not (question.optional or question is fight.turn):
        return ""
    for condition in fight.restricting:
        if who[condition] and not _allows(fight, condition, question, move):
            return f"they are {condition.names[who[condition] - 1]}"
    return ""


def forbids_moving(fight: Fight, who: Fighter) -> str:
    for condition in fight.restricting:
        if who[condition] and "moving" in condition.forbids:
            return f"they are {condition.names[who[condition] - 1]}"
    return ""


def _allows(fight: Fight, condition: Condition, question: Question, move: Move) -> bool:
    if any(_forbids(fight, condition, question, action) for action in move.actions()):
        return False
    if question is not fight.turn or move.verb.any_time or move.verb.name in condition.compels:
        return True
    return not (fight.turn.asks(fight, move.who) and _can_obey(fight, condition, move.who))


def _can_obey(fight: Fight, condition: Condition, who: Fighter) -> bool:
    """Whether one of the options that it compels is open, so that nothing else is."""
    for verb in fight.turn.verbs:
        if verb.name in condition.compels and not who.out:
            for move in verb.candidates(fight, who):
                is_open = not verb.objection(fight, move) and not verb.is_futile(fight, move)
                if is_open and not _is_forbidden(fight, move):
                    return True
    return False


def _is_forbidden(fight: Fight, move: Move) -> bool:
    held = [condition for condition in fight.restricting if move.who[condition]]
    return any(_forbids(fight, condition, fight.turn, move) for condition in held)


def _forbids(fight: Fight, condition: Condition, question: Question, move: Move) -> bool:
    if move.verb is END:
        return False
    if move.verb.name in condition.forbids or _group_of(fight, question, move) in condition.forbids:
        return True
    if "powers" in condition.forbids and move.verb in move.who.powers:
        return True
    source = None if condition.source is None else fight.linked(move.who[condition.source])
    foes = [who for who in move.targets() if who.side != move.who.side]
    if source is None or source.out or not foes:
        return False
    return condition.aim_at == (NOT_SOURCE if source in foes else ONLY_SOURCE)


def _group_of(fight: Fight, question: Question, move: Move) -> str:
    """Adding to one's own roll is neither an action nor a reaction."""
    verb = move.verb
    if verb.any_time or verb.is_granted:
        return ""
    if question is fight.turn:
        return "moving" if verb.form == POINT else "actions"
    return "" if question.is_about_own_roll(move.who) else "reactions"
