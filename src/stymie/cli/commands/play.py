"""The `play`, `serve`, `post` and `paste` commands."""

import re
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import stymie
from stymie.cli.arguments import AsJson, File, PartyFrom, Script, Seed, print_json, read_script
lazy from stymie.cli.fight_display import show_fight
lazy from stymie.cli.prompt import Prompt
lazy from stymie.web.app import serve as serve_folder


def play(
    file: File,
    script: Script = None,
    dice: Annotated[str | None, Option(help="auto (the default), or manual to type rolls.")] = None,
    seed: Seed = None,
    save: Annotated[Path | None, Option(help="A new file for the fight.")] = None,
    party: PartyFrom = None,
    as_json: AsJson = False,
) -> None:
    """Referee a fight, at a prompt or from a script."""
    at_prompt = script is None and not as_json
    if script is None and as_json and not sys.stdin.isatty():
        script = "-"
    text, source = read_script(script)
    loaded = stymie.load(file, party=party)
    if at_prompt and save is None and isinstance(loaded, stymie.Encounter):
        save = _unused_name(re.split(r"[:/\\]", file)[-1])
    with stymie.play(loaded, dice=dice, seed=seed, save=save) as referee:
        if at_prompt:
            Prompt(referee).run()
            return
        answers = [reply.answer for reply in referee.run(text, source) if reply.answer]
        state = referee.state() | {"log": referee.log(), "answers": answers}
    if as_json:
        print_json(state)
    else:
        show_fight(state)


def _unused_name(encounter: str) -> Path:
    stem = Path(encounter).stem
    names = (
        Path(f"{stem}-{number}.fight" if number > 1 else f"{stem}.fight") for number in count(1)
    )
    return next(name for name in names if not name.exists())


def serve(
    folder: Annotated[Path, Argument(help="Where fights are saved.")] = Path(),
    port: Annotated[int, Option(help="0 takes any that is free.")] = 8616,
    share: Annotated[bool, Option("--share", help="Let others on this network connect.")] = False,
    address: Annotated[str, Option(help="The address in players' links, if behind a proxy.")] = "",
    new_token: Annotated[bool, Option("--new-token", help="Revoke the GM's link.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run the web table."""

    def ready(link: str) -> None:
        reach = (
            "Others on this network can connect."
            if share
            else "Only this computer can connect; add --share for players' phones."
        )
        if as_json:
            print_json({"link": link})
        else:
            print(f"The GM's link, which is secret:\n\n  {link}\n\n{reach} Ctrl-C stops.")
        sys.stdout.flush()

    serve_folder(folder, port, share, address, new_token, ready)


SavedFight = Annotated[Path, Argument(help="A saved fight, which is written in place.")]


def post(
    fight: SavedFight,
    style: Annotated[str, Option("--format", help="markdown, bbcode or text.")] = "markdown",
    preview: Annotated[
        bool, Option("--preview", help="Do not start the next post from here.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write the GM's post: all since the last one, as the party may see it."""
    with stymie.Referee.open(fight) as referee:
        parts = stymie.write_post(referee, style, mark=not preview)
    if as_json:
        print_json({"parts": parts})
        return
    for number, part in enumerate(parts, 1):
        if len(parts) > 1:
            print(f"--- part {number} of {len(parts)} ---", file=sys.stderr, flush=True)
        print(part, flush=True)


def paste(
    fight: SavedFight,
    player: Annotated[
        list[str], Option(help="A fighter of the post's writer. Repeat for several.")
    ],
    source: Annotated[str, Option("--from", help="A file, or - for standard input.")] = "-",
    yes: Annotated[bool, Option("--yes", help="Say the lines found, without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the table talk in a player's post, and say it with only that player's authority."""
    asking = sys.stdin.isatty() and not as_json
    if asking and source == "-":
        print("Paste the post, and then press Ctrl-D on a line of its own.")
    with stymie.Referee.open(fight) as referee:
        referee.allies_only = True
        seat = stymie.player(referee, *player)
        lines, left_out = stymie.find_lines(referee, read_script(source)[0], seat)
        if not as_json:
            print(
                "\n".join(["Found:", *(f"  {line}" for line in lines)])
                if lines
                else "No table talk was found."
            )
            print("".join(f"Left out {reason}\n" for reason in left_out), end="")
        agreed = bool(lines) and (yes or (asking and typer.confirm("Say these?")))
        told = [str(reply) for reply in stymie.say_lines(referee, lines, seat)] if agreed else []
    if as_json:
        print_json({"lines": lines, "left_out": left_out, "said": agreed, "replies": told})
    elif agreed:
        print("\n".join(filter(None, told)))
    elif lines:
        print("Nothing changed. Add --yes to say them.")
