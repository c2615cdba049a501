"""The Python API. Wherever a fight is wanted, give a file, an `Encounter` or a `Referee`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stymie.analysis.odds import Odds
from stymie.core.errors import StymieError
from stymie.core.words import listing
from stymie.files.bundled import find_file
from stymie.files.encounters import Encounter
from stymie.files.saves import is_saved_fight
from stymie.games import find_game
from stymie.referee.language.names import fighter_named
from stymie.referee.language.numbers import plain_numbers
from stymie.referee.language.parser import clean
from stymie.referee.queries import before_initiative, odds_setup
from stymie.referee.queries.odds_setup import Option
from stymie.referee.referee import Referee
from stymie.referee.session.snapshot import Seat
lazy from stymie.referee.queries import player_odds

type Source = str | Path | Encounter | Referee


def load(source: Source, *, party: Source | None = None) -> Encounter | Referee:
    """An encounter, joined by the `party` of an earlier fight; or a saved fight, resumed."""
    if isinstance(source, str | Path):
        source = find_file(source)
        if is_saved_fight(source):
            _refuse_party(party)
            return Referee.open(source)
    if isinstance(source, Referee):
        _refuse_party(party)
        return source
    carried = None if party is None else _begun(detached(party)).party()
    if isinstance(source, Path):
        return Encounter.load(source, carried)
    if carried is None:
        return source
    return replace(Encounter.from_data(source.data(), party=carried), tactics=source.tactics)


def _refuse_party(party: Source | None) -> None:
    if party is not None:
        raise StymieError("A party is carried into an encounter, not into a fight under way.")


def detached(source: Source, seed: int = 0) -> Encounter | Referee:
    """As `load`, but a fight is a copy in memory, which can be changed freely."""
    loaded = load(source)
    if isinstance(loaded, Encounter):
        return loaded
    copy = loaded.scratch_copy(seed)
    if loaded is not source:
        loaded.close()
    return copy


def _begun(source: Encounter | Referee, seed: int = 0) -> Referee:
    return source if isinstance(source, Referee) else Referee.start(source, manual=True, seed=seed)


def play(
    source: Source,
    *,
    dice: str | None = None,
    seed: int | None = None,
    save: str | Path | None = None,
    party: Source | None = None,
) -> Referee:
    """Start an encounter, or resume a saved fight. `dice` is "auto" or "manual"."""
    if dice not in (None, "auto", "manual"):
        raise StymieError(f'Dice are "auto" or "manual", not "{dice}".')
    loaded = load(source, party=party)
    if isinstance(loaded, Encounter):
        return Referee.start(loaded, manual=dice == "manual", seed=seed, save=save)
    if (seed is not None and str(seed) != loaded.save.seed) or save is not None:
        raise StymieError(
            f"{loaded.path or 'This'} is a fight under way, which keeps its own seed and is "
            "written in place. Leave out the seed and the file to save to."
        )
    if dice is not None and loaded.working_copy().snapshot.manual != (dice == "manual"):
        loaded.say(f"dice {dice}")
    return loaded


def player(fight: Referee, *fighters: str, name: str = "") -> Seat:
    """A seat for these fighters, whose names may be shortened."""
    visible = fight.working_copy().visible
    names = tuple(dict.fromkeys(fighter_named(visible, typed).name for typed in fighters))
    return Seat(name=name or listing(names, "and"), fighters=names)


def has_lines(script: str) -> bool:
    return any(clean(line) for line in script.splitlines())


def after_script(
    source: Source, script: str, script_name: str, seed: int, seat: Seat | None = None
) -> tuple[Referee, list[str]]:
    """The fight in which to ask about one action, and notes on what was assumed to get there."""
    if isinstance(source, Referee) and not has_lines(script):
        return source, []
    loaded = detached(source, seed)
    if (
        isinstance(loaded, Encounter)
        and not has_lines(script)
        and before_initiative.opens_with_dice_or_card(loaded)
    ):
        return before_initiative.in_listed_order(loaded), [before_initiative.LISTED_ORDER_NOTE]
    drawn = loaded.working_copy().snapshot.drawn if isinstance(loaded, Referee) else 0
    referee = _begun(loaded, seed)
    referee.run(script, script_name)
    if referee.working_copy().snapshot.drawn == drawn:
        return referee, []
    scene = referee.state(seat)["scene"]
    note = (
        f"This rests on the cards or dice that the program drew for the script, with seed {seed}."
    )
    return referee, [f"{note} Now: {scene}." if scene else note]


def odds(
    source: Source,
    line: str,
    *,
    script: str = "",
    assume: Sequence[str] = (),
    react: bool = False,
    seed: int = 0,
    script_name: str = "script",
    seat: Seat | None = None,
) -> Odds:
    """Exact odds of `line`, after `script`, whose dice are manual. The source is not changed.

    Nobody reacts or spends, except to say a line in `assume`, or with `react` as tactics would.
    A player's `seat` gets odds only against foes whose numbers are open.
    """
    referee, notes = after_script(source, script, script_name, seed, seat)
    if seat is not None:
        return player_odds.line_odds(referee, line, assume, react, seat, notes)
    return odds_setup.line_odds(referee, line, assume, react, notes)


def options(
    source: Source,
    who: str | None = None,
    *,
    most_targets: int = 12,
    target: str | None = None,
    script: str = "",
    seed: int = 0,
    script_name: str = "script",
    seat: Seat | None = None,
) -> list[Option]:
    """What can be said now, each with its chance of success against `target`, or the first few."""
    referee = after_script(source, script, script_name, seed)[0]
    if seat is not None:
        return player_odds.open_options(referee, who, most_targets, target, seat)
    return odds_setup.open_options(referee, who, most_targets, target)


def quick_odds(skill: int | str, dn: int, *extras: str, game: str = "torg") -> Odds:
    """A skill against a number, with no encounter: `quick_odds(12, 10, "possibility")`."""
    skill = plain_numbers(str(skill))
    check = find_game(game).quick_check(skill, dn, [extra.casefold() for extra in extras])
    data = {"game": game, "rules": {"order": "listed"}, "fighter": check.fighters}
    result = odds(Encounter.from_data(data, "skill"), check.line, assume=check.assume)
    line = f"skill {skill} against {dn}" + "".join(f", {extra}" for extra in extras)
    return replace(result, line=line, checks={}, after={}, affected=[], assumptions=[])


def subject_of(loaded: Encounter | Referee) -> str:
    if isinstance(loaded, Encounter):
        return loaded.subject()
    return loaded.encounter.subject(under_way=True)
