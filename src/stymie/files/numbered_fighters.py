"""Puts Thug 1, Thug 2 and Thug 3 back together, as a Thug with a `count` of 3."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stymie.files.text import TomlTable

_NUMBERED = re.compile(r"(.+) [1-9][0-9]*")


def kind_numbered(table: TomlTable) -> str | None:
    """Thug, for Thug 2."""
    match = _NUMBERED.fullmatch(table["name"])
    return match[1] if match else None


def is_copy(table: TomlTable, first: TomlTable, place: int) -> bool:
    """Whether a count of `first` would have this fighter at that place, whatever its number."""
    at = first.get("at") and [first["at"][0], first["at"][1] + place]
    same_keys = table | {"name": "", "at": table.get("at")} == first | {"name": "", "at": at}
    return same_keys and kind_numbered(table) == kind_numbered(first)


def counted(tables: Sequence[TomlTable]) -> list[TomlTable]:
    """The same fighters, by the same names and in the same order."""
    runs: list[list[TomlTable]] = []
    for table in tables:
        run, kind = runs[-1] if runs else [], kind_numbered(table)
        follows = run and (run[0]["name"], table["name"]) == (f"{kind} 1", f"{kind} {len(run) + 1}")
        if follows and is_copy(table, run[0], len(run)):
            run.append(table)
        else:
            runs.append([table])
    return [_with_count(run) for run in runs]


def _with_count(run: list[TomlTable]) -> TomlTable:
    if len(run) == 1:
        return run[0]
    return {"name": "", "side": "", "count": len(run)} | run[0] | {"name": kind_numbered(run[0])}


def by_kind(tables: Sequence[TomlTable]) -> dict[str, list[TomlTable]]:
    """The fighters whose names are numbered, grouped by the name without its number."""
    kinds: dict[str, list[TomlTable]] = defaultdict(list)
    for table in tables:
        if kind := kind_numbered(table):
            kinds[kind].append(table)
    return kinds
