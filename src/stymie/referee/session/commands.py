"""Commands that are not a fighter's move, such as roll, dice, auto, join and note."""

from collections.abc import Callable
from dataclasses import replace

from stymie.core.dice import DONE
from stymie.core.errors import IllegalLineError, MalformedLineError
from stymie.core.state import ROUND, Fighter
from stymie.core.words import fold
from stymie.referee.language import names, numbers
from stymie.referee.session import newcomers_and_party
from stymie.referee.session.proposals import propose, take_proposal
from stymie.referee.session.replay import PROGRAM, PendingRoll, face_answer
from stymie.referee.session.snapshot import ANY_QUESTION, Answer
from stymie.referee.session.working_copy import PromptOpenError, WorkingCopy
from stymie.referee.visibility.without_hidden import skip_hidden_turns


def _skip(working: WorkingCopy, rest: str) -> None:
    if rest:
        raise MalformedLineError("Nothing follows skip.")
    if working.optional:
        working.decline(outright=True)


def next_roll(working: WorkingCopy, refusal: str = "No roll is awaited.") -> PendingRoll:
    while working.optional:
        if working.seat is not None:
            raise PromptOpenError
        working.decline()
    if working.seat is not None and not working.awaits_speaker:
        raise IllegalLineError("No roll of yours is awaited.")
    if not isinstance(working.pause, PendingRoll):
        raise IllegalLineError(refusal)
    return working.pause


def _roll(working: WorkingCopy, rest: str) -> None:
    faces = numbers.plain_numbers(rest).replace(",", " ").split()
    if not faces:
        _roll_for_them(working)
    for count, typed in enumerate(faces):
        too_many = f"That is too many faces: {count} would do."
        pending = next_roll(working, too_many) if count else next_roll(working)
        working.add(face_answer(pending, _face(pending, typed), working.speaker))


def _face(pending: PendingRoll, typed: str) -> int:
    dice, sides = pending.dice, pending.dice.sides(pending.stage)
    named = {str(face): face for face in range(1, sides + 1)}
    named |= {dice.face_name(pending.stage, face).casefold(): face for face in named.values()}
    face = named.get(typed.casefold().lstrip("0"))
    if face is None:
        raise IllegalLineError(f'A d{sides} has no face "{typed}".')
    return face


def validate_faces(working: WorkingCopy, faces: str) -> None:
    """Refuse a face that the awaited roll cannot show. Any extra faces are ignored."""
    pending = replace(next_roll(working), faces=[])
    for typed in faces.replace(",", " ").split():
        if pending.stage != DONE:
            pending.add(_face(pending, typed))


def _roll_for_them(working: WorkingCopy) -> None:
    pending = next_roll(working)
    pending, seeded, answers = replace(pending, faces=[]), working.seeded_dice(), []
    while pending.stage != DONE:
        face = seeded.draw(pending.dice.sides(pending.stage))
        answers.append(face_answer(pending, face, PROGRAM))
        pending.add(face)
    working.update(drawn=seeded.drawn)
    working.add(*answers)


def _total(working: WorkingCopy, rest: str) -> None:
    total = numbers.number(rest, "what the dice came to")
    pending = next_roll(working)
    if not pending.dice.by_total:
        raise IllegalLineError("This roll needs each face. Give them with roll.")
    if pending.faces:
        raise IllegalLineError("Some faces of this roll are in. Give the rest with roll, or undo.")
    if not pending.dice.can_total(total):
        raise IllegalLineError(f"{pending.dice.label} cannot come to {total}, before modifiers.")
    working.add(
        Answer(
            kind="total",
            topic=pending.purpose,
            who=pending.who.name,
            text=str(total),
            by=working.speaker,
        )
    )


