"""Spreadsheets, as grids of text. A small file can describe a vast sheet, so each has limits."""

import csv
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

lazy from defusedxml.ElementTree import iterparse
lazy from openpyxl import load_workbook
lazy from openpyxl.utils.cell import coordinate_to_tuple

from stymie.core.errors import EncounterError
from stymie.files.text import LARGEST_FILE

MOST_ROWS = 2000
MOST_COLUMNS = 256
MOST_SHEETS = 20
LARGEST_UNPACKED = 10_000_000  # bytes, of a workbook's parts together

UNCALCULATED = "#FORMULA"  # stands for a formula that was saved without its result
_END = "\0"  # which no text that was read holds
_DELIMITERS = ",;\t|"


@dataclass
class Grid:
    """Every row has the same length, and its place is its number in the sheet, less one."""

    name: str
    rows: list[list[str]]
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    fault: str = ""  # why it could not be read


def text_grids(text: str, source: str) -> Iterator[Grid]:
    """One reading for each delimiter that the text holds. The header shows which is right."""
    for delimiter in [each for each in _DELIMITERS if each in text] or [","]:
        try:
            yield Grid("", _within_limits(_split(text, delimiter, source), source))
        except EncounterError as error:
            yield Grid("", [], fault=str(error))


def _split(text: str, delimiter: str, source: str) -> Iterator[list[str]]:
    """Split text into rows. An end marker is added, to detect a quote that is never closed."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise csv.Error("a quote is never closed")
            yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise EncounterError(f"{source}, line {line}: {error}.") from None


def workbook_grids(content: bytes, source: str) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            return _read_workbook(archive, content, source)
    except EncounterError:
        raise
    except Exception as error:  # openpyxl has no one kind of error for a damaged file
        raise EncounterError(
            f"{source}: is not a workbook that can be read. Save it as .xlsx or CSV UTF-8."
        ) from error


def _read_workbook(archive: zipfile.ZipFile, content: bytes, source: str) -> list[Grid]:
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise EncounterError(f"{source}: unpacks past the limit of {LARGEST_UNPACKED:,} bytes.")
    if archive.read("xl/workbook.xml").count(b"sheetId") > MOST_SHEETS:
        raise EncounterError(f"{source}: has more than the limit of {MOST_SHEETS} sheets.")
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    worksheets: list[Any] = list(book.worksheets)
    grids = []
    for worksheet in {each._worksheet_path: each for each in worksheets}.values():
        where = f'{source}, sheet "{worksheet.title}"'
        with archive.open(worksheet._worksheet_path) as part:
            layout = _WorksheetLayout(part, where)
        cells = worksheet.iter_rows(max_row=layout.height, max_col=layout.width, values_only=True)
        rows = _within_limits(([_text(cell) for cell in row] for row in cells), where)
        hidden = worksheet.sheet_state != "visible"
        grids.append(Grid(worksheet.title, layout.applied_to(rows), hidden, layout.hidden_rows))
    return grids


class _WorksheetLayout:
    """What openpyxl's streaming reader does not tell. Its other reader has no bound on memory."""

    def __init__(self, part: IO[bytes], where: str) -> None:
        self.height = self.width = 1
        self.hidden_rows: set[int] = set()
        self._uncalculated: list[tuple[int, int]] = []
        self._merged: list[tuple[tuple[int, int], tuple[int, int]]] = []
        number = 0
        for _, element in iterparse(part):
            tag = element.tag.rpartition("}")[2]
            if tag == "mergeCell" and len(self._merged) < MOST_ROWS:
                first, _, last = element.get("ref").partition(":")
                self._merged.append(
                    (coordinate_to_tuple(first), coordinate_to_tuple(last or first))
                )
            elif tag == "row":
                number, column = int(element.get("r", number + 1)), 0
                if element.get("hidden") in ("1", "true"):
                    self.hidden_rows.add(number)
                for cell in element:
                    column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                    self._note(cell, number, column, where)
                element.clear()

    def _note(self, cell: Any, row: int, column: int, where: str) -> None:
        if len(cell):
            _refuse_beyond(row, column, where)
            self.height, self.width = max(self.height, row), max(self.width, column)
        if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
            self._uncalculated.append((row, column))

    def applied_to(self, rows: list[list[str]]) -> list[list[str]]:
        """A cell that is merged downwards, such as a side, holds for each of its rows."""
        rows = [row + [""] * (self.width - len(row)) for row in rows]
        rows += [[""] * self.width for _ in range(self.height - len(rows))]
        for row, column in self._uncalculated:
            rows[row - 1][column - 1] = UNCALCULATED
        for (top, left), (bottom, _) in self._merged:
            for covered in rows[top:bottom] if left <= self.width else []:
                covered[left - 1] = rows[top - 1][left - 1]
        return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"  # as a sheet shows the result of a formula
    return "" if cell is None else unicodedata.normalize("NFC", str(cell))


def _refuse_beyond(row: int, column: int, where: str) -> None:
    if row > MOST_ROWS or column > MOST_COLUMNS:
        raise EncounterError(
            f"{where}: goes past the limit of {MOST_ROWS:,} rows and {MOST_COLUMNS} columns."
        )


def _within_limits(given: Iterable[Sequence[str]], where: str) -> list[list[str]]:
    """Empty cells beyond the limits, which spreadsheets often save, do not count."""
    rows, size = [], 0
    for number, cells in enumerate(given, 1):
        if (size := size + sum(map(len, cells))) > LARGEST_FILE:
            raise EncounterError(f"{where}: holds more than {LARGEST_FILE:,} characters.")
        row = [cell.strip() for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            _refuse_beyond(number, len(row), where)
        if number <= MOST_ROWS:
            rows.append(row)
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]
