"""A roster: a sheet with a row for each fighter, under a header that names the game's keys."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from stymie.core.errors import EncounterError
from stymie.core.game import Game
from stymie.core.words import fold, listing
from stymie.files.importers.columns import Headings, Place
from stymie.files.importers.header_row import NAME, Header, likeliest_header, required_header
from stymie.files.importers.spreadsheets import UNCALCULATED, Grid
from stymie.files.text import TomlTable
from stymie.games import find_importer

_NOT_FIGHTERS = "does not look like fighters. If it is, add a Side column"
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null")
_NUMBER = re.compile(r"\W{0,2}\d|[A-Za-z]+ ?\+ ?\d")
_SUMMARIES = re.compile(r"(grand |sub ?)?totals?:?|sum:?|average:?|mean:?")
_SHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|#+)")


@dataclass
class ReadResult:
    """The fighters of one file, each with where it stood, and all that was not taken."""

    fighters: list[tuple[str, TomlTable]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)

    def extend(self, other: ReadResult) -> None:
        self.fighters += other.fighters
        self.left_out += other.left_out
        self.notes += other.notes
        self.mistakes += other.mistakes


def read_text_roster(readings: Iterable[Grid], game: Game, source: str) -> ReadResult:
    """`readings` are the ways to split one text into cells."""
    headings = Headings(game)
    header = required_header(list(readings), headings, source)
    if header.lists_things:
        raise EncounterError(f"{source}: {_NOT_FIGHTERS}.")
    return _Roster(header, headings, game, source).read()


def read_workbook_roster(
    grids: list[Grid], game: Game, source: str, worksheet: str | None
) -> ReadResult:
    """Every visible sheet that holds fighters, or only the one named."""
    headings, whole = Headings(game), ReadResult()
    chosen = [g for g in grids if (fold(g.name) == fold(worksheet) if worksheet else not g.hidden)]
    if worksheet and not chosen:
        names = listing([grid.name for grid in grids])
        raise EncounterError(f'{source}: has no sheet "{worksheet}". Choose from {names}.')
    required_header(chosen, headings, source)
    headers = {grid.name: found for grid in chosen if (found := likeliest_header([grid], headings))}
    rosters = list(headers) if worksheet else _rosters_among(headers, source)
    for grid in grids:
        where = f'{source}, sheet "{grid.name}"'
        if grid.name in rosters:
            named = where if len(chosen) > 1 else source
            whole.extend(_Roster(headers[grid.name], headings, game, named).read())
        elif grid.name in headers:
            whole.left_out.append(f"{where}, which {_NOT_FIGHTERS}")
        elif any(map(any, grid.rows)):
            whole.left_out.append(f"{where}{' (hidden)' if grid.hidden else ''}")
    return whole


def _rosters_among(headers: dict[str, Header], source: str) -> list[str]:
    possible = [name for name, header in headers.items() if not header.lists_things]
    if likely := [name for name in possible if headers[name].fighter_keys]:
        return [name for name in likely if not headers[name].may_list_things] or likely
    if len(possible) != 1:
        names = listing([f'"{name}"' for name in headers])
        raise EncounterError(
            f"{source}: no sheet clearly holds fighters. Add a Side column to {names}."
        )
    return possible


class _Roster:
    def __init__(self, header: Header, headings: Headings, game: Game, source: str) -> None:
        self._header, self._headings, self._source = header, headings, source
        self._titles = header.titles
        self._columns = list(header.columns)
        self._read_row = getattr(find_importer(game.name), "read_row", None)
        self._reading = ReadResult()

    def read(self) -> ReadResult:
        header, reading = self._header, self._reading
        self._validate_headings()
        for number, cells in enumerate(header.grid.rows, 1):
            where = f"{self._source}, {header.line} {number}"
            filled = [cell for cell in cells if cell]
            if not filled or list(map(fold, cells)) == list(map(fold, self._titles)):
                continue
            if number <= header.place or self._is_remark(cells):
                reading.left_out.append(f"{where}: {' '.join(filled)[:60]}")
            elif number in header.grid.hidden_rows:
                reading.left_out.append(f"{where} (hidden): {' '.join(filled)[:60]}")
            else:
                self._read_fighter(cells, where)
        return reading

    def _validate_headings(self) -> None:
        reading, source = self._reading, self._source
        exact = {column.place for column in self._columns if column and not column.guessed}
        seen: dict[Place, str] = {}
        below = self._header.grid.rows[self._header.place + 1 :]
        for place, (title, column) in enumerate(zip(self._titles, self._columns, strict=True)):
            numbers = any(_NUMBER.match(row[place]) for row in below)
            if column and column.guessed and (column.place in exact or not column.fits(numbers)):
                column = self._columns[place] = None
            if column is None:
                if title and any(row[place] for row in below):
                    self._leave_out(title, exact, numbers)
                continue
            for other, earlier in seen.items():
                if other[: len(column.place)] == column.place[: len(other)]:
                    reading.mistakes.append(
                        f'{source}: "{earlier}" and "{title}" both give {column.key}. Keep one.'
                    )
                    self._columns[place] = None
                    break
            else:
                seen[column.place] = title
            if column.guessed:
                reading.notes.append(f'{source}: "{title}" is read as {column.key}')

    def _leave_out(self, title: str, given: set[Place], numbers: bool) -> None:
        """A typo in a heading would leave a number at its default, so it is refused."""
        meant = self._headings.meant(title)
        column = self._headings.column(meant) if meant else None
        if column and column.place not in given and not (numbers and column.holds_many):
            self._reading.mistakes.append(
                f'{self._source}: the heading "{title[:60]}" is not a key. Did you mean {meant}? '
                "If not, name it something less alike."
            )
        else:
            advice = self._headings.advice(title, given) if numbers else ""
            left_out = f'{self._source}: all under "{title[:60]}"'
            self._reading.left_out.append(f"{left_out}. {advice}" if advice else left_out)

    def _is_remark(self, cells: list[str]) -> bool:
        """A subheading, footnote or total, which would otherwise pass for a fighter."""
        filled = [cell for cell in cells if cell]
        keyed = [cell for cell, column in zip(cells, self._columns, strict=True) if cell and column]
        lone = len(keyed) < min(2, self._header.known)
        return lone or filled[0].startswith("# ") or bool(_SUMMARIES.fullmatch(fold(filled[0])))

    def _read_fighter(self, cells: list[str], where: str) -> None:
        table: dict[Any, Any] = {}
        mistakes = []
        for place, (cell, column) in enumerate(zip(cells, self._columns, strict=True)):
            title = self._titles[place]
            if cell and not title and not any(self._titles[place:]):
                mistakes.append(
                    f'{where}: "{cell[:40]}" is under no heading. Add one, or put quotes round a '
                    "cell that holds the separator."
                )
            elif cell and not title:
                self._reading.left_out.append(f'{where}: "{cell[:40]}", which is under no heading')
            elif column and (
                cell.lower() not in _BLANKS or (column.place == NAME and cell.isalpha())
            ):
                try:
                    _put(table, column.place, self._headings.value(column, _typed(cell)))
                except ValueError as error:
                    mistakes.append(f"{where}: {title}: {error}.")
        if "side" not in table and self._header.has_sides:
            table["side"] = None  # to be given by whoever imports, and not guessed
        if not mistakes:
            mistakes += [f"{where}: {gap}" for gap in self._headings.gaps(table)]
            table = {key: _listed(each) for key, each in table.items()}
            mistakes += self._apply_game(table, where)
        self._reading.mistakes += mistakes
        if not mistakes:
            self._reading.fighters.append((where, table))

    def _apply_game(self, table: TomlTable, where: str) -> list[str]:
        notes: list[str] = []
        mistakes: list[str] = []
        if self._read_row:
            self._read_row(table, notes, mistakes)
        self._reading.notes += [f"{table.get('name', where)}: {note}" for note in notes]
        return [f"{where}: {mistake}" for mistake in mistakes]


def _typed(cell: str) -> str:
    """Without the marks that keep a spreadsheet from taking text for a formula."""
    if cell == UNCALCULATED:
        raise ValueError("its formula has no saved result. Open the workbook, and save it again")
    if _SHEET_ERROR.fullmatch(cell):
        raise ValueError(f"holds the error {cell}")
    return re.sub(r'^="(.*)"$|^\'(?=[-+\d])', r"\1", cell)


def _put(table: dict[Any, Any], place: Place, value: Any) -> None:
    for step in place[:-1]:
        table = table.setdefault(step, {})
    table[place[-1]] = value


def _listed(value: Any) -> Any:
    """A table whose keys are places is a list."""
    if isinstance(value, dict) and value and all(isinstance(key, int) for key in value):
        return [value[key] for key in sorted(value)]
    return value
