"""What runs in a worker. It imports no web framework, so that a new worker starts quickly."""

import os
from collections.abc import Callable
from typing import Any

from stymie.games import NAMES, find_game
from stymie.referee.referee import Checkpoint


def prepare(niceness: int) -> None:
    """Load what the first question would wait for, and then lower this process's priority."""
    for name in NAMES:
        find_game(name)
    if hasattr(os, "nice"):
        os.nice(niceness)


def at_checkpoint[T](
    checkpoint: Checkpoint, work: Callable[..., T], args: tuple[Any, ...], keywords: dict[str, Any]
) -> T:
    with checkpoint.open() as referee:
        return work(referee, *args, **keywords)
