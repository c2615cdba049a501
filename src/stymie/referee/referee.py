"""A fight in progress. Say lines to it; each is stored before it is acknowledged."""

import json
import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from stymie.core.errors import (
    EncounterError,
    IllegalLineError,
    LineError,
    SaveError,
    StaleLineError,
    StymieError,
)
from stymie.core.journal import Entry
from stymie.core.words import fold
from stymie.files.encounters import Encounter, Tactics
from stymie.files.party import Party
from stymie.files.saves import Line, Save, Version
from stymie.referee import views
from stymie.referee.language.parser import clean
from stymie.referee.session import newcomers_and_party, queued_lines
from stymie.referee.session.apply_line import apply_line, is_answer, why
from stymie.referee.session.engine import Engine
from stymie.referee.session.replay import ReplayError
from stymie.referee.session.snapshot import Seat, Snapshot
from stymie.referee.session.working_copy import WorkingCopy
from stymie.referee.visibility.knowledge import Knowledge
from stymie.referee.visibility.player_views import seat_views
from stymie.referee.visibility.secrecy_filter import SecrecyFilter
from stymie.referee.visibility.without_hidden import skip_hidden_turns

type Confirm = Callable[[list[str]], bool]

_ANALYSIS_SEED = "analysis"


@dataclass(frozen=True)
class Reply:
    """What a line led to. `answer` is for those that add no entry, such as `why` and `undo`."""

    events: list[Entry] = field(default_factory=list)
    answer: str = ""

    def __str__(self) -> str:
        told = [views.narrate(entry) for entry in self.events if not entry.get("routine")]
        return "\n".join(filter(None, [self.answer, *told]))


