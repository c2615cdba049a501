"""Log entries for who added a modifier or declined an option, which the rules do not know."""

from typing import TYPE_CHECKING

from stymie.core.moves import Move
from stymie.core.state import Fighter
from stymie.core.words import listing
from stymie.referee.language.parser import spell

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import WorkingCopy


def tell_additions(working: WorkingCopy, move: Move) -> None:
    """Log a player's modifiers or card, since others may not see the sum that holds them."""
    added = [
        " ".join(filter(None, [f"{each.value:+}", each.kind, each.cause]))
        for action in move.actions()
        for each in action.modifiers
    ]
    if working.seat is not None and (added or move.verb.late):
        name = move.who.name
        addition = f"adds {', '.join(added)} to {move.verb.name}"
        text = f"{name} {addition}" if added else f"{name} plays {spell(working.fight, move)}"
        working.tell(text, "modifier", who=name, by=working.speaker)


def tell_declined(working: WorkingCopy, fighters: list[Fighter], why: str = "") -> None:
    """Log the options declined for these fighters, with one entry for each group of like ones.

    With no `why`, the speaker's own line declined them, so the entry is marked `routine`.
    """
    groups: dict[tuple[int, bool, str], list[str]] = {}
    for who in fighters:
        # The action itself logs a chance to avoid harm.
        if verbs := [verb.name for verb in working.offered(who) if not verb.averts_harm]:
            groups.setdefault((who.side, who.hidden, listing(verbs)), []).append(who.name)
    for (*_, options), names in groups.items():
        text = f"{options} is declined for {listing(names, 'and', most=6)}"
        more = {} if why else {"routine": True}
        working.tell(f"The chance to {text} {why}".strip(), "declined", who=names[0], **more)
