"""Puts the routes, the page and the workers together, and serves them."""

import asyncio
import gc
import json
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from stymie.core.errors import EncounterError, SaveError, StymieError
from stymie.core.words import without_invisibles
from stymie.files.saves import BusyError
from stymie.web import advice, lab, lobby, play, players, posts
from stymie.web.middleware import Guard
from stymie.web.rooms import Folder, Room
from stymie.web.server import Server, address_on_network, listen
from stymie.web.worker_pool import Workers

_CATCH_UP_SECONDS = 0.5
_FILE_TROUBLE = "The fight's file cannot be read or written. Nothing was changed. Tell the GM."
_REFUSALS: frozendict[int | str, dict[str, Any]] = frozendict(
    {
        400: {"description": "Refused. `error` says why."},
        401: {"description": "The token is missing, wrong or revoked."},
        403: {"description": "It is not this seat's to do."},
        404: {"description": "There is no such fight."},
        429: {"description": "Too many requests, questions or screens. Try again shortly."},
        503: {
            "description": "The fight's file is locked, or the server is stopping. Nothing changed."
        },
    }
)


def create_app(folder: Folder, address: str = "") -> FastAPI:
    """`address` is how players reach the server, for their links."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.quick.warm_up()
        keeping_up = asyncio.create_task(_keep_up(folder))
        yield
        keeping_up.cancel()
        with suppress(asyncio.CancelledError):
            await keeping_up
        _end_long_requests(app)
        folder.close()

    # The built-in documentation pages load scripts from the internet, so only the schema is served.
    app = FastAPI(
        title="stymie", version=version("stymie"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.folder, app.state.address = folder, address.rstrip("/")
    # Odds have workers of their own, at a higher priority, so a long question never delays them.
    app.state.quick, app.state.slow = Workers(niceness=5), Workers(niceness=10)
    app.state.admitted = set()
    for routes in (lobby, play, players, posts, advice, lab):
        app.include_router(routes.router, responses=dict(_REFUSALS))
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    for kind in (StymieError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guard, admitted=app.state.admitted)
    return app


def _end_long_requests(app: FastAPI) -> None:
    """Streams and analysis would not end soon by themselves."""
    app.state.folder.end_streams()
    app.state.quick.close()
    app.state.slow.close()


async def _keep_up(folder: Folder) -> None:
    """A room whose file is locked delays no other."""
    running: dict[Room, asyncio.Task[None]] = {}
    while True:
        await asyncio.sleep(_CATCH_UP_SECONDS)
        for room in folder.watched():
            if room not in running or running[room].done():
                running[room] = asyncio.create_task(room.call(room.catch_up))


async def _refusal(request: Request, error: Exception) -> Response:
    status, message, headers = 400, str(error), None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, BusyError):
        status, message = 503, "Another program is holding the fight's file. Try again."
    elif isinstance(error, SaveError | EncounterError) and hasattr(request.state, "player"):
        message = _FILE_TROUBLE  # the cause names the file
    elif isinstance(error, RequestValidationError):
        found = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()]
        status, message = 422, "\n".join(found)
    return Response(
        json.dumps({"error": without_invisibles(message)}), status, headers, "application/json"
    )


def serve(
    path: Path, port: int, share: bool, address: str, new_token: bool, ready: Callable[[str], None]
) -> None:
    """`ready` is given the GM's link once requests are being answered."""
    folder = Folder(path)
    if new_token:
        folder.replace_gm_token()
    with listen(port, share) as listener:
        port = listener.getsockname()[1]
        shared = f"http://{address_on_network()}:{port}" if share else ""
        app = create_app(folder, address or shared)
        link = f"http://127.0.0.1:{port}/#token={folder.gm_token}"
        # A full collection, or a thread kept waiting for the GIL, holds up every screen.
        gc.freeze()
        gc.set_threshold(20_000, 10, 1000)
        sys.setswitchinterval(0.001)
        Server(app, partial(ready, link), partial(_end_long_requests, app)).run([listener])
