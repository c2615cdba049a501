"""Routes for choosing a fight: games, encounters and the folder. All are the GM's."""

import io
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, HTTPException
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from stymie.core.errors import EncounterError, StymieError
from stymie.files.bundled import bundled
from stymie.files.encounters import Encounter
from stymie.files.importers.import_files import import_contents
from stymie.files.mistakes import schema_of
from stymie.files.text import read_stream
from stymie.files.toml_writer import to_toml
from stymie.games import all_names, find_game
from stymie.referee.referee import Referee
from stymie.referee.views import Json, headline
from stymie.web.access import GmFolder

router = APIRouter(prefix="/api", tags=["lobby"])

Upload = Annotated[bytes, Body(media_type="application/octet-stream")]


class NewFight(BaseModel):
    encounter: dict[str, Any] = Field(description="An encounter file's keys.")
    name: str = Field("", description="Of its file. By default, one made from the title.")
    dice: Literal["auto", "manual"] = "auto"
    party: str = Field("", description="A fight in the folder whose party carries on.")


@router.get("/games")
def games(folder: GmFolder) -> list[Json]:
    """Each game, with its bundled encounters and the schemas of its settings and fighters.

    A plug-in that cannot be loaded has only its `name` and an `error`.
    """
    return [_game(name) for name in all_names()]


def _game(name: str) -> Json:
    try:
        game = find_game(name)
        encounters = {stem: Encounter.load(path).brief() for stem, path in bundled(name).items()}
    except EncounterError as error:
        return {"name": name, "error": str(error)}
    return {
        "name": game.name,
        "title": game.title,
        "encounters": encounters,
        "rules": schema_of(game.rules_model),
        "fighter": schema_of(game.fighter_model),
    }


@router.post("/import")
def import_file(
    folder: GmFolder, file: Upload, name: str = "upload", game: str = "", side: str = ""
) -> Json:
    """Read a Foundry actor export, or for a `game` a CSV or xlsx roster, as fighters."""
    return import_contents([(name, file)], game, side).json()


@router.post("/encounters/read")
def read_encounter(folder: GmFolder, file: Upload, name: str = "upload") -> Json:
    """Check an encounter file, and return its keys."""
    return Encounter.parse(read_stream(io.BytesIO(file), name, EncounterError), name).brief()


@router.post("/encounters/write", response_class=PlainTextResponse)
def write_encounter(folder: GmFolder, encounter: dict[str, Any]) -> str:
    """Check an encounter's keys, and return them as a file."""
    return to_toml(Encounter.from_data(encounter).brief())


@router.get("/fights")
def fights(folder: GmFolder) -> list[Json]:
    """The saved fights in the folder, the latest first."""
    return [{"name": path.stem} | _summary(path) for path in folder.files()]


def _summary(path: Path) -> Json:
    try:
        with Referee.open(path) as referee:
            state = referee.state()
    except StymieError as error:
        return {"error": str(error)}
    return {"game": state["game"], "title": state["title"], "status": headline(state)}


@router.post("/fights", status_code=201)
def start_fight(folder: GmFolder, new: NewFight) -> Json:
    """Start a fight, saved in the folder. An existing file is never overwritten."""
    party = None
    if new.party:
        try:
            with folder.room(new.party).referee() as referee:
                party = referee.party()
        except FileNotFoundError:
            raise HTTPException(404, "The party's fight is not in the folder.") from None
    encounter = Encounter.from_data(new.encounter, party=party)
    return {"name": folder.start(encounter, new.name, new.dice == "manual")}


@router.post("/gm-token")
def replace_gm_token(folder: GmFolder) -> Json:
    """Revoke the GM's token, and return a new one."""
    folder.replace_gm_token()
    return {"token": folder.gm_token}
