"""Replays an action from the answers given so far, and stops at the first that is missing."""

import hashlib
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from stymie.core.dice import DONE, Dice, Remainder
from stymie.core.errors import LineError
from stymie.core.fight import GM, Fight
from stymie.core.moves import Move
from stymie.core.position import Decided, Known, Overruled, Passed, Rolled
from stymie.core.questions import Question
from stymie.core.state import ABSENT, OUT, REMOVED, Fighter
from stymie.core.table import Table
from stymie.core.turns import act
from stymie.referee.language.legal_moves import asked, fit, open_verbs
from stymie.referee.language.names import present
from stymie.referee.language.parser import ParsedLine, split_words, verb_at
from stymie.referee.session.overrides import add_newcomer, apply_override
from stymie.referee.session.snapshot import Action, Answer

type Watch = Callable[[Question, list[Known]], None]

PROGRAM = "stymie"  # as the giver of an answer


class ReplayError(Exception):
    """Stored answers do not fit today's rules."""


@dataclass
class PendingQuestion:
    question: Question
    fighters: list[Fighter]


@dataclass
class PendingRoll:
    who: Fighter
    dice: Dice
    purpose: str
    stage: int = 0
    total: int = 0
    faces: list[str] = field(default_factory=list)

    def add(self, face: int) -> None:
        self.faces.append(self.dice.face_name(self.stage, face))
        self.total += self.dice.worth(self.stage, face)
        self.stage = self.dice.after(self.stage, face)


class _StopError(Exception):
    """Unwinds the rules, at a pause or where the GM has cut the action short."""


@dataclass
class SeededDice:
    """The program's dice. Each is a hash of the seed and its count, so undo cannot re-roll it."""

    seed: str
    drawn: int
    is_manual: Callable[[Fighter], bool]

    def draw(self, sides: int) -> int:
        self.drawn += 1
        digest = hashlib.sha256(f"{self.seed}:{self.drawn}".encode()).digest()
        return int.from_bytes(digest) % sides + 1


