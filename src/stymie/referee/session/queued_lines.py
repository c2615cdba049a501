"""Players' lines that come early: past a prompt of their own, or before the table gets to them.

A line is refused only for what its player can see. So it is never tried past a prompt and then
taken back: the prompt is declined for good, and a line that then does not fit is dropped.
"""

from stymie.core.errors import IllegalLineError, LineError
from stymie.core.words import fold
from stymie.referee.session.apply_line import check_before_prompt, hear
from stymie.referee.session.commands import check_faces
from stymie.referee.session.snapshot import Held
from stymie.referee.session.working_copy import Draft, PromptOpenError
from stymie.referee.visibility.without_hidden import skip_unseen_turns, unseen_has_turn

MOST_HELD = 200


def say_now(draft: Draft, text: str) -> None:
    """Apply a player's answer, or hold it if it fits what they see but someone hidden is to act."""
    if any(held.seat == draft.seat and not held.proposed_at for held in draft.snapshot.held):
        raise IllegalLineError("A line of yours is waiting. Say cancel to take it back.")
    if unseen_has_turn(draft):
        real = draft.mark()
        skip_unseen_turns(draft)
        seen = draft.snapshot = draft.snapshot.by_hand()
        _say(draft, text)
        harmless = draft.snapshot == seen
        draft.back_to(real)
        if harmless:
            return
        if not draft.awaits_speaker:
            hold(draft, text)
            return
    _say(draft, text)


def _say(draft: Draft, text: str) -> None:
    lines = _face_by_face(text)
    if len(lines) > 1 and not draft.optional:
        check_faces(draft, text.partition(" ")[2])
    try:
        hear(draft, lines[0])
        del lines[0]
    except PromptOpenError:
        check_before_prompt(draft, lines[0])
        draft.decline()
    for line in lines:
        try:
            _hear_past_prompts(draft, line)
        except LineError as refusal:
            _drop(draft, line, refusal)
            return


def _hear_past_prompts(draft: Draft, text: str) -> None:
    while True:
        try:
            hear(draft, text)
            return
        except PromptOpenError:
            if draft.can_avert_harm:
                raise
            draft.decline()


def _face_by_face(text: str) -> list[str]:
    """A prompt may come between two faces."""
    command, _, rest = text.partition(" ")
    faces = rest.replace(",", " ").split() if fold(command) == "roll" else []
    return [f"roll {face}" for face in faces] or [text]


def _drop(draft: Draft, text: str, refusal: LineError) -> None:
    assert draft.seat is not None
    draft.tell(f'"{text}" is dropped. {refusal}', to=draft.seat.name)


def hold(draft: Draft, text: str) -> None:
    assert draft.seat is not None
    more = [Held(seat=draft.seat, text=line) for line in _face_by_face(text)]
    held = (*draft.snapshot.held, *more)
    if len(held) > MOST_HELD:
        raise IllegalLineError(f"At most {MOST_HELD} lines can wait. Say cancel to clear yours.")
    draft.change(held=held)


def release(draft: Draft) -> None:
    """Hear each held line whose player the table is waiting for, until none is."""
    speaker, gone_by = draft.seat, list(draft.gone_by)
    while draft.snapshot.held:
        current = [held for held in draft.snapshot.held if not held.has_lapsed(draft.question)]
        draft.change(held=tuple(current))
        waiting = [held for held in current if not held.proposed_at]
        firsts = {held.seat: held for held in reversed(waiting)}.values()
        asking = {held.seat for held in current if held.proposed_at == draft.question}
        ready = [held for held in sorted(firsts, key=current.index) if held.seat not in asking]
        if not any(_advance(draft, held) for held in ready):
            break
    draft.seat, draft.gone_by = speaker, gone_by


def _advance(draft: Draft, held: Held) -> bool:
    """Hear the line, or decline a prompt in its way, or drop it. False if it must wait."""
    draft.seat, draft.gone_by = held.seat, []
    if not draft.awaits_speaker:
        return False
    before = draft.mark()
    others = tuple(each for each in draft.snapshot.held if each is not held)
    draft.change(held=others)
    try:
        hear(draft, held.text)
    except PromptOpenError:
        draft.back_to(before)
        draft.decline()
    except LineError as refusal:
        draft.back_to(before)
        draft.change(held=others)
        _drop(draft, held.text, refusal)
    # A line written beforehand never gives up a chance to avoid harm.
    if any(each.averts_harm for each in draft.gone_by):
        draft.back_to(before)
        return False
    return True
