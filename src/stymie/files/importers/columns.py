"""What a roster's headings and cells mean, worked out from the game's own schema."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from stymie.core.errors import EncounterError
from stymie.core.game import Game
from stymie.core.schema import as_key
from stymie.core.words import closest, fold, listing
from stymie.files.importers.heading_synonyms import other_name, similar_names
from stymie.files.mistakes import resolved, schema_of
from stymie.files.text import TomlTable, parse_toml

type Schema = dict[str, Any]
type Place = tuple[str | int, ...]  # in a fighter's table, as ("weapons", 0, "damage")

_SYNONYMS = frozendict(
    {
        **dict.fromkeys(("character", "character name", "fighter", "fighter name"), "name"),
        **dict.fromkeys(("quantity", "qty"), "count"),
    }
)
_LONGEST_HEADING = 80
_MINUSES = "\u2212\u2010-\u2014-"
_TICKS = ("x", "✓", "✔", "☑")


@dataclass(frozen=True)
class Column:
    place: Place
    schema: Schema
    guessed: bool = False  # from an abbreviation, or another word for the key

    @property
    def key(self) -> str:
        return " ".join(str(step + 1) if isinstance(step, int) else step for step in self.place)

    @property
    def is_numeric(self) -> bool:
        return self.schema.get("type") == "integer"

    @property
    def holds_many(self) -> bool:
        return not _is_plain(self.schema)

    def fits(self, numbers: bool) -> bool:
        """Whether cells that hold numbers, or that hold none, can be meant for it."""
        return self.schema.get("type") != ("boolean" if numbers else "integer")


class Headings:
    def __init__(self, game: Game) -> None:
        self._root = schema_of(game.fighter_model)
        self._tracks = [track.name for track in game.layout.tracks]
        self._keys = self._properties(self._root)
        self._known = dict(self._shorthands()) | dict(self._full_names())
        self._entries = [
            name
            for name, column in self._known.items()
            if column.is_numeric and name == fold(str(column.place[-1])) and len(column.place) == 2
        ]

    def column(self, heading: str) -> Column | None:
        if not 0 < len(heading) <= _LONGEST_HEADING:
            return None
        words = _words(heading)
        if words in self._known or _SYNONYMS.get(words) in self._known:
            return self._known.get(words) or self._known[_SYNONYMS[words]]
        exact = self._numbered(words) or self._free_entry(words)
        return exact or self._abbreviated(words) or self._reworded(words)

    def meant(self, heading: str) -> str | None:
        """The heading that this may be a typo for, or a variation of, such as "HP (max)"."""
        bare = _words(re.sub(r"[(\[].*", "", heading[:_LONGEST_HEADING]))
        return closest(bare, self._known, cutoff=0.85)

    def advice(self, heading: str, given: set[Place]) -> str:
        """What to name a column of numbers that is not read, if it may be meant to be."""
        words = _words(heading[:_LONGEST_HEADING])
        if track := closest(words, self._tracks, cutoff=0.9):
            limit = closest(f"{track} limit", self._keys, cutoff=0.9)
            most = f', or "{fold(limit)}" for the most it can take' if limit else ""
            return f'Name it "start {track}" for what a fighter starts with{most}'
        open_names = [
            name
            for name, column in self._known.items()
            if column.place not in given and column.fits(numbers=True) and not column.holds_many
        ]
        if names := similar_names(words, open_names):
            return f"Did you mean {listing([f'"{name}"' for name in names])}?"
        free = [
            f'"{key.removesuffix("s")} {words}"'
            for key, schema in self._keys.items()
            if key != "start" and _has_free_names(schema)
        ]
        return f"To read it, name it {listing(free)}" if free else ""

    def value(self, column: Column, cell: str) -> Any:
        """As an encounter file would have it. Raises ValueError."""
        return self._value(column.schema, cell)

    def gaps(self, fighter: TomlTable) -> Iterator[str]:
        """What a weapon or the like needs and lacks, in terms of the columns to add."""
        for key, entries in fighter.items():
            thing = resolved(self._keys[key].get("items"), self._root)
            if "required" not in thing or not isinstance(entries, dict | list):
                continue
            for place, entry in (
                entries.items() if isinstance(entries, dict) else enumerate(entries)
            ):
                if isinstance(place, int) and isinstance(entry, dict):
                    title = key.removesuffix("s").title() + (f" {place + 1}" if place else "")
                    yield from self._gaps_in(entry, thing, title)

    def _gaps_in(self, entry: TomlTable, schema: Schema, title: str) -> Iterator[str]:
        for need in schema["required"]:
            if need not in map(as_key, entry):
                choices = self._properties(schema)[need].get("enum")
                among = f", as {listing(choices)}" if choices else ""
                name = entry.get("name", title)
                yield f'{name} has no {need}. Give it in a column "{title} {need}"{among}.'

    def _properties(self, schema: Schema) -> dict[str, Schema]:
        inner = schema.get("properties", {})
        return {key: each | resolved(each, self._root) for key, each in inner.items()}

    def _members(self, key: str, schema: Schema) -> Iterator[tuple[str, Column]]:
        """The keys within a key: a mapping's names, a table's keys, or those of a list's first."""
        for name in schema.get("propertyNames", {}).get("enum", []):
            yield name, Column((key, name), resolved(schema["additionalProperties"], self._root))
        for name, inner in self._properties(schema).items():
            yield name, Column((key, name), inner)
        for name, inner in self._properties(resolved(schema.get("items"), self._root)).items():
            yield name, Column((key, 0, name), inner)
        for place, (name, inner) in enumerate(
            zip("xy", schema.get("prefixItems", []), strict=False)
        ):
            yield name, Column((key, place), inner)

    def _full_names(self) -> Iterator[tuple[str, Column]]:
        for key, schema in self._keys.items():
            for name, column in self._members(key, schema):
                yield fold(f"{key} {name}"), column
                yield fold(f"{key.removesuffix('s')} {name}"), column
                if "propertyNames" in schema:
                    yield fold(f"{name} {key.removesuffix('s')}"), column
                if column.place[1:] == (0, "name"):
                    yield fold(key.removesuffix("s")), column
        for key, schema in self._keys.items():
            yield fold(key), Column((key,), schema)

    def _shorthands(self) -> Iterator[tuple[str, Column]]:
        """`taunt` for `skills taunt`, where no other key has such a member but a later mapping."""
        owners: dict[str, list[Column]] = {}
        for key, schema in self._keys.items():
            for name, column in self._members(key, schema):
                if "propertyNames" not in schema or fold(name) not in owners:
                    owners.setdefault(fold(name), []).append(column)
        return ((name, found[0]) for name, found in owners.items() if len(found) == 1)

    def _numbered(self, words: str) -> Column | None:
        """`weapon 2 damage`, `weapon damage 2` or `weapon 2`."""
        match = re.fullmatch(r"(\D+?) ?([1-9][0-9]?)( \D+)?", words)
        first = match and self._known.get(match[1] + (match[3] or ""))
        if not match or not first:
            return None
        if len(first.place) == 1:
            first = self._known.get(f"{match[1]} name", first)
        if len(first.place) != 3:
            return None
        return Column((first.place[0], int(match[2]) - 1, first.place[2]), first.schema)

    def _free_entry(self, words: str) -> Column | None:
        """`start wounds`, in a mapping whose names are the user's own."""
        for key, schema in self._keys.items():
            inner = schema.get("additionalProperties")
            match = re.fullmatch(f"{re.escape(fold(key).removesuffix('s'))}s? (.+)", words)
            if match and isinstance(inner, dict):
                return Column((key, match[1].replace(" ", "_")), resolved(inner, self._root))
        return None

    def _abbreviated(self, words: str) -> Column | None:
        keys = [
            key for key, schema in self._keys.items() if key.startswith(words) and _is_plain(schema)
        ]
        if len(words) not in (3, 4) or len(keys) != 1:
            return None
        return Column((keys[0],), self._keys[keys[0]], guessed=True)

    def _reworded(self, words: str) -> Column | None:
        name = other_name(words, self._known, self._entries)
        return replace(self._known[name], guessed=True) if name else None

    def _value(self, schema: Schema, cell: str) -> Any:
        if _is_plain(schema):
            return _plain_value(schema, cell)
        if cell.startswith(("[", "{")):
            try:
                return parse_toml(f"value = {cell}", "the cell")["value"]
            except EncounterError as error:
                raise ValueError(str(error).removeprefix("the cell: ").rstrip(".")) from None
        parts = [part.strip() for part in re.split(r"[,;\n]", cell) if part.strip()]
        if schema["type"] == "object":
            return self._pairs(schema, parts)
        if "properties" in resolved(schema.get("items"), self._root):
            return [{"name": part} for part in parts]
        return parts

    def _pairs(self, schema: Schema, parts: list[str]) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        for part in parts:
            spaced = re.sub(rf"([+{_MINUSES}]) +(?=\d)", r"\1", re.sub("[:=]", " ", part))
            name, _, value = " ".join(spaced.split()).rpartition(" ")
            if not name or name in pairs:
                raise ValueError(
                    f'should be names, once each, with values, as "a 1, b 2", not "{part[:40]}"'
                )
            pairs[name] = _plain_value(
                resolved(schema.get("additionalProperties"), self._root), value
            )
        return pairs


