"""Which of a Torg actor's active effects always hold, and what their older keys mean now."""

import re

from stymie.core.foundry import Actor, Node, changes_of
from stymie.core.words import listing
from stymie.games.torg.importer.gear import traits_in_use

_ON_OUTCOME = (
    *("system.applyOnOutcome", "system.transferOnOutcome", "system.transferOnAttack"),
    *("flags.torgeternity.testOutcome", "flags.torgeternity.transferOnAttack"),
)
_ON_TRAITS = frozendict(
    defendAgainstTrait="against",
    applyIfAttackTrait="to some attacks:",
    applyIfDefendTrait="to some targets:",
)
_RENAMED = frozendict(
    {
        r"((statusModifiers|targetModifiers|defenses|unarmed)\..*|fatigue)": r"system.\1",
        r"system\.attributes\.(charisma|dexterity|mind|spirit|strength)": r"\g<0>.value",
        r"system\.other\.fatigue": "system.fatigue",
        r"system\.unarmed(Damage|DamageMod|\.damageMod)": "system.skills.unarmedCombat.damageMod",
        r"system\.(\w+)DefenseMod": r"system.defenses.\1.mod",
        r"system\.(?:other\.)?(armor|toughness)": r"system.defenses.\1",
        r"system\.(?:attributes\.)?(maxDex|minStr)": r"system.other.\1",
        r"(.*)IsFav": r"\1.isFav",
    }
)


def gather_effects(actor: Actor, base_strength: int) -> None:
    """The system switches an item's effects off when it is put away, so `disabled` tells that."""
    traits = traits_in_use(actor, base_strength)
    actor.gather_changes(
        condition=lambda _, effect: _condition(effect, traits), current_key=_current_key
    )


def _condition(effect: Node, traits: set[str]) -> str:
    """`transferTo` and the `…Combine` fields only qualify a condition, and are always filled in."""
    system = effect["system"]
    if any(effect[path].is_set for path in _ON_OUTCOME):
        return "after a test"
    for key, lead in _ON_TRAITS.items():
        if named := system[key].words():
            return f"{lead} {listing(named, 'and')}"
    if (needed := system["activeIfTrait"].words()) and traits.isdisjoint(needed):
        return f"with {listing(needed)}"
    if system["concentratingId"]:
        return "during concentration"
    return "when toggled on" if system["combatToggle"].flag() and _protects(effect) else ""


def _protects(effect: Node) -> bool:
    """A toggle that is on counts, but one for armor is meant for a single hit, as on one arm."""
    keys = [_current_key(change["key"].text()) for change in changes_of(effect)]
    return any(key.endswith(("defenses.armor", "defenses.toughness")) for key in keys)


def _current_key(key: str) -> str:
    for old, new in _RENAMED.items():
        if match := re.fullmatch(old, key):
            key = match.expand(new)
    return key
