"""The `demo`, `new` and `rules` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option
lazy from rich.text import Text

from stymie.cli.arguments import AsJson, GameName, Seed, print_json
from stymie.core.schema import Rule
from stymie.files.atomic import create_file
from stymie.files.bundled import STARTER, bundled_file
from stymie.games import find_game
lazy from stymie.cli.console import console, heading
lazy from stymie.cli.demo import run_demo, show_demo
lazy from stymie.reports.terminal import table


def demo(game: GameName = "torg", seed: Seed = None, as_json: AsJson = False) -> None:
    """Play a bundled fight, with odds and a simulated verdict."""
    result = run_demo(game, seed)
    if as_json:
        print_json(result.json())
    else:
        show_demo(result)


def new(
    game: GameName,
    file: Annotated[Path | None, Argument(help="Where to write it. [default: GAME.toml]")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a commented starter encounter."""
    starter = bundled_file(game, STARTER).read_text("utf-8")
    path = file or Path(f"{find_game(game).name}.toml")
    create_file(path, starter.encode())
    if as_json:
        print_json({"file": str(path)})
    else:
        print(f"Wrote {path}. Edit it, and then: stymie play {path}")


def rules(
    game: GameName,
    markdown: Annotated[bool, Option("--markdown", help="As a table for a page.")] = False,
    as_json: AsJson = False,
) -> None:
    """List a game's rules as published, ruling or house rule, with their settings."""
    found = find_game(game)
    book = found.rules_model.rulebook()
    if as_json:
        print_json({"game": found.name, "rules": [vars(rule) for rule in book]})
    elif markdown:
        print(found.rules_model.markdown(), end="")
    else:
        _show_rulebook(found.title, book)


def _show_rulebook(title: str, book: list[Rule]) -> None:
    heading(title)
    listed = table("basis", "rule")
    for rule in book:
        setting = f"\n{rule.assignment}" if rule.setting else ""
        listed.add_row(rule.basis.value, Text.assemble(rule.text, (setting, "cyan")))
    console.print(listed)
