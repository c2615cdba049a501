"""Players' lines that wait for the GM to approve them."""

from typing import TYPE_CHECKING

from stymie.core.errors import IllegalLineError
from stymie.core.moves import Move
from stymie.referee.language.parser import whole_line
from stymie.referee.session.replay import Asking
from stymie.referee.session.snapshot import Held, Seat

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import Draft


def propose(draft: Draft, seat: Seat, text: str, question: str) -> None:
    """It takes the place of the seat's earlier proposal at that question."""
    proposal = Held(seat=seat, text=text, proposed_at=question)
    kept = [
        each for each in draft.snapshot.held if (each.seat, each.proposed_at) != (seat, question)
    ]
    draft.change(held=(proposal, *kept))


def put_to_gm(draft: Draft, seat: Seat, move: Move) -> bool:
    """Propose a move that fits what its player sees, if it needs approval or a secret forbids it.

    To refuse it for a secret would let the player search for secrets unnoticed.
    """
    assert isinstance(draft.pause, Asking)
    line, refusal = whole_line(draft.fight, move), draft.pause.question.refusal(draft.fight, move)
    if refusal:
        draft.tell(f'{seat.name} cannot see what stops "{line}": {refusal}')
    if refusal or move.verb.needs_approval:
        propose(draft, seat, line, draft.question)
    return bool(refusal) or move.verb.needs_approval


def take_proposal(draft: Draft) -> Held:
    """The latest."""
    for held in draft.snapshot.held:
        if held.proposed_at:
            draft.change(held=tuple(each for each in draft.snapshot.held if each is not held))
            return held
    raise IllegalLineError("No line is waiting for approval.")
