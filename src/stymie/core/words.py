"""Comparing and listing words as people type and read them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_GAPS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Drop what typing varies: case, accents, curly apostrophes, and the kind of gap."""
    if text.isascii() and text.isalnum():
        return text.lower()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return _GAPS.sub(" ", plain.replace("\u2019", "'")).replace(" + ", "+").strip()


def printable(text: str) -> str:
    """Users' text stays text: it cannot steer a terminal."""
    return _CONTROLS.sub(" ", text)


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
