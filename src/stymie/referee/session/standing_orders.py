"""Reading standing orders, such as "Ana always soak" and "Bo if attacked, interrupt"."""

import re
from dataclasses import replace

from stymie.core.errors import AmbiguousLineError, MalformedLineError
from stymie.core.moves import Verb
from stymie.core.state import Fighter
from stymie.core.words import suggestion
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import Spoken, join_words, read_move, split_words, verb_at
from stymie.referee.session.notices import tell_additions
from stymie.referee.session.snapshot import Order
from stymie.referee.session.working_copy import Draft

_CONDITION = re.compile(
    r"(?:(?P<anyone>offered|possible|I can)|(?:I am |I['\u2019]m |(?P<name>.+?) is )?attacked)"
    r",? (?:then )?(?:I )?(?P<option>.+)",
    re.IGNORECASE,
)


def orderable(draft: Draft) -> list[Verb]:
    return [
        verb
        for verb in draft.verbs
        if verb in draft.fight.game.reactions
        and not (verb.late or verb.by_gm or verb.needs_approval)
    ]


def give_order(draft: Draft, spoken: Spoken) -> None:
    who, mode, fight = spoken.who, spoken.verb.name, draft.fight
    if who is None or who is fight.gm:
        raise AmbiguousLineError("Start the line with the fighter whose order it is.")
    about, words = _condition(spoken, who) if mode == "if" else (None, spoken.words)
    reactions = orderable(draft)
    found = verb_at(fight, words, 0, spoken.unknown)
    if found is None or found[0] not in reactions:
        hint = suggestion(join_words(words), [verb.name for verb in reactions])
        raise MalformedLineError(f"An order is for a reaction or a choice. {hint}")
    verb, rest = found[0], words[found[1] :]
    if mode in ("always", "if"):
        # Reading it refuses a mistake now, and not when the order falls due.
        tell_additions(draft, read_move(fight, who, replace(spoken, verb=verb, words=rest)))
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
    kept = [each for each in draft.snapshot.orders if not _replaces(order, each)]
    draft.change(orders=(order, *kept))
    draft.add()


def _condition(spoken: Spoken, who: Fighter) -> tuple[Fighter | None, list[str]]:
    match = _CONDITION.fullmatch(join_words(spoken.words))
    if not match:
        raise MalformedLineError(
            'The form is "if attacked, OPTION", "if NAME is attacked, OPTION" '
            'or "if offered, OPTION".'
        )
    about = fighter_named(spoken.cast, match["name"]) if match["name"] else who
    return None if match["anyone"] else about, split_words(match["option"])


def _replaces(new: Order, old: Order) -> bool:
    """An `if` stands beside a lasting order, and is tried first."""
    if (new.who, new.verb) != (old.who, old.verb):
        return False
    return new.mode != "if" or (old.mode, old.about) == ("if", new.about)
