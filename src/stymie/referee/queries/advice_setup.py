"""Sets up a position for each option of whoever must decide, for the advisor."""

from collections.abc import Hashable

from stymie.analysis.advice import Candidate
from stymie.core.errors import IllegalLineError
from stymie.core.fight import Fight
from stymie.core.moves import END, Move
from stymie.core.position import Passed
from stymie.core.state import ORDER, Fighter
from stymie.core.tactics import is_same, most_eager, worth_weighing
from stymie.core.words import listing
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import whole_line
from stymie.referee.session.replay import PendingQuestion
from stymie.referee.session.working_copy import WorkingCopy

_MOST_WITH_DUPLICATES = 12  # past this many options, identical fighters count as one


def deciders(working: WorkingCopy, named: str | None) -> list[Fighter]:
    """The fighter named; or the first who is asked, or all of a side that picks its own order."""
    fight, pause = working.fight, working.pause
    if fight.over:
        raise IllegalLineError("The fight is over, so there is nothing to decide.")
    ours = [who for who in working.awaited if working.owns(who) and who is not fight.gm]
    if named is not None:
        who = fighter_named(working.visible, named)
        ours = [who] if who in ours else []
    if not ours or not isinstance(pause, PendingQuestion):
        whose = "No fighter" if working.seat is None else "No fighter of yours"
        subject = f"{whose} has anything" if named is None else f"{who.name} has nothing"
        raise IllegalLineError(f"{subject} to decide now.")
    return ours if working.at_turn else ours[:1]


def candidates(working: WorkingCopy, fighters: list[Fighter], notes: list[str]) -> list[Candidate]:
    """What `smart` would do comes first, and then the options at the targets that it favours."""
    assert isinstance(working.pause, PendingQuestion)
    fight, question = working.fight, working.pause.question
    at_turn = working.at_turn
    first = most_eager(fight, fighters) if at_turn else fighters[0]
    smart = fight.tactics["smart"]
    usual = smart.turn(fight, first) if at_turn else smart.answer(fight, first, question)
    if at_turn and usual is None:
        usual = Move(END, first)

    moves = [move for who in fighters for move in worth_weighing(fight, who, question)]
    if usual is not None and (listed := _without_its_target(usual, moves)) is not None:
        moves, usual = [move for move in moves if not is_same(move, usual)], listed
    if len(moves) > _MOST_WITH_DUPLICATES:
        moves = _without_duplicates(working, moves, usual, notes)
    favoured = first if usual is None else usual.target
    moves.sort(key=lambda move: (not _is_usual(move, usual), move.target is not favoured))
    if not moves and not question.optional:
        raise IllegalLineError("That choice is made in words, which cannot be weighed.")

    lines = [whole_line(fight, move) for move in moves]
    here = working.position()
    found = [
        Candidate(move.who, line, here.after(move), _is_usual(move, usual))
        for move, line in zip(moves, lines, strict=True)
    ]
    if question.optional:
        passes = not any(each.usual for each in found)
        passing = Candidate(first, f"{first.name} pass", working.position(Passed(first)), passes)
        found.insert(0 if passes else 1, passing)
    return found


def _without_its_target(usual: Move, moves: list[Move]) -> Move | None:
    """The same move as it is listed, where its target is the only one and so goes unsaid."""
    others = [move for move in moves if move.verb is usual.verb and not is_same(move, usual)]
    if usual.target.side == usual.who.side or any(move.target is not move.who for move in others):
        return None
    return next((move for move in others if is_same(move, usual.aimed_at([usual.who]))), None)


def _is_usual(move: Move, usual: Move | None) -> bool:
    return usual is not None and is_same(move, usual)


def _without_duplicates(
    working: WorkingCopy, moves: list[Move], usual: Move | None, notes: list[str]
) -> list[Move]:
    fight, specs = working.fight, working.engine.encounter.fighters
    singled_out = _linked(fight)
    alike: dict[Hashable, list[Fighter]] = {}
    for who, spec in zip(fight.fighters, specs, strict=True):
        row = list(who.cells[who.base : who.base + fight.game.layout.fighter_width])
        row[ORDER.index] = who.index + 1 if who in singled_out else 0
        alike.setdefault((spec.model_dump_json(exclude={"name"}), *row), []).append(who)
    kept = {move.who for move in moves[:1]} | ({usual.who, usual.target} if usual else set())
    left_out: set[Fighter] = set()
    for group in alike.values():
        representative = next((who for who in group if who in kept), group[0])
        others = [who for who in group if who is not representative and who not in kept]
        if any(who in others for move in moves for who in (move.who, move.target)):
            left_out.update(others)
            names = listing([who.name for who in others], "and", most=5)
            notes.append(f"{representative.name} stands for {names} too, being just alike.")
    return [
        move
        for move in moves
        if _is_usual(move, usual) or left_out.isdisjoint([move.who, move.target, move.ally])
    ]


def _linked(fight: Fight) -> set[Fighter | None]:
    """The fighters whom somebody holds or aims at."""
    links = [slot for slot in fight.game.layout.fighter_slots if slot.link]
    return {fight.linked(who[slot]) for who in fight.fighters for slot in links}
