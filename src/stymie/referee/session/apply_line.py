"""Fits one line to a fight: the GM's prompts are declined, a window at a time, until it fits."""

from contextlib import suppress
from dataclasses import replace

from stymie.core.errors import AmbiguousLineError, IllegalLineError, LineError, MalformedLineError
from stymie.core.moves import Move, Verb
from stymie.core.position import Known
from stymie.core.questions import Question
from stymie.core.words import closest, fold, suggestion
from stymie.referee.language import names
from stymie.referee.language.legal_moves import fit, objection
from stymie.referee.language.parser import (
    ORDERS,
    PASS,
    Spoken,
    read_move,
    split_exact,
    split_loose,
    split_words,
)
from stymie.referee.session.commands import COMMANDS
from stymie.referee.session.notices import tell_additions
from stymie.referee.session.overrides import OVERRIDES, as_stored
from stymie.referee.session.proposals import put_to_gm, take_proposal
from stymie.referee.session.replay import Asking, MisfitError
from stymie.referee.session.snapshot import Action, Answer
from stymie.referee.session.standing_orders import give_order
from stymie.referee.session.working_copy import Draft, PromptOpenError
from stymie.referee.visibility.masking import masked

_ANSWERING = ("roll", "total", "skip", "approve", "veto")
PLAYERS_COMMANDS = ("roll", "total", "skip", "dice", "auto", "note", "cancel")


def hear(draft: Draft, text: str, by: str = "") -> None:
    """Apply a cleaned line to the draft, or raise a `LineError`. `by` is who proposed it."""
    line, rest = read_line(draft, text), text.partition(" ")[2]
    if line == "approve":
        proposal = take_proposal(draft)
        hear(draft, proposal.text, proposal.seat.name)
    elif isinstance(line, str) and line in OVERRIDES:
        draft.add(Answer(kind="override", text=as_stored(text)))
    elif isinstance(line, str):
        COMMANDS[line](draft, rest)
    elif line.verb is PASS:
        _pass(draft, line)
    elif line.verb in ORDERS:
        give_order(draft, line)
    else:
        move = seek(draft, line)
        tell_additions(draft, move)
        if draft.seat is None or not put_to_gm(draft, draft.seat, move):
            draft.answer(move, by)


def is_answer(draft: Draft, text: str) -> bool:
    """Whether the line is for the question at hand, and not one that fits any moment."""
    line = read_line(draft, text)
    return line in _ANSWERING if isinstance(line, str) else line.verb not in ORDERS


def read_line(draft: Draft, text: str) -> Spoken | str:
    """A fighter's line, or else the name of a command, if the speaker may say it."""
    words, cast, unknown = split_words(text), draft.cast, _unknown_verbs(draft)
    if spoken := split_exact(draft.fight, cast, words, unknown):
        return _authorised(draft, spoken)
    command = fold(text.partition(" ")[0])
    if command in (*COMMANDS, *OVERRIDES, "approve"):
        if draft.seat is not None and command not in PLAYERS_COMMANDS:
            raise IllegalLineError(f"Only the GM can say {command}.")
        return command
    if spoken := split_loose(draft.fight, cast, words, unknown):
        return _authorised(draft, spoken)
    raise _not_understood(draft, words)


def _unknown_verbs(draft: Draft) -> set[Verb]:
    return set(draft.fight.game.verbs).difference(draft.verbs)


def _authorised(draft: Draft, spoken: Spoken) -> Spoken:
    if draft.seat is None or (spoken.verb is PASS and spoken.who is None):
        return spoken
    if spoken.verb.by_gm:
        raise IllegalLineError(f"Only the GM can say {spoken.verb.name}.")
    if spoken.who is not None:
        if not draft.owns(spoken.who):
            raise IllegalLineError(f"{spoken.who.name} is not yours to speak for.")
        return spoken
    own = [who for who in spoken.cast if draft.owns(who)]
    likely = [who for who in own if who in draft.awaited] or own
    if len(likely) != 1:
        raise AmbiguousLineError(f"Start the line with who is to {spoken.verb.name}.")
    return replace(spoken, who=likely[0])


def _not_understood(draft: Draft, words: list[str]) -> LineError:
    verbs = [verb.name for verb in (*draft.verbs, PASS)]
    try:
        who, rest = names.leading_fighter(draft.cast, words)
    except MalformedLineError:
        known = [*COMMANDS, *OVERRIDES, "undo", "redo", "why", *verbs]
        guess = closest(words[0], [*known, *(who.name for who in draft.cast)])
        hint = f"Did you mean {guess}?" if guess else "A line is a name, and then an option."
        return MalformedLineError(f'"{words[0]}" is neither a fighter nor a command. {hint}')
    if not rest:
        return MalformedLineError(f"Say what {who.name} does.")
    families = [verb for verb in verbs if verb.startswith(f"{fold(rest[0])} ")]
    typed = " ".join(rest[: 2 if families else 1])
    return MalformedLineError(
        f'There is no option "{typed}". {suggestion(typed, families or verbs)}'
    )


