"""Applies edits to an encounter's data. The schemas then validate the result, as for a file."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from stymie.core.errors import StymieError
from stymie.core.schema import MOST_FIGHTERS, as_key
from stymie.core.words import fold
from stymie.files.text import TomlTable
from stymie.lab.edit_parser import Edit
from stymie.referee.language.names import matches, pick

EVERYONE = "all"


def kind_of(name: str) -> str:
    """Thug 2 is a Thug."""
    return re.sub(r" [0-9]+$", "", name)


def is_about_order(edit: Edit) -> bool:
    return fold(edit.key) == "order" or fold(edit.key).endswith(".turn")


@dataclass
class EditedEncounter:
    """Bans and an order of turns are no part of an encounter, so they are kept beside its data."""

    data: TomlTable
    order: list[str]
    out: frozenset[str] = frozenset()  # of a fight under way, and so not counted
    bans: dict[str, list[str]] = field(default_factory=dict)

    def apply(self, edit: Edit) -> None:
        head, *path = edit.key.split(".")
        if fold(head) == "rules" and path:
            _put(self.data["rules"], path, edit)
        elif fold(edit.key) == "order":
            self._reorder([each for word in edit.words for each in self.named(word)], 0)
        else:
            self._apply_to(*self._subject(edit.key), edit)

    def current(self, key: str) -> Any:
        """The value that a key has now, for the first fighter that it names; or None."""
        head, *path = key.split(".")
        value = self.data["rules"]
        if fold(head) != "rules":
            tables, path = self._subject(key)
            if path == ["count"]:
                return len(self._still_in(tables))
            value = tables[0]
        for step in path:
            if not isinstance(value, dict | list):
                return None
            place = _place(value, step)
            value = value[place] if isinstance(value, list) else value.get(place)
        return value

    def named(self, typed: str) -> list[TomlTable]:
        """A side, a kind of fighter, one fighter, or everyone. Names may be shortened."""
        tables: list[TomlTable] = self.data["fighter"]
        wanted = fold(typed)
        found = [each for each in tables if fold(each["side"]) == wanted] or [
            each for each in tables if wanted in (fold(each["name"]), fold(kind_of(each["name"])))
        ]
        if found or wanted == EVERYONE:
            return found or tables
        names = [each["name"] for each in tables]
        if len(alike := matches(typed, names)) == 1:
            return [tables[alike[0]]]
        groups = [*map(kind_of, names), *(each["side"] for each in tables)]
        groups = list(dict.fromkeys(groups))
        return self.named(groups[pick(typed, groups, "fighter or side")])

    def _subject(self, key: str) -> tuple[list[TomlTable], list[str]]:
        steps = key.split(".")
        if fold(key) == "ban":
            return self.data["fighter"], ["ban"]
        if len(steps) == 1:
            owner = (
                "rules" if as_key(key) in self.data["rules"] else self.data["fighter"][0]["name"]
            )
            raise StymieError(f"Say whose it is, as in {owner}.{key}.")
        # A name may hold a full stop, as Dr. Vale does.
        names = [each["name"] for each in self.data["fighter"]]
        ends = [end for end in range(2, len(steps)) if matches(".".join(steps[:end]), names)]
        end = max(ends, default=1)
        return self.named(".".join(steps[:end])), [as_key(step) for step in steps[end:]]

    def _apply_to(self, tables: list[TomlTable], path: list[str], edit: Edit) -> None:
        if path == ["count"]:
            self._recount(tables, edit)
        elif path == ["turn"]:
            self._reorder(tables, self._turn(tables[0], edit))
        elif path == ["ban"]:
            for table in tables:
                kept = self.bans.get(table["name"], [])
                self.bans[table["name"]] = [] if fold(edit.text) == "none" else kept + edit.words
        elif path == ["name"]:
            raise StymieError("A name cannot be changed, because fights are compared by name.")
        else:
            for table in tables:
                _put(table, path, edit)
                table["side"] = str(table["side"])  # later edits find fighters by it

    def _turn(self, table: TomlTable, edit: Edit) -> int:
        last = len(self.order)
        place = {"first": 1, "last": last}.get(fold(edit.text))
        place = place or edit.applied_to(self.order.index(table["name"]) + 1)
        if type(place) is not int or not 1 <= place <= last:
            raise StymieError(f"A turn is first, last, or a number from 1 to {last}.")
        return place - 1

    def _reorder(self, tables: list[TomlTable], place: int) -> None:
        moved = list(dict.fromkeys(each["name"] for each in tables))
        others = [name for name in self.order if name not in moved]
        self.order = [*others[:place], *moved, *others[place:]]

    def _still_in(self, tables: Iterable[TomlTable]) -> list[TomlTable]:
        return [each for each in tables if each["name"] not in self.out]

    def _recount(self, tables: list[TomlTable], edit: Edit) -> None:
        kinds = list(dict.fromkeys(kind_of(each["name"]) for each in tables))
        if len(kinds) > 1:
            raise StymieError(f"A count is of one kind of fighter, such as {kinds[-1]}.")
        still_in = self._still_in(tables)
        count = edit.applied_to(len(still_in))
        if type(count) is not int or not 0 <= count <= MOST_FIGHTERS:
            raise StymieError(f"A count is a whole number from 0 to {MOST_FIGHTERS}.")
        for table in still_in[count:]:
            self.data["fighter"].remove(table)
            self.order.remove(table["name"])
        last = tables[-1]
        for _ in range(count - len(still_in)):
            last = self._add_after(last)

    def _add_after(self, model: TomlTable) -> TomlTable:
        """With the next free number, and on a map the next free space down its column."""
        tables, kind = self.data["fighter"], kind_of(model["name"])
        numbers = [
            each["name"].removeprefix(kind) for each in tables if kind_of(each["name"]) == kind
        ]
        copy = deepcopy(model)
        copy["name"] = f"{kind} {max(int(n or 1) for n in numbers) + 1}"
        taken = [each["at"] for each in tables]
        while copy["at"] and copy["at"] in taken:
            copy["at"][1] += 1
        tables.insert(tables.index(model) + 1, copy)
        self.order.insert(self.order.index(model["name"]) + 1, copy["name"])
        self.bans[copy["name"]] = self.bans.get(model["name"], [])
        return copy


def _put(holder: Any, path: list[str], edit: Edit) -> None:
    if not isinstance(holder, dict | list):
        raise StymieError(f"What comes before {path[0]} is one value, with no keys of its own.")
    place = _place(holder, path[0])
    old = holder[place] if isinstance(holder, list) else holder.get(place)
    if len(path) == 1:
        holder[place] = edit.applied_to(old)
    else:
        holder[place] = {} if old is None else old
        _put(holder[place], path[1:], edit)


def _place(holder: TomlTable | list[Any], step: str) -> Any:
    """In a list, such as of weapons, an entry goes by its name or by its number from 1."""
    if isinstance(holder, dict):
        return as_key(step)
    if step in map(str, range(1, len(holder) + 1)):
        return int(step) - 1
    if not holder:
        raise StymieError(f"The list is empty, so it has no {step}.")
    names = [str(each.get("name", "")) if isinstance(each, dict) else str(each) for each in holder]
    return pick(step, names, "entry")
