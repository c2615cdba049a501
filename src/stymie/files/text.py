"""Reading the text files that people edit."""

import math
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, BinaryIO

lazy from charset_normalizer import from_bytes

from stymie.core.errors import EncounterError, StymieError
from stymie.core.schema import as_key

type TomlTable = dict[str, Any]

LARGEST_FILE = 2_000_000  # bytes

_TOML_MISTAKES = frozendict(
    {
        r"^\s*(```|~~~)": "It is a code fence, as from a chat. Delete it, and the one at the end.",
        "[\u2018\u2019\u201c\u201d\u201e]": 'Use straight quotes ("), not curly ones.',
        "[\u00a0\u2007\u202f]": "It holds a no-break space. Retype its spaces.",
        "[\u200b-\u200f\u2060\ufeff\x00-\x08\x0b-\x1f]": (
            "It holds an invisible character. Retype it."
        ),
        r"\\": "In a path, write / for \\.",
    }
)


def overlaid(under: TomlTable, over: TomlTable) -> TomlTable:
    """A key replaces the same key, however each is spelt."""
    replaced = set(map(as_key, over))
    return {key: value for key, value in under.items() if as_key(key) not in replaced} | over


def read_bytes(path: Path, error: type[StymieError] = StymieError) -> bytes:
    try:
        with path.open("rb") as stream:
            return within_limit(stream.read(LARGEST_FILE + 1), str(path), error)
    except OSError as cause:
        raise error(f"{path}: cannot be read: {cause.strerror}.") from None


def read_text(path: Path, error: type[StymieError] = StymieError) -> str:
    return decode(read_bytes(path, error), str(path), error)


def read_stream(stream: BinaryIO, name: str, error: type[StymieError] = StymieError) -> str:
    return decode(within_limit(stream.read(LARGEST_FILE + 1), name, error), name, error)


def within_limit(content: bytes, name: str, error: type[StymieError]) -> bytes:
    if len(content) > LARGEST_FILE:
        raise error(f"{name}: is larger than the limit of {LARGEST_FILE:,} bytes.")
    return content


def likeliest_encoding(content: bytes) -> str:
    """Guess among the encodings that spreadsheets save. Valid UTF-8 is taken to be UTF-8."""
    # A roster is too unlike prose for the library's threshold, and for its ranking of UTF-8.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    valid = [name for match in matches for name in match.could_be_from_charset]
    return "UTF-8" if "utf_8" in valid or not valid else valid[0]


def decode(content: bytes, name: str, error: type[StymieError], encoding: str = "UTF-8") -> str:
    """Without a byte-order mark, and with one form of line end and of each accented letter."""
    advice = f"is not {encoding} text. Save the file as UTF-8."
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as cause:
        line = content.count(b"\n", 0, cause.start) + 1
        raise error(f"{name}, line {line}: {advice}") from None
    except LookupError, ValueError:
        raise error(f'There is no encoding "{encoding}". Try cp1252 or utf-16.') from None
    if "\0" in text:
        raise error(f"{name}: {advice}")
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text)).lstrip("\ufeff")


def read_toml(path: Path, source: str = "") -> TomlTable:
    return parse_toml(read_text(path, EncounterError), source or str(path))


def parse_toml(text: str, source: str) -> TomlTable:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        advice = _toml_advice(text, str(error))
        raise EncounterError(f"{source}: is not valid TOML: {error}.{advice}") from None
    except RecursionError:
        raise EncounterError(f"{source}: its brackets are nested too deeply.") from None


def _toml_advice(text: str, complaint: str) -> str:
    """Word processors and web pages put in characters that look like the right ones."""
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    return next(
        (f" {advice}" for pattern, advice in _TOML_MISTAKES.items() if re.search(pattern, line)), ""
    )
