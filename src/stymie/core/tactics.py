"""Tactics answer for fighters when no person does. They choose; the rules still judge."""

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from stymie.core.dice import lot
from stymie.core.moves import END, Move
from stymie.core.questions import Question, has_turn
from stymie.core.state import Fighter

if TYPE_CHECKING:
    from stymie.core.fight import Fight

_ENDLESS: Final = 1 << 60
_MOST_MOVES: Final = 40  # in one turn, or an option that costs nothing could be said for ever


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactic:
    """Keeps no memory and sees no future dice: the same position gets the same choice."""

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        """The next move of `who`'s turn, which must be legal, or None to end the turn."""
        raise NotImplementedError

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        """What `who` would like to say.

        With None, or a move that the rules refuse, it passes if it may, and otherwise takes the
        first legal choice. So a tactic need not repeat a reaction's requirements.
        """
        return None

    def eagerness(self, fight: Fight, who: Fighter) -> i64:
        """Where a side picks its own order, the most eager goes next."""
        return 0

    def underlying(self) -> Tactic:
        """The tactic beneath whatever a user has laid over it."""
        return self


class Overlay(Tactic):
    """A user's wishes, which fall back on the `usual` tactic."""

    def __init__(self, usual: Tactic) -> None:
        self.usual = usual

    def eagerness(self, fight: Fight, who: Fighter) -> i64:
        return self.usual.eagerness(fight, who)

    def underlying(self) -> Tactic:
        return self.usual.underlying()


@final
class AtRandom(Tactic):
    """Picks evenly among the legal moves, passing included. It ends a turn only when it must."""

    def turn(self, fight: Fight, who: Fighter) -> Move | None:
        moves = [move for move in fight.turn.choices(fight, who) if move.verb is not END]
        return _any_of(fight, who, moves, may_pass=False)

    def answer(self, fight: Fight, who: Fighter, question: Question) -> Move | None:
        return _any_of(fight, who, question.choices(fight, who), question.optional)


def _any_of(fight: Fight, who: Fighter, moves: list[Move], may_pass: bool) -> Move | None:
    if not moves:
        return None
    pick = fight.roll(who, lot(len(moves) + int(may_pass)), "a whim") - 1
    return moves[pick] if pick < len(moves) else None


def by_tactics(fight: Fight, question: Question) -> Move | None:
    """Answer a question as the tactics of those asked would, in turn order."""
    if question is fight.turn:
        if fight.over:
            return None
        if fight.acting:
            return turn_by_tactic(fight, fight.everyone[fight.acting - 1])
        return turn_by_tactic(fight, most_eager(fight, fight.fighters))
    if question.who is not None:
        return by_tactic_of(fight, question.who, question)
    for place in range(len(fight.everyone)):
        who = fight.at_place(place)
        if question.is_worth_asking(fight, who):
            move = _said_by(fight, who, question)
            if move is not None:
                return move
    return None


def by_tactic_of(fight: Fight, who: Fighter, question: Question) -> Move | None:
    return _said_by(fight, who, question) if question.asks(fight, who) else None


def _said_by(fight: Fight, who: Fighter, question: Question) -> Move | None:
    if question.has_passed(who):
        return None
    move = who.tactic.answer(fight, who, question)
    if move is not None and not (question.refusal(fight, move) or _is_banned(move)):
        return move
    if question.optional:
        return None
    choices = question.choices(fight, who)
    allowed = [choice for choice in choices if not _is_banned(choice)]
    return (allowed or choices)[0] if choices else None  # a required choice must be made


def turn_by_tactic(fight: Fight, who: Fighter) -> Move:
    fight.moves_in_turn += 1
    if fight.moves_in_turn > _MOST_MOVES:
        return fight.endings[who.index]
    move = who.tactic.turn(fight, who)
    if fight.is_restricted(who) and fight.turn.refusal(fight, move or fight.endings[who.index]):
        return _plain_move(fight, who)
    if move is not None and len(who.banned) and _is_banned(move):
        return _plain_move(fight, who)
    if move is None or (who.out and not move.verb.while_out):
        return fight.endings[who.index]
    objection = move.verb.objection(fight, move)
    if objection:
        raise ValueError(f"The tactic of {who.name} chose to {move.verb.name}, but {objection}.")
    return move


def _plain_move(fight: Fight, who: Fighter) -> Move:
    """In place of a move that a condition or a ban rules out."""
    plain = fight.tactics["damage-only"].turn(fight, who)
    if plain is not None and not (_is_banned(plain) or fight.turn.refusal(fight, plain)):
        return plain
    ending = fight.endings[who.index]
    if not fight.turn.refusal(fight, ending):
        return ending
    return (fight.turn.choices(fight, who) or [ending])[0]


def _is_banned(move: Move) -> bool:
    return move.who.is_banned(move.verb) or (move.then is not None and _is_banned(move.then))


def worth_weighing(fight: Fight, who: Fighter, question: Question) -> list[Move]:
    """Every choice that can be listed, led by that of `smart`, which may be one that cannot."""
    if not question.is_open_to(fight, who):
        return []
    moves = question.choices(fight, who)
    if not moves:
        return moves
    smart = fight.tactics["smart"]
    liked = smart.turn(fight, who) if question is fight.turn else smart.answer(fight, who, question)
    if liked is None or question.refusal(fight, liked):
        return moves
    return [liked, *[move for move in moves if not is_same(move, liked)]]


def is_same(move: Move, other: Move) -> bool:
    return (
        move.verb is other.verb
        and move.who is other.who
        and move.targets() == other.targets()
        and move.ally is other.ally
        and (move.thing, move.number, move.x, move.y)
        == (other.thing, other.number, other.x, other.y)
    )


def most_eager(fight: Fight, among: list[Fighter]) -> Fighter:
    """Of those who could take the turn."""
    best: Fighter | None = None
    most: i64 = 0
    for fighter in among:
        if has_turn(fight, fighter):
            eagerness = fighter.tactic.eagerness(fight, fighter)
            if best is None or eagerness > most:
                best, most = fighter, eagerness
    assert best is not None
    return best


def weakest_foe(fight: Fight, who: Fighter) -> Fighter:
    """The foe nearest to out, and the first listed on a tie."""
    weakest = who.index
    least: i64 = _ENDLESS
    for foe in who.foes:
        if not foe.out:
            left = fight.game.vitality(foe)
            if left < least:
                weakest, least = foe.index, left
    return fight.everyone[weakest]
