"""The GM's routes for players' seats."""

from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from stymie import api
from stymie.core.schema import MOST_FIGHTERS, Name
from stymie.files import seats
from stymie.referee.views import Json
from stymie.web.access import GmRoom
from stymie.web.rooms import Room

router = APIRouter(prefix="/api/fights/{fight}", tags=["players"])

Fighters = Annotated[list[str], Field(max_length=MOST_FIGHTERS)]


class NewSeat(BaseModel):
    name: Name
    fighters: Fighters = Field(description="None makes a spectator, who sees what the party does.")


def _seat(request: Request, room: Room, ticket: seats.Ticket) -> Json:
    # A fragment is never sent to a server, so the token stays out of logs and referrers.
    address = request.app.state.address or str(request.base_url).rstrip("/")
    alias = room.folder.aliases.alias_of(room.path.stem)
    link = f"{address}/#fight={alias}&token={ticket.token}"
    code = segno.make(link).svg_data_uri(scale=5, light="white")
    return vars(ticket) | {"fight": alias, "link": link, "qr": code}


@router.get("/seats")
def list_seats(request: Request, room: GmRoom) -> list[Json]:
    """Each seat, with its token, the fight's alias, its link, and the link as a QR code."""
    return [_seat(request, room, ticket) for ticket in room.tickets()]


@router.post("/seats", status_code=201)
def add_seat(request: Request, room: GmRoom, new: NewSeat) -> Json:
    with room.referee() as referee:
        seat = api.player(referee, *new.fighters, name=new.name)
        ticket = seats.issue(referee.save, seat.name, seat.fighters)
        room.broadcast()
    return _seat(request, room, ticket)


@router.delete("/seats/{name:path}", status_code=204)
def revoke_seat(room: GmRoom, name: str) -> None:
    """Its link stops working, and its screens are closed."""
    with room.referee() as referee:
        seats.revoke(referee.save, name)
        room.broadcast()