class ActionReplay(Table):
    """One run of an action. With no `seeded` dice, it only repeats the stored answers.

    `watch` sees each question before it is answered, even one that nobody can answer.
    """

    def __init__(
        self, action: Action, seeded: SeededDice | None, watch: Watch | None = None
    ) -> None:
        super().__init__()
        self.unread = deque(action.answers)
        self.kept = list(action.kept)
        self.seeded = seeded
        self.watch = watch
        self.answers: list[Answer] = []
        self.told: list[int] = []  # how many entries came before each answer
        self.known: list[Known] = []
        self.late: dict[str, list[str]] = {}
        self.words: dict[str, list[str]] = {}  # the free text that players gave, by fighter
        self.pause: PendingQuestion | PendingRoll | None = None
        self.move: Move | None = None  # the move chosen for the turn
        self.opened = 0  # how many answers came before the latest question or die was asked for
        self._question: Question | None = None

    def run(self, fight: Fight) -> None:
        fight.use_table(self)
        fight.log.listen()
        with suppress(_StopError):
            act(fight)
        if self.unread:
            raise ReplayError

    def roll(self, fight: Fight, who: Fighter, dice: Dice, purpose: str) -> int:
        pending = PendingRoll(who, dice, purpose)
        while pending.stage != DONE:
            if who[OUT] in (REMOVED, ABSENT):
                pending.total = dice.spread().totals[0]
                break
            if not self._read_override(fight):
                self._read_die(fight, pending)
        if dice.by_hand and pending.stage == DONE:
            fight.log.rolled(who, purpose, pending.faces)
            if remark := dice.remark(pending.faces):
                fight.log.tell("{who}: {what}", who, what=remark, kind="reminder")
        self.known.append(Rolled(pending.total))
        return pending.total

    def _read_die(self, fight: Fight, pending: PendingRoll) -> None:
        self._question, self.opened = None, len(self.answers)
        answer = self.unread.popleft() if self.unread else self._supply_die(pending)
        if answer is None:
            if pending.faces:
                self.known.append(Rolled(pending.total, Remainder(pending.dice, pending.stage)))
            self.pause = pending
            raise _StopError
        if not _answers_roll(answer, pending):
            raise ReplayError
        self._record(fight, answer)
        if answer.kind == "face":
            pending.add(int(answer.text))
        else:
            pending.total, pending.stage = int(answer.text), DONE
            pending.faces = [f"{answer.text} in all"]

    def _supply_die(self, pending: PendingRoll) -> Answer | None:
        if self.seeded is None:
            return None
        for answer in self.kept:
            if _answers_roll(answer, pending):
                self.kept.remove(answer)
                return answer
        if pending.dice.by_hand and self.seeded.is_manual(pending.who):
            return None
        return face_answer(pending, self.seeded.draw(pending.dice.sides(pending.stage)), PROGRAM)

    def decide(self, fight: Fight, question: Question) -> Move | None:
        if question is not self._question:
            self._question, self.opened = question, len(self.answers)
        move = self._decide(fight, question)
        fight.log.forget_terms()  # any left by testing which moves are legal
        self.known.append(Decided(move))
        if move is not None:
            self.late = {}
            if question is fight.turn:
                self.move = move
        return move

    def _decide(self, fight: Fight, question: Question) -> Move | None:
        if self.watch is not None:
            self.watch(question, self.known)
        fighters = asked(fight, question)
        while fighters or question is fight.turn:
            if self._read_override(fight, at_rest=question is fight.turn):
                fighters = asked(fight, question)
                continue
            answer = (
                self.unread.popleft()
                if self.unread
                else self._automatic_pass(fight, question, fighters)
            )
            if answer is None:
                self.pause = PendingQuestion(question, fighters)
                raise _StopError
            if answer.topic != question.topic:
                raise ReplayError
            self._record(fight, answer)
            if answer.kind == "move":
                move = _stored_move(fight, question, answer)
                if answer.by != GM:
                    self._keep_words(move)
                return move
            self._read_pass(fight, question, answer, fighters)
            fighters = [who for who in fighters if who.name != answer.who]
        return None

    def _keep_words(self, move: Move) -> None:
        causes = [each.cause for action in move.actions() for each in action.modifiers]
        for words in filter(None, [move.text, *causes]):
            self.words.setdefault(move.who.name, []).append(words)

    def _automatic_pass(
        self, fight: Fight, question: Question, fighters: list[Fighter]
    ) -> Answer | None:
        """Pass for a fighter who has only late options, since play does not wait for those."""
        if (
            self.seeded is not None
            and question.optional
            and any(verb.late for verb in question.verbs)
        ):
            for who in fighters:
                if all(verb.late for verb in open_verbs(fight, question, who)):
                    return Answer(kind="pass", topic=question.topic, who=who.name, by=PROGRAM)
        return None

    def _read_pass(
        self, fight: Fight, question: Question, answer: Answer, fighters: list[Fighter]
    ) -> None:
        who = next((each for each in fighters if each.name == answer.who), None)
        if who is None or answer.kind != "pass" or not question.optional:
            raise ReplayError
        verbs = open_verbs(fight, question, who)
        if late := [verb.name for verb in verbs if verb.late]:
            self.late[who.name] = late
        for verb in verbs:
            if verb.averts_harm:
                template = (
                    "{who} does not {what}" if answer.text else "{who}'s chance to {what} went by"
                )
                fight.log.tell(template, who, what=verb.name, kind="declined")
        question.decline(who)
        self.known.append(Passed(who))

    def _read_override(self, fight: Fight, at_rest: bool = False) -> bool:
        if not self.unread or self.unread[0].kind not in ("override", "join"):
            return False
        answer = self.unread.popleft()
        self._record(fight, answer)
        self.late = {}
        mover = self.move.who if fight.depth and self.move and not self.move.who.out else None
        was_over = fight.over
        if answer.kind == "join":
            add_newcomer(fight, _named(fight, answer), answer.text)
        else:
            apply_override(fight, answer.text)
        if at_rest or (mover is not None and mover.out) or (fight.over and not was_over):
            raise _StopError
        self.known.append(Overruled(fight.copy_state()))
        return True

    def _record(self, fight: Fight, answer: Answer) -> None:
        self.answers.append(answer)
        self.told.append(len(fight.log.events))


def face_answer(pending: PendingRoll, face: int, by: str) -> Answer:
    return Answer(kind="face", topic=pending.purpose, who=pending.who.name, text=str(face), by=by)


def _named(fight: Fight, answer: Answer) -> Fighter:
    return next(who for who in (fight.gm, *fight.fighters) if who.name == answer.who)


def _answers_roll(answer: Answer, pending: PendingRoll) -> bool:
    if (answer.topic, answer.who) != (pending.purpose, pending.who.name):
        return False
    if answer.kind == "total":
        return pending.dice.can_total(int(answer.text))
    return answer.kind == "face" and int(answer.text) <= pending.dice.sides(pending.stage)


def _stored_move(fight: Fight, question: Question, answer: Answer) -> Move:
    try:
        words = split_words(answer.text)
        found = verb_at(fight, words, 0)
        if found is None:
            raise ReplayError
        move = fit(
            fight,
            question,
            ParsedLine(
                _named(fight, answer), found[0], words[found[1] :], present(fight), stored=True
            ),
        )
    except LineError as error:
        raise ReplayError from error
    if isinstance(move, str):
        raise ReplayError
    return move
