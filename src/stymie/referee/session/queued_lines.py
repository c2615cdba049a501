"""Queues players' lines that come early: before their turn, or before a prompt is answered.

A line is refused only for what its player can see. So it is never tried past a prompt and then
taken back: the prompt is declined for good, and a line that then does not fit is dropped.
"""

from stymie.core.errors import IllegalLineError, LineError
from stymie.core.words import fold
from stymie.referee.session.apply_line import apply_line, validate_before_prompt
from stymie.referee.session.commands import validate_faces
from stymie.referee.session.snapshot import QueuedLine
from stymie.referee.session.working_copy import PromptOpenError, WorkingCopy
from stymie.referee.visibility.without_hidden import hidden_has_turn, skip_hidden_turns

MOST_QUEUED = 200


def say_now(working: WorkingCopy, text: str) -> None:
    """Apply a player's answer. Queue it if it looks right to them but a hidden fighter is next."""
    if any(held.seat == working.seat and not held.proposed_at for held in working.snapshot.held):
        raise IllegalLineError("A line of yours is waiting. Say cancel to take it back.")
    if hidden_has_turn(working):
        real = working.savepoint()
        skip_hidden_turns(working)
        seen = working.snapshot = working.snapshot.by_hand()
        _say(working, text)
        harmless = working.snapshot == seen
        working.restore(real)
        if harmless:
            return
        if not working.awaits_speaker:
            enqueue(working, text)
            return
    _say(working, text)


def _say(working: WorkingCopy, text: str) -> None:
    lines = _face_by_face(text)
    if len(lines) > 1 and not working.optional:
        validate_faces(working, text.partition(" ")[2])
    try:
        apply_line(working, lines[0])
        del lines[0]
    except PromptOpenError:
        validate_before_prompt(working, lines[0])
        working.decline()
    for line in lines:
        try:
            _apply_past_prompts(working, line)
        except LineError as refusal:
            _drop(working, line, refusal)
            return


def _apply_past_prompts(working: WorkingCopy, text: str) -> None:
    while True:
        try:
            apply_line(working, text)
            return
        except PromptOpenError:
            if working.can_avert_harm:
                raise
            working.decline()


def _face_by_face(text: str) -> list[str]:
    """Split a roll into one line for each face, since a prompt may come between two faces."""
    command, _, rest = text.partition(" ")
    faces = rest.replace(",", " ").split() if fold(command) == "roll" else []
    return [f"roll {face}" for face in faces] or [text]


def _drop(working: WorkingCopy, text: str, refusal: LineError) -> None:
    assert working.seat is not None
    working.tell(f'"{text}" is dropped. {refusal}', to=working.seat.name)


def enqueue(working: WorkingCopy, text: str) -> None:
    assert working.seat is not None
    more = [QueuedLine(seat=working.seat, text=line) for line in _face_by_face(text)]
    held = (*working.snapshot.held, *more)
    if len(held) > MOST_QUEUED:
        raise IllegalLineError(f"At most {MOST_QUEUED} lines can wait. Say cancel to clear yours.")
    working.update(held=held)


def release(working: WorkingCopy) -> None:
    """Apply each queued line whose player is being waited for, until there is none."""
    speaker, skipped_prompts = working.seat, list(working.skipped_prompts)
    while working.snapshot.held:
        current = [held for held in working.snapshot.held if not held.has_lapsed(working.question)]
        working.update(held=tuple(current))
        waiting = [held for held in current if not held.proposed_at]
        firsts = {held.seat: held for held in reversed(waiting)}.values()
        asking = {held.seat for held in current if held.proposed_at == working.question}
        ready = [held for held in sorted(firsts, key=current.index) if held.seat not in asking]
        if not any(_advance(working, held) for held in ready):
            break
    working.seat, working.skipped_prompts = speaker, skipped_prompts


def _advance(working: WorkingCopy, held: QueuedLine) -> bool:
    """Apply the line, or decline a prompt in its way, or drop it. False if it must wait."""
    working.seat, working.skipped_prompts = held.seat, []
    if not working.awaits_speaker:
        return False
    before = working.savepoint()
    others = tuple(each for each in working.snapshot.held if each is not held)
    working.update(held=others)
    try:
        apply_line(working, held.text)
    except PromptOpenError:
        working.restore(before)
        working.decline()
    except LineError as refusal:
        working.restore(before)
        working.update(held=others)
        _drop(working, held.text, refusal)
    # A line written beforehand never gives up a chance to avoid harm.
    if any(each.averts_harm for each in working.skipped_prompts):
        working.restore(before)
        return False
    return True
