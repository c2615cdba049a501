"""Timed conditions. A duration is a fighter, a boundary and a count, never a round number."""

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from stymie.core.state import (
    CLOCKS,
    NEVER,
    ROUND_END,
    TURN_END,
    TURN_START,
    Condition,
    Fighter,
)

if TYPE_CHECKING:
    from stymie.core.fight import Fight

# A duration is packed into one slot: the fighter's link, then the boundary, then the count.
_COUNTS: Final = 1024
_BOUNDARIES: Final = 4

UNTIL_CLEARED: Final = 0


def duration(anchor: Fighter, boundary: i64, count: i64) -> i64:
    """Until `anchor` has met `boundary` `count` times. A round's anchor is the GM."""
    return ((anchor.index + 1) * _BOUNDARIES + boundary) * _COUNTS + count


def unpack(fight: Fight, until: i64) -> tuple[Fighter, i64, i64]:
    return _anchor(fight, until), _boundary(until), until % _COUNTS


def _link(until: i64) -> i64:
    return until // (_COUNTS * _BOUNDARIES)


def _anchor(fight: Fight, until: i64) -> Fighter:
    return fight.linked(_link(until)) or fight.gm


def _boundary(until: i64) -> i64:
    return until // _COUNTS % _BOUNDARIES


def until_next(fight: Fight, anchor: Fighter, boundary: i64) -> i64:
    """Until the start or end of `anchor`'s next turn, or the end of this round."""
    if boundary == NEVER:
        return UNTIL_CLEARED
    if boundary == ROUND_END:
        return duration(fight.gm, ROUND_END, 1)
    # A turn that is under way is not the next one.
    under_way = boundary == TURN_END and fight.acting == anchor.index + 1
    return duration(anchor, boundary, 2 if under_way else 1)


def inflict(fight: Fight, who: Fighter, condition: Condition) -> None:
    """One more step, for the usual time. A step past the last neither adds nor prolongs."""
    level = who[condition]
    if level < (len(condition.names) if condition.stacks else 1):
        impose(fight, who, condition, level + 1, until_next(fight, who, condition.lasts))
    else:
        fight.log.tell("{who} is already {what}", who, what=condition.names[level - 1])


def impose(fight: Fight, who: Fighter, condition: Condition, level: i64, until: i64) -> None:
    """Set the level and the duration outright."""
    wind(fight, who, condition, level, until)
    if fight.log.listening:
        what = f"{condition.names[level - 1]} {ending(fight, who, condition)}".rstrip()
        fight.log.tell("{who} is {what}", who, what=what, kind="condition")
    if fight.powers is not None:
        fight.powers.note(who, condition)
    if condition.puts_out:
        fight.take_out(who)


def clear(fight: Fight, who: Fighter, condition: Condition) -> None:
    level = who[condition]
    if level:
        wind(fight, who, condition, 0, UNTIL_CLEARED)
        for detail in condition.details:
            who[detail] = 0
        if fight.log.listening:
            name = condition.names[level - 1]
            fight.log.tell("{who} is no longer {what}", who, what=name, kind="condition")


def wind(fight: Fight, who: Fighter, condition: Condition, level: i64, until: i64) -> None:
    """Write a condition without a word, keeping each anchor's count of clocks."""
    if who[condition.clock]:
        _anchor(fight, who[condition.clock])[CLOCKS] -= 1
    if until:
        _anchor(fight, until)[CLOCKS] += 1
    who[condition] = level
    who[condition.clock] = until


def tick(fight: Fight, anchor: Fighter, boundary: i64) -> None:
    """Count one of `anchor`'s boundaries against every duration that waits for it."""
    if anchor.awaited:
        _tick_all(fight, anchor, boundary)


def _tick_all(fight: Fight, anchor: Fighter, boundary: i64) -> None:
    unseen = anchor[CLOCKS]
    # Nearly every clock is on the fighter whose turns it counts, so look there first.
    if anchor is not fight.gm:
        unseen -= _tick_row(fight, anchor, anchor, boundary)
    if unseen:
        for bearer in fight.everyone:
            if bearer is not anchor:
                _tick_row(fight, bearer, anchor, boundary)


def _tick_row(fight: Fight, bearer: Fighter, anchor: Fighter, boundary: i64) -> i64:
    seen: i64 = 0
    for condition in fight.conditions:
        until = bearer[condition.clock]
        if until and _link(until) == anchor.index + 1:
            seen += 1
            if until == duration(anchor, boundary, 1):
                clear(fight, bearer, condition)
            elif _boundary(until) == boundary:
                bearer[condition.clock] = until - 1
    return seen


def ending(fight: Fight, who: Fighter, condition: Condition) -> str:
    """When a condition ends, in words, or "" if it has no clock."""
    if not who[condition.clock]:
        return ""
    anchor, boundary, count = unpack(fight, who[condition.clock])
    if boundary == ROUND_END:
        return "until the end of the round" if count == 1 else f"for {count} rounds"
    edge = "start" if boundary == TURN_START else "end"
    if boundary == TURN_END and fight.actor is anchor:
        count -= 1
    if count == 0:
        return "until the end of this turn"
    turn = "next turn" if count == 1 else f"next {count} turns"
    return f"until the {edge} of {anchor.name}'s {turn}"


def names_on(fight: Fight, who: Fighter) -> list[str]:
    conditions = fight.game.layout.conditions
    return [each.names[who[each] - 1] for each in conditions if who[each]]
