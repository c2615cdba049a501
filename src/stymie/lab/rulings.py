"""Whether a verdict rests on a ruling: each is changed in turn, and the comparison run again."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from stymie.analysis.intervals import Difference
from stymie.analysis.practised import Practised
from stymie.analysis.runner import Runner
from stymie.core.schema import Basis, Rules, as_key
from stymie.files.mistakes import schema_of
from stymie.lab.edit_parser import Edit
from stymie.lab.variants import Variant

type Influence = Literal["reverses", "blurs", "settles", "holds"]


@dataclass(frozen=True)
class Ruling:
    """The comparison's difference, had this setting been so in both versions of the fight."""

    setting: str
    basis: str
    difference: Difference
    effect: Influence
    fights: int


def try_rulings(
    base: Variant,
    changed: Variant,
    versions: list[Practised],
    side: str,
    found: Difference,
    fights: int,
    runner: Runner,
) -> Iterator[Ruling]:
    for basis, edit in _alternatives(base, changed):
        pair = [base.changed(edit), changed.changed(edit)]
        if runner.stopped:
            break
        if not all(each.is_playable() for each in pair):
            continue  # past the setting's bounds, or at odds with a fighter
        # Most rulings plainly leave the verdict alone, which a few fights are enough to show.
        _, tally = runner.run(
            [
                it.adapted_to(each.make_position, runner.effort)
                for it, each in zip(versions, pair, strict=True)
            ],
            lambda so_far: so_far[1].difference(side).margin,
            most=fights if found.direction else min(fights, runner.most_aside or fights),
            enough=lambda so_far: found.direction * so_far[1].difference(side).change / 2,
        )
        if not runner.stopped:
            difference = tally.difference(side)
            influence = _influence(found, difference)
            yield Ruling(str(edit), basis.value, difference, influence, tally.fights)


def _influence(found: Difference, other: Difference) -> Influence:
    if other.direction == found.direction:
        return "holds"
    if not found.direction:
        return "settles"
    return "reverses" if other.direction else "blurs"


def _alternatives(base: Variant, changed: Variant) -> Iterator[tuple[Basis, Edit]]:
    """Each other value of every ruling and house rule that the comparison does not set."""
    ours, theirs = base.encounter.rules, changed.encounter.rules
    fixed = {as_key(edit.key) for edit in changed.edits}
    for rule in ours.rulebook():
        name = rule.setting
        if name is None or rule.basis is Basis.PUBLISHED or f"rules.{name}" in fixed:
            continue
        if getattr(ours, name) == getattr(theirs, name):
            for value in _other_values(ours, name):
                yield rule.basis, Edit(f"rules.{name}", "", json.dumps(value).strip('"'))


def _other_values(rules: Rules, name: str) -> list[Any]:
    value = getattr(rules, name)
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1]
    choices = schema_of(type(rules))["properties"][name].get("enum", [])
    return [each for each in choices if each != value]
