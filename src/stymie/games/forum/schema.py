"""What a forum encounter may say, and where each rule comes from."""

import keyword
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from stymie.core.schema import (
    Amount,
    Basis,
    FighterSpec,
    Keyed,
    Kit,
    Name,
    Positive,
    Rules,
    Spec,
    Whole,
    Word,
    fixed_rules,
    setting,
    whole,
)
from stymie.games.forum.vocabulary import FORMULAS, STATS, read_formula

MOST_ACTS = 20
MOST_STATS = 30
LONGEST_STRIDE = 100


def _usable_in_formulas(stats: dict[str, int]) -> dict[str, int]:
    for name in stats:
        if name in STATS:
            raise ValueError(f"{name} is built in. Give your own stat another name")
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", name) or keyword.iskeyword(name):
            raise ValueError(
                f'a formula could not say "{name}". Use a short name such as luck or fire_resist'
            )
    return stats


def _some_moves(moves: list[Any]) -> list[Any]:
    if not moves:
        raise ValueError("should hold at least one move. Leave it out for one of power 10")
    return moves


Acts = Annotated[Whole, whole(1, MOST_ACTS)]
Cost = Annotated[Whole, whole(0, MOST_ACTS)]
Arithmetic = Annotated[str, BeforeValidator(str)]
Stats = Annotated[
    Keyed[dict[str, Whole]], Field(max_length=MOST_STATS), AfterValidator(_usable_in_formulas)
]


class MoveSpec(Spec):
    name: Name
    power: Amount = 10
    special: bool = False
    area: bool = False
    reach: Positive | None = None


class PowerAttackSpec(Spec):
    """A power's attack, which is a move that may have a cost and effects."""

    power: Amount = 10
    special: bool = False


class ForumFighter(FighterSpec):
    hp: Positive = 100
    speed: Amount = 10
    attack: Amount = 10
    s_attack: Amount = 10
    defense: Amount = 10
    s_defense: Amount = 10
    unbreakable_crit: Annotated[Whole, whole(0, 100)] = 5
    no_flinch: bool = False
    group: Name | None = None
    moves: Annotated[Kit[MoveSpec], AfterValidator(_some_moves)] = [MoveSpec(name="strike")]
    stats: Stats = {}


_PUBLISHED = (
    "When a foe attacks, its target and the target's allies may each pay for an attack of their "
    "own to interrupt it. One whose Speed beats the foe's succeeds, and any other fails.",
    "Interrupters in position together split into those who succeed and those who fail, and each "
    "part strikes as one group. Out of position, the first to post counts and the rest are "
    "refunded.",
    "An interrupted attacker may Power Through: it takes the hit in full, risks the hitter's "
    "Unbreakable Crit on a d100, and tries to carry on.",
    "It may Multitask: a dodge or a defense at half the stat. If that works its attack goes on at "
    "half base power. If not the attack is stopped, at no further cost.",
    "It may Pull its Punch: pay to call the attack off, and then react as usual.",
    "When an ally of the target fails to interrupt, the attack is resolved as usual, and then the "
    "ally's attack is too.",
    "When the target itself fails, it is refunded, takes the attack in full and risks the "
    "attacker's Unbreakable Crit. If someone else succeeded, it just attacks afterwards.",
)
_RULINGS = (
    "A Speed Check compares current Speeds, with no roll, for each interrupter alone. Whatever is "
    "posted before the GM closes the window is simultaneous, and its order is kept.",
    "Only an attack made on a turn can be interrupted, by someone with an Act and a move in "
    "reach. Nobody interrupts an interrupt, or the same attack twice.",
    "Allies with the same group are in position together. The group of the first to post counts, "
    "even if that one is too slow. A target refunded for its position reacts as usual.",
    "Successful interrupts land first, then the attack if it survives, and then the failed "
    "interrupts. The target reacts as usual unless it failed and nobody succeeded; then its own "
    "attack never happens, and any others who failed strike without it.",
    "A hit taken in full allows no dodge or defense. Each such hit has its own d100.",
    "Halving rounds down and comes after modifiers. Against a group, a Multitask must stop every "
    "hit, and a punch is pulled once. A Multitask risks no crit, gains nothing from No Flinch and "
    "is never refunded, and its defense reduces damage even when it fails.",
    "A fighter who is put out loses its pending attack. An attack whose target is already out is "
    "refunded. The hits of one group land together, so all of them are rolled and paid for.",
    "Each target of an area attack reacts, or is caught out, by itself. Against a group attack an "
    "interrupt names one attacker: it can stop only that one, and be caught out only by that one.",
)
_HOUSE = (
    "The target of an attack chooses, for free, to take it, defend or dodge, and chooses once for "
    "all the hits of a group. 0 hp is out.",
    "On its turn a fighter may lead a group attack on one foe. Allies in its group may each pay "
    "for an attack to join in, whether or not they have had their turn.",
    "An area move made on a turn may name several foes who are in one group.",
)


