"""The folder's fights, each open once, and the screens that are watching them."""

import asyncio
import json
import os
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import anyio.to_thread

from stymie.core.errors import StymieError
from stymie.core.words import fold
from stymie.files import seats
from stymie.files.atomic import replace_file
from stymie.files.encounters import Encounter
from stymie.files.saves import BusyError
from stymie.referee.referee import Checkpoint, Referee
from stymie.referee.session.snapshot import Seat
from stymie.web.fight_aliases import Aliases

GM_TOKEN_FILE = ".stymie-gm-token"
MOST_WATCHERS = 100  # of one fight


class Watcher:
    """One open stream. It holds only the latest view, so a slow phone costs no memory."""

    def __init__(self, token: str, loop: asyncio.AbstractEventLoop) -> None:
        self.token = token
        self.view: str | None = ""  # None once it is to end
        self.changed = asyncio.Event()
        self._loop = loop

    def show(self, view: str | None) -> None:
        if self.view not in (view, None):
            self.view = view
            self._loop.call_soon_threadsafe(self.changed.set)


class Room:
    def __init__(self, folder: Folder, path: Path) -> None:
        self.folder = folder
        self.path = path
        self.watchers: set[Watcher] = set()
        self.lab = asyncio.Lock()
        # Requests wait in these, and not in threads, which every table shares.
        self.turn = asyncio.Lock()
        self._thread = anyio.CapacityLimiter(1)
        self._referee = Referee.open(path)
        self._referee.allies_only = True
        self._lock = threading.RLock()
        self._shown: object = None
        self._was_unreadable = False

    async def call[T](self, work: Callable[..., T], *args: object) -> T:
        """On this room's own thread, since the work may wait for the fight's file."""
        return await anyio.to_thread.run_sync(work, *args, limiter=self._thread)

    @contextmanager
    def referee(self) -> Iterator[Referee]:
        with self._lock:
            yield self._referee

    def checkpoint(self, seat: Seat | None = None) -> Checkpoint:
        with self._lock, self._referee.save.reading():
            return self._referee.checkpoint(seat)

    def tickets(self) -> list[seats.Ticket]:
        with self._lock:
            return seats.tickets(self._referee.save)

    def seat_of(self, token: str, tickets: list[seats.Ticket] | None = None) -> Seat | None:
        """None for the GM. Raises `PermissionError` for a token that is neither's."""
        if self.folder.is_gm(token):
            return None
        for ticket in tickets or self.tickets():
            if secrets.compare_digest(ticket.token.encode(), token.encode()):
                return Seat(name=ticket.name, fighters=ticket.fighters)
        raise PermissionError

    def views(self, wanted: list[Seat | None]) -> list[dict[str, object]]:
        with self._lock, self._referee.save.reading():
            views = self._referee.views(wanted)
            seated = {name: ticket.name for ticket in self.tickets() for name in ticket.fighters}
        return [
            view
            | ({"seat": seat.model_dump(mode="json")} if seat else {"seat": None, "seated": seated})
            for seat, view in zip(wanted, views, strict=True)
        ]

    def broadcast(self) -> None:
        """A screen hears only of changes to its own view, so it cannot count what it cannot see.

        If the file cannot be read now, the next catching up tries again.
        """
        with suppress(StymieError, OSError):
            self._show_changes(always=True)

    def catch_up(self) -> None:
        """Show what other programs have done: said lines, or replaced or deleted the file."""
        try:
            self._show_changes(always=False)
            self._was_unreadable = False
        except BusyError:
            pass
        except StymieError, OSError:
            if self._was_unreadable:  # once may be a copy in progress
                self.end_streams()  # each screen reconnects, and is told why it cannot
            self._was_unreadable = True

    def _show_changes(self, always: bool) -> None:
        if not self.watchers:
            return
        with self._lock:
            shown, self._shown = self._shown, None
            # A copy may differ only in its seats or its earlier lines, which its times reveal.
            status = self.path.stat()
            with self._referee.save.reading():
                present = self._referee.save.version, status.st_mtime_ns, status.st_ctime_ns
                if always or present != shown:
                    self._show_all()
            self._shown = present

    def _show_all(self) -> None:
        tickets = self.tickets()
        watching: dict[Seat | None, list[Watcher]] = {}
        for watcher in list(self.watchers):
            try:
                watching.setdefault(self.seat_of(watcher.token, tickets), []).append(watcher)
            except PermissionError:
                watcher.show(None)
        for watchers, view in zip(watching.values(), self.views(list(watching)), strict=True):
            text = json.dumps(view)
            for watcher in watchers:
                watcher.show(text)

    def end_streams(self) -> None:
        for watcher in list(self.watchers):
            watcher.show(None)

    def close(self) -> None:
        with self._lock:
            self.end_streams()
            self._referee.close()


class Folder:
    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise StymieError(f"{path}: is not a folder.")
        self.path = path
        self._rooms: dict[str, Room] = {}
        self._lock = threading.Lock()
        stored = path / GM_TOKEN_FILE
        self.gm_token = stored.read_text().strip() if stored.is_file() else ""
        if len(self.gm_token) < len(seats.new_token()):
            self.replace_gm_token()
        self.aliases = Aliases(path)

    def replace_gm_token(self) -> None:
        token, stored = seats.new_token(), self.path / GM_TOKEN_FILE
        if stored.is_symlink() and stored.is_file() and stored.stat().st_size > len(token) + 2:
            raise StymieError(f"{stored}: is a link to a file that holds more than a token.")
        replace_file(stored, token.encode(), private=True)
        self.gm_token = token
        for room in list(self._rooms.values()):
            room.broadcast()

    def is_gm(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.gm_token.encode())

    def files(self) -> list[Path]:
        """The latest first."""
        return sorted(self.path.glob("*.fight"), key=lambda path: -path.lstat().st_mtime)

    def room(self, name: str) -> Room:
        """Raises `FileNotFoundError` unless a fight in the folder has that name or alias."""
        if not os.path.lexists(self.path / f"{name}.fight"):
            name = self.aliases.name_of(name)
        path = self.path / f"{name}.fight"
        if path.parent != self.path or not path.exists():
            raise FileNotFoundError(name)
        # No lock is held while it opens, so that a file that is locked delays no other table.
        return self._rooms.get(name) or self._rooms.setdefault(name, Room(self, path))

    def start(self, encounter: Encounter, name: str, manual: bool) -> str:
        """A name that was asked for must be free. Otherwise the title is numbered until it is."""
        stem = re.sub(r"\W+", "-", fold(name or encounter.title))[:60].strip("-")
        stem = stem or encounter.game.name
        with self._lock:
            numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            stem = next(
                each for each in numbered if name or not (self.path / f"{each}.fight").exists()
            )
            Referee.start(encounter, manual=manual, save=self.path / f"{stem}.fight").close()
        return stem

    def watched(self) -> list[Room]:
        return [room for room in list(self._rooms.values()) if room.watchers]

    def end_streams(self) -> None:
        for room in list(self._rooms.values()):
            room.end_streams()

    def close(self) -> None:
        for room in list(self._rooms.values()):
            room.close()
