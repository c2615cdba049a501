"""Hides the turns of hidden fighters, since a gap in the order would give them away."""

from stymie.core.moves import Move
from stymie.core.turns import END
from stymie.referee.session.snapshot import BY_HAND
from stymie.referee.session.working_copy import Draft

_MOST_TURNS_SKIPPED = 4  # for each fighter, in case nobody is left in sight


def unseen_has_turn(draft: Draft) -> bool:
    return draft.at_turn and not all(map(draft.sees, draft.awaited))


def skip_unseen_turns(draft: Draft) -> None:
    """Bring the draft to where the fight will be if they do nothing."""
    if not unseen_has_turn(draft):
        return
    real = draft.snapshot
    draft.snapshot = real.by_hand()
    for _ in range(_MOST_TURNS_SKIPPED * len(draft.fight.fighters)):
        if unseen_has_turn(draft):
            draft.answer(Move(END, next(who for who in draft.awaited if not draft.sees(who))))
    draft.change(**{key: getattr(real, key) for key in BY_HAND})