class Referee:
    """Where a method takes a `seat`, it acts or looks as that player; without one, as the GM."""

    _engine: Engine
    _seed: str
    _snapshot: Snapshot

    def __init__(
        self, save: Save, substitute_seed: str | None = None, tactics: Tactics | None = None
    ) -> None:
        self.save = save
        self.allies_only = False  # set it to ask people, by default, only about their allies
        self._is_scratch_copy = substitute_seed is not None
        self._substitute_seed, self._tactics = substitute_seed, tactics or {}
        self._version: Version | None = None
        self._catch_up()

    @classmethod
    def start(
        cls,
        encounter: Encounter,
        *,
        manual: bool = False,
        seed: int | None = None,
        save: str | Path | None = None,
    ) -> Self:
        """Begin a fight. It is kept only in memory unless `save` names a new file."""
        secret = secrets.token_hex(16) if seed is None else str(seed)
        opening = _line("", WorkingCopy.opening(encounter, secret, manual))
        path = None if save is None else Path(save)
        return cls(Save.create(path, encounter.data(), secret, opening), tactics=encounter.tactics)

    @classmethod
    def open(cls, path: str | Path) -> Self:
        """Resume a saved fight, which is then written in place."""
        save = Save.open(Path(path))
        try:
            return cls(save)
        except StymieError:
            save.close()
            raise

    def scratch_copy(self, seed: int = 0) -> Self:
        """A copy in memory for trying lines. Its dice are manual, and it lacks the secret seed."""
        return type(self)(self.save.copy(), str(seed), self._engine.opening.tactics)

    def checkpoint(self, seat: Seat | None = None) -> Checkpoint:
        working = self.for_analysis(seat)
        opening = working.engine.opening
        return Checkpoint(opening.data(), working.snapshot.model_dump_json(), opening.tactics)

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def say(
        self,
        line: str,
        seat: Seat | None = None,
        *,
        question: str | None = None,
        key: str | None = None,
        patient: bool = False,
        confirm: Confirm | None = None,
        guarded: Collection[str] = (),
    ) -> Reply:
        """Apply one line of table talk, or raise a `LineError` and change nothing.

        An answer that names its `question` is refused once that has closed. A line sent twice with
        one `key` applies once. A player's `patient` line waits until it fits. `confirm` can stop
        a line that would pass a chance to avoid harm, or any prompt of the `guarded` fighters.
        """
        with self.explaining_refusals(seat):
            text = clean(line)
            word, _, rest = text.partition(" ")
            if not text:
                return Reply()
            if fold(word) == "why":
                return Reply(answer=why(self.seen_by(seat), rest))
            while not (key and self.save.has_seen_key(key)):
                # Tried without the lock, which a person who is asked to confirm must not hold.
                working = self._tried(text, seat, question, patient)
                passed = _prompts_to_confirm(working, guarded) if working else []
                if confirm and passed and not confirm(passed):
                    return Reply(answer="Nothing changed.")
                if reply := self._store(text, working, key):
                    return self._filtered(reply, seat)
            return Reply(answer="That line was already heard.")

    def run(self, script: str, source: str = "script") -> list[Reply]:
        """Say each line. At a refusal the earlier lines stand, and the error names the line."""
        replies = []
        for number, line in enumerate(script.splitlines(), 1):
            try:
                replies.append(self.say(line))
            except LineError as error:
                where = f'{source}, line {number}, "{line.strip()[:80]}"'
                raise type(error)(f"{where}: {error}") from None
        return replies

    def state(self, seat: Seat | None = None) -> views.Json:
        """As `stymie play --json` prints it, less the log."""
        return seat_views(self.working_copy(), [seat])[0].state

    def log(self, seat: Seat | None = None) -> list[Entry]:
        with self.save.reading():
            return seat_views(self.working_copy(), [seat])[0].log(self.save.entries()[0])

    def views(self, seats: list[Seat | None]) -> list[views.Json]:
        """Each seat's state, with the latest part of its `log`."""
        with self.save.reading():
            all_lines = self.save.cursor + 1
            last_lines = cache(lambda count: self.save.entries(all_lines - count)[0])
            return [
                each.view(last_lines, all_lines) for each in seat_views(self.working_copy(), seats)
            ]

    def lines(self) -> list[str]:
        """What has been said and not undone."""
        return self.save.texts()

    def party(self) -> Party:
        working = self.working_copy()
        return newcomers_and_party.party_of(working.engine.encounter, working.fight)

    @property
    def path(self) -> Path | None:
        return self.save.path

    @property
    def encounter(self) -> Encounter:
        """With everyone who has joined."""
        return self.working_copy().engine.encounter

    def working_copy(self, seat: Seat | None = None) -> WorkingCopy:
        """A working copy of the fight as it is now, valid until the next is asked for."""
        self._catch_up()
        working = WorkingCopy.resumed(self._engine, self._snapshot, self._seed)
        working.seat, working.allies_only = seat, self.allies_only
        self._engine = working.engine
        return working

    def seen_by(self, seat: Seat | None) -> WorkingCopy:
        working = self.working_copy(seat)
        skip_hidden_turns(working)
        return working

    def for_analysis(self, seat: Seat | None = None) -> WorkingCopy:
        """A working copy that stops at every roll and choice, and so reveals no future dice."""
        working = self.seen_by(seat)
        working.snapshot, working.seed, working.allies_only = (
            working.snapshot.by_hand(),
            _ANALYSIS_SEED,
            False,
        )
        return working

    @contextmanager
    def explaining_refusals(self, seat: Seat | None = None) -> Iterator[None]:
        """End each refusal with what the table is waiting for."""
        try:
            yield
        except EncounterError as error:
            raise IllegalLineError(str(error)) from None
        except LineError as error:
            waits = self.state(seat)["waiting"]
            raise type(error)(f"{error}\n{views.awaited(waits)}" if waits else str(error)) from None

    def _catch_up(self) -> None:
        """Another process may have added lines to the file, or put another in its place."""
        with self.save.reading():
            if (version := self.save.version) == self._version:
                return
            known, self._version = self._version, None  # until all of it has been read
            if known is None or known.opening != version.opening:
                encounter = _stored_encounter(json.dumps(self.save.encounter), str(self.path))
                self._engine = Engine(replace(encounter, tactics=self._tactics))
                self._seed = self._substitute_seed or self.save.seed
            line = self.save.line(self.save.cursor)
        try:
            self._snapshot = Snapshot.model_validate_json(line.snapshot if line else "")
            self._engine.with_joined(self._snapshot.joined).load(self._snapshot.action)
        except ValidationError, KeyError, TypeError, EncounterError:
            raise SaveError(f"{self.path}: is damaged: its last line is unreadable.") from None
        if self._is_scratch_copy:
            self._snapshot = self._snapshot.by_hand()
        self._version = version

    def _tried(
        self, text: str, seat: Seat | None, question: str | None, patient: bool
    ) -> WorkingCopy | None:
        """The fight as the line leaves it, or None for undo and redo."""
        working = self.working_copy(seat)
        if fold(text) in ("undo", "redo"):
            if seat is not None:
                raise IllegalLineError(f"Only the GM can {fold(text)}.")
            return None
        try:
            answers = (question is not None or seat is not None) and is_answer(working, text)
            if answers and question not in (None, working.question):
                raise StaleLineError("That question has closed.")
            if answers and seat is not None:
                (queued_lines.enqueue if patient else queued_lines.say_now)(working, text)
            else:
                apply_line(working, text)
            queued_lines.release(working)
        except ReplayError:
            raise IllegalLineError("That cannot be done in the middle of this action.") from None
        return working

    def _store(self, text: str, working: WorkingCopy | None, key: str | None) -> Reply | None:
        """Store the line. None means that another process wrote first, so try the line again."""
        with self.save.transaction():
            if self.save.version != self._version:
                return None
            if key:
                self.save.mark_key_seen(key)
            if working is None:
                return self._undo_or_redo(back=fold(text) == "undo")
            self.save.append(_line(text, working))
            version = self.save.version
        self._snapshot, self._engine, self._version = working.snapshot, working.engine, version
        return Reply(working.entries, "That changes what followed:" if working.withdraws else "")

    def _undo_or_redo(self, back: bool) -> Reply:
        cursor = self.save.cursor
        line = self.save.line(cursor if back else cursor + 1)
        if line is None or (back and cursor == 0):
            raise IllegalLineError(f"There is nothing to {'undo' if back else 'redo'}.")
        self.save.move_to(cursor - 1 if back else cursor + 1)
        return (
            Reply(answer=f"Undone: {line.text}")
            if back
            else Reply(line.entries, f"Redone: {line.text}")
        )

    def _filtered(self, reply: Reply, seat: Seat | None) -> Reply:
        if seat is None:
            return reply
        secrecy = SecrecyFilter(Knowledge(self.working_copy().fight, seat))
        return Reply(secrecy.entries(reply.events), reply.answer)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A fight's current state, without its history or seed, for sending to another process."""

    encounter: dict[str, Any]
    snapshot: str
    tactics: Tactics | None = None

    def open(self) -> Referee:
        save = Save.create(None, self.encounter, _ANALYSIS_SEED, Line("", 0, [], self.snapshot))
        return Referee(save, tactics=self.tactics)


@lru_cache(maxsize=64)
def _stored_encounter(stored: str, source: str) -> Encounter:
    """Cached, because a worker opens the same fight after every line."""
    return Encounter.from_data(json.loads(stored), source)


def _prompts_to_confirm(working: WorkingCopy, guarded: Collection[str]) -> list[str]:
    """The prompts that a line declines, and that its speaker should confirm."""
    return [
        # A player's screen already shows as much of the prompt as they may know.
        each.text if working.seat else f"{each.text}: {each.about}"
        for each in working.skipped_prompts
        if each.averts_harm or each.who in guarded
    ]


def _line(text: str, working: WorkingCopy) -> Line:
    return Line(text, working.withdraws, working.entries, working.snapshot.model_dump_json())
