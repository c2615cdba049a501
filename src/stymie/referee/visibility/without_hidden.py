"""Hides the turns of hidden fighters, since a gap in the order would give them away."""

from stymie.core.moves import END, Move
from stymie.referee.session.snapshot import BY_HAND
from stymie.referee.session.working_copy import WorkingCopy

_MOST_TURNS_SKIPPED = 4  # for each fighter, in case nobody is left in sight


def hidden_has_turn(working: WorkingCopy) -> bool:
    return working.at_turn and not all(map(working.sees, working.awaited))


def skip_hidden_turns(working: WorkingCopy) -> None:
    """Advance to where the fight will be if the hidden fighters do nothing."""
    if not hidden_has_turn(working):
        return
    real = working.snapshot
    working.snapshot = real.by_hand()
    for _ in range(_MOST_TURNS_SKIPPED * len(working.fight.fighters)):
        if hidden_has_turn(working):
            working.answer(Move(END, next(who for who in working.awaited if not working.sees(who))))
    working.update(**{key: getattr(real, key) for key in BY_HAND})
