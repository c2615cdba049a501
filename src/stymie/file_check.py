"""Finds all the mistakes in a file, and changes nothing."""

from dataclasses import dataclass, field
from pathlib import Path

from stymie import api
from stymie.core.errors import LineError, StymieError
from stymie.core.schema import as_key
from stymie.files.bundled import find_file
from stymie.files.encounters import Encounter
from stymie.files.importers.import_files import SUFFIXES, import_fighters
from stymie.files.mistakes import mistakes_in
from stymie.files.saves import is_saved_fight
from stymie.files.text import read_toml
from stymie.referee.referee import Referee


@dataclass(frozen=True)
class FileReport:
    file: str
    mistakes: list[str] = field(default_factory=list)
    summary: str = ""  # of what it holds, if it has no mistake


def check(
    file: str | Path,
    *,
    part: bool = False,
    game: str | None = None,
    script: str = "",
    script_name: str = "script",
) -> FileReport:
    """An encounter or saved fight, with a `script` for it; a `part` to include; or an import.

    A script's dice are manual. A line that is refused is skipped, which may upset those after it.
    """
    try:
        path = find_file(file)
        suffix = path.suffix.lower()
        if suffix in SUFFIXES or (suffix == ".txt" and game and not part):  # Excel's Unicode Text
            found = import_fighters(path, game=game)
            summary = (
                f"{found.game}, {len(found.fighters)} to import, {len(found.left_out)} left out"
            )
            return FileReport(str(file), summary=summary)
        if is_saved_fight(path):
            with Referee.open(path) as saved:
                encounter, fight = saved.encounter, saved.scratch_copy(0)
        elif part:
            return FileReport(str(file), summary=_summary(_part(path, game)))
        else:
            encounter = Encounter.load(path)
            fight = api.play(encounter, dice="manual", seed=0)
        with fight:
            refused = _refused_lines(fight, script, script_name)
    except StymieError as error:
        return FileReport(str(file), mistakes_in(error))
    return FileReport(str(file), refused, "" if refused else _summary(encounter))


def _part(path: Path, game: str | None) -> Encounter:
    """A file that leaves its game to the includer is checked for the `game` given."""
    data = read_toml(path)
    if game and "game" not in map(as_key, data):
        data["game"] = game
    return Encounter.from_data(data, str(path), path=path, part=True)


def _refused_lines(fight: Referee, script: str, source: str) -> list[str]:
    refused = []
    for number, line in enumerate(script.splitlines(), 1):
        try:
            fight.say(line)
        except LineError as error:
            refused.append(f'{source}, line {number}, "{line.strip()[:80]}": {error}')
    return refused


def _summary(encounter: Encounter) -> str:
    sides = [spec.side for spec in encounter.fighters]
    counts = [f"{side} {sides.count(side)}" for side in dict.fromkeys(sides)]
    return ", ".join([encounter.game.name, *counts])
