"""Saved fights: one SQLite file each, written before a line is acknowledged."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import quote

from stymie.core.errors import SaveError, StymieError
from stymie.core.journal import Entry
from stymie.files.atomic import ExistsError, create_file
from stymie.files.invisible_characters import cleaner, has_invisibles

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Stym")
# The rollback journal keeps a fight in one file. Deleting it commits, and only EXTRA syncs that.
_DURABLE = "PRAGMA synchronous = EXTRA"
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    # `cursor` is the last line that stands; those after it can be redone.
    # `revision` counts every change, so that one process can see that another has written.
    # `posted` is the last line that a post has told of; `retracted`, whether one was since undone.
    "CREATE TABLE fight (encounter TEXT, seed TEXT, cursor INTEGER, revision INTEGER,"
    " posted INTEGER, retracted INTEGER)",
    "CREATE TABLE seats (token TEXT PRIMARY KEY, name TEXT UNIQUE, fighters TEXT)",
    "CREATE TABLE heard (key TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE lines (number INTEGER PRIMARY KEY, text TEXT, withdraws INTEGER, events TEXT,"
    " snapshot TEXT)",
)


class BusyError(SaveError):
    """Another program has kept the file locked. Unlike other failures, this one is temporary."""


@dataclass(frozen=True)
class Line:
    """What was said and what came of it. It replaces the last `withdraws` entries before it."""

    text: str
    withdraws: int
    entries: list[Entry]
    snapshot: str


class Version(NamedTuple):
    """All that the next line depends on. The revision alone could repeat in a restored copy."""

    opening: tuple[str, str]  # the encounter and the seed
    revision: int
    snapshot: str | None


def withdraw_entries(entries: list[Entry], count: int) -> int:
    """Drop the last `count` that are not asides. Returns how many more were wanted."""
    for place in reversed(range(len(entries) if count else 0)):
        if not entries[place].get("aside"):
            del entries[place]
            count -= 1
            if not count:
                break
    return count


def is_saved_fight(path: Path) -> bool:
    """Ask SQLite, since closing the file any other way drops all this process's locks on it."""
    try:
        if not path.is_file():
            return False
        with closing(sqlite3.connect(_uri(path, "immutable=1"), uri=True)) as db:
            return bool(db.execute("PRAGMA schema_version").fetchone()[0])
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT  # as it can look in mid-write
    except OSError:
        return False


