"""The lines that are about the table and not a fighter's move: dice, newcomers and the like."""

from collections.abc import Callable
from dataclasses import replace

from stymie.core.dice import DONE
from stymie.core.errors import IllegalLineError, MalformedLineError
from stymie.core.state import ROUND, Fighter
from stymie.core.words import fold
from stymie.referee import names, numbers, roster
from stymie.referee.draft import Draft
from stymie.referee.recital import PROGRAM, Rolling, face_answer
from stymie.referee.snapshot import Answer, Held


def _skip(draft: Draft, rest: str) -> None:
    if rest:
        raise MalformedLineError("Nothing follows skip.")
    if draft.optional:
        draft.decline(outright=True)


def next_roll(draft: Draft, refusal: str = "No roll is awaited.") -> Rolling:
    while draft.optional:
        draft.decline()
    if not isinstance(draft.pause, Rolling):
        raise IllegalLineError(refusal)
    if not draft.awaits_speaker:
        raise IllegalLineError("That roll is not yours.")
    return draft.pause


def _roll(draft: Draft, rest: str) -> None:
    faces = numbers.plain_numbers(rest).replace(",", " ").split()
    if not faces:
        _roll_for_them(draft)
    for count, typed in enumerate(faces):
        too_many = f"That is too many faces: {count} would do."
        rolling = next_roll(draft, too_many) if count else next_roll(draft)
        dice, sides = rolling.dice, rolling.dice.sides(rolling.stage)
        named = {str(face): face for face in range(1, sides + 1)}
        named |= {dice.face_name(rolling.stage, face).casefold(): face for face in named.values()}
        face = named.get(typed.casefold().lstrip("0"))
        if face is None:
            raise IllegalLineError(f'A d{sides} has no face "{typed}".')
        draft.add(face_answer(rolling, face, draft.speaker))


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
    group = names.group_named(draft.fight, draft.cast, typed) if typed else draft.cast
    if own := [who for who in group if draft.owns(who)]:
        return own
    raise IllegalLineError(f"{typed or 'That'} is not yours to speak for.")


def _dice(draft: Draft, rest: str) -> None:
    mode, _, whose = rest.partition(" ")
    manual = names.pick(mode, ["auto", "manual"], "way to roll") == 1
    if not whose and draft.seat is None:
        draft.change(manual=manual, other_dice=())
    else:
        chosen = {who.name for who in _whose(draft, whose)}
        others = set(draft.snapshot.other_dice)
        others = others - chosen if manual == draft.snapshot.manual else others | chosen
        draft.change(other_dice=tuple(sorted(others)))
    whose = whose or (draft.speaker if draft.seat else "everyone")
    draft.tell(f"Dice are {'manual' if manual else 'automatic'} for {whose}")
    draft.add()


def _auto(draft: Draft, rest: str) -> None:
    whose, _, span = rest.rpartition(" ")
    if (span := fold(span)) not in ("always", "off"):
        whose, span = rest, ""
    if whose or span:
        chosen = {who.name for who in _whose(draft, whose)}
    else:
        chosen = {who.name for who in draft.awaited if draft.owns(who)}
    if not chosen:
        raise IllegalLineError("Nobody of yours is being asked.")
    autos = {name: last for name, last in draft.snapshot.autos.items() if name not in chosen}
    if span != "off":
        autos |= dict.fromkeys(sorted(chosen), 0 if span else max(draft.fight[ROUND], 1))
    draft.change(autos=autos)
    draft.add()


def _join(draft: Draft, rest: str) -> None:
    table, placement = roster.newcomer(draft.stage.encounter, rest)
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
    draft.tell(f"{text}: {reason}" if reason else text, kind="remark")


def propose(draft: Draft, text: str) -> None:
    """Hold a player's line for the GM to approve, in place of any other."""
    assert draft.seat is not None
    others = [held for held in draft.snapshot.held if not held.proposed_at]
    draft.change(held=(Held(seat=draft.seat, text=text, proposed_at=draft.question), *others))


def take_proposal(draft: Draft) -> Held:
    for held in draft.snapshot.held:
        if held.proposed_at:
            draft.change(held=tuple(each for each in draft.snapshot.held if each is not held))
            return held
    raise IllegalLineError("No line is waiting for approval.")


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