def _whose(working: WorkingCopy, typed: str) -> list[Fighter]:
    """The speaker's fighters among those named, with commas between; by default, all of them."""
    chosen: list[Fighter] = []
    for name in map(str.strip, typed.split(",")):
        group = (
            names.group_named(working.fight, working.visible, name) if typed else working.visible
        )
        if not any(map(working.owns, group)):
            raise IllegalLineError(f"{name or 'That'} is not yours to speak for.")
        chosen += filter(working.owns, group)
    return chosen


def _dice(working: WorkingCopy, rest: str) -> None:
    mode, _, whose = rest.partition(" ")
    manual = names.pick(mode, ["auto", "manual"], "way to roll") == 1
    if not whose and working.seat is None:
        working.update(manual=manual, other_dice=())
    else:
        chosen = {who.name for who in _whose(working, whose)}
        before = set(working.snapshot.other_dice)
        others = before - chosen if manual == working.snapshot.manual else before | chosen
        if working.seat is not None:
            if changed := ", ".join(sorted(others ^ before)):
                line = f"dice {'manual' if manual else 'auto'} {changed}"
                propose(working, working.seat, line, ANY_QUESTION)
            return
        working.update(other_dice=tuple(sorted(others)))
    working.tell(f"Dice are {'manual' if manual else 'automatic'} for {whose or 'everyone'}")
    working.add()


def _auto(working: WorkingCopy, rest: str) -> None:
    whose, _, span = rest.rpartition(" ")
    if (span := fold(span)) not in ("always", "off"):
        whose, span = rest, ""
    if whose or span:
        chosen = {who.name for who in _whose(working, whose)}
    else:
        real = working.savepoint()
        skip_hidden_turns(working)
        chosen = {who.name for who in working.awaited if working.owns(who)}
        working.restore(real)
    if not chosen:
        raise IllegalLineError("Nobody of yours is being asked.")
    autos = {name: last for name, last in working.snapshot.autos.items() if name not in chosen}
    if span != "off":
        autos |= dict.fromkeys(sorted(chosen), 0 if span else max(working.fight[ROUND], 1))
    seats = {name: seat for name, seat in working.snapshot.auto_seats.items() if name not in chosen}
    if span != "off" and working.seat is not None:
        seats |= dict.fromkeys(sorted(chosen), working.seat)
    working.update(autos=autos, auto_seats=seats)
    working.add()


def _join(working: WorkingCopy, rest: str) -> None:
    table, placement = newcomers_and_party.newcomer(working.engine.encounter, rest)
    before = len(working.fight.fighters)
    grown = working.engine.encounter.joined_by([table]).data()["fighter"][before:]
    working.update(joined=(*working.snapshot.joined, *grown))
    working.engine = working.engine.with_joined(working.snapshot.joined)
    for each in grown:
        working.add(Answer(kind="join", who=each["name"], text=placement))
        placement = placement and f"after {each['name']}"


def _note(working: WorkingCopy, rest: str) -> None:
    if not rest:
        raise MalformedLineError("The form is: note TEXT.")
    if working.seat is None:
        working.tell(rest, kind="remark")
    else:
        working.tell(f"{working.speaker}: {rest}", kind="remark", by=working.speaker)


def _cancel(working: WorkingCopy, rest: str) -> None:
    kept = [held for held in working.snapshot.held if working.seat not in (None, held.seat)]
    if rest or len(kept) == len(working.snapshot.held):
        raise IllegalLineError("cancel, said alone, takes back lines that are waiting. None is.")
    working.update(held=tuple(kept))


def _veto(working: WorkingCopy, reason: str) -> None:
    proposal = take_proposal(working)
    text = f'The GM turns down "{proposal.text}"'
    working.tell(f"{text}: {reason}" if reason else text, kind="remark", words=[proposal.text])


COMMANDS: frozendict[str, Callable[[WorkingCopy, str], None]] = frozendict(
    roll=_roll,
    total=_total,
    skip=_skip,
    dice=_dice,
    auto=_auto,
    join=_join,
    note=_note,
    cancel=_cancel,
    veto=_veto,
)
