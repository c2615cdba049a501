"""Odds for a player, which rest only on what that player may see."""

from collections.abc import Sequence
from dataclasses import replace

from stymie.analysis.odds import Odds, exact_odds, next_check
from stymie.core.errors import IllegalLineError, LineError
from stymie.core.position import Decided, Overruled, Position, Rolled
from stymie.core.state import ABSENT, OUT, Fighter
from stymie.referee.language.parser import ParsedLine, clean
from stymie.referee.queries import odds_setup
from stymie.referee.queries.odds_setup import Option
from stymie.referee.referee import Referee
from stymie.referee.session.apply_line import read_line
from stymie.referee.session.replay import PendingQuestion
from stymie.referee.session.snapshot import Seat
from stymie.referee.session.working_copy import WorkingCopy
from stymie.referee.visibility import placeholder_foes
from stymie.referee.visibility.knowledge import Knowledge
from stymie.referee.visibility.masking import masked

_DIGITS = 11  # further digits depend on the order of a sum, which a secret power can change
_CLOSED = "Those odds would give away a foe's numbers, which are not open."


def line_odds(
    referee: Referee, line: str, assume: Sequence[str], reacting: bool, seat: Seat, notes: list[str]
) -> Odds:
    with referee.explaining_refusals(seat):
        working, text = referee.for_analysis(seat), clean(line)
        parsed = read_line(working, text) if text else ""
        if not (isinstance(parsed, ParsedLine) and parsed.verb.late):
            working = _without_secrets_if_possible(working)
        assumed = odds_setup.assumed_moves(working, assume, notes)
        prepared = _PlayerLine(working, text, notes)
    if reacting or not prepared.is_open:
        raise IllegalLineError(_CLOSED)
    notes.append("Nothing that you cannot see is counted.")
    if prepared.check_only:
        notes.append("What follows the check is left out, as a foe's numbers may bear on it.")
    odds = exact_odds(prepared.position, prepared.speaker, prepared.said, assumed, False, notes)
    shown = (
        [] if prepared.check_only else [it for it in odds.after if it not in prepared.closed_names]
    )
    return replace(
        odds,
        outcomes=_rounded(odds.outcomes),
        success=round(odds.success, _DIGITS),
        unexplored=round(odds.unexplored, _DIGITS),
        checks={},
        after={
            name: replace(
                odds.after[name],
                out=round(odds.after[name].out, _DIGITS),
                conditions=_rounded(odds.after[name].conditions),
                mean=_rounded(odds.after[name].mean),
            )
            for name in shown
        },
        affected=[name for name in odds.affected if name in shown],
    )


def open_options(
    referee: Referee, who: str | None, most_targets: int, target: str | None, seat: Seat
) -> list[Option]:
    working = referee.for_analysis(seat)
    if not isinstance(working.pause, PendingQuestion):
        return []
    with masked(working, seat):
        listed = odds_setup.listed_options(working, who, most_targets, target)
    closed = Knowledge(working.fight, seat).closed
    working = _without_secrets_if_possible(working)
    savepoint = working.savepoint()

    def chance(option: Option) -> float | None:
        working.restore(savepoint)
        try:
            return _PlayerLine(working, f"{option.who} {option.line}", []).chance
        except LineError:
            return None

    return [
        replace(option, chance=chance(option)) if move and move.target not in closed else option
        for option, move in listed
    ]


def _without_secrets_if_possible(working: WorkingCopy) -> WorkingCopy:
    """Between actions the fight can be built again from what is known, if it has two sides."""
    assert working.seat is not None
    known = Knowledge(working.fight, working.seat)
    return (
        placeholder_foes.rebuilt(working, known)
        if working.at_turn and known.sees_a_foe
        else working
    )


class _PlayerLine:
    """A player's line, set up with the secret fighters taken out of the fight."""

    def __init__(self, working: WorkingCopy, text: str, notes: list[str]) -> None:
        assert working.seat is not None
        known, at_turn = Knowledge(working.fight, working.seat), working.at_turn
        real, self.speaker, self.said, targets = odds_setup.position_after(working, text, notes)
        self.closed_names = {who.name for who in known.closed}
        at_turn = at_turn and not working.snapshot.action.answers  # a late card rewinds the action
        movers = {it.move.who for it in working.known if isinstance(it, Decided) and it.move}
        in_view = {who for who in known.closed if who in movers or who not in known.hidden}
        self.check_only = bool(in_view) and not at_turn

        closed: set[Fighter | None] = set(known.closed)
        # A turn's check that has no target may be against every foe at once.
        if at_turn and any(not who.out for who in in_view):
            closed.add(None)
        # At a turn, closed foes are placeholders already, and stay to block spaces.
        absent = known.hidden if at_turn else known.closed
        self.position = _without(absent, working, real) if absent or not at_turn else real
        check = next_check(self.position, self.speaker)
        self.is_open = closed.isdisjoint([*targets, *check.parties])
        if self.check_only:
            unchanged = closed.isdisjoint(next_check(real, self.speaker).parties)
            self.is_open = self.is_open and unchanged and check.chance is not None
        self.chance = (
            round(check.chance, _DIGITS) if self.is_open and check.chance is not None else None
        )


def _without(absent: set[Fighter], working: WorkingCopy, position: Position) -> Position:
    """Replay the action so far unchanged, and leave the `absent` out of the rest of it."""
    working.engine.replay(working.snapshot.action, None)
    for who in absent:
        who[OUT] = ABSENT
    steps, place = list(position.known), len(working.known)
    if isinstance(working.pause, PendingQuestion):
        for said in steps[place : place + 1]:
            move = said.move if isinstance(said, Decided) else None
            if move and working.pause.question.refusal(
                working.fight, move
            ):  # it is about one of them
                raise IllegalLineError(_CLOSED)
    if place and isinstance(last := steps[place - 1], Rolled) and last.rest is not None:
        place -= 1
    steps.insert(place, Overruled(working.fight.copy_state()))
    return Position(position.fight, position.start, steps)


def _rounded(numbers: dict[str, float]) -> dict[str, float]:
    return {name: round(number, _DIGITS) for name, number in numbers.items()}
