"""Table talk: reading a line as a move, and writing a move as a line."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from stymie.core.errors import MalformedLineError
from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.moves import (
    ALLY,
    NUMBER,
    POINT,
    TARGET,
    TARGETS,
    TEXT,
    THING,
    Modifier,
    Move,
    Part,
    Verb,
)
from stymie.core.state import Fighter
from stymie.core.words import closest, fold, printable
from stymie.referee.names import fighter_named, number, pick, point

LONGEST_LINE = 1000
UNSAID = -1  # a move's `thing`, where the line left it out

PASS = Verb("pass", summary="Decline an optional prompt.")
ORDERS = tuple(Verb(name, summary="") for name in ("always", "never", "ask", "if"))

_MODIFIER = re.compile(r"([+-][0-9]+)([a-z]*)|\+([a-z][a-z-]*)", re.IGNORECASE)
_LEAD_SYNONYMS = frozendict(dn="against", vs="against")


@dataclass(frozen=True)
class Spoken:
    """A line split at its verb. With no name, it is for whoever is being asked."""

    who: Fighter | None
    verb: Verb
    words: list[str]
    cast: list[Fighter]  # everyone whom the speaker may name
    unknown: Collection[Verb] = ()  # read as if the game did not have them


def clean(line: str) -> str:
    """Without its comment, control characters or stray spaces."""
    if len(line) > LONGEST_LINE:
        raise MalformedLineError(f"A line has at most {LONGEST_LINE:,} characters.")
    return " ".join(printable(line.partition("#")[0]).replace("\u2212", "-").split())


def split_words(text: str) -> list[str]:
    return text.replace(",", " , ").split()


def join_words(words: list[str]) -> str:
    return " ".join(words).replace(" ,", ",")


@lru_cache(maxsize=32)
def _verbs_by_name(game: Game) -> dict[str, Verb]:
    return {fold(verb.name): verb for verb in (*game.verbs, PASS, *ORDERS)}


def verb_at(
    fight: Fight, words: list[str], place: int, unknown: Collection[Verb] = ()
) -> tuple[Verb, int] | None:
    """The longest verb that starts there, and where it ends."""
    verbs = _verbs_by_name(fight.game)
    for end in range(min(place + 3, len(words)), place, -1):
        verb = verbs.get(fold(" ".join(words[place:end])))
        if verb is not None and verb not in unknown:
            return verb, end
    return None


def split_exact(
    fight: Fight, cast: list[Fighter], words: list[str], unknown: Collection[Verb]
) -> Spoken | None:
    """A whole name and then a verb, which wins even if the name is Set or holds a verb."""
    fighters = {fold(who.name): who for who in (*cast, fight.gm)}
    for place in range(len(words) - 1, 0, -1):
        who = fighters.get(fold(" ".join(words[:place])).rstrip(":"))
        if who is not None and (found := verb_at(fight, words, place, unknown)):
            return Spoken(who, found[0], words[found[1] :], cast, unknown)
    return None


def split_loose(
    fight: Fight, cast: list[Fighter], words: list[str], unknown: Collection[Verb]
) -> Spoken | None:
    for place in range(len(words)):
        if found := verb_at(fight, words, place, unknown):
            who = fighter_named(cast, " ".join(words[:place]).rstrip(":")) if place else None
            return Spoken(who, found[0], words[found[1] :], cast, unknown)
    return None


def read_move(fight: Fight, who: Fighter, spoken: Spoken) -> Move:
    verb, words = spoken.verb, spoken.words
    move = Move(verb, who)
    if verb.form == TEXT:
        move.text = _free_text(fight, verb, words)
        return move
    words = _with_names_whole(fight, who, spoken)
    for place, word in enumerate(words):
        if word.casefold() == "and" and (found := verb_at(fight, words, place + 1, spoken.unknown)):
            if not (verb.joins and found[0].joins):
                loner = found[0] if verb.joins else verb
                raise MalformedLineError(f"{loner.name} cannot be joined to another action.")
            joined = Spoken(who, found[0], words[found[1] :], spoken.cast, spoken.unknown)
            move.then = read_move(fight, who, joined)
            words = words[:place]
            break
    if verb.modifiers:
        starts = [place for place, word in enumerate(words) if _MODIFIER.fullmatch(word)]
        bounds = pairwise([*starts, len(words)])
        move.modifiers = tuple(_modifier(verb, words[start:end]) for start, end in bounds)
        words = words[: starts[0]] if starts else words
    _fill_form(fight, spoken.cast, move, words)
    return move


def _free_text(fight: Fight, verb: Verb, words: list[str]) -> str:
    text = join_words(words)
    if not text:
        raise MalformedLineError(f"{verb.name} needs some words after it. {verb.summary}")
    siblings = [each.name for each in fight.game.verbs if each.name.startswith(f"{verb.name} ")]
    if slip := closest(f"{verb.name} {text}", siblings, cutoff=0.88):
        raise MalformedLineError(f'Did you mean "{slip}"?')
    return text


def _with_names_whole(fight: Fight, who: Fighter, spoken: Spoken) -> list[str]:
    """Make one word of each full name, so that a "Sword and Board" is not split at its "and"."""
    verb, words = spoken.verb, spoken.words
    names = {fold(each.name) for each in spoken.cast}
    verbs = [each for each in fight.game.verbs if each is verb or (verb.joins and each.joins)]
    names |= {fold(thing) for each in verbs for thing in each.things(fight, who)}
    longest = max(name.count(" ") for name in names) + 1
    whole: list[str] = []
    place = 0
    while place < len(words):
        ends = range(min(place + longest, len(words)), place + 1, -1)
        end = next((end for end in ends if fold(" ".join(words[place:end])) in names), place + 1)
        whole.append(" ".join(words[place:end]))
        place = end
    return whole


def _modifier(verb: Verb, words: list[str]) -> Modifier:
    match = _MODIFIER.fullmatch(words[0])
    assert match is not None
    amount, unit, flag = match.groups()
    cause = [word for word in words[1:] if word != ","]
    kinds = [kind for kind in verb.modifiers if kind]
    kind = fold(flag or unit)
    if not kind and cause:
        slip = closest(cause[0], kinds, cutoff=0.8)
        if slip == fold(cause[0]):
            kind = fold(cause.pop(0))
        elif slip:
            raise MalformedLineError(f'Did you mean "{amount} {slip}"?')
    if kind not in verb.modifiers:
        usage = ", ".join(f"+N {each}".strip() for each in verb.modifiers)
        raise MalformedLineError(f'{verb.name} takes {usage}, not "{words[0]}".')
    return Modifier(1 if flag else number(amount), kind, " ".join(cause))


def _fill_form(fight: Fight, cast: list[Fighter], move: Move, words: list[str]) -> None:
    """Each part after the first starts at its lead word, so the form is read from the end."""
    verb = move.verb
    for part in reversed(verb.parts):
        leads = [_LEAD_SYNONYMS.get(fold(word), fold(word)) for word in words]
        if not part.lead:
            if words or not part.optional:
                _fill_part(fight, cast, move, part, words)
            words = []
        elif part.lead in leads:
            start = leads.index(part.lead)
            _fill_part(fight, cast, move, part, words[start + 1 :])
            words = words[:start]
        elif part.optional:
            move.thing = UNSAID
        else:
            raise MalformedLineError(f"The form is: NAME {verb.name} {verb.form}.")
    if words:
        form = f"{verb.name} {verb.form}".strip()
        raise MalformedLineError(
            f'"{join_words(words)}" does not belong. The form is: NAME {form}.'
        )


def _fill_part(fight: Fight, cast: list[Fighter], move: Move, part: Part, words: list[str]) -> None:
    verb, typed = move.verb, " ".join(words)
    if part.blank in (TARGET, TARGETS):
        named = " ".join("," if word.casefold() == "and" else word for word in words).split(",")
        targets = [fighter_named(cast, name.strip()) for name in named]
        if part.blank == TARGET and len(targets) > 1:
            raise MalformedLineError(f"{verb.name} has one target.")
        if len(set(targets)) < len(targets):
            raise MalformedLineError("A target is named twice.")
        move.target, move.more_targets = targets[0], tuple(targets[1:])
    elif part.blank == ALLY:
        move.ally = fighter_named(cast, typed)
    elif part.blank == THING:
        move.thing = pick(typed, verb.things(fight, move.who), verb.thing_kind)
    elif part.blank == NUMBER:
        by_name = {fold(name): value for name, value in verb.number_names.items()}
        move.number = by_name[fold(typed)] if fold(typed) in by_name else number(typed)
    elif part.blank == POINT:
        move.x, move.y = point(words)


def whole_line(fight: Fight, move: Move) -> str:
    return f"{move.who.name} {spell(fight, move)}"


def spell(fight: Fight, move: Move, with_target: bool = True) -> str:
    """The line that says `move`, less the speaker's name."""
    words = [move.verb.name]
    for part in move.verb.parts:
        unsaid = not with_target or (part.optional and move.target is move.who)
        if not (unsaid and part.blank in (TARGET, TARGETS)):
            words += [part.lead, _spell_blank(fight, move, part.blank)]
    for modifier in move.modifiers:
        words += [f"{modifier.value:+}", modifier.kind, modifier.cause]
    if move.then is not None:
        words += ["and", spell(fight, move.then)]
    return " ".join(filter(None, words))


def _spell_blank(fight: Fight, move: Move, blank: str) -> str:
    if blank in (TARGET, TARGETS):
        return ", ".join(target.name for target in move.targets())
    if blank == THING:
        return move.verb.things(fight, move.who)[move.thing]
    spelled = {ALLY: move.ally.name, NUMBER: str(move.number), POINT: f"{move.x},{move.y}"}
    return spelled.get(blank, move.text)
