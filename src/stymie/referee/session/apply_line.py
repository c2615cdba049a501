"""Applies one line to a fight. The GM's line declines optional prompts until it fits."""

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
    ParsedLine,
    read_move,
    split_exact,
    split_loose,
    split_words,
)
from stymie.referee.session.commands import COMMANDS
from stymie.referee.session.notices import tell_additions
from stymie.referee.session.overrides import OVERRIDES, as_stored
from stymie.referee.session.proposals import propose_if_needed, take_proposal
from stymie.referee.session.replay import PendingQuestion, ReplayError
from stymie.referee.session.snapshot import Action, Answer
from stymie.referee.session.standing_orders import give_order
from stymie.referee.session.working_copy import PromptOpenError, WorkingCopy
from stymie.referee.visibility.masking import masked

_ANSWERING = ("roll", "total", "skip", "approve", "veto")
PLAYERS_COMMANDS = ("roll", "total", "skip", "dice", "auto", "note", "cancel")


def apply_line(working: WorkingCopy, text: str, by: str = "") -> None:
    """Apply a cleaned line, or raise a `LineError`. `by` is who proposed it."""
    line, rest = read_line(working, text), text.partition(" ")[2]
    if line == "approve":
        proposal = take_proposal(working)
        apply_line(working, proposal.text, proposal.seat.name)
    elif isinstance(line, str) and line in OVERRIDES:
        working.add(Answer(kind="override", text=as_stored(text)))
    elif isinstance(line, str):
        COMMANDS[line](working, rest)
    elif line.verb is PASS:
        _pass(working, line)
    elif line.verb in ORDERS:
        give_order(working, line)
    else:
        move = find_move(working, line)
        tell_additions(working, move)
        if working.seat is None or not propose_if_needed(working, working.seat, move):
            working.answer(move, by)


def is_answer(working: WorkingCopy, text: str) -> bool:
    """Whether the line answers the open question. Other lines can be said at any time."""
    line = read_line(working, text)
    return line in _ANSWERING if isinstance(line, str) else line.verb not in ORDERS


def read_line(working: WorkingCopy, text: str) -> ParsedLine | str:
    """A fighter's line, or else the name of a command, if the speaker may say it."""
    words, visible, unknown = split_words(text), working.visible, _unknown_verbs(working)
    if parsed := split_exact(working.fight, visible, words, unknown):
        return _authorised(working, parsed)
    command = fold(text.partition(" ")[0])
    if command in (*COMMANDS, *OVERRIDES, "approve"):
        if working.seat is not None and command not in PLAYERS_COMMANDS:
            raise IllegalLineError(f"Only the GM can say {command}.")
        return command
    if parsed := split_loose(working.fight, visible, words, unknown):
        return _authorised(working, parsed)
    raise _not_understood(working, words)


def _unknown_verbs(working: WorkingCopy) -> set[Verb]:
    return set(working.fight.game.verbs).difference(working.verbs)


def _authorised(working: WorkingCopy, parsed: ParsedLine) -> ParsedLine:
    if working.seat is None or (parsed.verb is PASS and parsed.who is None):
        return parsed
    if parsed.verb.by_gm:
        raise IllegalLineError(f"Only the GM can say {parsed.verb.name}.")
    if parsed.who is not None:
        if not working.owns(parsed.who):
            raise IllegalLineError(f"{parsed.who.name} is not yours to speak for.")
        return parsed
    own = [who for who in parsed.visible if working.owns(who)]
    likely = [who for who in own if who in working.awaited] or own
    if len(likely) != 1:
        raise AmbiguousLineError(f"Start the line with who is to {parsed.verb.name}.")
    return replace(parsed, who=likely[0])


def _not_understood(working: WorkingCopy, words: list[str]) -> LineError:
    verbs = [verb.name for verb in (*working.verbs, PASS)]
    try:
        who, rest = names.leading_fighter(working.visible, words)
    except MalformedLineError:
        known = [*COMMANDS, *OVERRIDES, "undo", "redo", "why", *verbs]
        guess = closest(words[0], [*known, *(who.name for who in working.visible)])
        hint = f"Did you mean {guess}?" if guess else "A line is a name, and then an option."
        return MalformedLineError(f'"{words[0]}" is neither a fighter nor a command. {hint}')
    if not rest:
        return MalformedLineError(f"Say what {who.name} does.")
    families = [verb for verb in verbs if verb.startswith(f"{fold(rest[0])} ")]
    typed = " ".join(rest[: 2 if families else 1])
    return MalformedLineError(
        f'There is no option "{typed}". {suggestion(typed, families or verbs)}'
    )


def find_move(working: WorkingCopy, parsed: ParsedLine) -> Move:
    """Advance to the question that the line answers, and return the line's move there.

    A player's line never skips a prompt, since what follows one may be secret.
    """
    question = _open_question(working, parsed)
    is_asked = question is not None and parsed.verb in question.verbs
    reason, earlier = "", "" if is_asked else _missed_window_reason(working, parsed)
    while True:
        if question := _open_question(working, parsed):
            with masked(working, working.seat):
                fitted = fit(working.fight, question, parsed)
            if not isinstance(fitted, str):
                return fitted
            reason = reason or fitted
        if parsed.verb.late and (move := _rewind_to(working, parsed)):
            return move
        if not working.optional or (working.seat is not None and reason):
            raise IllegalLineError(_cannot(working, parsed, reason or earlier))
        if working.seat is not None:
            raise PromptOpenError
        working.decline()


