"""Finds a sheet's header, and tells a roster from a list of other things that have names."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from stymie.core.errors import EncounterError
from stymie.core.words import fold
from stymie.files.importers.columns import Column, Headings
from stymie.files.importers.spreadsheets import Grid

DEEPEST_HEADER = 50
NAME = ("name",)

_THINGS = frozenset(
    word
    for line in (
        "ammo ammunition armor armors armour equipment gear inventory item items loot treasure",
        "miracles moves perks powers spells vehicles weapons",
    )
    for word in line.split()
)
_OF_GOODS = frozenset(("cost", "price", "value", "weight"))
# In a sheet's name or headings, these suggest things, though a roster may have them too.
_HINTS = _OF_GOODS | {"abilities", "duration", "effect", "kit", "power", "range", "shop", "spell"}
_KEYS_OF_A_FULL_ROSTER = 3
# Keys that a list of gear or powers may have too.
_SHARED_KEYS = frozenset(
    ("name", "count", "hidden", "at", "kind", "armor", "damage", "fatigue", "reach", "size", "rank")
)


@dataclass(frozen=True)
class Header:
    grid: Grid
    place: int
    columns: list[Column | None]
    line: str = "row"  # "column", where the fighters run across the sheet

    @property
    def titles(self) -> list[str]:
        return self.grid.rows[self.place]

    @property
    def known(self) -> int:
        return len({column.place for column in self.columns if column})

    @property
    def has_sides(self) -> bool:
        return any(column and column.place == ("side",) for column in self.columns)

    @property
    def fighter_keys(self) -> int:
        """How many of its columns only a fighter would have, such as a side or a skill."""
        places = (column.place for column in self.columns if column)
        return sum(place[0] not in _SHARED_KEYS and len(place) < 3 for place in places)

    @property
    def lists_things(self) -> bool:
        """By the sheet's name, or by a heading such as Cost."""
        if self.has_sides:
            return False
        named = set(fold(self.grid.name).replace("&", " ").split()) - {"and", "list"}
        priced = any(fold(title).partition(" ")[0] in _OF_GOODS for title in self.titles)
        return bool(named and named <= _THINGS) or (priced and not self.fighter_keys)

    @property
    def may_list_things(self) -> bool:
        """Gear can have a column or two that a fighter has, as armor has a Dexterity limit."""
        if self.has_sides or self.fighter_keys >= _KEYS_OF_A_FULL_ROSTER:
            return False
        named = set(fold(self.grid.name).split())
        headed = {fold(title).partition(" ")[0] for title in self.titles}
        return bool(named & _THINGS or (named | headed) & _HINTS)


def required_header(grids: list[Grid], headings: Headings, source: str) -> Header:
    if header := likeliest_header(grids, headings):
        return header
    for grid in grids:
        if grid.fault:
            raise EncounterError(grid.fault)
    raise EncounterError(
        f"{source}: has no header. One of its first {DEEPEST_HEADER} rows should name the "
        "columns, one of them Name."
    )


def likeliest_header(grids: Iterable[Grid], headings: Headings) -> Header | None:
    """The row, or else the column, that has a Name and the most other keys."""
    column = cache(headings.column)
    headers = []
    for grid in grids:
        turned = Grid(grid.name, [list(cells) for cells in zip(*grid.rows, strict=True)])
        for each, line in ((grid, "row"), (turned, "column")):
            for place, cells in enumerate(each.rows[:DEEPEST_HEADER]):
                columns = [column(cell) for cell in cells]
                if any(found and found.place == NAME for found in columns):
                    headers.append(Header(each, place, columns, line))
    return max(headers, key=lambda header: header.known, default=None)
