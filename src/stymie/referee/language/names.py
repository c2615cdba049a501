"""Finding the fighter, weapon or condition that some words mean."""

import re
from collections.abc import Sequence
from functools import lru_cache

from stymie.core.errors import AmbiguousLineError, MalformedLineError
from stymie.core.fight import Fight
from stymie.core.state import ABSENT, OUT, Fighter
from stymie.core.words import fold, listing, suggestion
from stymie.referee.language.numbers import plain_numbers

_MINUS = re.compile(r"(?<!\S)-(?=[0-9])")
_HASH = re.compile(r"#(?=[0-9])")


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """As `fold`, where "Thug #2" is Thug 2, but "Thug -2" is Thug and a negative number."""
    return fold(_MINUS.sub("\u2212", _HASH.sub(" ", plain_numbers(text))))


def with_names_whole(words: list[str], keys: set[str]) -> list[str]:
    """Make one word of each full name, so that a "Sword and Board" is not split at its "and"."""
    longest = max(key.count(" ") for key in keys) + 1
    whole: list[str] = []
    place = 0
    while place < len(words):
        ends = range(min(place + longest, len(words)), place + 1, -1)
        end = next((end for end in ends if name_key(" ".join(words[place:end])) in keys), place + 1)
        whole.append(" ".join(words[place:end]))
        place = end
    return whole


def matches(typed: str, names: Sequence[str]) -> list[int]:
    """An exact name wins; then names that start alike; then names with later words alike."""
    wanted = name_key(typed)
    folded = [name_key(name) for name in names]
    if typed in names:
        return [names.index(typed)]
    if wanted in folded:
        return [folded.index(wanted)]
    folded = [name.replace("\u2212", "") for name in folded]  # "Thug 2" is short for "Thug - 2"
    stems = re.sub(r"(?<=[^\d \u2212])(?=\d+$)", " ", wanted).split()  # thug2 is Thug 2
    words = [name.split() for name in folded]
    for skip in range(max(map(len, words), default=0) if stems else 0):
        if found := [place for place, name in enumerate(words) if _begins(name[skip:], stems)]:
            return found
    return []


def _begins(words: list[str], stems: list[str]) -> bool:
    if len(stems) > len(words):
        return False
    return all(
        word == stem if stem.isdigit() else word.startswith(stem)
        for word, stem in zip(words, stems, strict=False)
    )


def pick(typed: str, names: Sequence[str], kind: str) -> int:
    if not fold(typed):
        raise MalformedLineError(f"Name the {kind}: {listing(names)}.")
    found = matches(typed, names)
    if not found:
        raise MalformedLineError(f'There is no {kind} "{typed}". {suggestion(typed, names)}')
    if len(found) > 1:
        raise AmbiguousLineError(f'"{typed}" could be {listing([names[each] for each in found])}.')
    return found[0]


def present(fight: Fight) -> list[Fighter]:
    return [who for who in fight.fighters if who[OUT] != ABSENT]


def fighter_named(visible: list[Fighter], typed: str) -> Fighter:
    """`visible` is everyone whom the speaker may know of."""
    return visible[pick(typed, [who.name for who in visible], "fighter")]


def group_named(fight: Fight, visible: list[Fighter], typed: str) -> list[Fighter]:
    """A side, a fighter, or all who begin alike: "Thug" is every numbered Thug."""
    side = [who for who in visible if fold(fight.sides[who.side]) == fold(typed)]
    alike = [visible[place] for place in matches(typed, [who.name for who in visible])]
    return side or alike or [fighter_named(visible, typed)]


def leading_fighter(visible: list[Fighter], words: list[str]) -> tuple[Fighter, list[str]]:
    """The fighter whom the first few words name, and the words that are left."""
    names = [who.name for who in visible]
    ends = [end for end in range(len(words), 0, -1) if matches(" ".join(words[:end]), names)]
    end = ends[0] if ends else 1
    return fighter_named(visible, " ".join(words[:end])), words[end:]
