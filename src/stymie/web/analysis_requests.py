"""Sends a request for analysis to a worker, and cancels it if the client disconnects."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from stymie.web.access import Admitted, Visit
from stymie.web.worker_jobs import at_checkpoint
from stymie.web.worker_pool import Asker, Workers


@dataclass(frozen=True)
class Analyst:
    request: Request
    visit: Visit
    workers: Workers

    async def ask[T](self, work: Callable[..., T], *args: object, **keywords: object) -> T:
        """Call an API function whose first argument is the fight, as this seat may see it."""
        room, seat = self.visit.room, self.visit.seat
        asker = Asker(room, seat, work)
        self.workers.require_capacity(asker)
        checkpoint = await room.call(room.checkpoint, seat)
        job = partial(at_checkpoint, checkpoint, work, args, keywords)
        answer = asyncio.create_task(self.workers.run(asker, job))
        abandoned = asyncio.create_task(self._disconnection())
        try:
            await asyncio.wait([answer, abandoned], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise HTTPException(499, "The request was abandoned.")
            return answer.result()
        finally:
            answer.cancel()
            abandoned.cancel()

    async def _disconnection(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


async def _quick(request: Request, visit: Admitted) -> Analyst:
    return Analyst(request, visit, request.app.state.quick)


async def _slow(request: Request, visit: Admitted) -> Analyst:
    return Analyst(request, visit, request.app.state.slow)


Quick = Annotated[Analyst, Depends(_quick)]
Slow = Annotated[Analyst, Depends(_slow)]
