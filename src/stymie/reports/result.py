"""What every result of the lab, the solver and the advisor can be turned into."""

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

lazy from jinja2 import StrictUndefined, Template

from stymie.reports.page import Page
lazy from stymie.reports.terminal import plain_text

type Record = Mapping[str, object]


@dataclass(frozen=True, repr=False)
class Result(ABC):
    """A subclass is a dataclass with `repr=False`, so that it shows as its page."""

    subject: str = field(default="", kw_only=True)  # the fight that it is about

    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    def records(self) -> list[Record]:
        """Flat rows with the same keys, as `pandas.DataFrame` takes them."""

    def json(self) -> dict[str, Any]:
        return asdict(self)

    def csv(self) -> str:
        records, text = self.records(), io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(map(_inert, records[0]))
        writer.writerows(map(_inert, record.values()) for record in records)
        return text.getvalue()

    def html(self) -> str:
        """A whole page, which runs no script and loads nothing."""
        return _render(self.page(), whole=True)

    def __repr__(self) -> str:
        return plain_text(self.page())

    def _repr_html_(self) -> str:
        return _render(self.page(), whole=False)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _render(page: Page, whole: bool) -> str:
    source = Path(__file__).with_name("page.html").read_text("utf-8")
    template = Template(
        source, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    return str(template.render(page=page, whole=whole))
