"""The `stymie` command."""

import io
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated

import typer
from typer import Option

import stymie
from stymie.cli.arguments import refusal
lazy from stymie.build import describe_build, warn_if_compiling_failed

app = typer.Typer(
    help="A referee, odds calculator and tactics lab for tabletop combat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

# Each module's commands, in the order of the help.
_COMMANDS = frozendict(
    getting_started=("demo", "new", "rules"),
    play=("play", "serve", "post", "paste"),
    odds=("odds",),
    lab=("simulate", "report", "compare", "sweep", "balance"),
    solve=("solve", "advise"),
    imports=("import", "check", "schema"),
)
_SLOW_UNCOMPILED = frozenset(["demo", "serve", *_COMMANDS["lab"], *_COMMANDS["solve"]])


def _add_commands(wanted: str) -> None:
    """Importing and inspecting them all takes longer than most answers do."""
    every = {name: module for module, names in _COMMANDS.items() for name in names}
    for name in [wanted] if wanted in every else every:
        module = import_module(f"stymie.cli.commands.{every[name]}")
        app.command(name)(getattr(module, f"{name}_" if iskeyword(name) else name))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(describe_build())
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Name the build.")
    ] = False,
) -> None:
    if context.invoked_subcommand in _SLOW_UNCOMPILED:
        warn_if_compiling_failed()


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a bar or an accent must not crash an old console
    _add_commands("".join(sys.argv[1:2]))
    try:
        app()
    except stymie.StymieError as error:
        print(refusal(error), file=sys.stderr)
        sys.exit(2)
