"""Comparing and listing words as people type and read them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# Unicode's default-ignorable characters, and the marks that hide an annotation.
_INVISIBLES = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)
_SELECTOR = re.compile(r"[\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = re.compile(r"[\u200c\u200d]")
_BLACK_FLAG = "\U0001f3f4"
_REGION = re.compile(r"[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e007a]{1,4}\U000e007f")
_KEYCAP = "\u20e3"
_GAPS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Drop what typing varies: case, accents, curly apostrophes, and the kind of gap."""
    if text.isascii() and text.isalnum():
        return text.lower()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", without_invisibles(text))).casefold()
    return _GAPS.sub(" ", plain.replace("\u2019", "'")).replace(" + ", "+").strip()


def printable(text: str) -> str:
    """Users' text stays text: it cannot steer a terminal, or reorder what is around it."""
    return without_invisibles(_CONTROLS.sub(" ", text))


def without_invisibles(text: str) -> str:
    """Keeps those that spell something, as joiners do in Persian, Hindi and emoji."""
    return text if text.isascii() else _INVISIBLES.sub(_needed, text)


def _needed(run: re.Match[str]) -> str:
    """The part of a run of invisible characters that shapes the characters beside it."""
    start, end = run.span()
    before, after = run.string[max(start - 1, 0) : start], run.string[end : end + 1]
    if before == _BLACK_FLAG and (region := _REGION.match(run[0])):
        return region[0]
    selector = _SELECTOR.match(run[0]) if _is_shaped(before) or after == _KEYCAP else None
    joiners = _JOINERS.findall(run[0])[:2] if _is_shaped(before) or _is_shaped(after) else []
    return (selector[0] if selector else "") + "".join(joiners)


def _is_shaped(character: str) -> bool:
    return not (character.isascii() or character.isspace())


def listing(items: Sequence[str], joint: str = "or", most: int = 12) -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} {joint} {len(items) - most} more"
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"


def percent(chance: float, digits: int = 1) -> str:
    """Never rounds a possibility to nothing, or a risk to a certainty."""
    step = 10.0 ** -(digits + 2)
    if 1e-9 < chance < step / 2:
        return f"<{step:.{digits}%}"
    if 1e-9 < 1 - chance < step / 2:
        return f">{1 - step:.{digits}%}"
    return f"{rounded(chance, digits):.{digits}%}"


def rounded(chance: float, digits: int = 1) -> float:
    """To so many digits of a percentage. A half goes to the even digit, so two shares make 100%."""
    scale = 10 ** (digits + 2)
    # A sum of floats can miss an exact half, on either side.
    return float(round(round(chance * scale, 6 - digits)) / scale)


def closest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_fold = {fold(name): name for name in known}
    matches = difflib.get_close_matches(fold(typed), by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def suggestion(typed: str, known: Sequence[str]) -> str:
    """A sentence that says what would be right in place of `typed`."""
    if match := closest(typed, known):
        return f"Did you mean {match}?"
    return f"Choose from {listing(known, most=24)}." if known else "There is none to choose from."
