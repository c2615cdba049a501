"""The lines that are about the table and not a fighter's move: dice, newcomers and the like."""

from collections.abc import Callable
from dataclasses import replace

from stymie.core.dice import DONE
from stymie.core.errors import IllegalLineError, MalformedLineError
from stymie.core.state import ROUND, Fighter
from stymie.core.words import fold
from stymie.referee.language import names, numbers
from stymie.referee.session import newcomers_and_party
from stymie.referee.session.proposals import propose, take_proposal
from stymie.referee.session.replay import PROGRAM, Rolling, face_answer
from stymie.referee.session.snapshot import ANY_QUESTION, Answer
from stymie.referee.session.working_copy import Draft, PromptOpenError
from stymie.referee.visibility.without_hidden import skip_unseen_turns


def _skip(draft: Draft, rest: str) -> None:
    if rest:
        raise MalformedLineError("Nothing follows skip.")
    if draft.optional:
        draft.decline(outright=True)


def next_roll(draft: Draft, refusal: str = "No roll is awaited.") -> Rolling:
    while draft.optional:
        if draft.seat is not None:
            raise PromptOpenError
        draft.decline()
    if draft.seat is not None and not draft.awaits_speaker:
        raise IllegalLineError("No roll of yours is awaited.")
    if not isinstance(draft.pause, Rolling):
        raise IllegalLineError(refusal)
    return draft.pause


def _roll(draft: Draft, rest: str) -> None:
    faces = numbers.plain_numbers(rest).replace(",", " ").split()
    if not faces:
        _roll_for_them(draft)
    for count, typed in enumerate(faces):
        too_many = f"That is too many faces: {count} would do."
        rolling = next_roll(draft, too_many) if count else next_roll(draft)
        draft.add(face_answer(rolling, _face(rolling, typed), draft.speaker))


def _face(rolling: Rolling, typed: str) -> int:
    dice, sides = rolling.dice, rolling.dice.sides(rolling.stage)
    named = {str(face): face for face in range(1, sides + 1)}
    named |= {dice.face_name(rolling.stage, face).casefold(): face for face in named.values()}
    face = named.get(typed.casefold().lstrip("0"))
    if face is None:
        raise IllegalLineError(f'A d{sides} has no face "{typed}".')
    return face


def check_faces(draft: Draft, faces: str) -> None:
    """Refuse an impossible face of the roll that is awaited. Those past its end are not judged."""
    rolling = replace(next_roll(draft), faces=[])
    for typed in faces.replace(",", " ").split():
        if rolling.stage != DONE:
            rolling.add(_face(rolling, typed))


def _roll_for_them(draft: Draft) -> None:
    rolling = next_roll(draft)
    rolling, cup, answers = replace(rolling, faces=[]), draft.cup(), []
    while rolling.stage != DONE:
        face = cup.draw(rolling.dice.sides(rolling.stage))
        answers.append(face_answer(rolling, face, PROGRAM))
        rolling.add(face)
    draft.change(drawn=cup.drawn)
    draft.add(*answers)


def _total(draft: Draft, rest: str) -> None:
    total = numbers.number(rest, "what the dice came to")
    rolling = next_roll(draft)
    if not rolling.dice.by_total:
        raise IllegalLineError("This roll needs each face. Give them with roll.")
    if rolling.faces:
        raise IllegalLineError("Some faces of this roll are in. Give the rest with roll, or undo.")
    if not rolling.dice.can_total(total):
        raise IllegalLineError(f"{rolling.dice.label} cannot come to {total}, before modifiers.")
    draft.add(
        Answer(
            kind="total",
            topic=rolling.purpose,
            who=rolling.who.name,
            text=str(total),
            by=draft.speaker,
        )
    )


def _whose(draft: Draft, typed: str) -> list[Fighter]:
    """The speaker's fighters among those named, with commas between; by default, all of them."""
    chosen: list[Fighter] = []
    for name in map(str.strip, typed.split(",")):
        group = names.group_named(draft.fight, draft.cast, name) if typed else draft.cast
        if not any(map(draft.owns, group)):
            raise IllegalLineError(f"{name or 'That'} is not yours to speak for.")
        chosen += filter(draft.owns, group)
    return chosen


def _dice(draft: Draft, rest: str) -> None:
    mode, _, whose = rest.partition(" ")
    manual = names.pick(mode, ["auto", "manual"], "way to roll") == 1
    if not whose and draft.seat is None:
        draft.change(manual=manual, other_dice=())
    else:
        chosen = {who.name for who in _whose(draft, whose)}
        before = set(draft.snapshot.other_dice)
        others = before - chosen if manual == draft.snapshot.manual else before | chosen
        if draft.seat is not None:
            if changed := ", ".join(sorted(others ^ before)):
                line = f"dice {'manual' if manual else 'auto'} {changed}"
                propose(draft, draft.seat, line, ANY_QUESTION)
            return
        draft.change(other_dice=tuple(sorted(others)))
    draft.tell(f"Dice are {'manual' if manual else 'automatic'} for {whose or 'everyone'}")
    draft.add()


def _auto(draft: Draft, rest: str) -> None:
    whose, _, span = rest.rpartition(" ")
    if (span := fold(span)) not in ("always", "off"):
        whose, span = rest, ""
    if whose or span:
        chosen = {who.name for who in _whose(draft, whose)}
    else:
        real = draft.mark()
        skip_unseen_turns(draft)
        chosen = {who.name for who in draft.awaited if draft.owns(who)}
        draft.back_to(real)
    if not chosen:
        raise IllegalLineError("Nobody of yours is being asked.")
    autos = {name: last for name, last in draft.snapshot.autos.items() if name not in chosen}
    if span != "off":
        autos |= dict.fromkeys(sorted(chosen), 0 if span else max(draft.fight[ROUND], 1))
    seats = {name: seat for name, seat in draft.snapshot.auto_seats.items() if name not in chosen}
    if span != "off" and draft.seat is not None:
        seats |= dict.fromkeys(sorted(chosen), draft.seat)
    draft.change(autos=autos, auto_seats=seats)
    draft.add()


def _join(draft: Draft, rest: str) -> None:
    table, placement = newcomers_and_party.newcomer(draft.stage.encounter, rest)
    before = len(draft.fight.fighters)
    grown = draft.stage.encounter.joined_by([table]).data()["fighter"][before:]
    draft.change(joined=(*draft.snapshot.joined, *grown))
    draft.stage = draft.stage.holding(draft.snapshot.joined)
    for each in grown:
        draft.add(Answer(kind="join", who=each["name"], text=placement))
        placement = placement and f"after {each['name']}"


def _note(draft: Draft, rest: str) -> None:
    if not rest:
        raise MalformedLineError("The form is: note TEXT.")
    if draft.seat is None:
        draft.tell(rest, kind="remark")
    else:
        draft.tell(f"{draft.speaker}: {rest}", kind="remark", by=draft.speaker)


def _cancel(draft: Draft, rest: str) -> None:
    kept = [held for held in draft.snapshot.held if draft.seat not in (None, held.seat)]
    if rest or len(kept) == len(draft.snapshot.held):
        raise IllegalLineError("cancel, said alone, takes back lines that are waiting. None is.")
    draft.change(held=tuple(kept))


def _veto(draft: Draft, reason: str) -> None:
    proposal = take_proposal(draft)
    text = f'The GM turns down "{proposal.text}"'
    draft.tell(f"{text}: {reason}" if reason else text, kind="remark", words=[proposal.text])


COMMANDS: frozendict[str, Callable[[Draft, str], None]] = frozendict(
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