class Save:
    """The lines of one fight. With no path it lives in memory, and works the same.

    The file is opened anew for each use, so whatever has its name then is what is read and
    written. A connection that was kept would hold on to a deleted file, or to the cached pages of
    one that was copied over.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._place = None if path is None else path.absolute()
        self._db = _connect(":memory:") if path is None else None
        self._cleaner: tuple[str, Callable[[Any], Any]] | None = None

    @classmethod
    def create(cls, path: Path | None, encounter: dict[str, Any], seed: str, opening: Line) -> Self:
        save = cls(None)
        with save.transaction():
            for statement in _SCHEMA:
                save.rows(statement)
            save.rows("INSERT INTO fight VALUES (?, ?, -1, 0, -1, 0)", json.dumps(encounter), seed)
            save.append(opening)
        if path is None:
            return save
        with closing(save), save._connection() as db:
            _create(path, db.serialize())
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        if not is_saved_fight(path):
            cause = "is not a saved fight" if path.exists() else "does not exist"
            raise SaveError(f"{path}: {cause}.")
        save = cls(path)
        with save._connection():
            return save

    def copy(self) -> Self:
        """In memory, for trying lines that must not change the file."""
        copy = type(self)(None)
        with self._connection() as source, copy._connection() as target:
            source.backup(target)
        return copy

    def close(self) -> None:
        if self._db is not None:
            self._db.close()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """A connection to the file, which nested uses share."""
        with self._errors():
            if self._db is not None:
                yield self._db
                return
            assert self._place is not None
            if not self._place.exists():
                raise SaveError(
                    f"{self.path}: has been deleted or moved. Put it back to go on. "
                    "Nothing was changed."
                )
            self._db = db = _connect(_uri(self._place, "mode=rw"))
            try:
                self._validate_format(db)
                db.execute(_DURABLE)
                yield db
            finally:
                self._db = None
                db.close()

    def _validate_format(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise SaveError(f"{self.path}: is not a saved fight.")
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise SaveError(f"{self.path}: was saved by a newer stymie. Upgrade to open it.")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Holds the write lock throughout, so that a line is applied to the latest state."""
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Queries in the block see one state, whatever another process is writing. It may nest."""
        with self._connection() as db:
            db.execute("SAVEPOINT reading")
            try:
                yield
            finally:
                if db.in_transaction:  # some errors end it
                    db.execute("RELEASE reading")

    @property
    def encounter(self) -> Any:
        with self._connection():
            return self.loads(self._one("SELECT encounter FROM fight"))

    @property
    def seed(self) -> str:
        return str(self._one("SELECT seed FROM fight"))

    @property
    def version(self) -> Version:
        query = (
            "SELECT encounter, seed, revision, snapshot FROM fight"
            " LEFT JOIN lines ON number = cursor"
        )
        encounter, seed, revision, snapshot = self._row(query)
        return Version((encounter, seed), revision, snapshot)

    @property
    def cursor(self) -> int:
        return int(self._one("SELECT cursor FROM fight"))

    def line(self, number: int) -> Line | None:
        query = "SELECT text, withdraws, events, snapshot FROM lines WHERE number = ?"
        with self._connection():
            for text, withdraws, entries, snapshot in self.rows(query, number):
                snapshot = self._cleaned_json(snapshot)
                return Line(self._cleaned(text), withdraws, self.loads(entries), snapshot)
        return None

    def texts(self) -> list[str]:
        query = "SELECT text FROM lines, fight WHERE number BETWEEN 1 AND cursor ORDER BY number"
        return [self._cleaned(text) for (text,) in self.rows(query)]

    def entries(self, first_line: int = 0) -> tuple[list[Entry], bool]:
        """The entries not withdrawn, from a line on; and whether earlier ones were withdrawn."""
        query = "SELECT withdraws, events FROM lines WHERE number BETWEEN ? AND ? ORDER BY number"
        kept: list[Entry] = []
        overdrawn = False
        with self.reading():
            for withdraws, entries in self.rows(query, first_line, self.cursor):
                overdrawn |= withdraw_entries(kept, withdraws) > 0
                kept += self.loads(entries)
        return kept, overdrawn

    def unposted(self) -> tuple[list[Entry], bool]:
        """The entries since the last post, and whether any that it told of no longer stand."""
        entries, overdrawn = self.entries(self._one("SELECT posted FROM fight") + 1)
        return entries, overdrawn or bool(self._one("SELECT retracted FROM fight"))

    def mark_posted(self) -> None:
        self.rows("UPDATE fight SET posted = cursor, retracted = 0")

    def mark_key_seen(self, key: str) -> None:
        self.rows("INSERT INTO heard VALUES (?)", key)

    def has_seen_key(self, key: str) -> bool:
        return bool(self.rows("SELECT 1 FROM heard WHERE key = ?", key))

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._connection() as db:
            return db.execute(query, values).fetchall()

    def append(self, line: Line) -> None:
        number = self.cursor + 1
        self.rows("DELETE FROM lines WHERE number >= ?", number)
        row = (number, line.text, line.withdraws, json.dumps(line.entries), line.snapshot)
        self.rows("INSERT INTO lines VALUES (?, ?, ?, ?, ?)", *row)
        self.move_to(number)

    def move_to(self, number: int) -> None:
        self.rows(
            "UPDATE fight SET cursor = ?, revision = revision + 1,"
            " retracted = retracted OR posted > ?, posted = min(posted, ?)",
            *[number] * 3,
        )

    def loads(self, stored: str) -> Any:
        """Stored JSON, less any invisible characters that an earlier version let in."""
        with self._errors():
            data = json.loads(stored)
        return data if stored.isascii() and "\\u" not in stored else self._cleaned(data)

    def _cleaned_json(self, stored: str) -> str:
        return json.dumps(self.loads(stored)) if has_invisibles(stored) else stored

    def _cleaned(self, data: Any) -> Any:
        if not has_invisibles(data):
            return data
        encounter = self._one("SELECT encounter FROM fight")
        if self._cleaner is None or self._cleaner[0] != encounter:
            stored = self.rows("SELECT snapshot FROM lines ORDER BY number")
            # Later lines hold the new names, which must not count as taken.
            earlier = [json.loads(text) for (text,) in stored if has_invisibles(text)]
            joined = [snapshot.get("joined") for snapshot in earlier]
            self._cleaner = encounter, cleaner([json.loads(encounter), *joined])
        return self._cleaner[1](data)

    def _one(self, query: str) -> Any:
        return self._row(query)[0]

    def _row(self, query: str) -> Any:
        if not (rows := self.rows(query)):
            raise SaveError(f"{self.path}: is damaged: it holds no fight.")
        return rows[0]

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, json.JSONDecodeError) as error:
            busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            message = f"{self.path or 'The fight'}: {error}. Nothing was changed."
            raise (BusyError if busy else SaveError)(message) from None


def _create(path: Path, content: bytes) -> None:
    if not os.path.lexists(path):
        with suppress(OSError):  # SQLite would apply a deleted fight's journal to the new one
            Path(f"{path}-journal").unlink()
    try:
        create_file(path, content)
    except ExistsError:
        raise SaveError(
            f"{path}: already exists, and is never overwritten. Choose another name, or resume it."
        ) from None
    except StymieError as error:
        raise SaveError(str(error)) from None


def _uri(path: Path, option: str) -> str:
    return f"file:{quote(os.fsencode(path.absolute()), safe='')}?{option}"


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
