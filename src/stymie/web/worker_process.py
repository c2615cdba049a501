"""One process that runs a function at a time. Compiled code can be stopped only by ending it."""

import asyncio
import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

import cloudpickle
from loky.backend.process import LokyProcess

from stymie.analysis.child_processes import ctrl_c_held, follow_parent, parent_pipe


class WorkerLostError(Exception):
    """The process was stopped or killed before it answered."""


class Worker:
    """It calls `prepare` as it starts. `ready` is done once it has, or has died."""

    def __init__(self, prepare: Callable[[], object]) -> None:
        self._pipe, theirs = Pipe()
        # Unlike the standard library's, this does not import the main program again.
        self._process = LokyProcess(target=_serve, args=(theirs, parent_pipe()), daemon=True)
        with theirs, ctrl_c_held():
            self._process.start()
        self._thread = ThreadPoolExecutor(1)
        self.ready = asyncio.gather(self.run(prepare), return_exceptions=True)

    @property
    def alive(self) -> bool:
        return bool(self._process.is_alive())

    def run[T](self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._thread.submit(self._exchange, work))

    def stop(self) -> None:
        self._process.terminate()
        self._thread.submit(self._pipe.close)  # after any read, which the process's end cuts short
        self._thread.submit(self._process.join)  # or it would stay in the system's process table

    def _exchange(self, work: Callable[[], object]) -> Any:
        try:
            self._pipe.send_bytes(cloudpickle.dumps(work))
            reply = self._pipe.recv_bytes()
        except EOFError, OSError:
            raise WorkerLostError from None
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result


def _serve(pipe: Connection, parent: Connection) -> None:
    follow_parent(parent)
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_outcome(pipe.recv_bytes()))


def _outcome(work: bytes) -> bytes:
    try:
        return bytes(cloudpickle.dumps((pickle.loads(work)(), None)))
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        return bytes(cloudpickle.dumps((None, error)))
