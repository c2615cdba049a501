"""Weapons, spells, and the damage that they deal."""

from mypy_extensions import i64

from stymie.core.fight import Fight
from stymie.core.moves import Move
from stymie.core.state import Fighter
from stymie.games.soltherra.dice import HIT, MISS
from stymie.games.soltherra.distraction import bonus_against
from stymie.games.soltherra.progress import lose
from stymie.games.soltherra.sheet import settings, sheet
from stymie.games.soltherra.state import CASTING, DOING, HEALTH, USED_ITEMS, USING


def strike(fight: Fight, move: Move) -> None:
    who, target, log = move.who, move.target, fight.log
    weapon, defense = sheet(who).weapons[move.thing], sheet(target).defense
    rolled = fight.roll(who, weapon.pairing.dice, weapon.pairing.ratings)
    defended = fight.roll(target, defense.dice, defense.ratings)
    total = (
        log.plus(rolled, "successes")
        + log.plus(bonus_against(fight, who, target), "distracted")
        + log.situational(move)
    )
    margin = total - log.versus(defended, "defense")
    hits = margin >= settings(who).margin_to_hit
    fight.check(who, "attack", target, total, HIT if hits else MISS)
    if hits and not target.out:
        damage = log.plus(margin, "margin") + log.plus(weapon.damage, weapon.name)
        _harm(fight, move, damage, sheet(target).armor)


def spell_objection(who: Fighter, spell: i64) -> str:
    if who[USED_ITEMS] >> spell & 1:
        return "its item is used up"
    if sheet(who).spells[spell].level > sheet(who).highest_level:
        return "its level is above their channeling + release_magic"
    return ""


def spell_bonus(fight: Fight, who: Fighter, target: Fighter) -> i64:
    return bonus_against(fight, who, target) if settings(who).spells_get_bonus else 0


def armor_against_spells(who: Fighter) -> i64:
    return sheet(who).armor if settings(who).armor_stops_spells else 0


def release(fight: Fight, move: Move) -> None:
    who, target, log = move.who, move.target, fight.log
    spell = sheet(who).spells[move.thing]
    rolled = fight.roll(who, spell.pairing.dice, spell.pairing.ratings)
    total = (
        log.plus(rolled, "successes")
        + log.plus(spell_bonus(fight, who, target), "distracted")
        + log.situational(move)
    )
    released = total >= log.versus(spell.level, "level")
    fight.check(who, spell.name, target, total, HIT if released else MISS)
    if released:
        _use_up(fight, who, move.thing)
        if not target.out:
            _harm(fight, move, log.plus(spell.damage, spell.name), armor_against_spells(target))


def _use_up(fight: Fight, who: Fighter, spell: i64) -> None:
    who[USED_ITEMS] |= 1 << spell
    fight.log.tell("{who}'s {what} is used up", who, what=sheet(who).spells[spell].name)


def _harm(fight: Fight, move: Move, damage: i64, armor: i64) -> None:
    target, log = move.target, fight.log
    house = settings(target)
    damage += log.situational(move, "damage") + log.plus(-armor, "armor")
    damage += log.plus(max(house.least_damage - damage, 0), "least damage")
    log.explain(move.who, "damage", target, damage)
    fight.adjust(target, HEALTH, -damage)
    if target[DOING] == CASTING and damage >= house.damage_to_interrupt:
        spell = target[USING]
        lose(fight, target, "{who}'s {what} is interrupted, and its AP are lost")
        if house.interruption_destroys_item:
            _use_up(fight, target, spell)
    if not target[HEALTH]:
        fight.take_out(target)
