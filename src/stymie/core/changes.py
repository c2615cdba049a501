"""A change to a check or to damage, such as a condition makes while it lasts."""

from typing import Final, final

from mypy_extensions import i64

from stymie.core.formulas import Formula, constant

MODIFIER: Final = "modifier"
DAMAGE_CHANGES: Final = ("extra_damage", "reduce", "reduction")  # the others are to a check
MOST_DICE_ADDED: Final = 10
_COUNTED_IN_DICE: Final = ("edge", "trouble", "dice")


@final
class Change:
    """It is made only to what has all the tags in `only`, and only if its `test` holds."""

    def __init__(self, kind: str, amount: Formula, only: i64, test: Formula | None = None) -> None:
        self.kind: Final = kind
        self.amount: Final = amount
        self.only: Final = only
        self.test: Final = test
        self.is_modifier: Final = kind == MODIFIER
        self.is_to_damage: Final = kind in DAMAGE_CHANGES


def bounded(kind: str, amount: i64) -> i64:
    """A formula's value, within what a file could give as a number."""
    if kind == MODIFIER:
        return amount
    lowest = -MOST_DICE_ADDED if kind == "dice" else 0
    return max(min(amount, MOST_DICE_ADDED) if kind in _COUNTED_IN_DICE else amount, lowest)


def changes(only: int = 0, **amounts: int) -> tuple[Change, ...]:
    """As a game declares them: `own=changes(modifier=-2)`."""
    return tuple([Change(kind, constant(float(amount)), only) for kind, amount in amounts.items()])


def describe(own: tuple[Change, ...], against: tuple[Change, ...], stacks: bool) -> str:
    """For help."""
    step = " a step" if stacks else ""
    parts = [
        f"{_amount(it)}{step} to its {'damage' if it.is_to_damage else 'checks'}" for it in own
    ]
    parts += [f"{_amount(it)}{step} against it" for it in against]
    return "; ".join(parts)


def _amount(change: Change) -> str:
    name = change.kind.replace("_", " ")
    if not change.amount.is_constant or change.test is not None:
        return f"{name} by a formula"
    number = f"{int(change.amount.constant):+}"
    return number if change.is_modifier else f"{number} {name}"
