"""Sets up a line or a whole fight for analysis, without changing the fight or its dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from stymie.analysis.odds import Odds, exact_odds, next_check
from stymie.core.errors import IllegalLineError, MalformedLineError
from stymie.core.moves import Move
from stymie.core.position import Passed, Position
from stymie.core.questions import has_turn
from stymie.core.state import ROUND, Fighter
from stymie.files.encounters import Encounter
from stymie.referee.language.names import fighter_named
from stymie.referee.language.parser import (
    ORDERS,
    PASS,
    UNSAID,
    ParsedLine,
    clean,
    read_move,
    spell,
    whole_line,
)
from stymie.referee.referee import Checkpoint, Referee
from stymie.referee.session.apply_line import apply_line, find_move, read_line
from stymie.referee.session.commands import next_roll
from stymie.referee.session.engine import Engine
from stymie.referee.session.replay import PendingQuestion
from stymie.referee.session.working_copy import WorkingCopy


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
    with referee.explaining_refusals():
        working = referee.for_analysis()
        assumed = assumed_moves(working, assume, notes)
        position, speaker, said, _ = position_after(working, clean(line), notes)
    return exact_odds(position, speaker, said, assumed, reacting, notes)


def line_position(referee: Referee, line: str) -> Position:
    return position_after(referee.for_analysis(), line, [])[0]


def position_after(
    working: WorkingCopy, text: str, notes: list[str]
) -> tuple[Position, Fighter, str, list[Fighter]]:
    """The position once the line is said, who says it, its full wording, and its targets."""
    parsed = read_line(working, text) if text else ""
    if parsed == "roll" and " " not in text:
        pending = next_roll(working)
        if not working.fight.step:
            raise IllegalLineError(f"There are no odds for {pending.purpose}: it is not a check.")
        return working.position(), pending.who, f"{pending.who.name} rolls {pending.purpose}", []
    if isinstance(parsed, str) or parsed.verb in ORDERS:
        raise MalformedLineError(
            'Odds are for a fighter\'s line, such as "Mara attack Thug", or for "roll".'
        )
    if parsed.verb is PASS:
        if not working.optional:
            raise IllegalLineError("There is no optional prompt to pass.")
        passing = [parsed.who] if parsed.who else working.awaited
        return working.position(*map(Passed, passing)), passing[0], text, []
    if working.seat is None:
        _wait_for_turn(working, parsed, notes)
    move = find_move(working, parsed)
    if working.snapshot.action.kept:
        notes.append("Dice thrown since that roll are thrown afresh.")
    if move.verb.sequel(working.fight, move):
        notes.append(f"{move.who.name} sees the action through, and nobody else acts meanwhile.")
    said = whole_line(working.fight, move)
    targets = [target for action in move.actions() for target in action.targets()]
    return working.position().seen_through(move)[0], move.who, said, targets


def _wait_for_turn(working: WorkingCopy, parsed: ParsedLine, notes: list[str]) -> None:
    """If the speaker's turn is later in this round, let those before it simply end theirs."""
    fight, who, began = working.fight, parsed.who, working.snapshot
    if who is None or parsed.verb.any_time or parsed.verb not in fight.turn.verbs:
        return
    if who.out and not parsed.verb.while_out:
        return
    this_round, skipped = fight[ROUND], False
    if fight.game.allows_out_of_turn(fight, Move(parsed.verb, who)):
        return
    while (
        isinstance(working.pause, PendingQuestion) and not fight.over and fight[ROUND] == this_round
    ):
        if working.optional:
            if parsed.verb in working.pause.question.verbs and who in working.pause.fighters:
                break
            working.decline()
        elif working.pause.question is not fight.turn:
            break
        elif has_turn(fight, who):
            if skipped:
                notes.append(f"Those who go before {who.name} end their turns without acting.")
            return
        else:
            skipped = True
            apply_line(working, f"{working.pause.fighters[0].name} end")
    working.snapshot = began
    working.resume()


def assumed_moves(working: WorkingCopy, lines: Sequence[str], notes: list[str]) -> list[Move]:
    notes += [f"{text} is said whenever it is open." for text in lines]
    return [_assumed(working, text) for text in lines]


def _assumed(working: WorkingCopy, text: str) -> Move:
    parsed = read_line(working, clean(text) or "?")
    if isinstance(parsed, str) or parsed.who is None or parsed.verb.late:
        raise MalformedLineError(f'Only a name and an option can be assumed, not "{text}".')
    move = read_move(working.fight, parsed.who, parsed)
    if move.thing == UNSAID:
        move.thing = 0
    return move


def open_options(
    referee: Referee, who: str | None, most_targets: int, target: str | None
) -> list[Option]:
    working = referee.for_analysis()
    if not isinstance(working.pause, PendingQuestion):
        return []
    listed, here = listed_options(working, who, most_targets, target), working.position()
    return [
        replace(option, chance=next_check(here.seen_through(move)[0], move.who).chance)
        if move
        else option
        for option, move in listed
    ]


def listed_options(
    working: WorkingCopy, who: str | None, most_targets: int, target: str | None
) -> list[tuple[Option, Move | None]]:
    """The options of all who are asked, or of `who`. Those that need a chance have their move."""
    fight, fighters = working.fight, working.awaited
    if who is not None:
        fighters = [fight.gm if who == fight.gm.name else fighter_named(working.visible, who)]
    listed = [
        (fighter, line, move)
        for fighter in filter(working.owns, fighters)
        for line, move in working.options(fighter).items()
    ]
    aimed = [move.target for fighter, _, move in listed if move and move.target is not fighter]
    if target is not None:
        aimed = [each for each in aimed if each.name == target]
    weighed = {*list(dict.fromkeys(aimed))[:most_targets], *filter(working.owns, fighters)}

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
    """A function that can be sent to a worker, to build the position there."""
    if isinstance(source, Encounter):
        return partial(_opening_position, source)
    return partial(_later_position, source.checkpoint())


def _opening_position(encounter: Encounter) -> Position:
    fight = Engine(encounter).fight
    return Position(fight, fight.copy_state(), [])


def _later_position(checkpoint: Checkpoint) -> Position:
    with checkpoint.open() as referee:
        return referee.working_copy().position()
