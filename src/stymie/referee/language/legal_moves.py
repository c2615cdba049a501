"""Lists the legal moves at a question, and matches a line to one of them."""

from stymie.core.errors import AmbiguousLineError, IllegalLineError
from stymie.core.fight import Fight
from stymie.core.moves import BARE_HANDS, Move, Verb
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.words import listing
from stymie.referee.language.parser import UNSAID, ParsedLine, read_move, spell

MOST_LISTED = 100  # moves of one verb; past that it is offered by name alone


def asked(fight: Fight, question: Question) -> list[Fighter]:
    """The fighters who can answer the question."""
    everyone = fight.order() if question.who is None else [question.who]
    return [
        who
        for who in everyone
        if question.is_open_to(fight, who)
        and (
            question is fight.turn
            or any(question.allows(fight, who, verb) for verb in question.verbs)
        )
    ]


def open_verbs(fight: Fight, question: Question, who: Fighter) -> list[Verb]:
    return [verb for verb in question.verbs if question.allows(fight, who, verb)]


def options(fight: Fight, question: Question, who: Fighter) -> dict[str, Move | None]:
    """Each line, less the name, with its move; or with None if it stands for many moves."""
    listed: dict[str, Move | None] = {}
    for verb in question.verbs:
        moves = question.moves(fight, who, verb)
        if moves and (len(moves) > MOST_LISTED or verb.is_family(fight, who)):
            listed[verb.name] = None
        else:
            listed |= {spell(fight, move): move for move in moves}
    return listed


def fit(fight: Fight, question: Question, parsed: ParsedLine) -> Move | str:
    """The move that a line makes here, or why it makes none: "" if its verb is not asked for."""
    if parsed.verb not in question.verbs:
        return ""
    who = speaker(fight, question, parsed)
    if who is None:
        return "the fight is over" if fight.over else ""
    move = read_move(fight, who, parsed)
    for action in move.actions():
        if action.thing == UNSAID:
            _supply_thing(fight, question, action)
    return question.refusal(fight, move) or move


def speaker(fight: Fight, question: Question, parsed: ParsedLine) -> Fighter | None:
    if parsed.verb.by_gm:
        return fight.gm
    if parsed.who is not None:
        return None if parsed.who is fight.gm else parsed.who
    everyone = asked(fight, question)
    if len(everyone) > 1:
        names = listing([who.name for who in everyone])
        raise AmbiguousLineError(f"Start the line with who is to {parsed.verb.name}: {names}.")
    return everyone[0] if everyone else None


def _supply_thing(fight: Fight, question: Question, action: Move) -> None:
    """Fill in the only suitable weapon or the like. If none suits, use the first, to be refused."""
    things = action.verb.things(fight, action.who)
    joined, action.then = action.then, None
    suitable = []
    tried = sorted({each.thing for each in action.verb.candidates(fight, action.who)})
    for thing in tried:
        action.thing = thing
        if not question.refusal(fight, action):
            suitable.append(thing)
    action.then = joined
    if not tried:
        raise IllegalLineError(f"{action.who.name} has no usual {action.verb.thing_kind}.")
    suitable = [thing for thing in suitable if things[thing] != BARE_HANDS] or suitable or tried[:1]
    if len(suitable) > 1:
        choices = listing([f'"with {things[thing]}"' for thing in suitable])
        raise AmbiguousLineError(f"Say which {action.verb.thing_kind}: {choices}.")
    action.thing = suitable[0]


def objection(fight: Fight, question: Question, parsed: ParsedLine) -> str | None:
    """Why a line or bare verb is not open here; "" if it is, and None if it is not asked for."""
    who = speaker(fight, question, parsed) if parsed.verb in question.verbs else None
    if who is None:
        return None
    if parsed.words:
        fitted = fit(fight, question, parsed)
        return fitted if isinstance(fitted, str) else ""
    known = {fight.gm, *parsed.visible}
    moves = [
        move for move in parsed.verb.candidates(fight, who) if {move.target, move.ally} <= known
    ]
    reasons = {move: question.refusal(fight, move) for move in moves}
    if not all(reasons.values()):
        return ""
    # Prefer the reason that applies to a foe: that an ally is not a target says little.
    telling = sorted(moves, key=lambda move: (not who.can_target(move.target), move.target is who))
    return reasons[telling[0]] if telling else f"they have no {parsed.verb.thing_kind} for it"
