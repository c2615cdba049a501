"""Automatic answers: those of standing orders, and of fighters left to their tactics."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from stymie.analysis.playouts import ROUND_CAP, SEED_BITS
from stymie.core.errors import LineError
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import ROUND, Fighter
from stymie.referee.language.legal_moves import fit
from stymie.referee.language.names import present
from stymie.referee.language.parser import ParsedLine, split_words
from stymie.referee.session.notices import tell_declined
from stymie.referee.session.proposals import propose_if_needed
from stymie.referee.session.replay import PROGRAM, PendingQuestion
from stymie.referee.session.snapshot import Answer, Order
from stymie.referee.session.tactic_moves import players_move, tactics_move

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import WorkingCopy


def answers(working: WorkingCopy, began: int) -> tuple[Answer, ...]:
    """The next such answers, if there are any. `began` is the round in which the line was said."""
    if not isinstance(working.pause, PendingQuestion):
        return ()
    question = working.pause.question
    if working.fight[ROUND] > began + ROUND_CAP:
        working.update(autos={})
        working.tell(f"Tactics stop playing, after {ROUND_CAP} rounds")
    automatic = [who for who in working.pause.fighters if working.is_auto(who)]
    if working.at_turn and automatic:
        seats = working.snapshot.auto_seats
        ready = [who for who in automatic if seats.get(who.name) == seats.get(automatic[0].name)]
        return _up_to_a_move([_by_tactic(working, question, ready)])
    if automatic or working.at_turn:
        return _up_to_a_move(_by_tactic(working, question, [who]) for who in automatic)
    given = _up_to_a_move(_by_order(working, question, who) for who in working.pause.fighters)
    passing = {answer.who for answer in given if answer.kind == "pass"}
    declined = [who for who in working.pause.fighters if who.name in passing]
    tell_declined(working, declined, "by standing orders")
    return given


def _up_to_a_move(answers: Iterable[Answer | None]) -> tuple[Answer, ...]:
    """A pass changes nothing, so the action need not be run again for each one in a crowd."""
    given = []
    for answer in filter(None, answers):
        given.append(answer)
        if answer.kind != "pass":
            break
    return tuple(given)


def _by_tactic(working: WorkingCopy, question: Question, ready: list[Fighter]) -> Answer | None:
    """A player's tactic sees only what the player does, and needs the same approvals."""
    seeded, seat = working.seeded_dice(), working.snapshot.auto_seats.get(ready[0].name)
    seed = seeded.draw(2**SEED_BITS)
    working.update(drawn=seeded.drawn)
    if seat is None:
        move = tactics_move(working, ready, seed)
    else:
        move = players_move(working, seat, ready, seed)
    if move is None and question.optional:
        return working.passing(ready[0], PROGRAM, True)
    if move is not None and (seat is None or not propose_if_needed(working, seat, move)):
        return working.spelled(move, PROGRAM)
    stopped = ready[0] if move is None else move.who
    autos = {name: last for name, last in working.snapshot.autos.items() if name != stopped.name}
    working.update(autos=autos)
    return None


def _by_order(working: WorkingCopy, question: Question, who: Fighter) -> Answer | None:
    orders = [order for order in working.snapshot.orders if order.who == who.name]
    if not orders and not working.allies_only:
        return None
    verbs = {verb.name: verb for verb in working.offered(who)}
    concerned = question.concerns(working.fight)
    for order in orders:
        due = not order.about or order.about in [each.name for each in concerned]
        if order.mode in ("always", "if") and order.verb in verbs and due:
            move = _ordered_move(working, question, who, verbs[order.verb], order)
            if move is not None:
                if order.mode == "if":
                    working.update(
                        orders=tuple(each for each in working.snapshot.orders if each != order)
                    )
                return working.spelled(move, PROGRAM)

    about_foes = bool(concerned) and all(each.side != who.side for each in concerned)
    spared = working.allies_only and about_foes
    wanted = {
        name: not spared or verb in who.powers or verb.is_granted for name, verb in verbs.items()
    }
    wanted |= {order.verb: order.mode != "never" for order in orders if order.mode != "if"}
    unwanted = not any(wanted[name] for name in verbs)
    return working.passing(who, PROGRAM, True) if question.optional and unwanted else None


def _ordered_move(
    working: WorkingCopy, question: Question, who: Fighter, verb: Verb, order: Order
) -> Move | None:
    """None where the order does not suit this occasion, so that its fighter is asked instead."""
    parsed = ParsedLine(who, verb, split_words(order.words), present(working.fight))
    try:
        move = fit(working.fight, question, parsed)
    except LineError:
        return None
    return None if isinstance(move, str) else move