def validate_before_prompt(working: WorkingCopy, text: str) -> None:
    """Refuse a player's line that visibly cannot work, before it costs them their open prompt."""
    fight, move = working.fight, working.under_way
    parsed, acting = read_line(working, text), fight.actor if move is None else move.who
    if acting is None or not working.owns(acting):
        raise PromptOpenError
    if isinstance(parsed, ParsedLine) and parsed.who is not None:
        with masked(working, working.seat):
            read_move(fight, parsed.who, parsed)
            fitted = fit(fight, fight.turn, parsed)
        if isinstance(fitted, str) and fitted:
            raise IllegalLineError(_cannot(working, parsed, fitted))


def _open_question(working: WorkingCopy, parsed: ParsedLine) -> Question | None:
    """The open question. A player gets only a turn or their own, as others may be secret."""
    pause = working.pause
    if not isinstance(pause, PendingQuestion):
        return None
    is_known = working.seat is None or working.at_turn or parsed.who in pause.fighters
    return pause.question if is_known else None


def _cannot(working: WorkingCopy, parsed: ParsedLine, reason: str) -> str:
    verb = parsed.verb
    lead = f"{parsed.who.name} cannot" if parsed.who else "Nobody can"
    if not reason and verb in working.fight.turn.verbs:
        reason = "an action is under way"
    return f"{lead} {verb.name}: {reason}." if reason else f"{lead} {verb.name} now. {verb.summary}"


def _missed_window_reason(working: WorkingCopy, parsed: ParsedLine) -> str:
    """Why this verb could not be used in the latest action, if that had a window for it."""
    action, reasons = working.latest(), [""]
    hidden = {who.name for who in working.fight.fighters if not working.sees(who)}
    if any(each.kind == "move" and each.who in hidden for each in action.answers):
        return ""

    def watch(question: Question, known: list[Known]) -> None:
        # That someone else was asked can be a secret.
        is_known = working.seat is None or question.who in (None, parsed.who)
        if question is not working.fight.turn and parsed.who is not None and is_known:
            with masked(working, working.seat, known):
                reason = objection(working.fight, question, parsed)
            if reason is not None:
                reasons.append(reason or "the moment for it has gone by")

    with suppress(ReplayError):
        working.engine.replay(action, None, watch)
    working.resume()
    return reasons[-1]


def _rewind_to(working: WorkingCopy, parsed: ParsedLine) -> Move | None:
    """Go back to a window that has closed, if only dice and passes have come since."""
    action = working.latest()
    for place in reversed(range(len(action.answers))):
        answer = action.answers[place]
        if answer.kind not in ("pass", "face", "total"):
            break
        if answer.kind != "pass":
            continue
        earlier = Action(start=action.start, answers=action.answers[:place])
        try:
            replay = working.engine.replay(earlier, None)
        except ReplayError:
            break
        assert isinstance(replay.pause, PendingQuestion)
        move = fit(working.fight, replay.pause.question, parsed)
        if not isinstance(move, str):
            told = len(working.fight.log.events)
            thrown = [each for each in action.answers[place:] if each.kind != "pass"]
            update = {"kept": (*thrown, *action.kept), "told": told}
            working.withdraw(action.told - told)
            working.update(action=earlier.model_copy(update=update))
            working.pause, working.known, working.opened = replay.pause, replay.known, replay.opened
            return move
    working.resume()
    return None


def _pass(working: WorkingCopy, parsed: ParsedLine) -> None:
    if parsed.words:
        raise MalformedLineError("Nothing follows pass.")
    who = parsed.who
    if who is None or who is working.fight.gm:
        while working.optional:
            working.decline()
            if working.seat is not None and working.can_avert_harm:
                break  # the player has not seen this prompt yet
        return
    while not (
        isinstance(working.pause, PendingQuestion)
        and working.optional
        and who in working.pause.fighters
    ):
        if who.name in working.snapshot.late:
            return
        if not working.optional or working.seat is not None:
            raise IllegalLineError(
                f"{who.name} has no optional prompt to pass. To end a turn: end."
            )
        working.decline()
    working.decline([who], outright=True)


def why(working: WorkingCopy, text: str) -> str:
    words = split_words(text)
    fight, visible, unknown = working.fight, working.visible, _unknown_verbs(working)
    parsed = split_exact(fight, visible, words, unknown) or split_loose(
        fight, visible, words, unknown
    )
    if parsed is None:
        raise (
            _not_understood(working, words) if words else MalformedLineError("Say: why NAME VERB.")
        )
    parsed, reason = _authorised(working, parsed), None
    if question := _open_question(working, parsed):
        with masked(working, working.seat):
            reason = objection(fight, question, parsed)
    late = parsed.who is not None and parsed.verb.name in working.snapshot.late.get(
        parsed.who.name, []
    )
    if reason == "" or late:
        return f"{text} is open now."
    return _cannot(working, parsed, reason or _missed_window_reason(working, parsed))
