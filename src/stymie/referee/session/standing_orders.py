"""Reading standing orders, such as "Ana always soak" and "Bo if attacked, interrupt"."""

import re
from dataclasses import replace

from stymie.core.errors import AmbiguousLineError, MalformedLineError
from stymie.core.moves import Verb
from stymie.core.state import Fighter
from stymie.core.words import suggestion
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import ParsedLine, join_words, read_move, split_words, verb_at
from stymie.referee.session.notices import tell_additions
from stymie.referee.session.snapshot import Order
from stymie.referee.session.working_copy import WorkingCopy

_CONDITION = re.compile(
    r"(?:(?P<anyone>offered|possible|I can)|(?:I am |I['\u2019]m |(?P<name>.+?) is )?attacked)"
    r",? (?:then )?(?:I )?(?P<option>.+)",
    re.IGNORECASE,
)


def orderable(working: WorkingCopy) -> list[Verb]:
    return [
        verb
        for verb in working.verbs
        if verb in working.fight.game.reactions
        and not (verb.late or verb.by_gm or verb.needs_approval)
    ]


def give_order(working: WorkingCopy, parsed: ParsedLine) -> None:
    who, mode, fight = parsed.who, parsed.verb.name, working.fight
    if who is None or who is fight.gm:
        raise AmbiguousLineError("Start the line with the fighter whose order it is.")
    about, words = _condition(parsed, who) if mode == "if" else (None, parsed.words)
    reactions = orderable(working)
    found = verb_at(fight, words, 0, parsed.unknown)
    if found is None or found[0] not in reactions:
        hint = suggestion(join_words(words), [verb.name for verb in reactions])
        raise MalformedLineError(f"An order is for a reaction or a choice. {hint}")
    verb, rest = found[0], words[found[1] :]
    if mode in ("always", "if"):
        # Reading it refuses a mistake now, and not when the order falls due.
        tell_additions(working, read_move(fight, who, replace(parsed, verb=verb, words=rest)))
    when = mode
    if mode == "if":
        when = "if offered," if about is None else f"if {about.name} is attacked,"
    order = Order(
        who=who.name,
        mode=mode,
        verb=verb.name,
        words=join_words(rest),
        about=about.name if about else "",
        text=f"{when} {verb.name} {join_words(rest)}".strip(),
    )
    kept = [each for each in working.snapshot.orders if not _replaces(order, each)]
    working.update(orders=(order, *kept))
    working.add()


def _condition(parsed: ParsedLine, who: Fighter) -> tuple[Fighter | None, list[str]]:
    match = _CONDITION.fullmatch(join_words(parsed.words))
    if not match:
        raise MalformedLineError(
            'The form is "if attacked, OPTION", "if NAME is attacked, OPTION" '
            'or "if offered, OPTION".'
        )
    about = fighter_named(parsed.visible, match["name"]) if match["name"] else who
    return None if match["anyone"] else about, split_words(match["option"])


def _replaces(new: Order, old: Order) -> bool:
    """Whether `new` replaces `old`. An `if` leaves a lasting order in place, and is tried first."""
    if (new.who, new.verb) != (old.who, old.verb):
        return False
    return new.mode != "if" or (old.mode, old.about) == ("if", new.about)
