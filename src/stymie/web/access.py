"""Authentication. Each request has a bearer token, which no other site can make a browser add."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from stymie.core.errors import StymieError
from stymie.files.saves import BusyError
from stymie.referee.session.snapshot import Seat
from stymie.web.rooms import Folder, Room

_BEARER = HTTPBearer(auto_error=False, description="The token in the GM's link, or in a player's.")


def _unknown() -> HTTPException:
    message = "This link is not valid, or has been revoked. Ask the GM for a new one."
    return HTTPException(401, message, headers={"WWW-Authenticate": "Bearer"})


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str:
    if given is None:
        raise _unknown()
    return given.credentials


Token = Annotated[str, Depends(_token)]


async def _gm_folder(request: Request, token: Token) -> Folder:
    folder: Folder = request.app.state.folder
    if not folder.is_gm(token):
        raise _unknown()
    return folder


@dataclass(frozen=True)
class Visit:
    room: Room
    seat: Seat | None
    token: str


async def _visit(request: Request, fight: str, token: Token) -> Visit:
    """Only the GM can tell a fight that does not exist from one that is not theirs."""
    folder: Folder = request.app.state.folder
    try:
        room = await run_in_threadpool(folder.room, fight)
        visit = Visit(room, await room.call(room.seat_of, token), token)
    except BusyError:
        raise  # which says nothing of the link, so the screen tries again
    except (FileNotFoundError, PermissionError, StymieError) as error:
        if not folder.is_gm(token):
            raise _unknown() from None
        if isinstance(error, StymieError):
            raise
        raise HTTPException(404, "There is no such fight in the folder.") from None
    request.app.state.admitted.add((fight, token))
    if visit.seat is not None:
        request.state.player = visit.seat
    return visit


Admitted = Annotated[Visit, Depends(_visit)]


async def _in_turn(visit: Admitted) -> AsyncIterator[Visit]:
    async with visit.room.turn:
        yield visit


async def gm_only(visit: Admitted) -> None:
    if visit.seat is not None:
        raise HTTPException(403, "Only the GM can do that.")


# `Visitor` and `GmRoom` lock the fight for the request. A long request takes `Admitted` instead.
Visitor = Annotated[Visit, Depends(_in_turn, scope="function")]


async def _gm_room(gm: Annotated[None, Depends(gm_only)], visit: Visitor) -> Room:
    return visit.room


GmRoom = Annotated[Room, Depends(_gm_room)]
GmFolder = Annotated[Folder, Depends(_gm_folder)]
