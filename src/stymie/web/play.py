"""Routes for playing a fight, as the GM or from a seat. Players get only what they may see."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import AfterValidator, BaseModel, Field
from sse_starlette import EventSourceResponse

from stymie import api
from stymie.core.errors import LineError, StaleLineError
from stymie.core.words import printable
from stymie.files.toml_writer import to_toml
from stymie.referee.language import completions
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import LONGEST_LINE
from stymie.referee.session.rematch import rematch
from stymie.referee.session.sheet_edits import sheet_values
from stymie.referee.views import Json
from stymie.web.access import Admitted, GmRoom, Visitor
from stymie.web.analysis_requests import Quick
from stymie.web.rooms import MOST_WATCHERS, Watcher

router = APIRouter(prefix="/api/fights/{fight}", tags=["play"])

Key = Annotated[str, Field(max_length=100), AfterValidator(printable)]


class Said(BaseModel):
    line: str = Field(description="One line of table talk.")
    key: Key = Field(
        "", description="Any unique text. A line sent twice with one key applies once."
    )
    question: str | None = Field(None, description="The view's `question`, which the line answers.")
    confirm: bool = Field(False, description="Go past a player's open prompt, or a chance to soak.")


class _UnconfirmedError(Exception):
    pass


@router.get("")
def view(visit: Visitor) -> Json:
    """The fight as this seat may see it, with the latest part of the log."""
    return visit.room.views([visit.seat])[0]


@router.get(
    "/events",
    response_class=EventSourceResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(visit: Admitted) -> EventSourceResponse:
    """Server-sent events. Each `view` is whole and one comes at once, so a reconnect catches up."""
    room = visit.room
    if len(room.watchers) >= MOST_WATCHERS:
        raise HTTPException(429, f"A fight has at most {MOST_WATCHERS} screens.")

    async def stream() -> AsyncIterator[dict[str, str]]:
        watcher = Watcher(visit.token, asyncio.get_running_loop())
        room.watchers.add(watcher)
        try:
            await room.call(room.broadcast)
            while await watcher.changed.wait() and watcher.view is not None:
                watcher.changed.clear()
                yield {"event": "view", "data": watcher.view}
        finally:
            room.watchers.discard(watcher)

    return EventSourceResponse(stream(), ping=15)


@router.post(
    "/lines", response_model=None, responses={409: {"description": "Stale, or needs `confirm`."}}
)
def say(visit: Visitor, said: Said) -> Json | JSONResponse:
    """Say a line. It is on disk before the reply. A refusal changes nothing, and has the view."""

    def confirm(prompts: list[str]) -> bool:
        if not said.confirm:
            raise _UnconfirmedError(*prompts)
        return True

    room, seat = visit.room, visit.seat
    with room.referee() as referee:
        guarded = [] if seat else [name for ticket in room.tickets() for name in ticket.fighters]
        key = said.key and f"{seat.name if seat else ''}:{said.key}"
        try:
            reply = referee.say(
                said.line, seat, question=said.question, key=key, confirm=confirm, guarded=guarded
            )
        except _UnconfirmedError as unconfirmed:
            return JSONResponse(
                {"error": "That would pass an open prompt.", "confirm": unconfirmed.args}, 409
            )
        except LineError as error:
            status = 409 if isinstance(error, StaleLineError) else 400
            return JSONResponse({"error": str(error), "view": room.views([seat])[0]}, status)
        room.broadcast()
    return asdict(reply)


@router.get("/log")
def log(visit: Visitor) -> list[Json]:
    """Every event that stands."""
    with visit.room.referee() as referee:
        return referee.log(visit.seat)


@router.get("/options")
async def options(
    quick: Quick, visit: Admitted, who: str | None = None, target: str | None = None
) -> list[Json]:
    """The open options, each with its chance of success where this seat may know it.

    With `target`, chances against other targets are left out, which is quicker.
    """
    listed = await quick.ask(api.options, who, target=target, seat=visit.seat)
    return [asdict(option) for option in listed]


@router.get("/odds")
async def odds(
    quick: Quick, visit: Admitted, line: Annotated[str, Query(max_length=LONGEST_LINE)]
) -> Json:
    """Exact odds of a line. A player gets them only against foes whose numbers are open."""
    result = await quick.ask(api.odds, line, seat=visit.seat)
    return asdict(result)


@router.get("/help")
def help_for_game(visit: Visitor) -> Json:
    """The game's lines, the reactions that take standing orders, and its conditions."""
    with visit.room.referee() as referee:
        return completions.guide(referee.working_copy(visit.seat))


@router.get("/sheet")
def sheet(room: GmRoom, who: str) -> dict[str, int]:
    """A fighter's numbers, by the names that `set` takes."""
    with room.referee() as referee:
        working = referee.working_copy()
        return sheet_values(working.fight, fighter_named(working.visible, who))


@router.get("/encounter", response_class=PlainTextResponse)
def encounter(room: GmRoom) -> str:
    """The fight's encounter as a file, with those who joined and less those removed."""
    with room.referee() as referee:
        return to_toml(rematch(referee).brief())
