"""Reading the modifiers at the end of an action, such as "+2 flank -3 dark"."""

import re
from itertools import pairwise

from stymie.core.errors import MalformedLineError
from stymie.core.moves import Modifier, Verb
from stymie.core.words import closest, fold
from stymie.referee.language.names import name_key, with_names_whole
from stymie.referee.language.numbers import has_number, number, plain_numbers

_MODIFIER = re.compile(r"([+-][0-9]+)([a-z]*)|\+([a-z][a-z-]*)", re.IGNORECASE)
_MEANT_AS_ONE = re.compile(r"[(\[]*[+\u00b1-]+[.(]?[0-9]")  # such as (+2), +1.5 or +1d6


def starts_modifier(word: str, stored: bool) -> bool:
    """A `stored` line was checked when it was typed, and is read as it was then."""
    if stored:
        return _MODIFIER.fullmatch(word) is not None
    plain = plain_numbers(word)
    return bool(_MODIFIER.fullmatch(plain) or _MEANT_AS_ONE.match(plain))


def read_modifiers(verb: Verb, words: list[str], stored: bool) -> tuple[Modifier, ...]:
    """`words` start with a modifier, if there are any."""
    starts = [place for place, word in enumerate(words) if starts_modifier(word, stored)]
    bounds = pairwise([*starts, len(words)])
    return tuple(_modifier(verb, words[start], words[start + 1 : end]) for start, end in bounds)


def _modifier(verb: Verb, head: str, rest: list[str]) -> Modifier:
    match = _MODIFIER.fullmatch(plain_numbers(head))
    if match is None:
        raise MalformedLineError(f'"{head}" cannot be counted. {modifier_form(verb)}')
    amount, unit, flag = match.groups()
    cause = [word for word in rest if word != ","]
    kind = fold(flag or unit)
    if not kind and cause:
        meant = closest(cause[0], [each for each in verb.modifiers if each], cutoff=0.8)
        if meant == fold(cause[0]):
            kind = fold(cause.pop(0))
        elif meant:
            raise MalformedLineError(f'Did you mean "{amount} {meant}"?')
    if kind not in verb.modifiers:
        raise MalformedLineError(f'"{head}" cannot be counted. {modifier_form(verb)}')
    return Modifier(1 if flag else number(amount), kind, " ".join(cause))


def refuse_uncounted(
    verb: Verb, words: list[str], names: set[str], switches: tuple[str, ...]
) -> None:
    """Every number must count, unless it is part of one of the `names`, as in "Thug 2"."""
    for word in with_names_whole(words, names):
        is_counted = starts_modifier(word, stored=False)
        is_number = has_number(word) or fold(word) in ("plus", "minus")
        if is_number and not is_counted and name_key(word) not in names:
            raise MalformedLineError(
                f'"{word}" would not be counted, since a cause holds no number. '
                f"{modifier_form(verb)}"
            )
    heads = [plain_numbers(word) for word in words if starts_modifier(word, stored=False)]
    for head, each in zip(heads, read_modifiers(verb, words, stored=False), strict=True):
        if each.kind in switches and has_number(head) and (each.cause or abs(each.value) > 1):
            raise MalformedLineError(
                f'{each.kind} takes no number: say "+{each.kind}". To add {each.value:+}, '
                "start its cause with another word."
            )
        if not each.kind and "damage" in verb.modifiers and _speaks_of_damage(each.cause, names):
            raise MalformedLineError(
                f'Did you mean "{each.value:+} damage"? Put that word right after the number, or '
                "else leave it out of the cause."
            )


def _speaks_of_damage(cause: str, names: set[str]) -> bool:
    """Whether a cause mentions damage, as in "+2 to damage", which would add to the roll."""
    words = with_names_whole(cause.split(), names)
    return any(fold(word).strip("().;:") in ("damage", "dmg") for word in words)


def modifier_form(verb: Verb) -> str:
    usage = ", ".join(f"+N {each}".strip() for each in verb.modifiers)
    return (
        f"{verb.name} takes {usage}: each a sign and a whole number, then a space and any cause, "
        'as in "+2 flank -3 dark".'
    )


def spell_modifier(modifier: Modifier, switches: tuple[str, ...]) -> list[str]:
    if modifier.kind in switches and modifier.value == 1:
        return [f"+{modifier.kind}", modifier.cause]
    return [f"{modifier.value:+}", modifier.kind, modifier.cause]