class ForumRules(Rules):
    fixed = fixed_rules(_PUBLISHED, _RULINGS, _HOUSE)
    caveat = (
        "Only interrupts are published: Acts, damage, dodges and crits follow house rules "
        "(`stymie rules forum`)."
    )

    speed_ties: Word[Literal["attacker", "interrupter"]] = setting(
        "attacker",
        Basis.RULING,
        'Who wins a Speed Check at equal Speeds: the "attacker" or the "interrupter".',
    )
    speeds_hidden: bool = setting(
        False,
        Basis.RULING,
        "Keep Speeds out of prompts and the log, and give no warning that an interrupt will fail.",
    )
    multitask_blocks: Word[Literal["stat", "total"]] = setting(
        "stat",
        Basis.RULING,
        'What a Multitask defense must bring to 0: the "stat" damage, or the "total".',
    )
    pull_punch_cost: Cost = setting(
        1, Basis.RULING, "The Acts that Pull Your Punch costs, on top of those for the attack."
    )
    order: Word[Literal["speed", "listed"]] = setting(
        "speed",
        Basis.HOUSE,
        'Turns go by "speed" as the fight starts, the first listed winning a tie. "listed" keeps '
        "the file's order.",
    )
    acts: Acts = setting(2, Basis.HOUSE, "Everyone's Acts, refilled as each round starts.")
    attack_cost: Acts = setting(1, Basis.HOUSE, "The Acts that an attack or an interrupt costs.")
    position_cost: Acts = setting(
        1, Basis.HOUSE, "The Acts that it costs to change group, or to move on a map."
    )
    stride: Annotated[Whole, whole(1, LONGEST_STRIDE)] = setting(
        5, Basis.HOUSE, "On a map, how many spaces a fighter moves at a time."
    )
    reach: Positive = setting(1, Basis.HOUSE, "On a map, the reach of a move that gives none.")
    flinch_at: Amount = setting(
        1,
        Basis.HOUSE,
        "The damage at which an attacker who powers through loses its attack, unless it has No "
        "Flinch.",
    )
    results: Word[Literal["formulas", "typed"]] = setting(
        "formulas",
        Basis.HOUSE,
        'Each hit is worked out by the "formulas", or its result is "typed" by the GM. Odds and '
        "simulation always use the formulas.",
    )
    # Declared ahead of the formulas, which are checked against it.
    stats: Stats = setting(
        {}, Basis.HOUSE, "Stats of your own for formulas, each with its default: { luck = 0 }."
    )
    stat_damage: Arithmetic = setting(
        "attack", Basis.HOUSE, "A hit's stat damage: Attack, or SAttack for a special move."
    )
    defended: Arithmetic = setting(
        "stat_damage - defense",
        Basis.HOUSE,
        "The stat damage left by a defense, which uses SDefense against a special move.",
    )
    damage: Arithmetic = setting(
        "power + stat_damage", Basis.HOUSE, "A hit's damage, after any defense."
    )
    dodge_chance: Arithmetic = setting(
        "100 * target.speed // (target.speed + attacker.speed)",
        Basis.HOUSE,
        "A dodge rolls a d100 for each hit, which misses at or under this.",
    )
    crit_chance: Arithmetic = setting(
        "attacker.unbreakable_crit",
        Basis.HOUSE,
        "An Unbreakable Crit is a d100 at or under this. There is no other crit.",
    )
    crit_damage: Arithmetic = setting("damage * 1.5", Basis.HOUSE, "The damage of a crit.")

    @field_validator(*FORMULAS)
    @classmethod
    def _is_arithmetic(cls, text: str, info: ValidationInfo) -> str:
        read_formula(str(info.field_name), text, info.data.get("stats", {}))
        return text

    def fighter_mistakes(self, spec: ForumFighter) -> Iterator[str]:
        for name in spec.stats:
            if name not in self.stats:
                yield f"stats.{name} is not declared. Under [rules], add stats = {{ {name} = 0 }}."
