"""Reads the actors of Foundry VTT's Torg Eternity system. Never compiled."""

import re
from collections.abc import Iterator
from typing import Any

from stymie.core.foundry import Actor, ExportError, Node, sayable
from stymie.core.schema import LARGEST_KIT
from stymie.core.words import fold
from stymie.games.torg.schema import TorgFighter
from stymie.games.torg.skills import (
    ATTRIBUTES,
    CLOSE_SKILLS,
    LINKED_ATTRIBUTE,
    RANGED_SKILLS,
)

FOUNDRY_SYSTEMS = ("torgeternity",)

_USUAL_SKILL = frozendict(
    meleeweapon="melee_weapons",
    missileweapon="missile_weapons",
    firearm="fire_combat",
    heavyweapon="heavy_weapons",
    customattack="unarmed_combat",
)
_IMMUNITIES = frozendict(ignoreShock=["shock"], mindless=["intimidation", "taunt"])
_LEAST_LIKELY_DAMAGE = 6


def recognises(actor: Actor) -> bool:
    return actor.root.kind in ("stormknight", "threat")


def read_actor(actor: Actor) -> dict[str, Any]:
    if not recognises(actor):
        raise ExportError(f'is of type "{actor.root.kind}". Export a Storm Knight or a threat.')
    system, hero = actor.root.system, actor.root.kind == "stormknight"
    gear = [item for item in actor.items if item.kind in (*_USUAL_SKILL, "armor", "shield")]
    actor.gather_changes(
        [item for item in gear if item.kind != "customattack" and not _is_equipped(item)]
    )
    worn = next((item for item in gear if item.kind == "armor" and _is_equipped(item)), Node(None))
    attributes = _attributes(actor, worn)
    possibilities = system["other.possibilities"] or system["other.posibilities"]
    held = (possibilities["value"] if possibilities.is_table else possibilities).number()
    wound_limit = actor.number("wounds.max", 3)
    kind = "hero" if hero else "threat" if wound_limit else "ordinary"
    if kind == "threat" and wound_limit == 3:
        actor.notes.append(
            'takes 3 Wounds, as in Foundry by default. For a mook, set kind = "ordinary"'
        )
    fatigue = actor.changed(worn.system["fatigue"].number(), "other.fatigue", "fatigue")
    table = {
        "side": "heroes" if hero or actor.friendly else "villains",
        "kind": kind,
        **attributes,
        **_skills(actor, attributes),
        "weapons": _weapons(actor, attributes),
        "armor": _armor(actor, worn, attributes["strength"]),
        "fatigue": max(fatigue, 0),
        "possibilities": max(held, 0),
        "wound_limit": None if wound_limit in (3, 0) and (wound_limit or not hero) else wound_limit,
        "immune": _immunities(actor),
        "start": {
            track: taken
            for track in ("shock", "wounds")
            if (taken := system[track]["value"].number()) > 0
        },
    }
    if (size := system["details.sizeBonus"].text("normal")) not in ("normal", "0"):
        actor.left_out.append(f"size: {size} (add it to attacks as a modifier)")
    for item in actor.items:
        if item.kind not in _USUAL_SKILL and item.path != worn.path:
            actor.leave_out(item, "not worn" if item.kind == "armor" else "")
    return table


def doubts(spec: TorgFighter) -> Iterator[str]:
    """A spreadsheet drops the sign of +3, and with it the wielder's Strength."""
    for weapon in spec.weapons:
        if isinstance(weapon.damage, int) and weapon.damage < _LEAST_LIKELY_DAMAGE:
            yield (
                f"{weapon.name} deals only {weapon.damage} in all. If that adds to Strength, "
                f"write Str+{weapon.damage}"
            )


def _key(camel_case: str) -> str:
    return re.sub("(?<=[a-z])([A-Z])", r"_\1", camel_case).lower()


def _is_equipped(item: Node) -> bool:
    equipped = item.system["equipped"]
    return (
        equipped["carryType"].text() in ("held", "worn") if equipped.is_table else equipped.flag()
    )


def _attributes(actor: Actor, worn: Node) -> dict[str, int]:
    values = {}
    for name in ATTRIBUTES:
        key = f"attributes.{name}"
        stored = actor.root.system[key]
        stored = stored["base"] or stored["value"] if stored.is_table else stored
        if not stored:
            raise ExportError(f"{stored.path} is missing.")
        values[name] = actor.changed(stored.number(), key, f"{key}.base", f"{key}.value")
    free = values["dexterity"]
    needed = [each.system["minStrength"].number() for each in actor.items if _is_equipped(each)]
    short = max(max(needed, default=0) - values["strength"], 0)
    values["dexterity"] = max(min(free, worn.system["maxDex"].number() or free) - short, 0)
    if values["dexterity"] != free:
        actor.notes.append(f"its gear brings dexterity from {free} to {values['dexterity']}")
    return values


