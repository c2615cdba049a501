"""Stages a line, or a whole fight, for analysis. The fight itself and its dice are untouched."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from stymie.analysis.odds import Odds, exact_odds, glance
from stymie.core.errors import IllegalLineError, MalformedLineError
from stymie.core.moves import Move
from stymie.core.position import Passed, Position
from stymie.core.state import ROUND, Fighter
from stymie.core.turns import has_turn
from stymie.files.encounters import Encounter
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import (
    ORDERS,
    PASS,
    UNSAID,
    Spoken,
    clean,
    read_move,
    spell,
    whole_line,
)
from stymie.referee.referee import Moment, Referee
from stymie.referee.session import apply_line
from stymie.referee.session.commands import next_roll
from stymie.referee.session.engine import Stage
from stymie.referee.session.replay import Asking
from stymie.referee.session.working_copy import Draft


@dataclass(frozen=True)
class Option:
    """`chance` is of the speaker's check succeeding, where the line leads to one."""

    who: str
    line: str
    target: str | None
    untargeted: str  # the line less its target
    chance: float | None


def line_odds(
    referee: Referee, line: str, assume: Sequence[str], reacting: bool, notes: list[str]
) -> Odds:
    with referee.explaining():
        draft = referee.unaided()
        assumed = assumed_moves(draft, assume, notes)
        position, speaker, said, _ = staged(draft, clean(line), notes)
    return exact_odds(position, speaker, said, assumed, reacting, notes)


def line_position(referee: Referee, line: str) -> Position:
    return staged(referee.unaided(), line, [])[0]


def staged(
    draft: Draft, text: str, notes: list[str]
) -> tuple[Position, Fighter, str, list[Fighter]]:
    """The position once the line is said, who says it, its full wording, and its targets."""
    spoken = apply_line.read_line(draft, text) if text else ""
    if spoken == "roll" and " " not in text:
        rolling = next_roll(draft)
        if not draft.fight.step:
            raise IllegalLineError(f"There are no odds for {rolling.purpose}: it is not a check.")
        return draft.position(), rolling.who, f"{rolling.who.name} rolls {rolling.purpose}", []
    if isinstance(spoken, str) or spoken.verb in ORDERS:
        raise MalformedLineError(
            'Odds are for a fighter\'s line, such as "Mara attack Thug", or for "roll".'
        )
    if spoken.verb is PASS:
        if not draft.optional:
            raise IllegalLineError("There is no optional prompt to pass.")
        passing = [spoken.who] if spoken.who else draft.awaited
        return draft.position(*map(Passed, passing)), passing[0], text, []
    if draft.seat is None:
        _wait_for_turn(draft, spoken, notes)
    move = apply_line.seek(draft, spoken)
    if draft.snapshot.action.kept:
        notes.append("Dice thrown since that roll are thrown afresh.")
    if move.verb.sequel(draft.fight, move):
        notes.append(f"{move.who.name} sees the action through, and nobody else acts meanwhile.")
    said = whole_line(draft.fight, move)
    targets = [target for action in move.actions() for target in action.targets()]
    return draft.position().seen_through(move), move.who, said, targets


def _wait_for_turn(draft: Draft, spoken: Spoken, notes: list[str]) -> None:
    """If the speaker's turn is later in this round, let those before it simply end theirs."""
    fight, who, began = draft.fight, spoken.who, draft.snapshot
    if who is None or spoken.verb.any_time or spoken.verb not in fight.turn.verbs:
        return
    if who.out and not spoken.verb.while_out:
        return
    this_round, skipped = fight[ROUND], False
    if fight.game.allows_out_of_turn(fight, Move(spoken.verb, who)):
        return
    while isinstance(draft.pause, Asking) and not fight.over and fight[ROUND] == this_round:
        if draft.optional:
            if spoken.verb in draft.pause.question.verbs and who in draft.pause.fighters:
                break
            draft.decline()
        elif draft.pause.question is not fight.turn:
            break
        elif has_turn(fight, who):
            if skipped:
                notes.append(f"Those who go before {who.name} end their turns without acting.")
            return
        else:
            skipped = True
            apply_line.hear(draft, f"{draft.pause.fighters[0].name} end")
    draft.snapshot = began
    draft.resume()


def assumed_moves(draft: Draft, lines: Sequence[str], notes: list[str]) -> list[Move]:
    notes += [f"{text} is said whenever it is open." for text in lines]
    return [_assumed(draft, text) for text in lines]


def _assumed(draft: Draft, text: str) -> Move:
    spoken = apply_line.read_line(draft, clean(text) or "?")
    if isinstance(spoken, str) or spoken.who is None or spoken.verb.late:
        raise MalformedLineError(f'Only a name and an option can be assumed, not "{text}".')
    move = read_move(draft.fight, spoken.who, spoken)
    if move.thing == UNSAID:
        move.thing = 0
    return move


def open_options(
    referee: Referee, who: str | None, most_targets: int, target: str | None
) -> list[Option]:
    draft = referee.unaided()
    if not isinstance(draft.pause, Asking):
        return []
    listed, here = listed_options(draft, who, most_targets, target), draft.position()
    return [
        replace(option, chance=glance(here.seen_through(move), move.who).chance) if move else option
        for option, move in listed
    ]


def listed_options(
    draft: Draft, who: str | None, most_targets: int, target: str | None
) -> list[tuple[Option, Move | None]]:
    """Those of everyone who is asked, or of one of them, with a move for each to get a chance."""
    fight, fighters = draft.fight, draft.awaited
    if who is not None:
        fighters = [fight.gm if who == fight.gm.name else fighter_named(draft.cast, who)]
    listed = [
        (fighter, line, move)
        for fighter in filter(draft.owns, fighters)
        for line, move in draft.options(fighter).items()
    ]
    aimed = [move.target for fighter, _, move in listed if move and move.target is not fighter]
    if target is not None:
        aimed = [each for each in aimed if each.name == target]
    weighed = {*list(dict.fromkeys(aimed))[:most_targets], *filter(draft.owns, fighters)}

    def option(fighter: Fighter, line: str, move: Move | None) -> Option:
        if move is None or move.target is fighter:
            return Option(fighter.name, line, None, line, None)
        untargeted = spell(fight, move, with_target=False)
        return Option(fighter.name, line, move.target.name, untargeted, None)

    return [
        (option(fighter, line, move), move if move and move.target in weighed else None)
        for fighter, line, move in listed
    ]


def position_maker(source: Encounter | Referee) -> Callable[[], Position]:
    """Something that can be sent to a worker, to stage the position there."""
    if isinstance(source, Encounter):
        return partial(_opening_position, source)
    return partial(_later_position, source.moment())


def _opening_position(encounter: Encounter) -> Position:
    fight = Stage(encounter).fight
    return Position(fight, fight.copy_state(), [])


def _later_position(moment: Moment) -> Position:
    with moment.open() as referee:
        return referee.draft().position()