def seek(draft: Draft, spoken: Spoken) -> Move:
    """Bring the draft to the question that the line answers, and return its move there.

    A player's line goes past no prompt, since what lies beyond one may be secret.
    """
    question = _open_question(draft, spoken)
    is_asked = question is not None and spoken.verb in question.verbs
    reason, earlier = "", "" if is_asked else _went_by(draft, spoken)
    while True:
        if question := _open_question(draft, spoken):
            with masked(draft, draft.seat):
                fitted = fit(draft.fight, question, spoken)
            if not isinstance(fitted, str):
                return fitted
            reason = reason or fitted
        if spoken.verb.late and (move := _rewind_to(draft, spoken)):
            return move
        if not draft.optional or (draft.seat is not None and reason):
            raise IllegalLineError(_cannot(draft, spoken, reason or earlier))
        if draft.seat is not None:
            raise PromptOpenError
        draft.decline()


def check_before_prompt(draft: Draft, text: str) -> None:
    """Refuse a player's line that is not worth their open prompt, judging only by what they see."""
    fight, move = draft.fight, draft.under_way
    spoken, acting = read_line(draft, text), fight.actor if move is None else move.who
    if acting is None or not draft.owns(acting):
        raise PromptOpenError
    if isinstance(spoken, Spoken) and spoken.who is not None:
        with masked(draft, draft.seat):
            read_move(fight, spoken.who, spoken)
            fitted = fit(fight, fight.turn, spoken)
        if isinstance(fitted, str) and fitted:
            raise IllegalLineError(_cannot(draft, spoken, fitted))


def _open_question(draft: Draft, spoken: Spoken) -> Question | None:
    """For a player, only the turn's or one put to the line's fighter: others can be secret."""
    pause = draft.pause
    if not isinstance(pause, Asking):
        return None
    is_known = draft.seat is None or draft.at_turn or spoken.who in pause.fighters
    return pause.question if is_known else None


def _cannot(draft: Draft, spoken: Spoken, reason: str) -> str:
    verb = spoken.verb
    lead = f"{spoken.who.name} cannot" if spoken.who else "Nobody can"
    if not reason and verb in draft.fight.turn.verbs:
        reason = "an action is under way"
    return f"{lead} {verb.name}: {reason}." if reason else f"{lead} {verb.name} now. {verb.summary}"


def _went_by(draft: Draft, spoken: Spoken) -> str:
    """What stood in the way when the latest action had a window for this verb, if it did."""
    action, reasons = draft.latest(), [""]
    unseen = {who.name for who in draft.fight.fighters if not draft.sees(who)}
    if any(each.kind == "move" and each.who in unseen for each in action.answers):
        return ""

    def watch(question: Question, known: list[Known]) -> None:
        # That someone else was asked can be a secret.
        is_known = draft.seat is None or question.who in (None, spoken.who)
        if question is not draft.fight.turn and spoken.who is not None and is_known:
            with masked(draft, draft.seat, known):
                reason = objection(draft.fight, question, spoken)
            if reason is not None:
                reasons.append(reason or "the moment for it has gone by")

    with suppress(MisfitError):
        draft.stage.recite(action, None, watch)
    draft.resume()
    return reasons[-1]


def _rewind_to(draft: Draft, spoken: Spoken) -> Move | None:
    """Go back to a window that has closed, if only dice and passes have come since."""
    action = draft.latest()
    for place in reversed(range(len(action.answers))):
        answer = action.answers[place]
        if answer.kind not in ("pass", "face", "total"):
            break
        if answer.kind != "pass":
            continue
        earlier = Action(start=action.start, answers=action.answers[:place])
        try:
            recital = draft.stage.recite(earlier, None)
        except MisfitError:
            break
        assert isinstance(recital.pause, Asking)
        move = fit(draft.fight, recital.pause.question, spoken)
        if not isinstance(move, str):
            told = len(draft.fight.log.events)
            thrown = [each for each in action.answers[place:] if each.kind != "pass"]
            update = {"kept": (*thrown, *action.kept), "told": told}
            draft.withdraw(action.told - told)
            draft.change(action=earlier.model_copy(update=update))
            draft.pause, draft.known, draft.opened = recital.pause, recital.known, recital.opened
            return move
    draft.resume()
    return None


def _pass(draft: Draft, spoken: Spoken) -> None:
    if spoken.words:
        raise MalformedLineError("Nothing follows pass.")
    who = spoken.who
    if who is None or who is draft.fight.gm:
        while draft.optional:
            draft.decline()
            if draft.seat is not None and draft.can_avert_harm:
                break  # they have yet to see it
        return
    while not (isinstance(draft.pause, Asking) and draft.optional and who in draft.pause.fighters):
        if who.name in draft.snapshot.late:
            return
        if not draft.optional or draft.seat is not None:
            raise IllegalLineError(
                f"{who.name} has no optional prompt to pass. To end a turn: end."
            )
        draft.decline()
    draft.decline([who], outright=True)


def why(draft: Draft, text: str) -> str:
    words = split_words(text)
    fight, cast, unknown = draft.fight, draft.cast, _unknown_verbs(draft)
    spoken = split_exact(fight, cast, words, unknown) or split_loose(fight, cast, words, unknown)
    if spoken is None:
        raise _not_understood(draft, words) if words else MalformedLineError("Say: why NAME VERB.")
    spoken, reason = _authorised(draft, spoken), None
    if question := _open_question(draft, spoken):
        with masked(draft, draft.seat):
            reason = objection(fight, question, spoken)
    late = spoken.who is not None and spoken.verb.name in draft.snapshot.late.get(
        spoken.who.name, []
    )
    if reason == "" or late:
        return f"{text} is open now."
    return _cannot(draft, spoken, reason or _went_by(draft, spoken))
