"""Reading numbers as keyboards, phones and word processors write them."""

import re
import unicodedata

from stymie.core.errors import MalformedLineError
from stymie.core.formulas import LARGEST

# Signs other than dashes, which are found by their Unicode category.
_SIGNS = frozendict(
    dict.fromkeys("\u2212\u2052\u2043\u207b\u208b\u02d7\u2796", "-")
    | dict.fromkeys("\uff0b\ufe62\u207a\u208a\u2795", "+")
)
_GAP_AFTER_SIGN = re.compile(r"(?<![^\s,(\[=])([+-])\s+(?=[0-9])")


def plain_numbers(text: str) -> str:
    """With ASCII digits and signs, and no gap between a sign and its number."""
    if not text.isascii():
        text = "".join(map(_plain, text))
    return _GAP_AFTER_SIGN.sub(r"\1", text)


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    return "-" if unicodedata.category(character) == "Pd" else _SIGNS.get(character, character)


def has_number(text: str) -> bool:
    """Whether it holds a numeral of any script, fractions and superscripts included."""
    return any(unicodedata.category(character).startswith("N") for character in text)


def is_parted_sign(word: str, following: str) -> bool:
    """Whether `word` ends with the sign of the number that follows it."""
    if not following[:1].isdecimal():
        return False
    plain = plain_numbers(word)
    return plain == "+" or plain.endswith("-")


def join_signs(words: list[str]) -> list[str]:
    """Make one word of a sign and the number after it, as in "- 3"."""
    joined: list[str] = []
    for word in words:
        if joined and is_parted_sign(joined[-1], word):
            before = joined.pop()
            joined += filter(None, [before[:-1], before[-1] + word])
        else:
            joined.append(word)
    return joined


def number(typed: str, what: str = "a number") -> int:
    plain = plain_numbers(typed)
    if not re.fullmatch(r"[+-]?[0-9]+", plain):
        raise MalformedLineError(
            f'Expected {what}, in whole digits such as 12, not "{typed}".'
            if typed
            else f"Give {what}."
        )
    if len(plain) > 10 or abs(int(plain)) > LARGEST:
        raise MalformedLineError(f"{typed} is past the limit of {LARGEST:,}.")
    return int(plain)


def point(words: list[str]) -> tuple[int, int]:
    numbers = re.findall(r"[^\s,\uff0c()\[\]]+", plain_numbers(" ".join(words)))
    if len(numbers) != 2:
        raise MalformedLineError("Give a space as X,Y, such as 3,4.")
    return number(numbers[0]), number(numbers[1])
