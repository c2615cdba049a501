"""Analysis runs in other processes: compiled code holds the GIL, and would stall play."""

import asyncio
import multiprocessing.resource_tracker
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

import loky
import loky.backend.resource_tracker
from fastapi import HTTPException
from loky.process_executor import ShutdownExecutorError

from stymie.analysis.pools import follow_parent
from stymie.core.errors import LimitError
from stymie.referee.referee import Moment

MOST_QUEUED = 64
_STOPPING = "The table is closing."


class Workers:
    """A pool that starts when first used, and again if a worker has died."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._pool: Any = None
        self._queued = 0
        self._closed = False

    def warm_up(self) -> None:
        self._submit(os.getpid)

    async def on[T](
        self, moment: Moment, work: Callable[..., T], *args: object, **keywords: object
    ) -> T:
        """Call an API function whose first argument is a fight."""
        if self._closed:
            raise HTTPException(503, _STOPPING)
        if self._queued >= MOST_QUEUED:
            raise LimitError("Too much is being worked out at once. Try again in a moment.")
        self._queued += 1
        try:
            future: Future[T] = self._submit(_at_moment, moment, work, args, keywords)
            # Shielded, since loky cannot shut down cleanly past a cancelled future.
            return await asyncio.shield(asyncio.wrap_future(future))
        except ShutdownExecutorError:
            raise HTTPException(503, _STOPPING) from None
        except loky.BrokenProcessPool:
            raise LimitError("The work was stopped before it finished. Try again.") from None
        finally:
            self._queued -= 1

    def close(self) -> None:
        self._closed = True
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)

    def _submit(self, work: Callable[..., object], *args: object) -> Any:
        with _interrupts_held():
            if self._pool is not None:
                with suppress(loky.BrokenProcessPool):
                    return self._pool.submit(work, *args)
            self._pool = loky.ProcessPoolExecutor(
                self._size, initializer=_give_way, initargs=[os.getpid()]
            )
            return self._pool.submit(work, *args)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so a Ctrl-C while it is starting prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    # Each tracker lets interrupts through again as it starts.
    multiprocessing.resource_tracker.ensure_running()
    loky.backend.resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _give_way(parent: int) -> None:
    follow_parent(parent)
    if hasattr(os, "nice"):
        os.nice(10)


def _at_moment[T](
    moment: Moment, work: Callable[..., T], args: tuple[Any, ...], keywords: dict[str, Any]
) -> T:
    with moment.open() as referee:
        return work(referee, *args, **keywords)
