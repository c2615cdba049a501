"""Starting worker processes that leave Ctrl-C to their parent, and end when it does."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
lazy import multiprocessing.resource_tracker
lazy from multiprocessing.connection import Connection, Pipe

lazy import loky.backend.resource_tracker


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot make it print a traceback while it starts."""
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


def parent_pipe() -> Connection:
    """For a worker's `follow_parent`. Every system closes it when this process ends."""
    return _pipe_of(os.getpid())[0]


@cache
def _pipe_of(process: int) -> tuple[Connection, Connection]:
    """The cache keeps the writing end open, and nothing is ever written."""
    return Pipe(duplex=False)


def follow_parent(pipe: Connection) -> None:
    """Call it in the worker, which then ends with its parent, even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_at_end_of, args=[pipe], daemon=True).start()


def _exit_at_end_of(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv_bytes()
    os._exit(0)