def _skills(actor: Actor, attributes: dict[str, int]) -> dict[str, Any]:
    totals, favored, defense_only = {}, [], []
    for stored, skill in actor.root.system["skills"].members().items():
        name, key = _key(stored), f"skills.{stored}"
        adds = actor.number(f"{key}.adds")
        if name not in LINKED_ATTRIBUTE:
            actor.left_out += [f"skill: {stored}"] if adds else []
            continue
        base = attributes.get(skill["baseAttribute"].text(), attributes[LINKED_ATTRIBUTE[name]])
        if not adds and actor.root.kind == "threat" and skill["value"].number() > base:
            adds = skill["value"].number() - base  # old threats kept only the total
        if adds:
            totals[name] = actor.changed(base + adds, f"{key}.value", f"{key}.mod")
        if actor.flag(f"{key}.isFav"):
            favored.append(name)
        if actor.flag(f"{key}.defenseOnly"):
            defense_only.append(name)
    return {"skills": totals, "favored": favored, "defense_only": defense_only}


def _armor(actor: Actor, worn: Node, strength: int) -> int:
    """With no armor item, an old threat has its armor, or only its Toughness, typed in."""
    other, armor = actor.root.system["other"], worn.system["bonus"].number()
    if not worn and actor.root.kind == "threat":
        armor = max(other["armor"].number(), other["toughness"].number() - strength)
        if armor:
            actor.notes.append(f"armor {armor} comes from its typed-in armor or Toughness")
    armor = actor.changed(armor, "defenses.armor", "other.armor")
    tough = actor.changed(strength + armor, "defenses.toughness", "other.toughness") - strength
    if tough != armor:
        actor.notes.append(f"{tough - armor:+} Toughness from effects is counted as armor")
    return max(tough, 0)


def _weapons(actor: Actor, attributes: dict[str, int]) -> list[dict[str, Any]]:
    weapons: dict[str, dict[str, Any]] = {}
    for item in actor.items:
        if item.kind not in _USUAL_SKILL:
            continue
        name = sayable(item.name)
        try:
            weapon = _weapon(item, attributes)
        except ExportError as error:
            actor.leave_out(item, str(error).removeprefix(f"{item.system.path}.").rstrip("."))
            continue
        if not name or fold(name) in weapons or len(weapons) == LARGEST_KIT:
            actor.leave_out(item, "another has its name" if fold(name) in weapons else "")
            continue
        weapons[fold(name)] = {"name": name, **weapon}
        if name != item.name:
            actor.notes.append(f'"{item.name}" is now "{name}", so that a line can say it')
        extras = [each.text() for each in item.system["traits"].entries()]
        extras += [key for key in ("range", "ammo.max") if item.system[key].is_set]
        if extras:
            actor.left_out.append(f"of {name}: {', '.join(extras).replace('ammo.max', 'ammo')}")
    return list(weapons.values())


def _weapon(item: Node, attributes: dict[str, int]) -> dict[str, Any]:
    system = item.system
    skill = _key(system["attackWith"].text(_USUAL_SKILL[item.kind]))
    if skill not in CLOSE_SKILLS + RANGED_SKILLS:
        raise system["attackWith"].refusal("a combat skill")
    # Old melee weapons have no type, and keep what they add to Strength in `bonus`.
    old_melee = item.kind == "meleeweapon" and system["damageType"].value is None
    basis = "strengthPlus" if old_melee else system["damageType"].text("flat")
    stored = (system["bonus"] or system["damage"]) if old_melee else system["damage"]
    if not stored:
        raise stored.refusal("a number")
    damage: int | str
    if basis == "strengthPlus":
        damage = f"{stored.number():+}"
    elif basis == "flat" or basis.removesuffix("Plus") in attributes:
        damage = max(stored.number() + attributes.get(basis.removesuffix("Plus"), 0), 0)
    else:
        raise system["damageType"].refusal("flat, or an attribute to add to")
    return {"skill": skill, "damage": damage, "piercing": max(system["ap"].number(), 0)}


def _immunities(actor: Actor) -> list[str]:
    active = [item for item in actor.items if item.kind != "armor" or _is_equipped(item)]
    traits = [each.text() for item in active for each in item.system["traits"].entries()]
    return sorted({immunity for trait in traits for immunity in _IMMUNITIES.get(trait, [])})
