"""The folder's fights, each open once, and the screens that are watching them."""

import asyncio
import json
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from stymie.core.errors import SaveError, StymieError
from stymie.core.words import fold
from stymie.files import seats
from stymie.files.encounters import Encounter
from stymie.referee.referee import Moment, Referee
from stymie.referee.snapshot import Seat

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
        self.file_id = path.stat().st_ino
        self.watchers: set[Watcher] = set()
        self._referee = Referee.open(path)
        self._referee.allies_only = True
        self._lock = threading.RLock()
        self._shown_revision = -1

    @contextmanager
    def referee(self) -> Iterator[Referee]:
        with self._lock:
            yield self._referee

    def moment(self, seat: Seat | None = None) -> Moment:
        with self._lock:
            return self._referee.moment(seat)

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
        with self._lock:
            views = self._referee.views(wanted)
            seated = {name: ticket.name for ticket in self.tickets() for name in ticket.fighters}
        return [
            view
            | ({"seat": seat.model_dump(mode="json")} if seat else {"seat": None, "seated": seated})
            for seat, view in zip(wanted, views, strict=True)
        ]

    def broadcast(self, only_if_changed: bool = False) -> None:
        """A screen hears only of changes to its own view, so it cannot count what it cannot see.

        If the file cannot be read now, the next catching up tries again.
        """
        if not self.watchers:
            return
        with self._lock, suppress(StymieError):
            shown, self._shown_revision = self._shown_revision, -1
            revision = self._referee.save.revision
            if revision != shown or not only_if_changed:
                self._show_all()
            self._shown_revision = revision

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

    def replace_gm_token(self) -> None:
        token, stored = seats.new_token(), self.path / GM_TOKEN_FILE
        try:
            stored.unlink(missing_ok=True)
            stored.touch(mode=0o600)
            stored.write_text(token)
        except OSError as error:
            raise SaveError(f"{stored}: cannot be written: {error.strerror}.") from None
        self.gm_token = token
        for room in list(self._rooms.values()):
            room.broadcast()

    def is_gm(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.gm_token.encode())

    def files(self) -> list[Path]:
        """The latest first."""
        return sorted(self.path.glob("*.fight"), key=lambda path: -path.lstat().st_mtime)

    def room(self, name: str) -> Room:
        """Raises `FileNotFoundError` unless a fight of that name is directly in the folder."""
        path = self.path / f"{name}.fight"
        try:
            file_id = path.stat().st_ino if path.parent == self.path else None
        except OSError, ValueError:
            file_id = None
        with self._lock:
            if name in self._rooms and self._rooms[name].file_id != file_id:
                self._rooms.pop(name).close()  # the file was deleted or replaced
            if file_id is None:
                raise FileNotFoundError(name)
            if name not in self._rooms:
                self._rooms[name] = Room(self, path)
            return self._rooms[name]

    def start(self, encounter: Encounter, name: str, manual: bool) -> str:
        """A name that was asked for must be free. Otherwise the title is numbered until it is."""
        # Players' links name the file, and a title may name someone hidden.
        title = "" if any(who.hidden for who in encounter.fighters) else encounter.title
        stem = re.sub(r"\W+", "-", fold(name or title))[:60].strip("-") or encounter.game.name
        with self._lock:
            numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            stem = next(
                each for each in numbered if name or not (self.path / f"{each}.fight").exists()
            )
            Referee.start(encounter, manual=manual, save=self.path / f"{stem}.fight").close()
        return stem

    def catch_up(self) -> None:
        """Show the lines that other processes, such as the prompt, have written."""
        for room in list(self._rooms.values()):
            room.broadcast(only_if_changed=True)

    def end_streams(self) -> None:
        for room in list(self._rooms.values()):
            room.end_streams()

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
