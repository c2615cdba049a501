"""The referee's table: it answers with what people have said, and stops where they have not."""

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
from stymie.referee.language.parser import Spoken, split_words, verb_at
from stymie.referee.session.overrides import admit, overrule
from stymie.referee.session.snapshot import Action, Answer

type Watch = Callable[[Question, list[Known]], None]

PROGRAM = "stymie"  # as the giver of an answer


class MisfitError(Exception):
    """Stored answers do not fit today's rules."""


@dataclass
class Asking:
    question: Question
    fighters: list[Fighter]


@dataclass
class Rolling:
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
class Cup:
    """The program's dice. Each is a hash of the seed and its count, so undo cannot fish."""

    seed: str
    drawn: int
    is_manual: Callable[[Fighter], bool]

    def draw(self, sides: int) -> int:
        self.drawn += 1
        digest = hashlib.sha256(f"{self.seed}:{self.drawn}".encode()).digest()
        return int.from_bytes(digest) % sides + 1


class Recital(Table):
    """One run of an action. With no `cup` it adds no answers of its own, and only repeats.

    `watch` sees each question before it is answered, even one that nobody can answer.
    """

    def __init__(self, action: Action, cup: Cup | None, watch: Watch | None = None) -> None:
        super().__init__()
        self.unheard = deque(action.answers)
        self.kept = list(action.kept)
        self.cup = cup
        self.watch = watch
        self.answers: list[Answer] = []
        self.told: list[int] = []  # how many events came before each answer
        self.known: list[Known] = []
        self.late: dict[str, list[str]] = {}
        self.words: dict[str, list[str]] = {}  # the free text that players gave, by fighter
        self.pause: Asking | Rolling | None = None
        self.move: Move | None = None  # the turn's
        self.opened = 0  # how many answers came before the latest question or die was asked for
        self._question: Question | None = None

    def run(self, fight: Fight) -> None:
        fight.table = self
        fight.log.listen()
        with suppress(_StopError):
            act(fight)
        if self.unheard:
            raise MisfitError

    def roll(self, fight: Fight, who: Fighter, dice: Dice, purpose: str) -> int:
        rolling = Rolling(who, dice, purpose)
        while rolling.stage != DONE:
            if who[OUT] in (REMOVED, ABSENT):
                rolling.total = dice.spread().totals[0]
                break
            if not self._hear_override(fight):
                self._hear_die(fight, rolling)
        if dice.by_hand and rolling.stage == DONE:
            fight.log.rolled(who, purpose, rolling.faces)
            if remark := dice.remark(rolling.faces):
                fight.log.tell("{who}: {what}", who, what=remark, kind="reminder")
        self.known.append(Rolled(rolling.total))
        return rolling.total

    def _hear_die(self, fight: Fight, rolling: Rolling) -> None:
        self._question, self.opened = None, len(self.answers)
        answer = self.unheard.popleft() if self.unheard else self._supply_die(rolling)
        if answer is None:
            if rolling.faces:
                self.known.append(Rolled(rolling.total, Remainder(rolling.dice, rolling.stage)))
            self.pause = rolling
            raise _StopError
        if not _answers_roll(answer, rolling):
            raise MisfitError
        self._record(fight, answer)
        if answer.kind == "face":
            rolling.add(int(answer.text))
        else:
            rolling.total, rolling.stage = int(answer.text), DONE
            rolling.faces = [f"{answer.text} in all"]

    def _supply_die(self, rolling: Rolling) -> Answer | None:
        if self.cup is None:
            return None
        for answer in self.kept:
            if _answers_roll(answer, rolling):
                self.kept.remove(answer)
                return answer
        if rolling.dice.by_hand and self.cup.is_manual(rolling.who):
            return None
        return face_answer(rolling, self.cup.draw(rolling.dice.sides(rolling.stage)), PROGRAM)

    def decide(self, fight: Fight, question: Question) -> Move | None:
        if question is not self._question:
            self._question, self.opened = question, len(self.answers)
        move = self._decide(fight, question)
        fight.log.forget_terms()  # any that objections left, by calling the rules' own sums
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
            if self._hear_override(fight, at_rest=question is fight.turn):
                fighters = asked(fight, question)
                continue
            answer = (
                self.unheard.popleft() if self.unheard else self._unasked(fight, question, fighters)
            )
            if answer is None:
                self.pause = Asking(question, fighters)
                raise _StopError
            if answer.topic != question.topic:
                raise MisfitError
            self._record(fight, answer)
            if answer.kind == "move":
                move = _recall_move(fight, question, answer)
                if answer.by != GM:
                    self._keep_words(move)
                return move
            self._hear_pass(fight, question, answer, fighters)
            fighters = [who for who in fighters if who.name != answer.who]
        return None

    def _keep_words(self, move: Move) -> None:
        causes = [each.cause for action in move.actions() for each in action.modifiers]
        for words in filter(None, [move.text, *causes]):
            self.words.setdefault(move.who.name, []).append(words)

    def _unasked(self, fight: Fight, question: Question, fighters: list[Fighter]) -> Answer | None:
        """Those who have only late options are not waited for."""
        if self.cup is not None and question.optional and any(verb.late for verb in question.verbs):
            for who in fighters:
                if all(verb.late for verb in open_verbs(fight, question, who)):
                    return Answer(kind="pass", topic=question.topic, who=who.name, by=PROGRAM)
        return None

    def _hear_pass(
        self, fight: Fight, question: Question, answer: Answer, fighters: list[Fighter]
    ) -> None:
        who = next((each for each in fighters if each.name == answer.who), None)
        if who is None or answer.kind != "pass" or not question.optional:
            raise MisfitError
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

    def _hear_override(self, fight: Fight, at_rest: bool = False) -> bool:
        if not self.unheard or self.unheard[0].kind not in ("override", "join"):
            return False
        answer = self.unheard.popleft()
        self._record(fight, answer)
        self.late = {}
        mover = self.move.who if fight.depth and self.move and not self.move.who.out else None
        was_over = fight.over
        if answer.kind == "join":
            admit(fight, _named(fight, answer), answer.text)
        else:
            overrule(fight, answer.text)
        if at_rest or (mover is not None and mover.out) or (fight.over and not was_over):
            raise _StopError
        self.known.append(Overruled(fight.copy_state()))
        return True

    def _record(self, fight: Fight, answer: Answer) -> None:
        self.answers.append(answer)
        self.told.append(len(fight.log.events))


def face_answer(rolling: Rolling, face: int, by: str) -> Answer:
    return Answer(kind="face", topic=rolling.purpose, who=rolling.who.name, text=str(face), by=by)


def _named(fight: Fight, answer: Answer) -> Fighter:
    return next(who for who in (fight.gm, *fight.fighters) if who.name == answer.who)


def _answers_roll(answer: Answer, rolling: Rolling) -> bool:
    if (answer.topic, answer.who) != (rolling.purpose, rolling.who.name):
        return False
    if answer.kind == "total":
        return rolling.dice.can_total(int(answer.text))
    return answer.kind == "face" and int(answer.text) <= rolling.dice.sides(rolling.stage)


def _recall_move(fight: Fight, question: Question, answer: Answer) -> Move:
    try:
        words = split_words(answer.text)
        found = verb_at(fight, words, 0)
        if found is None:
            raise MisfitError
        move = fit(
            fight,
            question,
            Spoken(_named(fight, answer), found[0], words[found[1] :], present(fight), stored=True),
        )
    except LineError as error:
        raise MisfitError from error
    if isinstance(move, str):
        raise MisfitError
    return move
