"""A fighter's priorities, such as "taunt Boss" or "protect Ana", laid over its tactic."""

from collections.abc import Sequence
from typing import Final, final

from stymie.core.fight import Fight
from stymie.core.game import Game
from stymie.core.grid import distance
from stymie.core.moves import TARGET, TARGETS, Move, Verb
from stymie.core.questions import Question
from stymie.core.schema import FighterSpec
from stymie.core.state import Fighter
from stymie.core.table import Table
from stymie.core.tactics import Overlay, Tactic
from stymie.core.words import fold, suggestion
from stymie.tactics.look_ahead import Pause, give_turn
from stymie.tactics.practice import Practice

_FOCUS: Final = "focus"
_PROTECT: Final = "protect"
_NEVER: Final = "never"
_SAY: Final = "say"


@final
class Priority:
    """`named` are the places in the roster of those whom it is about, if anyone."""

    def __init__(self, kind: str, verb: Verb | None, named: list[int]) -> None:
        self.kind = kind
        self.verb = verb
        self.named = named


def read_priority(text: str, game: Game, own: FighterSpec, cast: Sequence[FighterSpec]) -> Priority:
    """Raises ValueError with the cause."""
    verbs = {
        fold(verb.name): verb
        for verb in game.verbs
        if not (verb.by_gm or verb.late or verb.any_time or verb.form == "TEXT")
    }
    said = fold(text)
    kind = said.partition(" ")[0]
    if kind in (_FOCUS, _PROTECT):
        named = places_named(said.partition(" ")[2], cast)
        if any((cast[place].side == own.side) != (kind == _PROTECT) for place in named):
            raise ValueError(f"{kind} takes {'an ally' if kind == _PROTECT else 'a foe'}.")
        return Priority(kind, None, named)
    if kind == _NEVER:
        said = said.partition(" ")[2]
    fitting = [name for name in verbs if f"{said} ".startswith(f"{name} ")]
    if not fitting:
        known = [_FOCUS, _PROTECT, _NEVER, *[verb.name for verb in verbs.values()]]
        word = said.partition(" ")[0]
        raise ValueError(f'"{word}" is not an option. {suggestion(word, known)}')
    name = max(fitting, key=len)
    rest = said[len(name) :].strip()
    named = places_named(rest, cast) if rest else []
    return Priority(_NEVER if kind == _NEVER else _SAY, verbs[name], named)


def places_named(typed: str, cast: Sequence[FighterSpec]) -> list[int]:
    """A fighter, all who share a name but for its number, or a side. Raises ValueError."""
    said = fold(typed)
    for name in (said, said.removeprefix("on ").removeprefix("the ")):
        places = [
            place
            for place, spec in enumerate(cast)
            if name in (fold(spec.name), fold(spec.name).rstrip("0123456789").strip())
        ] or [place for place, spec in enumerate(cast) if name == fold(spec.side)]
        if places:
            return places
    names = [spec.name for spec in cast]
    raise ValueError(f'there is no fighter "{said}". {suggestion(said, names)}')


@final
class Prioritised(Overlay):
    """Follows the first priority that it can, and otherwise its usual tactic."""

    def __init__(self, usual: Tactic, priorities: list[Priority]) -> None:
        super().__init__(usual)
        self.wishes = [each for each in priorities if each.kind != _NEVER]
        self.bans = [each for each in priorities if each.kind == _NEVER]

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        move = self.usual.turn(fight, who)
        if move is not None and self._is_banned(fight, fight.turn, move):
            move = fight.tactics["damage-only"].turn(fight, who)
        return self._preferred(fight, who, fight.turn, move)

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        move = self._preferred(fight, who, question, self.usual.answer(fight, who, question))
        if move is None and not question.optional:
            return self._first_allowed(fight, question, question.choices(fight, who))
        return move

    def _preferred(
        self, fight: Fight, who: Fighter, question: Question, usual: Move | None
    ) -> Move | None:
        for wish in self.wishes:
            moves = _fulfilling(fight, who, question, wish, usual)
            move = self._first_allowed(fight, question, moves)
            if move is not None:
                return move
        if usual is None or not self._is_banned(fight, question, usual):
            return usual
        return self._first_allowed(fight, question, _aimed_at(usual, fight.fighters))

    def _first_allowed(self, fight: Fight, question: Question, moves: list[Move]) -> Move | None:
        for move in moves:
            legal = not question.refusal(fight, move) and not move.verb.is_futile(fight, move)
            if legal and not self._is_banned(fight, question, move):
                return move
        return None

    def _is_banned(self, fight: Fight, question: Question, move: Move) -> bool:
        for ban in self.bans:
            if ban.verb in [it.verb for it in move.actions()] and _is_about(
                fight, question, move, ban.named
            ):
                return True
        return False


