"""A working copy of a fight, on which a line is tried before anything is stored."""

import hashlib
from dataclasses import dataclass

from stymie.core.errors import IllegalLineError
from stymie.core.fight import GM, Fight
from stymie.core.journal import Entry
from stymie.core.moves import Move, Verb
from stymie.core.position import Known, Position
from stymie.core.state import ROUND, Fighter
from stymie.core.words import listing
from stymie.files.encounters import Encounter
from stymie.files.saves import withdraw_entries
from stymie.referee.language.legal_moves import open_verbs, options
from stymie.referee.language.names import present
from stymie.referee.language.parser import spell
from stymie.referee.session import auto_answers
from stymie.referee.session.engine import Engine
from stymie.referee.session.notices import tell_declined
from stymie.referee.session.replay import PendingQuestion, PendingRoll, ReplayError, SeededDice
from stymie.referee.session.snapshot import (
    Action,
    Answer,
    Seat,
    Snapshot,
    name_state,
    tracks_and_conditions,
)
from stymie.referee.visibility.knowledge import Knowledge

type Savepoint = tuple[Snapshot, list[Entry], int]


class PromptOpenError(IllegalLineError):
    """A player's line does not fit now, but may once they have declined their optional prompt."""

    def __init__(self, message: str = "A prompt of yours is open. Answer it, or say pass.") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class SkippedPrompt:
    """An optional prompt that a line declined by going past it."""

    who: str
    averts_harm: bool
    text: str
    about: str


