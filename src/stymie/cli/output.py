"""Where a command's result goes: to the terminal or JSON, and to files."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from stymie.cli.arguments import AsJson, print_json
from stymie.core.errors import StymieError
from stymie.files.atomic import create_file, replace_file
from stymie.reports.page import Page
from stymie.reports.result import Result
lazy from stymie.cli.console import show_page

_PRINTED = Path("-")

Html = Annotated[Path | None, Option(help="Also write a self-contained page to this new file.")]
Csv = Annotated[Path | None, Option(help="Write the figures to this new file, or print with -.")]
Force = Annotated[bool, Option("--force", help="Let --html and --csv replace their files.")]


@dataclass(frozen=True)
class Output:
    """The files are checked first, so that a long run is not lost to a mistyped name."""

    html: Html = None
    csv: Csv = None
    force: Force = False
    as_json: AsJson = False

    def __post_init__(self) -> None:
        if self.html and self.csv and self.html.resolve() == self.csv.resolve():
            raise StymieError("--html and --csv need a file each.")
        if self.as_json and _PRINTED in (self.html, self.csv):
            raise StymieError("Only one thing can be printed. Name a file, or leave out --json.")
        for path, suffixes in ((self.html, (".html", ".htm")), (self.csv, (".csv",))):
            if path is None or path == _PRINTED:
                continue
            if path.is_dir() or not path.parent.is_dir():
                raise StymieError(f"{path}: should be a file, in a folder that exists.")
            if path.exists() and path.suffix.lower() not in suffixes:
                raise StymieError(f"{path}: exists, and is not a {suffixes[0]} file.")
            if path.exists(follow_symlinks=False) and not self.force:
                raise StymieError(f"{path}: exists. Choose another name, or add --force.")

    def give(self, result: Result, page: Page | None = None, logs: bool = False) -> None:
        """The terminal shows `page`, if that is to differ from the result's own."""
        if self.as_json:
            print_json(result.json())
        elif _PRINTED not in (self.html, self.csv):
            show_page(page or result.page(), logs)
        for path, text in ((self.html, result.html), (self.csv, result.csv)):
            if path == _PRINTED:
                sys.stdout.buffer.write(text().encode())  # UTF-8, even when redirected
            elif path is not None:
                self._write(path, text())

    def _write(self, path: Path, text: str) -> None:
        (replace_file if self.force else create_file)(path, text.encode())
        print(f"Wrote {path}.", file=sys.stderr)
