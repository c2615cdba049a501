"""Draws a page as text, for the terminal and the Python prompt."""

import io
from collections.abc import Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table as Grid
from rich.text import Text

from stymie.core.words import printable
from stymie.reports.page import HeatMap, Page, Story, TableBlock

_COLOURS = frozendict(plain="cyan", good="green", bad="red")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_WIDEST_BAR, _NARROWEST_BAR = 30, 6
_PLAIN_WIDTH = 100


def table(*headers: str, title: str = "", numbers: range = range(0)) -> Grid:
    """`numbers` are the columns to align right."""
    columns = [
        Column(Text(header), justify="right" if place in numbers else "left", overflow="fold")
        for place, header in enumerate(headers)
    ]
    return Grid(
        *columns,
        title=Text(title, style="bold") if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_header=any(headers),
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0),
        header_style="dim",
    )


def bar(share: float, style: str = "cyan", width: int = _WIDEST_BAR) -> Text:
    whole, part = divmod(round(share * width * 8), 8)
    return Text("█" * whole + _EIGHTHS[part].strip(), style=style)


def draw(page: Page, width: int, logs: bool = False) -> Iterator[RenderableType]:
    """A fight's story is given in a line, or with `logs` in full."""
    if page.subject:
        yield _text(page.subject, "dim")
    yield from ("", _text(page.verdict, "bold"))
    for block in page.blocks:
        yield from ("", _text(block.title, "bold"))
        if isinstance(block, HeatMap):
            yield from _heat_map(block, width)
        elif isinstance(block, Story):
            yield from _story(block) if logs else ()
        elif block.rows:
            yield _table(block, width)
        if block.caption:
            yield _text(block.caption, "dim")
    if page.notes:
        yield ""
        yield from (_text(note, "dim") for note in page.notes)


def plain_text(page: Page) -> str:
    text = io.StringIO()
    console = Console(file=text, width=_PLAIN_WIDTH, force_terminal=False, force_jupyter=False)
    for part in draw(page, _PLAIN_WIDTH):
        console.print(part)
    return "\n".join(line.rstrip() for line in text.getvalue().strip().splitlines())


def _text(words: str, style: str = "") -> Text:
    """Users' text stays text: it is no markup, and cannot steer a terminal."""
    return Text().append(printable(words), style)


def _table(block: TableBlock, width: int) -> Grid:
    count = len(block.rows[0].cells)
    headers = [printable(each) for each in block.headers] or [""] * count
    columns = zip(headers, *(row.cells for row in block.rows), strict=True)
    room = width - sum(max(map(len, column)) + 2 for column in columns)
    charted = room >= _NARROWEST_BAR and any(row.bar for row in block.rows)
    drawn = table(*headers, *[""] * charted, numbers=range(block.labels, count))
    for row in block.rows:
        cells = [_text(cell, "bold" if row.marked else "") for cell in row.cells]
        if row.note:
            cells[0].append(f"\n  {printable(row.note)}", "dim")
        if charted and row.bar:
            cells.append(bar(row.bar.share, _COLOURS[block.tone], min(room, _WIDEST_BAR)))
        drawn.add_row(*cells)
    return drawn


def _heat_map(block: HeatMap, width: int) -> Iterator[RenderableType]:
    """Columns that do not fit go on below."""
    each = max(5, *map(len, block.columns))
    fit = max((width - max(map(len, [block.down, *block.rows])) - 2) // (each + 1), 1)
    yield _text(f"{block.across}, across", "dim")
    for start in range(0, len(block.columns), fit):
        part = slice(start, start + fit)
        across = "".join(f"{label:>{each}} " for label in block.columns[part])
        drawn = table(printable(block.down), printable(across))
        for label, cells in zip(block.rows, block.cells, strict=True):
            shaded = [(f"{cell.text:>{each}} ", f"#000000 on {cell.colour}") for cell in cells]
            drawn.add_row(_text(label), Text.assemble(*shaded[part]))
        yield drawn


def _story(block: Story) -> Iterator[Text]:
    for chapter in block.chapters:
        yield _text(chapter.title, "underline")
        for entry in chapter.entries:
            line = _text(entry.text if entry.kind == "turn" else f"  {entry.text}")
            yield line + _text(entry.working and f" [{entry.working}]", "dim")
