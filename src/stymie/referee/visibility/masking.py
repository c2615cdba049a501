"""Temporarily removes a fight's secrets, so that the rules can be asked on a player's behalf."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from stymie.core.position import Decided, Known
from stymie.core.state import ABSENT, OUT
from stymie.referee.session.snapshot import Seat
from stymie.referee.visibility.knowledge import Knowledge, closed_slots

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import WorkingCopy


@contextmanager
def masked(
    working: WorkingCopy, seat: Seat | None, so_far: list[Known] | None = None
) -> Iterator[None]:
    """In the block, hidden fighters are absent and closed foes have a placeholder's numbers.

    It is for listing, judging and choosing moves: nothing may be played. Someone hidden who has
    made a move `so_far` in the action, by default up to the pause, stays as a placeholder.
    """
    if seat is None:
        yield
        return
    fight, known = working.fight, Knowledge(working.fight, seat)
    steps = working.known if so_far is None else so_far
    said = [each.move for each in steps if isinstance(each, Decided) and each.move]
    movers = {move.who for move in said}
    moves = [part for move in said if move.who in known.closed for part in move.actions()]

    state = fight.copy_state()
    sheets = [(who, who.version, who.powers) for who in known.closed]
    things = [move.thing for move in moves]
    placeholder = working.engine.placeholder((known.allies or fight.fighters)[0])
    slots = closed_slots(fight.game.layout)
    try:
        for who in known.closed:
            who.use_sheet(placeholder.version)
            who.powers = ()
            for slot in slots:
                who[slot] = placeholder[slot]
            if who in known.hidden and who not in movers:
                who[OUT] = ABSENT
        for move in moves:
            move.thing = 0  # the placeholder may have only one weapon
        yield
    finally:
        fight.restore(state)
        for who, version, powers in sheets:
            who.use_sheet(version)
            who.powers = powers
        for move, thing in zip(moves, things, strict=True):
            move.thing = thing
