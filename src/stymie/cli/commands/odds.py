"""The `odds` command."""

import re
from typing import Annotated

from typer import Argument, Option

import stymie
from stymie.cli.arguments import AsJson, PartyFrom, Script, print_json, read_script, with_party
from stymie.referee.language.numbers import plain_numbers
lazy from stymie.api import after_script
lazy from stymie.cli.fight_display import show_every_option
lazy from stymie.cli.odds_display import show_notes, show_odds, show_odds_table

MOST_TABLE_CELLS = 1000


def odds(
    file: Annotated[str | None, Argument(help="An encounter or a saved fight.")] = None,
    lines: Annotated[
        list[str] | None, Argument(help="Lines to compare, each in quotes. [default: every option]")
    ] = None,
    script: Script = None,
    assume: Annotated[
        list[str] | None, Option(help='A line to say whenever it is open, as "Mara possibility".')
    ] = None,
    react: Annotated[bool, Option("--react", help="Let tactics react and spend.")] = False,
    seed: Annotated[int, Option(help="For the cards that a script draws.")] = 0,
    party: PartyFrom = None,
    skill: Annotated[str | None, Option(help="With no file: a skill, or a range as 8..14.")] = None,
    dn: Annotated[str | None, Option(help="With no file: the number to reach, or a range.")] = None,
    extras: Annotated[
        list[str] | None,
        Option("--with", help="With no file: something added, such as possibility or edge."),
    ] = None,
    game: Annotated[str, Option(help="With no file: whose dice.")] = "torg",
    as_json: AsJson = False,
) -> None:
    """Exact odds of one action, or of a skill against a number."""
    if file is None and skill is not None and dn is not None:
        _quick_odds(skill, dn, extras or [], game, as_json)
        return
    if file is None or skill or dn or extras:
        raise stymie.StymieError(
            'Give a file and a "LINE", or else --skill 12 --dn 10 and no file.'
        )
    source = with_party(file, party)
    text, name = read_script(script)
    if not lines:
        fight, notes = after_script(source, text, name, seed)
        _list_options(stymie.options(fight), notes, as_json)
        return
    results = [
        stymie.odds(
            source, line, script=text, assume=assume or (), react=react, seed=seed, script_name=name
        )
        for line in lines
    ]
    if as_json:
        print_json(
            results[0].json() if len(lines) == 1 else {"lines": [each.json() for each in results]}
        )
    else:
        show_odds(*results)


def _list_options(options: list[stymie.Option], notes: list[str], as_json: bool) -> None:
    if as_json:
        listed = [{"line": f"{each.who} {each.line}", "success": each.chance} for each in options]
        print_json({"options": listed, "assumptions": notes})
    else:
        show_every_option(options)
        show_notes(notes)


def _quick_odds(skill: str, dn: str, extras: list[str], game: str, as_json: bool) -> None:
    skills, dns = _span(skill) or [skill], _span(dn)
    if not dns:
        raise stymie.StymieError(f'--dn should be a number or a range such as 8..14, not "{dn}".')
    if len(skills) * len(dns) > MOST_TABLE_CELLS:
        raise stymie.LimitError(f"A table has at most {MOST_TABLE_CELLS:,} cells. Narrow a range.")
    cells = {(str(s), d): stymie.quick_odds(s, d, *extras, game=game) for s in skills for d in dns}
    first = next(iter(cells.values()))
    if as_json:
        rows = [
            {"skill": s, "dn": d, "outcomes": cell.outcomes, "success": cell.success}
            for (s, d), cell in cells.items()
        ]
        print_json(first.json() if len(cells) == 1 else {"table": rows})
        return
    if len(cells) == 1:
        show_odds(first)
    else:
        show_odds_table(cells)


def _span(text: str) -> range:
    """ "12", "8..14" or "8-14"; empty for anything else."""
    whole = r"\s*([+-]?\s*[0-9]{1,7})\s*"
    match = re.fullmatch(rf"{whole}(?:(?:\.\.|\u2026|-){whole})?", plain_numbers(text))
    if not match:
        return range(0)
    ends = [int("".join(end.split())) for end in match.groups() if end]
    return range(min(ends), max(ends) + 1)
