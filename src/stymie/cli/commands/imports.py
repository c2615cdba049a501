"""The `import`, `check` and `schema` commands."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from stymie.cli.arguments import AsJson, Script, print_json, read_script
from stymie.core.words import printable
from stymie.files.atomic import create_file
lazy from stymie.file_check import check as check_file
lazy from stymie.files.importers.import_files import import_fighters
lazy from stymie.files.json_schema import encounter_schema

RosterGame = Annotated[str | None, Option(help="For a file that does not name its game.")]
Out = Annotated[Path | None, Option("--out", "-o", help="A new file. [default: print it]")]


def import_(
    files: Annotated[list[Path], Argument(help="Foundry actor exports, or CSV or xlsx rosters.")],
    game: RosterGame = None,
    side: Annotated[str | None, Option(help="For actors, and rows that give none.")] = None,
    out: Out = None,
    templates: Annotated[
        bool, Option("--templates", help="Write a bestiary, whose fighters join only by `like`.")
    ] = False,
    sheet: Annotated[str | None, Option(help="Read only this sheet of a workbook.")] = None,
    encoding: Annotated[
        str | None, Option(help="For text that is not UTF-8, UTF-16 or cp1252, such as cp1250.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn characters into an encounter's fighters, and list what was left out."""
    found = import_fighters(*files, game=game, side=side, sheet=sheet, encoding=encoding)
    if out is not None:
        create_file(out, found.toml(templates).encode())
    if as_json:
        print_json(found.json() | {"file": out and str(out)})
    elif out is None:
        sys.stdout.buffer.write(found.toml(templates).encode())  # UTF-8, even when redirected
    else:
        print(f"Wrote {out}: {', '.join(each['name'] for each in found.fighters)}.")
        for title, lines in (("Notes", found.notes), ("Left out", found.left_out)):
            if lines:
                print(f"\n{title}:", *lines, sep="\n  ")
        if templates or len({each["side"] for each in found.fighters}) == 1:
            print(f'\nIn an encounter, write: include = ["{out.as_posix()}"]')
        else:
            print(f"\nNext: stymie play {out}")


def check(
    files: Annotated[list[str], Argument(help="Encounters, saved fights, rosters or exports.")],
    script: Script = None,
    part: Annotated[
        bool, Option("--part", help="They are to be included, so need not make a fight.")
    ] = False,
    game: RosterGame = None,
    as_json: AsJson = False,
) -> None:
    """Report all of a file's mistakes at once."""
    text, name = read_script(script)
    reports = [
        check_file(file, part=part, game=game, script=text, script_name=name) for file in files
    ]
    mistakes = [mistake for each in reports for mistake in each.mistakes]
    if as_json:
        print_json({"ok": not mistakes, "files": [asdict(each) for each in reports]})
    else:
        for each in reports:
            if not each.mistakes:
                print(printable(f"{each.file}: no mistakes ({each.summary})."))
    if mistakes:
        print(*map(printable, mistakes), sep="\n", file=sys.stderr)
        if (
            not (part or script)
            and len(files) == 1
            and not check_file(files[0], part=True, game=game).mistakes
        ):
            print("If it is only for other files to include, add --part.", file=sys.stderr)
        raise typer.Exit(2)


def schema(
    game: Annotated[str | None, Argument(help="[default: every game]")] = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Print the JSON Schema with which editors complete an encounter's keys."""
    text = json.dumps(encounter_schema(game), indent=None if as_json else 1) + "\n"
    if out is None:
        print(text, end="")
        return
    create_file(out, text.encode())
    if as_json:
        print_json({"file": str(out)})
    else:
        print(f"Wrote {out}. Start an encounter with the line: #:schema {out.as_posix()}")
