"""The GM's `set` for a number on a sheet, such as "set Ana dodge 12" or "set Bo gun damage 15"."""

import re

from stymie.core.errors import IllegalLineError
from stymie.core.fight import Fight
from stymie.core.sheet_numbers import numbers_of
from stymie.core.sheets import edited_version
from stymie.core.state import Fighter
from stymie.core.words import fold
from stymie.referee.language.numbers import number

_DIE_CODE = re.compile(r"\d{1,3}d\d{0,3}([+-]\d{1,6})?", re.IGNORECASE)
_ADJUSTMENTS = ("defenses", "multipliers")  # the bare name of one of these means something else


def sheet_names(fight: Fight, who: Fighter) -> dict[str, str]:
    """The path of each number, by each way to say it."""
    paths = reversed(who.version.numbers(fight.game))
    return {name: path for path in paths for name in _ways_to_say(fight, path)}


def sheet_values(fight: Fight, who: Fighter) -> dict[str, int]:
    """Each number as `set` would name it, and as it is without any condition."""
    numbers = edited_version(fight, who).numbers(fight.game)
    return {_ways_to_say(fight, path)[0]: value for path, value in numbers.items()}


def _ways_to_say(fight: Fight, path: str) -> list[str]:
    table, *inner = [fold(part) for part in path.split(".")]
    for track in fight.game.layout.tracks:
        if track.name == path:
            return [f"{'max' if track.shown else 'base'} {table}"]
    if not inner:
        return [table]
    if len(inner) > 1:
        return [" ".join(inner), " ".join([table, *inner])]  # "gun damage"
    if not table.endswith("s"):
        return [f"{table} {inner[0]}"]  # "shot range"
    said = [f"{inner[0]} {table.removesuffix('s')}", f"{table} {inner[0]}"]
    return said + inner * (table not in _ADJUSTMENTS)


def set_on_sheet(fight: Fight, who: Fighter, path: str, typed: str) -> None:
    value = typed if _DIE_CODE.fullmatch(typed) else number(typed)
    before = edited_version(fight, who)
    try:
        fight.change_sheet(who, (*who.version.edits, (path, value)))
    except ValueError as error:
        raise IllegalLineError(f"{str(error).rstrip('.')}.") from None
    old, new = before.numbers(fight.game), numbers_of(edited_version(fight, who).spec)
    changes = [
        f"{_ways_to_say(fight, key)[0]} {old.get(key, 0)} → {typed if key == path else now}"
        for key, now in new.items()
        if key == path or now != old.get(key)
    ]
    fight.log.changed_sheet(who, ", ".join(changes))
    for track in fight.game.layout.tracks:
        limit = fight.limit(who, track)
        if limit is not None and track.shown and not track.counts_harm and who[track] > limit:
            fight.adjust(who, track, limit - who[track])
    fight.game.review(fight, who)
