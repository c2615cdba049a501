"""The GM's overrides: lines that change the state directly, even in the middle of an action."""

import re
from collections.abc import Callable
from functools import partial

from stymie.core import conditions
from stymie.core.errors import IllegalLineError, MalformedLineError
from stymie.core.fight import Fight
from stymie.core.journal import Entry
from stymie.core.state import (
    ACTED,
    HIDDEN,
    NEVER,
    OPEN,
    REMOVED,
    ROUND_END,
    TURN_END,
    TURN_START,
    Condition,
    Fighter,
    Slot,
)
from stymie.core.turns import set_order
from stymie.core.words import fold
from stymie.referee.language.names import fighter_named, leading_fighter, pick, present
from stymie.referee.language.numbers import has_number, join_signs, number, point
from stymie.referee.language.parser import join_words, split_words
from stymie.referee.session.sheet_edits import set_on_sheet, sheet_names

_UNTIL = re.compile(
    r"(?P<never>cleared)|(?:the )?(?:(?P<round>end of (?:the )?round)"
    r"|(?P<edge>start|end) of (?P<name>.+?)(?:['\u2019]s)?(?: next)?(?: turn)?)",
    re.IGNORECASE,
)


def _set(fight: Fight, who: Fighter, words: list[str]) -> None:
    if len(words) < 2 or any(map(has_number, words[:-1])):
        raise MalformedLineError("The form is: set NAME TRACK N, with one whole number such as 12.")
    tracks, said = fight.game.layout.tracks, " ".join(words[:-1]).replace(".", " ")
    track_names, on_sheet = [each.name for each in tracks], sheet_names(fight, who)
    # A track wins, even by the start of its name.
    is_track = any(fold(name).startswith(fold(said)) for name in track_names)
    names = track_names if is_track else [*track_names, *on_sheet]
    place = pick(said, names, "track" if is_track else "track or number")
    if place >= len(tracks):
        set_on_sheet(fight, who, on_sheet[names[place]], words[-1])
        return
    track = tracks[place]
    value = number(words[-1])
    if value < track.lowest:
        raise IllegalLineError(f"{track.name} cannot be below {track.lowest}.")
    fight.adjust(who, track, value - who[track])
    fight.game.track_set(fight, who, track)


def _condition(fight: Fight, words: list[str]) -> tuple[Condition, int]:
    levels = {
        name: (condition, level)
        for condition in fight.game.layout.conditions
        for level, name in enumerate(condition.names, 1)
    }
    return list(levels.values())[pick(" ".join(words), list(levels), "condition")]


def _until(fight: Fight, words: list[str]) -> int:
    match = _UNTIL.fullmatch(" ".join(words))
    if not match:
        raise MalformedLineError(
            "A condition lasts until: start of NAME, end of NAME, end of round, or cleared."
        )
    if not match["edge"]:
        return conditions.until_next(fight, fight.gm, ROUND_END if match["round"] else NEVER)
    boundary = TURN_START if fold(match["edge"]) == "start" else TURN_END
    return conditions.until_next(fight, fighter_named(present(fight), match["name"]), boundary)


def _apply(fight: Fight, who: Fighter, words: list[str]) -> None:
    folded = [fold(word) for word in words]
    split = folded.index("until") if "until" in folded else len(words)
    condition, level = _condition(fight, words[:split])
    if condition.stacks and level == 1:
        level = min(who[condition] + 1, len(condition.names))
    if split < len(words):
        until = _until(fight, words[split + 1 :])
    else:
        until = conditions.until_next(fight, who, condition.lasts)
    conditions.impose(fight, who, condition, level, until)


def _clear(fight: Fight, who: Fighter, words: list[str]) -> None:
    condition, _ = _condition(fight, words)
    if who[condition] and condition.puts_out:
        fight.bring_back(who)
    fight.clear(who, condition)


def _remove(fight: Fight, who: Fighter, words: list[str]) -> None:
    _nothing_more(words)
    fight.take_out(who, REMOVED)


def _return(fight: Fight, who: Fighter, words: list[str]) -> None:
    _nothing_more(words)
    if not who.out:
        raise IllegalLineError(f"{who.name} is not out.")
    fight.bring_back(who)
    fight.game.review(fight, who)
    if who.out:
        raise IllegalLineError(f"{who.name} would be out again at once. First heal them, with set.")


def _order(fight: Fight, who: Fighter, words: list[str]) -> None:
    order = [other for other in fight.order() if other is not who]
    where = fold(words[0]) if words else ""
    if where in ("first", "last") and len(words) == 1:
        place = 0 if where == "first" else len(order)
    elif where in ("before", "after"):
        other = fighter_named(present(fight), " ".join(words[1:]))
        if other is who:
            raise IllegalLineError(f"{who.name} cannot go {where} {who.name}.")
        place = order.index(other) + (where == "after")
    else:
        raise MalformedLineError("Say where in the order: first, last, before NAME or after NAME.")
    set_order(fight, [*order[:place], who, *order[place:]])
    fight.log.tell("{who} goes {what} in the order", who, what=" ".join(words), kind="override")


def _place(fight: Fight, who: Fighter, words: list[str]) -> None:
    if not fight.mapped:
        raise IllegalLineError("This fight has no map, as nobody has `at`.")
    fight.place(who, *point(words))


def _mark(slot: Slot, value: int, fight: Fight, who: Fighter, words: list[str]) -> None:
    _nothing_more(words)
    who[slot] = value


def _nothing_more(words: list[str]) -> None:
    if words:
        raise MalformedLineError(f'"{join_words(words)}" does not belong: give one name.')


OVERRIDES: frozendict[str, Callable[[Fight, Fighter, list[str]], None]] = frozendict(
    {
        "set": _set,
        "apply": _apply,
        "clear": _clear,
        "remove": _remove,
        "return": _return,
        "order": _order,
        "place": _place,
        "hide": partial(_mark, HIDDEN, 1),
        "reveal": partial(_mark, HIDDEN, 0),
        "open": partial(_mark, OPEN, 1),
        "close": partial(_mark, OPEN, 0),
    }
)


def as_stored(text: str) -> str:
    """Join each sign to its number now, since a saved action's lines are not corrected later."""
    return " ".join(join_signs(text.split()))


def apply_override(fight: Fight, text: str) -> None:
    command, *words = split_words(text)
    who, rest = leading_fighter(present(fight), words)
    fight.log.tell("GM: {what}", who, what=text, kind="override")
    OVERRIDES[fold(command)](fight, who, rest)


def was_removed(entry: Entry) -> bool:
    """Whether the entry is of the GM saying `remove`."""
    return entry["kind"] == "override" and fold(entry["text"]).startswith("gm: remove ")


def add_newcomer(fight: Fight, who: Fighter, placement: str) -> None:
    """Bring in a newcomer. One placed ahead of whoever is acting waits for the next round."""
    fight.bring_back(who)
    if placement:
        _order(fight, who, split_words(placement))
    order, actor = fight.order(), fight.actor
    missed = actor is not None and order.index(who) < order.index(actor)
    missed = missed and not fight.game.order_is_free(fight)
    who[ACTED] = int(missed or not fight.game.acts_in_step(fight, who))
    set_order(fight, order)