class WorkingCopy:
    """It is always paused at a question or a roll, and `fight` holds the state at that point."""

    pause: PendingQuestion | PendingRoll
    known: list[Known]
    opened: int
    under_way: Move | None  # the move that began the action

    def __init__(self, engine: Engine, snapshot: Snapshot, seed: str) -> None:
        self.engine = engine.with_joined(snapshot.joined)
        self.snapshot = snapshot
        self.seed = seed
        self.entries: list[Entry] = []
        self.withdraws = 0
        self.seat: Seat | None = None  # whose line is being applied, or None for the GM's
        self.allies_only = False  # whether people are spared prompts about their foes
        self.skipped_prompts: list[SkippedPrompt] = []

    @classmethod
    def opening(cls, encounter: Encounter, seed: str, manual: bool) -> WorkingCopy:
        engine = Engine(encounter)
        action = Action(start=name_state(engine.fight))
        working = cls(engine, Snapshot(action=action, manual=manual), seed)
        working.play(action)
        return working

    @classmethod
    def resumed(cls, engine: Engine, snapshot: Snapshot, seed: str) -> WorkingCopy:
        """Only the action still pending is run again. If it no longer fits, it starts over."""
        working = cls(engine, snapshot, seed)
        action = snapshot.action
        try:
            working.play(action)
            now, then = working.snapshot.now or action.start, snapshot.now or action.start
            if not working.entries and tracks_and_conditions(
                engine.fight, now
            ) == tracks_and_conditions(engine.fight, then):
                return working
        except ReplayError:
            pass
        working = cls(engine, snapshot, seed)
        working.withdraws = action.told
        said = "; ".join(f"{each.who} {each.text}".strip() for each in action.answers if each.text)
        working.tell(f"The rules have changed, so the action under way starts over. It had: {said}")
        working.play(Action(start=action.start))
        return working

    @property
    def fight(self) -> Fight:
        return self.engine.fight

    @property
    def speaker(self) -> str:
        return GM if self.seat is None else self.seat.name

    def owns(self, who: Fighter) -> bool:
        return self.seat is None or who.name in self.seat.fighters

    def sees(self, who: Fighter) -> bool:
        return not who.hidden or self.owns(who)

    @property
    def visible(self) -> list[Fighter]:
        return [who for who in present(self.fight) if self.sees(who)]

    @property
    def verbs(self) -> list[Verb]:
        """The verbs that the speaker may know of."""
        if self.seat is None:
            return list(self.fight.game.verbs)
        return Knowledge(self.fight, self.seat).verbs

    @property
    def awaited(self) -> list[Fighter]:
        return self.pause.fighters if isinstance(self.pause, PendingQuestion) else [self.pause.who]

    @property
    def at_turn(self) -> bool:
        """Whether it is between actions."""
        return isinstance(self.pause, PendingQuestion) and self.pause.question is self.fight.turn

    @property
    def awaits_speaker(self) -> bool:
        return any(map(self.owns, self.awaited))

    @property
    def optional(self) -> bool:
        """Whether a prompt is open that the speaker may decline."""
        return (
            isinstance(self.pause, PendingQuestion)
            and self.pause.question.optional
            and self.awaits_speaker
        )

    @property
    def can_avert_harm(self) -> bool:
        """Whether the speaker's optional prompt, if any, is a chance to avoid harm."""
        asked = list(filter(self.owns, self.awaited)) if self.optional else []
        return any(verb.averts_harm for who in asked for verb in self.offered(who))

    def options(self, who: Fighter) -> dict[str, Move | None]:
        """The lines open to `who`, less any that name someone whom the speaker cannot see."""
        assert isinstance(self.pause, PendingQuestion)
        return {
            line: move
            for line, move in options(self.fight, self.pause.question, who).items()
            if move is None or all(map(self.sees, [move.ally, *move.targets()]))
        }

    def offered(self, who: Fighter) -> list[Verb]:
        """The verbs that the table waits for `who` to use or decline."""
        assert isinstance(self.pause, PendingQuestion)
        return [verb for verb in open_verbs(self.fight, self.pause.question, who) if not verb.late]

    @property
    def question(self) -> str:
        """An id for the open question, which stays the same while several fighters answer it."""
        return self._digest(self.snapshot.action.answers[: self.opened])

    def _digest(self, answers: tuple[Answer, ...]) -> str:
        said = [
            (each.who, each.topic, each.kind == "pass" or each.text)
            for each in answers
            if each.topic
        ]
        if not said:
            return self.snapshot.trail or "0"
        return hashlib.sha256(repr((self.seed, self.snapshot.trail, said)).encode()).hexdigest()[
            :16
        ]

    def is_auto(self, who: Fighter) -> bool:
        last_round = self.snapshot.autos.get(who.name)
        return last_round is not None and (not last_round or self.fight[ROUND] <= last_round)

    def is_manual(self, who: Fighter) -> bool:
        chosen = self.snapshot.manual != (who.name in self.snapshot.other_dice)
        return chosen and not self.is_auto(who)

    def seeded_dice(self) -> SeededDice:
        return SeededDice(self.seed, self.snapshot.drawn, self.is_manual)

    def update(self, **fields: object) -> None:
        self.snapshot = self.snapshot.model_copy(update=fields)

    def savepoint(self) -> Savepoint:
        return self.snapshot, list(self.entries), self.withdraws

    def restore(self, savepoint: Savepoint) -> None:
        self.snapshot, self.entries, self.withdraws = savepoint[0], list(savepoint[1]), savepoint[2]
        self.resume()

    def tell(self, text: str, kind: str = "notice", **more: object) -> None:
        """Log an entry that is not part of the action, and so is never withdrawn with it."""
        self.entries.append(
            {"kind": kind, "text": text, "who": None, "whom": None, "aside": True} | more
        )

    def withdraw(self, count: int) -> None:
        """Take back the action's last entries, whether they are this line's or already stored."""
        self.withdraws += withdraw_entries(self.entries, count)

    def add(self, *answers: Answer) -> None:
        """Play on with these answers, and then with those that standing orders give."""
        began = self.fight[ROUND]
        while True:
            action = self.snapshot.action
            self.play(action.model_copy(update={"answers": (*action.answers, *answers)}))
            answers = auto_answers.answers(self, began)
            if not answers:
                return

    def spelled(self, move: Move, by: str) -> Answer:
        assert isinstance(self.pause, PendingQuestion)
        topic, text = self.pause.question.topic, spell(self.fight, move)
        return Answer(kind="move", topic=topic, who=move.who.name, text=text, by=by)

    def passing(self, who: Fighter, by: str, outright: bool) -> Answer:
        """`outright` means that they chose to pass, and did not just skip the prompt."""
        assert isinstance(self.pause, PendingQuestion)
        topic, text = self.pause.question.topic, "pass" if outright else ""
        return Answer(kind="pass", topic=topic, who=who.name, text=text, by=by)

    def answer(self, move: Move, by: str = "") -> None:
        self.add(self.spelled(move, by or self.speaker))

    def decline(self, fighters: list[Fighter] | None = None, outright: bool = False) -> None:
        """Pass for these fighters, or for all of the speaker's who are asked."""
        assert isinstance(self.pause, PendingQuestion)
        fighters = fighters or [who for who in self.pause.fighters if self.owns(who)]
        if not outright:
            about = self.pause.question.describe(self.fight)
            for who in fighters:
                verbs = self.offered(who)
                text = f"{who.name} may {listing([verb.name for verb in verbs])}"
                harm = any(verb.averts_harm for verb in verbs)
                self.skipped_prompts.append(SkippedPrompt(who.name, harm, text, about))
        if self.seat is None or not outright:
            tell_declined(self, fighters)
        self.add(*(self.passing(who, self.speaker, outright) for who in fighters))

    def play(self, action: Action) -> None:
        """Run the action, and any that follow it, to the next question that needs a person."""
        while True:
            seeded = self.seeded_dice()
            replay = self.engine.replay(action, seeded)
            self.under_way = replay.move
            if (
                isinstance(replay.pause, PendingQuestion)
                and replay.pause.question is self.fight.turn
            ):
                # An action opens with this question, so there is nothing yet to record.
                self.pause, self.known, self.opened = replay.pause, [], 0
                if action is not self.snapshot.action:
                    self.update(action=action, now=None)
                return
            log, now = self.fight.log, name_state(self.fight)
            _mark_words([*log.events, *filter(None, [log.check])], replay.words)
            self.entries += log.events[action.told :]
            action = Action.model_construct(
                start=action.start,
                answers=tuple(replay.answers),
                kept=tuple(replay.kept),
                told=len(log.events),
            )
            self.update(drawn=seeded.drawn, check=log.check or self.snapshot.check)
            if action.answers:
                self.update(previous=None, late=replay.late)
            if replay.pause is not None:
                self.pause, self.known, self.opened = replay.pause, replay.known, replay.opened
                self.update(action=action, now=None if now == action.start else now)
                return
            # What a hidden fighter does must not show in the ids of later questions.
            by_hidden = replay.move is not None and replay.move.who.hidden
            self.update(previous=action, trail=self._digest(() if by_hidden else action.answers))
            action = Action.model_construct(start=now)

    def latest(self) -> Action:
        """The action under way, or else the one that has just ended."""
        action = self.snapshot.action
        return action if action.answers else self.snapshot.previous or action

    def position(self, *more: Known) -> Position:
        """The position for analysis, which changes `fight`. Call `resume` before playing on."""
        self.engine.load(self.snapshot.action)
        return Position(self.fight, self.fight.copy_state(), [*self.known, *more])

    def resume(self) -> None:
        self.play(self.snapshot.action)


def _mark_words(entries: list[Entry], words: dict[str, list[str]]) -> None:
    """Record a player's own words on the entries that may repeat them, so they stay unmasked."""
    for entry in entries if words else []:
        if entry["who"] in words and entry["kind"] != "condition":
            entry["words"] = words[entry["who"]]
