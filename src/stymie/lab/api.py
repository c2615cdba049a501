"""The lab's Python API. Each function takes a fight as `simulate` does, and the same `Effort`.

`given` is changes that hold throughout, and `side` is whose wins count: by default, the party's.
"""

from pathlib import Path
from typing import Unpack

from stymie.analysis.runner import Effort, Runner
from stymie.api import Source, detached, load
from stymie.core.errors import StymieError
from stymie.files.bundled import find_file
from stymie.files.encounters import Encounter
from stymie.files.includes import is_addition
from stymie.lab.balancing import Balance, run_balance
from stymie.lab.comparison import Comparison, run_comparison
from stymie.lab.edit_parser import Axis, EditInput, read_edits
from stymie.lab.report import Report, run_report
from stymie.lab.sweeps import Sweep, run_sweep
from stymie.lab.variants import Variant
from stymie.referee.referee import Referee


def _variant(source: Source, given: EditInput) -> Variant:
    loaded = load(source)
    try:
        return Variant.of(loaded, read_edits(given))
    finally:
        if isinstance(loaded, Referee) and loaded is not source:
            loaded.close()


def compare(
    source: Source,
    changes: EditInput = (),
    *,
    against: Source | None = None,
    given: EditInput = (),
    side: str | None = None,
    rulings: bool = True,
    fights: int | None = None,
    **effort: Unpack[Effort],
) -> Comparison:
    """What `changes` do to the win rate: `compare("dock.toml", "Thug.count+=1")`.

    They are made to the fight itself, or to the one it is compared `against`, which may be a file
    of house rules to add. With `rulings`, it is all run again under each other ruling and house
    rule, to see if the verdict holds.
    """
    runner, edits = Runner(fights, **effort), read_edits(changes)
    if not edits and against is None:
        raise StymieError("Give a change, such as Thug.count+=1, or a second encounter.")
    base = _variant(source, given).ready_for(edits)
    other = base if against is None else _variant(_second(source, against), given)
    labels = [*([] if against is None else [_name_of(against)]), *map(str, edits)]
    return run_comparison(base, other.changed(*edits), ", ".join(labels), side, rulings, runner)


def _second(source: Source, against: Source) -> Source:
    """A file with no fighters, such as a house rule, is added to the first fight."""
    path = find_file(against) if isinstance(against, str | Path) else None
    if path is None or not is_addition(path):
        return against
    first = detached(source)
    if isinstance(first, Encounter):
        return first.including(path)
    first.close()
    raise StymieError(f"{against}: can be added to an encounter, but not to a fight under way.")


def _name_of(source: Source) -> str:
    if isinstance(source, str | Path):
        return Path(source).name
    return (source if isinstance(source, Encounter) else source.encounter).title or "the second"


def sweep(
    source: Source,
    *axes: str,
    given: EditInput = (),
    side: str | None = None,
    fights: int | None = None,
    **effort: Unpack[Effort],
) -> Sweep:
    """Wins over one key or two: `sweep("dock.toml", "Thug.count=1..4", "Ines.armor=0,2")`."""
    runner = Runner(fights, **effort)
    return run_sweep(_variant(source, given), [Axis.parse(each) for each in axes], side, runner)


def balance(
    source: Source,
    key: str,
    win: float = 0.5,
    *,
    given: EditInput = (),
    side: str | None = None,
    fights: int | None = None,
    **effort: Unpack[Effort],
) -> Balance:
    """The value nearest to a win rate. `key` may give its range, as "Thug.count=1..20"."""
    return run_balance(_variant(source, given), key, win, side, Runner(fights, **effort))


def report(
    source: Source, *, given: EditInput = (), fights: int | None = None, **effort: Unpack[Effort]
) -> Report:
    """A simulation, with what each option is worth, and a typical and a worst fight to read."""
    return run_report(_variant(source, given), Runner(fights, **effort))
