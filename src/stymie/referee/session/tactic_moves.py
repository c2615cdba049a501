"""The move that a fighter's tactic makes, knowing all, or only what its player may see."""

from typing import TYPE_CHECKING

from stymie.analysis.playouts import RandomTable
from stymie.core.fight import Fight
from stymie.core.moves import END, Move
from stymie.core.questions import Question
from stymie.core.state import Fighter
from stymie.core.tactics import by_tactic_of, most_eager, turn_by_tactic
from stymie.referee.language.legal_moves import fit
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import spell, split_exact, split_words
from stymie.referee.session.replay import PendingQuestion
from stymie.referee.session.snapshot import Seat
from stymie.referee.visibility.knowledge import Knowledge
from stymie.referee.visibility.masking import masked
lazy from stymie.referee.visibility.placeholder_foes import each_rebuilt

if TYPE_CHECKING:
    from stymie.referee.session.working_copy import WorkingCopy


def tactics_move(fight: Fight, question: Question, ready: list[Fighter], seed: int) -> Move | None:
    fight.use_table(table := RandomTable(fight))
    table.random.seed(seed)
    if question is not fight.turn:
        return by_tactic_of(fight, ready[0], question)
    if not ready[0].has_foes():  # none is in sight
        return Move(END, ready[0])
    return turn_by_tactic(fight, most_eager(fight, ready))


def players_move(working: WorkingCopy, seat: Seat, ready: list[Fighter], seed: int) -> Move | None:
    assert isinstance(working.pause, PendingQuestion)
    question, speaker = working.pause.question, working.seat
    working.seat = seat
    try:
        # Masking cannot hide the numbers in such a question, such as how close a roll was.
        if question.optional and not working.can_avert_harm:
            return _reaction(working, Knowledge(working.fight, seat), ready[0], seed)
        with masked(working, seat):
            return tactics_move(working.fight, question, ready, seed)
    finally:
        working.seat = speaker


def _reaction(real: WorkingCopy, known: Knowledge, who: Fighter, seed: int) -> Move | None:
    """The tactic's reaction to a placeholder with the same outcome so far, or else a pass."""
    assert isinstance(real.pause, PendingQuestion)
    copies = each_rebuilt(real, known) if known.sees_a_foe else []
    working = next(
        (each for _, each in copies if _outcome_so_far(each) == _outcome_so_far(real)), None
    )
    if working is None:
        return None
    assert isinstance(working.pause, PendingQuestion)
    copy = fighter_named(working.visible, who.name)
    move = tactics_move(working.fight, working.pause.question, [copy], seed)
    if move is None:
        return None
    words = split_words(f"{who.name} {spell(working.fight, move)}")
    parsed = split_exact(real.fight, real.visible, words, ())
    assert parsed is not None
    with masked(real, real.seat):
        fitted = fit(real.fight, real.pause.question, parsed)
    return None if isinstance(fitted, str) else fitted


def _outcome_so_far(working: WorkingCopy) -> str | None:
    """The outcome so far of a check that can still change."""
    check = working.snapshot.check
    return check["outcome"] if check and check.get("standing") else None
