"""Other processes to play fights in: on this computer's cores, or on a Dask cluster."""

import logging
import math
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Protocol, Self
lazy from importlib.metadata import version

lazy import cloudpickle
lazy import distributed
lazy import loky

from stymie.analysis.child_processes import ctrl_c_held, follow_parent, parent_pipe
from stymie.analysis.tally import Tally, tally_fights
from stymie.core.errors import StymieError
from stymie.core.position import Position

type PositionFactory = Callable[
    [], Position
]  # compiled objects do not pickle, so a worker builds its own
type Pending[T] = Callable[[], T]  # waits for work that was submitted

CLUSTER_PATIENCE = 10  # seconds, for the scheduler to answer, or to have a worker
_RECOUNT_SECONDS = 1
_SLICE_SECONDS = 0.02
_INSTALL = "It and each worker need the same version of stymie."

_thread_local = (
    threading.local()
)  # a Dask worker has several threads, and a fight is not for sharing


@cache
def generator() -> str:
    """A seed repeats its results only under the same version of the generator."""
    return f"librt {version('librt')}"


@cache
def _release() -> str:
    return f"stymie {version('stymie')} with {generator()}"


@dataclass(frozen=True)
class Job:
    """All that a worker needs, so any worker can take any stretch, or take it again."""

    factories: bytes
    base_seed: int
    round_cap: int
    paired: bool
    release: str

    @classmethod
    def of(
        cls, factories: Sequence[PositionFactory], base_seed: int, round_cap: int, paired: bool
    ) -> Self:
        return cls(cloudpickle.dumps(factories), base_seed, round_cap, paired, _release())

    def play(self, fights: range) -> list[Tally]:
        if self.release != _release():
            raise StymieError(f"A worker has {_release()}. Install {self.release} there too.")
        if getattr(_thread_local, "factories", None) != self.factories:
            _thread_local.versions = [factory() for factory in pickle.loads(self.factories)]
            _thread_local.factories = self.factories
        return tally_fights(
            _thread_local.versions, self.base_seed, fights, self.round_cap, self.paired
        )

    def play_in_slices(self, fights: range) -> list[Tally]:
        """Compiled loops hold the GIL, which a Dask worker needs to hand over earlier results."""
        tallies, size = self.play(fights[:0]), 1
        while fights:
            began = time.perf_counter()
            tallies = added(tallies, self.play(fights[:size]))
            fights = fights[size:]
            if time.perf_counter() - began < _SLICE_SECONDS / 2:
                size *= 2
        return tallies


def added(earlier: list[Tally], later: list[Tally]) -> list[Tally]:
    return [old.then(new) for old, new in zip(earlier, later, strict=True)]


class PoolLostError(StymieError):
    """The workers are gone. What they have sent back still stands."""


class WorkerPool(Protocol):
    @property
    def width(self) -> int:
        """How many stretches it can play at once."""

    def submit(self, job: Job, fights: range) -> Pending[list[Tally]]: ...

    def call[T](self, work: Callable[[], T]) -> Pending[T]: ...

    def close(self) -> None: ...


class Processes:
    def __init__(self, workers: int | None) -> None:
        self.width: int = workers or loky.cpu_count()
        self._broken = loky.BrokenProcessPool
        self._executor = loky.ProcessPoolExecutor(
            self.width, initializer=follow_parent, initargs=[parent_pipe()]
        )

    def submit(self, job: Job, fights: range) -> Pending[list[Tally]]:
        return self.call(partial(job.play, fights))

    def call[T](self, work: Callable[[], T]) -> Pending[T]:
        with self._losses(), ctrl_c_held():
            return partial(self._result, self._executor.submit(work))

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def _result[T](self, future: Future[T]) -> T:
        with self._losses():
            return future.result()

    @contextmanager
    def _losses(self) -> Iterator[None]:
        try:
            yield
        except self._broken:
            raise PoolLostError(
                "A worker was killed, perhaps for memory. Try fewer workers."
            ) from None


class Cluster:
    """Dask gives a dead worker's stretches to another, which plays the same fights."""

    def __init__(self, address: str) -> None:
        try:
            self._client = distributed.Client(
                address, timeout=CLUSTER_PATIENCE, set_as_default=False
            )
        except ImportError:
            raise StymieError('A scheduler needs Dask: pip install "stymie[cluster]".') from None
        except (OSError, ValueError) as error:
            raise StymieError(f"No Dask scheduler answers at {address}: {error}") from None
        self._address, self._killed = address, distributed.KilledWorker
        self._threads, self._counted_at = 1, -math.inf

    @property
    def width(self) -> int:
        """Workers come and go. With none it is 1, since a task is what makes some clusters grow."""
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            with self._losses():
                self._threads = sum(self._client.nthreads().values()) or 1
            self._counted_at = time.monotonic()
        return self._threads

    def submit(self, job: Job, fights: range) -> Pending[list[Tally]]:
        return self.call(partial(job.play_in_slices, fights))

    def call[T](self, work: Callable[[], T]) -> Pending[T]:
        with self._losses():
            future = self._client.submit(work, pure=False)
        return partial(self._result, future)

    def close(self) -> None:
        # Closing cuts short any attempt to reconnect, for which Dask would log a traceback.
        log = logging.getLogger("distributed.client")
        was, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = was

    def _result(self, future: Any) -> Any:
        """Left to itself, Dask waits for ever for a worker."""
        with self._losses():
            while True:
                try:
                    return future.result(CLUSTER_PATIENCE)
                except TimeoutError:
                    if future.status == "error":
                        raise
                if not self._client.nthreads():
                    break
        raise PoolLostError(f"The scheduler at {self._address} has no workers. {_INSTALL}")

    @contextmanager
    def _losses(self) -> Iterator[None]:
        """An error of the job's own, as from a tactic in Python, passes through."""
        try:
            yield
        except Exception as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                cause = "was lost, or cancelled the work."
            elif isinstance(error, self._killed):
                cause = f"gave up, as its workers keep dying. {_INSTALL}"
            elif isinstance(error, RuntimeError) and "deserialization" in str(error):
                cause = f"cannot read the work. {_INSTALL}"
            elif type(error).__module__.startswith("distributed."):
                cause = f"failed: {error}"
            else:
                raise
            raise PoolLostError(f"The scheduler at {self._address} {cause}") from None
