"""Players' lines that wait for the GM to approve them."""

from typing import TYPE_CHECKING

from stymie.core.errors import IllegalLineError
from stymie.core.moves import Move
from stymie.referee.language.parser import whole_line
from stymie.referee.session.replay import PendingQuestion
from stymie.referee.session.snapshot import QueuedLine, Seat

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import WorkingCopy


def propose(working: WorkingCopy, seat: Seat, text: str, question: str) -> None:
    """Add a proposal, in place of the seat's earlier one at that question."""
    proposal = QueuedLine(seat=seat, text=text, proposed_at=question)
    kept = [
        each for each in working.snapshot.held if (each.seat, each.proposed_at) != (seat, question)
    ]
    working.update(held=(proposal, *kept))


def propose_if_needed(working: WorkingCopy, seat: Seat, move: Move) -> bool:
    """Propose a move that fits what its player sees, if it needs approval or a secret forbids it.

    To refuse it for a secret would let the player search for secrets unnoticed.
    """
    assert isinstance(working.pause, PendingQuestion)
    line, refusal = (
        whole_line(working.fight, move),
        working.pause.question.refusal(working.fight, move),
    )
    if refusal:
        working.tell(f'{seat.name} cannot see what stops "{line}": {refusal}')
    if refusal or move.verb.needs_approval:
        propose(working, seat, line, working.question)
    return bool(refusal) or move.verb.needs_approval


def take_proposal(working: WorkingCopy) -> QueuedLine:
    """Remove the latest proposal, and return it."""
    for held in working.snapshot.held:
        if held.proposed_at:
            working.update(held=tuple(each for each in working.snapshot.held if each is not held))
            return held
    raise IllegalLineError("No line is waiting for approval.")
