"""The answers that nobody need give: those of standing orders, and of fighters left to tactics."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from stymie.analysis.playouts import ROUND_CAP, SEED_BITS
from stymie.core.errors import LineError
from stymie.core.moves import Move, Verb
from stymie.core.questions import Question
from stymie.core.state import ROUND, Fighter
from stymie.referee.language.legal_moves import fit
from stymie.referee.language.names import present
from stymie.referee.language.parser import Spoken, split_words
from stymie.referee.session.notices import tell_declined
from stymie.referee.session.proposals import put_to_gm
from stymie.referee.session.replay import PROGRAM, Asking
from stymie.referee.session.snapshot import Answer, Order
from stymie.referee.session.tactic_moves import players_move, tactics_move

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import Draft


def answers(draft: Draft, began: int) -> tuple[Answer, ...]:
    """The next such answers, if there are any. `began` is the round in which the line was said."""
    if not isinstance(draft.pause, Asking):
        return ()
    question = draft.pause.question
    if draft.fight[ROUND] > began + ROUND_CAP:
        draft.change(autos={})
        draft.tell(f"Tactics stop playing, after {ROUND_CAP} rounds")
    automatic = [who for who in draft.pause.fighters if draft.is_auto(who)]
    if draft.at_turn and automatic:
        seats = draft.snapshot.auto_seats
        ready = [who for who in automatic if seats.get(who.name) == seats.get(automatic[0].name)]
        return _up_to_a_move([_by_tactic(draft, question, ready)])
    if automatic or draft.at_turn:
        return _up_to_a_move(_by_tactic(draft, question, [who]) for who in automatic)
    given = _up_to_a_move(_by_order(draft, question, who) for who in draft.pause.fighters)
    passing = {answer.who for answer in given if answer.kind == "pass"}
    declined = [who for who in draft.pause.fighters if who.name in passing]
    tell_declined(draft, declined, "by standing orders")
    return given


def _up_to_a_move(answers: Iterable[Answer | None]) -> tuple[Answer, ...]:
    """A pass changes nothing, so the action need not be run again for each one in a crowd."""
    given = []
    for answer in filter(None, answers):
        given.append(answer)
        if answer.kind != "pass":
            break
    return tuple(given)


def _by_tactic(draft: Draft, question: Question, ready: list[Fighter]) -> Answer | None:
    """A tactic that a player has called on sees what they do, and needs the GM when they would."""
    cup, seat = draft.cup(), draft.snapshot.auto_seats.get(ready[0].name)
    seed = cup.draw(2**SEED_BITS)
    draft.change(drawn=cup.drawn)
    if seat is None:
        move = tactics_move(draft.fight, question, ready, seed)
    else:
        move = players_move(draft, seat, ready, seed)
    if move is None and question.optional:
        return draft.passing(ready[0], PROGRAM, True)
    if move is not None and (seat is None or not put_to_gm(draft, seat, move)):
        return draft.spelled(move, PROGRAM)
    stopped = ready[0] if move is None else move.who
    autos = {name: last for name, last in draft.snapshot.autos.items() if name != stopped.name}
    draft.change(autos=autos)
    return None


def _by_order(draft: Draft, question: Question, who: Fighter) -> Answer | None:
    orders = [order for order in draft.snapshot.orders if order.who == who.name]
    if not orders and not draft.allies_only:
        return None
    verbs = {verb.name: verb for verb in draft.offered(who)}
    concerned = question.concerns(draft.fight)
    for order in orders:
        due = not order.about or order.about in [each.name for each in concerned]
        if order.mode in ("always", "if") and order.verb in verbs and due:
            move = _ordered_move(draft, question, who, verbs[order.verb], order)
            if move is not None:
                if order.mode == "if":
                    draft.change(
                        orders=tuple(each for each in draft.snapshot.orders if each != order)
                    )
                return draft.spelled(move, PROGRAM)

    about_foes = bool(concerned) and all(each.side != who.side for each in concerned)
    spared = draft.allies_only and about_foes
    wanted = {name: not spared or verb in who.powers for name, verb in verbs.items()}
    wanted |= {order.verb: order.mode != "never" for order in orders if order.mode != "if"}
    unwanted = not any(wanted[name] for name in verbs)
    return draft.passing(who, PROGRAM, True) if question.optional and unwanted else None


def _ordered_move(
    draft: Draft, question: Question, who: Fighter, verb: Verb, order: Order
) -> Move | None:
    """None where the order does not suit this occasion, so that its fighter is asked instead."""
    spoken = Spoken(who, verb, split_words(order.words), present(draft.fight))
    try:
        move = fit(draft.fight, question, spoken)
    except LineError:
        return None
    return None if isinstance(move, str) else move
