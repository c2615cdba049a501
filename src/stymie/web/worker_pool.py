"""Sharing worker processes among tables. Compiled code holds the GIL, and would stall play."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from fastapi import HTTPException

from stymie.core.errors import LimitError
from stymie.web.worker_jobs import prepare
from stymie.web.worker_process import Worker, WorkerLostError

MOST_OPEN = 64  # requests from one seat
# How many may run at once for everyone, one table, one seat, and one kind of a seat's requests.
# Each is less than the one before, so that there is always a worker left for the others.
SHARES = (4, 3, 2, 1)

_GRACE_SECONDS = 0.2  # abandoned work that ends this soon costs less than a new process
_STOPPING = "The table is closing."


class Asker(NamedTuple):
    table: Hashable
    seat: Hashable
    kind: Hashable


class Workers:
    """Processes are started as they are needed, with one spare. Use it only in the event loop."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._open: Counter[Hashable] = Counter()
        self._tasks: set[asyncio.Task[object]] = set()  # the loop holds them only weakly
        self._closed = False

    def warm_up(self) -> None:
        self._idle += [self._start(), self._start()]

    def require_capacity(self, asker: Asker) -> None:
        if self._open[asker.table, asker.seat] >= MOST_OPEN:
            raise HTTPException(429, f"This seat already has {MOST_OPEN} questions waiting.")

    async def run[T](self, asker: Asker, work: Callable[[], T]) -> T:
        """Wait for a turn, and for the result. Cancelling this stops the work."""
        self.require_capacity(asker)
        seat = Counter([(asker.table, asker.seat)])
        self._open += seat
        # A task of its own, since it may have a worker to replace after it is cancelled.
        task = asyncio.create_task(self._in_turn(asker, work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        try:
            return await asyncio.shield(task)
        finally:
            task.cancel()
            self._open -= seat

    def close(self) -> None:
        self._closed = True
        for worker in (*self._idle, *self._busy):
            worker.stop()

    async def _in_turn[T](self, asker: Asker, work: Callable[[], T]) -> T:
        """A table has only its share of places in the common queue, so tables take turns."""
        async with AsyncExitStack() as turn:
            for depth, share in reversed(list(enumerate(SHARES))):
                queue = self._queues.setdefault(asker[:depth], asyncio.Semaphore(share))
                await turn.enter_async_context(queue)
            try:
                return await self._on_worker(work)
            except WorkerLostError:
                if self._closed:
                    raise HTTPException(503, _STOPPING) from None
                raise LimitError("The work was stopped before it finished. Try again.") from None

    async def _on_worker[T](self, work: Callable[[], T]) -> T:
        worker = self._take()
        try:
            await asyncio.shield(worker.ready)
            running = worker.run(work)
            ended = asyncio.gather(running, return_exceptions=True)
            try:
                await asyncio.shield(ended)
            except asyncio.CancelledError:
                with suppress(TimeoutError):
                    await asyncio.wait_for(asyncio.shield(ended), _GRACE_SECONDS)
                if not (ended.done() or self._closed):
                    worker = self._replace(worker)
                    # The turn lasts until then, so that nobody else waits for it to start.
                    await asyncio.shield(worker.ready)
                raise
            return running.result()
        finally:
            self._busy.remove(worker)
            self._idle.append(worker)

    def _take(self) -> Worker:
        if self._closed:
            raise WorkerLostError
        for dead in [worker for worker in self._idle if not worker.alive]:
            self._idle.remove(dead)
            dead.stop()
        while len(self._idle) < min(2, SHARES[0] - len(self._busy)):
            self._idle.insert(0, self._start())
        # Of those that are ready, the last one used has the most in its caches.
        worker = max(reversed(self._idle), key=lambda each: each.ready.done())
        self._idle.remove(worker)
        self._busy.add(worker)
        return worker

    def _replace(self, old: Worker) -> Worker:
        old.stop()
        new = self._start()
        self._busy ^= {old, new}
        return new

    def _start(self) -> Worker:
        return Worker(partial(prepare, self._niceness))
