"""Fighters from where people keep them, checked, with an account of what was left out."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePath

from stymie.core.errors import EncounterError
from stymie.core.fight import GM
from stymie.core.foundry import sayable
from stymie.core.game import Game
from stymie.core.schema import FighterSpec
from stymie.core.words import fold, listing, printable, without_invisibles
from stymie.files.encounters import MOST_TEMPLATES
from stymie.files.fighters import similar_sides, start_mistakes
from stymie.files.importers.foundry import read_export
from stymie.files.importers.rosters import ReadResult, read_text_roster, read_workbook_roster
from stymie.files.importers.spreadsheets import text_grids, workbook_grids
from stymie.files.mistakes import MistakesError, mistakes_in, validated
from stymie.files.text import TomlTable, decode, likeliest_encoding, read_bytes
from stymie.files.toml_writer import to_toml
from stymie.games import all_names, find_game, find_importer

SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".xlsm")

_USUAL_SIDE = "heroes"
_ZIP, _OLD_OFFICE = b"PK", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Imported:
    game: str
    fighters: list[TomlTable] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was assumed or changed

    def json(self) -> TomlTable:
        return asdict(self)

    def toml(self, templates: bool = False) -> str:
        """A file to include, or with two sides to play. Its comments keep what was left out."""
        text = to_toml({"game": self.game, "template" if templates else "fighter": self.fighters})
        for title, lines in (("Notes", self.notes), ("Left out", self.left_out)):
            if lines:
                text += f"\n# {title}:\n" + "".join(f"#   {line}\n" for line in lines)
        return text


def import_fighters(
    *paths: str | Path,
    game: str | None = None,
    side: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Imported:
    """Read Foundry actor exports, which say their game, and CSV or xlsx rosters, which need one.

    `side` is for every fighter whose row gives none, and for every actor.
    Text may be UTF-8, UTF-16 or cp1252, unless `encoding` names another.
    """
    files = [(str(path), read_bytes(Path(path), EncounterError)) for path in paths]
    return import_contents(files, game, side, sheet, encoding)


def import_contents(
    files: Iterable[tuple[str, bytes]],
    game: str | None = None,
    side: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Imported:
    """Each file is a name and its content. Any mistake refuses them all."""
    name = find_game(game).name if game else ""
    whole = ReadResult()
    for source, content in files:
        try:
            text = _text(source, content, encoding, whole.notes)
            found, reading = _read(source, content, text, name, side, sheet)
        except EncounterError as error:
            whole.mistakes += mistakes_in(error)
            continue
        if name and found and found != name:
            whole.mistakes.append(f"{source}: is for {found}, not {name}.")
            continue
        name = name or found
        whole.extend(reading)
    fighters = _validated(find_game(name), whole) if name else []
    if whole.mistakes or not fighters:
        raise MistakesError(whole.mistakes or ["Name a file to import."])
    left_out, notes = (
        [printable(line) for line in lines] for lines in (whole.left_out, whole.notes)
    )
    return Imported(name, fighters, left_out, notes)


def _text(source: str, content: bytes, encoding: str | None, notes: list[str]) -> str | None:
    """The file's text, or None for a workbook."""
    if content.startswith(_OLD_OFFICE):
        raise EncounterError(
            f"{source}: is an .xls workbook, or has a password. Save it as .xlsx or CSV UTF-8."
        )
    if content.startswith(_ZIP) and b"\0" in content:
        return None
    found = encoding or likeliest_encoding(content)
    if found == "cp1252" and not encoding:
        notes.append(f"{source}: is read as Western European. If names look wrong, save as UTF-8")
    return decode(content, source, EncounterError, found)


def _read(
    source: str, content: bytes, text: str | None, game: str, side: str | None, sheet: str | None
) -> tuple[str, ReadResult]:
    suffix = PurePath(source).suffix.lower()
    bracketed = text is not None and text.lstrip().startswith(("{", "["))
    if suffix == ".json" or (suffix not in SUFFIXES and bracketed):
        game, reading = read_export(text or "", source)
        for _, table in reading.fighters:
            table["side"] = side or table["side"]
        return game, reading
    if not game:
        raise EncounterError(f"{source}: say which game it is for: {listing(all_names())}.")
    if text is None:
        grids = workbook_grids(content, source)
        reading = read_workbook_roster(grids, find_game(game), source, sheet)
    else:
        reading = read_text_roster(text_grids(text, source), find_game(game), source)
    if not (reading.fighters or reading.mistakes):
        raise EncounterError(f"{source}: has no fighters under its header.")
    if not side and any("side" not in table for _, table in reading.fighters):
        reading.notes.append(f"{source}: gives no sides, so all are {_USUAL_SIDE}")
    for _, table in reading.fighters:
        given = table.pop("side", side or _USUAL_SIDE) or side
        table |= {"side": given} if given else {}
    return game, reading


def _validated(game: Game, reading: ReadResult) -> list[TomlTable]:
    if len(reading.fighters) > MOST_TEMPLATES:
        raise EncounterError(f"That is more than the limit of {MOST_TEMPLATES:,} fighters.")
    doubts = getattr(find_importer(game.name), "doubts", None)
    firsts: dict[str, str] = {}
    sides: dict[str, str] = {}
    specs = []
    for where, table in reading.fighters:
        spec = _spec(game, table, where, reading)
        if spec is None:
            continue
        if fold(spec.name) in firsts:
            first = firsts[fold(spec.name)]
            reading.mistakes.append(f"{where}: {spec.name} is also in {first}. Rename or drop one.")
        if fold(spec.name) == fold(GM):
            reading.mistakes.append(f"{where}: name is kept for the GM. Choose another.")
        firsts.setdefault(fold(spec.name), where)
        reading.mistakes += [f"{where}: {mistake}" for mistake in start_mistakes(game, spec)]
        reading.notes += [f"{spec.name}: {doubt}" for doubt in (doubts(spec) if doubts else ())]
        side = sides.setdefault(fold(spec.side), spec.side)
        specs.append(spec.model_copy(update={"side": side}))
    reading.mistakes += similar_sides(specs)
    return [spec.model_dump(mode="json", exclude_defaults=True) for spec in specs]


def _spec(game: Game, table: TomlTable, where: str, reading: ReadResult) -> FighterSpec | None:
    given = " ".join(without_invisibles(table.get("name", "")).split())
    if (name := sayable(given)) and name != given:
        reading.notes.append(f'"{given[:80]}" is now "{name}", so that a line can say it')
        table = table | {"name": name}
    return validated(game.fighter_model, table, f"{where}: ", reading.mistakes)
