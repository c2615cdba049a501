"""A result is laid out once, as a page of blocks, which the terminal, HTML and the web draw."""

from dataclasses import dataclass
from typing import Literal

type Tone = Literal["plain", "good", "bad"]


@dataclass(frozen=True)
class Bar:
    """A share of the full width, and the ends of its interval if it has one."""

    share: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Row:
    cells: list[str]
    bar: Bar | None = None
    marked: bool = False
    note: str = ""  # goes under the first cell


@dataclass(frozen=True)
class TableBlock:
    """The first `labels` columns are words, and the rest figures."""

    title: str
    headers: list[str]
    rows: list[Row]
    labels: int = 1
    tone: Tone = "plain"
    caption: str = ""
    kind: Literal["table"] = "table"


@dataclass(frozen=True)
class Cell:
    text: str
    colour: str  # light enough for black text
    detail: str


@dataclass(frozen=True)
class HeatMap:
    title: str
    down: str
    across: str
    rows: list[str]
    columns: list[str]
    cells: list[list[Cell]]
    caption: str = ""
    kind: Literal["heat map"] = "heat map"


@dataclass(frozen=True)
class LogLine:
    """A line of a fight's log. `kind` is its entry's, and `working` its arithmetic."""

    kind: str
    text: str
    working: str = ""


@dataclass(frozen=True)
class Chapter:
    """A round, and how much of each fighter is left after it."""

    title: str
    entries: list[LogLine]
    left: dict[str, float]


@dataclass(frozen=True)
class Story:
    title: str
    caption: str
    chapters: list[Chapter]
    kind: Literal["story"] = "story"


type Block = TableBlock | HeatMap | Story


@dataclass(frozen=True)
class Page:
    verdict: str
    blocks: list[Block]
    notes: list[str]
    subject: str = ""


_LOSING, _EVEN, _WINNING = (230, 130, 70), (245, 243, 238), (85, 160, 215)  # for any colour vision


def heat(share: float) -> str:
    """A colour from orange at 0, through white at a half, to blue at 1."""
    far, weight = _WINNING if share > 0.5 else _LOSING, abs(2 * share - 1)
    mixed = [round(even + (end - even) * weight) for even, end in zip(_EVEN, far, strict=True)]
    return f"#{bytes(mixed).hex()}"


def often(count: float) -> str:
    """Times in an average fight."""
    return "<0.01" if 0 < count < 0.005 else f"{count:.2f}"