def _words(heading: str) -> str:
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", heading)
    return fold(re.sub(r"[.:/*?#\[\]\u200b\ufeff]", " ", spaced))


def _is_plain(schema: Schema) -> bool:
    return schema.get("type") not in ("array", "object")


def _has_free_names(schema: Schema) -> bool:
    return isinstance(schema.get("additionalProperties"), dict) and "propertyNames" not in schema


def _is_total(schema: Schema) -> bool:
    """A number that is 0 unless given, or may be negative, means the same with a plus sign."""
    lowest: Any = schema.get("ge", schema.get("minimum", -1))  # a narrowed bound is named ge
    if schema.get("type") != "integer" or lowest < 0:
        return False
    return bool(lowest > 0 or schema.get("default", 0) != 0)


def _plain_value(schema: Schema, cell: str) -> Any:
    if schema.get("type") == "boolean":
        return cell.lower() in _TICKS or cell
    if schema.get("type") == "string":
        return cell
    cell = re.sub(r"^([+-]) +", r"\1", re.sub(f"[{_MINUSES}](?= *\\d)", "-", cell))
    if cell.startswith("+") and _is_total(schema):
        raise ValueError(f'"{cell[:40]}" could be a bonus or the total. Write the total, unsigned')
    if re.fullmatch(r"[+-]?\d{1,3}[.,]\d{3}", cell):
        raise ValueError(f'"{cell}" could be thousands or a fraction. Write it with digits alone')
    if whole := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", cell):
        return int(whole[1])
    return re.sub(r"(?<=\d)[.,]0+$", "", cell)