def _fulfilling(
    fight: Fight, who: Fighter, question: Question, wish: Priority, usual: Move | None
) -> list[Move]:
    """Moves that would serve the wish, best first, legal or not."""
    verb = wish.verb
    if verb is not None:
        if verb not in question.verbs:
            return []
        named = [fight.fighters[place] for place in wish.named]
        moves = verb.candidates(fight, who)
        if usual is not None:
            liked = [usual, *_aimed_at(usual, named)] if usual.verb is verb else []
            moves = [*liked, *[move for move in moves if move.target is usual.target], *moves]
        return [move for move in moves if _is_about(fight, question, move, wish.named)]
    standing = [fight.fighters[place] for place in wish.named if not fight.fighters[place].out]
    if wish.kind == _PROTECT and question is not fight.turn:
        concerned = question.concerns(fight)
        if not (question.optional and any(ward in concerned for ward in standing)):
            return []
        moves = question.choices(fight, who)
        return [move for move in moves if move.target is who or who.can_target(move.target)]
    if usual is None or not _is_aimed(usual):
        return []
    foes = standing if wish.kind == _FOCUS else _threats(fight, standing)
    return [usual] if usual.target in foes else _aimed_at(usual, foes)


def _is_about(fight: Fight, question: Question, move: Move, named: list[int]) -> bool:
    if not named:
        return True
    parties = [move.ally, *[who for action in move.actions() for who in action.targets()]]
    if question is not fight.turn:
        parties += question.concerns(fight)
    return any(int(party.index) in named for party in parties)


def _is_aimed(move: Move) -> bool:
    has_target = any(part.blank in (TARGET, TARGETS) for part in move.verb.parts)
    return has_target and move.target.side != move.who.side


def _aimed_at(move: Move, targets: list[Fighter]) -> list[Move]:
    moves: list[Move] = []
    if _is_aimed(move):
        for target in targets:
            turned = Move(move.verb, move.who, target, move.thing)
            turned.ally, turned.number = move.ally, move.number
            moves.append(turned)
    return moves


def _threats(fight: Fight, wards: list[Fighter]) -> list[Fighter]:
    """Foes who would do most by striking a ward, and then on a map the foe nearest to each."""
    threats: list[Fighter] = []
    plain = fight.tactics["damage-only"]
    for ward in wards:
        foes = [foe for foe in fight.fighters if ward.can_target(foe)]
        for foe in foes:
            move = _if_it_were_up(fight, foe, plain)
            if move is not None and move.target is ward:
                threats.append(foe)
        if fight.mapped and foes:
            gaps = [int(distance(ward, foe)) for foe in foes]
            threats.append(foes[gaps.index(min(gaps))])
    return threats


def _if_it_were_up(fight: Fight, who: Fighter, tactic: Tactic) -> Move | None:
    """What it would do with a fresh turn now."""
    pause = Pause(fight)
    give_turn(fight, who)
    if isinstance(fight.table, Practice):  # which would study a turn that never was
        fight.use_table(Table())
    move = tactic.turn(fight, who)
    pause.resume()
    return move
